//! Composing a position in which one move holds.
//!
//! A game seldom has one. So a position with a threat is changed a stone at a time, and a change is
//! kept if it leaves fewer defences, or as many and is no easier.

use fastrand::Rng;
use narabe_engine::solve::ProofMethod;
use narabe_engine::{Threat, Timer, survey};
use narabe_rules::{Point, Position};

use super::order::Order;
use super::thinning::{Check, stones_by_remoteness, thinned, without_one};
use super::{FINAL_NODES, GLANCE_NODES, is_within, most_stones, target};
use crate::puzzles::finder::Defences;
use crate::puzzles::{Finder, Grade, Puzzle, Theme};
use crate::review::shapes::after;

/// While a position is composed, only so many of the likeliest moves are tried.
const LIKELY_MOVES: usize = 14;
/// The most defences of a position to start from.
const MOST_DEFENCES: usize = 4;
/// How many of each side's spare stones are moved at the end, and how many places each is tried in.
const QUIET_STONES: usize = 3;
const SPOTS: usize = 5;
/// How many changes are tried.
const CHANGES: usize = 40;

/// A puzzle of a kind that is wanted, in which every move but one is proved to lose.
pub(super) fn best_of(
    game: &[Position],
    order: &Order,
    rng: &mut Rng,
    timer: &dyn Timer,
) -> Option<Puzzle> {
    let (grade, theme) = order.any(rng)?;
    let mut finder =
        Finder::new(if grade >= Grade::Medium { 3 * GLANCE_NODES } else { GLANCE_NODES });
    let mut defences = |position: &Position, most| {
        let found = finder.defences(position, LIKELY_MOVES, most, timer)?;
        let is_wanted = match (theme, found.threat.len().div_ceil(2)) {
            (Some(Theme::BlockFour), moves) => moves == 1,
            (Some(Theme::BlockThree | Theme::WhichEnd), moves) => moves == 2,
            (Some(Theme::Fours), moves) => moves > 2,
            (_, moves) => moves > 1,
        };
        let is_in_reach = Grade::of_length(found.others_lose_in) <= grade;
        (is_wanted && is_in_reach && !found.holds.is_empty()).then_some(found)
    };
    let mut sparse = game.iter().rev().filter(|it| it.stone_count() <= most_stones(grade));
    let (mut position, mut found) =
        sparse.find_map(|it| Some((it.clone(), defences(it, MOST_DEFENCES)?)))?;
    for _ in 0..CHANGES {
        let fits = |it: &Puzzle| is_within(it, 0) && order.place_for(it).is_some();
        if let Some(puzzle) = found.only(&position).filter(fits) {
            let mut check = |position: &Position| {
                let same = defences(position, 1)?.only(position)?;
                (same.moves() == puzzle.moves() && same.themes() == puzzle.themes()).then_some(same)
            };
            let thin = thinned(puzzle.clone(), target(&puzzle, rng), &mut check);
            let thin = quietened(thin, rng, &mut check);
            let mut prover = Finder::new(FINAL_NODES);
            let proved = prover.only_defence(thin.position(), timer)?;
            // With a win of its own in sight, the side to move would be attacking.
            let can_win = prover.has_win(thin.position(), ProofMethod::Threats, timer);
            return (!can_win).then_some(proved);
        }
        let Some(next) = changed(&position, &found.threat, rng) else { continue };
        let is_better = |it: &Defences| {
            it.holds.len() < found.holds.len() || it.others_lose_in >= found.others_lose_in
        };
        if let Some(better) = defences(&next, found.holds.len()).filter(is_better) {
            (position, found) = (next, better);
        }
    }
    None
}

/// Leaves the attacker little to work with after the move that holds, so that the solver can rule
/// every win out: spare stones of the attacker's go where they build nothing, and the defender's
/// go onto the attacker's best points.
fn quietened(mut puzzle: Puzzle, rng: &mut Rng, check: &mut Check) -> Puzzle {
    let defender = puzzle.position().to_move();
    let attacker = defender.opponent();
    for side in [attacker, defender] {
        let mut spare = stones_by_remoteness(&puzzle, side);
        for _ in 0..QUIET_STONES {
            let Some(without) = without_one(&puzzle, &mut spare, check) else { break };
            let position = without.position();
            let mut spots = Vec::new();
            for it in survey(&after(position, without.solution()[0])) {
                let is_near = || position.stones().any(|(stone, _)| stone.distance(it.point) == 1);
                let theirs = it.threat[attacker] as u32;
                let merit = if side == defender { theirs } else { u32::from(theirs == 0) };
                let is_legal = || position.foul(it.point, side).is_none();
                if merit > 0 && it.threat[defender] < Threat::Four && is_near() && is_legal() {
                    spots.push((merit * 16 + rng.u32(..16), it.point));
                }
            }
            spots.sort_unstable();
            let moved = spots.iter().rev().take(SPOTS).find_map(|&(_, point)| {
                let mut position = position.clone();
                position.set(point, Some(side)).ok()?;
                check(&position)
            });
            puzzle = moved.unwrap_or(puzzle);
        }
    }
    puzzle
}

/// The position with one stone moved to where it builds something, near the threat.
fn changed(position: &Position, threat: &[Point], rng: &mut Rng) -> Option<Position> {
    let (stone, side) = position.stones().nth(rng.u32(..position.stone_count() as u32) as usize)?;
    let mut next = position.clone();
    next.set(stone, None).ok()?;
    let mut spots = survey(&next);
    spots.retain(|it| {
        (Threat::Two..=Threat::ThreeTwo).contains(&it.threat[side])
            && threat.iter().any(|point| point.distance(it.point) <= 3)
    });
    let spot = spots.get(rng.u32(..spots.len().max(1) as u32) as usize)?;
    next.set(spot.point, Some(side)).ok()?;
    Some(next)
}
