//! `narabe man`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

/// Print the manual page, which has every command's flags and examples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe man | man -l -
  narabe man > ~/.local/share/man/man1/narabe.1")]
pub(crate) struct Args {}

const ENVIRONMENT: &str = r#".SH ENVIRONMENT
.TP
NARABE_HOME
The folder of saved games, settings and puzzle progress.
.TP
NARABE_PYTHON
The Python that has Ray, for \-\-ray.
.SH "EXIT STATUS"
0 on success. Any refusal has another status, and one line on standard error.
"#;

pub(crate) fn run(narabe: Command) -> anyhow::Result<()> {
    let mut narabe = narabe.disable_help_subcommand(true);
    narabe.build();
    let man = Man::new(narabe.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    page.extend(sections(&narabe)?.bytes());
    write_commands(&mut page, &narabe, "NARABE")?;
    page.extend(ENVIRONMENT.bytes());
    Ok(io::stdout().write_all(&page)?)
}

/// A section for each command under this one, however deep.
fn write_commands(page: &mut Vec<u8>, parent: &Command, title: &str) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let title = format!("{title} {}", command.get_name().to_uppercase());
        writeln!(page, ".SH \"{title}\"")?;
        page.extend(sections(command)?.replace("\n.SH ", "\n.SS ").bytes());
        write_commands(page, command, &title)?;
    }
    Ok(())
}

/// All that a command's `--help` tells.
fn sections(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut text = Vec::new();
    man.render_synopsis_section(&mut text)?;
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    // Examples must keep their lines, which the generator would fill.
    let mut examples = Roff::new();
    examples.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        examples.text([roman(line)]);
    }
    examples.control("fi", []).to_writer(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
