//! The trainer behind the page and the dialogue: which puzzle is next, and what counts as what.

use std::collections::HashSet;
use std::sync::Arc;

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Outcome, Phrase, Phrased, Point, Rule, Side, phrase};
use narabe_study::puzzles::{
    Attempt, Finish, Grade, MoveVerdict, Puzzle, PuzzleId, Reply, shipped,
};

use super::log::PuzzleLog;
use crate::storage::{Storage, StorageError};

/// Which puzzles to train on. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct PuzzleFilter {
    pub rule: Option<Rule>,
    pub grade: Option<Grade>,
    pub method: Option<ProofMethod>,
    /// A puzzle's place in the whole list, from 1.
    pub number: Option<usize>,
    /// Only those that the player found or made.
    pub own: bool,
    /// Only those that were tried, and never solved without help.
    pub failed: bool,
}

/// What came of the last thing done in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the phrases say it")]
pub enum PuzzleFeedback {
    Right { defender: Side, defence: Point },
    Won { is_helped: bool, outcome: Outcome },
    Wrong { tried: Point, defence: Option<Point> },
    Unclear { tried: Point },
    Hint { point: Point },
    Solution { line: Vec<Point>, outcome: Outcome },
}

impl Phrased for PuzzleFeedback {
    fn phrase(&self) -> Phrase {
        use PuzzleFeedback::*;
        match self {
            Right { defender: Side::Black, defence } => {
                phrase!("puzzle.right-black", "Right. Black answers {defence}.", defence)
            }
            Right { defender: Side::White, defence } => {
                phrase!("puzzle.right-white", "Right. White answers {defence}.", defence)
            }
            Won { is_helped: false, outcome } => {
                phrase!("puzzle.solved", "Solved: {outcome}.", outcome)
            }
            Won { is_helped: true, outcome } => {
                phrase!("puzzle.helped", "Solved, with help: {outcome}.", outcome)
            }
            Wrong { tried, defence: Some(defence) } => phrase!(
                "puzzle.wrong",
                "No: after {tried} {defence} there is no forced win in sight. Try again.",
                tried,
                defence
            ),
            Wrong { tried, defence: None } => phrase!(
                "puzzle.wrong-plain",
                "No: after {tried} there is no forced win in sight. Try again.",
                tried
            ),
            Unclear { tried } => phrase!(
                "puzzle.unclear",
                "{tried} is strong and may win, but the computer cannot prove it. That is not held against you: look for a surer win.",
                tried
            ),
            Hint { point } => phrase!("puzzle.hint", "Try {point}.", point),
            Solution { line, outcome: outcome @ Outcome::Foul { .. } } => phrase!(
                "puzzle.solution-foul",
                "The win: {line}. Black must block, and so {outcome}.",
                line,
                outcome
            ),
            Solution { line, .. } => phrase!("puzzle.solution", "The win: {line}.", line),
        }
    }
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
    /// Those that have been set in this round. None comes twice before each has come once.
    round: HashSet<PuzzleId>,
    /// Why the last thing done could not be stored.
    trouble: Option<StorageError>,
}

impl Trainer {
    /// A trainer for the puzzles of a `file`, or else for the shipped ones and the player's own.
    pub fn new(storage: Arc<dyn Storage>, file: Option<Vec<Puzzle>>) -> Trainer {
        let log = PuzzleLog::read(&*storage);
        Trainer { storage, log, file, attempt: None, round: HashSet::new(), trouble: None }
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
                && filter.method.is_none_or(|method| method == puzzle.method())
                && filter.number.is_none_or(|wanted| wanted == number)
                && (!filter.own || number > first.len())
                && (!filter.failed || self.log.standing(puzzle.id()).is_failed())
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

    /// The unsolved puzzle that is due in this round: one that was left under way, or else the
    /// first that was never tried, or else the one that has waited longest.
    pub fn due(&self, filter: PuzzleFilter) -> Option<PuzzleId> {
        let mut puzzles = self.after_the_present(filter);
        puzzles
            .retain(|it| !self.round.contains(&it.id()) && !self.log.standing(it.id()).is_solved());
        let urgency =
            |it: &&Puzzle| (self.log.open_attempt(it).is_none(), self.log.standing(it.id()).last);
        puzzles.into_iter().min_by_key(urgency).map(Puzzle::id)
    }

    /// Sets the puzzle that is due. After the last it begins another round, and if all are solved
    /// it takes them in turn.
    pub fn pose_next(&mut self, filter: PuzzleFilter) {
        let mut next = self.due(filter);
        if next.is_none() {
            // The present one comes again in the new round, but not first.
            self.round = self.attempt.iter().map(|attempt| attempt.puzzle().id()).collect();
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
        self.round.insert(id);
        true
    }

    /// Leaves the present puzzle. After a hint or a wrong move, that is giving up.
    pub fn leave(&mut self) {
        if let Some(attempt) =
            self.attempt.take().filter(|it| it.finish().is_none() && it.is_helped())
        {
            let id = attempt.puzzle().id();
            self.trouble = self.log.record_finish(&*self.storage, id, Finish::Failed).err();
        }
    }

    /// The present attempt, unless it is over.
    pub fn open_attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref().filter(|attempt| attempt.finish().is_none())
    }

    /// Takes the verdict on a move: the [known](Attempt::known_verdict) one, or else the
    /// [judge](narabe_study::puzzles::judge)'s.
    pub fn play(&mut self, tried: Point, verdict: MoveVerdict) -> Option<PuzzleFeedback> {
        self.change(|attempt| {
            let defender = attempt.game().to_move().opponent();
            Some(match attempt.take(verdict) {
                Reply::Right { defence } => PuzzleFeedback::Right { defender, defence },
                Reply::Wrong { defence } => PuzzleFeedback::Wrong { tried, defence },
                Reply::Unclear => PuzzleFeedback::Unclear { tried },
                Reply::Stopped => return None,
                Reply::Won => PuzzleFeedback::Won {
                    is_helped: attempt.is_helped(),
                    outcome: attempt.game().outcome()?.clone(),
                },
            })
        })
    }

    /// A winning move. It counts as help.
    pub fn hint(&mut self) -> Option<PuzzleFeedback> {
        self.change(|attempt| Some(PuzzleFeedback::Hint { point: attempt.hint()? }))
    }

    /// Ends the attempt as failed, and plays the rest of the win.
    pub fn give_up(&mut self) -> Option<PuzzleFeedback> {
        self.change(|attempt| {
            let line = attempt.give_up();
            Some(PuzzleFeedback::Solution { line, outcome: attempt.game().outcome()?.clone() })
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
        let before = attempt.clone();
        let feedback = change(attempt);
        if *attempt != before {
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
