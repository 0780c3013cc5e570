//! Past games, from the menu.

use narabe_rules::Variant;
use ratatui::crossterm::event::KeyCode::{Down, End, Esc, Home, Left, Right};

use super::{User, setup};

fn open_past_games(user: &mut User) -> &mut User {
    let link = user.finds("Past games");
    user.clicks(link)
}

#[test]
fn past_games_are_stepped_through_reviewed_and_gone_on_with() {
    open_past_games(&mut User::at_menu()).sees("There is no saved game yet");

    let mut user = User::playing(setup(Variant::TIC_TAC_TOE, "human", "b2 b3 a1 c3 a3 a2"));
    user.types("c1\n");
    // Games are listed by the time of their files.
    std::thread::sleep(std::time::Duration::from_millis(20));
    user.types("ac2\n").presses(&[Esc]);
    open_past_games(&mut user).sees("1 of 2").sees("Move 7 of 7: c2. The game is unfinished.");
    user.sees("► open  tictactoe")
        .resizes(40, 14)
        .sees("1 of 2")
        .sees("unfinished.")
        .resizes(80, 24);
    user.types("v").sees("reviewed once it is over");
    user.presses(&[Down, Down]).sees("► black tictactoe").sees("Player 1 wins with a3 b2 c1.");
    user.presses(&[Left, Left]).sees("Move 5 of 7: a3.");
    user.presses(&[Home, Left]).sees("Before the first move.");
    user.presses(&[Right]).sees("Move 1 of 7: b2.").presses(&[End]);
    user.types("\n").waits_for("2. White b3??").presses(&[Esc]).sees("2 of 2");
    user.presses(&[Esc]).sees("► Past games").types("\n");
    for (width, height) in [(0, 0), (12, 7), (40, 12), (200, 60), (80, 24)] {
        user.resizes(width, height).screen();
    }
    user.sees("Enter go on").types("\n").sees("Player 2's move.");
}
