//! A saved match goes on where it stopped.

use std::fs;
use std::process::Stdio;

use narabe_records::{ReadOptions, read};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::mock::{player, strong_and_weak};
use crate::{assert_refused, command, each, eventually, results};

fn numbers_in(saved: &str) -> Vec<u64> {
    let number = |line| serde_json::from_str::<Value>(line).unwrap()["number"].as_u64().unwrap();
    let mut numbers: Vec<u64> = saved.lines().skip(1).map(number).collect();
    numbers.sort_unstable();
    numbers
}

/// An SGF file without its moves' times, and without the line ends that their lengths decide.
fn untimed(sgf: &str) -> String {
    let pieces =
        sgf.split("C[time ").map(|piece| piece.split_once(" ms]").map_or(piece, |it| it.1));
    String::from_iter(pieces).replace('\n', "")
}

#[test]
fn files_cut_off_anywhere_are_made_whole() {
    let folder = tempdir().unwrap();
    let players = strong_and_weak();
    let [saved, sgf] = ["saved", "games.sgf"].map(|name| folder.path().join(name));
    let flags = "--games 4 --save saved --sgf games.sgf";
    results(folder.path(), &players, flags);
    let [whole, games] = [&saved, &sgf].map(|path| fs::read_to_string(path).unwrap());
    let ends = Vec::from_iter(whole.match_indices('\n').map(|(at, _)| at));
    for cut in [0, 9, ends[0], ends[0] + 1, ends[1] + 30, ends[2] - 1, ends[2], ends[4] + 1] {
        fs::write(&saved, &whole[..cut]).unwrap();
        fs::write(&sgf, &games[..if cut > ends[1] { 20 } else { 0 }]).unwrap();
        let results = results(folder.path(), &players, flags);
        assert_eq!(results["encounters"][0]["pairs"], json!([0, 0, 0, 0, 2]), "cut at {cut}");
        let now = fs::read_to_string(&saved).unwrap();
        assert!(now.starts_with(&whole[..whole[..cut].rfind('\n').unwrap_or(0)]), "cut at {cut}");
        assert_eq!(numbers_in(&now), [1, 2, 3, 4], "cut at {cut}");
        assert_eq!(untimed(&fs::read_to_string(&sgf).unwrap()), untimed(&games), "cut at {cut}");
    }
    let first = read(games.as_bytes(), &ReadOptions::default()).unwrap().into_first().unwrap();
    assert_eq!(first.player(narabe::Side::Black), Some("strong"));
    assert_eq!(first.game().unwrap().outcome().unwrap().winner(), Some(narabe::Side::Black));
}

#[test]
fn a_killed_match_resumes_and_may_change_its_length() {
    let folder = tempdir().unwrap();
    let players = strong_and_weak();
    let saved = || fs::read_to_string(folder.path().join("saved")).unwrap_or_default();
    let mut first = command(folder.path(), &players, "--games 1000000 --parallel 3 --save saved");
    let mut running = first.stderr(Stdio::null()).spawn().unwrap();
    eventually("some games are saved", || saved().lines().count() > 5);
    let second = command(folder.path(), &players, "--save saved").output();
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.unwrap().stderr).contains("writing this file already"));
    let before = saved();
    let before = &before[..before.rfind('\n').unwrap()];
    let games = numbers_in(before).last().unwrap() + 6;
    let results = results(folder.path(), &players, &format!("--games {games} --save saved"));
    assert_eq!(results["players"][0]["wins"], games);
    assert!(saved().starts_with(before));
    assert_eq!(numbers_in(&saved()), Vec::from_iter(1..=games));
}

#[test]
fn a_game_deleted_from_the_file_is_played_again() {
    let folder = tempdir().unwrap();
    let players = strong_and_weak();
    let path = folder.path().join("saved");
    results(folder.path(), &players, "--games 3 --save saved");
    let saved = fs::read_to_string(&path).unwrap();
    let lines = Vec::from_iter(saved.lines());
    let refused = |lines: &[&str], wanted| {
        fs::write(&path, lines.join("\n") + "\n").unwrap();
        assert_refused(folder.path(), &players, "--games 3 --save saved", wanted);
    };
    refused(&[lines[0], lines[1], &lines[2][..50], lines[3]], "line 3 is damaged");
    refused(&[lines[0], lines[1], lines[1]], "line 3 repeats a game");
    fs::write(&path, ["\u{feff}", lines[0], "\r\n", lines[1], "\r\n", lines[3]].concat()).unwrap();
    let results = results(folder.path(), &players, "--games 3 --save saved");
    assert_eq!(each(&results, "number"), json!([1, 2, 3]));
}

#[test]
fn another_match_or_file_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let players = strong_and_weak();
    let contents = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("book"), "h8").unwrap();
    results(folder.path(), &players, "--games 2 --save saved");
    let saved = contents("saved");
    for (flags, wanted) in [
        ("--save saved --time 2s", "player 1 time was 1000ms, and is now 2000ms"),
        ("--save saved --game renju", "game was gomoku, and is now renju"),
        ("--save saved --openings book", "start was the free opening, and is now a book of 1"),
        ("--save book", "not a saved match"),
        ("--sgf book", "other contents"),
        ("--openings book --log ./book", "--openings and --log"),
    ] {
        assert_refused(folder.path(), &players, flags, wanted);
    }
    let changed = [player("strong", "slow"), player("weak", "")];
    assert_refused(folder.path(), &changed, "--save saved", "player 1 arguments");
    assert_eq!((contents("saved"), contents("book")), (saved, "h8".to_owned()));
}

#[test]
fn pgn_has_each_result_once_with_the_first_mover_as_white() {
    let folder = tempdir().unwrap();
    let players = [player("a\"1", "from-the-end"), player("b", "")];
    for games in [1, 2] {
        results(folder.path(), &players, &format!("--games {games} --save saved --pgn games.pgn"));
    }
    let game = |round, white, black, result| {
        format!(
            "[Event \"gomoku\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
             [Result \"{result}\"]\n[Termination \"winning row\"]\n\n{result}\n\n"
        )
    };
    let wanted = game(1, r#"a\"1"#, "b", "1-0") + &game(2, "b", r#"a\"1"#, "0-1");
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap(), wanted);
}

#[test]
fn a_match_of_the_first_release_goes_on_with_its_sgf() {
    let folder = tempdir().unwrap();
    // Under this release's name, which spares the warning about another's.
    let saved = fs::read_to_string("tests/stored/0.1/match.jsonl").unwrap();
    let saved = saved.replace("0.1.0", env!("CARGO_PKG_VERSION"));
    fs::write(folder.path().join("saved"), saved).unwrap();
    let sgf = folder.path().join("games.sgf");
    // The first game, in other bytes than this release writes.
    let first =
        "(;GM[4]SZ[3]GN[Game 1]\r\n;B[cc];W[bb];B[bc];W[ac];B[ca];W[cb];B[ab];W[aa];B[ba])\r\n";
    let flags = "--game tictactoe --tolerance 1s --games 3 --save saved --sgf games.sgf";
    fs::write(&sgf, first.replace("B[cc]", "B[aa]").replace("W[aa]", "W[cc]")).unwrap();
    assert_refused(folder.path(), &["minimax", "wintable"], flags, "other contents");
    fs::write(&sgf, first).unwrap();
    let results = results(folder.path(), &["minimax", "wintable"], flags);
    let timed = |game: usize| results["games"][game]["move_stats"].as_array().unwrap().len();
    assert_eq!([timed(0), timed(1), timed(2)], [0, 0, 9]);
    let now = fs::read_to_string(&sgf).unwrap();
    assert!(now.starts_with(first) && now.matches("GN[").count() == 3, "{now}");
}
