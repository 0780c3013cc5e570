//! Trains a network of format 2, on every core.

mod attacks;
mod factors;
mod learner;
mod messages;
mod model;
mod points;
mod policy;

use std::thread;

use learner::{Example, Learner};
use model::{Model, Parameters};

use super::adam::Adam;
use super::samples::{Losses, TrainingGame, split};
use crate::NetworkError;
use crate::board::{Board, ThreatStatus};
use crate::network::file::{Contents, Format};
use crate::network::v2::QuantisedWeights;
use crate::simd::with_simd;

/// Neighbouring positions of a game teach much the same, so a batch takes only every so many.
const STRIDE: usize = 5;
/// About a thousand positions.
const SLICES_PER_BATCH: usize = 128;

/// How a network is trained.
#[derive(Clone, Copy, Debug)]
pub struct NetworkFit<'a> {
    /// The file of a network to go on from, and to stay near where the games say little. One of
    /// format 1 has nothing that the new one could take, so then the weights start at random.
    pub from: Option<&'a [u8]>,
    /// How many times to go through the games.
    pub epochs: usize,
    /// The first step's learning rate.
    pub rate: f32,
    /// How many threads share each batch. The same number gives the same network.
    pub threads: usize,
}

/// Every [`STRIDE`]th position of a game, from this one.
type Slice<'a> = (&'a TrainingGame, usize);

/// Gives the network's file. One game in twenty is held out, and `progress` gets the losses on
/// those, at the start and after each epoch: the cross-entropy of the chance, then that of the best
/// move.
pub fn fit_network(
    all_games: &[TrainingGame],
    fit: &NetworkFit,
    progress: &mut dyn FnMut(f32, f32),
) -> Result<Vec<u8>, NetworkError> {
    Ok(trained(all_games, fit, progress)?.quantised().into_bytes())
}

/// Whether training can go on from the weights in this network's file.
pub fn can_go_on_from(file: &[u8]) -> Result<bool, NetworkError> {
    Ok(Contents::of(file)?.format == Format::V2)
}

fn trained(
    all_games: &[TrainingGame],
    &NetworkFit { from, epochs, rate, threads }: &NetworkFit,
    progress: &mut dyn FnMut(f32, f32),
) -> Result<Model, NetworkError> {
    let (games, validation) = split(all_games);
    let (mut slices, validation) = (sliced(&games), sliced(&validation));
    let mut random = fastrand::Rng::with_seed(0);
    let mut model = match from {
        Some(file) if can_go_on_from(file)? => {
            Model::restored(QuantisedWeights::read(Contents::of(file)?.numbers)?)
        }
        _ => Model::random(&mut random),
    };
    let threads = threads.clamp(1, SLICES_PER_BATCH / 8);
    let mut learners = Vec::from_iter((0..threads).map(|_| Learner::new(random.fork())));
    let mut validate = |model: &Model, learners: &mut [Learner]| {
        let [value, policy] = run_batch(&model.weights, learners, &validation, false).means();
        progress(value, policy);
    };
    validate(&model, &mut learners);
    let batches = slices.len().div_ceil(SLICES_PER_BATCH);
    for epoch in 0..epochs {
        random.shuffle(&mut slices);
        for (number, batch) in slices.chunks(SLICES_PER_BATCH).enumerate() {
            run_batch(&model.weights, &mut learners, batch, true);
            let adam = Adam::at(epoch * batches + number, epochs * batches, rate);
            with_simd(
                #[inline(always)]
                || model.update(adam, learners.iter_mut().map(|it| &mut it.gradients)),
            );
        }
        validate(&model, &mut learners);
    }
    Ok(model)
}

fn sliced<'a>(games: &[&'a TrainingGame]) -> Vec<Slice<'a>> {
    games.iter().flat_map(|&game| (0..STRIDE).map(move |first| (game, first))).collect()
}

/// Gives each learner a share of the slices, and a thread. The first keeps this one.
fn run_batch(
    weights: &Parameters,
    learners: &mut [Learner],
    slices: &[Slice],
    backpropagate: bool,
) -> Losses {
    let shares = slices.chunks(slices.len().div_ceil(learners.len()).max(1));
    let mut tasks = learners
        .iter_mut()
        .zip(shares)
        .map(|(learner, share)| move || run_share(weights, learner, share, backpropagate));
    let own = tasks.next();
    thread::scope(|scope| {
        let others = Vec::from_iter(tasks.map(|task| scope.spawn(task)));
        let losses = own.map(|mut task| task()).unwrap_or_default();
        let others = others.into_iter().map(|it| it.join().expect("training does not panic"));
        others.fold(losses, Losses::merge)
    })
}

fn run_share(
    weights: &Parameters,
    learner: &mut Learner,
    slices: &[Slice],
    backpropagate: bool,
) -> Losses {
    let mut losses = Losses::default();
    for &(game, first) in slices {
        let mut board = Board::new(&game.start);
        for (ply, sample) in game.samples.iter().enumerate() {
            if ply % STRIDE == first && board.threat_status() == ThreatStatus::Open {
                let wins_by_fours = sample.wins_by_fours(&mut board);
                let example = Example { game, board: &board, sample, wins_by_fours };
                losses.add(with_simd(
                    #[inline(always)]
                    || learner.study(weights, &example, backpropagate),
                ));
            }
            board.play(sample.played.into());
        }
    }
    losses
}

#[cfg(test)]
mod tests;
