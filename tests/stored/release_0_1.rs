//! The files of release 0.1.

use std::fs;

use narabe_rules::{Side, spaced};
use narabe_selfplay::Shard;
use serde_json::json;

use crate::{Home, fields};

const MATCH: &str = "match minimax:9 wintable --game tictactoe --quiet --save match.jsonl";
const SELFPLAY: &str = "selfplay shards --game renju --size 9 --games 2 --nodes 200 --seed 7";
const SHARD: &str = "shards/renju-9x9-000007.shard";

#[test]
fn saved_games_have_their_boards_moves_and_stones() {
    let home = Home::of("0.1");
    for (name, wanted) in [
        ("tictactoe-lost", "tictactoe | 3 | 3 | a1 b2 a2 a3 b1 c1 | a2 a1 b1 | a3 b2 c1"),
        ("caro-unfinished", "caro | 19 | 17 | h8 i9 h9 h10 g9 | g9 h9 h8 | h10 i9"),
        ("gomoku-set-up-won", "gomoku | 15 | 15 | e1 | a1 b1 c1 d1 e1 | "),
        ("renju-set-up-resigned", "renju | 15 | 15 | h9 pass | h8 i8 | h9 i9 g8 a1"),
        ("renju-yamaguchi-clocks", "renju | 15 | 15 | h8 h9 j10 g9 g7 i8 | j10 h8 g7 | g9 h9 i8"),
        ("omok-engine-clocks", "omok | 15 | 15 | h8 i9 j9 | j9 h8 | i9"),
        ("standard-lost-on-time", "standard | 15 | 15 |  |  | "),
    ] {
        let shown = home.json(&format!("show games/{name}.sgf"));
        assert_eq!(fields(&shown, "game width height moves black white"), wanted);
    }
}

#[test]
fn saved_games_are_counted() {
    let stats = Home::of("0.1").json("stats");
    assert_eq!(fields(&stats, "wins losses draws unfinished skipped"), "1 | 3 | 0 | 3 | 0");
    assert_eq!(
        fields(&stats["rows"], "game opponent level wins losses"),
        "tictactoe | minimax | 9 | 0 | 1\n\
         gomoku | wintable | 1 | 1 | 0\n\
         standard | experience | 4 | 0 | 1\n\
         renju | human | null | 0 | 1"
    );
}

#[test]
fn saved_games_resume_with_their_seats_clocks_and_endings_and_go_on_in_their_files() {
    let home = Home::of("0.1");
    for (name, input, parts) in [
        ("tictactoe-lost", "", &["Minimax wins with a3 b2 c1."][..]),
        ("gomoku-set-up-won", "", &["You win with a1 b1 c1 d1 e1."]),
        ("standard-lost-on-time", "", &["Experience wins on time."]),
        ("renju-set-up-resigned", "", &["player 1 as white", "Player 2 wins by resignation."]),
        ("caro-unfinished", "resign\n", &["Player 2's move, white (O):"]),
        ("omok-engine-clocks", "resign\n", &["engine level 3", "Your move, white (O), 3:02 left"]),
        (
            "renju-yamaguchi-clocks",
            "undo\nundo\nresign\n",
            &["Yamaguchi", "Player 2's move, black (X), 10:15", "white (O), 10:29", "Keep one"],
        ),
    ] {
        let said = home.run(&format!("play --resume games/{name}.sgf"), input);
        parts.iter().for_each(|part| assert!(said.contains(part), "no {part:?} in\n{said}"));
    }
    assert_eq!(fields(&home.json("stats"), "wins losses unfinished"), "2 | 5 | 0");
}

#[test]
fn a_game_with_offers_that_are_now_alike_resumes_but_they_cannot_be_made_again() {
    let home = Home::of("0.1");
    let game = "offers/renju-alike-offers.sgf";
    assert_eq!(fields(&home.json(&format!("show {game}")), "moves"), "h8 h9 i8 i9 j9 k10");
    let said = home.run(&format!("play --resume {game}"), "undo\nundo\nundo\nj9\n");
    for part in ["Keep one", "j9 is the same as g9 by symmetry"] {
        assert!(said.contains(part), "no {part:?} in\n{said}");
    }
}

#[test]
fn puzzles_keep_their_names_and_their_progress_and_take_more() {
    let home = Home::of("0.1");
    home.run("puzzles --mine", "k8\nk7\nk11\n");
    let puzzles = &home.json("puzzles list --mine")["puzzles"];
    assert_eq!(
        fields(puzzles, "id game width to_move by solution attempts best"),
        "7cbfe7defd | gomoku | 15 | black | fours | k8 l8 k7 k6 k11 | 2 | solved\n\
         380e68b435 | renju | 15 | black | fours | k8 | 1 | solved\n\
         3da77fe49b | gomoku | 19 | white | fours | k12 | 1 | helped"
    );
    assert_eq!(
        fields(&puzzles[0], "black white origin"),
        "k10 k9 h8 i8 j8 | g8 e5 c4 d4 c3 | standard input, game 1, move 1: black missed a win here"
    );
}

#[test]
fn a_saved_match_has_its_games_and_takes_more() {
    let home = Home::of("0.1");
    let before = home.bytes("match.jsonl");
    let games = &home.json(&format!("{MATCH} --games 2"))["games"];
    assert_eq!(
        fields(games, "number black white result reason moves"),
        "1 | minimax:9 | wintable | draw | full_board | c1 b2 b1 a1 c3 c2 a2 a3 b3\n\
         2 | wintable | minimax:9 | draw | full_board | b2 c1 c3 a1 b1 b3 a2 c2 a3"
    );
    assert_eq!(games[0]["usage"][0]["total_ms"], json!(1.03), "it was read, not played again");
    home.command(&format!("{MATCH} --games 3")).assert().success();
    assert_eq!(home.json(&format!("{MATCH} --games 3"))["games"][2]["number"], 3);
    assert!(home.bytes("match.jsonl").starts_with(&before));
}

#[test]
fn a_shard_has_its_plan_and_its_games_and_is_not_played_again() {
    let home = Home::of("0.1");
    assert_eq!(home.json(SELFPLAY)["played"], 0);
    let Shard { plan, seed, games } = Shard::from_bytes(&home.bytes(SHARD)).unwrap();
    assert_eq!(plan.variant.to_string(), "renju 9x9");
    assert_eq!((plan.nodes, plan.stray_percent, seed), (200, 5, 7));
    let outlines = games.iter().map(|game| (spaced(&game.opening), game.turns.len(), game.winner));
    assert_eq!(
        Vec::from_iter(outlines),
        [("e4 f5 g8 g5 h5 h8".into(), 28, Some(Side::White)), ("g8 d8 c7 h5 c4".into(), 76, None)]
    );
    let turns = [games[0].turns[0], games[0].turns[27], games[1].turns[23]];
    let turns = turns.map(|it| format!("{} {} {}", it.played, it.best, it.score.points()));
    assert_eq!(turns, ["d4 d4 -25", "f7 f7 29999", "d6 a5 -77"]);
}

#[test]
fn a_file_that_is_newer_or_damaged_is_named_and_never_overwritten() {
    let game = "games/caro-unfinished.sgf";
    let solve = "puzzles --number 1";
    for (name, version, line, input) in [
        (game, "NV[1", "play --resume games/caro-unfinished.sgf", "a1\n"),
        (game, "NV[1", "play --resume", "resign\n"),
        ("puzzles/progress.txt", "progress 1", solve, "solution\n"),
        (
            "puzzles/puzzles.txt",
            "puzzles 1",
            "puzzles find -",
            "(;SZ[15]AB[aa][ab][ac][ad]PL[B];B[oo])",
        ),
        ("match.jsonl", "\"narabe_match\":1", MATCH, ""),
        (SHARD, "narabeSP\x01", SELFPLAY, ""),
    ] {
        for is_newer in [true, false] {
            let home = Home::of("0.1");
            let mut bytes = home.bytes(name);
            let start = bytes.windows(version.len()).position(|it| it == version.as_bytes());
            let digit = start.unwrap() + version.len() - 1;
            let middle = bytes.len() / 2;
            if is_newer {
                bytes[digit] += 1
            } else {
                bytes[middle..middle + 20].fill(b'(')
            }
            fs::write(home.path(name), &bytes).unwrap();

            let done = home.command(line).write_stdin(input).output().unwrap();
            let warned = String::from_utf8(done.stderr).unwrap();
            let file = name.rsplit('/').next().unwrap();
            assert!(!is_newer || warned.contains("format 2"), "{line}: {warned}");
            // `puzzles find` leaves it to the commands that read puzzles to tell of a bad line.
            assert!(warned.contains(file) || line.starts_with("puzzles find"), "{line}: {warned}");
            let now = home.bytes(name);
            let takes_lines = !is_newer && name.starts_with("puzzles");
            assert!(now == bytes || takes_lines && now.starts_with(&bytes), "{line}");
        }
    }
}

#[test]
fn a_match_of_another_release_shows_its_games_and_goes_on_with_a_warning() {
    let home = Home::of("0.1");
    let text = String::from_utf8(home.bytes("match.jsonl")).unwrap();
    fs::write(home.path("match.jsonl"), text.replace("0.1.0", "0.0.9")).unwrap();
    assert_eq!(home.json(&format!("{MATCH} --games 2"))["finished"], true);
    let done = home.command(&format!("{MATCH} --games 3")).assert().success();
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("narabe 0.0.9 began"));
}

#[test]
fn a_network_and_experiences_weights_are_played_by() {
    let home = Home::of("0.1");
    assert!(home.json("bench --depth 2 --network network.bin")["nodes"].as_u64() > Some(0));
    let answer = home.json("analyze --player experience --moves h8 --weights weights.toml");
    assert_eq!(answer["cells"][0], json!({"point": "a15", "attack": -10, "defence": -10}));
}
