//! What is said of a move, in players' words.

use std::fmt::{self, Display};

use narabe_engine::Threat;
use narabe_engine::solve::ProofMethod;
use narabe_rules::{Foul, Move, Phrase, Phrased, Point, Side, ToArgument, phrase};

/// A win that no defence stops.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ForcedWin {
    /// Who has it.
    pub winner: Side,
    /// How the solver proved it, or `None` if the engine's search did.
    pub method: Option<ProofMethod>,
    /// How many moves the winner needs.
    pub moves: usize,
    /// Both sides' moves, the winner's first. A search's line may stop short of the end.
    pub line: Vec<Move>,
}

/// `a win by fours in 3: k8 l8 k9 k10 k5`.
impl Phrased for ForcedWin {
    fn phrase(&self) -> Phrase {
        let ForcedWin { moves, line, .. } = self;
        let line = if line.len().div_ceil(2) < *moves {
            phrase!("win.and-so-on", "{line} and so on", line).to_argument()
        } else {
            line.to_argument()
        };
        match self.method {
            _ if *moves == 1 => phrase!("win.at-once", "a win at once with {line}", line),
            Some(method) => {
                phrase!("win.by", "a win by {method} in {moves}: {line}", method, moves, line)
            }
            None => phrase!("win.forced", "a forced win in {moves}: {line}", moves, line),
        }
    }
}

/// Stones that must be answered.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Row {
    /// One stone short of a win: a four, or in tic-tac-toe a two.
    OneShort(Vec<Point>),
    /// One stone short of an open four.
    OpenThree(Vec<Point>),
}

impl Row {
    /// The stones, from end to end.
    pub fn stones(&self) -> &[Point] {
        let (Row::OneShort(stones) | Row::OpenThree(stones)) = self;
        stones
    }
}

/// `the open three g7 h8 i9`.
impl Phrased for Row {
    fn phrase(&self) -> Phrase {
        let stones = self.stones();
        match (self, stones.len()) {
            (Row::OpenThree(_), _) => phrase!("row.open-three", "the open three {stones}", stones),
            (_, 2) => phrase!("row.two", "the two {stones}", stones),
            (_, 3) => phrase!("row.three", "the three {stones}", stones),
            (_, 4) => phrase!("row.four", "the four {stones}", stones),
            (_, 5) => phrase!("row.five", "the five {stones}", stones),
            _ => phrase!("row.other", "the row {stones}", stones),
        }
    }
}

/// One thing to say of a move.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[allow(missing_docs, reason = "the variants' words name their fields")]
pub enum Remark {
    /// It completes a winning row.
    Wins,
    /// It is forbidden, and loses.
    Foul(Foul),
    /// It is a second pass, and draws the game.
    AgreesDraw,
    /// It neither stops the other side's row nor does anything more urgent.
    Unanswered(Row),
    /// It stops the other side's row.
    Stops(Row),
    /// Any other move loses at once.
    Forced,
    /// It makes an open three or more.
    Makes(Threat),
    /// The mover had this win, and gave away chances.
    MissesWin(ForcedWin),
    /// The mover is still winning, but this was quicker or surer.
    SurerWin(ForcedWin),
    /// It begins a win that the last move allowed. The line starts with it.
    FindsWin(ForcedWin),
    /// The other side has this win now, and had none against the better move.
    AllowsWin(ForcedWin),
    /// Every move loses by force.
    AlreadyLost,
    /// The other side's best reply, on `point`, makes `threat`.
    ReplyMakes { point: Point, threat: Threat },
    /// The better move, on `point`, makes `threat`.
    BetterMakes { point: Point, threat: Threat },
}

impl Remark {
    /// The kind of remark as one word, such as `misses-win`: a key for scripts and translations.
    pub const fn kind(&self) -> &'static str {
        match self {
            Remark::Wins => "wins",
            Remark::Foul(_) => "foul",
            Remark::AgreesDraw => "agrees-draw",
            Remark::Unanswered(_) => "unanswered",
            Remark::Stops(_) => "stops",
            Remark::Forced => "forced",
            Remark::Makes(_) => "makes",
            Remark::MissesWin(_) => "misses-win",
            Remark::SurerWin(_) => "surer-win",
            Remark::FindsWin(_) => "finds-win",
            Remark::AllowsWin(_) => "allows-win",
            Remark::AlreadyLost => "already-lost",
            Remark::ReplyMakes { .. } => "reply-makes",
            Remark::BetterMakes { .. } => "better-makes",
        }
    }

    /// The stones or the point that it names, for marking on a board.
    pub fn points(&self) -> &[Point] {
        match self {
            Remark::Unanswered(row) | Remark::Stops(row) => row.stones(),
            Remark::ReplyMakes { point, .. } | Remark::BetterMakes { point, .. } => {
                std::slice::from_ref(point)
            }
            _ => &[],
        }
    }

    /// The win that it names.
    pub fn win(&self) -> Option<&ForcedWin> {
        match self {
            Remark::MissesWin(win)
            | Remark::SurerWin(win)
            | Remark::FindsWin(win)
            | Remark::AllowsWin(win) => Some(win),
            _ => None,
        }
    }

    /// With a capital and a full stop. A point's name keeps its small letter.
    pub(super) fn sentence(&self) -> String {
        let mut text = format!("{self}.");
        if !matches!(self, Remark::BetterMakes { .. }) {
            text[..1].make_ascii_uppercase();
        }
        text
    }
}

/// `leaves the open three g7 h8 i9 unanswered`.
impl Phrased for Remark {
    fn phrase(&self) -> Phrase {
        match self {
            Remark::Wins => phrase!("remark.wins", "wins the game"),
            Remark::Foul(foul) => phrase!("remark.foul", "is a forbidden {foul}, and loses", foul),
            Remark::AgreesDraw => phrase!("remark.agrees-draw", "passes too, and draws the game"),
            Remark::Unanswered(row) => phrase!("remark.unanswered", "leaves {row} unanswered", row),
            Remark::Stops(row) => phrase!("remark.stops", "stops {row}", row),
            Remark::Forced => phrase!("remark.forced", "the only move"),
            Remark::Makes(threat) => phrase!("remark.makes", "makes {threat}", threat),
            Remark::MissesWin(win) => phrase!("remark.misses-win", "misses {win}", win),
            Remark::SurerWin(win) => phrase!("remark.surer-win", "there was {win}", win),
            Remark::FindsWin(win) => phrase!("remark.finds-win", "finds {win}", win),
            Remark::AllowsWin(win) => {
                phrase!("remark.allows-win", "allows {winner} {win}", winner = win.winner, win)
            }
            Remark::AlreadyLost => phrase!("remark.already-lost", "the game is lost already"),
            Remark::ReplyMakes { point, threat } => {
                phrase!("remark.reply-makes", "the reply {point} makes {threat}", point, threat)
            }
            Remark::BetterMakes { point, threat } => {
                phrase!("remark.better-makes", "{point} makes {threat}", point, threat)
            }
        }
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}
