//! Who plays in a match, and within what limits.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use narabe_players::{Method, Player, Weights};
use serde::{Deserialize, Serialize};

use crate::{MatchError, NetworkFile};

/// A player in a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// No two entrants of a match share one.
    pub name: String,
    /// What chooses the moves.
    pub kind: EntrantKind,
    /// For the built-in engine, another network than its own.
    pub network: Option<NetworkFile>,
    /// For experience, its changed weights.
    pub weights: Weights,
    /// What it may spend.
    pub limits: EntrantLimits,
}

impl Entrant {
    /// An entrant with the default limits.
    pub fn new(name: String, kind: EntrantKind) -> Entrant {
        Entrant {
            name,
            kind,
            network: None,
            weights: Weights::default(),
            limits: EntrantLimits::default(),
        }
    }

    /// Whether its scores tell who is ahead. Those of the classic players only rank their moves.
    pub(crate) fn evaluates_positions(&self) -> bool {
        match &self.kind {
            EntrantKind::BuiltIn(player) => player.method() == Method::Engine,
            EntrantKind::Outside(_) => true,
            EntrantKind::Guest => false,
        }
    }
}

/// What chooses an entrant's moves.
#[derive(Clone, Debug)]
pub enum EntrantKind {
    /// One of narabe's own players.
    BuiltIn(Player),
    /// A program that speaks the Gomocup protocol.
    Outside(Program),
    /// A player of the calling program, for [`play_guests`](crate::play_guests) alone.
    Guest,
}

/// How to run an outside engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    /// The executable file.
    pub path: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Its working folder, if not ours.
    pub folder: Option<PathBuf>,
    /// More `INFO` lines to send before each game: a key and a value each.
    pub info: Vec<(String, String)>,
    /// Whether every move is asked for with `BOARD`, and none with `TURN`.
    pub by_board: bool,
}

impl Program {
    /// A program is known by its contents: a rebuilt one is another player, a moved one is not.
    pub fn checksum(&self) -> Result<u32, MatchError> {
        let code = fs::read(&self.path).map_err(|error| MatchError::file(&self.path, error))?;
        Ok(crc32fast::hash(&code))
    }
}

/// What a player may spend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrantLimits {
    /// The time for a move. See [`EntrantLimits::turn`].
    pub time: Option<Duration>,
    /// The time for all of a player's moves in a game.
    pub clock: Option<Duration>,
    /// Added to the clock after each move.
    pub increment: Duration,
    /// How far a move may overrun its time, or a game its clock, without losing.
    pub tolerance: Duration,
    /// The nodes for a move.
    pub nodes: Option<u64>,
    /// The depth for a move.
    pub depth: Option<u32>,
    /// The search threads.
    pub threads: usize,
    /// In bytes, for the whole engine. It is announced, and not enforced.
    pub memory: u64,
}

impl Default for EntrantLimits {
    /// Gomocup's memory and tolerance.
    fn default() -> EntrantLimits {
        EntrantLimits {
            time: None,
            clock: None,
            increment: Duration::ZERO,
            tolerance: Duration::from_secs(1),
            nodes: None,
            depth: None,
            threads: 1,
            memory: 350 << 20,
        }
    }
}

impl EntrantLimits {
    /// The time for a move. There always is one, so that a hung engine cannot stall a match: if
    /// none is set, it is the whole clock, or a minute under a node or depth limit, or a second.
    pub fn turn(&self) -> Duration {
        let counted = self.nodes.is_some() || self.depth.is_some();
        self.time.or(self.clock).unwrap_or(Duration::from_secs(if counted { 60 } else { 1 }))
    }
}
