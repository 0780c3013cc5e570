//! The opening rules: who acts, what is allowed, and how it is written and typed.

use std::collections::BTreeSet;

use narabe_rules::opening::{Action, Ask, Choice, Opening, OpeningRule, Role, distinct_offers};
use narabe_rules::{Point, Position, Rule, Side, Size, Symmetry, Variant};

const RENJU: Variant = Variant::usual(Rule::Renju);

fn after(rule: &str, transcript: &str) -> Opening {
    Opening::replay(rule.parse().unwrap(), RENJU, transcript).unwrap()
}

fn refusal(rule: &str, transcript: &str, action: &str) -> String {
    let mut opening = after(rule, transcript);
    let error = opening.act(action.parse().unwrap()).unwrap_err();
    assert_eq!(opening, after(rule, transcript), "a refused action changes nothing");
    error.to_string()
}

/// Who took each action of a whole opening (1 is the opener), and the opener's colour after it.
fn actors_and_colour(rule: &str, transcript: &str) -> (String, Side) {
    let opening = after(rule, transcript);
    assert!(opening.is_over(), "{}", opening.prompt());
    assert_eq!(opening.actor(), opening.holder_of(opening.game().to_move()));
    let digit = |&(player, _): &(Role, Action)| if player == Role::Opener { '1' } else { '2' };
    (opening.history().iter().map(digit).collect(), opening.side_of(Role::Opener))
}

#[test]
fn each_rule_asks_the_right_player() {
    let ten = (1..=10).map(|row| format!("offer:a{row} ")).collect::<String>();
    let taraguchi_ten = format!("h8 swap h9 stay j10 stay g9 offer-ten {ten} keep:a3");
    for (rule, transcript, actors, opener) in [
        ("free", "", "", Side::Black),
        ("pro", "h8 a1 k8", "121", Side::Black),
        ("long pro", "h8 h9 l8", "121", Side::Black),
        ("swap", "a1 b2 o15 swap", "1112", Side::White),
        ("swap2", "a1 b2 o15 stay", "1112", Side::Black),
        ("swap2", "a1 b2 o15 add-two h8 h9 swap", "1112221", Side::White),
        ("rif", "h8 h9 j10 swap g9 offer:i9 offer:g7 keep:g7", "11121221", Side::White),
        ("yamaguchi", "h8 h9 j10 n=1 stay g9 offer:i9 keep:i9", "11112212", Side::Black),
        ("soosorv", "h8 h9 j10 swap g9 n=1 swap offer:i9 keep:i9", "111211212", Side::Black),
        ("taraguchi", "h8 swap h9 swap j10 swap e5 swap d4 swap", "1212121212", Side::White),
        ("taraguchi", "h8 stay h9 stay j10 stay e5 stay d4 stay", "1221122112", Side::Black),
        ("taraguchi", &taraguchi_ten, "1212211222222222221", Side::White),
    ] {
        assert_eq!(
            actors_and_colour(rule, transcript),
            (actors.into(), opener),
            "{rule}: {transcript}"
        );
    }
}

#[test]
fn stones_keep_to_their_zones() {
    for (rule, transcript, points) in [
        ("pro", "", 1),
        ("pro", "h8", 224),
        ("pro", "h8 h9", 200),
        ("long-pro", "h8 a1", 175),
        ("rif", "h8", 8),
        ("rif", "h8 h9", 23),
        ("taraguchi", "h8 stay h9 stay j10 stay", 46),
        ("taraguchi", "h8 stay h9 stay j10 stay e5 stay", 77),
    ] {
        assert_eq!(after(rule, transcript).allowed_points().len(), points, "{rule}: {transcript}");
    }
}

#[test]
fn renju_has_26_openings() {
    let mut openings = BTreeSet::new();
    for second in after("rif", "h8").allowed_points() {
        for third in after("rif", &format!("h8 {second}")).allowed_points() {
            let turned = |symmetry: Symmetry| (symmetry.apply(second), symmetry.apply(third));
            openings.insert(Symmetry::all(RENJU.size()).map(turned).min());
        }
    }
    assert_eq!(openings.len(), 26);
}

#[test]
fn fifth_moves_are_alike_only_where_the_stones_are_symmetric() {
    let on_one_column = "h8 h9 h10 stay h7 offer:g9";
    assert_eq!(refusal("rif", on_one_column, "offer:i9"), "i9 is the same as g9 by symmetry");
    assert_eq!(after("rif", on_one_column).allowed_points().len(), 219);
    assert_eq!(after("rif", "h8 h9 h10 stay g7 offer:g9").allowed_points().len(), 220);
    // Mirroring left to right would exchange the white stone on g9 with the black one on i9.
    assert_eq!(after("rif", "h8 g9 i9 stay h7 offer:g8 offer:i8").ask(), Some(Ask::Keep));
}

#[test]
fn fifth_moves_are_alike_about_the_stones_own_axis_or_centre() {
    for (stones, one, other) in [
        ("h8 h9 i8 stay i9", "g9", "j9"),
        ("h8 h9 i8 stay i9", "g8", "j8"),
        // A diagonal that misses the centre, a half turn, and an axis between two rows.
        ("h8 h9 i9 stay i8", "g7", "j10"),
        ("h8 h9 j9 stay j8", "i7", "i10"),
        ("h8 i8 h9 stay i9", "g7", "g10"),
    ] {
        let offered = format!("{stones} offer:{one}");
        let reason = format!("{other} is the same as {one} by symmetry");
        assert_eq!(refusal("rif", &offered, &format!("offer:{other}")), reason);
    }
    // Mirroring top to bottom would exchange the colours.
    let mut opening = after("rif", "h8 h9 i8 stay i9 offer:g9");
    assert_eq!(opening.act("offer:g8".parse().unwrap()), Ok(()));
}

#[test]
fn a_record_may_hold_offers_that_are_alike_only_about_the_stones_own_axis() {
    let mut opening = after("rif", "h8 h9 i8 stay i9 offer:g9 offer:j9 keep:j9");
    assert_eq!(opening.undo(), "keep:j9".parse().ok());
    assert_eq!(opening.offered().len(), 2);
    for (transcript, reason) in [
        ("h8 h9 h10 stay h7 offer:g9 offer:i9", "i9 is the same as g9 by symmetry"),
        ("h8 h9 i8 stay i9 offer:g9 offer:g9", "g9 is offered already"),
        ("h8 h9 i8 stay i9 offer:g9 offer:i9", "i9 is occupied"),
    ] {
        let error = Opening::replay(OpeningRule::Rif, RENJU, transcript).unwrap_err();
        assert_eq!(error.to_string(), format!("action 7 of the opening: {reason}"));
    }
}

/// The slow twin: two fifth moves are alike if they make the same figure of five stones, however
/// that is turned, mirrored or shifted.
#[test]
fn offers_are_distinct_just_where_they_make_different_figures() {
    let figure = |position: &Position, fifth: Point| {
        let image = |symmetry: Symmetry| {
            let stones = position.stones().map(|(point, side)| (point, Some(side as u8)));
            let stones = Vec::from_iter(
                stones.chain([(fifth, None)]).map(|(point, mark)| (symmetry.apply(point), mark)),
            );
            let left = stones.iter().map(|stone| stone.0.column()).min().unwrap();
            let bottom = stones.iter().map(|stone| stone.0.row()).min().unwrap();
            let shifted =
                stones.iter().map(|&(at, mark)| (at.column() - left, at.row() - bottom, mark));
            BTreeSet::from_iter(shifted)
        };
        Symmetry::all(RENJU.size()).map(image).min()
    };
    let near = |point: &Point| point.distance(RENJU.size().centre()) <= 3;
    let mut symmetric = 0;
    for second in ["h9", "i9"] {
        for third in after("rif", &format!("h8 {second}")).allowed_points() {
            let three = format!("h8 {second} {third} stay");
            for fourth in after("rif", &three).allowed_points().into_iter().filter(near) {
                let opening = after("rif", &format!("{three} {fourth}"));
                let position = opening.position();
                let points = Vec::from_iter(position.empty_points().filter(near));
                let mut seen = BTreeSet::new();
                let mut expected = points.clone();
                expected.retain(|&point| seen.insert(figure(position, point)));
                symmetric += usize::from(expected.len() < points.len());
                assert_eq!(distinct_offers(position, points), expected, "{three} {fourth}");
            }
        }
    }
    assert!(symmetric > 50, "{symmetric}");
}

#[test]
fn refusals_give_the_reason() {
    let offered = "h8 h9 j10 stay g9 offer:i9";
    for (rule, transcript, action, reason) in [
        ("pro", "", "h9", "move 1 goes in the centre, and h9 is not"),
        ("pro", "h8 h9", "j10", "move 3 goes outside the central 5x5, and j10 is not"),
        ("swap", "h8", "h8", "h8 is occupied"),
        ("swap", "h8", "z1", "z1 is off the 15x15 board"),
        (
            "swap",
            "h8 a1 a2",
            "add-two",
            "add-two is not what is asked: make the opening's choice first",
        ),
        ("swap", "h8 a1 a2 stay", "a3", "a3 comes after the end of the opening"),
        (
            "soosorv",
            "h8 h9 j10 stay g9",
            "n=9",
            "the number of fifth moves runs from 1 to 8, not 9",
        ),
        ("yamaguchi", "h8 h9 j10", "n=0", "the number of fifth moves runs from 1 to 20, not 0"),
        ("rif", offered, "offer:i9", "i9 is offered already"),
        ("rif", offered, "offer:h8", "h8 is occupied"),
        (
            "rif",
            &format!("{offered} offer:g7"),
            "keep:a1",
            "a1 is not one of the fifth moves offered",
        ),
    ] {
        assert_eq!(refusal(rule, transcript, action), reason);
    }
    let error = Opening::replay(OpeningRule::Rif, RENJU, "h8 h8").unwrap_err();
    assert_eq!(error.to_string(), "action 2 of the opening: h8 is occupied");
    let error = Opening::new(OpeningRule::Rif, Variant::GOMOKU).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the rif opening does not suit gomoku: it needs the rules of renju"
    );
    assert!(!OpeningRule::Swap2.suits(Variant::TIC_TAC_TOE));
}

#[test]
fn names_are_read_in_any_usual_spelling() {
    for &rule in OpeningRule::ALL {
        for name in [rule.name(), rule.title(), &rule.title().to_uppercase()] {
            assert_eq!(name.parse(), Ok(rule));
        }
    }
    for name in ["soosorv8", "Soosyrv 8", "sooso\u{303}rv_8", "Soosörv"] {
        assert_eq!(name.parse(), Ok(OpeningRule::Soosorv8));
    }
    assert!("soosorv-5".parse::<OpeningRule>().is_err());
}

#[test]
fn typed_answers_are_read_by_what_is_asked() {
    let choosing = after("swap2", "h8 h9 j10");
    assert_eq!(choosing.prompt(), "Choose: swap to black, stay white or add two stones.");
    for (text, choice) in [(" BLACK", Choice::Swap), ("w", Choice::Stay), ("add 2", Choice::AddTwo)]
    {
        assert_eq!(choosing.read(text), Ok(Action::Choose(choice)));
    }
    let error = choosing.read("what\u{1b}").unwrap_err().to_string();
    assert_eq!(error, r#"cannot read "what\u{1b}": type swap, stay or add-two"#);
    assert_eq!(after("yamaguchi", "h8 h9 j10").read("3"), Ok(Action::Name(3)));
    let offering = after("rif", "h8 h9 j10 stay g9");
    for text in ["I9", "offer i9", "6 8"] {
        assert_eq!(offering.read(text), "offer:i9".parse());
    }
}

/// Every opening that is let through can be finished, resumed and undone at each step.
#[test]
fn random_openings_finish_and_replay() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut finished = 0;
    for _ in 0..1_000 {
        let size = Size::new(rng.usize(3..=12), rng.usize(3..=12)).unwrap();
        let (rule, connect) =
            [(Rule::Renju, 5), (Rule::Omok, 5), (Rule::Freestyle, 4)][rng.usize(..3)];
        let Ok(variant) = Variant::new(rule, size, connect) else { continue };
        let rule = *rng.choice(OpeningRule::ALL).unwrap();
        let Ok(mut opening) = Opening::new(rule, variant) else { continue };
        while !opening.is_over() {
            let before = opening.clone();
            let action = rng.choice(opening.allowed_actions()).unwrap();
            assert_eq!(opening.read(&action.to_string()), Ok(action));
            if let Action::Choose(choice) = action {
                assert_eq!(opening.read(&opening.label(choice)), Ok(action));
            }
            opening.act(action).unwrap();
            let mut resumed = Opening::replay(rule, variant, &opening.transcript()).unwrap();
            assert_eq!(resumed, opening);
            assert_eq!((resumed.undo(), resumed), (Some(action), before));
        }
        assert_eq!(opening.game().outcome(), None);
        finished += 1;
    }
    assert!(finished > 300, "only {finished} openings were tried");
}
