//! What a diagram shows: the stones with their numbers, and the marks.

use narabe_rules::{Move, Point, Position, Side, Size};

use super::glyphs;
use crate::replay::place_numbered;
use crate::{Mark, NodeId, Record, ReplayError};

/// What is on one point.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spot {
    pub(super) stone: Option<Side>,
    pub(super) number: Option<usize>,
    pub(super) mark: Option<Mark>,
    pub(super) is_last: bool,
    pub(super) wins: bool,
}

#[derive(Clone)]
pub(super) struct Figure {
    position: Position,
    /// In reading order.
    spots: Vec<Spot>,
    /// The numbers of the moves that were passes.
    pub(super) passes: Vec<usize>,
    pub(super) moves: usize,
}

impl Figure {
    pub(super) fn new(record: &Record) -> Figure {
        let spots = vec![Spot::default(); record.variant().size().area()];
        Figure { position: Position::new(record.variant()), spots, passes: Vec::new(), moves: 0 }
    }

    pub(super) fn at_end(record: &Record, line: &[NodeId]) -> Result<Figure, ReplayError> {
        let mut figure = Figure::new(record);
        line.iter().try_for_each(|&node| figure.play(record, node))?;
        line.last().into_iter().for_each(|&node| figure.decorate(record, node));
        Ok(figure)
    }

    pub(super) fn size(&self) -> Size {
        self.position.size()
    }

    pub(super) fn spot(&self, point: Point) -> &Spot {
        &self.spots[self.size().index(point)]
    }

    /// Makes a node's edits and its move.
    pub(super) fn play(&mut self, record: &Record, node: NodeId) -> Result<(), ReplayError> {
        let size = self.size();
        record.edit(&mut self.position, node)?;
        for &(point, stone) in &record.notes(node).setup {
            self.spots[size.index(point)] = Spot { stone, ..Spot::default() };
        }
        let Some(turn) = record.turn(node) else { return Ok(()) };
        self.moves += 1;
        let number = self.moves;
        place_numbered(&mut self.position, turn.play, number)?;
        match turn.play {
            Move::Pass => self.passes.push(number),
            Move::Place(point) => {
                self.spots[size.index(point)] =
                    Spot { stone: Some(turn.side), number: Some(number), ..Spot::default() };
            }
        }
        Ok(())
    }

    /// Shows the marks of `node`, the last move and the row that it wins with, in place of others.
    pub(super) fn decorate(&mut self, record: &Record, node: NodeId) {
        let size = self.size();
        let mut row = Vec::new();
        for (point, spot) in size.points().zip(&mut self.spots) {
            spot.mark = None;
            spot.wins = false;
            spot.is_last = spot.number == Some(self.moves);
            if let Some(side) = spot.stone.filter(|_| spot.is_last) {
                row = self.position.winning_row(point, side).unwrap_or_default();
            }
        }
        row.into_iter().for_each(|point| self.spots[size.index(point)].wins = true);
        for (point, mark) in record.notes(node).marks.iter().filter(|mark| size.contains(mark.0)) {
            self.spots[size.index(*point)].mark = Some(mark.clone());
        }
    }

    pub(super) fn unreadable_labels(&self) -> usize {
        let is_unreadable = |spot: &&Spot| matches!(&spot.mark, Some(Mark::Label(label)) if glyphs::shortened(label).is_none());
        self.spots.iter().filter(is_unreadable).count()
    }
}
