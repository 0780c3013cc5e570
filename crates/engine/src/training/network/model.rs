//! The network in floating point, forward and backward. The mover's perspective comes first.

use narabe_rules::{Direction, Size};

use super::lines::LineVectors;
use crate::Score;
use crate::board::{Board, Cell, Danger};
use crate::network::{BLOCK, PERSPECTIVE, POINT_CEILING, POINT_UNIT, WIDTH, line};
use crate::tables::TableWeights;
use crate::training::adam::{Adam, Tensor, add_scaled, dot};
use crate::training::samples::{Sample, policy_loss, value_loss};

type Vector = [f32; WIDTH];

const CEILING: f32 = POINT_CEILING as f32 / POINT_UNIT as f32;
/// These scale the two pooled sums to about 1.
pub(super) const POOL_SCALES: [f32; 2] = [1.0 / 16.0, 1.0 / 6.0];
/// The weight of the policy loss, against 1 for the value loss.
pub(super) const POLICY_LOSS_WEIGHT: f32 = 0.15;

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

/// The activations of an empty point with a stone near it.
struct PointActivations {
    /// For each perspective, its lines' rows.
    rows: [[u16; 4]; 2],
    block: usize,
    numbers: Vector,
    /// The gradient of its rating.
    gradient: f32,
}

/// The activations of one forward pass, and the gradients of its outputs.
pub(super) struct ForwardPass {
    points: Vec<PointActivations>,
    /// By cell, its place in `points`.
    places: [u16; Cell::CAPACITY],
    /// Blocks lie in rows of this length, with an empty border around them.
    stride: usize,
    /// For each 2×2 blocks: the lowest left one, and what they have above the threshold.
    squares: Vec<(usize, Vector)>,
    pooled: [Vector; 2],
    hidden: Vector,
    threatened: usize,
    policy: Vector,
    /// In nats, like the ratings.
    pub(super) value: f32,
    value_gradient: f32,
}

impl ForwardPass {
    /// The correction of a move's rating.
    #[inline(always)]
    pub(super) fn rating(&self, cell: Cell) -> f32 {
        let point = self.points.get(usize::from(self.places[cell.index()]));
        point.map_or(0.0, |point| dot(&point.numbers, &self.policy))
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
    pub(super) fn forward(&self, board: &Board, size: Size) -> ForwardPass {
        let us = board.to_move() as usize;
        let stride = size.width().div_ceil(BLOCK) + 2;
        let rows = size.height().div_ceil(BLOCK) + 2;
        let mut blocks = vec![[0.0; WIDTH]; stride * rows];
        let mut points = Vec::with_capacity(size.area());
        let mut places = [u16::MAX; Cell::CAPACITY];
        for cell in board.empty_cells().iter() {
            let mut rows = [[0; 4]; 2];
            for direction in Direction::ALL {
                let both = self.lines.rows[line::index(board.window(cell, direction))];
                rows[0][direction as usize] = both[us];
                rows[1][direction as usize] = both[1 - us];
            }
            if rows[0] == [0; 4] {
                continue;
            }
            let mut numbers = [0.0; WIDTH];
            for (perspective, rows) in numbers.as_chunks_mut::<PERSPECTIVE>().0.iter_mut().zip(rows)
            {
                let mut sum = self.point_bias.values[0];
                for row in rows {
                    add_scaled(&mut sum, 1.0, &self.lines.vectors[usize::from(row)]);
                }
                perspective
                    .iter_mut()
                    .zip(sum)
                    .for_each(|(number, sum)| *number = sum.clamp(0.0, CEILING));
            }
            let block = (cell.row() / BLOCK + 1) * stride + cell.column() / BLOCK + 1;
            add_scaled(&mut blocks[block], 1.0, &numbers);
            places[cell.index()] = points.len() as u16;
            points.push(PointActivations { rows, block, numbers, gradient: 0.0 });
        }

        let mut pooled = [[0.0; WIDTH]; 2];
        let mut squares = Vec::with_capacity(blocks.len());
        for first in (0..stride * (rows - 1)).filter(|first| first % stride < stride - 1) {
            add_scaled(&mut pooled[0], POOL_SCALES[0], &blocks[first]);
            let mut above = [0.0; WIDTH];
            add_scaled(&mut above, -1.0, &self.threshold.values[0]);
            for block in square(first, stride) {
                add_scaled(&mut above, 0.25, &blocks[block]);
            }
            relu(&mut above);
            add_scaled(&mut pooled[1], POOL_SCALES[1], &above);
            squares.push((first, above));
        }

        let mut hidden = self.to_hidden.forward(pooled.as_flattened(), self.hidden_bias.values[0]);
        relu(&mut hidden);
        let threatened = usize::from(board.danger() != Danger::None);
        let policy = self.to_policy.forward(&hidden, self.policy_bias.values[threatened]);
        let value = dot(&hidden, &self.to_value.values[0]);
        ForwardPass {
            points,
            places,
            stride,
            squares,
            pooled,
            hidden,
            threatened,
            policy,
            value,
            value_gradient: 0.0,
        }
    }

    /// Gives the value and policy losses, where they apply, and stores their gradients in the pass.
    #[inline(always)]
    pub(super) fn losses(
        &self,
        pass: &mut ForwardPass,
        board: &Board,
        sample: &Sample,
    ) -> [Option<f32>; 2] {
        let value = sample.has_value_target(board).then(|| {
            let tables = board.evaluate().points() as f32 / Score::SCALE as f32;
            let (loss, gradient) = value_loss(tables + pass.value, sample.chance);
            pass.value_gradient = gradient;
            loss
        });
        let policy = sample.policy_target(board).map(
            #[inline(always)]
            |cells| {
                let tables = board.policy();
                let mut ratings = Vec::with_capacity(cells.len());
                for &cell in &cells {
                    ratings.push(
                        tables(cell) as f32 / TableWeights::PER_NAT as f32 + pass.rating(cell),
                    );
                }
                let loss = policy_loss(&mut ratings);
                for (cell, gradient) in cells.into_iter().zip(ratings) {
                    if let Some(point) = pass.points.get_mut(usize::from(pass.places[cell.index()]))
                    {
                        point.gradient = POLICY_LOSS_WEIGHT * gradient;
                    }
                }
                loss
            },
        );
        [value, policy]
    }

    /// Backpropagation: adds the pass's gradients to those of the weights.
    #[inline(always)]
    pub(super) fn backward(&mut self, pass: ForwardPass) {
        let mut policy_gradient = [0.0; WIDTH];
        for point in &pass.points {
            add_scaled(&mut policy_gradient, point.gradient, &point.numbers);
        }
        add_scaled(&mut self.policy_bias.gradients[pass.threatened], 1.0, &policy_gradient);
        add_scaled(&mut self.to_value.gradients[0], pass.value_gradient, &pass.hidden);
        let mut hidden_gradient = [0.0; WIDTH];
        self.to_policy.backward(&pass.hidden, &policy_gradient, &mut hidden_gradient);
        add_scaled(&mut hidden_gradient, pass.value_gradient, &self.to_value.values[0]);
        relu_backward(&mut hidden_gradient, &pass.hidden, f32::INFINITY);
        add_scaled(&mut self.hidden_bias.gradients[0], 1.0, &hidden_gradient);
        let mut pooled_gradient = [[0.0; WIDTH]; 2];
        self.to_hidden.backward(
            pass.pooled.as_flattened(),
            &hidden_gradient,
            pooled_gradient.as_flattened_mut(),
        );

        let blocks = pass.squares.last().map_or(0, |&(first, _)| first + pass.stride + 2);
        let mut block_gradients =
            vec![pooled_gradient[0].map(|gradient| gradient * POOL_SCALES[0]); blocks];
        for (first, above) in &pass.squares {
            let mut gradient = pooled_gradient[1];
            relu_backward(&mut gradient, above, f32::INFINITY);
            add_scaled(&mut self.threshold.gradients[0], -POOL_SCALES[1], &gradient);
            for block in square(*first, pass.stride) {
                add_scaled(&mut block_gradients[block], 0.25 * POOL_SCALES[1], &gradient);
            }
        }
        let mut bias_gradient = [0.0; PERSPECTIVE];
        for point in &pass.points {
            let mut gradient = block_gradients[point.block];
            add_scaled(&mut gradient, point.gradient, &pass.policy);
            relu_backward(&mut gradient, &point.numbers, CEILING);
            for (gradient, rows) in gradient.as_chunks::<PERSPECTIVE>().0.iter().zip(point.rows) {
                add_scaled(&mut bias_gradient, 1.0, gradient);
                for row in rows {
                    add_scaled(&mut self.lines.gradients[usize::from(row)], 1.0, gradient);
                }
            }
        }
        add_scaled(&mut self.point_bias.gradients[0], 1.0, &bias_gradient);
    }

    #[inline(always)]
    pub(super) fn update(&mut self, adam: Adam) {
        self.lines.update(adam);
        self.point_bias.update(adam, 0.5, 0.0);
        self.threshold.update(adam, 1.0, 0.0);
        self.to_hidden.update(adam, 0.5, 0.05);
        self.hidden_bias.update(adam, 0.5, 0.0);
        self.to_value.update(adam, 0.5, 0.02);
        self.to_policy.update(adam, 0.5, 0.05);
        self.policy_bias.update(adam, 1.0, 0.01);
        // Empty space must add nothing, or else the network would depend on the board's size.
        self.point_bias.values[0].iter_mut().for_each(|bias| *bias = bias.min(0.0));
        relu(&mut self.threshold.values[0]);
    }
}

/// The 2×2 blocks of which `first` is the lowest left one.
#[inline(always)]
fn square(first: usize, stride: usize) -> [usize; 4] {
    [first, first + 1, first + stride, first + stride + 1]
}

#[inline(always)]
fn relu(numbers: &mut Vector) {
    numbers.iter_mut().for_each(|number| *number = number.max(0.0));
}

/// The backward pass of a clipped ReLU: no gradient flows where the activation was clipped.
#[inline(always)]
fn relu_backward(gradient: &mut Vector, numbers: &Vector, ceiling: f32) {
    for (gradient, &number) in gradient.iter_mut().zip(numbers) {
        *gradient = if (number > 0.0) & (number < ceiling) { *gradient } else { 0.0 };
    }
}
