//! A refereed game.

use std::fmt;

use narabe_records::read_moves;
use narabe_rules::{Position, parse_points};

use crate::{Error, Foul, Move, MoveError, Outcome, Point, Side, Variant};

/// A refereed game. Its `Debug` draws the board.
///
/// ```
/// use narabe::{Foul, Game, MoveError, Point, Rule, Variant};
///
/// let mut game = Game::from_moves(Variant::usual(Rule::Renju), "f8 a1 g8 a15 h9 o1 h10 o15")?;
/// let point: Point = "h8".parse()?;
/// assert_eq!(game.forbidden_points(), [(point, Foul::DoubleThree)]);
/// assert!(matches!(game.play(point), Err(MoveError::Forbidden { .. })));
/// # Ok::<(), narabe::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Game(pub(crate) narabe_rules::Game);

impl Game {
    /// A game from the empty board.
    pub fn new(variant: Variant) -> Game {
        Game(narabe_rules::Game::new(variant))
    }

    /// The game after these moves, such as `h8 i9`, in any letter case and with any or no
    /// separators. Move numbers are checked, and brackets hold comments. The moves are taken as a
    /// referee would take them: a renju foul is played, and loses.
    pub fn from_moves(variant: Variant, moves: &str) -> Result<Game, Error> {
        let mut game = narabe_rules::Game::new(variant);
        let list = read_moves(moves, &game).map_err(Error::new)?;
        for (turn, number) in list.moves.into_iter().zip(1..) {
            game.play_as_recorded(turn).map_err(|why| Error::at(format!("move {number}"), why))?;
        }
        Ok(Game(game))
    }

    /// A game from any position. Each side's stones are written as moves are.
    pub fn set_up(
        variant: Variant,
        black: &str,
        white: &str,
        to_move: Side,
    ) -> Result<Game, Error> {
        let stones = |side: Side, text| parse_points(text).map_err(|why| Error::at(side, why));
        let black = stones(Side::Black, black)?;
        let white = stones(Side::White, white)?;
        let position = Position::with_stones(variant, &black, &white, Some(to_move));
        position.and_then(narabe_rules::Game::from_position).map(Game).map_err(Error::new)
    }

    /// Makes a move. One that is refused changes nothing, and a foul is refused.
    pub fn play(&mut self, turn: impl Into<Move>) -> Result<(), MoveError> {
        self.0.play(turn)
    }

    /// Takes back the last move, and tells which it was.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo()
    }

    /// The rule, the board, and how many in a row win.
    pub fn variant(&self) -> Variant {
        self.0.variant()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Side {
        self.0.to_move()
    }

    /// The moves so far. Set-up stones are not among them.
    pub fn moves(&self) -> &[Move] {
        self.0.moves()
    }

    /// The stone on a point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Side> {
        self.0.position().stone(point)
    }

    /// The points that [`play`](Game::play) would take, the top row first.
    pub fn legal_points(&self) -> Vec<Point> {
        self.0.position().legal_points().filter(|_| self.outcome().is_none()).collect()
    }

    /// Black's forbidden points in renju, whoever is to move, and those of the side to move in omok.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        self.0.position().forbidden_points()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.0.outcome()
    }

    #[doc(hidden)]
    pub fn inner(&self) -> &narabe_rules::Game {
        &self.0
    }

    #[doc(hidden)]
    pub fn from_inner(game: narabe_rules::Game) -> Game {
        Game(game)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.position().fmt(f)
    }
}
