//! The engine finishes every opening, and makes balanced ones. Which action it chooses is tested
//! with scripted scores, in `src/opening/tests.rs`.

use std::collections::HashSet;

use narabe_engine::opening::{Recipe, decide, generate};
use narabe_engine::{Engine, Level, Request, Stopwatch};
use narabe_rules::opening::{Opening, OpeningRule};
use narabe_rules::{Game, Rule, Size, Variant};

const RENJU: Variant = Variant::usual(Rule::Renju);

fn engine() -> Engine {
    Engine::new(1, 1 << 20)
}

fn request(nodes: u64, seed: u64) -> Request {
    let mut request = Request::default();
    request.nodes = Some(nodes);
    request.seed = Some(seed);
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
fn twenty_fifth_moves_fit_on_the_smallest_board_around_the_most_symmetric_stones() {
    let nine = Variant::new(Rule::Renju, Size::new(9, 9).unwrap(), 5).unwrap();
    let opening = Opening::replay(OpeningRule::Yamaguchi, nine, "e5 e6 f6 n=20 stay f5").unwrap();
    let opening = advance(opening, 20, &request(2_000, 0), &Stopwatch::start());
    assert_eq!(opening.offered().len(), 20);
}

#[test]
fn laid_openings_vary_with_the_seed() {
    let laid = |seed| {
        let start = Opening::new(OpeningRule::Swap2, Variant::GOMOKU).unwrap();
        advance(start, 3, &request(2_000, seed), &Stopwatch::start()).transcript()
    };
    assert_eq!(HashSet::<String>::from_iter((0..6).map(laid)).len(), 6);
    assert_eq!(laid(0), laid(0));
}

#[test]
fn generated_openings_are_legal_even_and_repeatable_in_every_game() {
    let mut engine = engine();
    let mut recipe = Recipe::default();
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
