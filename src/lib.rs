//! N-in-a-row against the computer, from tic-tac-toe to gomoku, renju and caro.
//!
//! What is documented here keeps working in every later release. The crates behind it, named
//! `narabe-*`, promise nothing. Explanations and messages are for people, and may be reworded.
//!
//! # Play a game
//!
//! ```
//! use narabe::{Game, Limit, Opponent, Variant};
//!
//! let mut game = Game::new(Variant::TIC_TAC_TOE);
//! let mut minimax = Opponent::minimax(9)?;
//! while game.outcome().is_none() {
//!     let thought = minimax.think(&game, Limit::seconds(60))?;
//!     game.play(thought.best())?;
//! }
//! assert_eq!(game.outcome().map(|outcome| outcome.winner()), Some(None), "a draw");
//! # Ok::<(), narabe::Error>(())
//! ```
//!
//! # Ask an opponent why
//!
//! ```
//! use narabe::{Game, Limit, Opponent, Variant};
//!
//! let game = Game::from_moves(Variant::GOMOKU, "h8 g8 i8 a1 j8 a15 k8")?;
//! let thought = Opponent::experience(2)?.think(&game, Limit::seconds(1))?;
//! assert_eq!(thought.best().to_string(), "l8");
//! assert!(thought.why().contains("l8"));
//! println!("{}", thought.why());
//! # Ok::<(), narabe::Error>(())
//! ```
//!
//! # Write a player
//!
//! ```
//! use narabe::{Game, Match, Opponent, Variant};
//!
//! let mut last_free = |game: &Game| game.legal_points().pop().expect("the game is not over");
//! let result = Match::new(Variant::GOMOKU).play(&mut Opponent::wintable(), &mut last_free)?;
//! assert_eq!(result.wins, 10);
//! # Ok::<(), narabe::Error>(())
//! ```
//!
//! # Solve
//!
//! ```
//! use narabe::{By, Game, Limit, Side, Variant, Verdict, solve};
//!
//! let mut game = Game::set_up(Variant::GOMOKU, "e8 f8 g8 h6 h7", "d8", Side::Black)?;
//! let solution = solve(&game, By::Fours, Limit::Nodes(100_000))?;
//! assert_eq!(solution.verdict, Verdict::Win);
//!
//! for turn in solution.line {
//!     game.play(turn)?;
//! }
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Side::Black));
//! # Ok::<(), narabe::Error>(())
//! ```
//!
//! # Read a record
//!
//! ```
//! use narabe::{Record, Rule, Side};
//!
//! let file = b"(;GM[4]SZ[15]RU[Renju]PB[engine:5];B[hh](;W[ig];B[jf])(;W[hg]))";
//! let record = Record::read(file)?.remove(0)?;
//! assert_eq!(record.player(Side::Black), Some("engine:5"));
//! assert_eq!(record.lines().count(), 2);
//!
//! let game = record.game()?;
//! assert_eq!((game.variant().rule(), game.moves().len()), (Rule::Renju, 3));
//! # Ok::<(), narabe::Error>(())
//! ```

mod api;
#[doc(hidden)]
pub mod text;

pub use api::error::Error;
pub use api::game::Game;
pub use api::limit::Limit;
pub use api::matches::{Match, MatchGame, MatchResult};
pub use api::opponent::{Opponent, Thought};
pub use api::player::{Player, run_engine};
pub use api::record::Record;
pub use api::solve::solve;
// Hidden items serve the programs and the Python package, and are no promise.
#[doc(hidden)]
pub use api::{player::run_engine_until, solve::solve_until, solve::usual_proof};
#[doc(inline)]
pub use narabe_rules::{
    Foul, Move, MoveError, NotationError, Outcome, Point, Rule, Side, Size, Variant, VariantError,
};
#[doc(inline)]
pub use narabe_study::{By, Solution, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/library.md")]
struct Manual;
