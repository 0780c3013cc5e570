//! An engine that fails loses that game, is started again, and leaves nothing running.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::mock::{is_running, player};
use crate::{assert_refused, each, eventually, results, text};

/// The faulty player fails on its first move, with a child running, and is sound afterwards.
fn loses_once(habit: &str, options: &str, reason: &str, detail: &str) -> Value {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("book"), "h8 a1").unwrap();
    let faulty = player("faulty", &format!("from-the-end has-child once {habit}")) + options;
    let results =
        results(folder.path(), &[faulty, player("sound", "")], "--games 2 --openings book");
    assert_eq!(each(&results, "reason"), json!([reason, "row"]), "{results}");
    assert_eq!(each(&results, "result"), json!(["white", "white"]));
    let said = results["games"][0]["detail"].as_str().unwrap();
    assert!(said.starts_with("faulty ") && said.contains(detail), "{said}");
    assert_eq!(results["players"][0]["forfeits"], json!({ reason: 1 }));
    let encounter = &results["encounters"][0];
    assert_eq!(encounter["score"], 0.5);
    assert_eq!(encounter["without_forfeits"]["score"], 1.0);
    assert_eq!(encounter["without_forfeits"]["pairs"], json!([0, 0, 0, 0, 0]));
    eventually("every engine has ended", || !is_running(folder.path()));
    results
}

#[test]
fn a_crash_is_seen_though_a_child_holds_the_pipe() {
    loses_once("crashes", "", "crash", r#"3 after "out of \u{1b}[31mideas""#);
}

#[test]
fn a_hang_loses_on_time() {
    let results = loses_once("hangs", ",time=1s,tolerance=2s", "time", "within 3000 ms");
    assert_eq!(results["players"][0]["longest_ms"], 3000.0);
}

#[test]
fn an_error_in_place_of_a_move_is_quoted() {
    loses_once("refuses", ",time=1s,tolerance=2s", "refusal", "the rule (engine.py, line 12)");
}

#[test]
fn a_flood_loses_on_either_pipe() {
    loses_once("floods", "", "flood", "lines");
    loses_once("floods-stderr", "", "flood", "lines");
}

#[test]
fn a_line_without_end_is_a_flood() {
    loses_once("never-ends-a-line", "", "flood", "a line of over 1 MB");
}

#[test]
fn illegal_moves_lose() {
    loses_once("plays-the-centre", "", "illegal", "h8 is occupied");
    loses_once("plays-off-the-board", "", "illegal", "99,-3 is off the 15x15 board");
    loses_once("suggests-off-the-board", "", "illegal", "99,-3 is off the 15x15 board");
    loses_once("passes", "", "illegal", "no passing");
}

#[test]
fn an_engine_that_refuses_the_board_loses() {
    let folder = tempdir().unwrap();
    let players = [player("a", ""), player("b", "refuses-start")];
    let summary = text(folder.path(), &players, "--games 2");
    for wanted in ["+2 -0 =0", "without forfeits", "refusal 2"] {
        assert!(summary.contains(wanted), "{summary}");
    }
    let wanted = r#"game 1: b answered START with "ERROR unsupported size""#;
    assert_refused(folder.path(), &players, "--stop-on-forfeit", wanted);
}

#[test]
fn the_clock_is_for_the_whole_game() {
    // Each move fits the time for a move, and the five that would win do not fit the clock.
    let slow = player("slow", "slow from-the-end") + ",time=1m,clock=300ms,tolerance=200ms";
    let results = results(tempdir().unwrap().path(), &[slow, player("quick", "")], "--games 1");
    assert_eq!(each(&results, "reason"), json!(["time"]));
    assert_eq!(each(&results, "result"), json!(["white"]));
}

#[test]
fn a_move_within_the_tolerance_is_late_and_stands() {
    let players = [player("slow", "slow from-the-end") + ",time=10ms", player("quick", "")];
    let results = results(tempdir().unwrap().path(), &players, "--games 1");
    let slow = &results["players"][0];
    assert_eq!((&slow["wins"], &slow["late_moves"]), (&json!(1), &json!(5)));
    assert!(slow["longest_ms"].as_f64().unwrap() >= 150.0);
}

#[test]
fn an_engine_that_ignores_end_is_killed() {
    let folder = tempdir().unwrap();
    results(folder.path(), &[player("a", "ignores-end has-child"), player("b", "")], "--games 1");
    eventually("every engine has ended", || !is_running(folder.path()));
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_leaves_no_process_and_blames_nobody() {
    for signal in ["-INT", "-TERM"] {
        let folder = tempdir().unwrap();
        let players = [player("a", "hangs has-child"), player("b", "ignores-end")];
        let mut command = crate::command(folder.path(), &players, "--parallel 2 --save saved");
        let running = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        eventually("an engine is thinking", || folder.path().join("hanging").exists());
        assert!(is_running(folder.path()));
        send(signal, running.id());
        let output = running.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted after 0 games"));
        eventually("every engine has ended", || !is_running(folder.path()));
        assert_eq!(fs::read_to_string(folder.path().join("saved")).unwrap().lines().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_match_under_nohup_outlives_its_terminal() {
    let folder = tempdir().unwrap();
    let plain =
        crate::command(folder.path(), &["wintable"; 2], "--games 1000000 --quiet --save saved");
    let mut nohup = std::process::Command::new("nohup");
    nohup.arg(plain.get_program()).args(plain.get_args()).current_dir(folder.path());
    let none = std::process::Stdio::null;
    let mut running = nohup.stdin(none()).stdout(none()).stderr(none()).spawn().unwrap();
    let saved =
        || fs::read_to_string(folder.path().join("saved")).unwrap_or_default().lines().count();
    eventually("the match is under way", || saved() > 2);
    send("-HUP", running.id());
    let before = saved();
    eventually("the match goes on", || saved() > before + 50);
    running.kill().unwrap();
    running.wait().unwrap();
}

#[cfg(unix)]
fn send(signal: &str, process: u32) {
    let kill = format!("kill {signal} {process}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
