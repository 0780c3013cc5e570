use std::cell::Cell;
use std::collections::HashSet;

use narabe_classic::minimax::{think, unfold};
use narabe_classic::wintable;
use narabe_rules::MoveError;

use super::*;

/// The slow twin: the recursion as it is written down, with no short cut.
fn plain_value(position: &Position, point: Point, depth: u32) -> i32 {
    let mut next = position.clone();
    next.place(point);
    if position.wins(point, position.to_move()) {
        return (next.size().area() + 1 - next.stone_count()) as i32;
    } else if depth == 1 {
        return 0;
    }
    let best = |position: &Position, depth| {
        tried(position).into_iter().map(|reply| plain_value(position, reply, depth)).max()
    };
    best(&next, depth - 1).map(|value| -value).unwrap_or_else(|| {
        next.set_to_move(position.to_move());
        let can_pass = depth > 2 && position.rule().has_passes();
        can_pass.then(|| best(&next, depth - 2)).flatten().unwrap_or(0)
    })
}

fn tried(position: &Position) -> Vec<Point> {
    let is_near = |point: &Point| position.stones().any(|(stone, _)| stone.distance(*point) <= 2);
    let near: Vec<Point> = position.legal_points().filter(is_near).collect();
    match position.size().area() <= 16 || near.is_empty() {
        true => position.legal_points().collect(),
        false => near,
    }
}

fn tic_tac_toe_positions() -> HashSet<Position> {
    let mut seen = HashSet::new();
    let mut open = vec![Position::new(Variant::TIC_TAC_TOE)];
    while let Some(position) = open.pop() {
        if !is_over(&position) && seen.insert(position.clone()) {
            for point in position.empty_points() {
                open.push(position.clone());
                open.last_mut().unwrap().place(point);
            }
        }
    }
    seen
}

#[test]
fn tic_tac_toe_has_the_plain_values_and_the_last_best_move_at_every_iq() {
    let positions = tic_tac_toe_positions();
    assert_eq!(positions.len(), 5478 - 958);
    for position in &positions {
        let empties = position.empty_points().count() as u32;
        for iq in (1..empties).chain([9]) {
            let values: Vec<_> =
                position.empty_points().map(|p| (p, plain_value(position, p, iq))).collect();
            let &(best, value) = values.iter().max_by_key(|(_, value)| value).unwrap();
            let report = think(position, level(iq), &never);
            assert_eq!((report.best, report.score), (Some(best), value), "IQ {iq} {position:?}");
            assert_eq!(report.moves.len(), values.len());
            assert!(report.moves.iter().all(|m| values.contains(&(m.point, m.value))));
        }
    }
}

#[test]
fn iq_9_never_loses_tic_tac_toe() {
    fn games(game: &mut Game, computer: Side) -> usize {
        if let Some(outcome) = game.outcome() {
            assert_ne!(outcome.winner(), Some(computer.opponent()), "{:?}", game.moves());
            return 1;
        }
        let moves: Vec<Point> = match game.to_move() == computer {
            true => vec![think(game.position(), Level::MAX, &never).best.unwrap()],
            false => game.position().empty_points().collect(),
        };
        let mut count = 0;
        for point in moves {
            game.play(point).unwrap();
            count += games(game, computer);
            game.undo();
        }
        count
    }
    for computer in Side::BOTH {
        assert!(games(&mut Game::new(Variant::TIC_TAC_TOE), computer) > 50);
    }
}

#[test]
fn other_boards_have_the_plain_values_and_a_line_that_bears_them_out() {
    let mut rng = Rng::with_seed(1);
    let mut decided = 0;
    for _ in 0..300 {
        let variant = any_variant(&mut rng, 6);
        let position = any_position(&mut rng, variant, 36);
        let deepest = match position.empty_points().count() {
            ..=7 => 7,
            8..=12 => 4,
            _ => 3,
        };
        let report = think(&position, level(rng.u32(2..=deepest)), &never);
        for branch in &report.moves {
            let plain = plain_value(&position, branch.point, report.depth);
            assert_eq!(branch.value, plain, "{} {position:?}", branch.point);
        }
        if report.score != 0 && !variant.rule().has_passes() {
            let mut game = Game::from_position(position.clone()).unwrap();
            report.line.iter().for_each(|&point| game.play(point).unwrap());
            let won = game.outcome().unwrap().winner() == Some(position.to_move());
            assert_eq!(won, report.score > 0);
            assert_eq!(report.moves[0].ends_in, Some(report.line.len() as u32));
            decided += 1;
        }
    }
    assert!(decided > 50);
}

#[test]
fn black_passes_when_its_only_point_is_forbidden() {
    let drawing = "X X X . X X \n O O X O O X \n X O O X O O \n O O O O . X";
    let (mut position, _) = Position::drawn(Rule::Renju, 5, drawing).unwrap();
    position.set(point("e1"), Some(Side::Black)).unwrap();
    assert_eq!(think(&position, Level::MAX, &never).best, None);
    position.set(point("e1"), None).unwrap();
    position.set(point("d1"), None).unwrap();
    let report = think(&position, level(4), &never);
    assert_eq!(report.moves.len(), 2);
    assert!(report.moves.iter().all(|m| m.value == plain_value(&position, m.point, 4)));
}

#[test]
fn it_explains_itself() {
    let report = think(&set_up(Variant::TIC_TAC_TOE, "b2", "b3"), Level::MAX, &never);
    let values = Vec::from_iter(report.moves.iter().map(|it| format!("{}:{}", it.point, it.value)));
    assert_eq!(values.join(" "), "c1:3 a1:3 c2:3 a2:3 c3:3 a3:3 b1:0");
    assert_eq!(report.line, points("c1 a3 c3 b1 a1"));
}

#[test]
fn ties_on_other_boards_go_to_wintables_choice() {
    let position = set_up(Variant::GOMOKU, "h8 i9", "h9 g7");
    let report = think(&position, level(3), &never);
    assert_eq!((report.score, report.depth), (0, 3));
    assert_eq!(report.best, wintable::think(&position).best);
    assert_eq!(think(&Position::new(Variant::GOMOKU), level(3), &never).best, Some(point("h8")));
}

#[test]
fn a_stopped_search_gives_the_last_depth_that_it_finished() {
    let position = set_up(Variant::GOMOKU, "h8 i9 k7", "h9 g7 g10");
    let asked = Cell::new(0);
    let stopped = think(&position, Level::MAX, &|| asked.replace(asked.get() + 1) >= 500);
    assert!(stopped.cut_short && stopped.depth < 9);
    assert_eq!(asked.get(), 501);
    let whole = think(&position, level(stopped.depth), &never);
    assert_eq!((stopped.moves, stopped.line), (whole.moves, whole.line));
}

#[test]
fn a_small_board_is_searched_in_full_even_when_told_to_stop() {
    let report = think(&Position::new(variant(Rule::Freestyle, 4, 4, 3)), Level::MAX, &|| true);
    assert_eq!((report.depth, report.cut_short, report.score), (9, false, 16 + 1 - 5));
}

#[test]
fn each_node_of_the_tree_is_worth_the_negative_of_its_branch() {
    fn check(root: &Position, depth: u32, path: &mut Vec<Point>) {
        for branch in unfold(root, depth, path, &never).unwrap().moves.into_iter().take(4) {
            path.push(branch.point);
            assert_eq!(unfold(root, depth, path, &never).unwrap().score, -branch.value);
            check(root, depth, path);
            path.pop();
        }
    }
    let root = set_up(Variant::TIC_TAC_TOE, "b2", "b3");
    check(&root, 5, &mut Vec::new());
    check(&set_up(Variant::GOMOKU, "h8 i8 j8", "h9"), 3, &mut Vec::new());
    assert_eq!(unfold(&root, 1, &points("a1"), &never).unwrap().moves, []);
    assert_eq!(unfold(&root, 9, &points("b2"), &never), Err(MoveError::Occupied(point("b2"))));
}

#[test]
fn an_iq_out_of_range_is_refused_with_the_range() {
    for text in ["0", "10", "-1", "", "nine", "99999999999999999999", "\u{1b}[2J"] {
        let message = text.parse::<Level>().unwrap_err().to_string();
        assert!(message.ends_with("choose 1 to 9") && !message.contains('\u{1b}'), "{message}");
    }
    assert_eq!(" 7\r\n".parse(), Ok(level(7)));
}
