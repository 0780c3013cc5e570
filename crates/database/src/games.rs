//! The games themselves, each kept once.
//!
//! Two records are one game if their main lines pass through the same positions, and they do not
//! contradict each other on the players, the date, the round or the result. Formats differ in what
//! they hold, so a fact that one record lacks is no contradiction.

use narabe_records::{Format, GameResult, ReadOptions, Record, ReplayError, read};
use narabe_rules::{Phrase, Phrased, PositionKey, Side, phrase};
use narabe_session::database::FoundGame;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::codes::{Day, MoveCode, WinnerCode, scatter, variant_id};
use crate::players::{self, UNKNOWN};
use crate::{Database, Error, Result};

/// The import that holds the person's saved games.
pub(crate) const SAVED: u32 = 0;
/// The characters of an event, a round or a date that a list shows.
const LONGEST_FACT: usize = 120;

/// Each position of a main line, with the move that was made in it.
pub(crate) fn passage(
    record: &Record,
) -> std::result::Result<Vec<(PositionKey, MoveCode)>, ReplayError> {
    let mut passage = Vec::with_capacity(64);
    let mut last = None;
    for visit in record.walk_main_line() {
        let visit = visit?;
        // A position that is edited away ends a stretch of play, unless it was only a set-up.
        if let Some((reached, true)) = last.filter(|_| visit.is_edit) {
            passage.push((reached, MoveCode::END));
        }
        if let Some(turn) = visit.turn {
            passage.push((visit.before.key(), MoveCode::of(&visit.before, turn.play)));
        }
        if visit.turn.is_some() || visit.is_edit || last.is_none() {
            last = Some((visit.after.key(), visit.turn.is_some()));
        }
    }
    passage.extend(last.map(|(reached, _)| (reached, MoveCode::END)));
    Ok(passage)
}

/// Reads back a game's SGF.
pub(crate) fn parse(sgf: &[u8]) -> Result<Record> {
    let mut options = ReadOptions::default();
    options.format = Some(Format::Sgf);
    Ok(read(sgf, &options)?.into_first()?)
}

/// A record that is fit to be kept as a game.
pub(crate) struct NewGame {
    pub(crate) record: Record,
    line: i64,
    pub(crate) positions: usize,
    /// Whether the record states its result. If not, it has been given the board's.
    states_result: bool,
}

impl NewGame {
    pub(crate) fn of(mut record: Record) -> std::result::Result<NewGame, Phrase> {
        let passage = passage(&record).map_err(|error| error.phrase())?;
        let is_empty = |node| record.turn(node).is_none() && record.notes(node).setup.is_empty();
        if passage.len() == 1 && record.main_line().into_iter().all(is_empty) {
            return Err(phrase!("database.no-move", "the game has no move"));
        }
        let states_result = record.result().is_some();
        if !states_result && let Some(result) = result_on_the_board(&record) {
            record.set_result(Some(result));
        }
        record.settle_rule();
        let line = passage.iter().fold(0, |hash, (key, _)| scatter(hash ^ key.0)).cast_signed();
        Ok(NewGame { record, line, positions: passage.len(), states_result })
    }
}

fn result_on_the_board(record: &Record) -> Option<GameResult> {
    let game = record.game().or_else(|_| {
        let mut relaxed = record.clone();
        relaxed.relax_rule();
        relaxed.game()
    });
    game.ok()?.outcome().map(GameResult::from)
}

/// What tells games of the same moves apart.
#[derive(Clone, PartialEq, Eq)]
struct Facts {
    players: [u32; 2],
    day: Day,
    winner: WinnerCode,
    round: Option<String>,
}

impl Facts {
    fn of(connection: &Connection, record: &Record) -> Result<Facts> {
        let player = |side| players::id_of(connection, record.player(side));
        Ok(Facts {
            players: [player(Side::Black)?, player(Side::White)?],
            day: record.info("DT").map(Day::read).unwrap_or_default(),
            winner: WinnerCode::of(record.result()),
            round: fact(record, "RO"),
        })
    }

    fn in_row(row: &Row<'_>) -> rusqlite::Result<Facts> {
        Ok(Facts {
            players: [row.get(1)?, row.get(2)?],
            day: Day(row.get(3)?),
            winner: WinnerCode(row.get(4)?),
            round: row.get(5)?,
        })
    }

    /// All that the two say, unless they contradict each other.
    fn joined(&self, other: &Facts) -> Option<Facts> {
        fn either<T: PartialEq + Clone>(one: &T, other: &T, unknown: T) -> Option<T> {
            let known = if *one == unknown { other } else { one };
            (*other == unknown || other == known).then(|| known.clone())
        }
        let player = |at: usize| either(&self.players[at], &other.players[at], UNKNOWN);
        Some(Facts {
            players: [player(0)?, player(1)?],
            day: self.day.agrees_with(other.day).then(|| self.day.max(other.day))?,
            winner: either(&self.winner, &other.winner, WinnerCode(0))?,
            round: either(&self.round, &other.round, None)?,
        })
    }
}

fn fact(record: &Record, name: &str) -> Option<String> {
    let text = record.info(name)?.trim();
    (!matches!(text, "?" | "-")).then(|| text.chars().take(LONGEST_FACT).collect())
}

/// What became of a game.
pub(crate) struct Kept {
    pub(crate) id: u32,
    pub(crate) is_new: bool,
}

/// Gives a game to an import. No saved game is the duplicate of another: each was really played.
pub(crate) fn keep(
    connection: &Connection,
    import: u32,
    game: &NewGame,
    sgf: &str,
) -> Result<Kept> {
    let record = &game.record;
    let facts = Facts::of(connection, record)?;
    let winner = if game.states_result { facts.winner } else { WinnerCode(0) };
    let stated = Facts { winner, ..facts.clone() };
    let kept = match same_game(connection, game.line, &stated, import == SAVED)? {
        Some((id, known)) => {
            if let Some(joined) = known.joined(&stated).filter(|joined| *joined != known) {
                complete(connection, id, record, &known, &joined)?;
            }
            Kept { id, is_new: false }
        }
        None => {
            let Facts { players: [black, white], day, winner, round } = facts;
            let mut add = connection.prepare_cached(
                "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?;
            let id = add.insert(params![
                game.line,
                variant_id(connection, record.variant())?,
                black,
                white,
                day.0,
                winner.0,
                record.moves_to(record.end()).len() as u32,
                round,
                fact(record, "EV"),
                fact(record, "DT"),
                sgf
            ])?;
            Kept { id: id as u32, is_new: true }
        }
    };
    let mut hold = connection.prepare_cached("INSERT OR IGNORE INTO holdings VALUES (?, ?)")?;
    hold.execute([import, kept.id])?;
    Ok(kept)
}

/// The game that a record is another copy of: one that says all that it says, if there is one.
fn same_game(
    connection: &Connection,
    line: i64,
    facts: &Facts,
    is_saved: bool,
) -> Result<Option<(u32, Facts)>> {
    const SELECT: &str = "SELECT id, black, white, day, winner, round FROM games WHERE line = ?1";
    let [black, white] = facts.players;
    let [day, month, year, _] = facts.day.vaguer().map(|day| day.0);
    // One short line can be that of thousands of games, so the index narrows them where it can.
    let (conditions, values): (&str, &[u32]) = match facts.players {
        [UNKNOWN, _] | [_, UNKNOWN] => ("", &[]),
        _ if day == month => (" AND black IN (?2, 0) AND white IN (?3, 0)", &[black, white]),
        _ => (
            " AND black IN (?2, 0) AND white IN (?3, 0) AND day IN (?4, ?5, ?6, 0)",
            &[black, white, day, month, year],
        ),
    };
    let unsaved = " AND NOT EXISTS (SELECT 1 FROM holdings WHERE import = 0 AND game = id)";
    let sql = [SELECT, conditions, if is_saved { unsaved } else { "" }].concat();
    let mut select = connection.prepare_cached(&sql)?;
    let values = [line].into_iter().chain(values.iter().map(|&value| value.into()));
    let mut rows = select.query(rusqlite::params_from_iter(values))?;
    let mut vaguer = None;
    while let Some(row) = rows.next()? {
        let known = Facts::in_row(row)?;
        match known.joined(facts) {
            Some(joined) if joined == known => return Ok(Some((row.get(0)?, known))),
            Some(_) if vaguer.is_none() => vaguer = Some((row.get(0)?, known)),
            _ => {}
        }
    }
    Ok(vaguer)
}

/// Gives a game the facts that only its duplicate has.
fn complete(
    connection: &Connection,
    id: u32,
    duplicate: &Record,
    known: &Facts,
    joined: &Facts,
) -> Result<()> {
    let mut record = parse(sgf_of(connection, id)?.as_bytes())?;
    let learnt = [
        ("PB", known.players[0] != joined.players[0]),
        ("PW", known.players[1] != joined.players[1]),
        ("DT", known.day != joined.day),
        ("RE", known.winner != joined.winner),
        ("RO", known.round != joined.round),
        ("EV", record.info("EV").is_none()),
    ];
    for (name, _) in learnt.into_iter().filter(|fact| fact.1) {
        record.set_info(name, duplicate.info(name).unwrap_or_default());
    }
    let Facts { players: [black, white], day, winner, round } = joined;
    let mut update = connection.prepare_cached(
        "UPDATE games SET black = ?, white = ?, day = ?, winner = ?, round = ?, event = ?, date = ?, sgf = ?
         WHERE id = ?",
    )?;
    let [event, date] = ["EV", "DT"].map(|name| fact(&record, name));
    update.execute(params![
        black,
        white,
        day.0,
        winner.0,
        round,
        event,
        date,
        record.to_sgf(),
        id
    ])?;
    Ok(())
}

pub(crate) fn sgf_of(connection: &Connection, id: u32) -> Result<String> {
    let mut select = connection.prepare_cached("SELECT sgf FROM games WHERE id = ?")?;
    let sgf = select.query_one([id], |row| row.get(0)).optional()?;
    sgf.ok_or_else(|| Error(phrase!("database.no-game", "the database has no game {id}", id)))
}

/// A game's line in a list, but for its next move.
pub(crate) fn entry(connection: &Connection, id: u32) -> Result<FoundGame> {
    let mut select = connection.prepare_cached(
        "SELECT (SELECT name FROM players WHERE id = black), (SELECT name FROM players WHERE id = white),
                event, date, winner, moves
         FROM games WHERE id = ?",
    )?;
    let (black, white, event, date, winner, moves) =
        select.query_one([id], |row| row.try_into())?;
    let result = WinnerCode(winner).winner();
    Ok(FoundGame { id, black, white, event, date, result, moves, next: None })
}

impl Database {
    /// A game, as it was played.
    pub fn game(&self, id: u32) -> Result<Record> {
        parse(sgf_of(&self.connection, id)?.as_bytes())
    }
}
