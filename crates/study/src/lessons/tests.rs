//! Proves each position: every empty point and every choice is tried, and the referee and a second
//! solver check what is shown.

mod claims;
mod terms;

use std::collections::HashSet;

use narabe_engine::Stopwatch;
use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_rules::Outcome;

use super::goal::Goal;
use super::judge::Judge;
use super::prover::Prover;
use super::*;
use crate::review::shapes::after;

fn attempts(lesson: &Lesson) -> impl Iterator<Item = Attempt> {
    (0..).map_while(|index| Attempt::new(lesson, index))
}

fn attempt(name: &str, number: usize) -> Attempt {
    Attempt::new(LESSONS.iter().find(|it| it.name == name).unwrap(), number - 1).unwrap()
}

fn status(position: &Position, by: ProofMethod) -> ProofStatus {
    let limits = ProofLimits::nodes(200_000);
    Solver::new(0).prove(position, by, limits, &Stopwatch::start()).unwrap().verdict
}

/// The game after a line, which the referee must take.
fn refereed(position: &Position, line: &[Point]) -> Game {
    let mut game = Game::from_position(position.clone()).unwrap();
    line.iter().for_each(|&point| game.play_as_recorded(point).unwrap());
    game
}

fn winner(game: &Game) -> Option<Side> {
    game.outcome().and_then(Outcome::winner)
}

fn is_right(ruling: &Ruling) -> bool {
    matches!(ruling.verdict, Verdict::GoesOn | Verdict::Done)
}

/// Checks the ruling on one point against what its words claim.
fn checked_ruling(attempt: &Attempt, point: Point) -> Ruling {
    let position = attempt.game().position();
    let mut judge = Judge::new(position);
    let ruling = judge.point(attempt.goal, point);
    let game = refereed(position, &ruling.line);
    let us = position.to_move();
    let is_true = match ruling.said.last().unwrap().key() {
        "ruling.five" | "ruling.trapped" => winner(&game) == Some(us),
        "ruling.loses-now" | "ruling.loses-to" | "ruling.loses" | "ruling.forbidden" => {
            winner(&game) == Some(us.opponent())
        }
        "ruling.holds" if ruling.line.len() == 1 => {
            status(game.position(), ProofMethod::Threats) == ProofStatus::None
        }
        "ruling.parried" if attempt.goal == Goal::Win(ProofMethod::Fours) => {
            status(game.position(), ProofMethod::Fours) == ProofStatus::None
        }
        _ => game.outcome().is_none(),
    };
    // Only a move that misses the task may be left unsettled.
    let is_settled = judge.prover.is_certain
        || matches!(&ruling.said[..], [missed, _] if missed.key() == "ruling.instead")
            && ruling.verdict == Verdict::Aside;
    let is_sound = is_true && is_settled && ruling.line[0] == point;
    assert!(is_sound, "{point} in {position:?}\n{ruling:?}, certain: {}", judge.prover.is_certain);
    ruling
}

/// Follows the hints to the end.
fn finish(mut attempt: Attempt) -> Attempt {
    while !attempt.is_done() {
        attempt.take_hint();
        let point = attempt.hinted().unwrap_or_else(|| panic!("{:?}", attempt.game().position()));
        assert!(is_right(attempt.answer(Answer::Point(point)).unwrap()), "{attempt:?}");
        assert!(attempt.game().moves().len() <= 15, "{attempt:?}");
    }
    attempt
}

/// The right first moves, each of which can be followed to the goal.
fn right_points(attempt: &Attempt) -> Vec<Point> {
    let position = attempt.game().position();
    let right = position.empty_points().filter(|&it| is_right(&checked_ruling(attempt, it)));
    let right = Vec::from_iter(right);
    for &point in &right {
        let mut attempt = attempt.clone();
        attempt.answer(Answer::Point(point)).unwrap();
        let ended = finish(attempt.clone());
        if matches!(attempt.goal, Goal::Win(_)) && !attempt.is_done() {
            assert_eq!(winner(ended.game()), attempt.side(), "{position:?}");
        }
    }
    right
}

fn right_choices(attempt: &Attempt) -> Vec<Choice> {
    let is_taken = |&choice: &Choice| {
        let ruling = attempt.clone().answer(Answer::Choice(choice)).unwrap().clone();
        let game = refereed(attempt.game().position(), &ruling.line);
        let shown = match (choice, game.outcome()) {
            (Choice::Side(_), _) => Choice::Side(winner(&game).unwrap()),
            (_, Some(&Outcome::Foul { foul, .. })) => Choice::Foul(Some(foul)),
            _ => Choice::Foul(None),
        };
        assert_eq!(is_right(&ruling), shown == choice, "{attempt:?}");
        shown == choice
    };
    attempt.choices().iter().copied().filter(is_taken).collect()
}

fn prove(chapter: Chapter) {
    for lesson in LESSONS.iter().filter(|it| it.chapter == chapter) {
        assert!((3..=4).contains(&lesson.position_count()), "{}", lesson.name);
        for attempt in attempts(lesson) {
            let position = attempt.game().position();
            assert!(position.stone_count() <= 16 && position.winner().is_none(), "{position:?}");
            let mut right = Vec::new();
            if attempt.choices().is_empty() {
                right = right_points(&attempt);
                assert!((1..=8).contains(&right.len()), "{right:?} in {position:?}");
                finish(attempt.clone());
            } else {
                assert_eq!(right_choices(&attempt).len(), 1, "{position:?}");
            }
            assert!(claims::hold(lesson.name, &attempt, &right), "{right:?} in {position:?}");
        }
    }
}

macro_rules! chapters {
    ($($test:ident: $chapter:ident),*) => {$(
        #[test]
        fn $test() {
            prove(Chapter::$chapter);
        }
    )*};
}

chapters!(rows: Rows, threes: Threes, forks: Forks, defence: Defence);
chapters!(attack: Attack, renju: Renju, openings: Openings);

#[test]
fn no_name_or_position_comes_twice() {
    let names = HashSet::<_>::from_iter(LESSONS.iter().map(|it| it.name));
    assert_eq!(names.len(), LESSONS.len());
    let all = Vec::from_iter(LESSONS.iter().flat_map(attempts));
    let tasks = all.iter().map(|it| (it.game().position(), it.task().to_string()));
    assert_eq!(HashSet::<_>::from_iter(tasks).len(), all.len());
}

#[test]
fn a_wrong_move_is_punished_and_taken_back() {
    let mut attempt = attempt("stop-three", 1);
    let start = attempt.game().clone();
    let ruling = attempt.answer(attempt.read("C6").unwrap()).unwrap();
    assert_eq!(ruling.said[0].to_string(), "White makes an open four on h6, and wins.");
    assert_eq!(winner(&attempt.refutation().unwrap()), Some(Side::White));
    assert_eq!((attempt.game(), attempt.slips()), (&start, 1));

    assert!(attempt.answer(attempt.read("f6").unwrap()).is_err());
    assert!(attempt.answer(Answer::Choice(Choice::Side(Side::Black))).is_err());
    assert!(attempt.read("pass").is_err());
    attempt.take_hint();
    attempt.take_hint();
    assert_eq!((attempt.slips(), attempt.refutation()), (2, None));
    assert_eq!(attempt.answer(attempt.read("d6").unwrap()).unwrap().verdict, Verdict::Done);
}

#[test]
fn another_way_to_win_is_no_slip() {
    let mut attempt = attempt("open-four", 4);
    let ruling = attempt.answer(attempt.read("g8").unwrap()).unwrap();
    assert_eq!(ruling.said[0].to_string(), "g8 makes a double four, not an open four.");
    assert_eq!(ruling.verdict, Verdict::Aside);
    assert_eq!((attempt.slips(), attempt.is_done()), (0, false));
}

#[test]
fn what_the_solver_cannot_settle_is_no_slip_and_is_not_called_proved() {
    let mut keys = HashSet::new();
    for mut attempt in LESSONS.iter().flat_map(attempts).filter(Attempt::has_hint) {
        attempt.take_hint();
        let mut judge = Judge::new(attempt.game().position());
        judge.prover = Prover::within(ProofLimits::nodes(1));
        let ruling = judge.point(attempt.goal, attempt.hinted().unwrap());
        assert_ne!(ruling.verdict, Verdict::Wrong, "{attempt:?}");
        if !judge.prover.is_certain {
            keys.insert(ruling.said.last().unwrap().key().to_owned());
        }
    }
    assert!(keys.contains("ruling.unsettled") && keys.contains("ruling.may-hold"), "{keys:?}");
    assert!(!keys.contains("ruling.holds"));
}

#[test]
fn rulings_use_the_terms_that_are_taught() {
    let said = |name, number, answers: &str| {
        let mut attempt = attempt(name, number);
        let rule =
            |typed| attempt.answer(attempt.read(typed).unwrap()).unwrap().said[0].to_string();
        answers.split(' ').map(rule).last().unwrap()
    };
    assert_eq!(said("allowed", 3, "1"), "f6 is allowed: one of its threes is a closed three.");
    assert_eq!(said("forbidden-threes", 2, "f8"), "f8 is allowed: it makes an open three.");
    assert_eq!(said("threats", 2, "f6 g3"), "g3 prepares a win by fours.");
}
