//! `narabe solve`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const FOUR_THREE: &[&str] = &["--black", "e8 f8 g8 h6 h7", "--white", "d8", "--to-move", "black"];

fn text(command: &str, args: &[&[&str]]) -> String {
    let home = tempfile::tempdir().unwrap();
    let run = cargo_bin_cmd!("narabe")
        .env("NARABE_HOME", home.path())
        .arg(command)
        .args(args.concat())
        .assert()
        .success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn solve(args: &[&[&str]]) -> Value {
    serde_json::from_str(&text("solve", &[&args.concat(), &["--json"]])).unwrap()
}

#[test]
fn a_winning_line_ends_the_game_when_it_is_shown() {
    for by in ["fours", "threats"] {
        let answer = solve(&[FOUR_THREE, &["--by", by]]);
        assert_eq!((&answer["result"], &answer["by"]), (&json!("win"), &json!(by)));
        let line: Vec<String> = serde_json::from_value(answer["line"].clone()).unwrap();
        let shown = text("show", &[FOUR_THREE, &["--moves", &line.join(" ")]]);
        assert!(line.len() == 5 && shown.contains("black wins"), "{shown}");
    }
}

#[test]
fn none_is_proved_and_a_limit_gives_unknown() {
    assert_eq!(solve(&[&["--moves", "h8 i9"]])["result"], "none");
    for limit in [["--nodes", "50"], ["--time", "0"]] {
        let answer = solve(&[&["--by", "exact"], &limit]);
        assert_eq!((&answer["result"], &answer["line"]), (&json!("unknown"), &json!([])));
    }
}

#[test]
fn small_boards_are_solved_exactly_unless_told_otherwise() {
    for (moves, result) in [("", "draw"), ("b2 b1", "win"), ("b2 b1 a1", "loss")] {
        assert_eq!(solve(&[&["--game", "tictactoe", "--moves", moves]])["result"], result);
    }
}

#[test]
fn a_game_lost_by_a_foul_is_over() {
    let foul: &[&str] = &["--game", "renju", "--black", "f8 g8 h6 h7", "--to-move", "black"];
    for by in ["fours", "threats", "exact"] {
        let answer = solve(&[foul, &["--moves", "h8", "--by", by]]);
        assert_eq!((&answer["result"], &answer["line"]), (&json!("win"), &json!([])), "{by}");
    }
}

#[test]
fn the_text_tells_who_wins_and_how() {
    let said = text("solve", &[FOUR_THREE, &["--by", "fours"]]);
    assert!(said.contains("black (X) wins by fours in 3 moves\nline: h8 i8 "), "{said}");
}

#[test]
fn fours_are_refused_where_five_in_a_row_do_not_win() {
    let args = ["solve", "--game", "tictactoe", "--by", "fours"];
    cargo_bin_cmd!("narabe").args(args).assert().failure().stderr(
        "narabe: --by fours: wins by fours and threats belong to five in a row, not 3 in a row; \
         use --by exact\n",
    );
}
