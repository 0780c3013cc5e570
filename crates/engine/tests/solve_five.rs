//! Wins by fours and threats, against a plain full-width checker.

#[path = "solve_support/checker.rs"]
mod checker;
#[path = "solve_support/puzzles.rs"]
mod puzzles;

use std::path::Path;

use checker::{PlainSearch, passed, replay};
use fastrand::Rng;
use narabe_engine::Stopwatch;
use narabe_engine::solve::{Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_rules::{Game, Outcome, Point, Position, Rule, Side, Size, Variant};

const AMPLE: ProofLimits = ProofLimits::nodes(20_000_000);

fn prove(position: &Position, method: ProofMethod, limits: ProofLimits) -> Proof {
    Solver::default().prove(position, method, limits, &Stopwatch::start()).unwrap()
}

/// Has the referee confirm that the line ends the game, with a win for `winner`.
fn referee(position: &Position, line: &[Point], winner: Side) -> Outcome {
    let mut game = Game::from_position(position.clone()).unwrap();
    for &point in line {
        assert_eq!(game.play_as_recorded(point), Ok(()), "{line:?} in {position:?}");
    }
    assert_eq!(game.outcome().and_then(Outcome::winner), Some(winner), "{line:?} in {position:?}");
    game.outcome().unwrap().clone()
}

/// Replays the whole proof of a win, and has the referee play each line that the solver gives.
fn check_win(solver: &mut Solver, position: &Position, method: ProofMethod) -> usize {
    replay(position, method, &mut |position, method| {
        let proof = solver.prove(position, method, AMPLE, &Stopwatch::start()).unwrap();
        assert_eq!(proof.verdict, ProofStatus::Win, "by {method} in {position:?}");
        referee(position, &proof.line, position.to_move());
        proof.line
    })
}

fn drawn(rule: Rule, to_move: Side, drawing: &str) -> (Position, Vec<Point>) {
    let (mut position, stars) = Position::drawn_on(Variant::usual(rule), drawing).unwrap();
    position.set_to_move(to_move);
    (position, stars)
}

/// The rules under which a side wins by fours in a drawing. Both searches must agree.
fn wins_by_fours(to_move: Side, drawing: &str) -> Vec<Rule> {
    let wins = |&rule: &Rule| {
        let (position, _) = drawn(rule, to_move, drawing);
        let wins = PlainSearch::default().wins(&position, ProofMethod::Fours);
        if wins {
            check_win(&mut Solver::default(), &position, ProofMethod::Fours);
        } else {
            assert_eq!(
                prove(&position, ProofMethod::Fours, AMPLE).verdict,
                ProofStatus::None,
                "{rule}"
            );
        }
        wins
    };
    Rule::ALL.iter().copied().filter(wins).collect()
}

#[test]
fn a_block_that_makes_a_four_breaks_a_four_three() {
    let four_three = "
        . O X X X . . .
        . . . . . X o .
        . . . . . X o .
        . . . . . . o .
        . . . . . . x .";
    let drawing = |own, enemy| four_three.replace('x', own).replace('o', enemy);
    assert!(wins_by_fours(Side::Black, &drawing(".", ".")).contains(&Rule::Renju));
    assert_eq!(wins_by_fours(Side::Black, &drawing("X", "O")), []);
}

#[test]
fn black_may_not_win_by_a_double_four_in_renju() {
    let rules = wins_by_fours(
        Side::Black,
        "O X X X *
         . . . . X
         . . . . X
         . . . . X
         . . . . O",
    );
    assert!(!rules.contains(&Rule::Renju) && rules.len() == Rule::ALL.len() - 1, "{rules:?}");
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    let drawing = "
        X O O O . * . .
        . . . . . X X .
        . . . . . X . X";
    assert_eq!(wins_by_fours(Side::White, drawing), [Rule::Renju, Rule::Omok]);
    let (position, stars) = drawn(Rule::Renju, Side::White, drawing);
    let outcome =
        referee(&position, &prove(&position, ProofMethod::Fours, AMPLE).line, Side::White);
    assert!(matches!(outcome, Outcome::Foul { point, .. } if point == stars[0]));
}

#[test]
fn in_caro_a_four_with_a_stone_beyond_its_end_is_not_open() {
    let rules = wins_by_fours(Side::Black, "O . X X X . . O");
    assert_eq!(rules, [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Omok]);
}

#[test]
fn a_four_that_can_only_become_six_wins_where_overlines_do() {
    let rules = wins_by_fours(Side::Black, "O X X X . X X O");
    assert_eq!(rules, [Rule::Freestyle, Rule::CaroOverlines]);
}

const TWO_TWOS: &str = "
    X X *
    . . X
    . . X";

#[test]
fn a_double_three_wins_by_threats_in_three_moves_but_not_by_fours() {
    let (position, _) = drawn(Rule::Standard, Side::Black, TWO_TWOS);
    assert_eq!(prove(&position, ProofMethod::Fours, AMPLE).verdict, ProofStatus::None);
    assert_eq!(prove(&position, ProofMethod::Threats, AMPLE).line.len(), 5);
    check_win(&mut Solver::default(), &position, ProofMethod::Threats);
}

#[test]
fn a_first_move_is_judged_and_the_loser_defends_longest() {
    let (position, stars) = drawn(Rule::Freestyle, Side::Black, ". * X X X * . O");
    let mut solver = Solver::default();
    let timer = Stopwatch::start();
    let mut judge =
        |at| solver.prove_move(&position, at, ProofMethod::Fours, AMPLE, &timer).unwrap();
    assert_eq!(judge(stars[1]).line[0], stars[1]);
    referee(&position, &judge(stars[0]).line, Side::Black);
    for poor in ["a1", "z26", "h8"] {
        assert_eq!(judge(poor.parse().unwrap()).verdict, ProofStatus::None, "{poor}");
    }

    // Blocking the three at once loses to the other one. The four puts that off by a move.
    let drawing = "
        . . X X X . .
        . . . . . . .
        . . . . . . .
        X O O O * * .
        . . . . . . .
        . . . . . . .
        . . X X X . .";
    let (lost, stars) = drawn(Rule::Freestyle, Side::White, drawing);
    let proof = solver.defend(&lost, ProofMethod::Threats, AMPLE, &timer).unwrap();
    assert!(stars.contains(&proof.line[0]) && proof.line.len() == 6, "{proof:?}");
    referee(&lost, &proof.line, Side::Black);
}

#[test]
fn limits_give_unknown_and_other_lengths_are_refused() {
    let (position, _) = drawn(Rule::Freestyle, Side::Black, TWO_TWOS);
    let proof = prove(&position, ProofMethod::Threats, ProofLimits::nodes(2));
    assert_eq!((proof.verdict, proof.line.len(), proof.nodes), (ProofStatus::Unknown, 0, 2));
    let empty = Position::new(Variant::TIC_TAC_TOE);
    assert!(
        Solver::default().prove(&empty, ProofMethod::Fours, AMPLE, &Stopwatch::start()).is_err()
    );
}

#[test]
fn a_finished_game_is_won_or_not_with_no_line() {
    for (to_move, verdict) in [(Side::Black, ProofStatus::Win), (Side::White, ProofStatus::None)] {
        let (position, _) = drawn(Rule::Freestyle, to_move, "X X X X X\nO O O O .");
        let proof = prove(&position, ProofMethod::Threats, AMPLE);
        assert_eq!((proof.verdict, proof.line.len()), (verdict, 0));
    }
}

/// Stones strewn at random, thicker toward the edge. None makes five, and few make a four.
fn random_position(rule: Rule, side: usize, stones: usize, rng: &mut Rng) -> Position {
    let size = Size::new(side, side + rng.usize(..2)).unwrap();
    let mut position = Position::new(Variant::new(rule, size, 5).unwrap());
    let mut points: Vec<Point> = size.points().collect();
    let rim = rng.usize(..2);
    points
        .sort_by_cached_key(|at| rng.usize(..side * 3) + rim * (side - at.distance(size.centre())));
    let blacks = rng.u8(40..=65);
    for point in points.into_iter().take(stones) {
        let colour = if rng.u8(..100) < blacks { Side::Black } else { Side::White };
        let mut next = position.clone();
        next.set(point, Some(colour)).unwrap();
        let near = || next.empty_points().filter(|at| at.distance(point) < 5);
        if !next.wins(point, colour)
            && (rng.u8(..20) == 0 || !near().any(|at| next.wins(at, colour)))
        {
            position = next;
        }
    }
    position.set_to_move(if rng.bool() { Side::Black } else { Side::White });
    position
}

/// Multiplies the number of random positions, for a longer run.
fn effort() -> usize {
    std::env::var("NARABE_TEST_EFFORT").map_or(1, |text| text.parse().unwrap())
}

/// Compares the verdicts for both sides with the plain search's. One small solver serves all.
fn agrees_with_the_plain_search(
    method: ProofMethod,
    count: usize,
    deal: fn(Rule, &mut Rng) -> Position,
) {
    let mut solver = Solver::new(0);
    let mut rng = Rng::with_seed(5);
    let timer = Stopwatch::start();
    for &rule in Rule::ALL {
        let mut wins = 0;
        for _ in 0..count * effort() {
            let position = deal(rule, &mut rng);
            let mut plain = PlainSearch::default();
            let proof = solver.prove(&position, method, AMPLE, &timer).unwrap();
            let expected =
                if plain.wins(&position, method) { ProofStatus::Win } else { ProofStatus::None };
            assert_eq!(proof.verdict, expected, "{position:?}");
            if expected == ProofStatus::None {
                continue;
            }
            wins += 1;
            referee(&position, &proof.line, position.to_move());
            let late = passed(&position);
            let is_lost = late.legal_points().all(|reply| {
                let mut next = late.clone();
                next.place(reply);
                !late.wins(reply, late.to_move()) && plain.wins(&next, method)
            });
            let proof = solver.defend(&late, method, AMPLE, &timer).unwrap();
            assert_eq!(proof.verdict == ProofStatus::Win, is_lost, "{late:?}");
            if is_lost {
                referee(&late, &proof.line, position.to_move());
            }
        }
        assert!(wins > 0 && wins < count * effort(), "{rule} met {wins} wins");
    }
}

#[test]
fn random_wins_by_fours_are_just_those_of_the_plain_search() {
    agrees_with_the_plain_search(ProofMethod::Fours, 60, |rule, rng| {
        random_position(rule, 8, 32, rng)
    });
}

#[test]
fn random_wins_by_threats_are_just_those_of_the_plain_search() {
    agrees_with_the_plain_search(ProofMethod::Threats, 15, |rule, rng| {
        let positions = std::iter::repeat_with(|| random_position(rule, 7, 46, rng));
        { positions }.find(|position| (12..=15).contains(&position.empty_points().count())).unwrap()
    });
}

#[test]
fn random_proofs_by_threats_hold_against_every_reply() {
    let mut solver = Solver::default();
    let mut rng = Rng::with_seed(7);
    for &rule in Rule::ALL {
        let positions = std::iter::repeat_with(|| random_position(rule, 10, 30, &mut rng));
        let wins = positions.filter(|position| {
            let verdict = |method| prove(position, method, ProofLimits::nodes(5_000)).verdict;
            verdict(ProofMethod::Fours) == ProofStatus::None
                && verdict(ProofMethod::Threats) == ProofStatus::Win
        });
        for position in wins.take(8 * effort()) {
            check_win(&mut solver, &position, ProofMethod::Threats);
        }
    }
}

/// The folder of this crate's own puzzles, and that of the composed ones, which are not shipped.
const OWN: &str = "tests/solve_support";
const SHARED: &str = "../../../shared/positions";

fn listed(folder: &str, file: &str, method: ProofMethod) -> Vec<puzzles::ListedPuzzle> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(file);
    let mut puzzles = puzzles::read(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    puzzles.retain(|puzzle| puzzle.method == method);
    assert!(!puzzles.is_empty(), "{path:?} has no puzzle by {method}");
    puzzles
}

fn check_wins_and_traps_by_fours(folder: &str) {
    let mut solver = Solver::default();
    let timer = Stopwatch::start();
    for puzzle in listed(folder, "wins.tsv", ProofMethod::Fours) {
        check_win(&mut solver, &puzzle.position, ProofMethod::Fours);
        let first = puzzle.first_move.unwrap();
        let proof = solver.prove_move(&puzzle.position, first, ProofMethod::Fours, AMPLE, &timer);
        referee(&puzzle.position, &proof.unwrap().line, puzzle.position.to_move());
    }
    for puzzle in listed(folder, "no_vcf.tsv", ProofMethod::Fours) {
        let verdict = prove(&puzzle.position, ProofMethod::Fours, AMPLE).verdict;
        assert_eq!(verdict, ProofStatus::None, "{}", puzzle.id);
    }
}

/// Checks the wins that a short search proves. Gives their number, and the other puzzles' names.
fn check_wins_by_threats(folder: &str) -> (usize, Vec<String>) {
    let limits = ProofLimits::nodes(15_000 * effort() as u64);
    let mut proved = 0;
    let mut unproved = Vec::new();
    for puzzle in listed(folder, "wins.tsv", ProofMethod::Threats) {
        let mut solver = Solver::default();
        let proof =
            solver.prove(&puzzle.position, ProofMethod::Threats, limits, &Stopwatch::start());
        match proof.unwrap().verdict {
            ProofStatus::Win => {
                check_win(&mut solver, &puzzle.position, ProofMethod::Threats);
                proved += 1;
            }
            ProofStatus::Unknown => unproved.push(puzzle.id),
            ProofStatus::None => panic!("{} is disproved", puzzle.id),
        }
    }
    (proved, unproved)
}

#[test]
fn listed_wins_by_fours_are_found_and_their_traps_avoided() {
    check_wins_and_traps_by_fours(OWN);
    for puzzle in listed(OWN, "no_vcf.tsv", ProofMethod::Fours) {
        assert!(
            !PlainSearch::default().wins(&puzzle.position, ProofMethod::Fours),
            "{}",
            puzzle.id
        );
    }
}

#[test]
fn listed_wins_by_threats_hold_against_every_reply() {
    assert_eq!(check_wins_by_threats(OWN).1, [""; 0]);
}

#[test]
#[ignore = "needs ../shared"]
fn composed_wins_by_fours_are_found_and_their_traps_avoided() {
    check_wins_and_traps_by_fours(SHARED);
}

#[test]
#[ignore = "needs ../shared"]
fn composed_wins_by_threats_hold_against_every_reply() {
    let (proved, unproved) = check_wins_by_threats(SHARED);
    assert!(proved >= 10, "only {proved} were proved, and not {unproved:?}");
}
