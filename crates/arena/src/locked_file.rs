//! Files that one match writes, and that anyone may read meanwhile.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

const LARGEST_FILE: u64 = 1 << 31;

/// Opens or makes a file that no other match is writing, and reads it. It stays locked until closed.
pub(crate) fn open(path: &Path) -> io::Result<(File, Vec<u8>)> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file() || found.len() > LARGEST_FILE) {
        return Err(io::Error::other("games are saved in an ordinary file of at most 2 GB"));
    }
    let mut file = open_as_sole_writer(path, File::options().read(true).write(true).create(true))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok((file, bytes))
}

/// Takes an advisory lock, which only those who ask for it notice.
#[cfg(not(windows))]
fn open_as_sole_writer(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => {
            Err(io::Error::other("a match is writing this file already"))
        }
        // Some file systems have no locks, which is no reason to stop.
        _ => Ok(file),
    }
}

/// Shares the file with readers alone. A lock would not do: on Windows it bars readers too.
#[cfg(windows)]
fn open_as_sole_writer(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    options.share_mode(FILE_SHARE_READ).open(path).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => {
            io::Error::other("a match is writing this file already, or another program holds it")
        }
        _ => error,
    })
}
