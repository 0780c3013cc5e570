//! Taking turns with the other running copies that write in a folder.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

/// How long to wait for another copy's turn to end, in tries of 10 ms.
const TRIES: u32 = 200;

/// Another copy has held the lock for too long.
pub(crate) struct Busy;

/// Keeps other copies from writing in the folder until the answer is dropped. The system frees the
/// lock when its holder ends. On a disk without locks there is none to give.
pub(crate) fn lock(folder: &Path) -> Result<Option<File>, Busy> {
    let opened =
        File::options().create(true).truncate(false).write(true).open(folder.join(".lock"));
    let Ok(file) = opened else { return Ok(None) };
    for _ in 0..TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(Busy)
}
