//! What must hold for any bytes that are read as a game record.

use std::path::Path;

use narabe_records::{Format, NodeId, ReadOptions, Record, read, read_each, write};

/// How many games of a file are checked. The others are only read.
const CHECKED: usize = 3;

/// Reads a file under one of these names. Its length picks the name, so a seed is a plain file.
pub fn check_file(bytes: &[u8], names: &[&str]) {
    let options = ReadOptions::for_path(Path::new(names[bytes.len() % names.len()]));
    let mut checked = 0;
    let whole = read_each(bytes, &options, |game| match game {
        Ok(record) if checked < CHECKED => {
            checked += 1;
            check_record(record);
        }
        Ok(_) => {}
        Err(error) => check_message(&error),
    });
    if let Err(error) = whole {
        check_message(&error);
    }
}

/// A message for people is one short line.
pub fn check_message(message: &impl ToString) {
    let text = message.to_string();
    assert!((1..1000).contains(&text.len()) && !text.contains(char::is_control), "{text:?}");
}

fn check_record(mut record: Record) {
    record.relax_rule().iter().for_each(check_message);
    record.warnings().iter().for_each(check_message);
    let last = record.subtree(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
    record.game_at(last).err().iter().for_each(check_message);

    let sgf = record.to_sgf();
    let back = reopen(sgf.as_bytes(), "back.sgf");
    assert_eq!(back.moves_to(back.end()), record.moves_to(record.end()), "{sgf}");
    assert_eq!(move_count(&back), move_count(&record), "{sgf}");
    assert_eq!(back.result(), record.result(), "{sgf}");

    // One format for each input keeps a run quick.
    let extensions = ["sgf", "lib", "psq", "pos", "sav", "txt", "db"];
    let extension = extensions[sgf.len() % extensions.len()];
    match Format::of_extension(extension).map(|format| write([&record], format)) {
        Some(Ok(written)) => drop(reopen(&written.bytes, &format!("back.{extension}"))),
        Some(Err(error)) => check_message(&error),
        None => {}
    }
}

/// All that narabe writes, it reads.
fn reopen(bytes: &[u8], name: &str) -> Record {
    let first = read(bytes, &ReadOptions::for_path(Path::new(name))).and_then(|it| it.into_first());
    first.unwrap_or_else(|error| panic!("{name}: {error}: {}", bytes.escape_ascii()))
}

/// How many moves there are in the whole tree.
fn move_count(record: &Record) -> usize {
    record.subtree(NodeId::ROOT).filter(|&node| record.turn(node).is_some()).count()
}
