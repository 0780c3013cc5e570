//! Solving puzzles a line at a time.

use std::io::{self, IsTerminal, StdinLock, Write};

use narabe_engine::Stopwatch;
use narabe_rules::{Move, MoveError, Phrased, Point, parse_typed_move};
use narabe_session::{PuzzleFeedback, PuzzleFilter, Trainer};
use narabe_study::puzzles::Attempt;

use crate::narration::capitalised;
use crate::plain::{Lines, is_no, say};
use crate::refusal::{one_line, warn};
use crate::text::Board;
use crate::{puzzle_words, teaching};

const HELP: &str = "Type a move such as h8, or clue, hint, solution, skip, terms, board or quit.
Each clue tells more: the idea, the region, the move. A hint is the move.";

/// Sets puzzles until none is left, the person leaves or the input ends.
pub(super) fn run(mut trainer: Trainer, filter: PuzzleFilter) -> anyhow::Result<()> {
    let chosen = Vec::from_iter(trainer.puzzles(filter).map(|(_, puzzle)| puzzle.id()));
    let mut input = Lines::new(io::stdin().lock());
    say(HELP)?;
    // A puzzle that is asked for by its number or id is set even if it is solved.
    let is_named = filter.number.is_some() || filter.id.is_some();
    let mut next = trainer.due(filter).or(chosen.first().copied().filter(|_| is_named));
    while let Some(puzzle) = next {
        trainer.pose(puzzle);
        let stays = solve(&mut trainer, &mut input);
        let is_finished = trainer.open_attempt().is_none();
        next = trainer.due(filter);
        trainer.leave();
        trainer.trouble().into_iter().for_each(warn);
        if !stays? || (next.is_some() && is_finished && !wants_another(&mut input)?) {
            break;
        }
    }
    let solved = chosen.iter().filter(|&&it| trainer.log().standing(it).is_solved()).count();
    Ok(say(format_args!("You have solved {solved} of {}.", chosen.len()))?)
}

fn introduce(trainer: &Trainer, attempt: &Attempt) -> io::Result<()> {
    let puzzle = attempt.puzzle();
    let variant = puzzle.position().variant();
    say(format_args!(
        "\nPuzzle {}: {variant}, {}",
        trainer.number_of(puzzle.id()),
        puzzle.grade()
    ))?;
    if !puzzle.origin().is_empty() {
        say(one_line(puzzle.origin()))?;
    }
    show(attempt)?;
    say(puzzle_words::task(puzzle, true))?;
    if attempt.is_helped() || !attempt.game().moves().is_empty() {
        say("You go on where you left off.")?;
    }
    Ok(())
}

/// Whether the person is still there at the end.
fn solve(trainer: &mut Trainer, input: &mut Lines<StdinLock>) -> io::Result<bool> {
    trainer.attempt().map_or(Ok(()), |attempt| introduce(trainer, attempt))?;
    let mut last = None;
    while let Some(attempt) = trainer.open_attempt().cloned() {
        let Some(line) = ask("Your move: ", input)? else { return Ok(false) };
        let feedback = match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(false),
            "skip" | "next" => break,
            "" | "help" | "?" => Err(HELP.to_owned()),
            "board" => Ok(show(&attempt).map(|()| None)?),
            "clue" => Ok(trainer.next_hint()),
            "hint" => Ok(trainer.hint()),
            "solution" | "give up" | "resign" => Ok(trainer.give_up()),
            line if let Some(term) = teaching::asked_term(line) => {
                Err(teaching::definitions(term, &puzzle_words::explanation(trainer, last.as_ref())))
            }
            _ => match parse_typed_move(&line, attempt.game().variant().size()) {
                Ok(Move::Place(point)) => {
                    try_move(trainer, &attempt, point).map_err(|it| format!("{it}."))
                }
                Ok(Move::Pass) => Err("A pass forces nothing.".to_owned()),
                Err(error) => Err(format!("{}.", capitalised(&error.to_string()))),
            },
        };
        trainer.attempt().filter(|now| now.game() != attempt.game()).map_or(Ok(()), show)?;
        match feedback {
            Ok(None) => {}
            Ok(Some(feedback)) => say(last.insert(feedback).phrase())?,
            Err(words) => say(words)?,
        }
    }
    puzzle_words::afterword(trainer).map_or(Ok(()), say)?;
    Ok(true)
}

fn try_move(
    trainer: &mut Trainer,
    attempt: &Attempt,
    point: Point,
) -> Result<Option<PuzzleFeedback>, MoveError> {
    let judged = || attempt.trial(point).judge(&Stopwatch::start());
    Ok(trainer.play(point, attempt.known_verdict(point)?.unwrap_or_else(judged)))
}

fn wants_another(input: &mut Lines<StdinLock>) -> io::Result<bool> {
    let answer = ask("Another puzzle? [Y/n] ", input)?;
    Ok(answer.is_some_and(|answer| !is_no(&answer.to_lowercase())))
}

fn show(attempt: &Attempt) -> io::Result<()> {
    write!(io::stdout(), "{}", Board::new(attempt.game()))
}

pub(crate) fn ask(prompt: &str, input: &mut Lines<StdinLock>) -> io::Result<Option<String>> {
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    let line = input.next()?;
    // Only a terminal echoes the end of the line.
    if line.is_none() || !io::stdin().is_terminal() {
        say("")?;
    }
    Ok(line)
}
