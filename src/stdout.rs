//! Writing a file to `-`, the standard output.

use std::io::{self, BufWriter, IsTerminal, Write};

/// Writes a record or a picture. A pipe or a file gets the exact bytes. A terminal gets text with
/// its controls spelt out, and refuses anything else.
pub(crate) fn write_file(bytes: &[u8]) -> io::Result<()> {
    let stdout = io::stdout().lock();
    let is_terminal = stdout.is_terminal();
    let mut out = BufWriter::new(stdout);
    if is_terminal { show(bytes, &mut out) } else { out.write_all(bytes) }?;
    out.flush()
}

/// Whether a character could command a terminal: a control, a line or paragraph separator, or an
/// override of the text's direction.
pub(crate) fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn show(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let binary =
        "this format is not text, and a terminal cannot show it: name a file, or use a pipe";
    let text = str::from_utf8(bytes).map_err(|_| io::Error::other(binary))?;
    for (at, c) in text.char_indices() {
        let is_layout = matches!(c, '\n' | '\t') || text[at..].starts_with("\r\n");
        if is_terminal_control(c) && !is_layout {
            write!(out, "{}", c.escape_unicode())?;
        } else {
            out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_line_ends_but_no_other_control() {
        let mut shown = Vec::new();
        show("C[黑\u{1b}[2J\u{9b}\r\u{202e}]\t\r\n\n".as_bytes(), &mut shown).unwrap();
        assert_eq!(shown, "C[黑\\u{1b}[2J\\u{9b}\\u{d}\\u{202e}]\t\r\n\n".as_bytes());
        assert!(show(b"\xffRenLib", &mut shown).is_err());
    }
}
