//! The page's requests to the database. A session checks them, and hands them to its host as jobs.

use std::ops::ControlFlow;
use std::time::Duration;

use narabe_engine::Timer;
use narabe_rules::{Position, Side, phrase};
use serde::{Deserialize, Serialize};

use super::event::{Envelope, Event};
use super::files::{self, Download};
use super::job::{Finding, Job, JobReport, Task};
use super::lane::Lane;
use super::named::Named;
use super::phrase::PhraseView;
use super::place::Variant;
use super::refusal::{Cause, Refusal};
use crate::database::{
    DatabaseReply, DatabaseTask, Exploration, GameFilter, ImportCounts, ImportFile, Progress,
    Skipped,
};
use crate::{Storage, StorageError, read_analysis};

/// How often an import tells of its progress.
const PROGRESS: Duration = Duration::from_millis(200);
/// How many skipped games a page is told of one by one.
const NAMED: usize = 50;

/// Which games count.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GamesFilter {
    player: Option<String>,
    color: Option<Named<Side>>,
    since: Option<u16>,
}

impl From<GamesFilter> for GameFilter {
    fn from(GamesFilter { player, color, since }: GamesFilter) -> GameFilter {
        GameFilter { player, color: color.map(|color| color.0), since }
    }
}

/// A game that the database has games or libraries of.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HeldVariant {
    /// Its name, as `--game` takes it.
    game: &'static str,
    variant: Variant,
}

/// How far an import has got. What was skipped comes with the last reply.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ImportView {
    counts: ImportCounts,
    skipped: usize,
    /// The first of those.
    reasons: Vec<SkippedGame>,
    /// If not, the database lasts only as long as its host.
    is_kept: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SkippedGame {
    file: String,
    game: Option<usize>,
    reason: PhraseView,
}

impl ImportFile {
    /// The file's content.
    pub fn bytes(&self) -> Result<Vec<u8>, StorageError> {
        let undecodable =
            |_| StorageError(phrase!("database.undecodable", "the file did not arrive whole"));
        files::decode(&self.base64).map_err(undecodable)
    }
}

pub(super) fn lane(task: &DatabaseTask) -> Lane {
    match task {
        DatabaseTask::Explore { .. } => Lane::Explore,
        DatabaseTask::Players { .. } => Lane::Players,
        DatabaseTask::Game { .. } => Lane::DatabaseGame,
        DatabaseTask::Imports => Lane::Imports,
        DatabaseTask::Import { .. } | DatabaseTask::Remove { .. } => Lane::Import,
        DatabaseTask::Export { .. } => Lane::ExportGames,
    }
}

/// What a worker says to such a job.
pub(super) fn absent() -> Refusal {
    Refusal::missing(phrase!("missing.database", "this host has no database"))
}

/// The database's answer, with the storage's own analysis.
pub(super) fn explored(
    storage: &dyn Storage,
    position: &Position,
    mut exploration: Exploration,
) -> Event {
    if let Ok(log) = read_analysis(storage) {
        exploration.add_analysis(&log, position);
    }
    Event::Exploration { exploration }
}

impl Job {
    /// Does a job of a [database's lane](Lane::is_database), which no [`Worker`](super::Worker) can.
    /// An import ends early if `timer` is stopped. The last report is the result.
    pub fn query(
        self,
        database: impl FnOnce(DatabaseTask, &mut Progress) -> Result<DatabaseReply, StorageError>,
        timer: &dyn Timer,
        report: &mut dyn FnMut(JobReport),
    ) {
        let id = self.id;
        let mut tell = |finding| report(JobReport { id, finding: Box::new(finding) });
        let mut told = Duration::ZERO;
        let mut progress = |counts| {
            if timer.elapsed() >= told + PROGRESS {
                told = timer.elapsed();
                let import = ImportView { counts, is_kept: true, ..ImportView::default() };
                let event = Event::Import { import };
                tell(Finding::Message(Envelope { id, more: true, event }.text()));
            }
            if timer.stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let reply = match *self.task {
            Task::Database(task) => {
                database(task, &mut progress).map_err(|it| Refusal::new(Cause::Storage, it))
            }
            _ => Err(absent()),
        };
        let event = match reply {
            Err(refusal) => Event::Refused { refusal },
            Ok(DatabaseReply::Explored { position, exploration }) => {
                return tell(Finding::Explored { position, exploration });
            }
            Ok(DatabaseReply::Game { sgf, moves }) => Event::DatabaseGame { record: sgf, moves },
            Ok(DatabaseReply::Players(names)) => Event::Players { names },
            Ok(DatabaseReply::Imports { holdings, variants }) => {
                let held =
                    |it: narabe_rules::Variant| HeldVariant { game: it.name(), variant: it.into() };
                Event::Imports { holdings, variants: variants.into_iter().map(held).collect() }
            }
            Ok(DatabaseReply::Imported { counts, skipped, is_kept }) => {
                let view = |Skipped { file, game, reason }: &Skipped| SkippedGame {
                    file: file.clone(),
                    game: *game,
                    reason: PhraseView::of(reason),
                };
                let reasons = skipped.iter().take(NAMED).map(view).collect();
                Event::Import {
                    import: ImportView { counts, skipped: skipped.len(), reasons, is_kept },
                }
            }
            Ok(DatabaseReply::Removed) => Event::Done,
            Ok(DatabaseReply::Exported { bytes, dropped }) => {
                Event::Download { download: Download::of(&bytes, &dropped) }
            }
        };
        tell(Finding::Message(Envelope::last(id, event).text()));
    }
}
