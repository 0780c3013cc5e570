//! The first layer and the pooling in floating point, forward and backward. The mover's perspective
//! comes first.

use std::sync::LazyLock;

use narabe_rules::{Direction, Side, Size};

use super::model::{Channels, POOL_SCALES, Parameters};
use crate::board::{Board, Cell, PerCell};
use crate::network::blocks::BLOCK;
use crate::network::v2::features::{self, Adjustments, Owner};
use crate::network::v2::{BANKS, CHANNELS, POINT_CEILING, POINT_UNIT};
use crate::network::{PERSPECTIVE, WIDTH, line};
use crate::training::vector::{add, add_scaled, clipped, unclipped};

pub(super) type Row = [f32; WIDTH];
/// Both perspectives of a point or a block, laid out as the engine has them.
pub(super) type Banks = [Row; BANKS];

const CEILING: f32 = POINT_CEILING as f32 / POINT_UNIT as f32;
const ZERO: Banks = [[0.0; WIDTH]; BANKS];

/// By a line's index: its feature in Black's perspective and in White's. A line without stones has
/// feature 0, which stays zero.
static LINE_FEATURES: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let mut features = vec![[0; 2]; line::CAPACITY];
    for line in line::all().filter(|line| line.has_stone()) {
        features[line.index()] = Side::BOTH.map(|side| line.row(side) as u16);
    }
    features
});

/// An empty point with a stone near it.
#[derive(Clone, Copy)]
struct Point {
    cell: Cell,
    block: u16,
    /// For each perspective: four lines, two combinations, and their adjustments.
    features: [[u16; 8]; 2],
}

/// The activations of one position, and the gradients of its points. The memory is used again.
#[derive(Default)]
pub(super) struct Points {
    points: Vec<Point>,
    /// Whether the points' last two features count.
    adjusted: bool,
    pub(super) outputs: Box<PerCell<Banks>>,
    /// What the messages and the policy add to the gradient of the first bank. Only the points' entries are read.
    pub(super) gradients: Box<PerCell<Row>>,
    /// Blocks lie in rows of this length, with an empty border around them.
    stride: usize,
    blocks: Vec<Banks>,
    /// For each 2×2 blocks: the lowest left one, and what they have above the threshold.
    squares: Vec<(usize, Banks)>,
}

impl Points {
    /// Gives the two pooled sums.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        weights: &Parameters,
        board: &Board,
        size: Size,
    ) -> [Banks; 2] {
        for point in &self.points {
            self.outputs[point.cell] = ZERO;
        }
        self.stride = size.width().div_ceil(BLOCK) + 2;
        self.find(board);
        let rows = size.height().div_ceil(BLOCK) + 2;
        self.blocks.clear();
        self.blocks.resize(self.stride * rows, ZERO);
        let vectors = &weights.features[..];
        for point in &self.points {
            self.gradients[point.cell] = [0.0; WIDTH];
            let output = &mut self.outputs[point.cell];
            for (perspective, features) in point.features.iter().enumerate() {
                let mut sum = [0.0; CHANNELS];
                for &feature in &features[..6] {
                    add(&mut sum, &vectors[usize::from(feature)]);
                }
                for &feature in features[6..].iter().filter(|_| self.adjusted) {
                    add(&mut sum, &vectors[usize::from(feature)]);
                }
                let sum = clipped(sum, CEILING);
                for (row, part) in output.iter_mut().zip(sum.as_chunks::<PERSPECTIVE>().0) {
                    row.as_chunks_mut().0[perspective] = *part;
                }
            }
            for (block, row) in self.blocks[usize::from(point.block)].iter_mut().zip(&*output) {
                add(block, row);
            }
        }

        let mut pooled = [ZERO; 2];
        self.squares.clear();
        for first in (0..self.stride * (rows - 1)).filter(|it| it % self.stride < self.stride - 1) {
            let mut above = ZERO;
            for (bank, above) in above.iter_mut().enumerate() {
                add_scaled(&mut pooled[0][bank], POOL_SCALES[0], &self.blocks[first][bank]);
                add_scaled(above, -1.0, &weights.head.threshold[bank]);
                for block in square(first, self.stride) {
                    add_scaled(above, 0.25, &self.blocks[block][bank]);
                }
                *above = clipped(*above, f32::INFINITY);
                add_scaled(&mut pooled[1][bank], POOL_SCALES[1], above);
            }
            self.squares.push((first, above));
        }
        pooled
    }

    #[inline(always)]
    fn find(&mut self, board: &Board) {
        let us = board.to_move();
        let sides = [us, us.opponent()];
        let adjustments = sides.map(|side| Adjustments::of(board.rule(), side));
        self.adjusted = adjustments.iter().any(Option::is_some);
        let line_features = &LINE_FEATURES[..line::CAPACITY];
        self.points.clear();
        for cell in board.empty_cells().iter() {
            let line = |direction| line_features[line::index(board.window(cell, direction))];
            let lines = [
                line(Direction::Row),
                line(Direction::Column),
                line(Direction::Rising),
                line(Direction::Falling),
            ];
            if lines == [[0; 2]; 4] {
                continue;
            }
            let block = (cell.row() / BLOCK + 1) * self.stride + cell.column() / BLOCK + 1;
            let mut point = Point { cell, block: block as u16, features: [[0; 8]; 2] };
            for (viewer, features) in point.features.iter_mut().enumerate() {
                for (feature, both) in features.iter_mut().zip(&lines) {
                    *feature = both[sides[viewer] as usize];
                }
                for (number, side) in sides.into_iter().enumerate() {
                    let owner = if number == viewer { Owner::Viewer } else { Owner::Enemy };
                    let combination = board.combination(cell, side).index();
                    features[4 + number] = features::combination(combination, owner) as u16;
                    if let Some(adjustments) = adjustments[number] {
                        let feature = adjustments.feature(board.shapes(cell, side), owner);
                        features[6 + number] = feature.unwrap_or(0) as u16;
                    }
                }
            }
            self.points.push(point);
        }
    }

    /// Backpropagation from the gradient of the pooled sums and from [`Points::gradients`].
    #[inline(always)]
    pub(super) fn backward(&mut self, pooled: &[Banks; 2], gradients: &mut Parameters) {
        self.blocks.fill(pooled[0].map(|row| row.map(|it| it * POOL_SCALES[0])));
        for (first, above) in &self.squares {
            for bank in 0..BANKS {
                let gradient = unclipped(pooled[1][bank], &above[bank], f32::INFINITY);
                add_scaled(&mut gradients.head.threshold[bank], -POOL_SCALES[1], &gradient);
                for block in square(*first, self.stride) {
                    add_scaled(&mut self.blocks[block][bank], 0.25 * POOL_SCALES[1], &gradient);
                }
            }
        }
        let vectors = &mut gradients.features[..];
        for point in &self.points {
            let mut both = self.blocks[usize::from(point.block)];
            add(&mut both[0], &self.gradients[point.cell]);
            for (row, output) in both.iter_mut().zip(&self.outputs[point.cell]) {
                *row = unclipped(*row, output, CEILING);
            }
            for (perspective, features) in point.features.iter().enumerate() {
                let mut gradient: Channels = [0.0; CHANNELS];
                for (part, row) in gradient.as_chunks_mut::<PERSPECTIVE>().0.iter_mut().zip(&both) {
                    *part = row.as_chunks().0[perspective];
                }
                for &feature in &features[..6] {
                    add(&mut vectors[usize::from(feature)], &gradient);
                }
                for &feature in features[6..].iter().filter(|_| self.adjusted) {
                    add(&mut vectors[usize::from(feature)], &gradient);
                }
            }
        }
    }
}

/// The 2×2 blocks of which `first` is the lowest left one.
#[inline(always)]
fn square(first: usize, stride: usize) -> [usize; 4] {
    [first, first + 1, first + stride, first + stride + 1]
}
