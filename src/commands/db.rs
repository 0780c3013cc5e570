//! `narabe db`.

mod export;
mod import;
mod list;

use crate::args::DatabaseArgs;

/// Keep games and libraries in a database, for `narabe explore`
///
/// The database finds a position whatever the order of its moves, and however it is turned or
/// mirrored. Your own saved games are in it without being imported.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe db import renjunet.xml.gz gomocup/
  narabe db import openings.lib --game renju
  narabe db list
  narabe db remove openings.lib
  narabe db export ann.sgf --player Ann")]
pub(crate) struct Args {
    #[command(subcommand)]
    job: Job,

    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(clap::Subcommand)]
enum Job {
    Import(import::Args),
    List(list::ListArgs),
    Remove(list::RemoveArgs),
    Export(export::Args),
}

pub(crate) fn run(Args { job, database }: Args) -> anyhow::Result<()> {
    match job {
        Job::Import(args) => import::run(args, &database),
        Job::List(args) => list::list(args, &database),
        Job::Remove(args) => list::remove(args, &database),
        Job::Export(args) => export::run(args, &database),
    }
}
