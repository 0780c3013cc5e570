use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

const MINIMAX: &str = "play --game tictactoe --opponent minimax --level 9";
/// Against minimax, these lose: it answers 1 1, 0 0 and 2 2.
const LOSS: &str = "2 0\n1 0\n2 1\n";

fn dialogue(line: &str, input: impl Into<Vec<u8>>) -> String {
    User::new().run(line, input).0
}

#[test]
fn a_game_is_a_board_a_prompt_and_a_move_a_line() {
    let said = dialogue(&format!("{MINIMAX} --plain"), format!("{LOSS}n\n"));
    let board = "    0  1  2\n 0  .  .  .\n 1  . (X) .\n 2  O  .  .\n";
    let tally = "This sitting against minimax IQ 9: wins 0, losses 1, draws 0\n";
    assert_says(
        &said,
        &["Your move", "plays b2 (1 1)", board, "Minimax wins", "Play again?", tally],
    );
    assert!(said.ends_with(tally) && !said.contains('\x1b'));
}

#[test]
fn a_bad_move_gets_its_reason_and_the_prompt_again() {
    let said = dialogue(MINIMAX, b"2 0\n1 1\n3 0\nz9\n\x1b[2Jwhat\n\xff\n".as_slice());
    let reasons = ["b2 is occupied", "off the board", "off the 3x3", "cannot read", "cannot read"];
    assert_says(&said, &Vec::from_iter(reasons.iter().flat_map(|&reason| [reason, "Your move"])));
    assert!(!said.contains('\x1b'));
}

#[test]
fn n_quits_in_either_case_and_other_answers_play_again() {
    for (answer, losses) in [("n", 1), ("N", 1), ("no", 1), ("y", 2), ("", 2), ("again", 2)] {
        let said = dialogue(MINIMAX, format!("{LOSS}{answer}\n{LOSS}"));
        assert!(said.ends_with(&format!("wins 0, losses {losses}, draws 0\n")), "{answer}: {said}");
    }
}

#[test]
fn a_move_typed_ahead_starts_no_new_game_and_undo_goes_back_into_the_old_one() {
    let said = dialogue(MINIMAX, format!("{LOSS}0 1\nundo\n"));
    assert_says(
        &said,
        &["Play again?", "the game is over", "Play again?", "Your move", "losses 0"],
    );
}

#[test]
fn input_from_windows_or_an_old_mac_reads_like_clean_input() {
    let clean = dialogue(MINIMAX, LOSS);
    let windows = format!("\u{feff}{}", LOSS.replace('\n', "\r\n"));
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for input in [windows.into_bytes(), wide, LOSS.replace('\n', "\r").into(), LOSS.trim().into()] {
        assert_eq!(dialogue(MINIMAX, input), clean);
    }
}

#[test]
fn a_line_of_a_megabyte_is_one_unreadable_move() {
    let said = dialogue(MINIMAX, format!("b2{}a1\n", " ".repeat(1 << 20)));
    assert_eq!((said.matches("cannot read").count(), said.contains("plays")), (1, false));
}

#[test]
fn with_no_command_a_pipe_gets_the_dialogue_and_an_unplayed_game_is_not_saved() {
    let user = User::new();
    assert_says(&user.run("", "").0, &["against engine level 5", "wins 0, losses 0, draws 0"]);
    assert_eq!(user.home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_script_can_wait_for_each_prompt_as_a_line_and_a_killed_game_is_resumed() {
    let user = User::new();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_narabe"));
    command.args(MINIMAX.split(' ')).env("NARABE_HOME", user.home.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut prompts = lines.filter(|line| line.starts_with("Your move"));
    prompts.next().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "2 0").unwrap();
    prompts.next().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    assert_says(&user.run("play --resume", "1 0\n2 1\n").0, &["minimax IQ 9", "losses 1"]);
    let stats = user.json("stats");
    assert_eq!((&stats["losses"], &stats["unfinished"]), (&1.into(), &0.into()));
}

#[test]
fn a_foul_is_explained_and_the_person_chooses_again() {
    let line = "play --game renju --opponent human --black f8,g8,h6,h7 --to-move black";
    let said = dialogue(line, "h8\na1\n");
    assert_says(&said, &["#", "h8 is forbidden: double three", "Player 1's", "Player 2's move"]);
}

#[test]
fn hints_reasons_edits_and_swapping_sides_are_typed_words() {
    let line = "play --opponent wintable --moves e8,d8,f8,a1,g8,a3";
    let said = dialogue(line, "add black h8\nhint\nwhy\nremove a1\nswap\nwhy\n");
    let parts =
        ["Hint: i8.", "i8 wins at once", "Wintable wins with e8", "i8 wins at once, with e8"];
    assert_says(&said, &parts);
}

#[test]
fn the_computer_lays_a_swap2_opening_and_the_person_takes_a_colour() {
    let said = dialogue("play --opening swap2 --color white --level 1 --seed 1", "h8\nblack\n");
    let asked = "type swap, stay or add-two";
    assert_says(&said, &["Engine places black on", asked, "Engine plays", "Your move, black"]);
}

#[test]
fn why_is_the_same_after_the_game_is_resumed() {
    let user = User::new();
    let why = |said: String| {
        Vec::from_iter(said.lines().filter(|it| it.starts_with("It ")).map(str::to_owned))
    };
    let before = why(user.run("play --plain", "h8\nwhy\n").0);
    assert!(!before.is_empty());
    assert_eq!(why(user.run("play --plain --resume", "why\n").0), before);
}

#[test]
fn one_seed_gives_one_game() {
    let line = "play --watch engine:3 --level 2 --time 1h --seed";
    let game = |seed: u8| dialogue(&format!("{line} {seed}"), "");
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn play_goes_on_when_the_game_cannot_be_saved() {
    let user = User::new();
    std::fs::write(user.home.path().join("games"), "").unwrap();
    let (said, warned) = user.run(MINIMAX, LOSS);
    assert_says(&said, &["Minimax wins", "losses 1"]);
    assert_eq!(warned.lines().count(), 1);
    assert_says(&warned, &["cannot save the game in", "games", "play goes on"]);
}
