use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::{Stopwatch, Timer};
use narabe_rules::phrase;
use narabe_session::messages::{HostAction, Hub, Input, Job, Lane, Session, Worker};
use narabe_session::{
    GameList, GameQuery, Journal, ListedStudy, MemoryStorage, SavedGame, Stamp, Storage,
    StorageError, StoredStudy, StudyStorage, StudyWrite,
};
use narabe_study::puzzles::lines::Kind;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// A storage that can be told to refuse games and studies, as a full disk does.
#[derive(Default)]
pub(crate) struct Disk {
    memory: MemoryStorage,
    is_full: AtomicBool,
    /// The bytes of studies that it has taken.
    pub(crate) written: AtomicUsize,
}

pub(crate) type Home = Arc<Disk>;

impl Disk {
    pub(crate) fn set_full(&self, is_full: bool) {
        self.is_full.store(is_full, Relaxed);
    }
}

impl Storage for Disk {
    fn now(&self) -> Duration {
        self.memory.now()
    }

    fn read_game(&self, name: &str) -> Result<Option<SavedGame>, StorageError> {
        self.memory.read_game(name)
    }

    fn write_game(
        &self,
        name: &str,
        sgf: &str,
        previous: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        if self.is_full.load(Relaxed) {
            return Err(StorageError(phrase!("test", "cannot save")));
        }
        self.memory.write_game(name, sgf, previous)
    }

    fn delete_game(&self, name: &str) -> Result<(), StorageError> {
        self.memory.delete_game(name)
    }

    fn list_games(&self, query: GameQuery) -> Result<GameList, StorageError> {
        self.memory.list_games(query)
    }

    fn studies(&self) -> &dyn StudyStorage {
        self
    }

    fn read_journal(&self, kind: Kind) -> Result<Journal, StorageError> {
        self.memory.read_journal(kind)
    }

    fn append_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        if self.is_full.load(Relaxed) {
            return Err(StorageError(phrase!("test", "cannot save")));
        }
        self.memory.append_journal(kind, text)
    }

    fn replace_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        self.memory.replace_journal(kind, text)
    }
}

impl StudyStorage for Disk {
    fn list(&self) -> Result<Vec<ListedStudy>, StorageError> {
        self.memory.studies().list()
    }

    fn read(&self, name: &str) -> Result<Option<StoredStudy>, StorageError> {
        self.memory.studies().read(name)
    }

    fn write(
        &self,
        name: &str,
        write: StudyWrite<'_>,
        previous: Option<Stamp>,
        modified: Duration,
    ) -> Result<Option<Stamp>, StorageError> {
        if self.is_full.load(Relaxed) {
            return Err(StorageError(phrase!("test", "cannot save")));
        }
        let (StudyWrite::Whole(text) | StudyWrite::Append(text)) = write;
        self.written.fetch_add(text.len(), Relaxed);
        self.memory.studies().write(name, write, previous, modified)
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<bool, StorageError> {
        self.memory.studies().rename(name, new_name)
    }

    fn delete(&self, name: &str) -> Result<(), StorageError> {
        self.memory.studies().delete(name)
    }
}

/// Jobs and reports go through text, as to a worker that shares no memory.
fn posted<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

pub(crate) struct Host {
    hub: Hub,
    session: Session,
    pub(crate) now: Duration,
    /// The jobs that were started and have not run. Stopping one does not remove it, so that a
    /// test can let its answer arrive late.
    pub(crate) jobs: Vec<Job>,
    pub(crate) hurried: Vec<Lane>,
}

impl Host {
    /// The first tab of a program that has just started.
    pub(crate) fn at(home: &Home) -> Host {
        Host::in_hub(Hub::new(home.clone()), Duration::ZERO)
    }

    /// Another tab of the same program.
    pub(crate) fn other_tab(&self) -> Host {
        Host::in_hub(self.hub.clone(), self.now)
    }

    fn in_hub(hub: Hub, now: Duration) -> Host {
        Host { session: Session::new(hub.clone()), hub, now, jobs: Vec::new(), hurried: Vec::new() }
    }

    pub(crate) fn handle(&mut self, input: Input<'_>) -> Vec<Value> {
        let mut events = Vec::new();
        for action in self.session.handle(input, self.now) {
            match action {
                HostAction::Send(text) => events.push(serde_json::from_str(&text).unwrap()),
                HostAction::Start(job) => self.jobs.push(posted(&job)),
                HostAction::Hurry(lane) => self.hurried.push(lane),
                HostAction::Stop(_) | HostAction::WakeOthers => {}
            }
        }
        events
    }

    pub(crate) fn run_jobs(&mut self) -> Vec<Value> {
        self.run_jobs_under(&Stopwatch::start())
    }

    pub(crate) fn run_jobs_under(&mut self, timer: &dyn Timer) -> Vec<Value> {
        let mut reports = Vec::new();
        for job in self.jobs.drain(..) {
            Worker::new(1, 1 << 20).run(job, timer, &mut |it| reports.push(posted(&it)));
        }
        reports.into_iter().flat_map(|report| self.handle(Input::Report(report))).collect()
    }

    /// Every reply to a request.
    pub(crate) fn replies(&mut self, mut request: Value) -> Vec<Value> {
        request["id"] = json!(7);
        let mut events = self.handle(Input::Message(&request.to_string()));
        events.retain(|event| !is_news(event));
        if events.is_empty() {
            events = self.run_jobs();
        }
        assert!(events.iter().all(|event| event["id"] == 7), "{events:?}");
        assert_eq!(events.iter().position(|it| it["more"] != true), Some(events.len() - 1));
        events
    }

    /// What the last reply holds under the name of its type.
    #[track_caller]
    pub(crate) fn ask(&mut self, request: Value, wanted: &str) -> Value {
        let mut reply = self.replies(request).pop().unwrap();
        assert!(reply.get(wanted).is_some(), "{reply}");
        reply[wanted].take()
    }

    #[track_caller]
    pub(crate) fn refusal(&mut self, request: Value) -> Value {
        self.ask(request, "refusal")
    }

    /// Turns the clock to the session's alarm.
    pub(crate) fn wake(&mut self) -> Vec<Value> {
        self.now = self.session.alarm().expect("an alarm is set");
        self.handle(Input::Alarm)
    }

    pub(crate) fn has_alarm(&self) -> bool {
        self.session.alarm().is_some()
    }
}

/// Whether an event answers no request.
pub(crate) fn is_news(event: &Value) -> bool {
    !event["id"].is_u64() && (event["type"] == "table" || event["type"] == "study")
}

pub(crate) fn place(game: &str, moves: &str) -> Value {
    let (rule, side, connect) = if game == "tictactoe" { ("gomoku", 3, 3) } else { (game, 15, 5) };
    let variant = json!({"rule": rule, "width": side, "height": side, "connect": connect});
    let moves = Vec::from_iter(moves.split_whitespace());
    json!({"variant": variant, "black": [], "white": [], "first": "black", "moves": moves})
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
