//! What is said of a move, in players' words.

use std::fmt::{self, Display};

use narabe_engine::Threat;
use narabe_engine::solve::ProofMethod;
use narabe_rules::{Foul, Move, Point, Side, spaced};

/// A win that no defence stops.
#[derive(Clone, Debug, PartialEq, Eq)]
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
impl Display for ForcedWin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_cut_short = self.line.len().div_ceil(2) < self.moves;
        let (moves, line) =
            (self.moves, spaced(&self.line) + if is_cut_short { " and so on" } else { "" });
        match self.method {
            _ if moves == 1 => write!(f, "a win at once with {line}"),
            Some(method) => write!(f, "a win by {method} in {moves}: {line}"),
            None => write!(f, "a forced win in {moves}: {line}"),
        }
    }
}

/// Stones that must be answered.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// `open three`, `four`, or for another length of row `two`, `three`, `five` or `row`.
    pub fn name(&self) -> &'static str {
        match (self, self.stones().len()) {
            (Row::OpenThree(_), _) => "open three",
            (_, 2) => "two",
            (_, 3) => "three",
            (_, 4) => "four",
            (_, 5) => "five",
            _ => "row",
        }
    }
}

/// `the open three g7 h8 i9`.
impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.name(), spaced(self.stones()))
    }
}

/// One thing to say of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// A phrase in English: `leaves the open three g7 h8 i9 unanswered`.
impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Remark::Wins => f.write_str("wins the game"),
            Remark::Foul(foul) => write!(f, "is a forbidden {foul}, and loses"),
            Remark::AgreesDraw => f.write_str("passes too, and draws the game"),
            Remark::Unanswered(row) => write!(f, "leaves {row} unanswered"),
            Remark::Stops(row) => write!(f, "stops {row}"),
            Remark::Forced => f.write_str("the only move"),
            Remark::Makes(threat) => write!(f, "makes {threat}"),
            Remark::MissesWin(win) => write!(f, "misses {win}"),
            Remark::SurerWin(win) => write!(f, "there was {win}"),
            Remark::FindsWin(win) => write!(f, "finds {win}"),
            Remark::AllowsWin(win) => write!(f, "allows {} {win}", win.winner),
            Remark::AlreadyLost => f.write_str("the game is lost already"),
            Remark::ReplyMakes { point, threat } => write!(f, "the reply {point} makes {threat}"),
            Remark::BetterMakes { point, threat } => write!(f, "{point} makes {threat}"),
        }
    }
}
