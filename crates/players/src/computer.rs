//! The computer: any of the players behind one question, each with its own explanation.

use std::time::Duration;

use narabe_classic::experience::{self, Weights};
use narabe_classic::{minimax, wintable};
use narabe_engine::{Engine, Level, Network, Report, Request, Score, Time, Timer};
use narabe_rules::{Point, Position};

use crate::{Method, OutsideEngines, Player, Thought};

/// What a player may spend on one move. The default is no limit but the level's own, and the
/// engine at full strength, or minimax on a large board, has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ThinkLimits {
    /// The time.
    pub time: Option<Duration>,
    /// The engine's nodes.
    pub nodes: Option<u64>,
    /// The plies that the engine or minimax looks ahead.
    pub depth: Option<u32>,
    /// How many moves the engine gives a line for, if more than one.
    pub lines: usize,
    /// Varies the engine's play. The classic players use no chance.
    pub seed: Option<u64>,
}

/// The moves that the engine chooses among, and by what. The default is the best of all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RootMoves {
    /// If any is legal, the only points to choose from.
    pub only: Vec<Point>,
    /// Points not to choose, unless nothing else is legal.
    pub barred: Vec<Point>,
    /// Whether the score nearest to even is sought, in place of the highest.
    pub balance: bool,
}

/// Thinks for any [`Player`].
pub struct Computer {
    threads: usize,
    hash_bytes: usize,
    weights: Weights,
    network: Option<Network>,
    /// Whether minimax prunes.
    prunes: bool,
    outside: OutsideEngines,
    /// Started when first needed.
    engine: Option<Engine>,
}

/// One thread, and a hash table of 16 MB.
impl Default for Computer {
    fn default() -> Computer {
        Computer::new(1, 16 << 20)
    }
}

impl Computer {
    /// A computer whose engine has so many threads and so large a hash table.
    pub fn new(threads: usize, hash_bytes: usize) -> Computer {
        Computer {
            threads,
            hash_bytes,
            weights: Weights::default(),
            network: None,
            prunes: true,
            outside: OutsideEngines::default(),
            engine: None,
        }
    }

    /// The same computer, with another network for its engine.
    pub fn with_network(self, network: Network) -> Computer {
        Computer { network: Some(network), engine: None, ..self }
    }

    /// The same computer, whose minimax is the plain recursion.
    pub fn without_pruning(self) -> Computer {
        Computer { prunes: false, ..self }
    }

    /// The same computer, which can also ask these engines.
    pub fn with_outside(self, outside: OutsideEngines) -> Computer {
        Computer { outside, ..self }
    }

    /// The outside engines that it can ask.
    pub fn outside(&self) -> &OutsideEngines {
        &self.outside
    }

    /// Changes the weights that experience scores by.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
    }

    /// Forgets what earlier searches found, as before a new game.
    pub fn clear(&mut self) {
        if let Some(engine) = &mut self.engine {
            engine.clear();
        }
    }

    /// The move of `player`. The engine tells `progress` of each iteration.
    pub fn think(
        &mut self,
        player: Player,
        position: &Position,
        limits: &ThinkLimits,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Thought {
        let stop = || timer.stopped() || limits.time.is_some_and(|time| timer.elapsed() >= time);
        match player.method() {
            Method::Engine => {
                self.search(player, position, RootMoves::default(), limits, timer, progress)
            }
            Method::Minimax => {
                let depth = limits.depth.and_then(|depth| narabe_classic::Level::new(depth).ok());
                let iq =
                    depth.map_or(player.classic_level(), |depth| depth.min(player.classic_level()));
                let think =
                    if self.prunes { minimax::think } else { minimax::think_without_pruning };
                Thought::of_minimax(player, position, think(position, iq, &stop))
            }
            Method::Experience => {
                let report =
                    experience::think(position, player.classic_level(), &self.weights, &stop);
                Thought::of_experience(player, position, report, self.weights.clone())
            }
            Method::Wintable => Thought::of_wintable(player, position, wintable::think(position)),
        }
    }

    /// The engine's move among some, at the level of `player`.
    pub fn search(
        &mut self,
        player: Player,
        position: &Position,
        root: RootMoves,
        limits: &ThinkLimits,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Thought {
        let mut request = request(player, limits);
        request.only = root.only;
        request.barred = root.barred;
        request.balance = root.balance.then_some(Score::EVEN);
        let report = self.engine().think(position, &request, timer, progress);
        Thought::of_engine(player, position, &report)
    }

    pub(crate) fn engine(&mut self) -> &mut Engine {
        self.engine.get_or_insert_with(|| {
            let network = self.network.clone().unwrap_or_default();
            Engine::new(self.threads, self.hash_bytes).with_network(network)
        })
    }
}

pub(crate) fn request(player: Player, limits: &ThinkLimits) -> Request {
    let mut request = Request::default();
    request.level = Level::new(player.level().into()).unwrap_or(Level::FULL);
    request.time = limits.time.map(Time::fixed);
    request.nodes = limits.nodes;
    request.depth = limits.depth;
    request.seed = limits.seed;
    request.lines = limits.lines.max(1);
    request
}
