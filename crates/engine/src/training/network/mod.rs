//! Trains the network on the residual: what the tables get wrong.

mod lines;
mod model;
mod quantise;

use model::Model;

use super::adam::Adam;
use super::samples::{Losses, TrainingGame, split};
use crate::NetworkError;
use crate::board::{Board, ThreatStatus};
use crate::network::file::QuantisedWeights;
use crate::simd::with_simd;

const GAMES_PER_BATCH: usize = 32;

/// How a network is trained.
#[derive(Clone, Copy, Debug)]
pub struct NetworkFit<'a> {
    /// The file of a network to go on from, and to stay near where the games say little.
    pub from: Option<&'a [u8]>,
    /// How many times to go through the games.
    pub epochs: usize,
    /// The first step's learning rate.
    pub rate: f32,
}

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

fn trained(
    all_games: &[TrainingGame],
    &NetworkFit { from, epochs, rate }: &NetworkFit,
    progress: &mut dyn FnMut(f32, f32),
) -> Result<Model, NetworkError> {
    let (mut games, validation) = split(all_games);
    let mut random = fastrand::Rng::with_seed(0);
    let mut model = Model::new(&mut random);
    if let Some(bytes) = from {
        model.restore(&QuantisedWeights::from_bytes(bytes)?);
    }
    let mut validate = |model: &mut Model| {
        let [value, policy] = run_batch(model, &validation, false).means();
        progress(value, policy);
    };
    validate(&mut model);
    let batches = games.len().div_ceil(GAMES_PER_BATCH);
    for epoch in 0..epochs {
        random.shuffle(&mut games);
        for (number, batch) in games.chunks(GAMES_PER_BATCH).enumerate() {
            run_batch(&mut model, batch, true);
            with_simd(
                #[inline(always)]
                || model.update(Adam::at(epoch * batches + number, epochs * batches, rate)),
            );
        }
        validate(&mut model);
    }
    Ok(model)
}

fn run_batch(model: &mut Model, games: &[&TrainingGame], backpropagate: bool) -> Losses {
    let mut losses = Losses::default();
    for game in games {
        let mut board = Board::new(&game.start);
        for sample in &game.samples {
            if board.threat_status() == ThreatStatus::Open {
                with_simd(
                    #[inline(always)]
                    || {
                        let mut pass = model.forward(&board, game.start.size());
                        losses.add(model.losses(&mut pass, &board, sample));
                        if backpropagate {
                            model.backward(pass);
                        }
                    },
                );
            }
            board.play(sample.played.into());
        }
    }
    losses
}

#[cfg(test)]
mod tests;
