//! Real files from a folder of samples beside the project, if there is one.

mod common;

use std::fs;
use std::io::Write;
use std::path::Path;

use common::{line, open};
use narabe_records::{Format, NodeId, ReadOptions, read, write};

#[test]
fn every_sample_reads_as_listed_and_survives_sgf() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/formats");
    let Ok(table) = fs::read_to_string(folder.join("expected.tsv")) else {
        // Not `eprintln!`, whose output a passing test hides.
        writeln!(std::io::stderr(), "skipped: there are no samples in {}", folder.display()).ok();
        return;
    };
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [file, games, size, count, first, last, note] = fields[..] else { panic!("{row}") };
        // The name is withheld, so the content alone must tell the format.
        let found = read(&fs::read(folder.join(file)).unwrap(), &ReadOptions::default()).unwrap();
        let records: Vec<_> = found.games.into_iter().map(Result::unwrap).collect();
        let (record, line) = (&records[0], line(&records[0]));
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
