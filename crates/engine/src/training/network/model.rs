//! The network in floating point, forward and backward. The mover's view comes first.

use narabe_rules::{Direction, Size};

use super::lines::LineVectors;
use crate::Score;
use crate::board::{Board, Cell, Danger};
use crate::network::{BLOCK, PERSPECTIVE, POINT_CEILING, POINT_UNIT, WIDTH, line};
use crate::tables::TableWeights;
use crate::training::adam::{Adam, Tensor, add_scaled, dot};
use crate::training::lesson::{Step, chance_loss, choice_loss};

type Vector = [f32; WIDTH];

const CEILING: f32 = POINT_CEILING as f32 / POINT_UNIT as f32;
/// Bring the two sums over the board to about 1.
pub(super) const POOL_SCALES: [f32; 2] = [1.0 / 16.0, 1.0 / 6.0];
/// How much the policy's loss counts beside that of the chance.
pub(super) const POLICY_SHARE: f32 = 0.15;

pub(super) struct Model {
    pub(super) lines: LineVectors,
    pub(super) point_bias: Tensor<PERSPECTIVE>,
    pub(super) threshold: Tensor<WIDTH>,
    pub(super) to_hidden: Tensor<WIDTH>,
    pub(super) hidden_bias: Tensor<WIDTH>,
    pub(super) to_value: Tensor<WIDTH>,
    pub(super) to_policy: Tensor<WIDTH>,
    pub(super) policy_bias: Tensor<WIDTH>,
}

/// An empty point with a stone near it.
struct Spot {
    /// For each view, its lines' rows.
    rows: [[u16; 4]; 2],
    block: usize,
    numbers: Vector,
    /// The gradient of its rating.
    pull: f32,
}

/// All that the forward pass made of one position, and the gradients of its outputs.
pub(super) struct Pass {
    spots: Vec<Spot>,
    /// By cell, its place in `spots`.
    places: [u16; Cell::CAPACITY],
    /// Blocks lie in rows of this length, with an empty border around them.
    stride: usize,
    /// For each 2×2 blocks: the lowest left one, and what they have above the threshold.
    squares: Vec<(usize, Vector)>,
    pooled: [Vector; 2],
    hidden: Vector,
    pressed: usize,
    policy: Vector,
    /// In nats, like the ratings.
    pub(super) worth: f32,
    worth_pull: f32,
}

impl Pass {
    /// The correction of a move's rating.
    #[inline(always)]
    pub(super) fn rating(&self, cell: Cell) -> f32 {
        let spot = self.spots.get(usize::from(self.places[cell.index()]));
        spot.map_or(0.0, |spot| dot(&spot.numbers, &self.policy))
    }
}

impl Model {
    pub(super) fn new(random: &mut fastrand::Rng) -> Model {
        Model {
            lines: LineVectors::new(random),
            point_bias: Tensor::new(1, 0.0, random),
            threshold: Tensor::new(1, 0.0, random),
            to_hidden: Tensor::new(2 * WIDTH, 0.15, random),
            hidden_bias: Tensor::new(1, 0.0, random),
            to_value: Tensor::new(1, 0.1, random),
            to_policy: Tensor::new(WIDTH, 0.02, random),
            policy_bias: Tensor::new(2, 0.1, random),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&self, board: &Board, size: Size) -> Pass {
        let us = board.to_move() as usize;
        let (stride, rows) = (size.width().div_ceil(BLOCK) + 2, size.height().div_ceil(BLOCK) + 2);
        let mut blocks = vec![[0.0; WIDTH]; stride * rows];
        let (mut spots, mut places) = (Vec::with_capacity(size.area()), [u16::MAX; Cell::CAPACITY]);
        for cell in board.empty_cells().iter() {
            let mut rows = [[0; 4]; 2];
            for direction in Direction::ALL {
                let both = self.lines.rows[line::index(board.window(cell, direction))];
                (rows[0][direction as usize], rows[1][direction as usize]) =
                    (both[us], both[1 - us]);
            }
            if rows[0] == [0; 4] {
                continue;
            }
            let mut numbers = [0.0; WIDTH];
            for (view, rows) in numbers.as_chunks_mut::<PERSPECTIVE>().0.iter_mut().zip(rows) {
                let mut sum = self.point_bias.values[0];
                for row in rows {
                    add_scaled(&mut sum, 1.0, &self.lines.vectors[usize::from(row)]);
                }
                view.iter_mut()
                    .zip(sum)
                    .for_each(|(number, sum)| *number = sum.clamp(0.0, CEILING));
            }
            let block = (cell.row() / BLOCK + 1) * stride + cell.column() / BLOCK + 1;
            add_scaled(&mut blocks[block], 1.0, &numbers);
            places[cell.index()] = spots.len() as u16;
            spots.push(Spot { rows, block, numbers, pull: 0.0 });
        }

        let (mut pooled, mut squares) = ([[0.0; WIDTH]; 2], Vec::with_capacity(blocks.len()));
        for first in (0..stride * (rows - 1)).filter(|first| first % stride < stride - 1) {
            add_scaled(&mut pooled[0], POOL_SCALES[0], &blocks[first]);
            let mut above = [0.0; WIDTH];
            add_scaled(&mut above, -1.0, &self.threshold.values[0]);
            for block in square(first, stride) {
                add_scaled(&mut above, 0.25, &blocks[block]);
            }
            rectify(&mut above);
            add_scaled(&mut pooled[1], POOL_SCALES[1], &above);
            squares.push((first, above));
        }

        let mut hidden = self.to_hidden.forward(pooled.as_flattened(), self.hidden_bias.values[0]);
        rectify(&mut hidden);
        let pressed = usize::from(board.danger() != Danger::None);
        let policy = self.to_policy.forward(&hidden, self.policy_bias.values[pressed]);
        let worth = dot(&hidden, &self.to_value.values[0]);
        Pass {
            spots,
            places,
            stride,
            squares,
            pooled,
            hidden,
            pressed,
            policy,
            worth,
            worth_pull: 0.0,
        }
    }

    /// Gives the two losses, where they apply, and notes their gradients in the pass.
    #[inline(always)]
    pub(super) fn judge(&self, pass: &mut Pass, board: &Board, step: &Step) -> [Option<f32>; 2] {
        let worth = step.teaches_worth(board).then(|| {
            let tables = board.evaluate().points() as f32 / Score::SCALE as f32;
            let (loss, pull) = chance_loss(tables + pass.worth, step.chance);
            pass.worth_pull = pull;
            loss
        });
        let policy = step.choices(board).map(
            #[inline(always)]
            |cells| {
                let tables = board.policy();
                let mut ratings = Vec::with_capacity(cells.len());
                for &cell in &cells {
                    ratings.push(
                        tables(cell) as f32 / TableWeights::PER_NAT as f32 + pass.rating(cell),
                    );
                }
                let loss = choice_loss(&mut ratings);
                for (cell, pull) in cells.into_iter().zip(ratings) {
                    if let Some(spot) = pass.spots.get_mut(usize::from(pass.places[cell.index()])) {
                        spot.pull = POLICY_SHARE * pull;
                    }
                }
                loss
            },
        );
        [worth, policy]
    }

    /// Adds the pass's gradients to those of the weights.
    #[inline(always)]
    pub(super) fn backward(&mut self, pass: Pass) {
        let mut policy_pull = [0.0; WIDTH];
        for spot in &pass.spots {
            add_scaled(&mut policy_pull, spot.pull, &spot.numbers);
        }
        add_scaled(&mut self.policy_bias.gradients[pass.pressed], 1.0, &policy_pull);
        add_scaled(&mut self.to_value.gradients[0], pass.worth_pull, &pass.hidden);
        let mut hidden_pull = [0.0; WIDTH];
        self.to_policy.backward(&pass.hidden, &policy_pull, &mut hidden_pull);
        add_scaled(&mut hidden_pull, pass.worth_pull, &self.to_value.values[0]);
        keep_where(&mut hidden_pull, &pass.hidden, f32::INFINITY);
        add_scaled(&mut self.hidden_bias.gradients[0], 1.0, &hidden_pull);
        let mut pooled_pull = [[0.0; WIDTH]; 2];
        self.to_hidden.backward(
            pass.pooled.as_flattened(),
            &hidden_pull,
            pooled_pull.as_flattened_mut(),
        );

        let blocks = pass.squares.last().map_or(0, |&(first, _)| first + pass.stride + 2);
        let mut block_pulls = vec![pooled_pull[0].map(|pull| pull * POOL_SCALES[0]); blocks];
        for (first, above) in &pass.squares {
            let mut pull = pooled_pull[1];
            keep_where(&mut pull, above, f32::INFINITY);
            add_scaled(&mut self.threshold.gradients[0], -POOL_SCALES[1], &pull);
            for block in square(*first, pass.stride) {
                add_scaled(&mut block_pulls[block], 0.25 * POOL_SCALES[1], &pull);
            }
        }
        let mut bias_pull = [0.0; PERSPECTIVE];
        for spot in &pass.spots {
            let mut pull = block_pulls[spot.block];
            add_scaled(&mut pull, spot.pull, &pass.policy);
            keep_where(&mut pull, &spot.numbers, CEILING);
            for (pull, rows) in pull.as_chunks::<PERSPECTIVE>().0.iter().zip(spot.rows) {
                add_scaled(&mut bias_pull, 1.0, pull);
                for row in rows {
                    add_scaled(&mut self.lines.gradients[usize::from(row)], 1.0, pull);
                }
            }
        }
        add_scaled(&mut self.point_bias.gradients[0], 1.0, &bias_pull);
    }

    #[inline(always)]
    pub(super) fn improve(&mut self, adam: Adam) {
        self.lines.improve(adam);
        self.point_bias.improve(adam, 0.5, 0.0);
        self.threshold.improve(adam, 1.0, 0.0);
        self.to_hidden.improve(adam, 0.5, 0.05);
        self.hidden_bias.improve(adam, 0.5, 0.0);
        self.to_value.improve(adam, 0.5, 0.02);
        self.to_policy.improve(adam, 0.5, 0.05);
        self.policy_bias.improve(adam, 1.0, 0.01);
        // Empty space must add nothing, or else the network would depend on the board's size.
        self.point_bias.values[0].iter_mut().for_each(|bias| *bias = bias.min(0.0));
        rectify(&mut self.threshold.values[0]);
    }
}

/// The 2×2 blocks of which `first` is the lowest left one.
#[inline(always)]
fn square(first: usize, stride: usize) -> [usize; 4] {
    [first, first + 1, first + stride, first + stride + 1]
}

#[inline(always)]
fn rectify(numbers: &mut Vector) {
    numbers.iter_mut().for_each(|number| *number = number.max(0.0));
}

/// A gradient does not pass where a number was clipped.
#[inline(always)]
fn keep_where(pull: &mut Vector, numbers: &Vector, ceiling: f32) {
    for (pull, &number) in pull.iter_mut().zip(numbers) {
        *pull = if (number > 0.0) & (number < ceiling) { *pull } else { 0.0 };
    }
}
