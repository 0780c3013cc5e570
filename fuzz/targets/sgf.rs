//! SGF.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| narabe_fuzz::check_file(bytes, &["a.sgf"]));
