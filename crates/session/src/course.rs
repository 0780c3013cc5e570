//! A learner's way through the lessons. Each solved position is a line of a journal: the lesson's
//! name, the position's number, and the slips that it took.

use std::sync::Arc;

use narabe_rules::{Phrase, phrase, quoted};
use narabe_study::lessons::{Attempt, LESSONS, Lesson};
use narabe_study::puzzles::lines::Kind;

use crate::puzzles::journal;
use crate::{Storage, StorageError};

/// The most slips in a whole lesson that still earn two stars.
const FEW_SLIPS: usize = 2;

/// The lessons with a learner's progress, and the position that is open. Lessons and positions go
/// by their indices.
pub struct Course {
    storage: Arc<dyn Storage>,
    /// The fewest slips with which each position of each lesson has been solved.
    best: Vec<Vec<Option<usize>>>,
    trouble: Option<StorageError>,
    open: Option<OpenLesson>,
}

/// The position that is being played.
pub struct OpenLesson {
    /// Its lesson's index.
    pub lesson: usize,
    /// Its index in the lesson.
    pub position: usize,
    /// How it stands.
    pub attempt: Attempt,
}

/// How far a learner is with one lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonStanding {
    /// Whether each position has been solved.
    pub solved: Vec<bool>,
    /// 0 until all have been. Then 3 for no slip, 2 for one or two, and else 1.
    pub stars: usize,
}

impl Course {
    /// With the progress that the storage holds.
    pub fn new(storage: Arc<dyn Storage>) -> Course {
        let best = LESSONS.iter().map(|it| vec![None; it.position_count()]).collect();
        let mut course = Course { storage, best, trouble: None, open: None };
        course.reload();
        course
    }

    /// Takes in what other tabs and programs have added. What could not be saved stays in memory.
    pub fn reload(&mut self) {
        let mut damage = Vec::new();
        let entries = journal::entries(&*self.storage, Kind::LESSONS, read_entry, &mut damage);
        for (lesson, position, slips) in entries.into_iter().flatten() {
            self.improve(lesson, position, slips);
        }
        self.trouble = damage.pop();
    }

    /// Why progress could not be read, or the last solved position could not be saved.
    pub fn trouble(&self) -> Option<&StorageError> {
        self.trouble.as_ref()
    }

    /// The lesson with this name, title, or number from 1.
    pub fn find(typed: &str) -> Result<usize, Phrase> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let wanted = letters(typed);
        let is_meant = |(index, lesson): (usize, &Lesson)| {
            typed.trim().parse() == Ok(index + 1)
                || letters(lesson.name) == wanted
                || letters(&lesson.title().to_string()) == wanted
        };
        let found = LESSONS.iter().enumerate().position(is_meant);
        found.ok_or_else(|| {
            phrase!("lesson.unknown", "there is no lesson {name}", name = quoted(typed))
        })
    }

    /// How far the learner is with a lesson.
    pub fn standing(&self, lesson: usize) -> LessonStanding {
        let best = &self.best[lesson];
        let slips = best.iter().try_fold(0_usize, |sum, it| Some(sum.saturating_add((*it)?)));
        let stars = match slips {
            None => 0,
            Some(0) => 3,
            Some(1..=FEW_SLIPS) => 2,
            Some(_) => 1,
        };
        LessonStanding { solved: best.iter().map(Option::is_some).collect(), stars }
    }

    /// The first lesson that is not finished.
    pub fn due(&self) -> Option<usize> {
        self.best.iter().position(|it| it.contains(&None))
    }

    /// Opens a position of a lesson, or else its first unsolved one, or else its first.
    pub fn open(&mut self, lesson: usize, position: Option<usize>) -> Result<(), Phrase> {
        self.reload();
        let position = position.or(self.first_unsolved(lesson)).unwrap_or(0);
        let attempt = Attempt::new(&LESSONS[lesson], position).ok_or_else(|| {
            let count = LESSONS[lesson].position_count();
            phrase!("lesson.no-position", "this lesson has {count} positions", count)
        })?;
        self.open = Some(OpenLesson { lesson, position, attempt });
        Ok(())
    }

    /// The position that is being played.
    pub fn current(&self) -> Option<&OpenLesson> {
        self.open.as_ref()
    }

    /// The position of the open lesson that comes next. There is none at the lesson's end.
    pub fn next_position(&self) -> Option<usize> {
        let open = self.open.as_ref()?;
        let next = Some(open.position + 1).filter(|&it| it < self.best[open.lesson].len());
        next.or(self.first_unsolved(open.lesson).filter(|&it| it != open.position))
    }

    /// The lesson after the open one, or after the last, the first that is not finished.
    pub fn next_lesson(&self) -> Option<usize> {
        Some(self.open.as_ref()?.lesson + 1).filter(|&it| it < LESSONS.len()).or(self.due())
    }

    /// Opens what comes next, and tells whether there was anything.
    pub fn advance(&mut self) -> bool {
        let within = self.current().map(|it| it.lesson).zip(self.next_position());
        let next = within.map(|(lesson, position)| (lesson, Some(position)));
        let next = next.or(self.next_lesson().map(|lesson| (lesson, None)));
        next.is_some_and(|(lesson, position)| self.open(lesson, position).is_ok())
    }

    /// Judges a typed point or choice, and saves the position once it is solved.
    pub fn answer(&mut self, typed: &str) -> Result<(), Phrase> {
        let OpenLesson { lesson, position, attempt } = self.open.as_mut().ok_or_else(none_open)?;
        let answer = attempt.read(typed)?;
        attempt.answer(answer)?;
        let (lesson, position, slips) = (*lesson, *position, attempt.slips());
        if attempt.is_done() {
            self.improve(lesson, position, slips);
            let entry = format!("{} {} {slips}", LESSONS[lesson].name, position + 1);
            self.trouble = journal::add(&*self.storage, Kind::LESSONS, &[entry]).err();
        }
        Ok(())
    }

    /// Finds a right move, which counts as a slip.
    pub fn take_hint(&mut self) -> Result<(), Phrase> {
        self.open.as_mut().ok_or_else(none_open)?.attempt.take_hint();
        Ok(())
    }

    fn first_unsolved(&self, lesson: usize) -> Option<usize> {
        self.best[lesson].iter().position(Option::is_none)
    }

    fn improve(&mut self, lesson: usize, position: usize, slips: usize) {
        if let Some(best) = self.best[lesson].get_mut(position) {
            *best = Some(best.map_or(slips, |it| it.min(slips)));
        }
    }
}

fn none_open() -> Phrase {
    phrase!("lesson.none-open", "no lesson is open")
}

/// A lesson that only a later release has is no damage.
fn read_entry(line: &str) -> Result<Option<(usize, usize, usize)>, String> {
    let mut words = line.split_whitespace();
    let name = words.next();
    let mut number = || words.next()?.parse::<usize>().ok();
    let counts = number().and_then(|it| it.checked_sub(1)).zip(number());
    let (position, slips) = counts.ok_or("it is not a lesson, a position and a count of slips")?;
    Ok(LESSONS.iter().position(|it| Some(it.name) == name).map(|it| (it, position, slips)))
}
