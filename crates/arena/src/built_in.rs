//! One of narabe's own players, in a match. It runs on the game's thread.

use std::time::{Duration, Instant};

use narabe_players::{Computer, Method, Player, Score, Stopwatch, ThinkLimits, Timer};
use narabe_rules::opening::{Action, Opening};
use narabe_rules::{Game, Move};

use crate::clock::MatchClock;
use crate::competitor::{Competitor, NoAnswer, SearchStats};
use crate::{Entrant, EntrantLimits, NetworkFile, ReportedScore};

/// The hash table takes half of the memory, up to what a match's searches can fill.
const LARGEST_HASH: u64 = 1 << 30;
/// For a classic player, the engine makes only the short searches of an opening.
const OPENING_HASH: u64 = 4 << 20;

pub(crate) struct BuiltIn<'a> {
    player: Player,
    limits: &'a EntrantLimits,
    computer: Computer,
    stop: &'a Stopwatch,
    match_seed: u64,
    random: fastrand::Rng,
}

impl<'a> BuiltIn<'a> {
    pub(crate) fn new(
        player: Player,
        entrant: &'a Entrant,
        seed: u64,
        stop: &'a Stopwatch,
    ) -> BuiltIn<'a> {
        let limits = &entrant.limits;
        let largest = if player.method() == Method::Engine { LARGEST_HASH } else { OPENING_HASH };
        let mut computer = Computer::new(limits.threads, (limits.memory / 2).min(largest) as usize)
            .with_network(NetworkFile::or_built_in(entrant.network.as_ref()));
        computer.set_weights(entrant.weights.clone());
        let random = fastrand::Rng::with_seed(seed);
        BuiltIn { player, limits, computer, stop, match_seed: seed, random }
    }

    fn think_limits(&mut self, clock: &MatchClock) -> ThinkLimits {
        ThinkLimits {
            time: Some(clock.budget()),
            nodes: self.limits.nodes,
            depth: self.limits.depth,
            seed: Some(self.random.u64(..)),
            ..ThinkLimits::default()
        }
    }
}

impl Competitor for BuiltIn<'_> {
    fn new_game(&mut self, number: u64) -> Result<(), NoAnswer> {
        // A game goes the same way whichever games this player has had before it.
        self.random.seed(fastrand::Rng::with_seed(self.match_seed).u64(..).wrapping_add(number));
        self.computer.clear();
        Ok(())
    }

    fn decide(
        &mut self,
        opening: &Opening,
        clock: &MatchClock,
    ) -> Result<(Vec<Action>, SearchStats), NoAnswer> {
        let limits = self.think_limits(clock);
        let timer = MoveTimer::start(self.stop);
        let actions = self.computer.open(self.player, opening, &limits, &timer);
        Ok((actions, SearchStats { time: timer.time()?, ..SearchStats::default() }))
    }

    fn choose(&mut self, game: &Game, clock: &MatchClock) -> Result<(Move, SearchStats), NoAnswer> {
        let limits = self.think_limits(clock);
        let timer = MoveTimer::start(self.stop);
        let thought =
            self.computer.think(self.player, game.position(), &limits, &timer, &mut |_| {});
        let stats = SearchStats {
            time: timer.time()?,
            nodes: thought.nodes().map(|nodes| nodes as f64),
            depth: thought.depth(),
            score: Some(match self.player.method() {
                Method::Engine => Score::from_points(thought.score).into(),
                _ => ReportedScore::Score(thought.score),
            }),
        };
        Ok((thought.best(), stats))
    }

    fn discard(&mut self) {}
}

/// Times one answer, and stops when the match does.
struct MoveTimer<'a> {
    started: Instant,
    stop: &'a Stopwatch,
}

impl MoveTimer<'_> {
    fn start(stop: &Stopwatch) -> MoveTimer<'_> {
        MoveTimer { started: Instant::now(), stop }
    }

    /// The time taken, unless the answer was cut short.
    fn time(&self) -> Result<Duration, NoAnswer> {
        if self.stopped() { Err(NoAnswer::Stopped) } else { Ok(self.elapsed()) }
    }
}

impl Timer for MoveTimer<'_> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn stopped(&self) -> bool {
        self.stop.stopped()
    }
}
