//! A file of all that is said to and by the outside engines.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::Error;

/// A file of all that is said to and by the outside engines.
#[derive(Debug)]
pub struct Log {
    file: Mutex<File>,
    opened: Instant,
}

impl Log {
    /// Adds to the file at `path`.
    pub fn open(path: &Path) -> Result<Log, Error> {
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| Error::file(path, error))?;
        Ok(Log { file: Mutex::new(file), opened: Instant::now() })
    }

    pub(super) fn write(&self, at: Instant, speaker: &str, arrow: &str, text: &str) {
        let seconds = at.saturating_duration_since(self.opened).as_secs_f64();
        let text = text.replace(char::is_control, " ");
        let line = format!("{seconds:9.3} {speaker} {arrow} {text}\n");
        // A log that cannot be written is not worth a match.
        let _ = self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
    }
}
