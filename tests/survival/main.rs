//! Kills, other running copies and failing disks lose no finished move and break no file.

mod copies;
#[cfg(target_os = "linux")]
mod disks;
mod endings;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use narabe_rules::spaced;
use narabe_session::{GameQuery, PuzzleLog, Storage, Table};
use narabe_store::Store;
use tempfile::TempDir;

const TWO_PEOPLE: &str = "play --opponent human";
const MOVE_PROMPT: &str = "'s move, ";
const PUZZLE_PROMPT: &str = "Your move: ";

/// A running copy of narabe, driven through pipes.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    fn start(home: &Path, line: &str) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
        command.args(line.split(' ')).env("NARABE_HOME", home);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Running { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Starts a game, and waits until it asks for a move.
    fn at_prompt(home: &Path, line: &str) -> Running {
        let mut running = Running::start(home, line);
        running.waits_for(MOVE_PROMPT);
        running
    }

    /// Types each word on a line of its own.
    fn types(&mut self, words: &str) -> &mut Running {
        let lines = words.replace(' ', "\n") + "\n";
        self.child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        self
    }

    fn waits_for(&mut self, text: &str) -> &mut Running {
        let mut said = Vec::new();
        let mut bytes = (&mut self.output).bytes();
        while !said.ends_with(text.as_bytes()) {
            let byte = bytes.next().unwrap_or_else(|| panic!("it ended before {text:?}"));
            said.push(byte.unwrap());
        }
        self
    }

    fn plays(&mut self, turn: &str) -> &mut Running {
        self.types(turn).waits_for(MOVE_PROMPT)
    }

    fn rest_of_output(&mut self) -> String {
        let mut rest = String::new();
        while self.output.read_line(&mut rest).unwrap() > 0 {}
        rest
    }

    /// Ends the input. Gives the rest of the output and the warnings, after a clean exit.
    fn leaves(mut self) -> (String, String) {
        drop(self.child.stdin.take());
        let said = self.rest_of_output();
        let done = self.child.wait_with_output().unwrap();
        assert!(done.status.success(), "{done:?}");
        (said, String::from_utf8(done.stderr).unwrap())
    }
}

/// The saved games. No file may be broken.
fn saved_tables(home: &Path) -> Vec<Table> {
    let store = Store::at(home);
    let list = store.list_games(GameQuery::ALL).unwrap();
    assert!(list.damaged.is_empty(), "{:?}", list.damaged);
    list.games.iter().map(|game| store.read_game(&game.name).unwrap().unwrap().table).collect()
}

/// The moves of each, in the order of the alphabet.
fn saved_games(home: &Path) -> Vec<String> {
    let mut games = Vec::from_iter(saved_tables(home).iter().map(|table| spaced(table.moves())));
    games.sort();
    games
}

/// How many attempts at puzzles are stored. No line may be broken.
fn saved_attempts(home: &Path) -> usize {
    let log = PuzzleLog::read(&Store::at(home));
    assert!(log.damage.is_empty(), "{:?}", log.damage);
    log.puzzles().map(|puzzle| log.standing(puzzle.id()).attempts as usize).sum()
}

/// What to type to give up so many puzzles.
fn giving_up(puzzles: usize) -> String {
    vec!["solution y"; puzzles].join(" ")
}
