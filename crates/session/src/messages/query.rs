//! The database's jobs, as its host runs them.

use std::ops::ControlFlow;
use std::time::Duration;

use narabe_engine::Timer;
use narabe_rules::Position;

use super::database::{HeldVariant, ImportView, absent};
use super::event::{Envelope, Event};
use super::files::Download;
use super::job::{Finding, Job, JobReport, Task};
use super::refusal::{Cause, Refusal};
use crate::database::{DatabaseReply, DatabaseTask, Exploration, Progress};
use crate::{Storage, StorageError, read_analysis};

/// How often an import tells of its progress.
const PROGRESS: Duration = Duration::from_millis(200);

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
                let import = ImportView::new(counts, &[], true);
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
            Ok(DatabaseReply::Imports { holdings, variants }) => Event::Imports {
                holdings,
                variants: variants.into_iter().map(HeldVariant::from).collect(),
            },
            Ok(DatabaseReply::Imported { counts, skipped, is_kept }) => {
                Event::Import { import: ImportView::new(counts, &skipped, is_kept) }
            }
            Ok(DatabaseReply::Removed) => Event::Done,
            Ok(DatabaseReply::Exported { bytes, dropped }) => {
                Event::Download { download: Download::of(&bytes, &dropped) }
            }
        };
        tell(Finding::Message(Envelope::last(id, event).text()));
    }
}
