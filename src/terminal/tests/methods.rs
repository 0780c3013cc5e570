//! The methods' screen.

use ratatui::crossterm::event::KeyCode::*;

use super::User;

fn at_methods() -> User {
    let mut user = User::at_menu();
    let link = user.finds("Methods");
    user.clicks(link).sees("Step 0 of");
    user
}

#[test]
fn minimax_is_stepped_forward_and_back_on_a_position_of_ones_own() {
    let mut user = at_methods();
    user.presses(&[Right]).sees("MAX tries b1.").sees("[b1] c2 c3 b3");
    user.presses(&[Down]).sees("b1=-3 c2").presses(&[Up, Left]).sees("Step 0 of");
    user.types("ac").sees("α ≥ β").sees("×").presses(&[End]).sees("so MAX plays c2");
    user.types("ec\n").presses(&[Up]).types("m").presses(&[Left]).types("me");
    user.sees("MAX is white (X)").sees("Visited 1 of 5 positions");
    let place = user.finds("b3");
    user.clicks(place).sees("MAX tries b3.");
    user.presses(&[Esc]).sees("New game");
}

#[test]
fn the_defects_and_the_table_follow_the_keys() {
    let mut user = at_methods();
    user.types("2").sees("Level 1 plays e8").sees("Level 2 plays e2");
    user.presses(&[Tab]).sees("+500").types("e").sees("before the edit").sees("+11");
    user.types("3").sees("All 8 lines").types("\n").sees("1 +3").types("w").sees("1 dead");
    user.types("n").sees("20 of 572 lines cross h8");
}

#[test]
fn what_does_not_fit_is_scrolled_to() {
    let mut user = at_methods();
    assert!(!user.screen().contains("PgDn"));
    user.types("2").sees("PgDn ▼ more").presses(&[PageDown]).sees("White: has an enemy");
    user.presses(&[Tab]).sees("Defect 2");

    user.resizes(40, 14).types("1").sees("PgDn").presses(&[PageDown, PageDown]).sees("root MAX");
    let place = user.finds("c3 b3");
    user.clicks(place).sees("[c3]");
    user.types("3").sees("PgDn").presses(&[PageDown; 4]).sees("8  c1-c3     0 +1        0 +1");
}

#[test]
fn every_page_is_drawn_on_a_screen_of_any_size() {
    let mut user = at_methods();
    for keys in ["nnna   ", "e", "e2", "3n\n"] {
        user.types(keys);
        for (width, height) in [(12, 7), (13, 50), (40, 8), (40, 12), (200, 60)] {
            user.resizes(width, height).screen();
            user.clicks((width / 2, height / 2)).screen();
        }
    }
    user.sees("572 lines");
}
