//! The grammar of move lists, and links: as a file, and as the moves of a flag.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    narabe_fuzz::check_file(bytes, &["a.txt", ""]);
    if let Ok(Err(error)) = str::from_utf8(bytes).map(narabe_rules::parse_moves) {
        narabe_fuzz::check_message(&error);
    }
});
