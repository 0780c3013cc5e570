//! A plain, full-width judge of wins. It knows only the referee.

use std::collections::{HashMap, HashSet};

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Direction, Point, Position};

fn with(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.place(point);
    next
}

pub(crate) fn passed(position: &Position) -> Position {
    let mut next = position.clone();
    next.set_to_move(position.to_move().opponent());
    next
}

fn is_legal(position: &Position, point: Point) -> bool {
    position.is_empty(point) && position.foul(point, position.to_move()).is_none()
}

fn has_five(position: &Position) -> bool {
    position.empty_points().any(|point| position.wins(point, position.to_move()))
}

/// The points where the player of `last` now makes five along one of its lines.
fn fives_after(position: &Position, last: Point) -> Vec<Point> {
    let size = position.size();
    let side = position.to_move().opponent();
    let lines =
        Direction::ALL.into_iter().flat_map(|line| (-4..=4).map(move |steps| (line, steps)));
    let wins = |&(point, line): &(Point, Direction)| {
        position.is_empty(point) && position.wins_along(point, side, line)
    };
    let points = lines.filter_map(|(line, steps)| Some((size.step(last, line, steps)?, line)));
    points.filter(wins).map(|(point, _)| point).collect()
}

/// Whether every legal reply leaves one of `fives` standing, or a position that is `won`.
fn every_reply_loses(
    position: &Position,
    fives: &[Point],
    mut won: impl FnMut(&Position) -> bool,
) -> bool {
    !position.is_full()
        && !has_five(position)
        && position.empty_points().all(|reply| {
            let next = with(position, reply);
            fives.iter().any(|&five| five != reply && next.wins(five, next.to_move()))
                || !is_legal(position, reply)
                || won(&next)
        })
}

/// Whether these very moves win in this order, each as a four, whatever the replies.
fn fours_win(position: &Position, moves: &[Point]) -> bool {
    let Some((&first, rest)) = moves.split_first() else { return false };
    is_legal(position, first)
        && (position.wins(first, position.to_move()) || {
            let next = with(position, first);
            let fives = fives_after(&next, first);
            !fives.is_empty() && every_reply_loses(&next, &fives, |next| fours_win(next, rest))
        })
}

/// Finds wins by trying every move.
#[derive(Default)]
pub(crate) struct PlainSearch(HashMap<(Position, ProofMethod), bool>);

impl PlainSearch {
    pub(crate) fn wins(&mut self, position: &Position, method: ProofMethod) -> bool {
        if let Some(&wins) = self.0.get(&(position.clone(), method)) {
            return wins;
        }
        let wins = has_five(position)
            || position.empty_points().any(|point| {
                let next = with(position, point);
                let fives = fives_after(&next, point);
                let threatens = !fives.is_empty()
                    || method == ProofMethod::Threats
                        && self.wins(&passed(&next), ProofMethod::Fours);
                threatens
                    && is_legal(position, point)
                    && every_reply_loses(&next, &fives, |next| self.wins(next, method))
            });
        self.0.insert((position.clone(), method), wins);
        wins
    }
}

/// Replays a whole proof: the attacker's moves come from `advise`, which gives a winning line or
/// nothing, and every reply is tried. Gives the number of positions at which it took advice.
pub(crate) fn replay(
    position: &Position,
    method: ProofMethod,
    advise: &mut dyn FnMut(&Position, ProofMethod) -> Vec<Point>,
) -> usize {
    let mut won = HashSet::new();
    replay_from(position, method, advise, &mut won);
    won.len()
}

fn replay_from(
    position: &Position,
    method: ProofMethod,
    advise: &mut dyn FnMut(&Position, ProofMethod) -> Vec<Point>,
    won: &mut HashSet<Position>,
) {
    if has_five(position) || !won.insert(position.clone()) {
        return;
    }
    let line = advise(position, method);
    assert!(
        line.first().is_some_and(|&first| is_legal(position, first)),
        "{line:?} in {position:?}"
    );
    let next = with(position, line[0]);
    let fives = fives_after(&next, line[0]);
    // Most replies change nothing, and the threatened fours are checked against each as they stand.
    let mut threat = Vec::new();
    if fives.is_empty() {
        threat.extend(advise(&passed(&next), ProofMethod::Fours).into_iter().step_by(2));
        assert!(method == ProofMethod::Threats && !threat.is_empty(), "{line:?} in {position:?}");
    }
    let holds = every_reply_loses(&next, &fives, |next| {
        if !fours_win(next, &threat) {
            replay_from(next, method, advise, won);
        }
        true
    });
    assert!(holds, "{line:?} is answered by five in {position:?}");
}
