//! Text files that only grow, in UTF-8 or, if an editor has saved them so, in UTF-16.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use narabe_records::{decode_text, write_atomically};

use crate::lock::lock;

/// Half a million attempts, or fifty thousand puzzles.
const LARGEST_FILE: u64 = 16 << 20;

/// How a character is written, if the file starts with the order mark of UTF-16.
fn wide_encoding(bytes: &[u8]) -> Option<fn(u16) -> [u8; 2]> {
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
        _ => None,
    }
}

/// A file that does not exist is empty.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    let bytes = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Ok(file) if !file.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(file) if file.len() > LARGEST_FILE => return Err(io::Error::other("it is past 16 MB")),
        _ => fs::read(path)?,
    };
    Ok(match wide_encoding(&bytes) {
        Some(_) => decode_text(&bytes),
        None => String::from_utf8_lossy(&bytes).into_owned(),
    })
}

/// Adds all the text or none: a disk that fills up takes the start of a line, which is cut off.
pub(crate) fn append(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let lock = lock(folder);
    append_locked(path, text, matches!(lock, Ok(Some(_))))
}

/// As [`append`], for one who has asked for the folder's lock.
pub(crate) fn append_locked(path: &Path, text: &str, has_lock: bool) -> io::Result<()> {
    let mut file = File::options().create(true).read(true).append(true).open(path)?;
    let mut start = Vec::new();
    (&file).take(2).read_to_end(&mut start)?;
    let bytes = match wide_encoding(&start) {
        Some(encode) => text.encode_utf16().flat_map(encode).collect(),
        None => text.as_bytes().to_vec(),
    };
    let length = file.metadata()?.len();
    file.write_all(&bytes).and_then(|()| file.sync_data()).inspect_err(|_| {
        // Without the lock, the end of the file may be another copy's line.
        if has_lock {
            let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        }
    })
}

/// Takes the place of a file that may be written, atomically.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let _lock = lock(folder);
    File::options().append(true).open(path)?;
    write_atomically(path, text.as_bytes())
}
