//! `narabe puzzles list`.

use std::io::{self, Write};

use narabe_rules::Side;
use narabe_session::Pages;
use narabe_study::puzzles::{Grade, Puzzle};
use serde_json::{Value, json};

use super::{Choice, Numbered};
use crate::refusal::one_line;
use crate::text::names;

/// List the puzzles, and your progress
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe puzzles list --game renju --by threats
  narabe puzzles list --mine --json")]
pub(super) struct Args {
    /// Print one JSON object, with the stones and the solutions
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    choice: Choice,
}

pub(super) fn run(args: &Args, pages: &Pages) -> anyhow::Result<()> {
    let (chosen, mut out) = (args.choice.puzzles(pages)?, io::stdout().lock());
    let is_solved = |puzzle: &&Puzzle| pages.standing(puzzle.id()).is_solved();
    let puzzles = chosen.iter().map(|(_, puzzle)| puzzle);
    if args.json {
        let objects = Vec::from_iter(chosen.iter().map(|numbered| object(numbered, pages)));
        let solved = puzzles.filter(is_solved).count();
        return Ok(writeln!(out, "{}", json!({ "solved": solved, "puzzles": objects }))?);
    }
    let games = puzzles.clone().map(|puzzle| puzzle.position().variant().to_string().len());
    let width = games.max().unwrap_or(0);
    for (number, puzzle) in &chosen {
        let best = pages.standing(puzzle.id()).best.map(|it| it.to_string()).unwrap_or_default();
        let (game, grade, task) = (puzzle.position().variant(), puzzle.grade(), puzzle.to_string());
        let origin = one_line(puzzle.origin());
        let line =
            format!("{number:>4}  {game:<width$}  {grade:<8}  {task:<27}  {best:<6}  {origin}");
        writeln!(out, "{}", line.trim_end())?;
    }
    let tally = |grade: Grade| {
        let graded = puzzles.clone().filter(|puzzle| puzzle.grade() == grade);
        let (solved, all) = (graded.clone().filter(is_solved).count(), graded.count());
        (all > 0).then(|| format!("{grade} {solved}/{all}"))
    };
    let tallies = Vec::from_iter(Grade::ALL.into_iter().filter_map(tally));
    Ok(writeln!(out, "Solved: {}", tallies.join(", "))?)
}

fn object((number, puzzle): &Numbered, pages: &Pages) -> Value {
    let (position, standing) = (puzzle.position(), pages.standing(puzzle.id()));
    let stones = |side: Side| names(position.stones().filter(|it| it.1 == side).map(|it| it.0));
    json!({
        "number": number,
        "id": puzzle.id().to_string(),
        "game": position.variant().name(),
        "width": position.size().width(),
        "height": position.size().height(),
        "black": stones(Side::Black),
        "white": stones(Side::White),
        "to_move": position.to_move().name(),
        "by": puzzle.method().to_string(),
        "moves": puzzle.moves(),
        "grade": puzzle.grade().name(),
        "solution": names(puzzle.solution()),
        "origin": puzzle.origin(),
        "attempts": standing.attempts,
        "best": standing.best.map(|finish| finish.to_string()),
    })
}
