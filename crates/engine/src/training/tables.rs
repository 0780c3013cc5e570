//! Fits the tables: the values by logistic regression, and the policy by softmax regression.

use std::collections::HashMap;

use narabe_rules::{Rule, Side};

use super::adam::Adam;
use super::samples::{Losses, Sample, TrainingGame, policy_loss, split, value_loss};
use crate::Score;
use crate::board::{Board, ThreatStatus};
use crate::pattern::Shape;
use crate::tables::weights::{self, Feature, FeatureKind, TableWeights};

const GAMES_PER_BATCH: usize = 48;
const RATE: f32 = 0.01;

/// What to fit.
pub struct TableFit {
    /// Fit only the positions with this side to move, as renju needs.
    pub to_move: Option<Side>,
    /// Start from this rule's shipped weights and stay near them, as few games need.
    pub from: Option<Rule>,
    /// How many times to go through the games.
    pub epochs: usize,
}

/// Gives the file of weights. One game in twenty is held out, and `progress` gets each epoch's
/// losses on those: the cross-entropy of the chance, then that of the best move.
pub fn fit_tables(
    all_games: &[TrainingGame],
    fit: &TableFit,
    progress: &mut dyn FnMut(f32, f32),
) -> Vec<u8> {
    let (mut games, validation) = split(all_games);
    let mut model = Model::new(fit);
    let mut random = fastrand::Rng::with_seed(0);
    let batches = games.len().div_ceil(GAMES_PER_BATCH);
    for epoch in 0..fit.epochs {
        random.shuffle(&mut games);
        for (number, batch) in games.chunks(GAMES_PER_BATCH).enumerate() {
            model.add_gradients(batch, fit.to_move);
            model.update(
                Adam::at(epoch * batches + number, fit.epochs * batches, RATE).with_epsilon(0.5),
            );
        }
        let [value, policy] = model.add_gradients(&validation, fit.to_move).means();
        model.gradients.fill(0.0);
        progress(value, policy);
    }
    let quantise = |(place, &weight): (usize, &f32)| (weight * unit(Feature(place))).round() as i16;
    model.weights.iter().enumerate().map(quantise).flat_map(i16::to_le_bytes).collect()
}

/// How many of a stored weight's units make one nat.
fn unit(feature: Feature) -> f32 {
    match weights::feature_kind(feature) {
        FeatureKind::Value { .. } | FeatureKind::ThreatMasks => {
            TableWeights::PER_POINT as f32 * Score::SCALE as f32
        }
        _ => TableWeights::PER_NAT as f32,
    }
}

/// Most combinations are rare, so each weight is factorised into parts that it shares with others:
/// one for each of its shapes and each pair of them, and a small one of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Shape(usize, u8),
    Pair(usize, u8, u8),
    Own(usize),
}

/// A part's trainable weight, with its optimiser state.
#[derive(Default)]
struct Parameter {
    value: f32,
    gradient: f32,
    moments: [f32; 2],
    rate_scale: f32,
    decay: f32,
}

struct Model {
    /// In nats, as are all the numbers here.
    start: Vec<f32>,
    weights: Vec<f32>,
    gradients: Vec<f32>,
    parts: Vec<Parameter>,
    /// Which weight holds which part, and with which sign.
    terms: Vec<(u32, u32, f32)>,
}

impl Model {
    fn new(fit: &TableFit) -> Model {
        let from =
            fit.from.map(|rule| TableWeights::embedded(rule, fit.to_move.unwrap_or(Side::Black)));
        let features = || (0..TableWeights::COUNT).map(Feature);
        let stored = |feature| from.as_ref().map_or(0.0, |weights| f32::from(weights[feature]));
        let start: Vec<f32> = features().map(|feature| stored(feature) / unit(feature)).collect();

        let mut numbers = HashMap::new();
        let mut parts = Vec::new();
        let mut terms = Vec::new();
        for feature in features() {
            for (part, sign, rate_scale) in parts_of(feature) {
                let number = *numbers.entry(part).or_insert_with(|| {
                    let decay = if matches!(part, Part::Own(_)) { 0.1 } else { 0.003 };
                    parts.push(Parameter { rate_scale, decay, ..Parameter::default() });
                    parts.len() as u32 - 1
                });
                terms.push((feature.0 as u32, number, sign));
            }
        }
        Model { weights: start.clone(), gradients: vec![0.0; start.len()], start, parts, terms }
    }

    /// Adds up the gradients over these games.
    fn add_gradients(&mut self, games: &[&TrainingGame], to_move: Option<Side>) -> Losses {
        let mut losses = Losses::default();
        for game in games {
            let mut board = Board::new(&game.start);
            for sample in &game.samples {
                if board.threat_status() == ThreatStatus::Open
                    && to_move.is_none_or(|it| it == board.to_move())
                {
                    let value = (!sample.wins_by_fours(&mut board))
                        .then(|| self.add_value_gradients(&board, sample));
                    losses.add([value, self.add_policy_gradients(&board, sample)]);
                }
                board.play(sample.played.into());
            }
        }
        losses
    }

    fn add_value_gradients(&mut self, board: &Board, sample: &Sample) -> f32 {
        let us = board.to_move();
        let them = board.to_move().opponent();
        let mut features = vec![weights::threat_masks(board.sums(us), board.sums(them))];
        for cell in board.empty_cells().iter() {
            features.push(weights::own_value(board.combination(cell, us)));
            features.push(weights::enemy_value(board.combination(cell, them)));
        }
        let (loss, gradient) = value_loss(self.sum(&features), sample.chance);
        features.iter().for_each(|feature| self.gradients[feature.0] += gradient);
        loss
    }

    fn add_policy_gradients(&mut self, board: &Board, sample: &Sample) -> Option<f32> {
        let moves: Vec<_> =
            sample.policy_target(board)?.into_iter().map(weights::move_features(board)).collect();
        let mut ratings: Vec<f32> = moves.iter().map(|features| self.sum(features)).collect();
        let loss = policy_loss(&mut ratings);
        for (features, gradient) in moves.iter().zip(ratings) {
            features.iter().for_each(|feature| self.gradients[feature.0] += gradient);
        }
        Some(loss)
    }

    fn sum(&self, features: &[Feature]) -> f32 {
        features.iter().map(|feature| self.weights[feature.0]).sum()
    }

    fn update(&mut self, adam: Adam) {
        for &(weight, part, sign) in &self.terms {
            self.parts[part as usize].gradient += sign * self.gradients[weight as usize];
        }
        self.gradients.fill(0.0);
        for Parameter { value, gradient, moments, rate_scale, decay } in &mut self.parts {
            adam.step(value, std::mem::take(gradient), moments.each_mut(), *rate_scale, *decay);
        }
        self.weights.copy_from_slice(&self.start);
        for &(weight, part, sign) in &self.terms {
            self.weights[weight as usize] += sign * self.parts[part as usize].value;
        }
    }
}

/// The parts of a weight, each with its sign and its multiple of the learning rate.
fn parts_of(feature: Feature) -> Vec<(Part, f32, f32)> {
    let shared = |table: usize, shapes: [Shape; 4], sign: f32, rate_scale: f32| {
        let shapes = shapes.map(|shape| shape as u8);
        let pairs = (0..4).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = pairs.map(move |(a, b)| Part::Pair(table, shapes[a], shapes[b]));
        let parts = shapes.map(|shape| Part::Shape(table, shape)).into_iter().chain(pairs);
        parts.map(move |part| (part, sign, rate_scale))
    };
    match weights::feature_kind(feature) {
        FeatureKind::Value { shapes: [Shape::Dead, ..], .. } => Vec::new(),
        // A point with no stone near it must count alike for both sides, or else the score would
        // grow with the board.
        FeatureKind::Value { own, shapes } => {
            let either = shared(0, shapes, if own { 1.0 } else { -1.0 }, 0.02);
            let alone = shared(1 + usize::from(own), shapes, 1.0, 0.02);
            let alone = alone.chain([(Part::Own(feature.0), 1.0, 0.15)]);
            either.chain(alone.filter(|_| shapes[0] > Shape::One)).collect()
        }
        FeatureKind::Move { table, shapes } => {
            shared(3 + table, shapes, 1.0, 0.4).chain([(Part::Own(feature.0), 1.0, 0.7)]).collect()
        }
        FeatureKind::ThreatMasks | FeatureKind::Context => vec![(Part::Own(feature.0), 1.0, 1.5)],
    }
}
