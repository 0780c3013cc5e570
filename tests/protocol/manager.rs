//! The manager's end of the pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_pbrain-narabe");

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Settings under which a search goes on for many minutes.
pub(crate) const NO_LIMIT: &str =
    "info timeout_match 100000000|info timeout_turn 2000000|info max_node -1";

pub(crate) type Pair = (usize, usize);

/// A running `pbrain-narabe`. In what is sent, `|` stands for a line's end.
pub(crate) struct EngineProcess {
    pub(crate) child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl EngineProcess {
    /// Standard error shares the pipe of standard output, as under Piskvork.
    pub(crate) fn launch() -> EngineProcess {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut child = Command::new(PROGRAM)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        EngineProcess { input: child.stdin.take(), child, output }
    }

    /// Launched, on a 15×15 board, with short searches and these further commands.
    pub(crate) fn started(settings: &str) -> EngineProcess {
        let mut engine = EngineProcess::launch();
        assert_eq!(engine.ask("START 15"), "OK");
        engine.send("INFO max_node 3000");
        engine.send(settings);
        engine
    }

    pub(crate) fn send(&mut self, lines: &str) {
        self.send_bytes((lines.replace('|', "\n") + "\n").as_bytes());
    }

    pub(crate) fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The next line, of any kind.
    pub(crate) fn line(&mut self) -> String {
        self.output.recv_timeout(TIMEOUT).expect("the engine should have answered")
    }

    /// The lines of commentary, and the answer that follows them.
    pub(crate) fn listen(&mut self) -> (Vec<String>, String) {
        let mut commentary = Vec::new();
        loop {
            let line = self.line();
            if !line.starts_with("MESSAGE ") && !line.starts_with("INFO ") {
                return (commentary, line);
            }
            commentary.push(line);
        }
    }

    pub(crate) fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.listen().1
    }

    pub(crate) fn ask_move(&mut self, lines: &str) -> Pair {
        xy(&self.ask(lines))
    }

    /// Everything that is printed until these commands are done with.
    pub(crate) fn transcript(&mut self, lines: &str) -> Vec<String> {
        self.send(&format!("{lines}|ABOUT"));
        std::iter::repeat_with(|| self.line())
            .take_while(|line| !line.starts_with("name="))
            .collect()
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for a clean exit, and gives all that was printed before it but commentary.
    pub(crate) fn final_lines(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(line) if line.starts_with("MESSAGE ") => {}
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine should have ended"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

pub(crate) fn xy(text: &str) -> Pair {
    let numbers = text.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    numbers.unwrap_or_else(|| panic!("{text:?} is not a move"))
}

/// The lines of a `BOARD` for a drawing at the top left: `1` is the engine's stone and `2` the
/// opponent's. The stones of `first` are listed first. Also gives the starred points.
pub(crate) fn drawn(first: char, drawing: &str) -> (String, Vec<Pair>) {
    let rows = drawing.lines().map(str::trim).filter(|row| !row.is_empty()).enumerate();
    let mut marks = Vec::from_iter(rows.flat_map(|(y, row)| {
        row.chars().filter(|&mark| mark != ' ').enumerate().map(move |(x, mark)| (x, y, mark))
    }));
    marks.sort_by_key(|&(_, _, mark)| mark != first);
    let stones = marks.iter().filter(|(_, _, mark)| mark.is_ascii_digit());
    let lines: String = stones.map(|(x, y, mark)| format!("{x},{y},{mark}|")).collect();
    let stars = marks.iter().filter(|&&(_, _, mark)| mark == '*').map(|&(x, y, _)| (x, y));
    (lines + "DONE", stars.collect())
}
