//! The formats other than SGF, each from a file written out here.

use narabe_records::{Format, Mark, NodeId, ReadOptions, decode_text, read, read_each};
use narabe_rules::{Rule, Side};

use crate::common::{at, line, lines, open, refusal};

const PSQ: &str =
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1520\n1,15\nOne.zip\nTwo.zip\n-1\n0,Renju\n";
const PLAYOK: &str = "[Black \"first12a\"]\n[White \"b5\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n\
                      1. h8 i9 2.\na1 black 1-0\n";
const RIF: &str = r#"<?xml version="1.0"?>
<!-- a <game> in a comment -->
<database><rules><rule id="1" name="Some rule" category="1"><info>text</info></rule></rules>
<players><player id="1" name="Ann" surname="A&amp;a" /><player id='2' name='Bo>' /></players>
<tournaments><tournament id="1" name="Cup" year="2020" rule="1" /></tournaments>
<games>
<game id="7" tournament="1" black="1" white="2" bresult="0.5" alt="" swap="R-">
<move>h8 i9 a1</move><info>&#x41;&odd; & <![CDATA[<b>]]></info>
</game>
</games></database>
"#;

fn library(records: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], records].concat()
}

#[test]
fn text_formats_read_alike_however_they_are_saved() {
    let files = [
        (Format::Sgf, "(;GM[4]\n;B[hh]\n;W[ig];B[ao])\n"),
        (Format::Psq, PSQ),
        (Format::Sav, "15\n1\n3\n7 7\n6 8\n14 0\n"),
        (Format::Moves, "h8 i9 a1\n"),
        (Format::PlayOk, PLAYOK),
        (Format::Xml, RIF),
        (Format::Xml, "<games><game><id>1</id><board>h8 i9\na1</board></game></games>"),
    ];
    for (format, text) in files {
        let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(unit).collect()
        };
        let titled = format!("我的对局 2024 (round 3)\n\n{text}");
        for bytes in [
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            text.to_uppercase().into(),
            text.trim_end().into(),
            encoding_rs::GBK.encode(&titled).0.into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
        ] {
            // The name is wrong as well.
            let found = read(&bytes, &ReadOptions::for_path("game.POS".as_ref())).unwrap();
            let shown = decode_text(&bytes);
            assert_eq!((found.format, found.games.len()), (format, 1), "{shown}");
            assert_eq!(line(&found.into_first().unwrap()), "h8 i9 a1", "{shown}");
        }
    }
}

#[test]
fn psq_gives_names_league_and_times() {
    let record = open(PSQ.replace("11, 0", "11, 1"));
    assert_eq!(Side::BOTH.map(|side| record.player(side)), [Some("Two.zip"), Some("One.zip")]);
    assert_eq!((record.variant().rule(), record.info("RE")), (Rule::Renju, Some("0")));
    assert_eq!(record.notes(record.main_line()[2]).property("MT"), Some("1520"));
    assert_eq!(lines("Piskvorky 20x10, 0:0, 0\n20,1,0\n1,10,0"), ["t10 a1"]);
    assert_eq!(lines("One.exe\nTwo.exe\n0,0,5\n19,19,7\n"), ["a20 t1"]);
}

#[test]
fn playok_results_follow_the_seats_through_a_swap() {
    let facts = |file: &str| {
        let record = open(file);
        (record.player(Side::Black).unwrap().to_owned(), record.result().unwrap().winner())
    };
    assert_eq!(facts(PLAYOK), ("b5".into(), Some(Side::White)));
    let kept = PLAYOK.replace("black 1-0", "white 3. -- b2 1-0");
    assert_eq!(facts(&kept), ("first12a".into(), Some(Side::Black)));
    let late = PLAYOK.replace("black 1-0", "b2 3. c3 -- 4. white -- 5. d4 0-1");
    assert_eq!(facts(&late), ("b5".into(), Some(Side::Black)));
    assert_eq!(lines(late), ["h8 i9 a1 b2 c3 d4"]);
}

#[test]
fn xml_resolves_references_and_entities() {
    let record = open(RIF);
    assert_eq!(Side::BOTH.map(|side| record.player(side)), [Some("Ann A&a"), Some("Bo>")]);
    assert_eq!(["EV", "RE", "SWAP"].map(|name| record.info(name)), ["Cup", "0", "R-"].map(Some));
    assert_eq!(record.notes(NodeId::ROOT).comment, "A&odd; & <b>");
    assert_eq!(open(record.to_sgf()).variant().rule(), Rule::Renju);
    let offline = open(
        "<all><game><black>Ann</black><rule>rif</rule><winner>white</winner><winby>resign</winby>\
         <moves>h8 -- i9</moves></game></all>",
    );
    assert_eq!((line(&offline), offline.info("RE")), ("h8 pass i9".into(), Some("W+R")));
}

#[test]
fn xml_is_read_as_a_stream() {
    struct Unplugged;
    impl std::io::Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let start =
        format!("<games>{}", format!("<game><move>h8</move></game>{:1000}", "").repeat(400));
    let mut games = Vec::new();
    let input = std::io::Read::chain(start.as_bytes(), Unplugged);
    read_each(input, &ReadOptions::default(), |game| games.push(game)).unwrap();
    assert_eq!(games.iter().flatten().count(), 399);
    assert_eq!(games.pop().unwrap().unwrap_err().to_string(), "line 1: unplugged");
}

#[test]
fn a_move_list_is_one_game_a_line_unless_it_plainly_goes_on() {
    assert_eq!(
        lines("H8,I9,J10\nh8h9h10 1-0\nRound 2: a1 b2 # short"),
        ["h8 i9 j10", "h8 h9 h10", "a1 b2"]
    );
    assert_eq!(lines("1. h8i9j10\n2. a1b2c3"), ["h8 i9 j10", "a1 b2 c3"]);
    let row =
        |row: u8| ('a'..='o').map(|column| format!("{column}{row}")).collect::<Vec<_>>().join(", ");
    assert_eq!(lines(format!("{}\n{}\nh8", row(10), row(11))).len(), 1, "wrapped at a margin");
    assert_eq!(lines("h8 i9\nh8 h9"), ["h8 i9", "h8 h9"]);
    for one in [
        "h8\ni9\nj10\na1\nb2",
        "1. h8 i9\n2. j10 a1\n3. b2",
        "Gomoku 15x15\nh8i9j10a1b2",
        "D1 opening\nh8 i9 j10 a1 b2",
        "1 h8 i9\n2 j10 a1\n3 b2",
        "1. h8 i9 2. j10\na1 3. b2",
        "1. h8 2. i9 3. j10 4. a1 5.\nb2",
        "B2 league final\nｈ８、ｉ９、j10-a1;b2",
    ] {
        assert_eq!(lines(one), ["h8 i9 j10 a1 b2"], "{one}");
    }
    assert_eq!(
        ["o15", "p1", "a20", "z1"].map(|text| open(text).variant().size().width()),
        [15, 19, 20, 26]
    );
}

#[test]
fn a_library_gives_its_tree_and_its_text() {
    let record = open(library(
        b"\x00\x08top\x00\x78\x18A\x08b\r\nc\x00\x00\x01\xc3\x00\x01X\x00\x69\xe0g}\xf2\x00\x68\x01\x00\x01Y\x00",
    ));
    let h8 = record.main_line()[1];
    assert_eq!(record.notes(NodeId::ROOT).comment, "top");
    assert_eq!(record.notes(h8).comment, "A\nb\nc");
    let label = |name: &str, text: &str| (at(name), Mark::Label(text.into()));
    assert_eq!(
        record.notes(h8).marks,
        [(at("h8"), Mark::Triangle), label("a15", "X"), label("h9", "Y")]
    );
    assert_eq!((line(&record), record.children(h8).count()), ("h8 i9".into(), 2));
    assert_eq!(record.notes(record.end()).comment, "går");
    assert_eq!(lines(b"\x78\x00\x69\x00\x68\x00\x67\x40"), ["h8 i9 h9 g9"]);
    assert_eq!(lines([3, 112, 240, 98]), ["h8 pass i9"]);
}

#[test]
fn a_broken_file_names_its_line_or_byte() {
    let named = |name: &str, bytes: &[u8]| {
        let games = read(bytes, &ReadOptions::for_path(name.as_ref()));
        games.and_then(|games| games.into_first()).unwrap_err().to_string()
    };
    for (found, start) in [
        (refusal(""), "byte 0: the file is empty"),
        (refusal("Dear diary,\nI lost."), "line 1: this is no game record"),
        (refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "byte 0: this is no game record"),
        (refusal(PSQ.replace("9,7", "9,x")), "line 3: \"9,x,1520\" is not a move"),
        (refusal(PSQ.replace("9,7,1520", "oops")), "line 3: \"oops\" is not a move"),
        (refusal(PSQ.replace("9,7", "0,7")), "line 3: 0,7 is off the 15x15 board"),
        (refusal(PSQ.replace("9,7", "8,8")), "line 3: move 2: h8 is occupied"),
        (named("a.psq", b"8,8,0\n9,7,0"), "line 1: the header is missing"),
        (refusal("15\n15\n2\n7 7\n"), "line 4: the file ends before move 2 of 2"),
        (refusal("15\n15\n4000000000\n"), "line 3: no board holds"),
        (refusal("title\nh8 i9 oops j10"), "line 2: cannot read \"oops\" at character 7"),
        (refusal("h8 ".repeat(40_000)), "line 1: past the limit of 100000 bytes in a line"),
        (refusal(library(b"\x78\x00\x69")), "byte 22: the file ends inside a move"),
        (refusal(library(b"\x78\x08ab")), "byte 22: the file ends inside a comment"),
        (refusal(library(b"\x78\x00\x70\x40")), "byte 22: 0x70 is not a point"),
        (refusal(library(b"\x78\x40\x69\x40")), "byte 22: more follows the end of the tree"),
        (named("a.pos", &[5, 112, 98]), "byte 3: the first byte announces 5 moves"),
        (named("a.pos", &[2, 112, 230]), "byte 2: 230 is not a point"),
    ] {
        assert!(found.starts_with(start), "{found}");
    }
}

#[test]
fn a_broken_game_does_not_lose_the_others() {
    let game = |moves: &str| format!("<game id=\"1\"><move>{moves}</move></game>\n");
    let xml = |middle: &str| format!("<games>{}{middle}{}</games>", game("h8"), game("a1"));
    let playok = |moves: &str| format!("[Event \"?\"]\n1. {moves} 1-0\n");
    let psq = |moves: &str| format!("Piskvorky 15x15, 0:0, 0\n{moves}\n");
    for (file, message) in [
        (xml(&game("h8 h8")), "line 2: move 2: h8 is occupied"),
        (xml("<game id=\"2><move>h8\n"), "line 2: this <game> is never closed"),
        (
            ["h8", "h8 3. i9 4. j10", "a1"].map(playok).concat(),
            "line 4: move 2 is missing before \"i9\"",
        ),
        (["8,8", "99,1", "1,15"].map(psq).concat(), "line 4: 99,1 is off the 15x15 board"),
        ("h8 *\nb2 c3 b2 *\na1".into(), "line 2: move 3: b2 is occupied"),
    ] {
        assert_eq!(lines(file), ["h8", message, "a1"]);
    }
    assert_eq!(
        lines(format!("<games>{}", game("h8"))),
        ["h8", "line 2: the file ends before </games>"]
    );
}
