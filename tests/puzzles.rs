//! `narabe puzzles`, run as a script runs it.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Black misses the four-three at k8.
const MISSED: &str = "(;GM[4]SZ[15]AB[hh][ih][jh][kg][kf]AW[gh][cm][dl][ek][cl];B[oo];W[fj])";

struct User(TempDir);

impl User {
    fn new() -> User {
        User(TempDir::new().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
        command.args(line.split_whitespace()).current_dir(&self.0).env("NARABE_HOME", "home");
        command
    }

    #[track_caller]
    fn sees(&self, line: &str, input: &str, parts: &[&str]) {
        let done = self.command(line).write_stdin(input).assert().success();
        let mut text = str::from_utf8(&done.get_output().stdout).unwrap();
        for part in parts {
            text = text.split_once(part).unwrap_or_else(|| panic!("no {part:?} in\n{text}")).1;
        }
    }

    fn list(&self, flags: &str) -> Value {
        let done = self.command(&format!("puzzles list --json {flags}")).assert().success();
        serde_json::from_slice(&done.get_output().stdout).unwrap()
    }
}

#[test]
fn a_solved_puzzle_is_remembered_and_the_next_one_is_set() {
    let user = User::new();
    let list = user.list("--game renju --grade easy");
    let first = &list["puzzles"][0];
    let moves = first["solution"].as_array().unwrap().iter().step_by(2);
    let input = String::from_iter(moves.map(|it| format!("{}\r\n", it.as_str().unwrap())));
    let title = |puzzle: &Value| format!("Puzzle {}: renju, easy", puzzle["number"]);
    let line = "puzzles --game renju --grade easy";
    user.sees(
        line,
        &input,
        &[&title(first), " in 4.", "Right. ", "Solved: ", "Themes: ", "You: 7", "solved 1 of "],
    );
    user.sees(line, "", &["Puzzle ", "renju, easy", "solved 1 of "]);
    user.sees("puzzles list", "", &["in 4", "solved", "Solved: beginner 0/", "easy 1/"]);
    assert_eq!(user.list("")["solved"], 1);
}

#[test]
fn a_missed_win_in_a_record_becomes_a_puzzle_once() {
    let user = User::new();
    let told = "standard input, game 1, move 1: black missed a win here";
    user.sees("puzzles find -", MISSED, &[told, "Found 1 puzzle in 1 game, 1 new."]);
    user.sees("puzzles find -", MISSED, &["0 new."]);
    let answers = "what\nh8\nl8\nhint\nK8\nsolution\n";
    let dialogue = [
        told,
        "Black (X) to move and win by fours in 3.",
        "Cannot read \"what\"",
        "h8 is occupied.",
        "No: after l8 k8 ",
        "Try k8.",
        "Right. White answers l8.",
        "The win: ",
        "You have solved 0 of 1.",
    ];
    user.sees("puzzles --mine", answers, &dialogue);
    let own = &user.list("--mine")["puzzles"][0];
    assert_eq!(json!([own["attempts"], own["best"]]), json!([1, "failed"]));
}

#[test]
fn saved_games_are_searched_for_the_wins_that_you_missed() {
    let user = User::new();
    let play = "play --plain --opponent wintable --black g8,h8,i8,j8 --white f8 --to-move black";
    user.sees(play, "a1\n", &["k8"]);
    user.sees("puzzles find --missed", "", &["move 1: you missed a win here", "1 new."]);
}

#[test]
fn a_saved_loss_by_ignoring_a_three_becomes_a_defence_with_clues() {
    let user = User::new();
    let play = "play --plain --opponent wintable --black a1,a3,o15 --white h8,i8,j8";
    user.sees(play, "o1\no3\n", &["wins"]);
    user.sees("puzzles find --missed", "", &["Found 0 puzzles"]);
    user.sees("puzzles find", "", &["move 1: you missed a defence here (black defends)"]);
    let dialogue = [
        "Black (X) to move and defend. Find a move that holds.",
        "No: after f8, white wins by force: k8 ",
        "The other side has an open three.",
        "Look in the square from ",
        "Try ",
        "Solved, with help: k8 holds.",
        "Themes: block-three.",
    ];
    user.sees("puzzles --mine --goal defence", "f8\nclue\nclue\nclue\nk8\n", &dialogue);
    let own = &user.list("--mine --theme block_three")["defences"][0];
    assert_eq!(
        json!([own["goal"], own["only_move"], own["best"]]),
        json!(["defence", false, "helped"])
    );
}

#[test]
fn the_list_of_puzzles_holds_only_wins_and_the_first_releases_keep_their_ids() {
    let user = User::new();
    let list = user.list("");
    let [wins, defences] = ["puzzles", "defences"].map(|key| list[key].as_array().unwrap());
    assert_eq!((wins.len(), defences.len()), (1011, 300));
    assert!(wins.iter().all(|it| it["goal"] == "win" && it["themes"][0].is_string()));
    assert!(defences.iter().all(|it| it["only_move"] == true && it["themes"][0].is_string()));
    user.sees("puzzles --id 40db46d0e6", "f6\nh6\nh9\n", &["Puzzle 10", "Solved: "]);
}

#[test]
fn puzzles_are_made_for_a_file_or_for_the_player() {
    let user = User::new();
    user.sees("puzzles make --game omok --count 2 --seed 3 --out club.txt", "", &[]);
    user.sees("puzzles make --game omok --count 2 --seed 3", "", &["Made 2 new puzzles."]);
    let ids = |flags| [0, 1].map(|at| user.list(flags)["puzzles"][at]["id"].clone());
    assert_eq!(ids("--file club.txt"), ids("--mine --game omok"));
    user.sees("puzzles --file club.txt", "skip\nquit\n", &["Puzzle 1: omok", "Puzzle 2: omok"]);
}

#[test]
fn next_is_no_way_of_saying_no() {
    User::new().sees("puzzles", "solution\nnext\n", &["Another puzzle?", "Puzzle 2: "]);
}

#[test]
fn a_home_that_cannot_be_written_costs_only_the_progress() {
    let user = User::new();
    fs::write(user.0.path().join("home"), "a file").unwrap();
    let done = user.command("puzzles").write_stdin("solution\ny\n").assert().success();
    assert!(String::from_utf8_lossy(&done.get_output().stdout).contains("Puzzle 2: "));
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("progress.txt"));
}

#[test]
fn refusals_name_their_cause_in_one_line() {
    let user = User::new();
    fs::write(user.0.path().join("bad.txt"), "narabe puzzles 1\nh8 i9\n").unwrap();
    for (flags, cause) in [
        ("--number 0", "--number 0: the puzzles run from 1 to "),
        ("--mine", "no puzzles of your own yet"),
        ("--game caro", "no puzzle fits"),
        ("--goal win --theme which-end", "no puzzle fits these flags: `narabe puzzles list`"),
        ("--number 1 --grade master", "--number 1: that puzzle does not fit the other flags"),
        ("--grade impossible", "is not a grade"),
        ("--theme luck", "is not a theme: choose five, open-four"),
        ("--goal draw", "choose win or defence"),
        ("--goal defence --by fours", "--by chooses among wins"),
        ("--id 0000000000", "no puzzle has this id"),
        ("--file bad.txt", "bad.txt: line 2: a puzzle is written as"),
        ("find", "there is no saved game yet"),
        ("make --game tictactoe", "puzzles are for five in a row"),
        ("make --count 0", "--count"),
    ] {
        let done = user.command(&format!("puzzles {flags}")).assert().failure();
        let refusal = String::from_utf8_lossy(&done.get_output().stderr);
        assert!(refusal.contains(cause) && refusal.lines().count() == 1, "{flags}: {refusal}");
    }
}
