//! Puzzles, from the menu.

use narabe_session::PuzzleLog;
use narabe_store::Store;
use narabe_study::puzzles::{Goal, shipped};
use ratatui::crossterm::event::KeyCode::{Esc, Tab};

use super::User;

#[test]
fn a_win_and_a_defence_are_solved_on_the_board_with_hints_by_steps() {
    let mut user = User::at_menu();
    let link = user.finds("Puzzles");
    user.clicks(link).sees("Puzzle 1").sees("your rating 500").sees("to move and win");
    for point in shipped()[0].solution().iter().step_by(2) {
        user.types(&format!("{point}\n"));
    }
    user.sees("Solved: ").sees("Themes: ").sees("solved 1 of");

    user.types("ww").sees("defences ·").sees("to move and defend");
    assert!(!user.screen().contains("Themes"));
    let screen = user.screen();
    let number = screen.split("Puzzle ").nth(1).unwrap().split_whitespace().next().unwrap();
    let puzzle = &shipped()[number.parse::<usize>().unwrap() - 1];
    assert_eq!(puzzle.goal(), Goal::Defence);
    user.types("z9\n").sees("z9 is ").types("a1\n").waits_for("No: after a1, ");
    user.types("t").sees("The other side").sees("t where?");
    user.types("t").sees("Look in the square").sees(" · · ");
    user.types("t").sees(&format!("Try {}.", puzzle.solution()[0]));
    for (width, height) in [(0, 0), (12, 7), (40, 12), (200, 60), (80, 24)] {
        user.resizes(width, height).screen();
    }
    let hinted = user.finds(" + ");
    user.clicks((hinted.0 + 1, hinted.1)).sees("Solved, with help");
    user.types("r").sees("failed before").presses(&[Tab]).types("t").presses(&[Esc]);
    user.sees("► Puzzles");
    let log = PuzzleLog::read(&Store::at(user.home.path()));
    assert_eq!(log.puzzles().filter(|it| log.standing(it.id()).is_failed()).count(), 2);
}
