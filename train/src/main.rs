//! `narabe-train`: fits the engine to the games of `narabe selfplay`.

mod card;
mod chances;
mod climb;
mod cpu_timer;
mod gate;
mod mix;
mod network;
mod output;
mod pairs;
mod samples;
mod tables;
mod tune;
mod weigh;

use std::process::ExitCode;

use clap::Parser;

/// Fits narabe's engine to the games of `narabe selfplay`.
#[derive(Parser)]
enum Command {
    Climb(climb::Args),
    Tables(tables::Args),
    Network(network::Args),
    Tune(tune::Args),
    Weigh(weigh::Args),
    Chances(chances::Args),
    /// What a node of a Ray cluster runs
    #[command(hide = true)]
    Task,
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Climb(args) => climb::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Network(args) => network::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Weigh(args) => weigh::run(&args),
        Command::Chances(args) => chances::run(&args),
        Command::Task => narabe_dispatch::serve_task().map_err(anyhow::Error::from_boxed),
    };
    if let Err(error) = &done {
        eprintln!("narabe-train: {error:#}");
    }
    ExitCode::from(u8::from(done.is_err()))
}
