//! The puzzle trainer, as the page shows it.

use std::sync::Arc;

use narabe_rules::{Point, Rule, Side, phrase};
use narabe_study::puzzles::{
    Attempt, Finish, Goal, Grade, Hint, MoveVerdict, Puzzle, Theme, Trial,
};
use serde::{Deserialize, Serialize};

use super::analysis::By;
use super::named::Named;
use super::phrase::PhraseView;
use super::place::Board;
use super::refusal::{Cause, Refusal};
use crate::{PuzzleFeedback, PuzzleFilter, Storage, Trainer};

/// The most failed puzzles that are listed.
const MOST_FAILED: usize = 500;

/// Which puzzles to train on.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Filter {
    rule: Option<Named<Rule>>,
    grade: Option<Named<Grade>>,
    /// Only those from the player's own games.
    own: bool,
    /// Only those that were tried, and never solved without help.
    #[cfg_attr(test, ts(optional))]
    failed: Option<bool>,
    /// Without it, only wins.
    #[cfg_attr(test, ts(optional))]
    goals: Option<Goals>,
    #[cfg_attr(test, ts(optional = nullable))]
    theme: Option<Named<Theme>>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Goals {
    Both,
    Wins,
    Defences,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Training {
    /// There is none if the filter lets none through.
    puzzle: Option<PuzzleView>,
    /// Each grade of the filter's rule.
    progress: Vec<Progress>,
    /// Those of the filter's rule that were tried, and never solved without help.
    failed: Vec<FailedPuzzle>,
    /// The player's puzzle rating, and what the puzzle that was just finished did to it.
    rating: u32,
    rating_change: Option<i32>,
    /// Why progress cannot be read or saved, in English.
    trouble: Option<String>,
    trouble_phrase: Option<PhraseView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleView {
    id: String,
    /// Its place in the whole list, from 1.
    number: usize,
    board: Board,
    solver: Named<Side>,
    goal: Named<Goal>,
    by: By,
    rating: u32,
    /// They would give it away, so there are none until the attempt is over.
    themes: Vec<Named<Theme>>,
    /// How many steps of the hint for this move were taken, and the corners of the second's region.
    hints: usize,
    region: Option<[Named<Point>; 2]>,
    grade: Named<Grade>,
    task: PhraseView,
    moves_left: usize,
    /// Whether this attempt has had a hint or a wrong move.
    helped: bool,
    finish: Option<Named<Finish>>,
    /// The best of all finished attempts.
    best: Option<Named<Finish>>,
    /// What came of the last thing done: as marks for the board, and as a sentence.
    feedback: Option<Feedback>,
    said: Option<PhraseView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "was", rename_all = "kebab-case")]
enum Feedback {
    Right { defence: Named<Point> },
    Wrong { tried: Named<Point>, defence: Option<Named<Point>> },
    Hint { point: Named<Point> },
    Punished { tried: Named<Point>, line: Vec<Named<Point>> },
    Delayed { tried: Named<Point>, block: Named<Point> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Progress {
    grade: Named<Grade>,
    solved: usize,
    failed: usize,
    total: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FailedPuzzle {
    id: String,
    number: usize,
    grade: Named<Grade>,
    best: Named<Finish>,
}

/// A move in a puzzle, which a job may have to judge.
#[derive(Serialize, Deserialize)]
pub(super) struct PuzzleMove {
    pub(super) trial: Trial,
    /// The verdict, if it is known already.
    pub(super) verdict: Option<MoveVerdict>,
}

/// A page's trainer, and the filter that it last asked for.
pub(super) struct Puzzles {
    trainer: Trainer,
    filter: PuzzleFilter,
    /// A page whose filter names no goals knows only `wrong` for a move that loses.
    names_goals: bool,
}

impl Puzzles {
    pub(super) fn new(storage: Arc<dyn Storage>) -> Puzzles {
        Puzzles {
            trainer: Trainer::new(storage, None),
            filter: PuzzleFilter::default(),
            names_goals: false,
        }
    }

    /// Sets the puzzle with this id, or else the next one that is due.
    pub(super) fn pose(&mut self, filter: Filter, id: Option<&str>) -> Training {
        self.names_goals = filter.goals.is_some();
        self.filter = PuzzleFilter {
            rule: filter.rule.map(|it| it.0),
            grade: filter.grade.map(|it| it.0),
            goal: match filter.goals {
                Some(Goals::Both) => None,
                Some(Goals::Wins) | None => Some(Goal::Win),
                Some(Goals::Defences) => Some(Goal::Defence),
            },
            theme: filter.theme.map(|it| it.0),
            own: filter.own,
            failed: filter.failed.unwrap_or(false),
            ..PuzzleFilter::default()
        };
        self.trainer.reload();
        if id.and_then(|id| id.parse().ok()).is_none_or(|id| !self.trainer.pose(id)) {
            self.trainer.pose_next(self.filter);
        }
        self.view(None)
    }

    pub(super) fn check(&self, point: Point) -> Result<PuzzleMove, Refusal> {
        let attempt = self.open_attempt()?;
        let verdict = attempt.known_verdict(point)?;
        Ok(PuzzleMove { trial: attempt.trial(point), verdict })
    }

    pub(super) fn play(&mut self, judged: PuzzleMove) -> Result<Training, Refusal> {
        let now = self.trainer.open_attempt().map(|attempt| attempt.game().position());
        let Some(verdict) = judged.verdict.filter(|_| now == Some(&judged.trial.position)) else {
            return Err(Refusal::new(
                Cause::Stale,
                phrase!("puzzle.stale", "the puzzle has moved on"),
            ));
        };
        let feedback = self.trainer.play(judged.trial.point, verdict);
        Ok(self.view(feedback))
    }

    pub(super) fn hint(&mut self) -> Result<Training, Refusal> {
        self.open_attempt()?;
        let feedback = self.trainer.hint();
        Ok(self.view(feedback))
    }

    pub(super) fn next_hint(&mut self) -> Result<Training, Refusal> {
        self.open_attempt()?;
        let feedback = self.trainer.next_hint();
        Ok(self.view(feedback))
    }

    pub(super) fn give_up(&mut self) -> Result<Training, Refusal> {
        self.open_attempt()?;
        let feedback = self.trainer.give_up();
        Ok(self.view(feedback))
    }

    fn open_attempt(&self) -> Result<&Attempt, Refusal> {
        let missing = || Refusal::missing(phrase!("missing.puzzle", "there is no puzzle to solve"));
        self.trainer.open_attempt().ok_or_else(missing)
    }

    fn view(&self, feedback: Option<PuzzleFeedback>) -> Training {
        let log = self.trainer.log();
        let of_rule = PuzzleFilter { grade: None, failed: false, ..self.filter };
        let progress = |grade: Grade| {
            let graded = self.trainer.puzzles(PuzzleFilter { grade: Some(grade), ..of_rule });
            let standings = graded.map(|(_, puzzle)| log.standing(puzzle.id()));
            Progress {
                grade: Named(grade),
                solved: standings.clone().filter(|it| it.is_solved()).count(),
                failed: standings.clone().filter(|it| it.is_failed()).count(),
                total: standings.count(),
            }
        };
        let failed = |(number, puzzle): (usize, &Puzzle)| {
            let best = Named(log.standing(puzzle.id()).best?);
            Some(FailedPuzzle {
                id: puzzle.id().to_string(),
                number,
                grade: Named(puzzle.grade()),
                best,
            })
        };
        let failures = self.trainer.puzzles(PuzzleFilter { failed: true, ..of_rule });
        let trouble = self.trainer.trouble().or(log.damage.first());
        let is_over = self.trainer.attempt().is_some_and(|it| it.finish().is_some());
        Training {
            puzzle: self.trainer.attempt().map(|attempt| self.puzzle_view(attempt, feedback)),
            progress: Grade::ALL.map(progress).into(),
            failed: failures.filter_map(failed).take(MOST_FAILED).collect(),
            rating: log.rating(),
            rating_change: log.rating_change().filter(|_| is_over),
            trouble: trouble.map(ToString::to_string),
            trouble_phrase: trouble.map(PhraseView::of),
        }
    }

    fn puzzle_view(&self, attempt: &Attempt, feedback: Option<PuzzleFeedback>) -> PuzzleView {
        let puzzle = attempt.puzzle();
        let solver = puzzle.position().to_move();
        let mut task = PhraseView::of(&puzzle.task(solver));
        task.text[..1].make_ascii_uppercase();
        let themes = if attempt.finish().is_some() { puzzle.themes() } else { &[] };
        PuzzleView {
            id: puzzle.id().to_string(),
            number: self.trainer.number_of(puzzle.id()),
            board: Board::of(attempt.game()),
            solver: Named(solver),
            goal: Named(puzzle.goal()),
            by: puzzle.method().into(),
            rating: puzzle.rating(),
            themes: themes.iter().copied().map(Named).collect(),
            hints: attempt.hints(),
            region: attempt.region().map(|it| [Named(it.from), Named(it.to)]),
            grade: Named(puzzle.grade()),
            task,
            moves_left: attempt.moves_left(),
            helped: attempt.is_helped(),
            finish: attempt.finish().map(Named),
            best: self.trainer.log().standing(puzzle.id()).best.map(Named),
            said: feedback.as_ref().map(PhraseView::of),
            feedback: feedback.and_then(|feedback| match feedback {
                PuzzleFeedback::Right { defence, .. } => {
                    Some(Feedback::Right { defence: Named(defence) })
                }
                PuzzleFeedback::Wrong { tried, defence } => {
                    Some(Feedback::Wrong { tried: Named(tried), defence: defence.map(Named) })
                }
                PuzzleFeedback::Hint(Hint::Move(point)) => {
                    Some(Feedback::Hint { point: Named(point) })
                }
                PuzzleFeedback::Punished { tried, line, .. } if !self.names_goals => {
                    let defence = line.first().copied().map(Named);
                    Some(Feedback::Wrong { tried: Named(tried), defence })
                }
                PuzzleFeedback::Punished { tried, line, .. } => {
                    let line = line.into_iter().map(Named).collect();
                    Some(Feedback::Punished { tried: Named(tried), line })
                }
                PuzzleFeedback::Delayed { tried, block } => {
                    Some(Feedback::Delayed { tried: Named(tried), block: Named(block) })
                }
                _ => None,
            }),
        }
    }
}
