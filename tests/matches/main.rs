//! `narabe match` and `narabe openings`, run as a user runs them.

mod built_in;
mod failures;
mod mock;
mod openings;
mod opponent;
mod protocol;
mod resume;
mod scores;
mod tournaments;

use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

/// `narabe match` in a folder, with flags that have no spaces in their values.
fn command(folder: &Path, players: &[impl AsRef<str>], flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
    command.current_dir(folder).arg("match").args(players.iter().map(AsRef::as_ref));
    command.args(flags.split_whitespace());
    // On a busy machine any move may be slow.
    if !flags.contains("--tolerance") {
        command.args(["--tolerance", "1m"]);
    }
    command
}

fn text(folder: &Path, players: &[impl AsRef<str>], flags: &str) -> String {
    let Output { status, stdout, stderr } = command(folder, players, flags).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn results(folder: &Path, players: &[impl AsRef<str>], flags: &str) -> Value {
    serde_json::from_str(&text(folder, players, &format!("{flags} --json"))).unwrap()
}

#[track_caller]
fn assert_refused(folder: &Path, players: &[impl AsRef<str>], flags: &str, wanted: &str) {
    let output = command(folder, players, &format!("{flags} --quiet")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && said.lines().count() == 1, "{flags}: {said}");
    assert!(said.contains(wanted), "{flags}: {said}");
}

/// One field of every game.
fn each(results: &Value, field: &str) -> Value {
    results["games"].as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(40);
    while !holds() {
        assert!(Instant::now() < deadline, "never came true: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
