//! Work that takes time, which a session hands to its host.

use narabe_engine::Timer;
use serde::Deserialize;

use super::event::{Event, Letter};
use super::refusal::{Cause, Refusal};
use super::trainer::Tried;
use crate::Answer;
use narabe_players::Computer;

/// A kind of work, of which a session has one at a time: a new job ends the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its request, or the player that it explains")]
pub enum Lane {
    #[serde(skip)]
    Move,
    Hint,
    Engine,
    Minimax,
    Experience,
    Wintable,
    Unfold,
    Analyse,
    Solve,
    Review,
    Try,
    Harvest,
    Puzzle,
    Export,
}

impl Lane {
    /// Whether its jobs can take minutes. The others end within seconds, so they can queue.
    pub fn is_long(self) -> bool {
        matches!(self, Lane::Analyse | Lane::Solve | Lane::Review | Lane::Harvest)
    }
}

/// The memory that jobs think in. Any job of any session can use any workshop.
pub struct Workshop {
    computer: Computer,
}

impl Workshop {
    /// A workshop whose engine has so many threads and so large a hash table.
    pub fn new(threads: usize, hash_bytes: usize) -> Workshop {
        Workshop { computer: Computer::new(threads, hash_bytes) }
    }
}

/// What a job tells its session, as an [`Input::Note`](super::Input::Note).
pub struct Note(pub(super) Box<Finding>);

pub(super) enum Finding {
    Letter(Letter),
    /// The computer's move, and the number of the question that it answers.
    Answer(u64, Answer),
    /// A move in a puzzle, and the request that it answers.
    Tried(Option<u64>, Box<Tried>),
}

/// All that a job has at hand.
pub(super) struct Desk<'a> {
    pub(super) computer: &'a mut Computer,
    pub(super) timer: &'a dyn Timer,
    /// Sends an event that is not the last.
    pub(super) tell: &'a mut dyn FnMut(Event),
}

type Work = Box<dyn FnOnce(Desk<'_>, Option<u64>) -> Finding + Send>;

/// Work to be [run](Job::run) on any thread.
pub struct Job {
    lane: Lane,
    pub(super) id: Option<u64>,
    work: Work,
}

impl Job {
    /// A job that replies to a request.
    pub(super) fn new(
        lane: Lane,
        work: impl FnOnce(Desk<'_>) -> Result<Event, Refusal> + Send + 'static,
    ) -> Job {
        Job::finding(lane, |desk, id| Finding::Letter(Letter::last(id, work(desk).into())))
    }

    pub(super) fn finding(
        lane: Lane,
        work: impl FnOnce(Desk<'_>, Option<u64>) -> Finding + Send + 'static,
    ) -> Job {
        Job { lane, id: None, work: Box::new(work) }
    }

    /// What kind of work it is.
    pub fn lane(&self) -> Lane {
        self.lane
    }

    /// Does the work, and ends early if `timer` is stopped.
    pub fn run(self, workshop: &mut Workshop, timer: &dyn Timer, tell: &mut dyn FnMut(Note)) {
        let id = self.id;
        let mut progress =
            |event| tell(Note(Box::new(Finding::Letter(Letter { id, more: true, event }))));
        let desk = Desk { computer: &mut workshop.computer, timer, tell: &mut progress };
        let finding = (self.work)(desk, id);
        tell(Note(Box::new(finding)));
    }

    /// Turns down a [long](Lane::is_long) job for want of room.
    pub fn decline(self) -> Note {
        let refusal = Refusal::new(Cause::Busy, "too many tabs are thinking: stop one of them");
        Note(Box::new(Finding::Letter(Letter::last(self.id, Event::Refused { refusal }))))
    }
}
