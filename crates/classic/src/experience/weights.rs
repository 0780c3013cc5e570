//! The weights, as data.

use std::collections::BTreeMap;
use std::fmt;

use narabe_rules::{Phrase, Phrased, phrase};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::RuleOfThumb;
use crate::Level;

/// The weights that have been changed. The others keep their usual value for the level in play.
///
/// With serde it is a map of the changes, such as `{"open_three": 9}`.
///
/// ```
/// use narabe_classic::Level;
/// use narabe_classic::experience::{RuleOfThumb, Weights};
///
/// let weights = Weights::from_toml("open_three = 9")?;
/// assert_eq!(weights.get(RuleOfThumb::OpenThree, Level::MIN), 9);
/// assert_eq!(weights.get("open_four".parse()?, Level::MIN), 20);
/// # Ok::<(), narabe_classic::experience::WeightsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weights {
    changed: [Option<i32>; RuleOfThumb::ALL.len()],
}

/// Why weights are refused. It names the key, and for a file the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(pub(super) Phrase);

impl WeightsError {
    pub(super) fn bad_weight(rule: RuleOfThumb, found: impl fmt::Display) -> WeightsError {
        WeightsError(phrase!(
            "weights.out-of-range",
            "{key} takes a whole number from -{limit} to {limit}, not {found}",
            key = rule.key(),
            limit = Weights::LIMIT,
            found = found.to_string()
        ))
    }

    pub(super) fn on_line(self, line: usize) -> WeightsError {
        WeightsError(phrase!("read.on-line", "line {line}: {cause}", line, cause = self))
    }
}

impl Phrased for WeightsError {
    fn phrase(&self) -> Phrase {
        self.0.clone()
    }
}

impl Weights {
    /// No weight is further from 0. Rules fire under 70 times on a cell, so no score overflows.
    pub const LIMIT: i32 = 1_000_000;

    /// The weight of `rule` at `level`.
    pub fn get(&self, rule: RuleOfThumb, level: Level) -> i32 {
        self.changed[rule as usize].unwrap_or(rule.usual_weight(level))
    }

    /// Changes the weight of `rule`, at every level.
    pub fn set(&mut self, rule: RuleOfThumb, weight: i64) -> Result<(), WeightsError> {
        if weight.unsigned_abs() > Weights::LIMIT as u64 {
            return Err(WeightsError::bad_weight(rule, weight));
        }
        self.changed[rule as usize] = Some(weight as i32);
        Ok(())
    }

    /// Every rule that applies at `level`, with its weight.
    pub fn list(&self, level: Level) -> impl Iterator<Item = (RuleOfThumb, i32)> {
        let rules = RuleOfThumb::ALL.iter().filter(move |rule| rule.applies_at(level));
        rules.map(move |&rule| (rule, self.get(rule, level)))
    }

    /// The rules that apply at `level` with another weight than their usual one.
    pub fn unusual(&self, level: Level) -> impl Iterator<Item = (RuleOfThumb, i32)> {
        self.list(level).filter(move |&(rule, weight)| weight != rule.usual_weight(level))
    }

    /// The weights that these keys and numbers set. Each number must be whole.
    pub fn from_numbers(numbers: &BTreeMap<String, f64>) -> Result<Weights, WeightsError> {
        let mut weights = Weights::default();
        for (key, &number) in numbers {
            let rule = key.parse()?;
            if number.fract() != 0.0 || number.abs() > Weights::LIMIT.into() {
                return Err(WeightsError::bad_weight(rule, number));
            }
            weights.set(rule, number as i64)?;
        }
        Ok(weights)
    }

    /// The rules whose weight has been set, with that weight.
    pub fn changes(&self) -> impl Iterator<Item = (RuleOfThumb, i32)> {
        RuleOfThumb::ALL.iter().filter_map(|&rule| Some((rule, self.changed[rule as usize]?)))
    }
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.changes().map(|(rule, weight)| (rule.key(), weight)))
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Weights, D::Error> {
        Weights::from_numbers(&BTreeMap::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
