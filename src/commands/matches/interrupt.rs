//! Ending a match on Ctrl-C, so that its engines end too and its results are printed.

use narabe_players::Stopwatch;

/// Stops the stopwatch at Ctrl-C, a request to terminate, or the closing of the terminal.
#[cfg(unix)]
pub(super) fn stops(stop: Stopwatch) -> anyhow::Result<()> {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` takes a program off its terminal and has it ignore SIGHUP. A handler would undo that.
    let attached =
        io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
    let wanted = [SIGINT, SIGTERM].into_iter().chain(attached.then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| stop.stop()))?;
    Ok(())
}

/// Stops the stopwatch at Ctrl-C or the closing of the console.
#[cfg(not(unix))]
pub(super) fn stops(stop: Stopwatch) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || stop.stop())?)
}
