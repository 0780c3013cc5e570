//! The files that training writes.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;
use narabe_records::write_atomically;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_atomically(path, bytes).with_context(|| path.display().to_string())
}

/// Refuses a path that cannot be written, before hours are spent on its contents.
pub(crate) fn check_writable(path: &Path) -> anyhow::Result<()> {
    let tried = match File::create_new(path).map(drop) {
        Ok(()) => fs::remove_file(path),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            File::options().append(true).open(path).map(drop)
        }
        Err(error) => Err(error),
    };
    tried.with_context(|| path.display().to_string())
}
