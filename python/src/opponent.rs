//! `narabe.Opponent` and `narabe.Thought`.

use std::mem;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::errors::{GameOver, SetupError, raise};
use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::limit::limit;
use crate::points::{self, read_point};

/// One of narabe's players: "engine:1" to "engine:10", "minimax:1" to "minimax:9", "experience:1"
/// to "experience:9", or "wintable". A bare name has the level that the terminal game starts with.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Opponent {
    pub(crate) name: String,
    /// What it has learnt from earlier searches. A search takes it, so threads can share an opponent.
    idle: Mutex<Option<narabe::Opponent>>,
}

#[pymethods]
impl Opponent {
    #[new]
    fn new(name: &str) -> PyResult<Opponent> {
        let opponent: narabe::Opponent = name.parse().map_err(raise::<SetupError>)?;
        Ok(Opponent { name: opponent.to_string(), idle: Some(opponent).into() })
    }

    /// Chooses a move within `time` seconds, or the engine within `nodes` positions. With neither,
    /// it takes as long as it would against a person: 3 seconds at most.
    #[pyo3(signature = (game, *, time = None, nodes = None))]
    fn think(
        &self,
        game: &Bound<'_, Game>,
        time: Option<f64>,
        nodes: Option<i64>,
    ) -> PyResult<Thought> {
        let (py, game) = (game.py(), game.borrow().game.clone());
        let limit = limit(time, nodes)?;
        let mut opponent = self.exchange(None).unwrap_or_else(|| self.fresh());
        let limit = limit.unwrap_or(opponent.usual_limit());
        let thought = Interrupt::detach(py, |timer| opponent.think_until(&game, limit, timer));
        self.exchange(Some(opponent));
        thought?.map(Thought).map_err(raise::<GameOver>)
    }

    /// Its move, so that an opponent is a player like any function.
    fn __call__<'py>(&self, game: &Bound<'py, Game>) -> PyResult<Bound<'py, PyString>> {
        Ok(self.think(game, None, None)?.best(game.py()))
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.name,)
    }

    fn __repr__(&self) -> String {
        format!("Opponent('{}')", self.name)
    }

    fn __str__(&self) -> &str {
        &self.name
    }
}

impl Opponent {
    /// The same opponent, with nothing remembered.
    pub(crate) fn fresh(&self) -> narabe::Opponent {
        self.name.parse().expect("an opponent reads its own name")
    }

    fn exchange(&self, new: Option<narabe::Opponent>) -> Option<narabe::Opponent> {
        mem::replace(&mut *self.idle.lock().ok()?, new)
    }
}

/// An opponent's move, with its reasons.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Thought(narabe::Thought);

#[pymethods]
impl Thought {
    /// The move. It is "pass" only where no point is legal.
    #[getter]
    fn best<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        points::name(py, self.0.best())
    }

    /// The move's score for the side that makes it, on that opponent's own scale.
    #[getter]
    fn score(&self) -> i32 {
        self.0.score()
    }

    /// The move, and the play that is expected after it.
    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        points::list(py, &self.0.line())
    }

    /// The opponent's own explanation, in lines of English.
    #[getter]
    fn why(&self) -> String {
        self.0.why()
    }

    /// What the opponent makes of any point, or None unless that was empty.
    fn why_at(&self, point: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        Ok(self.0.why_at(read_point(point)?))
    }

    fn __repr__(&self) -> String {
        format!("<Thought: best {}, score {}>", self.0.best(), self.0.score())
    }
}
