//! The board against the referee and against a fresh board, on random games of every rule.

use narabe_rules::{Point, Size, Variant};

use super::*;
use crate::pattern::Shape;

/// Calls `check` at every move of seeded games that crowd their stones, so that shapes abound.
/// No side ever makes five or a foul, so the games run long.
fn in_random_games(games: u64, check: impl FnMut(&mut Board, &Position)) {
    in_random_games_on(Board::new, games, check);
}

fn in_random_games_on(
    new: fn(&Position) -> Board,
    games: u64,
    mut check: impl FnMut(&mut Board, &Position),
) {
    for (&rule, seed) in Rule::ALL.iter().flat_map(|rule| (0..games).map(move |seed| (rule, seed)))
    {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) = [(15, 15), (26, 26), (9, 7), (3, 26), (11, 11)][seed as usize % 5];
        let size = Size::new(width, height).unwrap();
        let mut position = Position::new(Variant::new(rule, size, 5).unwrap());
        let middle = random.choice(position.empty_points().collect::<Vec<_>>()).unwrap();
        let mut board = new(&position);
        for _ in 0..60 {
            // Extra turns for Black bring on the rare fouls.
            if seed % 2 == 1 && position.to_move() == Side::White && random.bool() {
                board.pass();
                position.set_to_move(Side::Black);
            }
            let near = |point: &Point| point.distance(middle) <= 4;
            let quiet = |point: &Point| {
                !position.wins(*point, position.to_move())
                    && position.foul(*point, position.to_move()).is_none()
            };
            let points: Vec<Point> = position.empty_points().filter(near).filter(quiet).collect();
            let Some(point) = random.choice(points) else { break };
            board.play(point.into());
            position.place(point);
            check(&mut board, &position);
        }
    }
}

fn assert_same(board: &Board, other: &Board) {
    let kept = |board: &Board| {
        let sums = PerSide::from_fn(|side| board.sums(side).without_values());
        if board.has_evaluation() { board.state } else { BoardState { sums, ..board.state } }
    };
    assert_eq!(kept(board), kept(other));
    assert!(board.grid == other.grid && board.lines == other.lines);
    assert_eq!((board.empty, board.empty_count), (other.empty, other.empty_count));
    assert_eq!(board.to_move, other.to_move);
}

#[test]
fn a_board_is_the_same_as_a_fresh_one_after_any_moves_and_take_backs() {
    for new in [Board::new, Board::with_evaluation] {
        in_random_games_on(new, 10, |board, position| {
            let fresh = new(position);
            assert_same(board, &fresh);
            if let Some(cell) = board.near_cells().iter().next() {
                let key = board.key_after(cell);
                board.play(cell);
                assert_eq!(board.key(), key);
                board.pass();
                board.undo();
                board.undo();
                assert_same(board, &fresh);
            }
        });
    }
}

#[test]
fn the_shapes_and_the_sets_are_those_that_each_sides_own_table_gives() {
    in_random_games(5, |board, position| {
        for (point, side) in position.size().points().flat_map(|it| Side::BOTH.map(|s| (it, s))) {
            let cell = Cell::from(point);
            let shapes = Direction::ALL.map(|line| match board.empty.contains(cell) {
                true => board.patterns.shape(board.window(cell, line), side),
                false => Shape::Dead,
            });
            assert_eq!(board.shapes(cell, side).all(), shapes, "{side} {point}\n{position:?}");
            let threat = board.threat(cell, side);
            assert_eq!(board.fours(side).contains(cell), threat >= Threat::Four);
            assert_eq!(board.attacks(side).contains(cell), threat >= Threat::Three);
        }
        let is_lively = |shapes: PointShapes| shapes.at_least(Shape::Two) != 0;
        let lively = board.empty.iter().filter(|&cell| is_lively(board.point_shapes(cell)));
        assert_eq!(board.filter(&board.empty, is_lively), lively.collect());
    });
}

#[test]
fn fives_and_fouls_are_the_referees() {
    let mut fives = 0;
    let mut fouls = 0;
    in_random_games(60, |board, position| {
        for (cell, side) in board.near_cells().iter().flat_map(|it| Side::BOTH.map(|s| (it, s))) {
            let five = board.threat(cell, side) == Threat::Five;
            let foul = board.is_foul(cell, side);
            let point = cell.point();
            assert_eq!(five, position.wins(point, side), "{side} {point}\n{position:?}");
            assert_eq!(foul, position.foul(point, side).is_some(), "{side} {point}\n{position:?}");
            fives += usize::from(five);
            fouls += usize::from(foul);
        }
    });
    assert!(fives > 1000 && fouls > 1000, "{fives} fives, {fouls} fouls");
}

#[test]
fn the_blocks_are_all_the_moves_that_stop_five() {
    let mut second_ends = 0;
    in_random_games(30, |board, position| {
        let blocks = match board.threat_status() {
            ThreatStatus::MustBlock(block, other) => [Some(block), other],
            ThreatStatus::Loses => [None, None],
            _ => return,
        };
        let them = position.to_move().opponent();
        let fives: Vec<Point> =
            position.empty_points().filter(|&it| position.wins(it, them)).collect();
        let stops = |&point: &Point| {
            let mut after = position.clone();
            after.place(point);
            fives.iter().all(|&five| five == point || !after.wins(five, them))
        };
        let expected: CellSet = position.legal_points().filter(stops).map(Cell::from).collect();
        assert_eq!(blocks.into_iter().flatten().collect::<CellSet>(), expected, "{position:?}");
        second_ends += usize::from(blocks[1].is_some());
    });
    assert!(second_ends > 0);
}

/// Whether the mover makes five within `plies`, trying threes and fours against every reply.
fn wins_within(board: &mut Board, plies: usize) -> bool {
    let us = board.to_move();
    let least = if plies > 3 { Threat::Three } else { Threat::Four };
    let tries: Vec<Cell> =
        board.near_cells().iter().filter(|&it| board.threat(it, us) >= least).collect();
    board.sums(us).has_five()
        || plies > 1
            && tries.into_iter().any(|cell| {
                !board.is_foul(cell, us)
                    && after(board, cell, |board| loses_within(board, plies - 1))
            })
}

fn loses_within(board: &mut Board, plies: usize) -> bool {
    let us = board.to_move();
    // The other side's fours first: they refute most tries at once.
    let replies: Vec<Cell> =
        board.fours(us.opponent()).iter().chain(board.near_cells().iter()).collect();
    !board.sums(us).has_five()
        && replies.into_iter().all(|cell| {
            board.is_foul(cell, us) || after(board, cell, |board| wins_within(board, plies - 1))
        })
}

fn after(board: &mut Board, cell: Cell, look: impl FnOnce(&mut Board) -> bool) -> bool {
    board.play(cell);
    let seen = look(board);
    board.undo();
    seen
}

#[test]
fn a_statically_detected_win_stands_against_every_reply() {
    let mut long_wins = 0;
    in_random_games(20, |board, position| {
        if let ThreatStatus::Wins(plies) = board.threat_status() {
            assert!(wins_within(board, plies), "{plies} plies\n{position:?}");
            long_wins += usize::from(plies == 5);
        }
    });
    assert!(long_wins > 50, "{long_wins}");
}

#[test]
fn every_move_that_is_no_candidate_loses() {
    let mut four_threes = 0;
    in_random_games(40, |board, position| {
        let danger = board.danger();
        if board.threat_status() != ThreatStatus::Open || danger == Danger::None {
            return;
        }
        four_threes += usize::from(danger == Danger::FourThree);
        let answers = board.candidate_moves(danger);
        let empty = board.empty;
        for cell in empty.iter().filter(|&cell| !answers.contains(cell)) {
            let lost = board.is_foul(cell, board.to_move())
                || after(board, cell, |board| {
                    matches!(board.threat_status(), ThreatStatus::Wins(_))
                });
            assert!(lost, "{cell:?} answers {danger:?}\n{position:?}");
        }
    });
    assert!(four_threes > 20, "{four_threes}");
}
