//! Which game is being played: a rule, a board and the length of a winning row.

use std::fmt;
use std::str::FromStr;

use crate::{Phrase, Phrased, Side, Size, phrase, quoted};

/// What counts as a win, and which moves are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    Freestyle,
    /// Exactly five win; a longer row does nothing.
    Standard,
    /// Black must make exactly five, and loses by an overline, a double four or a double three.
    Renju,
    /// Gomocup's caro: exactly five win, unless enemy stones close both ends.
    Caro,
    /// Caro in which six or more also win, closed or not.
    CaroOverlines,
    /// Exactly five win, and neither side may make a double three.
    Omok,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[
        Rule::Freestyle,
        Rule::Standard,
        Rule::Renju,
        Rule::Caro,
        Rule::CaroOverlines,
        Rule::Omok,
    ];

    /// The name that `--game` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "gomoku",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
            Rule::Caro => "caro",
            Rule::CaroOverlines => "caro-overlines",
            Rule::Omok => "omok",
        }
    }

    /// Whether a row longer than the winning length wins for `side`.
    #[inline]
    #[doc(hidden)]
    pub const fn overline_wins(self, side: Side) -> bool {
        matches!(
            (self, side),
            (Rule::Freestyle | Rule::CaroOverlines, _) | (Rule::Renju, Side::White)
        )
    }

    /// Whether a row of just the winning length is spoilt by enemy stones at both ends.
    #[inline]
    #[doc(hidden)]
    pub const fn closed_row_is_spoilt(self) -> bool {
        matches!(self, Rule::Caro | Rule::CaroOverlines)
    }

    /// Whether some points can be forbidden to `side`.
    #[inline]
    #[doc(hidden)]
    pub const fn restricts(self, side: Side) -> bool {
        matches!((self, side), (Rule::Omok, _) | (Rule::Renju, Side::Black))
    }

    /// Whether a player may pass.
    #[doc(hidden)]
    pub const fn has_passes(self) -> bool {
        matches!(self, Rule::Renju)
    }
}

impl Phrased for Rule {
    fn phrase(&self) -> Phrase {
        match self {
            Rule::Freestyle => phrase!("rule.gomoku", "gomoku"),
            Rule::Standard => phrase!("rule.standard", "standard"),
            Rule::Renju => phrase!("rule.renju", "renju"),
            Rule::Caro => phrase!("rule.caro", "caro"),
            Rule::CaroOverlines => phrase!("rule.caro-overlines", "caro-overlines"),
            Rule::Omok => phrase!("rule.omok", "omok"),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A game that can be played: a rule, a board, and how many in a row win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variant {
    rule: Rule,
    size: Size,
    connect: u8,
}

/// Why a game cannot be played as asked.
///
/// The text in an error is ready for a message: in quotes, and cut short if it is long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum VariantError {
    Size { width: usize, height: usize },
    UnreadableSize(String),
    Connect(usize),
    NeedsFive { rule: Rule, connect: usize },
    DoesNotFit { size: Size, connect: usize },
    UnknownGame(String),
}

impl Phrased for VariantError {
    fn phrase(&self) -> Phrase {
        match self {
            VariantError::Size { width, height } => phrase!(
                "variant.size",
                "a {width}x{height} board is out of range: each side takes 3 to 26 points",
                width,
                height
            ),
            VariantError::UnreadableSize(text) => phrase!(
                "variant.unreadable-size",
                "{text} is not a board size: write 15 or 20x15, with 3 to 26 points a side",
                text
            ),
            VariantError::Connect(connect) => phrase!(
                "variant.connect",
                "{connect} in a row is out of range: a winning row takes 3 to 6 stones",
                connect
            ),
            VariantError::NeedsFive { rule, connect } => phrase!(
                "variant.needs-five",
                "{rule} is played with five in a row, not {connect}",
                rule,
                connect
            ),
            VariantError::DoesNotFit { size, connect } => phrase!(
                "variant.does-not-fit",
                "{connect} in a row does not fit on a {size} board",
                size,
                connect
            ),
            VariantError::UnknownGame(text) => phrase!(
                "variant.unknown-game",
                "{text} is not a game: choose tictactoe, gomoku, standard, renju, caro, caro-overlines or omok",
                text
            ),
        }
    }
}

impl Variant {
    /// Three in a row on 3×3.
    pub const TIC_TAC_TOE: Variant =
        Variant { rule: Rule::Freestyle, size: Size::THREE, connect: 3 };

    /// Five or more in a row on 15×15.
    pub const GOMOKU: Variant = Variant::usual(Rule::Freestyle);

    /// Five in a row on 15×15, under `rule`.
    pub const fn usual(rule: Rule) -> Variant {
        Variant { rule, size: Size::FIFTEEN, connect: 5 }
    }

    /// A game of 3 to 6 in a row, if such a row fits the board. Renju and omok take only five.
    pub fn new(rule: Rule, size: Size, connect: usize) -> Result<Variant, VariantError> {
        if !(3..=6).contains(&connect) {
            Err(VariantError::Connect(connect))
        } else if connect != 5 && rule.restricts(Side::Black) {
            Err(VariantError::NeedsFive { rule, connect })
        } else if connect > size.width().max(size.height()) {
            Err(VariantError::DoesNotFit { size, connect })
        } else {
            Ok(Variant { rule, size, connect: connect as u8 })
        }
    }

    /// The rule.
    #[inline]
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// The board.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// How many in a row win.
    #[inline]
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// The name that `--game` takes: `tictactoe`, or else the rule's.
    pub fn name(self) -> &'static str {
        if self == Variant::TIC_TAC_TOE { "tictactoe" } else { self.rule.name() }
    }
}

/// The name, with the board and the row where they are unusual: `gomoku 6x5, 4 in a row`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl Phrased for Variant {
    fn phrase(&self) -> Phrase {
        let Variant { rule, size, connect } = *self;
        if *self == Variant::TIC_TAC_TOE {
            phrase!("variant.tictactoe", "tictactoe")
        } else if *self == Variant::usual(rule) {
            rule.phrase()
        } else if connect == 5 {
            phrase!("variant.sized", "{rule} {size}", rule, size)
        } else {
            phrase!("variant.in-a-row", "{rule} {size}, {connect} in a row", rule, size, connect)
        }
    }
}

/// Reads a game's name, in any letter case, and gives that game on its usual board.
impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Variant, VariantError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "tictactoe" | "tic-tac-toe" => Ok(Variant::TIC_TAC_TOE),
            "freestyle" => Ok(Variant::GOMOKU),
            name => Rule::ALL
                .iter()
                .find(|rule| rule.name() == name)
                .map(|&rule| Variant::usual(rule))
                .ok_or_else(|| VariantError::UnknownGame(quoted(text))),
        }
    }
}
