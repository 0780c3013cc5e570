//! The page's messages: a line each, sent to one session a second apart.
#![no_main]

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::Timer;
use narabe_session::MemoryStorage;
use narabe_session::messages::{HostAction, Hub, Input, Session, Worker};

/// How many jobs run after one message. Two computers would go on for a whole game.
const JOBS: usize = 2;

/// Stops a job at its third look at the timer, so that a run does not depend on the clock.
#[derive(Default)]
struct Countdown(AtomicU32);

impl Timer for Countdown {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stopped(&self) -> bool {
        self.0.fetch_add(1, Relaxed) >= 2
    }
}

struct Host {
    session: Session,
    worker: Option<Worker>,
    now: Duration,
}

impl Host {
    fn handle(&mut self, input: Input<'_>, jobs_left: &mut usize) {
        for action in self.session.handle(input, self.now) {
            match action {
                HostAction::Send(text) => {
                    let event: serde_json::Value = serde_json::from_str(&text).expect("JSON");
                    assert!(event["type"].is_string(), "{text}");
                }
                HostAction::Start(job) if *jobs_left > 0 => {
                    *jobs_left -= 1;
                    let mut reports = Vec::new();
                    let worker = self.worker.get_or_insert_with(|| Worker::new(1, 1 << 20));
                    worker.run(job, &Countdown::default(), &mut |report| reports.push(report));
                    for report in reports {
                        self.handle(Input::Report(report), jobs_left);
                    }
                }
                _ => {}
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let session = Session::new(Hub::new(Arc::new(MemoryStorage::default())));
    let mut host = Host { session, worker: None, now: Duration::ZERO };
    for line in String::from_utf8_lossy(bytes).lines() {
        let mut jobs_left = JOBS;
        host.handle(Input::Message(line), &mut jobs_left);
        host.now += Duration::from_secs(1);
        if host.session.alarm().is_some_and(|time| time <= host.now) {
            host.handle(Input::Alarm, &mut jobs_left);
        }
    }
    host.handle(Input::Closed, &mut 0);
});
