//! What a conversion leaves out.

use std::collections::BTreeMap;
use std::fmt;

/// Something that a conversion leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// Games after the first, or games without a move.
    Games(usize),
    /// Moves from a pass, an edit or a move out of turn on.
    Moves(usize),
    /// Passes, which take the moves after them along.
    Passes(usize),
    /// Lines other than the main line.
    Variations(usize),
    /// Set-up stones.
    Setup(usize),
    /// That some stones were set up: they are written as the first moves.
    SetupAsMoves,
    /// Comments.
    Comments(usize),
    /// Marks and labels.
    Marks(usize),
    /// The players' names.
    Players,
    /// The stated result.
    Result,
    /// The rule, or the length of a winning row.
    Rule,
    /// The board's size.
    Size,
    /// How long each move took.
    Times,
    /// The date, the event, and other SGF properties.
    Details,
}

impl Loss {
    fn count(&mut self) -> Option<&mut usize> {
        match self {
            Loss::Games(count)
            | Loss::Moves(count)
            | Loss::Passes(count)
            | Loss::Variations(count)
            | Loss::Setup(count)
            | Loss::Comments(count)
            | Loss::Marks(count) => Some(count),
            _ => None,
        }
    }
}

/// `3 variations`.
impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, one, many) = match *self {
            Loss::Games(count) => (count, "other game", "other games"),
            Loss::Moves(count) => (count, "later move", "later moves"),
            Loss::Passes(count) => (count, "pass", "passes"),
            Loss::Variations(count) => (count, "variation", "variations"),
            Loss::Setup(count) => (count, "set-up stone", "set-up stones"),
            Loss::Comments(count) => (count, "comment", "comments"),
            Loss::Marks(count) => (count, "mark or label", "marks or labels"),
            Loss::SetupAsMoves => {
                return f.write_str("the set-up (its stones are written as moves)");
            }
            Loss::Players => return f.write_str("the players' names"),
            Loss::Result => return f.write_str("the result"),
            Loss::Rule => return f.write_str("the rule"),
            Loss::Size => return f.write_str("the board's size"),
            Loss::Times => return f.write_str("the moves' times"),
            Loss::Details => return f.write_str("details such as the date and event"),
        };
        write!(f, "{count} {}", if count == 1 { one } else { many })
    }
}

/// Losses added up by kind.
#[derive(Debug, Default)]
pub(crate) struct Losses(BTreeMap<Loss, usize>);

impl Losses {
    pub(crate) fn add(&mut self, mut loss: Loss) {
        let count = loss.count().map_or(1, std::mem::take);
        if count > 0 {
            *self.0.entry(loss).or_default() += count;
        }
    }

    pub(crate) fn list(self) -> Vec<Loss> {
        let counted = |(mut loss, total): (Loss, usize)| {
            loss.count().into_iter().for_each(|count| *count = total);
            loss
        };
        self.0.into_iter().map(counted).collect()
    }
}
