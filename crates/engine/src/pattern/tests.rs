use super::*;

/// `*` is the new black stone, `X` and `O` are stones, and the text's ends are the board's edges.
fn window(drawn: &str) -> Window {
    let line = drawn.bytes().enumerate().fold(u64::MAX, |line, (place, cell)| {
        let bits = b".XO".iter().position(|&known| known == cell).unwrap_or(0) as u64;
        line ^ (3 ^ bits) << (2 * place)
    });
    Window::around(line, drawn.find('*').unwrap())
}

fn shape(rule: Rule, drawn: &str) -> Shape {
    Patterns::of(rule).shape(window(drawn), Side::Black)
}

/// The line again, with `!` on the cells that spoil its shape.
fn spoilers(rule: Rule, drawn: &str) -> String {
    let mut cells = drawn.as_bytes().to_vec();
    for offset in Patterns::of(rule).spoilers(window(drawn), Side::Black) {
        cells[(drawn.find('*').unwrap() as i32 + offset) as usize] = b'!';
    }
    String::from_utf8(cells).unwrap()
}

#[test]
fn shapes_have_the_players_names() {
    for (drawn, expected) in [
        ("O.XX*O", Shape::Dead),
        ("O*....", Shape::ClosedOne),
        ("....*....", Shape::One),
        ("OX*...", Shape::ClosedTwo),
        (".X..*.", Shape::Two),
        ("..X.*..", Shape::WideTwo),
        ("...X*...", Shape::WidestTwo),
        ("OXX*..", Shape::ClosedThree),
        ("O.XX*.O", Shape::ClosedThree),
        (".XX.*.", Shape::Three),
        ("..XX*..", Shape::WideThree),
        ("XX.X*", Shape::Four),
        (".XXX*.", Shape::OpenFour),
        ("X.X*X.X", Shape::TwoFours),
        ("XX*XX", Shape::Five),
    ] {
        assert_eq!(shape(Rule::Freestyle, drawn), expected, "{drawn}");
    }
}

#[test]
fn an_overline_is_what_the_rule_makes_it() {
    assert_eq!(shape(Rule::Freestyle, "XXX*XX"), Shape::Five);
    assert_eq!(shape(Rule::Standard, "XXX*XX"), Shape::Dead);
    assert_eq!(shape(Rule::Renju, "XXX*XX"), Shape::Overline);
    assert_eq!(Patterns::of(Rule::Renju).shape(window("OOO*OO"), Side::White), Shape::Five);
    assert_eq!(shape(Rule::Standard, "X.XXX*."), Shape::Four);
}

#[test]
fn in_caro_a_second_closed_end_spoils_a_five_but_the_edge_does_not() {
    assert_eq!(shape(Rule::Caro, "OXXXX*O"), Shape::Dead);
    assert_eq!(shape(Rule::Caro, "XXXX*O"), Shape::Five);
    assert_eq!(shape(Rule::Caro, "O.XXX*.."), Shape::Four);
    assert_eq!(spoilers(Rule::Caro, "OXXXX*.."), "OXXXX*!.");
    assert_eq!(spoilers(Rule::Caro, "OXXX*..."), "OXXX*!!.");
}

#[test]
fn a_three_is_spoilt_only_where_no_open_four_is_left() {
    assert_eq!(spoilers(Rule::Freestyle, "...XX*..."), "..!XX*!..");
    assert_eq!(spoilers(Rule::Freestyle, "O.XX*..."), "O!XX*!!.");
    assert_eq!(spoilers(Rule::Freestyle, "..XX.*.."), ".!XX!*!.");
}

#[test]
fn a_combination_is_the_same_in_every_order() {
    assert_eq!(Combination::all_shapes().count(), Combination::COUNT);
    let table = Combinations::of(Rule::Freestyle, Side::Black);
    let numbered: Vec<[Shape; 4]> = Combination::all_shapes().collect();
    for number in 0..15usize.pow(4) {
        let mut four = [1, 15, 225, 3375].map(|place| Shape::ALL[number / place % 15]);
        let combination = table.combine(Shapes::new(four));
        four.sort_by(|a, b| b.cmp(a));
        assert_eq!(numbered[combination.index()], four);
    }
}
