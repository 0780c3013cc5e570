//! The files of release 0.2. Its `backup.json` is a backup of all the others in its home folder.

use narabe_selfplay::Shard;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Home, fields};

/// A backup's games, studies and journals, without the times of their files.
fn contents(backup: &[u8]) -> Vec<String> {
    let backup: Value = serde_json::from_slice(backup).unwrap();
    let files = ["games", "studies"].map(|kind| fields(&backup[kind], "name sgf"));
    let journals = "analysis attempts drill lessons progress puzzles ratings";
    let text = [&files[..], &[fields(&backup["journals"], journals)]].concat().join("\n");
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    lines.sort();
    lines
}

#[test]
fn the_home_folder_and_its_backup_hold_the_same_with_a_studys_log() {
    let home = Home::of("0.2");
    let stored = contents(&home.bytes("backup.json"));
    assert!(stored.iter().any(|line| line.contains("from the log")));

    let restored = Home(TempDir::new().unwrap());
    restored.command("restore").arg(home.path("backup.json")).assert().success();
    for home in [home, restored] {
        home.command("backup now.json").assert().success();
        assert_eq!(contents(&home.bytes("now.json")), stored);
    }
}

#[test]
fn games_keep_their_rating_and_their_coach() {
    let home = Home::of("0.2");
    let ratings = &home.json("stats")["ratings"];
    assert_eq!(fields(ratings, "game games"), "gomoku | 1");
    assert_eq!(fields(&ratings[0]["history"], "level start result"), "1 | first | loss");
    for (name, parts) in [
        ("gomoku-rated", ["engine level 1", "Engine wins by resignation."]),
        ("renju-coached", ["the coach is on", "Your move, black (X), 10:05 left"]),
    ] {
        let said = home.run(&format!("play --resume games/{name}.sgf"), "");
        parts.iter().for_each(|part| assert!(said.contains(part), "no {part:?} in\n{said}"));
    }
}

#[test]
fn the_database_has_its_imports_and_finds_their_games_by_position() {
    let home = Home::of("0.2");
    assert_eq!(fields(&home.json("db list")["imports"], "games finished"), "2 | true\n1 | true");
    let found = home.json("explore --game renju --moves h8");
    assert_eq!(fields(&found["moves"], "move games black white"), "h9 | 2 | 1 | 0\ni9 | 1 | 0 | 1");
    assert_eq!(
        fields(&found["recent"][1], "black white event date result moves"),
        "North | South | Club night | 2024-05-01 | black | 4"
    );
    assert!(home.run("db export - --to sgf", "").contains("C[the flower]"));
}

#[test]
fn lessons_and_drills_keep_their_progress() {
    let home = Home::of("0.2");
    assert_eq!(fields(&home.json("learn list")["lessons"][0], "name solved"), "five | 1");
    // Which of the other two are due depends on the date.
    assert_eq!(fields(&home.json("drill lines.lib"), "positions new"), "3 | 1");
}

#[test]
fn a_defence_keeps_its_threat_and_an_attempt_goes_on() {
    let home = Home::of("0.2");
    assert_eq!(
        fields(&home.json("puzzles list --mine")["defences"], "id solution threat only_move"),
        "a76e1554cd | i10 | i10 h10 m10 | true"
    );
    assert_eq!(fields(&home.json("puzzles list --failed")["puzzles"], "id"), "faaa43d2af");
    home.run("puzzles --mine", "k7\nk11\n");
    assert_eq!(
        fields(&home.json("puzzles list --mine")["puzzles"], "id best"),
        "7cbfe7defd | solved"
    );
}

#[test]
fn a_search_and_a_proof_are_used_again() {
    let home = Home::of("0.2");
    let search = home.json("analyze --moves h8,i9,h9 --time 1ms --lines 2");
    assert_eq!(fields(&search, "stored nodes best"), "true | 20000 | h10");
    let proof = home.json("solve --black h8,i8,j8,k9,k10 --white c3,c4,d4,e5,g8 --to-move black");
    assert_eq!(fields(&proof, "stored line"), "true | k8 l8 k7 k6 k11");
}

#[test]
fn a_saved_match_has_what_its_players_said_of_their_moves() {
    let line = "match engine:2 wintable --size 9 --games 2 --openings balanced --save match.jsonl";
    let home = Home::of("0.2");
    let stored = String::from_utf8(home.bytes("match.jsonl")).unwrap();
    let first: Value = serde_json::from_str(stored.lines().nth(1).unwrap()).unwrap();
    let shown = &home.json(&format!("{line} --quiet"))["games"][0];
    assert_eq!(fields(shown, "black white"), "engine:2 | wintable");
    assert_eq!([&shown["moves"], &shown["move_stats"]], [&first["moves"], &first["move_stats"]]);
    assert!(shown["move_stats"].as_array().unwrap().iter().any(|it| it["depth"] == json!(1)));
}

#[test]
fn a_shard_has_its_plan_and_its_games() {
    let shard = Shard::from_bytes(&Home::of("0.2").bytes("shards/caro-9x9-000007.shard")).unwrap();
    assert_eq!(shard.plan.variant.to_string(), "caro 9x9");
    assert_eq!((shard.plan.nodes, shard.seed, shard.games.len()), (200, 7, 2));
}

#[test]
fn a_network_of_format_2_is_played_by() {
    let bench = Home::of("0.2").json("bench --depth 2 --network network.bin");
    assert!(bench["nodes"].as_u64() > Some(0));
}
