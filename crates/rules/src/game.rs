//! A refereed game: a starting position, the moves played from it, and those taken back.

use std::fmt;

use crate::{
    Foul, Outcome, Phrase, Phrased, Point, Position, Rule, SetupError, Side, Size, Variant, phrase,
};

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on a point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// The point, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

/// Why a move is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum MoveError {
    OffBoard { point: Point, size: Size },
    Occupied(Point),
    Forbidden { point: Point, foul: Foul },
    GameOver(Move),
    NoPasses(Variant),
    EarlyPass,
}

impl Phrased for MoveError {
    fn phrase(&self) -> Phrase {
        match self {
            MoveError::OffBoard { point, size } => {
                phrase!("move.off-board", "{point} is off the {size} board", point, size)
            }
            MoveError::Occupied(point) => phrase!("move.occupied", "{point} is occupied", point),
            MoveError::Forbidden { point, foul } => {
                phrase!("move.forbidden", "{point} is forbidden: {foul}", point, foul)
            }
            MoveError::GameOver(turn) => {
                phrase!("move.game-over", "{turn} comes after the end of the game", turn)
            }
            MoveError::NoPasses(variant) => {
                phrase!("move.no-passes", "there is no passing in {variant}", variant)
            }
            MoveError::EarlyPass => {
                phrase!("move.early-pass", "a pass is not allowed in the first three moves")
            }
        }
    }
}

/// A refereed game, with undo and redo.
///
/// A move can be made in three ways, from the strictest to the most lenient:
/// [`play`](Game::play) for a player, [`play_as_recorded`](Game::play_as_recorded) for a record of
/// a known rule, and [`play_on`](Game::play_on) for a record whose rule is only a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    /// The moves played, followed by those that can be redone.
    moves: Vec<Move>,
    played: usize,
    /// The outcome at the start, and after each of `moves`.
    outcomes: Vec<Option<Outcome>>,
}

impl Game {
    /// A game from the empty board.
    pub fn new(variant: Variant) -> Game {
        Game::starting(Position::new(variant), None)
    }

    /// A game from any set-up position. It is over already if a side has a winning row.
    pub fn from_position(start: Position) -> Result<Game, SetupError> {
        let outcome = match Side::BOTH.map(|side| start.any_winning_row(side)) {
            [Some(black), Some(white)] => {
                return Err(SetupError::BothWin { black: black[0], white: white[0] });
            }
            [Some(row), None] => Some(Outcome::Row { winner: Side::Black, row }),
            [None, Some(row)] => Some(Outcome::Row { winner: Side::White, row }),
            [None, None] => start.is_full().then_some(Outcome::FullBoard),
        };
        Ok(Game::starting(start, outcome))
    }

    fn starting(start: Position, outcome: Option<Outcome>) -> Game {
        Game {
            position: start.clone(),
            start,
            moves: Vec::new(),
            played: 0,
            outcomes: vec![outcome],
        }
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Side {
        self.position.to_move()
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.played]
    }

    /// The moves taken back, in the order in which [`redo`](Game::redo) plays them again.
    pub fn undone(&self) -> &[Move] {
        &self.moves[self.played..]
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcomes[self.played].as_ref()
    }

    /// Whether [`play`](Game::play) would take this move, and if not, why.
    pub fn check(&self, turn: impl Into<Move>) -> Result<(), MoveError> {
        let turn = turn.into();
        if self.outcome().is_some() {
            return Err(MoveError::GameOver(turn));
        }
        match turn {
            Move::Pass if !self.variant().rule().has_passes() => {
                Err(MoveError::NoPasses(self.variant()))
            }
            Move::Pass if self.position.stone_count() < 3 => Err(MoveError::EarlyPass),
            Move::Pass => Ok(()),
            Move::Place(point) => {
                self.check_room(point)?;
                let foul = self.position.foul(point, self.to_move());
                foul.map_or(Ok(()), |foul| Err(MoveError::Forbidden { point, foul }))
            }
        }
    }

    /// Makes a player's move. A foul is refused, so that the player can choose again.
    pub fn play(&mut self, turn: impl Into<Move>) -> Result<(), MoveError> {
        let turn = turn.into();
        self.check(turn)?;
        self.play_on(turn)
    }

    /// Makes a move as a referee would take it: a renju foul is played, and loses the game.
    pub fn play_as_recorded(&mut self, turn: impl Into<Move>) -> Result<(), MoveError> {
        let turn = turn.into();
        match self.check(turn) {
            Err(MoveError::Forbidden { .. }) if self.variant().rule() == Rule::Renju => {}
            verdict => verdict?,
        }
        self.play_on(turn)
    }

    /// Makes any pass, or a move on any empty point, even after the end of the game.
    /// The outcome is then what that move alone brings about.
    pub fn play_on(&mut self, turn: impl Into<Move>) -> Result<(), MoveError> {
        let turn = turn.into();
        if let Move::Place(point) = turn {
            self.check_room(point)?;
        }
        if self.undone().first() != Some(&turn) {
            let outcome = self.outcome_of(turn);
            self.moves.truncate(self.played);
            self.outcomes.truncate(self.played + 1);
            self.moves.push(turn);
            self.outcomes.push(outcome);
        }
        self.redo();
        Ok(())
    }

    /// Takes back the last move, and tells which it was.
    pub fn undo(&mut self) -> Option<Move> {
        let turn = *self.moves().last()?;
        self.played -= 1;
        match turn {
            Move::Place(point) => self.position.take_back(point),
            Move::Pass => self.position.set_to_move(self.to_move().opponent()),
        }
        Some(turn)
    }

    /// Plays again the last move that was taken back. Playing another move forgets those.
    pub fn redo(&mut self) -> Option<Move> {
        let turn = *self.undone().first()?;
        self.played += 1;
        match turn {
            Move::Place(point) => self.position.place(point),
            Move::Pass => self.position.set_to_move(self.to_move().opponent()),
        }
        Some(turn)
    }

    fn check_room(&self, point: Point) -> Result<(), MoveError> {
        let size = self.position.size();
        if !size.contains(point) {
            Err(MoveError::OffBoard { point, size })
        } else if self.position.stone(point).is_some() {
            Err(MoveError::Occupied(point))
        } else {
            Ok(())
        }
    }

    fn outcome_of(&self, turn: Move) -> Option<Outcome> {
        let position = &self.position;
        let side = self.to_move();
        let Move::Place(point) = turn else {
            return (self.moves().last() == Some(&Move::Pass)).then_some(Outcome::BothPassed);
        };
        if let Some(row) = position.winning_row(point, side) {
            Some(Outcome::Row { winner: side, row })
        } else if position.rule() == Rule::Renju
            && let Some(foul) = position.foul(point, side)
        {
            Some(Outcome::Foul { point, foul })
        } else {
            (position.stone_count() + 1 == position.size().area()).then_some(Outcome::FullBoard)
        }
    }
}
