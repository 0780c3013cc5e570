//! The computer on a thread of its own, so that the screen stays live.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::{io, thread};

use narabe_engine::{Report, Stopwatch};
use narabe_players::Computer;
use narabe_session::{Answer, Question};

/// What the thread tells of a question.
enum Update {
    Progress(Report),
    Answer(Box<Answer>),
}

/// The question being thought about. Dropping it ends the search.
pub(super) struct Thinking {
    timer: Stopwatch,
    updates: Receiver<Update>,
    /// The engine's last iteration.
    pub(super) progress: Option<Report>,
}

/// The way to the computer's thread, which ends when this is dropped.
pub(super) struct Thinker(Sender<(Question, Stopwatch, Sender<Update>)>);

impl Thinker {
    pub(super) fn start(mut computer: Computer) -> io::Result<Thinker> {
        let (sender, questions) = mpsc::channel::<(Question, Stopwatch, Sender<Update>)>();
        thread::Builder::new().name("computer".into()).stack_size(16 << 20).spawn(move || {
            // A send fails only if nobody waits for the answer any more.
            for (question, timer, updates) in questions {
                let mut progress =
                    |report: &Report| drop(updates.send(Update::Progress(report.clone())));
                let answer = question.answer(&mut computer, &timer, &mut progress);
                let _ = updates.send(Update::Answer(Box::new(answer)));
            }
        })?;
        Ok(Thinker(sender))
    }

    pub(super) fn ask(&self, question: Question) -> Thinking {
        let timer = Stopwatch::start();
        let (sender, updates) = mpsc::channel();
        // If the thread is gone, `Thinking::answer` says so.
        let _ = self.0.send((question, timer.clone(), sender));
        Thinking { timer, updates, progress: None }
    }
}

impl Thinking {
    /// Asks for the best move found so far.
    pub(super) fn hurry(&self) {
        self.timer.stop();
    }

    /// The answer, if it has come.
    pub(super) fn answer(&mut self) -> anyhow::Result<Option<Answer>> {
        loop {
            match self.updates.try_recv() {
                Ok(Update::Progress(report)) => self.progress = Some(report),
                Ok(Update::Answer(answer)) => return Ok(Some(*answer)),
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => anyhow::bail!("the computer has stopped"),
            }
        }
    }
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.hurry();
    }
}
