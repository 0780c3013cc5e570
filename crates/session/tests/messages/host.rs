use std::path::Path;
use std::time::Duration;

use narabe_engine::{Stopwatch, Timer};
use narabe_session::Store;
use narabe_session::messages::{Effect, Input, Job, Session, Workshop};
use serde_json::{Value, json};

pub(crate) struct Host {
    session: Session,
    now: Duration,
    /// The jobs that were started and have not run. Stopping one does not remove it, so that a
    /// test can let its answer arrive late.
    pub(crate) jobs: Vec<Job>,
}

impl Host {
    pub(crate) fn at(home: &Path) -> Host {
        Host { session: Session::new(Store::at(home)), now: Duration::ZERO, jobs: Vec::new() }
    }

    pub(crate) fn handle(&mut self, input: Input<'_>) -> Vec<Value> {
        let mut events = Vec::new();
        for effect in self.session.handle(input, self.now) {
            match effect {
                Effect::Send(text) => events.push(serde_json::from_str(&text).unwrap()),
                Effect::Start(job) => self.jobs.push(job),
                Effect::Stop(_) => {}
            }
        }
        events
    }

    pub(crate) fn run_jobs(&mut self) -> Vec<Value> {
        self.run_jobs_under(&Stopwatch::start())
    }

    pub(crate) fn run_jobs_under(&mut self, timer: &dyn Timer) -> Vec<Value> {
        let mut notes = Vec::new();
        for job in self.jobs.drain(..) {
            job.run(&mut Workshop::new(1, 1 << 20), timer, &mut |it| notes.push(it));
        }
        notes.into_iter().flat_map(|note| self.handle(Input::Note(note))).collect()
    }

    /// Every reply to a request.
    pub(crate) fn replies(&mut self, mut request: Value) -> Vec<Value> {
        request["id"] = json!(7);
        let mut events = self.handle(Input::Message(&request.to_string()));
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

pub(crate) fn place(game: &str, moves: &str) -> Value {
    let (rule, side, connect) = if game == "tictactoe" { ("gomoku", 3, 3) } else { (game, 15, 5) };
    let variant = json!({"rule": rule, "width": side, "height": side, "connect": connect});
    let moves = Vec::from_iter(moves.split_whitespace());
    json!({"variant": variant, "black": [], "white": [], "first": "black", "moves": moves})
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
