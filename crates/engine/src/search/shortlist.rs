//! The shortlist. Most near moves make or spoil little, and the network takes long to rate them all.

use super::Tuning;
use super::node::SearchNode;
use crate::board::{Board, CellSet, Danger};
use crate::pattern::{PointShapes, Shape};

/// Which moves are worth the network's time. The others come last.
#[derive(Clone, Copy)]
pub(super) enum Shortlist {
    All,
    /// Those that make or spoil anything: two thirds of the moves.
    Purposeful,
    /// Those that make or spoil two lines or an open three: a third.
    Strict,
}

impl Shortlist {
    /// Where fewer moves would be listed, as in an opening, all are.
    const LEAST_MOVES: usize = 12;

    pub(super) fn at(node: &SearchNode, tuning: &Tuning) -> Shortlist {
        match node.args.depth {
            _ if node.danger != Danger::None => Shortlist::All,
            depth if depth < tuning.strict_shortlist_depth => Shortlist::Strict,
            depth if depth < tuning.shortlist_depth => Shortlist::Purposeful,
            _ => Shortlist::All,
        }
    }

    /// Those of `cells` that are listed.
    #[inline(always)]
    pub(super) fn of(self, board: &Board, cells: &CellSet) -> CellSet {
        let lines = |shapes: PointShapes| shapes.at_least(Shape::Two);
        let listed = match self {
            Shortlist::All => return *cells,
            Shortlist::Purposeful => board.filter(cells, |shapes| lines(shapes) != 0),
            Shortlist::Strict => board.filter(cells, |shapes| {
                let after_first = lines(shapes) & lines(shapes).wrapping_sub(1);
                after_first | shapes.at_least(Shape::Three) != 0
            }),
        };
        if listed.len() < Shortlist::LEAST_MOVES { *cells } else { listed }
    }
}
