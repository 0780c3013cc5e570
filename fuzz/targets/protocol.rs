//! The Gomocup protocol: all of `pbrain-narabe`, from its reader to its searches.
//!
//! The end of the input stops each search after a few milliseconds.
#![no_main]

use std::io::Cursor;

use libfuzzer_sys::{Corpus, fuzz_target};
use narabe_engine::Network;

/// A manager may ask for gigabytes and hundreds of threads, which would end the fuzzer.
const MEMORY_LIMIT: &[u8] = b"INFO max_memory 20000000\n";

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if String::from_utf8_lossy(bytes).to_lowercase().contains("max_memory") {
        return Corpus::Reject;
    }
    let input = Cursor::new([MEMORY_LIMIT, bytes].concat());
    narabe_protocol::serve(input, Network::default()).expect("a thread starts");
    Corpus::Keep
});
