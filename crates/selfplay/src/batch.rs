//! A folder of shards, filled by several threads.

use std::error::Error;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io, thread};

use narabe_engine::{Network, Stopwatch, Timer};
use narabe_records::write_atomically;

use crate::{SelfPlayPlan, Shard};

const GAMES_PER_SHARD: u64 = 100;

type AnyError = Box<dyn Error + Send + Sync>;

/// What plays a batch's shards: a [`Network`] on this machine, or something that has them played elsewhere.
pub trait ShardSource: Sync {
    /// Gives what [`Shard::play`] gives, and tells `progress` of each number of games that end.
    fn shard(
        &self,
        plan: SelfPlayPlan,
        seed: u64,
        games: usize,
        stop: &Stopwatch,
        progress: &dyn Fn(u64),
    ) -> Result<Option<Shard>, AnyError>;
}

impl ShardSource for Network {
    fn shard(
        &self,
        plan: SelfPlayPlan,
        seed: u64,
        games: usize,
        stop: &Stopwatch,
        progress: &dyn Fn(u64),
    ) -> Result<Option<Shard>, AnyError> {
        Ok(Shard::play(plan, self, seed, games, stop, &|| progress(1)))
    }
}

/// So many games of self-play, in shards of 100.
#[derive(Clone, Debug)]
pub struct Batch {
    /// How they are played.
    pub plan: SelfPlayPlan,
    /// Where the shards lie.
    pub folder: PathBuf,
    /// How many games.
    pub games: u64,
    /// The first shard's seed. Each further shard takes the next number.
    pub first_seed: u64,
}

/// Why a batch was not completed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BatchError {
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: AnyError },
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl Batch {
    /// Plays the shards that the folder lacks, `jobs` at a time, and tells how many games that was.
    /// `progress` is told of games as they are played or found.
    pub fn complete(
        &self,
        source: &dyn ShardSource,
        jobs: usize,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, BatchError> {
        let failed = |error: io::Error| BatchError::File {
            path: self.folder.clone(),
            problem: error.into(),
        };
        fs::create_dir_all(&self.folder).map_err(failed)?;
        let queue = ShardQueue {
            batch: self,
            source,
            progress,
            next: AtomicU64::new(0),
            stop: Stopwatch::start(),
        };
        thread::scope(|scope| {
            let work = || queue.work().inspect_err(|_| queue.stop.stop());
            let start = |_| {
                thread::Builder::new().spawn_scoped(scope, work).inspect_err(|_| queue.stop.stop())
            };
            let workers = (0..jobs.max(1))
                .map(start)
                .collect::<io::Result<Vec<_>>>()
                .map_err(BatchError::Thread)?;
            workers.into_iter().map(|worker| worker.join().expect("self-play does not panic")).sum()
        })
    }
}

/// Hands a batch's shards to the worker threads.
struct ShardQueue<'a> {
    batch: &'a Batch,
    source: &'a dyn ShardSource,
    progress: &'a (dyn Fn(u64) + Sync),
    /// The number of the next shard that no worker has taken.
    next: AtomicU64,
    /// Stopped by the first worker that fails.
    stop: Stopwatch,
}

impl ShardQueue<'_> {
    /// Takes shards until none is left, and tells how many games it played.
    fn work(&self) -> Result<u64, BatchError> {
        let variant = self.batch.plan.variant;
        let mut played = 0;
        loop {
            let number = self.next.fetch_add(1, Relaxed);
            let games =
                self.batch.games.saturating_sub(number * GAMES_PER_SHARD).min(GAMES_PER_SHARD);
            if games == 0 || self.stop.stopped() {
                return Ok(played);
            }
            let seed = self.batch.first_seed + number;
            let name = format!("{}-{}-{seed:06}.shard", variant.rule(), variant.size());
            let path = self.batch.folder.join(name);
            played += self
                .complete(&path, seed, games)
                .map_err(|problem| BatchError::File { path, problem })?;
        }
    }

    /// Plays a shard unless it is there already, and tells how many games it played.
    fn complete(&self, path: &Path, seed: u64, games: u64) -> Result<u64, AnyError> {
        let plan = self.batch.plan;
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            bytes => {
                let shard = Shard::from_bytes(&bytes?)?;
                if shard.plan != plan {
                    return Err("it was played with another --nodes or --stray".into());
                } else if shard.games.len() as u64 >= games {
                    (self.progress)(games);
                    return Ok(0);
                }
            }
        }
        let shard = self.source.shard(plan, seed, games as usize, &self.stop, self.progress)?;
        let Some(shard) = shard else { return Ok(0) };
        write_atomically(path, &shard.to_bytes())?;
        Ok(games)
    }
}
