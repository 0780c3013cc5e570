use narabe_classic::wintable::{LiveLine, Plan, explain, think};
use narabe_rules::Direction;

use super::*;

#[test]
fn it_counts_the_winning_lines() {
    let lines = |variant| think(&Position::new(variant)).winning_lines;
    assert_eq!(lines(Variant::TIC_TAC_TOE), 8);
    assert_eq!(lines(variant(Rule::Freestyle, 10, 10, 5)), 192);
    assert_eq!(lines(Variant::GOMOKU), 572);
    assert_eq!(lines(variant(Rule::Freestyle, 7, 6, 4)), 69);
    assert_eq!(lines(variant(Rule::Freestyle, 6, 3, 5)), 6);
}

/// The slow twin: fill each line through the cell, and ask the referee whether that wins.
fn plain_score(position: &Position, cell: Point, side: Side) -> i32 {
    let connect = position.variant().connect() as isize;
    let weight = |direction, back: isize| {
        let steps = (0..connect).map(|n| position.size().step(cell, direction, n - back));
        let mut filled = position.clone();
        let mut stones = 0;
        for point in steps {
            match position.stone(point?) {
                Some(stone) if stone != side => return None,
                Some(_) => stones += 1,
                None => filled.set(point?, Some(side)).unwrap(),
            }
        }
        let weight = if stones == connect - 1 { 100_000 } else { 3_i32.pow(stones as u32) };
        filled.wins_along(cell, side, direction).then_some(weight)
    };
    let lines = Direction::ALL.into_iter().flat_map(|d| (0..connect).map(move |back| (d, back)));
    let allowed = lines.filter(|_| position.foul(cell, side).is_none());
    allowed.filter_map(|(direction, back)| weight(direction, back)).sum()
}

#[test]
fn scores_and_choice_follow_the_written_method() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let variant = any_variant(&mut rng, 9);
        let position = any_position(&mut rng, variant, 40);
        let report = think(&position);
        let mover = position.to_move();
        let sum = |lines: &[LiveLine]| lines.iter().map(|line| line.weight).sum::<i32>();
        for cell in &report.cells {
            let plain = [mover, mover.opponent()].map(|s| plain_score(&position, cell.point, s));
            assert_eq!([cell.attack, cell.defence], plain, "{} {position:?}", cell.point);
            let why = explain(&position, cell.point).unwrap();
            assert_eq!([sum(&why.attack), sum(&why.defence)], plain);
        }
        let backward = || report.cells.iter().rev();
        let Some(own) = backward().max_by_key(|c| (c.attack, c.defence)) else { continue };
        let theirs = backward().max_by_key(|c| (c.defence, c.attack)).unwrap();
        let expected = match position.wins(own.point, mover) || own.attack >= theirs.defence {
            true => (Some(own.point), own.attack, Plan::Attack),
            false => (Some(theirs.point), theirs.defence, Plan::Defend),
        };
        assert_eq!((report.best, report.score, report.plan), expected, "{position:?}");
    }
}

#[test]
fn crossing_lines_find_a_fork() {
    let (position, stars) = drawn(Rule::Freestyle, ". . X \n . . X \n X X *");
    assert_eq!(think(&position).best, Some(stars[0]));
}

#[test]
fn a_win_comes_before_a_cell_that_would_win_twice_for_the_opponent() {
    let position = set_up(Variant::GOMOKU, "a1 b1 c1 d1", "d8 e8 f8 g8 h4 h5 h6 h7");
    let report = think(&position);
    assert_eq!((report.best, report.plan), (Some(point("e1")), Plan::Attack));
}
