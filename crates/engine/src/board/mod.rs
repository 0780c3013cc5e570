//! The engine's board for five in a row. It holds the shapes that a stone of either side would make
//! on every empty point. They are updated incrementally: a move changes only its four lines.

mod cell;
mod foul;
mod grid;
mod lines;
mod sums;
mod tactics;
mod update;
mod zobrist;

use narabe_rules::{Direction, PerSide, Position, Rule, Side};

pub(crate) use cell::{Cell, CellSet, PerCell};
use grid::ShapeGrid;
pub(crate) use lines::LineBits;
pub(crate) use sums::PatternSums;
pub(crate) use tactics::{Danger, ThreatStatus};
use update::{Counted, UndoLog, Update};
pub(crate) use zobrist::splitmix64;

use crate::pattern::{
    Combination, Combinations, Offsets, Patterns, PointShapes, Shapes, Threat, Window,
};
use crate::simd::{self, with_simd};
use crate::tables::Tables;

/// The state of the board as a whole. A move saves a copy, which undoing it restores (copy-make).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct BoardState {
    sums: PerSide<PatternSums>,
    /// The points where each side makes a four or better.
    fours: PerSide<CellSet>,
    /// Those where it makes an open three or better.
    attacks: PerSide<CellSet>,
    /// Every cell near a stone, taken and off-board ones too.
    near: CellSet,
    key: u64,
}

/// A move, and how to take it back.
#[derive(Clone, Copy)]
struct Undo {
    /// `None` for a pass.
    cell: Option<Cell>,
    state: BoardState,
    log: UndoLog,
}

/// A position of five in a row, under any rule. It checks no move: a caller looks for fives and
/// fouls before it plays. Making and unmaking moves allocate nothing.
pub(crate) struct Board {
    rule: Rule,
    patterns: &'static Patterns,
    tables: &'static Tables,
    to_move: Side,
    lines: LineBits,
    empty: CellSet,
    empty_count: usize,
    grid: Box<ShapeGrid>,
    counted: Counted,
    state: BoardState,
    /// The first `plies` are in use, and the rest are kept for later moves.
    history: Vec<Undo>,
    plies: usize,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Board {
        debug_assert_eq!(position.variant().connect(), 5);
        let rule = position.rule();
        let area = position.size().area();
        let mut board = Board {
            rule,
            patterns: Patterns::of(rule),
            tables: Tables::of(rule),
            to_move: position.to_move(),
            lines: LineBits::empty(position.size()),
            empty: position.empty_points().map(Cell::from).collect(),
            empty_count: area - position.stone_count(),
            grid: ShapeGrid::dead(),
            counted: Counted::Threats,
            state: BoardState::default(),
            // Room for a pass before every stone.
            history: Vec::with_capacity(2 * area),
            plies: 0,
        };
        let turn = if board.to_move == Side::White { zobrist::SIDE_TO_MOVE } else { 0 };
        board.state.key = zobrist::empty_board(position.variant()) ^ turn;
        for (point, side) in position.stones() {
            board.lines.flip_stone(point.into(), side);
            board.state.near.insert_around(point.into());
            board.state.key ^= zobrist::stone(point.into(), side);
        }
        let (mut update, lines, _) = board.update();
        for cell in position.empty_points().map(Cell::from) {
            let shapes =
                PointShapes(Direction::ALL.map(|it| update.pairs.pair(lines.window(cell, it))));
            *update.grid.around(cell).middle() = shapes;
            update.count(cell, PointShapes::default(), shapes);
        }
        board.state.sums = update.sums;
        board
    }

    /// A board that keeps up the tables' [evaluation](Board::evaluate) too, which slows its moves.
    pub(crate) fn with_evaluation(position: &Position) -> Board {
        Board { counted: Counted::Values, ..Board::new(position) }
    }

    #[inline(always)]
    pub(crate) fn has_evaluation(&self) -> bool {
        self.counted == Counted::Values
    }

    /// Puts the mover's stone on an empty cell.
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell), "{cell:?} is not an empty point");
        with_simd(
            #[inline(always)]
            || {
                let mover = self.to_move;
                let ply = self.plies;
                self.begin_move(Some(cell));
                self.flip_stone(cell, mover);
                self.empty_count -= 1;
                self.state.key ^= zobrist::stone(cell, mover);
                self.state.near.insert_around(cell);
                let (update, lines, history) = self.update();
                self.state.sums = update.around(cell, lines, &mut history[ply].log);
            },
        );
    }

    /// Makes a null move.
    pub(crate) fn pass(&mut self) {
        self.begin_move(None);
    }

    /// Takes back the last stone or pass.
    pub(crate) fn undo(&mut self) {
        self.plies -= 1;
        let undo = &self.history[self.plies];
        simd::copy(&undo.state, &mut self.state);
        self.to_move = self.to_move.opponent();
        if let Some(cell) = undo.cell {
            undo.log.restore(self.grid.around(cell), self.patterns.reach);
            self.flip_stone(cell, self.to_move);
            self.empty_count += 1;
        }
    }

    #[inline(always)]
    fn begin_move(&mut self, cell: Option<Cell>) {
        match self.history.get_mut(self.plies) {
            Some(undo) => {
                undo.cell = cell;
                simd::copy(&self.state, &mut undo.state);
            }
            None => self.history.push(Undo { cell, state: self.state, log: UndoLog::empty() }),
        }
        self.plies += 1;
        self.state.key ^= zobrist::SIDE_TO_MOVE;
        self.to_move = self.to_move.opponent();
    }

    #[inline(always)]
    fn flip_stone(&mut self, cell: Cell, side: Side) {
        self.lines.flip_stone(cell, side);
        self.empty.flip(cell);
    }

    #[inline(always)]
    fn update(&mut self) -> (Update<'_>, &LineBits, &mut [Undo]) {
        let update = Update {
            pairs: &self.patterns.pairs,
            reach: self.patterns.reach,
            combinations: self.patterns.combinations,
            tables: self.tables,
            counted: self.counted.pairs(),
            grid: &mut self.grid,
            fours: &mut self.state.fours,
            attacks: &mut self.state.attacks,
            sums: self.state.sums,
        };
        (update, &self.lines, &mut self.history)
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

    /// The Zobrist key of the variant, the stones and the side to move.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.state.key
    }

    /// The key that a stone on `cell` would lead to.
    #[inline(always)]
    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.state.key ^ zobrist::SIDE_TO_MOVE ^ zobrist::stone(cell, self.to_move)
    }

    /// The stone played so many plies ago, from 1, unless that was a pass or before the set-up.
    #[inline(always)]
    pub(crate) fn played(&self, plies_ago: usize) -> Option<Cell> {
        self.history.get(self.plies.wrapping_sub(plies_ago))?.cell
    }

    /// How many plies have been played since the set-up.
    #[inline(always)]
    pub(crate) fn plies(&self) -> usize {
        self.plies
    }

    /// The cells of a line whose shapes a stone can change.
    #[inline(always)]
    pub(crate) fn reach(&self) -> Offsets {
        Offsets::within(self.patterns.reach)
    }

    /// The key after so many plies from the set-up, if so many have been played.
    #[inline(always)]
    pub(crate) fn key_at(&self, ply: usize) -> Option<u64> {
        let earlier = self.history[..self.plies].get(ply).map(|undo| undo.state.key);
        earlier.or((ply == self.plies).then_some(self.state.key))
    }

    /// The stone that was played after so many plies, its colour, and the key that it led to.
    #[inline(always)]
    pub(crate) fn move_at(&self, ply: usize) -> Option<(Cell, Side, u64)> {
        let cell = self.history[..self.plies].get(ply)?.cell?;
        let side = if (self.plies - ply).is_multiple_of(2) {
            self.to_move
        } else {
            self.to_move.opponent()
        };
        Some((cell, side, self.key_at(ply + 1)?))
    }

    pub(crate) fn lines(&self) -> &LineBits {
        &self.lines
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
        let mut cells = self.state.near;
        cells &= &self.empty;
        cells
    }

    #[inline(always)]
    pub(crate) fn window(&self, cell: Cell, direction: Direction) -> Window {
        self.lines.window(cell, direction)
    }

    #[inline(always)]
    pub(crate) fn point_shapes(&self, cell: Cell) -> PointShapes {
        self.grid.get(cell)
    }

    /// Those of `cells` whose shapes pass a test.
    #[inline(always)]
    pub(crate) fn filter(&self, cells: &CellSet, passes: impl Fn(PointShapes) -> bool) -> CellSet {
        self.grid.filter(cells, passes)
    }

    /// The shapes that a stone of `side` would make on `cell`.
    #[inline(always)]
    pub(crate) fn shapes(&self, cell: Cell, side: Side) -> Shapes {
        self.grid.get(cell).of(side)
    }

    #[inline(always)]
    pub(crate) fn combination(&self, cell: Cell, side: Side) -> Combination {
        self.combinations(side).combine(self.shapes(cell, side))
    }

    #[inline(always)]
    pub(crate) fn combinations(&self, side: Side) -> &'static Combinations {
        self.patterns.combinations[side]
    }

    /// The threat that a stone of `side` would make on `cell`, unless it is a forbidden double
    /// three.
    #[inline(always)]
    pub(crate) fn threat(&self, cell: Cell, side: Side) -> Threat {
        self.combination(cell, side).threat()
    }

    #[inline(always)]
    pub(crate) fn sums(&self, side: Side) -> &PatternSums {
        &self.state.sums[side]
    }

    /// The cells where `side` makes a four or better. Some may be forbidden as double threes.
    #[inline(always)]
    pub(crate) fn fours(&self, side: Side) -> &CellSet {
        &self.state.fours[side]
    }

    /// The cells where `side` makes an open three or better.
    #[inline(always)]
    pub(crate) fn attacks(&self, side: Side) -> &CellSet {
        &self.state.attacks[side]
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
