//! Renju's and omok's forbidden points.

use std::path::Path;

use narabe_rules::{Foul, Position, Rule, Side, Variant, parse_points};

fn foul_at_star(rule: Rule, side: Side, drawing: &str) -> Option<Foul> {
    let (position, stars) = Position::drawn_on(Variant::usual(rule), drawing).unwrap();
    position.foul(stars[0], side)
}

fn renju(drawing: &str) -> Option<Foul> {
    foul_at_star(Rule::Renju, Side::Black, drawing)
}

fn omok(drawing: &str) -> Option<Foul> {
    foul_at_star(Rule::Omok, Side::Black, drawing)
}

const TWO_THREES: &str = "
    X X *
    . . X
    . . X";

#[test]
fn two_threes_are_forbidden_to_black_alone_in_renju() {
    assert_eq!(renju(TWO_THREES), Some(Foul::DoubleThree));
    assert_eq!(foul_at_star(Rule::Renju, Side::White, &TWO_THREES.replace('X', "O")), None);
    assert_eq!(foul_at_star(Rule::Standard, Side::Black, TWO_THREES), None);
}

#[test]
fn two_threes_are_forbidden_to_both_sides_in_omok() {
    assert_eq!(omok(TWO_THREES), Some(Foul::DoubleThree));
    let white = TWO_THREES.replace('X', "O");
    assert_eq!(foul_at_star(Rule::Omok, Side::White, &white), Some(Foul::DoubleThree));
}

#[test]
fn two_fours_on_one_line_are_forbidden_in_renju_but_not_in_omok() {
    for line in ["X . X * X . X", "X X . X * . X X", "X X X . * . X X X"] {
        assert_eq!(renju(line), Some(Foul::DoubleFour), "{line}");
        assert_eq!(omok(line), None, "{line}");
    }
}

#[test]
fn a_straight_four_counts_as_one() {
    assert_eq!(renju(". X X * X ."), None);
}

#[test]
fn an_overline_is_forbidden_in_renju_but_not_in_omok() {
    assert_eq!(renju("X X X * X X"), Some(Foul::Overline));
    assert_eq!(omok("X X X * X X"), None);
}

#[test]
fn a_five_outranks_every_foul() {
    let five_and_two_threes = "
        X X X X *
        . . . X X
        . . X . X";
    assert_eq!(renju(five_and_two_threes), None);
    assert_eq!(omok(five_and_two_threes), None);
}

#[test]
fn four_three_is_legal_and_four_three_three_is_not() {
    let four_three = "
        X X X *
        . . . X
        . . . X";
    assert_eq!(renju(four_three), None);
    let four_three_three = "
        X X X *
        . . X X
        . X . X";
    assert_eq!(renju(four_three_three), Some(Foul::DoubleThree));
    assert_eq!(omok(four_three_three), Some(Foul::DoubleThree));
}

#[test]
fn a_three_without_room_for_a_straight_four_is_no_three() {
    let hemmed_in = "
        O . X X * . O
        . . . . X . .
        . . . . X . .";
    assert_eq!(renju(hemmed_in), None);
    let always_an_overline = "
        X . . X X * . . X
        . . . . . X . . .
        . . . . . X . . .";
    assert_eq!(renju(always_an_overline), None);
}

#[test]
fn a_three_whose_straight_four_would_be_a_foul_is_no_three() {
    let needs_a_double_four = "
        . X . .
        . X . .
        . X . .
        X . * X
        . . X .
        . . X .";
    assert_eq!(renju(needs_a_double_four), None);
    assert_eq!(omok(needs_a_double_four), Some(Foul::DoubleThree), "omok allows double fours");
}

#[test]
fn a_three_whose_straight_four_would_make_five_is_no_three() {
    let needs_a_five = "
        . X . .
        . X . .
        . X . .
        . X . .
        X . * X
        . . X .
        . . X .";
    assert_eq!(renju(needs_a_five), None);
}

#[test]
fn the_test_of_a_three_is_recursive() {
    let needs_a_double_three = "
        . . . X . .
        . . . X . .
        . . X . . .
        . . X . * X
        . . . . X .
        . . . . X .";
    assert_eq!(renju(needs_a_double_three), None);
    let that_three_is_false_in_turn = "
        . . . X . .
        . . . X . .
        X X X . . .
        . . X . * X
        . . . . X .
        . . . . X .";
    assert_eq!(renju(that_three_is_false_in_turn), Some(Foul::DoubleThree));
}

/// Checks a table with a header and the columns `id`, `black`, `white` and `forbidden`.
fn assert_forbidden_points(table: &str) {
    let points = |text: &str| parse_points(text).unwrap();
    assert!(table.lines().count() > 1);
    for line in table.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let renju = Variant::usual(Rule::Renju);
        let position = Position::with_stones(renju, &points(fields[1]), &points(fields[2]), None);
        let found = position.unwrap().forbidden_points();
        let mut expected = points(fields[3]);
        expected.sort();
        assert_eq!(Vec::from_iter(found.iter().map(|foul| foul.0)), expected, "{}", fields[0]);
    }
}

#[test]
fn whole_boards_have_exactly_their_forbidden_points() {
    assert_forbidden_points(include_str!("fouls.tsv"));
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_position_has_exactly_its_forbidden_points() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/positions/fouls.tsv");
    assert_forbidden_points(&std::fs::read_to_string(path).unwrap());
}
