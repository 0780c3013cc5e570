//! What is said of a move, in players' words.

use std::fmt::{self, Display};

use narabe_engine::Threat;
use narabe_engine::solve::ProofMethod;
use narabe_rules::{Foul, Move, Phrase, Phrased, Point, Side, ToArgument, phrase};

use super::Theme;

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

/// What a stone makes, and with which others.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Build {
    /// Whose stone it is.
    pub side: Side,
    /// Where it goes.
    pub point: Point,
    /// What it makes.
    pub threat: Threat,
    /// That side's stones on the one or two lines that it makes it on.
    pub stones: Vec<Point>,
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
    /// It is far from every stone, and the better move is not.
    Remote,
    /// It makes `row`, the reply on `point` stops that, and no fork is left. The better move waits.
    SpendsThreat { row: Row, point: Point },
    /// It makes a three or a four, and the block is a useful stone.
    HelpsDefence(Build),
    /// The other side's best reply makes more than it could after the better move.
    ReplyBuilds(Build),
    /// The other side has this on the better move's point, and had less on the point played.
    BetterBlocks(Build),
    /// The better move makes more than the move `played`, which makes `less`.
    BetterBuilds { build: Build, played: Point, less: Threat },
    /// `side` has more points for `least` or more than after the better move, among them these.
    LeavesPoints { side: Side, least: Threat, points: Vec<Point>, better: Point },
    /// The better move gives the mover more points for `least` or more, among them these.
    BetterPrepares { better: Point, least: Threat, points: Vec<Point> },
    /// It lies on so many `rows` that the mover could still win with, and the better move on `more`.
    Cramped { rows: usize, better: Point, more: usize },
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
            Remark::Remote => "remote",
            Remark::SpendsThreat { .. } => "spends-threat",
            Remark::HelpsDefence(_) => "helps-defence",
            Remark::ReplyBuilds(_) => "reply-builds",
            Remark::BetterBlocks(_) => "better-blocks",
            Remark::BetterBuilds { .. } => "better-builds",
            Remark::LeavesPoints { .. } => "leaves-points",
            Remark::BetterPrepares { .. } => "better-prepares",
            Remark::Cramped { .. } => "cramped",
        }
    }

    /// What it blames a move for, if it is a reason for a fault.
    pub fn theme(&self) -> Option<Theme> {
        use Remark::*;
        Some(match self {
            Foul(_) => Theme::Foul,
            Unanswered(_) => Theme::IgnoredThreat,
            MissesWin(_) => Theme::MissedWin,
            AllowsWin(_) => Theme::AllowedWin,
            Remote => Theme::Remote,
            SpendsThreat { .. } | HelpsDefence(_) => Theme::WastedThreat,
            ReplyMakes { .. } | ReplyBuilds(_) | BetterBlocks(_) | LeavesPoints { .. } => {
                Theme::LooseDefence
            }
            BetterMakes { .. } | BetterBuilds { .. } | BetterPrepares { .. } | Cramped { .. } => {
                Theme::SlowAttack
            }
            Wins | AgreesDraw | Stops(_) | Forced | Makes(_) | SurerWin(_) | FindsWin(_)
            | AlreadyLost => return None,
        })
    }

    /// Whether it gives away the better move.
    pub fn names_the_better_move(&self) -> bool {
        use Remark::*;
        matches!(
            self,
            MissesWin(_)
                | SurerWin(_)
                | BetterMakes { .. }
                | BetterBlocks(_)
                | BetterBuilds { .. }
                | LeavesPoints { .. }
                | BetterPrepares { .. }
                | Cramped { .. }
        )
    }

    /// The other side's reply that it names.
    pub fn reply(&self) -> Option<Point> {
        match self {
            Remark::ReplyMakes { point, .. } | Remark::SpendsThreat { point, .. } => Some(*point),
            Remark::HelpsDefence(build) | Remark::ReplyBuilds(build) => Some(build.point),
            _ => None,
        }
    }

    /// The shape that it names.
    pub fn build(&self) -> Option<&Build> {
        match self {
            Remark::HelpsDefence(build)
            | Remark::ReplyBuilds(build)
            | Remark::BetterBlocks(build)
            | Remark::BetterBuilds { build, .. } => Some(build),
            _ => None,
        }
    }

    /// The stones or the point that it names, for marking on a board.
    pub fn points(&self) -> &[Point] {
        match self {
            Remark::Unanswered(row) | Remark::Stops(row) | Remark::SpendsThreat { row, .. } => {
                row.stones()
            }
            Remark::LeavesPoints { points, .. } | Remark::BetterPrepares { points, .. } => points,
            Remark::ReplyMakes { point, .. } | Remark::BetterMakes { point, .. } => {
                std::slice::from_ref(point)
            }
            _ => self.build().map_or(&[], |build| &build.stones),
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
        if text.split(' ').next().is_none_or(|word| word.parse::<Point>().is_err()) {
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
            Remark::Remote => {
                phrase!("remark.remote", "is out of the fight, with no stone within two points")
            }
            Remark::SpendsThreat { row, point } => phrase!(
                "remark.spends-threat",
                "spends {row}: {point} stops it, and no fork is left to follow",
                row,
                point
            ),
            Remark::HelpsDefence(Build { point, threat, stones, .. }) => phrase!(
                "remark.helps-defence",
                "invites the block {point}, which joins {stones} to make {threat}",
                point,
                stones,
                threat
            ),
            Remark::ReplyBuilds(Build { point, threat, stones, .. }) => phrase!(
                "remark.reply-builds",
                "the reply {point} joins {stones} to make {threat}",
                point,
                stones,
                threat
            ),
            Remark::BetterBlocks(Build { side, point, threat, stones }) => phrase!(
                "remark.better-blocks",
                "{point} takes the point where {side} can join {stones} to make {threat}",
                point,
                side,
                stones,
                threat
            ),
            Remark::BetterBuilds { build: Build { point, threat, stones, .. }, played, less } => {
                phrase!(
                    "remark.better-builds",
                    "{point} joins {stones} to make {threat}, where {played} makes {less}",
                    point,
                    stones,
                    threat,
                    played,
                    less
                )
            }
            Remark::LeavesPoints { side, least, points, better } => phrase!(
                "remark.leaves-points",
                "leaves {side} {shape} at {points}, which {better} takes away",
                side,
                shape = at_least(*least),
                points,
                better
            ),
            Remark::BetterPrepares { better, least, points } => phrase!(
                "remark.better-prepares",
                "{better} prepares {shape} at {points}, and the move played does not",
                better,
                shape = at_least(*least),
                points
            ),
            Remark::Cramped { rows, better, more } => phrase!(
                "remark.cramped",
                "has less room: it lies on {rows} {rows|row|rows} that can still win, and {better} on {more}",
                rows,
                better,
                more
            ),
        }
    }
}

fn at_least(least: Threat) -> Phrase {
    match least {
        Threat::Three => phrase!("remark.forcing", "a three or a four"),
        _ => phrase!("remark.crossing", "a double two or better"),
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}
