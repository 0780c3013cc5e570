use narabe_classic::experience::RuleOfThumb::{self, *};
use narabe_classic::experience::{Outlook, Priority, Report, Weights, explain, think};

use super::*;

fn report(position: &Position, number: u32) -> Report {
    think(position, level(number), &Weights::default(), &never)
}

/// The rules about rows and forks that fire for X on the star.
fn shapes(rule: Rule, number: u32, drawing: &str) -> Vec<(RuleOfThumb, i32)> {
    let (position, stars) = drawn(rule, drawing);
    let why = explain(&position, stars[0], level(number), &Weights::default()).unwrap();
    why.attack.iter().filter(|r| r.rule >= BlockedThree).map(|r| (r.rule, r.points)).collect()
}

fn gomoku(number: u32, drawing: &str) -> Vec<(RuleOfThumb, i32)> {
    shapes(Rule::Freestyle, number, drawing)
}

#[test]
fn unbroken_rows_have_the_weights_of_their_level() {
    for (drawing, rule, bare, mended) in [
        ("O X X * . .", BlockedThree, 3, 3),
        (". X X * . .", OpenThree, 5, 7),
        ("O X X X * .", BlockedFour, 13, 11),
        (". X X X * .", OpenFour, 20, 500),
        ("O X X X X *", Win, 10_000, 10_000),
    ] {
        assert_eq!(gomoku(1, drawing), [(rule, bare)]);
        assert_eq!(gomoku(2, drawing), [(rule, mended)]);
    }
}

#[test]
fn equal_cells_go_by_reading_order_until_it_looks_ahead() {
    let first_move = |number| report(&Position::new(Variant::GOMOKU), number).best.unwrap();
    assert_eq!([1, 2, 3].map(first_move), [point("b14"), point("b14"), point("h8")]);
}

#[test]
fn defect_1_empty_ends_are_not_room() {
    assert_eq!(gomoku(1, "O . X X * . O"), [(OpenThree, 5)]);
    assert_eq!(gomoku(2, "O . X X * . O"), [(BlockedThree, 3)]);
    assert_eq!(gomoku(2, ". X X * . O . . . . . . . . ."), [(BlockedThree, 3)]);
    assert_eq!(gomoku(2, "O . X X * . . O"), [(OpenThree, 7)]);
    assert_eq!(gomoku(1, "O X X X * O"), [(BlockedFour, 13)]);
    assert_eq!(gomoku(2, "O X X X * O"), []);
    assert_eq!(gomoku(2, "O X X * . O"), []);
}

#[test]
fn defect_2_a_block_that_is_removed_is_forgotten() {
    let (mut position, stars) = drawn(Rule::Freestyle, ". X O O O * . .");
    let defence = |position: &Position| {
        report(position, 2).cells.iter().find(|cell| cell.point == stars[0]).unwrap().defence
    };
    assert_eq!(defence(&position), 11 + 3 + 2 - 1);
    position.set(point("e8"), None).unwrap();
    assert_eq!(defence(&position), 500 + 3 + 2);
}

#[test]
fn defect_3_split_shapes_score_as_unbroken_ones() {
    for (drawing, shape) in [
        (". * . X X .", (OpenThree, 7)),
        ("O * . X X .", (BlockedThree, 3)),
        (". X * . X X .", (BlockedFour, 11)),
    ] {
        assert_eq!(gomoku(1, drawing), []);
        assert_eq!(gomoku(2, drawing), [shape]);
    }
}

#[test]
fn defect_3_forks_are_seen() {
    let three_three = ". . X \n . . X \n X X *";
    let four_three = ". . . . X \n . . . . X \n O X X X *";
    assert_eq!(gomoku(1, three_three), [(OpenThree, 10)]);
    assert_eq!(gomoku(2, three_three), [(ThreeThree, 100), (OpenThree, 14)]);
    assert_eq!(gomoku(2, four_three), [(FourThree, 600), (BlockedFour, 11), (OpenThree, 7)]);
    assert_eq!(gomoku(2, "X . X * X . X"), [(FourFour, 1200), (BlockedFour, 11)]);

    let (mut position, stars) = drawn(Rule::Freestyle, four_three);
    position.set_to_move(Side::White);
    assert_eq!(report(&position, 2).best, Some(stars[0]));
}

#[test]
fn defect_3_a_four_on_the_edge_is_blocked() {
    let position = set_up(Variant::GOMOKU, "e1 h8 i8", "a1 b1 c1 a5 a6 a8 a9");
    let mended = report(&position, 2);
    assert_eq!((mended.best, mended.priority), (Some(point("a7")), Some(Priority::BlockFour)));
    assert!(mended.why.unwrap().defence.iter().all(|reason| reason.rule != Edge));
    assert_ne!(report(&position, 1).best, Some(point("a7")));
}

#[test]
fn shapes_follow_the_rule_in_play() {
    assert_eq!(shapes(Rule::Standard, 2, "X X X * X X"), []);
    assert_eq!(shapes(Rule::Standard, 2, "X . X X X * ."), [(BlockedFour, 11)]);
    assert_eq!(shapes(Rule::Caro, 2, "O X X X X * O"), []);
    assert_eq!(shapes(Rule::Caro, 2, "O . X X X * . ."), [(BlockedFour, 11)]);
    assert_eq!(shapes(Rule::Renju, 2, ". . X \n . . X \n X X *"), []);
}

#[test]
fn duties_hold_whatever_the_weights() {
    let mut perverse = Weights::default();
    for &rule in RuleOfThumb::ALL {
        perverse.set(rule, -i64::from(rule.usual_weight(level(2)))).unwrap();
    }
    for (drawing, priority) in [
        ("O X X X X * \n . O O O O .", Priority::Win),
        ("X O O O O * \n . . X X X .", Priority::BlockFour),
        (". X * X X . \n . . O O O .", Priority::OpenFour),
        ("* O * O O *", Priority::AnswerThree),
        ("X * O O O * *", Priority::AnswerThree),
    ] {
        let (position, stars) = drawn(Rule::Freestyle, drawing);
        for number in [2, 3, 5] {
            let report = think(&position, level(number), &perverse, &never);
            assert_eq!(report.priority, Some(priority));
            assert!(stars.contains(&report.best.unwrap()), "level {number}: {drawing}");
        }
    }
}

#[test]
fn each_win_that_it_foresees_is_played_out_against_the_strongest_level() {
    let mut foreseen = 0;
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let board = variant(Rule::ALL[seed as usize % Rule::ALL.len()], 11, 11, 5);
        let mut game = Game::from_position(any_position(&mut rng, board, 6)).unwrap();
        let strong = Side::BOTH[rng.usize(0..2)];
        let mut has_foreseen = false;
        while game.outcome().is_none() {
            let is_strong = game.to_move() == strong;
            let number = if is_strong || has_foreseen { 5 } else { 2 };
            let report = report(game.position(), number + 4 * u32::from(has_foreseen));
            let outlook = report.guesses.first().map(|guess| guess.outlook);
            if is_strong && matches!(outlook, Some(Outlook::Wins(_))) {
                let mut line = game.clone();
                report.line.iter().for_each(|&point| line.play(point).unwrap());
                assert_eq!(line.outcome().unwrap().winner(), Some(strong));
                has_foreseen = true;
            }
            let Some(best) = report.best else { break };
            game.play(best).unwrap();
        }
        if has_foreseen {
            assert_eq!(game.outcome().unwrap().winner(), Some(strong), "seed {seed}");
            foreseen += 1;
        }
    }
    assert!(foreseen >= 12, "{foreseen}");
}

#[test]
fn a_level_guesses_two_replies_fewer_than_its_number() {
    let position = set_up(Variant::GOMOKU, "h8", "h9");
    assert_eq!([1, 2, 3, 6, 9].map(|number| report(&position, number).replies), [0, 0, 1, 4, 7]);
    let hurried = think(&position, Level::MAX, &Weights::default(), &|| true);
    assert_eq!(hurried, report(&position, 2));
}
