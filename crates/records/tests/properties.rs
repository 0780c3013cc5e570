//! Seeded round trips through every writer, and mutations through every reader.
//!
//! `NARABE_FUZZ=100000` runs that many cases of each.

mod common;

use common::open;
use fastrand::Rng;
use narabe_records::{Format, Mark, NodeId, ReadOptions, Record, Turn, read, write};
use narabe_rules::{Move, Point, Rule, Side, Size, Variant};

const WRITABLE: [Format; 6] =
    [Format::Sgf, Format::Lib, Format::Psq, Format::Pos, Format::Sav, Format::Moves];

fn seeds(usual: u64) -> impl Iterator<Item = (u64, Rng)> {
    let cases = std::env::var("NARABE_FUZZ").map_or(usual, |cases| cases.parse().unwrap());
    (0..cases).map(|seed| (seed, Rng::with_seed(seed)))
}

fn text(rng: &mut Rng) -> String {
    let pieces = [
        "a", "Z", " ", "]", "[", "\\", ":", "(;GM[4]", "(;SZ[", ")", "\n", "é", "表", "黑", "😀",
        "<&>",
    ];
    (0..rng.usize(1..8)).map(|_| rng.choice(pieces).unwrap()).collect::<String>() + "."
}

fn shuffled_points(size: Size, rng: &mut Rng) -> Vec<Point> {
    let mut points: Vec<Point> = size.points().collect();
    rng.shuffle(&mut points);
    points
}

/// A tree of moves in turn, with comments. `is_rich` adds all else that SGF holds.
fn tree(rng: &mut Rng, is_rich: bool) -> Record {
    let size = Size::new(rng.usize(7..=26), rng.usize(7..=26)).unwrap();
    let variant = Variant::new(*rng.choice(Rule::ALL).unwrap(), size, 5).unwrap();
    let mut record = if is_rich { Record::new(variant) } else { Record::guessing(Variant::GOMOKU) };
    let mut nodes = vec![NodeId::ROOT];
    for point in shuffled_points(record.variant().size(), rng).into_iter().take(rng.usize(1..40)) {
        let parent = nodes[nodes.len() - 1 - rng.usize(..nodes.len().min(3))];
        let side = record.turn(parent).map_or(Side::Black, |turn| turn.side.opponent());
        let play = if rng.u8(..10) == 0 { Move::Pass } else { point.into() };
        let is_edit = is_rich && rng.u8(..6) == 0;
        let node = record.add(parent, (!is_edit).then_some(Turn { side, play }));
        let notes = record.notes_mut(node);
        if rng.bool() {
            notes.comment = text(rng);
        }
        if is_edit {
            notes
                .setup
                .push((point, rng.choice([None, Some(Side::Black), Some(Side::White)]).unwrap()));
            notes.to_move = rng.bool().then_some(side);
            notes.marks.push((
                point,
                rng.choice([Mark::Cross, Mark::Label(text(&mut rng.clone()))]).unwrap(),
            ));
            notes.set_property("XX", text(rng));
        }
        nodes.push(node);
    }
    record
}

fn line(rng: &mut Rng, variant: Variant) -> Record {
    let points = shuffled_points(variant.size(), rng);
    let most = if rng.bool() { 4 } else { points.len() };
    let moves: Vec<Move> = points[..rng.usize(1..=most)].iter().map(|&at| at.into()).collect();
    let mut record = Record::guessing(variant);
    record.add_line(NodeId::ROOT, Side::Black, &moves);
    record
}

#[test]
fn sgf_and_lib_give_back_the_whole_tree() {
    for (seed, mut rng) in seeds(150) {
        let rich = tree(&mut rng, true);
        assert_eq!(open(rich.to_sgf()), rich, "seed {seed}");
        let plain = tree(&mut rng, false);
        let written = write([&plain], Format::Lib).unwrap();
        assert_eq!((open(written.bytes), written.dropped), (plain, vec![]), "seed {seed}");
    }
}

#[test]
fn every_format_gives_back_a_line_of_moves() {
    for (seed, mut rng) in seeds(100) {
        let size = Size::new(rng.usize(5..=26), rng.usize(5..=26)).unwrap();
        for format in WRITABLE {
            let any_size = matches!(format, Format::Sgf | Format::Psq | Format::Sav);
            let size = if any_size { size } else { Variant::GOMOKU.size() };
            let record = line(&mut rng, Variant::new(Rule::Freestyle, size, 5).unwrap());
            let written = write([&record], format).unwrap();
            assert_eq!(
                (open(written.bytes), written.dropped),
                (record, vec![]),
                "{format}, seed {seed}"
            );
        }
        let games: Vec<Record> = (0..3).map(|_| line(&mut rng, Variant::GOMOKU)).collect();
        for format in [Format::Sgf, Format::Moves] {
            let back =
                read(&write(&games, format).unwrap().bytes, &ReadOptions::default()).unwrap();
            assert_eq!(
                back.games.into_iter().flatten().collect::<Vec<_>>(),
                games,
                "{format}, seed {seed}"
            );
        }
    }
}

/// A file of each format that is only read, with these moves.
fn read_only_files(record: &Record) -> [(Format, String); 4] {
    let moves = common::line(record);
    let cells = record.moves_to(record.end()).into_iter().filter_map(Move::point);
    let cells: String = cells.map(|at| format!("{},{},7\n", at.column(), 19 - at.row())).collect();
    [
        (Format::Rec, format!("one\ntwo\n{cells}")),
        (
            Format::PlayOk,
            format!("[Black \"a\"]\n[GameType \"61,15\"]\n\n1. {moves} white -- 1-0\n"),
        ),
        (
            Format::Xml,
            format!("<games><game><rule>rif</rule><board>{moves}</board></game></games>"),
        ),
        (
            Format::Xml,
            format!(
                "<database><!-- x --><player id=\"1\" name=\"é&amp;\"/><games><game black=\"1\">\
                 <move>{moves}</move><info><![CDATA[x]]></info></game></games></database>"
            ),
        ),
    ]
}

#[test]
fn the_formats_that_are_only_read_give_the_moves() {
    for (seed, mut rng) in seeds(50) {
        let record = line(&mut rng, Variant::GOMOKU);
        for (format, file) in read_only_files(&record) {
            assert_eq!(common::lines(file), [common::line(&record)], "{format}, seed {seed}");
        }
    }
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let words: [&[u8]; 14] = [
        b"(",
        b")",
        b";",
        b"[",
        b"]",
        b"\\",
        b"\n",
        b"<",
        b"\"",
        b"\0",
        b"-1",
        b"99999999999999999999",
        b"\x81\\",
        "黑".as_bytes(),
    ];
    let start = rng.usize(..=bytes.len());
    let span = start..bytes.len().min(start + rng.usize(..12));
    match rng.u8(..6) {
        0 => bytes.truncate(start),
        1 => drop(bytes.drain(span)),
        2 => drop(bytes.splice(start..start, bytes[span].to_vec())),
        3 => drop(bytes.splice(start..start, rng.choice(words).unwrap().to_vec())),
        _ => bytes.iter_mut().skip(start).take(1).for_each(|byte| *byte = rng.u8(..)),
    }
}

#[test]
fn a_damaged_file_is_refused_in_one_line_or_read_as_a_record_that_can_be_written() {
    let (mut opened, mut refused) = (0, 0);
    for (seed, mut rng) in seeds(150) {
        let (rich, plain) = (tree(&mut rng, true), tree(&mut rng, false));
        let mut short = Record::guessing(Variant::GOMOKU);
        let stones: Vec<Move> = shuffled_points(Variant::GOMOKU.size(), &mut rng)[..9]
            .iter()
            .map(|&at| at.into())
            .collect();
        short.add_line(NodeId::ROOT, Side::Black, &stones);
        let written = WRITABLE.map(|format| {
            let record = [(Format::Sgf, &rich), (Format::Lib, &plain)]
                .into_iter()
                .find(|pair| pair.0 == format);
            (format, write([record.map_or(&short, |pair| pair.1); 2], format).unwrap().bytes)
        });
        let others = read_only_files(&short).map(|(format, text)| (format, text.into_bytes()));
        for (format, mut bytes) in written.into_iter().chain(others) {
            (0..rng.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut rng));
            let mut options = ReadOptions::default();
            options.format = rng.bool().then_some(format);
            for game in
                read(&bytes, &options).map_or_else(|error| vec![Err(error)], |file| file.games)
            {
                match game {
                    Ok(record) => {
                        opened += 1;
                        survives(&record, rng.choice(WRITABLE).unwrap(), seed);
                    }
                    Err(error) => {
                        refused += 1;
                        let is_one_line = !error.to_string().contains(char::is_control);
                        assert!(error.place().is_some() && is_one_line, "seed {seed}: {error:?}");
                    }
                }
            }
        }
    }
    assert!(opened > 100 && refused > 100, "{opened} opened, {refused} refused");
}

fn survives(record: &Record, format: Format, seed: u64) {
    let back = open(record.to_sgf());
    assert_eq!(common::line(&back), common::line(record), "seed {seed}");
    assert_eq!(back.game().ok(), record.game().ok(), "seed {seed}");
    if let Ok(written) = write([record], format) {
        let games = read(&written.bytes, &ReadOptions::default()).map(|file| file.into_first());
        assert!(matches!(games, Ok(Ok(_))), "seed {seed}, {format}: {games:?}");
    }
}
