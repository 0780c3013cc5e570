//! A lesson: a few words of teaching, and positions to try them on.

use narabe_rules::{Game, Phrase, Phrased, Rule, Side, phrase};

use super::goal::Goal;
use super::set_up;

/// Some lessons on one subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the titles say it")]
pub enum Chapter {
    Rows,
    Threes,
    Forks,
    Defence,
    Attack,
    Renju,
    Openings,
}

impl Phrased for Chapter {
    fn phrase(&self) -> Phrase {
        match self {
            Chapter::Rows => phrase!("chapter.rows", "Fives and fours"),
            Chapter::Threes => phrase!("chapter.threes", "Threes"),
            Chapter::Forks => phrase!("chapter.forks", "Forks"),
            Chapter::Defence => phrase!("chapter.defence", "Defence"),
            Chapter::Attack => phrase!("chapter.attack", "Attack"),
            Chapter::Renju => phrase!("chapter.renju", "Renju's fouls"),
            Chapter::Openings => phrase!("chapter.openings", "Choosing a side"),
        }
    }
}

/// A few words of teaching, and positions to try them on.
#[derive(Debug)]
pub struct Lesson {
    /// What it goes by in commands, addresses and stored progress.
    pub name: &'static str,
    /// Where it belongs.
    pub chapter: Chapter,
    pub(super) title: fn() -> Phrase,
    pub(super) text: fn() -> Phrase,
    /// The rule, the board's length, and the side to move.
    pub(super) setting: (Rule, usize, Side),
    pub(super) positions: &'static [(Goal, &'static str)],
}

impl Lesson {
    /// Its title.
    pub fn title(&self) -> Phrase {
        (self.title)()
    }

    /// What it teaches.
    pub fn text(&self) -> Phrase {
        (self.text)()
    }

    /// Its first position.
    pub fn picture(&self) -> Game {
        let (rule, length, mover) = self.setting;
        set_up(rule, length, mover, self.positions[0].1).0
    }

    /// How many positions it has.
    pub fn position_count(&self) -> usize {
        self.positions.len()
    }
}
