//! `play --plain`, `stats`, `show` and `analyze`, run as a script runs them.

mod analysis;
mod analyze;
mod backup;
mod database;
mod drill;
mod even;
mod learn;
mod method;
mod plain;
mod refusals;
mod show;
mod stats;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A user with a folder of their own for saved games.
struct User {
    home: TempDir,
}

impl User {
    fn new() -> User {
        User { home: TempDir::new().unwrap() }
    }

    /// The command for a line that is split at spaces. Moves are joined with commas.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
        command.args(line.split_whitespace()).env("NARABE_HOME", self.home.path());
        command
    }

    /// What a command that succeeds prints, and what it warns of.
    fn run(&self, line: &str, input: impl Into<Vec<u8>>) -> (String, String) {
        let done = self.command(line).write_stdin(input).assert().success();
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), "").0).unwrap()
    }
}

/// Checks that the text has these parts, in this order.
#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("no {part:?} where it belongs in:\n{text}")).1;
    }
}
