//! Spaced repetition by Leitner's boxes: each right answer puts a position off for longer, and a
//! wrong one brings it back at once.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use narabe_rules::{PositionKey, quoted};

/// The days that a position rests after so many right answers in a row.
const REST_DAYS: [u64; 7] = [1, 3, 7, 16, 35, 75, 160];
/// A rest ends so much early, so that a sitting need not be as late in the day as the last one.
const EARLY_HOURS: u64 = 4;

/// The first move that was tried when a position was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The position.
    pub key: PositionKey,
    /// When, in whole seconds since 1970.
    pub seconds: u64,
    /// Whether it was one of the repertoire's.
    pub is_right: bool,
}

impl Answer {
    /// Reads a journal's line, as [`Display`](fmt::Display) writes it.
    pub fn read(line: &str) -> Result<Answer, String> {
        let read = || {
            let [key, seconds, word] = Vec::from_iter(line.split_whitespace()).try_into().ok()?;
            Some(Answer {
                key: PositionKey(u64::from_str_radix(key, 16).ok()?),
                seconds: seconds.parse().ok()?,
                is_right: ["wrong", "right"].iter().position(|&known| known == word)? == 1,
            })
        };
        read().ok_or_else(|| format!("{} is not a key, a time and right or wrong", quoted(line)))
    }
}

/// `0c5be2a1f07d3344 1767225600 right`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = if self.is_right { "right" } else { "wrong" };
        write!(f, "{:016x} {} {word}", self.key.0, self.seconds)
    }
}

#[derive(Clone, Copy, Default)]
struct Card {
    /// The right answers since the last wrong one.
    streak: usize,
    /// In seconds since 1970.
    due: u64,
}

/// When each position that has been asked is due again.
#[derive(Default)]
pub struct Schedule(HashMap<PositionKey, Card>);

impl Schedule {
    /// The schedule after these answers, which a restored backup may have left out of order.
    pub fn after(mut answers: Vec<Answer>) -> Schedule {
        answers.sort_by_key(|answer| answer.seconds);
        let mut schedule = Schedule::default();
        answers.into_iter().for_each(|answer| _ = schedule.take(answer));
        schedule
    }

    /// Takes an answer, and tells whether it counts. A right one that comes early proves nothing.
    pub fn take(&mut self, answer: Answer) -> bool {
        let card = self.0.entry(answer.key).or_default();
        if !answer.is_right {
            *card = Card { streak: 0, due: answer.seconds };
        } else if card.streak == 0 || card.due <= answer.seconds {
            let hours = 24 * REST_DAYS[card.streak.min(REST_DAYS.len() - 1)] - EARLY_HOURS;
            *card =
                Card { streak: card.streak + 1, due: answer.seconds.saturating_add(3600 * hours) };
        } else {
            return false;
        }
        true
    }

    /// When a position is due, since 1970, unless it has never been asked. One that was missed is
    /// due at any time, even if the clock has been put back.
    pub fn due(&self, key: PositionKey) -> Option<Duration> {
        self.0
            .get(&key)
            .map(|card| Duration::from_secs(if card.streak == 0 { 0 } else { card.due }))
    }
}
