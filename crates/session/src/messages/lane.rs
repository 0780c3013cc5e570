//! The kinds of work that take time.

use serde::{Deserialize, Serialize};

/// A kind of work, of which a session has one at a time: a new job ends the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each is named after its request, or the player that it explains")]
pub enum Lane {
    /// The computer's move, which a page cannot stop.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(skip))]
    Move,
    Hint,
    Engine,
    Minimax,
    Experience,
    Wintable,
    Unfold,
    Step,
    Analyse,
    Solve,
    Review,
    Summary,
    Try,
    Harvest,
    Puzzle,
    Export,
    Explore,
    Players,
    DatabaseGame,
    Imports,
    Import,
    ExportGames,
}

impl Lane {
    /// Whether its jobs are for [`Job::query`](super::Job::query), and not for a worker.
    pub fn is_database(self) -> bool {
        use Lane::*;
        matches!(self, Explore | Players | DatabaseGame | Imports | Import | ExportGames)
    }

    /// Whether its jobs can take minutes. The others end within seconds, so they can queue.
    pub fn is_long(self) -> bool {
        matches!(self, Lane::Analyse | Lane::Solve | Lane::Review | Lane::Summary | Lane::Harvest)
    }
}
