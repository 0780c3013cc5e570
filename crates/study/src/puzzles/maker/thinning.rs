//! Taking away the stones that play no part.

use narabe_rules::{Point, Position, Side};

use crate::puzzles::Puzzle;

/// Whether a position is still the same puzzle.
pub(super) type Check<'a> = dyn FnMut(&Position) -> Option<Puzzle> + 'a;

/// Removes stones, the farthest from the action first, until `target` are left or none can go.
/// A black one and a white one go together, so the position could still arise in a game.
pub(super) fn thinned(mut puzzle: Puzzle, target: usize, check: &mut Check) -> Puzzle {
    let mut spare = Side::BOTH.map(|side| stones_by_remoteness(&puzzle, side));
    while puzzle.position().stone_count() > target {
        let [black, white] = &mut spare;
        let half = without_one(&puzzle, black, check);
        let Some(whole) = half.and_then(|half| without_one(&half, white, check)) else { break };
        puzzle = whole;
    }
    puzzle
}

/// A side's stones, the farthest from the action last.
pub(super) fn stones_by_remoteness(puzzle: &Puzzle, side: Side) -> Vec<(usize, Point)> {
    let action = [puzzle.solution(), puzzle.threat()].concat();
    let remoteness = |point: Point| {
        let distances = action.iter().map(|other| other.distance(point));
        distances.clone().min().unwrap_or(0) * action.len() + distances.sum::<usize>()
    };
    let own = puzzle.position().stones().filter(|it| it.1 == side);
    let mut own = Vec::from_iter(own.map(|(point, _)| (remoteness(point), point)));
    own.sort_unstable();
    own
}

/// The puzzle without the last of `spare` that can go. Those that cannot are not tried again.
pub(super) fn without_one(
    puzzle: &Puzzle,
    spare: &mut Vec<(usize, Point)>,
    check: &mut Check,
) -> Option<Puzzle> {
    std::iter::from_fn(|| spare.pop()).find_map(|(_, point)| {
        let mut position = puzzle.position().clone();
        position.set(point, None).ok()?;
        check(&position)
    })
}
