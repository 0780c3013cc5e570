//! Lines of input, whatever wrote them.

use std::io::{self, BufRead};

/// The rest of a line longer than this many bytes is dropped, and the line made unreadable.
const LONGEST: usize = 1000;

/// Reads lines that end in LF, CR LF or CR, in UTF-8, or ASCII as Windows writes it in UTF-16.
pub(crate) struct Lines<R> {
    input: R,
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Lines<R> {
        Lines { input, after_return: false }
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub(crate) fn next(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        let mut is_cut = false;
        let mut bytes = io::Read::bytes(&mut self.input);
        loop {
            let Some(byte) = bytes.next().transpose()? else {
                return Ok((!line.is_empty()).then(|| text_of(&line, is_cut)));
            };
            if byte == 0 {
                continue;
            }
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => return Ok(Some(text_of(&line, is_cut))),
                _ if line.len() < LONGEST => line.push(byte),
                _ => is_cut = true,
            }
        }
    }
}

fn text_of(line: &[u8], is_cut: bool) -> String {
    let order_marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    let line = order_marks.iter().find_map(|mark| line.strip_prefix(*mark)).unwrap_or(line);
    String::from_utf8_lossy(line).trim().to_owned() + if is_cut { "\u{fffd}" } else { "" }
}
