//! The hub, and a session for each tab.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use narabe_session::messages::{HostAction, Hub, Input, Job, JobReport, Lane, Session};
use narabe_session::{ListedStudy, Storage};
use narabe_study::puzzles::lines::Kind;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::storage::BrowserStorage;
use crate::timer;

#[wasm_bindgen(typescript_custom_section)]
const ACTIONS: &str = "
export interface Actions {
  send(tab: string, text: string): void;
  start(tab: string, lane: string, jobs: string[]): void;
  query(tab: string, lane: string, job: string): void;
  stop(tab: string, lane: string): void;
  hurry(tab: string, lane: string): void;
  setAlarm(tab: string, afterMs: number | undefined): void;
}";

#[wasm_bindgen]
extern "C" {
    /// Carries out each [`HostAction`]. None of its methods may call the hub back.
    #[wasm_bindgen(typescript_type = "Actions")]
    pub type Actions;

    #[wasm_bindgen(method)]
    fn send(this: &Actions, tab: &str, text: &str);

    #[wasm_bindgen(method)]
    fn start(this: &Actions, tab: &str, lane: &str, jobs: Vec<String>);

    #[wasm_bindgen(method)]
    fn query(this: &Actions, tab: &str, lane: &str, job: &str);

    #[wasm_bindgen(method)]
    fn stop(this: &Actions, tab: &str, lane: &str);

    #[wasm_bindgen(method)]
    fn hurry(this: &Actions, tab: &str, lane: &str);

    #[wasm_bindgen(method, js_name = setAlarm)]
    fn set_alarm(this: &Actions, tab: &str, after_ms: Option<f64>);
}

/// All the tabs of one browser. A tab is known by the name of its connection.
#[wasm_bindgen]
pub struct HubHost {
    hub: Hub,
    storage: Arc<BrowserStorage>,
    sessions: BTreeMap<String, Session>,
    actions: Actions,
    /// How many jobs a review is split into.
    cores: usize,
}

#[wasm_bindgen]
impl HubHost {
    /// A hub with an empty storage.
    #[wasm_bindgen(constructor)]
    pub fn new(actions: Actions, cores: usize) -> HubHost {
        let storage = Arc::new(BrowserStorage::default());
        let hub = Hub::new(storage.clone());
        HubHost { hub, storage, sessions: BTreeMap::new(), actions, cores }
    }

    /// Takes in a game from the database.
    #[wasm_bindgen(js_name = loadGame)]
    pub fn load_game(&self, name: &str, sgf: String, modified_ms: f64) {
        self.storage.memory.insert_game(name, sgf, timer::from_millis(modified_ms));
    }

    /// Takes in the next piece of a journal from the database.
    #[wasm_bindgen(js_name = loadJournal)]
    pub fn load_journal(&self, kind: &str, text: &str) -> Result<(), JsError> {
        let kind = Kind::ALL.into_iter().find(|known| known.0 == kind);
        Ok(kind.map_or(Ok(()), |kind| self.storage.memory.append_journal(kind, text))?)
    }

    /// What has been stored since the last call, as JSON.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.storage.take_changes())?)
    }

    /// Takes in all but the text of a study from the database.
    #[wasm_bindgen(js_name = announceStudy)]
    pub fn announce_study(&self, name: String, modified_ms: f64, bytes: f64, stamp: f64) {
        let modified = timer::from_millis(modified_ms);
        let study = ListedStudy { name, modified, bytes: bytes as u64, stamp: stamp as u64 };
        self.storage.studies.cache().announce(study);
    }

    /// The studies whose text the last message lacked. It has changed nothing, and can come again.
    #[wasm_bindgen(js_name = takeWantedStudies)]
    pub fn take_wanted_studies(&self) -> Vec<String> {
        Vec::from_iter(std::mem::take(&mut self.storage.studies.cache().wanted))
    }

    /// Takes in the text of a study from the database.
    #[wasm_bindgen(js_name = loadStudy)]
    pub fn load_study(&self, name: &str, sgf: String, log: String) {
        self.storage.studies.cache().load(name, sgf, log);
    }

    /// What has happened to studies since the last call, as JSON.
    #[wasm_bindgen(js_name = takeStudyChanges)]
    pub fn take_study_changes(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.storage.studies.cache().take_changes())?)
    }

    /// Names the studies with a change that the database has refused. The tabs are told of any news.
    #[wasm_bindgen(js_name = setRefusedStudies)]
    pub fn set_refused_studies(&mut self, names: Vec<String>) {
        let earlier = std::mem::replace(&mut self.storage.studies.cache().refused, names.clone());
        if earlier != names {
            self.others("").iter().for_each(|tab| self.alarm(tab));
        }
    }

    /// A tab has connected.
    pub fn open(&mut self, tab: String) {
        self.sessions.insert(tab, Session::new(self.hub.clone()));
    }

    /// A tab has sent a message.
    pub fn message(&mut self, tab: &str, text: &str) {
        self.handle(tab, Input::Message(text));
    }

    /// One of a tab's jobs has something to tell.
    pub fn report(&mut self, tab: &str, report: &str) -> Result<(), JsError> {
        self.handle(tab, Input::Report(JobReport::from_json(report)?));
        Ok(())
    }

    /// One of a tab's jobs cannot be done.
    pub fn fail(&mut self, tab: &str, job: &str) -> Result<(), JsError> {
        self.handle(tab, Input::Report(Job::from_json(job)?.fail()));
        Ok(())
    }

    /// A tab's alarm has rung.
    pub fn alarm(&mut self, tab: &str) {
        self.handle(tab, Input::Alarm);
    }

    /// A tab has gone.
    pub fn close(&mut self, tab: &str) {
        self.handle(tab, Input::Closed);
        self.sessions.remove(tab);
        for other in self.others(tab) {
            self.alarm(&other);
        }
    }
}

impl HubHost {
    fn handle(&mut self, tab: &str, input: Input<'_>) {
        let mut inputs = VecDeque::from([(tab.to_owned(), input)]);
        while let Some((tab, input)) = inputs.pop_front() {
            let Some(session) = self.sessions.get_mut(&tab) else { continue };
            let actions = session.handle(input, timer::now());
            let wait = session.alarm().map(|time| time.saturating_sub(timer::now()));
            self.actions.set_alarm(&tab, wait.map(|wait| wait.as_secs_f64() * 1000.0));
            for action in actions {
                match action {
                    HostAction::Send(text) => self.actions.send(&tab, &text),
                    HostAction::Start(job) => self.start(&tab, job),
                    HostAction::Stop(lane) => self.actions.stop(&tab, &name(lane)),
                    HostAction::Hurry(lane) => self.actions.hurry(&tab, &name(lane)),
                    HostAction::WakeOthers => {
                        inputs.extend(self.others(&tab).into_iter().map(|it| (it, Input::Alarm)));
                    }
                }
            }
        }
    }

    fn start(&mut self, tab: &str, job: Job) {
        let (lane, is_database) = (name(job.lane()), job.lane().is_database());
        let mut jobs = Vec::new();
        for part in job.split(self.cores) {
            match part.to_json() {
                Ok(text) if is_database => return self.actions.query(tab, &lane, &text),
                Ok(text) => jobs.push(text),
                // A record to export can be too large to write out.
                Err(_) => return self.handle(tab, Input::Report(part.fail())),
            }
        }
        self.actions.start(tab, &lane, jobs);
    }

    fn others(&self, tab: &str) -> Vec<String> {
        self.sessions.keys().filter(|other| *other != tab).cloned().collect()
    }
}

fn name(lane: Lane) -> String {
    format!("{lane:?}")
}
