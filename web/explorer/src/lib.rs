//! The database in a browser, as `src/server/database.rs` has it on a desktop. It is a module of
//! its own, so that SQLite is fetched only when it is wanted. The writers of files and pictures are
//! here for the same reason.

#[path = "../../host/src/timer.rs"]
#[allow(dead_code, reason = "the other module uses the rest")]
mod timer;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use narabe_database::Database;
use narabe_session::messages::Job;
use narabe_session::{ListedGame, StorageError};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::timer::JobTimer;

const FILE: &str = "database.sqlite";

#[wasm_bindgen]
extern "C" {
    /// To the hub's worker, which started this one.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(report: &str);
}

/// Takes hold of the database's files. It fails while another worker has them.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen(js_name = acquireFiles)]
pub async fn acquire_files() -> Result<(), JsError> {
    use sqlite_wasm_rs::WasmOsCallback;
    use sqlite_wasm_vfs::sahpool::{self, OpfsSAHPoolCfgBuilder};

    /// In the origin's private file system.
    const FOLDER: &str = "narabe-database";

    let files = OpfsSAHPoolCfgBuilder::new().directory(FOLDER).initial_capacity(3).build();
    Ok(sahpool::install::<WasmOsCallback>(&files, true).await.map(drop)?)
}

/// Writes a record as a file or a picture, and gives the job's report.
#[wasm_bindgen(js_name = exportRecord)]
pub fn export_record(job: &str) -> Result<String, JsError> {
    Ok(Job::from_json(job)?.export().to_json())
}

/// Runs the database's jobs, one at a time.
#[wasm_bindgen]
pub struct ExplorerHost {
    is_kept: bool,
    /// Opened by the first job that can.
    database: Option<Database>,
    /// The saved games by name: their SGF, and when they were saved.
    saved: BTreeMap<String, (String, Duration)>,
    /// Whether the database has them as they are.
    is_in_step: bool,
}

#[wasm_bindgen]
impl ExplorerHost {
    /// One whose database is in the acquired files, or else in memory.
    #[wasm_bindgen(constructor)]
    pub fn new(is_kept: bool) -> ExplorerHost {
        ExplorerHost { is_kept, database: None, saved: BTreeMap::new(), is_in_step: false }
    }

    /// A game has been saved, or without `sgf` deleted.
    pub fn follow(&mut self, name: String, sgf: Option<String>, modified_ms: f64) {
        self.is_in_step = false;
        match sgf {
            Some(sgf) => self.saved.insert(name, (sgf, timer::from_millis(modified_ms))),
            None => self.saved.remove(&name),
        };
    }

    /// Does a job and posts each report. It ends early once the blob URL `flag` is revoked.
    pub fn run(&mut self, job: &str, flag: String) -> Result<(), JsError> {
        Job::from_json(job)?.query(
            |task, progress| Ok(self.database()?.answer(task, progress)?),
            &JobTimer::start(flag),
            &mut |report| post(&report.to_json()),
        );
        Ok(())
    }
}

impl ExplorerHost {
    fn database(&mut self) -> Result<&mut Database, StorageError> {
        let database = match self.database.take() {
            Some(database) => database,
            None if self.is_kept => Database::open(Path::new(FILE))?,
            None => Database::in_memory()?,
        };
        let database = self.database.insert(database);
        if !self.is_in_step {
            let listed = self
                .saved
                .iter()
                .map(|(name, &(_, modified))| ListedGame { name: name.clone(), modified });
            let read = |name: &str| Some(self.saved.get(name)?.0.clone());
            // With no room for them, the database can still be read, and made smaller.
            self.is_in_step = database.follow_list(&Vec::from_iter(listed), read).is_ok();
        }
        Ok(database)
    }
}
