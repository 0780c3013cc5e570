//! The engine as its callers see it.

use std::thread;

use narabe_rules::{Move, Position};

use crate::network::file::Format;
use crate::root_moves::root_candidates;
use crate::search::{EvalCache, SearchLimits, Searcher, TranspositionTable, Tuning};
use crate::{Level, Line, Network, Report, Request, Score, Timer, solve};

/// The engine. Its transposition table (hash table) carries over from one search to the next.
///
/// ```
/// use narabe_engine::{Engine, Request, Stopwatch};
/// use narabe_rules::{Position, Variant, parse_points};
///
/// let black = parse_points("h8 i8 j8")?;
/// let white = parse_points("a1 c1 e2")?;
/// let position = Position::with_stones(Variant::GOMOKU, &black, &white, None)?;
/// let mut request = Request::default();
/// request.nodes = Some(10_000);
/// let report = Engine::default().think(&position, &request, &Stopwatch::start(), &mut |_| {});
/// assert_eq!(report.score().to_string(), "+M3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    threads: usize,
    network: Network,
    eval_cache: EvalCache,
    tt: TranspositionTable,
    pub(crate) tuning: Tuning,
    /// The level that filled the table and the cache, and its network's format. A change clears
    /// them, so that a weak level gains nothing from a strong one's entries, and a network that is
    /// supplied late gets none of its stand-in's.
    filled_by: Option<(Level, Format)>,
}

impl Engine {
    /// The most threads that an engine uses.
    pub const MAX_THREADS: usize = 256;
    /// The largest hash table: 4 GB, or 1 GB on a 32-bit machine.
    pub const MAX_HASH_BYTES: usize = 1 << if usize::BITS > 32 { 32 } else { 30 };

    /// An engine with so many threads and a hash table of this size, each held within its limits.
    /// The table takes memory only as searches come to need it.
    pub fn new(threads: usize, hash_bytes: usize) -> Engine {
        Engine {
            threads: threads.clamp(1, Engine::MAX_THREADS),
            network: Network::default(),
            eval_cache: EvalCache::default(),
            tt: TranspositionTable::new(hash_bytes.min(Engine::MAX_HASH_BYTES)),
            tuning: Tuning::default(),
            filled_by: None,
        }
    }

    /// The same engine, evaluating with another network than the built-in one.
    pub fn with_network(mut self, network: Network) -> Engine {
        self.network = network;
        self.clear();
        self
    }

    /// Forgets all that earlier searches found.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.eval_cache = EvalCache::default();
    }

    /// The size of the hash table: less than was asked for, if the system refused that.
    pub fn hash_bytes(&self) -> usize {
        self.tt.bytes()
    }

    /// How many thousandths of the hash table the last search filled (UCI's `hashfull`).
    pub fn hash_fill(&self) -> u32 {
        self.tt.hashfull()
    }

    /// Chooses a move, and tells `progress` of each iteration on the way. The move is legal
    /// however soon the search is stopped, and even if the game is lost or over.
    pub fn think(
        &mut self,
        position: &Position,
        request: &Request,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        if position.variant().connect() != 5 {
            return solve::think_any_row(position, request, timer, progress);
        }
        let skill = request.level.skill();
        let seen = skill.perceived(position, request.seed);
        let cells = root_candidates(position, &seen, request);
        if cells.iter().next().is_none() {
            let lines = vec![Line { score: Score::EVEN, moves: vec![Move::Pass] }];
            return Report { lines, depth: 0, deepest: 0, nodes: 0, elapsed: timer.elapsed() };
        }

        let threads = if request.level == Level::FULL { self.threads } else { 1 };
        let limits = SearchLimits::new(request, &skill, timer);
        let network = self.network.clone();
        let network = network.weights(request.level);
        let format = network.format();
        if self.filled_by.replace((request.level, format)) != Some((request.level, format)) {
            self.clear();
        }
        self.eval_cache.begin_search(limits.expected_nodes(threads));
        self.tt.begin_search(limits.expected_nodes(threads));

        let tuning = if format == Format::V1 { Tuning::FORMAT_1 } else { self.tuning };
        let searcher =
            || Searcher::new(&seen, network, &self.eval_cache, &self.tt, &limits, tuning);
        let checked = |report| if seen == *position { report } else { first_moves_only(report) };
        let mut main = searcher();
        let mut root = main.root(&cells, request, skill.noise);
        thread::scope(|scope| {
            // Lazy SMP: helpers search the same root, and share only the table and the cache. If
            // the system refuses a thread, the search runs with fewer.
            let helpers = (1..threads as u32).filter_map(|number| {
                let mut root = root.clone();
                let help = move || {
                    searcher().iterative_deepening(&mut root, number, &mut |_, _| {});
                    root
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            });
            let helpers: Vec<_> = helpers.collect();
            main.iterative_deepening(&mut root, 0, &mut |main, root| {
                progress(&checked(main.report(root)))
            });
            limits.end();
            for helper in helpers {
                let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if other.is_better_than(&root) {
                    root = other;
                }
            }
        });
        checked(main.report(&root))
    }
}

/// One thread and 16 MB.
impl Default for Engine {
    fn default() -> Engine {
        Engine::new(1, 16 << 20)
    }
}

/// A search that overlooked stones has proved nothing, and its lines may not be playable.
fn first_moves_only(mut report: Report) -> Report {
    for line in &mut report.lines {
        line.moves.truncate(1);
        line.score = Score::estimate(line.score.points());
    }
    report
}
