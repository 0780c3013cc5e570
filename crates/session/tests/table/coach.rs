//! The coach: what it stops, what it lets pass, and how the game waits for it.

use std::sync::Arc;
use std::time::Duration;

use narabe_engine::Stopwatch;
use narabe_players::TimeControl;
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Phrased, Rule, Size, Variant, parse_moves};
use narabe_session::{GameCommand, GameFlow, MemoryStorage, SavedGame, Seat, Setup, Table};
use narabe_study::coach;

use super::{answer_all, setup};

fn game(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    game
}

/// What the coach says of the last of these moves.
fn said(variant: Variant, moves: &str) -> String {
    let mut game = game(variant, moves);
    let played = game.undo().unwrap();
    let warning = coach::check(game.position(), played, &Stopwatch::start());
    warning.map(|it| it.phrase().to_string()).unwrap_or_default()
}

#[test]
fn it_stops_what_loses_by_force_and_nothing_else() {
    let [gomoku, renju, caro] = [Rule::Freestyle, Rule::Renju, Rule::Caro].map(Variant::usual);
    let noughts = Variant::TIC_TAC_TOE;
    let fours = Variant::new(Rule::Freestyle, Size::new(5, 5).unwrap(), 4).unwrap();
    let sixes = Variant::new(Rule::Freestyle, gomoku.size(), 6).unwrap();
    let cases = [
        (gomoku, "h8", ""),
        (gomoku, "h8 h9 i8 a1 j8 a3", "a3 does not stop the open three h8 i8 j8, and gives black"),
        (gomoku, "d8 e8 a1 f8 a3 g8 a5 h8 o1", "o1 does not stop the four e8 f8 g8 h8"),
        (gomoku, "d8 e8 a1 f8 a3 g8 a5 h8 i8", ""),
        (gomoku, "e8 a1 f8 a3 g8 a5 h8 d8 o1", "o1 misses a win at once with i8."),
        // An open four cannot be stopped, so no move is to blame.
        (gomoku, "e8 a1 f8 a3 g8 a5 h8 o1", ""),
        // Nor can two open threes.
        (gomoku, "f8 a1 g8 a15 h6 o15 h7 n1 h8 o3", ""),
        // Black's only block of White's four would be a double three, which renju forbids.
        (gomoku, "f8 d12 g8 e11 h6 f10 h7 a1 c13 g9 o1", "o1 does not stop the four"),
        (renju, "f8 d12 g8 e11 h6 f10 h7 a1 c13 g9 o1", ""),
        // In renju the point that would make Black's six is no threat, as it is in gomoku.
        (gomoku, "c8 a1 d8 a3 f8 a5 g8 i8 h8 o1", "o1 does not stop"),
        (renju, "c8 a1 d8 a3 f8 a5 g8 i8 h8 o1", ""),
        // White loses in six even after the block, which is still worth making.
        (gomoku, "e8 d8 f8 j8 g8 a1 h8 o1", "o1 does not stop the four"),
        // In caro a five between two enemy stones does not win.
        (gomoku, "e1 d1 f1 j1 g1 a15 h1 o15", "o15 does not stop the four"),
        (caro, "e1 d1 f1 j1 g1 a15 h1 o15", ""),
        (noughts, "b2 b3", "b3 gives black a forced win in 3"),
        (noughts, "b2 a1", ""),
        (noughts, "b2 b3 a1 a2", ""),
        (noughts, "b2 a1 b3 c3", "c3 does not stop the two"),
        (fours, "b3 a1 c3 e5", ""),
        (sixes, "e8 a1 f8 a15 g8 o1 h8 o15", "o15 gives black a forced win in 2"),
    ];
    let fault = |(variant, moves, words): (Variant, &str, &str)| {
        let said = said(variant, moves);
        let is_right = said.starts_with(words) && said.is_empty() == words.is_empty();
        (!is_right).then(|| format!("{variant}, {moves}: {said}"))
    };
    assert_eq!(Vec::from_iter(cases.into_iter().filter_map(fault)), [""; 0]);
}

#[test]
fn moves_that_ignore_the_game_are_stopped_before_it_is_lost() {
    let moves = ["h8 i9 a1", "g8 a3", "f9 a5", "g9 a7"];
    let warns = |count| !said(Variant::GOMOKU, &moves[..count].join(" ")).is_empty();
    assert!(!warns(1) && (2..=moves.len()).any(warns));
}

fn coached(setup: Setup) -> GameFlow {
    let table = Table::new(Setup { has_coach: true, ..setup }).unwrap();
    let mut flow = GameFlow::new(table, Arc::new(MemoryStorage::default())).without_pauses();
    flow.proceed(Duration::ZERO);
    flow
}

fn play(flow: &mut GameFlow, point: &str) {
    flow.apply(GameCommand::Step(flow.table().read(point).unwrap()), Duration::ZERO).unwrap();
    answer_all(flow);
}

#[test]
fn the_game_and_its_clocks_wait_for_an_answer_even_after_it_is_resumed() {
    let minute = Duration::from_secs(60);
    let mut flow = coached(Setup {
        start: game(Variant::TIC_TAC_TOE, "a1 b2 c3 b3"),
        clock: Some(TimeControl::new(minute, Duration::ZERO)),
        ..setup(Variant::TIC_TAC_TOE, "minimax")
    });
    assert!(flow.apply(GameCommand::TakeBack, Duration::ZERO).is_err());
    play(&mut flow, "a2");
    assert!(flow.warning().is_some() && flow.alarm().is_none());
    flow.tick(2 * minute);
    assert_eq!(Seat::BOTH.map(|seat| flow.table().time_left(seat)), [Some(minute); 2]);

    let saved = SavedGame::read(flow.sgf().into_bytes(), "copy").unwrap();
    let mut again = GameFlow::resume(saved, Arc::new(MemoryStorage::default())).without_pauses();
    again.proceed(Duration::ZERO);
    answer_all(&mut again);
    assert_eq!(again.warning().unwrap().phrase(), flow.warning().unwrap().phrase());
    again.apply(GameCommand::PlayOn, Duration::ZERO).unwrap();
    answer_all(&mut again);
    assert!(again.table().result().is_some());

    flow.apply(GameCommand::TakeBack, Duration::ZERO).unwrap();
    assert!(flow.apply(GameCommand::TakeBack, Duration::ZERO).is_err(), "a second click");
    play(&mut flow, "b1");
    assert!(flow.warning().is_none() && flow.table().moves().len() == 6);
}

#[test]
fn it_leaves_an_opening_alone_and_needs_one_person() {
    let mut flow =
        coached(Setup { opening: OpeningRule::Swap2, ..setup(Variant::GOMOKU, "engine:1") });
    for point in ["h8", "a1", "i8"] {
        flow.apply(GameCommand::Step(flow.table().read(point).unwrap()), Duration::ZERO).unwrap();
        assert!(!flow.awaits_coach());
    }
    assert!(Table::new(Setup { has_coach: true, ..setup(Variant::GOMOKU, "human") }).is_err());
}
