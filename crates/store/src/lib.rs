//! The home folder: an SGF file for each game and study, the games' index in SQLite, and journals.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.

mod games;
mod index;
mod journal;
mod lock;
mod scan;
mod studies;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use narabe_rules::phrase;
use narabe_session::{
    GameList, GameQuery, Journal, SavedGame, Storage, StorageError, StudyStorage,
};
use narabe_study::puzzles::lines::Kind;

/// A [`Storage`] on disk. Any number of running copies can share it.
#[derive(Clone, Debug)]
pub struct Store {
    home: Option<PathBuf>,
}

impl Store {
    /// The store in the folder `home`, which is made when something is first saved.
    pub fn at(home: &Path) -> Store {
        Store { home: Some(home.to_owned()) }
    }

    /// The user's own: under `NARABE_HOME`, or else where the system keeps programs' data.
    pub fn of_user() -> Store {
        let named = std::env::var_os("NARABE_HOME").filter(|home| !home.is_empty());
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("narabe"));
        Store { home: named.map(PathBuf::from).or_else(usual) }
    }

    /// Where the games are.
    pub fn games_folder(&self) -> Result<PathBuf, StorageError> {
        Ok(self.home()?.join("games"))
    }

    /// Where the database of games and libraries is.
    pub fn database_file(&self) -> Result<PathBuf, StorageError> {
        Ok(self.home()?.join("database.sqlite"))
    }

    /// The file of the saved game with this name, if there is one.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        games::find(&self.games_folder().ok()?, name)
    }

    /// Reads a saved game from any file. If it is resumed, a file outside the store is left as it is.
    pub fn open(&self, path: &Path) -> Result<SavedGame, StorageError> {
        let mut game = games::read(path)?;
        game.name = self.games_folder().ok().and_then(|folder| games::name_in(&folder, path));
        Ok(game)
    }

    fn home(&self) -> Result<&Path, StorageError> {
        let no_home = || {
            phrase!(
                "storage.no-home",
                "there is no folder for saved games and puzzles: set NARABE_HOME to one"
            )
        };
        self.home.as_deref().ok_or_else(|| StorageError(no_home()))
    }

    fn journal_path(&self, kind: Kind) -> Result<PathBuf, StorageError> {
        let is_of_puzzles =
            [Kind::PUZZLES, Kind::PROGRESS, Kind::ATTEMPTS].iter().any(|it| it.0 == kind.0);
        let folder = if is_of_puzzles { "puzzles" } else { kind.0 };
        Ok(self.home()?.join(folder).join(kind.0).with_extension("txt"))
    }
}

impl Storage for Store {
    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn read_game(&self, name: &str) -> Result<Option<SavedGame>, StorageError> {
        let Some(path) = games::find(&self.games_folder()?, name) else { return Ok(None) };
        let mut game = games::read(&path)?;
        game.name = Some(name.to_owned());
        Ok(Some(game))
    }

    fn write_game(
        &self,
        name: &str,
        sgf: &str,
        previous: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        let folder = self.games_folder()?;
        games::write(&folder, name, sgf, previous).map_err(|cause| {
            StorageError(phrase!(
                "storage.save-game",
                "cannot save the game in {folder}: {cause}",
                folder = shown(&folder),
                cause
            ))
        })
    }

    fn backdate_game(&self, name: &str, modified: Duration) {
        let open = |path| std::fs::File::options().write(true).open(path).ok();
        if let Some(file) = self.path_of(name).and_then(open)
            && let Some(time) = SystemTime::UNIX_EPOCH.checked_add(modified)
        {
            // The time only orders the list of games.
            let _ = file.set_modified(time);
        }
    }

    fn delete_game(&self, name: &str) -> Result<(), StorageError> {
        let Some(path) = games::find(&self.games_folder()?, name) else { return Ok(()) };
        std::fs::remove_file(&path).map_err(|cause| {
            StorageError(phrase!(
                "storage.delete",
                "cannot delete {path}: {cause}",
                path = shown(&path),
                cause
            ))
        })
    }

    fn list_games(&self, query: GameQuery) -> Result<GameList, StorageError> {
        let folder = self.games_folder()?;
        let files = scan::scan(&folder).map_err(|cause| unreadable(&folder, &cause))?;
        index::list(&self.home()?.join(".games-index"), &folder, &files, query)
    }

    fn studies(&self) -> &dyn StudyStorage {
        self
    }

    fn read_journal(&self, kind: Kind) -> Result<Journal, StorageError> {
        let Ok(path) = self.journal_path(kind) else { return Ok(Journal::default()) };
        let location = shown(&path);
        match journal::read(&path) {
            Ok(text) => Ok(Journal { location, text }),
            Err(cause) => Err(SavedGame::damage(&location, &cause.to_string())),
        }
    }

    fn append_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        let path = self.journal_path(kind)?;
        journal::append(&path, text).map_err(|cause| unsaved(&path, &cause))
    }

    fn replace_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        let path = self.journal_path(kind)?;
        journal::replace(&path, text).map_err(|cause| unsaved(&path, &cause))
    }
}

fn unsaved(path: &Path, cause: &std::io::Error) -> StorageError {
    StorageError(phrase!(
        "storage.save",
        "cannot save to {path}: {cause}",
        path = shown(path),
        cause
    ))
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}

fn unreadable(path: &Path, cause: &std::io::Error) -> StorageError {
    StorageError(phrase!("storage.read", "cannot read {path}: {cause}", path = shown(path), cause))
}
