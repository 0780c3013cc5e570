//! Static win detection, and move generation against a threat.

use narabe_rules::{Direction, Side};

use super::foul::TrialStone;
use super::{Board, Cell, CellSet};
use crate::pattern::{Offsets, Shape, Threat};

/// What the threats alone decide for the side to move, with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThreatStatus {
    /// It makes five within so many plies, whatever the other side does.
    Wins(usize),
    /// The other side makes five next.
    Loses,
    /// It must stop a five on this cell or, in caro, on the other one.
    MustBlock(Cell, Option<Cell>),
    /// Nothing is decided.
    Open,
}

/// The win that the waiting side threatens, short of five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Danger {
    None,
    FourThree,
    /// An open four or a double four.
    WinningFour,
}

impl Board {
    #[inline]
    pub(crate) fn threat_status(&self) -> ThreatStatus {
        let us = self.to_move;
        let them = self.to_move.opponent();
        let ours = self.sums(us);
        let theirs = self.sums(them);
        if ours.has_five() {
            ThreatStatus::Wins(1)
        } else if theirs.has_five() {
            self.blocks()
        } else if ours.has_winning_four()
            && (!self.rule.restricts(us) || self.winning_fours(us).next().is_some())
        {
            ThreatStatus::Wins(3)
        } else if ours.has_four_three() && self.winning_four_threes(us).next().is_some()
            || ours.has_double_three() && !theirs.has_four() && !self.rule.restricts(us)
        {
            ThreatStatus::Wins(5)
        } else {
            ThreatStatus::Open
        }
    }

    /// The legal cells that stop every five of the waiting side.
    fn blocks(&self) -> ThreatStatus {
        let us = self.to_move;
        let them = self.to_move.opponent();
        let mut blocks = None;
        for five in self.fours(them).iter().filter(|&cell| self.threat(cell, them) == Threat::Five)
        {
            let own = [Some(five), self.second_end(five, them)];
            let so_far = blocks.unwrap_or(own);
            blocks = Some(so_far.map(|block| block.filter(|_| own.contains(&block))));
        }
        let mut legal = blocks.into_iter().flatten().flatten().filter(|&it| !self.is_foul(it, us));
        legal
            .next()
            .map_or(ThreatStatus::Loses, |block| ThreatStatus::MustBlock(block, legal.next()))
    }

    /// In caro, the other cell that stops the five on `five`, by closing its second end.
    #[inline]
    fn second_end(&self, five: Cell, side: Side) -> Option<Cell> {
        if !self.rule.closed_row_is_spoilt() {
            return None;
        }
        let mut lines = self.lines_with(five, side, Shape::Five);
        let line = lines.next().filter(|_| lines.next().is_none())?;
        self.spoilers(five, side, line).next()
    }

    /// The lines on which a stone of `side` on `cell` makes at least this shape.
    #[inline]
    fn lines_with(&self, cell: Cell, side: Side, least: Shape) -> impl Iterator<Item = Direction> {
        let shapes = self.shapes(cell, side);
        Direction::ALL.into_iter().filter(move |&line| shapes.along(line) >= least)
    }

    /// The cells that stop the four which `side` would make on `cell`.
    #[inline]
    fn blocks_of_four(&self, cell: Cell, side: Side) -> impl Iterator<Item = Cell> {
        let line = self.lines_with(cell, side, Shape::Four).next().unwrap_or(Direction::Row);
        self.spoilers(cell, side, line)
    }

    /// The legal cells where `side` makes an open four or a double four.
    #[inline]
    pub(crate) fn winning_fours(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.fours(side).iter().filter(move |&cell| {
            matches!(self.threat(cell, side), Threat::OpenFour | Threat::DoubleFour)
                && !self.is_foul(cell, side)
        })
    }

    /// The legal cells where `side` makes a four and a real three, and the block makes no four.
    #[inline]
    pub(crate) fn winning_four_threes(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.fours(side).iter().filter(move |&cell| {
            self.threat(cell, side) == Threat::FourThree
                && self.blocks_of_four(cell, side).all(|block| {
                    self.lines_with(block, side.opponent(), Shape::Four).next().is_none()
                        && (!self.rule.restricts(side) || self.keeps_three(cell, side, block))
                })
                && !self.is_foul(cell, side)
        })
    }

    /// Whether a three that `side` makes on `cell` is real once `block` has been played.
    fn keeps_three(&self, cell: Cell, side: Side, block: Cell) -> bool {
        let block = TrialStone { cell: block, side: side.opponent(), earlier: None };
        let stones = TrialStone { cell, side, earlier: Some(&block) };
        let shapes = self.shapes(cell, side);
        let mut threes = Direction::ALL.into_iter().filter(|&it| shapes.along(it).is_open_three());
        threes.any(|line| self.is_real_three(cell, line, &stones))
    }

    /// The waiting side's greatest threat, where the [`threat_status`](Board::threat_status) is
    /// open.
    #[inline]
    pub(crate) fn danger(&self) -> Danger {
        let them = self.to_move.opponent();
        let theirs = self.sums(them);
        if theirs.has_winning_four()
            && (!self.rule.restricts(them) || self.winning_fours(them).next().is_some())
        {
            Danger::WinningFour
        } else if theirs.has_four_three() && self.winning_four_threes(them).next().is_some() {
            Danger::FourThree
        } else {
            Danger::None
        }
    }

    /// The moves to search in this danger: those that may parry it and the mover's own fours, or
    /// with no danger all near cells. Some may be fouls. One kind of parry is missed, being too
    /// rare to pay for: a stone that makes the threat forbidden by changing which of its threes are
    /// real. So no proof may rest on this.
    pub(crate) fn candidate_moves(&self, danger: Danger) -> CellSet {
        let us = self.to_move;
        let them = self.to_move.opponent();
        let mut answers = self.empty;
        match danger {
            Danger::None => return self.near_cells(),
            Danger::WinningFour => {
                for cell in self.winning_fours(them) {
                    let open = self.lines_with(cell, them, Shape::OpenFour).next().is_some();
                    answers &=
                        &self.parries(cell, if open { Shape::OpenFour } else { Shape::Four });
                }
            }
            Danger::FourThree => {
                for cell in self.winning_four_threes(them) {
                    let mut parries = self.parries(cell, Shape::Three);
                    for block in self.blocks_of_four(cell, them) {
                        self.add_counter_fours(block, &mut parries);
                    }
                    answers &= &parries;
                }
            }
        }
        answers |= self.fours(us);
        answers
    }

    /// `cell`, and the cells that spoil a shape of at least `least` that the waiting side makes
    /// there.
    fn parries(&self, cell: Cell, least: Shape) -> CellSet {
        let them = self.to_move.opponent();
        let mut parries = CellSet::default();
        parries.insert(cell);
        for line in self.lines_with(cell, them, least) {
            parries.extend(self.spoilers(cell, them, line));
        }
        parries
    }

    /// Adds the cells after which the mover's stone on `block` would make a four.
    fn add_counter_fours(&self, block: Cell, cells: &mut CellSet) {
        let us = self.to_move;
        for line in self.lines_with(block, us, Shape::ClosedThree) {
            let window = self.window(block, line);
            let gaps = window.empty(Offsets::within(4));
            let fours =
                gaps.filter(|&gap| self.patterns.shape(window.with(gap, us), us) >= Shape::Four);
            cells.extend(fours.map(|gap| block.step(line, gap)));
        }
    }
}
