//! The command line: one module for each command.

mod analyze;
mod backup;
mod bench;
mod completions;
mod convert;
mod db;
mod drill;
mod explore;
mod learn;
mod man;
mod matches;
mod method;
mod openings;
mod play;
mod puzzles;
mod review;
mod selfplay;
mod serve;
mod show;
mod solve;
mod stats;
mod task;

use clap::CommandFactory;

/// N-in-a-row against the computer, from tic-tac-toe to gomoku, renju and caro.
///
/// With no command, narabe opens the menu of the terminal game.
#[derive(clap::Parser)]
#[command(
    name = "narabe",
    version,
    after_help = "Examples:
  narabe                          the terminal game, from its menu
  narabe serve                    the board in your browser
  narabe learn                    short lessons, for a newcomer
  narabe play --game tictactoe    straight to a game
  narabe review game.psq          where a game was lost
  narabe help analyze             a command's flags and examples"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Serve(serve::Args),
    Learn(learn::Args),
    Show(show::Args),
    Analyze(analyze::Args),
    Method(Box<method::Args>),
    Solve(solve::Args),
    Review(review::Args),
    Puzzles(puzzles::Args),
    Explore(explore::Args),
    Db(db::Args),
    Drill(drill::Args),
    Convert(convert::Args),
    Match(Box<matches::Args>),
    Openings(openings::Args),
    Stats(stats::Args),
    Backup(backup::BackupArgs),
    Restore(backup::RestoreArgs),
    Bench(bench::Args),
    Selfplay(selfplay::Args),
    Completions(completions::Args),
    Man(man::Args),
    #[command(hide = true)]
    Task,
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => play::run(play::Args::default()),
            Some(Command::Play(args)) => play::run(args),
            Some(Command::Serve(args)) => serve::run(args),
            Some(Command::Learn(args)) => learn::run(args),
            Some(Command::Show(args)) => show::run(args),
            Some(Command::Analyze(args)) => analyze::run(args),
            Some(Command::Method(args)) => method::run(*args),
            Some(Command::Solve(args)) => solve::run(args),
            Some(Command::Review(args)) => review::run(args),
            Some(Command::Puzzles(args)) => puzzles::run(args),
            Some(Command::Explore(args)) => explore::run(args),
            Some(Command::Db(args)) => db::run(args),
            Some(Command::Drill(args)) => drill::run(args),
            Some(Command::Convert(args)) => convert::run(args),
            Some(Command::Match(args)) => matches::run(*args),
            Some(Command::Openings(args)) => openings::run(args),
            Some(Command::Stats(args)) => stats::run(args),
            Some(Command::Backup(args)) => backup::back_up(args),
            Some(Command::Restore(args)) => backup::restore(args),
            Some(Command::Bench(args)) => bench::run(args),
            Some(Command::Selfplay(args)) => selfplay::run(args),
            Some(Command::Completions(args)) => completions::run(args, Cli::command()),
            Some(Command::Man(_)) => man::run(Cli::command()),
            Some(Command::Task) => task::run(),
        }
    }
}
