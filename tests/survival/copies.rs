//! Two copies run at once in one home.

use super::*;

#[test]
fn both_resume_the_same_game_and_each_keeps_its_own() {
    let home = TempDir::new().unwrap();
    let mut first = Running::at_prompt(home.path(), TWO_PEOPLE);
    first.plays("h8");
    first.leaves();
    let [mut one, mut other] = [(); 2].map(|()| Running::at_prompt(home.path(), "play --resume"));
    one.types("a1 a2 a3 a4 a5 a6");
    other.types("b1 b2 b3 b4 b5 b6");
    assert_eq!([one.leaves().1, other.leaves().1], ["", ""]);
    // On a disk that takes seconds to write, a copy stops waiting its turn and begins a new file.
    let saved = saved_games(home.path());
    for game in ["h8 a1 a2 a3 a4 a5 a6", "h8 b1 b2 b3 b4 b5 b6"] {
        assert!(saved.iter().any(|it| it == game), "{saved:?}");
    }
}

/// The menu's settings are those of the game that was saved last, so they have no file to share.
#[test]
fn both_begin_games_with_settings_of_their_own() {
    let home = TempDir::new().unwrap();
    let [mut one, mut other] = ["--game renju --clock 1h", "--game caro --color white"]
        .map(|flags| Running::at_prompt(home.path(), &format!("{TWO_PEOPLE} {flags}")));
    one.types("h8 a1");
    other.types("h8 b1");
    assert_eq!([one.leaves().1, other.leaves().1], ["", ""]);
    let games = saved_tables(home.path());
    let setups = games.iter().map(Table::setup);
    let setups =
        setups.map(|it| (it.start.variant().name(), it.host_side.name(), it.clock.is_some()));
    let setups = std::collections::BTreeSet::from_iter(setups);
    assert_eq!(setups, [("caro", "white", false), ("renju", "black", true)].into());
}

#[test]
fn both_do_puzzles_and_every_attempt_is_kept() {
    let home = TempDir::new().unwrap();
    let mut both = [(); 2].map(|()| Running::start(home.path(), "puzzles"));
    both.iter_mut().for_each(|copy| _ = copy.waits_for(PUZZLE_PROMPT));
    both.iter_mut().for_each(|copy| _ = copy.types(&giving_up(20)));
    assert_eq!(both.map(|copy| copy.leaves().1), ["", ""]);
    assert_eq!(saved_attempts(home.path()), 40);
}
