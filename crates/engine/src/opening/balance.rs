//! Stones that leave a position even.

use fastrand::Rng;
use narabe_rules::{Point, Position};

use super::judge::{Judge, after};
use super::nearby::{nearby, sample};
use crate::{Engine, Request, Score, Timer};

/// A side that is ahead must waste a stone to make things even, so some far points are tried too.
const NEAR_POINTS: usize = 32;
const FAR_POINTS: usize = 12;
const FAR_REACH: usize = 6;
/// How many points of the first, shallow search are searched again.
const FINALISTS: usize = 5;
/// How many first moves of a pair are tried among the best, and again at random.
const FIRST_MOVES: usize = 2;

/// A move and the reply to it that leave the mover's score nearest to the request's `balance`, or
/// to even. There is none where two more moves cannot be made. The first move is not a barred one.
pub fn balance_two(
    engine: &mut Engine,
    position: &Position,
    request: &Request,
    timer: &dyn Timer,
) -> Option<[Point; 2]> {
    let mut rng = Rng::with_seed(request.seed.unwrap_or(0));
    let points = position.legal_points().filter(|point| !request.barred.contains(point)).collect();
    let target = request.balance.unwrap_or(Score::EVEN);
    pair(Judge::new(engine, request, timer), position, points, target, &mut rng)
}

/// One of `points`, and a reply, that leave the mover's score nearest to `target`.
pub(super) fn pair(
    mut judge: Judge<'_>,
    position: &Position,
    mut points: Vec<Point>,
    target: Score,
    rng: &mut Rng,
) -> Option<[Point; 2]> {
    points.retain(|&point| !position.wins(point, position.to_move()));
    let near = Some(nearby(position, points, 2, 1)).filter(|near| !near.is_empty())?;
    let mut firsts = sample(position, near.clone(), FIRST_MOVES, rng);
    firsts.extend(judge.part(8).best(position, near, FIRST_MOVES).iter().map(|&(point, _)| point));
    let best = judge.least(&firsts, |judge, first| {
        let next = after(position, first);
        let reply = single(judge, &next, next.legal_points().collect(), -target, rng);
        reply.map_or((u32::MAX, None), |(distance, reply)| (distance, Some(reply)))
    });
    let ((_, reply), first) = best?;
    Some([first, reply?])
}

/// The one of `points` that leaves the mover's score nearest to `target`, and by how much it
/// misses.
pub(super) fn single(
    mut judge: Judge<'_>,
    position: &Position,
    points: Vec<Point>,
    target: Score,
    rng: &mut Rng,
) -> Option<(u32, Point)> {
    let near = nearby(position, points.iter().copied(), 2, 1);
    let mut far = nearby(position, points, FAR_REACH, 1);
    far.retain(|point| !near.contains(point));
    let mut tried = sample(position, near, NEAR_POINTS, rng);
    tried.extend(sample(position, far, FAR_POINTS, rng));
    let lines = Some(tried.len()).filter(|&lines| lines > 0)?;
    let mut rough = judge.part(2).best(position, tried, lines);
    rough.sort_by_key(|&(_, score)| distance(score, target));
    let finalists = Vec::from_iter(rough.iter().take(FINALISTS).map(|&(point, _)| point));
    // These are scored for the next player, who will choose a colour by that score.
    let distance_after =
        |judge: Judge<'_>, point| distance(-judge.score(&after(position, point)), target);
    judge.least(&finalists, distance_after)
}

/// How far a score is from its target.
pub(super) fn distance(score: Score, target: Score) -> u32 {
    score.points().abs_diff(target.points())
}
