//! Points as Python strings. Each name is made once, so a list of points allocates no string.

use narabe::{Move, Point, Side, Size};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use crate::errors::{NotationError, raise, wrong_type};

struct Names {
    /// By [`index`].
    strings: Vec<Py<PyString>>,
    /// From each string to its index.
    indices: Py<PyDict>,
}

fn index(point: Point) -> usize {
    point.row() * Size::LONGEST + point.column()
}

fn at(index: usize) -> Option<Point> {
    Point::new(index % Size::LONGEST, index / Size::LONGEST)
}

fn names(py: Python<'_>) -> &'static Names {
    static NAMES: PyOnceLock<Names> = PyOnceLock::new();
    NAMES.get_or_init(py, || {
        let intern = |point: Point| PyString::intern(py, &point.to_string()).unbind();
        let strings = Vec::from_iter((0..).map_while(at).map(intern));
        let indices = PyDict::new(py);
        for (index, string) in strings.iter().enumerate() {
            indices.set_item(string, index).expect("a string is hashable");
        }
        Names { strings, indices: indices.unbind() }
    })
}

/// A point's name, or `pass`.
pub(crate) fn name(py: Python<'_>, turn: impl Into<Move>) -> Bound<'_, PyString> {
    match turn.into() {
        Move::Place(point) => names(py).strings[index(point)].bind(py).clone(),
        Move::Pass => intern!(py, "pass").clone(),
    }
}

/// The names of points or moves.
pub(crate) fn list<'py, M: Into<Move> + Copy>(
    py: Python<'py>,
    moves: &[M],
) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.iter().map(|&turn| name(py, turn)))
}

/// `black` or `white`.
pub(crate) fn side_name(py: Python<'_>, side: Side) -> Bound<'_, PyString> {
    match side {
        Side::Black => intern!(py, Side::Black.name()).clone(),
        Side::White => intern!(py, Side::White.name()).clone(),
    }
}

/// The winner's side, or `draw`.
pub(crate) fn result_name(winner: Option<Side>) -> &'static str {
    winner.map_or("draw", Side::name)
}

/// Reads a point or `pass`.
pub(crate) fn read_move(text: &Bound<'_, PyAny>) -> PyResult<Move> {
    let Ok(text) = text.cast::<PyString>() else {
        return Err(wrong_type("a point is a string such as \"h8\"", text));
    };
    let known = names(text.py()).indices.bind(text.py()).get_item(text)?;
    match known.map(|index| index.extract()).transpose()?.and_then(at) {
        Some(point) => Ok(point.into()),
        None => text.to_string_lossy().parse().map_err(raise::<NotationError>),
    }
}

/// Reads a point.
pub(crate) fn read_point(text: &Bound<'_, PyAny>) -> PyResult<Point> {
    read_move(text)?.point().ok_or_else(|| raise::<NotationError>("a pass is not a point"))
}

/// Moves or stones, given as one string or as many, as one text.
pub(crate) fn joined(moves: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    let Some(moves) = moves else { return Ok(String::new()) };
    if let Ok(text) = moves.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned());
    }
    let each = moves.try_iter()?.map(|turn| read_move(&turn?));
    Ok(narabe_rules::spaced(each.collect::<PyResult<Vec<Move>>>()?))
}

/// The empty points in reading order, kept as a Python list. A copy of that is several times
/// faster than a new list.
pub(crate) struct EmptyPoints {
    size: Size,
    /// The place on the board of each item of `list`.
    places: Vec<u16>,
    list: Py<PyList>,
}

impl EmptyPoints {
    pub(crate) fn of(py: Python<'_>, game: &narabe::Game) -> PyResult<EmptyPoints> {
        let size = game.variant().size();
        let points = Vec::from_iter(game.inner().position().empty_points());
        let places = points.iter().map(|&point| size.index(point) as u16).collect();
        Ok(EmptyPoints { size, places, list: list(py, &points)?.unbind() })
    }

    pub(crate) fn copy<'py>(&self, py: Python<'py>) -> Bound<'py, PyList> {
        self.list.bind(py).get_slice(0, self.places.len())
    }

    /// Follows a stone that was placed or taken back.
    pub(crate) fn toggle(&mut self, py: Python<'_>, point: Point) -> PyResult<()> {
        let place = self.size.index(point) as u16;
        match self.places.binary_search(&place) {
            Ok(at) => {
                self.places.remove(at);
                self.list.bind(py).del_item(at)
            }
            Err(at) => {
                self.places.insert(at, place);
                self.list.bind(py).insert(at, name(py, point))
            }
        }
    }
}
