//! Making puzzles from quick games.

mod defences;
mod games;
mod order;
mod thinning;
mod wins;

use std::collections::HashSet;

use fastrand::Rng;
use narabe_engine::Timer;
use narabe_engine::solve::ProofMethod;
use narabe_rules::Variant;

use super::{Goal, Grade, Puzzle};
use order::Order;

/// The nodes for each proof. A puzzle that needs more is not one for a person.
const PROOF_NODES: u64 = 1_500;
/// The nodes for the last proofs, which must show that there is no other answer.
const FINAL_NODES: u64 = 20_000;
/// The nodes for a first look at each position of a game.
const GLANCE_NODES: u64 = 300;
/// After this many games in a row without a puzzle, less is asked for.
const PATIENCE: usize = 400;
/// How many of a game's candidates are worked on.
const TRIES: usize = 4;
/// A position with this many stones more than its grade allows is not worth thinning.
const MOST_SURPLUS: usize = 12;

/// Makes so many puzzles, each with one right first move, and no two from one game. They are spread
/// over the grades and the themes, and come the easiest first.
///
/// The same seed gives the same puzzles on every machine. `progress` is told how many there are
/// after each game. There are fewer if the timer is stopped, or if the board has no room for them.
pub fn make(
    variant: Variant,
    goal: Goal,
    count: usize,
    seed: u64,
    timer: &dyn Timer,
    progress: &mut dyn FnMut(usize),
) -> Vec<Puzzle> {
    let mut rng = Rng::with_seed(if goal == Goal::Win { seed } else { !seed });
    let mut order = Order::of(goal, variant.rule(), if variant.connect() == 5 { count } else { 0 });
    let mut puzzles = Vec::new();
    let mut ids = HashSet::new();
    let mut barren = 0;
    while !order.is_filled() && !timer.stopped() {
        let game = games::positions(variant, most_stones(order.hardest()) + MOST_SURPLUS, &mut rng);
        let made = match goal {
            Goal::Win => wins::best_of(&game, &order, &mut rng, timer),
            Goal::Defence => defences::best_of(&game, &order, &mut rng, timer),
        };
        let made = made.filter(|it| is_within(it, 0) && !timer.stopped());
        match made.and_then(|puzzle| Some((order.place_for(&puzzle)?, puzzle))) {
            Some((place, puzzle)) if ids.insert(puzzle.id()) => {
                order.fill(place);
                puzzles.push(puzzle);
                barren = 0;
            }
            _ if barren < PATIENCE => barren += 1,
            _ if order.relax() => barren = 0,
            _ => break,
        }
        progress(puzzles.len());
    }
    sort(&mut puzzles);
    puzzles
}

/// Puts the wins before the defences, and each the easiest first.
pub fn sort(puzzles: &mut [Puzzle]) {
    puzzles.sort_by_key(|puzzle| (puzzle.goal(), puzzle.rating(), puzzle.id()));
}

/// The most stones that a made puzzle has, by the grade of its length.
fn most_stones(grade: Grade) -> usize {
    match grade {
        Grade::Beginner => Grade::BEGINNERS_STONES,
        Grade::Easy => 22,
        Grade::Medium => 32,
        Grade::Hard => 40,
        Grade::Master => 46,
    }
}

fn is_within(puzzle: &Puzzle, surplus: usize) -> bool {
    puzzle.position().stone_count() <= most_stones(Grade::of_length(puzzle.moves())) + surplus
}

/// How far a puzzle is thinned. It varies, so that some keep more false leads than others.
fn target(puzzle: &Puzzle, rng: &mut Rng) -> usize {
    let most = most_stones(Grade::of_length(puzzle.moves())) as u32;
    rng.u32(most * 3 / 5..=most) as usize
}

/// The candidates that are worth working on, the rarest kinds first.
fn shortlist(mut candidates: Vec<Puzzle>, order: &Order) -> impl Iterator<Item = Puzzle> {
    candidates.retain(|it| is_within(it, MOST_SURPLUS));
    candidates.reverse();
    candidates
        .sort_by_key(|it| (it.method() == ProofMethod::Threats, Grade::of_length(it.moves())));
    candidates.into_iter().rev().filter(|it| order.place_for(it).is_some()).take(TRIES)
}
