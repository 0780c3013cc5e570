//! Real files from a folder of samples beside the project. Their twins are in the other files.

use std::fs;
use std::io::Read;
use std::path::Path;

use narabe_records::{Format, NodeId, ReadOptions, Record, read, write};

use crate::common::{line, open};

fn sample(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/formats");
    fs::read(folder.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_reads_as_listed_and_survives_sgf() {
    let table = String::from_utf8(sample("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [file, games, size, count, first, last, note] = fields[..] else { panic!("{row}") };
        // The name is withheld, so the content alone must tell the format.
        let found = read(&sample(file), &ReadOptions::default()).unwrap();
        let records: Vec<_> = found.games.into_iter().map(Result::unwrap).collect();
        let record = &records[0];
        let line = line(record);
        assert_eq!(records.len().to_string(), games, "{file}");
        assert_eq!(record.variant().size(), size.parse().unwrap(), "{file}");
        if count != "-" {
            let moves: Vec<&str> = line.split_whitespace().collect();
            assert_eq!(moves.len().to_string(), count, "{file}");
            assert_eq!(moves[..moves.len().min(5)].join(" "), first.replace('-', ""), "{file}");
            assert_eq!(moves.last().unwrap_or(&"-"), &last, "{file}");
        }
        if found.format == Format::Lib {
            let notes: Vec<_> = record.subtree(NodeId::ROOT).map(|at| record.notes(at)).collect();
            let comments = notes.iter().filter(|notes| !notes.comment.is_empty()).count();
            let marks: usize = notes.iter().map(|notes| notes.marks.len()).sum();
            let counts = format!("nodes={} comments={comments} marks={marks};", notes.len() - 1);
            assert!(note.starts_with(&counts), "{file}: {counts}");
            let is_chinese = |c| ('一'..='龥').contains(&c);
            let has_chinese = notes.iter().any(|notes| notes.comment.contains(is_chinese));
            assert!(has_chinese || !note.contains("GBK"), "{file}");
            // One GBK library has a comment of two letters that its code page lacks.
            let written = write([record], Format::Lib).unwrap();
            let sgf = record.to_sgf();
            assert_eq!(written.dropped.is_empty(), !sgf.contains('ö'), "{file}");
            assert!(open(written.bytes).to_sgf() == sgf.replace(['ö', 'Ö'], "?"), "{file}");
        }
        for record in &records {
            let sgf = record.to_sgf();
            assert!(record.game().is_ok() && !sgf.contains('\u{fffd}'), "{file}");
            assert_eq!(open(&sgf).to_sgf(), sgf, "{file}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn only_the_second_game_of_the_2018_match_contradicts_its_result() {
    let file = read(&sample("samples/sgf/match2018_five_games.sgf"), &ReadOptions::default());
    let warnings = file.unwrap().games.into_iter().map(|game| game.unwrap().warnings().len());
    assert_eq!(Vec::from_iter(warnings), [0, 1, 0, 0, 0]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_renju_guide_opens_by_position_and_is_written_back_whole() {
    let mut guide = open(sample("samples/db/renju_guide.db"));
    assert!(guide.subtree(NodeId::ROOT).count() < 200);
    let line = ["h8", "g9"].map(|name| name.parse().unwrap());
    guide.unfold_line(NodeId::ROOT, &line);
    let h8 = guide.play(NodeId::ROOT, line[0]).unwrap();
    let g9 = guide.play(h8, line[1]).unwrap();
    assert_eq!([h8, g9].map(|node| guide.children(node).count()), [8, 23]);
    // The first four bytes count the positions, and the entry that names the encoding.
    let count = |record: &Record| {
        let file = write([record], Format::Db).unwrap().bytes;
        let mut count = [0; 4];
        lz4_flex::frame::FrameDecoder::new(&file[..]).read_exact(&mut count).unwrap();
        u32::from_le_bytes(count) - 1
    };
    let as_tree = open(write([&guide], Format::Sgf).unwrap().bytes);
    assert_eq!([count(&guide), count(&as_tree)], [5823; 2]);
}
