//! The grammar of move lists, and links: as a file, and as the text of `--moves`.
#![no_main]

use narabe_rules::{Game, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    narabe_fuzz::check_file(bytes, &["a.txt", ""]);
    let text = String::from_utf8_lossy(bytes);
    match narabe_records::read_moves(&text, &Game::new(Variant::GOMOKU)) {
        Ok(list) => list.warnings.iter().for_each(narabe_fuzz::check_message),
        Err(error) => narabe_fuzz::check_message(&error),
    }
});
