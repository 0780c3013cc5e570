//! The measured strength of the engine's levels at each game.
//!
//! `docs/reference/strength.md` gives the matches and the fit. A change in how a level plays needs
//! them to be played again.

use std::ops::RangeInclusive;

use narabe_players::{Method, Player};
use narabe_rules::Variant;

/// The levels of the engine that are rated at one game. Level 10 is not, as it grows with its time.
#[derive(Debug, PartialEq, Eq)]
pub struct Ladder {
    /// The game's name.
    pub game: &'static str,
    /// Each level's Elo rating, from level 1, which is set at 600.
    ratings: &'static [u16],
    /// The Elo points that the first move is worth at level 1, and what each level adds to that.
    first_move: (i16, i16),
}

/// Who has the better of the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The person moves first.
    First,
    /// The computer does.
    Second,
    /// An opening rule is there to make the sides even.
    Even,
}

/// A smaller board than this has more draws, and the levels are nearer each other.
const SHORTEST_RATED_SIDE: usize = 13;

impl Ladder {
    /// One for each game.
    #[rustfmt::skip]
    pub const ALL: &[Ladder] = &[
        Ladder { game: "gomoku", ratings: &[600, 860, 1060, 1355, 1750, 2110, 2410, 2625, 2805], first_move: (195, 34) },
        Ladder { game: "standard", ratings: &[600, 850, 1145, 1365, 1680, 2025, 2340, 2555, 2740], first_move: (148, 56) },
        Ladder { game: "renju", ratings: &[600, 885, 1115, 1310, 1610, 1905, 2065, 2280, 2460], first_move: (197, 14) },
        Ladder { game: "caro", ratings: &[600, 885, 1160, 1345, 1555, 1775, 2065, 2280, 2460], first_move: (73, 42) },
        Ladder { game: "caro-overlines", ratings: &[600, 865, 1125, 1320, 1540, 1745, 2025, 2240, 2420], first_move: (49, 50) },
        Ladder { game: "omok", ratings: &[600, 860, 1160, 1350, 1645, 1920, 2045, 2260, 2440], first_move: (94, 63) },
        Ladder { game: "tictactoe", ratings: &[600, 690, 750, 770, 775], first_move: (55, 0) },
    ];

    /// The ladder of the game that this is a variant of.
    pub fn of(variant: Variant) -> &'static Ladder {
        Ladder::named(variant.name()).unwrap_or(&Ladder::ALL[0])
    }

    pub(super) fn named(game: &str) -> Option<&'static Ladder> {
        Ladder::ALL.iter().find(|ladder| ladder.game == game)
    }

    /// Whether a variant is near enough to the one that was measured.
    pub(crate) fn covers(variant: Variant) -> bool {
        let side = variant.size().width().min(variant.size().height());
        variant == Variant::TIC_TAC_TOE || (variant.connect() == 5 && side >= SHORTEST_RATED_SIDE)
    }

    /// Its levels of the engine.
    pub fn levels(&self) -> RangeInclusive<u8> {
        1..=self.ratings.len() as u8
    }

    /// The level of a player that is rated.
    pub(crate) fn level_of(player: Player) -> Option<u8> {
        let is_rated = player.method() == Method::Engine && player != Method::Engine.strongest();
        is_rated.then_some(player.level())
    }

    /// The engine at a level.
    pub fn player(level: u8) -> Player {
        Method::Engine
            .players()
            .find(|it| it.level() == level)
            .unwrap_or(Method::Engine.strongest())
    }

    /// The rating at which a person scores a half against a level, from this start. Tic-tac-toe's
    /// ladder is short, since the levels above its last never lose either.
    pub fn strength(&self, level: u8, start: Start) -> f64 {
        let index = usize::from(level).clamp(1, self.ratings.len()) - 1;
        let first_move = self.first_move.0 + self.first_move.1 * index as i16;
        let edge = match start {
            Start::First => -first_move,
            Start::Second => first_move,
            Start::Even => 0,
        };
        f64::from(self.ratings[index]) + f64::from(edge)
    }
}
