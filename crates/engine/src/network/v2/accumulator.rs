//! The accumulator of format 2: the points and blocks of one board, updated incrementally.
//!
//! Updates are lazy. When an output is needed, the accumulator goes back to the last position on the
//! board's path that it has seen, and from there to the board's own in one step.

use narabe_rules::{Direction, Side, Size};

use super::BANKS;
use super::weights::{CombinationVectors, Vector, Weights};
use crate::board::{Board, Cell, PerCell};
use crate::network::blocks::{BlockStack, Blocks};
use crate::network::kernel::{ByteKernel, Bytes, Kernel, Lanes, Neighbourhood};
use crate::network::line;
use crate::pattern::{Combination, Window};

/// The most points that one stone changes.
const MAX_CHANGES: usize = 8 * Window::REACH as usize + 1;

/// A position that has been evaluated, on the path from the root to the last such.
#[derive(Clone, Copy)]
struct Visit {
    ply: usize,
    key: u64,
    /// The length of the log before it.
    logged: usize,
    hidden: Option<Lanes>,
}

/// The [`line::index`] of a point's four lines, 16 bits each.
#[derive(Clone, Copy, Default)]
struct LineIndices(u64);

impl LineIndices {
    #[inline(always)]
    fn with(self, direction: Direction, window: Window) -> LineIndices {
        let shift = 16 * direction as u32;
        LineIndices(self.0 & !(0xffff << shift) | (line::index(window) as u64) << shift)
    }

    #[inline(always)]
    fn along(self, direction: Direction) -> usize {
        (self.0 >> (16 * direction as u32)) as usize % line::CAPACITY
    }
}

/// What a point was before a change.
#[derive(Clone, Copy, Default)]
struct Change {
    point: Vector,
    lines: LineIndices,
    cell: Cell,
}

/// The points' outputs. Taken cells and those off the board are zero, and there is a margin of
/// such on both ends, so that every cell has a [`Neighbourhood`].
struct Points([[Bytes; Cell::CAPACITY + 2 * Neighbourhood::MIDDLE]; BANKS]);

impl Points {
    #[inline(always)]
    fn at(&mut self, bank: usize, cell: Cell) -> &mut Bytes {
        &mut self.0[bank][cell.index() + Neighbourhood::MIDDLE]
    }
}

pub(super) struct Accumulator<'a> {
    weights: &'a Weights,
    combinations: &'a CombinationVectors,
    points: Box<Points>,
    lines: Box<PerCell<LineIndices>>,
    pub(super) blocks: [BlockStack; BANKS],
    visits: Vec<Visit>,
    /// The undo log. The first `logged` are in use, and the rest are kept for later stones.
    log: Vec<Change>,
    logged: usize,
}

impl<'a> Accumulator<'a> {
    /// For a board on which nothing has been played yet, and at most `plies` stones will be.
    #[inline(always)]
    pub(super) fn new(
        weights: &'a Weights,
        board: &Board,
        size: Size,
        plies: usize,
        kernel: impl Kernel,
    ) -> Accumulator<'a> {
        let mut accumulator = Accumulator {
            weights,
            combinations: weights.combinations(board.rule()),
            points: Box::new(Points([[Bytes::default(); _]; _])),
            lines: Box::default(),
            blocks: std::array::from_fn(|_| BlockStack::new(size, plies)),
            visits: Vec::with_capacity(plies + 1),
            log: Vec::with_capacity(plies * MAX_CHANGES),
            logged: 0,
        };
        accumulator.visits.push(Visit { ply: 0, key: board.key(), logged: 0, hidden: None });
        let mut update = accumulator.update(board);
        for cell in board.empty_cells().iter() {
            let with_line = |lines: LineIndices, it| lines.with(it, board.window(cell, it));
            let lines = Direction::ALL.into_iter().fold(LineIndices::default(), with_line);
            update.refresh(cell, lines, kernel);
        }
        accumulator
    }

    /// Brings the accumulator up to date with `board`. Gives a place that keeps the first hidden
    /// layer of this position.
    #[inline(always)]
    pub(super) fn follow(&mut self, board: &Board, kernel: impl Kernel) -> &mut Option<Lanes> {
        while let [_, .., top] = &self.visits[..]
            && board.key_at(top.ply) != Some(top.key)
        {
            self.go_back(top.logged, kernel);
        }
        let seen = self.visits.last().map_or(0, |visit| visit.ply);
        if seen < board.plies() {
            let logged = self.logged;
            self.visits.push(Visit { ply: board.plies(), key: board.key(), logged, hidden: None });
            self.go_forward(board, board.plies() - seen, kernel);
        }
        self.hidden()
    }

    /// The place for the first hidden layer of the position that was followed last.
    #[inline(always)]
    pub(super) fn hidden(&mut self) -> &mut Option<Lanes> {
        &mut self.visits.last_mut().expect("the root stays").hidden
    }

    #[inline(always)]
    pub(super) fn neighbourhood(&self, cell: Cell) -> Neighbourhood<'_> {
        Neighbourhood(self.points.0[0][cell.index()..].first_chunk().expect("there is a margin"))
    }

    #[inline(always)]
    fn go_back(&mut self, logged: usize, kernel: impl Kernel) {
        // Backwards, since several stones may have changed one point.
        for change in self.log[logged..self.logged].iter().rev() {
            self.lines[change.cell] = change.lines;
            for bank in 0..BANKS {
                *self.points.at(bank, change.cell) = kernel.bytes().copy(&change.point[bank]);
            }
        }
        self.logged = logged;
        self.blocks.iter_mut().for_each(BlockStack::pop);
        self.visits.pop();
    }

    /// Applies the board's last so many plies.
    #[inline(always)]
    fn go_forward(&mut self, board: &Board, plies: usize, kernel: impl Kernel) {
        // The log grows here and not in the loop, where a call would make V8 spill its registers.
        if self.log.len() < self.logged + plies * MAX_CHANGES {
            self.log.resize(self.logged + plies * MAX_CHANGES, Change::default());
        }
        self.blocks.iter_mut().for_each(BlockStack::push);
        let mut update = self.update(board);
        for plies_ago in 1..=plies {
            let Some(stone) = board.played(plies_ago) else { continue };
            update.log(stone, kernel);
            for bank in 0..BANKS {
                update.set(bank, stone, Bytes::default(), kernel);
            }
            // Unrolled, so that each line's shifts and steps are constants.
            update.along(Direction::Row, stone, kernel);
            update.along(Direction::Column, stone, kernel);
            update.along(Direction::Rising, stone, kernel);
            update.along(Direction::Falling, stone, kernel);
        }
        self.logged = update.logged;
    }

    #[inline(always)]
    fn update<'b>(&'b mut self, board: &'b Board) -> Update<'b> {
        Update {
            board,
            line_vectors: &self.weights.lines,
            combinations: [&self.combinations[Side::Black], &self.combinations[Side::White]],
            points: &mut self.points,
            lines: &mut self.lines,
            blocks: self.blocks.each_mut().map(BlockStack::current),
            log: &mut self.log,
            logged: self.logged,
        }
    }
}

/// The parts of an accumulator that a stone changes, borrowed apart so that they stay in registers.
struct Update<'a> {
    board: &'a Board,
    line_vectors: &'a [Vector; line::CAPACITY],
    combinations: [&'a [Vector; Combination::CAPACITY]; 2],
    points: &'a mut Points,
    lines: &'a mut PerCell<LineIndices>,
    blocks: [Blocks<'a>; BANKS],
    log: &'a mut [Change],
    logged: usize,
}

impl Update<'_> {
    #[inline(always)]
    fn along(&mut self, direction: Direction, stone: Cell, kernel: impl Kernel) {
        let line = self.board.window(stone, direction);
        for offset in line.empty(self.board.reach()) {
            let cell = stone.step(direction, offset);
            self.log(cell, kernel);
            self.refresh(cell, self.lines[cell].with(direction, line.moved(offset)), kernel);
        }
    }

    #[inline(always)]
    fn log(&mut self, cell: Cell, kernel: impl Kernel) {
        let change = &mut self.log[self.logged];
        change.cell = cell;
        change.lines = self.lines[cell];
        for bank in 0..BANKS {
            change.point[bank] = kernel.bytes().copy(self.points.at(bank, cell));
        }
        self.logged += 1;
    }

    /// Works out an empty point afresh from its features.
    #[inline(always)]
    fn refresh(&mut self, cell: Cell, lines: LineIndices, kernel: impl Kernel) {
        self.lines[cell] = lines;
        let [black, white] = self.combinations;
        let black = &black[self.board.combination(cell, Side::Black).index()];
        let white = &white[self.board.combination(cell, Side::White).index()];
        let vectors = self.line_vectors;
        for bank in 0..BANKS {
            let line = |direction| &vectors[lines.along(direction)][bank];
            let point = kernel.bytes().point([
                line(Direction::Row),
                line(Direction::Column),
                line(Direction::Rising),
                line(Direction::Falling),
                &black[bank],
                &white[bank],
            ]);
            self.set(bank, cell, point, kernel);
        }
    }

    #[inline(always)]
    fn set(&mut self, bank: usize, cell: Cell, new: Bytes, kernel: impl Kernel) {
        let point = self.points.at(bank, cell);
        let block = self.blocks[bank].around(cell);
        *block = kernel.bytes().exchange(block, point, &new);
        *point = new;
    }
}
