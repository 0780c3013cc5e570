//! The jobs of the database. Each has a connection of its own, so an import holds up no query.

use std::sync::Arc;

use narabe_database::Database;
use narabe_engine::Stopwatch;
use narabe_session::StorageError;
use narabe_session::database::DatabaseTask;
use narabe_session::messages::{Job, JobReport, Lane};
use narabe_store::Store;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;

use crate::args::home_database;

const QUERIES: usize = 4;

pub(super) struct DatabasePool {
    queries: Arc<Semaphore>,
    /// Imports and exports take much memory, and so they take turns.
    bulk: Arc<Semaphore>,
}

impl DatabasePool {
    pub(super) fn new() -> DatabasePool {
        DatabasePool {
            queries: Arc::new(Semaphore::new(QUERIES)),
            bulk: Arc::new(Semaphore::new(1)),
        }
    }

    pub(super) fn work(
        &self,
        job: Job,
        stop_flag: Stopwatch,
        reports: mpsc::Sender<JobReport>,
    ) -> impl Future<Output = ()> + use<> {
        let is_bulk = matches!(job.lane(), Lane::Import | Lane::ExportGames);
        let permits = Arc::clone(if is_bulk { &self.bulk } else { &self.queries });
        async move {
            let Ok(permit) = permits.acquire_owned().await else { return };
            spawn_blocking(move || {
                job.query(
                    |task, progress| Ok(open(&task)?.answer(task, progress)?),
                    &stop_flag,
                    // The tab may be gone, and then nobody needs the report.
                    &mut |report| drop(reports.blocking_send(report)),
                );
                drop(permit);
            });
        }
    }
}

fn open(task: &DatabaseTask) -> Result<Database, StorageError> {
    let store = Store::of_user();
    let mut database = home_database(&store, matches!(task, DatabaseTask::Import { .. }))?;
    // With no room for the latest games, the database can still be read, and made smaller.
    let _ = database.follow(&store);
    Ok(database)
}
