//! The player's own puzzles, and how each attempt went.

mod journal;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;

use journal::Journal;
use narabe_study::puzzles::lines::Kind;
use narabe_study::puzzles::{Finish, Puzzle, PuzzleId, from_line, named, shipped, to_line};

use crate::Store;

/// Why a notebook cannot be read in full, or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NotebookError {
    #[error("there is no folder for puzzles and progress: set NARABE_HOME to one")]
    NoHome,
    #[error("cannot use {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: String },
    #[error("{}: line {line}: {cause} (lines skipped: {skipped})", path.display())]
    Skipped { path: PathBuf, line: usize, cause: String, skipped: usize },
    #[error("cannot save to {}: {cause}", path.display())]
    Save { path: PathBuf, cause: io::Error },
}

/// How the player has fared with one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// How many attempts were finished.
    pub attempts: u32,
    /// The best of them.
    pub best: Option<Finish>,
    /// How many attempts at any puzzle had been finished after the last of them.
    last: usize,
}

impl Standing {
    /// Whether it was ever solved without help.
    pub fn is_solved(self) -> bool {
        self.best == Some(Finish::Solved)
    }
}

/// All that a notebook holds.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Pages {
    /// The puzzles that the player has found, the oldest first.
    pub own: Vec<Puzzle>,
    /// What could not be read. It is left as it is.
    pub damage: Vec<NotebookError>,
    standings: HashMap<PuzzleId, Standing>,
    attempts: usize,
}

impl Pages {
    /// The shipped puzzles, and then the player's own.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> + Clone {
        shipped().iter().chain(&self.own)
    }

    /// How the player has fared with a puzzle.
    pub fn standing(&self, puzzle: PuzzleId) -> Standing {
        self.standings.get(&puzzle).copied().unwrap_or_default()
    }

    /// Counts an attempt here. [`Notebook::record`] stores one.
    pub fn note(&mut self, puzzle: PuzzleId, finish: Finish) {
        self.attempts += 1;
        let standing = self.standings.entry(puzzle).or_default();
        let best = standing.best.max(Some(finish));
        *standing = Standing { attempts: standing.attempts + 1, best, last: self.attempts };
    }

    /// Which of these to do next: the first that was never tried, or else the unsolved one that has
    /// waited longest. There is none if all are solved.
    pub fn next<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Option<&'a Puzzle> {
        let open = puzzles.into_iter().filter(|puzzle| !self.standing(puzzle.id()).is_solved());
        open.min_by_key(|puzzle| self.standing(puzzle.id()).last)
    }
}

/// The folder `puzzles` beside the saved games. Any number of running copies can share it.
#[derive(Clone, Debug)]
pub struct Notebook {
    folder: Option<PathBuf>,
}

impl Notebook {
    /// The notebook that goes with a store of games.
    pub fn beside(store: &Store) -> Notebook {
        Notebook { folder: store.folder().ok().map(|games| games.with_file_name("puzzles")) }
    }

    fn path(&self, kind: Kind) -> Result<PathBuf, NotebookError> {
        Ok(self.folder.as_ref().ok_or(NotebookError::NoHome)?.join(kind.0).with_extension("txt"))
    }

    /// Reads all that can be read.
    pub fn read(&self) -> Pages {
        let mut pages = Pages::default();
        let mut seen = HashSet::new();
        pages.own = self.entries(Kind::PUZZLES, from_line, &mut pages.damage);
        pages.own.retain(|puzzle| seen.insert(puzzle.id()));
        for (puzzle, finish) in self.entries(Kind::PROGRESS, attempt_of, &mut pages.damage) {
            pages.note(puzzle, finish);
        }
        pages
    }

    fn entries<T>(
        &self,
        kind: Kind,
        read: fn(&str) -> Result<T, String>,
        damage: &mut Vec<NotebookError>,
    ) -> Vec<T> {
        let Ok(path) = self.path(kind) else { return Vec::new() };
        match Journal::open(&path, kind) {
            Ok(journal) => journal.entries(read, damage),
            Err(error) => {
                damage.push(error);
                Vec::new()
            }
        }
    }

    /// Stores how an attempt went.
    pub fn record(&self, puzzle: PuzzleId, finish: Finish) -> Result<(), NotebookError> {
        let path = self.path(Kind::PROGRESS)?;
        Journal::open(&path, Kind::PROGRESS)?.add(&[format!("{puzzle} {finish}")])
    }

    /// Stores the puzzles that are neither here nor shipped, and tells how many they are.
    pub fn add(&self, puzzles: &[Puzzle]) -> Result<usize, NotebookError> {
        let path = self.path(Kind::PUZZLES)?;
        let journal = Journal::open(&path, Kind::PUZZLES)?;
        let own = journal.entries(from_line, &mut Vec::new());
        let mut known: HashSet<PuzzleId> = shipped().iter().chain(&own).map(Puzzle::id).collect();
        let new = Vec::from_iter(puzzles.iter().filter(|it| known.insert(it.id())).map(to_line));
        if !new.is_empty() {
            journal.add(&new)?;
        }
        Ok(new.len())
    }
}

fn attempt_of(line: &str) -> Result<(PuzzleId, Finish), String> {
    let (puzzle, finish) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let finishes = [Finish::Failed, Finish::Helped, Finish::Solved];
    Ok((puzzle.parse()?, named(finishes, finish.trim(), "solved, helped or failed")?))
}
