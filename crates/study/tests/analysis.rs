//! Chosen moves, twins, defences, opening advice, and the log of analysis.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use narabe_engine::solve::ProofMethod;
use narabe_engine::{Score, Stopwatch};
use narabe_players::{Computer, Method, ThinkLimits, new_wins};
use narabe_rules::opening::{Action, Ask, Choice, Opening, OpeningRule};
use narabe_rules::{
    Game, Point, Position, Rule, Size, Symmetry, Variant, parse_moves, parse_points,
};
use narabe_study::analysis::{Advice, Aim, Analysis, Defences, Query, QueryError, Threatened};
use narabe_study::log::{AnalysisLog, Entry, Search};

const RENJU: Variant = Variant::usual(Rule::Renju);

fn game(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    game
}

fn points(text: &str) -> Vec<Point> {
    parse_points(text).unwrap()
}

fn run(query: &Query, lines: usize, nodes: u64) -> Analysis {
    let limits = ThinkLimits { nodes: Some(nodes), lines, ..ThinkLimits::default() };
    let computer = &mut Computer::new(1, 1 << 20);
    query.run(computer, Method::Engine.strongest(), &limits, &Stopwatch::start(), &mut drop)
}

fn search(analysis: &Analysis) -> Search {
    let search = Search::of(&analysis.thought, 0).unwrap();
    Search { width: search.lines.len(), ..search }
}

fn firsts(analysis: &Analysis) -> Vec<Point> {
    search(analysis).lines.iter().map(|line| line.moves[0].point().unwrap()).collect()
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.place(point);
    next
}

#[test]
fn each_line_leads_to_another_position_and_names_all_its_twins() {
    let even = Variant::new(Rule::Freestyle, Size::new(20, 20).unwrap(), 5).unwrap();
    for (variant, moves, lines, found) in [
        (RENJU, "h8 h9 h10 h11", 8, 8),
        (RENJU, "", 16, 16),
        (RENJU, "h8", 12, 12),
        (even, "", 3, 3),
        (Variant::TIC_TAC_TOE, "", 9, 3),
    ] {
        let game = game(variant, moves);
        let position = game.position();
        let analysis = run(&Query::new(&game, Aim::Best, &[], &[]).unwrap(), lines, 3000);
        let key = |point| after(position, point).key();
        let keys = HashSet::<_>::from_iter(firsts(&analysis).into_iter().map(key));
        assert_eq!((firsts(&analysis).len(), keys.len()), (found, found), "{moves}");
        for (first, twins) in firsts(&analysis).into_iter().zip(analysis.twins) {
            let alike = position.empty_points().filter(|&it| it != first && key(it) == key(first));
            assert_eq!(twins, Vec::from_iter(alike), "{moves}: {first}");
        }
    }
}

#[test]
fn named_moves_are_weighed_however_poor_and_avoided_ones_however_urgent() {
    let four = game(Variant::GOMOKU, "e8 d8 f8 a1 g8 a3 h8");
    let ask = |game: &Game, only, avoid| Query::new(game, Aim::Best, &points(only), &points(avoid));
    let only = run(&ask(&four, "o15 i8", "").unwrap(), 0, 2000);
    assert_eq!(firsts(&only), points("i8 o15"));
    assert!(search(&only).lines[1].score.is_loss());
    let avoiding = run(&ask(&four, "", "i8").unwrap(), 0, 2000);
    assert!(firsts(&avoiding) != points("i8") && search(&avoiding).lines[0].score.is_loss());

    let empty = Game::new(Variant::TIC_TAC_TOE);
    assert_eq!(run(&ask(&empty, "", "a1 b2").unwrap(), 9, 2000).twins[0].len(), 3);
    assert_eq!(
        firsts(&run(&ask(&empty, "", "a1 a2 a3 b1 b2 b3 c1 c2").unwrap(), 9, 2000)),
        points("c3")
    );
    assert_eq!(ask(&empty, "", "a1 a2 a3 b1 b2 b3 c1 c2 c3").unwrap_err(), QueryError::NothingLeft);
    assert_eq!(ask(&empty, "a1", "a1").unwrap_err(), QueryError::NothingLeft);
}

#[test]
fn a_balancing_move_is_nearer_to_even_than_the_best() {
    let game = game(Variant::GOMOKU, "h8 a1");
    let score =
        |aim| run(&Query::new(&game, aim, &[], &[]).unwrap(), 0, 20_000).thought.score.abs();
    assert!(2 * score(Aim::Balance) < score(Aim::Best));
}

/// The slow twin of the defences to a win by fours, on the referee alone.
mod brute_force {
    use super::*;

    fn can_win(position: &Position) -> bool {
        position.empty_points().any(|point| position.wins(point, position.to_move()))
    }

    /// If a move makes a four, the positions after each block. It must leave no five to the other side.
    fn blocks(position: &Position, point: Point) -> Option<Vec<Position>> {
        let side = position.to_move();
        let fives = Some(new_wins(position, point, side)).filter(|fives| !fives.is_empty())?;
        let next = after(position, point);
        let stops =
            |it: &Position| !fives.iter().any(|&five| it.is_empty(five) && it.wins(five, side));
        Some(next.legal_points().map(|block| after(&next, block)).filter(stops).collect())
    }

    thread_local! {
        /// Fours can come in any order, and many lead to one position.
        static KNOWN: RefCell<HashMap<Position, bool>> = RefCell::default();
    }

    pub(super) fn wins_by_fours(position: &Position) -> bool {
        let wins = KNOWN.with_borrow(|known| known.get(position).copied());
        let wins = wins.unwrap_or_else(|| tries_every_four(position));
        KNOWN.with_borrow_mut(|known| known.insert(position.clone(), wins));
        wins
    }

    fn tries_every_four(position: &Position) -> bool {
        can_win(position)
            || position.legal_points().any(|point| {
                blocks(position, point).is_some_and(|blocks| {
                    !can_win(&after(position, point)) && blocks.iter().all(wins_by_fours)
                })
            })
    }

    pub(super) fn passed(position: &Position) -> Position {
        let mut passed = position.clone();
        passed.set_to_move(position.to_move().opponent());
        passed
    }

    pub(super) fn holds(position: &Position, point: Point) -> bool {
        let survives = |it: &Position| {
            !wins_by_fours(&passed(it)) || it.legal_points().any(|point| holds(it, point))
        };
        let next = after(position, point);
        position.wins(point, position.to_move())
            || match blocks(position, point) {
                Some(blocks) => !can_win(&next) && blocks.iter().all(survives),
                None => !wins_by_fours(&next),
            }
    }

    pub(super) fn is_quiet(position: &Position) -> bool {
        position.winner().is_none() && !can_win(position)
    }
}

fn threat(game: &Game) -> Option<Threatened> {
    let limits = ThinkLimits { depth: Some(1), ..ThinkLimits::default() };
    let query = Query::new(game, Aim::Defend, &[], &[]).unwrap();
    let computer = &mut Computer::new(1, 1 << 20);
    let found =
        query.run(computer, Method::Engine.strongest(), &limits, &Stopwatch::start(), &mut drop);
    if let Some(Defences::Against(threat)) = found.defences { Some(threat) } else { None }
}

#[test]
fn the_defences_are_those_that_trying_every_move_finds() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut with_defence, mut with_delay, mut lost) = (0, 0, 0);
    for &rule in Rule::ALL.iter().cycle().take(18) {
        let variant = Variant::new(rule, Size::new(7, 7).unwrap(), 5).unwrap();
        let mut draw = || {
            let mut position = Position::new(variant);
            for _ in 0..random.usize(13..17) {
                position.place(random.choice(Vec::from_iter(position.legal_points())).unwrap());
            }
            position
        };
        let is_threatened = |it: &Position| {
            brute_force::is_quiet(it) && brute_force::wins_by_fours(&brute_force::passed(it))
        };
        let position = std::iter::repeat_with(&mut draw).find(is_threatened).unwrap();
        let found = threat(&Game::from_position(position.clone()).unwrap()).unwrap();
        let wanted = position.legal_points().filter(|&point| brute_force::holds(&position, point));
        let held = HashSet::<Point>::from_iter([&found.stops[..], &found.delays].concat());
        assert_eq!((found.by, found.unclear.len()), (ProofMethod::Fours, 0), "{position:?}");
        assert_eq!(held, wanted.collect(), "{position:?}");
        with_defence += usize::from(!found.stops.is_empty());
        with_delay += usize::from(!found.delays.is_empty());
        lost += usize::from(held.is_empty());
    }
    assert!(with_defence > 5 && with_delay > 0 && lost > 0, "{with_defence} {with_delay} {lost}");
}

#[test]
fn an_open_three_has_two_defences_and_a_four_only_puts_it_off() {
    let three = threat(&game(Variant::GOMOKU, "g8 a1 h8 b1 i8")).unwrap();
    assert_eq!((three.stops, three.delays), (points("f8 j8"), vec![]));
    let with_fours = threat(&game(Variant::GOMOKU, "o15 a1 g8 b1 h8 c1 i8")).unwrap();
    assert_eq!((with_fours.stops, with_fours.delays), (points("f8 j8"), points("d1 e1")));
    assert_eq!(threat(&game(Variant::GOMOKU, "h8")), None);
}

fn advice(
    rule: OpeningRule,
    moves: &str,
    fifths: Option<usize>,
    after: &str,
) -> (Advice, Analysis) {
    let after = after.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let query = Query::new(&game(RENJU, moves), Aim::Open { rule, fifths, after }, &[], &[]);
    let analysis = run(&query.unwrap(), 0, 20_000);
    (analysis.advice.clone().unwrap(), analysis)
}

#[test]
fn every_step_of_every_rule_gets_advice_that_the_rule_accepts() {
    let small = Variant::new(Rule::Renju, Size::new(9, 9).unwrap(), 5).unwrap();
    for &rule in OpeningRule::ALL {
        let has_third_choice = matches!(rule, OpeningRule::Swap2 | OpeningRule::Taraguchi10);
        for last_choice in [false, true].into_iter().filter(|&last| !last || has_third_choice) {
            let mut opening = Opening::new(rule, small).unwrap();
            while let Some(ask) = opening.ask() {
                let since = opening.history().iter().rev().map(|it| it.1);
                let mut after = Vec::from_iter(since.take_while(|action| action.stone().is_none()));
                after.retain(|action| !matches!(action, Action::Name(_)));
                after.reverse();
                let is_named = matches!(rule, OpeningRule::Yamaguchi | OpeningRule::Soosorv8);
                let aim =
                    Aim::Open { rule, fifths: opening.fifth_moves().filter(|_| is_named), after };
                let query = Query::new(opening.game(), aim, &[], &[]).unwrap();
                let advice = run(&query, 0, 300).advice.unwrap();
                assert_eq!(advice.opening.ask(), Some(ask), "{rule}: {}", opening.transcript());
                assert!(advice.actions.is_sorted_by(|a, b| a.score >= b.score));
                advice.actions.iter().for_each(|it| opening.check(it.action).unwrap());
                let action = match ask {
                    Ask::Choice(choices) if last_choice => {
                        Action::Choose(choices[choices.len() - 1])
                    }
                    _ => advice.actions[0].action,
                };
                opening.act(action).unwrap();
            }
            let mut game = opening.game().clone();
            while game.moves().len() < 6 {
                let far = game.position().legal_points().next().unwrap();
                game.play(far).unwrap();
            }
            let aim = Aim::Open { rule, fifths: None, after: Vec::new() };
            assert!(run(&Query::new(&game, aim, &[], &[]).unwrap(), 0, 100).advice.is_none());
        }
    }
}

#[test]
fn the_better_colour_is_taken() {
    let best = |moves| advice(OpeningRule::Swap, moves, None, "").0.actions[0].action;
    assert_eq!(best("h8 a1 h9"), Action::Choose(Choice::Swap));
    assert_eq!(best("a1 h8 o15"), Action::Choose(Choice::Stay));
}

#[test]
fn a_position_is_worth_the_last_of_the_fifth_moves_offered() {
    let (offers, analysis) = advice(OpeningRule::Yamaguchi, "h8 h9 i8 i9", Some(5), "");
    let lines = search(&analysis).lines;
    assert_eq!((offers.fifths.len(), offers.for_black), (5, lines[4].score));
    let mut opening = offers.opening.clone();
    offers.actions.iter().for_each(|it| opening.act(it.action).unwrap());
    assert_eq!(opening.ask(), Some(Ask::Keep));

    let (number, analysis) = advice(OpeningRule::Soosorv8, "h8 h9 h10 h11", None, "");
    let distance = |line: &narabe_players::PrincipalVariation| line.score.points().abs();
    let fairest = search(&analysis).lines.iter().map(distance).min().unwrap();
    assert_eq!((number.actions.len(), number.for_black.points().abs()), (8, fairest));

    let (keep, _) = advice(OpeningRule::Rif, "h8 h9 h10 h11", None, "offer:g9 offer:a1");
    assert_eq!(keep.actions[0].action, Action::Keep("a1".parse().unwrap()));
}

fn log_of(entries: &[&Entry]) -> AnalysisLog {
    let texts = Vec::from_iter(entries.iter().map(ToString::to_string));
    AnalysisLog::new(texts.iter().map(String::as_str))
}

#[test]
fn a_search_is_found_in_every_orientation_and_order_of_moves() {
    let first = game(RENJU, "h8 h9 j10 i9 i10");
    let found = search(&run(&Query::new(&first, Aim::Best, &[], &[]).unwrap(), 2, 12_000));
    let log = log_of(&[&Entry::of_search(first.position(), &found).unwrap()]);
    let best = found.lines[0].moves[0].point().unwrap();
    for symmetry in Symmetry::all(RENJU.size()) {
        let mut other = Game::new(RENJU);
        points("i10 i9 j10 h9 h8")
            .into_iter()
            .for_each(|it| other.play(symmetry.apply(it)).unwrap());
        let stored = log.search(other.position(), 2).unwrap();
        assert_eq!(
            (stored.depth, stored.lines[0].moves[0]),
            (found.depth, symmetry.apply(best).into())
        );
        assert_eq!(
            log.chance(other.position(), symmetry.apply(best)),
            Some(found.lines[0].score.chance())
        );
        let last = other.undo().unwrap().point().unwrap();
        assert_eq!(log.chance(other.position(), last), Some(1.0 - found.lines[0].score.chance()));
    }
    assert_eq!(log.search(game(Variant::GOMOKU, "h8 h9 j10 i9 i10").position(), 1), None);
}

#[test]
fn only_a_deeper_or_wider_search_is_added_and_damage_is_passed_over() {
    let game = game(RENJU, "h8 h9 j10");
    let position = game.position();
    let entry = |width, depth| {
        let line = |point: Point| narabe_players::PrincipalVariation {
            score: Score::EVEN,
            moves: vec![point.into()],
        };
        let lines = position.empty_points().take(width).map(line).collect();
        let search = Search { lines, width, depth, nodes: 1 << 20, elapsed: <_>::default() };
        Entry::of_search(position, &search).unwrap()
    };
    let [shallow, wide, deep] = [entry(1, 5), entry(3, 10), entry(1, 20)];
    let log = log_of(&[&shallow, &wide, &deep]);
    assert_eq!([1, 2, 9].map(|lines| log.search(position, lines).unwrap().depth), [20, 10, 10]);
    assert_eq!(
        [(1, 20), (3, 10), (1, 21), (2, 11), (4, 1)].map(|it| log.lacks(&entry(it.0, it.1))),
        [false, false, true, true, true]
    );
    let deep = deep.to_string();
    assert_eq!(log.compacted(1000), [&wide.to_string(), &deep]);
    assert_eq!(log.compacted(deep.len() + 1), [&deep]);

    let start = deep.split_once(':').unwrap().0;
    for damaged in
        [format!("{start}:a1"), format!("{start}:z26 ;"), format!("{start}:h8 ;"), "é".repeat(9)]
    {
        assert_eq!(AnalysisLog::new([damaged.as_str()]).search(position, 1), None, "{damaged}");
    }
}
