//! The exact solver, against published values and plain minimax.

use std::collections::HashMap;

use narabe_engine::Stopwatch;
use narabe_engine::solve::{ProofLimits, Solution, Value, exact};
use narabe_rules::{Game, Position, Rule, Side, Size, Variant};

fn empty(rule: Rule, width: usize, height: usize, connect: usize) -> Position {
    Position::new(Variant::new(rule, Size::new(width, height).unwrap(), connect).unwrap())
}

/// Solves, and has the referee confirm that the line ends the game as the value says.
fn solve(position: &Position) -> Solution {
    let solution = exact(position, ProofLimits::default(), &Stopwatch::start());
    let mut game = Game::from_position(position.clone()).unwrap();
    solution.line.iter().for_each(|&turn| game.play(turn).unwrap());
    let value = match game.outcome().expect("the line ends the game").winner() {
        None => Value::Draw,
        Some(side) if side == position.to_move() => Value::Win,
        Some(_) => Value::Loss,
    };
    assert_eq!(solution.value, Some(value), "{position:?}");
    solution
}

#[test]
fn the_published_values_are_reproduced() {
    use Value::{Draw, Win};
    for (width, height, connect, value) in [
        (3, 3, 3, Draw),
        (4, 3, 3, Win),
        (4, 4, 3, Win),
        (4, 4, 4, Draw),
        (5, 4, 4, Draw),
        (6, 4, 4, Draw),
        (5, 5, 4, Draw),
        (6, 5, 4, Win),
        (5, 5, 5, Draw),
        (6, 6, 5, Draw),
    ] {
        let solution = solve(&empty(Rule::Freestyle, width, height, connect));
        println!("{width}x{height}, {connect} in a row: {} nodes", solution.nodes);
        assert_eq!(solution.value, Some(value), "{width}x{height}, {connect} in a row");
    }
}

#[test]
fn a_node_limit_gives_no_value_and_is_kept() {
    let solution =
        exact(&Position::new(Variant::GOMOKU), ProofLimits::nodes(999), &Stopwatch::start());
    assert_eq!((solution.value, solution.line.len(), solution.nodes), (None, 0, 999));
}

#[test]
fn a_finished_game_has_its_result_and_no_line() {
    for (drawing, value) in [("OOO\nXX.\nX..", Value::Loss), ("XOX\nXOO\nOXX", Value::Draw)] {
        let solution = solve(&Position::drawn(Rule::Freestyle, 3, drawing).unwrap().0);
        assert_eq!((solution.value, solution.line.len()), (Some(value), 0));
    }
}

/// 100 less the plies to a win, the negative of that for a loss, or 0.
fn minimax(position: &Position, passed: bool, seen: &mut HashMap<(Position, bool), i32>) -> i32 {
    if let Some(&score) = seen.get(&(position.clone(), passed)) {
        return score;
    }
    let earlier = |score: i32| score.signum() - score;
    let mut best = None;
    for point in position.legal_points() {
        let mut next = position.clone();
        next.place(point);
        let wins = position.wins(point, position.to_move());
        best = best.max(Some(if wins { 99 } else { earlier(minimax(&next, false, seen)) }));
    }
    if !position.is_full() && (best.is_none() || position.rule().has_passes()) {
        let mut next = position.clone();
        next.set_to_move(position.to_move().opponent());
        best = best.max(Some(if passed { 0 } else { earlier(minimax(&next, true, seen)) }));
    }
    seen.insert((position.clone(), passed), best.unwrap_or(0));
    best.unwrap_or(0)
}

#[test]
fn random_endings_of_every_rule_agree_with_minimax() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &rule in Rule::ALL {
        let mut values = HashMap::new();
        for _ in 0..150 {
            let connect = if rule.restricts(Side::Black) { 5 } else { rng.usize(3..=5) };
            let mut position = empty(rule, connect + rng.usize(0..3), connect + 1, connect);
            let mut points: Vec<_> = position.empty_points().collect();
            // The middle stays emptier, and no stone makes a row or leaves one to be made.
            let centre = position.size().centre();
            points.sort_by_cached_key(|point| rng.usize(..4) + 9 - point.distance(centre));
            for point in points {
                let side = if rng.bool() { Side::Black } else { Side::White };
                for side in [side, side.opponent()] {
                    let mut next = position.clone();
                    next.set(point, Some(side)).unwrap();
                    let is_quiet = !next.wins(point, side)
                        && (rng.u8(..8) == 0 || !next.empty_points().any(|at| next.wins(at, side)));
                    if is_quiet && position.is_empty(point) && next.empty_points().count() >= 8 {
                        position = next;
                    }
                }
            }
            if position.empty_points().count() > 9 {
                continue;
            }
            position.set_to_move(if rng.bool() { Side::Black } else { Side::White });
            let solution = solve(&position);
            let score = minimax(&position, false, &mut HashMap::new());
            let value = [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize];
            assert_eq!(solution.value, Some(value), "{position:?}");
            if score != 0 {
                assert_eq!(solution.line.len() as i32, 100 - score.abs(), "{position:?}");
            }
            *values.entry(value).or_insert(0) += 1;
        }
        assert_eq!(values.len(), 3, "{rule} met only {values:?}");
    }
}
