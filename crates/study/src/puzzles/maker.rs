//! Making puzzles from the engine's games against itself.

use std::collections::HashSet;

use fastrand::Rng;
use narabe_engine::solve::ProofMethod;
use narabe_engine::{Engine, Level, Request, Threat, Timer, survey};
use narabe_rules::{Game, Move, PerSide, Position, Side, Variant};

use super::finder::FEWEST_MOVES;
use super::{Finder, Grade, Puzzle};
use crate::review::shapes::{after, winning_point};

/// The nodes for a move of a game. Weak players leave many wins on the board.
const GAME_NODES: u64 = 1_000;
/// The nodes for each proof. A puzzle that needs more is not one for a person.
const PROOF_NODES: u64 = 4_000;
/// How many moves are tried in place of a defence.
const SLIPS: usize = 12;
/// Past this many stones, a board is more clutter than puzzle.
const MOST_STONES: usize = 70;
/// After this many games in a row without a puzzle, any grade will do; after as many more, the
/// game is taken to have no puzzles.
const PATIENCE: usize = 1_000;

/// Makes so many puzzles, each with one winning first move, and no two from one game. They are
/// spread over the grades, at least a quarter of them by threats, and come the easiest first.
///
/// The same seed gives the same puzzles on every machine. `progress` is told how many there are
/// after each game. There are fewer if the timer is stopped, or if the board has no room for them.
pub fn make(
    variant: Variant,
    count: usize,
    seed: u64,
    timer: &dyn Timer,
    progress: &mut dyn FnMut(usize),
) -> Vec<Puzzle> {
    let mut rng = Rng::with_seed(seed);
    let mut engine = Engine::new(1, 1 << 20);
    let mut order = Order::of(count);
    let mut puzzles = Vec::new();
    let mut ids = HashSet::new();
    let mut barren = if variant.connect() == 5 { 0 } else { usize::MAX };
    while puzzles.len() < count && barren < 2 * PATIENCE && !timer.stopped() {
        let game = self_play(&mut engine, variant, &mut rng, timer);
        let wants = |puzzle: &Puzzle| barren >= PATIENCE || order.place_for(puzzle).is_some();
        match best_of(game, &wants, timer).filter(|puzzle| ids.insert(puzzle.id())) {
            Some(puzzle) => {
                if let Some(place) = order.place_for(&puzzle) {
                    order.0.swap_remove(place);
                }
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

/// The kinds of puzzle that are still wanted: a grade, and perhaps a method.
struct Order(Vec<(Grade, Option<ProofMethod>)>);

impl Order {
    fn of(count: usize) -> Order {
        use Grade::{Beginner, Easy, Hard, Master, Medium};
        const THREATS: Option<ProofMethod> = Some(ProofMethod::Threats);
        // The rarest kinds come last, so that a few puzzles are quickly made.
        #[rustfmt::skip]
        const ROUND: [(Grade, Option<ProofMethod>); 20] = [
            (Beginner, None), (Easy, None), (Medium, None), (Hard, None), (Easy, THREATS),
            (Beginner, None), (Easy, None), (Medium, None), (Medium, THREATS), (Beginner, None),
            (Hard, None), (Easy, None), (Medium, None), (Beginner, None), (Hard, THREATS),
            (Easy, THREATS), (Medium, None), (Medium, THREATS), (Hard, None), (Master, None),
        ];
        Order(ROUND.into_iter().cycle().take(count).collect())
    }

    fn place_for(&self, puzzle: &Puzzle) -> Option<usize> {
        let place = |method| self.0.iter().position(|&kind| kind == (puzzle.grade(), method));
        place(Some(puzzle.method())).or_else(|| place(None))
    }
}

/// A game between two levels, from a few stones scattered about the centre.
fn self_play(engine: &mut Engine, variant: Variant, rng: &mut Rng, timer: &dyn Timer) -> Game {
    let mut game = Game::new(variant);
    let centre = variant.size().centre();
    for _ in 0..rng.usize(2..=5) {
        let near =
            Vec::from_iter(game.position().legal_points().filter(|it| it.distance(centre) <= 3));
        rng.choice(near).and_then(|point| game.play(point).ok());
    }
    let mut request = Request::default();
    request.nodes = Some(GAME_NODES);
    request.seed = Some(rng.u64(..));
    let levels = Side::BOTH.map(|_| Level::new(rng.i64(4..=7)).expect("these are levels"));
    engine.clear();
    while game.outcome().is_none() && game.moves().len() < MOST_STONES {
        request.level = levels[game.to_move() as usize];
        let turn = engine.think(game.position(), &request, timer, &mut |_| {}).best();
        if game.play(turn).is_err() {
            break;
        }
    }
    game
}

/// The game's hardest puzzle of a kind that is wanted.
fn best_of(mut game: Game, wants: &dyn Fn(&Puzzle) -> bool, timer: &dyn Timer) -> Option<Puzzle> {
    let mut finder = Finder::new(PROOF_NODES);
    let mut puzzles = Vec::new();
    // Threats are costly to rule out, so they are sought only just before another win.
    let mut wins_later = PerSide::new(true, true);
    while game.undo().is_some() {
        let position = game.position();
        let side = game.to_move();
        if winning_point(position, side.opponent()).is_some() {
            continue;
        }
        let puzzle = match wins_later[side] {
            true => finder.puzzle(position, timer),
            false => finder.puzzle_by(position, ProofMethod::Fours, timer),
        };
        wins_later[side] = puzzle.is_some();
        match puzzle {
            Some(puzzle) => puzzles.push(puzzle),
            None => puzzles.extend(after_slips(&mut finder, position, timer)),
        }
    }
    puzzles.retain(|puzzle| puzzle.moves() >= FEWEST_MOVES);
    puzzles.sort_by_key(|puzzle| (puzzle.grade(), puzzle.method() == ProofMethod::Fours));
    puzzles.into_iter().rev().find_map(|puzzle| narrowed(&mut finder, puzzle, wants, timer))
}

/// Plays the other winning moves, such as spare fours, with their answers, until one win is left.
fn narrowed(
    finder: &mut Finder,
    mut puzzle: Puzzle,
    wants: &dyn Fn(&Puzzle) -> bool,
    timer: &dyn Timer,
) -> Option<Puzzle> {
    while puzzle.moves() >= FEWEST_MOVES && wants(&puzzle) {
        let Some(rival) = finder.rival(&puzzle, timer) else {
            return (!has_short_cut(finder, &puzzle, timer)).then_some(puzzle);
        };
        let [attack, defence, _, ..] = rival[..] else { return None };
        puzzle = finder.puzzle(&after(&after(puzzle.position(), attack), defence), timer)?;
    }
    None
}

/// Where the side to move faces a win by fours, the wins that follow its likeliest wrong moves.
fn after_slips(finder: &mut Finder, position: &Position, timer: &dyn Timer) -> Vec<Puzzle> {
    let threat = finder.puzzle_by(&after(position, Move::Pass), ProofMethod::Fours, timer);
    if threat.is_none_or(|threat| threat.moves() < FEWEST_MOVES) {
        return Vec::new();
    }
    let side = position.to_move();
    let mut moves = survey(position);
    moves.retain(|it| it.threat[side] < Threat::Four && position.foul(it.point, side).is_none());
    moves.sort_by_key(|it| -it.worth[side] - it.worth[side.opponent()]);
    let slips = moves.iter().take(SLIPS).map(|it| after(position, it.point));
    slips.filter_map(|next| finder.puzzle_by(&next, ProofMethod::Fours, timer)).collect()
}

/// Whether a win by fours would be graded too high, because threats win much sooner.
fn has_short_cut(finder: &mut Finder, puzzle: &Puzzle, timer: &dyn Timer) -> bool {
    let mut by_threats = || finder.puzzle_by(puzzle.position(), ProofMethod::Threats, timer);
    puzzle.moves() > FEWEST_MOVES + 1
        && by_threats().is_some_and(|other| other.moves() + 1 < puzzle.moves())
}
