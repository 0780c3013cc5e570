//! A Python function or an opponent, as a player that Ctrl-C can stop.

use std::error::Error;

use narabe::{Limit, Move, Player};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::opponent::Opponent;
use crate::points::read_move;

pub(crate) enum Chooser {
    Opponent(Box<narabe::Opponent>),
    /// A `FunctionPlayer` of `narabe/_players.py`.
    Function {
        player: Py<PyAny>,
        name: String,
    },
}

impl Chooser {
    pub(crate) fn of(player: Bound<'_, PyAny>) -> PyResult<Chooser> {
        Ok(match player.cast::<Opponent>() {
            Ok(opponent) => Chooser::Opponent(opponent.get().fresh().into()),
            Err(_) => {
                let name = player.getattr("name")?.extract()?;
                Chooser::Function { player: player.unbind(), name }
            }
        })
    }

    pub(crate) fn until(self, interrupt: &Interrupt) -> PythonPlayer {
        PythonPlayer { chooser: self, interrupt: interrupt.clone(), game_number: 0 }
    }
}

pub(crate) struct PythonPlayer {
    chooser: Chooser,
    interrupt: Interrupt,
    game_number: u64,
}

impl PythonPlayer {
    /// The function gets a game of its own, so that nothing it does to that reaches the referee.
    fn call(&self, player: &Bound<'_, PyAny>, game: &narabe::Game) -> Result<Move, String> {
        let answer =
            player.getattr("function").and_then(|it| it.call1((Game::from(game.clone()),)));
        answer.and_then(|answer| read_move(&answer)).map_err(|exception| {
            self.describe(player, exception).unwrap_or_else(|ending| {
                self.interrupt.raise(ending);
                "it was interrupted".to_owned()
            })
        })
    }

    /// A failure in words. `KeyboardInterrupt` and `SystemExit` are none, and are passed on.
    fn describe(&self, player: &Bound<'_, PyAny>, exception: PyErr) -> PyResult<String> {
        if !exception.is_instance_of::<PyException>(player.py()) {
            return Err(exception);
        }
        let exception = exception.into_value(player.py());
        player.call_method1("failed", (self.game_number, exception))?.extract()
    }
}

impl Player for PythonPlayer {
    fn choose(&mut self, game: &narabe::Game, limit: Limit) -> Result<Move, Box<dyn Error>> {
        Ok(match self.chooser {
            Chooser::Opponent(ref mut opponent) => {
                opponent.choose_until(game, limit, &self.interrupt.restarted())?
            }
            Chooser::Function { ref player, .. } => {
                Python::attach(|py| self.call(player.bind(py), game))?
            }
        })
    }

    fn name(&self) -> String {
        match &self.chooser {
            Chooser::Opponent(opponent) => opponent.name(),
            Chooser::Function { name, .. } => name.clone(),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.game_number += 1;
        if let Chooser::Opponent(opponent) = &mut self.chooser {
            opponent.new_game(seed);
        }
    }
}
