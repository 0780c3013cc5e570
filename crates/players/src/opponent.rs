//! Who can sit at the table: a person, or a computer player at some level.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use narabe_engine::Level;
use narabe_rules::{Phrase, Phrased, phrase, quoted};

use crate::OutsideName;

/// Why a name or a level is no opponent's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum OpponentError {
    #[error("{0} is not an opponent: choose engine, minimax, experience, wintable or human")]
    UnknownOpponent(String),
    #[error("{0} is not a computer player: choose engine, minimax, experience or wintable")]
    UnknownPlayer(String),
    #[error("{method} has {}, not {level}", method.range_in_words())]
    Level { method: Method, level: String },
    #[error(
        "the level auto is only for a person's game against the engine: `narabe play --level auto`"
    )]
    Auto,
    #[error("a human opponent has no level")]
    HumanLevel,
    #[error("an outside engine has no level")]
    OutsideLevel,
}

/// A way for the computer to choose its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Method {
    /// The tournament engine.
    Engine,
    /// Looks a fixed number of moves ahead, and knows only who has won.
    Minimax,
    /// Scores each cell by rules of thumb.
    Experience,
    /// Counts stones on every winning line.
    Wintable,
}

impl Method {
    /// Every method.
    pub const ALL: &[Method] =
        &[Method::Engine, Method::Minimax, Method::Experience, Method::Wintable];

    /// The name that `--opponent` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Method::Engine => "engine",
            Method::Minimax => "minimax",
            Method::Experience => "experience",
            Method::Wintable => "wintable",
        }
    }

    /// Its levels, from the weakest.
    pub const fn levels(self) -> RangeInclusive<u8> {
        match self {
            Method::Engine => 1..=Level::FULL.number(),
            Method::Minimax | Method::Experience => 1..=9,
            Method::Wintable => 1..=1,
        }
    }

    /// Its player at each level, from the weakest.
    pub fn players(self) -> impl Iterator<Item = Player> {
        self.levels().map(move |level| Player { method: self, level })
    }

    /// The player that a person meets unless they choose a level.
    pub const fn usual(self) -> Player {
        let level = match self {
            Method::Engine => Level::DEFAULT.number(),
            Method::Minimax => 9,
            Method::Experience => 2,
            Method::Wintable => 1,
        };
        Player { method: self, level }
    }

    /// The player at the highest level.
    pub const fn strongest(self) -> Player {
        Player { method: self, level: *self.levels().end() }
    }

    /// The player at a level as a person typed it.
    pub fn at_level(self, level: &str) -> Result<Player, OpponentError> {
        let number = level.trim().parse::<i64>();
        match number.clone().ok().and_then(|number| u8::try_from(number).ok()) {
            Some(level) if self.levels().contains(&level) => Ok(Player { method: self, level }),
            _ if level.trim().eq_ignore_ascii_case("auto") => Err(OpponentError::Auto),
            _ => {
                let level = number.map_or_else(|_| quoted(level), |number| number.to_string());
                Err(OpponentError::Level { method: self, level })
            }
        }
    }

    fn range_in_words(self) -> String {
        match self {
            Method::Wintable => "only level 1".to_owned(),
            Method::Minimax => format!("levels (IQ) 1 to {}", self.levels().end()),
            _ => format!("levels 1 to {}", self.levels().end()),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case.
impl FromStr for Method {
    type Err = OpponentError;

    fn from_str(text: &str) -> Result<Method, OpponentError> {
        let named = Method::ALL.iter().find(|m| m.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| OpponentError::UnknownPlayer(quoted(text)))
    }
}

/// A computer player: a method at one of its levels, written `engine:5`, `minimax:9`, `wintable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player {
    method: Method,
    level: u8,
}

impl Player {
    /// How it chooses its moves.
    pub const fn method(self) -> Method {
        self.method
    }

    /// One of the method's [`levels`](Method::levels).
    pub const fn level(self) -> u8 {
        self.level
    }

    /// The level as the classic players take it.
    pub fn classic_level(self) -> narabe_classic::Level {
        narabe_classic::Level::new(self.level.into()).unwrap_or(narabe_classic::Level::MAX)
    }

    /// Reads `name:level`, or a bare name, which stands for the player that `bare` gives.
    pub fn read(text: &str, bare: fn(Method) -> Player) -> Result<Player, OpponentError> {
        match text.split_once(':') {
            Some((name, level)) => name.parse::<Method>()?.at_level(level),
            None => text.parse().map(bare),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.method {
            Method::Wintable => self.method.fmt(f),
            method => f.pad(&format!("{method}:{}", self.level)),
        }
    }
}

/// `engine level 5`, `minimax IQ 9` or `wintable`.
impl Phrased for Player {
    fn phrase(&self) -> Phrase {
        let level = self.level;
        match self.method {
            Method::Engine => phrase!("player.engine", "engine level {level}", level),
            Method::Minimax => phrase!("player.minimax", "minimax IQ {level}", level),
            Method::Experience => phrase!("player.experience", "experience level {level}", level),
            Method::Wintable => phrase!("player.wintable", "wintable"),
        }
    }
}

/// A bare name is the method at its [usual](Method::usual) level.
impl FromStr for Player {
    type Err = OpponentError;

    fn from_str(text: &str) -> Result<Player, OpponentError> {
        Player::read(text, Method::usual)
    }
}

/// Whoever sits in a seat, written `human`, or as a [`Player`] or an [`OutsideName`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Opponent {
    /// A computer player.
    Computer(Player),
    /// An outside engine.
    Outside(OutsideName),
    /// A person.
    Human,
}

impl Opponent {
    /// The player, if it is a built-in one.
    pub const fn player(self) -> Option<Player> {
        match self {
            Opponent::Computer(player) => Some(player),
            Opponent::Outside(_) | Opponent::Human => None,
        }
    }

    /// The name, if it is an outside engine.
    pub const fn outside(self) -> Option<OutsideName> {
        if let Opponent::Outside(name) = self { Some(name) } else { None }
    }

    /// The name without the level.
    pub fn name(&self) -> &str {
        match self {
            Opponent::Computer(player) => player.method.name(),
            Opponent::Outside(name) => name.as_str(),
            Opponent::Human => "human",
        }
    }

    /// The same opponent at a level as a person typed it.
    pub fn at_level(self, level: &str) -> Result<Opponent, OpponentError> {
        let none =
            self.outside().map_or(OpponentError::HumanLevel, |_| OpponentError::OutsideLevel);
        let player = self.player().ok_or(none)?;
        player.method.at_level(level).map(Opponent::Computer)
    }
}

/// The engine at its usual level.
impl Default for Opponent {
    fn default() -> Opponent {
        Opponent::Computer(Method::Engine.usual())
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Opponent::Computer(player) => player.fmt(f),
            Opponent::Outside(name) => name.fmt(f),
            Opponent::Human => f.pad("human"),
        }
    }
}

impl FromStr for Opponent {
    type Err = OpponentError;

    fn from_str(text: &str) -> Result<Opponent, OpponentError> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Opponent::Human);
        } else if text.starts_with(OutsideName::PREFIX) {
            return text.parse().map(Opponent::Outside);
        }
        text.parse().map(Opponent::Computer).map_err(|error| match error {
            OpponentError::UnknownPlayer(_) => OpponentError::UnknownOpponent(quoted(text)),
            error => error,
        })
    }
}

narabe_rules::serde_as_text!(Player);
