//! `narabe learn`.

mod dialogue;
mod list;
mod terms;

use std::sync::Arc;

use anyhow::{Context, anyhow};
use narabe_session::Course;
use narabe_store::Store;

use crate::refusal::warn;
use crate::terminal;

/// Learn the game in short lessons, played on the board
///
/// They lead from five in a row through threes, fours and forks to renju's fouls and swap2. A wrong
/// move is answered with its punishment, and your progress is kept.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  narabe learn
  narabe learn 12
  narabe learn which-end --position 2 --plain
  narabe learn list
  narabe learn terms open three"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    job: Option<Job>,

    /// A lesson's number, name or title [default: the first that you have not finished]
    lesson: Vec<String>,

    /// The lesson's position to begin at [default: the first that you have not solved]
    #[arg(long, value_name = "N", requires = "lesson", allow_negative_numbers = true)]
    position: Option<usize>,

    /// A line-by-line dialogue with no escape codes, as when the input or output is a pipe
    #[arg(long)]
    plain: bool,
}

#[derive(clap::Subcommand)]
enum Job {
    List(list::Args),
    #[command(alias = "term")]
    Terms(terms::Args),
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    match &args.job {
        Some(Job::List(args)) => return list::run(args, &course()),
        Some(Job::Terms(args)) => return terms::run(args),
        None => {}
    }
    let mut course = course();
    if !args.lesson.is_empty() {
        let lesson = Course::find(&args.lesson.join(" "))
            .map_err(|why| anyhow!("{why}: `narabe learn list` names them"))?;
        course.open(lesson, args.position.map(|it| it.wrapping_sub(1))).context("--position")?;
    }
    if args.plain || !terminal::has_screen() {
        dialogue::run(course)
    } else {
        terminal::run_lessons(course)
    }
}

/// The user's course. It tells of any damage.
fn course() -> Course {
    let course = Course::new(Arc::new(Store::of_user()));
    course.trouble().into_iter().for_each(warn);
    course
}
