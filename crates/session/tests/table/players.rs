//! Opponents' names, their explanations and their heat maps.

use narabe_players::{Aspect, Method, Opponent, Thought};
use narabe_rules::{Position, Side, parse_points};

use super::*;

fn thought(player: &str, black: &str, white: &str, to_move: Side) -> Thought {
    let [black, white] = [black, white].map(|points| parse_points(points).unwrap());
    let position = Position::with_stones(Variant::GOMOKU, &black, &white, Some(to_move)).unwrap();
    let (player, timer) = (player.parse().unwrap(), Stopwatch::start());
    Computer::default().think(player, &position, &quick(1), &timer, &mut |_| {})
}

#[test]
fn every_opponent_is_read_as_it_is_written() {
    for method in Method::ALL {
        for level in method.levels() {
            let opponent = Opponent::Computer(method.at_level(&level.to_string()).unwrap());
            assert_eq!(opponent.to_string().parse(), Ok(opponent));
        }
    }
    for (text, written) in [(" Engine", "engine:5"), ("wintable:1", "wintable"), ("HUMAN", "human")]
    {
        assert_eq!(text.parse::<Opponent>().unwrap().to_string(), written);
    }
}

#[test]
fn a_wrong_level_is_refused_with_the_range() {
    for (text, message) in [
        ("minimax:0", "minimax has levels (IQ) 1 to 9, not 0"),
        ("engine:261", "engine has levels 1 to 10, not 261"),
        ("experience:two", "experience has levels 1 to 9, not \"two\""),
        ("wintable:2", "wintable has only level 1, not 2"),
    ] {
        assert_eq!(text.parse::<Opponent>().unwrap_err().to_string(), message);
    }
}

#[test]
fn every_player_blocks_a_four_and_its_map_is_hottest_there() {
    for player in ["engine:10", "minimax:2", "experience:2", "wintable"] {
        let thought = thought(player, "e8 f8 g8 h8", "d8 a1 c1", Side::White);
        assert_eq!(thought.best().to_string(), "i8", "{player}");
        assert!(thought.why().contains("i8"), "{player}");
        let mut grades = thought.heat().grades(Aspect::Both);
        grades.retain(|grade| grade.grade == 9);
        let hottest = Vec::from_iter(grades.iter().map(|it| (it.point.to_string(), it.is_attack)));
        assert_eq!(hottest, [("i8".to_owned(), false)], "{player}");
        assert_eq!(thought.why_at("h8".parse().unwrap()), None);
    }
}

#[test]
fn the_engine_says_what_its_move_makes_and_what_follows() {
    let why = thought("engine:10", "h8 i8 j8", "f8 a1 c1", Side::Black).why();
    let expected = "k8 makes an open four.\nIt sees a forced win for black in 2 moves.";
    assert!(why.starts_with(expected), "{why}");
}

#[test]
fn the_engine_says_what_its_move_stops() {
    let thought = thought("engine:10", "e8 f8 g8 h8", "d8 a1 c1", Side::White);
    assert!(thought.why().starts_with("i8 blocks black's winning row."), "{}", thought.why());
    assert!(thought.why().contains("white's chances"), "{}", thought.why());
}
