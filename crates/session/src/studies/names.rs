//! The names of studies. Two that differ only in letter case are one, as on most disks.

use std::collections::HashSet;
use std::time::Duration;

use narabe_records::Record;
use narabe_rules::Side;

use crate::storage::timestamp;

/// In characters. With a number and an extension, that fits any disk's limit.
pub(crate) const LONGEST: usize = 56;

/// A text on one line, with single spaces and no control character.
pub(crate) fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// As much of a text as makes a name, unless it is blank.
pub(crate) fn from_text(text: &str) -> Option<String> {
    let name = tidy(&String::from_iter(tidy(text).chars().take(LONGEST)));
    (!name.is_empty()).then_some(name)
}

/// A record's players, or else its file's name, its own title, or the day.
pub(crate) fn suggest(record: &Record, file: Option<&str>, now: Duration) -> String {
    let players = match Side::BOTH.map(|side| record.player(side)) {
        [None, None] => None,
        [black, white] => Some(format!("{} – {}", black.unwrap_or("?"), white.unwrap_or("?"))),
    };
    let stem = file.map(|file| file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    let mut choices = [players.as_deref(), stem, record.info("GN")].into_iter().flatten();
    choices.find_map(from_text).unwrap_or_else(|| timestamp(now)[..10].to_owned())
}

/// A name without the ` (2)` that tells it from another.
pub(crate) fn family(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let is_copy = |(_, number): &(&str, &str)| number.len() < 4 && number.parse::<u16>().is_ok();
    numbered.filter(is_copy).map_or(name, |(family, _)| family)
}

/// The names that are taken.
#[derive(Default)]
pub(crate) struct Taken(HashSet<String>);

impl Taken {
    pub(crate) fn add(&mut self, name: &str) {
        self.0.insert(name.to_lowercase());
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains(&name.to_lowercase())
    }

    /// Takes this name, or else the first free one of its family.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.has(&name) {
            number += 1;
            name = format!("{} ({number})", family(wanted));
        }
        self.add(&name);
        name
    }
}
