//! Ending the program at Ctrl-C or a like signal.

use std::sync::OnceLock;
use std::time::Duration;
use std::{io, process, thread};

use narabe_players::OutsideEngines;

/// The exit status that shells give after Ctrl-C.
const INTERRUPTED: i32 = 130;

/// They run in process groups of their own, which a signal to ours does not reach.
static ENGINES: OnceLock<OutsideEngines> = OnceLock::new();

/// Ends the program's outside engines when it is dropped, or at a signal.
pub(crate) struct EngineGuard;

impl EngineGuard {
    pub(crate) fn new(engines: &OutsideEngines) -> EngineGuard {
        ENGINES.get_or_init(|| engines.clone());
        EngineGuard
    }
}

impl Drop for EngineGuard {
    fn drop(&mut self) {
        ENGINES.get().into_iter().for_each(OutsideEngines::shut_down);
    }
}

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
        let _no_complaint_of_their_end = io::stderr().lock();
        drop(EngineGuard);
        process::exit(INTERRUPTED);
    });
}
