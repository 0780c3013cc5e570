//! A file of all that is said to and by the outside engines.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::MatchError;

/// A file of all that is said to and by the outside engines.
#[derive(Debug)]
pub struct ProtocolLog {
    file: Mutex<File>,
    opened: Instant,
}

impl ProtocolLog {
    /// Adds to the file at `path`.
    pub fn open(path: &Path) -> Result<ProtocolLog, MatchError> {
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| MatchError::file(path, error))?;
        Ok(ProtocolLog { file: Mutex::new(file), opened: Instant::now() })
    }

    pub(super) fn write(&self, at: Instant, name: &str, arrow: &str, text: &str) {
        let seconds = at.saturating_duration_since(self.opened).as_secs_f64();
        let text = text.replace(char::is_control, " ");
        let line = format!("{seconds:9.3} {name} {arrow} {text}\n");
        // A log that cannot be written is not worth a match.
        let _ = self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
    }
}
