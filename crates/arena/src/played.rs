//! A finished game, as it is reported and stored.

use std::fmt;

use narabe_rules::{Move, Side};
use serde::{Deserialize, Serialize};

use crate::player::Effort;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// Its place in the schedule, from 1. Games 1 and 2 are a pair, as are 3 and 4.
    pub number: u64,
    /// Who had Black at the end.
    pub black: String,
    /// Who had White.
    pub white: String,
    /// Who won.
    pub result: Verdict,
    /// The kind of ending.
    pub reason: Reason,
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
    /// What Black's player spent, and White's.
    pub usage: [Usage; 2],
}

/// A game's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Verdict {
    Black,
    White,
    Draw,
}

impl Verdict {
    /// `1-0`, `0-1` or `1/2-1/2`, with Black's points first.
    pub const fn score(self) -> &'static str {
        match self {
            Verdict::Black => "1-0",
            Verdict::White => "0-1",
            Verdict::Draw => "1/2-1/2",
        }
    }

    pub(crate) fn of(winner: Option<Side>) -> Verdict {
        match winner {
            Some(Side::Black) => Verdict::Black,
            Some(Side::White) => Verdict::White,
            None => Verdict::Draw,
        }
    }

    /// What `side` gets: 0, 1 or 2.
    pub(crate) fn half_points(self, side: Side) -> usize {
        if self == Verdict::Draw { 1 } else { 2 * usize::from(self == Verdict::of(Some(side))) }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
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

impl Reason {
    /// Whether the loser failed, and was not outplayed.
    pub fn is_forfeit(self) -> bool {
        self >= Reason::Time
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Row => "winning row",
            Reason::Foul => "foul",
            Reason::FullBoard => "full board",
            Reason::Passes => "two passes",
            Reason::StoneLimit => "stone limit",
            Reason::Time => "time",
            Reason::Crash => "crash",
            Reason::Illegal => "illegal move",
            Reason::Flood => "flood",
            Reason::Refusal => "refusal",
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

    pub(crate) fn of(effort: Effort, late: bool) -> Usage {
        let ms = effort.time.as_micros() as f64 / 1000.0;
        Usage {
            moves: 1,
            late_moves: late.into(),
            total_ms: ms,
            longest_ms: ms,
            nodes: effort.nodes.map_or(0.0, f64::round),
            nodes_ms: effort.nodes.map_or(0.0, |_| ms),
            depth_sum: effort.depth.map_or(0.0, f64::from),
            depth_moves: effort.depth.map_or(0.0, |_| 1.0),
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
