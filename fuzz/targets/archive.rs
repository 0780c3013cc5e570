//! gzip, ZIP and tar around a record.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| narabe_fuzz::check_file(
    bytes,
    &["a.gz", "a.zip", "a.tar", "a.psq.gz"]
));
