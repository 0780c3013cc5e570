//! The arguments `time` and `nodes`.

use std::time::Duration;

use narabe::Limit;
use pyo3::prelude::*;

use crate::errors::{SetupError, raise};

const YEAR_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

/// The limit, if one is given.
pub(crate) fn limit(time: Option<f64>, nodes: Option<i64>) -> PyResult<Option<Limit>> {
    match (time, nodes) {
        (None, None) => Ok(None),
        (Some(seconds @ 0.0..=YEAR_SECONDS), None) => {
            Ok(Some(Limit::Time(Duration::from_secs_f64(seconds.abs()))))
        }
        (None, Some(nodes @ 1..)) => Ok(Some(Limit::Nodes(nodes as u64))),
        (Some(seconds), None) => Err(format!("time takes seconds from 0 to a year, not {seconds}")),
        (None, Some(nodes)) => Err(format!("nodes takes a number from 1, not {nodes}")),
        (Some(_), Some(_)) => Err("give time or nodes, not both".to_owned()),
    }
    .map_err(raise::<SetupError>)
}
