//! Players of a program's own.

use std::any::{Any, type_name};
use std::error::Error as StdError;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use narabe_engine::{Stopwatch, Timer};

use crate::{Error, Game, Limit, Move};

/// Whatever chooses moves: an [`Opponent`](crate::Opponent), a function from a game to a point or a
/// move, or a type of your own.
///
/// ```
/// use narabe::{Game, Limit, Move, Player};
///
/// struct LastFree;
///
/// impl Player for LastFree {
///     fn choose(&mut self, game: &Game, _: Limit) -> Result<Move, Box<dyn std::error::Error>> {
///         Ok(game.legal_points().pop().ok_or("no point is legal")?.into())
///     }
/// }
/// assert_eq!(LastFree.name(), "LastFree");
/// ```
pub trait Player {
    /// Its move in a game that is not over. The limit is advice, and is not enforced.
    /// An error, a panic or an illegal move loses the game.
    fn choose(&mut self, game: &Game, limit: Limit) -> Result<Move, Box<dyn StdError>>;

    /// What results call it. Unless it says otherwise, that is the name of its type or function.
    fn name(&self) -> String {
        let path = type_name::<Self>().split('<').next().unwrap_or_default();
        let name = path.rsplit("::").next().filter(|name| !name.contains(['{', ' ']));
        name.unwrap_or("player").to_owned()
    }

    /// Told before each game. A player that draws its chances from `seed` makes a match repeatable.
    fn new_game(&mut self, seed: u64) {
        let _ = seed;
    }
}

impl<F: FnMut(&Game) -> M, M: Into<Move>> Player for F {
    fn choose(&mut self, game: &Game, _: Limit) -> Result<Move, Box<dyn StdError>> {
        Ok(self(game).into())
    }
}

/// A player's move, or its error or panic in words.
pub(crate) fn ask(
    player: &mut dyn Player,
    game: &narabe_rules::Game,
    limit: Limit,
) -> Result<Move, String> {
    let game = Game(game.clone());
    match catch_unwind(AssertUnwindSafe(|| player.choose(&game, limit))) {
        Ok(answer) => answer.map_err(|why| why.to_string()),
        Err(panic) => Err(format!("a panic: {}", panic_message(&*panic))),
    }
}

fn panic_message(panic: &dyn Any) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// Makes the program an engine: the player speaks the Gomocup protocol on standard input and
/// output, until `END` or the end of the input. A player's failure is answered with `ERROR`.
///
/// The player must not print to standard output. If that is closed, the process ends.
pub fn run_engine(player: impl Player + 'static) -> Result<(), Error> {
    run_engine_until(player, &Stopwatch::start())
}

#[doc(hidden)]
pub fn run_engine_until(player: impl Player + 'static, stop: &dyn Timer) -> Result<(), Error> {
    narabe_protocol::serve_guest(io::stdin(), Box::new(ProtocolGuest(player)), stop)
        .map_err(|why| Error::at("cannot start a thread", why))
}

struct ProtocolGuest<P>(P);

impl<P: Player> narabe_protocol::Guest for ProtocolGuest<P> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn new_game(&mut self) {
        self.0.new_game(fastrand::u64(..));
    }

    fn choose(&mut self, game: &narabe_rules::Game, time: Duration) -> Result<Move, String> {
        ask(&mut self.0, game, Limit::Time(time))
    }
}
