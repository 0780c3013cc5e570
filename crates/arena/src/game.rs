//! A finished game, as it is reported and stored.

use std::fmt;

use narabe_rules::{Move, Side};
use serde::{Deserialize, Serialize};

use crate::ReportedScore;
use crate::competitor::SearchStats;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchGame {
    /// Its place in the schedule, from 1. Games 1 and 2 are a pair, as are 3 and 4.
    pub number: u64,
    /// Who had Black at the end.
    pub black: String,
    /// Who had White.
    pub white: String,
    /// Who won.
    pub result: Winner,
    /// The kind of ending.
    pub reason: Termination,
    /// The ending in words.
    pub detail: String,
    /// How many of the moves came from the book or the opening rule.
    pub opening: usize,
    /// What the players did under the opening rule, such as `h8 i9 k6 swap`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub opening_actions: String,
    /// All moves, from the empty board.
    #[serde(with = "move_names")]
    pub moves: Vec<Move>,
    /// What is known of each of `moves`: nothing of one that was laid as part of the opening. The
    /// list is empty in a game that narabe 0.1 saved.
    #[serde(default)]
    pub move_stats: Vec<Option<MoveStats>>,
    /// What Black's player spent, and White's.
    pub usage: [Usage; 2],
}

/// A move's time, and what its player said of its search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveStats {
    /// From the request to the answer.
    pub time_ms: f64,
    /// The plies searched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// For the player who moved.
    #[serde(flatten)]
    pub score: Option<ReportedScore>,
}

impl From<SearchStats> for MoveStats {
    fn from(stats: SearchStats) -> MoveStats {
        MoveStats { time_ms: stats.millis(), depth: stats.depth, score: stats.score }
    }
}

/// `score +35, depth 12, time 344 ms`, without the figures that are unknown.
impl fmt::Display for MoveStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(score) = self.score {
            write!(f, "score {score}, ")?;
        }
        if let Some(depth) = self.depth {
            write!(f, "depth {depth}, ")?;
        }
        write!(f, "time {:.0} ms", self.time_ms)
    }
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Winner {
    Black,
    White,
    #[serde(rename = "draw")]
    Nobody,
}

impl Winner {
    /// `1-0`, `0-1` or `1/2-1/2`, with Black's points first.
    pub const fn score(self) -> &'static str {
        match self {
            Winner::Black => "1-0",
            Winner::White => "0-1",
            Winner::Nobody => "1/2-1/2",
        }
    }

    pub(crate) fn of(winner: Option<Side>) -> Winner {
        match winner {
            Some(Side::Black) => Winner::Black,
            Some(Side::White) => Winner::White,
            None => Winner::Nobody,
        }
    }

    /// What `side` gets: 0, 1 or 2.
    pub(crate) fn half_points(self, side: Side) -> usize {
        if self == Winner::Nobody { 1 } else { 2 * usize::from(self == Winner::of(Some(side))) }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Termination {
    /// A winning row.
    Row,
    /// A renju foul. White can force one, so it is a loss in play and no forfeit.
    Foul,
    /// A draw on a full board.
    FullBoard,
    /// A draw by two passes.
    Passes,
    /// A draw at the match's limit of stones.
    StoneLimit,
    /// A win or a draw by the players' scores.
    Adjudication,
    /// A forfeit: no answer in time.
    Time,
    /// A forfeit: the engine's process ended.
    Crash,
    /// A forfeit: a move that the rules do not allow.
    Illegal,
    /// A forfeit: output without end.
    Flood,
    /// A forfeit: the engine said `ERROR` or `UNKNOWN` in place of an answer.
    Refusal,
}

impl Termination {
    /// Whether the loser failed, and was not outplayed.
    pub fn is_forfeit(self) -> bool {
        self >= Termination::Time
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Termination::Row => "winning row",
            Termination::Foul => "foul",
            Termination::FullBoard => "full board",
            Termination::Passes => "two passes",
            Termination::StoneLimit => "stone limit",
            Termination::Adjudication => "adjudication",
            Termination::Time => "time",
            Termination::Crash => "crash",
            Termination::Illegal => "illegal move",
            Termination::Flood => "flood",
            Termination::Refusal => "refusal",
        })
    }
}

/// What a player spent on some moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// How many answers were timed.
    pub moves: u64,
    /// How many of them overran their time, but not the tolerance.
    pub late_moves: u64,
    /// The time for all of them.
    pub total_ms: f64,
    /// The time for the slowest.
    pub longest_ms: f64,
    /// The nodes and the time of the moves whose speed is known.
    nodes: f64,
    nodes_ms: f64,
    /// The sum of the depths that are known, and their number.
    depth_sum: f64,
    depth_moves: f64,
}

impl Usage {
    /// The speed, if the player reports its nodes.
    pub fn nodes_per_second(&self) -> Option<f64> {
        (self.nodes_ms > 0.0).then(|| (self.nodes / self.nodes_ms * 1000.0).round())
    }

    /// The mean depth, if the player reports its depths.
    pub fn depth(&self) -> Option<f64> {
        (self.depth_moves > 0.0).then(|| self.depth_sum / self.depth_moves)
    }

    pub(crate) fn of(stats: SearchStats, late: bool) -> Usage {
        let ms = stats.millis();
        Usage {
            moves: 1,
            late_moves: late.into(),
            total_ms: ms,
            longest_ms: ms,
            nodes: stats.nodes.map_or(0.0, f64::round),
            nodes_ms: stats.nodes.map_or(0.0, |_| ms),
            depth_sum: stats.depth.map_or(0.0, f64::from),
            depth_moves: stats.depth.map_or(0.0, |_| 1.0),
        }
    }

    pub(crate) fn add(&mut self, more: &Usage) {
        // Whole microseconds print briefly, and read back exactly.
        let sum = |a: f64, b: f64| ((a + b) * 1000.0).round() / 1000.0;
        self.moves = self.moves.saturating_add(more.moves);
        self.late_moves = self.late_moves.saturating_add(more.late_moves);
        self.total_ms = sum(self.total_ms, more.total_ms);
        self.longest_ms = self.longest_ms.max(more.longest_ms);
        self.nodes += more.nodes;
        self.nodes_ms = sum(self.nodes_ms, more.nodes_ms);
        self.depth_sum += more.depth_sum;
        self.depth_moves += more.depth_moves;
    }
}

mod move_names {
    use narabe_rules::Move;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(moves: &[Move], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(moves.iter().map(Move::to_string))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Move>, D::Error> {
        let names = Vec::<String>::deserialize(from)?;
        names.iter().map(|name| name.parse().map_err(D::Error::custom)).collect()
    }
}
