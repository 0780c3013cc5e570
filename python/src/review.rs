//! `narabe.review`.

use narabe::Side;
use narabe_study::review as study;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::errors::{RecordError, raise, wrong_type};
use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::limit::limit;
use crate::points;
use crate::record::Record;

/// Judges each move of a game, or of a record's main line, with about `time` seconds or `nodes`
/// positions a move. The default is 0.16 seconds. An opening rule's stones are not judged.
#[pyfunction]
#[pyo3(signature = (game, *, time = None, nodes = None))]
pub(crate) fn review(
    py: Python<'_>,
    game: &Bound<'_, PyAny>,
    time: Option<f64>,
    nodes: Option<i64>,
) -> PyResult<Review> {
    let limit = limit(time, nodes)?;
    let record = match (game.cast::<Game>(), game.cast::<Record>()) {
        (Ok(game), _) => narabe::Record::from(&game.borrow().game),
        (_, Ok(record)) => record.get().0.clone(),
        _ => return Err(wrong_type("a review takes a Game or a Record", game)),
    };
    let review = Interrupt::detach(py, |timer| record.review_until(limit, timer))?;
    review.map(Review).map_err(raise::<RecordError>)
}

/// The judged moves of a game. It prints as a report.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Review(study::Review);

#[pymethods]
impl Review {
    /// In playing order.
    #[getter]
    fn moves(&self) -> Vec<Judgement> {
        self.0.moves.iter().cloned().map(Judgement).collect()
    }

    /// The move that decided the game, or None if no move was a fault.
    #[getter]
    fn turning_point(&self) -> Option<Judgement> {
        self.0.turning_point().cloned().map(Judgement)
    }

    /// For "black" and "white": from 0 to 100, or None if that side never had a choice.
    #[getter]
    fn accuracy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let sides = PyDict::new(py);
        for side in Side::BOTH {
            sides.set_item(side.name(), self.0.accuracy(side))?;
        }
        Ok(sides)
    }

    fn __repr__(&self) -> String {
        format!("<Review: {}>", self.0.summary().join(" "))
    }

    fn __str__(&self) -> String {
        let moves = self.moves().into_iter().map(|judged| judged.__str__());
        Vec::from_iter(moves.chain(self.0.summary())).join("\n")
    }
}

/// One move, judged. A chance runs from 0 to 1, and counts a draw as a half.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Judgement(study::Judgement);

#[pymethods]
impl Judgement {
    /// The move's number in its game, from 1.
    #[getter]
    fn number(&self) -> usize {
        self.0.number
    }

    /// Who moved.
    #[getter]
    fn side(&self) -> &'static str {
        self.0.side().name()
    }

    /// The move.
    #[getter(r#move)]
    fn played<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        points::name(py, self.0.played)
    }

    /// "best", "good", "inaccuracy", "mistake" or "blunder".
    #[getter]
    fn label(&self) -> &'static str {
        self.0.label.name()
    }

    /// The mover's chance with the best move.
    #[getter]
    fn before(&self) -> f64 {
        self.0.before
    }

    /// The mover's chance with the move played.
    #[getter]
    fn after(&self) -> f64 {
        self.0.after
    }

    /// The better move, or None if this one is the best.
    #[getter]
    fn better<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.better.first().map(|&turn| points::name(py, turn))
    }

    /// The better move, and the play that is expected after it.
    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        points::list(py, &self.0.better)
    }

    /// What there is to say, a sentence each.
    #[getter]
    fn remarks(&self) -> Vec<String> {
        self.0.sentences()
    }

    fn __repr__(&self) -> String {
        format!("<Judgement: {}>", self.0)
    }

    fn __str__(&self) -> String {
        self.remarks().iter().fold(format!("{}.", self.0), |text, said| text + " " + said)
    }
}
