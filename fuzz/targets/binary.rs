//! RenLib's `.lib` and `.pos`, and the `.db` of Yixin and Rapfi.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| narabe_fuzz::check_file(
    bytes,
    &["a.lib", "a.pos", "a.db"]
));
