//! The engine's next action under any opening rule.
//!
//! While the opponent may still swap, the engine leaves the game even. Once the colours are
//! settled, it plays to win.

use fastrand::Rng;
use narabe_rules::opening::{Action, Ask, Choice, Opening, OpeningRule, Zone};
use narabe_rules::{Point, Side};

use super::balance::{self, distance};
use super::fifths::FifthScores;
use super::judge::{Judge, after};
use super::nearby::{nearby, sample};
use crate::{Engine, Request, Score, Timer};

/// The most fifth moves that the engine names.
const MOST_FIFTHS: usize = 8;
/// How many third moves, and how many fourth moves, of a renju opening are followed to move 5.
const THIRD_MOVES: usize = 6;
const FOURTH_MOVES: usize = 4;
/// Within this many points of even, a swap2 opening gives no reason to prefer a colour.
const LEVEL_MARGIN: u32 = 20;

/// The action that the engine takes as the opening's actor, unless the opening is over.
/// [`Opening::act`] always accepts it.
///
/// The request gives the level, the seed that varies the openings laid, and the limits. Its time
/// is for the player's whole turn, counted on `timer`: an action that others may follow, such as
/// one of several offers, leaves them their share.
///
/// ```
/// use narabe_engine::{Engine, Request, Stopwatch, opening::decide};
/// use narabe_rules::Variant;
/// use narabe_rules::opening::{Opening, OpeningRule};
///
/// let mut engine = Engine::default();
/// let mut request = Request::default();
/// request.nodes = Some(5_000);
/// let mut opening = Opening::new(OpeningRule::Swap2, Variant::GOMOKU)?;
/// while let Some(action) = decide(&mut engine, &opening, &request, &Stopwatch::start()) {
///     opening.act(action)?;
/// }
/// assert!(opening.is_over());
/// # Ok::<(), narabe_rules::opening::OpeningError>(())
/// ```
pub fn decide(
    engine: &mut Engine,
    opening: &Opening,
    request: &Request,
    timer: &dyn Timer,
) -> Option<Action> {
    decide_by(Judge::new(engine, request, timer), opening, request.seed.unwrap_or(0))
}

pub(super) fn decide_by(mut judge: Judge<'_>, opening: &Opening, seed: u64) -> Option<Action> {
    // Each step of an opening draws from a stream of its own.
    let mut seeds = Rng::with_seed(seed);
    let rng = &mut (0..=opening.history().len()).map(|_| seeds.fork()).last()?;
    let position = opening.position();
    Some(match opening.ask()? {
        Ask::Stone { zone, .. } => Action::Place(stone(judge, opening, zone, rng)?),
        Ask::Choice(choices) => Action::Choose(choose(judge.part(2), opening, choices, rng)),
        Ask::Number { most } => {
            let most = most.min(MOST_FIFTHS);
            Action::Name(FifthScores::search(judge, position, most).fairest(1..=most).1)
        }
        Ask::Offer { number, of } => {
            let points = nearby(position, opening.allowed_points(), 2, 1);
            Action::Offer(judge.part(of + 1 - number).best(position, points, 1).first()?.0)
        }
        Ask::Keep => {
            // Half of the time is left for move 6.
            let for_black = |judge: Judge<'_>, point| -judge.score(&after(position, point));
            Action::Keep(judge.part(2).least(opening.offered(), for_black)?.1)
        }
        _ => *opening.allowed_actions().first()?,
    })
}

fn stone(mut judge: Judge<'_>, opening: &Opening, zone: Zone, rng: &mut Rng) -> Option<Point> {
    use OpeningRule::{Rif, Soosorv8, Swap2, Yamaguchi};
    let position = opening.position();
    let allowed = opening.allowed_points();
    let number = position.stone_count() + 1;
    let counts = opening.fifth_moves().map_or(1..=MOST_FIFTHS, |count| count..=count);
    let fifths = |judge: Judge<'_>, point| {
        FifthScores::search(judge, &after(position, point), *counts.end())
    };
    match (opening.rule(), number) {
        _ if allowed.len() == 1 => Some(allowed[0]),
        (Rif | Yamaguchi | Soosorv8, 3 | 4) => {
            // Some of the time is left for naming a number.
            let names = matches!((opening.rule(), number), (Yamaguchi, 3) | (Soosorv8, 4));
            let mut judge = judge.part(if names { 2 } else { 1 });
            let points = if number == 3 {
                sample(position, allowed, THIRD_MOVES, rng)
            } else {
                let near = sample(position, nearby(position, allowed, 2, 1), usize::MAX, rng);
                judge.part(4).best(position, near, FOURTH_MOVES).iter().map(|line| line.0).collect()
            };
            let cost = |judge: Judge<'_>, point| match fifths(judge, point) {
                fifths if opening.may_yet_swap() => fifths.fairest(counts.clone()).0 as i32,
                fifths => fifths.when_offering(*counts.end()).points(),
            };
            Some(judge.least(&points, cost)?.1)
        }
        _ if !opening.may_yet_swap() => {
            let only =
                if zone == Zone::Anywhere { vec![] } else { nearby(position, allowed, 2, 24) };
            Some(judge.best(position, only, 1).first()?.0)
        }
        (_, 1) => {
            // Openings are laid anywhere but on the rim, where a stone is hardly in play.
            let size = position.size();
            let inside = |point: &Point| {
                (1..size.width() - 1).contains(&point.column())
                    && (1..size.height() - 1).contains(&point.row())
            };
            rng.choice(Vec::from_iter(allowed.into_iter().filter(inside)))
        }
        (_, 2) => rng.choice(nearby(position, allowed, 2, 1)),
        (Swap2, 4) => Some(balance::pair(judge.part(2), position, allowed, Score::EVEN, rng)?[0]),
        _ => Some(balance::single(judge, position, allowed, Score::EVEN, rng)?.1),
    }
}

fn choose(judge: Judge<'_>, opening: &Opening, choices: &[Choice], rng: &mut Rng) -> Choice {
    let position = opening.position();
    // Before a number is named, White can ask for the most.
    let count = opening.fifth_moves().or((opening.rule() == OpeningRule::Soosorv8).then_some(8));
    let for_black = if choices.contains(&Choice::OfferTen) {
        let fifths = FifthScores::search(judge, position, 10);
        if fifths.when_offering(10) > Score::EVEN {
            return Choice::OfferTen;
        }
        fifths.when_offering(1)
    } else if let Some(count) = count {
        FifthScores::search(judge, position, count).when_offering(count)
    } else if position.to_move() == Side::Black {
        judge.score(position)
    } else {
        -judge.score(position)
    };
    let wanted = if for_black > Score::EVEN { Side::Black } else { Side::White };
    let level = distance(for_black, Score::EVEN) <= LEVEL_MARGIN;
    if level && choices.contains(&Choice::AddTwo) && rng.bool() {
        // The opener may have prepared these three stones, and two more spoil that preparation.
        Choice::AddTwo
    } else if wanted == opening.side_of(opening.actor()) {
        Choice::Stay
    } else {
        Choice::Swap
    }
}
