//! What a conversion leaves out.

use std::collections::BTreeMap;
use std::fmt;

use narabe_rules::{Phrase, Phrased, phrase};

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
    /// Characters that the file's code page lacks. Each is written as `?`.
    Characters(usize),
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
            | Loss::Characters(count)
            | Loss::Marks(count) => Some(count),
            _ => None,
        }
    }
}

/// `3 variations`.
impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl Phrased for Loss {
    fn phrase(&self) -> Phrase {
        match *self {
            Loss::Games(n) => phrase!("loss.games", "{n} other {n|game|games}", n),
            Loss::Moves(n) => phrase!("loss.moves", "{n} later {n|move|moves}", n),
            Loss::Passes(n) => phrase!("loss.passes", "{n} {n|pass|passes}", n),
            Loss::Variations(n) => phrase!("loss.variations", "{n} {n|variation|variations}", n),
            Loss::Setup(n) => phrase!("loss.setup", "{n} set-up {n|stone|stones}", n),
            Loss::Comments(n) => phrase!("loss.comments", "{n} {n|comment|comments}", n),
            Loss::Marks(n) => phrase!("loss.marks", "{n} {n|mark or label|marks or labels}", n),
            Loss::Characters(n) => phrase!(
                "loss.characters",
                "{n} {n|character|characters} outside the code page (written as ?)",
                n
            ),
            Loss::SetupAsMoves => {
                phrase!("loss.setup-as-moves", "the set-up (its stones are written as moves)")
            }
            Loss::Players => phrase!("loss.players", "the players' names"),
            Loss::Result => phrase!("loss.result", "the result"),
            Loss::Rule => phrase!("loss.rule", "the rule"),
            Loss::Size => phrase!("loss.size", "the board's size"),
            Loss::Times => phrase!("loss.times", "the moves' times"),
            Loss::Details => phrase!("loss.details", "details such as the date and event"),
        }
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
