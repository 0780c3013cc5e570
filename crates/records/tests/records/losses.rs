//! A conversion says what it drops.

use narabe_records::{Format, Loss, write};

use crate::common::{line, open};

/// The main line that comes back, and what was said to be dropped.
fn through(format: Format, sgf: &str) -> (String, String) {
    let written = write([&open(sgf)], format).unwrap();
    let dropped: Vec<String> = written.dropped.iter().map(ToString::to_string).collect();
    (line(&open(written.bytes)), dropped.join(", "))
}

#[test]
fn each_format_names_all_that_it_cannot_hold() {
    let sgf = "(;RU[Renju]PB[a]PW[b]RE[0]DT[2020];B[hh]C[x]TR[hh]SQ[aa](;W[ig]MT[5])(;W[aa]C[y]))";
    let details = "details such as the date and event";
    for (format, dropped) in [
        (Format::Sgf, String::new()),
        (
            Format::Psq,
            format!("1 variation, 2 comments, 2 marks or labels, the result, the rule, {details}"),
        ),
        (
            Format::Lib,
            format!(
                "1 mark or label, the players' names, the result, the rule, the moves' times, {details}"
            ),
        ),
    ] {
        assert_eq!(through(format, sgf), ("h8 i9".into(), dropped));
    }
    assert_eq!(through(Format::Moves, "(;SZ[9];B[aa])"), ("a9".into(), "the board's size".into()));
}

#[test]
fn no_stone_ever_changes_colour() {
    let as_moves = "the set-up (its stones are written as moves)";
    for (format, sgf, moves, dropped) in [
        (Format::Psq, "(;;B[hh];W[];B[ig];W[aa])", "h8", "2 later moves, 1 pass"),
        (Format::Pos, "(;;B[hh];B[ig])", "h8 pass i9", ""),
        (Format::Sav, "(;;B[hh];B[ig])", "h8", "1 later move"),
        (Format::Sav, "(;AB[hh]AW[ig];B[aa])", "h8 i9 a15", as_moves),
        (Format::Pos, "(;AB[hh][ig]PL[B])", "i9 pass h8 pass", as_moves),
        (Format::Psq, "(;AB[hh][ig];B[aa])", "a15", "2 set-up stones"),
        (Format::Lib, "(;;B[hh];AE[hh];W[hh])", "h8", "1 later move, 1 set-up stone"),
    ] {
        assert_eq!(through(format, sgf), (moves.into(), dropped.into()), "{sgf}");
    }
}

#[test]
fn a_board_that_does_not_fit_is_refused() {
    let refusal = write([&open("(;SZ[20];B[aa])")], Format::Lib).unwrap_err();
    assert_eq!(refusal.to_string(), ".lib cannot hold a 20x20 board: .sgf and .psq hold any");
}

#[test]
fn a_library_keeps_labels_and_text_in_a_code_page() {
    let record = open("(;GM[4];B[hh]LB[aa:甲][ig:A]C[黑棋必胜](;W[ig])(;W[hg]))");
    let bytes = write([&record], Format::Lib).unwrap().bytes;
    assert!(bytes.windows(8).any(|text| *text == *encoding_rs::GBK.encode("黑棋必胜").0));
    assert_eq!(open(bytes), record);
}

/// A library of one line, with a comment of these bytes on each move.
fn library(comments: &[&[u8]]) -> Vec<u8> {
    let mut bytes = b"\xffRenLib\xff\x03\x04".to_vec();
    bytes.resize(20, 0xff);
    for (point, comment) in (0x71..).zip(comments) {
        bytes.extend([&[point, 0x08], *comment].concat());
        bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
    }
    bytes
}

#[test]
fn a_library_keeps_its_code_page_and_tells_what_that_lacks() {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251};
    for (page, text) in [
        (GBK, "黑棋必胜，白棋没有办法防守，这一步是最好的方法"),
        (BIG5, "黑棋這一手非常成功，白棋無法防守，這是最好的方法"),
        (SHIFT_JIS, "白の手の評価はとても高いです。これは黒の勝ちです。"),
        (WINDOWS_1251, "Чёрные выигрывают этим ходом"),
    ] {
        let comment = page.encode(text).0;
        let mut record = open(library(&[&comment, &comment]));
        record.notes_mut(record.end()).comment = "Göteborg".into();
        // By way of SGF in UTF-8, the page is the one that lacks the least.
        for record in [open(record.to_sgf()), record] {
            let written = write([&record], Format::Lib).unwrap();
            assert!(!written.bytes.windows(text.len()).any(|it| it == text.as_bytes()));
            assert_eq!(written.dropped, [Loss::Characters(1)], "{text}");
            let back = open(written.bytes);
            assert_eq!(back.notes(back.main_line()[1]).comment, text);
            assert_eq!(back.notes(back.end()).comment, "G?teborg");
        }
        let untouched = write([&open(library(&[&comment]))], Format::Lib).unwrap();
        assert!(untouched.bytes.windows(comment.len()).any(|it| *it == *comment), "{text}");
    }
}
