//! A match's games for other programs: as SGF, or as PGN for rating tools.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use narabe_records::{Ending, GameResult, NodeId, Record};
use narabe_rules::{Side, Variant};

use crate::journal::open_locked;
use crate::{Error, Played, Reason, Standings, Verdict};

/// An SGF or PGN file that gets each game as it ends.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    file: File,
    variant: Variant,
    text: Text,
}

type Text = fn(&Played, Variant) -> String;

impl Archive {
    /// Starts an SGF file, or completes it if it holds the first part of the games so far.
    /// Any other file is refused, and left as it is.
    pub fn sgf(path: &Path, standings: &Standings) -> Result<Archive, Error> {
        Archive::open(path, standings, sgf)
    }

    /// The same for a file of the players and results in chess's notation, which rating tools read.
    pub fn pgn(path: &Path, standings: &Standings) -> Result<Archive, Error> {
        Archive::open(path, standings, pgn)
    }

    fn open(path: &Path, standings: &Standings, text: Text) -> Result<Archive, Error> {
        let variant = standings.plan().variant;
        let games: String = standings.games().iter().map(|game| text(game, variant)).collect();
        let (mut file, written) = open_locked(path)?;
        let missing = games.as_bytes().strip_prefix(&written[..]);
        let missing = missing.ok_or_else(|| {
            Error::file(path, "it has other contents: delete it, or choose another name")
        })?;
        file.write_all(missing).map_err(|error| Error::file(path, error))?;
        Ok(Archive { path: path.to_owned(), file, variant, text })
    }

    /// Adds a game.
    pub fn write(&mut self, game: &Played) -> Result<(), Error> {
        let text = (self.text)(game, self.variant);
        self.file.write_all(text.as_bytes()).map_err(|error| Error::file(&self.path, error))
    }
}

fn sgf(game: &Played, variant: Variant) -> String {
    let ending = match game.reason {
        Reason::Time => Ending::Time,
        reason if reason.is_forfeit() => Ending::Forfeit,
        _ => Ending::Unstated,
    };
    let mut record = Record::new(variant);
    record.add_line(NodeId::ROOT, Side::Black, &game.moves);
    record.set_player(Side::Black, &game.black);
    record.set_player(Side::White, &game.white);
    record.set_info("GN", format!("Game {}", game.number));
    record.set_info("ON", &game.opening_actions);
    record.set_info("GC", &game.detail);
    record.set_result(Some(match game.result {
        Verdict::Black => GameResult::Win(Side::Black, ending),
        Verdict::White => GameResult::Win(Side::White, ending),
        Verdict::Draw => GameResult::Draw,
    }));
    record.to_sgf()
}

/// Black is written as chess's White: rating tools give that side the advantage of moving first.
fn pgn(game: &Played, variant: Variant) -> String {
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
