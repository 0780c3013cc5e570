//! `narabe puzzles`.

mod dialogue;
mod file;
mod find;
mod list;
mod make;

use std::path::PathBuf;

use anyhow::{Context, bail};
use narabe_engine::solve::ProofMethod;
use narabe_rules::Variant;
use narabe_session::Store;
use narabe_session::{Notebook, Pages};
use narabe_study::puzzles::{Grade, Puzzle, shipped};

use crate::refusal::warn;

/// Solve puzzles, and find new ones in your own games
///
/// In each puzzle the side to move wins by force. Any winning move is right, and the computer
/// answers with the longest defence. Your progress is kept.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  narabe puzzles
  narabe puzzles --game renju --grade hard
  narabe puzzles --number 120
  narabe puzzles find && narabe puzzles --mine
  narabe puzzles list"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    job: Option<Job>,

    #[command(flatten)]
    choice: Choice,
}

#[derive(clap::Subcommand)]
enum Job {
    List(list::Args),
    Find(find::Args),
    Make(make::Args),
}

/// The flags that choose among the puzzles.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct Choice {
    /// Only this game's, such as gomoku or renju
    #[arg(long, value_name = "NAME")]
    game: Option<Variant>,

    /// Only this grade: beginner, easy, medium, hard or master
    #[arg(long)]
    grade: Option<Grade>,

    /// Only wins by fours, or by threats
    #[arg(long, value_name = "fours|threats", value_parser = method)]
    by: Option<ProofMethod>,

    /// Only those that you found or made
    #[arg(long, conflicts_with = "file")]
    mine: bool,

    /// Only the one with this number, solved or not
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    number: Option<usize>,

    /// The puzzles of this list, or the problems of this record, in place of narabe's and yours
    #[arg(long)]
    file: Option<PathBuf>,
}

fn method(text: &str) -> Result<ProofMethod, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "fours" | "vcf" => Ok(ProofMethod::Fours),
        "threats" | "vct" => Ok(ProofMethod::Threats),
        _ => Err("choose fours or threats"),
    }
}

/// A puzzle and its place in the whole list, from 1.
type Numbered = (usize, Puzzle);

impl Choice {
    /// At least one puzzle.
    fn puzzles(&self, pages: &Pages) -> anyhow::Result<Vec<Numbered>> {
        let all = match &self.file {
            Some(path) => {
                file::puzzles(path, self.game).with_context(|| path.display().to_string())?
            }
            None => pages.puzzles().cloned().collect(),
        };
        let count = all.len();
        let chosen = Vec::from_iter((1..).zip(all).filter(|(number, it)| self.takes(*number, it)));
        match self.number {
            _ if !chosen.is_empty() => Ok(chosen),
            Some(number) if !(1..=count).contains(&number) => {
                bail!("--number {number}: the puzzles run from 1 to {count}")
            }
            _ if self.mine && pages.own.is_empty() => {
                bail!("you have no puzzles of your own yet: `narabe puzzles find` looks for some")
            }
            _ => bail!("no puzzle fits these flags: `narabe puzzles make` makes more"),
        }
    }

    fn takes(&self, number: usize, puzzle: &Puzzle) -> bool {
        self.game.is_none_or(|game| game.rule() == puzzle.position().rule())
            && self.grade.is_none_or(|grade| grade == puzzle.grade())
            && self.by.is_none_or(|method| method == puzzle.method())
            && self.number.is_none_or(|wanted| wanted == number)
            && (!self.mine || number > shipped().len())
    }
}

/// Reads the notebook, and tells of any damage.
fn pages_of(notebook: &Notebook) -> Pages {
    let pages = notebook.read();
    pages.damage.iter().for_each(warn);
    pages
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let store = Store::of_user();
    let notebook = Notebook::beside(&store);
    match args.job {
        None => dialogue::run(&args.choice, &notebook),
        Some(Job::List(args)) => list::run(&args, &pages_of(&notebook)),
        Some(Job::Find(args)) => find::run(&args, &store, &notebook),
        Some(Job::Make(args)) => make::run(&args, &notebook),
    }
}
