//! A task's process on a node.

use std::io::{self, Write};
use std::thread;

/// Gives the task's input to `perform`, and its output to the cluster. `abandoned` is called if the
/// worker that started this process goes away first.
pub fn serve_task<E: From<io::Error>>(
    perform: impl FnOnce(&str) -> Result<Vec<u8>, E>,
    abandoned: impl FnOnce() + Send + 'static,
) -> Result<(), E> {
    let mut input = String::new();
    io::stdin().read_line(&mut input)?;
    thread::Builder::new().spawn(move || {
        // The worker keeps standard input open for as long as it lives.
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        abandoned();
    })?;
    let output = perform(input.trim_end_matches('\n'))?;
    let mut stdout = io::stdout();
    stdout.write_all(&output)?;
    Ok(stdout.flush()?)
}
