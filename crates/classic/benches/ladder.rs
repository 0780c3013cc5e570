//! Games between the classic players on 15×15, from seeded openings, with colours swapped.
//!
//!     cargo bench -p narabe-classic --bench ladder                     the table in docs/guide/experience.md
//!     cargo bench -p narabe-classic --bench ladder -- 500 2 wintable   500 games of one pairing
//!     cargo bench -p narabe-classic --bench ladder -- 500 2:my.toml 2  a weights file on trial
//!     cargo bench -p narabe-classic --bench ladder -- 100 7 6 5000     other openings, to tune on
//!
//! Nothing here is timed out, so the scores are the same on every machine.

use std::error::Error;
use std::time::{Duration, Instant};

use narabe_classic::experience::{self, Weights};
use narabe_classic::{Level, wintable};
use narabe_rules::{Game, Point, Position, Side, Variant};

enum Contestant {
    Wintable,
    Experience(Level, Weights),
}

impl Contestant {
    /// `wintable`, or a level of experience, perhaps with `:FILE` for its weights.
    fn named(name: &str) -> Result<Contestant, Box<dyn Error>> {
        if name == "wintable" {
            return Ok(Contestant::Wintable);
        }
        Ok(match name.split_once(':') {
            Some((level, file)) => {
                let weights = Weights::from_toml(&std::fs::read_to_string(file)?)?;
                Contestant::Experience(level.parse()?, weights)
            }
            None => Contestant::Experience(name.parse()?, Weights::default()),
        })
    }

    fn choose(&self, position: &Position) -> Option<Point> {
        match self {
            Contestant::Wintable => wintable::think(position).best,
            Contestant::Experience(level, weights) => {
                experience::think(position, *level, weights, &|| false).best
            }
        }
    }
}

/// Four stones in the central 7×7.
fn opening(seed: u64) -> Game {
    let mut game = Game::new(Variant::GOMOKU);
    let size = game.variant().size();
    let mut points: Vec<Point> = size.points().filter(|p| p.distance(size.centre()) <= 3).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut points);
    points[..4].iter().for_each(|&point| game.play(point).expect("the points differ"));
    game
}

/// Each opening is played twice, and the first opening is the one of `seed`.
fn pairing(games: u64, first: &str, second: &str, seed: u64) -> Result<(), Box<dyn Error>> {
    let player = Contestant::named(first)?;
    let opponent = Contestant::named(second)?;
    let mut wins = 0;
    let mut losses = 0;
    let mut times = Vec::new();
    let mut pairs = vec![0.0; games.div_ceil(2) as usize];
    for number in 0..games {
        let mut game = opening(seed + number / 2);
        let side = Side::BOTH[number as usize % 2];
        while game.outcome().is_none() {
            let is_first = game.to_move() == side;
            let start = Instant::now();
            let point = if is_first { &player } else { &opponent }.choose(game.position());
            times.extend(is_first.then(|| start.elapsed()));
            game.play(point.ok_or("no move in an unfinished game")?)?;
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        wins += u64::from(winner == Some(side));
        losses += u64::from(winner == Some(side.opponent()));
        pairs[number as usize / 2] += winner.map_or(25.0, |it| if it == side { 50.0 } else { 0.0 });
    }
    let draws = games - wins - losses;
    let percent = 100.0 * (wins as f64 + draws as f64 / 2.0) / games as f64;
    let margin = margin(&pairs);
    let mean = times.iter().sum::<Duration>() / times.len().max(1) as u32;
    let longest = times.iter().max().copied().unwrap_or_default();
    println!(
        "{first} against {second}: +{wins} -{losses} ={draws}, {percent:.1}% ± {margin:.1}; \
         {mean:.1?} a move, {longest:.1?} at most"
    );
    Ok(())
}

/// Half the width of the mean's 95% interval. An opening's two games are not independent, so each
/// pair is one sample.
fn margin(pairs: &[f64]) -> f64 {
    let count = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let variance = pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>() / (count - 1.0);
    1.96 * (variance / count).sqrt()
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.as_slice() {
        [games, first, second] => pairing(games.parse()?, first, second, 0),
        [games, first, second, seed] => pairing(games.parse()?, first, second, seed.parse()?),
        [] => {
            pairing(200, "wintable", "1", 0)?;
            pairing(200, "wintable", "2", 0)?;
            (2..=9)
                .try_for_each(|level| pairing(200, &level.to_string(), &(level - 1).to_string(), 0))
        }
        _ => Err("give a number of games, two players and perhaps a seed, or nothing".into()),
    }
}
