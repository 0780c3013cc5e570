//! The puzzle trainer.

use narabe_records::Record;
use narabe_rules::{Point, Rule, Side};
use serde::{Deserialize, Serialize};

use super::analysis::By;
use super::event::Event;
use super::job::{Finding, Job, Lane};
use super::named::Named;
use super::place::Board;
use super::refusal::{Cause, Refusal};
use super::review::transcript;
use crate::Store;
use crate::{Notebook, Pages};
use narabe_study::puzzles::{Attempt, Finder, Finish, Grade, Puzzle, Reply};

/// Which puzzles to train on.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Filter {
    rule: Option<Named<Rule>>,
    grade: Option<Named<Grade>>,
    /// Only those from the player's own games.
    own: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Training {
    /// There is none if the filter lets none through.
    puzzle: Option<PuzzleView>,
    /// Each grade of the filter's rule.
    progress: Vec<Progress>,
    /// Why progress cannot be read or saved.
    trouble: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleView {
    id: String,
    board: Board,
    solver: Named<Side>,
    by: By,
    grade: Named<Grade>,
    moves_left: usize,
    finish: Option<Named<Finish>>,
    /// What came of the last thing done.
    feedback: Option<Feedback>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "was", rename_all = "kebab-case")]
enum Feedback {
    Right { defence: Named<Point> },
    Wrong { tried: Named<Point>, defence: Option<Named<Point>> },
    Hint { point: Named<Point> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Progress {
    grade: Named<Grade>,
    solved: usize,
    total: usize,
}

/// A move that a job has judged.
pub(super) struct Tried {
    before: Attempt,
    after: Attempt,
    point: Point,
    reply: Result<Reply, Refusal>,
}

pub(super) struct Trainer {
    notebook: Notebook,
    pages: Pages,
    filter: Filter,
    attempt: Option<Attempt>,
    trouble: Option<String>,
}

impl Trainer {
    pub(super) fn new(store: &Store) -> Trainer {
        let (notebook, pages) = (Notebook::beside(store), Pages::default());
        Trainer { notebook, pages, filter: Filter::default(), attempt: None, trouble: None }
    }

    /// Sets the puzzle with this id, or else the next one that is due.
    pub(super) fn pose(&mut self, filter: Filter, id: Option<&str>) -> Event {
        (self.filter, self.pages) = (filter, self.notebook.read());
        self.trouble = self.pages.damage.first().map(ToString::to_string);
        let is_graded = |it: &&Puzzle| filter.grade.is_none_or(|grade| it.grade() == grade.0);
        let mut fitting = Vec::from_iter(self.on_offer().filter(is_graded));
        // Those after the present one come first, so that a puzzle can be skipped.
        let present = self.attempt.as_ref().map(|attempt| attempt.puzzle().id());
        let at = fitting.iter().position(|puzzle| Some(puzzle.id()) == present);
        fitting.rotate_left(at.map_or(0, |at| at + 1));
        let named = id.and_then(|id| self.pages.puzzles().find(|it| it.id().to_string() == id));
        let others = fitting.iter().copied().filter(|puzzle| Some(puzzle.id()) != present);
        let puzzle = named.or_else(|| self.pages.next(others)).or(fitting.first().copied());
        self.attempt = puzzle.cloned().map(Attempt::new);
        self.view(None)
    }

    pub(super) fn play(&mut self, point: Point) -> Result<Job, Refusal> {
        let before = self.open_attempt()?.clone();
        Ok(Job::finding(Lane::Puzzle, move |desk, id| {
            let mut after = before.clone();
            let reply = after.play(point, desk.timer).map_err(Refusal::from);
            Finding::Tried(id, Box::new(Tried { before, after, point, reply }))
        }))
    }

    pub(super) fn accept(&mut self, tried: Tried) -> Result<Event, Refusal> {
        let attempt = self.attempt.as_mut().filter(|attempt| **attempt == tried.before);
        *attempt.ok_or_else(|| Refusal::new(Cause::Stale, "the puzzle has moved on"))? =
            tried.after;
        let feedback = match tried.reply? {
            Reply::Right { defence } => Some(Feedback::Right { defence: Named(defence) }),
            Reply::Wrong { defence } => {
                Some(Feedback::Wrong { tried: Named(tried.point), defence: defence.map(Named) })
            }
            Reply::Won | Reply::Stopped => None,
        };
        self.record();
        Ok(self.view(feedback))
    }

    pub(super) fn hint(&mut self) -> Result<Event, Refusal> {
        let hint = self.open_attempt()?.hint();
        Ok(self.view(hint.map(|point| Feedback::Hint { point: Named(point) })))
    }

    pub(super) fn give_up(&mut self) -> Result<Event, Refusal> {
        self.open_attempt()?.give_up();
        self.record();
        Ok(self.view(None))
    }

    /// Finds a game's forced wins, and keeps them as the player's own puzzles.
    pub(super) fn harvest(&self, record: &Record) -> Result<Job, Refusal> {
        let (transcript, notebook) = (transcript(record)?, self.notebook.clone());
        Ok(Job::new(Lane::Harvest, move |desk| {
            let found = Finder::default().find(&transcript, desk.timer);
            let puzzles = Vec::from_iter(found.into_iter().map(|found| found.puzzle));
            let added =
                notebook.add(&puzzles).map_err(|error| Refusal::new(Cause::Storage, error))?;
            Ok(Event::Harvest { found: puzzles.len(), added })
        }))
    }

    fn open_attempt(&mut self) -> Result<&mut Attempt, Refusal> {
        let attempt = self.attempt.as_mut().filter(|attempt| attempt.finish().is_none());
        attempt.ok_or_else(|| Refusal::missing("puzzle to solve"))
    }

    fn record(&mut self) {
        let Some(attempt) = &self.attempt else { return };
        let Some(finish) = attempt.finish() else { return };
        self.pages.note(attempt.puzzle().id(), finish);
        let saved = self.notebook.record(attempt.puzzle().id(), finish);
        self.trouble = saved.err().map(|error| error.to_string());
    }

    fn on_offer(&self) -> impl Iterator<Item = &Puzzle> {
        let Filter { rule, own, .. } = self.filter;
        let shipped = self.pages.puzzles().count() - self.pages.own.len();
        let puzzles = self.pages.puzzles().skip(if own { shipped } else { 0 });
        puzzles.filter(move |puzzle| rule.is_none_or(|rule| puzzle.position().rule() == rule.0))
    }

    fn view(&self, feedback: Option<Feedback>) -> Event {
        let progress = |grade: Grade| {
            let graded = Vec::from_iter(self.on_offer().filter(|puzzle| puzzle.grade() == grade));
            let solved = graded.iter().filter(|it| self.pages.standing(it.id()).is_solved());
            Progress { grade: Named(grade), solved: solved.count(), total: graded.len() }
        };
        let puzzle = self.attempt.as_ref().map(|attempt| PuzzleView {
            id: attempt.puzzle().id().to_string(),
            board: Board::of(attempt.game()),
            solver: Named(attempt.puzzle().position().to_move()),
            by: attempt.puzzle().method().into(),
            grade: Named(attempt.puzzle().grade()),
            moves_left: attempt.moves_left(),
            finish: attempt.finish().map(Named),
            feedback,
        });
        let (progress, trouble) = (Grade::ALL.map(progress).into(), self.trouble.clone());
        Event::Training { training: Box::new(Training { puzzle, progress, trouble }) }
    }
}
