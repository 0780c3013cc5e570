//! Lessons and terms in words, for the screen and the dialogue alike.

use narabe_rules::{Game, Phrase, Side};
use narabe_session::{Course, LessonStanding, OpenLesson};
use narabe_study::lessons::{Attempt, LESSONS, TERMS, Term, Verdict};

use crate::narration::capitalised;
use crate::text::{Board, side_as_drawn};

/// `3. Win before you block`.
pub(crate) fn lesson_title(lesson: usize) -> String {
    format!("{}. {}", lesson + 1, LESSONS[lesson].title())
}

/// `position 2 of 4`.
pub(crate) fn place(open: &OpenLesson) -> String {
    format!("position {} of {}", open.position + 1, LESSONS[open.lesson].position_count())
}

/// The stars of a finished lesson, or else how many of its positions are solved.
pub(crate) fn progress(standing: &LessonStanding, [earned, missed]: [&str; 2]) -> String {
    match standing.stars {
        0 => {
            let solved = standing.solved.iter().filter(|&&it| it).count();
            format!("{solved}/{}", standing.solved.len())
        }
        stars => earned.repeat(stars) + &missed.repeat(3 - stars),
    }
}

/// `4 of 27 lessons finished`.
pub(crate) fn summary(course: &Course) -> String {
    let finished = (0..LESSONS.len()).filter(|&it| course.standing(it).stars > 0).count();
    format!("{finished} of {} lessons finished", LESSONS.len())
}

/// Who the learner is, and what is asked. The side's letter is named if the stones are letters.
pub(crate) fn task(attempt: &Attempt, has_letters: bool) -> String {
    let name = |side| side_as_drawn(attempt.game().variant(), side, has_letters);
    let side = attempt.side().map(|side| format!("You are {}.\n", name(side)));
    side.unwrap_or_default() + &attempt.task().to_string()
}

/// `Not that one.` and its like, for the last answer.
pub(crate) fn headline(course: &Course) -> Option<&'static str> {
    match course.current()?.attempt.last()?.verdict {
        Verdict::Wrong => Some("Not that one."),
        Verdict::Aside => Some("Nearly."),
        Verdict::GoesOn => None,
        Verdict::Done if course.next_position().is_some() => Some("Well done!"),
        Verdict::Done => Some("Lesson complete!"),
    }
}

/// The reasons for the last ruling, or else the hint.
pub(crate) fn remarks(attempt: &Attempt) -> String {
    match (attempt.last(), attempt.hinted()) {
        (Some(last), _) => Vec::from_iter(last.said.iter().map(Phrase::to_string)).join(" "),
        (None, Some(point)) => format!("Try {point}."),
        (None, None) => String::new(),
    }
}

/// All that a lesson says at present, whose terms may be asked for.
pub(crate) fn explanation(open: &OpenLesson) -> String {
    let attempt = &open.attempt;
    format!("{}\n{}\n{}", remarks(attempt), attempt.task(), LESSONS[open.lesson].text())
}

/// `1. black f5, 2. white g5`.
pub(crate) fn numbered_moves(game: &Game) -> String {
    let first = game.start().to_move();
    let sides = std::iter::successors(Some(first), |side: &Side| Some(side.opponent()));
    let moves = (1..).zip(sides).zip(game.moves());
    Vec::from_iter(moves.map(|((number, side), turn)| format!("{number}. {side} {turn}")))
        .join(", ")
}

/// The lesson that teaches a term.
pub(crate) fn lesson_of(term: &Term) -> usize {
    Course::find(term.lesson).expect("a test finds each term's lesson")
}

/// A term's meaning and its diagram, as plain text.
pub(crate) fn definition(term: &Term) -> String {
    let diagram = term.diagram();
    format!(
        "{}: {}\n{}Played: {}. `narabe learn {}` teaches it.",
        capitalised(&term.title()),
        term.meaning(),
        Board::new(&diagram).without_fouls(),
        numbered_moves(&diagram),
        term.lesson
    )
}

/// What a dialogue answers to `terms`: the one that is named, or else those of an explanation.
pub(crate) fn definitions(named: &str, explanation: &str) -> String {
    let terms = match named.trim() {
        "" => Term::used_in(TERMS, explanation),
        named => Vec::from_iter(Term::typed(TERMS, named)),
    };
    if terms.is_empty() {
        let all = Vec::from_iter(TERMS.iter().map(Term::title)).join(", ");
        return format!("Name a term, as in \"terms open three\". There are: {all}.");
    }
    Vec::from_iter(terms.into_iter().map(definition)).join("\n\n")
}

/// What follows `terms` or `term`, if the line begins with one of them.
pub(crate) fn asked_term(line: &str) -> Option<&str> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    ["terms", "term"].iter().any(|it| it.eq_ignore_ascii_case(word)).then_some(rest)
}
