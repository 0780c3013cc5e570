//! Forbidden points, from the pattern tables. Tests compare this with the referee's
//! `Position::foul`.

use narabe_rules::{Direction, Rule, Side};

use super::{Board, Cell, LineBits};
use crate::pattern::{Offsets, Shape, Shapes, Window};

/// A stone that is tried without changing the board. Trial stones form a linked list on the stack.
pub(super) struct TrialStone<'a> {
    pub(super) cell: Cell,
    pub(super) side: Side,
    pub(super) earlier: Option<&'a TrialStone<'a>>,
}

impl Board {
    /// Whether `side` is forbidden to play on the empty `cell`.
    #[inline]
    pub(crate) fn is_foul(&self, cell: Cell, side: Side) -> bool {
        self.rule.restricts(side)
            && self.patterns.combinations[side].is_suspect(self.combination(cell, side))
            && self.breaks_rule(&TrialStone { cell, side, earlier: None }, self.shapes(cell, side))
    }

    /// Whether `stone`, which makes these shapes and no five, is a foul.
    fn breaks_rule(&self, stone: &TrialStone, shapes: Shapes) -> bool {
        if self.rule == Rule::Renju && shapes.break_renju_rule() {
            return true;
        }
        let threes = Direction::ALL.into_iter().filter(|&line| shapes.along(line).is_open_three());
        shapes.count(Shape::is_open_three) >= 2
            && threes.filter(|&line| self.is_real_three(stone.cell, line, stone)).nth(1).is_some()
    }

    /// Whether the three through `cell` can become a straight four with neither a five nor a foul.
    /// The newest of `stones` has the three's colour, and one of them is on `cell`.
    pub(super) fn is_real_three(&self, cell: Cell, line: Direction, stones: &TrialStone) -> bool {
        let side = stones.side;
        let window = self.trial_window(cell, line, stones);
        let mut gaps = window.empty(Offsets::within(3));
        gaps.any(|gap| {
            self.patterns.shape(window.with(gap, side), side) == Shape::OpenFour && {
                let cell = cell.step(line, gap);
                let shapes = Shapes::new(Direction::ALL.map(|direction| {
                    self.patterns.shape(self.trial_window(cell, direction, stones), side)
                }));
                shapes.count(|shape| shape == Shape::Five) == 0
                    && !self.breaks_rule(&TrialStone { cell, side, earlier: Some(stones) }, shapes)
            }
        })
    }

    fn trial_window(&self, cell: Cell, direction: Direction, stones: &TrialStone) -> Window {
        let (line, place) = LineBits::locate(cell, direction);
        let stones = std::iter::successors(Some(stones), |stone| stone.earlier);
        stones.fold(self.window(cell, direction), |window, stone| {
            let (its_line, its_place) = LineBits::locate(stone.cell, direction);
            let offset = its_place as i32 - place as i32;
            let seen = its_line == line && offset.abs() <= Window::REACH;
            if seen { window.with(offset, stone.side) } else { window }
        })
    }
}
