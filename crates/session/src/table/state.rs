//! Where a game stands after some steps, and what each step does to that.

use narabe_records::{Ending, GameResult};
use narabe_rules::opening::{Action, Choice, Opening};
use narabe_rules::{Game, Move, Position, Side};

use super::{Seat, Setup, Step, TableError};
use narabe_players::Opponent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    /// The moves since the last edit.
    pub(super) game: Game,
    /// Present until it is over.
    pub(super) opening: Option<Opening>,
    /// Who holds Black now.
    pub(super) black: Seat,
    /// A resignation or a loss on time.
    conceded: Option<GameResult>,
}

impl State {
    /// Before the first step, and so before the moves of the set-up's game.
    pub(super) fn start(setup: &Setup) -> Result<State, TableError> {
        let variant = setup.start.variant();
        let opening = Some(Opening::new(setup.opening, variant)?).filter(|o| !o.is_over());
        if opening.is_some() && *setup.start.position() != Position::new(variant) {
            return Err(TableError::OpeningNeedsEmptyBoard);
        }
        Ok(State {
            game: Game::from_position(setup.start.start().clone())?,
            opening,
            black: if setup.host_side == Side::Black { Seat::Host } else { Seat::Guest },
            conceded: None,
        })
    }

    pub(super) fn result(&self) -> Option<GameResult> {
        self.conceded.or_else(|| self.game.outcome().map(GameResult::from))
    }

    pub(super) fn side_of(&self, seat: Seat) -> Side {
        if seat == self.black { Side::Black } else { Side::White }
    }

    pub(super) fn seat_of(&self, side: Side) -> Seat {
        if side == Side::Black { self.black } else { self.black.other() }
    }

    /// Who acts next, or would if the game went on.
    pub(super) fn actor(&self) -> Seat {
        let in_opening = self.opening.as_ref().map(|opening| opening.side_of(opening.actor()));
        self.seat_of(in_opening.unwrap_or(self.game.to_move()))
    }

    /// Who would take `step`: the actor, or the person who steps in.
    pub(super) fn taker(&self, setup: &Setup, step: Step) -> Seat {
        let actor = self.actor();
        let is_actors = matches!(step, Step::Play(_) | Step::Open(_) | Step::OutOfTime);
        if is_actors || setup.sitter(actor) == Opponent::Human { actor } else { actor.other() }
    }

    /// Takes a step. A refused step changes nothing.
    pub(super) fn take(&mut self, taker: Seat, step: Step) -> Result<(), TableError> {
        // An edit that made a winning row by mistake can be mended by another.
        let is_edit = matches!(step, Step::Edit(..) | Step::GiveTurn(_));
        if self.conceded.is_some() || (self.game.outcome().is_some() && !is_edit) {
            return Err(TableError::Over);
        }
        let winner = self.side_of(taker.other());
        match step {
            Step::Play(turn) => self.play(turn)?,
            Step::Open(action) => self.open(action)?,
            Step::Edit(point, None) if self.game.position().is_empty(point) => {
                return Err(TableError::NoStone(point));
            }
            Step::Edit(point, stone) => {
                let mut position = self.game.position().clone();
                position.set(point, stone)?;
                self.go_on_from(position)?;
            }
            Step::GiveTurn(side) => {
                let mut position = self.game.position().clone();
                position.set_to_move(side);
                self.go_on_from(position)?;
            }
            Step::SwapSides => self.black = self.black.other(),
            Step::Resign => self.conceded = Some(GameResult::Win(winner, Ending::Resignation)),
            Step::OutOfTime => self.conceded = Some(GameResult::Win(winner, Ending::Time)),
        }
        Ok(())
    }

    fn play(&mut self, turn: Move) -> Result<(), TableError> {
        match (&self.opening, turn) {
            (Some(opening), Move::Place(point)) => self.open(opening.action_at(point)),
            (Some(_), Move::Pass) => Err(narabe_rules::MoveError::EarlyPass.into()),
            // Omok has no passes, yet all its empty points may be forbidden.
            (None, Move::Pass) if self.game.position().legal_points().next().is_none() => {
                Ok(self.game.play_on(turn)?)
            }
            (None, _) => Ok(self.game.play(turn)?),
        }
    }

    fn open(&mut self, action: Action) -> Result<(), TableError> {
        let opening = self.opening.as_mut().ok_or(TableError::NoOpening)?;
        opening.act_as_recorded(action)?;
        self.game = opening.game().clone();
        if action == Action::Choose(Choice::Swap) {
            self.black = self.black.other();
        }
        self.opening.take_if(|opening| opening.is_over());
        Ok(())
    }

    fn go_on_from(&mut self, position: Position) -> Result<(), TableError> {
        if self.opening.is_some() {
            return Err(TableError::EditInOpening);
        }
        self.game = Game::from_position(position)?;
        Ok(())
    }
}
