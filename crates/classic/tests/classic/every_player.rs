use narabe_classic::experience::{self, Weights};
use narabe_classic::{minimax, wintable};

use super::*;

/// Each player's move, and its whole report as text.
fn answers(position: &Position) -> Vec<(Option<Point>, String)> {
    let table = wintable::think(position);
    let mut answers = vec![(table.best, format!("{table:?}"))];
    for number in 1..=3 {
        let report = minimax::think(position, level(number), &never);
        answers.push((report.best, format!("{report:?}")));
        let report = experience::think(position, level(number), &Weights::default(), &never);
        answers.push((report.best, format!("{report:?}")));
    }
    answers
}

fn set_up_afresh(position: &Position, variant: Variant) -> Position {
    let stones = |side| -> Vec<Point> {
        let fits = position.stones().filter(|&(p, s)| s == side && variant.size().contains(p));
        fits.map(|(point, _)| point).collect()
    };
    let black = stones(Side::Black);
    let white = stones(Side::White);
    Position::with_stones(variant, &black, &white, Some(position.to_move())).unwrap()
}

#[test]
fn after_any_edits_the_answer_is_that_of_a_fresh_set_up() {
    let mut rng = Rng::with_seed(5);
    let mut position = Position::new(variant(Rule::Renju, 7, 7, 5));
    for _ in 0..150 {
        let cell = rng.choice(position.size().points().collect::<Vec<_>>()).unwrap();
        match rng.u8(0..12) {
            0 => position = set_up_afresh(&position, any_variant(&mut rng, 8)),
            1 | 2 => position.take_back(cell),
            3..=6 => position.set(cell, Some(Side::BOTH[rng.usize(0..2)])).unwrap(),
            _ => wintable::think(&position).best.into_iter().for_each(|best| position.place(best)),
        }
        let edited = answers(&position);
        let fresh = set_up_afresh(&position, position.variant());
        assert_eq!(edited, std::thread::spawn(move || answers(&fresh)).join().unwrap());
    }
}

#[test]
fn on_any_board_the_move_is_legal_and_a_win_is_taken() {
    let mut rng = Rng::with_seed(6);
    for case in 0..200 {
        let variant = any_variant(&mut rng, if case % 20 == 0 { 26 } else { 8 });
        let position = any_position(&mut rng, variant, 64);
        let game = Game::from_position(position.clone()).unwrap();
        let mover = position.to_move();
        for (best, report) in answers(&position) {
            assert_eq!(best.is_some(), position.legal_points().next().is_some());
            let Some(best) = best else { continue };
            assert_eq!(game.check(best), Ok(()), "{report}");
            assert_eq!(position.wins(best, mover), !wins_of(&position, mover).is_empty());
        }
    }
}

#[test]
fn a_forbidden_point_is_not_played_even_to_stop_a_five() {
    let drawing = "
        . . . . . X
        . . . . . X
        . . . X X *
        . . . . O .
        . . . O . .
        . . O . . .
        . O . . . .
        X . . . . .";
    for rule in [Rule::Renju, Rule::Omok] {
        let (position, stars) = drawn(rule, drawing);
        assert!(position.wins(stars[0], Side::White));
        assert!(answers(&position).iter().all(|(best, _)| best.is_some_and(|p| p != stars[0])));
    }
    let (position, stars) = drawn(Rule::Freestyle, drawing);
    assert!(answers(&position).iter().all(|(best, _)| *best == Some(stars[0])));
}

#[test]
fn a_finished_game_has_no_move() {
    for (black, white) in [("a1 b1 c1", "a2 b2"), ("a1 b1 c1", "a2 b2 c2")] {
        for (best, report) in answers(&set_up(Variant::TIC_TAC_TOE, black, white)) {
            assert_eq!(best, None, "{report}");
        }
    }
}
