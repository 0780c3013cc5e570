//! Making puzzles from the engine's games against itself.

use std::collections::HashSet;

use fastrand::Rng;
use narabe_engine::solve::Method;
use narabe_engine::{Engine, Level, Request, Watch};
use narabe_rules::{Game, Position, Side, Variant};

use super::finder::FEWEST_MOVES;
use super::{Finder, Grade, Puzzle};

/// The nodes for a move of a game. Weak players leave many wins on the board.
const GAME_NODES: u64 = 1_000;
/// The nodes for each proof. A puzzle that needs more is not one for a person.
const PROOF_NODES: u64 = 4_000;
/// Past this many stones, a board is more clutter than puzzle.
const MOST_STONES: usize = 70;
/// After this many games in a row without a puzzle, any grade will do; after as many more, the
/// game is taken to have no puzzles.
const PATIENCE: usize = 1_000;

/// Makes so many puzzles, each with one winning first move, and no two from one game. They are
/// spread evenly over the grades, a third of them by threats, and come the easiest first.
///
/// The same seed gives the same puzzles on every machine. `progress` is told how many there are
/// after each game. There are fewer if the watch is stopped, or if the board has no room for them.
pub fn make(
    variant: Variant,
    count: usize,
    seed: u64,
    watch: &dyn Watch,
    progress: &mut dyn FnMut(usize),
) -> Vec<Puzzle> {
    let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::new(1, 1 << 20));
    let (mut order, mut puzzles, mut ids) = (Order::of(count), Vec::new(), HashSet::new());
    let mut barren = if variant.connect() == 5 { 0 } else { usize::MAX };
    while puzzles.len() < count && barren < 2 * PATIENCE && !watch.stopped() {
        let game = self_play(&mut engine, variant, &mut rng, watch);
        let wants = |method, grade| barren >= PATIENCE || order.wants(method, grade);
        match best_of(game, &wants, watch).filter(|puzzle| ids.insert(puzzle.id())) {
            Some(puzzle) => {
                order.fill(&puzzle);
                puzzles.push(puzzle);
                barren = if barren >= PATIENCE { PATIENCE } else { 0 };
            }
            None => barren += 1,
        }
        progress(puzzles.len());
    }
    puzzles.sort_by_key(Puzzle::moves);
    puzzles
}

/// The kinds of puzzle that are still wanted.
struct Order(Vec<(Method, Grade)>);

impl Order {
    fn of(count: usize) -> Order {
        let kind = |number: usize| {
            let grade = Grade::ALL[number % Grade::ALL.len()];
            // In three moves there is no time for a threat that is not a four.
            let by_threats = grade != Grade::Beginner && number / Grade::ALL.len() % 5 % 2 == 1;
            (if by_threats { Method::Threats } else { Method::Fours }, grade)
        };
        Order((0..count).map(kind).collect())
    }

    fn wants(&self, method: Method, grade: Grade) -> bool {
        self.0.contains(&(method, grade))
    }

    fn fill(&mut self, puzzle: &Puzzle) {
        if let Some(at) = self.0.iter().position(|&it| it == (puzzle.method(), puzzle.grade())) {
            self.0.swap_remove(at);
        }
    }
}

/// A game between two levels, from a few stones scattered about the centre.
fn self_play(engine: &mut Engine, variant: Variant, rng: &mut Rng, watch: &dyn Watch) -> Game {
    let (mut game, centre) = (Game::new(variant), variant.size().centre());
    for _ in 0..rng.usize(2..=5) {
        let near =
            Vec::from_iter(game.position().legal_points().filter(|it| it.distance(centre) <= 3));
        rng.choice(near).and_then(|point| game.play(point).ok());
    }
    let mut request = Request::default();
    (request.nodes, request.seed) = (Some(GAME_NODES), Some(rng.u64(..)));
    let levels = Side::BOTH.map(|_| Level::new(rng.i64(3..=7)).expect("these are levels"));
    engine.clear();
    while game.outcome().is_none() && game.moves().len() < MOST_STONES {
        request.level = levels[game.to_move() as usize];
        let turn = engine.think(game.position(), &request, watch, &mut |_| {}).best();
        if game.play(turn).is_err() {
            break;
        }
    }
    game
}

/// The game's hardest puzzle of a kind that is wanted.
fn best_of(
    mut game: Game,
    wants: &dyn Fn(Method, Grade) -> bool,
    watch: &dyn Watch,
) -> Option<Puzzle> {
    let mut finder = Finder::new(PROOF_NODES);
    let wants_threats = Grade::ALL.into_iter().any(|grade| wants(Method::Threats, grade));
    let mut puzzle_at = |position: &Position| match wants_threats {
        true => finder.puzzle(position, watch),
        false => finder.puzzle_by(position, Method::Fours, watch),
    };
    let mut puzzles = Vec::new();
    while game.undo().is_some() {
        puzzles.extend(puzzle_at(game.position()));
    }
    puzzles.retain(|it| it.moves() >= FEWEST_MOVES && wants(it.method(), it.grade()));
    puzzles.sort_by_key(|puzzle| (puzzle.method() == Method::Threats, puzzle.grade()));
    puzzles.into_iter().rfind(|puzzle| finder.has_one_answer(puzzle, watch))
}
