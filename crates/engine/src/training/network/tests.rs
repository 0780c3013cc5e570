use narabe_rules::{Move, Position, Rule, Variant};

use super::learner::POLICY_LOSS_WEIGHT;
use super::policy::Policy;
use super::*;
use crate::board::Cell;
use crate::network::built_in::{FIXED_LEVELS_FILE, FULL_FILE};
use crate::network::v2::file::TENSORS;
use crate::network::{Spread, Weights};
use crate::tables::TableWeights;
use crate::training::Sample;
use crate::{Engine, Request, Score, Stopwatch};

/// The first moves of quick games, of every rule, with chances that no network knows of.
fn quick_games() -> Vec<TrainingGame> {
    let game = |seed| {
        let start = Position::new(Variant::usual(Rule::ALL[seed as usize % Rule::ALL.len()]));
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
        TrainingGame { start, drawn: seed % 4 == 0, samples }
    };
    (0..21).map(game).collect()
}

fn afresh(epochs: usize) -> NetworkFit<'static> {
    NetworkFit { from: None, epochs, rate: 0.01, threads: 2 }
}

#[test]
fn training_goes_on_from_exactly_the_network_that_it_is_given() {
    let games = quick_games();
    let mut losses = Vec::new();
    let onward = |epochs| NetworkFit { from: Some(FULL_FILE), epochs, rate: 0.002, threads: 1 };
    assert!(fit_network(&games, &onward(0), &mut |_, _| {}).unwrap() == FULL_FILE);
    fit_network(&games, &onward(5), &mut |value, _| losses.push(value)).unwrap();
    assert!(losses[5] < losses[0], "{losses:?}");
}

#[test]
fn a_network_of_format_1_gives_a_start_from_random_weights() {
    let games = quick_games();
    let from = Some(FIXED_LEVELS_FILE);
    let file = |fit| fit_network(&games, &fit, &mut |_, _| {}).unwrap();
    assert!(file(NetworkFit { from, ..afresh(2) }) == file(afresh(2)));
}

#[test]
fn training_lowers_the_loss_and_learns_how_likely_a_draw_is() {
    let mut games = quick_games();
    let [decided, drawn] = [false, true].map(|drawn| {
        games.iter_mut().for_each(|game| game.drawn = drawn);
        let mut losses = Vec::new();
        let model = trained(&games, &afresh(60), &mut |value, _| losses.push(value)).unwrap();
        assert!(drawn || losses[60] < 0.8 * losses[0], "{losses:?}");
        let mut board = Board::new(&games[0].start);
        games[0].samples[..8].iter().for_each(|sample| board.play(sample.played.into()));
        let mut learner = Learner::new(fastrand::Rng::with_seed(0));
        learner.forward(&model.weights, &board, games[0].start.size()).forecasts[0]
    });
    assert!(drawn > decided + 1.0, "{drawn} and {decided}");
}

fn log_softmax(ratings: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let total = ratings.clone().map(f32::exp).sum::<f32>().ln();
    ratings.map(|rating| rating - total).collect()
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let stored = QuantisedWeights::read(Contents::of(FULL_FILE).unwrap().numbers).unwrap();
    let weights = Model::restored(stored).weights;
    let network = Weights::from_bytes(FULL_FILE).unwrap();
    let mut learner = Learner::new(fastrand::Rng::with_seed(0));
    for game in &quick_games()[..Rule::ALL.len()] {
        let size = game.start.size();
        let mut board = Board::new(&game.start);
        let mut evaluator = network.evaluator(&board, size, 12);
        for sample in &game.samples {
            board.play(sample.played.into());
            let pass = learner.forward(&weights, &board, size);
            let evaluation = evaluator.evaluate(&board);
            let [_, downside, upside] = pass.forecasts;
            let spread = |log: f32| (log.exp() * Score::SCALE as f32).min(Spread::MOST as f32);
            for (integer, trained) in [
                (evaluation.score.points(), pass.value() * Score::SCALE as f32),
                (evaluation.downside.points(), spread(downside)),
                (evaluation.upside.points(), spread(upside)),
            ] {
                let miss = (integer as f32 - trained).abs();
                assert!(miss < 10.0 + 0.12 * trained.abs(), "{integer} for {trained}");
            }

            let mut keys = Vec::from_iter(board.near_cells().iter().map(|it| it.index() as i32));
            evaluator.add_policy(&board, board.danger(), &mut keys);
            let policy = Policy::new(&weights.head, &board, &pass.first);
            let integers = log_softmax(keys.iter().map(|key| {
                key.div_euclid(Cell::CAPACITY as i32) as f32 / TableWeights::PER_NAT as f32
            }));
            let cells = keys.iter().map(|&key| Cell::from_index(key as usize));
            let floats = log_softmax(cells.map(|cell| policy.rating(&learner.points, cell)));
            let divergence: f32 = floats.iter().zip(integers).map(|(p, q)| p.exp() * (p - q)).sum();
            assert!(divergence < 0.02, "the policies are {divergence} nats apart");
        }
    }
}

#[test]
fn gradients_match_finite_differences() {
    let games = quick_games();
    let mut weights = trained(&games, &afresh(3), &mut |_, _| {}).unwrap().weights;
    // Off the grid of rounded features, so that no sum lies just where a ReLU bends.
    let mut random = fastrand::Rng::with_seed(1);
    let features = weights.features.as_flattened_mut().iter_mut();
    features.filter(|it| **it != 0.0).for_each(|it| *it += 0.02 * random.f32());
    let game = &games[2];
    let mut board = Board::new(&game.start);
    game.samples[..5].iter().for_each(|sample| board.play(sample.played.into()));
    let example = &Example { game, board: &board, sample: &game.samples[5], wins_by_fours: false };
    let mut learner = Learner::new(random);
    learner.least_slope = 0.0;
    learner.study(&weights, example, true);
    let pass = learner.forward(&weights, &board, game.start.size());
    let slopes = pass.forecast_slopes(example);
    let policy_weight = POLICY_LOSS_WEIGHT * example.sample.policy_weight(pass.value());
    let mut gradients = std::mem::replace(&mut learner.gradients, Parameters::zero());
    let mut loss = |weights: &Parameters| {
        let [value, policy] = learner.study(weights, example, false).map(Option::unwrap);
        let forecasts = learner.forward(weights, &board, game.start.size()).forecasts;
        let others: f32 = forecasts.iter().zip(slopes).map(|(it, slope)| it * slope).sum();
        game.weight(5) * (value + policy_weight * policy) + others
    };

    fn tensor(parameters: &mut Parameters, number: usize) -> &mut [f32] {
        let head = parameters.head.tensors().into_iter().nth(number);
        head.unwrap_or(parameters.features[1..].as_flattened_mut())
    }
    for number in 0..=TENSORS {
        let slopes = tensor(&mut gradients, number).iter().copied().enumerate();
        let (place, gradient) = slopes.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
        let value = tensor(&mut weights, number)[place];
        let [low, high, _] = [-1e-3, 1e-3, 0.0].map(|change| {
            tensor(&mut weights, number)[place] = value + change;
            loss(&weights)
        });
        let slope = (high - low) / 2e-3;
        assert!(
            (slope - gradient).abs() < 0.15 * gradient.abs(),
            "{number}: {slope} for {gradient}"
        );
    }
}
