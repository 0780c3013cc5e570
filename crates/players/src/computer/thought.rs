//! A computer player's move, with its reasons.

use narabe_classic::experience::{self, Weights};
use narabe_classic::{Cell, minimax, wintable};
use narabe_engine::{Report, survey};
use narabe_rules::{Move, Point, Position};

use super::{classic_level, engine_words};
use crate::{Heat, HeatMap, Player};

/// A player's own report.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Reasoning {
    Engine(Report),
    Minimax(minimax::Report),
    Experience(experience::Report, Box<Weights>),
    Wintable(wintable::Report),
}

/// A computer player's move, with its reasons. Words and heat map are worked out on request.
#[derive(Clone, Debug)]
pub struct Thought {
    /// Who thought.
    pub player: Player,
    /// The position before the move.
    pub position: Position,
    /// The player's own report.
    pub reasoning: Reasoning,
}

impl Thought {
    /// The move. It is a pass only where no point is legal, or the game is over.
    pub fn best(&self) -> Move {
        self.line().first().copied().unwrap_or(Move::Pass)
    }

    /// The move's score for the side to move, on the player's own scale.
    pub fn score(&self) -> i32 {
        match &self.reasoning {
            Reasoning::Engine(report) => report.score().points(),
            Reasoning::Minimax(report) => report.score,
            Reasoning::Experience(report, _) => report.score,
            Reasoning::Wintable(report) => report.score,
        }
    }

    /// The move, and the play that is expected after it.
    pub fn line(&self) -> Vec<Move> {
        let points = match &self.reasoning {
            Reasoning::Engine(report) => return report.lines[0].moves.clone(),
            Reasoning::Minimax(report) => &report.line,
            Reasoning::Experience(report, _) => &report.line,
            Reasoning::Wintable(report) => &report.line,
        };
        points.iter().copied().map(Move::Place).collect()
    }

    /// How many plies the engine or minimax looked ahead.
    pub fn depth(&self) -> Option<u32> {
        match &self.reasoning {
            Reasoning::Engine(report) => Some(report.depth),
            Reasoning::Minimax(report) => Some(report.depth),
            _ => None,
        }
    }

    /// How many positions the engine visited.
    pub fn nodes(&self) -> Option<u64> {
        match &self.reasoning {
            Reasoning::Engine(report) => Some(report.nodes),
            _ => None,
        }
    }

    /// The player's own explanation, in lines of English.
    pub fn why(&self) -> String {
        match &self.reasoning {
            Reasoning::Engine(report) => engine_words::of_report(&self.position, report),
            Reasoning::Minimax(report) => report.to_string(),
            Reasoning::Experience(report, _) => report.to_string(),
            Reasoning::Wintable(report) => report.to_string(),
        }
    }

    /// What the player makes of another point, if that was empty.
    pub fn why_at(&self, point: Point) -> Option<String> {
        let position = &self.position;
        let lines = || Some(wintable::explain(position, point)?.to_string());
        match &self.reasoning {
            _ if !position.is_empty(point) => None,
            Reasoning::Engine(_) => Some(engine_words::of_point(position, point)),
            Reasoning::Minimax(report) => {
                let value = match report.moves.iter().find(|branch| branch.point == point) {
                    Some(branch) => format!("Its value is {}.", branch.value),
                    None => "It was not tried.".to_owned(),
                };
                Some(format!("{value} By the win table:\n{}", lines()?))
            }
            Reasoning::Experience(_, weights) => {
                let level = classic_level(self.player.level().into());
                Some(experience::explain(position, point, level, weights)?.to_string())
            }
            Reasoning::Wintable(_) => lines(),
        }
    }

    /// The player's attack and defence scores. Minimax has none of its own, nor has the engine
    /// unless five in a row win: they give the win table's.
    pub fn heat(&self) -> HeatMap {
        let of_cells = |cells: &[Cell]| {
            let heat = |cell: &Cell| Heat {
                point: cell.point,
                attack: cell.attack.into(),
                defence: cell.defence.into(),
            };
            HeatMap(cells.iter().map(heat).collect())
        };
        let (position, mover) = (&self.position, self.position.to_move());
        match &self.reasoning {
            Reasoning::Experience(report, _) => of_cells(&report.cells),
            Reasoning::Wintable(report) => of_cells(&report.cells),
            Reasoning::Engine(_) if position.variant().connect() == 5 => {
                let mut cells = Vec::from_iter(survey(position).iter().map(|prospect| Heat {
                    point: prospect.point,
                    attack: prospect.worth[mover].into(),
                    defence: prospect.worth[mover.opponent()].into(),
                }));
                cells.retain(|heat| position.foul(heat.point, mover).is_none());
                cells.sort_by_key(|heat| position.size().index(heat.point));
                HeatMap(cells)
            }
            Reasoning::Engine(_) | Reasoning::Minimax(_) => {
                of_cells(&wintable::think(position).cells)
            }
        }
    }
}
