//! The player's own puzzles, how each attempt went, and the attempts that are under way.

use std::collections::{HashMap, HashSet};

use narabe_rules::{Point, parse_points, spaced};
use narabe_study::puzzles::lines::Kind;
use narabe_study::puzzles::{
    Attempt, Finish, Puzzle, PuzzleId, PuzzleRating, from_line, named, shipped, to_line,
};

use super::journal;
use crate::storage::{Storage, StorageError};

/// A failed puzzle comes back after so many others. The wait doubles each time that it fails again.
const FIRST_WAIT: usize = 3;
const MOST_DOUBLINGS: u32 = 3;
/// Once it is solved, it comes back a last time after so many.
const LAST_WAIT: usize = 20;

/// How the player has fared with one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleStanding {
    /// How many attempts were finished.
    pub attempts: u32,
    /// The best of them.
    pub best: Option<Finish>,
    /// How many attempts at any puzzle had been finished after the last of them.
    pub(super) last: usize,
    /// How many of its last attempts in a row failed or had help.
    lapses: u32,
    /// After how many other attempts it comes back, if it does.
    wait: Option<usize>,
}

impl PuzzleStanding {
    /// Whether it was ever solved without help.
    pub fn is_solved(self) -> bool {
        self.best == Some(Finish::Solved)
    }

    /// Whether it was tried, and never solved without help.
    pub fn is_failed(self) -> bool {
        self.attempts > 0 && !self.is_solved()
    }
}

/// An attempt as it stood after a move or a hint.
#[derive(Debug)]
struct OpenAttempt {
    /// How many attempts at the puzzle were finished before it. With more, it is over.
    earlier: u32,
    is_helped: bool,
    played: usize,
    line: Vec<Point>,
}

/// All that is stored of puzzles, as it was read.
#[derive(Debug, Default)]
pub struct PuzzleLog {
    /// The puzzles that the player has found, the oldest first.
    pub own: Vec<Puzzle>,
    /// What could not be read. It is left as it is.
    pub damage: Vec<StorageError>,
    standings: HashMap<PuzzleId, PuzzleStanding>,
    open: HashMap<PuzzleId, OpenAttempt>,
    /// How many attempts were finished.
    pub(super) finished: usize,
    /// Whether the last of them was at a puzzle that had been tried before.
    pub(super) ended_on_a_repeat: bool,
    rating: PuzzleRating,
    /// What the last of them did to the rating, if it was rated.
    rating_change: Option<i32>,
}

impl PuzzleLog {
    /// Reads all that can be read.
    pub fn read(storage: &dyn Storage) -> PuzzleLog {
        let mut log = PuzzleLog::default();
        let mut seen = HashSet::new();
        log.own = journal::entries(storage, Kind::PUZZLES, from_line, &mut log.damage);
        log.own.retain(|puzzle| seen.insert(puzzle.id()));
        for (puzzle, finish) in
            journal::entries(storage, Kind::PROGRESS, read_finish, &mut log.damage)
        {
            log.count(puzzle, finish);
        }
        log.read_open_attempts(storage);
        log
    }

    /// Takes in what other tabs and copies have done in their attempts.
    pub(super) fn read_open_attempts(&mut self, storage: &dyn Storage) {
        let mut damage = Vec::new();
        self.open.extend(journal::entries(storage, Kind::ATTEMPTS, read_open, &mut damage));
        damage.retain(|error| !self.damage.contains(error));
        self.damage.extend(damage);
    }

    /// Stores the puzzles that are neither stored nor shipped, and tells how many they are.
    pub fn add_puzzles(storage: &dyn Storage, puzzles: &[Puzzle]) -> Result<usize, StorageError> {
        let own = journal::entries(storage, Kind::PUZZLES, from_line, &mut Vec::new());
        let mut known: HashSet<PuzzleId> = shipped().iter().chain(&own).map(Puzzle::id).collect();
        let new = Vec::from_iter(puzzles.iter().filter(|it| known.insert(it.id())).map(to_line));
        if !new.is_empty() {
            journal::add(storage, Kind::PUZZLES, &new)?;
        }
        Ok(new.len())
    }

    /// The shipped puzzles, and then the player's own.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> + Clone {
        shipped().iter().chain(&self.own)
    }

    /// How the player has fared with a puzzle.
    pub fn standing(&self, puzzle: PuzzleId) -> PuzzleStanding {
        self.standings.get(&puzzle).copied().unwrap_or_default()
    }

    /// The player's puzzle rating. It follows from the first attempts at the shipped puzzles.
    pub fn rating(&self) -> u32 {
        self.rating.points()
    }

    /// What the last finished attempt did to the rating, if it was rated.
    pub fn rating_change(&self) -> Option<i32> {
        self.rating_change
    }

    /// How many puzzles have had an attempt.
    pub(super) fn tried(&self) -> usize {
        self.standings.len()
    }

    /// Whether it is time for a puzzle that once failed to come back.
    pub(super) fn is_back(&self, puzzle: PuzzleId) -> bool {
        let standing = self.standing(puzzle);
        standing.wait.is_some_and(|wait| standing.last + wait <= self.finished)
    }

    /// The attempt at a puzzle that was left under way, if there is one.
    pub(super) fn open_attempt(&self, puzzle: &Puzzle) -> Option<Attempt> {
        let open = self.open.get(&puzzle.id());
        let open = open.filter(|open| open.earlier == self.standing(puzzle.id()).attempts)?;
        // A puzzle keeps its name when it is turned or mirrored, but then the line no longer fits.
        let restore = |line: &[Point], played| {
            Attempt::restore(puzzle.clone(), line.to_vec(), played, open.is_helped)
        };
        restore(&open.line, open.played).or_else(|| restore(puzzle.solution(), 0))
    }

    /// Counts and stores how an attempt ended. It counts here even if it cannot be stored.
    pub fn record_finish(
        &mut self,
        storage: &dyn Storage,
        puzzle: PuzzleId,
        finish: Finish,
    ) -> Result<(), StorageError> {
        self.count(puzzle, finish);
        journal::add(storage, Kind::PROGRESS, &[format!("{puzzle} {finish}")])
    }

    /// Stores where an attempt stands.
    pub(super) fn record_open(
        &mut self,
        storage: &dyn Storage,
        attempt: &Attempt,
    ) -> Result<(), StorageError> {
        let puzzle = attempt.puzzle().id();
        let open = OpenAttempt {
            earlier: self.standing(puzzle).attempts,
            is_helped: attempt.is_helped(),
            played: attempt.game().moves().len(),
            line: attempt.whole_line(),
        };
        let help = if open.is_helped { "helped" } else { "unhelped" };
        let line =
            format!("{puzzle} {} {help} {} {}", open.earlier, open.played, spaced(&open.line));
        self.open.insert(puzzle, open);
        journal::add(storage, Kind::ATTEMPTS, &[line])
    }

    fn count(&mut self, puzzle: PuzzleId, finish: Finish) {
        self.finished += 1;
        let before = self.standing(puzzle);
        let is_solved = finish == Finish::Solved;
        let (lapses, wait) = match before.lapses {
            0 if is_solved => (0, None),
            _ if is_solved => (0, Some(LAST_WAIT)),
            lapses => (lapses + 1, Some(FIRST_WAIT << lapses.min(MOST_DOUBLINGS))),
        };
        let (attempts, best) = (before.attempts + 1, before.best.max(Some(finish)));
        let standing = PuzzleStanding { attempts, best, last: self.finished, lapses, wait };
        self.standings.insert(puzzle, standing);

        self.ended_on_a_repeat = before.attempts > 0;
        let is_rated = |it: &&Puzzle| it.id() == puzzle;
        let rated = (before.attempts == 0).then(|| shipped().iter().find(is_rated)).flatten();
        self.rating_change = rated.map(|puzzle| {
            let old = self.rating.points();
            self.rating.update(puzzle.rating(), is_solved);
            self.rating.points() as i32 - old as i32
        });
    }
}

fn read_finish(line: &str) -> Result<(PuzzleId, Finish), String> {
    let (puzzle, finish) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let finishes = [Finish::Failed, Finish::Helped, Finish::Solved];
    Ok((puzzle.parse()?, named(finishes, finish.trim(), "solved, helped or failed")?))
}

fn read_open(line: &str) -> Result<(PuzzleId, OpenAttempt), String> {
    let unreadable = || "an attempt is a puzzle, a count, its help, a count and a line".to_owned();
    let words = Vec::from_iter(line.split_whitespace());
    let [puzzle, earlier, help, played, ref line @ ..] = words[..] else {
        return Err(unreadable());
    };
    let open = OpenAttempt {
        earlier: earlier.parse().map_err(|_| unreadable())?,
        is_helped: named(["helped", "unhelped"], help, "helped or unhelped")? == "helped",
        played: played.parse().map_err(|_| unreadable())?,
        line: parse_points(&line.join(" ")).map_err(|error| error.to_string())?,
    };
    Ok((puzzle.parse()?, open))
}
