use narabe_rules::{Move, Position, Variant};

use super::*;
use crate::board::Cell;
use crate::network::{Accumulator, EMBEDDED, NetworkWeights};
use crate::tables::TableWeights;
use crate::training::Sample;
use crate::{Engine, Request, Score, Stopwatch};

/// The first moves of quick games, with chances that the tables know nothing of.
fn quick_games() -> Vec<TrainingGame> {
    let game = |seed| {
        let start = Position::new(Variant::GOMOKU);
        let mut position = start.clone();
        let mut engine = Engine::default();
        let request = Request { nodes: Some(200), seed: Some(seed), ..Request::default() };
        let sample = |ply| {
            let Move::Place(best) =
                engine.think(&position, &request, &Stopwatch::start(), &mut |_| {}).best()
            else {
                panic!("a pass")
            };
            position.place(best);
            Sample {
                played: best,
                best,
                score: Score::EVEN,
                chance: if ply < 6 { 0.9 } else { 0.2 },
            }
        };
        let samples = (0..12).map(sample).collect();
        TrainingGame { start, samples }
    };
    (0..21).map(game).collect()
}

fn afresh(epochs: usize) -> NetworkFit<'static> {
    NetworkFit { from: None, epochs, rate: 0.01 }
}

#[test]
fn training_goes_on_from_exactly_the_network_that_it_is_given() {
    let games = quick_games();
    let mut losses = Vec::new();
    let onward = |epochs| NetworkFit { from: Some(EMBEDDED), epochs, rate: 0.002 };
    assert!(fit_network(&games, &onward(0), &mut |_, _| {}).unwrap() == EMBEDDED);
    fit_network(&games, &onward(5), &mut |value, _| losses.push(value)).unwrap();
    assert!(losses[5] < losses[0], "{losses:?}");
}

#[test]
fn training_lowers_the_loss_and_the_engines_integers_agree_with_the_result() {
    let games = quick_games();
    let mut losses = Vec::new();
    let model = trained(&games, &afresh(40), &mut |value, _| losses.push(value)).unwrap();
    assert!(losses[40] < 0.8 * losses[1], "{losses:?}");

    let network = NetworkWeights::new(&model.quantised());
    let size = games[0].start.size();
    let mut board = Board::new(&games[0].start);
    let mut accumulator = Accumulator::new(&network, &board, size, 12);
    for sample in &games[0].samples {
        board.play(sample.played.into());
        let pass = model.forward(&board, size);
        let correction = accumulator.evaluate(&board).points() - board.evaluate().points();
        let trained = pass.value * Score::SCALE as f32;
        assert!(
            (correction as f32 - trained).abs() < 6.0 + 0.03 * trained.abs(),
            "{correction} for {trained}"
        );

        let mut keys: Vec<i32> = board.near_cells().iter().map(|it| it.index() as i32).collect();
        accumulator.add_policy(&board, board.danger(), &mut keys);
        let mut miss = 0.0;
        let mut size = 0.0;
        for key in keys {
            let rating =
                key.div_euclid(Cell::CAPACITY as i32) as f32 / TableWeights::PER_NAT as f32;
            let trained = pass.rating(Cell::from_index(key as usize));
            miss += (rating - trained).abs();
            size += trained.abs();
        }
        assert!(miss < 0.05 * size, "ratings of {size} nats in all are {miss} off");
    }
}

#[test]
fn gradients_match_finite_differences() {
    let games = quick_games();
    let mut model = trained(&games, &afresh(3), &mut |_, _| {}).unwrap();
    let game = &games[1];
    let mut board = Board::new(&games[1].start);
    game.samples[..5].iter().for_each(|sample| board.play(sample.played.into()));
    let loss = |model: &Model| {
        let mut pass = model.forward(&board, game.start.size());
        let [value, policy] = model.losses(&mut pass, &board, &game.samples[5]);
        (value.unwrap() + model::POLICY_LOSS_WEIGHT * policy.unwrap(), pass)
    };
    model.backward(loss(&model).1);

    type WeightsAndGradients = fn(&mut Model) -> (&mut [f32], &[f32]);
    let tensors: [WeightsAndGradients; 4] = [
        |it| (it.lines.vectors[1..].as_flattened_mut(), it.lines.gradients[1..].as_flattened()),
        |it| (it.threshold.values.as_flattened_mut(), it.threshold.gradients.as_flattened()),
        |it| (it.to_hidden.values.as_flattened_mut(), it.to_hidden.gradients.as_flattened()),
        |it| (it.to_policy.values.as_flattened_mut(), it.to_policy.gradients.as_flattened()),
    ];
    for tensor in tensors {
        let gradients = tensor(&mut model).1.iter().copied().enumerate();
        let (place, gradient) = gradients.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
        let value = tensor(&mut model).0[place];
        let [low, high, _] = [-2e-4, 2e-4, 0.0].map(|change| {
            tensor(&mut model).0[place] = value + change;
            loss(&model).0
        });
        let slope = (high - low) / 4e-4;
        assert!((slope - gradient).abs() < 0.15 * gradient.abs(), "{slope} for {gradient}");
    }
}
