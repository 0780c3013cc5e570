//! A computer player's move, and what its search found on the way to it.

use std::time::Duration;

use narabe_classic::experience::{self, Guess, Priority, Weights};
use narabe_classic::minimax::{self, Branch};
use narabe_classic::wintable::{self, Plan};
use narabe_engine::{Report, Score};
use narabe_rules::{Move, Point, Position};

use crate::{Player, Scoring};

/// What a player's search found. It holds all that thinking again might not give, so a move that
/// keeps it can always be explained. What follows from the position alone is worked out on request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Reasoning {
    Engine {
        /// The chosen one first. Never empty.
        variations: Vec<PrincipalVariation>,
        depth: u32,
        nodes: u64,
        elapsed: Duration,
    },
    Minimax {
        /// Every move that it tried, the best first.
        branches: Vec<Branch>,
        depth: u32,
        /// Whether the time ended before its IQ did.
        cut_short: bool,
        /// The positions that the search to `depth` visited. Earlier releases saved no count.
        nodes: Option<u64>,
    },
    Experience {
        priority: Option<Priority>,
        /// The moves that it looked ahead from, the chosen one first.
        guesses: Vec<Guess>,
        /// How many replies it looked through.
        replies: u32,
        weights: Weights,
    },
    Wintable {
        plan: Plan,
    },
}

/// A move of the engine's, and the play that it expects after it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PrincipalVariation {
    /// For the side to move.
    pub score: Score,
    /// Both sides' moves, the engine's first.
    pub moves: Vec<Move>,
}

/// A computer player's move, with its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thought {
    /// Who thought.
    pub player: Player,
    /// The position before the move.
    pub position: Position,
    /// The move's score for the side to move, on the player's own scale.
    pub score: i32,
    /// The move, and the play that is expected after it.
    pub line: Vec<Move>,
    /// What the search found.
    pub reasoning: Reasoning,
}

impl Thought {
    /// The engine's thought so far, or at the end.
    pub fn of_engine(player: Player, position: &Position, report: &Report) -> Thought {
        let lines = report.lines.iter();
        let variations =
            lines.map(|it| PrincipalVariation { score: it.score, moves: it.moves.clone() });
        let &Report { depth, nodes, elapsed, .. } = report;
        Thought {
            player,
            position: position.clone(),
            score: report.score().points(),
            line: report.lines[0].moves.clone(),
            reasoning: Reasoning::Engine {
                variations: variations.collect(),
                depth,
                nodes,
                elapsed,
            },
        }
    }

    pub(crate) fn of_minimax(
        player: Player,
        position: &Position,
        report: minimax::Report,
    ) -> Thought {
        let minimax::Report { score, line, depth, cut_short, nodes, moves: branches, .. } = report;
        Thought::classic(
            player,
            position,
            score,
            line,
            Reasoning::Minimax { branches, depth, cut_short, nodes: Some(nodes) },
        )
    }

    pub(crate) fn of_experience(
        player: Player,
        position: &Position,
        report: experience::Report,
        weights: Weights,
    ) -> Thought {
        let experience::Report { score, line, priority, guesses, replies, .. } = report;
        let reasoning = Reasoning::Experience { priority, guesses, replies, weights };
        Thought::classic(player, position, score, line, reasoning)
    }

    pub(crate) fn of_wintable(
        player: Player,
        position: &Position,
        report: wintable::Report,
    ) -> Thought {
        let wintable::Report { score, line, plan, .. } = report;
        Thought::classic(player, position, score, line, Reasoning::Wintable { plan })
    }

    fn classic(
        player: Player,
        position: &Position,
        score: i32,
        line: Vec<Point>,
        reasoning: Reasoning,
    ) -> Thought {
        let line = line.into_iter().map(Move::Place).collect();
        Thought { player, position: position.clone(), score, line, reasoning }
    }

    /// The move. It is a pass only where no point is legal, or the game is over.
    pub fn best(&self) -> Move {
        self.line.first().copied().unwrap_or(Move::Pass)
    }

    /// How many plies the engine or minimax looked ahead.
    pub fn depth(&self) -> Option<u32> {
        match self.reasoning {
            Reasoning::Engine { depth, .. } | Reasoning::Minimax { depth, .. } => Some(depth),
            _ => None,
        }
    }

    /// How many positions the engine visited.
    pub fn nodes(&self) -> Option<u64> {
        match self.reasoning {
            Reasoning::Engine { nodes, .. } => Some(nodes),
            _ => None,
        }
    }

    /// The weights that experience scored by. The other players have none to change.
    pub fn weights(&self) -> Weights {
        match &self.reasoning {
            Reasoning::Experience { weights, .. } => weights.clone(),
            _ => Weights::default(),
        }
    }

    /// How the player scored the points of the position.
    pub fn scoring(&self) -> Scoring<'_> {
        Scoring::new(self.player, &self.position, self.weights())
    }
}
