//! An outside engine as a person's opponent, and as the analyst.

use assert_cmd::Command;
use serde_json::json;
use tempfile::{TempDir, tempdir};

use super::*;

const OURS: &str = env!("CARGO_BIN_EXE_pbrain-narabe");

/// Whether it succeeds, and all that it prints.
fn run(home: &TempDir, line: &str, engine: Option<&str>, input: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
    command.current_dir(home).env("NARABE_HOME", home.path());
    command.args(line.split_whitespace()).args(engine);
    let output = command.write_stdin(input).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_game_goes_on_through_undo_and_edits_and_resumes_only_with_its_engine() {
    let home = tempdir().unwrap();
    let mock = mock::player("mock", "keeps-stones");
    let (is_ok, said) =
        run(&home, "play --opponent", Some(&mock), "h8\nh9\nundo\nc15\nadd black e15\nh9\nwhy\n");
    let moves = Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("Mock plays ")));
    assert!(is_ok && moves == ["a15.", "c15.", "e15.", "g15."], "{said}");
    assert!(said.contains("g15 was chosen by mock, an outside engine"), "{said}");
    assert!(!mock::is_running(home.path()));

    let (is_ok, said) = run(&home, "play --resume", None, "h10\n");
    assert!(!is_ok && said.contains("--resume: mock is an outside engine"), "{said}");
    let (is_ok, said) = run(&home, "play --resume --opponent", Some(OURS), "h10\n");
    assert!(!is_ok && said.contains("between human and mock, not narabe"), "{said}");
    let (is_ok, said) = run(&home, "play --resume --opponent", Some(&mock), "h10\nresign\nn\n");
    assert!(is_ok && said.contains("Mock plays i15."), "{said}");
    assert!(run(&home, "stats --json", None, "").1.contains(r#""opponent":"outside:mock""#));
}

#[test]
fn a_failure_is_told_and_the_game_can_be_resumed() {
    for (habit, wanted) in [
        ("crashes", "mock has crashed: it ended with"),
        ("hangs", "mock does not answer"),
        ("plays-the-centre", "mock made no legal move: it broke the rules: h8"),
        ("passes", "mock made no legal move"),
        ("refuses-start", "mock refuses this game"),
    ] {
        let home = tempdir().unwrap();
        let tolerance = if habit == "hangs" { "10ms" } else { "1m" };
        let mock = format!("{},tolerance={tolerance}", mock::player("mock", habit));
        let (is_ok, said) = run(&home, "play --time 100ms --opponent", Some(&mock), "h8\n");
        assert!(!is_ok && said.contains(wanted) && !said.contains('\u{1b}'), "{habit}: {said}");
        assert!(!mock::is_running(home.path()));
        let said = run(&home, "play --resume --opponent", Some(&mock::player("mock", "")), "").1;
        assert!(said.contains("Mock plays a15."), "{habit}: {said}");
    }
    let said = run(&tempdir().unwrap(), "play --game omok --opponent", Some(OURS), "").1;
    assert!(said.contains("narabe cannot play this game") && said.lines().count() == 1, "{said}");
}

#[test]
fn the_analyst_gets_any_position_and_gives_its_move_and_its_score() {
    let home = tempdir().unwrap();
    let line = "analyze --black h8,i8,j8 --white f8,a1,c1 --nodes 5000 --json --player";
    let json: Value = serde_json::from_str(&run(&home, line, Some(OURS), "").1).unwrap();
    assert_eq!(
        json!([json["player"], json["best"], json["reported_score"]]),
        json!(["outside:narabe", "k8", "+M3"])
    );
    let (is_ok, said) = run(&home, "analyze --only h8 --player", Some(OURS), "");
    assert!(!is_ok && said.contains("--only is for the built-in engine alone"), "{said}");
}
