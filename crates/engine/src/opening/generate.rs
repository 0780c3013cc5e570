//! Balanced openings for matches and self-play.

use std::ops::RangeInclusive;

use fastrand::Rng;
use narabe_rules::{Game, Point, Variant};

use super::balance::{self, distance};
use super::judge::{Judge, after};
use super::nearby::nearby;
use crate::{Engine, Request, Score, Timer};

/// After this many lopsided tries, the game is taken to have no even openings of the kind asked.
const TRIES: usize = 100;

/// How openings are made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// How many stones an opening has, 3 to 8 by default. It has at least one, and covers at most
    /// a third of the board.
    pub stones: RangeInclusive<usize>,
    /// The nodes for choosing the last stone, and as many again for judging the result.
    pub nodes: u64,
    /// How many points from even that judgement may be.
    pub margin: u32,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe { stones: 3..=8, nodes: 30_000, margin: 60 }
    }
}

/// An opening that a short search finds near even.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balanced {
    /// The stones in playing order, Black's first. They make no foul and no winning row.
    pub stones: Vec<Point>,
    /// For the side to move.
    pub score: Score,
}

/// Scatters a cluster of stones anywhere on the board, edges included, adds the one that evens it
/// out, and starts again until a fresh search agrees. There is no opening if the timer is stopped
/// or a hundred tries fail, as in a small game that one side always wins.
///
/// The engine's hash table is cleared, so a small one is quickest. With one thread, the same seed
/// and table size give the same opening on every machine.
pub fn generate(
    engine: &mut Engine,
    variant: Variant,
    recipe: &Recipe,
    seed: u64,
    timer: &dyn Timer,
) -> Option<Balanced> {
    let mut rng = Rng::with_seed(seed);
    let request = Request { nodes: Some(recipe.nodes), ..Request::default() };
    let most = (*recipe.stones.end()).clamp(1, variant.size().area() / 3);
    let count = rng.usize((*recipe.stones.start()).clamp(1, most)..=most);
    engine.clear();
    let found = (0..TRIES).take_while(|_| !timer.stopped()).find_map(|_| {
        let game = scatter(variant, count - 1, &mut rng)?;
        let position = game.position();
        let quiet = position.legal_points().filter(|&at| !position.wins(at, position.to_move()));
        let judge = Judge::new(engine, &request, timer);
        let (_, last) = balance::single(judge, position, quiet.collect(), Score::EVEN, &mut rng)?;
        let score = Judge::new(engine, &request, timer).score(&after(position, last));
        let stones = game.moves().iter().filter_map(|turn| turn.point()).chain([last]).collect();
        (distance(score, Score::EVEN) <= recipe.margin).then_some(Balanced { stones, score })
    });
    found.filter(|_| !timer.stopped())
}

/// A game of so many random moves, each near an earlier one, unless they happen to end it.
fn scatter(variant: Variant, count: usize, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::new(variant);
    for _ in 0..count {
        let points = nearby(game.position(), game.position().legal_points(), rng.usize(1..=3), 1);
        game.play(rng.choice(points)?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}
