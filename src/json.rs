//! What `--json` prints.

use std::io::{self, BufWriter, Write};

use narabe_rules::Phrased;
use narabe_rules::opening::NamedOpening;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::stdout::is_terminal_control;

/// One of the 26 openings.
#[derive(Serialize)]
pub(crate) struct OpeningJson {
    code: &'static str,
    name: String,
}

impl From<NamedOpening> for OpeningJson {
    fn from(opening: NamedOpening) -> OpeningJson {
        OpeningJson { code: opening.code(), name: opening.phrase().to_string() }
    }
}

/// Prints a value as one line of JSON, in which no text can command a terminal.
pub(crate) fn print(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    value.serialize(&mut Serializer::with_formatter(&mut out, TerminalSafe))?;
    writeln!(out)?;
    out.flush()
}

/// The same line, for printing later.
pub(crate) fn line(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let written = value.serialize(&mut Serializer::with_formatter(&mut bytes, TerminalSafe));
    written.expect("a report holds only what JSON can");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

/// Compact JSON that also escapes the controls which JSON lets stand: DEL, the C1 range, the line
/// and paragraph separators, and the overrides of the text's direction.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        for c in fragment.chars() {
            if is_terminal_control(c) {
                write!(out, "\\u{:04x}", u32::from(c))?;
            } else {
                out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes())?;
            }
        }
        Ok(())
    }
}
