//! The result of a rated game, and its line in the journal.

use std::fmt;
use std::time::Duration;

use narabe_players::Player;
use narabe_rules::quoted;

use super::{Ladder, Start};

/// How a game ended for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum GameScore {
    Win,
    Draw,
    Loss,
}

/// One result. Its line is `1767225600000 2026-01-01-000000-k3x9ab gomoku engine:3 first win`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedGame {
    /// When it ended, since 1970.
    pub time: Duration,
    /// The name that the game began with, which every copy of it keeps.
    pub id: String,
    /// The game.
    pub ladder: &'static Ladder,
    /// The engine's level.
    pub level: u8,
    /// Who began.
    pub start: Start,
    /// How it ended.
    pub score: GameScore,
}

impl GameScore {
    const ALL: [GameScore; 3] = [GameScore::Win, GameScore::Draw, GameScore::Loss];

    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            GameScore::Win => "win",
            GameScore::Draw => "draw",
            GameScore::Loss => "loss",
        }
    }

    pub(super) const fn points(self) -> f64 {
        match self {
            GameScore::Win => 1.0,
            GameScore::Draw => 0.5,
            GameScore::Loss => 0.0,
        }
    }
}

impl Start {
    const ALL: [Start; 3] = [Start::First, Start::Second, Start::Even];

    /// `first`, `second` or `even`.
    pub const fn name(self) -> &'static str {
        match self {
            Start::First => "first",
            Start::Second => "second",
            Start::Even => "even",
        }
    }
}

impl RatedGame {
    pub(super) fn read(line: &str) -> Result<RatedGame, String> {
        let mut words = line.split_whitespace();
        let mut next = || words.next();
        let mut read = || {
            Some(RatedGame {
                time: Duration::from_millis(next()?.parse().ok()?),
                id: next()?.to_owned(),
                ladder: Ladder::named(next()?)?,
                level: Ladder::level_of(next()?.parse::<Player>().ok()?)?,
                start: next().and_then(|it| Start::ALL.into_iter().find(|s| s.name() == it))?,
                score: next().and_then(|it| GameScore::ALL.into_iter().find(|s| s.name() == it))?,
            })
        };
        read().ok_or_else(|| format!("{} is not a result", quoted(line)))
    }
}

impl fmt::Display for RatedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RatedGame { time, id, ladder, level, start, score } = self;
        let (time, game) = (time.as_millis() as u64, ladder.game);
        write!(f, "{time} {id} {game} engine:{level} {} {}", start.name(), score.name())
    }
}
