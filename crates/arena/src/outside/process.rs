//! An engine's process and its children: lines in, lines out, and a sure end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use narabe_engine::Timer;
use narabe_rules::quoted;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::player::Halt;
use crate::{Program, Reason, Runner};

/// Output past any of these, for one request, is a flood.
const LONGEST_LINE: usize = 1 << 20;
const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 100_000;

/// How often a wait looks up, to see if the match was stopped or the process has ended.
const GLANCE: Duration = Duration::from_millis(100);
/// The least time from an engine's answer to the next request, which is on nobody's clock. Some
/// engines drop their input until their search has wound up, a moment after it printed the move.
const BREATH: Duration = Duration::from_millis(5);
/// How long an engine has to leave by itself, as at Gomocup.
const FAREWELL: Duration = Duration::from_millis(500);

/// A line, and when it came. The time is taken by the thread that reads the pipe.
pub(super) struct Line {
    pub(super) text: String,
    pub(super) at: Instant,
}

enum Event {
    Output(Line),
    Complaint(Line),
    Endless,
    Closed,
}

/// A running engine. Dropping it kills the engine and all that it has started.
pub(super) struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    /// A thread does the writing, for an engine that never reads would block it.
    input: Sender<String>,
    events: Receiver<Event>,
    runner: &'a Runner,
    /// Who this is, in the log.
    pub(super) speaker: String,
    asked: Instant,
    answered: Instant,
    lines: usize,
    bytes: usize,
    last_complaint: Option<String>,
}

impl<'a> Process<'a> {
    pub(super) fn launch(program: &Program, runner: &'a Runner) -> io::Result<Process<'a>> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let ((input, to_write), (heard, events)) = (mpsc::channel(), mpsc::sync_channel(256));
        let mut process = Process {
            child: grouped(command).spawn()?,
            input,
            events,
            runner,
            speaker: String::new(),
            asked: Instant::now(),
            answered: Instant::now(),
            lines: 0,
            bytes: 0,
            last_complaint: None,
        };
        let child = &mut process.child;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("it has no pipes"));
        };
        let also_heard = heard.clone();
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || read_lines(stderr, Event::Complaint, &also_heard))?;
        thread::Builder::new().spawn(move || {
            read_lines(stdout, Event::Output, &heard);
            let _ = heard.send(Event::Closed);
        })?;
        Ok(process)
    }

    /// Sends lines, and tells when. What the engine wrote before then is no answer to them.
    pub(super) fn send(&mut self, lines: &[String]) -> Instant {
        thread::sleep(BREATH.saturating_sub(self.answered.elapsed()));
        lines.iter().for_each(|line| self.log(Instant::now(), "<-", line));
        (self.asked, self.lines, self.bytes) = (Instant::now(), 0, 0);
        // If the engine has gone, the wait for its answer will tell.
        let _ = self.input.send(lines.join("\n") + "\n");
        self.asked
    }

    /// The next line of standard output, or `None` if none came by the deadline.
    pub(super) fn read(&mut self, deadline: Instant) -> Result<Option<Line>, Halt> {
        let flood = |what: String| Halt::Forfeit(Reason::Flood, format!("wrote {what}"));
        while !self.runner.stop.stopped() {
            let wait = deadline.saturating_duration_since(Instant::now()).min(GLANCE);
            let (line, is_output) = match self.events.recv_timeout(wait) {
                Ok(Event::Output(line)) => (line, true),
                Ok(Event::Complaint(line)) => (line, false),
                Ok(Event::Endless) => return Err(flood("a line of over 1 MB".into())),
                Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A child of the engine's may be holding the pipe open.
                Err(_) if matches!(self.child.try_wait(), Ok(Some(_))) => return Err(self.crash()),
                Err(_) if Instant::now() >= deadline => return Ok(None),
                Err(_) => continue,
            };
            self.note(&line, is_output);
            (self.lines, self.bytes) = (self.lines + 1, self.bytes + line.text.len());
            if self.lines > MOST_LINES || self.bytes > MOST_BYTES {
                return Err(flood(format!("{} lines and {} bytes", self.lines, self.bytes)));
            } else if line.at > deadline {
                return Ok(None);
            } else if is_output && line.at >= self.asked {
                self.answered = line.at;
                return Ok(Some(line));
            }
        }
        Err(Halt::Stopped)
    }

    /// Says `END`, and gives the engine a moment to leave by itself.
    pub(super) fn end(mut self) {
        self.send(&["END".to_owned()]);
        self.await_exit();
    }

    fn crash(&mut self) -> Halt {
        let mut what = match self.await_exit() {
            Some(status) => format!("ended with {status}"),
            None => "closed its output".to_owned(),
        };
        if let Some(complaint) = &self.last_complaint {
            what += &format!(" after {}", quoted(complaint));
        }
        Halt::Forfeit(Reason::Crash, what)
    }

    /// Waits briefly for the process to end, and hears its last words.
    fn await_exit(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + FAREWELL;
        while let Some(wait) = deadline.checked_duration_since(Instant::now()) {
            match self.events.recv_timeout(wait) {
                Ok(Event::Output(line)) => self.note(&line, true),
                Ok(Event::Complaint(line)) => self.note(&line, false),
                Err(RecvTimeoutError::Disconnected)
                    if matches!(self.child.try_wait(), Ok(None)) =>
                {
                    thread::sleep(Duration::from_millis(2));
                }
                Err(_) => break,
                Ok(_) => {}
            }
        }
        self.child.try_wait().ok().flatten()
    }

    fn note(&mut self, line: &Line, is_output: bool) {
        self.log(line.at, if is_output { "->" } else { "!>" }, &line.text);
        if !is_output && !line.text.is_empty() {
            self.last_complaint = Some(line.text.clone());
        }
    }

    fn log(&self, at: Instant, arrow: &str, text: &str) {
        if let Some(log) = &self.runner.log {
            log.write(at, &self.speaker, arrow, text);
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // The only error is that all of them have ended already.
        let _ = self.child.kill();
    }
}

/// Puts the engine and its children in a group that is killed as one, and that Ctrl-C misses.
fn grouped(command: Command) -> CommandWrap {
    use process_wrap::std as wrap;
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(wrap::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(wrap::PropagateThreadDeath::default());
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP));
        command.wrap(wrap::JobObject).wrap(wrap::KillOnDrop);
    }
    command
}

/// Passes on lines, which may end in LF, CR LF or CR, until the pipe or the listener has gone.
fn read_lines(pipe: impl Read, event: fn(Line) -> Event, heard: &SyncSender<Event>) {
    let (mut pipe, mut line, mut after_return) = (BufReader::new(pipe), Vec::new(), false);
    loop {
        let chunk = match pipe.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return,
            Ok(chunk) => chunk,
        };
        let (at, length) = (Instant::now(), chunk.len());
        for piece in chunk.split_inclusive(|byte| b"\r\n".contains(byte)) {
            if std::mem::replace(&mut after_return, piece.ends_with(b"\r")) && piece == b"\n" {
                continue;
            }
            line.extend_from_slice(piece);
            if line.len() > LONGEST_LINE {
                let _ = heard.send(Event::Endless);
                return;
            } else if after_return || piece.ends_with(b"\n") {
                let text =
                    String::from_utf8_lossy(&line).trim_matches('\u{feff}').trim().to_owned();
                line.clear();
                if heard.send(event(Line { text, at })).is_err() {
                    return;
                }
            }
        }
        pipe.consume(length);
    }
}
