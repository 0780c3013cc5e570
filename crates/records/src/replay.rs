//! From a record to a refereed game, and back.

use narabe_rules::{Game, Move, MoveError, Phrase, Phrased, Position, SetupError, Side, phrase};

use crate::{GameResult, NodeId, Record, Turn, limits};

/// Why a line of a record cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum ReplayError {
    /// `number` counts the line's moves from 1.
    Move {
        number: usize,
        cause: MoveError,
    },
    Setup(SetupError),
    /// The line has more than [`limits::MOVES`].
    TooLong,
}

impl Phrased for ReplayError {
    fn phrase(&self) -> Phrase {
        match self {
            ReplayError::Move { number, cause } => {
                phrase!("replay.move", "move {number}: {cause}", number, cause)
            }
            ReplayError::Setup(cause) => phrase!("replay.setup", "set-up stones: {cause}", cause),
            ReplayError::TooLong => phrase!(
                "replay.too-long",
                "past the limit of {most} moves in a line",
                most = limits::MOVES
            ),
        }
    }
}

impl Record {
    /// A game's set-up stones and moves, and its result if it is over.
    pub fn from_game(game: &Game) -> Record {
        let mut record = Record::new(game.variant());
        let start = game.start();
        if *start != Position::new(game.variant()) {
            let notes = record.notes_mut(NodeId::ROOT);
            notes.setup = start.stones().map(|(point, side)| (point, Some(side))).collect();
            notes.setup.sort_by_key(|&(point, stone)| (stone, point));
            notes.to_move = Some(start.to_move());
        }
        record.add_line(NodeId::ROOT, start.to_move(), game.moves());
        record.set_result(game.outcome().map(GameResult::from));
        record
    }

    /// Adds a variation in which `side` moves first, judging nothing, and gives its last node.
    pub fn add_line(&mut self, mut node: NodeId, mut side: Side, moves: &[Move]) -> NodeId {
        for &play in moves {
            node = self.add(node, Some(Turn { side, play }));
            side = side.opponent();
        }
        node
    }

    /// Makes a move after `node`: follows the child that has it, or else adds a last variation.
    pub fn play(&mut self, node: NodeId, play: impl Into<Move>) -> Result<NodeId, ReplayError> {
        let play = play.into();
        let mut game = self.game_at(node)?;
        let turn = Some(Turn { side: game.to_move(), play });
        let is_it =
            |&child: &NodeId| self.turn(child) == turn && self.notes(child).setup.is_empty();
        if let Some(child) = self.children(node).find(is_it) {
            return Ok(child);
        }
        self.referee(&mut game, play)
            .map_err(|cause| ReplayError::Move { number: self.moves_to(node).len() + 1, cause })?;
        Ok(self.add(node, turn))
    }

    /// The game at the end of the main line.
    pub fn game(&self) -> Result<Game, ReplayError> {
        self.game_at(self.end())
    }

    /// The game at `node`.
    ///
    /// It starts from the last edit on the way there: set-up stones, or a move out of turn. Under
    /// a named rule a move after the end is refused; under a guessed one play goes on.
    pub fn game_at(&self, node: NodeId) -> Result<Game, ReplayError> {
        let mut position = Position::new(self.variant());
        let mut start = position.clone();
        let mut moves = Vec::new();
        let mut number = 0;
        for node in self.path(node) {
            if self.edit(&mut position, node)? {
                start = position.clone();
                moves.clear();
            }
            if let Some(Turn { play, .. }) = self.turn(node) {
                number += 1;
                place_numbered(&mut position, play, number)?;
                moves.push((number, play));
            }
        }
        let mut game = Game::from_position(start).map_err(ReplayError::Setup)?;
        for (number, play) in moves {
            self.referee(&mut game, play).map_err(|cause| ReplayError::Move { number, cause })?;
        }
        Ok(game)
    }

    /// Lets a main line that goes on past the end of the game be played, as when nobody claimed a
    /// foul: the named rule becomes a guessed one. Gives what that rule had against the line.
    pub fn relax_rule(&mut self) -> Option<ReplayError> {
        let objection = self.game().err().filter(|_| self.rule_is_named())?;
        self.doubt_rule();
        Some(objection)
    }

    /// Makes the changes that come before a node's move, and tells whether there were any.
    pub(crate) fn edit(&self, position: &mut Position, node: NodeId) -> Result<bool, ReplayError> {
        let notes = self.notes(node);
        let before = position.to_move();
        for &(point, stone) in &notes.setup {
            position.set(point, stone).map_err(ReplayError::Setup)?;
        }
        let side_of = |node: NodeId| Some(self.turn(node)?.side);
        let mut side = side_of(node).or(notes.to_move);
        if side.is_none() && (!notes.setup.is_empty() || node == NodeId::ROOT) {
            let black = position.stones().filter(|stone| stone.1 == Side::Black).count();
            let by_count =
                if 2 * black > position.stone_count() { Side::White } else { Side::Black };
            side = self.children(node).next().and_then(side_of).or(Some(by_count));
        }
        position.set_to_move(side.unwrap_or(before));
        Ok(!notes.setup.is_empty() || position.to_move() != before)
    }

    /// The first node of a line from the root that no rule allows: off the board, or on a stone.
    pub(crate) fn misfit(&self, line: &[NodeId]) -> Option<(NodeId, ReplayError)> {
        let mut position = Position::new(self.variant());
        let mut number = 0;
        line.iter().find_map(|&node| {
            let done = self.edit(&mut position, node).and_then(|_| {
                let Some(Turn { play, .. }) = self.turn(node) else { return Ok(()) };
                number += 1;
                place_numbered(&mut position, play, number)
            });
            Some((node, done.err()?))
        })
    }

    fn referee(&self, game: &mut Game, play: Move) -> Result<(), MoveError> {
        // Problems and libraries use passes to set up positions, whatever the rule says of them.
        let only_passes = play == Move::Pass && game.outcome().is_none();
        let both_passed = game.outcome() == Some(&narabe_rules::Outcome::BothPassed);
        if self.rule_is_named() && !only_passes && !both_passed {
            game.play_as_recorded(play)
        } else {
            game.play_on(play)
        }
    }
}

/// Makes the move with this number in its line, which need only fit on the board.
pub(crate) fn place_numbered(
    position: &mut Position,
    play: Move,
    number: usize,
) -> Result<(), ReplayError> {
    if number > limits::MOVES {
        return Err(ReplayError::TooLong);
    }
    place(position, play).map_err(|cause| ReplayError::Move { number, cause })
}

/// Makes a move that need only fit on the board.
pub(crate) fn place(position: &mut Position, play: Move) -> Result<(), MoveError> {
    let size = position.size();
    match play {
        Move::Pass => position.set_to_move(position.to_move().opponent()),
        Move::Place(point) if position.is_empty(point) => position.place(point),
        Move::Place(point) if size.contains(point) => return Err(MoveError::Occupied(point)),
        Move::Place(point) => return Err(MoveError::OffBoard { point, size }),
    }
    Ok(())
}
