//! The index of saved games: a row in SQLite for each file, so that a list opens only what is new.
//!
//! The files are the truth. The index is brought into line with them before every query, and is
//! built afresh if it is missing, damaged or from another release.

use std::fs;
use std::path::Path;
use std::time::Duration;

use narabe_players::Tally;
use narabe_rules::Variant;
use narabe_session::{
    GameList, GameQuery, GameSummary, ListedGame, Matchup, SavedGame, Stage, StorageError,
};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, TransactionBehavior, params};

use crate::games::{bytes_of, stem};
use crate::scan::ScannedFile;
use crate::shown;

/// Another release may read a file differently, so its index is not used.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " 1");

const SCHEMA: &str = "
    CREATE TABLE release (version TEXT NOT NULL);
    CREATE TABLE files (
        stamp INTEGER PRIMARY KEY,
        file TEXT NOT NULL,
        modified INTEGER NOT NULL, -- nanoseconds since 1970
        stage INTEGER,             -- NULL if the file is damaged
        damage TEXT,
        matchup TEXT,              -- NULL unless it is a person's finished game
        half_points INTEGER
    );
    CREATE INDEX by_time ON files (modified, file) WHERE stage IS NOT NULL;
    CREATE INDEX by_stage ON files (stage, modified);
    CREATE INDEX by_matchup ON files (matchup, half_points) WHERE matchup IS NOT NULL;";

/// So many files are read between two commits, so that an interrupted indexing is not lost.
const BATCH: usize = 5000;
/// How long to wait for another copy's batch.
const PATIENCE: Duration = Duration::from_secs(5);

/// Answers a query about these files. Where no index can be kept, it makes one in memory.
pub(crate) fn list(
    index: &Path,
    folder: &Path,
    files: &[ScannedFile],
    query: GameQuery,
) -> Result<GameList, StorageError> {
    if files.is_empty() {
        // With no game there is nothing to index, and perhaps no home folder to write in.
        let _ = fs::remove_file(index);
        return Ok(GameList::default());
    }
    let answer = |connection: rusqlite::Result<Connection>| {
        let mut connection = connection?;
        prepare(&mut connection)?;
        update(&mut connection, folder, files)?;
        select(&connection, folder, query)
    };
    let on_disk = || answer(Connection::open(index));
    let rebuilt = |error: rusqlite::Error| {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked | DiskFull) => Err(error),
            _ => fs::remove_file(index).map_or(Err(error), |()| on_disk()),
        }
    };
    let listed = on_disk().or_else(rebuilt).or_else(|_| answer(Connection::open_in_memory()));
    listed.map_err(|error| SavedGame::damage(&shown(index), &error.to_string()))
}

/// Makes the tables if there are none, and refuses those of another release.
fn prepare(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.busy_timeout(PATIENCE)?;
    // An index that a power cut damages is built again, so it need not wait for the disk.
    connection.execute_batch("PRAGMA synchronous = OFF; PRAGMA cache_size = -8000;")?;
    if !connection.table_exists(None, "release")? {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if !transaction.table_exists(None, "release")? {
            transaction.execute_batch(SCHEMA)?;
            transaction.execute("INSERT INTO release VALUES (?)", [VERSION])?;
        }
        transaction.commit()?;
    }
    connection.query_one("SELECT 1 FROM release WHERE version = ?", [VERSION], |_| Ok(()))
}

/// Drops the rows of files that have changed or gone, and reads the files that have no row.
fn update(
    connection: &mut Connection,
    folder: &Path,
    files: &[ScannedFile],
) -> rusqlite::Result<()> {
    let mut statement = connection.prepare("SELECT stamp FROM files ORDER BY stamp")?;
    let known: Vec<i64> = statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    drop(statement);

    let is_gone = |stamp: &&i64| files.binary_search_by_key(*stamp, |file| file.stamp).is_err();
    let gone = Vec::from_iter(known.iter().filter(is_gone).copied());
    let new = Vec::from_iter(files.iter().filter(|file| known.binary_search(&file.stamp).is_err()));
    if gone.is_empty() && new.is_empty() {
        return Ok(());
    }
    // A changed file's old row goes as its new one comes, or another copy could find neither.
    let mut batches = new.chunks(BATCH);
    replace(connection, folder, &gone, batches.next().unwrap_or_default())?;
    batches.try_for_each(|batch| replace(connection, folder, &[], batch))
}

/// Drops the rows with these stamps and adds those of these files, in one transaction.
fn replace(
    connection: &mut Connection,
    folder: &Path,
    gone: &[i64],
    files: &[&ScannedFile],
) -> rusqlite::Result<()> {
    let summaries = Vec::from_iter(files.iter().map(|file| summary(&folder.join(&file.name))));
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut forget = transaction.prepare("DELETE FROM files WHERE stamp = ?")?;
    gone.iter().try_for_each(|stamp| forget.execute([stamp]).map(drop))?;
    // Another copy may have indexed the same file meanwhile, under this stamp or another.
    let mut delete = transaction
        .prepare("DELETE FROM files WHERE modified = ? AND file = ? AND stage IS NOT NULL")?;
    let mut insert =
        transaction.prepare("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for (file, summary) in files.iter().zip(summaries) {
        let name = file.name.to_string_lossy();
        let modified = i64::try_from(file.modified.as_nanos()).unwrap_or(i64::MAX);
        let counted = summary.as_ref().ok().and_then(|summary| summary.counted);
        delete.execute(params![modified, name])?;
        insert.execute(params![
            file.stamp,
            name,
            modified,
            summary.as_ref().ok().map(|summary| summary.stage as u8),
            summary.as_ref().err(),
            counted.map(|(matchup, _)| write_matchup(matchup)),
            counted.map(|(_, tally)| (2 * tally.wins + tally.draws) as u8),
        ])?;
    }
    drop((forget, delete, insert));
    transaction.commit()
}

/// A file's summary, or else what is wrong with it.
fn summary(path: &Path) -> Result<GameSummary, String> {
    let bytes = bytes_of(path).map_err(|cause| cause.to_string())?;
    SavedGame::read_table(&bytes).map(|table| GameSummary::of(&table))
}

fn select(connection: &Connection, folder: &Path, query: GameQuery) -> rusqlite::Result<GameList> {
    // One transaction sees one state of the index, whatever other copies do.
    let connection = connection.unchecked_transaction()?;
    let count = |condition: &str| {
        let sql = format!("SELECT count(*) FROM files WHERE {condition}");
        connection.query_one(&sql, [], |row| Ok(row.get::<_, i64>(0)? as usize))
    };
    let listed = |condition: &str| {
        format!(
            "SELECT file, modified FROM files WHERE {condition} ORDER BY modified DESC, file DESC LIMIT ? OFFSET ?"
        )
    };
    let at_stage = |stage: Stage| format!("stage = {}", stage as u8);
    let sound = "stage IS NOT NULL";

    let page = [query.take, query.skip].map(|count| i64::try_from(count).unwrap_or(i64::MAX));
    let mut games = connection.prepare(&listed(&query.stage.map_or(sound.to_owned(), at_stage)))?;
    let latest = connection.query_one(&listed(sound), [1, 0], listed_game).optional()?;
    let mut damaged =
        connection.prepare("SELECT file, damage FROM files WHERE stage IS NULL ORDER BY file")?;
    let damage = |row: &Row<'_>| {
        let path = folder.join(row.get::<_, String>(0)?);
        Ok(SavedGame::damage(&shown(&path), &row.get::<_, String>(1)?))
    };
    let mut tallies = connection.prepare(
        "SELECT matchup, sum(half_points = 2), sum(half_points = 0), sum(half_points = 1)
         FROM files WHERE matchup IS NOT NULL GROUP BY matchup",
    )?;
    Ok(GameList {
        games: games.query_map(page, listed_game)?.collect::<Result<_, _>>()?,
        latest: latest.map(|game| game.name),
        total: count(sound)?,
        unfinished: count(&at_stage(Stage::Unfinished))?,
        tallies: tallies.query_map([], tally)?.collect::<Result<_, _>>()?,
        damaged: damaged.query_map([], damage)?.collect::<Result<_, _>>()?,
    })
}

fn listed_game(row: &Row<'_>) -> rusqlite::Result<ListedGame> {
    let name = stem(&row.get::<_, String>(0)?).unwrap_or_default().to_owned();
    Ok(ListedGame { name, modified: Duration::from_nanos(row.get::<_, i64>(1)?.cast_unsigned()) })
}

fn tally(row: &Row<'_>) -> rusqlite::Result<(Matchup, Tally)> {
    let matchup = read_matchup(&row.get::<_, String>(0)?).ok_or(rusqlite::Error::InvalidQuery)?;
    let count = |column| row.get(column).map(i64::cast_unsigned);
    Ok((matchup, Tally { wins: count(1)?, losses: count(2)?, draws: count(3)? }))
}

/// `renju 15x15 5 experience:2 true`.
fn write_matchup(Matchup { variant, opponent, changed_weights }: Matchup) -> String {
    let rule = variant.rule().name();
    format!("{rule} {} {} {opponent} {changed_weights}", variant.size(), variant.connect())
}

fn read_matchup(text: &str) -> Option<Matchup> {
    let [rule, size, connect, opponent, changed] = Vec::from_iter(text.split(' '))[..] else {
        return None;
    };
    let rule = rule.parse::<Variant>().ok()?.rule();
    Some(Matchup {
        variant: Variant::new(rule, size.parse().ok()?, connect.parse().ok()?).ok()?,
        opponent: opponent.parse().ok()?,
        changed_weights: changed.parse().ok()?,
    })
}
