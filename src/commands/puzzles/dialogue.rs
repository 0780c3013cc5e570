//! Solving puzzles a line at a time.

use std::io::{self, IsTerminal, StdinLock, Write};

use narabe_engine::Stopwatch;
use narabe_rules::{Move, Point, parse_typed_move, spaced};
use narabe_session::{Notebook, Pages};
use narabe_study::puzzles::{Attempt, Finish, Puzzle, Reply};

use super::{Choice, Numbered, pages_of};
use crate::narration::capitalised;
use crate::plain::{Lines, is_no, say};
use crate::refusal::{one_line, warn};
use crate::text::{Board, marked};

const HELP: &str = "Type a move such as h8, or hint, solution, skip, board or quit.";

/// Sets puzzles until none is left, the person leaves or the input ends.
pub(super) fn run(choice: &Choice, notebook: &Notebook) -> anyhow::Result<()> {
    let mut pages = pages_of(notebook);
    let chosen = choice.puzzles(&pages)?;
    let mut waiting = Vec::from_iter(&chosen);
    let mut input = Lines::new(io::stdin().lock());
    say(HELP)?;
    while let Some(at) = next(&waiting, &pages, choice) {
        let (number, puzzle) = waiting.remove(at);
        let mut attempt = Attempt::new(puzzle.clone());
        introduce(*number, puzzle)?;
        let stays = solve(&mut attempt, &mut input);
        // Leaving after a wrong move or a hint is giving up.
        if let Some(finish) = attempt.finish().or(attempt.is_helped().then_some(Finish::Failed)) {
            pages.note(puzzle.id(), finish);
            notebook.record(puzzle.id(), finish).unwrap_or_else(warn);
        }
        let goes_on = stays? && !waiting.is_empty();
        if !goes_on || attempt.finish().is_some() && !wants_another(&mut input)? {
            break;
        }
    }
    let solved = chosen.iter().filter(|(_, it)| pages.standing(it.id()).is_solved()).count();
    Ok(say(format_args!("You have solved {solved} of {}.", chosen.len()))?)
}

fn next(waiting: &[&Numbered], pages: &Pages, choice: &Choice) -> Option<usize> {
    let unsolved = pages.next(waiting.iter().map(|(_, puzzle)| puzzle));
    let is_it = |(_, puzzle): &&Numbered| Some(puzzle) == unsolved || choice.number.is_some();
    waiting.iter().position(is_it)
}

fn introduce(number: usize, puzzle: &Puzzle) -> io::Result<()> {
    say(format_args!("\nPuzzle {number}: {}, {}", puzzle.position().variant(), puzzle.grade()))?;
    if puzzle.origin().is_empty() { Ok(()) } else { say(one_line(puzzle.origin())) }
}

/// Whether the person is still there at the end.
fn solve(attempt: &mut Attempt, input: &mut Lines<StdinLock>) -> io::Result<bool> {
    let (puzzle, variant) = (attempt.puzzle(), attempt.game().variant());
    let side = capitalised(&marked(variant, puzzle.position().to_move()));
    let task = format!("{side} to move and win by {} in {}.", puzzle.method(), puzzle.moves());
    show(attempt)?;
    say(task)?;
    while attempt.finish().is_none() {
        let Some(line) = ask("Your move: ", input)? else { return Ok(false) };
        match line.to_lowercase().as_str() {
            "" | "help" | "?" => say(HELP)?,
            "quit" | "q" | "exit" => return Ok(false),
            "skip" | "next" => break,
            "board" => show(attempt)?,
            "hint" => attempt.hint().map_or(Ok(()), |point| say(format_args!("Try {point}.")))?,
            "solution" | "give up" | "resign" => {
                let line = attempt.give_up();
                show(attempt)?;
                say(format_args!("The win: {}.", spaced(line)))?;
            }
            _ => match parse_typed_move(&line, variant.size()) {
                Ok(Move::Place(point)) => try_move(attempt, point)?,
                Ok(Move::Pass) => say("A pass forces nothing.")?,
                Err(error) => say(format_args!("{}.", capitalised(&error.to_string())))?,
            },
        }
    }
    Ok(true)
}

fn try_move(attempt: &mut Attempt, point: Point) -> io::Result<()> {
    let other = capitalised(attempt.game().to_move().opponent().name());
    match attempt.play(point, &Stopwatch::start()) {
        Ok(Reply::Right { defence }) => {
            show(attempt)?;
            say(format_args!("Right. {other} answers {defence}."))
        }
        Ok(Reply::Won) => {
            show(attempt)?;
            let how = if attempt.is_helped() { "Solved, with help" } else { "Solved" };
            let outcome = attempt.game().outcome().map(ToString::to_string).unwrap_or_default();
            say(format_args!("{how}: {outcome}."))
        }
        Ok(Reply::Wrong { defence: Some(defence) }) => say(format_args!(
            "No: after {point} {defence} there is no forced win in sight. Try again."
        )),
        Ok(_) => say(format_args!("No: {point} does not win. Try again.")),
        Err(error) => say(format_args!("{error}.")),
    }
}

fn wants_another(input: &mut Lines<StdinLock>) -> io::Result<bool> {
    let answer = ask("Another puzzle? [Y/n] ", input)?;
    Ok(answer.is_some_and(|answer| !is_no(&answer.to_lowercase())))
}

fn show(attempt: &Attempt) -> io::Result<()> {
    write!(io::stdout(), "{}", Board::new(attempt.game()))
}

fn ask(prompt: &str, input: &mut Lines<StdinLock>) -> io::Result<Option<String>> {
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    let line = input.next()?;
    // Only a terminal echoes the end of the line.
    if line.is_none() || !io::stdin().is_terminal() {
        say("")?;
    }
    Ok(line)
}
