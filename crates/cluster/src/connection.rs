//! The connection to Ray, through the bridge.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

use serde::{Deserialize, Serialize};

/// How often a wait checks whether it was stopped.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// One run of this program on a node.
#[derive(Clone, Debug)]
pub struct ClusterTask {
    /// One line, for [`serve_task`](crate::serve_task).
    pub input: String,
    /// Files to lay in the task's working folder: each one's name there, and its path here. A path
    /// is read once for each connection.
    pub files: Vec<(String, PathBuf)>,
    /// How many of a node's CPUs it takes.
    pub cores: usize,
}

/// Why a cluster cannot be reached, or a task failed on it.
#[derive(Debug, thiserror::Error)]
#[error("the Ray cluster at {address}: {problem}")]
pub struct ClusterError {
    address: String,
    problem: String,
}

/// A line to the bridge.
#[derive(Serialize)]
struct BridgeRequest<'a> {
    number: u64,
    cores: usize,
    /// The program comes first.
    files: &'a [(String, PathBuf)],
    input: &'a str,
}

/// A line from the bridge.
#[derive(Default, Deserialize)]
#[serde(default)]
struct BridgeReply {
    number: Option<u64>,
    cores: Vec<usize>,
    output: String,
    error: Option<String>,
}

/// The tasks under way.
#[derive(Debug, Default)]
struct PendingTasks {
    tasks: HashMap<u64, Sender<Result<String, String>>>,
    sent: u64,
    /// Why no more replies will come.
    broken: Option<String>,
}

/// A connection to a Ray cluster. Dropping it abandons the tasks under way.
#[derive(Debug)]
pub struct Cluster {
    address: String,
    bridge: Child,
    requests: Mutex<ChildStdin>,
    pending: Arc<Mutex<PendingTasks>>,
    /// For each node.
    cores: Vec<usize>,
}

impl Cluster {
    /// Connects through the Python that `NARABE_PYTHON` names, or else the one on `PATH`.
    pub fn connect(address: &str) -> Result<Cluster, ClusterError> {
        let fail = |problem: String| ClusterError { address: address.to_owned(), problem };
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
        let (requests, replies) = pipes.expect("both pipes were asked for");
        let mut cluster = Cluster {
            address: address.to_owned(),
            bridge,
            requests: Mutex::new(requests),
            pending: Arc::default(),
            cores: Vec::new(),
        };
        let mut replies = BufReader::new(replies);
        cluster.cores = next_reply(&mut replies).map_err(fail)?.cores;
        let pending = Arc::clone(&cluster.pending);
        let listener = thread::Builder::new().spawn(move || route_replies(replies, &pending));
        listener.map_err(|cause| fail(format!("cannot start a thread: {cause}")))?;
        Ok(cluster)
    }

    /// The cores of all nodes, when the connection was made.
    pub fn cores(&self) -> usize {
        self.cores.iter().sum()
    }

    /// Has a node run the task, and gives its output. Gives nothing once `stopped` says so.
    pub fn run(
        &self,
        task: ClusterTask,
        stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<u8>>, ClusterError> {
        let ClusterTask { input, mut files, cores } = task;
        if self.cores.iter().all(|&node| node < cores) {
            return Err(self.error(format!("no node has the {cores} CPU that a task needs")));
        }
        let program = env::current_exe().map_err(|why| self.error(why))?;
        let name = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        files.insert(0, (name, program));

        let (sender, outcome) = mpsc::channel();
        let number = lock(&self.pending).enter(sender).map_err(|why| self.error(why))?;
        let request = BridgeRequest { number, cores, files: &files, input: &input };
        let line = serde_json::to_string(&request).map_err(|why| self.error(why))? + "\n";
        // If the bridge has gone, the wait for its reply will tell why.
        let _ = lock(&self.requests).write_all(line.as_bytes());
        loop {
            return match outcome.recv_timeout(POLL_INTERVAL) {
                // Ctrl-C reaches the bridge too, which is no failure of the cluster.
                _ if stopped() => Ok(None),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(why) => Err(self.error(why)),
                Ok(Err(why)) => Err(self.error(why)),
                Ok(Ok(output)) => hex::decode(output).map(Some).map_err(|why| self.error(why)),
            };
        }
    }

    /// A problem with this cluster.
    pub fn error(&self, problem: impl ToString) -> ClusterError {
        ClusterError { address: self.address.clone(), problem: problem.to_string() }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Ray ends a driver's tasks when the driver has gone. It may have gone already.
        let _ = self.bridge.kill();
        let _ = self.bridge.wait();
    }
}

impl PendingTasks {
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
fn next_reply(replies: &mut BufReader<ChildStdout>) -> Result<BridgeReply, String> {
    let mut line = String::new();
    replies.read_line(&mut line).map_err(|why| why.to_string())?;
    match serde_json::from_str(&line) {
        Ok(BridgeReply { number: None, error: Some(why), .. }) => Err(why),
        Ok(reply) => Ok(reply),
        Err(_) => Err("Ray's client ended with no reply".to_owned()),
    }
}

/// Passes each reply to whoever waits for it, until the bridge ends.
fn route_replies(mut replies: BufReader<ChildStdout>, pending: &Mutex<PendingTasks>) {
    let why = loop {
        match next_reply(&mut replies) {
            Ok(BridgeReply { number, output, error, .. }) => {
                if let Some(task) = number.and_then(|number| lock(pending).tasks.remove(&number)) {
                    // The receiver has gone if its wait was stopped.
                    let _ = task.send(error.map_or(Ok(output), Err));
                }
            }
            Err(why) => break why,
        }
    };
    let mut pending = lock(pending);
    pending.tasks.drain().for_each(|(_, task)| drop(task.send(Err(why.clone()))));
    pending.broken = Some(why);
}
