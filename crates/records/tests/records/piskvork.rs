//! Piskvork's files, as it and Gomocup's judge write and read them.

use std::path::Path;

use narabe_records::{Format, Loss, ReadOptions, Record, read, write};
use narabe_rules::Side;

use crate::common::{line, open, refusal};

fn players(record: &Record) -> [Option<&str>; 2] {
    Side::BOTH.map(|side| record.player(side))
}

#[test]
fn both_seats_of_our_psq_are_peoples() {
    let psq =
        |sgf: &str| String::from_utf8(write([&open(sgf)], Format::Psq).unwrap().bytes).unwrap();
    let start = "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n";
    assert_eq!(psq("(;GM[4];B[hh])"), start);
    let named = psq("(;PB[Alice];B[hh])");
    assert_eq!(named, format!("{start}homo-Alice\r\nhomo-2\r\n-1\r\n"));
    assert_eq!(players(&open(named)), [Some("Alice"), None]);
}

#[test]
fn a_name_fits_piskvorks_line() {
    let record = open(format!("(;PB[{}];B[hh])", "é".repeat(200)));
    let written = write([&record], Format::Psq).unwrap();
    assert_eq!(written.dropped, [Loss::Players]);
    assert_eq!(players(&open(written.bytes))[0], Some(&"é".repeat(120)[..]));
}

#[test]
fn the_second_name_starts_the_even_games_of_2005() {
    for (name, black) in [
        ("0102AlBe02.rec", "Beta"),
        ("games/0304AlBe10.REC", "Beta"),
        ("0102AlBe01.rec", "Alpha"),
        ("0102AlBe022.rec", "Alpha"),
        ("3x0-19(2).rec", "Alpha"),
    ] {
        let file = read(b"Alpha\nBeta\n10,10,15\n", &ReadOptions::for_path(Path::new(name)));
        assert_eq!(players(&file.unwrap().into_first().unwrap())[0], Some(black), "{name}");
    }
}

#[test]
fn a_last_move_on_a_stone_forfeits_the_game() {
    let start = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n8,8,90\n";
    for trailer in ["", "A.zip\nB.zip\n-1\n2,Standard1\n"] {
        let record = open(format!("{start}{trailer}"));
        assert_eq!(line(&record), "h8 i9");
        assert_eq!(record.result().unwrap().to_string(), "white wins by forfeit");
        let warnings = Vec::from_iter(record.warnings().iter().map(ToString::to_string));
        assert_eq!(warnings, ["move 3 is left out: black played h8, which is occupied"]);
    }
    assert_eq!(refusal(format!("{start}1,1,0\n")), "line 4: move 3: h8 is occupied");
}
