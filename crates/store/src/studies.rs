//! The files of studies: `NAME.sgf`, and beside a large one `NAME.log` with its latest changes.

use std::fmt::Write as _;
use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use narabe_records::{check_length, same_file, write_atomically};
use narabe_rules::phrase;
use narabe_session::{ListedStudy, Stamp, StorageError, StoredStudy, StudyStorage, StudyWrite};

use crate::lock::lock;
use crate::{Store, games, journal, shown, unreadable, unsaved};

/// What some disk refuses in a file's name, and the sign that escapes it.
const ESCAPED: &str = r#"/\:*?"<>|%"#;
/// Windows keeps these names for devices, the last two with a digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The stem of a study's files: its name, with `%3A` for a colon and so on.
fn escape(name: &str) -> String {
    let word = name.split('.').next().unwrap_or(name).to_lowercase();
    let is_device = DEVICES.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let mut stem = String::new();
    for (at, c) in name.char_indices() {
        if ESCAPED.contains(c) || c.is_ascii_control() || (at == 0 && (c == '.' || is_device)) {
            let _ = write!(stem, "%{:02X}", c as u8);
        } else {
            stem.push(c);
        }
    }
    stem
}

fn unescape(stem: &str) -> String {
    let mut parts = stem.split('%');
    let mut name = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let code = part.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok());
        match code.filter(u8::is_ascii) {
            Some(byte) => name.extend([char::from(byte)].into_iter().chain(part[2..].chars())),
            None => name.extend(["%", part]),
        }
    }
    name
}

/// The SGF files of a folder, each with its study's name.
fn files_in(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let named = |entry: fs::DirEntry| {
        let file_name = entry.file_name();
        let file_name = file_name.to_string_lossy();
        let stem = games::stem(&file_name).filter(|stem| !stem.starts_with('.'))?;
        Some((unescape(stem), entry.path()))
    };
    Ok(entries.flatten().filter_map(named).collect())
}

fn usual_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(escape(name) + ".sgf")
}

/// A study's SGF file, however a person has spelt its name.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let usual = Some(usual_path(folder, name)).filter(|path| path.symlink_metadata().is_ok());
    usual.or_else(|| Some(files_in(folder).ok()?.into_iter().find(|it| it.0 == name)?.1))
}

fn log_of(sgf: &Path) -> PathBuf {
    sgf.with_extension("log")
}

fn listed(name: String, path: &Path) -> Option<ListedStudy> {
    let sgf = fs::metadata(path).ok().filter(Metadata::is_file)?;
    let log = fs::metadata(log_of(path)).ok().filter(|log| log.len() > 0);
    let mut hasher = DefaultHasher::new();
    (sgf.len(), sgf.modified().ok(), log.as_ref().map(Metadata::len)).hash(&mut hasher);
    // Each write of the whole makes a new file, also within one tick of the disk's clock.
    #[cfg(unix)]
    std::os::unix::fs::MetadataExt::ino(&sgf).hash(&mut hasher);
    let modified = log.iter().chain([&sgf]).filter_map(|file| file.modified().ok()).max();
    let modified = modified.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    let modified = modified.unwrap_or_default();
    Some(ListedStudy { name, modified, bytes: sgf.len(), stamp: hasher.finish() })
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    Some(listed(String::new(), path)?.stamp)
}

/// It is no error if a file is not there.
fn if_there<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(|error| (error.kind() == ErrorKind::NotFound).then(T::default).ok_or(error))
}

/// No other copy may write between our look at a study and our own write.
fn locked<T>(folder: &Path, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    fs::create_dir_all(folder)?;
    let _lock = lock(folder).map_err(|_| io::Error::other("another narabe is writing there"))?;
    work()
}

fn read(path: &Path) -> io::Result<Option<StoredStudy>> {
    let Some(ListedStudy { bytes, stamp, .. }) = listed(String::new(), path) else {
        return Ok(None);
    };
    check_length(bytes).map_err(io::Error::other)?;
    // The log goes first: if a checkpoint comes between, the SGF has its changes.
    let log = String::from_utf8_lossy(&if_there(fs::read(log_of(path)))?).into_owned();
    Ok(Some(StoredStudy { sgf: fs::read(path)?, log, stamp }))
}

fn write_whole(path: &Path, sgf: &str, modified: Duration) -> io::Result<()> {
    // A study that could not be read again must not take the place of one that can.
    check_length(sgf.len() as u64).map_err(io::Error::other)?;
    write_atomically(path, sgf.as_bytes())?;
    if let Some(time) = SystemTime::UNIX_EPOCH.checked_add(modified) {
        // The time only orders the list.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(time));
    }
    if_there(fs::remove_file(log_of(path)))
}

impl Store {
    fn studies_folder(&self) -> Result<PathBuf, StorageError> {
        Ok(self.home()?.join("studies"))
    }
}

impl StudyStorage for Store {
    fn list(&self) -> Result<Vec<ListedStudy>, StorageError> {
        let folder = self.studies_folder()?;
        let files = files_in(&folder).map_err(|cause| unreadable(&folder, &cause))?;
        Ok(files.into_iter().filter_map(|(name, path)| listed(name, &path)).collect())
    }

    fn read(&self, name: &str) -> Result<Option<StoredStudy>, StorageError> {
        let Some(path) = find(&self.studies_folder()?, name) else { return Ok(None) };
        read(&path).map_err(|cause| unreadable(&path, &cause))
    }

    fn write(
        &self,
        name: &str,
        write: StudyWrite<'_>,
        previous: Option<Stamp>,
        modified: Duration,
    ) -> Result<Option<Stamp>, StorageError> {
        let folder = self.studies_folder()?;
        let is_as_left = |path: &Path| {
            stamp_of(path) == previous
                && fs::metadata(path).is_ok_and(|it| !it.permissions().readonly())
        };
        let work = || {
            let path = match (find(&folder, name), previous) {
                (Some(path), Some(_)) if is_as_left(&path) => path,
                (None, None) => {
                    games::sweep(&folder);
                    usual_path(&folder, name)
                }
                _ => return Ok(None),
            };
            match write {
                StudyWrite::Whole(sgf) => write_whole(&path, sgf, modified)?,
                StudyWrite::Append(text) => journal::append_locked(&log_of(&path), text, true)?,
            }
            stamp_of(&path).map(Some).ok_or_else(|| ErrorKind::NotFound.into())
        };
        locked(&folder, work).map_err(|cause| unsaved(&folder, &cause))
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<bool, StorageError> {
        let folder = self.studies_folder()?;
        let work = || {
            let Some(path) = find(&folder, name) else { return Ok(false) };
            // Where letter case counts for nothing, a study finds itself under its new name.
            if find(&folder, new_name).is_some_and(|other| !same_file(&path, &other)) {
                return Ok(false);
            }
            let new_path = usual_path(&folder, new_name);
            if_there(fs::rename(log_of(&path), log_of(&new_path)))?;
            fs::rename(&path, &new_path).map(|()| true).inspect_err(|_| {
                // The first error is the one to report.
                let _ = fs::rename(log_of(&new_path), log_of(&path));
            })
        };
        locked(&folder, work).map_err(|cause| unsaved(&folder, &cause))
    }

    fn delete(&self, name: &str) -> Result<(), StorageError> {
        let Some(path) = find(&self.studies_folder()?, name) else { return Ok(()) };
        let removed =
            fs::remove_file(&path).and_then(|()| if_there(fs::remove_file(log_of(&path))));
        removed.map_err(|cause| {
            StorageError(phrase!(
                "storage.delete",
                "cannot delete {path}: {cause}",
                path = shown(&path),
                cause
            ))
        })
    }
}
