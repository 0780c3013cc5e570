//! The network's view of one board. It catches up with the board only when it is asked, so the
//! moves of a line that is never judged cost it nothing.

use std::hint::black_box;

use narabe_rules::{Direction, Side, Size};

use super::kernel::{Instructions, Kernel, Lanes, Work};
use super::{BLOCK, HEAD_BITS, NetworkWeights, POINT_CEILING, WIDTH, line};
use crate::Score;
use crate::board::{Board, Cell, Danger, Lines, PerCell};
use crate::pattern::Offsets;

const MOST_BLOCKS_ACROSS: usize = Size::LONGEST.div_ceil(BLOCK);
static NO_BLOCKS: [Lanes; MOST_BLOCKS_ACROSS] = [Lanes([0; WIDTH]); MOST_BLOCKS_ACROSS];

/// One position on the way from the set-up to the one last asked about.
#[derive(Clone, Copy)]
struct Frame {
    key: u64,
    /// The stone that led here, and the length of the log before it.
    stone: (Cell, Side),
    logged: usize,
    /// The hidden layer, once it has been needed.
    hidden: Option<Lanes>,
}

pub(crate) struct Accumulator<'a> {
    network: &'a NetworkWeights,
    instructions: Instructions,
    lines: Lines,
    /// For each empty point, its bias and its four lines, added and not yet clipped.
    points: Box<PerCell<Lanes>>,
    across: usize,
    blocks_per_frame: usize,
    blocks: Vec<Lanes>,
    frames: Vec<Frame>,
    /// The points that the frames' stones changed, as they were.
    changed: Vec<Cell>,
    log: Vec<Lanes>,
}

impl<'a> Accumulator<'a> {
    /// For a board on which nothing has been played yet, and at most `plies` stones will be.
    pub(crate) fn new(
        network: &'a NetworkWeights,
        board: &Board,
        size: Size,
        plies: usize,
    ) -> Accumulator<'a> {
        let across = size.width().div_ceil(BLOCK);
        let blocks_per_frame = across * size.height().div_ceil(BLOCK);
        let most_changes = plies * 8 * line::REACH as usize;
        let mut accumulator = Accumulator {
            network,
            instructions: Instructions::available().last().unwrap_or(Instructions::Plain),
            lines: board.lines().clone(),
            points: Box::default(),
            across,
            blocks_per_frame,
            blocks: Vec::with_capacity((plies + 1) * blocks_per_frame),
            frames: Vec::with_capacity(plies + 1),
            changed: Vec::with_capacity(most_changes),
            log: Vec::with_capacity(most_changes),
        };
        accumulator.blocks.resize(blocks_per_frame, Lanes::default());
        for cell in board.empty_cells().iter() {
            let lines =
                Direction::ALL.map(|it| &network.lines[line::index(board.window(cell, it))]);
            let sum = lines
                .into_iter()
                .fold(network.point_bias, |sum, it| sum.with(it, i16::wrapping_add));
            accumulator.points[cell] = sum;
            let block = &mut accumulator.blocks[block_of(cell, across)];
            *block = block.with(&sum, |block, point| block + clipped(point));
        }
        accumulator.frames.push(Frame {
            key: board.key(),
            stone: (Cell::default(), Side::Black),
            logged: 0,
            hidden: None,
        });
        accumulator
    }

    /// What the position is worth to the side to move: the tables' estimate, corrected.
    #[inline]
    pub(crate) fn evaluate(&mut self, board: &Board) -> Score {
        let correction = self.instructions.run(Correct { accumulator: self, board });
        Score::estimate(board.evaluate().points() + correction)
    }

    /// Adds each move's correction to its key, which holds its rating above its cell's number.
    #[inline]
    pub(crate) fn add_policy(&mut self, board: &Board, danger: Danger, keys: &mut [i32]) {
        self.instructions.run(Rate { accumulator: self, board, danger, keys });
    }

    #[cfg(test)]
    pub(super) fn using(self, instructions: Instructions) -> Accumulator<'a> {
        Accumulator { instructions, ..self }
    }

    #[inline(always)]
    fn hidden(&mut self, board: &Board, kernel: impl Kernel) -> Lanes {
        while let [_, .., top] = self.frames[..]
            && board.key_at(self.frames.len() - 1) != Some(top.key)
        {
            self.take_back(top.stone, top.logged);
        }
        while let Some((cell, side, key)) = board.move_at(self.frames.len() - 1) {
            self.frames.push(Frame {
                key,
                stone: (cell, side),
                logged: self.log.len(),
                hidden: None,
            });
            self.place(cell, side);
        }
        let top = self.frames.len() - 1;
        if let Some(hidden) = self.frames[top].hidden {
            return hidden;
        }

        let head = &self.network.heads[board.to_move()];
        // The kernels read their inputs two at a time. If the compiler saw that, it would keep
        // the sums in such pieces all through the pooling, at three times the cost.
        let [all, gathered] = &black_box(self.pool(&head.threshold));
        let mut sums = [0; WIDTH];
        kernel.apply(&head.to_hidden[0], all, &mut sums);
        kernel.apply(&head.to_hidden[1], gathered, &mut sums);
        let hidden =
            narrowed(&sums).with(&head.hidden_bias, |sum, bias| sum.saturating_add(bias).max(0));
        *self.frames[top].hidden.insert(hidden)
    }

    #[inline(always)]
    fn take_back(&mut self, (cell, side): (Cell, Side), logged: usize) {
        for (&cell, old) in self.changed[logged..].iter().zip(&self.log[logged..]) {
            self.points[cell] = *old;
        }
        self.changed.truncate(logged);
        self.log.truncate(logged);
        self.blocks.truncate(self.blocks.len() - self.blocks_per_frame);
        self.frames.pop();
        self.lines.flip_stone(cell, side);
    }

    #[inline(always)]
    fn place(&mut self, stone: Cell, side: Side) {
        let first = self.blocks.len();
        self.blocks.extend_from_within(first - self.blocks_per_frame..);
        let (blocks, points, vectors) =
            (&mut self.blocks[first..], &mut *self.points, &*self.network.lines);
        let block = &mut blocks[block_of(stone, self.across)];
        *block = block.with(&points[stone], |block, point| block.wrapping_sub(clipped(point)));
        for direction in Direction::ALL {
            let before = self.lines.window(stone, direction);
            let after = before.with(0, side);
            for offset in before.empty(Offsets::within(line::REACH)) {
                let cell = stone.step(direction, offset);
                let old = points[cell];
                self.changed.push(cell);
                self.log.push(old);
                let new = old
                    .with(&vectors[line::index(before.moved(offset))], i16::wrapping_sub)
                    .with(&vectors[line::index(after.moved(offset))], i16::wrapping_add);
                points[cell] = new;
                let change = new.with(&old, |new, old| clipped(new).wrapping_sub(clipped(old)));
                let block = &mut blocks[block_of(cell, self.across)];
                *block = block.with(&change, i16::wrapping_add);
            }
        }
        self.lines.flip_stone(stone, side);
    }

    /// The sum of all blocks, and that of what the mean of each 2×2 blocks has above the threshold.
    /// The squares overlap, and reach one block past the edges.
    #[inline(always)]
    fn pool(&self, threshold: &Lanes) -> [Lanes; 2] {
        let rows =
            self.blocks[self.blocks.len() - self.blocks_per_frame..].chunks_exact(self.across);
        let (mut all, mut gathered) = (Lanes::default(), Lanes::default());
        let mut gather = |square: Lanes| {
            let above = square
                .with(threshold, |sum, threshold| (sum >> 2).saturating_sub(threshold).max(0));
            gathered = gathered.with(&above, i16::saturating_add);
        };
        let mut below = &NO_BLOCKS[..self.across];
        for row in rows.chain([below]) {
            let mut left = Lanes::default();
            for (block, under) in row.iter().zip(below) {
                all = all.with(block, i16::saturating_add);
                let pair = block.with(under, i16::wrapping_add);
                gather(pair.with(&left, i16::wrapping_add));
                left = pair;
            }
            gather(left);
            below = row;
        }
        [all, gathered]
    }
}

#[inline(always)]
fn block_of(cell: Cell, across: usize) -> usize {
    cell.row() / BLOCK * across + cell.column() / BLOCK
}

#[inline(always)]
fn clipped(point: i16) -> i16 {
    point.clamp(0, POINT_CEILING)
}

/// From sums of products back to the head's unit.
#[inline(always)]
fn narrowed(sums: &[i32; WIDTH]) -> Lanes {
    let mut lanes = Lanes::default();
    for (lane, sum) in lanes.0.iter_mut().zip(sums) {
        *lane = (sum >> HEAD_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
    lanes
}

struct Correct<'a, 'b> {
    accumulator: &'a mut Accumulator<'b>,
    board: &'a Board,
}

impl Work for Correct<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> i32 {
        let hidden = self.accumulator.hidden(self.board, kernel);
        let head = &self.accumulator.network.heads[self.board.to_move()];
        ((kernel.dot(&hidden, &head.to_value) >> HEAD_BITS) * Score::SCALE as i32) >> HEAD_BITS
    }
}

struct Rate<'a, 'b> {
    accumulator: &'a mut Accumulator<'b>,
    board: &'a Board,
    danger: Danger,
    keys: &'a mut [i32],
}

impl Work for Rate<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernel: impl Kernel) {
        let hidden = self.accumulator.hidden(self.board, kernel);
        let head = &self.accumulator.network.heads[self.board.to_move()];
        let mut sums = [0; WIDTH];
        kernel.apply(&head.to_policy, &hidden, &mut sums);
        let bias = &head.policy_bias[usize::from(self.danger != Danger::None)];
        let weights = narrowed(&sums).with(bias, i16::saturating_add);
        for key in self.keys {
            let point = self.accumulator.points[Cell::from_index(*key as usize)]
                .with(bias, |it, _| clipped(it));
            // A point's unit is the policy's too.
            *key += (kernel.dot(&point, &weights) >> HEAD_BITS) * Cell::CAPACITY as i32;
        }
    }
}
