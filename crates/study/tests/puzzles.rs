//! The shipped puzzles, attempts and the finder.

use std::collections::HashSet;

use narabe_engine::Stopwatch;
use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_rules::{Game, MoveError, Point, Position, Rule, Side, Size, Symmetry, Variant};
use narabe_rules::{Phrased, parse_moves, parse_points, spaced};
use narabe_study::puzzles::{Attempt, Finder, Finish, Goal, Grade, Hint, Puzzle, Reply, Theme};
use narabe_study::puzzles::{make, read_puzzles, shipped, to_line, write_puzzles};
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

/// How many of the shipped puzzles `narabe puzzles make` made. The first release's follow them.
const MADE: usize = 1000;

/// The nodes for each proof of a shipped puzzle: far more than its maker had.
const NODES: u64 = 1_000_000;

/// `NARABE_PUZZLES=all` proves every one, in place of a sample.
#[test]
fn shipped_puzzles_have_one_right_move() {
    let mut puzzles = Vec::from_iter(shipped());
    fastrand::Rng::with_seed(1).shuffle(&mut puzzles);
    if std::env::var_os("NARABE_PUZZLES").is_none() {
        puzzles.truncate(120);
    }
    let timer = Stopwatch::start();
    for puzzle in puzzles {
        let (position, first) = (puzzle.position(), puzzle.solution()[0]);
        assert!(Finder::new(NODES).has_one_answer(puzzle, &timer), "{}", to_line(puzzle));
        if puzzle.goal() == Goal::Win {
            let limits = ProofLimits::nodes(NODES);
            let proof =
                Solver::default().prove_move(position, first, puzzle.method(), limits, &timer);
            assert_eq!(proof.unwrap().verdict, ProofStatus::Win, "{}", to_line(puzzle));
            continue;
        }
        // The player's judge agrees, and the referee takes its punishments.
        for point in position.legal_points().filter(|&it| it != first && it.distance(first) == 1) {
            let reply = Attempt::new(puzzle.clone()).play(point, &timer).unwrap();
            let Reply::Punished { line } = reply else { panic!("{point}: {}", to_line(puzzle)) };
            let mut game = Game::from_position(position.clone()).unwrap();
            [point].iter().chain(&line).for_each(|&it| game.play_as_recorded(it).unwrap());
            assert_eq!(game.outcome().unwrap().winner(), Some(position.to_move().opponent()));
        }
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
    assert_eq!(read_puzzles(&write_puzzles(shipped())).unwrap(), shipped());
    let (made, first_release) = shipped().split_at(MADE);
    assert!(made.is_sorted_by_key(|it| (it.goal(), it.rating())));
    assert_eq!((first_release.len(), first_release[0].position().stone_count()), (311, 45));
    for rule in [Rule::Freestyle, Rule::Renju] {
        let own = made.iter().filter(|puzzle| puzzle.position().rule() == rule);
        let count = |is: &dyn Fn(&Puzzle) -> bool| own.clone().filter(|it| is(it)).count();
        let [.., hard, master] = Grade::ALL.map(|grade| count(&|it| it.grade() == grade));
        assert!(hard >= 50 && master >= 2);
        assert!(count(&|it| it.goal() == Goal::Win && it.method() == ProofMethod::Threats) >= 35);
        assert!(count(&|it| it.position().to_move() == Side::White) >= 100);
        assert_eq!(count(&Puzzle::has_one_defence), 150);
    }
    for puzzle in made {
        let position = puzzle.position();
        let black = position.stones().filter(|it| it.1 == Side::Black).count();
        let lead = usize::from(position.to_move() == Side::White);
        assert_eq!(2 * black, position.stone_count() + lead, "{}", to_line(puzzle));
        assert!(puzzle.moves() > 4 || position.stone_count() <= 22, "{}", to_line(puzzle));
    }
    let mut beginners = shipped().iter().filter(|it| it.grade() == Grade::Beginner);
    assert!(
        beginners.clone().count() >= 250 && beginners.all(|it| it.position().stone_count() <= 15)
    );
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
    let mut puzzles = Vec::from_iter(shipped().iter().step_by(100).cloned());
    puzzles.push(puzzle(FOUR_THREE).with_origin("a | b\n\u{1b}[2J 五目"));
    assert_eq!(read_puzzles(&write_puzzles(&puzzles)).unwrap(), puzzles);
    for (text, cause) in [
        ("narabe puzzles 2".to_owned(), "line 1: it has format 2, and this narabe reads 1"),
        (
            format!("\n{}", FOUR_THREE.replace(" k11", "")),
            "line 2: the solution does not end in a win",
        ),
        (WHICH_END.replace(" against", ""), "line 1: a defence is written as a move, `against`,"),
        (WHICH_END.replace("in 3", "in 0"), "line 1: a defence is written as"),
        (
            WHICH_END.replace("h10 m10", "h10"),
            "line 1: the threat is no win for black, or i10 is no",
        ),
        (WHICH_END.replace("i10 against", "h8 against"), "line 1: the threat is no win"),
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
fn a_move_that_loses_in_place_of_winning_is_shown_its_loss() {
    let mut attempt = Attempt::new(puzzle(FOUR_THREE));
    let Reply::Punished { line } = play(&mut attempt, "o1") else { panic!("{attempt:?}") };
    let mut game = attempt.game().clone();
    [point("o1")].iter().chain(&line).for_each(|&it| game.play_as_recorded(it).unwrap());
    assert_eq!(game.outcome().and_then(|it| it.winner()), Some(Side::White));
    assert!(attempt.is_helped() && attempt.game().moves().is_empty());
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
fn a_win_or_a_defence_that_is_missed_again_and_again_is_one_puzzle() {
    let black = parse_points("g8 h8 i8 j8").unwrap();
    let white = parse_points("f8 c3").unwrap();
    let position = Position::with_stones(Variant::GOMOKU, &black, &white, Some(Side::Black));
    let mut game = Game::from_position(position.unwrap()).unwrap();
    parse_moves("a1 o15 a15 o1 d1").unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    let found = Finder::default().find(&Transcript::of_game(&game).unwrap(), &Stopwatch::start());
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| (it.number, it.puzzle.goal()))),
        [(1, Goal::Win), (2, Goal::Defence)]
    );
}

#[test]
fn a_seed_makes_the_same_fair_puzzles_and_a_stop_ends_the_making() {
    let caro = Variant::usual(Rule::Caro);
    let timer = Stopwatch::start();
    let puzzles = make(caro, Goal::Win, 2, 5, &timer, &mut |_| {});
    assert_eq!(Vec::from_iter(puzzles.iter().map(Puzzle::grade)), [Grade::Beginner, Grade::Easy]);
    assert!(puzzles.iter().all(|puzzle| Finder::default().has_one_answer(puzzle, &timer)));
    assert_eq!(make(caro, Goal::Win, 2, 5, &timer, &mut |_| {}), puzzles);
    let cramped = Variant::new(Rule::Freestyle, Size::new(5, 3).unwrap(), 5).unwrap();
    assert_eq!(make(cramped, Goal::Win, 2, 5, &timer, &mut |_| timer.stop()), []);
}

#[test]
fn a_seed_makes_the_same_defences_under_caros_rule_too() {
    let made =
        || make(Variant::usual(Rule::Caro), Goal::Defence, 1, 1, &Stopwatch::start(), &mut |_| {});
    let puzzles = made();
    assert!(Finder::default().has_one_answer(&puzzles[0], &Stopwatch::start()));
    assert_eq!((puzzles[0].goal(), made()), (Goal::Defence, puzzles));
}

/// Black's open three. After a block on m10, i10 makes a four-three with i8 and i9.
const WHICH_END: &str = "gomoku | white | defence | j10 k10 l10 i9 i8 | k11 l11 h8 k8 \
    | i10 against i10 h10 m10, others lose in 3";

#[test]
fn a_wrong_defence_is_punished_and_the_right_one_holds() {
    assert!(Finder::default().has_one_answer(&puzzle(WHICH_END), &Stopwatch::start()));
    let mut attempt = Attempt::new(puzzle(WHICH_END));
    let Reply::Punished { line } = play(&mut attempt, "m10") else { panic!("m10 loses") };
    assert_eq!((spaced(&line[..2]), attempt.game().moves()), ("i10 h10".into(), &[][..]));
    assert_eq!((play(&mut attempt, "i10"), attempt.finish()), (Reply::Held, Some(Finish::Helped)));
}

#[test]
fn a_four_that_only_delays_is_answered_and_is_no_mistake() {
    let with_a_four = puzzle(&WHICH_END.replace("k11 l11", "a1 a2 a3 k11 l11"));
    assert!(!Finder::default().has_one_answer(&with_a_four, &Stopwatch::start()));
    let mut attempt = Attempt::new(with_a_four);
    assert_eq!(play(&mut attempt, "a4"), Reply::Delayed { block: point("a5") });
    assert_eq!((play(&mut attempt, "i10"), attempt.finish()), (Reply::Held, Some(Finish::Solved)));
}

#[test]
fn a_four_whose_block_is_too_late_is_punished() {
    // The block of the four makes White an open four.
    let line = "gomoku | black | defence | k4 k5 k6 a1 o1 | h8 i8 j8 k3 c12 | g8 against g8 f8 k8";
    let reply = play(&mut Attempt::new(puzzle(line)), "k7");
    assert!(matches!(&reply, Reply::Punished { line } if line[0] == point("k8")), "{reply:?}");
}

/// The defences that a game from the empty board gives, with the moves that each accepts.
fn missed_defences(rule: Rule, moves: &str) -> Vec<(usize, String)> {
    let timer = Stopwatch::start();
    let mut game = Game::new(Variant::usual(rule));
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    let mut found = Finder::new(3_000).find(&Transcript::of_game(&game).unwrap(), &timer);
    found.retain(|it| it.puzzle.goal() == Goal::Defence);
    let holds = |puzzle: &Puzzle| {
        assert_eq!(read_puzzles(&to_line(puzzle)).unwrap(), std::slice::from_ref(puzzle));
        let mut points =
            Vec::from_iter(puzzle.position().legal_points().filter(|it| it.row() == 7));
        points.retain(|&it| Attempt::new(puzzle.clone()).play(it, &timer) == Ok(Reply::Held));
        spaced(&points)
    };
    found.iter().map(|it| (it.number, holds(&it.puzzle))).collect()
}

#[test]
fn a_loss_by_ignoring_a_three_or_a_four_gives_a_defence_that_takes_every_move_that_holds() {
    let only = |number, holds: &str| vec![(number, holds.to_owned())];
    let three = "h8 a1 i8 a3 j8 o1 k8 l8 g8";
    assert_eq!(missed_defences(Rule::Freestyle, three), only(6, "g8 k8"));
    assert_eq!(missed_defences(Rule::Renju, three), only(6, "g8 k8"));
    assert_eq!(missed_defences(Rule::Freestyle, "h8 a1 i8 a3 k8 o1 j8 l8 g8"), only(6, "g8 j8 l8"));
    let four = "h8 g8 i8 a1 j8 a3 k8 o1 l8";
    assert_eq!(missed_defences(Rule::Freestyle, four), only(8, "l8"));
    // In caro a five that is closed at both ends does not win.
    assert_eq!(missed_defences(Rule::Caro, four), only(8, "l8 m8"));
    assert_eq!(missed_defences(Rule::Freestyle, "h8 g8 i8 a1 j8 a3 k8 l8"), []);
}

#[test]
fn a_three_that_is_ignored_in_a_lost_position_still_gives_a_defence() {
    let black = parse_points("h8 i8 j8 c3 d3 e4 e5 c12 d12 e13 e14").unwrap();
    let position = Position::with_stones(Variant::GOMOKU, &black, &[], Some(Side::White));
    let mut game = Game::from_position(position.unwrap()).unwrap();
    game.play(point("o1")).unwrap();
    let found = Finder::default().find(&Transcript::of_game(&game).unwrap(), &Stopwatch::start());
    assert_eq!(found[0].puzzle.task("White").to_string(), "White to move and stop a win by fours.");
    assert_eq!(play(&mut Attempt::new(found[0].puzzle.clone()), "k8"), Reply::Held);
}

#[test]
fn themes_follow_from_the_moves() {
    for (line, themes) in [
        (FOUR_THREE, "four-three fours"),
        ("gomoku | black | fours | g8 h8 i8 j8 | f8 | k8", "five"),
        ("gomoku | black | fours | g8 h8 i8 | a1 | j8 k8 f8", "open-four"),
        ("gomoku | black | fours | h8 i8 j8 k9 k10 k11 | g8 k12 | k8 l8 k7", "double-four"),
        ("gomoku | black | fours | e8 g8 i8 k8 | a1 | h8 f8 j8", "double-four"),
        ("gomoku | black | threats | f8 g8 h6 h7 | a1 | h8 i8 h9 h10 h5", "double-three threats"),
        (
            "gomoku | black | threats | h8 i8 k9 k10 | g8 | j8 a1 k8 l8 k7 k6 k11",
            "quiet four-three threats",
        ),
        ("renju | white | fours | f8 g8 h6 h7 m13 | j10 k11 l12 a1 | i9 h8", "forbidden"),
        (WHICH_END, "which-end block-three"),
        ("gomoku | white | defence | h8 i8 j8 | a1 | g8 against g8 f8 k8", "block-three"),
        (
            "gomoku | white | defence | h8 i8 j8 | g9 g10 | g8 against g8 f8 k8",
            "counter-threat block-three",
        ),
        (
            "gomoku | white | defence | h8 i8 j8 k8 | g8 | l8 against l8, others lose in 1",
            "block-four",
        ),
        (
            "gomoku | white | defence | h8 i8 j8 k9 k10 | g8 | k8 against k8 l8 k7 k6 k11",
            "four-three fours",
        ),
    ] {
        assert_eq!(spaced(puzzle(line).themes()), themes, "{line}");
    }
    for theme in Theme::ALL {
        assert_eq!(theme.name().to_uppercase().replace('-', " ").parse(), Ok(theme));
    }
}

#[test]
fn hints_give_the_idea_then_a_region_off_the_answer_and_then_the_move() {
    let mut attempt = Attempt::new(puzzle(FOUR_THREE));
    let hint = |attempt: &mut Attempt| attempt.next_hint().unwrap().phrase().to_string();
    assert_eq!((hint(&mut attempt), attempt.region()), ("Aim for a four-three.".into(), None));
    assert!(hint(&mut attempt).starts_with("Look in the square") && attempt.is_helped());
    assert_eq!([hint(&mut attempt), hint(&mut attempt)], ["Try k8.", "Try k8."]);
    play(&mut attempt, "k8");
    assert_eq!(hint(&mut attempt), "Make an open four.");

    let mut offsets = HashSet::new();
    for puzzle in shipped().iter().step_by(5) {
        let mut attempt = Attempt::new(puzzle.clone());
        attempt.next_hint();
        let Some(Hint::Region(region)) = attempt.next_hint() else { panic!("{}", to_line(puzzle)) };
        let answer = puzzle.solution()[0];
        assert!(region.contains(answer) && region.from.distance(region.to) == 4);
        offsets.insert((answer.column() - region.from.column(), answer.row() - region.from.row()));
    }
    assert!(offsets.len() == 24 && !offsets.contains(&(2, 2)), "{offsets:?}");
}
