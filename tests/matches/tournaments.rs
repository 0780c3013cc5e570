//! Who meets whom, from which openings, and for how long.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::mock::{player, strong_and_weak};
use crate::{assert_refused, each, results, text};

#[test]
fn each_opening_is_played_with_both_colours_and_then_turned() {
    let folder = tempdir().unwrap();
    let utf16 = "\u{feff}# two openings\r\n-1,-2\r\n\r\nC4\r\n".encode_utf16();
    fs::write(folder.path().join("book"), Vec::from_iter(utf16.flat_map(u16::to_le_bytes)))
        .unwrap();
    let flags = "--openings book --games 7 --draw-after 1 --parallel 3";
    let results = results(folder.path(), &[player("a", ""), player("b", "")], flags);
    assert_eq!(each(&results, "black"), json!(["a", "b", "a", "b", "a", "b", "a"]));
    let stones = ["g10", "g10", "c4", "c4", "i10", "i10", "m4"].map(|stone| [stone]);
    assert_eq!(each(&results, "moves"), json!(stones));
    assert_eq!(results["encounters"][0]["pairs"], json!([0, 0, 3, 0, 0]));
}

#[test]
fn the_format_decides_who_meets() {
    let players = ["a", "b", "c", "d"].map(|name| player(name, ""));
    for (flag, wanted) in
        [("", "ab ac ad bc bd cd"), ("--gauntlet", "ab ac ad"), ("--neighbours 1", "ab bc cd")]
    {
        let flags = format!("{flag} --games 1 --draw-after 1");
        let results = results(tempdir().unwrap().path(), &players, &flags);
        let met =
            |game: &Value| ["black", "white"].map(|side| game[side].as_str().unwrap()).concat();
        let met = Vec::from_iter(results["games"].as_array().unwrap().iter().map(met));
        assert_eq!(met.join(" "), wanted);
    }
}

#[test]
fn the_cross_table_ranks_the_players() {
    let players = [player("weak", ""), player("strong", "from-the-end"), player("weak", "")];
    let summary = text(tempdir().unwrap().path(), &players, "--games 2 --draw-after 12");
    let row = |rank: &str| {
        let line = summary.lines().find(|line| line.starts_with(rank)).unwrap();
        Vec::from_iter(line.split_whitespace()).join(" ")
    };
    // With the extra draw the odds are 5 to 1, which is 279.6 Elo, two thirds of it above the mean.
    assert!(row("1 ").starts_with("1 strong +186.4 +/- "), "{summary}");
    assert!(row("1 ").ends_with("+4 -0 =0 100.0% . 2/2 2/2"), "{summary}");
    assert!(
        row("3 ").starts_with("3 weak#") && row("3 ").ends_with("25.0% 0/2 1/2 ."),
        "{summary}"
    );
}

#[test]
fn an_sprt_stops_at_its_verdict_and_stays_stopped() {
    let folder = tempdir().unwrap();
    let [strong, weak] = strong_and_weak();
    // A pair won twice adds ln(0.640 / 0.5) = 0.247, so the twelfth passes ln 19 = 2.944.
    for _ in 0..2 {
        let won = results(folder.path(), &[&strong, &weak], "--sprt 0,100 --save saved");
        assert_eq!((&won["sprt"]["verdict"], &won["finished"]), (&json!("H1"), &json!(true)));
        assert_eq!(won["encounters"][0]["pairs"], json!([0, 0, 0, 0, 12]));
        assert_eq!(won["repeats"], 22);
    }
    let lost = text(folder.path(), &[&weak, &strong], "--sprt -100,0 --parallel 2");
    assert!(lost.contains("H0 accepted"), "{lost}");
}

#[test]
fn a_match_that_makes_no_sense_is_refused() {
    let folder = tempdir().unwrap();
    let players = strong_and_weak();
    fs::write(folder.path().join("book"), "h8\n\nh8 i9 h8").unwrap();
    for (flags, wanted) in [
        ("--openings book", "book: line 3: move 3: h8 is occupied"),
        ("--openings nowhere", "nowhere"),
        ("--games 0", "--games"),
        ("--parallel 99999", "--parallel"),
        ("--sprt 5,0", "ELO0 must be below ELO1"),
        ("--sprt nan,5", "ELO0 must be below ELO1"),
        ("--sprt 0,5,0,1", "error rates"),
        ("--memory 350", "with its unit"),
        ("--increment 1s", "needs a clock"),
        ("--neighbours 0", "at least one neighbour"),
        ("--save games.sgf", "use --sgf"),
        ("./nowhere", "player 3: ./nowhere is neither"),
        ("./book,speed=3", "player 3: speed=3: there is no such option"),
        ("./book,time=3", "player 3: time=3: write a time with its unit"),
        ("./book --sprt 0,5", "two players, not 3"),
        ("./book", "cannot start"),
    ] {
        assert_refused(folder.path(), &players, flags, wanted);
    }
    assert_refused(folder.path(), &players[..1], "", "2 to 100 players, not 1");
}

#[test]
fn a_gauntlet_gives_the_elo_against_each_opponent() {
    let folder = tempdir().unwrap();
    // Against "fails", which crashes once, one game is won and three are drawn.
    let players = [player("hero", ""), player("fails", "once crashes"), player("twin", "")];
    let summary = text(folder.path(), &players, "--gauntlet --games 4 --draw-after 4");
    let rows = summary.lines().skip(2).take(4);
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    assert_eq!(rows[0], "hero against games score Elo (95%) LOS pairs 0 to 2");
    // 400 log(5/3) is 88.7.
    assert!(rows[1].starts_with("fails +1 -0 =3 62.5% +88.7 +/- "), "{summary}");
    assert_eq!(rows[2], "without forfeits +0 -0 =3 50.0% +0.0 +/- ? - [0, 0, 1, 0, 0]");
    assert_eq!(rows[3], "twin +0 -0 =4 50.0% +0.0 +/- ? - [0, 0, 2, 0, 0]");
}
