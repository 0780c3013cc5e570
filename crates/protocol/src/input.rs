//! Reading the input on a thread of its own, so that a stop or a new limit reaches a search.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use narabe_engine::Timer;

use crate::command::ManagerCommand;
use crate::parser::Parser;
use crate::settings::{LIMIT_KEYS, is_move_now};

/// A longer line is cut short and spoilt. No command comes near this but a path.
const MAX_LINE_BYTES: usize = 1024;

/// When this many commands wait for a search, it is stopped, so that reading can go on.
const MAX_WAITING: usize = 512;

/// A search runs for this long even if it was stopped before it began, as a piped script's is.
const SHORTEST_SEARCH: Duration = Duration::from_millis(5);

/// What the reader tells a search. Commands are numbered from 1.
#[derive(Default)]
struct Signals {
    /// The number of the last command read.
    latest: AtomicU64,
    /// The searches of all commands before this one must stop.
    stop_before: AtomicU64,
    /// When `END` was read.
    ended: OnceLock<Instant>,
    /// For each limit that applies to the searches before it: its command's number, and its value.
    limits: Mutex<BTreeMap<String, (u64, String)>>,
    /// The highest number in `limits`.
    latest_limit: AtomicU64,
}

impl Signals {
    fn limits(&self) -> MutexGuard<'_, BTreeMap<String, (u64, String)>> {
        self.limits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// When a command came, and what has come since. It is the [`Timer`] of that command's search.
pub(crate) struct CommandTimer {
    number: u64,
    read_at: Instant,
    clock_from: Instant,
    begun_at: Instant,
    signals: Arc<Signals>,
}

impl CommandTimer {
    /// Notes that work on the command begins. A script may send many requests at once, so the
    /// clock starts no earlier than the last answer.
    pub(crate) fn begin(&mut self, last_answer: Option<Instant>) {
        self.clock_from = self.read_at.max(last_answer.unwrap_or(self.read_at));
        self.begun_at = Instant::now();
    }

    /// Whether the manager has since said `END`, after which it wants no move. A script that sent
    /// the request and its `END` in one piece still gets an answer.
    pub(crate) fn abandoned(&self) -> bool {
        self.signals.ended.get().is_some_and(|&ended| ended > self.read_at)
    }

    /// Hands over the key and value of each limit that has come since this command. Gives a timer
    /// that also stops when yet another comes.
    pub(crate) fn take_new_limits(&self, mut set: impl FnMut(&str, &str)) -> AttemptTimer<'_> {
        let mut seen = self.number;
        for (key, (number, value)) in self.signals.limits().iter() {
            if *number > self.number {
                set(key, value);
                seen = seen.max(*number);
            }
        }
        AttemptTimer { command: self, seen }
    }

    /// A timer that stops as soon as any later command is read.
    pub(crate) fn until_next_command(&self) -> impl Timer {
        PonderTimer { after: self, since: Instant::now() }
    }
}

impl Timer for CommandTimer {
    fn elapsed(&self) -> Duration {
        self.clock_from.elapsed()
    }

    fn stopped(&self) -> bool {
        self.signals.stop_before.load(Relaxed) > self.number
            && self.begun_at.elapsed() >= SHORTEST_SEARCH
    }
}

/// The timer of a search under one set of limits.
pub(crate) struct AttemptTimer<'a> {
    command: &'a CommandTimer,
    /// The limits up to the command of this number are in force.
    seen: u64,
}

impl AttemptTimer<'_> {
    fn has_new_limits(&self) -> bool {
        self.command.signals.latest_limit.load(Relaxed) > self.seen
    }

    /// Whether the search must go on under limits that have come meanwhile.
    pub(crate) fn must_resume(&self) -> bool {
        self.has_new_limits() && !self.command.stopped()
    }
}

impl Timer for AttemptTimer<'_> {
    fn elapsed(&self) -> Duration {
        self.command.elapsed()
    }

    fn stopped(&self) -> bool {
        self.command.stopped() || self.has_new_limits()
    }
}

struct PonderTimer<'a> {
    after: &'a CommandTimer,
    since: Instant,
}

impl Timer for PonderTimer<'_> {
    fn elapsed(&self) -> Duration {
        self.since.elapsed()
    }

    fn stopped(&self) -> bool {
        self.after.signals.latest.load(Relaxed) > self.after.number
    }
}

/// The commands in order. The last is always [`ManagerCommand::End`].
pub(crate) type CommandQueue = Receiver<(ManagerCommand, CommandTimer)>;

/// Starts reading the manager's lines.
pub(crate) fn listen(input: impl Read + Send + 'static) -> io::Result<CommandQueue> {
    let (sender, queue) = mpsc::sync_channel(MAX_WAITING);
    let sender = CommandSender { sender, signals: Arc::default() };
    thread::Builder::new().stack_size(256 << 10).spawn(move || read(input, &sender))?;
    Ok(queue)
}

fn read(mut input: impl Read, sender: &CommandSender) {
    let mut parser = Parser::default();
    let mut line = Vec::new();
    let mut buffer = [0; 8192];
    loop {
        let count = match input.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result.unwrap_or(0),
        };
        let now = Instant::now();
        let mut commands = Vec::new();
        // The end of the input also ends a last line.
        for &byte in if count == 0 { b"\n" } else { &buffer[..count] } {
            if matches!(byte, b'\r' | b'\n') {
                parser.read(&String::from_utf8_lossy(&line), &mut |command| commands.push(command));
                line.clear();
            } else if line.len() < MAX_LINE_BYTES {
                line.push(byte);
            } else if !byte.is_ascii_whitespace() {
                line[MAX_LINE_BYTES - 1] = b'?';
            }
        }
        // A limit that is sent in one piece with a later request belongs to that request, as in a
        // piped script. A full buffer is taken to be part of such a piece.
        let last_request = commands.iter().rposition(ManagerCommand::starts_a_search);
        for (index, command) in commands.iter().enumerate() {
            if count < buffer.len() && Some(index) > last_request {
                sender.signal_limit(command, index);
            }
        }
        for command in commands {
            if command == ManagerCommand::End {
                sender.signals.ended.get_or_init(|| now);
            }
            sender.send(command, now);
        }
        if count == 0 {
            return sender.send(ManagerCommand::End, now);
        }
    }
}

struct CommandSender {
    sender: SyncSender<(ManagerCommand, CommandTimer)>,
    signals: Arc<Signals>,
}

impl CommandSender {
    /// If `command`, which will be sent after `ahead` others, sets a limit, tells the searches
    /// before it.
    fn signal_limit(&self, command: &ManagerCommand, ahead: usize) {
        let ManagerCommand::Info { key, value } = command else { return };
        let number = self.signals.latest.load(Relaxed) + 1 + ahead as u64;
        if is_move_now(key, value) {
            // A stop, since the manager may restore the turn's time in its very next line.
            self.signals.stop_before.fetch_max(number, Relaxed);
        } else if LIMIT_KEYS.contains(&key.as_str()) {
            let mut limits = self.signals.limits();
            limits.insert(key.clone(), (number, value.clone()));
            self.signals.latest_limit.store(number, Relaxed);
        }
    }

    fn send(&self, command: ManagerCommand, read_at: Instant) {
        let number = self.signals.latest.fetch_add(1, Relaxed) + 1;
        if matches!(command, ManagerCommand::Stop | ManagerCommand::End) {
            self.signals.stop_before.fetch_max(number, Relaxed);
        }
        let timer = CommandTimer {
            number,
            read_at,
            clock_from: read_at,
            begun_at: read_at,
            signals: self.signals.clone(),
        };
        if let Err(TrySendError::Full(waiting)) = self.sender.try_send((command, timer)) {
            let oldest_waiting = number - MAX_WAITING as u64;
            self.signals.stop_before.fetch_max(oldest_waiting, Relaxed);
            // This fails only when the session has ended.
            self.sender.send(waiting).ok();
        }
    }
}
