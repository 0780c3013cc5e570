//! SGF, `FF[4]` with `GM[4]`. The private root property `NK` holds a winning length other than five.

mod build;
mod lex;
mod write;

use encoding_rs::{Encoding, SHIFT_JIS};

use self::lex::{Fault, Kind, Pairs, Token};
use super::Sink;
use crate::text::{LineCounter, guess_encoding};
use crate::{Mark, Place, ReadError, ReadOptions};

const SHAPES: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("SQ", Mark::Square), ("TR", Mark::Triangle), ("MA", Mark::Cross)];

/// Where the next tree starts, from `at` on: a `(` and then a `;` or a property.
pub(crate) fn next_tree(bytes: &[u8], at: usize) -> Option<usize> {
    (at..bytes.len()).find(|&at| bytes[at] == b'(' && lex::opens_tree(&bytes[at + 1..]))
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    let mut lines = LineCounter::new(bytes);
    let mut error = |fault: Fault| ReadError::at(Place::Line(lines.line(fault.at)), fault.cause);
    // Broken games are scanned more than once. This keeps the cost of a file of them linear.
    let mut allowance = 16 * bytes.len() + (1 << 20);
    let (mut at, mut area) = (0, 0);
    loop {
        if let Some(fault) = lex::unopened_game(bytes, at) {
            at = lex::past_broken_tree(bytes, fault.at + 1, 1);
            sink(Err(error(fault)))?;
            continue;
        }
        let Some(start) = next_tree(bytes, at) else { return Ok(()) };
        let record = tokens(bytes, start, &mut allowance).and_then(|(tokens, encoding)| {
            at = tokens.last().map_or(bytes.len(), |token| token.end());
            if let Some(fault) = lex::stray_node(bytes, at) {
                at = lex::past_broken_tree(bytes, at, usize::MAX / 2);
                return Err(fault);
            }
            build::record(bytes, &tokens, encoding, options, &mut area)
        });
        if at <= start {
            at = lex::past_broken_tree(bytes, start + 1, 1);
        }
        match record {
            Err(fault) if fault.is_past_limit || allowance == 0 => return Err(error(fault)),
            record => sink(record.map_err(&mut error))?,
        }
    }
}

/// The tokens of one tree, and the encoding of its values.
///
/// The second byte of a GBK or Shift-JIS character can be `\` or `]`, and the declared charset is
/// often wrong. Where it matters, the tree is read each way, and the way that finds the most wins.
fn tokens(
    bytes: &[u8],
    start: usize,
    allowance: &mut usize,
) -> Result<(Vec<Token>, &'static Encoding), Fault> {
    let mut attempt = |pairs: Pairs| {
        let (tokens, reached) = lex::tree(bytes, start, pairs);
        *allowance = allowance.saturating_sub(reached - start);
        let tokens = tokens.map(|tokens| {
            let values = tokens.iter().filter(|token| token.kind == Kind::Value);
            let declared = build::root_value(bytes, &tokens, "CA").and_then(Encoding::for_label);
            let encoding = guess_encoding(values.map(|token| token.text(bytes)), declared);
            (tokens, encoding)
        });
        (tokens, reached)
    };
    let (mut best, reached) = attempt(Pairs::None);
    let seen = &bytes[start..reached];
    let is_in_doubt = |pair: &[u8]| pair[0] > 0x80 && matches!(pair[1], b'\\' | b']');
    if (best.is_ok() && str::from_utf8(seen).is_ok()) || !seen.windows(2).any(is_in_doubt) {
        return best;
    }
    let mut best_agrees = false;
    for pairs in [Pairs::Gbk, Pairs::ShiftJis] {
        let Ok((tokens, encoding)) = attempt(pairs).0 else { continue };
        let agrees = match pairs {
            Pairs::ShiftJis => encoding == SHIFT_JIS,
            _ => {
                !encoding.is_single_byte()
                    && encoding != SHIFT_JIS
                    && encoding != encoding_rs::UTF_8
            }
        };
        if best.as_ref().map_or(true, |best| (tokens.len(), agrees) > (best.0.len(), best_agrees)) {
            (best, best_agrees) = (Ok((tokens, encoding)), agrees);
        }
    }
    best
}
