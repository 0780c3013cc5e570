//! The opening rules, their names, and the games that each suits.

use std::fmt;
use std::str::FromStr;

use super::OpeningError;
use crate::{Phrase, Rule, Variant, phrase, quoted};

/// A way to begin a game that takes away the first player's advantage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum OpeningRule {
    /// No restriction.
    #[default]
    Free,
    /// Move 1 in the centre, move 3 outside the central 5×5.
    Pro,
    /// Move 1 in the centre, move 3 outside the central 7×7.
    LongPro,
    /// One player lays three stones, and the other picks a colour.
    Swap,
    /// As swap, but the other may add two stones and hand the choice back.
    Swap2,
    /// Renju from 1996 to 2008: one swap, and two fifth moves.
    Rif,
    /// Renju from 2009 to 2015: the opener names the number of fifth moves.
    Yamaguchi,
    /// Renju from 2017: two swaps, and White names up to eight fifth moves.
    Soosorv8,
    /// Renju: a swap after each of five moves, or ten fifth moves.
    Taraguchi10,
}

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: &[OpeningRule] = &[
        OpeningRule::Free,
        OpeningRule::Pro,
        OpeningRule::LongPro,
        OpeningRule::Swap,
        OpeningRule::Swap2,
        OpeningRule::Rif,
        OpeningRule::Yamaguchi,
        OpeningRule::Soosorv8,
        OpeningRule::Taraguchi10,
    ];

    /// The name for flags and files, such as `long-pro`. [`Display`](fmt::Display) writes it too.
    pub const fn name(self) -> &'static str {
        match self {
            OpeningRule::Free => "free",
            OpeningRule::Pro => "pro",
            OpeningRule::LongPro => "long-pro",
            OpeningRule::Swap => "swap",
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Rif => "rif",
            OpeningRule::Yamaguchi => "yamaguchi",
            OpeningRule::Soosorv8 => "soosorv-8",
            OpeningRule::Taraguchi10 => "taraguchi-10",
        }
    }

    /// The name for menus, such as `Soosõrv-8`.
    pub const fn title(self) -> &'static str {
        match self {
            OpeningRule::Free => "Free",
            OpeningRule::Pro => "Pro",
            OpeningRule::LongPro => "Long pro",
            OpeningRule::Swap => "Swap",
            OpeningRule::Swap2 => "Swap2",
            OpeningRule::Rif => "RIF",
            OpeningRule::Yamaguchi => "Yamaguchi",
            OpeningRule::Soosorv8 => "Soosõrv-8",
            OpeningRule::Taraguchi10 => "Taraguchi-10",
        }
    }

    /// The rule in one line.
    pub const fn summary(self) -> &'static str {
        match self {
            OpeningRule::Free => "Black starts anywhere.",
            OpeningRule::Pro => "Move 1 in the centre, move 3 outside the central 5x5.",
            OpeningRule::LongPro => "Move 1 in the centre, move 3 outside the central 7x7.",
            OpeningRule::Swap => "One player lays three stones, the other picks a colour.",
            OpeningRule::Swap2 => "One lays three stones; the other picks a colour or adds two.",
            OpeningRule::Rif => "Three stones, a swap, then Black offers two fifth moves.",
            OpeningRule::Yamaguchi => "Three stones and a number of fifth moves, then a swap.",
            OpeningRule::Soosorv8 => "Two swaps; White names 1 to 8 fifth moves to be offered.",
            OpeningRule::Taraguchi10 => "A swap after each of five moves, or ten fifth moves.",
        }
    }

    /// Whether a game of `variant` can begin under this rule.
    pub fn suits(self, variant: Variant) -> bool {
        self.lacking(variant).is_none()
    }

    /// What the rule needs and `variant` lacks. No opening that is let through can end the game,
    /// or run out of points to choose from.
    pub(super) fn lacking(self, variant: Variant) -> Option<Phrase> {
        use OpeningRule::*;
        let shorter = variant.size().width().min(variant.size().height());
        let needs_board = |side: usize| {
            (shorter < side)
                .then(|| phrase!("opening.needs-board", "a board of at least {side}x{side}", side))
        };
        match self {
            Free => None,
            Rif | Yamaguchi | Soosorv8 | Taraguchi10 if variant.rule() != Rule::Renju => {
                Some(phrase!("opening.needs-renju", "the rules of renju"))
            }
            _ if variant.connect() < 4 => {
                Some(phrase!("opening.needs-four", "four or more in a row"))
            }
            Swap | Swap2 => None,
            Pro => needs_board(7),
            _ => needs_board(9),
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case, with or without its spaces, dashes, accent and number.
impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<OpeningRule, OpeningError> {
        let letters = text.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric());
        let plain: String = letters.map(|c| if "õöôő".contains(c) { 'o' } else { c }).collect();
        Ok(match plain.as_str() {
            "free" | "none" => OpeningRule::Free,
            "pro" => OpeningRule::Pro,
            "longpro" => OpeningRule::LongPro,
            "swap" => OpeningRule::Swap,
            "swap2" | "swaptwo" => OpeningRule::Swap2,
            "rif" => OpeningRule::Rif,
            "yamaguchi" => OpeningRule::Yamaguchi,
            "soosorv" | "soosorv8" | "soosyrv" | "soosyrv8" => OpeningRule::Soosorv8,
            "taraguchi" | "taraguchi10" => OpeningRule::Taraguchi10,
            _ => return Err(OpeningError::UnknownRule(quoted(text))),
        })
    }
}
