//! A worker that thinks.

use narabe_session::messages::Worker;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::timer::JobTimer;

/// A module's memory never shrinks, and a phone may run several at once.
const HASH_BYTES: usize = 16 << 20;

#[wasm_bindgen]
extern "C" {
    /// To the hub's worker, which started this one.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(report: &str);
}

/// Runs jobs, one at a time.
#[wasm_bindgen]
pub struct JobHost(Worker);

impl Default for JobHost {
    fn default() -> JobHost {
        JobHost(Worker::new(1, HASH_BYTES))
    }
}

#[wasm_bindgen]
impl JobHost {
    /// One whose engine has learnt nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> JobHost {
        JobHost::default()
    }

    /// Does a job and posts each report. It ends early once the blob URL `flag` is revoked.
    pub fn run(&mut self, job: &str, flag: String) -> Result<(), JsError> {
        self.0.run(serde_json::from_str(job)?, &JobTimer::start(flag), &mut |report| {
            post(&serde_json::to_string(&report).expect("a report holds only what JSON can"));
        });
        Ok(())
    }
}
