//! `narabe puzzles list`.

use std::io::{self, Write};

use narabe_rules::{Point, Side};
use narabe_session::PuzzleLog;
use narabe_store::Store;
use narabe_study::puzzles::{Goal, Grade, Puzzle};
use serde::Serialize;

use super::Choice;
use crate::json;
use crate::refusal::one_line;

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

#[derive(Serialize)]
struct ListJson<'a> {
    /// How many of `puzzles` are solved.
    solved: usize,
    /// The wins. Scripts take each for one, so the defences have a list of their own.
    puzzles: Vec<PuzzleJson<'a>>,
    defences_solved: usize,
    defences: Vec<PuzzleJson<'a>>,
    rating: u32,
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    number: usize,
    id: String,
    game: &'static str,
    width: usize,
    height: usize,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: &'static str,
    by: String,
    moves: usize,
    grade: &'static str,
    solution: &'a [Point],
    forces_foul: bool,
    origin: &'a str,
    attempts: u32,
    best: Option<String>,
    goal: String,
    rating: u32,
    themes: Vec<&'static str>,
    #[serde(flatten)]
    defence: Option<DefenceJson<'a>>,
}

#[derive(Serialize)]
struct DefenceJson<'a> {
    threat: &'a [Point],
    only_move: bool,
}

pub(super) fn run(args: &Args, store: Store) -> anyhow::Result<()> {
    let trainer = args.choice.trainer(store)?;
    let log = trainer.log();
    let chosen = trainer.puzzles(args.choice.filter());
    let is_solved = |puzzle: &&Puzzle| log.standing(puzzle.id()).is_solved();
    let puzzles = chosen.clone().map(|(_, puzzle)| puzzle);
    if args.json {
        let [(solved, puzzles), (defences_solved, defences)] =
            [Goal::Win, Goal::Defence].map(|goal| {
                let own = chosen.clone().filter(|it| it.1.goal() == goal);
                let solved = own.clone().filter(|it| is_solved(&it.1)).count();
                (solved, own.map(|(number, puzzle)| as_json(number, puzzle, log)).collect())
            });
        let rating = log.rating();
        return Ok(json::print(&ListJson { solved, puzzles, defences_solved, defences, rating })?);
    }
    let mut out = io::stdout().lock();
    let games = puzzles.clone().map(|puzzle| puzzle.position().variant().to_string().len());
    let width = games.max().unwrap_or(0);
    for (number, puzzle) in chosen {
        let best = log.standing(puzzle.id()).best.map(|it| it.to_string()).unwrap_or_default();
        let game = puzzle.position().variant();
        let grade = puzzle.grade();
        let task = puzzle.to_string();
        let origin = one_line(puzzle.origin());
        let rating = puzzle.rating();
        let line = format!(
            "{number:>4}  {game:<width$}  {grade:<8}  {rating:>4}  {task:<27}  {best:<6}  {origin}"
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    let tally = |grade: Grade| {
        let graded = puzzles.clone().filter(|puzzle| puzzle.grade() == grade);
        let solved = graded.clone().filter(is_solved).count();
        let all = graded.count();
        (all > 0).then(|| format!("{grade} {solved}/{all}"))
    };
    let tallies = Vec::from_iter(Grade::ALL.into_iter().filter_map(tally));
    writeln!(out, "Your puzzle rating: {}", log.rating())?;
    Ok(writeln!(out, "Solved: {}", tallies.join(", "))?)
}

fn as_json<'a>(number: usize, puzzle: &'a Puzzle, log: &PuzzleLog) -> PuzzleJson<'a> {
    let position = puzzle.position();
    let standing = log.standing(puzzle.id());
    let stones = |side: Side| position.stones().filter(|it| it.1 == side).map(|it| it.0).collect();
    PuzzleJson {
        number,
        id: puzzle.id().to_string(),
        game: position.variant().name(),
        width: position.size().width(),
        height: position.size().height(),
        black: stones(Side::Black),
        white: stones(Side::White),
        to_move: position.to_move().name(),
        by: puzzle.method().to_string(),
        moves: puzzle.moves(),
        grade: puzzle.grade().name(),
        solution: puzzle.solution(),
        forces_foul: puzzle.forces_a_foul(),
        origin: puzzle.origin(),
        attempts: standing.attempts,
        best: standing.best.map(|finish| finish.to_string()),
        goal: puzzle.goal().to_string(),
        rating: puzzle.rating(),
        themes: puzzle.themes().iter().map(|theme| theme.name()).collect(),
        defence: (puzzle.goal() == Goal::Defence)
            .then(|| DefenceJson { threat: puzzle.threat(), only_move: puzzle.has_one_defence() }),
    }
}
