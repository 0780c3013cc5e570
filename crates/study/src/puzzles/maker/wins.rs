//! A game's best win, made sparse.

use fastrand::Rng;
use narabe_engine::Timer;
use narabe_engine::solve::ProofMethod;
use narabe_rules::{Move, Point, Position};

use super::order::Order;
use super::thinning::{stones_by_remoteness, thinned, without_one};
use super::{FINAL_NODES, GLANCE_NODES, PROOF_NODES, is_within, shortlist, target};
use crate::puzzles::finder::FEWEST_MOVES;
use crate::puzzles::{Finder, Grade, Puzzle};
use crate::review::shapes::after;

/// Wins by threats are costly to rule out, so they are sought only on boards as sparse as this.
const MOST_STONES_FOR_THREATS: usize = 32;
const FEWEST_STONES: usize = 8;
/// Later wins of a game are mostly the same ones, with more clutter.
const MOST_CANDIDATES: usize = 12;
/// How many second answers are played out.
const MOST_COOKS: usize = 3;

/// A puzzle of a kind that is wanted, with one winning first move.
pub(super) fn best_of(
    game: &[Position],
    order: &Order,
    rng: &mut Rng,
    timer: &dyn Timer,
) -> Option<Puzzle> {
    let mut finder = Finder::new(GLANCE_NODES);
    let mut candidates = Vec::new();
    let wants_threats = order.wants_threats();
    for position in game.iter().filter(|it| it.stone_count() >= FEWEST_STONES) {
        let mut puzzle = finder.puzzle_by(position, ProofMethod::Fours, timer);
        if puzzle.is_none() && wants_threats && position.stone_count() <= MOST_STONES_FOR_THREATS {
            puzzle = finder.puzzle_by(position, ProofMethod::Threats, timer);
        }
        candidates.extend(puzzle.filter(|it| it.solution().len() > 1));
        if candidates.len() == MOST_CANDIDATES {
            break;
        }
    }
    shortlist(candidates, order).find_map(|puzzle| polished(puzzle, order, rng, timer))
}

/// Thins a puzzle, and then mends its cooks, the other winning first moves, as a composer would.
fn polished(mut puzzle: Puzzle, order: &Order, rng: &mut Rng, timer: &dyn Timer) -> Option<Puzzle> {
    let mut finder = Finder::new(PROOF_NODES);
    let mut prover = Finder::new(FINAL_NODES);
    let defender = puzzle.position().to_move().opponent();
    for _ in 0..=MOST_COOKS {
        let (method, length) = (puzzle.method(), puzzle.solution().len());
        let must_be_urgent =
            Grade::of_length(puzzle.moves()) == Grade::Beginner && method == ProofMethod::Fours;
        let mut check = |position: &Position| {
            let same = finder.puzzle_by(position, method, timer)?;
            let is_same = same.solution().len() == length
                && (method == ProofMethod::Fours
                    || !finder.has_win(position, ProofMethod::Fours, timer))
                && (!must_be_urgent || is_urgent(&mut finder, position, timer));
            is_same.then_some(same)
        };
        let mut thin = thinned(check(puzzle.position())?, target(&puzzle, rng), &mut check);
        is_within(&thin, 0).then_some(())?;
        let mut spare = stones_by_remoteness(&thin, defender);
        let cook = loop {
            let Some(cook) = prover.rival(&thin, timer) else {
                let is_fair = prover.has_one_answer(&thin, timer) && !has_short_cut(&thin, timer);
                return is_fair.then_some(thin);
            };
            // A defender's stone that plays no part is moved into the cook's way.
            let is_legal = |point: &&Point| thin.position().foul(**point, defender).is_none();
            let blocked = cook.iter().take(3).filter(is_legal).find_map(|&point| {
                let mut blocked = thin.position().clone();
                blocked.set(point, Some(defender)).ok()?;
                check(&blocked)
            });
            match blocked.and_then(|blocked| without_one(&blocked, &mut spare, &mut check)) {
                Some(mended) => thin = mended,
                None => break cook,
            }
        };
        // Failing that, the cook is played and answered.
        let [attack, defence, _, ..] = cook[..] else { return None };
        let next = after(&after(thin.position(), attack), defence);
        puzzle = finder.puzzle(&next, timer).filter(|it| order.place_for(it).is_some())?;
    }
    None
}

/// Whether the other side would win if given the move. On a sparse board almost any move might
/// otherwise keep the win, and a beginner could not be told that it is wrong.
fn is_urgent(finder: &mut Finder, position: &Position, timer: &dyn Timer) -> bool {
    let passed = after(position, Move::Pass);
    finder.has_win(&passed, ProofMethod::Fours, timer)
        || Finder::new(GLANCE_NODES).has_win(&passed, ProofMethod::Threats, timer)
}

/// Whether a win by fours would be graded too high, because threats win much sooner.
fn has_short_cut(puzzle: &Puzzle, timer: &dyn Timer) -> bool {
    let by_threats =
        || Finder::new(PROOF_NODES).puzzle_by(puzzle.position(), ProofMethod::Threats, timer);
    puzzle.moves() > FEWEST_MOVES + 1
        && by_threats().is_some_and(|other| other.moves() + 1 < puzzle.moves())
}
