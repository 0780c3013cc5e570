//! The side that hands out games.

use std::sync::Arc;
use std::thread;

use narabe_arena::{Fixture, MatchError, MatchGame, MatchPlan, NetworkFile, RemoteHost, Runner};
use narabe_cluster::{Cluster, ClusterError, ClusterTask};
use narabe_players::{Stopwatch, Timer};
use narabe_selfplay::{Batch, BatchError, SelfPlayPlan, Shard, ShardSource};

use crate::AnyError;
use crate::task::{GameTask, ShardTask, TaskInput, network_name};

/// Where games are played: on this machine, or on a Ray cluster.
#[derive(Debug)]
pub struct Dispatcher {
    cluster: Option<Arc<ClusterHost>>,
}

impl Dispatcher {
    /// Connects to the cluster at this address, or with none plays on this machine.
    pub fn new(ray: Option<&str>) -> Result<Dispatcher, ClusterError> {
        let cluster = ray.map(Cluster::connect).transpose()?;
        Ok(Dispatcher { cluster: cluster.map(ClusterHost).map(Arc::new) })
    }

    /// How many cores there are to play on.
    pub fn cores(&self) -> usize {
        match &self.cluster {
            Some(host) => host.0.cores().max(1),
            None => local_cores(),
        }
    }

    /// A runner for one match, which plays so many games at a time.
    pub fn runner(&self, parallel: usize) -> Runner {
        let remote = self.cluster.clone().map(|host| host as Arc<dyn RemoteHost>);
        Runner { parallel, remote, ..Runner::default() }
    }

    /// [Completes](Batch::complete) a batch with this network, or else with the built-in one.
    pub fn self_play(
        &self,
        batch: &Batch,
        network: Option<&NetworkFile>,
        jobs: usize,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, BatchError> {
        match &self.cluster {
            Some(host) => batch.complete(&ClusterShards { host, network }, jobs, progress),
            None => batch.complete(&NetworkFile::or_built_in(network), jobs, progress),
        }
    }
}

#[derive(Debug)]
struct ClusterHost(Cluster);

impl ClusterHost {
    /// Runs a task, and decodes its output. Gives nothing once `stop` is stopped.
    fn run<'a, T, E: ToString>(
        &self,
        input: &TaskInput,
        networks: impl IntoIterator<Item = &'a NetworkFile>,
        cores: usize,
        stop: &Stopwatch,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<Option<T>, ClusterError> {
        let cluster = &self.0;
        let input = serde_json::to_string(input).map_err(|why| cluster.error(why))?;
        let files = networks.into_iter().map(|file| (network_name(file), file.path().to_owned()));
        let output = cluster
            .run(ClusterTask { input, files: files.collect(), cores }, &|| stop.stopped())?;
        output.map(|bytes| decode(&bytes).map_err(|why| cluster.error(why))).transpose()
    }
}

impl RemoteHost for ClusterHost {
    fn play(
        &self,
        plan: &MatchPlan,
        fixture: Fixture,
        stop: &Stopwatch,
    ) -> Result<Option<MatchGame>, MatchError> {
        let entrants = fixture.seats.map(|seat| &plan.entrants[seat]);
        let networks = entrants.iter().filter_map(|entrant| entrant.network.as_ref());
        let cores = entrants[0].limits.threads.max(entrants[1].limits.threads);
        let input = TaskInput::Game(Box::new(GameTask::new(plan, fixture)?));
        let game = self.run(&input, networks, cores, stop, |json| serde_json::from_slice(json));
        game.map_err(|error| MatchError::Remote(error.into()))
    }
}

/// How many cores this machine has.
pub fn local_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Shards that a cluster plays with one network.
struct ClusterShards<'a> {
    host: &'a ClusterHost,
    network: Option<&'a NetworkFile>,
}

impl ShardSource for ClusterShards<'_> {
    fn shard(
        &self,
        plan: SelfPlayPlan,
        seed: u64,
        games: usize,
        stop: &Stopwatch,
        progress: &dyn Fn(u64),
    ) -> Result<Option<Shard>, AnyError> {
        let input = TaskInput::Shard(ShardTask::new(plan, self.network, seed, games));
        let shard = self.host.run(&input, self.network, 1, stop, Shard::from_bytes)?;
        Ok(shard.inspect(|_| progress(games as u64)))
    }
}
