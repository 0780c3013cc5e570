//! The files of saved games.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use narabe_records::write_atomically;
use narabe_session::{SavedGame, StorageError};

use crate::lock::lock;
use crate::{shown, unreadable};

/// No saved game comes near this many bytes.
const LARGEST_FILE: u64 = 4 << 20;
/// A draft this old belongs to no save that is still under way.
const ABANDONED: Duration = Duration::from_secs(60);

/// A game's name, if this is the name of a file that could hold one.
pub(crate) fn stem(file_name: &str) -> Option<&str> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("sgf") && !stem.is_empty()).then_some(stem)
}

/// The file that a new game of this name gets. No name leads out of the folder.
fn path_for(folder: &Path, name: &str) -> Option<PathBuf> {
    let file_name = format!("{name}.sgf");
    (Path::new(&file_name).file_name()? == file_name.as_str()).then(|| folder.join(file_name))
}

/// The file of a game, whatever the letter case of its extension and the encoding of its name.
pub(crate) fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let usual = path_for(folder, name)?;
    let cases = ["sgf", "SGF", "Sgf", "sGf", "sgF", "SGf", "SgF", "sGF"];
    let mut spellings = cases.into_iter().map(|extension| usual.with_extension(extension));
    spellings.find(|path| path.symlink_metadata().is_ok()).or_else(|| {
        let entries =
            name.contains(char::REPLACEMENT_CHARACTER).then(|| fs::read_dir(folder).ok())??;
        let is_named =
            |entry: &fs::DirEntry| stem(&entry.file_name().to_string_lossy()) == Some(name);
        entries.flatten().find(is_named).map(|entry| entry.path())
    })
}

/// The name of the game at `path`, if that is in the folder.
pub(crate) fn name_in(folder: &Path, path: &Path) -> Option<String> {
    let path = fs::canonicalize(path).ok()?;
    let name = stem(&path.file_name()?.to_string_lossy())?.to_owned();
    (path.parent()? == fs::canonicalize(folder).ok()?).then_some(name)
}

pub(crate) fn read(path: &Path) -> Result<SavedGame, StorageError> {
    SavedGame::read(bytes_of(path).map_err(|cause| unreadable(path, &cause))?, &shown(path))
}

pub(crate) fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        Err(io::Error::other("it is not a file"))
    } else if metadata.len() > LARGEST_FILE {
        Err(io::Error::other("it is too large to be a saved game"))
    } else {
        fs::read(path)
    }
}

/// Writes a game, unless its file is no longer as it was left, or is a link or read-only.
pub(crate) fn write(
    folder: &Path,
    name: &str,
    sgf: &str,
    previous: Option<&[u8]>,
) -> io::Result<bool> {
    fs::create_dir_all(folder)?;
    // No other copy may save between our look at the file and our write.
    let lock = lock(folder);
    let is_as_left = |path: &Path, previous: &[u8]| {
        path.symlink_metadata().is_ok_and(|file| file.is_file() && !file.permissions().readonly())
            && bytes_of(path).is_ok_and(|bytes| bytes == previous)
    };
    let path = match (find(folder, name), previous) {
        (Some(path), Some(previous)) if lock.is_ok() && is_as_left(&path, previous) => Some(path),
        (None, None) => {
            sweep(folder);
            path_for(folder, name)
        }
        _ => None,
    };
    path.map_or(Ok(false), |path| write_atomically(&path, sgf.as_bytes()).map(|()| true))
}

/// Removes the drafts that [`write_atomically`] leaves when a copy is killed in mid-save.
pub(crate) fn sweep(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(".narabe-") && name.ends_with(".tmp");
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_draft) && age() > Some(ABANDONED) {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}
