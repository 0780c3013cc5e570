//! The inverted index from a position to the games that pass through it.
//!
//! As in a log-structured merge tree, games are indexed in *runs* that are sorted in memory and
//! written in order, so an import costs the same for each game however many there are. A query reads
//! one *block* of each run. A run is never edited: it is built again from its games.
//!
//! A *term* is a position, or a position with a player and their colour. A run lists the newest
//! [`MOST_LISTED`] games of a term, and only counts the others, by move, result and year. A position
//! with such counts is *crowded*, and only it has terms for its players.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use narabe_rules::{PositionKey, Side};
use narabe_session::database::Results;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::codes::{Day, MoveCode, WinnerCode, scatter};
use crate::games::{parse, passage};
use crate::players::UNKNOWN;

/// How many of a position's games can be listed.
pub const MOST_LISTED: usize = 100;
/// The positions of a full run. Sorting them takes some 50 MB.
pub(crate) const RUN: usize = if cfg!(test) { 3600 } else { 2_000_000 };
/// Small runs are merged up to this size, which is still quick to build again.
const LARGEST_MERGE: usize = RUN / 4;
/// About how many postings a block has.
const BLOCK: usize = 400;
/// The bits of a block's id that hold its number in the run.
const BLOCK_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Term(#[serde(with = "postcard::fixint::le")] u64);

/// The colours that one player had in a game. An engine can meet itself.
#[derive(Clone, Copy)]
enum Role {
    Black = 1,
    White = 2,
    Both = 3,
}

impl Term {
    /// A key is the least of eight hashes, so keys are not spread evenly.
    fn of(key: PositionKey) -> Term {
        Term(scatter(key.0))
    }

    fn with(self, player: u32, role: Role) -> Term {
        Term(scatter(self.0 ^ scatter(u64::from(player) << 2 | role as u64)))
    }

    fn block_id(self, run: &Run) -> i64 {
        let number = (u128::from(self.0) * u128::from(run.blocks)) >> 64;
        i64::from(run.last_game) << BLOCK_BITS | number as i64
    }
}

/// What a query needs to know of a game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) id: u32,
    day: Day,
    winner: WinnerCode,
    players: [u32; 2],
}

impl Header {
    fn newest_first(&self) -> Reverse<(Day, u32)> {
        Reverse((self.day, self.id))
    }

    fn roles(&self) -> impl Iterator<Item = (u32, Role)> + use<> {
        let roles = match self.players {
            [black, white] if black == white => [(black, Role::Both), (UNKNOWN, Role::Both)],
            [black, white] => [(black, Role::Black), (white, Role::White)],
        };
        roles.into_iter().filter(|role| role.0 != UNKNOWN)
    }
}

/// A game at a term.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Posting {
    term: Term,
    pub(crate) next: MoveCode,
    pub(crate) game: Header,
}

/// Games at a term that are not listed.
#[derive(Serialize, Deserialize)]
struct Count {
    next: MoveCode,
    winner: WinnerCode,
    year: u16,
    games: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Block {
    postings: Vec<Posting>,
    counts: Vec<(Term, Vec<Count>)>,
}

struct Run {
    last_game: u32,
    positions: usize,
    blocks: u32,
    is_stale: bool,
}

fn runs(connection: &Connection) -> Result<Vec<Run>> {
    let mut select = connection.prepare_cached("SELECT * FROM runs ORDER BY last_game")?;
    let runs = select.query_map([], |row| {
        let (last_game, positions, blocks, is_stale): (_, u32, _, _) = row.try_into()?;
        Ok(Run { last_game, positions: positions as usize, blocks, is_stale })
    })?;
    Ok(runs.collect::<rusqlite::Result<_>>()?)
}

/// Indexes the games that no run covers yet, together with the runs before them that are no larger.
pub(crate) fn add_new_games(connection: &Connection) -> Result<()> {
    let mut runs = runs(connection)?;
    let covered = |runs: &[Run]| runs.last().map_or(0, |run| run.last_game);
    let (last, positions): (Option<u32>, u32) = connection.query_one(
        "SELECT max(id), coalesce(sum(moves + 1), 0) FROM games WHERE id > ?",
        [covered(&runs)],
        |row| row.try_into(),
    )?;
    let Some(last) = last else { return Ok(()) };
    let mut positions = positions as usize;
    while let Some(run) = runs
        .pop_if(|run| run.positions <= 2 * positions && run.positions + positions <= LARGEST_MERGE)
    {
        positions += run.positions;
        remove(connection, &run)?;
    }
    build(connection, covered(&runs), last)
}

/// Builds again each run in which a game has changed or gone.
pub(crate) fn renew_stale_runs(connection: &Connection) -> Result<()> {
    let mut after = 0;
    for run in runs(connection)? {
        if run.is_stale {
            remove(connection, &run)?;
            build(connection, after, run.last_game)?;
        }
        after = run.last_game;
    }
    Ok(())
}

fn remove(connection: &Connection, run: &Run) -> Result<()> {
    let ids = [Term(u64::MIN), Term(u64::MAX)].map(|term| term.block_id(run));
    connection.execute("DELETE FROM blocks WHERE id BETWEEN ? AND ?", ids)?;
    connection.execute("DELETE FROM runs WHERE last_game = ?", [run.last_game])?;
    Ok(())
}

/// A posting while it is sorted: its game is a place in the run's headers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    term: Term,
    game: u32,
    next: MoveCode,
}

/// Writes the run of the games after one id, and up to another.
fn build(connection: &Connection, after: u32, last_game: u32) -> Result<()> {
    let (headers, mut hits) = read_games(connection, after, last_game)?;
    if hits.is_empty() {
        return Ok(());
    }
    hits.sort_unstable();
    // Passes and edits can bring a game back to a position.
    hits.dedup_by_key(|hit| (hit.term, hit.game));
    let positions = hits.len();
    let crowded = hits.chunk_by(|a, b| a.term == b.term).filter(|hits| hits.len() > MOST_LISTED);
    let mut by_player = Vec::from_iter(crowded.flatten().flat_map(|&hit| {
        let roles = headers[hit.game as usize].roles();
        roles.map(move |(player, role)| Hit { term: hit.term.with(player, role), ..hit })
    }));
    by_player.sort_unstable();

    let blocks = (positions + by_player.len()).div_ceil(BLOCK) as u32;
    let run = Run { last_game, positions, blocks, is_stale: false };
    connection
        .execute("INSERT INTO runs VALUES (?, ?, ?, 0)", [last_game, positions as u32, blocks])?;
    let mut insert = connection.prepare_cached("INSERT INTO blocks VALUES (?, ?)")?;
    let mut lists = [&mut hits[..], &mut by_player[..]];
    for id in Term(u64::MIN).block_id(&run)..=Term(u64::MAX).block_id(&run) {
        let mut block = Block::default();
        for list in &mut lists {
            let length = list.iter().take_while(|hit| hit.term.block_id(&run) == id).count();
            let own = list.split_off_mut(..length).unwrap_or_default();
            own.chunk_by_mut(|a, b| a.term == b.term).for_each(|hits| block.add(hits, &headers));
        }
        insert.execute((id, postcard::to_allocvec(&block)?))?;
    }
    Ok(())
}

fn read_games(connection: &Connection, after: u32, last: u32) -> Result<(Vec<Header>, Vec<Hit>)> {
    let mut select = connection
        .prepare("SELECT id, day, winner, black, white, sgf FROM games WHERE id > ? AND id <= ?")?;
    let mut rows = select.query([after, last])?;
    let (mut headers, mut hits) = (Vec::new(), Vec::new());
    while let Some(row) = rows.next()? {
        let (id, day, winner, black, white, sgf): (_, _, _, _, _, String) = row.try_into()?;
        let game = headers.len() as u32;
        let passage = passage(&parse(sgf.as_bytes())?)?;
        hits.extend(passage.into_iter().map(|(key, next)| Hit { term: Term::of(key), game, next }));
        headers.push(Header {
            id,
            day: Day(day),
            winner: WinnerCode(winner),
            players: [black, white],
        });
    }
    Ok((headers, hits))
}

impl Block {
    /// Takes all the hits of one term.
    fn add(&mut self, hits: &mut [Hit], headers: &[Header]) {
        let header = |hit: &Hit| headers[hit.game as usize];
        if hits.len() > MOST_LISTED {
            hits.select_nth_unstable_by_key(MOST_LISTED, |hit| header(hit).newest_first());
        }
        let (listed, others) = hits.split_at(hits.len().min(MOST_LISTED));
        let posting = |hit: &Hit| Posting { term: hit.term, next: hit.next, game: header(hit) };
        self.postings.extend(listed.iter().map(posting));
        let mut counts = BTreeMap::new();
        for hit in others {
            *counts.entry((hit.next, header(hit).winner, header(hit).day.year())).or_default() += 1;
        }
        if let Some(hit) = others.first() {
            let count = |((next, winner, year), games)| Count { next, winner, year, games };
            self.counts.push((hit.term, counts.into_iter().map(count).collect()));
        }
    }

    /// The part of a run that is about one term.
    fn read(connection: &Connection, run: &Run, term: Term) -> Result<Block> {
        let mut select = connection.prepare_cached("SELECT data FROM blocks WHERE id = ?")?;
        let data: Option<Vec<u8>> =
            select.query_one([term.block_id(run)], |row| row.get(0)).optional()?;
        let mut block: Block = postcard::from_bytes(&data.unwrap_or_default())?;
        block.postings.retain(|posting| posting.term == term);
        block.counts.retain(|counts| counts.0 == term);
        Ok(block)
    }
}

/// Which games count.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    /// With the colour that they must have had.
    pub(crate) player: Option<(u32, Option<Side>)>,
    /// The first year, or 0.
    pub(crate) since: u16,
}

/// The games of a position.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) by_move: BTreeMap<MoveCode, Results>,
    /// Up to [`MOST_LISTED`].
    pub(crate) newest: Vec<Posting>,
}

pub(crate) fn find(connection: &Connection, key: PositionKey, query: Query) -> Result<Found> {
    let term = Term::of(key);
    let mut found = Found::default();
    for run in runs(connection)? {
        let mut block = Block::read(connection, &run, term)?;
        match query.player {
            None => found.add(block, query.since),
            Some((player, color)) if block.counts.is_empty() => {
                let had = |game: &Header, side: Side| game.players[side as usize] == player;
                let sides =
                    Side::BOTH.into_iter().filter(|&side| color.is_none_or(|it| it == side));
                block.postings.retain(|it| sides.clone().any(|side| had(&it.game, side)));
                found.add(block, query.since);
            }
            Some((player, color)) => {
                let roles: &[Role] = match color {
                    None => &[Role::Black, Role::White, Role::Both],
                    Some(Side::Black) => &[Role::Black, Role::Both],
                    Some(Side::White) => &[Role::White, Role::Both],
                };
                for &role in roles {
                    found.add(Block::read(connection, &run, term.with(player, role))?, query.since);
                }
            }
        }
    }
    found.newest.sort_unstable_by_key(|posting| posting.game.newest_first());
    found.newest.truncate(MOST_LISTED);
    Ok(found)
}

impl Found {
    fn add(&mut self, block: Block, since: u16) {
        for posting in block.postings.into_iter().filter(|it| it.game.day.year() >= since) {
            *self.by_move.entry(posting.next).or_default() += posting.game.winner.results(1);
            self.newest.push(posting);
        }
        for count in block.counts.iter().flat_map(|it| &it.1).filter(|it| it.year >= since) {
            *self.by_move.entry(count.next).or_default() +=
                count.winner.results(count.games.into());
        }
    }
}
