//! Times the solver on small boards and on files of puzzles, beside any Gomocup engine.
//!
//!     cargo bench -p narabe-engine --bench solve -- [--peer ENGINE] [PUZZLES.tsv]...

#[path = "../tests/solve_support/puzzles.rs"]
mod puzzles;

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use narabe_engine::Stopwatch;
use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver, exact};
use narabe_rules::{Position, Rule, Size, Variant};

/// The time for one puzzle. A miss counts as all of it.
const TIME: Duration = Duration::from_secs(3);

fn main() -> io::Result<()> {
    let mut peer = None;
    let mut files = Vec::new();
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--bench" => {}
            "--peer" => peer = args.next().map(PathBuf::from),
            _ => files.push(PathBuf::from(arg)),
        }
    }
    small_boards();
    files.iter().try_for_each(|file| puzzle_file(file, peer.as_deref()))
}

fn small_boards() {
    let boards = [(3, 3, 3), (4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4)];
    for (width, height, connect) in boards.into_iter().chain([(6, 5, 4), (5, 5, 5), (6, 6, 5)]) {
        let variant = Variant::new(Rule::Freestyle, Size::new(width, height).unwrap(), connect);
        let empty = Position::new(variant.unwrap());
        let started = Instant::now();
        let solution =
            exact(&empty, ProofLimits::time(Duration::from_secs(30)), &Stopwatch::start());
        let value = solution.value;
        let nodes = solution.nodes;
        let time = started.elapsed();
        println!("{width}x{height}, {connect} in a row: {value:?}, {nodes} nodes, {time:.1?}");
    }
}

/// The time that we took on a puzzle and that the peer took, where each solved it.
type Times = [Option<Duration>; 2];

fn puzzle_file(file: &Path, peer: Option<&Path>) -> io::Result<()> {
    let puzzles = puzzles::read(file)?;
    for method in [ProofMethod::Fours, ProofMethod::Threats] {
        let mut rows: Vec<Times> = Vec::new();
        for puzzle in puzzles.iter().filter(|puzzle| puzzle.method == method) {
            let mut solver = Solver::new(256 << 20);
            let started = Instant::now();
            let proof = solver.prove(
                &puzzle.position,
                method,
                ProofLimits::time(TIME),
                &Stopwatch::start(),
            );
            let verdict = proof.map_err(io::Error::other)?.verdict;
            let time = started.elapsed();
            let expected =
                if puzzle.first_move.is_some() { ProofStatus::Win } else { ProofStatus::None };
            assert!(
                [expected, ProofStatus::Unknown].contains(&verdict),
                "{}: {verdict:?}",
                puzzle.id
            );
            let theirs = match peer {
                Some(peer) if expected == ProofStatus::Win => {
                    time_to_announce(peer, &puzzle.position)?
                }
                _ => None,
            };
            rows.push([(verdict == expected).then_some(time), theirs]);
        }
        if !rows.is_empty() {
            println!("{}, by {method}:", file.display());
            summarise(&rows);
        }
    }
    Ok(())
}

fn summarise(rows: &[Times]) {
    let both: Vec<&Times> = rows.iter().filter(|row| row.iter().all(Option::is_some)).collect();
    for (index, name) in ["narabe", "peer"].into_iter().enumerate() {
        let solved = rows.iter().filter_map(|row| row[index]);
        let Some(slowest) = solved.clone().max() else { continue };
        let total: Duration = rows.iter().map(|row| row[index].unwrap_or(TIME)).sum();
        print!(
            "  {name}: {} of {}, slowest {slowest:.1?}, total {total:.2?}",
            solved.count(),
            rows.len()
        );
        if !both.is_empty() {
            let shared: Duration = both.iter().filter_map(|row| row[index]).sum();
            print!(", {shared:.2?} on the {} that both solved", both.len());
        }
        println!();
    }
}

/// The time from the end of `BOARD` until a fresh peer first prints a winning score such as `+M9`.
/// Its start-up is not counted.
fn time_to_announce(peer: &Path, position: &Position) -> io::Result<Option<Duration>> {
    let mut child = Command::new(peer).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().unwrap();
    let output = child.stdout.take().unwrap();
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let wait_for = |wanted: &dyn Fn(&str) -> bool, started: Instant| {
        let next = || lines.recv_timeout(TIME.saturating_sub(started.elapsed())).ok();
        std::iter::from_fn(next).find(|line| wanted(line)).map(|_| started.elapsed())
    };
    let mut ask = || {
        let rule = match position.rule() {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::CaroOverlines => 8,
            Rule::Caro => 9,
            _ => return Ok(None),
        };
        // The peer gets far more time than is waited for, lest it move early to save its clock.
        writeln!(input, "INFO rule {rule}\nINFO timeout_turn 60000\nINFO timeout_match 0")?;
        writeln!(
            input,
            "INFO thread_num 1\nINFO show_detail 2\nSTART {}",
            position.size().width()
        )?;
        wait_for(&|line| line.trim() == "OK", Instant::now());
        write!(input, "BOARD\n{}", stones_in_turn(position))?;
        let started = Instant::now();
        writeln!(input, "DONE")?;
        Ok(wait_for(&|line| line.contains("+M"), started))
    };
    let time = ask();
    child.kill()?;
    child.wait()?;
    time
}

/// The stones as `BOARD` lists them, Black and White by turns.
fn stones_in_turn(position: &Position) -> String {
    let mut counts = [0, 0];
    let mut stones: Vec<_> = position.stones().collect();
    stones.sort_by_cached_key(|&(_, side)| {
        counts[side as usize] += 1;
        (counts[side as usize], side)
    });
    let lines = stones.into_iter().map(|(point, side)| {
        let (x, y) = position.size().xy(point);
        format!("{x},{y},{}\n", if side == position.to_move() { 1 } else { 2 })
    });
    lines.collect()
}
