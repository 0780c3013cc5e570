//! The trainer behind the page and the dialogue: which puzzle is next, and what counts as what.

use std::collections::HashMap;
use std::sync::Arc;

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Point, Rule};
use narabe_study::puzzles::{
    Attempt, Finish, Goal, Grade, Hint, MoveVerdict, Puzzle, PuzzleId, Reply, Theme, shipped,
};

use super::PuzzleFeedback;
use super::log::PuzzleLog;
use crate::storage::{Storage, StorageError};

/// A new puzzle is chosen so far below the player's rating, where about two in three are solved.
const BELOW_THE_PLAYER: u32 = 100;
/// One new puzzle in so many is a defence.
const DEFENCE_EVERY: usize = 3;
/// A puzzle of the other goal, or a short one on a crowded board, is set only if it fits the rating
/// better by more than this.
const HANDICAP: u32 = 600;

/// Which puzzles to train on. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct PuzzleFilter {
    pub rule: Option<Rule>,
    pub grade: Option<Grade>,
    /// Only wins of this kind.
    pub method: Option<ProofMethod>,
    pub goal: Option<Goal>,
    pub theme: Option<Theme>,
    pub id: Option<PuzzleId>,
    /// A puzzle's place in the whole list, from 1.
    pub number: Option<usize>,
    /// Only those that the player found or made.
    pub own: bool,
    /// Only those that were tried, and never solved without help.
    pub failed: bool,
}

/// Sets puzzles one after another, and stores each attempt as it goes.
///
/// An attempt that is cut off, as by a reload, goes on where it was. One that the player leaves
/// after a hint or a wrong move has failed.
pub struct Trainer {
    storage: Arc<dyn Storage>,
    log: PuzzleLog,
    /// Puzzles from a file, in place of the shipped ones and the player's own.
    file: Option<Vec<Puzzle>>,
    attempt: Option<Attempt>,
    /// Those that have been set in this round, each with the number of attempts finished before it.
    /// Only a failed one comes twice before each has come once.
    round: HashMap<PuzzleId, usize>,
    /// How many were left with no result.
    skipped: usize,
    /// Why the last thing done could not be stored.
    trouble: Option<StorageError>,
}

impl Trainer {
    /// A trainer for the puzzles of a `file`, or else for the shipped ones and the player's own.
    pub fn new(storage: Arc<dyn Storage>, file: Option<Vec<Puzzle>>) -> Trainer {
        let log = PuzzleLog::read(&*storage);
        Trainer {
            storage,
            log,
            file,
            attempt: None,
            round: HashMap::new(),
            skipped: 0,
            trouble: None,
        }
    }

    /// Takes in the puzzles and the progress that have been stored since.
    pub fn reload(&mut self) {
        self.log = PuzzleLog::read(&*self.storage);
    }

    /// The player's puzzles and progress.
    pub fn log(&self) -> &PuzzleLog {
        &self.log
    }

    /// Why the last thing done could not be stored.
    pub fn trouble(&self) -> Option<&StorageError> {
        self.trouble.as_ref()
    }

    /// The puzzles that a filter lets through, each with its number.
    pub fn puzzles(&self, filter: PuzzleFilter) -> impl Iterator<Item = (usize, &Puzzle)> + Clone {
        let [first, second] = match &self.file {
            Some(file) => [&file[..], &[]],
            None => [shipped(), &self.log.own],
        };
        (1..).zip(first.iter().chain(second)).filter(move |&(number, puzzle)| {
            filter.rule.is_none_or(|rule| rule == puzzle.position().rule())
                && filter.grade.is_none_or(|grade| grade == puzzle.grade())
                && filter
                    .method
                    .is_none_or(|by| (Goal::Win, by) == (puzzle.goal(), puzzle.method()))
                && filter.goal.is_none_or(|goal| goal == puzzle.goal())
                && filter.id.is_none_or(|id| id == puzzle.id())
                && filter.number.is_none_or(|wanted| wanted == number)
                && (!filter.own || number > first.len())
                && (!filter.failed || self.log.standing(puzzle.id()).is_failed())
                && filter.theme.is_none_or(|theme| puzzle.themes().contains(&theme))
        })
    }

    /// A puzzle's place in the whole list, from 1, or 0 if it is no longer there.
    pub fn number_of(&self, id: PuzzleId) -> usize {
        self.puzzles(PuzzleFilter::default()).find(|it| it.1.id() == id).map_or(0, |it| it.0)
    }

    /// The present attempt, finished or not.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// The puzzle that is due in this round: one that was left under way; or a failed one whose time
    /// has come, though not two in a row; or a new one; or the unsolved one that has waited longest.
    pub fn due(&self, filter: PuzzleFilter) -> Option<PuzzleId> {
        let log = &self.log;
        let puzzles = self.after_the_present(filter);
        let last = |it: &&&Puzzle| log.standing(it.id()).last;
        let mut unsolved = puzzles.clone();
        unsolved
            .retain(|it| !self.round.contains_key(&it.id()) && !log.standing(it.id()).is_solved());

        let under_way = unsolved.iter().find(|it| log.open_attempt(it).is_some());
        // One that came back and was skipped waits for the next round.
        let is_back = |it: &&&Puzzle| {
            log.is_back(it.id()) && self.round.get(&it.id()).is_none_or(|&set| set < last(it))
        };
        let back = puzzles.iter().filter(is_back).min_by_key(last);
        let new = unsolved.iter().filter(|it| log.standing(it.id()).attempts == 0);
        let new = new.min_by_key(|it| self.misfit(it, filter));
        let next = if log.ended_on_a_repeat { new.or(back) } else { back.or(new) };
        under_way.or(next).or(unsolved.iter().min_by_key(last)).map(|it| it.id())
    }

    /// How badly a new puzzle suits the player now. A file's and the player's own come in their order.
    fn misfit(&self, puzzle: &Puzzle, filter: PuzzleFilter) -> u32 {
        if self.file.is_some() || filter.own {
            return 0;
        }
        let turn = self.log.tried() + self.skipped + 1;
        let goal = if turn.is_multiple_of(DEFENCE_EVERY) { Goal::Defence } else { Goal::Win };
        let target = self.log.rating().saturating_sub(BELOW_THE_PLAYER);
        let handicaps = u32::from(puzzle.goal() != goal) + u32::from(puzzle.is_crowded());
        puzzle.rating().abs_diff(target) + HANDICAP * handicaps
    }

    /// Sets the puzzle that is due. After the last it begins another round, and if all are solved
    /// it takes them in turn.
    pub fn pose_next(&mut self, filter: PuzzleFilter) {
        let mut next = self.due(filter);
        if next.is_none() {
            // The present one comes again in the new round, but not first.
            self.round = self.attempt.iter().map(|it| (it.puzzle().id(), usize::MAX)).collect();
            let in_turn = || self.after_the_present(filter).first().map(|puzzle| puzzle.id());
            next = self.due(filter).or_else(in_turn);
            self.round.clear();
        }
        if next.is_none_or(|next| !self.pose(next)) {
            self.leave();
        }
    }

    /// Sets a puzzle, if there is one of that name. An attempt at it that is under way goes on.
    pub fn pose(&mut self, id: PuzzleId) -> bool {
        let named = self.puzzles(PuzzleFilter::default()).find(|(_, puzzle)| puzzle.id() == id);
        let Some(puzzle) = named.map(|(_, puzzle)| puzzle.clone()) else { return false };
        if self.open_attempt().is_none_or(|attempt| attempt.puzzle().id() != id) {
            self.leave();
            self.attempt =
                Some(self.log.open_attempt(&puzzle).unwrap_or_else(|| Attempt::new(puzzle)));
        }
        self.round.insert(id, self.log.finished);
        true
    }

    /// Leaves the present puzzle. After a hint or a wrong move, that is giving up.
    pub fn leave(&mut self) {
        let Some(attempt) = self.attempt.take().filter(|it| it.finish().is_none()) else { return };
        if attempt.is_helped() {
            let id = attempt.puzzle().id();
            self.trouble = self.log.record_finish(&*self.storage, id, Finish::Failed).err();
        } else {
            self.skipped += 1;
        }
    }

    /// The present attempt, unless it is over.
    pub fn open_attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref().filter(|attempt| attempt.finish().is_none())
    }

    /// Takes the verdict on a move: the [known](Attempt::known_verdict) one, or else that of
    /// its [trial](Attempt::trial).
    pub fn play(&mut self, tried: Point, verdict: MoveVerdict) -> Option<PuzzleFeedback> {
        self.change(|attempt| {
            let other = attempt.game().to_move().opponent();
            Some(match attempt.take(verdict) {
                Reply::Right { defence } => PuzzleFeedback::Right { defender: other, defence },
                Reply::Wrong { defence } => PuzzleFeedback::Wrong { tried, defence },
                Reply::Unclear => PuzzleFeedback::Unclear { tried },
                Reply::Stopped => return None,
                Reply::Punished { line } => PuzzleFeedback::Punished { tried, winner: other, line },
                Reply::Delayed { block } => PuzzleFeedback::Delayed { tried, block },
                Reply::Held => PuzzleFeedback::Held {
                    point: tried,
                    threat: attempt.puzzle().threat().to_vec(),
                    is_helped: attempt.is_helped(),
                },
                Reply::Won => PuzzleFeedback::Won {
                    is_helped: attempt.is_helped(),
                    outcome: attempt.game().outcome()?.clone(),
                },
            })
        })
    }

    /// A right move. It counts as help.
    pub fn hint(&mut self) -> Option<PuzzleFeedback> {
        self.change(|attempt| Some(PuzzleFeedback::Hint(Hint::Move(attempt.hint()?))))
    }

    /// The next step of a hint: the idea, the region, and then the move. It counts as help.
    pub fn next_hint(&mut self) -> Option<PuzzleFeedback> {
        self.change(|attempt| attempt.next_hint().map(PuzzleFeedback::Hint))
    }

    /// Ends the attempt as failed, and plays the rest of the solution.
    pub fn give_up(&mut self) -> Option<PuzzleFeedback> {
        self.change(|attempt| {
            let line = attempt.give_up();
            Some(match attempt.puzzle().threat() {
                [] => PuzzleFeedback::Solution { line, outcome: attempt.game().outcome()?.clone() },
                threat => {
                    PuzzleFeedback::Defence { point: *line.first()?, threat: threat.to_vec() }
                }
            })
        })
    }

    /// Does something in the open attempt, and stores what that changed.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Attempt) -> Option<PuzzleFeedback>,
    ) -> Option<PuzzleFeedback> {
        let attempt = self.attempt.as_mut().filter(|attempt| attempt.finish().is_none())?;
        // A hint that was taken in another tab is help here too.
        self.log.read_open_attempts(&*self.storage);
        if self.log.open_attempt(attempt.puzzle()).is_some_and(|stored| stored.is_helped()) {
            attempt.hint();
        }
        let state = |it: &Attempt| (it.finish(), it.is_helped(), it.game().moves().len());
        let before = state(attempt);
        let feedback = change(attempt);
        if state(attempt) != before {
            let stored = match attempt.finish() {
                Some(finish) => {
                    self.log.record_finish(&*self.storage, attempt.puzzle().id(), finish)
                }
                None => self.log.record_open(&*self.storage, attempt),
            };
            self.trouble = stored.err();
        }
        feedback
    }

    /// The filter's puzzles, starting after the present one.
    fn after_the_present(&self, filter: PuzzleFilter) -> Vec<&Puzzle> {
        let mut puzzles = Vec::from_iter(self.puzzles(filter).map(|(_, puzzle)| puzzle));
        let present = self.attempt.as_ref().map(|attempt| attempt.puzzle().id());
        let at = puzzles.iter().position(|puzzle| Some(puzzle.id()) == present);
        puzzles.rotate_left(at.map_or(0, |at| at + 1));
        puzzles
    }
}
