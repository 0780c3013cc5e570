//! The process is killed, or loses its reader.

use std::thread;
use std::time::Duration;

use super::*;

/// Kills it a moment after some of its prompts, and tells how many it had printed in all.
fn kill(mut running: Running, prompt: &str, seed: u64) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let awaited = random.usize(1..20);
    (0..awaited).for_each(|_| _ = running.waits_for(prompt));
    thread::sleep(Duration::from_micros(random.u64(..3000)));
    running.child.kill().unwrap();
    running.child.wait().unwrap();
    awaited + running.rest_of_output().matches(prompt).count()
}

#[test]
fn a_kill_at_any_moment_keeps_every_move_that_was_answered() {
    // Four rows of a chequerboard have no five.
    let points = (1..=4).flat_map(|row| ('a'..='o').map(move |column| format!("{column}{row}")));
    let moves = spaced(points);
    for seed in 0..30 {
        let home = TempDir::new().unwrap();
        let mut running = Running::at_prompt(home.path(), TWO_PEOPLE);
        running.types(&moves);
        let answered = kill(running, MOVE_PROMPT, seed);

        let [saved] = &saved_games(home.path())[..] else { panic!("seed {seed}: not one game") };
        assert!(moves.starts_with(saved) && saved.split(' ').count() >= answered, "seed {seed}");
        let mut resumed = Running::at_prompt(home.path(), "play --resume");
        resumed.plays("h15");
        assert_eq!(resumed.leaves().1, "");
        assert_eq!(saved_games(home.path()), [format!("{saved} h15")], "seed {seed}");
    }
}

#[test]
fn a_kill_at_any_moment_keeps_every_attempt_that_was_finished() {
    let home = TempDir::new().unwrap();
    let mut finished = 0;
    for seed in 0..5 {
        let mut running = Running::start(home.path(), "puzzles");
        running.types(&giving_up(40));
        finished += kill(running, "Another puzzle?", seed);
        let saved = saved_attempts(home.path());
        assert!(saved >= finished, "seed {seed}");
        finished = saved;
    }
}

#[test]
fn a_reader_that_goes_in_mid_game_is_a_clean_exit_with_the_move_saved() {
    let home = TempDir::new().unwrap();
    let mut running = Running::at_prompt(home.path(), TWO_PEOPLE);
    running.plays("h8").waits_for("\n");
    let Running { mut child, output } = running;
    drop(output);
    child.stdin.take().unwrap().write_all(b"i9\n").unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
    assert_eq!(saved_games(home.path()), ["h8 i9"]);
}
