//! `narabe.solve`.

use narabe::{By, Limit};
use narabe_rules::{quoted, spaced};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{SetupError, raise};
use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::limit::limit;
use crate::points;

/// Proves what the game holds for the side to move, by "fours", by "threats" or "exact". The
/// default suits the board. It gives up after `time` seconds or `nodes` positions, or 30 seconds.
#[pyfunction]
#[pyo3(signature = (game, by = None, *, time = None, nodes = None))]
pub(crate) fn solve(
    game: &Bound<'_, Game>,
    by: Option<&str>,
    time: Option<f64>,
    nodes: Option<i64>,
) -> PyResult<Solution> {
    let (py, game) = (game.py(), game.borrow().game.clone());
    let by = by.map_or(Ok(narabe::usual_proof(game.variant())), read_by)?;
    let limit = limit(time, nodes)?.unwrap_or(Limit::seconds(30));
    let solution = Interrupt::detach(py, |timer| narabe::solve_until(&game, by, limit, timer))?;
    solution.map(Solution).map_err(raise::<SetupError>)
}

fn read_by(text: &str) -> PyResult<By> {
    let by = [By::Fours, By::Threats, By::Exact].into_iter().find(|by| by.to_string() == text);
    let unknown = || format!("by is fours, threats or exact, not {}", quoted(text));
    by.ok_or_else(|| raise::<SetupError>(unknown()))
}

/// A solver's answer.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Solution(narabe::Solution);

#[pymethods]
impl Solution {
    /// For the side to move: "win", "draw", "loss", "none" (no win of that kind) or "unknown".
    #[getter]
    fn verdict(&self) -> String {
        self.0.verdict.to_string()
    }

    /// Both sides' moves. A win's line ends the game.
    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        points::list(py, &self.0.line)
    }

    /// The positions that were visited.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes
    }

    fn __repr__(&self) -> String {
        format!("<Solution: {}, line '{}'>", self.0.verdict, spaced(&self.0.line))
    }
}
