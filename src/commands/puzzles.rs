//! `narabe puzzles`.

pub(super) mod dialogue;
mod file;
mod find;
mod list;
mod make;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use narabe_engine::solve::ProofMethod;
use narabe_rules::Variant;
use narabe_session::{PuzzleFilter, Trainer};
use narabe_store::Store;
use narabe_study::puzzles::{Goal, Grade, PuzzleId, Theme};

use crate::refusal::warn;
use crate::terminal;

/// Solve puzzles, and find new ones in your own games
///
/// In each puzzle the side to move wins by force, or must find the move that holds. Your rating
/// picks the next one, and those that you fail come back. Your progress is kept.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  narabe puzzles
  narabe puzzles --game renju --grade hard
  narabe puzzles --goal defence
  narabe puzzles --theme four-three
  narabe puzzles --number 120
  narabe puzzles find && narabe puzzles --mine
  narabe puzzles list --failed"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    job: Option<Job>,

    #[command(flatten)]
    choice: Choice,

    /// Print the board and read typed lines, in place of the full screen
    #[arg(long)]
    plain: bool,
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

    /// Only those that ask for a win, or for a defence
    #[arg(long, value_name = "win|defence")]
    goal: Option<Goal>,

    /// Only this theme: five, open-four, double-four, four-three, double-three, fours, threats,
    /// quiet, forbidden, block-four, block-three, which-end or counter-threat
    #[arg(long, value_name = "NAME")]
    theme: Option<Theme>,

    /// Only wins by fours, or by threats
    #[arg(long, value_name = "fours|threats", value_parser = method)]
    by: Option<ProofMethod>,

    /// Only those that you found or made
    #[arg(long, conflicts_with = "file")]
    mine: bool,

    /// Only those that you have tried, and never solved without help
    #[arg(long)]
    failed: bool,

    /// Only the one with this number, solved or not
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    number: Option<usize>,

    /// Only the one with this id, which unlike its number never changes
    #[arg(long, conflicts_with = "number")]
    id: Option<PuzzleId>,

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

impl Choice {
    fn filter(&self) -> PuzzleFilter {
        PuzzleFilter {
            rule: self.game.map(Variant::rule),
            grade: self.grade,
            method: self.by,
            goal: self.goal,
            theme: self.theme,
            id: self.id,
            number: self.number,
            own: self.mine,
            failed: self.failed,
        }
    }

    /// A trainer with at least one puzzle that these flags choose. It tells of any damage.
    fn trainer(&self, store: Store) -> anyhow::Result<Trainer> {
        if self.by.is_some() && self.goal == Some(Goal::Defence) {
            bail!("--by chooses among wins: for defences, use --theme");
        }
        let read = |path: &Path| {
            file::puzzles(path, self.game).with_context(|| path.display().to_string())
        };
        let trainer = Trainer::new(Arc::new(store), self.file.as_deref().map(read).transpose()?);
        trainer.log().damage.iter().for_each(warn);
        let count = trainer.puzzles(PuzzleFilter::default()).count();
        let has_chosen = trainer.puzzles(self.filter()).next().is_some();
        match self.number {
            _ if has_chosen => Ok(trainer),
            Some(number) if !(1..=count).contains(&number) => {
                bail!("--number {number}: the puzzles run from 1 to {count}")
            }
            _ if let Some(id) = self.id.filter(|&id| trainer.number_of(id) == 0) => {
                bail!("--id {id}: no puzzle has this id")
            }
            _ if self.mine && trainer.log().own.is_empty() => {
                bail!("you have no puzzles of your own yet: `narabe puzzles find` looks for some")
            }
            _ if self.failed => bail!("--failed: you have failed none of these puzzles"),
            Some(number) => bail!("--number {number}: that puzzle does not fit the other flags"),
            _ if let Some(id) = self.id => {
                bail!("--id {id}: that puzzle does not fit the other flags")
            }
            _ if self.theme.is_some() || self.grade.is_some() || self.file.is_some() => {
                bail!("no puzzle fits these flags: `narabe puzzles list` shows what there is")
            }
            _ => bail!("no puzzle fits these flags: `narabe puzzles make` makes more"),
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let store = Store::of_user();
    match args.job {
        None if !args.plain && terminal::has_screen() => {
            terminal::run_puzzles(args.choice.trainer(store)?, args.choice.filter())
        }
        None => dialogue::run(args.choice.trainer(store)?, args.choice.filter()),
        Some(Job::List(args)) => list::run(&args, store),
        Some(Job::Find(args)) => find::run(&args, &store),
        Some(Job::Make(args)) => make::run(&args, &store),
    }
}
