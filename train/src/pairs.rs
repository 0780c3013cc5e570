//! Pairs of games between two settings of the search, on every core.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use narabe_dispatch::local_cores;
use narabe_engine::Engine;
use narabe_engine::training::tune;
use narabe_rules::{Point, Variant};
use narabe_selfplay::opening;

use crate::mix;

/// How pairs are drawn and shared out.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Pairs {
    /// Chooses the openings and the changes
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many pairs to play at a time [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// One opening, and two engines that are to play it with both colours.
pub(crate) struct Pair {
    pub(crate) variant: Variant,
    pub(crate) opening: Vec<Point>,
    pub(crate) engines: [Engine; 2],
    /// For each number of the search, which of its two values the first engine has. The second
    /// engine has the other.
    pub(crate) has_second_value: Vec<bool>,
    pub(crate) random: fastrand::Rng,
}

impl Pairs {
    /// Gives what `play` makes of each of these pairs, in order. `values` has two for each number
    /// of the search. A pair is the same whichever thread plays it.
    pub(crate) fn play<T: Send>(
        &self,
        numbers: Range<u64>,
        values: &[[i32; 2]],
        play: impl Fn(Pair) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicU64::new(numbers.start);
        let work = || {
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let own = taken.take_while(|number| numbers.contains(number));
            Vec::from_iter(own.map(|number| (number, play(self.pair(number, values)))))
        };
        let mut played: Vec<_> = thread::scope(|scope| {
            let jobs = self.jobs.map_or_else(local_cores, usize::from);
            let workers = Vec::from_iter((0..jobs).map(|_| scope.spawn(work)));
            workers.into_iter().flat_map(|it| it.join().expect("a game does not panic")).collect()
        });
        played.sort_by_key(|&(number, _)| number);
        played.into_iter().map(|(_, result)| result).collect()
    }

    fn pair(&self, number: u64, values: &[[i32; 2]]) -> Pair {
        let seed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(number);
        let mut random = fastrand::Rng::with_seed(seed);
        let variant = mix::draw(&mut random);
        let mut engines = [Engine::default(), Engine::default()];
        let opening = opening(variant, &mut engines[0], &mut random);
        let has_second_value = Vec::from_iter(values.iter().map(|_| random.bool()));
        for (engine, is_opposite) in engines.iter_mut().zip([false, true]) {
            let choices = values.iter().zip(&has_second_value);
            let own = choices.map(|(both, &second)| both[usize::from(second != is_opposite)]);
            tune(engine, &Vec::from_iter(own));
        }
        Pair { variant, opening, engines, has_second_value, random }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_the_same_on_any_number_of_threads() {
        let drawn = |jobs| {
            let pairs = Pairs { seed: 3, jobs: Some(jobs) };
            pairs
                .play(2..8, &[[20, 50]], |pair| (pair.variant, pair.opening, pair.has_second_value))
        };
        let alone = drawn(1);
        assert_eq!(alone, drawn(3));
        assert!(alone.len() == 6 && alone[0] != alone[1]);
    }
}
