//! The text formats with a layout: Piskvork, Yixin, PlayOK, XML, JSON puzzles, contests, `.bdt`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| narabe_fuzz::check_file(
    bytes,
    &["a.psq", "0102AlBe02.rec", "a.sav", "a.pgn", "a.xml", "a.json", "a.txt", "a.bdt"]
));
