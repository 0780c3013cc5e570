//! Time in a worker, and the flag that stops a job.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use narabe_engine::Timer;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// How often a job looks at its flag. A look takes about a millisecond.
const POLL: Duration = Duration::from_millis(30);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn date_now() -> f64;

    #[wasm_bindgen(js_name = XMLHttpRequest)]
    type Request;

    #[wasm_bindgen(constructor, js_class = XMLHttpRequest)]
    fn new() -> Request;

    #[wasm_bindgen(method, catch, js_class = XMLHttpRequest)]
    fn open(this: &Request, method: &str, url: &str, is_async: bool) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch, js_class = XMLHttpRequest)]
    fn send(this: &Request) -> Result<(), JsValue>;
}

/// The time since this worker began.
pub(crate) fn now() -> Duration {
    from_millis(performance_now())
}

pub(crate) fn since_1970() -> Duration {
    from_millis(date_now())
}

pub(crate) fn from_millis(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}

/// A busy worker hears no message, and shared memory needs headers that a file host does not send.
/// So the stop flag is a blob URL, which the hub revokes and the job polls by a synchronous request.
pub(crate) struct JobTimer {
    started: Duration,
    flag: String,
    /// When to look at the flag next, or `None` once it is gone.
    next_poll: Mutex<Option<Duration>>,
}

impl JobTimer {
    /// Counts from now, until the blob URL `flag` is revoked.
    pub(crate) fn start(flag: String) -> JobTimer {
        let started = now();
        JobTimer { started, flag, next_poll: Mutex::new(Some(started + POLL)) }
    }

    fn has_flag(&self) -> bool {
        let request = Request::new();
        request.open("GET", &self.flag, false).and_then(|()| request.send()).is_ok()
    }
}

impl Timer for JobTimer {
    fn elapsed(&self) -> Duration {
        now().saturating_sub(self.started)
    }

    fn stopped(&self) -> bool {
        let mut next_poll = self.next_poll.lock().unwrap_or_else(PoisonError::into_inner);
        if next_poll.is_some_and(|time| now() >= time) {
            *next_poll = self.has_flag().then(|| now() + POLL);
        }
        next_poll.is_none()
    }
}

/// For a search that has a limit of nodes or depth alone.
pub(crate) struct Untimed;

impl Timer for Untimed {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stopped(&self) -> bool {
        false
    }
}
