//! The program `narabe`.

mod args;
mod commands;
mod interrupt;
mod json;
mod method_text;
mod narration;
mod plain;
mod puzzle_words;
mod refusal;
mod saved_games;
mod server;
mod stdout;
mod stored_analysis;
mod teaching;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use narabe::text;

fn main() -> ExitCode {
    match commands::Cli::try_parse() {
        Ok(cli) => {
            cli.run().map_or_else(|error| refusal::of_command(&error), |()| ExitCode::SUCCESS)
        }
        Err(error) => refusal::of_arguments(&error),
    }
}
