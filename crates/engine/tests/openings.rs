//! The engine's decisions under opening rules, and its balanced openings.

use std::collections::HashSet;

use narabe_engine::opening::{Recipe, decide, generate};
use narabe_engine::{Engine, Level, Request, Stopwatch};
use narabe_rules::opening::{Opening, OpeningRule};
use narabe_rules::{Game, Position, Rule, Size, Variant};

const RENJU: Variant = Variant::usual(Rule::Renju);

fn engine() -> Engine {
    Engine::new(1, 1 << 20)
}

fn request(nodes: u64, seed: u64) -> Request {
    let mut request = Request::default();
    (request.nodes, request.seed) = (Some(nodes), Some(seed));
    request
}

/// Lets the engine take up to so many actions, for both players.
fn advance(mut opening: Opening, actions: usize, request: &Request, timer: &Stopwatch) -> Opening {
    let mut engine = engine();
    for _ in 0..actions {
        match decide(&mut engine, &opening, request, timer) {
            Some(action) => opening.act(action).unwrap(),
            None => assert!(opening.is_over(), "no answer to {:?}", opening.prompt()),
        }
    }
    opening
}

fn decision(rule: &str, transcript: &str) -> String {
    let opening = Opening::replay(rule.parse().unwrap(), RENJU, transcript).unwrap();
    decide(&mut engine(), &opening, &request(40_000, 1), &Stopwatch::start()).unwrap().to_string()
}

fn points_from_even(position: &Position) -> i32 {
    let mut request = Request::default();
    request.nodes = Some(20_000);
    engine().think(position, &request, &Stopwatch::start(), &mut |_| {}).score().points().abs()
}

#[test]
fn every_opening_is_finished_at_any_level_on_any_board_even_when_stopped() {
    let stopped = Stopwatch::start();
    stopped.stop();
    let board = |rule, width, height, connect| {
        Variant::new(rule, Size::new(width, height).unwrap(), connect).unwrap()
    };
    let variants = [
        RENJU,
        board(Rule::Renju, 9, 10, 5),
        board(Rule::Caro, 26, 3, 5),
        board(Rule::Freestyle, 4, 3, 4),
    ];
    for (seed, &rule) in (0..).zip(OpeningRule::ALL) {
        for variant in variants.into_iter().filter(|&variant| rule.suits(variant)) {
            for (level, timer) in
                [(1, Stopwatch::start()), (10, Stopwatch::start()), (10, stopped.clone())]
            {
                let mut request = request(2_000, seed);
                request.level = Level::new(level).unwrap();
                let opening = advance(Opening::new(rule, variant).unwrap(), 30, &request, &timer);
                assert!(opening.is_over(), "{rule} on {variant}: {}", opening.transcript());
            }
        }
    }
}

#[test]
fn twenty_fifth_moves_are_found_in_a_symmetric_position() {
    let opening = Opening::replay(OpeningRule::Yamaguchi, RENJU, "h8 h9 h7 n=20 stay h10").unwrap();
    let opening = advance(opening, 20, &request(2_000, 0), &Stopwatch::start());
    assert_eq!(opening.offered().len(), 20);
}

#[test]
fn the_better_colour_is_taken() {
    for (rule, transcript, action) in [
        ("swap", "h8 a1 i8", "swap"),
        ("swap", "a1 h8 o15", "stay"),
        ("swap2", "h8 a1 i8 add-two o1 i9", "stay"),
        ("swap2", "a1 h8 o15 add-two i8 a15", "swap"),
        ("rif", "h8 h9 i9", "swap"),
        ("soosorv", "h8 h9 i9 stay a1 n=1", "stay"),
        ("taraguchi", "h8 stay h9 stay i9 stay e11 stay i8", "swap"),
    ] {
        assert_eq!(decision(rule, transcript), action, "{rule}: {transcript}");
    }
}

#[test]
fn the_worst_fifth_move_is_kept_and_good_ones_are_offered() {
    assert_eq!(decision("rif", "h8 h9 i9 stay g7 offer:i8 offer:a15"), "keep:a15");
    assert_eq!(decision("rif", "h8 h9 i9 stay g7 offer:a15 offer:i8"), "keep:a15");
    let opening = Opening::replay(OpeningRule::Rif, RENJU, "h8 h9 i9 stay a1").unwrap();
    let opening = advance(opening, 3, &request(40_000, 0), &Stopwatch::start());
    let report =
        engine().think(opening.position(), &request(40_000, 0), &Stopwatch::start(), &mut |_| {});
    assert!(report.score().chance() < 0.3, "{}: {}", opening.transcript(), report.score());
}

#[test]
fn more_fifth_moves_are_named_when_black_stands_better() {
    let named = |transcript| decision("soosorv", transcript)[2..].parse::<usize>().unwrap();
    assert!(named("h8 h9 i9 stay a1") > named("h8 i9 f6 stay i8"));
}

#[test]
fn laid_openings_vary_with_the_seed_and_are_fairer_than_a_third_stone_played_to_win() {
    let (mut seen, mut laid, mut greedy) = (HashSet::new(), 0, 0);
    for seed in 0..6 {
        let start = Opening::new(OpeningRule::Swap2, Variant::GOMOKU).unwrap();
        let opening = advance(start.clone(), 3, &request(60_000, seed), &Stopwatch::start());
        seen.insert(opening.transcript());
        laid += points_from_even(opening.position());
        greedy +=
            points_from_even(advance(start, 2, &request(1, seed), &Stopwatch::start()).position());
    }
    assert_eq!(seen.len(), 6);
    assert!(2 * laid < greedy, "{laid} points from even, against {greedy}");
}

#[test]
fn generated_openings_are_legal_even_and_repeatable_in_every_game() {
    let (mut engine, mut recipe) = (engine(), Recipe::default());
    recipe.nodes = 5_000;
    let variants = Rule::ALL.iter().map(|&rule| Variant::usual(rule)).chain([Variant::TIC_TAC_TOE]);
    for (seed, variant) in (0..).zip(variants) {
        let opening = generate(&mut engine, variant, &recipe, seed, &Stopwatch::start()).unwrap();
        let mut game = Game::new(variant);
        opening.stones.iter().for_each(|&stone| game.play(stone).unwrap());
        assert!(game.outcome().is_none() && recipe.stones.contains(&opening.stones.len()));
        assert!(opening.score.points().unsigned_abs() <= recipe.margin);
        assert_eq!(
            generate(&mut engine, variant, &recipe, seed, &Stopwatch::start()),
            Some(opening)
        );
    }
}

#[test]
fn a_stopped_generator_gives_nothing() {
    let timer = Stopwatch::start();
    timer.stop();
    assert_eq!(generate(&mut engine(), RENJU, &Recipe::default(), 0, &timer), None);
}
