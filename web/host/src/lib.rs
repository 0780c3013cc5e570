//! The session's host in a browser, as `src/server` is on a desktop. `web/site/js/site` drives it.
//!
//! One Web Worker holds the [`HubHost`], and each of the others a [`JobHost`]. They share no memory,
//! so jobs and reports pass between them as JSON.

mod bench;
mod hub;
mod job;
mod storage;
mod studies;
mod timer;

use wasm_bindgen::prelude::wasm_bindgen;

pub use bench::bench;
pub use hub::HubHost;
pub use job::{JobHost, supply_network, wants_network, warm_up};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;

    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

/// Runs in each new instance. On this target a panic says nothing, and `fastrand` has a fixed seed.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
    fastrand::seed(random().to_bits());
}
