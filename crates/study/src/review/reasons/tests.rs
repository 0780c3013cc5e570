//! Each kind of reason against a slow twin, which knows only the referee's test for a win.

use std::collections::BTreeSet;

use narabe_rules::{Rule, Variant};

use super::*;
use crate::review::Row;
use crate::review::erase::is_sentence;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Nothing,
    OpenTwo,
    ClosedThree,
    OpenThree,
    Four,
    OpenFour,
}

fn with(position: &Position, point: Point, side: Side) -> Position {
    let mut next = position.clone();
    next.set(point, Some(side)).unwrap();
    next
}

/// The shape that the stone on `point` is in along a line, by what so many `more` stones make of it.
fn shape(position: &Position, point: Point, side: Side, line: Direction, more: usize) -> Shape {
    let near = (-4..=4).filter_map(|steps| position.size().step(point, line, steps));
    let empty = near.filter(|&it| position.is_empty(it));
    let wins = empty.clone().filter(|&it| with(position, it, side).wins_along(point, side, line));
    match wins.count() {
        0 if more == 0 => Shape::Nothing,
        0 => match empty
            .map(|it| shape(&with(position, it, side), point, side, line, more - 1))
            .max()
        {
            Some(Shape::OpenFour) => Shape::OpenThree,
            Some(Shape::Four) => Shape::ClosedThree,
            Some(Shape::OpenThree) => Shape::OpenTwo,
            _ => Shape::Nothing,
        },
        1 => Shape::Four,
        _ => Shape::OpenFour,
    }
}

/// What a stone would make, with a double four counted as an open four.
fn made(position: &Position, point: Point, side: Side) -> Threat {
    if !position.is_empty(point) {
        return Threat::None;
    } else if position.wins(point, side) {
        return Threat::Five;
    }
    let next = with(position, point, side);
    let mut shapes = Direction::ALL.map(|line| shape(&next, point, side, line, 2));
    shapes.sort();
    match (shapes[3], shapes[2]) {
        (Shape::OpenFour, _) | (Shape::Four, Shape::Four) => Threat::OpenFour,
        (Shape::Four, Shape::OpenThree) => Threat::FourThree,
        (Shape::Four, Shape::Nothing) => Threat::Four,
        (Shape::Four, _) => Threat::FourTwo,
        (Shape::OpenThree, Shape::OpenThree) => Threat::DoubleThree,
        (Shape::OpenThree, Shape::Nothing) => Threat::Three,
        (Shape::OpenThree, _) => Threat::ThreeTwo,
        (Shape::ClosedThree, Shape::Nothing) => Threat::ClosedThree,
        (Shape::OpenTwo, Shape::Nothing) => Threat::Two,
        (Shape::Nothing, _) => Threat::None,
        _ => Threat::DoubleTwo,
    }
}

/// The stone makes the threat, and does so with the named stones alone.
#[track_caller]
fn check_build(position: &Position, Build { side, point, threat, stones }: &Build) {
    let threat = (*threat).min(Threat::OpenFour);
    assert_eq!(made(position, *point, *side), threat);
    assert!(stones.iter().all(|&stone| position.stone(stone) == Some(*side)));
    let mut bare = position.clone();
    for (stone, _) in position.stones().filter(|it| it.1 == *side && !stones.contains(&it.0)) {
        bare.set(stone, None).unwrap();
    }
    assert!(made(&bare, *point, *side) >= threat);
}

fn check(position: &Position, [played, better, reply]: [Point; 3], remark: &Remark) {
    let (us, them) = (position.to_move(), position.to_move().opponent());
    let (next, other) = (after(position, played), after(position, better));
    let is_near = |point: Point| position.stones().any(|it| it.0.distance(point) <= 2);
    let has_only = |one: &Position, other: &Position, side, least, points: &[Point]| {
        let is_so = |&it: &Point| made(one, it, side) >= least && made(other, it, side) < least;
        assert!(!points.is_empty() && points.iter().all(is_so));
    };
    match remark {
        Remark::Remote => assert!(!is_near(played) && is_near(better)),
        Remark::SpendsThreat { row, point } => {
            let blocked = after(&next, *point);
            let goal = if let Row::OneShort(_) = row { Threat::Five } else { Threat::OpenFour };
            assert!(*point == reply && made(&next, reply, us) >= Threat::Four);
            assert!(row.stones().contains(&played));
            assert!(row.stones().iter().all(|&it| next.stone(it) == Some(us)));
            assert!(
                next.empty_points()
                    .filter(|it| it.distance(played) < 5)
                    .any(|it| made(&next, it, us) >= goal)
            );
            assert!(blocked.empty_points().all(|it| !is_fork(made(&blocked, it, us))));
            assert!(made(position, better, us) < Threat::Three);
        }
        Remark::HelpsDefence(build) => {
            check_build(&next, build);
            assert_eq!((build.side, build.point), (them, reply));
            assert!(
                made(position, played, us) >= Threat::Three
                    && made(&next, reply, us) >= Threat::Four
            );
        }
        Remark::ReplyBuilds(build) => {
            check_build(&next, build);
            assert_eq!((build.side, build.point), (them, reply));
            assert!(made(&other, reply, them) < build.threat);
        }
        Remark::BetterBlocks(build) => {
            check_build(&next, build);
            assert_eq!((build.side, build.point), (them, better));
            assert!(made(position, played, them) < build.threat);
        }
        Remark::BetterBuilds { build, less, .. } => {
            check_build(position, build);
            assert_eq!((build.side, build.point), (us, better));
            assert!(made(position, played, us) == *less && *less < build.threat);
        }
        Remark::LeavesPoints { side, least, points, .. } => {
            assert_eq!(*side, them);
            has_only(&next, &other, them, *least, points);
        }
        Remark::BetterPrepares { least, points, .. } => has_only(&other, &next, us, *least, points),
        Remark::Cramped { rows, more, .. } => {
            let size = position.size();
            let row = |(first, line)| (0..5).map(|it| size.step(first, line, it)).collect();
            let lines = size.points().flat_map(|first| Direction::ALL.map(|line| (first, line)));
            let mut all: Vec<Vec<Point>> = lines.filter_map(row).collect();
            all.retain(|row| row.iter().all(|&it| position.stone(it) != Some(them)));
            let through = |point| all.iter().filter(|row| row.contains(&point)).count();
            assert!([played, better].map(through) == [*rows, *more] && rows < more);
        }
        _ => panic!("this is no reason from shapes"),
    }
}

#[test]
fn each_kind_of_reason_is_true_of_the_board() {
    let mut rng = fastrand::Rng::with_seed(14);
    let mut kinds = BTreeSet::new();
    for round in 0..120 {
        let rule = [Rule::Freestyle, Rule::Standard][round % 2];
        let mut position = Position::new(Variant::usual(rule));
        let middle = Point::new(rng.usize(2..9), rng.usize(2..9)).unwrap();
        let mut near = |position: &Position, reach| {
            let points = position.empty_points().filter(|it| it.distance(middle) <= reach);
            rng.choice(Vec::from_iter(points)).unwrap()
        };
        for _ in 0..3 + round % 9 {
            position.place(near(&position, 2));
        }
        let played = near(&position, if round % 5 == 0 { 6 } else { 3 });
        let next = after(&position, played);
        let better = near(&next, 3);
        let blocks = |it: &Prospect| it.threat[position.to_move()] >= Threat::OpenFour;
        let reply =
            survey(&next).into_iter().find(blocks).map_or_else(|| near(&next, 2), |it| it.point);
        if Side::BOTH.iter().any(|&side| urgent_row(&position, side).is_some()) {
            continue;
        }
        let contrast = Contrast::new(&position, played, better, Some(reply));
        for remark in [contrast.reasons(), contrast.faint_reasons()].concat() {
            println!("{position:?}\n{played} for {better}, then {reply}: {remark}");
            check(&position, [played, better, reply], &remark);
            assert!(is_sentence(&remark.sentence()), "a later review would not replace it");
            kinds.insert(remark.kind());
        }
    }
    assert_eq!(kinds.len(), 9, "{kinds:?}");
}
