//! SGF, `FF[4]` with `GM[4]`. The private root property `NK` holds a winning length other than five.

mod build;
mod fold;
mod lex;
mod value;
mod write;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

use self::lex::{Fault, Kind, Pairs, Tree};
pub(crate) use self::write::export;
use super::Sink;
use crate::text::{LineCounter, guess_encoding};
use crate::{Place, ReadError, ReadOptions};

/// Where the next tree starts, from `at` on: a `(` and then a `;` or a property.
pub(crate) fn next_tree(bytes: &[u8], at: usize) -> Option<usize> {
    (at..bytes.len()).find(|&at| bytes[at] == b'(' && lex::opens_tree(&bytes[at + 1..]))
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    let mut lines = LineCounter::new(bytes);
    let mut error = |fault: Fault| ReadError::at(Place::Line(lines.line(fault.at)), *fault.cause);
    // Broken games are scanned more than once. This keeps the cost of a file of them linear.
    let mut allowance = bytes.len().saturating_mul(16).saturating_add(1 << 20);
    let mut at = 0;
    let mut area = 0;
    loop {
        if let Some(fault) = lex::unopened_game(bytes, at) {
            at = lex::past_broken_tree(bytes, fault.at + 1, 1);
            sink(Err(error(fault)))?;
            continue;
        }
        let Some(start) = next_tree(bytes, at) else { return Ok(()) };
        let record = tree_at(bytes, start, &mut allowance).and_then(|(tree, encoding)| {
            at = tree.end;
            if let Some(fault) = lex::stray_node(bytes, at) {
                at = lex::past_broken_tree(bytes, at, usize::MAX / 2);
                return Err(fault);
            }
            build::record(&tree, encoding, options, &mut area)
        });
        if at <= start {
            at = lex::past_broken_tree(bytes, start + 1, 1);
        }
        match record {
            Err(fault) if fault.is_fatal || allowance == 0 => return Err(error(fault)),
            record => sink(record.map_err(&mut error))?,
        }
    }
}

/// One tree, and the encoding of its values.
///
/// The second byte of a GBK or Shift-JIS character can be `\` or `]`, and the declared charset is
/// often wrong. Where it matters, the tree is read each way, and the way that finds the most wins.
fn tree_at<'a>(
    bytes: &'a [u8],
    start: usize,
    allowance: &mut usize,
) -> Result<(Tree<'a>, &'static Encoding), Fault> {
    let mut attempt = |pairs: Pairs| {
        let (tree, reached) = Tree::at(bytes, start, pairs);
        *allowance = allowance.saturating_sub(reached - start);
        (tree.map(with_encoding), reached)
    };
    let (mut best, reached) = attempt(Pairs::None);
    let seen = &bytes[start..reached];
    let is_in_doubt = |pair: &[u8]| pair[0] > 0x80 && matches!(pair[1], b'\\' | b']');
    if (best.is_ok() && str::from_utf8(seen).is_ok()) || !seen.windows(2).any(is_in_doubt) {
        return best;
    }
    let mut best_agrees = false;
    for pairs in [Pairs::Gbk, Pairs::ShiftJis] {
        let Ok((tree, encoding)) = attempt(pairs).0 else { continue };
        let agrees = match pairs {
            Pairs::ShiftJis => encoding == SHIFT_JIS,
            _ => !encoding.is_single_byte() && encoding != SHIFT_JIS && encoding != UTF_8,
        };
        let rank = (tree.token_count, agrees);
        if best.as_ref().map_or(true, |best| rank > (best.0.token_count, best_agrees)) {
            best = Ok((tree, encoding));
            best_agrees = agrees;
        }
    }
    best
}

fn with_encoding(tree: Tree<'_>) -> (Tree<'_>, &'static Encoding) {
    if tree.bytes[tree.start..tree.end].is_ascii() {
        return (tree, UTF_8);
    }
    let declared = build::root_value(&tree, "CA");
    let declared = declared.and_then(|label| Encoding::for_label(label.text(tree.bytes)));
    let values = tree.tokens().filter(|token| token.kind == Kind::Value);
    let encoding = guess_encoding(values.map(|token| token.text(tree.bytes)), declared);
    (tree, encoding)
}
