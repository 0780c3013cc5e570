//! The program `pbrain-narabe`: the engine, speaking the Gomocup protocol.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::process::ExitCode;
use std::{env, io, thread};

use narabe_engine::Network;
use narabe_protocol::say;
use narabe_rules::quoted;

const HELP: &str = "\
The narabe engine, speaking the Gomocup protocol on standard input and output

Usage: pbrain-narabe [--network FILE | --help | --version]

Give this program to a manager, such as Piskvork, c-gomoku-cli or Yixin-Board.
With --network, it judges by a file from the trainer in place of the built-in network.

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
    let flags: Vec<OsString> = env::args_os().skip(1).filter(|it| it != "--force-utf8").collect();
    run(&flags).unwrap_or_else(|message| {
        // If standard error is closed, the failure cannot be reported.
        let _ = writeln!(io::stderr(), "pbrain-narabe: {message}");
        ExitCode::FAILURE
    })
}

fn run(flags: &[OsString]) -> Result<ExitCode, String> {
    let shown = |text: &OsString| quoted(&text.to_string_lossy());
    let tell = |text: &str| {
        say(text);
        Ok(ExitCode::SUCCESS)
    };
    let network = match flags {
        [] => Network::default(),
        [flag, ..] if flag == "-h" || flag == "--help" => return tell(HELP),
        [flag, ..] if flag == "-V" || flag == "--version" => {
            return tell(concat!("pbrain-narabe ", env!("CARGO_PKG_VERSION")));
        }
        [flag, path] if flag == "--network" => File::open(path)
            .and_then(Network::read)
            .map_err(|why| format!("--network {path:?}: {why}"))?,
        [flag, ..] if flag == "--network" => return Err("--network takes one file".to_owned()),
        [flag, ..] => {
            return Err(format!("{} is not a flag of this program: try --help", shown(flag)));
        }
    };
    serve(network).map_err(|error| format!("cannot start a thread: {error}"))
}

fn serve(network: Network) -> io::Result<ExitCode> {
    let session = thread::Builder::new().stack_size(STACK_BYTES);
    let ended = session.spawn(|| narabe_protocol::serve(io::stdin(), network))?.join();
    ended.map_or(Ok(ExitCode::FAILURE), |served| served.map(|()| ExitCode::SUCCESS))
}
