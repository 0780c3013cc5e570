//! Each move's score, depth and time, and adjudication by the scores.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::mock::player;
use crate::{assert_refused, each, results};

fn scoring([a, b]: [&str; 2]) -> [String; 2] {
    [player("a", &format!("scores:{a}")), player("b", &format!("scores:{b}"))]
}

#[test]
fn each_move_has_its_score_depth_and_time_in_the_sgf_and_the_json() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("book"), "h8 h9").unwrap();
    let flags = "--games 1 --draw-after 4 --openings book --sgf games.sgf";
    let results = results(folder.path(), &scoring(["35", "-M6"]), flags);
    let stats = &results["games"][0]["move_stats"];
    let [black, white] = [2, 3].map(|turn| stats[turn]["time_ms"].as_f64().unwrap());
    let wanted = json!([
        null,
        null,
        { "score": 35, "depth": 7, "time_ms": black },
        { "loss_in": 6, "depth": 7, "time_ms": white },
    ]);
    assert_eq!(stats, &wanted);
    assert_eq!(results["players"][0]["total_ms"], black);
    let sgf = fs::read_to_string(folder.path().join("games.sgf")).unwrap().replace('\n', "");
    let wanted = format!(
        ";B[hh];W[hg];B[aa]C[score +35, depth 7, time {black:.0} ms]\
         ;W[ca]C[score -M6, depth 7, time {white:.0} ms])"
    );
    assert!(sgf.ends_with(&wanted), "{sgf}");
}

#[test]
fn the_engine_reports_its_win_built_in_and_through_the_protocol() {
    for engine in ["engine", env!("CARGO_BIN_EXE_pbrain-narabe")] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("book"), "h8 a1 i8 a3 j8 a5").unwrap();
        let flags = "--games 1 --openings book --nodes 500 --memory 32MB";
        let results = results(folder.path(), &[engine, "wintable"], flags);
        assert_eq!(results["games"][0]["move_stats"][6]["win_in"], 3, "{results}");
    }
}

#[test]
fn a_game_is_adjudicated_only_when_both_players_agree() {
    let flags = "--games 2 --draw-after 8 --adjudicate-win 500,2 --adjudicate-draw 10,1,6";
    for (scores, reason, length, wins) in [
        (["500", "-M4"], "adjudication", 4, [2, 0]),
        (["-900", "900"], "adjudication", 4, [0, 2]),
        (["10", "-3"], "adjudication", 6, [0, 0]),
        (["900", "900"], "stone_limit", 8, [0, 0]),
        (["900", "unknown"], "stone_limit", 8, [0, 0]),
    ] {
        let results = results(tempdir().unwrap().path(), &scoring(scores), flags);
        assert_eq!(each(&results, "reason"), json!([reason, reason]), "{scores:?}");
        assert_eq!(results["games"][1]["moves"].as_array().map(Vec::len), Some(length));
        let won = [0, 1].map(|at| results["players"][at]["without_forfeits"]["wins"].as_u64());
        assert_eq!(won, wins.map(Some), "{scores:?}");
    }
}

#[test]
fn an_adjudicated_match_resumes_under_the_same_rules_alone() {
    let folder = tempdir().unwrap();
    let players = scoring(["+M9", "-700"]);
    let flags = "--save saved --sgf games.sgf --adjudicate-win 500,1";
    let games = |count: u32| -> Value {
        results(folder.path(), &players, &format!("{flags} --games {count}"))["games"].take()
    };
    assert_eq!(games(1)[0], games(2)[0]);
    let sgf = fs::read_to_string(folder.path().join("games.sgf")).unwrap();
    assert!(sgf.contains("RE[B+R") && sgf.contains("RE[W+R"), "{sgf}");
    assert_refused(
        folder.path(),
        &players,
        "--save saved",
        "adjudicate-win was 500,1,0, and is now unset",
    );
}

#[test]
fn adjudication_that_makes_no_sense_is_refused() {
    for (opponent, flags, wanted) in [
        ("engine", "--adjudicate-win 500", "such as 600,3"),
        ("engine", "--adjudicate-win 500,0", "moves from 1"),
        ("engine", "--adjudicate-win -500,2", "score from 0"),
        ("engine", "--adjudicate-win 0,2", "must be above 0"),
        ("engine", "--adjudicate-win 50,2 --adjudicate-draw 50,2", "above that for a draw"),
        ("minimax", "--adjudicate-draw 5,2", "the scores of two engines"),
    ] {
        assert_refused(tempdir().unwrap().path(), &["engine", opponent], flags, wanted);
    }
}
