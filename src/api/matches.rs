//! Matches between two players.

use std::fmt;

use narabe_arena::{
    Balancer, Book, Entrant, EntrantKind, Guest, MatchPlan, MatchStart, Standings, Winner,
    play_guests,
};
use narabe_engine::{Stopwatch, Timer};
use narabe_players::Tally;

use super::player::ask;
use crate::{Error, Game, Limit, Move, Player, Side, Variant};

/// Games between two players, under the referee of `narabe match`. They are played one after
/// another on the calling thread, and the first player has Black in the odd ones.
///
/// ```
/// use narabe::{Game, Match, Opponent, Variant};
///
/// let mut first_free = |game: &Game| game.legal_points()[0];
/// let mut minimax = Opponent::minimax(9)?;
/// let result = Match::new(Variant::TIC_TAC_TOE).games(4).play(&mut first_free, &mut minimax)?;
/// assert_eq!((result.wins, result.losses, result.draws), (0, 4, 0));
/// # Ok::<(), narabe::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    plan: MatchPlan,
    limit: Limit,
}

impl Match {
    /// Ten games from the empty board, with a second for each move.
    pub fn new(variant: Variant) -> Match {
        Match { plan: MatchPlan::new(variant, Vec::new()), limit: Limit::seconds(1) }.games(10)
    }

    /// So many games, from 1 to 1,000,000.
    pub fn games(mut self, games: u64) -> Match {
        self.plan.games = games;
        self
    }

    /// The limit that the players are given for each move. Nobody loses on time.
    pub fn limit(self, limit: Limit) -> Match {
        Match { limit, ..self }
    }

    /// Decides the balanced openings and the players' seeds. It is 0 unless given.
    pub fn seed(mut self, seed: u64) -> Match {
        self.plan.seed = seed;
        self
    }

    /// Starts each pair of games from the next line of a text, such as `h8 i9`.
    pub fn openings(mut self, lines: &str) -> Result<Match, Error> {
        let book = Book::parse(lines, self.plan.variant);
        self.plan.start = MatchStart::Book(book.map_err(|why| Error::at("the openings", why))?);
        Ok(self)
    }

    /// Starts each pair of games from a new opening that the engine finds even.
    pub fn balanced_openings(mut self) -> Match {
        self.plan.start = MatchStart::Balanced(Balancer::default());
        self
    }

    /// Plays the games. A player's failure loses a game, and is no error.
    pub fn play(
        &self,
        first: &mut dyn Player,
        second: &mut dyn Player,
    ) -> Result<MatchResult, Error> {
        self.play_until(first, second, &Stopwatch::start())
    }

    #[doc(hidden)]
    pub fn play_until(
        &self,
        first: &mut dyn Player,
        second: &mut dyn Player,
        stop: &dyn Timer,
    ) -> Result<MatchResult, Error> {
        let mut names = [first.name(), second.name()];
        if names[0] == names[1] {
            names = [1, 2].map(|place| format!("{}#{place}", names[0]));
        }
        let mut plan = self.plan.clone();
        plan.entrants = names.clone().map(|name| Entrant::new(name, EntrantKind::Guest)).into();
        if let MatchStart::Balanced(balancer) = &mut plan.start {
            balancer.seed = plan.seed;
        }
        let mut standings = Standings::new(&plan).map_err(Error::new)?;
        let mut first = MatchGuest { player: first, limit: self.limit };
        let mut second = MatchGuest { player: second, limit: self.limit };
        play_guests(&mut standings, [&mut first, &mut second], stop).map_err(Error::new)?;
        let Tally { wins, losses, draws } = standings.players()[0].tally;
        let games = standings.games().iter().map(|game| MatchGame::of(game, plan.variant));
        Ok(MatchResult { players: names, wins, losses, draws, games: games.collect() })
    }
}

struct MatchGuest<'a> {
    player: &'a mut dyn Player,
    limit: Limit,
}

impl Guest for MatchGuest<'_> {
    fn new_game(&mut self, seed: u64) {
        self.player.new_game(seed);
    }

    fn choose(&mut self, game: &narabe_rules::Game) -> Result<Move, String> {
        ask(self.player, game, self.limit)
    }
}

/// How a match went for the first player. It is written as the score, and a line for each forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The first player's name and the second's. Equal names get `#1` and `#2`.
    pub players: [String; 2],
    /// The games that the first player won.
    pub wins: u64,
    /// Those that it lost.
    pub losses: u64,
    /// Those that nobody won.
    pub draws: u64,
    /// Every game, in order.
    pub games: Vec<MatchGame>,
}

impl fmt::Display for MatchResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &MatchResult { players: [ref first, ref second], wins, losses, draws, .. } = self;
        write!(f, "{first} against {second}: {}", Tally { wins, losses, draws })?;
        let mut forfeits = self.games.iter().filter_map(|game| game.forfeit.as_ref());
        forfeits.try_for_each(|forfeit| write!(f, "\n{forfeit}"))
    }
}

/// One game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchGame {
    /// The name of the player who had Black.
    pub black: String,
    /// The other's.
    pub white: String,
    /// Who won; `None` is a draw.
    pub winner: Option<Side>,
    /// The moves. After a forfeit, this is the game as the loser was given it.
    pub game: Game,
    /// Where and how the loser failed, if it did: `game 3, move 7: mine broke the rules: h8 is occupied`.
    pub forfeit: Option<String>,
}

impl MatchGame {
    fn of(played: &narabe_arena::MatchGame, variant: Variant) -> MatchGame {
        let mut game = Game::new(variant);
        for &turn in &played.moves {
            game.0.play_on(turn).expect("the referee took this move");
        }
        let place = format!("game {}, move {}", played.number, played.moves.len() + 1);
        MatchGame {
            black: played.black.clone(),
            white: played.white.clone(),
            winner: match played.result {
                Winner::Black => Some(Side::Black),
                Winner::White => Some(Side::White),
                Winner::Nobody => None,
            },
            game,
            forfeit: played.reason.is_forfeit().then(|| format!("{place}: {}", played.detail)),
        }
    }
}
