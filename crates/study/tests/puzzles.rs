//! The shipped puzzles, attempts and the finder.

use std::collections::HashSet;

use narabe_engine::Stopwatch;
use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_rules::{Game, MoveError, Point, Position, Rule, Side, Size, Symmetry, Variant};
use narabe_rules::{parse_moves, parse_points};
use narabe_study::puzzles::{Attempt, Finder, Finish, Grade, Puzzle, Reply};
use narabe_study::puzzles::{make, read_puzzles, shipped, write_puzzles};
use narabe_study::review::Transcript;

/// k8 makes a four-three. White's open three leaves no time for anything slower.
const FOUR_THREE: &str =
    "gomoku | black | fours | h8 i8 j8 k9 k10 | g8 c3 d4 e5 c4 | k8 l8 k7 k6 k11";

fn puzzle(line: &str) -> Puzzle {
    read_puzzles(line).unwrap().remove(0)
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn play(attempt: &mut Attempt, name: &str) -> Reply {
    attempt.play(point(name), &Stopwatch::start()).unwrap()
}

#[test]
fn every_shipped_puzzle_wins_by_its_first_move_and_by_no_other_of_its_kind() {
    let mut solver = Solver::default();
    let mut finder = Finder::new(1_000_000);
    let timer = Stopwatch::start();
    for puzzle in shipped() {
        let position = puzzle.position();
        let first = puzzle.solution()[0];
        let proof =
            solver.prove_move(position, first, puzzle.method(), ProofLimits::default(), &timer);
        assert_eq!(proof.unwrap().verdict, ProofStatus::Win, "{first} in {position:?}");
        assert!(finder.has_one_answer(puzzle, &timer), "{first} in {position:?}");
    }
}

#[test]
fn a_second_winning_move_is_noticed() {
    let has_one = |line| Finder::default().has_one_answer(&puzzle(line), &Stopwatch::start());
    assert!(has_one(FOUR_THREE));
    assert!(!has_one("gomoku | black | fours | g8 h8 i8 | a1 a3 c1 | j8 k8 f8"));
    assert!(!has_one("gomoku | black | threats | f8 g8 h6 h7 | a1 a3 c1 o1 | h8 i8 h9 h10 h5"));
}

#[test]
fn the_shipped_puzzles_are_many_and_varied_and_no_two_are_alike() {
    assert!(shipped().len() >= 300 && shipped().is_sorted_by_key(Puzzle::moves));
    for rule in [Rule::Freestyle, Rule::Renju] {
        let own = shipped().iter().filter(|puzzle| puzzle.position().rule() == rule);
        let count = |is: &dyn Fn(&Puzzle) -> bool| own.clone().filter(|it| is(it)).count();
        assert!(Grade::ALL.iter().all(|&grade| count(&|it| it.grade() == grade) >= 8));
        assert!(count(&|it| it.method() == ProofMethod::Threats) >= 35);
        assert!(count(&|it| it.position().to_move() == Side::White) >= 40);
    }
    let mut seen = HashSet::new();
    for position in shipped().iter().map(Puzzle::position) {
        let image = |symmetry: Symmetry| {
            let mut stones =
                Vec::from_iter(position.stones().map(|it| (symmetry.apply(it.0), it.1)));
            stones.sort();
            stones
        };
        assert!(seen.insert(Symmetry::all(position.size()).map(image).min()), "{position:?}");
    }
    assert_eq!(HashSet::<_>::from_iter(shipped().iter().map(Puzzle::id)).len(), shipped().len());
}

#[test]
fn a_name_outlives_mirroring_and_releases() {
    let mirrored = "gomoku | black | fours | h8 g8 f8 e9 e10 | i8 m3 l4 k5 m4 | e8 d8 e7 e6 e11";
    assert_eq!(puzzle(mirrored).id(), puzzle(FOUR_THREE).id());
    assert_eq!(puzzle(FOUR_THREE).id().to_string(), "7cbfe7defd");
    assert_ne!(puzzle(&FOUR_THREE.replace("gomoku", "renju")).id(), puzzle(FOUR_THREE).id());
}

#[test]
fn puzzles_are_read_as_written_and_a_bad_line_is_named() {
    let mut puzzles = shipped()[..3].to_vec();
    puzzles.push(puzzle(FOUR_THREE).with_origin("a | b\n\u{1b}[2J 五目"));
    assert_eq!(read_puzzles(&write_puzzles(&puzzles)).unwrap(), puzzles);
    for (text, cause) in [
        ("narabe puzzles 2".to_owned(), "line 1: it has format 2, and this narabe reads 1"),
        (
            format!("\n{}", FOUR_THREE.replace(" k11", "")),
            "line 2: the solution does not end in a win",
        ),
        (FOUR_THREE.replace("g8", "h8"), "line 1: h8 is given two stones"),
        (FOUR_THREE.replace("black", "red"), "line 1: \"red\" is not black or white"),
    ] {
        assert!(read_puzzles(&text).unwrap_err().to_string().starts_with(cause), "{cause}");
    }
}

#[test]
fn any_winning_move_is_right() {
    let mut attempt = Attempt::new(puzzle(FOUR_THREE));
    assert_eq!(play(&mut attempt, "k8"), Reply::Right { defence: point("l8") });
    let Reply::Right { defence } = play(&mut attempt, "k11") else { panic!("k11 wins too") };
    assert_eq!(play(&mut attempt, if defence == point("k7") { "k12" } else { "k7" }), Reply::Won);
    assert_eq!(attempt.finish(), Some(Finish::Solved));
    assert_eq!(attempt.hint(), None);
}

#[test]
fn a_win_of_another_kind_is_right_and_meets_the_longest_defence() {
    let spare =
        "gomoku | black | fours | h8 i8 j8 k9 k10 c12 d12 e13 e14 | g8 a1 a3 c1 o1 o3 m1 h1 j1";
    let mut attempt = Attempt::new(puzzle(&format!("{spare} | k8 l8 k7 k6 k11")));
    assert!(matches!(play(&mut attempt, "e12"), Reply::Right { .. }), "a double three");
    assert_eq!(attempt.give_up().len(), 3);
    assert_eq!(attempt.game().outcome().unwrap().winner(), Some(Side::Black));
    assert_eq!(attempt.finish(), Some(Finish::Failed));
}

#[test]
fn a_quiet_move_that_keeps_the_win_is_right() {
    let line = "gomoku | black | fours | c3 d3 e3 c12 d12 e12 k5 k6 k7 | a8 o1 o15 h8 | f3 g3 b3";
    let mut attempt = Attempt::new(puzzle(line));
    assert!(matches!(play(&mut attempt, "o8"), Reply::Right { .. }));
    while let Some(point) = attempt.hint() {
        attempt.play(point, &Stopwatch::start()).unwrap();
    }
    assert_eq!(attempt.finish(), Some(Finish::Helped));
}

#[test]
fn a_wrong_move_is_not_played_and_an_illegal_or_stopped_one_is_not_counted() {
    let mut attempt = Attempt::new(puzzle(FOUR_THREE));
    let stopped = Stopwatch::start();
    stopped.stop();
    assert_eq!(attempt.play(point("h8"), &stopped), Err(MoveError::Occupied(point("h8"))));
    assert_eq!(attempt.play(point("l8"), &stopped), Ok(Reply::Stopped));
    assert!(!attempt.is_helped());
    assert_eq!(play(&mut attempt, "l8"), Reply::Wrong { defence: Some(point("k8")) });
    assert_eq!((attempt.game().moves(), attempt.moves_left()), (&[][..], 3));
    for name in ["k8", "k7", "k11"] {
        play(&mut attempt, name);
    }
    assert_eq!(attempt.finish(), Some(Finish::Helped));
}

#[test]
fn white_wins_by_forcing_a_foul() {
    let line = "renju | white | fours | f8 g8 h6 h7 m13 | j10 k11 l12 a1 | i9 h8";
    let mut attempt = Attempt::new(puzzle(line));
    assert_eq!((play(&mut attempt, "i9"), attempt.finish()), (Reply::Won, Some(Finish::Solved)));
    let task = puzzle(line).task("White").to_string();
    assert_eq!(task, "White to move and win by fours in 1, by forcing black to a forbidden point.");
}

#[test]
fn a_win_that_only_a_deep_search_finds_is_right() {
    let puzzle = shipped().iter().find(|it| it.id().to_string() == "cf46b4f9e8").unwrap();
    for name in ["g12", "h12", "i12"] {
        let reply = play(&mut Attempt::new(puzzle.clone()), name);
        assert!(matches!(reply, Reply::Right { .. }), "{name}: {reply:?}");
    }
}

fn found_in(moves: &str) -> Vec<(usize, bool, String)> {
    let mut game = Game::from_position(puzzle(FOUR_THREE).position().clone()).unwrap();
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    let found = Finder::default().find(&Transcript::of_game(&game).unwrap(), &Stopwatch::start());
    found.iter().map(|it| (it.number, it.is_missed, it.puzzle.to_string())).collect()
}

#[test]
fn the_finder_tells_a_missed_win_from_one_that_was_taken() {
    let task = || "black wins by fours in 3".to_owned();
    assert_eq!(found_in("k8 l8 k11 k12 k7"), [(1, false, task())]);
    assert_eq!(found_in("o1 f6 g7 b2"), [(1, true, task())]);
}

#[test]
fn a_win_that_is_missed_again_and_again_is_one_puzzle() {
    let black = parse_points("g8 h8 i8 j8").unwrap();
    let white = parse_points("f8 c3").unwrap();
    let position = Position::with_stones(Variant::GOMOKU, &black, &white, Some(Side::Black));
    let mut game = Game::from_position(position.unwrap()).unwrap();
    parse_moves("a1 o15 a15 o1 d1").unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    let found = Finder::default().find(&Transcript::of_game(&game).unwrap(), &Stopwatch::start());
    assert_eq!(Vec::from_iter(found.iter().map(|it| (it.number, it.is_missed))), [(1, true)]);
}

#[test]
fn a_seed_makes_the_same_fair_puzzles_and_a_stop_ends_the_making() {
    let caro = Variant::usual(Rule::Caro);
    let timer = Stopwatch::start();
    let puzzles = make(caro, 2, 5, &timer, &mut |_| {});
    assert_eq!(Vec::from_iter(puzzles.iter().map(Puzzle::grade)), [Grade::Beginner, Grade::Easy]);
    assert!(puzzles.iter().all(|puzzle| Finder::default().has_one_answer(puzzle, &timer)));
    assert_eq!(make(caro, 2, 5, &timer, &mut |_| {}), puzzles);
    let cramped = Variant::new(Rule::Freestyle, Size::new(5, 3).unwrap(), 5).unwrap();
    assert_eq!(make(cramped, 2, 5, &timer, &mut |_| timer.stop()), []);
}
