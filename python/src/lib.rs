//! `narabe._native`, the compiled part of the Python package. `narabe/_native.pyi` has its types.
//!
//! The doc comments on classes, methods and functions here are their Python docstrings.

#![cfg(feature = "module")]

mod errors;
mod game;
mod interrupt;
mod limit;
mod matches;
mod opponent;
mod player;
mod points;
mod record;
mod review;
mod solve;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        game::Game,
        matches::{play_match, serve_protocol},
        opponent::{Opponent, Thought},
        record::Record,
        review::{Judgement, Review, review},
        solve::{Solution, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
