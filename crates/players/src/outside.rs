//! Outside engines as players. Games and pages know one only by its name: which program that
//! stands for is for the host to say, which alone can run one.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use narabe_engine::Timer;
use narabe_rules::{Move, Phrase, Phrased, Position, Variant, phrase, quoted};
use serde::{Deserialize, Serialize};

use crate::{OpponentError, ThinkLimits};

/// An outside engine's name, written `outside:rapfi`. It is one short word, and never a path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OutsideName([u8; OutsideName::LONGEST]);

impl OutsideName {
    /// In bytes.
    const LONGEST: usize = 32;
    pub(crate) const PREFIX: &str = "outside:";

    /// The name nearest to a text: cut short, with `_` for all but letters, digits and `-+.#`.
    pub fn like(text: &str) -> OutsideName {
        let plain = |c: char| if c.is_alphanumeric() || "-+.#".contains(c) { c } else { '_' };
        let text = String::from_iter(text.chars().map(plain));
        let text = if text.is_empty() { "_" } else { &text };
        let length = text.floor_char_boundary(OutsideName::LONGEST);
        let mut bytes = [0; OutsideName::LONGEST];
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        OutsideName(bytes)
    }

    /// The name alone: `rapfi`.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("it was cut between characters").trim_end_matches('\0')
    }
}

impl fmt::Display for OutsideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[OutsideName::PREFIX, self.as_str()].concat())
    }
}

impl fmt::Debug for OutsideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for OutsideName {
    type Err = OpponentError;

    fn from_str(text: &str) -> Result<OutsideName, OpponentError> {
        let bare = text.strip_prefix(OutsideName::PREFIX);
        let name = bare.map(OutsideName::like).filter(|name| Some(name.as_str()) == bare);
        name.ok_or_else(|| OpponentError::UnknownOpponent(quoted(text)))
    }
}

narabe_rules::serde_as_text!(OutsideName);

/// An outside engine's move, and what it said of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// A legal move, and any play that it expects after it.
    pub line: Vec<Move>,
    /// For the side to move, on the engine's own scale: `+35` or `-M6`.
    pub score: Option<String>,
    /// In plies.
    pub depth: Option<u32>,
    /// The positions visited.
    pub nodes: Option<u64>,
}

/// Why an outside engine has no move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.phrase())]
pub struct OutsideError {
    /// The engine.
    pub name: OutsideName,
    /// What went wrong.
    pub fault: OutsideFault,
}

/// What went wrong with an outside engine. Each text has the details, in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the phrases say it")]
pub enum OutsideFault {
    NotGiven,
    NoRule(String),
    NoStart(String),
    Crash(String),
    Silence(String),
    Illegal(String),
    Refusal(String),
    Stopped,
}

impl Phrased for OutsideError {
    fn phrase(&self) -> Phrase {
        let name = self.name.as_str();
        match &self.fault {
            OutsideFault::NotGiven => phrase!(
                "outside.not-given",
                "{name} is an outside engine: start narabe with --opponent and its program",
                name
            ),
            OutsideFault::NoRule(words) => {
                phrase!("outside.no-rule", "{name} cannot play this game: {words}", name, words)
            }
            OutsideFault::NoStart(words) => {
                phrase!("outside.no-start", "{name} does not run: {words}", name, words)
            }
            OutsideFault::Crash(words) => {
                phrase!("outside.crash", "{name} has crashed: it {words}", name, words)
            }
            OutsideFault::Silence(words) => {
                phrase!("outside.silence", "{name} does not answer: it {words}", name, words)
            }
            OutsideFault::Illegal(words) => {
                phrase!("outside.illegal", "{name} made no legal move: it {words}", name, words)
            }
            OutsideFault::Refusal(words) => {
                phrase!("outside.refusal", "{name} refuses this game: it {words}", name, words)
            }
            OutsideFault::Stopped => {
                phrase!("outside.stopped", "{name} was stopped before it had a move", name)
            }
        }
    }
}

/// A program that a host can ask for moves, on any number of threads at once.
pub trait OutsideEngine: Send + Sync {
    /// What games and pages call it.
    fn name(&self) -> OutsideName;

    /// Whether it can be told to play this game.
    fn check(&self, variant: Variant) -> Result<(), OutsideFault>;

    /// Its move. A stopped timer ends the wait with none.
    fn think(
        &self,
        position: &Position,
        limits: &ThinkLimits,
        timer: &dyn Timer,
    ) -> Result<Opinion, OutsideFault>;

    /// Ends its processes for good.
    fn shut_down(&self);
}

/// The outside engines that a host was given. By default there are none.
#[derive(Clone, Default)]
pub struct OutsideEngines(Vec<Arc<dyn OutsideEngine>>);

impl OutsideEngines {
    /// These engines, of which no two have one name.
    pub fn new(engines: Vec<Arc<dyn OutsideEngine>>) -> OutsideEngines {
        OutsideEngines(engines)
    }

    /// In the order in which they were given.
    pub fn names(&self) -> impl Iterator<Item = OutsideName> {
        self.0.iter().map(|engine| engine.name())
    }

    /// Whether there is an engine of this name that can be told to play this game.
    pub fn check(&self, name: OutsideName, variant: Variant) -> Result<(), OutsideError> {
        self.find(name, variant).map(drop)
    }

    /// The move of the engine of this name.
    pub fn think(
        &self,
        name: OutsideName,
        position: &Position,
        limits: &ThinkLimits,
        timer: &dyn Timer,
    ) -> Result<Opinion, OutsideError> {
        let engine = self.find(name, position.variant())?;
        engine.think(position, limits, timer).map_err(|fault| OutsideError { name, fault })
    }

    /// Ends all their processes for good.
    pub fn shut_down(&self) {
        self.0.iter().for_each(|engine| engine.shut_down());
    }

    fn find(
        &self,
        name: OutsideName,
        variant: Variant,
    ) -> Result<&dyn OutsideEngine, OutsideError> {
        let engine = self.0.iter().find(|it| it.name() == name).ok_or(OutsideFault::NotGiven);
        let engine = engine.and_then(|engine| engine.check(variant).map(|()| &**engine));
        engine.map_err(|fault| OutsideError { name, fault })
    }
}
