//! The even game and the coach, from the menu.

use narabe_rules::Variant;
use narabe_session::Setup;
use ratatui::crossterm::event::KeyCode::{Down, Esc, Left, Right};

use super::{User, setup};

#[test]
fn a_newcomer_starts_at_the_bottom_and_is_told_their_rating() {
    let mut user = User::at_menu();
    user.presses(&[Down, Down]).sees("auto: an even game").sees("starts at level 1, very gentle");
    user.presses(&[Left]).sees("10: full strength").presses(&[Right, Right]).sees("1: very gentle");
    user.presses(&[Left]).types("\n").sees("Engine level 1").sees("A rated game.");
    user.types("h8\n").waits_for("Engine plays").types("ry").sees("Your first rating is");
    user.resizes(40, 14).sees("Your first rating is").sees("wins by").resizes(80, 24);
    user.presses(&[Esc]).sees("auto: an even game").sees("your rating: ");
}

#[test]
fn a_low_menu_shows_that_it_goes_on() {
    let mut user = User::at_menu();
    assert!(!user.screen().contains('▼'));
    user.resizes(40, 14).sees("▼ Clock").presses(&[Down; 7]).sees("► Clock").sees("▼ Coach");
}

#[test]
fn the_coach_numbers_the_win_and_offers_the_move_back() {
    let four = setup(Variant::GOMOKU, "wintable", "d8 e8 a1 f8 a3 g8 a5 h8");
    let mut user = User::playing(Setup { has_coach: true, ..four });
    user.sees("Not rated").types("o1\n").waits_for("Coach: take that move back?");
    user.sees("o1 does not stop the four").sees("O O O O 1").types("i8\n");
    assert!(user.saved().ends_with("h8 o1"));
    for (width, height) in [(36, 24), (40, 14), (80, 12), (80, 24)] {
        user.resizes(width, height).sees("o1 does not stop").sees("i8.").sees("move back?");
    }
    user.types("u").sees("Your move.").types("o1\n").waits_for("p play on");
    user.types("p").waits_for("Wintable wins");
}
