//! `narabe bench` for the module, to check its node count and measure its speed.

use std::time::Duration;

use narabe_engine::{Network, Timer};
use wasm_bindgen::prelude::wasm_bindgen;

/// The bench has no time limit, and its caller times it.
struct Untimed;

impl Timer for Untimed {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stopped(&self) -> bool {
        false
    }
}

/// Searches the bench's positions to this depth, and gives the node count.
#[wasm_bindgen]
pub fn bench(depth: u32) -> f64 {
    let searches = narabe_engine::bench::searches(depth, 1, Network::default(), || Untimed);
    searches.map(|(_, report)| report.nodes).sum::<u64>() as f64
}
