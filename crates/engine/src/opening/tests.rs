//! The choices under opening rules. A script gives the scores, so that a new network changes no
//! result.

use std::time::Duration;

use narabe_rules::opening::Opening;
use narabe_rules::{Point, Position, Rule, Side, Variant, spaced};

use super::decide::decide_by;
use super::judge::{Judge, Scorer, after};
use crate::{Line, Report, Request, Score, Stopwatch, Timer};

/// Scores a position for Black, with no look ahead.
struct Script(Box<dyn Fn(&Position) -> i32>);

impl Scorer for Script {
    fn search(&mut self, position: &Position, request: &Request, _: &dyn Timer) -> Report {
        let sign = if position.to_move() == Side::Black { 1 } else { -1 };
        let is_wanted = |point: &Point| request.only.is_empty() || request.only.contains(point);
        let line = |point: Point| Line {
            score: Score::estimate(sign * self.0(&after(position, point))),
            moves: vec![point.into()],
        };
        let mut lines = Vec::from_iter(position.legal_points().filter(is_wanted).map(line));
        lines.sort_by_key(|line| -line.score);
        lines.truncate(request.lines);
        Report { lines, depth: 1, deepest: 1, nodes: 0, elapsed: Duration::ZERO }
    }
}

/// Black is worth `base`, plus the bonus of each listed point on which it has a stone.
fn script(base: i32, bonuses: &[(&str, i32)]) -> Script {
    let bonuses = Vec::from_iter(bonuses.iter().map(|&(at, bonus)| (at.parse().unwrap(), bonus)));
    Script(Box::new(move |position| {
        let held = bonuses.iter().filter(|&&(at, _)| position.stone(at) == Some(Side::Black));
        base + held.map(|&(_, bonus)| bonus).sum::<i32>()
    }))
}

/// The next `count` actions, whoever takes them.
fn actions(script: &mut Script, rule: &str, transcript: &str, count: usize, seed: u64) -> String {
    let renju = Variant::usual(Rule::Renju);
    let mut opening = Opening::replay(rule.parse().unwrap(), renju, transcript).unwrap();
    let request = Request::default();
    let timer = Stopwatch::start();
    spaced(Vec::from_iter((0..count).map(|_| {
        let action = decide_by(Judge::new(script, &request, &timer), &opening, seed).unwrap();
        opening.act(action).unwrap();
        action
    })))
}

fn action(mut script: Script, rule: &str, transcript: &str) -> String {
    actions(&mut script, rule, transcript, 1, 0)
}

#[test]
fn the_colour_that_is_ahead_is_taken() {
    for (rule, transcript, if_black_leads, if_white_leads) in [
        ("swap", "h8 h9 i9", "swap", "stay"),
        ("swap2", "h8 h9 i9", "swap", "stay"),
        ("swap2", "h8 h9 i9 add-two g7 i8", "stay", "swap"),
        ("rif", "h8 h9 i9", "swap", "stay"),
        ("yamaguchi", "h8 h9 i9 n=3", "swap", "stay"),
        ("soosorv", "h8 h9 i9", "swap", "stay"),
        ("soosorv", "h8 h9 i9 stay g7 n=2", "stay", "swap"),
        ("taraguchi", "h8 stay h9", "stay", "swap"),
        ("taraguchi", "h8 stay h9 stay i9 stay g7", "offer-ten", "swap"),
        ("taraguchi", "h8 stay h9 stay i9 stay g7 stay i8", "swap", "stay"),
    ] {
        assert_eq!(action(script(200, &[]), rule, transcript), if_black_leads, "{transcript}");
        assert_eq!(action(script(-200, &[]), rule, transcript), if_white_leads, "{transcript}");
    }
}

#[test]
fn two_stones_are_added_only_to_an_even_opening_and_not_always() {
    let additions = |lead| {
        let choice = |seed| actions(&mut script(lead, &[]), "swap2", "h8 h9 i9", 1, seed);
        (0..16).filter(|&seed| choice(seed) == "add-two").count()
    };
    assert!((1..16).contains(&additions(15)));
    assert_eq!(additions(25), 0);
}

/// Over a base of −100, Black's best fifth moves are worth 200, 120, 10 and −60.
const FIFTHS: [(&str, i32); 4] = [("i8", 300), ("j10", 220), ("g9", 110), ("i7", 40)];

#[test]
fn black_is_worth_its_last_offer() {
    let choice =
        |count| action(script(-100, &FIFTHS), "soosorv", &format!("h8 h9 i9 stay g7 n={count}"));
    assert_eq!([choice(3), choice(4)], ["stay", "swap"]);
    let ten_offers = action(script(-100, &FIFTHS), "taraguchi", "h8 stay h9 stay i9 stay g7");
    assert_eq!(ten_offers, "stay");
}

#[test]
fn the_number_named_leaves_the_game_nearest_to_even() {
    assert_eq!(action(script(-100, &FIFTHS), "soosorv", "h8 h9 i9 stay g7"), "n=3");
    assert_eq!(action(script(-210, &FIFTHS), "soosorv", "h8 h9 i9 stay g7"), "n=2");
}

#[test]
fn the_best_fifth_moves_are_offered_and_the_worst_is_kept() {
    let taken = actions(&mut script(0, &FIFTHS), "yamaguchi", "h8 h9 i9 n=3 stay g7", 4, 0);
    assert_eq!(taken, "offer:i8 offer:j10 offer:g9 keep:g9");
    let kept = action(script(0, &FIFTHS), "rif", "h8 h9 i9 stay g7 offer:i7 offer:i8");
    assert_eq!(kept, "keep:i7");
}

#[test]
fn fifth_moves_that_mirror_each_other_about_the_stones_own_axis_count_once() {
    let pairs = [("g9", 300), ("j9", 300), ("g8", 100), ("j8", 100)];
    let offers = actions(&mut script(0, &pairs), "rif", "h8 h9 i8 stay i9", 2, 0);
    assert_eq!(offers, "offer:g9 offer:g8");
    assert_eq!(action(script(-100, &pairs), "soosorv", "h8 h9 i8 stay i9"), "n=2");
}

#[test]
fn a_stone_evens_the_game_before_a_swap_and_plays_to_win_after_it() {
    let bonuses = [("j8", 200), ("j10", 600)];
    assert_eq!(action(script(-200, &bonuses), "swap", "h8 j9"), "j8");
    assert_eq!(
        action(script(-200, &[("j8", 600), ("k8", 500), ("k9", 200)]), "pro", "h8 i9"),
        "k8"
    );
}
