//! An engine's side of the Gomocup protocol, for narabe's engine or for a [`Guest`].
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! One thread reads and parses the input, so that a stop is heard in mid-search. The caller's
//! carries out the commands in order, and alone writes to standard output.

mod board;
mod clock;
mod command;
mod guest;
mod input;
mod memory;
mod openings;
mod output;
mod parser;
mod search;
mod session;
mod settings;

use std::io::{self, Read};

use narabe_engine::Network;

pub use guest::{Guest, serve_guest};
pub use output::say;

/// Has the engine answer the commands in `input`, until `END` or the end of the input.
/// It fails only if no thread can be started.
pub fn serve(input: impl Read + Send + 'static, network: Network) -> io::Result<()> {
    session::ProtocolSession::new(network).serve(input::listen(input)?);
    Ok(())
}
