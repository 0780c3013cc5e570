//! The program `pbrain-narabe`: the engine, speaking the Gomocup protocol.
//!
//! One thread reads and parses the input ([`input`]), so that a stop is heard in mid-search.
//! Another carries out the commands in order ([`session`]), and alone writes the output.

mod board;
mod clock;
mod command;
mod input;
mod memory;
mod openings;
mod output;
mod parser;
mod search;
mod session;
mod settings;

use std::process::ExitCode;
use std::{env, io, thread};

use narabe_rules::quoted;

use crate::output::say;
use crate::session::Session;

const HELP: &str = "\
The narabe engine, speaking the Gomocup protocol on standard input and output

Usage: pbrain-narabe [--help | --version]

Give this program to a manager, such as Piskvork, c-gomoku-cli or Yixin-Board.

Examples:
  c-gomoku-cli -each tc=0/0.1 -engine cmd=pbrain-narabe -engine cmd=pbrain-other -games 2

  Or start it and type:
    START 15                 a 15x15 board
    INFO timeout_turn 1000   a second a move
    TURN 7,7                 your move: column and row, from 0 at the top left
    END";

/// The search recurses, and the main thread has only 1 MB of stack on Windows.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    // Yixin-Board passes `--force-utf8` on Windows. The output is ASCII in any case.
    let flag = env::args_os().skip(1).find(|flag| flag != "--force-utf8");
    let result = match flag.map(|flag| flag.to_string_lossy().into_owned()).as_deref() {
        None => serve().map_err(|error| format!("cannot start a thread: {error}")),
        Some("-h" | "--help") => {
            say(HELP);
            Ok(ExitCode::SUCCESS)
        }
        Some("-V" | "--version") => {
            say(concat!("pbrain-narabe ", env!("CARGO_PKG_VERSION")));
            Ok(ExitCode::SUCCESS)
        }
        Some(flag) => Err(format!("{} is not a flag of this program: try --help", quoted(flag))),
    };
    result.unwrap_or_else(|message| {
        eprintln!("pbrain-narabe: {message}");
        ExitCode::FAILURE
    })
}

fn serve() -> io::Result<ExitCode> {
    let inbox = input::listen()?;
    let session = thread::Builder::new().stack_size(STACK_BYTES);
    let ended = session.spawn(|| Session::default().serve(inbox))?.join();
    Ok(if ended.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
