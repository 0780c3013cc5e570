//! `narabe bench` for the module, to check its node count and measure its speed.

use narabe_engine::Network;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::timer::Untimed;

/// Searches the bench's positions to this depth, and gives the node count.
#[wasm_bindgen]
pub fn bench(depth: u32) -> f64 {
    let searches = narabe_engine::bench::searches(depth, 1, Network::default(), || Untimed);
    searches.map(|(_, report)| report.nodes).sum::<u64>() as f64
}
