//! One thread's share of the training: the losses of positions, and their gradients.

use narabe_rules::Size;

use super::attacks::Attacks;
use super::model::Parameters;
use super::points::{Banks, Points, Row};
use super::policy::Policy;
use crate::Score;
use crate::board::{Board, Cell};
use crate::network::v2::file::Forecasts;
use crate::network::v2::{BANKS, features};
use crate::network::{Spread, WIDTH};
use crate::training::samples::{Sample, TrainingGame, policy_loss, value_loss};
use crate::training::vector::{add, add_scaled, apply, clipped, dot, times, unapply, unclipped};

/// The weights of the other losses, against 1 for that of the value.
pub(super) const POLICY_LOSS_WEIGHT: f32 = 0.15;
const FORECAST_LOSS_WEIGHTS: Forecasts<f32> = [0.02, 0.06, 0.06];
/// The share of searches that end beyond the downside, and that beyond the upside.
const TAIL: f32 = 1.0 / 7.0;

/// A position to learn from.
pub(super) struct Example<'a> {
    pub(super) game: &'a TrainingGame,
    pub(super) board: &'a Board,
    pub(super) sample: &'a Sample,
    pub(super) wins_by_fours: bool,
}

/// The activations past the points.
pub(super) struct Pass {
    pooled: [Banks; 2],
    attacks: Row,
    pub(super) first: Row,
    second: Row,
    /// The logit of the mover's chance if the game is decided.
    lead: f32,
    pub(super) forecasts: Forecasts<f32>,
}

impl Pass {
    fn decided(&self) -> f32 {
        let [draw, ..] = self.forecasts;
        1.0 / (1.0 + draw.exp())
    }

    /// The logit of the mover's chance.
    pub(super) fn value(&self) -> f32 {
        self.lead * self.decided()
    }

    /// The gradient of each forecast's loss. The spreads are quantiles, so theirs is the pinball
    /// loss.
    pub(super) fn forecast_slopes(&self, example: &Example) -> Forecasts<f32> {
        let [draw, downside, upside] = self.forecasts;
        let [scale, most] = [Score::SCALE as f32, Spread::MOST as f32];
        let rise = example.sample.score.points() as f32 - self.value() * scale;
        let pinball = |log: f32, points: f32| match example.wins_by_fours {
            true => 0.0,
            false => TAIL - f32::from(points.clamp(10.0, most) > log.exp() * scale),
        };
        let slopes = [
            value_loss(draw, f32::from(example.game.drawn)).1,
            pinball(downside, -rise),
            pinball(upside, rise),
        ];
        times(slopes, &FORECAST_LOSS_WEIGHTS)
    }
}

pub(super) struct Learner {
    pub(super) gradients: Parameters,
    pub(super) points: Points,
    attacks: Attacks,
    /// Most moves are far less likely than this. To save time, such a move's gradient is passed back
    /// only now and then, and is larger to make up for that.
    pub(super) least_slope: f32,
    random: fastrand::Rng,
    ratings: Vec<f32>,
    slopes: Vec<(Cell, f32)>,
}

impl Learner {
    pub(super) fn new(random: fastrand::Rng) -> Learner {
        Learner {
            gradients: Parameters::zero(),
            points: Points::default(),
            attacks: Attacks::default(),
            least_slope: 0.03,
            random,
            ratings: Vec::new(),
            slopes: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, weights: &Parameters, board: &Board, size: Size) -> Pass {
        let head = &weights.head;
        let pooled = self.points.forward(weights, board, size);
        let mut first = head.by_rule[features::rule(board)];
        for (rows, mask) in head.by_threats.iter().zip(features::threat_masks(board)) {
            add(&mut first, &rows[mask]);
        }
        for (matrix, inputs) in head.to_first.as_flattened().iter().zip(pooled.as_flattened()) {
            first = apply(matrix, inputs, first);
        }
        let attacks = self.attacks.forward(head, board, &self.points);
        let first = clipped(apply(&head.from_attacks, &attacks, first), f32::INFINITY);
        let second = clipped(apply(&head.to_second, &first, head.second_bias), f32::INFINITY);
        let lead = dot(&first, &head.to_value[0]) + dot(&second, &head.to_value[1]);
        let mut forecasts = Forecasts::default();
        for (forecast, weights) in forecasts.iter_mut().zip(&head.to_forecasts) {
            *forecast = dot(&second, weights);
        }
        Pass { pooled, attacks, first, second, lead, forecasts }
    }

    /// Gives the value and policy losses of a position, where they apply, without their weights. If
    /// it is to `backpropagate`, it adds to the gradients.
    #[inline(always)]
    pub(super) fn study(
        &mut self,
        weights: &Parameters,
        example: &Example,
        backpropagate: bool,
    ) -> [Option<f32>; 2] {
        let Example { game, board, sample, wins_by_fours } = *example;
        let pass = self.forward(weights, board, game.start.size());
        let value = (!wins_by_fours).then(|| value_loss(pass.value(), sample.chance));
        let weight = game.weight(board.plies());
        let mut hidden_gradient = [0.0; WIDTH];
        let mut policy_figure = None;
        if let Some(cells) = sample.policy_target(board) {
            let policy = Policy::new(&weights.head, board, &pass.first);
            self.ratings.clear();
            for &cell in &cells {
                self.ratings.push(policy.rating(&self.points, cell));
            }
            policy_figure = Some(policy_loss(&mut self.ratings));
            if backpropagate {
                self.sample_slopes(&cells, weight * sample.policy_weight(pass.value()));
                let gradients = &mut self.gradients.head;
                hidden_gradient =
                    policy.backward(&self.slopes, &pass.first, &mut self.points, gradients);
            }
        }
        if backpropagate {
            let slope = value.map_or(0.0, |(_, slope)| weight * slope);
            let lead = slope * pass.decided();
            let mut forecasts = pass.forecast_slopes(example);
            let [draw, ..] = &mut forecasts;
            *draw -= slope * pass.value() * (1.0 - pass.decided());
            self.backward(weights, board, &pass, (lead, forecasts), hidden_gradient);
        }
        [value.map(|(loss, _)| loss), policy_figure]
    }

    /// Systematic sampling of the small gradients among the ratings'.
    #[inline(always)]
    fn sample_slopes(&mut self, cells: &[Cell], weight: f32) {
        let weight = POLICY_LOSS_WEIGHT * weight;
        self.slopes.clear();
        let mut carried = self.least_slope * self.random.f32();
        for (&cell, &slope) in cells.iter().zip(&self.ratings) {
            if !(0.0..self.least_slope).contains(&slope) {
                self.slopes.push((cell, weight * slope));
                continue;
            }
            carried += slope;
            if carried >= self.least_slope {
                carried -= self.least_slope;
                self.slopes.push((cell, weight * self.least_slope));
            }
        }
    }

    /// From the gradients of the outputs, and the policy's of the first hidden layer.
    #[inline(always)]
    fn backward(
        &mut self,
        weights: &Parameters,
        board: &Board,
        pass: &Pass,
        (lead, forecasts): (f32, Forecasts<f32>),
        mut first: Row,
    ) {
        let (head, gradients) = (&weights.head, &mut *self.gradients.head);
        add_scaled(&mut gradients.to_value[0], lead, &pass.first);
        add_scaled(&mut gradients.to_value[1], lead, &pass.second);
        let mut second = [0.0; WIDTH];
        add_scaled(&mut second, lead, &head.to_value[1]);
        for (number, slope) in forecasts.into_iter().enumerate() {
            add_scaled(&mut gradients.to_forecasts[number], slope, &pass.second);
            add_scaled(&mut second, slope, &head.to_forecasts[number]);
        }
        let second = unclipped(second, &pass.second, f32::INFINITY);
        add(&mut gradients.second_bias, &second);
        add(&mut first, &unapply(&head.to_second, &mut gradients.to_second, &pass.first, &second));
        add_scaled(&mut first, lead, &head.to_value[0]);
        let first = unclipped(first, &pass.first, f32::INFINITY);
        add(&mut gradients.by_rule[features::rule(board)], &first);
        for (rows, mask) in gradients.by_threats.iter_mut().zip(features::threat_masks(board)) {
            add(&mut rows[mask], &first);
        }
        let attacks =
            unapply(&head.from_attacks, &mut gradients.from_attacks, &pass.attacks, &first);
        self.attacks.backward(attacks, head, &mut self.points, gradients);
        let mut pooled = [[[0.0; WIDTH]; BANKS]; 2];
        for (sum, banks) in pooled.iter_mut().enumerate() {
            for (bank, pooled) in banks.iter_mut().enumerate() {
                let gradient = &mut gradients.to_first[sum][bank];
                *pooled =
                    unapply(&head.to_first[sum][bank], gradient, &pass.pooled[sum][bank], &first);
            }
        }
        self.points.backward(&pooled, &mut self.gradients);
    }
}
