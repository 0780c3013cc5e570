//! Ending the program at Ctrl-C or a like signal.

use std::time::Duration;
use std::{process, thread};

/// The exit status that shells give after Ctrl-C.
const INTERRUPTED: i32 = 130;

/// At a signal, runs `last_words` and exits. If they are stuck on a full pipe, it exits anyway.
///
/// The program ends while `last_words` still holds what it returns, such as a lock on the output.
pub(crate) fn exit_after<T>(last_words: impl Fn() -> T + Send + 'static) {
    // Without the handler a signal still ends the program.
    let _ = ctrlc::set_handler(move || {
        thread::spawn(|| {
            thread::sleep(Duration::from_secs(1));
            process::exit(INTERRUPTED);
        });
        let _held = last_words();
        process::exit(INTERRUPTED);
    });
}
