//! Files that only grow: a heading with the format's version, and then an entry a line.
//!
//! Lines are added at the end in one write, and nothing is ever rewritten. So any number of running
//! copies can share a file, a crash costs at most its last line, and damage stays as it was found.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use narabe_records::decode_text;

use narabe_study::puzzles::lines::Kind;

use super::NotebookError;
use crate::store::lock;

/// Half a million attempts, or fifty thousand puzzles.
const LARGEST_FILE: u64 = 16 << 20;

/// A file as it was read. One that does not exist is empty.
pub(super) struct Journal<'a> {
    path: &'a Path,
    kind: Kind,
    text: String,
    /// How a character is written, if an editor has saved the file as UTF-16.
    wide: Option<fn(u16) -> [u8; 2]>,
}

impl<'a> Journal<'a> {
    /// Refuses a file of another version, which is then neither read nor added to.
    pub(super) fn open(path: &'a Path, kind: Kind) -> Result<Journal<'a>, NotebookError> {
        let unusable = |cause: String| NotebookError::Unusable { path: path.to_owned(), cause };
        let bytes = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Ok(file) if !file.is_file() => Err(io::Error::other("it is not a file")),
            Ok(file) if file.len() > LARGEST_FILE => Err(io::Error::other("it is past 16 MB")),
            _ => fs::read(path),
        };
        let bytes = bytes.map_err(|cause| unusable(cause.to_string()))?;
        let wide: Option<fn(u16) -> [u8; 2]> = match bytes[..] {
            [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
            [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
            _ => None,
        };
        let text = if wide.is_some() {
            decode_text(&bytes).into()
        } else {
            String::from_utf8_lossy(&bytes)
        };
        kind.lines(&text).try_for_each(|(_, line)| line.map(drop)).map_err(unusable)?;
        Ok(Journal { path, kind, text: text.into_owned(), wide })
    }

    /// The entries that `read` takes. If it refuses any, `damage` is told of the first.
    pub(super) fn entries<T>(
        &self,
        read: impl Fn(&str) -> Result<T, String>,
        damage: &mut Vec<NotebookError>,
    ) -> Vec<T> {
        let (mut entries, mut first, mut skipped) = (Vec::new(), None, 0);
        for (line, text) in self.kind.lines(&self.text) {
            match text.and_then(&read) {
                Ok(entry) => entries.push(entry),
                Err(cause) => {
                    first.get_or_insert((line, cause));
                    skipped += 1;
                }
            }
        }
        let path = self.path.to_owned();
        damage.extend(first.map(|(line, cause)| NotebookError::Skipped {
            path,
            line,
            cause,
            skipped,
        }));
        entries
    }

    pub(super) fn add(&self, entries: &[String]) -> Result<(), NotebookError> {
        let mut text = String::new();
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            text.push('\n');
        }
        let has_heading = self.text.lines().any(|line| self.kind.version_in(line.trim()).is_some());
        for line in (!has_heading).then(|| self.kind.heading()).iter().chain(entries) {
            text.extend([line, "\n"]);
        }
        let bytes = match self.wide {
            Some(encode) => text.encode_utf16().flat_map(encode).collect(),
            None => text.into_bytes(),
        };
        append(self.path, &bytes)
            .map_err(|cause| NotebookError::Save { path: self.path.to_owned(), cause })
    }
}

/// Adds all the bytes or none: a disk that fills up takes the start of a line, which is cut off.
fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let lock = lock(folder);
    let mut file = File::options().create(true).append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(bytes).and_then(|()| file.sync_data()).inspect_err(|_| {
        // Without the lock, the end of the file may be another copy's line.
        if let Ok(Some(_)) = lock {
            let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        }
    })
}
