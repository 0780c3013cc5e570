//! One position of a lesson, as it is played.

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Game, Move, MoveError, Phrase, Phrased, Point, Side, parse_typed_move, phrase};

use super::goal::{Choice, Goal};
use super::judge::{Judge, Ruling, Verdict};
use super::lesson::Lesson;
use super::{play_line, set_up};

/// What a learner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A stone.
    Point(Point),
    /// One of the position's choices.
    Choice(Choice),
}

/// One position of a lesson, as it is played.
#[derive(Clone, Debug)]
pub struct Attempt {
    game: Game,
    task: Phrase,
    /// What the next answer must meet.
    pub(super) goal: Goal,
    /// The point that is asked about, or a game to show.
    points: Vec<Point>,
    slips: usize,
    is_done: bool,
    hint: Option<Point>,
    last: Option<Ruling>,
}

impl Attempt {
    /// At the start of the position with this index, if the lesson has it.
    pub fn new(lesson: &Lesson, index: usize) -> Option<Attempt> {
        let &(goal, stones) = lesson.positions.get(index)?;
        let (rule, length, mover) = lesson.setting;
        let (game, points) = set_up(rule, length, mover, stones);
        // A task that named the goal would give away which of the two it is.
        let is_mixed =
            lesson.positions.iter().any(|it| (it.0 == Goal::Hold) != (goal == Goal::Hold));
        let task = if is_mixed {
            phrase!("task.either", "Win if you can. If not, defend.")
        } else {
            goal.task(mover, &points)
        };
        Some(Attempt { game, task, goal, points, slips: 0, is_done: false, hint: None, last: None })
    }

    /// The position, and the right moves so far with their replies.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The last answer and what came of it, if that was taken back. Its moves count from 1.
    pub fn refutation(&self) -> Option<Game> {
        let last = self.last.as_ref()?;
        let mut game = Game::from_position(self.game.position().clone()).ok()?;
        matches!(last.verdict, Verdict::Wrong | Verdict::Aside).then(|| {
            play_line(&mut game, &last.line);
            game
        })
    }

    /// What is asked.
    pub fn task(&self) -> &Phrase {
        &self.task
    }

    /// The learner's colour, unless the task is to choose one.
    pub fn side(&self) -> Option<Side> {
        let is_chosen = matches!(self.goal, Goal::Winner | Goal::Ahead(_));
        (!is_chosen).then_some(self.game.start().to_move())
    }

    /// The answers to choose from. If there are none, the answer is a point.
    pub fn choices(&self) -> &'static [Choice] {
        self.goal.choices()
    }

    /// The point that is asked about.
    pub fn marked(&self) -> Option<Point> {
        self.points.first().copied().filter(|_| self.goal == Goal::Name)
    }

    /// Whether marks on the forbidden points would give the answer away.
    pub fn hides_fouls(&self) -> bool {
        matches!(self.goal, Goal::Find(_) | Goal::Name)
    }

    /// The wrong answers and hints so far.
    pub fn slips(&self) -> usize {
        self.slips
    }

    /// Whether the goal is met.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// The ruling on the last answer, until a hint is taken.
    pub fn last(&self) -> Option<&Ruling> {
        self.last.as_ref()
    }

    /// The hint for the next move, if one was taken.
    pub fn hinted(&self) -> Option<Point> {
        self.hint
    }

    /// Whether there is a move to hint at.
    pub fn has_hint(&self) -> bool {
        !self.is_done && self.choices().is_empty()
    }

    /// Finds a right move. It counts as one slip, however often it is asked for.
    pub fn take_hint(&mut self) {
        if !self.has_hint() {
            return;
        }
        self.last = None;
        if self.hint.is_none() {
            self.hint = Judge::new(self.game.position()).hint(self.goal);
            self.slips += usize::from(self.hint.is_some());
        }
    }

    /// Reads a typed point, or a choice by its name or its number from 1.
    pub fn read(&self, typed: &str) -> Result<Answer, Phrase> {
        let typed = typed.trim().to_lowercase();
        if self.choices().is_empty() {
            return match parse_typed_move(&typed, self.game.variant().size()) {
                Ok(Move::Place(point)) => Ok(Answer::Point(point)),
                Ok(Move::Pass) => Err(self.expected()),
                Err(error) => Err(error.phrase()),
            };
        }
        let mut numbered = (1_usize..).zip(self.choices());
        let is_meant = |&(number, choice): &(usize, &Choice)| {
            typed == number.to_string() || typed.replace('-', " ") == choice.phrase().to_string()
        };
        numbered.find(is_meant).map(|(_, &it)| Answer::Choice(it)).ok_or_else(|| self.expected())
    }

    fn expected(&self) -> Phrase {
        match self.choices() {
            [] => phrase!("lesson.wants-point", "choose an empty point"),
            choices => {
                let choices = Phrase::one_of(choices.iter().copied());
                phrase!("lesson.wants-choice", "choose {choices}", choices)
            }
        }
    }

    /// Judges an answer. One that is no answer to this task is refused, and is no slip.
    pub fn answer(&mut self, answer: Answer) -> Result<&Ruling, Phrase> {
        if self.is_done {
            return Err(phrase!("lesson.solved", "this position is solved"));
        }
        let mut judge = Judge::new(self.game.position());
        let ruling = match answer {
            Answer::Point(point) if self.choices().is_empty() => match self.game.check(point) {
                Ok(()) | Err(MoveError::Forbidden { .. }) => judge.point(self.goal, point),
                Err(error) => return Err(error.phrase()),
            },
            Answer::Choice(choice) if self.choices().contains(&choice) => match choice {
                Choice::Side(side) => judge.side(self.goal, side, &self.points),
                Choice::Foul(foul) => judge.foul(self.points[0], foul),
            },
            _ => return Err(self.expected()),
        };
        match ruling.verdict {
            Verdict::Wrong => self.slips += 1,
            Verdict::Aside => {}
            Verdict::GoesOn | Verdict::Done => {
                play_line(&mut self.game, &ruling.line);
                self.hint = None;
                self.is_done = ruling.verdict == Verdict::Done;
                if matches!(self.goal, Goal::Make(_)) && !self.is_done {
                    self.task = phrase!("task.finish", "Now play on to five.");
                    self.goal = Goal::Win(ProofMethod::Threats);
                }
            }
        }
        Ok(self.last.insert(ruling))
    }
}
