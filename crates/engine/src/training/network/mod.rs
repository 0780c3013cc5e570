//! Trains the network on what the tables get wrong.

mod lines;
mod model;

use model::Model;

use super::adam::Adam;
use super::lesson::{Lesson, Losses, split};
use crate::board::{Board, Outlook};
use crate::vector::widest;

const GAMES_PER_BATCH: usize = 32;
const RATE: f32 = 0.01;

/// Gives the network's file. One game in twenty is held out, and `progress` gets each epoch's
/// losses on those: the cross-entropy of the chance, then that of the best move.
pub fn fit_network(
    lessons: &[Lesson],
    epochs: usize,
    progress: &mut dyn FnMut(f32, f32),
) -> Vec<u8> {
    trained(lessons, epochs, progress).stored().into_bytes()
}

fn trained(lessons: &[Lesson], epochs: usize, progress: &mut dyn FnMut(f32, f32)) -> Model {
    let (mut games, held_out) = split(lessons);
    let mut random = fastrand::Rng::with_seed(0);
    let mut model = Model::new(&mut random);
    let batches = games.len().div_ceil(GAMES_PER_BATCH);
    for epoch in 0..epochs {
        random.shuffle(&mut games);
        for (number, batch) in games.chunks(GAMES_PER_BATCH).enumerate() {
            study(&mut model, batch, true);
            widest(
                #[inline(always)]
                || model.improve(Adam::at(epoch * batches + number, epochs * batches, RATE)),
            );
        }
        let [worth, policy] = study(&mut model, &held_out, false).means();
        progress(worth, policy);
    }
    model
}

fn study(model: &mut Model, games: &[&Lesson], learn: bool) -> Losses {
    let mut losses = Losses::default();
    for game in games {
        let mut board = Board::new(&game.start);
        for step in &game.steps {
            if board.outlook() == Outlook::Open {
                widest(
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
