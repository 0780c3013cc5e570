//! The shortlist. Most near moves make or spoil little, and the network takes long to rate them all.

use narabe_rules::Side;

use super::Tuning;
use super::node::SearchNode;
use crate::board::{Board, CellSet, Danger};
use crate::pattern::Threat;

/// Which moves are worth the network's time. The others come last.
#[derive(Clone, Copy)]
pub(super) enum Shortlist {
    All = 0,
    /// Those that make or spoil anything: two thirds of the moves.
    Purposeful = 1,
    /// Those that make or spoil two lines or an open three: a third.
    Strict = 2,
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

    /// Writes the number of each cell, with the listed ones first, and counts those.
    #[inline(always)]
    pub(super) fn arrange(self, board: &Board, cells: &CellSet, keys: &mut [i32]) -> usize {
        let lines =
            |threat| usize::from(threat > Threat::None) + usize::from(threat >= Threat::DoubleTwo);
        let mut listed = 0;
        // Lomuto's partition, with no branch.
        for (place, cell) in (0..keys.len()).zip(cells.iter()) {
            keys[place] = keys[listed];
            keys[listed] = cell.index() as i32;
            let purposes =
                lines(board.threat(cell, Side::Black)) + lines(board.threat(cell, Side::White));
            listed += usize::from(purposes >= self as usize);
        }
        if listed < Shortlist::LEAST_MOVES { keys.len() } else { listed }
    }
}
