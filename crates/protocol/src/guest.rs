//! Another program's player in the engine's seat.

use std::io::{self, Read};
use std::iter;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use narabe_engine::{Network, Timer};
use narabe_rules::{Game, Move, MoveError, Point, Rule};

use crate::command::ProtocolError;
use crate::input;
use crate::session::ProtocolSession;

/// How often a wait for the next command looks whether it is to end.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A player that chooses the moves in place of the engine.
pub trait Guest {
    /// Its name, for `ABOUT` and for errors.
    fn name(&self) -> String;

    /// Told at `START` and `RESTART`.
    fn new_game(&mut self);

    /// Its move in a game that is not over, or why it has none. It should take about `time`.
    fn choose(&mut self, game: &Game, time: Duration) -> Result<Move, String>;
}

/// As [`serve`](crate::serve), with a guest to choose the moves. It also ends when `stop` is stopped.
pub fn serve_guest(
    input: impl Read + Send + 'static,
    guest: Box<dyn Guest>,
    stop: &dyn Timer,
) -> io::Result<()> {
    let queue = input::listen(input)?;
    let mut session = ProtocolSession::new(Network::default());
    session.guest = Some(guest);
    session.serve(iter::from_fn(|| {
        while !stop.stopped() {
            match queue.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }));
    Ok(())
}

/// The guest's point. It may pass only where no point is legal, and then there is none.
pub(crate) fn ask(
    guest: &mut dyn Guest,
    game: &Game,
    time: Duration,
) -> Result<Option<Point>, ProtocolError> {
    if let Some(outcome) = game.outcome() {
        return Err(ProtocolError(format!("the game is over: {outcome}")));
    }
    let answer = guest.choose(game, time);
    let blame = |what: String| {
        let said = format!("move {}: {} {what}", game.position().stone_count() + 1, guest.name());
        ProtocolError(said.replace(char::is_control, " "))
    };
    let turn = answer.map_err(|why| blame(format!("failed: {why}")))?;
    match (turn, game.check(turn)) {
        (Move::Pass, _) if game.position().legal_points().next().is_none() => Ok(None),
        (Move::Pass, _) => Err(blame("passed, and the protocol has no pass".into())),
        (_, Ok(())) => Ok(turn.point()),
        // A foul is a move, which the manager judges.
        (_, Err(MoveError::Forbidden { .. })) if game.variant().rule() == Rule::Renju => {
            Ok(turn.point())
        }
        (_, Err(why)) => Err(blame(format!("broke the rules: {why}"))),
    }
}
