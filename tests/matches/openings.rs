//! Balanced openings, from `narabe openings` and in a match.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::mock::strong_and_weak;
use crate::results;

/// What the command printed, or else its refusal.
fn openings(folder: &Path, flags: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
    let output =
        command.current_dir(folder).arg("openings").args(flags.split(' ')).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    if output.status.success() { Ok(out) } else { Err(error) }
}

#[test]
fn a_seed_decides_the_openings_and_both_forms_read_back() {
    let folder = tempdir().unwrap();
    let make = |more: &str| {
        let flags = format!("--game renju --count 4 --stones 4-5 --nodes 2000 --margin 40 {more}");
        openings(folder.path(), &flags).unwrap()
    };
    let moves = make("--seed 1");
    assert_eq!(make("--seed 1 --parallel 3"), moves);
    assert!(make("--seed 2").lines().all(|line| !moves.contains(line)));
    fs::write(folder.path().join("book"), make("--seed 1 --format offsets")).unwrap();
    assert_eq!(openings(folder.path(), "book --game renju").unwrap(), moves);

    let listed: Value = serde_json::from_str(&make("--seed 1 --json")).unwrap();
    assert_eq!(listed["openings"].as_array().unwrap().len(), 4);
    for (opening, line) in listed["openings"].as_array().unwrap().iter().zip(moves.lines()) {
        assert_eq!(opening["moves"], json!(Vec::from_iter(line.split(' '))));
        assert!((4..=5).contains(&line.split(' ').count()));
        assert!(opening["score"].as_i64().unwrap().abs() <= 40);
    }
}

#[test]
fn a_match_plays_the_same_balanced_openings() {
    let folder = tempdir().unwrap();
    let made = openings(folder.path(), "--count 2 --seed 7").unwrap();
    let flags = "--openings balanced --seed 7 --games 4 --draw-after 1 --parallel 2";
    let results = results(folder.path(), &strong_and_weak(), flags);
    let twice = made.lines().flat_map(|line| [line; 2]).map(|line| Vec::from_iter(line.split(' ')));
    assert_eq!(crate::each(&results, "moves"), json!(Vec::from_iter(twice)));
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (flags, wanted) in [
        ("--stones 8-3", "a range such as 3-8"),
        ("--stones 100", "at most 75 stones"),
        ("--count 0", "--count"),
        // A corner, an edge and the centre are all the first moves that there are.
        ("--game tictactoe --stones 1 --count 4 --nodes 200", "found only"),
        ("--size 4 --connect 3 --stones 1 --nodes 20000", "no balanced opening for gomoku 4x4"),
    ] {
        let said = openings(tempdir().unwrap().path(), flags).unwrap_err();
        assert!(said.contains(wanted) && said.lines().count() == 1, "{flags}: {said}");
    }
}
