//! One game's place in the folder.
//!
//! A file is replaced only if it still holds what this copy last wrote. If another running copy
//! has played on in it, or a person has annotated it or made it read-only, the game goes on in a
//! new file.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use narabe_records::write_atomically;

use super::{lock, read_file};
use crate::Table;

/// A draft this old belongs to no save that is still under way.
const ABANDONED: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct Slot {
    /// The day the game began, as SGF writes it.
    date: String,
    /// The file, and what it should hold.
    saved: Option<(PathBuf, String)>,
}

impl Slot {
    pub(crate) fn new() -> Slot {
        Slot { date: now()[..10].to_owned(), saved: None }
    }

    pub(super) fn of_saved(path: &Path, date: &str, table: &Table) -> Slot {
        Slot { date: date.to_owned(), saved: Some((path.to_owned(), sgf(table, date))) }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.saved.as_ref().map(|(path, _)| path.as_path())
    }

    pub(super) fn save(&mut self, folder: &Path, table: &Table) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        // No other copy may save between our look at the file and our write.
        let lock = lock(folder);
        let path = match &self.saved {
            Some((path, text)) if lock.is_ok() && is_ours(folder, path, text) => path.clone(),
            _ => {
                sweep(folder);
                fresh_path(folder)
            }
        };
        let text = sgf(table, &self.date);
        write_atomically(&path, text.as_bytes())?;
        self.saved = Some((path, text));
        Ok(())
    }
}

fn sgf(table: &Table, date: &str) -> String {
    let mut record = table.to_record();
    record.set_info("DT", date);
    record.to_sgf()
}

fn is_ours(folder: &Path, path: &Path, text: &str) -> bool {
    let home_of = |path: &Path| Some(fs::canonicalize(path).ok()?.parent()?.to_owned());
    home_of(path) == fs::canonicalize(folder).ok()
        && fs::metadata(path).is_ok_and(|file| !file.permissions().readonly())
        && read_file(path).is_ok_and(|(bytes, _)| bytes == text.as_bytes())
}

/// Removes the drafts that [`write_atomically`] leaves when a copy is killed in mid-save.
fn sweep(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(".narabe-") && name.ends_with(".tmp");
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_draft) && age() > Some(ABANDONED) {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// `2026-03-01-184502-k3x9ab.sgf`: the time in UTC, and letters that no other copy will draw.
fn fresh_path(folder: &Path) -> PathBuf {
    let stamp = now().replace('T', "-").replace([':', 'Z'], "");
    loop {
        let letters = String::from_iter((0..6).map(|_| fastrand::digit(36)));
        let path = folder.join(format!("{stamp}-{letters}.sgf"));
        if !path.exists() {
            return path;
        }
    }
}

/// `2026-03-01T18:45:02Z`.
fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string()
}
