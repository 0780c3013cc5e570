//! The files under a folder, and the files that a command must not write over.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use narabe_records::{Record, is_standard_input, same_file};
use walkdir::{DirEntry, WalkDir};

use super::{RecordArgs, VariantArgs};
use crate::refusal::warn;

/// The files under a folder in the order of their names, without the hidden ones.
pub(crate) fn files_in(path: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).filter(|entry| match entry {
        Ok(entry) => entry.file_type().is_file(),
        Err(error) => error.loop_ancestor().is_none(),
    })
}

/// The files that a path stands for: itself, or all those under a folder.
pub(crate) fn files_of(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = files_in(path).filter_map(|entry| entry.map_err(warn).ok());
    let files = Vec::from_iter(files.map(DirEntry::into_path));
    ensure!(!files.is_empty(), "{}: the folder has no file", path.display());
    Ok(files)
}

impl RecordArgs {
    /// Hands over the records of a file or a folder. In a folder, a file that cannot be read is
    /// reported and skipped.
    pub(crate) fn each_under(
        &self,
        path: &Path,
        variant: &VariantArgs,
        mut take: impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut has_record = false;
        for file in files_of(path)? {
            let mut is_refused = false;
            let read = self.each(&file, variant, |_, record| {
                has_record = true;
                take(record).inspect_err(|_| is_refused = true)
            });
            match read {
                Err(error) if is_refused || file == path => return Err(error),
                Err(error) => warn(format_args!("{error:#}; skipped")),
                Ok(_) => {}
            }
        }
        has_record.then_some(()).with_context(|| format!("{}: no game", path.display()))
    }
}

/// Refuses to write to the file that is being read, which may be standard input's.
pub(crate) fn spare_input(input: &Path, out: &Path) -> anyhow::Result<()> {
    let is_input =
        if input == Path::new("-") { is_standard_input(out) } else { same_file(input, out) };
    let out = out.display();
    ensure!(!is_input, "{out} is the input itself, and is never overwritten: choose another name");
    Ok(())
}

/// Refuses to write over an SQLite file, whose name may end in `.db` as a position database's does.
///
/// It must come before any database is opened: closing the file would release SQLite's locks.
pub(crate) fn spare_database(out: &Path) -> anyhow::Result<()> {
    let mut header = [0; 16];
    let is_database = out.is_file()
        && File::open(out).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && &header == b"SQLite format 3\0";
    let out = out.display();
    ensure!(!is_database, "{out} is a database, and is never overwritten: choose another name");
    Ok(())
}
