//! What a page can have the database do, and what comes of it.

use std::ops::ControlFlow;

use narabe_records::Loss;
use narabe_rules::{Position, Rule, Variant};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Exploration, GameFilter, Holdings, ImportCounts, Skipped};

/// Hears of an import's progress, and can stop it.
pub type Progress<'a> = dyn FnMut(ImportCounts) -> ControlFlow<()> + 'a;

/// A request to the database.
#[derive(Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is told of in docs/reference/messages.md")]
pub enum DatabaseTask {
    Explore {
        position: Position,
        filter: GameFilter,
        listed: usize,
    },
    Players {
        text: String,
    },
    Game {
        id: u32,
        position: Position,
    },
    Imports,
    Import {
        files: Vec<ImportFile>,
        /// For the records that name none.
        #[serde(serialize_with = "write_rule", deserialize_with = "read_rule")]
        rule: Rule,
        /// Whether more of the last file's folder is to come.
        goes_on: bool,
    },
    Remove {
        import: u32,
    },
    Export {
        format: GamesFormat,
        filter: GameFilter,
        /// Its variant is that of a tree.
        position: Position,
        /// Whether only the games that pass through the position are wanted.
        here: bool,
    },
}

/// The answer to a [`DatabaseTask`].
#[derive(Debug)]
#[allow(missing_docs, reason = "each answers the task of its name")]
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum DatabaseReply {
    Explored { position: Position, exploration: Exploration },
    Players(Vec<String>),
    Game { sgf: String, moves: usize },
    Imports { holdings: Holdings, variants: Vec<Variant> },
    Imported { counts: ImportCounts, skipped: Vec<Skipped>, is_kept: bool },
    Removed,
    Exported { bytes: Vec<u8>, dropped: Vec<Loss> },
}

/// A file from a page.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportFile {
    /// Its name, or in a folder that was chosen, its path from that folder's name on.
    pub path: String,
    pub(crate) base64: String,
}

/// What a page can export games as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GamesFormat {
    /// SGF, game by game.
    Sgf,
    /// SGF, as one tree.
    Tree,
    /// RenLib's.
    Lib,
    /// Yixin's and Rapfi's.
    Db,
}

fn write_rule<S: Serializer>(rule: &Rule, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(rule.name())
}

fn read_rule<'de, D: Deserializer<'de>>(input: D) -> Result<Rule, D::Error> {
    String::deserialize(input)?.parse().map(Variant::rule).map_err(de::Error::custom)
}
