//! A look at every file of the games' folder, without opening any: `git status` works the same way.

use std::ffi::OsString;
use std::fs::{self, DirEntry, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::games::stem;

/// A file this new could change again within one tick of the disk's clock, and so go unnoticed.
const SETTLING: Duration = Duration::from_secs(2);

/// A file that may hold a game.
pub(crate) struct ScannedFile {
    pub(crate) name: OsString,
    /// Since 1970.
    pub(crate) modified: Duration,
    /// A hash of the name and the metadata. It changes whenever the file may have.
    pub(crate) stamp: i64,
}

/// The folder's files, in the order of their stamps. A folder that does not exist has none.
pub(crate) fn scan(folder: &Path) -> io::Result<Vec<ScannedFile>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let now = SystemTime::now();
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name();
        if stem(&name.to_string_lossy()).is_some() {
            files.extend(scanned(name, &entry, now));
        }
    }
    files.sort_unstable_by_key(|file| file.stamp);
    Ok(files)
}

/// There is none if the file has gone since the folder was read.
fn scanned(name: OsString, entry: &DirEntry, now: SystemTime) -> Option<ScannedFile> {
    let mut metadata = entry.metadata();
    if metadata.as_ref().is_ok_and(Metadata::is_symlink) {
        metadata = fs::metadata(entry.path()).or(metadata);
    }
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    let modified = match metadata {
        Ok(metadata) => {
            hash_metadata(&metadata, &mut hasher);
            metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
        Err(_) => now,
    };
    modified.hash(&mut hasher);
    if now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration()) < SETTLING {
        now.hash(&mut hasher);
    }
    let modified = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    Some(ScannedFile { name, modified, stamp: hasher.finish().cast_signed() })
}

fn hash_metadata(metadata: &Metadata, hasher: &mut DefaultHasher) {
    metadata.len().hash(hasher);
    // The change time gives away an edit that kept the size and the modification time.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (metadata.ctime(), metadata.ctime_nsec()).hash(hasher);
    }
}
