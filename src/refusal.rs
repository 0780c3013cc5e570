//! How the program says no: one line on standard error, and a status other than 0.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;

use crate::stdout::is_terminal_control;

/// A message longer than this many characters loses its middle.
const LONGEST: usize = 600;

/// Reports a command's error. A reader that has closed the pipe has had enough, which is no error.
pub(crate) fn of_command(error: &anyhow::Error) -> ExitCode {
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    warn(format_args!("{error:#}"));
    ExitCode::FAILURE
}

/// Reports what the argument parser made of the command line, which may be a request for help.
pub(crate) fn of_arguments(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return error
            .print()
            .map_or_else(|error| of_command(&error.into()), |()| ExitCode::SUCCESS);
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        warn("this command needs more: add --help to see what");
    } else {
        let text = error.render().to_string();
        let mut cause = text.strip_prefix("error: ").unwrap_or(&text);
        for footer in ["\n\nFor more information", "\n\nUsage:"] {
            cause = cause.rsplit_once(footer).map_or(cause, |(before, _)| before);
        }
        warn(cause.replace("\n\n  tip:", ";").split_whitespace().collect::<Vec<_>>().join(" "));
    }
    ExitCode::from(2)
}

/// Writes one line on standard error.
pub(crate) fn warn(message: impl std::fmt::Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "narabe: {}", one_line(&message.to_string()));
}

/// Text from anywhere, made safe to show as one line of a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let chars = text.trim_end().chars().flat_map(|c| {
        let escape = is_terminal_control(c).then(|| c.escape_default());
        let plain = escape.is_none().then_some(c);
        escape.into_iter().flatten().chain(plain)
    });
    let length = chars.clone().count();
    if length <= LONGEST {
        return chars.collect();
    }
    let start = chars.clone().take(LONGEST / 2);
    start.chain("...".chars()).chain(chars.skip(length - LONGEST / 2)).collect()
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let of_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
    cause.downcast_ref::<io::Error>().map(io::Error::kind).or_else(of_json)
        == Some(io::ErrorKind::BrokenPipe)
}
