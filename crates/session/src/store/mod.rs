//! The folder of saved games: one SGF file a game.

mod lock;
mod slot;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use narabe_records::{ReadOptions, read};
use narabe_rules::Variant;

pub(crate) use lock::lock;
pub(crate) use slot::Slot;

use crate::Table;
use narabe_players::{Opponent, Tally};

/// No saved game comes near this many bytes.
const LARGEST_FILE: u64 = 4 << 20;

/// Why a game cannot be saved or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StoreError {
    #[error("there is no folder for saved games: set NARABE_HOME to one")]
    NoHome,
    #[error("cannot save the game in {}: {cause}", folder.display())]
    Save { folder: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot use {}: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
}

/// A game that was read from a store.
#[derive(Debug)]
#[non_exhaustive]
pub struct SavedGame {
    /// Its file.
    pub path: PathBuf,
    /// When it was last saved.
    pub modified: SystemTime,
    /// The game, as it was left.
    pub table: Table,
    pub(crate) slot: Slot,
}

/// All that a store holds.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The games, the one saved last first.
    pub games: Vec<SavedGame>,
    /// The files that were skipped. They are left as they are.
    pub damaged: Vec<StoreError>,
}

impl Listing {
    /// The person's results, by game and by opponent with its level.
    pub fn tallies(&self) -> BTreeMap<(Variant, Opponent), Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for table in self
            .games
            .iter()
            .map(|game| &game.table)
            .filter(|t| t.setup().host == Opponent::Human && t.result().is_some())
        {
            let tally = tallies.entry((table.game().variant(), table.setup().guest)).or_default();
            *tally = *tally + table.tally();
        }
        tallies
    }
}

/// The folder of saved games. Any number of running copies can share it.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// The folder `games` in `home`. It is made when the first game is saved.
    pub fn at(home: &Path) -> Store {
        Store { folder: Some(home.join("games")) }
    }

    /// The user's own: under `NARABE_HOME`, or else where the system keeps programs' data.
    pub fn of_user() -> Store {
        let named = std::env::var_os("NARABE_HOME").filter(|home| !home.is_empty());
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("narabe"));
        let home = named.map(PathBuf::from).or_else(usual);
        home.map_or(Store { folder: None }, |home| Store::at(&home))
    }

    /// Where the games are.
    pub fn folder(&self) -> Result<&Path, StoreError> {
        self.folder.as_deref().ok_or(StoreError::NoHome)
    }

    /// Reads every game.
    pub fn list(&self) -> Result<Listing, StoreError> {
        let folder = self.folder()?;
        let unreadable = |cause| StoreError::Read { path: folder.to_owned(), cause };
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Listing::default()),
            entries => entries.map_err(unreadable)?,
        };
        let paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = paths.map_err(unreadable)?;
        paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf")));
        paths.sort();

        let mut listing = Listing::default();
        for path in paths {
            match self.open(&path) {
                Ok(game) => listing.games.push(game),
                Err(error) => listing.damaged.push(error),
            }
        }
        listing.games.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        Ok(listing)
    }

    /// Reads one saved game. If it is resumed, a file outside the store is left as it is.
    pub fn open(&self, path: &Path) -> Result<SavedGame, StoreError> {
        let (bytes, modified) =
            read_file(path).map_err(|cause| StoreError::Read { path: path.to_owned(), cause })?;
        let damaged = |cause| StoreError::Damaged { path: path.to_owned(), cause };
        let record = read(&bytes, &ReadOptions::for_path(path))
            .and_then(|collection| collection.into_first())
            .map_err(|error| damaged(error.to_string()))?;
        let table = Table::from_record(&record).map_err(damaged)?;
        let slot = Slot::of_saved(path, record.info("DT").unwrap_or_default(), &table);
        Ok(SavedGame { path: path.to_owned(), modified, table, slot })
    }

    pub(crate) fn save(&self, slot: &mut Slot, table: &Table) -> Result<(), StoreError> {
        let folder = self.folder()?;
        (slot.save(folder, table))
            .map_err(|cause| StoreError::Save { folder: folder.to_owned(), cause })
    }
}

fn read_file(path: &Path) -> io::Result<(Vec<u8>, SystemTime)> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        Err(io::Error::other("it is not a file"))
    } else if metadata.len() > LARGEST_FILE {
        Err(io::Error::other("it is too large to be a saved game"))
    } else {
        Ok((fs::read(path)?, metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
    }
}
