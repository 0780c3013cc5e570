//! The weights file: TOML, with one `key = number` a line.

use narabe_rules::{Phrased, phrase, quoted};
use toml::de::{DeTable, DeValue};

use super::{RuleOfThumb, Weights, WeightsError};
use crate::Level;

const VERSION: i64 = 1;

impl Weights {
    /// The longest text that [`from_toml`](Weights::from_toml) reads, in bytes.
    pub const LONGEST_FILE: usize = 64 * 1024;

    /// Reads the text of a weights file, which may change any of the weights or none.
    pub fn from_toml(text: &str) -> Result<Weights, WeightsError> {
        if text.len() > Weights::LONGEST_FILE {
            let limit = Weights::LONGEST_FILE / 1024;
            return Err(WeightsError(phrase!(
                "weights.too-long",
                "a weights file takes {limit} KB at most",
                limit
            )));
        }
        let text = tidied(text);
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&b| b == b'\n').count();
        let table = DeTable::parse(&text).map_err(|error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            let found = quoted(text.lines().nth(line - 1).unwrap_or("").trim());
            let message = phrase!(
                "weights.unreadable",
                "{found} is not a line like open_three = 7: {words}",
                found,
                words = error.message()
            );
            WeightsError(message).on_line(line)
        })?;

        let mut entries: Vec<_> = table.get_ref().iter().collect();
        // A newer file may have keys that this version lacks, so its version is judged first.
        entries.sort_by_key(|(key, _)| (!is_version(key.get_ref()), key.span().start));
        let mut weights = Weights::default();
        for (key, value) in entries {
            let written = text.get(value.span()).unwrap_or("");
            let entry = weights.read_entry(key.get_ref(), whole_number(value.get_ref()), written);
            entry.map_err(|error| error.on_line(line_at(key.span().start)))?;
        }
        Ok(weights)
    }

    fn read_entry(
        &mut self,
        key: &str,
        number: Option<i64>,
        written: &str,
    ) -> Result<(), WeightsError> {
        if is_version(key) {
            let message = phrase!(
                "weights.version",
                "version {found} is unknown: this reads {known}",
                found = quoted(written),
                known = VERSION
            );
            return (number == Some(VERSION)).then_some(()).ok_or(WeightsError(message));
        }
        let rule: RuleOfThumb = key.parse()?;
        if self.changes().any(|(changed, _)| changed == rule) {
            return Err(WeightsError(phrase!(
                "weights.twice",
                "{key} is given twice",
                key = rule.key()
            )));
        }
        self.set(rule, number.ok_or_else(|| WeightsError::bad_weight(rule, quoted(written)))?)
    }

    /// A file with the changed weights. The others are comments that give their weight at `level`,
    /// so that they keep their usual weight at every level until someone edits them.
    pub fn to_toml(&self, level: Level) -> String {
        let mut text = format!(
            "# Weights for narabe's experience player. To change one, take away its #.\nversion = {VERSION}\n\n"
        );
        for &rule in RuleOfThumb::ALL {
            let is_changed = self.changes().any(|(changed, _)| changed == rule);
            if is_changed || rule.applies_at(level) {
                let mark = if is_changed { "" } else { "# " };
                let entry = format!("{mark}{} = {}", rule.key(), self.get(rule, level));
                text += &format!("{entry:<26} # the cell {}\n", rule.phrase());
            }
        }
        text
    }
}

fn is_version(key: &str) -> bool {
    key.eq_ignore_ascii_case("version")
}

/// Undoes what editors, word processors and input methods do to plain text.
fn tidied(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        '\r' | '\n' => Some('\n'),
        '−' | '–' => Some('-'),
        '“' | '”' => Some('"'),
        // The full-width twins of ASCII.
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// `7`, and also `7.0` and `"7"`.
fn whole_number(value: &DeValue<'_>) -> Option<i64> {
    match value {
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok(),
        DeValue::Float(number) => {
            let number: f64 = number.as_str().parse().ok()?;
            (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
        }
        DeValue::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}
