//! What each lesson's text says of its positions.

use narabe_engine::{Engine, Request, Threat, survey};
use narabe_players::threat_at;
use narabe_rules::{Foul, Move};

use super::*;
use crate::review::shapes::winning_point;

/// Whether the lesson's claim holds of a position, whose right first moves these are.
pub(super) fn hold(lesson: &str, attempt: &Attempt, right: &[Point]) -> bool {
    let position = attempt.game().position();
    let us = position.to_move();
    let them = us.opponent();
    let where_makes = |side: Side, threat: Threat| {
        let prospects = survey(position).into_iter();
        Vec::from_iter(prospects.filter(|it| it.threat[side] == threat).map(|it| it.point))
    };
    let can = |side, threat| !where_makes(side, threat).is_empty();
    let all_make =
        |fits: &dyn Fn(Threat) -> bool| right.iter().all(|&it| fits(threat_at(position, it, us)));
    let is_four = |threat| matches!(threat, Threat::Four | Threat::FourTwo);
    let is_three = |threat| matches!(threat, Threat::Three | Threat::ThreeTwo);
    let wins_after = |turn: Move, by| status(&after(position, turn), by) == ProofStatus::Win;
    let own_moves = || finish(attempt.clone()).game().moves().len().div_ceil(2);
    match lesson {
        "five" => right == where_makes(us, Threat::Five),
        "block" => right == where_makes(them, Threat::Five),
        "win-first" => {
            let side = if can(us, Threat::Five) { us } else { them };
            can(them, Threat::Five) && right == where_makes(side, Threat::Five)
        }
        "four" => all_make(&is_four),
        "open-four" => right == where_makes(us, Threat::OpenFour) && own_moves() == 2,
        "open-three" => all_make(&is_three),
        // Only its gap makes an open four of a split three.
        "split-three" => right.iter().all(|&point| {
            let next = survey(&after(position, point));
            next.iter().filter(|it| it.threat[us] == Threat::OpenFour).count() == 1
        }),
        "stop-three" | "closed-three" => {
            let is_next_to = |&it: &Point| {
                position.stones().any(|(at, side)| side == them && at.distance(it) == 1)
            };
            let fours = survey(position).into_iter().filter(|it| is_four(it.threat[them]));
            let has_closed_three = fours.filter(|it| !right.contains(&it.point)).count() >= 2;
            can(them, Threat::OpenFour)
                && right.iter().all(is_next_to)
                && (lesson == "stop-three" || has_closed_three)
        }
        "race" => {
            let is_faster = can(us, Threat::OpenFour) && !can(them, Threat::Five);
            wins_after(Move::Pass, ProofMethod::Fours) && is_faster == (attempt.goal != Goal::Hold)
        }
        "double-three" => right == where_makes(us, Threat::DoubleThree) && own_moves() == 3,
        "four-three" => right == where_makes(us, Threat::FourThree) && own_moves() == 3,
        "double-four" => right == where_makes(us, Threat::DoubleFour) && own_moves() == 2,
        "stop-fork" => {
            let forks = [Threat::DoubleThree, Threat::FourThree, Threat::DoubleFour];
            !can(them, Threat::OpenFour) && forks.into_iter().any(|fork| can(them, fork))
        }
        "which-end" => {
            let mut ends = where_makes(them, Threat::OpenFour);
            ends.retain(|end| !right.contains(end));
            right.len() == 1 && ends.len() == 1 && wins_after(ends[0].into(), ProofMethod::Fours)
        }
        "counter-four" => all_make(&is_four) && own_moves() >= 2,
        "fours" => can(them, Threat::OpenFour) && all_make(&is_four) && own_moves() == 4,
        "more-fours" => all_make(&is_four) && own_moves() >= 5,
        "mind-the-block" => where_makes(us, Threat::FourThree).iter().any(|&point| {
            let next = after(position, point);
            let blocked = after(&next, winning_point(&next, us).unwrap());
            !right.contains(&point) && winning_point(&blocked, them).is_some()
        }),
        "threats" => {
            status(position, ProofMethod::Fours) == ProofStatus::None
                && !can(us, Threat::DoubleThree)
        }
        "forbidden-threes" => position.forbidden_points() == [(right[0], Foul::DoubleThree)],
        "forbidden-fours" => {
            right.len() == 1 && position.foul(right[0], us) != Some(Foul::DoubleThree)
        }
        "allowed" => attempt.marked().is_some_and(|point| position.is_empty(point)),
        "false-three" => {
            let mut tried = attempt.clone();
            let said = &tried.answer(Answer::Choice(Choice::Foul(None))).unwrap().said[0];
            said.key() == "ruling.false-three" || said.to_string().ends_with("double three.")
        }
        "trap" => matches!(finish(attempt.clone()).game().outcome(), Some(Outcome::Foul { .. })),
        "who-wins" => {
            let is_lost = |point: Point| wins_after(point.into(), ProofMethod::Threats);
            match right_choices(attempt)[..] {
                [Choice::Side(side)] if side == us => {
                    status(position, ProofMethod::Threats) == ProofStatus::Win
                }
                _ => position.empty_points().all(is_lost),
            }
        }
        // No solver settles a game of five stones, so this is the engine's judgement.
        "swap2" => {
            let mut request = Request::default();
            request.nodes = Some(5_000);
            let report =
                Engine::default().think(position, &request, &Stopwatch::start(), &mut |_| {});
            let chance = report.score().chance();
            let chance = if attempt.goal == Goal::Ahead(us) { chance } else { 1.0 - chance };
            [3, 5].contains(&position.stone_count()) && chance > 0.85
        }
        _ => false,
    }
}
