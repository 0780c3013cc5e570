//! The computer's players, and their reasons.

use std::error::Error as StdError;
use std::fmt;
use std::str::FromStr;

use narabe_engine::{Stopwatch, Timer};
use narabe_players::{Computer, Method, Player, ThinkLimits};

use crate::{Error, Game, Limit, Move, Point};

/// A computer player. It uses one thread and no chance, and holds no board, so it can be asked about
/// any game. The engine remembers its searches, which helps it with the later moves of a game.
///
/// As a [`Player`](crate::Player) that is told of a new game, the engine varies its play by the seed.
///
/// It is written and parsed as `engine:5`, `minimax:9`, `experience:2` or `wintable`. A bare name
/// stands for the level that the terminal game starts with.
pub struct Opponent {
    player: Player,
    computer: Computer,
    /// The seeds of its moves in a match.
    random: Option<fastrand::Rng>,
}

impl Opponent {
    /// The tournament engine, from level 1 to full strength at 10.
    pub fn engine(level: u8) -> Result<Opponent, Error> {
        Opponent::at_level(Method::Engine, level)
    }

    /// Minimax, which looks as many plies ahead as its IQ: 1 to 9.
    pub fn minimax(iq: u8) -> Result<Opponent, Error> {
        Opponent::at_level(Method::Minimax, iq)
    }

    /// Experience, which scores each point by rules of thumb, at a level from 1 to 9.
    pub fn experience(level: u8) -> Result<Opponent, Error> {
        Opponent::at_level(Method::Experience, level)
    }

    /// The win table, which counts the stones on every line that could win.
    pub fn wintable() -> Opponent {
        Opponent::new(Method::Wintable.usual())
    }

    fn at_level(method: Method, level: u8) -> Result<Opponent, Error> {
        method.at_level(&level.to_string()).map(Opponent::new).map_err(Error::new)
    }

    fn new(player: Player) -> Opponent {
        Opponent { player, computer: Computer::default(), random: None }
    }

    /// Chooses a legal move for the side to move, however tight the limit. A game that is over is refused.
    pub fn think(&mut self, game: &Game, limit: Limit) -> Result<Thought, Error> {
        self.think_until(game, limit, &Stopwatch::start())
    }

    #[doc(hidden)]
    pub fn think_until(
        &mut self,
        game: &Game,
        limit: Limit,
        timer: &dyn Timer,
    ) -> Result<Thought, Error> {
        self.search(game, limit, None, timer)
    }

    #[doc(hidden)]
    pub fn choose_until(
        &mut self,
        game: &Game,
        limit: Limit,
        timer: &dyn Timer,
    ) -> Result<Move, Error> {
        let seed = self.random.as_mut().map(|random| random.u64(..));
        self.search(game, limit, seed, timer).map(|thought| thought.best())
    }

    /// The time that it gets at the table.
    #[doc(hidden)]
    pub fn usual_limit(&self) -> Limit {
        Limit::Time(self.player.usual_time())
    }

    fn search(
        &mut self,
        game: &Game,
        limit: Limit,
        seed: Option<u64>,
        timer: &dyn Timer,
    ) -> Result<Thought, Error> {
        if let Some(outcome) = game.outcome() {
            return Err(Error::at("the game is over", outcome));
        }
        let mut limits = ThinkLimits { seed, ..ThinkLimits::default() };
        match limit {
            Limit::Time(time) => limits.time = Some(time),
            Limit::Nodes(nodes) if self.player.method() == Method::Engine => {
                limits.nodes = Some(nodes);
            }
            Limit::Nodes(_) => limits.time = Some(self.player.usual_time()),
        }
        let position = game.0.position();
        Ok(Thought(self.computer.think(self.player, position, &limits, timer, &mut |_| {})))
    }
}

impl crate::Player for Opponent {
    fn choose(&mut self, game: &Game, limit: Limit) -> Result<Move, Box<dyn StdError>> {
        Ok(self.choose_until(game, limit, &Stopwatch::start())?)
    }

    fn name(&self) -> String {
        self.to_string()
    }

    fn new_game(&mut self, seed: u64) {
        self.computer.clear();
        self.random = Some(fastrand::Rng::with_seed(seed));
    }
}

impl FromStr for Opponent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Opponent, Error> {
        text.parse().map(Opponent::new).map_err(Error::new)
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.player.fmt(f)
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Opponent({})", self.player)
    }
}

/// An opponent's move, with its reasons.
#[derive(Clone, Debug)]
pub struct Thought(narabe_players::Thought);

impl Thought {
    /// The move. It is a pass only where no point is legal.
    pub fn best(&self) -> Move {
        self.0.best()
    }

    /// The move's score for the side that makes it, on that opponent's own scale.
    pub fn score(&self) -> i32 {
        self.0.score
    }

    /// The move, and the play that is expected after it.
    pub fn line(&self) -> Vec<Move> {
        self.0.line.clone()
    }

    /// The opponent's own explanation, in lines of English.
    pub fn why(&self) -> String {
        self.0.why()
    }

    /// What the opponent makes of any point, if that was empty.
    pub fn why_at(&self, point: Point) -> Option<String> {
        self.0.why_at(point)
    }
}
