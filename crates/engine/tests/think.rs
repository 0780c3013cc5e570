//! The engine as its callers meet it.

use std::time::Duration;

use narabe_engine::{
    Engine, Level, Report, Request, Score, Stopwatch, Threat, Time, Timer, survey,
};
use narabe_rules::{Game, Move, Point, Position, Rule, Side, Size, Variant, parse_points};

fn set_up(rule: Rule, black: &str, white: &str, to_move: Side) -> Position {
    let [black, white] = [black, white].map(|text| parse_points(text).unwrap());
    Position::with_stones(Variant::usual(rule), &black, &white, Some(to_move)).unwrap()
}

fn middle_game() -> Position {
    set_up(Rule::Freestyle, "h8 i9 g9 f6", "h9 i8 g7 j10", Side::Black)
}

fn nodes(nodes: u64) -> Request {
    let mut request = Request::default();
    request.nodes = Some(nodes);
    request
}

fn think(position: &Position, request: &Request) -> Report {
    Engine::default().think(position, request, &Stopwatch::start(), &mut |_| {})
}

fn at(point: &str) -> Move {
    Move::Place(point.parse().unwrap())
}

/// Plays a line under the referee, who must accept every move.
fn replayed(position: &Position, moves: &[Move]) -> Game {
    let mut game = Game::from_position(position.clone()).unwrap();
    for &turn in moves {
        game.play(turn).unwrap_or_else(|error| panic!("{error} in {moves:?}\n{position:?}"));
    }
    game
}

#[test]
fn every_level_makes_five_and_blocks_a_four() {
    let position = set_up(Rule::Freestyle, "d4 e5 f6 g7", "c3 l3 l4 l5 l6", Side::Black);
    let pressed = set_up(Rule::Freestyle, "l2 h8 i8 j8", "l3 l4 l5 l6", Side::Black);
    for (level, seed) in (1..=10).flat_map(|level| (0..10).map(move |seed| (level, seed))) {
        let mut request = nodes(500);
        request.level = Level::new(level).unwrap();
        request.seed = Some(seed);
        let report = think(&position, &request);
        assert_eq!((report.best(), report.score()), (at("h8"), Score::win_after(1)));
        assert_eq!(think(&pressed, &request).best(), at("l7"));
    }
}

#[test]
fn the_first_iteration_finds_an_open_four_whatever_the_policy_makes_of_it() {
    for &rule in Rule::ALL {
        let position = set_up(rule, "c2 d2 e2 h8 i9", "h9 i8 j10 g7 m13", Side::Black);
        let mut request = Request::default();
        request.depth = Some(1);
        assert_eq!(think(&position, &request).score().to_string(), "+M3", "{rule}");
    }
}

#[test]
fn a_win_by_fours_is_played_out_to_five() {
    let position =
        set_up(Rule::Freestyle, "d4 e4 f4 g6 g7 i8 j9", "c4 g9 k10 a1 a3 o1 o3", Side::Black);
    let report = think(&position, &nodes(20_000));
    let moves = &report.lines[0].moves;
    assert_eq!(report.score(), Score::win_after(moves.len()), "{moves:?}");
    assert_eq!(replayed(&position, moves).outcome().and_then(|it| it.winner()), Some(Side::Black));
}

#[test]
fn white_wins_at_renju_with_a_four_whose_block_is_forbidden() {
    let position = set_up(Rule::Renju, "f8 g8 h6 h7 m13", "j10 k11 l12 a1", Side::White);
    let report = think(&position, &nodes(5_000));
    assert_eq!((report.best(), report.score()), (at("i9"), Score::win_after(3)));

    let mut lost = position.clone();
    lost.place("i9".parse().unwrap());
    let report = think(&lost, &nodes(5_000));
    assert!(report.score().is_loss());
    replayed(&lost, &[report.best()]);
}

#[test]
fn in_caro_a_four_can_be_stopped_beyond_its_fifth_point() {
    let position = set_up(Rule::Caro, "e8 f8 g8 h8", "d8 j9 j10 j11", Side::White);
    let report = think(&position, &nodes(5_000));
    assert_eq!((report.best(), report.score()), (at("j8"), Score::win_after(3)));
}

#[test]
fn a_node_limit_gives_the_same_answer_every_time() {
    let [first, second] = [(); 2].map(|()| think(&middle_game(), &nodes(20_000)));
    assert_eq!((&first.lines, first.nodes), (&second.lines, second.nodes));
    assert!((20_000..20_100).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn iterations_skip_depths_but_end_at_the_one_asked_for_on_any_number_of_threads() {
    for threads in 1..=3 {
        let mut request = Request::default();
        request.depth = Some(9);
        let mut depths = Vec::new();
        let mut note = |report: &Report| depths.push(report.depth);
        let mut engine = Engine::new(threads, 1 << 20);
        let report = engine.think(&middle_game(), &request, &Stopwatch::start(), &mut note);
        assert_eq!((depths, report.depth), (vec![1, 2, 3, 4, 6, 8, 9], 9));
    }
}

#[test]
fn an_engine_keeps_nothing_from_another_level_or_past_a_clearing() {
    let mut engine = Engine::default();
    let lines = |engine: &mut Engine, level| {
        let mut request = nodes(3000);
        request.level = Level::new(level).unwrap();
        engine.think(&middle_game(), &request, &Stopwatch::start(), &mut |_| {}).lines
    };
    for level in [9, 10, 8, 10] {
        assert_eq!(lines(&mut engine, level), lines(&mut Engine::default(), level), "{level}");
    }
    engine.clear();
    assert_eq!(lines(&mut engine, 10), lines(&mut Engine::default(), 10));
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let mut request = nodes(30_000);
    request.lines = 4;
    let report = think(&middle_game(), &request);
    let mut firsts: Vec<String> = report.lines.iter().map(|it| it.moves[0].to_string()).collect();
    firsts.sort();
    firsts.dedup();
    assert_eq!(firsts.len(), 4);
    assert!(report.lines.is_sorted_by_key(|line| -line.score), "{:?}", report.lines);
    report.lines.iter().for_each(|line| drop(replayed(&middle_game(), &line.moves)));
}

#[test]
fn the_choice_keeps_to_the_points_asked_for() {
    let mut request = nodes(3_000);
    let Move::Place(best) = think(&middle_game(), &request).best() else { panic!("a pass") };
    request.barred = vec![best];
    assert_ne!(think(&middle_game(), &request).best(), Move::Place(best));
    request.only = parse_points("a15 h8").unwrap();
    assert_eq!(think(&middle_game(), &request).best(), at("a15"));
}

#[test]
fn a_balanced_move_is_nearer_to_even_than_the_best() {
    let position = set_up(Rule::Freestyle, "h8", "a1", Side::Black);
    let mut request = Request::default();
    request.depth = Some(3);
    let best = think(&position, &request).score().points();
    request.balance = Some(Score::EVEN);
    let balanced = think(&position, &request).score().points();
    assert!(balanced.abs() < best / 2, "{balanced} against {best}");
}

#[test]
fn seeds_vary_the_play_and_one_seed_repeats_it() {
    let position = set_up(Rule::Freestyle, "h8", "", Side::White);
    let reply = |seed| {
        let mut request = Request::default();
        request.level = Level::DEFAULT;
        request.seed = Some(seed);
        think(&position, &request).best()
    };
    assert_eq!(reply(1), reply(1));
    assert!((2..12).any(|seed| reply(seed) != reply(1)));
}

/// A timer that a test sets, and that never moves.
struct FrozenTimer(Duration, bool);

impl Timer for FrozenTimer {
    fn elapsed(&self) -> Duration {
        self.0
    }

    fn stopped(&self) -> bool {
        self.1
    }
}

#[test]
fn one_named_move_is_weighed_to_the_limit_and_a_forced_one_is_not() {
    let depth = |position: &Position, only: &str, depth| {
        let mut request = Request::default();
        request.time = Some(Time::fixed(Duration::from_secs(1)));
        request.depth = Some(depth);
        request.only = parse_points(only).unwrap();
        let timer = FrozenTimer(Duration::ZERO, false);
        Engine::default().think(position, &request, &timer, &mut |_| {}).depth
    };
    assert_eq!(depth(&set_up(Rule::Freestyle, "h8", "", Side::White), "i9", 10), 10);
    let six_in_a_row = Variant::new(Rule::Freestyle, Size::new(9, 9).unwrap(), 6).unwrap();
    assert_eq!(depth(&Position::new(six_in_a_row), "e5", 4), 4);
    let four = set_up(Rule::Freestyle, "a1 a2 a3 a4", "h8 n2 n14", Side::White);
    assert_eq!(depth(&four, "", 10), 8);
}

#[test]
fn a_search_that_is_stopped_after_a_fail_high_still_has_a_line() {
    let position = set_up(Rule::Freestyle, "h8", "h9", Side::Black);
    for limit in (1..=12).map(|step| 2_000 * step) {
        let mut request = nodes(limit);
        request.only = parse_points("g9").unwrap();
        let line = &think(&position, &request).lines[0].moves;
        assert!(line.len() > 1, "{limit} nodes give {line:?}");
        replayed(&position, line);
    }
}

#[test]
fn a_search_that_is_stopped_or_late_from_the_start_still_answers() {
    let mut timed = Request::default();
    timed.time = Some(Time::fixed(Duration::from_secs(1)));
    for (request, timer) in [
        (Request::default(), FrozenTimer(Duration::ZERO, true)),
        (timed, FrozenTimer(Duration::MAX, false)),
    ] {
        let report = Engine::new(3, 0).think(&middle_game(), &request, &timer, &mut |_| {});
        assert!(report.nodes < 10, "{}", report.nodes);
        replayed(&middle_game(), &[report.best()]);
    }
}

#[test]
fn whole_games_under_every_rule_have_only_legal_lines() {
    for (seed, &rule) in (0..).zip(Rule::ALL.iter().cycle().take(60)) {
        let (width, height) = [(15, 15), (5, 5), (26, 26), (7, 3), (9, 12)][seed as usize % 5];
        let mut game = Game::new(Variant::new(rule, Size::new(width, height).unwrap(), 5).unwrap());
        let mut engine = Engine::new(1 + seed as usize % 2, 1 << 12);
        while game.outcome().is_none() && game.moves().len() < 80 {
            let mut request = nodes(300);
            request.level = Level::new([10, 1, 4, 10, 7, 10, 2][seed as usize % 7]).unwrap();
            request.seed = Some(seed);
            request.lines = 1 + seed as usize % 3;
            let report = engine.think(game.position(), &request, &Stopwatch::start(), &mut |_| {});
            report.lines.iter().for_each(|line| drop(replayed(game.position(), &line.moves)));
            game.play(report.best()).unwrap();
        }
    }
}

#[test]
fn a_full_board_gets_a_pass() {
    let mut position =
        Position::new(Variant::new(Rule::Standard, Size::new(5, 3).unwrap(), 5).unwrap());
    position.size().points().for_each(|point| position.place(point));
    assert_eq!(think(&position, &Request::default()).best(), Move::Pass);
}

#[test]
fn the_survey_names_what_each_side_would_make() {
    let prospects = survey(&set_up(Rule::Renju, "f8 g8 h6 h7", "j10 k11 l12", Side::Black));
    let on = |name: &str| {
        prospects.iter().find(|it| it.point == name.parse::<Point>().unwrap()).unwrap()
    };
    assert_eq!(on("e8").threat[Side::Black], Threat::Three);
    assert_eq!((on("h8").threat[Side::Black], on("h8").worth[Side::Black]), (Threat::None, 0));
    assert_eq!(on("i9").threat[Side::White], Threat::OpenFour);
    assert!(on("e8").worth[Side::Black] > on("a15").worth[Side::Black]);
    assert!(survey(&Position::new(Variant::TIC_TAC_TOE)).is_empty());
}

/// Players' ratings rest on these levels. The answers are the first release's.
#[test]
fn levels_below_full_strength_never_change() {
    let mut game = Game::new(Variant::GOMOKU);
    for point in parse_points("h8 h9 i9 i8 g9 g7 f6 j10").unwrap() {
        game.play(point).unwrap();
    }
    let answers = [
        ("i7", 1637, 104),
        ("e7", 318, 102),
        ("g10", 201, 237),
        ("g10", 334, 356),
        ("i7", 221, 684),
        ("g10", 318, 1192),
        ("g10", 424, 6003),
        ("g10", 534, 18_000),
        ("g10", 660, 70_003),
    ];
    for (level, (best, score, nodes)) in (1..).zip(answers) {
        let mut request = Request::default();
        request.level = Level::new(level).unwrap();
        let report = think(game.position(), &request);
        assert_eq!(
            (report.best(), report.score().points(), report.nodes),
            (at(best), score, nodes)
        );
    }
}
