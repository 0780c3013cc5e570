//! An engine's process and its children: lines in, lines out, and a sure end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use narabe_players::Timer;

use super::child::ChildGroup;
use super::reply::complaint;
use crate::competitor::NoAnswer;
use crate::{Program, Runner, Termination};

/// Output past any of these, for one request, is a flood.
const LONGEST_LINE: usize = 1 << 20;
const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 100_000;

/// How often a wait checks whether the match was stopped or the process has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The least time from an engine's answer to the next request, which is on nobody's clock. Some
/// engines drop their input until their search has wound up, a moment after it printed the move.
const REQUEST_GAP: Duration = Duration::from_millis(5);
/// How long an engine has to exit after `END`, as at Gomocup.
const EXIT_TIME: Duration = Duration::from_millis(500);

/// A line, and when it came. The time is taken by the thread that reads the pipe.
pub(super) struct TimedLine {
    pub(super) text: String,
    pub(super) at: Instant,
}

enum PipeEvent {
    Output(TimedLine),
    Stderr(TimedLine),
    Endless,
    Closed,
}

/// A running engine. Dropping it kills the engine and all that it has started.
pub(super) struct Process<'a> {
    child: ChildGroup,
    /// A thread does the writing, for an engine that never reads would block it.
    input: Sender<String>,
    events: Receiver<PipeEvent>,
    runner: &'a Runner,
    /// Who this is, in the log.
    pub(super) log_name: String,
    asked: Instant,
    answered: Instant,
    lines: usize,
    bytes: usize,
    last_stderr: Option<String>,
}

impl<'a> Process<'a> {
    pub(super) fn launch(program: &Program, runner: &'a Runner) -> io::Result<Process<'a>> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let (input, to_write) = mpsc::channel();
        let (sender, events) = mpsc::sync_channel(256);
        let mut process = Process {
            child: ChildGroup::spawn(command)?,
            input,
            events,
            runner,
            log_name: String::new(),
            asked: Instant::now(),
            answered: Instant::now(),
            lines: 0,
            bytes: 0,
            last_stderr: None,
        };
        let (mut stdin, stdout, stderr) =
            process.child.take_pipes().ok_or_else(|| io::Error::other("it has no pipes"))?;
        let stderr_sender = sender.clone();
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || read_lines(stderr, PipeEvent::Stderr, &stderr_sender))?;
        thread::Builder::new().spawn(move || {
            read_lines(stdout, PipeEvent::Output, &sender);
            let _ = sender.send(PipeEvent::Closed);
        })?;
        Ok(process)
    }

    /// Sends lines, and tells when. What the engine wrote before then is no answer to them.
    pub(super) fn send(&mut self, lines: &[String]) -> Instant {
        self.asked = self.follow_up(lines);
        self.lines = 0;
        self.bytes = 0;
        self.asked
    }

    /// Sends more lines as part of the last request, and tells when.
    pub(super) fn follow_up(&mut self, lines: &[String]) -> Instant {
        thread::sleep(REQUEST_GAP.saturating_sub(self.answered.elapsed()));
        lines.iter().for_each(|line| self.log(Instant::now(), "<-", line));
        let sent = Instant::now();
        // If the engine has gone, the wait for its answer will tell.
        let _ = self.input.send(lines.join("\n") + "\n");
        sent
    }

    /// The next line of standard output, or `None` if none came by the deadline.
    pub(super) fn read(&mut self, deadline: Instant) -> Result<Option<TimedLine>, NoAnswer> {
        let flood = |what: String| NoAnswer::Forfeit(Termination::Flood, format!("wrote {what}"));
        while !self.runner.stop.stopped() {
            let wait = deadline.saturating_duration_since(Instant::now()).min(POLL_INTERVAL);
            let (line, is_output) = match self.events.recv_timeout(wait) {
                Ok(PipeEvent::Output(line)) => (line, true),
                Ok(PipeEvent::Stderr(line)) => (line, false),
                Ok(PipeEvent::Endless) => return Err(flood("a line of over 1 MB".into())),
                Ok(PipeEvent::Closed) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.crash());
                }
                // A child of the engine's may be holding the pipe open.
                Err(_) if self.child.exit_status().is_some() => return Err(self.crash()),
                Err(_) if Instant::now() >= deadline => return Ok(None),
                Err(_) => continue,
            };
            self.note(&line, is_output);
            self.lines += 1;
            self.bytes += line.text.len();
            if self.lines > MOST_LINES || self.bytes > MOST_BYTES {
                return Err(flood(format!("{} lines and {} bytes", self.lines, self.bytes)));
            } else if line.at > deadline {
                // Such a child may also have kept the pipe busy.
                return self.child.exit_status().map_or(Ok(None), |_| Err(self.crash()));
            } else if is_output && line.at >= self.asked {
                self.answered = line.at;
                return Ok(Some(line));
            }
        }
        Err(NoAnswer::Stopped)
    }

    /// Says `END`, and gives the engine a moment to leave by itself.
    pub(super) fn end(mut self) {
        self.send(&["END".to_owned()]);
        self.await_exit();
    }

    fn crash(&mut self) -> NoAnswer {
        let mut what = match self.await_exit() {
            Some(status) => format!("ended with {status}"),
            None => "closed its output".to_owned(),
        };
        if let Some(line) = &self.last_stderr {
            what += &format!(" after {}", complaint(line));
        }
        NoAnswer::Forfeit(Termination::Crash, what)
    }

    /// Waits briefly for the process to end, and logs its last lines.
    fn await_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + EXIT_TIME;
        while let Some(wait) = deadline.checked_duration_since(Instant::now()) {
            match self.events.recv_timeout(wait) {
                Ok(PipeEvent::Output(line)) => self.note(&line, true),
                Ok(PipeEvent::Stderr(line)) => self.note(&line, false),
                Err(RecvTimeoutError::Disconnected) if self.child.exit_status().is_none() => {
                    thread::sleep(Duration::from_millis(2));
                }
                Err(_) => break,
                Ok(_) => {}
            }
        }
        self.child.exit_status()
    }

    fn note(&mut self, line: &TimedLine, is_output: bool) {
        self.log(line.at, if is_output { "->" } else { "!>" }, &line.text);
        if !is_output && !line.text.is_empty() {
            self.last_stderr = Some(line.text.clone());
        }
    }

    fn log(&self, at: Instant, arrow: &str, text: &str) {
        if let Some(log) = &self.runner.log {
            log.write(at, &self.log_name, arrow, text);
        }
    }
}

/// Passes on lines, which may end in LF, CR LF or CR, until the pipe or the listener has gone.
fn read_lines(pipe: impl Read, event: fn(TimedLine) -> PipeEvent, sender: &SyncSender<PipeEvent>) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    let mut after_return = false;
    loop {
        let chunk = match pipe.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return,
            Ok(chunk) => chunk,
        };
        let at = Instant::now();
        let length = chunk.len();
        for piece in chunk.split_inclusive(|byte| b"\r\n".contains(byte)) {
            if std::mem::replace(&mut after_return, piece.ends_with(b"\r")) && piece == b"\n" {
                continue;
            }
            line.extend_from_slice(piece);
            if line.len() > LONGEST_LINE {
                let _ = sender.send(PipeEvent::Endless);
                return;
            } else if after_return || piece.ends_with(b"\n") {
                let text =
                    String::from_utf8_lossy(&line).trim_matches('\u{feff}').trim().to_owned();
                line.clear();
                if sender.send(event(TimedLine { text, at })).is_err() {
                    return;
                }
            }
        }
        pipe.consume(length);
    }
}
