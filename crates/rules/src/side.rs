//! The two players.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Phrase, Phrased, phrase};

/// One of the two players.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Side {
    /// The first player: O in tic-tac-toe.
    Black,
    /// The second player: X in tic-tac-toe.
    White,
}

impl Side {
    /// Both sides, in playing order.
    pub const BOTH: [Side; 2] = [Side::Black, Side::White];

    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
        }
    }

    /// `black` or `white`.
    pub const fn name(self) -> &'static str {
        match self {
            Side::Black => "black",
            Side::White => "white",
        }
    }
}

impl Phrased for Side {
    fn phrase(&self) -> Phrase {
        match self {
            Side::Black => phrase!("side.black", "black"),
            Side::White => phrase!("side.white", "white"),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerSide<T>([T; 2]);

impl<T> PerSide<T> {
    /// Black's value and White's.
    pub const fn new(black: T, white: T) -> Self {
        PerSide([black, white])
    }

    /// Asks `value` for each side, Black first.
    #[inline]
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        PerSide(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
