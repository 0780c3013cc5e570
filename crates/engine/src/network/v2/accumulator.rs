//! The accumulator of format 2: the points and blocks of one board, updated incrementally.
//!
//! Updates are lazy. When an output is needed, the accumulator goes back to the last position on the
//! board's path that it has seen, and from there to the board's own in one step.

use narabe_rules::{Direction, Side, Size};

use super::BANKS;
use super::weights::{CombinationVectors, Weights};
use crate::board::{Board, Cell};
use crate::network::blocks::{BlockStack, Blocks};
use crate::network::kernel::{ByteKernel, Kernel, Lanes, Neighbourhood, Vector};
use crate::network::line;
use crate::pattern::{Combination, Combinations, Window};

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

/// Where a cell's point is kept: in rows as a [`Neighbourhood`] has them, after a margin.
#[derive(Clone, Copy, Default)]
struct Place(u16);

impl Place {
    const CAPACITY: usize =
        (Size::LONGEST * Neighbourhood::ROW + 2 * Neighbourhood::MIDDLE).next_power_of_two();

    #[inline(always)]
    fn of(cell: Cell) -> Place {
        let skipped = cell.row() * (Cell::ROW - Neighbourhood::ROW);
        Place((Neighbourhood::MIDDLE + cell.index() - skipped) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Place::CAPACITY
    }
}

/// By [`Place`]. The outputs of taken cells, and of those off the board, are zero.
struct Points {
    outputs: [Vector; Place::CAPACITY],
    lines: [LineIndices; Place::CAPACITY],
}

pub(super) struct Accumulator<'a> {
    weights: &'a Weights,
    combinations: &'a CombinationVectors,
    points: Box<Points>,
    pub(super) blocks: BlockStack<BANKS>,
    visits: Vec<Visit>,
    /// The undo log: what points were before they changed. The first `logged` are in use, and the
    /// rest are kept for later stones.
    old_outputs: Vec<Vector>,
    old_lines: Vec<(Place, LineIndices)>,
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
            points: Box::new(Points {
                outputs: [Vector::default(); _],
                lines: [LineIndices(0); _],
            }),
            blocks: BlockStack::new(size, plies),
            visits: Vec::with_capacity(plies + 1),
            old_outputs: Vec::with_capacity(plies * MAX_CHANGES),
            old_lines: Vec::with_capacity(plies * MAX_CHANGES),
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
        let first = Place::of(cell).index() - Neighbourhood::MIDDLE;
        Neighbourhood(self.points.outputs[first..].first_chunk().expect("there is a margin"))
    }

    #[inline(always)]
    fn go_back(&mut self, logged: usize, kernel: impl Kernel) {
        // Backwards, since several stones may have changed one point.
        let points = &mut *self.points;
        let outputs = &self.old_outputs[logged..self.logged];
        for (output, &(place, lines)) in
            outputs.iter().zip(&self.old_lines[logged..self.logged]).rev()
        {
            points.lines[place.index()] = lines;
            points.outputs[place.index()] = kernel.bytes().copy(output);
        }
        self.logged = logged;
        self.blocks.pop();
        self.visits.pop();
    }

    /// Applies the board's last so many plies.
    #[inline(always)]
    fn go_forward(&mut self, board: &Board, plies: usize, kernel: impl Kernel) {
        // The log grows here and not in the loop, where a call would make V8 spill its registers.
        let needed = self.logged + plies * MAX_CHANGES;
        if self.old_outputs.len() < needed {
            self.old_outputs.resize(needed, Vector::default());
            self.old_lines.resize(needed, Default::default());
        }
        self.blocks.push();
        let mut update = self.update(board);
        for plies_ago in 1..=plies {
            let Some(stone) = board.played(plies_ago) else { continue };
            update.log(stone, kernel);
            update.set(stone, Vector::default(), kernel);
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
            numbering: board.combinations(Side::White),
            points: &mut self.points,
            blocks: self.blocks.current(),
            old_lines: &mut self.old_lines[..self.old_outputs.len()],
            old_outputs: &mut self.old_outputs,
            logged: self.logged,
        }
    }
}

/// The parts of an accumulator that a stone changes, borrowed apart so that they stay in registers.
struct Update<'a> {
    board: &'a Board,
    line_vectors: &'a [Vector; line::CAPACITY],
    combinations: [&'a [Vector; Combination::CAPACITY]; 2],
    /// Any side's serves, for they differ only in their threats.
    numbering: &'a Combinations,
    points: &'a mut Points,
    blocks: Blocks<'a, BANKS>,
    old_outputs: &'a mut [Vector],
    old_lines: &'a mut [(Place, LineIndices)],
    logged: usize,
}

impl Update<'_> {
    #[inline(always)]
    fn along(&mut self, direction: Direction, stone: Cell, kernel: impl Kernel) {
        let line = self.board.window(stone, direction);
        for offset in line.empty(self.board.reach()) {
            let cell = stone.step(direction, offset);
            let lines = self.log(cell, kernel);
            self.refresh(cell, lines.with(direction, line.moved(offset)), kernel);
        }
    }

    /// Keeps a point for undoing, and gives its lines.
    #[inline(always)]
    fn log(&mut self, cell: Cell, kernel: impl Kernel) -> LineIndices {
        let place = Place::of(cell);
        let lines = self.points.lines[place.index()];
        self.old_outputs[self.logged] = kernel.bytes().copy(&self.points.outputs[place.index()]);
        self.old_lines[self.logged] = (place, lines);
        self.logged += 1;
        lines
    }

    /// Works out an empty point afresh from its features.
    #[inline(always)]
    fn refresh(&mut self, cell: Cell, lines: LineIndices, kernel: impl Kernel) {
        self.points.lines[Place::of(cell).index()] = lines;
        let shapes = self.board.point_shapes(cell);
        let combination = |side| {
            &self.combinations[side as usize][self.numbering.combine(shapes.of(side)).index()]
        };
        let line = |direction| &self.line_vectors[lines.along(direction)];
        let output = kernel.bytes().point([
            line(Direction::Row),
            line(Direction::Column),
            line(Direction::Rising),
            line(Direction::Falling),
            combination(Side::Black),
            combination(Side::White),
        ]);
        self.set(cell, output, kernel);
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, new: Vector, kernel: impl Kernel) {
        let output = &mut self.points.outputs[Place::of(cell).index()];
        kernel.bytes().exchange(self.blocks.around(cell), output, &new);
        *output = new;
    }
}
