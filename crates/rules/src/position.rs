//! Stones on a board, and whose turn it is.

use crate::{PerSide, Phrase, Phrased, Point, Rule, Side, Size, Variant, phrase};

/// Stones on a board, and whose turn it is.
///
/// Any arrangement is allowed and can be edited freely. A [`Game`](crate::Game) adds the referee.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    variant: Variant,
    /// One word a row, one bit a column.
    rows: PerSide<[u32; Size::LONGEST]>,
    to_move: Side,
}

/// Why stones cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum SetupError {
    OffBoard { point: Point, size: Size },
    Twice(Point),
    BothWin { black: Point, white: Point },
}

impl Phrased for SetupError {
    fn phrase(&self) -> Phrase {
        match self {
            &SetupError::OffBoard { point, size } => {
                crate::MoveError::OffBoard { point, size }.phrase()
            }
            SetupError::Twice(point) => {
                phrase!("setup.twice", "{point} is given two stones", point)
            }
            SetupError::BothWin { black, white } => phrase!(
                "setup.both-win",
                "both sides have a winning row: black through {black} and white through {white}",
                black,
                white
            ),
        }
    }
}

impl Position {
    /// The empty board, with Black to move.
    pub fn new(variant: Variant) -> Position {
        Position { variant, rows: PerSide::default(), to_move: Side::Black }
    }

    /// These stones. Unless `to_move` says otherwise, White moves if Black has more stones.
    pub fn with_stones(
        variant: Variant,
        black: &[Point],
        white: &[Point],
        to_move: Option<Side>,
    ) -> Result<Position, SetupError> {
        let mut position = Position::new(variant);
        for (side, points) in [(Side::Black, black), (Side::White, white)] {
            for &point in points {
                if position.stone(point).is_some() {
                    return Err(SetupError::Twice(point));
                }
                position.set(point, Some(side))?;
            }
        }
        let by_count = if black.len() > white.len() { Side::White } else { Side::Black };
        position.to_move = to_move.unwrap_or(by_count);
        Ok(position)
    }

    /// The game being played.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The board's size.
    #[inline]
    pub const fn size(&self) -> Size {
        self.variant.size()
    }

    /// The rule.
    #[inline]
    pub const fn rule(&self) -> Rule {
        self.variant.rule()
    }

    /// Whose turn it is.
    #[inline]
    pub const fn to_move(&self) -> Side {
        self.to_move
    }

    /// Gives the turn to `side`.
    #[inline]
    pub fn set_to_move(&mut self, side: Side) {
        self.to_move = side;
    }

    /// The stone on `point`, if any.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.has(side, point))
    }

    #[inline]
    pub(crate) fn has(&self, side: Side, point: Point) -> bool {
        self.rows[side][point.row()] >> point.column() & 1 != 0
    }

    /// Whether `point` is on the board and has no stone.
    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.size().contains(point) && self.stone(point).is_none()
    }

    /// Adds, recolours or removes a stone. The turn stays as it is.
    pub fn set(&mut self, point: Point, stone: Option<Side>) -> Result<(), SetupError> {
        if !self.size().contains(point) {
            return Err(SetupError::OffBoard { point, size: self.size() });
        }
        self.put(point, stone);
        Ok(())
    }

    #[inline]
    pub(crate) fn put(&mut self, point: Point, stone: Option<Side>) {
        let bit = 1 << point.column();
        for side in Side::BOTH {
            let row = &mut self.rows[side][point.row()];
            *row = if stone == Some(side) { *row | bit } else { *row & !bit };
        }
    }

    /// Places the mover's stone on an empty point and hands over the turn, judging nothing.
    #[inline]
    pub fn place(&mut self, point: Point) {
        debug_assert!(self.is_empty(point), "{point} is not an empty point");
        self.put(point, Some(self.to_move));
        self.to_move = self.to_move.opponent();
    }

    /// Undoes [`place`](Position::place).
    #[inline]
    pub fn take_back(&mut self, point: Point) {
        self.put(point, None);
        self.to_move = self.to_move.opponent();
    }

    /// Every stone, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        self.size().points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// Every empty point, in reading order.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size().points().filter(|&point| self.stone(point).is_none())
    }

    /// Every point that the side to move may play without a foul, in reading order.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.empty_points().filter(|&point| self.foul(point, self.to_move).is_none())
    }

    /// How many stones are on the board.
    pub fn stone_count(&self) -> usize {
        let rows = Side::BOTH.into_iter().flat_map(|side| &self.rows[side][..self.size().height()]);
        rows.map(|row| row.count_ones() as usize).sum()
    }

    /// Whether no point is empty.
    pub fn is_full(&self) -> bool {
        self.stone_count() == self.size().area()
    }
}
