use narabe_session::Course;

use super::*;

/// From the menu, by its line.
fn at_lessons(theme: Theme) -> User {
    let mut user = User::new(None, theme, ThinkLimits::default());
    let line = user.finds("Lessons");
    user.clicks(line);
    if !user.screen().contains("lessons finished") {
        user.types("\n");
    }
    user
}

#[test]
fn a_lesson_shows_the_punishment_and_keeps_progress() {
    let mut user = at_lessons(Theme::Mono);
    let line = user.sees("0 of 27 lessons finished").finds("Stop the four");
    user.clicks(line).sees("You are black (X).").sees("Stop White from winning.");
    user.types("f6\n").sees("f6 is occupied");
    user.types("a1\n").sees("Not that one.").sees("White makes five on h6.");
    user.waits_for("Enter try again").types("\n").sees("Stop White from winning.");
    user.types("h6\n").sees("Well done!").types("\n").sees("position 2 of 3");
    user.types("t").sees("Try c4.").types("\n\nf5\n").sees("Lesson complete! ★★☆");

    user.types("/").sees("Threat").presses(&[KeyCode::Right]).sees("terms · 2 of");
    user.presses(&[KeyCode::Esc]).sees("Lesson complete!");
    user.presses(&[KeyCode::Esc]).sees("► ★★☆  2. Stop the four");
    assert_eq!(Course::new(Arc::new(Store::at(user.home.path()))).standing(1).stars, 2);
}

#[test]
fn a_foul_is_not_given_away_and_any_screen_size_will_do() {
    let mut user = at_lessons(Theme::Mono);
    user.presses(&[KeyCode::End]).presses(&[KeyCode::Up; 4]).types("\nn").sees("on f6?");
    assert!(!user.screen().contains('×'));
    user.types("1").sees("f6 is a forbidden double three.").types("2").sees("Well done!");
    for keys in ["", "/", "/n1"] {
        user.types(keys);
        for (width, height) in [(12, 7), (12, 40), (34, 9), (57, 16), (200, 7), (200, 60)] {
            user.terminal.backend_mut().resize(width, height);
            user.sees("narabe");
        }
    }
}

#[test]
fn a_game_leads_to_the_terms_of_its_reasons() {
    let mut user = User::playing(setup(Variant::GOMOKU, "experience:2", "h8 a1 i8 a15"));
    user.types("j8\n").waits_for("plays").types("w/").sees("Open three").sees("1. black f5");
    user.presses(&[KeyCode::Esc]).sees("hide why");
}

#[test]
fn discs_are_not_called_by_letters() {
    at_lessons(Theme::Colour).types("\n").sees("You are black.");
}
