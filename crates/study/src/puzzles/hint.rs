//! Hints, from the faintest to the plainest.

use narabe_rules::{Phrase, Phrased, Point, Position, phrase};

use super::Theme;

/// One step of a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// What to look for.
    Idea {
        /// The most telling theme of what is left to play.
        theme: Theme,
        /// Whether it is the defender who asks.
        is_defence: bool,
    },
    /// Where to look.
    Region(Region),
    /// The move.
    Move(Point),
}

impl Hint {
    pub(super) const STEPS: usize = 3;
}

impl Phrased for Hint {
    fn phrase(&self) -> Phrase {
        match *self {
            Hint::Idea { theme, is_defence } => theme.idea(is_defence),
            Hint::Region(Region { from, to }) => {
                phrase!("puzzle.region", "Look in the square from {from} to {to}.", from, to)
            }
            Hint::Move(point) => phrase!("puzzle.hint", "Try {point}.", point),
        }
    }
}

/// A square of the board that holds the answer, anywhere but at its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its bottom left corner.
    pub from: Point,
    /// Its top right corner.
    pub to: Point,
}

impl Region {
    const SIDE: usize = 5;

    /// The same position and answer always give the same region, so asking again tells no more.
    pub(super) fn around(position: &Position, answer: Point) -> Region {
        let size = position.size();
        let [width, height] = [size.width(), size.height()].map(|it| it.min(Region::SIDE));
        let region = |from: Point| {
            let to = Point::new(from.column() + width - 1, from.row() + height - 1)?;
            Some(Region { from, to }).filter(|it| size.contains(to) && it.contains(answer))
        };
        let mut regions = Vec::from_iter(size.points().filter_map(region));
        let first = regions.first().copied().unwrap_or(Region { from: answer, to: answer });
        regions.retain(|it| {
            (it.from.column() + 2, it.from.row() + 2) != (answer.column(), answer.row())
        });
        let seed = position.stones().fold(0_u64, |seed, (stone, _)| {
            seed.wrapping_mul(31).wrapping_add((stone.column() * 32 + stone.row()) as u64)
        });
        let choice = (seed % regions.len().max(1) as u64) as usize;
        regions.get(choice).copied().unwrap_or(first)
    }

    /// Whether a point is in it.
    pub fn contains(self, point: Point) -> bool {
        (self.from.column()..=self.to.column()).contains(&point.column())
            && (self.from.row()..=self.to.row()).contains(&point.row())
    }
}
