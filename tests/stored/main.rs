//! What a release has stored must open, whole, in every later one.
//!
//! Each folder here holds files as the release of that name wrote them. They are never changed or
//! written anew: a new format gets a new folder.

mod release_0_1;
mod release_0_2;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use narabe_rules::spaced;
use serde_json::Value;
use tempfile::TempDir;

/// A copy of a release's files, as both the home and the working folder.
struct Home(TempDir);

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

impl Home {
    fn of(release: &str) -> Home {
        let home = TempDir::new().unwrap();
        copy(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(release),
            home.path(),
        );
        Home(home)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
        command.args(line.split(' ')).current_dir(&self.0).env("NARABE_HOME", self.0.path());
        command
    }

    /// What a command prints that succeeds with no warning.
    fn run(&self, line: &str, input: &str) -> String {
        let done = self.command(line).write_stdin(input).assert().success().stderr("");
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), "")).unwrap()
    }
}

/// Some fields of an object, or of each in a list, as words: `gomoku | h8 i9`.
fn fields(value: &Value, names: &str) -> String {
    fn words(value: &Value) -> String {
        match value {
            Value::Array(items) => spaced(items.iter().map(words)),
            _ => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        }
    }
    match value {
        Value::Array(rows) => Vec::from_iter(rows.iter().map(|row| fields(row, names))).join("\n"),
        _ => Vec::from_iter(names.split(' ').map(|name| words(&value[name]))).join(" | "),
    }
}
