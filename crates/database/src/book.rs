//! What libraries, position databases and the notes of games say of each position.

use narabe_records::{Mark, NodeId, Record, ReplayError};
use narabe_rules::{Point, PositionHashes, PositionKey, Side};
use rusqlite::Connection;

use crate::Result;
use crate::codes::MoveCode;

/// So many rows are sorted before they are written, which spares the tables a seek for each.
const BATCH: usize = 300_000;
/// No comment is added to a position's once it has so many characters. Engines remark on every move.
const LONGEST_COMMENT: usize = 8000;

/// Rows of one import on their way into the book.
pub(crate) struct Pages {
    import: u32,
    moves: Vec<(i64, BookMove)>,
    comments: Vec<(i64, String)>,
    positions: Vec<(i64, Evaluation)>,
}

/// A move of the book, or a point that only has a label.
pub(crate) struct BookMove {
    pub(crate) code: MoveCode,
    pub(crate) is_played: bool,
    pub(crate) label: Option<String>,
}

/// What a position database says of the move that leads to a position.
pub(crate) struct Evaluation {
    pub(crate) verdict: Option<String>,
    pub(crate) chance: Option<f64>,
}

fn row_key(key: PositionKey) -> i64 {
    key.0.cast_signed()
}

/// Whether a game has more for the book than its moves.
pub(crate) fn is_annotated(record: &Record) -> bool {
    record.subtree(NodeId::ROOT).any(|node| {
        let notes = record.notes(node);
        record.next_sibling(node).is_some()
            || (!notes.comment.is_empty() && is_about_position(record, node))
            || notes.marks.iter().any(|mark| matches!(mark.1, Mark::Label(_)))
    })
}

/// The root's comment in a game between named players is about that game.
fn is_about_position(record: &Record, node: NodeId) -> bool {
    node != NodeId::ROOT || Side::BOTH.iter().all(|&side| record.player(side).is_none())
}

impl Pages {
    pub(crate) fn new(import: u32) -> Pages {
        Pages { import, moves: Vec::new(), comments: Vec::new(), positions: Vec::new() }
    }

    /// Takes a record's lines, comments and labels. A game's main line is left to the index.
    /// It gives the first line that does not fit on the board, which is passed over from there on.
    pub(crate) fn add_tree(
        &mut self,
        connection: &Connection,
        record: &Record,
        is_game: bool,
    ) -> Result<Option<ReplayError>> {
        let played = if is_game { record.main_line().len() } else { 0 };
        let mut misfit = None;
        for (at, visit) in record.walk().enumerate() {
            let visit = match visit {
                Ok(visit) => visit,
                Err(error) => {
                    misfit.get_or_insert(error);
                    continue;
                }
            };
            if let Some(turn) = visit.turn.filter(|_| at >= played) {
                let code = MoveCode::of(&visit.before, turn.play);
                let known = BookMove { code, is_played: true, label: None };
                self.moves.push((row_key(visit.before.key()), known));
            }
            let notes = record.notes(visit.node);
            if is_about_position(record, visit.node) {
                self.add_comment(visit.after.key(), &notes.comment);
            }
            for (point, mark) in &notes.marks {
                if let Mark::Label(text) = mark
                    && record.variant().size().contains(*point)
                {
                    self.add_label(&visit.after, *point, text);
                }
            }
            self.write_if_full(connection)?;
        }
        Ok(misfit)
    }

    /// Takes the positions of a Yixin or Rapfi database.
    pub(crate) fn add_positions(&mut self, connection: &Connection, record: &Record) -> Result<()> {
        for stored in record.stored_positions() {
            let hashes = PositionHashes::of(&stored.position);
            self.add_comment(hashes.key(), &stored.comment);
            stored.labels.iter().for_each(|(point, text)| self.add_label(&hashes, *point, text));
            let evaluation = Evaluation { verdict: stored.verdict, chance: stored.chance };
            self.positions.push((row_key(hashes.key()), evaluation));
            self.write_if_full(connection)?;
        }
        Ok(())
    }

    fn add_comment(&mut self, key: PositionKey, text: &str) {
        if !text.trim().is_empty() {
            self.comments.push((row_key(key), text.trim().to_owned()));
        }
    }

    fn add_label(&mut self, hashes: &PositionHashes, point: Point, text: &str) {
        if !text.trim().is_empty() {
            let code = MoveCode::of(hashes, point.into());
            let label = BookMove { code, is_played: false, label: Some(text.to_owned()) };
            self.moves.push((row_key(hashes.key()), label));
        }
    }

    fn write_if_full(&mut self, connection: &Connection) -> Result<()> {
        let rows = self.moves.len() + self.comments.len() + self.positions.len();
        if rows >= BATCH { self.write(connection) } else { Ok(()) }
    }

    pub(crate) fn write(&mut self, connection: &Connection) -> Result<()> {
        let import = self.import;
        let mut insert = connection.prepare_cached(
            "INSERT INTO book_moves VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
             SET is_played = is_played OR excluded.is_played, label = coalesce(label, excluded.label)",
        )?;
        for (key, BookMove { code, is_played, label }) in sorted(&mut self.moves) {
            insert.execute((key, code.0, import, is_played, label))?;
        }
        let mut insert = connection.prepare_cached(
            "INSERT INTO book_comments VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
             SET text = text || char(10) || ?3
             WHERE length(text) < ?4 AND NOT instr(char(10) || text || char(10), char(10) || ?3 || char(10))",
        )?;
        for (key, text) in sorted(&mut self.comments) {
            insert.execute((key, import, text, LONGEST_COMMENT as u32))?;
        }
        let mut insert = connection.prepare_cached(
            "INSERT INTO book_positions VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
             SET verdict = coalesce(excluded.verdict, verdict), chance = coalesce(excluded.chance, chance)",
        )?;
        for (key, Evaluation { verdict, chance }) in sorted(&mut self.positions) {
            insert.execute((key, import, verdict, chance))?;
        }
        Ok(())
    }
}

/// Empties a list in the order of its keys. Rows of one key stay in the order of the record.
fn sorted<T>(rows: &mut Vec<(i64, T)>) -> impl Iterator<Item = (i64, T)> {
    rows.sort_by_key(|row| row.0);
    rows.drain(..)
}

/// A position's moves and labels. Of several labels on a point, the latest import's counts.
pub(crate) fn moves(connection: &Connection, key: PositionKey) -> Result<Vec<BookMove>> {
    let mut select = connection.prepare_cached(
        "SELECT move, is_played, label FROM book_moves WHERE key = ? ORDER BY move, import",
    )?;
    let mut rows = select.query([row_key(key)])?;
    let mut moves = Vec::<BookMove>::new();
    while let Some(row) = rows.next()? {
        let (code, is_played, label): (u16, bool, Option<String>) = row.try_into()?;
        match moves.last_mut().filter(|last| last.code.0 == code) {
            Some(last) => {
                last.is_played |= is_played;
                last.label = label.or(last.label.take());
            }
            None => moves.push(BookMove { code: MoveCode(code), is_played, label }),
        }
    }
    Ok(moves)
}

/// The comments of all imports on a position, each once.
pub(crate) fn comment(connection: &Connection, key: PositionKey) -> Result<Option<String>> {
    let mut select = connection
        .prepare_cached("SELECT text FROM book_comments WHERE key = ? ORDER BY import")?;
    let mut rows = select.query([row_key(key)])?;
    let mut all = String::from("\n");
    while all.len() < 4 * LONGEST_COMMENT
        && let Some(row) = rows.next()?
    {
        let text: String = row.get(0)?;
        if !all.contains(&format!("\n{text}\n")) {
            all += &text;
            all.push('\n');
        }
    }
    Ok(Some(all.trim().to_owned()).filter(|all| !all.is_empty()))
}

/// What the latest position database that has judged a position says, if any holds it.
pub(crate) fn evaluation(connection: &Connection, key: PositionKey) -> Result<Option<Evaluation>> {
    let mut select = connection.prepare_cached(
        "SELECT verdict, chance FROM book_positions WHERE key = ?
         ORDER BY verdict IS NULL AND chance IS NULL, import DESC LIMIT 1",
    )?;
    let read =
        |row: &rusqlite::Row<'_>| Ok(Evaluation { verdict: row.get(0)?, chance: row.get(1)? });
    let mut found = select.query_map([row_key(key)], read)?;
    Ok(found.next().transpose()?)
}

pub(crate) fn remove(connection: &Connection, import: u32) -> Result<()> {
    for table in ["book_moves", "book_comments", "book_positions"] {
        connection.execute(&format!("DELETE FROM {table} WHERE import = ?"), [import])?;
    }
    Ok(())
}
