//! One of narabe's own players, in a match. It runs on the game's thread.

use std::time::{Duration, Instant};

use narabe_engine::opening::decide;
use narabe_engine::{Engine, Level, Network, Request, Stopwatch, Time, Timer};
use narabe_players::{Computer, Method};
use narabe_rules::opening::{Action, Opening};
use narabe_rules::{Game, Move};

use crate::clock::Clock;
use crate::player::{Effort, Halt, Player};
use crate::{Entrant, Limits, NetworkFile};

/// The hash table takes half of the memory, up to what a match's searches can fill.
const LARGEST_HASH: u64 = 1 << 30;
/// The searches of an opening are many and short.
const OPENING_HASH: usize = 4 << 20;

pub(crate) struct BuiltIn<'a> {
    player: narabe_players::Player,
    limits: &'a Limits,
    network: Network,
    computer: Computer,
    stop: &'a Stopwatch,
    match_seed: u64,
    random: fastrand::Rng,
}

impl<'a> BuiltIn<'a> {
    pub(crate) fn new(
        player: narabe_players::Player,
        entrant: &'a Entrant,
        seed: u64,
        stop: &'a Stopwatch,
    ) -> BuiltIn<'a> {
        let limits = &entrant.limits;
        let network = NetworkFile::or_built_in(entrant.network.as_ref());
        let hash_bytes = (limits.memory / 2).min(LARGEST_HASH) as usize;
        let computer = Computer::new(limits.threads, hash_bytes).with_network(network.clone());
        let random = fastrand::Rng::with_seed(seed);
        BuiltIn { player, limits, network, computer, stop, match_seed: seed, random }
    }

    fn limits(&mut self, clock: &Clock) -> narabe_players::ThinkLimits {
        let mut limits = narabe_players::ThinkLimits::default();
        (limits.nodes, limits.depth) = (self.limits.nodes, self.limits.depth);
        (limits.time, limits.seed) = (Some(clock.budget()), Some(self.random.u64(..)));
        limits
    }
}

impl Player for BuiltIn<'_> {
    fn new_game(&mut self, number: u64) -> Result<(), Halt> {
        // A game goes the same way whichever games this player has had before it.
        self.random.seed(fastrand::Rng::with_seed(self.match_seed).u64(..).wrapping_add(number));
        self.computer.clear();
        Ok(())
    }

    fn decide(&mut self, opening: &Opening, clock: &Clock) -> Result<(Vec<Action>, Effort), Halt> {
        // As at the table, the engine at its usual level opens for a classic player.
        let level = Level::new(self.player.level().into()).ok();
        let level = level.filter(|_| self.player.method() == Method::Engine);
        let (limits, mut request) = (self.limits(clock), Request::default());
        (request.level, request.time) =
            (level.unwrap_or(Level::DEFAULT), limits.time.map(Time::fixed));
        (request.nodes, request.depth, request.seed) = (limits.nodes, limits.depth, limits.seed);
        let mut engine =
            Engine::new(self.limits.threads, OPENING_HASH).with_network(self.network.clone());
        let timer = MoveTimer::start(self.stop);
        let action = decide(&mut engine, opening, &request, &timer);
        Ok((Vec::from_iter(action), Effort { time: timer.time()?, ..Effort::default() }))
    }

    fn choose(&mut self, game: &Game, clock: &Clock) -> Result<(Move, Effort), Halt> {
        let (limits, timer) = (self.limits(clock), MoveTimer::start(self.stop));
        let thought =
            self.computer.think(self.player, game.position(), &limits, &timer, &mut |_| {});
        let nodes = thought.nodes().map(|nodes| nodes as f64);
        Ok((thought.best(), Effort { time: timer.time()?, nodes, depth: thought.depth() }))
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
    fn time(&self) -> Result<Duration, Halt> {
        if self.stopped() { Err(Halt::Stopped) } else { Ok(self.elapsed()) }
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
