//! The inputs of format 2, as numbers of rows in its tables.

use narabe_rules::{Direction, Rule, Side};

use crate::board::{Board, Cell};
use crate::network::line;
use crate::pattern::{Combination, Combinations, ShapePair, Shapes, Threat};
use crate::tables::weights::displacement;

/// Whose stone would make a combination, as one perspective sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Viewer,
    Enemy,
}

// Where each kind of feature starts. Lines come first, by `LineFeature::row`.
const COMBINATIONS: usize = line::ROWS;
const ADJUSTMENTS: usize = COMBINATIONS + 2 * Combination::COUNT;
/// Renju's Black, omok and caro.
const ADJUSTED_RULES: usize = 3;
/// A threat, and whether it may be a foul.
const CLASSES: usize = 2 * Threat::COUNT;
/// How many features there are.
pub(crate) const COUNT: usize = ADJUSTMENTS + 2 * ADJUSTED_RULES * CLASSES;

/// The feature of the combination with this index.
#[inline(always)]
pub(crate) fn combination(index: usize, owner: Owner) -> usize {
    COMBINATIONS + 2 * index + owner as usize
}

/// The features that adjust a side's combinations for a rule under which the same shapes are worth
/// something else: they may be a foul, or a four may have two blocks.
#[derive(Clone, Copy)]
pub(crate) struct Adjustments {
    first: usize,
    free: &'static Combinations,
    ruled: &'static Combinations,
}

impl Adjustments {
    pub(crate) fn of(rule: Rule, side: Side) -> Option<Adjustments> {
        let number = match (rule, side) {
            (Rule::Renju, Side::Black) => 0,
            (Rule::Omok, _) => 1,
            _ if rule.closed_row_is_spoilt() => 2,
            _ => return None,
        };
        Some(Adjustments {
            first: ADJUSTMENTS + 2 * number * CLASSES,
            free: Combinations::of(Rule::Freestyle, side),
            ruled: Combinations::of(rule, side),
        })
    }

    /// Shapes that are neither a threat nor a foul have none.
    #[inline(always)]
    pub(crate) fn feature(self, shapes: Shapes, owner: Owner) -> Option<usize> {
        let free = self.free.combine(shapes);
        let class = 2 * free.threat() as usize + usize::from(self.ruled.is_suspect(free));
        (class > 0).then_some(self.first + 2 * class + owner as usize)
    }

    /// Every feature of this kind.
    #[cfg(feature = "training")]
    pub(crate) const ALL: std::ops::Range<usize> = ADJUSTMENTS..COUNT;
}

/// How many values [`gate`] gives.
pub(crate) const GATES: usize = 2 * ShapePair::CAPACITY;
/// The gate of a point's own vector. No two shapes have this number.
pub(crate) const OWN_GATE: usize = ShapePair::CAPACITY - 1;

/// The gate of a line, by what the two sides would make on it, Black first. Diagonals have gates of
/// their own, because two of them need not cross on a point.
#[inline(always)]
pub(crate) fn gate(pair: ShapePair, direction: Direction) -> usize {
    let is_diagonal = matches!(direction, Direction::Rising | Direction::Falling);
    pair.index() + usize::from(is_diagonal) * ShapePair::CAPACITY
}

/// A [`gate`] with the mover's shape first.
#[inline(always)]
pub(crate) fn movers_gate(gate: usize, to_move: Side) -> usize {
    let pair = gate % ShapePair::CAPACITY;
    gate - pair + usize::from((pair as u8).rotate_left(4 * to_move as u32))
}

/// How many values [`rule`] gives.
pub(crate) const RULES: usize = 6;

/// The rule, as the side to move has it. The two kinds of caro are one.
#[inline(always)]
pub(crate) fn rule(board: &Board) -> usize {
    match (board.rule(), board.to_move()) {
        (Rule::Standard, _) => 1,
        (Rule::Renju, side) => 2 + side as usize,
        (Rule::Caro | Rule::CaroOverlines, _) => 4,
        (Rule::Omok, _) => 5,
        _ => 0,
    }
}

/// The kinds of threat that the mover can make, and those of the other side.
#[inline(always)]
pub(crate) fn threat_masks(board: &Board) -> [usize; 2] {
    [board.to_move(), board.to_move().opponent()].map(|side| board.sums(side).threat_mask())
}

/// Gives two places in the table of displacements, as a row and a lane: where a move lies from the
/// last stone and what it takes away, and where it lies from the one before and what it makes.
#[inline(always)]
pub(crate) fn displacements(board: &Board) -> impl Fn(Cell) -> [(usize, usize); 2] {
    let us = board.to_move();
    let [last, own_last] = [1, 2].map(|plies_ago| board.played(plies_ago));
    move |cell| {
        [
            (displacement(last, cell), board.threat(cell, us.opponent()) as usize),
            (displacement(own_last, cell), 16 + board.threat(cell, us) as usize),
        ]
    }
}
