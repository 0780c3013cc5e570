//! Position databases, puzzle sets, contest records, `.bdt`, links, and archives around records.

use std::io::{Read, Write};

use narabe_records::{Format, Goal, Loss, Mark, NodeId, ReadOptions, Record, read, write};
use narabe_rules::{Move, Rule, Side, Symmetry, Variant, parse_moves, spaced};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::{at, config, game_moves, line, lines, open, refusal};

/// A database without LZ4, from each position's key and value.
fn database(entries: &[(&[u8], &[u8])]) -> Vec<u8> {
    let field = |bytes: &[u8]| [&(bytes.len() as u16).to_le_bytes(), bytes].concat();
    let body = entries.iter().flat_map(|(key, value)| [field(key), field(value)].concat());
    (entries.len() as u32).to_le_bytes().into_iter().chain(body).collect()
}

/// The node that these moves lead to, looked up in the record's database.
fn visit(record: &mut Record, moves: &[Move]) -> NodeId {
    record.unfold_line(NodeId::ROOT, moves);
    moves.iter().fold(NodeId::ROOT, |node, &play| record.play(node, play).unwrap())
}

/// The next moves, the labels and the comment after these moves.
fn page(record: &mut Record, moves: &str) -> [String; 3] {
    let node = visit(record, &parse_moves(moves).unwrap());
    let notes = record.notes(node);
    let label = |(point, mark): &(_, Mark)| match mark {
        Mark::Label(text) => format!("{point}={text}"),
        other => panic!("{other:?}"),
    };
    let next = record.children(node).map(|child| record.turn(child).unwrap().play);
    [spaced(next), spaced(notes.marks.iter().map(label)), notes.comment.clone()]
}

/// After h8 g8 f10: White's g9 wins in 7 plies, e10 has 27%, and White's a15 is known alone.
fn small_database() -> Vec<u8> {
    database(&[
        (b"\x02\x0f\x0f\x07\x07", b"\xff\0\0\0\0@BTXT@67x\0\nzz\x08\xb1\xd8\xca\xa4\x08two"),
        (b"\x02\x0f\x0f\x07\x07\x06\x07", b""),
        (b"\x02\x0f\x0f\x05\x05\x07\x07\x06\x07", b"\xff"),
        (b"\x02\x0f\x0f\x05\x05\x07\x07\x04\x05\x06\x07", b"\xff\xc8\x00\x33\x00"),
        (b"\x02\x0f\x0f\x05\x05\x07\x07\x06\x06\x06\x07", b"w\xd6\x8a"),
        (b"\x02\x0f\x0f\xff\xff\x00\x00", b"\xff\0\0\0\0alone"),
        (b"\x00\x14\x14\x00\x00", b""),
    ])
}

#[test]
fn a_database_is_found_by_position_in_any_orientation() {
    let mut record = open(small_database());
    assert_eq!((record.variant().rule(), line(&record).len() > 10), (Rule::Renju, true));
    assert_eq!(page(&mut record, "h8"), ["h9 g8 i8 h7", "h9=x g8=x i8=x h7=x", "必胜\ntwo"]);
    assert_eq!(page(&mut record, "h8 g8 f10"), ["g9 e10", "g9=W7 e10=27%", ""]);
    assert_eq!(page(&mut record, "j10 h9 h8"), ["i9 j11", "i9=W7 j11=27%", ""]);
    assert_eq!(page(&mut record, "a1"), ["", "", ""]);
    let mut options = ReadOptions::default();
    options.rule = Some(Rule::Freestyle);
    let games = read(&small_database(), &options).unwrap().games;
    let widths = games.iter().flatten().map(|game| game.variant().size().width());
    assert_eq!(spaced(widths), "20 15");
}

#[test]
fn a_database_is_converted_with_each_position_once() {
    let record = open(small_database());
    let tree = open(write([&record], Format::Sgf).unwrap().bytes);
    assert_eq!(tree.subtree(NodeId::ROOT).count(), 7);
    assert!(tree.to_sgf().contains("AW[aa]") && tree.to_sgf().contains("C[alone]"));
    let copy = write([&record], Format::Db).unwrap();
    assert_eq!(copy.dropped, []);
    assert_eq!(open(copy.bytes).unfolded().unwrap(), record.unfolded().unwrap());
}

#[test]
fn a_written_database_has_the_smallest_key_and_its_labels_turned_with_it() {
    let record = open("(;GM[4]RU[Renju]PB[Ann];B[hh];W[hg]TR[aa];B[jf]C[quiet]LB[ig:A])");
    let written = write([&record], Format::Db).unwrap();
    assert_eq!(written.dropped, [Loss::Marks(1), Loss::Players]);
    let mut plain = Vec::new();
    lz4_flex::frame::FrameDecoder::new(&written.bytes[..]).read_to_end(&mut plain).unwrap();
    let expected = database(&[
        (b"\0\0\0", b"\0\0\0\0\0charset=\"UTF-8\""),
        (b"\x02\x0f\x0f", b"\xff\0\0\0\0"),
        (b"\x02\x0f\x0f\x07\x07", b"\xff\0\0\0\0"),
        (b"\x02\x0f\x0f\x07\x07\x06\x07", b"\xff\0\0\0\0"),
        (b"\x02\x0f\x0f\x05\x05\x07\x07\x06\x07", b"\xff\0\0\0\0@BTXT@66A\x08quiet"),
    ]);
    assert_eq!(plain, expected);
}

#[test]
fn a_damaged_database_names_its_byte() {
    let named = |bytes: &[u8]| read(bytes, &ReadOptions::for_path("a.db".as_ref())).unwrap_err();
    let whole = database(&[(b"\x02\x0f\x0f", b""), (b"\x02\x0f\x0f\x07\x07", b"")]);
    for (bytes, start) in [
        (&whole[..whole.len() - 1], "byte 11: no position"),
        (&[&whole[..], b"\0"].concat(), "byte 20: more follows"),
        (&database(&[(b"\x02\x0f\x0f\x07\x0f", b"")]), "byte 4: no position"),
        (b"SQLite format 3\0\x10\0", "byte 4: no position"),
    ] {
        assert!(named(bytes).to_string().starts_with(start), "{}", named(bytes));
    }
}

#[test]
fn a_puzzle_set_gives_a_position_for_each_puzzle() {
    let set = r#"{"defaultSettings": {"title": "Set", "side": 1, "mode": 32}, "puzzles": [
        {"mode": 0, "image": "data:"},
        {"stones": "H8I9I7A0A0", "whiteStones": "A1", "side": "2", "comment": "a<br>b", "labels": ["E12,A"]},
        {"size": 6, "rule": 0.0, "mode": 209, "blackStones": "A10F15"},
        {"size": 6, "blackStones": "A9"},
        {"stones": "H8", "side": "black"}
    ]}"#;
    let games = read(set.as_bytes(), &ReadOptions::default()).unwrap().games;
    let [Ok(first), Ok(small), Err(off), Err(mistyped)] = &games[..] else { panic!("{games:?}") };
    let sgf = "(;GM[4]RU[Renju]NG[fours]GN[Set]AB[hh][ii]AW[ao][ig]PL[W]LB[ed:A]C[a\nb])";
    assert_eq!((first.game(), first.to_sgf()), (open(sgf).game(), open(sgf).to_sgf()));
    let stones = Vec::from_iter(small.game().unwrap().position().stones());
    assert_eq!(stones, [(at("f6"), Side::Black), (at("a1"), Side::Black)]);
    assert_eq!([first.goal(), small.goal()], [Some(Goal::Fours), Some(Goal::Other)]);
    assert_eq!(off.to_string(), "line 5: a9 is off the puzzle's 6x6 board");
    assert!(mistyped.to_string().starts_with("line 6: the JSON cannot be read"));
    assert!(refusal(&set[..200]).starts_with("line 3: the JSON cannot be read"));
}

#[test]
fn a_contest_record_is_read_as_its_writers_leave_it() {
    let moves = ";B(H,8);W(H,9)MARK[-1];B(J,10)}";
    let whole = format!("{{[C5][甲队][乙队][后手胜][2024.05.01 某地][杯赛]{moves}");
    let record = open(encoding_rs::GBK.encode(&whole).0);
    let facts = ["PB", "PW", "RE", "DT", "EV"].map(|name| record.info(name).unwrap());
    assert_eq!(facts, ["甲队", "乙队", "W+", "2024.05.01 某地", "杯赛"]);
    assert_eq!(record.notes(record.main_line()[2]).comment, "MARK[-1]");
    for start in
        ["{{C5}[a][b][和棋]", "{C5;a;b;和棋", "{[C5][和棋]\n", "title\n{[C5][][][平局][][]"]
    {
        let record = open(format!("{start}{}", moves.replace(';', ";\r\n")));
        assert_eq!((&*line(&record), record.info("RE")), ("h8 h9 j10", Some("0")), "{start}");
    }
    assert_eq!(lines("B(H,8);W(h, 9)"), ["h8 h9"]);
    let broken = ["W(H,9)", "B(H,9)", "W(H;9)", "W(H,8)"].map(|it| whole.replace("W(H,9)", it));
    assert_eq!(
        lines(broken.join("\n") + "\n{[C6][a][b];B(J,10)}"),
        [
            "h8 h9 j10",
            "line 2: move 2 is marked as black, whose turn it is not",
            "line 3: cannot read \"W(H\": a move is written as B(H,8)",
            "line 4: move 2: h8 is occupied",
            "line 5: this is a game of Connect6, which narabe does not play",
        ]
    );
}

#[test]
fn a_bdt_has_a_game_a_line() {
    let file =
        "Cup, final,2001=[Ann,Bo,-,8899001F,A8,+,good, long]\n,=[,,,88,,,]\nx,1=[a,b,=,889,,,]";
    let short = "line 3: move 2: \"9\" is no point: a move is two hex digits";
    assert_eq!(lines(file), ["h8 i9 pass a15", "h8", short]);
    let record = open(file);
    let facts = ["PW", "RE", "EV", "DT", "ALT"].map(|name| record.info(name).unwrap());
    assert_eq!(facts, ["Bo", "W+", "Cup, final", "2001", "j8"]);
    assert_eq!(record.notes(NodeId::ROOT).comment, "good, long");
}

#[test]
fn a_link_gives_its_game_wherever_it_stands() {
    for text in [
        "gomocalc.com/#/h8i9j10",
        "Look at this (https://www.gomocalc.com/#/H8I9J10/).",
        "[url=https://v1.renjuportal.com/board/?mv=778695]my game[/url]",
        "[my game](https://renjuportal.com/board?lang=ja&mvs=778695&x=1)",
        "<https://renju-note.com/#g%3AH8I9J10%2Cc%3A1>",
    ] {
        assert_eq!(lines(text), ["h8 i9 j10"], "{text}");
    }
    let note = open("https://renju-note.com/#g:H8I9,o:i,b:A1,w:B2,p:C3");
    assert_eq!(note, open("(;GM[4]AB[ao]AW[bn]PL[W];W[hh];B[ig]LB[cm:A])"));
    assert!(refusal("https://renjuportal.com/board?mvs=77f6").contains("\"f6\" is no point"));
    assert!(refusal("https://example.org/#/h8i9j10").contains("no game record"));
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for &(name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(name, content) in files {
        let file = archive.new_file(name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let encoder = flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast());
        let mut writer = config.wrap(encoder);
        writer.write_all(content).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn an_archive_gives_the_games_of_its_records_and_passes_over_the_rest() {
    let packed = gzip(b"(;GM[4];B[aa])");
    let files: [(&str, &[u8]); 7] = [
        ("README.txt", b"Results of round 3"),
        ("__MACOSX/._a.sgf", b"\0\x05\x16\x07"),
        ("round 1/a.txt", b"h8 i9"),
        ("b.psq", b"Piskvorky 15x15, 0:0, 0\n99,1,0"),
        ("c.txt", b"1. h8 3. i9 4. j10"),
        ("engine.exe", b"MZ\x90\0\x03\0\0\0"),
        ("d.sgf.gz", &packed),
    ];
    let expected = [
        "h8 i9",
        "in \"b.psq\": line 2: 99,1 is off the 15x15 board",
        "in \"c.txt\": line 1: move 2 is missing before \"i9\"",
        "a15",
    ];
    for archive in [zip(&files), tar(&files), gzip(&tar(&files))] {
        assert_eq!(lines(archive), expected);
    }
    assert_eq!(lines(zip(&[("a.zip", &zip(&files[..3]))])), ["h8 i9"]);
    assert_eq!(refusal(zip(&files[..2])), "the archive holds no game record");
}

#[test]
fn an_archive_that_is_cut_short_or_unpacks_to_too_much_is_refused() {
    let game = b"h8 i9 h9 h10 g9";
    let whole = gzip(game);
    assert!(refusal(&whole[..whole.len() - 10]).starts_with("the archive is damaged"));
    assert!(refusal(&zip(&[("a.txt", game)])[..60]).starts_with("the archive is damaged"));
    assert!(refusal(&tar(&[("a.txt", game)])[..512 + 5]).contains("the archive is damaged"));
    assert!(refusal((0..5).fold(whole, |it, _| gzip(&it))).contains("limit of 4 archives"));

    let mut options = ReadOptions::default();
    options.largest_unpacked = Some(1 << 20);
    let half = [&b"<games><game><move>h8</move></game>"[..], &[b' '; 600_000]].concat();
    let inner = gzip(&half);
    let files: [(&str, &[u8]); 2] = [("a.xml.gz", &inner), ("b.xml.gz", &inner)];
    for bomb in [gzip(&half.repeat(2)), zip(&[("a", &half), ("b", &half)]), tar(&files)] {
        let found = read(&bomb, &options).unwrap_err().to_string();
        assert_eq!(found, "past the limit of 1 MB that a file may unpack to");
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_database_finds_a_line_that_was_written_however_it_is_turned(
        moves in game_moves(1..9),
        turn: Index,
        comment in "[a-z黑\n]{0,9}[.]",
    ) {
        let mut record = Record::new(Variant::GOMOKU);
        let (last, before) = moves.split_last().unwrap();
        let parent = record.add_line(NodeId::ROOT, Side::Black, before);
        record.play(parent, *last).unwrap();
        record.notes_mut(parent).comment.clone_from(&comment);
        record.notes_mut(parent).marks.push((last.point().unwrap(), Mark::Label("A".into())));
        let mut back = open(write([&record], Format::Db).unwrap().bytes);

        let symmetry = Symmetry::all(Variant::GOMOKU.size()).nth(turn.index(8)).unwrap();
        let turned = |play: &Move| symmetry.apply(play.point().unwrap());
        let [next, labels, found] = page(&mut back, &spaced(before.iter().map(turned)));
        let last = turned(last).to_string();
        prop_assert!(next.split(' ').any(|it| it == last), "{} in {}", last, next);
        prop_assert_eq!(labels.replace("=A", ""), next);
        prop_assert_eq!(found, comment);
    }

    #[test]
    fn every_form_of_a_game_gives_its_moves(moves in game_moves(1..40)) {
        let points = Vec::from_iter(moves.iter().filter_map(|play| play.point()));
        let each = |word: fn(usize, usize, usize) -> String| {
            String::from_iter(points.iter().enumerate().map(|(at, it)| word(at, it.column(), it.row())))
        };
        let compact = spaced(&moves).replace(' ', "");
        let contest = each(|at, x, y| format!(";{}({},{})", ["B", "W"][at % 2], char::from(b'A' + x as u8), y + 1));
        for (format, text) in [
            (Format::Link, format!("https://www.gomocalc.com/#/{compact}")),
            (Format::Link, format!("https://renju-note.com/#g:{},c:1", compact.to_uppercase())),
            (Format::Link, "https://renjuportal.com/board?mvs=".to_owned() + &each(|_, x, y| format!("{x:x}{:x}", 14 - y))),
            (Format::Bdt, format!("e,1=[a,b,+,{},,,]", each(|_, x, y| format!("{:X}{:X}", x + 1, y + 1)))),
            (Format::Contest, format!("{{[C5][a][b]{contest}}}")),
        ] {
            let text = text.as_bytes();
            for file in [text.to_vec(), gzip(text), zip(&[("a", text)]), tar(&[("a", text)])] {
                let found = read(&file, &ReadOptions::default()).unwrap();
                prop_assert_eq!(found.format, format);
                prop_assert_eq!(line(&found.into_first().unwrap()), spaced(&moves));
            }
        }
    }
}

#[test]
fn an_opening_rules_stones_and_the_last_choice_of_colour_are_read_wherever_they_show() {
    use narabe_rules::Side::{Black, White};
    let sgf = |facts: &str| format!("(;GM[4]SZ[15]{facts};B[hh];W[hg];B[jf];W[gg];B[ig];W[ii])");
    let rif = |rule: &str, facts: &str| {
        format!(
            "<database><rules><rule id='1' name='{rule}'/></rules><games><game id='1' rule='1' \
             {facts}><move>h8 h9 j10 g9 i9 i7</move></game></games></database>"
        )
    };
    let psq = |times: [u32; 5]| {
        let lines = (1..).zip(times).map(|(x, time)| format!("{x},8,{time}\n"));
        format!("Piskvorky 15x15, 11:11, 0\n{}", String::from_iter(lines))
    };
    let playok = |slots: &str| format!("[GameType \"61,15\"]\n1. h8 h9 2. j10 {slots} 1-0");
    for (text, stones, choice) in [
        (sgf(""), 0, None),
        (sgf("RU[Renju problems]ON[Sosei]"), 0, None),
        (sgf("RU[Soosyrv-8]"), 5, None),
        (sgf("RU[Soosõrv 8]C[Swap: +, -]"), 5, Some((4, Black))),
        (sgf("RU[索索夫-8]C[换手(Swap): -, +]"), 5, Some((4, White))),
        (sgf("RU[Gomoku Swap2]"), 5, None),
        (sgf("RU[Long Pro]"), 3, None),
        (sgf("5A[ig][gi]"), 5, None),
        (sgf("ON[h8 h9 j10 add-two g9 i9 swap]"), 5, Some((5, White))),
        (sgf("ON[h8 h9 j10 swap g9 offer:i9 offer:g7 keep:i9]"), 5, Some((3, Black))),
        (sgf("NX[4]"), 4, None),
        ("(;FF[4]QPR[hh,hg,jf]QSLW[gg];B[ig])".into(), 4, None),
        ("(;GM[4]NO[swap2];B[hh];W[hg];B[jf];NA[stay];W[gg])".into(), 3, Some((3, White))),
        (rif("RIF", "swap='R'"), 5, Some((3, Black))),
        (rif("Yamaguchi", "swap='-'"), 5, Some((3, White))),
        (rif("Taraguchi-10", "swap='R--R-'"), 5, Some((5, White))),
        (rif("Taraguchi-10", "swap='R---' alt='g7 g8'"), 5, Some((4, Black))),
        (rif("Gomoku - Swap 2", "swap='R'"), 5, None),
        (rif("Gomoku - Swap", "swap='R'"), 3, Some((3, Black))),
        (rif("Unknown", "swap='-R'"), 5, Some((4, White))),
        (playok("black 3. g9 i9"), 3, Some((3, Black))),
        (playok("white 3. -- g9"), 3, Some((3, White))),
        (playok("g9 3. i9 -- 4. white -- 5. i7"), 5, Some((5, White))),
        (playok("g9 3. i9 -- 4. black i7"), 5, Some((5, Black))),
        (playok("g9 3. i9 i7"), 0, None),
        ("h8 h9 j10 swap g9 i9".into(), 3, Some((3, Black))),
        ("h8 h9 j10 no swap g9 i9".into(), 3, Some((3, White))),
        (psq([9, 0, 1, 4000, 0]), 3, None),
        (psq([0, 0, 0, 31, 0]), 0, None),
        (psq([0, 0, 0, 0, 0]), 0, None),
    ] {
        let read = |text: &str| {
            let games = narabe_records::read(text.as_bytes(), &Default::default());
            games.unwrap().into_first().unwrap()
        };
        let opening = read(&text).opening();
        let found = (opening.stones, opening.choice.map(|it| (it.after, it.side)));
        assert_eq!(found, (stones, choice), "{text}");
        assert_eq!(read(&read(&text).to_sgf()).opening(), opening, "{text} as SGF");
    }
}
