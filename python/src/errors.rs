//! The exceptions of `narabe/_errors.py`.

use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};

import_exception!(narabe._errors, GameOver);
import_exception!(narabe._errors, IllegalMove);
import_exception!(narabe._errors, NotationError);
import_exception!(narabe._errors, RecordError);
import_exception!(narabe._errors, SetupError);

/// The exception `E`, with the cause's own words.
pub(crate) fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}

/// A `TypeError` that says what is wanted, and what was given.
pub(crate) fn wrong_type(wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(kind) => raise::<PyTypeError>(format!("{wanted}, not {kind}")),
        Err(error) => error,
    }
}
