//! A match's games for other programs: as SGF, or as PGN for rating tools.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use narabe_records::{Ending, GameResult, NodeId, ReadOptions, Record, read_each};
use narabe_rules::{Side, Variant};

use crate::{MatchError, MatchGame, Standings, Termination, Winner, locked_file};

/// An SGF or PGN file that gets each game as it ends.
#[derive(Debug)]
pub struct GameArchive {
    path: PathBuf,
    file: File,
    variant: Variant,
    text: GameWriter,
}

type GameWriter = fn(&MatchGame, Variant) -> String;

impl GameArchive {
    /// Starts an SGF file, or completes it if it holds the first part of the games so far.
    /// Any other file is refused, and left as it is.
    pub fn sgf(path: &Path, standings: &Standings) -> Result<GameArchive, MatchError> {
        GameArchive::open(path, standings, sgf, games_in_sgf)
    }

    /// The same for a file of the players and results in chess's notation, which rating tools read.
    pub fn pgn(path: &Path, standings: &Standings) -> Result<GameArchive, MatchError> {
        GameArchive::open(path, standings, pgn, |_, _| None)
    }

    /// `recorded_games` is asked about a file that does not begin as this release would write it.
    fn open(
        path: &Path,
        standings: &Standings,
        text: GameWriter,
        recorded_games: fn(&[u8], &[MatchGame]) -> Option<usize>,
    ) -> Result<GameArchive, MatchError> {
        let variant = standings.plan().variant;
        let games = standings.games();
        let text_of = |games: &[MatchGame]| -> String {
            games.iter().map(|game| text(game, variant)).collect()
        };
        let (mut file, written) =
            locked_file::open(path).map_err(|error| MatchError::file(path, error))?;
        let missing = match text_of(games).as_bytes().strip_prefix(&written[..]) {
            Some(rest) => Some(rest.to_vec()),
            None => recorded_games(&written, games).map(|count| text_of(&games[count..]).into()),
        };
        let missing = missing.ok_or_else(|| {
            MatchError::file(path, "it has other contents: delete it, or choose another name")
        })?;
        file.write_all(&missing).map_err(|error| MatchError::file(path, error))?;
        Ok(GameArchive { path: path.to_owned(), file, variant, text })
    }

    /// Adds a game.
    pub fn write(&mut self, game: &MatchGame) -> Result<(), MatchError> {
        let text = (self.text)(game, self.variant);
        self.file.write_all(text.as_bytes()).map_err(|error| MatchError::file(&self.path, error))
    }
}

/// How many games an SGF file holds, if they are the first of `games`. Another release may have
/// written them in other bytes.
fn games_in_sgf(file: &[u8], games: &[MatchGame]) -> Option<usize> {
    let file = file.trim_ascii();
    if !file.starts_with(b"(") || !file.ends_with(b")") {
        return None;
    }
    let mut count = 0;
    let mut all_alike = true;
    let read = read_each(file, &ReadOptions::default(), |record| {
        all_alike &= record.ok().zip(games.get(count)).is_some_and(|(record, game)| {
            record.info("GN") == Some(&game_name(game))
                && record.moves_to(record.end()) == game.moves
        });
        count += 1;
    });
    (read.is_ok() && all_alike).then_some(count)
}

fn game_name(game: &MatchGame) -> String {
    format!("Game {}", game.number)
}

fn sgf(game: &MatchGame, variant: Variant) -> String {
    let ending = match game.reason {
        Termination::Time => Ending::Time,
        Termination::Adjudication => Ending::Resignation,
        reason if reason.is_forfeit() => Ending::Forfeit,
        _ => Ending::Unstated,
    };
    let mut record = Record::new(variant);
    record.add_line(NodeId::ROOT, Side::Black, &game.moves);
    for (node, stats) in record.main_line().into_iter().skip(1).zip(&game.move_stats) {
        if let Some(stats) = stats {
            record.notes_mut(node).add_comment(&stats.to_string());
        }
    }
    record.set_player(Side::Black, &game.black);
    record.set_player(Side::White, &game.white);
    record.set_info("GN", game_name(game));
    record.set_info("ON", &game.opening_actions);
    if game.opening > 0 && game.opening_actions.is_empty() {
        record.set_info("NX", game.opening.to_string());
    }
    record.set_info("GC", &game.detail);
    record.set_result(Some(match game.result {
        Winner::Black => GameResult::Win(Side::Black, ending),
        Winner::White => GameResult::Win(Side::White, ending),
        Winner::Nobody => GameResult::Draw,
    }));
    record.to_sgf()
}

/// Black is written as chess's White: rating tools give that side the advantage of moving first.
fn pgn(game: &MatchGame, variant: Variant) -> String {
    let result = game.result.score();
    let tags = [
        ("Event", &variant.to_string()[..]),
        ("Round", &game.number.to_string()),
        ("White", &game.black),
        ("Black", &game.white),
        ("Result", result),
        ("Termination", &game.reason.to_string()),
    ]
    .map(|(tag, value)| {
        format!("[{tag} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    });
    format!("{}\n{result}\n\n", tags.concat())
}
