//! Which search of minimax's is stepped through.

use std::time::Duration;

use narabe_classic::Level;
use narabe_classic::minimax::{Pruning, Trace, TraceError};
use narabe_engine::Timer;
use narabe_rules::{Game, Phrase, Point, Variant, parse_points, phrase};

use super::set_up;

/// A search that takes longer is given up.
const LONGEST_SEARCH: Duration = Duration::from_secs(10);

/// A search to step through.
#[derive(Clone)]
pub struct SearchSpec {
    /// The game up to its root.
    pub game: Game,
    /// Without one, it is the [usual one](SearchSpec::iq).
    pub iq: Option<Level>,
    /// How much is left out.
    pub pruning: Pruning,
    /// If there are any, the only cells that either side may play.
    pub only: Vec<Point>,
}

impl SearchSpec {
    /// The plain recursion over all cells, at the usual IQ.
    pub fn of(game: Game) -> SearchSpec {
        SearchSpec { game, iq: None, pruning: Pruning::None, only: Vec::new() }
    }

    /// Unless an IQ is chosen it looks to the end, or where that is far, a few plies ahead.
    pub fn iq(&self) -> Level {
        let cells = match self.only.len() {
            0 => self.game.position().empty_points().count(),
            chosen => chosen,
        };
        let usual = match cells {
            ..=9 => 9,
            10..=16 => 4,
            _ => 2,
        };
        self.iq.or(Level::new(usual).ok()).unwrap_or(Level::MAX)
    }
}

/// A search that is worth a look.
pub struct Example {
    /// A few words.
    pub title: Phrase,
    /// With no pruning.
    pub search: SearchSpec,
}

impl Example {
    /// The smallest first.
    pub fn all() -> Vec<Example> {
        let example = |title, game, only| {
            let only = parse_points(only).expect("they are points");
            Example { title, search: SearchSpec { only, ..SearchSpec::of(game) } }
        };
        let played = |moves| {
            let mut game = Game::new(Variant::TIC_TAC_TOE);
            let moves = parse_points(moves).expect("they are points");
            moves.into_iter().for_each(|point| game.play(point).expect("the move is legal"));
            game
        };
        vec![
            example(phrase!("example.small", "A small tree"), played("b2 a3 c1 a1 a2"), ""),
            example(phrase!("example.whole", "All of tic-tac-toe"), played(""), ""),
            example(phrase!("example.four-by-four", "4×4"), set_up(4, 3, "b2", "c3"), ""),
            example(
                phrase!("example.large", "Five cells of a large board"),
                set_up(11, 5, "d5 e5 f5 g7 g6", "c5 e7 f6 d8 e4"),
                "g8 g5 h5 g4 c9",
            ),
        ]
    }
}

/// Keeps the last search that it watched, so that a step costs no new one.
#[derive(Default)]
pub struct Tracer(Option<Trace>);

impl Tracer {
    /// The trace of a search, which is run unless it is the one that is kept.
    pub fn trace(&mut self, search: &SearchSpec, timer: &dyn Timer) -> Result<&Trace, TraceError> {
        let SearchSpec { game, pruning, only, .. } = search;
        if game.outcome().is_some() {
            return Err(TraceError::NoMove);
        }
        let (root, iq) = (game.position(), search.iq());
        let stop = || timer.stopped() || timer.elapsed() >= LONGEST_SEARCH;
        let trace = match self.0.take().filter(|kept| kept.is_of(root, iq, *pruning, only)) {
            Some(kept) => kept,
            None => Trace::record(root, iq, *pruning, only, &stop)?,
        };
        Ok(self.0.insert(trace))
    }
}
