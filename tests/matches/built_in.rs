//! narabe's own players in a match.

use std::fs;

use narabe_rules::Variant;
use narabe_rules::opening::{Opening, OpeningRule};
use serde_json::json;
use tempfile::tempdir;

use crate::{assert_refused, each, results};

const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-narabe");

#[test]
fn perfect_players_draw_tic_tac_toe() {
    let flags = "--game tictactoe --games 2 --time 1m";
    let results = results(tempdir().unwrap().path(), &["minimax", "Engine"], flags);
    assert_eq!(each(&results, "reason"), json!(["full_board", "full_board"]));
    assert_eq!(each(&results, "black"), json!(["minimax:9", "engine:10"]));
}

#[test]
fn a_seed_gives_the_same_games_however_many_are_played_at_once() {
    let games = |flags: &str| {
        let flags = format!("--games 6 --time 1m --memory 2MB --draw-after 30 {flags}");
        each(&results(tempdir().unwrap().path(), &["engine:4", "wintable"], &flags), "moves")
    };
    let first = games("--seed 1");
    assert_eq!(games("--seed 1 --parallel 3"), first);
    assert_ne!(games("--seed 2"), first);
    assert_ne!(first[0], first[2]);
}

#[test]
fn the_engine_beats_its_lowest_level_through_the_protocol_under_every_rule() {
    for game in ["gomoku --size 20x15", "standard", "renju", "caro", "caro-overlines"] {
        let flags = format!("--game {game} --games 2 --nodes 3000 --memory 32MB");
        let results = results(tempdir().unwrap().path(), &[PBRAIN, "engine:1"], &flags);
        assert_eq!(results["players"][0]["without_forfeits"]["wins"], 2, "{game}: {results}");
    }
}

#[test]
fn every_opening_rule_is_played_out() {
    for &rule in &OpeningRule::ALL[1..] {
        let first = if rule == OpeningRule::Swap2 { PBRAIN } else { "engine" };
        let flags = format!(
            "--game renju --opening-rule {rule} --games 2 --nodes 500 --memory 32MB --draw-after 8"
        );
        let results = results(tempdir().unwrap().path(), &[first, "experience"], &flags);
        let names = [0, 1].map(|index| &results["players"][index]["name"]);
        for (index, game) in results["games"].as_array().unwrap().iter().enumerate() {
            let renju = "renju".parse::<Variant>().unwrap();
            let actions = &game["opening_actions"];
            let opening = Opening::replay(rule, renju, actions.as_str().unwrap()).unwrap();
            assert!(opening.is_over() && game["reason"] == "stone_limit", "{game}");
            let black = opening.holder_of(narabe_rules::Side::Black) as usize;
            assert_eq!(&game["black"], names[(index + black) % 2], "{game}");
        }
    }
}

#[test]
fn a_player_that_does_not_exist_is_refused() {
    for (player, flags, wanted) in [
        ("engine:11", "", "player 2: engine has levels 1 to 10, not 11"),
        ("minimax,info.a=1", "", "not an option of a built-in player"),
        ("engine,weights=mine.toml", "", "weights= is for experience alone"),
        ("experience,weights=mine.toml", "", "player 2: weights=mine.toml: "),
        ("engine", "--opening-rule rif", "needs the rules of renju"),
    ] {
        assert_refused(tempdir().unwrap().path(), &["wintable", player], flags, wanted);
    }
}

#[test]
fn experience_plays_by_the_weights_that_it_is_given() {
    let folder = tempdir().unwrap();
    let write = |weights: &str| fs::write(folder.path().join("mine.toml"), weights).unwrap();
    let players = ["experience:1,weights=mine.toml", "experience:1"];
    let flags = "--games 2 --draw-after 2 --save saved";
    write("edge = 1000");
    let moves = each(&results(folder.path(), &players, flags), "moves");
    let on_edge = |name: &serde_json::Value| {
        let name = name.as_str().unwrap();
        name.starts_with(['a', 'o']) || ["1", "15"].contains(&&name[1..])
    };
    assert!(on_edge(&moves[0][0]) && on_edge(&moves[1][1]) && !on_edge(&moves[1][0]), "{moves}");
    write("edge = 999");
    assert_refused(folder.path(), &players, flags, "weights was edge=1000, and is now edge=999");
    write("egde = 1");
    assert_refused(folder.path(), &players, flags, "weights=mine.toml: line 1: ");
}
