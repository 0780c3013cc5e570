//! The lessons, a line at a time.

use std::io::{self, StdinLock};

use narabe_rules::{Game, Phrased};
use narabe_session::{Course, OpenLesson};
use narabe_study::lessons::{Attempt, LESSONS};

use crate::commands::puzzles::dialogue::ask;
use crate::narration::capitalised;
use crate::plain::{Lines, is_no, say};
use crate::refusal::{one_line, warn};
use crate::teaching;
use crate::terminal::wrap;
use crate::text::Board;

const HELP: &str = "Type a move such as f6, or hint, terms, skip, board or quit.";
const WIDTH: u16 = 80;

/// Goes through the lessons until none is left, the person leaves or the input ends.
pub(super) fn run(mut course: Course) -> anyhow::Result<()> {
    if course.current().is_none() {
        let Some(due) = course.due() else {
            let again = "`narabe learn 12` plays one again, and `narabe puzzles` has more to solve";
            return Ok(say(format_args!("{}. {again}.", teaching::summary(&course)))?);
        };
        course.open(due, None)?;
    }
    let mut input = Lines::new(io::stdin().lock());
    say(HELP)?;
    let mut taught = None;
    loop {
        let lesson = current(&course).lesson;
        if taught.replace(lesson) != Some(lesson) {
            say(format_args!("\nLesson {}", teaching::lesson_title(lesson)))?;
            tell(&LESSONS[lesson].text().to_string())?;
        }
        if !solve(&mut course, &mut input)? || !goes_on(&course, &mut input)? || !course.advance() {
            return Ok(say(format_args!("{}.", teaching::summary(&course)))?);
        }
    }
}

fn current(course: &Course) -> &OpenLesson {
    course.current().expect("a lesson was opened")
}

/// Whether the person is still there at the end.
fn solve(course: &mut Course, input: &mut Lines<StdinLock>) -> io::Result<bool> {
    say(format_args!("\n{}", capitalised(&teaching::place(current(course)))))?;
    pose(&current(course).attempt)?;
    while !current(course).attempt.is_done() {
        let open = current(course);
        let Some(line) = ask(&prompt(&open.attempt), input)? else { return Ok(false) };
        match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(false),
            "skip" | "next" => break,
            "" | "help" | "?" => say(HELP)?,
            "board" => pose(&open.attempt)?,
            "hint" if !open.attempt.has_hint() => say("There is no hint: try an answer.")?,
            "hint" => {
                course.take_hint().map_err(io::Error::other)?;
                say(teaching::remarks(&current(course).attempt))?;
            }
            line if let Some(term) = teaching::asked_term(line) => {
                say(teaching::definitions(term, &teaching::explanation(open)))?;
            }
            line => match course.answer(line) {
                Ok(()) => report(course)?,
                Err(why) => say(format_args!("{}.", one_line(&why.to_string())))?,
            },
        }
    }
    Ok(true)
}

fn prompt(attempt: &Attempt) -> String {
    let choices =
        (1..).zip(attempt.choices()).map(|(number, it)| format!("{number} {}", it.phrase()));
    match Vec::from_iter(choices).join(", ") {
        choices if choices.is_empty() => "Your move: ".to_owned(),
        choices => format!("Your answer ({choices}): "),
    }
}

fn pose(attempt: &Attempt) -> io::Result<()> {
    show(attempt, attempt.game())?;
    tell(&teaching::task(attempt, true))
}

fn show(attempt: &Attempt, game: &Game) -> io::Result<()> {
    let board = Board::new(game).asking(attempt.marked());
    let board = if attempt.hides_fouls() { board.without_fouls() } else { board };
    say(board.to_string().trim_end())
}

/// Tells what came of an answer. After one that is taken back, the task is set again.
fn report(course: &Course) -> io::Result<()> {
    let OpenLesson { lesson, attempt, .. } = current(course);
    let refutation = attempt.refutation();
    let shown = refutation.as_ref().unwrap_or(attempt.game());
    show(attempt, shown)?;
    let headline = teaching::headline(course).map(|it| format!("{it} ")).unwrap_or_default();
    tell(&(headline + &teaching::remarks(attempt)))?;
    if attempt.last().is_some_and(|last| last.line.len() > 2) {
        tell(&format!("Played: {}.", teaching::numbered_moves(shown)))?;
    }
    if refutation.is_some() {
        say("\nTry again.")?;
        pose(attempt)?;
    } else if attempt.is_done() {
        course.trouble().into_iter().for_each(warn);
        if course.next_position().is_none() {
            say(format_args!("{} of 3 stars.", course.standing(*lesson).stars))?;
        }
    }
    Ok(())
}

/// At a lesson's end, asks whether to begin the next.
fn goes_on(course: &Course, input: &mut Lines<StdinLock>) -> io::Result<bool> {
    let Some(next) = course.next_lesson().filter(|_| course.next_position().is_none()) else {
        return Ok(true);
    };
    let answer = ask(&format!("Go on to lesson {}? [Y/n] ", teaching::lesson_title(next)), input)?;
    Ok(answer.is_some_and(|answer| !is_no(&answer.to_lowercase())))
}

fn tell(words: &str) -> io::Result<()> {
    say(wrap(words, WIDTH).join("\n"))
}
