//! The stones as the manager has given them, and the colours that follow.

use narabe_rules::{Game, Point, Position, Rule, Side, Size, Variant};

use crate::command::{Coordinates, Owner, ProtocolError};

/// The stones as the manager has given them. The rule is kept apart, for it can change at any time.
#[derive(Clone)]
pub(crate) struct ManagerBoard {
    size: Size,
    /// In playing order, as far as it is known.
    stones: Vec<(Point, Side)>,
    to_move: Side,
    engine: Side,
}

impl ManagerBoard {
    /// An empty board with these bounds for x and y.
    pub(crate) fn new(
        Coordinates(width, height): Coordinates,
    ) -> Result<ManagerBoard, ProtocolError> {
        let size = Size::new(width, height).and_then(|size| Variant::new(Rule::Freestyle, size, 5));
        let refusal = |_| {
            let longest = Size::LONGEST;
            ProtocolError(format!(
                "a {width}x{height} board is not played: sizes run from 5 to {longest}"
            ))
        };
        Ok(ManagerBoard::empty(size.map_err(refusal)?.size()))
    }

    pub(crate) fn empty(size: Size) -> ManagerBoard {
        ManagerBoard { size, stones: Vec::new(), to_move: Side::Black, engine: Side::Black }
    }

    /// A board of this size with just these stones, and the engine to move.
    pub(crate) fn with(
        &self,
        stones: &[(Coordinates, Owner)],
        rule: Rule,
    ) -> Result<ManagerBoard, ProtocolError> {
        let engine_began = if rule == Rule::Renju {
            stones.first().is_none_or(|&(_, owner)| owner == Owner::Engine)
        } else {
            2 * stones.iter().filter(|&&(_, owner)| owner == Owner::Engine).count() >= stones.len()
        };
        let engine = if engine_began { Side::Black } else { Side::White };
        let mut board = ManagerBoard { engine, to_move: engine, ..ManagerBoard::empty(self.size) };
        for &(xy, owner) in stones {
            let side = if owner == Owner::Engine { engine } else { engine.opponent() };
            board.stones.push((board.empty_point(xy)?, side));
        }
        Ok(board)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn points_played(&self) -> Vec<Point> {
        self.stones.iter().map(|&(point, _)| point).collect()
    }

    pub(crate) fn position(&self, rule: Rule) -> Result<Position, ProtocolError> {
        let mut position = Position::new(Variant::new(rule, self.size, 5)?);
        for &(point, side) in &self.stones {
            position.set(point, Some(side))?;
        }
        position.set_to_move(self.to_move);
        Ok(position)
    }

    /// The stones as moves, if they were played in turn, or else as a set-up position.
    pub(crate) fn game(&self, rule: Rule) -> Result<Game, ProtocolError> {
        let position = self.position(rule)?;
        let mut played = Game::new(position.variant());
        self.stones.iter().try_for_each(|&(point, _)| played.play_on(point))?;
        Ok(if *played.position() == position { played } else { Game::from_position(position)? })
    }

    pub(crate) fn xy(&self, point: Point) -> Coordinates {
        let (x, y) = self.size.xy(point);
        Coordinates(x, y)
    }

    pub(crate) fn point(&self, xy: Coordinates) -> Result<Point, ProtocolError> {
        let off = || ProtocolError(format!("{xy} is off the {} board", self.size));
        self.size.point(xy.0, xy.1).ok_or_else(off)
    }

    pub(crate) fn empty_point(&self, xy: Coordinates) -> Result<Point, ProtocolError> {
        let point = self.point(xy)?;
        if self.stones.iter().any(|&(taken, _)| taken == point) {
            return Err(ProtocolError(format!("{xy} is occupied")));
        }
        Ok(point)
    }

    /// The engine moves for the side whose turn it is.
    pub(crate) fn engine_plays(&mut self, point: Point) {
        self.stones.push((point, self.to_move));
        self.engine = self.to_move;
        self.to_move = self.to_move.opponent();
    }

    /// In a game of alternate moves the opponent takes the next turn, whichever colour that is:
    /// after `yxboard` or `TAKEBACK` the players may have changed seats.
    pub(crate) fn opponent_plays(&mut self, point: Point) {
        let in_turn = |index: usize| Side::BOTH[index % 2];
        let alternate = self.stones.iter().enumerate().all(|(at, &(_, side))| side == in_turn(at));
        let side = if alternate { in_turn(self.stones.len()) } else { self.engine.opponent() };
        self.stones.push((point, side));
        self.engine = side.opponent();
        self.to_move = side.opponent();
    }

    pub(crate) fn take_back(&mut self, xy: Coordinates) -> Result<(), ProtocolError> {
        let point = self.point(xy)?;
        let index = self.stones.iter().position(|&(taken, _)| taken == point);
        let index = index.ok_or_else(|| ProtocolError(format!("there is no stone on {xy}")))?;
        self.to_move = self.stones.remove(index).1;
        Ok(())
    }
}
