//! Nodes without a move, folded into a private property of the node before them.
//!
//! RenLib stops at the first node that has no move, such as a swap in a saved game. So
//! `;B[jf];NA[swap];W[gg]` is written as `;B[jf]NF[NA[swap\]];W[gg]`: each value of `NF` is the
//! properties of one node, as SGF. Reading gives the nodes back.

use encoding_rs::UTF_8;

use super::lex::{Kind, Pairs, Tree};
use super::value::text_of;
use crate::arena::Note;
use crate::memory::OutOfMemory;
use crate::notes::is_free_name;

pub(super) const FOLDED: &str = "NF";

/// Hands over the names and values of a folded node. `None` means that this is none, but another
/// program's property of the same name.
pub(super) fn unfold(
    value: &str,
    mut add: impl FnMut(Note, &str) -> Result<(), OutOfMemory>,
) -> Option<Result<(), OutOfMemory>> {
    let node = format!("({value})");
    let bytes = node.as_bytes();
    let tree = Tree::at(bytes, 0, Pairs::None).0.ok().filter(|tree| tree.end == bytes.len())?;
    let inside = || tree.tokens().take(tree.token_count - 1).skip(1);
    let is_free = inside().all(|token| match token.kind {
        Kind::Name => is_foldable(&String::from_utf8_lossy(token.text(bytes))),
        kind => kind == Kind::Value,
    });
    (is_free && inside().next().is_some()).then(|| {
        inside().try_for_each(|token| {
            let note = if token.kind == Kind::Name { Note::Name } else { Note::Value };
            add(note, &text_of(token.text(bytes), UTF_8))
        })
    })
}

/// Whether a property means the same inside a folded node as in a node of its own.
pub(super) fn is_foldable(name: &str) -> bool {
    is_free_name(name) && !["QPR", "QSLW"].contains(&name)
}
