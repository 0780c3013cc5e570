//! The worker pools: the threads that think. Their number is fixed, and so is their memory, however many tabs ask.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::available_parallelism;
use std::time::Duration;

use narabe_engine::{Stopwatch, Timer};
use narabe_players::OutsideEngines;
use narabe_session::messages::{Job, JobReport, Worker};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

use super::database::DatabasePool;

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

/// Analysis has a pool of its own, so that no amount of it holds up a move.
pub(super) struct WorkerPools {
    short: Arc<WorkerPool>,
    long: Arc<WorkerPool>,
    database: DatabasePool,
}

struct WorkerPool {
    permits: Arc<Semaphore>,
    /// The one used last is on top, with what its engine has learnt.
    idle: Mutex<Vec<Worker>>,
    outside: OutsideEngines,
}

/// A job that waits or runs. Dropping this stops it.
pub(super) struct Running {
    stop_flag: Stopwatch,
    task: JoinHandle<()>,
}

/// Counts from when the job leaves the queue, but can be stopped before that.
struct JobTimer {
    clock: Stopwatch,
    stop_flag: Stopwatch,
}

impl WorkerPools {
    pub(super) fn new(outside: &OutsideEngines) -> WorkerPools {
        let pool = |jobs, threads, hash| {
            let idle = Mutex::new(
                (0..jobs)
                    .map(|_| Worker::new(threads, hash).with_outside(outside.clone()))
                    .collect(),
            );
            Arc::new(WorkerPool {
                permits: Arc::new(Semaphore::new(jobs)),
                idle,
                outside: outside.clone(),
            })
        };
        // One core is left for the browser.
        let spare = available_parallelism().map_or(1, |cores| cores.get() - 1);
        let long = pool(LONG_JOBS, spare.clamp(1, MOST_THREADS), LONG_HASH);
        WorkerPools { short: pool(SHORT_JOBS, 1, SHORT_HASH), long, database: DatabasePool::new() }
    }

    pub(super) fn start(&self, job: Job, reports: mpsc::Sender<JobReport>) -> Running {
        let stop_flag = Stopwatch::start();
        if job.lane().is_database() {
            let work = self.database.work(job, stop_flag.clone(), reports);
            return Running { task: tokio::spawn(work), stop_flag };
        }
        let pool = Arc::clone(if job.lane().is_long() { &self.long } else { &self.short });
        Running { task: tokio::spawn(pool.work(job, stop_flag.clone(), reports)), stop_flag }
    }
}

impl WorkerPool {
    async fn work(
        self: Arc<WorkerPool>,
        job: Job,
        stop_flag: Stopwatch,
        reports: mpsc::Sender<JobReport>,
    ) {
        let patience = if job.lane().is_long() { PATIENCE } else { Duration::MAX };
        let Ok(Ok(permit)) = timeout(patience, Arc::clone(&self.permits).acquire_owned()).await
        else {
            let _ = reports.send(job.decline()).await;
            return;
        };
        spawn_blocking(move || {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            // A worker is missing only if a job panicked in it.
            let mut worker = idle()
                .pop()
                .unwrap_or_else(|| Worker::new(1, SHORT_HASH).with_outside(self.outside.clone()));
            let timer = JobTimer { clock: Stopwatch::start(), stop_flag };
            // The tab may be gone, and then nobody needs the report.
            worker.run(job, &timer, &mut |report| drop(reports.blocking_send(report)));
            idle().push(worker);
            drop(permit);
        });
    }
}

impl Running {
    /// Has the job end as soon as it can, with a result.
    pub(super) fn hurry(&self) {
        self.stop_flag.stop();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop_flag.stop();
        self.task.abort();
    }
}

impl Timer for JobTimer {
    fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    fn stopped(&self) -> bool {
        self.stop_flag.stopped()
    }
}
