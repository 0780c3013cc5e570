//! The threads that think. Their number is fixed, and so is their memory, however many tabs ask.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::available_parallelism;
use std::time::Duration;

use narabe_engine::{Stopwatch, Timer};
use narabe_session::messages::{Job, Note, Workshop};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

/// Enough for the four players' explanations, a move and a hint at once.
const SHORT_JOBS: usize = 6;
/// Short searches touch little of it. A smaller table, renewed at each change of level, would be
/// kept by glibc in every thread that ever made one.
const SHORT_HASH: usize = 32 << 20;
const LONG_JOBS: usize = 6;
const LONG_HASH: usize = 64 << 20;
const MOST_THREADS: usize = 4;
/// How long a long job waits for a stopped one to leave, before it is turned down.
const PATIENCE: Duration = Duration::from_secs(2);

/// Analysis has a crew of its own, so that no amount of it holds up a move.
pub(super) struct Crews {
    short: Arc<Crew>,
    long: Arc<Crew>,
}

struct Crew {
    places: Arc<Semaphore>,
    /// The one used last is on top, with what its engine has learnt.
    idle: Mutex<Vec<Workshop>>,
}

/// A job that waits or runs. Dropping this stops it.
pub(super) struct Running {
    button: Stopwatch,
    task: JoinHandle<()>,
}

/// Counts from when the job leaves the queue, but can be stopped before that.
struct JobTimer {
    clock: Stopwatch,
    button: Stopwatch,
}

impl Crews {
    pub(super) fn new() -> Crews {
        let crew = |jobs, threads, hash| {
            let idle = Mutex::new((0..jobs).map(|_| Workshop::new(threads, hash)).collect());
            Arc::new(Crew { places: Arc::new(Semaphore::new(jobs)), idle })
        };
        // One core is left for the browser.
        let spare = available_parallelism().map_or(1, |cores| cores.get() - 1);
        let long = crew(LONG_JOBS, spare.clamp(1, MOST_THREADS), LONG_HASH);
        Crews { short: crew(SHORT_JOBS, 1, SHORT_HASH), long }
    }

    pub(super) fn start(&self, job: Job, notes: mpsc::Sender<Note>) -> Running {
        let crew = Arc::clone(if job.lane().is_long() { &self.long } else { &self.short });
        let button = Stopwatch::start();
        Running { task: tokio::spawn(crew.work(job, button.clone(), notes)), button }
    }
}

impl Crew {
    async fn work(self: Arc<Crew>, job: Job, button: Stopwatch, notes: mpsc::Sender<Note>) {
        let patience = if job.lane().is_long() { PATIENCE } else { Duration::MAX };
        let Ok(Ok(place)) = timeout(patience, Arc::clone(&self.places).acquire_owned()).await
        else {
            let _ = notes.send(job.decline()).await;
            return;
        };
        spawn_blocking(move || {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            // A workshop is missing only if a job panicked in it.
            let mut workshop = idle().pop().unwrap_or_else(|| Workshop::new(1, SHORT_HASH));
            let timer = JobTimer { clock: Stopwatch::start(), button };
            // The tab may be gone, and then nobody needs the note.
            job.run(&mut workshop, &timer, &mut |note| drop(notes.blocking_send(note)));
            idle().push(workshop);
            drop(place);
        });
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.button.stop();
        self.task.abort();
    }
}

impl Timer for JobTimer {
    fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    fn stopped(&self) -> bool {
        self.button.stopped()
    }
}
