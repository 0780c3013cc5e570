//! What a file may hold. Each limit is far above real use, and input past it is refused at once.

use narabe_rules::{Phrase, phrase};

/// The bytes of a file.
pub(crate) const BYTES: usize = 256 << 20;
/// The games of a file.
pub const GAMES: usize = 1_000_000;
/// The nodes of one game or library.
pub(crate) const NODES: usize = 60_000_000;
/// The moves of one line of play. Only passes and edits let a line outlast the board.
pub const MOVES: usize = 100_000;
/// How deep SGF variations may nest.
pub const NESTING: usize = 1_000_000;
/// The bytes of a line of moves.
pub(crate) const LINE: usize = 100_000;
/// The points that all the SGF rectangles of a file, such as `aa:cc`, may cover.
pub const AREA: usize = 2_000_000;

pub(crate) fn too_many_nodes() -> Phrase {
    phrase!("limit.nodes", "past the limit of {most} nodes in a game", most = NODES)
}
