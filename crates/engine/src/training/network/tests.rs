use narabe_rules::{Move, Position, Variant};

use super::*;
use crate::board::Cell;
use crate::network::{Accumulator, EMBEDDED, NetworkWeights};
use crate::tables::TableWeights;
use crate::training::Step;
use crate::{Engine, Request, Score, Stopwatch};

/// The first moves of quick games, with chances that the tables know nothing of.
fn lessons() -> Vec<Lesson> {
    let lesson = |seed| {
        let start = Position::new(Variant::GOMOKU);
        let (mut position, mut engine) = (start.clone(), Engine::default());
        let request = Request { nodes: Some(200), seed: Some(seed), ..Request::default() };
        let step = |ply| {
            let Move::Place(best) =
                engine.think(&position, &request, &Stopwatch::start(), &mut |_| {}).best()
            else {
                panic!("a pass")
            };
            position.place(best);
            Step { played: best, best, score: Score::EVEN, chance: if ply < 6 { 0.9 } else { 0.2 } }
        };
        let steps = (0..12).map(step).collect();
        Lesson { start, steps }
    };
    (0..21).map(lesson).collect()
}

fn afresh(epochs: usize) -> NetworkFit<'static> {
    NetworkFit { from: None, epochs, rate: 0.01 }
}

#[test]
fn training_goes_on_from_exactly_the_network_that_it_is_given() {
    let (lessons, mut losses) = (lessons(), Vec::new());
    let onward = |epochs| NetworkFit { from: Some(EMBEDDED), epochs, rate: 0.002 };
    assert!(fit_network(&lessons, &onward(0), &mut |_, _| {}).unwrap() == EMBEDDED);
    fit_network(&lessons, &onward(5), &mut |worth, _| losses.push(worth)).unwrap();
    assert!(losses[5] < losses[0], "{losses:?}");
}

#[test]
fn training_lowers_the_loss_and_the_engines_integers_agree_with_the_result() {
    let (lessons, mut losses) = (lessons(), Vec::new());
    let model = trained(&lessons, &afresh(40), &mut |worth, _| losses.push(worth)).unwrap();
    assert!(losses[40] < 0.8 * losses[1], "{losses:?}");

    let network = NetworkWeights::new(&model.stored());
    let size = lessons[0].start.size();
    let mut board = Board::new(&lessons[0].start);
    let mut accumulator = Accumulator::new(&network, &board, size, 12);
    for step in &lessons[0].steps {
        board.play(step.played.into());
        let pass = model.forward(&board, size);
        let correction = accumulator.evaluate(&board).points() - board.evaluate().points();
        let trained = pass.worth * Score::SCALE as f32;
        assert!(
            (correction as f32 - trained).abs() < 6.0 + 0.03 * trained.abs(),
            "{correction} for {trained}"
        );

        let mut keys: Vec<i32> = board.near_cells().iter().map(|it| it.index() as i32).collect();
        accumulator.add_policy(&board, board.danger(), &mut keys);
        let (mut miss, mut size) = (0.0, 0.0);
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
    let lessons = lessons();
    let mut model = trained(&lessons, &afresh(3), &mut |_, _| {}).unwrap();
    let (game, mut board) = (&lessons[1], Board::new(&lessons[1].start));
    game.steps[..5].iter().for_each(|step| board.play(step.played.into()));
    let loss = |model: &Model| {
        let mut pass = model.forward(&board, game.start.size());
        let [worth, policy] = model.judge(&mut pass, &board, &game.steps[5]);
        (worth.unwrap() + model::POLICY_SHARE * policy.unwrap(), pass)
    };
    model.backward(loss(&model).1);

    type TableWeights = fn(&mut Model) -> (&mut [f32], &[f32]);
    let tensors: [TableWeights; 4] = [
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
