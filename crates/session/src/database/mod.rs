//! What is asked of the database of games and libraries, and what it answers, as plain data.
//!
//! The database itself is in `narabe-database`, which brings SQLite. A session needs neither.

mod task;

use narabe_rules::{Move, Phrase, Point, Position, PositionHashes, Side};
use narabe_study::log::AnalysisLog;
use serde::{Deserialize, Serialize};

pub use task::{DatabaseReply, DatabaseTask, GamesFormat, ImportFile, Progress};

/// Which games count. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameFilter {
    /// A player's name, or as many whole words of it as fit nobody else. Case does not matter.
    pub player: Option<String>,
    /// The colour that this player had.
    pub color: Option<Side>,
    /// The first year. A game without a date is left out.
    pub since: Option<u16>,
}

/// Games, and how they ended. Those with no known result count only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct Results {
    pub games: u64,
    pub black: u64,
    pub white: u64,
    pub draws: u64,
}

impl std::ops::AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.games += other.games;
        self.black += other.black;
        self.white += other.white;
        self.draws += other.draws;
    }
}

/// All that is known of a position. Its points are in the orientation that was asked about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exploration {
    /// The games whose main line passes through it.
    pub results: Results,
    /// The most played first, and then the most promising.
    pub moves: Vec<ExploredMove>,
    /// What the libraries and the games' notes say of it.
    pub comment: Option<String>,
    /// Labels on points that are none of the moves.
    #[cfg_attr(test, ts(type = "[Point, string][]"))]
    pub labels: Vec<(Point, String)>,
    /// The newest of the games.
    pub recent: Vec<FoundGame>,
    /// The whole name of the filter's player, unless there is no such player.
    pub player: Option<String>,
}

/// A move, with all others that lead to the same position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExploredMove {
    /// The one that stands for them.
    #[cfg_attr(test, ts(type = "Move"))]
    pub play: Move,
    /// The others.
    #[cfg_attr(test, ts(type = "Move[]"))]
    pub twins: Vec<Move>,
    /// The games that went on with it.
    pub results: Results,
    /// A library's text on its point, or a position database's verdict.
    pub label: Option<String>,
    /// The mover's chance after it, from 0 to 1.
    pub chance: Option<f64>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Winner {
    Black,
    White,
    Draw,
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct FoundGame {
    /// No other game of this database ever has it.
    pub id: u32,
    pub black: Option<String>,
    pub white: Option<String>,
    pub event: Option<String>,
    pub date: Option<String>,
    pub result: Option<Winner>,
    pub moves: u32,
    /// The move that it went on with.
    #[cfg_attr(test, ts(type = "Move | null"))]
    pub next: Option<Move>,
}

/// What a database holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Holdings {
    /// All its games, each counted once.
    pub games: u64,
    /// How many of them are the person's own saved games.
    pub saved: u64,
    /// The oldest first.
    pub imports: Vec<ImportEntry>,
}

/// A file or a folder that was imported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportEntry {
    /// No other import of this database ever has it.
    pub id: u32,
    /// Its path, or on the page its name.
    pub name: String,
    /// Its games, with those that another import has too.
    pub games: u64,
    /// Its libraries and position databases.
    pub libraries: u64,
    /// If not, it was interrupted, and can be run again.
    pub finished: bool,
}

/// What an import has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportCounts {
    /// The games that were new.
    pub games: u64,
    /// The games that were there already.
    pub duplicates: u64,
    /// The libraries and position databases.
    pub libraries: u64,
    /// About how many bytes of the files are done.
    pub bytes: u64,
}

/// Something that an import left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// The file.
    pub file: String,
    /// Which of its games, from 1, unless it is the whole file or its only game.
    pub game: Option<usize>,
    /// Why.
    pub reason: Phrase,
}

impl Exploration {
    /// Puts the moves in their order.
    pub fn sort(&mut self) {
        let promise = |it: &ExploredMove| it.chance.unwrap_or(-1.0);
        self.moves.sort_by(|a, b| {
            (b.results.games.cmp(&a.results.games))
                .then(promise(b).total_cmp(&promise(a)))
                .then(a.play.point().cmp(&b.play.point()))
        });
    }

    /// Adds what narabe's own stored searches and proofs say. Their chance replaces an imported
    /// estimate, but no imported proof.
    pub fn add_analysis(&mut self, log: &AnalysisLog, position: &Position) {
        let hashes = PositionHashes::of(position);
        let leads_to = |play: Move| hashes.after(play).key();
        for point in log.moves(position) {
            let child = leads_to(point.into());
            if self.moves.iter().all(|known| leads_to(known.play) != child) {
                let twins = position.empty_points().map(Move::Place);
                let twins = twins.filter(|&it| it != point.into() && leads_to(it) == child);
                let label = self.labels.iter().position(|it| leads_to(it.0.into()) == child);
                self.moves.push(ExploredMove {
                    play: point.into(),
                    twins: twins.collect(),
                    results: Results::default(),
                    label: label.map(|at| self.labels.remove(at).1),
                    chance: None,
                });
            }
        }
        for known in self.moves.iter_mut().filter(|it| !matches!(it.chance, Some(0.0 | 1.0))) {
            let own = known.play.point().and_then(|point| log.chance(position, point));
            known.chance = own.or(known.chance);
        }
        self.sort();
    }
}
