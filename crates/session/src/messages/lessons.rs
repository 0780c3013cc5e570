//! The lessons and the terms, as the page shows them.

use narabe_rules::{Phrase, Point, Side};
use narabe_study::lessons::{LESSONS, TERMS, Term, Verdict};
use serde::Serialize;

use super::named::{Named, names};
use super::phrase::PhraseView;
use super::place::Board;
use super::refusal::{Cause, Refusal};
use crate::{Course, LessonStanding, OpenLesson};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LessonList {
    all: Vec<ListedLesson>,
    /// The index of the first that is not finished.
    due: Option<usize>,
    /// Why progress cannot be read.
    trouble: Option<PhraseView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedLesson {
    name: &'static str,
    /// From 1.
    number: usize,
    chapter: PhraseView,
    title: PhraseView,
    /// Whether each position has been solved.
    solved: Vec<bool>,
    /// From 1 to 3, or 0 until all have been.
    stars: usize,
    /// Its first position.
    picture: Board,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LessonView {
    listed: ListedLesson,
    /// How many lessons there are.
    total: usize,
    text: PhraseView,
    /// From 1.
    position: usize,
    task: PhraseView,
    /// The learner's colour, unless the task is to choose one.
    side: Option<Named<Side>>,
    /// The position, with the right moves so far and their replies.
    board: Board,
    /// Whether marks on the forbidden points would give the answer away.
    hides_fouls: bool,
    /// The point that is asked about.
    marked: Option<Named<Point>>,
    /// They are answered by their numbers, from 1. If there are none, the answer is a point.
    choices: Vec<PhraseView>,
    has_hint: bool,
    hint: Option<Named<Point>>,
    /// What the last answer came to.
    #[cfg_attr(test, ts(type = r#""wrong" | "aside" | "goes-on" | "done" | null"#))]
    verdict: Option<&'static str>,
    said: Vec<PhraseView>,
    /// The last answer and what came of it, if that was taken back.
    refutation: Option<Board>,
    /// How many of the refutation's moves, or else of the board's, the last answer brought.
    new_moves: usize,
    /// The two ends of each row that the words are about.
    rows: Vec<Vec<Named<Point>>>,
    /// There is none at the lesson's end.
    next_position: Option<usize>,
    next_lesson: Option<&'static str>,
    /// Why progress cannot be read or saved.
    trouble: Option<PhraseView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TermView {
    name: &'static str,
    /// The ways to write it, with `|` between them. The first is its title.
    spellings: PhraseView,
    meaning: PhraseView,
    board: Board,
    /// The two ends of each three and four that the first move makes.
    rows: Vec<Vec<Named<Point>>>,
    /// The name of the lesson that teaches it.
    lesson: &'static str,
    lesson_title: Option<PhraseView>,
}

pub(super) fn list(course: &mut Course) -> LessonList {
    course.reload();
    LessonList {
        all: (0..LESSONS.len()).map(|index| listed(course, index)).collect(),
        due: course.due(),
        trouble: course.trouble().map(PhraseView::of),
    }
}

pub(super) fn open(
    course: &mut Course,
    name: &str,
    position: Option<usize>,
) -> Result<Box<LessonView>, Refusal> {
    let lesson = Course::find(name).map_err(Refusal::missing)?;
    course.open(lesson, position.map(|it| it.wrapping_sub(1))).map_err(Refusal::missing)?;
    Ok(view(course))
}

pub(super) fn answer(course: &mut Course, typed: Option<&str>) -> Result<Box<LessonView>, Refusal> {
    let done = match typed {
        Some(typed) => course.answer(typed),
        None => course.take_hint(),
    };
    done.map_err(|why: Phrase| Refusal::new(Cause::NotAllowed, why))?;
    Ok(view(course))
}

/// The terms, and the words that only look like them.
pub(super) fn terms() -> (Vec<TermView>, PhraseView) {
    let view = |term: &Term| TermView {
        name: term.name,
        spellings: PhraseView::of(&term.spellings()),
        meaning: PhraseView::of(&term.meaning()),
        board: Board::of(&term.diagram()),
        rows: ends(&term.rows()),
        lesson: term.lesson,
        lesson_title: Course::find(term.lesson).ok().map(|it| PhraseView::of(&LESSONS[it].title())),
    };
    (TERMS.iter().map(view).collect(), PhraseView::of(&Term::false_friends()))
}

fn ends(rows: &[[Point; 2]]) -> Vec<Vec<Named<Point>>> {
    rows.iter().map(|row| names(row.iter().copied())).collect()
}

fn listed(course: &Course, index: usize) -> ListedLesson {
    let lesson = &LESSONS[index];
    let LessonStanding { solved, stars } = course.standing(index);
    ListedLesson {
        name: lesson.name,
        number: index + 1,
        chapter: PhraseView::of(&lesson.chapter),
        title: PhraseView::of(&lesson.title()),
        solved,
        stars,
        picture: Board::of(&lesson.picture()),
    }
}

fn view(course: &Course) -> Box<LessonView> {
    let OpenLesson { lesson, position, attempt } = course.current().expect("it was just used");
    let last = attempt.last();
    Box::new(LessonView {
        listed: listed(course, *lesson),
        total: LESSONS.len(),
        text: PhraseView::of(&LESSONS[*lesson].text()),
        position: position + 1,
        task: PhraseView::of(attempt.task()),
        side: attempt.side().map(Named),
        board: Board::of(attempt.game()),
        hides_fouls: attempt.hides_fouls(),
        marked: attempt.marked().map(Named),
        choices: PhraseView::all(attempt.choices()),
        has_hint: attempt.has_hint(),
        hint: attempt.hinted().map(Named),
        verdict: last.map(|it| match it.verdict {
            Verdict::Wrong => "wrong",
            Verdict::Aside => "aside",
            Verdict::GoesOn => "goes-on",
            Verdict::Done => "done",
        }),
        said: PhraseView::all(last.map_or(&[], |it| &it.said)),
        refutation: attempt.refutation().as_ref().map(Board::of),
        new_moves: last.map_or(0, |it| it.line.len()),
        rows: ends(last.map_or(&[], |it| &it.rows)),
        next_position: course.next_position().map(|it| it + 1),
        next_lesson: course.next_lesson().map(|it| LESSONS[it].name),
        trouble: course.trouble().map(PhraseView::of),
    })
}
