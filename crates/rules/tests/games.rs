//! Wins, draws, passes, undo and set-up positions.

use std::collections::HashSet;

use narabe_rules::{
    Foul, Game, Move, MoveError, Outcome, Point, Position, Rule, SetupError, Side, Size, Symmetry,
    Variant, VariantError, parse_moves,
};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    game
}

fn star_wins(rule: Rule, side: Side, drawing: &str) -> bool {
    let (position, stars) = Position::drawn_on(Variant::usual(rule), drawing).unwrap();
    position.wins(stars[0], side)
}

#[derive(Default)]
struct Census {
    positions: HashSet<Position>,
    black_wins: u32,
    white_wins: u32,
    draws: u32,
}

fn count(game: &mut Game, census: &mut Census) {
    census.positions.insert(game.position().clone());
    match game.outcome().map(Outcome::winner) {
        Some(Some(Side::Black)) => census.black_wins += 1,
        Some(Some(Side::White)) => census.white_wins += 1,
        Some(None) => census.draws += 1,
        None => {
            for point in Vec::from_iter(game.position().legal_points()) {
                game.play(point).unwrap();
                count(game, census);
                game.undo();
            }
        }
    }
}

#[test]
fn tic_tac_toe_has_5_478_positions_and_255_168_games() {
    let mut census = Census::default();
    count(&mut Game::new(Variant::TIC_TAC_TOE), &mut census);
    assert_eq!(census.positions.len(), 5_478);
    assert_eq!((census.black_wins, census.white_wins, census.draws), (131_184, 77_904, 46_080));
    assert_eq!(census.black_wins + census.white_wins + census.draws, 255_168);
}

#[test]
fn each_rule_has_its_own_view_of_an_overline() {
    let winners = |side, line| {
        Vec::from_iter(Rule::ALL.iter().copied().filter(|&rule| star_wins(rule, side, line)))
    };
    assert_eq!(winners(Side::Black, "X X * X X"), Rule::ALL);
    assert_eq!(winners(Side::Black, "O X X * X X X O"), [Rule::Freestyle, Rule::CaroOverlines]);
    assert_eq!(
        winners(Side::White, "O O * O O O"),
        [Rule::Freestyle, Rule::Renju, Rule::CaroOverlines]
    );
}

#[test]
fn a_caro_five_is_spoilt_only_by_enemy_stones_right_at_both_ends() {
    assert!(!star_wins(Rule::Caro, Side::Black, "O X X * X X O"));
    assert!(star_wins(Rule::Caro, Side::Black, "O X X * X X ."));
    assert!(star_wins(Rule::Caro, Side::Black, "O . X X * X X O"));
    assert!(star_wins(Rule::Caro, Side::Black, "X X * X X O . . . . . . . . ."), "at the edge");
}

#[test]
fn a_win_names_its_row_and_ends_the_game() {
    let mut game = played(Variant::TIC_TAC_TOE, "a3 a1 c1 a2 b2");
    let row = vec![point("a3"), point("b2"), point("c1")];
    assert_eq!(game.outcome(), Some(&Outcome::Row { winner: Side::Black, row }));
    assert_eq!(game.play(point("c3")), Err(MoveError::GameOver(point("c3").into())));
    game.play_on(point("c3")).unwrap();
    assert_eq!(game.outcome(), None);
}

#[test]
fn occupied_and_off_board_points_are_refused() {
    let mut game = played(Variant::TIC_TAC_TOE, "b2");
    assert_eq!(game.play(point("b2")).unwrap_err().to_string(), "b2 is occupied");
    assert_eq!(game.play_on(point("d1")).unwrap_err().to_string(), "d1 is off the 3x3 board");
    assert_eq!(game.moves().len(), 1);
}

const BEFORE_A_DOUBLE_THREE: &str = "f8 a1 g8 a3 h6 a5 h7 a15";

#[test]
fn a_renju_foul_is_refused_to_a_player_and_loses_in_a_record() {
    let mut game = played(Variant::usual(Rule::Renju), BEFORE_A_DOUBLE_THREE);
    let point = point("h8");
    let foul = Foul::DoubleThree;
    assert_eq!(game.play(point), Err(MoveError::Forbidden { point, foul }));
    game.play_as_recorded(point).unwrap();
    assert_eq!(game.outcome(), Some(&Outcome::Foul { point, foul }));
    assert_eq!(game.outcome().unwrap().winner(), Some(Side::White));
}

#[test]
fn an_omok_double_three_is_refused_even_in_a_record() {
    let mut game = played(Variant::usual(Rule::Omok), BEFORE_A_DOUBLE_THREE);
    assert!(matches!(game.play_as_recorded(point("h8")), Err(MoveError::Forbidden { .. })));
}

#[test]
fn renju_alone_has_passes_and_two_in_succession_draw() {
    let renju = Variant::usual(Rule::Renju);
    assert_eq!(played(renju, "h8 i9").play(Move::Pass), Err(MoveError::EarlyPass));
    assert_eq!(played(renju, "h8 i9 j8 pass g7 pass").outcome(), None);
    assert_eq!(played(renju, "h8 i9 j8 pass pass").outcome(), Some(&Outcome::BothPassed));
    let refusal = played(Variant::GOMOKU, "h8 i9 j8").play(Move::Pass);
    assert_eq!(refusal, Err(MoveError::NoPasses(Variant::GOMOKU)));
}

#[test]
fn a_set_up_position_may_be_won_already_but_not_by_both() {
    let setup =
        |drawing| Game::from_position(Position::drawn(Rule::Freestyle, 3, drawing).unwrap().0);
    assert_eq!(setup("OOO\nXX.\n...").unwrap().outcome().unwrap().winner(), Some(Side::White));
    assert_eq!(setup("XOX\nXOO\nOXX").unwrap().outcome(), Some(&Outcome::FullBoard));
    assert!(matches!(setup("OOO\nXXX\n..."), Err(SetupError::BothWin { .. })));
    let twice = Position::with_stones(Variant::GOMOKU, &[point("h8")], &[point("h8")], None);
    assert_eq!(twice, Err(SetupError::Twice(point("h8"))));
}

#[test]
fn games_that_cannot_be_played_are_refused() {
    let size = |text: &str| text.parse::<Size>();
    assert_eq!(size("26×3").unwrap().to_string(), "26x3");
    assert_eq!(size("27"), Err(VariantError::Size { width: 27, height: 27 }));
    assert!(matches!(size("9x"), Err(VariantError::UnreadableSize(_))));
    let variant = |rule, text, connect| Variant::new(rule, size(text).unwrap(), connect);
    assert_eq!(variant(Rule::Freestyle, "15", 7), Err(VariantError::Connect(7)));
    assert!(matches!(variant(Rule::Omok, "15", 4), Err(VariantError::NeedsFive { .. })));
    assert!(matches!(variant(Rule::Caro, "4", 5), Err(VariantError::DoesNotFit { .. })));
    assert_eq!(variant(Rule::Standard, "6x3", 4).unwrap().to_string(), "standard 6x3, 4 in a row");
}

#[test]
fn an_unknown_game_is_answered_with_every_name() {
    let refusal = "chess".parse::<Variant>().unwrap_err().to_string();
    assert!(Rule::ALL.iter().all(|rule| refusal.contains(rule.name())), "{refusal}");
}

fn random_game(rng: &mut fastrand::Rng) -> Game {
    let size = Size::new(rng.usize(5..=9), rng.usize(3..=9)).unwrap();
    let mut game = Game::new(Variant::new(*rng.choice(Rule::ALL).unwrap(), size, 5).unwrap());
    while game.outcome().is_none() {
        let point = rng.choice(Vec::from_iter(game.position().legal_points()));
        game.play(point.map_or(Move::Pass, Move::Place)).unwrap();
    }
    game
}

#[test]
fn undo_and_redo_retrace_a_game() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let finished = random_game(&mut rng);
        let mut game = finished.clone();
        while game.undo().is_some() {
            assert_eq!(game.outcome(), None);
        }
        assert_eq!((game.position(), game.undone()), (finished.start(), finished.moves()));
        while game.redo().is_some() {}
        assert_eq!(game, finished);
    }
}

#[test]
fn another_move_forgets_what_was_taken_back() {
    let mut game = played(Variant::GOMOKU, "h8 i9 j10");
    game.undo();
    game.undo();
    game.play(point("i9")).unwrap();
    assert_eq!(game.undone(), [point("j10").into()]);
    game.play(point("a1")).unwrap();
    assert_eq!(game.redo(), None);
}

#[test]
fn a_turned_or_mirrored_game_has_the_same_winner() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..50 {
        let game = random_game(&mut rng);
        for symmetry in Symmetry::all(game.variant().size()) {
            let mut image = Game::new(game.variant());
            for turn in game.moves() {
                image.play(turn.point().map_or(Move::Pass, |p| symmetry.apply(p).into())).unwrap();
            }
            assert_eq!(image.outcome().unwrap().winner(), game.outcome().unwrap().winner());
        }
    }
}
