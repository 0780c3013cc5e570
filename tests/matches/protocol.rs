//! What outside engines are told, and how their answers are read.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;

use crate::mock::{player, strong_and_weak};
use crate::{assert_refused, each, results};

/// All that a player was told, by the log.
fn told(folder: &Path, name: &str) -> String {
    let log = fs::read_to_string(folder.join("log")).unwrap();
    let lines = log.lines().filter_map(|line| Some(line.split_once(&format!(" {name} <- "))?.1));
    Vec::from_iter(lines).join("; ")
}

#[test]
fn each_player_is_told_its_own_limits() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("book"), "0,0, 1,-1").unwrap();
    let own =
        ",clock=20s,increment=1s,nodes=500,depth=4,threads=2,memory=1GB,info.a=x,y z,info.RULE=2";
    let flags = "--game renju --time 2s --games 1 --draw-after 4 --openings book --log log";
    results(folder.path(), &[player("a", "") + own, player("b", "")], flags);
    let game = |info: &str, turn: &str| format!("START 15; {info}; RESTART; {info}; {turn}; END");
    assert_eq!(
        told(folder.path(), "a"),
        game(
            "INFO timeout_turn 2000; INFO timeout_match 20000; INFO time_increment 1000; \
             INFO max_memory 1073741824; INFO game_type 1; INFO thread_num 2; INFO max_depth 4; \
             INFO max_node 500; INFO a x,y z; INFO RULE 2",
            "INFO time_left 20000; BOARD; 7,7,1; 8,6,2; DONE"
        )
    );
    assert_eq!(
        told(folder.path(), "b"),
        game(
            "INFO rule 4; INFO timeout_turn 2000; INFO timeout_match 0; \
             INFO max_memory 367001600; INFO game_type 1; INFO thread_num 1",
            "INFO time_left 2147483647; BOARD; 7,7,2; 8,6,1; 0,0,2; DONE"
        )
    );
}

#[test]
fn moves_are_asked_for_by_turn_or_by_board() {
    let folder = tempdir().unwrap();
    let players = [player("a", ""), player("b", "") + ",by-board=yes"];
    let results = results(folder.path(), &players, "--size 9x7 --games 1 --draw-after 4 --log log");
    let [a, b] = ["a", "b"].map(|name| told(folder.path(), name));
    assert!(a.starts_with("RECTSTART 9,7") && a.contains("BEGIN") && a.contains("TURN 2,0"), "{a}");
    assert!(b.contains("BOARD; 0,0,2; 2,0,1; 4,0,2; DONE") && !b.contains("TURN"), "{b}");
    assert_eq!(each(&results, "moves"), json!([["a7", "c7", "e7", "g7"]]));
    assert_eq!(each(&results, "reason"), json!(["stone_limit"]));
}

#[test]
fn every_game_starts_on_a_clear_board() {
    for (habit, launches) in [("", 1), ("refuses-restart", 4), ("ignores-restart", 4)] {
        let folder = tempdir().unwrap();
        let tolerance = if habit == "ignores-restart" { ",tolerance=0" } else { "" };
        let players = [player("a", habit) + tolerance, player("b", "")];
        let results = results(folder.path(), &players, "--games 3 --draw-after 2 --log log");
        assert_eq!(each(&results, "moves"), json!(vec![["a15", "c15"]; 3]), "{habit}");
        assert_eq!(told(folder.path(), "a").matches("START 15").count(), launches);
    }
}

#[test]
fn chatter_is_passed_over_and_its_figures_are_kept() {
    let players = [player("a", "chatters grumbles from-the-end"), player("b", "")];
    let results = results(tempdir().unwrap().path(), &players, "--games 2");
    let [a, b] = [0, 1].map(|index| &results["players"][index]);
    assert_eq!((&a["wins"], &a["depth"]), (&json!(2), &json!(6.0)));
    assert!((a["nodes_per_second"].as_f64().unwrap() / 250e3 - 1.0).abs() < 0.1, "{a}");
    assert!(b["nodes_per_second"].is_null());
}

#[test]
fn a_renju_foul_loses_and_is_no_forfeit() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("book"), "f8 a1 g8 c1 h6 e1 h7 g1").unwrap();
    let players = [player("a", "plays-the-centre"), player("b", "")];
    let results = results(folder.path(), &players, "--game renju --openings book --games 1");
    assert_eq!(each(&results, "reason"), json!(["foul"]));
    assert_eq!(results["encounters"][0]["without_forfeits"]["losses"], 1);
}

#[test]
fn two_passes_draw_in_renju() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("book"), "h8 h9 h10").unwrap();
    let players = [player("a", "passes"), player("b", "passes")];
    let results = results(folder.path(), &players, "--game renju --openings book --games 1");
    assert_eq!(each(&results, "reason"), json!(["passes"]));
}

#[test]
fn swap2_takes_each_of_its_turns() {
    for (opener, other, actions, black, next) in [
        ("", "", "h8 i8 j6 stay", "opener", "e6"),
        ("", "swaps", "h8 i8 j6 swap", "other", "a15"),
        ("", "swaps needs-owners", "h8 i8 j6 swap", "other", "a15"),
        ("", "adds-two", "h8 i8 j6 add-two f10 g10 swap", "other", "e6"),
        ("swaps", "adds-two", "h8 i8 j6 add-two f10 g10 stay", "opener", "a15"),
    ] {
        let players = [player("opener", opener), player("other", other)];
        let flags = "--opening-rule swap2 --games 1 --draw-after 9";
        let game = &results(tempdir().unwrap().path(), &players, flags)["games"][0];
        assert_eq!((&game["opening_actions"], &game["black"]), (&json!(actions), &json!(black)));
        assert_eq!(game["moves"][game["opening"].as_u64().unwrap() as usize], next);
        assert_eq!(game["reason"], "stone_limit");
    }
}

#[test]
fn a_wrong_swap2_answer_loses() {
    let players = [player("a", ""), player("b", "lays-three")];
    let results = results(tempdir().unwrap().path(), &players, "--opening-rule swap2 --games 1");
    assert_eq!(results["players"][1]["forfeits"], json!({ "illegal": 1 }));
}

#[test]
fn what_the_protocol_cannot_say_is_refused() {
    let folder = tempdir().unwrap();
    let players = strong_and_weak();
    assert_refused(folder.path(), &players, "--game omok", "no rule number for omok");
    assert_refused(folder.path(), &players, "--opening-rule pro", "no commands for the pro");
}

#[test]
fn a_suggested_move_is_played() {
    let folder = tempdir().unwrap();
    let players = [player("a", "suggests"), player("b", "suggests")];
    let results = results(folder.path(), &players, "--games 1 --draw-after 4 --log log");
    assert_eq!(each(&results, "moves"), json!([["a15", "c15", "e15", "g15"]]));
    let a = told(folder.path(), "a");
    assert!(a.contains("BEGIN; PLAY 0,0; ") && a.contains("TURN 2,0; PLAY 4,0; "), "{a}");
}

#[test]
fn the_board_is_cleared_ahead_of_a_board_in_an_open_game() {
    for (habit, wanted) in [
        ("", "START RESTART BOARD RESTART BOARD END"),
        ("refuses-restart", "START RESTART END START BOARD END START BOARD END"),
    ] {
        let folder = tempdir().unwrap();
        let b = player("b", &format!("keeps-stones {habit}")) + ",by-board=yes";
        let results =
            results(folder.path(), &[player("a", ""), b], "--games 1 --draw-after 4 --log log");
        assert_eq!(each(&results, "reason"), json!(["stone_limit"]), "{results}");
        let told = told(folder.path(), "b");
        let words = told.split([';', ' ']);
        let commands = words.filter(|word| ["START", "RESTART", "BOARD", "END"].contains(word));
        assert_eq!(Vec::from_iter(commands).join(" "), wanted);
    }
}

#[test]
fn the_board_is_cleared_after_swap2() {
    let players = [player("a", "keeps-stones"), player("b", "keeps-stones")];
    let flags = "--opening-rule swap2 --games 2 --draw-after 8";
    let results = results(tempdir().unwrap().path(), &players, flags);
    assert_eq!(each(&results, "reason"), json!(["stone_limit", "stone_limit"]), "{results}");
}

#[test]
fn tic_tac_toe_needs_no_rule_number() {
    let folder = tempdir().unwrap();
    let players = [player("a", "from-the-end"), "minimax".to_owned()];
    let results = results(folder.path(), &players, "--game tictactoe --games 2 --log log");
    assert_eq!(results["players"][1]["without_forfeits"]["wins"], 2, "{results}");
    assert!(told(folder.path(), "a").starts_with("START 3; INFO rule 0; "));
    assert_refused(folder.path(), &players, "--size 7 --connect 4", "no rule number");
}
