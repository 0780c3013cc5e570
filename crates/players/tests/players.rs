//! Opponents' names, their explanations and their heat maps.

use narabe_players::{
    Aspect, Computer, Method, Opponent, Player, Reasoning, Scoring, Stopwatch, ThinkLimits,
    Thought, ThoughtNote, Weights,
};
use narabe_rules::{Game, Position, Rule, Side, Variant, parse_moves, parse_points};

fn think(player: Player, position: &Position, weights: &str) -> Thought {
    let limits = ThinkLimits {
        nodes: Some(500),
        depth: Some(3).filter(|_| player.method() == Method::Minimax),
        ..ThinkLimits::default()
    };
    let mut computer = Computer::default();
    computer.set_weights(Weights::from_toml(weights).unwrap());
    computer.think(player, position, &limits, &Stopwatch::start(), &mut |_| {})
}

fn thought(player: &str, black: &str, white: &str, to_move: Side) -> Thought {
    let [black, white] = [black, white].map(|points| parse_points(points).unwrap());
    let position = Position::with_stones(Variant::GOMOKU, &black, &white, Some(to_move)).unwrap();
    think(player.parse().unwrap(), &position, "")
}

fn after(variant: Variant, moves: &str) -> Position {
    let mut game = Game::new(variant);
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    game.position().clone()
}

fn every_player() -> impl Iterator<Item = Player> {
    Method::ALL
        .iter()
        .flat_map(|method| method.levels().map(|it| method.at_level(&it.to_string()).unwrap()))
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
        let mut grades = thought.scoring().heat_map().grades(Aspect::Both);
        grades.retain(|grade| grade.grade == 9);
        let hottest = Vec::from_iter(grades.iter().map(|it| (it.point.to_string(), it.is_attack)));
        assert_eq!(hottest, [("i8".to_owned(), false)], "{player}");
        assert_eq!(thought.why_at("h8".parse().unwrap()), None);
    }
}

#[test]
fn the_engine_says_what_its_move_makes_and_what_follows() {
    let why = thought("engine:10", "h8 i8 j8", "f8 a1 c1", Side::Black).why();
    let expected =
        "k8 makes an open four with h8 i8 j8.\nIt sees a forced win for black in 2 moves.";
    assert!(why.starts_with(expected), "{why}");
}

#[test]
fn the_engine_says_what_its_move_stops() {
    let thought = thought("engine:10", "e8 f8 g8 h8", "d8 a1 c1", Side::White);
    assert!(
        thought.why().starts_with("i8 blocks black's winning row, e8 f8 g8 h8."),
        "{}",
        thought.why()
    );
    assert!(thought.why().contains("white's chances"), "{}", thought.why());
}

#[test]
fn every_player_names_its_move_and_says_the_same_from_its_note() {
    let positions = [
        after(Variant::GOMOKU, "h8"),
        after(Variant::usual(Rule::Renju), "h8 i9 i7 g9 h9 h10 g8 i8"),
        after(Variant::TIC_TAC_TOE, ""),
        after(Variant::TIC_TAC_TOE, "a1 b2 c3"),
    ];
    for player in every_player().filter(|it| it.method() != Method::Experience || it.level() < 7) {
        for position in &positions {
            let thought = think(player, position, "own_near = 17");
            let why = thought.why();
            assert!(
                why.lines().next().unwrap().contains(&thought.best().to_string()),
                "{player}: {why}"
            );
            let recalled = thought.note().thought(player, position).unwrap();
            assert_eq!(recalled.why(), why, "{player}");
            assert_eq!(recalled.scoring().heat_map(), thought.scoring().heat_map(), "{player}");
        }
    }
}

#[test]
fn a_damaged_note_is_no_thought_and_an_unknown_field_is_passed_over() {
    let read = |text: &str| {
        ThoughtNote(text.to_owned())
            .thought("wintable".parse().unwrap(), &after(Variant::GOMOKU, "h8"))
    };
    assert!(read("score=4 line=g9 plan=defend mood=sunny").is_some());
    for damaged in
        ["", "score=x line=g9 plan=defend", "score=4 line=g9,? plan=defend", "score=4 line=g9"]
    {
        assert_eq!(read(damaged), None, "{damaged}");
    }
}

#[test]
fn a_reason_names_the_stones() {
    let why =
        thought("engine:10", "h8 i7", "i9", Side::White).why_at("g9".parse().unwrap()).unwrap();
    assert_eq!(
        why,
        "g9 stops black from making an open three with h8 i7. It also makes an open two with i9."
    );
}

#[test]
fn a_winning_move_is_explained_by_its_win() {
    let position = after(Variant::GOMOKU, "h8 a2 i8 a3 j8 a4 c12 a5 k8");
    for player in ["wintable", "experience:1", "minimax:2", "engine:10"] {
        let thought = think(player.parse().unwrap(), &position, "");
        let wins = format!("{} wins at once, with a", thought.best());
        assert!(thought.why().starts_with(&wins), "{player}: {}", thought.why());
    }
}

#[test]
fn a_forbidden_point_has_its_scores_and_its_foul() {
    let position = after(Variant::usual(Rule::Renju), "f8 a1 g8 a3 h6 a5 h7 a7");
    for player in ["wintable", "experience:2", "engine:10"] {
        let thought = think(player.parse().unwrap(), &position, "");
        let point = "h8".parse().unwrap();
        assert!(thought.scoring().at(point).is_some(), "{player}");
        assert!(
            thought.why_at(point).unwrap().starts_with("h8 is forbidden to black: double three."),
            "{player}"
        );
    }
}

#[test]
fn experiences_map_goes_by_the_sum_and_shows_best_points_that_tie() {
    let player = "experience:2".parse().unwrap();
    let position = after(Variant::GOMOKU, "h8 i9 i7 g9");
    let map = Scoring::new(player, &position, Weights::default()).heat_map();
    assert!(map.cells().iter().all(|heat| heat.both == heat.attack + heat.defence));

    let empty = Position::new(Variant::GOMOKU);
    let thought = think(player, &empty, "edge = 100");
    let grades = thought.scoring().heat_map().grades(Aspect::Both);
    assert!(grades.iter().any(|it| Some(it.point) == thought.best().point() && it.grade == 9));
    assert!(
        matches!(thought.reasoning, Reasoning::Experience { .. })
            && thought.note().has_changed_weights()
    );
}
