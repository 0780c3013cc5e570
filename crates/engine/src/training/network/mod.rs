//! Trains the network on what the tables get wrong.

mod lines;
mod model;
mod whole;

use model::Model;

use super::adam::Adam;
use super::lesson::{Lesson, Losses, split};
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
/// those, at the start and after each epoch: the cross-entropy of the chance, then that of the best move.
pub fn fit_network(
    lessons: &[Lesson],
    fit: &NetworkFit,
    progress: &mut dyn FnMut(f32, f32),
) -> Result<Vec<u8>, NetworkError> {
    Ok(trained(lessons, fit, progress)?.stored().into_bytes())
}

fn trained(
    lessons: &[Lesson],
    &NetworkFit { from, epochs, rate }: &NetworkFit,
    progress: &mut dyn FnMut(f32, f32),
) -> Result<Model, NetworkError> {
    let (mut games, held_out) = split(lessons);
    let mut random = fastrand::Rng::with_seed(0);
    let mut model = Model::new(&mut random);
    if let Some(bytes) = from {
        model.restore(&QuantisedWeights::from_bytes(bytes)?);
    }
    let mut examine = |model: &mut Model| {
        let [worth, policy] = study(model, &held_out, false).means();
        progress(worth, policy);
    };
    examine(&mut model);
    let batches = games.len().div_ceil(GAMES_PER_BATCH);
    for epoch in 0..epochs {
        random.shuffle(&mut games);
        for (number, batch) in games.chunks(GAMES_PER_BATCH).enumerate() {
            study(&mut model, batch, true);
            with_simd(
                #[inline(always)]
                || model.improve(Adam::at(epoch * batches + number, epochs * batches, rate)),
            );
        }
        examine(&mut model);
    }
    Ok(model)
}

fn study(model: &mut Model, games: &[&Lesson], learn: bool) -> Losses {
    let mut losses = Losses::default();
    for game in games {
        let mut board = Board::new(&game.start);
        for step in &game.steps {
            if board.threat_status() == ThreatStatus::Open {
                with_simd(
                    #[inline(always)]
                    || {
                        let mut pass = model.forward(&board, game.start.size());
                        losses.add(model.judge(&mut pass, &board, step));
                        if learn {
                            model.backward(pass);
                        }
                    },
                );
            }
            board.play(step.played.into());
        }
    }
    losses
}

#[cfg(test)]
mod tests;
