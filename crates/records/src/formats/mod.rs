//! The file formats: one module for each.

pub(crate) mod bdt;
pub(crate) mod contest;
pub(crate) mod db;
pub(crate) mod linear;
mod link;
pub(crate) mod moves;
pub(crate) mod piskvork;
pub(crate) mod playok;
pub(crate) mod pos;
pub(crate) mod puzzle_set;
pub(crate) mod renlib;
pub(crate) mod rule_names;
pub(crate) mod sav;
pub(crate) mod sgf;
pub(crate) mod sniff;
pub(crate) mod xml;

use std::fmt;
use std::path::Path;

use narabe_rules::{Phrase, Phrased, phrase};

use crate::{ReadError, Record};

/// Takes each game of a file as it is read. An error ends the reading.
pub(crate) type Sink<'a> = dyn FnMut(Result<Record, ReadError>) -> Result<(), ReadError> + 'a;

/// A format of game records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// SGF, the one format that holds all of a [`Record`].
    Sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// Gomocup's older `.rec`; read only.
    Rec,
    /// RenLib's `.lib`.
    Lib,
    /// RenLib's `.pos`.
    Pos,
    /// Yixin's `.sav`.
    Sav,
    /// Moves in plain text, one game a line.
    Moves,
    /// PlayOK's export; read only.
    PlayOk,
    /// The XML of RenjuNet and of RenjuOffline; read only.
    Xml,
    /// The position database of Yixin and Rapfi, `.db`.
    Db,
    /// A set of puzzles in JSON; read only.
    PuzzleSet,
    /// The record of China's computer games contest; read only.
    Contest,
    /// ShowRenju's `.bdt`; read only.
    Bdt,
    /// Links of Gomocalc, RenjuPortal and Renju Note; read only.
    Link,
}

impl Format {
    /// The format with this extension, in any letter case and without the dot.
    pub fn of_extension(extension: &str) -> Option<Format> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "sgf" => Format::Sgf,
            "psq" => Format::Psq,
            "rec" => Format::Rec,
            "lib" => Format::Lib,
            "pos" => Format::Pos,
            "sav" => Format::Sav,
            "txt" | "moves" => Format::Moves,
            "pgn" => Format::PlayOk,
            "xml" | "rif" => Format::Xml,
            "db" => Format::Db,
            "json" => Format::PuzzleSet,
            "bdt" => Format::Bdt,
            _ => return None,
        })
    }

    /// A short name that stays the same: `sgf`, `psq`, `moves`, `playok`.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Sgf => "sgf",
            Format::Psq => "psq",
            Format::Rec => "rec",
            Format::Lib => "lib",
            Format::Pos => "pos",
            Format::Sav => "sav",
            Format::Moves => "moves",
            Format::PlayOk => "playok",
            Format::Xml => "xml",
            Format::Db => "db",
            Format::PuzzleSet => "puzzles",
            Format::Contest => "contest",
            Format::Bdt => "bdt",
            Format::Link => "link",
        }
    }

    /// Whether records can be written in this format.
    pub fn is_writable(self) -> bool {
        use Format::*;
        matches!(self, Sgf | Psq | Lib | Pos | Sav | Moves | Db)
    }

    /// Whether a file that is written in this format takes every game, and not only the first.
    pub fn holds_many_games(self) -> bool {
        matches!(self, Format::Sgf | Format::Moves | Format::Db)
    }

    /// The format that a file's extension names, or the one before `.gz`.
    pub(crate) fn of_path(path: &Path) -> Option<Format> {
        let is_packed = path.extension()?.eq_ignore_ascii_case("gz");
        let path = if is_packed { Path::new(path.file_stem()?) } else { path };
        Format::of_extension(path.extension()?.to_str()?)
    }
}

impl Phrased for Format {
    fn phrase(&self) -> Phrase {
        match self {
            Format::Moves => phrase!("format.moves", "a move list"),
            Format::PlayOk => phrase!("format.playok", "a PlayOK export"),
            Format::PuzzleSet => phrase!("format.puzzle-set", "a puzzle set"),
            Format::Contest => phrase!("format.contest", "a contest record"),
            Format::Link => phrase!("format.link", "a link"),
            Format::Sgf | Format::Xml => {
                phrase!("format.named", "{name}", name = self.name().to_uppercase())
            }
            _ => phrase!("format.named", "{name}", name = format!(".{}", self.name())),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}
