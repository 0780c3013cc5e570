//! The Gomocup protocol: the modules of `pbrain-narabe`, from its reader to its searches.
//!
//! The end of the input stops each search after a few milliseconds.
#![no_main]

#[path = "../../src/pbrain/board.rs"]
mod board;
#[path = "../../src/pbrain/clock.rs"]
mod clock;
#[path = "../../src/pbrain/command.rs"]
mod command;
#[path = "../../src/pbrain/input.rs"]
mod input;
#[path = "../../src/pbrain/memory.rs"]
mod memory;
#[path = "../../src/pbrain/openings.rs"]
mod openings;
#[path = "../../src/pbrain/output.rs"]
mod output;
#[path = "../../src/pbrain/parser.rs"]
mod parser;
#[path = "../../src/pbrain/search.rs"]
mod search;
#[path = "../../src/pbrain/session.rs"]
mod session;
#[path = "../../src/pbrain/settings.rs"]
mod settings;

use std::io::Cursor;

use libfuzzer_sys::{Corpus, fuzz_target};
use narabe_engine::Network;

/// A manager may ask for gigabytes and hundreds of threads, which would end the fuzzer.
const MEMORY_LIMIT: &[u8] = b"INFO max_memory 20000000\n";

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if String::from_utf8_lossy(bytes).to_lowercase().contains("max_memory") {
        return Corpus::Reject;
    }
    let queue =
        input::listen(Cursor::new([MEMORY_LIMIT, bytes].concat())).expect("a thread starts");
    session::ProtocolSession::new(Network::default()).serve(queue);
    Corpus::Keep
});
