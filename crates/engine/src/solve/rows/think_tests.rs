use std::collections::HashMap;

use narabe_rules::{Game, Move, Rule, Side, Size, Variant, parse_points};

use super::*;
use crate::Stopwatch;

fn think(position: &Position, request: &Request) -> Report {
    think_any_row(position, request, &Stopwatch::start(), &mut |_| {})
}

fn board(side: usize, connect: usize) -> Variant {
    Variant::new(Rule::Freestyle, Size::new(side, side).unwrap(), connect).unwrap()
}

fn at_level(level: i64, seed: u64) -> Request {
    Request { level: Level::new(level).unwrap(), seed: Some(seed), ..Request::default() }
}

/// Plain minimax over every position that can follow, which leaves each one's score in `scores`.
fn minimax(position: &mut Position, scores: &mut HashMap<Position, Score>) -> Score {
    if let Some(&score) = scores.get(position) {
        return score;
    }
    let points: Vec<_> = position.empty_points().collect();
    let tried = points.into_iter().map(|point| {
        if position.wins(point, position.to_move()) {
            return Score::win_after(1);
        }
        position.place(point);
        let score = -minimax(position, scores);
        position.take_back(point);
        score - score.points().signum()
    });
    let Some(score) = tried.max() else { return Score::EVEN };
    scores.insert(position.clone(), score);
    score
}

#[test]
fn full_strength_plays_every_tic_tac_toe_position_perfectly() {
    let mut scores = HashMap::new();
    minimax(&mut Position::new(Variant::TIC_TAC_TOE), &mut scores);
    assert_eq!(scores.len(), 5478 - 958);
    for (position, &score) in &scores {
        let report = think(position, &at_level(10, position.stone_count() as u64));
        assert_eq!(report.score(), score, "{position:?}");
        let mut next = position.clone();
        next.place(report.best().point().unwrap());
        let kept = scores.get(&next).map_or(score, |&reply| -reply + reply.points().signum());
        assert_eq!(kept, score, "{position:?}");
    }
}

#[test]
fn only_barred_and_lines_are_honoured() {
    let empty = Position::new(Variant::TIC_TAC_TOE);
    let only = parse_points("a2 b1 z9").unwrap();
    let barred = parse_points("b1").unwrap();
    let report = think(&empty, &Request { only, barred, lines: 5, ..Request::default() });
    assert_eq!((report.best().to_string().as_str(), report.lines.len()), ("a2", 1));

    let mut corner = empty;
    corner.place(parse_points("a1").unwrap()[0]);
    let lines = think(&corner, &Request { lines: 99, ..Request::default() }).lines;
    assert_eq!((lines.len(), lines[0].moves[0].to_string().as_str()), (8, "b2"));
    assert!(lines[1..].iter().all(|line| line.score.is_loss()));
}

#[test]
fn the_largest_board_keeps_to_its_nodes_and_depth() {
    let empty = Position::new(board(26, 6));
    for nodes in [0, 1, 5_000] {
        let report = think(&empty, &Request { nodes: Some(nodes), ..Request::default() });
        assert!(report.nodes <= nodes && report.best() != Move::Pass);
    }
    assert_eq!(think(&empty, &Request { depth: Some(2), ..Request::default() }).depth, 2);
}

#[test]
fn a_finished_game_still_gets_an_answer() {
    let drawn = |drawing| Position::drawn(Rule::Freestyle, 3, drawing).unwrap().0;
    assert_eq!(think(&drawn("XOX\nXOO\nOXX"), &Request::default()).best(), Move::Pass);
    assert_ne!(think(&drawn("OOO\nXX.\n..."), &Request::default()).best(), Move::Pass);
}

#[test]
fn seeds_vary_the_play_and_repeat_it() {
    let empty = Position::new(board(4, 3));
    let first_move = |seed| think(&empty, &at_level(10, seed)).best();
    assert_eq!(first_move(7), first_move(7));
    assert!((0..8).any(|seed| first_move(seed) != first_move(7)));
}

#[test]
fn the_default_level_beats_the_first_even_as_white() {
    let wins = (0..10).filter(|&seed| {
        let mut game = Game::new(board(12, 6));
        while game.outcome().is_none() {
            let level = if game.to_move() == Side::Black { 1 } else { 5 };
            game.play(think(game.position(), &at_level(level, seed)).best()).unwrap();
        }
        game.outcome().unwrap().winner() == Some(Side::White)
    });
    assert!(wins.count() >= 7);
}
