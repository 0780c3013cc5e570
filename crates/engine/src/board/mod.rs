//! The engine's board for five in a row. It knows what a stone of either side would make on every
//! empty point, and a move updates only the points on its four lines.

mod cell;
mod foul;
mod key;
mod lines;
mod sums;
mod tactics;
mod update;

use narabe_rules::{Direction, PerSide, Position, Rule, Side};

pub(crate) use cell::{Cell, CellSet, PerCell};
pub(crate) use key::scatter;
pub(crate) use lines::Lines;
pub(crate) use sums::PatternSums;
pub(crate) use tactics::{Danger, ThreatStatus};
use update::{Log, Promise, Update};

use crate::pattern::{Combination, Patterns, Shapes, Threat, Window};
use crate::simd::with_simd;
use crate::tables::Tables;

/// What is known of the board as a whole. A move saves a copy, so taking it back costs little.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Summary {
    sums: PerSide<PatternSums>,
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
    log: Log,
}

/// A position of five in a row, under any rule. It judges nothing: a caller looks for fives and
/// fouls before it plays. Playing and taking back allocate nothing.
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
    /// The first `plies` are in use, and the rest are kept for later moves.
    history: Vec<Undo>,
    plies: usize,
}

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
            // Room for a pass before every stone.
            history: Vec::with_capacity(2 * area),
            plies: 0,
        };
        let turn = if board.to_move == Side::White { key::TURN } else { 0 };
        board.summary.key = key::empty_board(position.variant()) ^ turn;
        for (point, side) in position.stones() {
            board.lines.flip_stone(point.into(), side);
            board.summary.near.insert_around(point.into());
            board.summary.key ^= key::stone(point.into(), side);
        }
        let (mut update, lines, _) = board.update();
        for cell in position.empty_points().map(Cell::from) {
            let windows = Direction::ALL.map(|direction| lines.window(cell, direction));
            let shapes = PerSide::from_fn(|side| {
                Shapes::new(windows.map(|window| update.patterns.shape(window, side)))
            });
            update.set_shapes(cell, shapes);
        }
        board.summary.sums = update.sums;
        board
    }

    /// Puts the mover's stone on an empty cell.
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell), "{cell:?} is not an empty point");
        with_simd(
            #[inline(always)]
            || {
                let (mover, ply) = (self.to_move, self.plies);
                self.begin_move(Some(cell));
                self.flip_stone(cell, mover);
                self.empty_count -= 1;
                self.summary.key ^= key::stone(cell, mover);
                self.summary.near.insert_around(cell);
                let (update, lines, history) = self.update();
                self.summary.sums = update.around(cell, lines, &mut history[ply].log);
            },
        );
    }

    /// Hands over the turn.
    pub(crate) fn pass(&mut self) {
        self.begin_move(None);
    }

    /// Takes back the last stone or pass.
    pub(crate) fn undo(&mut self) {
        self.plies -= 1;
        let undo = &self.history[self.plies];
        self.summary = undo.summary;
        self.to_move = self.to_move.opponent();
        if let Some(cell) = undo.cell {
            undo.log.restore(&mut self.promises);
            self.flip_stone(cell, self.to_move);
            self.empty_count += 1;
        }
    }

    #[inline(always)]
    fn begin_move(&mut self, cell: Option<Cell>) {
        match self.history.get_mut(self.plies) {
            Some(undo) => {
                undo.cell = cell;
                undo.summary = self.summary;
            }
            None => self.history.push(Undo { cell, summary: self.summary, log: Log::empty() }),
        }
        self.plies += 1;
        self.summary.key ^= key::TURN;
        self.to_move = self.to_move.opponent();
    }

    #[inline(always)]
    fn flip_stone(&mut self, cell: Cell, side: Side) {
        self.lines.flip_stone(cell, side);
        self.empty.flip(cell, true);
    }

    #[inline(always)]
    fn update(&mut self) -> (Update<'_>, &Lines, &mut [Undo]) {
        let update = Update {
            patterns: self.patterns,
            combinations: self.patterns.combinations,
            tables: self.tables,
            promises: &mut self.promises,
            fours: &mut self.summary.fours,
            sums: self.summary.sums,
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
        self.history.get(self.plies.wrapping_sub(plies_ago))?.cell
    }

    /// The key after so many plies from the set-up, if so many have been played.
    #[inline(always)]
    pub(crate) fn key_at(&self, ply: usize) -> Option<u64> {
        let earlier = self.history[..self.plies].get(ply).map(|undo| undo.summary.key);
        earlier.or((ply == self.plies).then_some(self.summary.key))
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

    pub(crate) fn lines(&self) -> &Lines {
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
    pub(crate) fn sums(&self, side: Side) -> &PatternSums {
        &self.summary.sums[side]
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
