//! The engine's board for five in a row. It knows what a stone of either side would make on every
//! empty point, and a move updates only the points on its four lines.

mod cell;
mod foul;
mod key;
mod lines;
mod tactics;
mod tally;

use narabe_rules::{Direction, PerSide, Position, Rule, Side};

pub(crate) use cell::{Cell, CellSet, PerCell};
pub(crate) use key::scatter;
use lines::Lines;
pub(crate) use tactics::{Danger, Outlook};
pub(crate) use tally::Tally;

use crate::pattern::{Combination, Patterns, Shapes, Threat, Window};
use crate::tables::Tables;

/// What one side's stone would make on one point. All zero on a taken point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
struct Promise {
    shapes: Shapes,
    combination: Combination,
}

/// What is known of the board as a whole. A move saves a copy, so taking it back costs little.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Summary {
    tallies: PerSide<Tally>,
    /// The points where each side makes a four or better.
    fours: PerSide<CellSet>,
    /// Every cell near a stone, taken and off-board ones too.
    near: CellSet,
    key: u64,
}

/// A move, and how to take it back.
#[derive(Clone, Copy)]
struct Undo {
    /// `None` for a pass.
    cell: Option<Cell>,
    summary: Summary,
    /// The length of the log before the move.
    logged: usize,
}

/// A position of five in a row, under any rule. It judges nothing: a caller looks for fives and
/// fouls before it plays. Playing and taking back allocate nothing.
#[allow(dead_code)]
pub(crate) struct Board {
    rule: Rule,
    patterns: &'static Patterns,
    tables: &'static Tables,
    to_move: Side,
    lines: Lines,
    empty: CellSet,
    empty_count: usize,
    promises: Box<PerCell<PerSide<Promise>>>,
    summary: Summary,
    history: Vec<Undo>,
    /// The promises that the moves overwrote.
    log: Vec<(Cell, PerSide<Promise>)>,
}

#[allow(dead_code)]
impl Board {
    pub(crate) fn new(position: &Position) -> Board {
        debug_assert_eq!(position.variant().connect(), 5);
        let (rule, area) = (position.rule(), position.size().area());
        let mut board = Board {
            rule,
            patterns: Patterns::of(rule),
            tables: Tables::of(rule),
            to_move: position.to_move(),
            lines: Lines::empty(position.size()),
            empty: position.empty_points().map(Cell::from).collect(),
            empty_count: area - position.stone_count(),
            promises: Box::default(),
            summary: Summary::default(),
            // Room for a pass before every stone, and for all that each stone can change.
            history: Vec::with_capacity(2 * area),
            log: Vec::with_capacity(area * (8 * Window::REACH as usize + 1)),
        };
        let turn = if board.to_move == Side::White { key::TURN } else { 0 };
        board.summary.key = key::empty_board(position.variant()) ^ turn;
        for (point, side) in position.stones() {
            board.lines.flip_stone(point.into(), side);
            board.summary.near.insert_around(point.into());
            board.summary.key ^= key::stone(point.into(), side);
        }
        let mut tallies = PerSide::default();
        for cell in position.empty_points().map(Cell::from) {
            let windows = Direction::ALL.map(|direction| board.window(cell, direction));
            let shapes = PerSide::from_fn(|side| {
                Shapes::new(windows.map(|window| board.patterns.shape(window, side)))
            });
            board.set_shapes(cell, shapes, &mut tallies);
        }
        board.summary.tallies = tallies;
        board
    }

    /// Puts the mover's stone on an empty cell.
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell), "{cell:?} is not an empty point");
        let mover = self.to_move;
        self.begin_move(Some(cell));
        self.flip_stone(cell, mover);
        self.empty_count -= 1;
        self.summary.key ^= key::stone(cell, mover);
        self.summary.near.insert_around(cell);

        let mut tallies = self.summary.tallies;
        self.log.push((cell, self.promises[cell]));
        self.set_shapes(cell, PerSide::default(), &mut tallies);
        // Written out, so that each line's shifts and steps are constants.
        self.update_line(cell, Direction::Row, &mut tallies);
        self.update_line(cell, Direction::Column, &mut tallies);
        self.update_line(cell, Direction::Rising, &mut tallies);
        self.update_line(cell, Direction::Falling, &mut tallies);
        self.summary.tallies = tallies;
    }

    /// Hands over the turn.
    pub(crate) fn pass(&mut self) {
        self.begin_move(None);
    }

    /// Takes back the last stone or pass.
    pub(crate) fn undo(&mut self) {
        let Some(undo) = self.history.last() else { return };
        self.summary = undo.summary;
        let (cell, logged) = (undo.cell, undo.logged);
        self.history.pop();
        for &(cell, promises) in &self.log[logged..] {
            self.promises[cell] = promises;
        }
        self.log.truncate(logged);
        self.to_move = self.to_move.opponent();
        if let Some(cell) = cell {
            self.flip_stone(cell, self.to_move);
            self.empty_count += 1;
        }
    }

    #[inline(always)]
    fn begin_move(&mut self, cell: Option<Cell>) {
        self.history.push(Undo { cell, summary: self.summary, logged: self.log.len() });
        self.summary.key ^= key::TURN;
        self.to_move = self.to_move.opponent();
    }

    #[inline(always)]
    fn flip_stone(&mut self, cell: Cell, side: Side) {
        self.lines.flip_stone(cell, side);
        self.empty.flip(cell, true);
    }

    #[inline(always)]
    fn update_line(&mut self, stone: Cell, direction: Direction, tallies: &mut PerSide<Tally>) {
        let (line, patterns) = (self.window(stone, direction), self.patterns);
        for offset in line.empty(patterns.reach()) {
            let (cell, window) = (stone.step(direction, offset), line.moved(offset));
            let old = self.promises[cell];
            self.log.push((cell, old));
            let new = |side| old[side].shapes.with(direction, patterns.shape(window, side));
            self.set_shapes(cell, PerSide::new(new(Side::Black), new(Side::White)), tallies);
        }
    }

    #[inline(always)]
    fn set_shapes(&mut self, cell: Cell, shapes: PerSide<Shapes>, tallies: &mut PerSide<Tally>) {
        for side in Side::BOTH {
            let old = self.promises[cell][side].combination;
            let new = self.patterns.combinations[side].combine(shapes[side]);
            self.promises[cell][side] = Promise { shapes: shapes[side], combination: new };
            tallies[side].exchange(self.tables.tally(side, old), self.tables.tally(side, new));
            self.summary.fours[side].flip(cell, old.is_four() != new.is_four());
        }
    }

    #[inline(always)]
    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    #[inline(always)]
    pub(crate) fn tables(&self) -> &'static Tables {
        self.tables
    }

    #[inline(always)]
    pub(crate) fn to_move(&self) -> Side {
        self.to_move
    }

    /// A hash of the game, the stones and the turn.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.summary.key
    }

    /// The key that a stone on `cell` would lead to.
    #[inline(always)]
    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.summary.key ^ key::TURN ^ key::stone(cell, self.to_move)
    }

    /// The stone played so many plies ago, from 1, unless that was a pass or before the set-up.
    #[inline(always)]
    pub(crate) fn played(&self, plies_ago: usize) -> Option<Cell> {
        self.history.get(self.history.len().wrapping_sub(plies_ago))?.cell
    }

    #[inline(always)]
    pub(crate) fn empty_cells(&self) -> &CellSet {
        &self.empty
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.empty_count == 0
    }

    /// The empty cells near a stone. Every three and four is among them, but not every defence.
    #[inline]
    pub(crate) fn near_cells(&self) -> CellSet {
        let mut cells = self.summary.near;
        cells &= &self.empty;
        cells
    }

    #[inline(always)]
    pub(crate) fn window(&self, cell: Cell, direction: Direction) -> Window {
        self.lines.window(cell, direction)
    }

    /// The shapes that a stone of `side` would make on `cell`.
    #[inline(always)]
    pub(crate) fn shapes(&self, cell: Cell, side: Side) -> Shapes {
        self.promises[cell][side].shapes
    }

    #[inline(always)]
    pub(crate) fn combination(&self, cell: Cell, side: Side) -> Combination {
        self.promises[cell][side].combination
    }

    /// The threat that a stone of `side` would make on `cell`, unless it is a forbidden double three.
    #[inline(always)]
    pub(crate) fn threat(&self, cell: Cell, side: Side) -> Threat {
        self.combination(cell, side).threat()
    }

    #[inline(always)]
    pub(crate) fn tally(&self, side: Side) -> &Tally {
        &self.summary.tallies[side]
    }

    /// The cells where `side` makes a four or better. Some may be forbidden as double threes.
    #[inline(always)]
    pub(crate) fn fours(&self, side: Side) -> &CellSet {
        &self.summary.fours[side]
    }

    /// The cells where an enemy stone spoils the three, four or five that `side` would make on
    /// `cell` along one line. For a four, these are its blocks.
    #[inline]
    pub(crate) fn spoilers(
        &self,
        cell: Cell,
        side: Side,
        direction: Direction,
    ) -> impl Iterator<Item = Cell> + use<> {
        let offsets = self.patterns.spoilers(self.window(cell, direction), side);
        offsets.map(move |offset| cell.step(direction, offset))
    }
}

#[cfg(test)]
mod tests;
