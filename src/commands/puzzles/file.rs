//! `narabe puzzles --file`: a list of puzzles, or any record that holds problems.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;
use narabe_engine::Stopwatch;
use narabe_records::{ReadOptions, decode_text, read};
use narabe_rules::Variant;
use narabe_study::puzzles::import::{Importer, Problem, problems};
use narabe_study::puzzles::{Puzzle, read_puzzles};

use crate::commands::review::progress_bar;
use crate::refusal::warn;

const LARGEST_FILE: usize = 16 << 20;
/// Each problem is proved before the first is set, so their number is limited.
const MOST_PROBLEMS: usize = 5000;

/// At least one puzzle. `game` is the rule of a record that names none.
pub(super) fn puzzles(path: &Path, game: Option<Variant>) -> anyhow::Result<Vec<Puzzle>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= LARGEST_FILE, "a file of puzzles holds 16 MB at most");
    let text = decode_text(&bytes);
    if is_list(&text) {
        let puzzles = read_puzzles(&text)?;
        ensure!(!puzzles.is_empty(), "it holds no puzzle");
        return Ok(puzzles);
    }
    let problems = problems_of(&bytes, path, game)?;
    let mut importer = Importer::default();
    let bar = progress_bar(problems.len(), "problems");
    let prove = |problem| importer.puzzle(problem, &Stopwatch::start());
    let mut puzzles = Vec::from_iter(bar.wrap_iter(problems.iter()).filter_map(prove));
    bar.finish_and_clear();
    ensure!(!puzzles.is_empty(), "it holds no position in which the side to move is proved to win");
    if puzzles.len() < problems.len() {
        warn(format_args!(
            "{}: left out {} of {} positions, which ask for no forced win or have none that was proved",
            path.display(),
            problems.len() - puzzles.len(),
            problems.len()
        ));
    }
    let mut seen = HashSet::new();
    puzzles.retain(|puzzle| seen.insert(puzzle.id()));
    Ok(puzzles)
}

/// Whether text is narabe's own list: its first entry is its heading, or has a puzzle's columns.
fn is_list(text: &str) -> bool {
    let mut entries =
        text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
    entries.next().is_none_or(|first| {
        let is_text = !first.contains(|c: char| c.is_control() && c != '\t');
        let is_heading = first.to_ascii_lowercase().starts_with("narabe ");
        is_text && (is_heading || (first.starts_with(char::is_alphabetic) && first.contains('|')))
    })
}

fn problems_of(bytes: &[u8], path: &Path, game: Option<Variant>) -> anyhow::Result<Vec<Problem>> {
    let mut options = ReadOptions::for_path(path);
    options.largest_unpacked = Some(LARGEST_FILE);
    let mut games = read(bytes, &options)?.games;
    if game.is_some() && games.iter().flatten().all(|record| !record.rule_is_named()) {
        options.rule = game.map(Variant::rule);
        games = read(bytes, &options)?.games;
    }
    let faults = Vec::from_iter(games.iter().filter_map(|game| game.as_ref().err()));
    if let Some(&first) = faults.first() {
        ensure!(faults.len() < games.len(), first.clone());
        let path = path.display();
        warn(format_args!(
            "{path}: skipped {} that cannot be read; the first: {first}",
            faults.len()
        ));
    }
    let mut found = Vec::new();
    for record in games.iter().flatten() {
        found.extend(problems(&*record.unfolded()?).take(MOST_PROBLEMS + 1));
        ensure!(
            found.len() <= MOST_PROBLEMS,
            "past the limit of {MOST_PROBLEMS} problems in a file"
        );
    }
    Ok(found)
}
