//! What is asked of an analysis, and why that may be refused.

use narabe_rules::opening::{Action, Opening, OpeningError, OpeningRule};
use narabe_rules::{Game, MoveError, Phrase, Phrased, Point, Position, phrase};
use serde::{Deserialize, Serialize};

use super::{opening, twins};

/// What the moves are weighed for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// To win.
    #[default]
    Best,
    /// To leave the game even.
    Balance,
    /// To stop the win that the other side threatens.
    Defend,
    /// To answer what an opening rule asks next, after the game's stones.
    Open {
        /// The rule.
        rule: OpeningRule,
        /// How many fifth moves a player has named.
        fifths: Option<usize>,
        /// The choices and offers since the last stone.
        after: Vec<Action>,
    },
}

/// A position with an aim and the moves to choose from, all of which have been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Query {
    pub(super) position: Position,
    pub(super) aim: Aim,
    /// If not empty, the only points to weigh. None of them is avoided.
    pub(super) only: Vec<Point>,
    pub(super) avoid: Vec<Point>,
    /// The opening of [`Aim::Open`], unless it is over.
    pub(super) opening: Option<Opening>,
}

/// Why a position cannot be analysed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the phrases say it")]
#[error("{}", self.phrase())]
pub enum QueryError {
    Only(MoveError),
    Avoid(MoveError),
    NothingLeft,
    OwnMoves,
    NotFive(usize),
    Opening(OpeningError),
    NotFromTheStart,
    NoNumber(OpeningRule),
    StoneAsChoice(Action),
}

impl Phrased for QueryError {
    fn phrase(&self) -> Phrase {
        match self {
            QueryError::Only(cause) | QueryError::Avoid(cause) => cause.phrase(),
            QueryError::NotFive(connect) => phrase!(
                "query.not-five",
                "defences are proved for five in a row, not {connect} in a row",
                connect
            ),
            QueryError::Opening(cause) => cause.phrase(),
            QueryError::NothingLeft => phrase!("query.nothing-left", "no move is left to weigh"),
            QueryError::OwnMoves => phrase!(
                "query.own-moves",
                "defences and opening rules bring their own moves to weigh"
            ),
            QueryError::NotFromTheStart => phrase!(
                "query.not-from-the-start",
                "an opening rule needs the moves from the empty board, with no set-up and no pass"
            ),
            QueryError::NoNumber(rule) => phrase!(
                "query.no-number",
                "under the {rule} rule nobody names a number of fifth moves",
                rule = rule.title()
            ),
            QueryError::StoneAsChoice(action) => phrase!(
                "query.stone-as-choice",
                "{action} places a stone, and belongs among the moves",
                action
            ),
        }
    }
}

impl Query {
    /// A query about a game that is not over. Each point of `only` must be a legal move, and each
    /// of `avoid` an empty point. To avoid a move is to avoid its twins too, if any move is then left.
    pub fn new(
        game: &Game,
        aim: Aim,
        only: &[Point],
        avoid: &[Point],
    ) -> Result<Query, QueryError> {
        let position = game.position().clone();
        only.iter().try_for_each(|&point| game.check(point)).map_err(QueryError::Only)?;
        for &point in avoid.iter().filter(|&&point| !position.is_empty(point)) {
            game.check(point).map_err(QueryError::Avoid)?;
        }
        let is_narrowed = !only.is_empty() || !avoid.is_empty();
        let opening = match &aim {
            Aim::Best | Aim::Balance => None,
            _ if is_narrowed => return Err(QueryError::OwnMoves),
            Aim::Defend => match position.variant().connect() {
                5 => None,
                connect => return Err(QueryError::NotFive(connect)),
            },
            Aim::Open { rule, fifths, after } => opening::replay(*rule, game, *fifths, after)?,
        };

        let mut only = only.to_vec();
        let mut avoid = avoid.to_vec();
        avoid.sort();
        avoid.dedup();
        let named = if only.is_empty() { position.legal_points().collect() } else { only.clone() };
        let leaves_any = |avoid: &[Point]| named.iter().any(|point| !avoid.contains(point));
        if is_narrowed && !leaves_any(&avoid) {
            return Err(QueryError::NothingLeft);
        }
        let mirrored = avoid.iter().flat_map(|&point| twins::of(&position, point));
        let with_twins = Vec::from_iter(mirrored.chain(avoid.iter().copied()));
        if leaves_any(&with_twins) {
            avoid = with_twins;
        }
        only.retain(|point| !avoid.contains(point));
        Ok(Query { position, aim, only, avoid, opening })
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether it asks for the best of all moves.
    pub fn is_plain(&self) -> bool {
        self.aim == Aim::Best && self.only.is_empty() && self.avoid.is_empty()
    }

    pub(super) fn aims_to_defend(&self) -> bool {
        self.aim == Aim::Defend
    }

    pub(super) fn aims_to_balance(&self) -> bool {
        self.aim == Aim::Balance
    }
}
