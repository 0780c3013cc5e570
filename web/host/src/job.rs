//! A worker that thinks.

use narabe_engine::{Engine, Level, Request};
use narabe_rules::{Position, Variant};
use narabe_session::messages::{Job, Worker};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::timer::{JobTimer, Untimed};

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
        self.0.think(Job::from_json(job)?, &JobTimer::start(flag), &mut |report| {
            post(&report.to_json());
        });
        Ok(())
    }
}

/// Whether a job should wait for [`supply_network`].
#[wasm_bindgen(js_name = wantsNetwork)]
pub fn wants_network(job: &str) -> Result<bool, JsError> {
    Ok(Job::from_json(job)?.wants_network())
}

/// Takes the file of the full-strength network, which the module leaves out.
#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(file: &[u8]) -> Result<(), JsError> {
    Ok(narabe_engine::supply_network(file)?)
}

/// Searches one move, so that the tables are built and the search is compiled before the first job.
#[wasm_bindgen(js_name = warmUp)]
pub fn warm_up() {
    let mut position = Position::new(Variant::GOMOKU);
    position.place(position.size().centre());
    let mut request = Request::default();
    request.level = Level::DEFAULT;
    request.nodes = Some(100);
    Engine::new(1, 0).think(&position, &request, &Untimed, &mut |_| {});
}
