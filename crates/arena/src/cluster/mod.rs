//! Playing games on the machines of a Ray cluster.
//!
//! Ray has no Rust client, so a small Python program, `bridge.py`, stands between. Each task takes
//! this program along and runs it as `narabe task`. Ray runs a task again if its worker dies, and
//! hands back one result for each. Nodes write nothing that lasts, so nothing can count twice.

mod task;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

use narabe_engine::Timer;
use narabe_selfplay::Shard;
use serde::Deserialize;

pub use task::perform_task;
use task::{Task, network_name};

use crate::plan::Fixture;
use crate::{Error, NetworkFile, Plan, Played};

/// How often a wait looks up, to see if the work was stopped.
const GLANCE: Duration = Duration::from_millis(100);

/// A line from the bridge.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    number: Option<u64>,
    cores: Vec<usize>,
    output: String,
    error: Option<String>,
}

/// The tasks under way.
#[derive(Debug, Default)]
struct Waiting {
    tasks: HashMap<u64, Sender<Result<String, String>>>,
    sent: u64,
    /// Why no more answers will come.
    broken: Option<String>,
}

/// A connection to a Ray cluster. Dropping it abandons the tasks under way.
#[derive(Debug)]
pub struct Cluster {
    address: String,
    bridge: Child,
    orders: Mutex<ChildStdin>,
    waiting: Arc<Mutex<Waiting>>,
    /// For each node.
    cores: Vec<usize>,
}

impl Cluster {
    /// Connects through the Python that `NARABE_PYTHON` names, or else the one on `PATH`.
    pub fn connect(address: &str) -> Result<Cluster, Error> {
        let fail = |problem: String| Error::Cluster { address: address.to_owned(), problem };
        let usual = if cfg!(windows) { "python" } else { "python3" };
        let python = env::var_os("NARABE_PYTHON").unwrap_or(usual.into());
        let mut command = Command::new(&python);
        command.args(["-c", include_str!("bridge.py"), address]);
        // Or else files in the working folder could stand in for Python's own modules.
        command.env("PYTHONSAFEPATH", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut bridge = command.spawn().map_err(|cause| {
            fail(format!("cannot start {} ({cause}): set NARABE_PYTHON", python.display()))
        })?;
        let pipes = bridge.stdin.take().zip(bridge.stdout.take());
        let (orders, answers) = pipes.expect("both pipes were asked for");
        let mut cluster = Cluster {
            address: address.to_owned(),
            bridge,
            orders: Mutex::new(orders),
            waiting: Arc::default(),
            cores: Vec::new(),
        };
        let mut answers = BufReader::new(answers);
        cluster.cores = next_answer(&mut answers).map_err(fail)?.cores;
        let waiting = Arc::clone(&cluster.waiting);
        let listener = thread::Builder::new().spawn(move || hand_out(answers, &waiting));
        listener.map_err(|cause| fail(format!("cannot start a thread: {cause}")))?;
        Ok(cluster)
    }

    /// The cores of all nodes, when the connection was made.
    pub fn cores(&self) -> usize {
        self.cores.iter().sum()
    }

    /// Has a node do what [`Shard::play`] does. Gives nothing once `stop` is stopped.
    pub fn play_shard(
        &self,
        plan: narabe_selfplay::Plan,
        network: Option<&NetworkFile>,
        seed: u64,
        games: usize,
        stop: &dyn Timer,
    ) -> Result<Option<Shard>, Error> {
        let task = Task::shard(plan, network, seed, games);
        let output = self.run(&task, &Vec::from_iter(network), 1, stop)?;
        output.map(|bytes| Shard::from_bytes(&bytes).map_err(|why| self.fail(why))).transpose()
    }

    /// Has a node play one game of a match.
    pub(crate) fn play_game(
        &self,
        plan: &Plan,
        fixture: Fixture,
        stop: &dyn Timer,
    ) -> Result<Option<Played>, Error> {
        let entrants = fixture.seats.map(|seat| &plan.entrants[seat]);
        let networks = Vec::from_iter(entrants.iter().filter_map(|it| it.network.as_ref()));
        let cores = entrants[0].limits.threads.max(entrants[1].limits.threads);
        let output = self.run(&Task::game(plan, fixture)?, &networks, cores, stop)?;
        output.map(|json| serde_json::from_slice(&json).map_err(|why| self.fail(why))).transpose()
    }

    fn run(
        &self,
        task: &Task,
        networks: &[&NetworkFile],
        cores: usize,
        stop: &dyn Timer,
    ) -> Result<Option<Vec<u8>>, Error> {
        if self.cores.iter().all(|&node| node < cores) {
            return Err(self.fail(format!("no node has the {cores} CPU that a game needs")));
        }
        let program = env::current_exe().map_err(|why| self.fail(why))?;
        let mut files = vec![(format!("narabe{}", env::consts::EXE_SUFFIX), program.as_path())];
        files.extend(networks.iter().map(|file| (network_name(file), file.path())));
        let files = serde_json::to_value(files).map_err(|why| self.fail(why))?;
        let order = serde_json::to_string(task).map_err(|why| self.fail(why))?;

        let (sender, outcome) = mpsc::channel();
        let number = lock(&self.waiting).enter(sender).map_err(|why| self.fail(why))?;
        let line =
            serde_json::json!({"number": number, "cores": cores, "files": files, "order": order});
        // If the bridge has gone, the wait for its answer will tell why.
        let _ = lock(&self.orders).write_all(format!("{line}\n").as_bytes());
        loop {
            let outcome = outcome.recv_timeout(GLANCE);
            return match outcome {
                // Ctrl-C reaches the bridge too, which is no failure of the cluster.
                _ if stop.stopped() => Ok(None),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(why) => Err(self.fail(why)),
                Ok(Err(why)) => Err(self.fail(why)),
                Ok(Ok(output)) => hex::decode(output).map(Some).map_err(|why| self.fail(why)),
            };
        }
    }

    fn fail(&self, problem: impl ToString) -> Error {
        Error::Cluster { address: self.address.clone(), problem: problem.to_string() }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Ray ends a driver's tasks when the driver has gone. It may have gone already.
        let _ = self.bridge.kill();
        let _ = self.bridge.wait();
    }
}

impl Waiting {
    /// Gives a new task its number.
    fn enter(&mut self, sender: Sender<Result<String, String>>) -> Result<u64, String> {
        if let Some(why) = &self.broken {
            return Err(why.clone());
        }
        self.sent += 1;
        self.tasks.insert(self.sent, sender);
        Ok(self.sent)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bridge's next line. An error that belongs to no task is its last.
fn next_answer(answers: &mut BufReader<ChildStdout>) -> Result<Answer, String> {
    let mut line = String::new();
    answers.read_line(&mut line).map_err(|why| why.to_string())?;
    match serde_json::from_str(&line) {
        Ok(Answer { number: None, error: Some(why), .. }) => Err(why),
        Ok(answer) => Ok(answer),
        Err(_) => Err("Ray's client ended without a word".to_owned()),
    }
}

/// Passes each answer to whoever waits for it, until the bridge ends.
fn hand_out(mut answers: BufReader<ChildStdout>, waiting: &Mutex<Waiting>) {
    let why = loop {
        match next_answer(&mut answers) {
            Ok(Answer { number, output, error, .. }) => {
                if let Some(task) = number.and_then(|number| lock(waiting).tasks.remove(&number)) {
                    // One who was stopped waits no longer.
                    let _ = task.send(error.map_or(Ok(output), Err));
                }
            }
            Err(why) => break why,
        }
    };
    let mut waiting = lock(waiting);
    waiting.tasks.drain().for_each(|(_, task)| drop(task.send(Err(why.clone()))));
    waiting.broken = Some(why);
}
