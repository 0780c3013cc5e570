//! Every position of a record, by its key.

use narabe_rules::{Position, PositionHashes};

use crate::replay::place_numbered;
use crate::{NodeId, Record, ReplayError, Turn};

/// One node, as [`Record::walk`] reaches it.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// The node.
    pub node: NodeId,
    /// Its move.
    pub turn: Option<Turn>,
    /// Whether it sets up stones, or gives the turn to the other side.
    pub is_edit: bool,
    /// The position after any edit, and before the move.
    pub before: PositionHashes,
    /// The position at the node.
    pub after: PositionHashes,
}

/// A node yet to be visited, and the state of its parent.
struct Open {
    node: NodeId,
    position: Position,
    hashes: PositionHashes,
    moves: usize,
}

impl Record {
    /// Every node, depth first and the main line first. A move need only fit on the board. One that
    /// does not is an error, and all that follows it is passed over.
    pub fn walk(&self) -> impl Iterator<Item = Result<Visit, ReplayError>> {
        let position = Position::new(self.variant());
        let hashes = PositionHashes::of(&position);
        let mut stack = vec![Open { node: NodeId::ROOT, position, hashes, moves: 0 }];
        std::iter::from_fn(move || {
            let open = stack.pop()?;
            if let Some(node) = self.next_sibling(open.node) {
                stack.push(Open { node, position: open.position.clone(), ..open });
            }
            Some(self.visit(open, &mut stack))
        })
    }

    /// The same for the main line alone.
    pub fn walk_main_line(&self) -> impl Iterator<Item = Result<Visit, ReplayError>> {
        self.walk().take(self.line_from(NodeId::ROOT).count())
    }

    fn visit(&self, open: Open, stack: &mut Vec<Open>) -> Result<Visit, ReplayError> {
        let Open { node, mut position, hashes, mut moves } = open;
        let is_edit = self.edit(&mut position, node)?;
        let before = if is_edit { PositionHashes::of(&position) } else { hashes };
        let turn = self.turn(node);
        if let Some(turn) = turn {
            moves += 1;
            place_numbered(&mut position, turn.play, moves)?;
        }
        let after = turn.map_or(before, |turn| before.after(turn.play));
        if let Some(node) = self.children(node).next() {
            stack.push(Open { node, position, hashes: after, moves });
        }
        Ok(Visit { node, turn, is_edit, before, after })
    }
}
