//! What every front end of narabe shares: opponents, the game at the table, and saved games.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! A [`Table`] is a game between two seats. It does no I/O, starts no thread and reads no clock.
//! When a computer is to act, it gives a [`Question`], which a [`Computer`] answers on any thread.
//! A [`Sitting`] is a table whose games go to a [`Store`] as they are played.
//!
//! ```
//! use narabe_engine::Stopwatch;
//! use narabe_rules::{Game, Variant};
//! use narabe_players::{Computer, ThinkLimits};
//! use narabe_session::{Setup, Table};
//!
//! let setup = Setup::new(Game::new(Variant::TIC_TAC_TOE), "minimax:9".parse()?);
//! let mut table = Table::new(setup)?;
//! table.act(table.read("a1")?)?;
//!
//! let question = table.question(&ThinkLimits::default()).expect("minimax is to move");
//! let answer = question.answer(&mut Computer::default(), &Stopwatch::start(), &mut |_| {});
//! table.accept(&answer)?;
//! assert_eq!(table.game().moves()[1].to_string(), "b2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod messages;
mod notebook;
mod sitting;
mod store;
mod table;

pub use notebook::{Notebook, NotebookError, Pages, Standing};
pub use sitting::Sitting;
pub use store::{Listing, SavedGame, Store, StoreError};
pub use table::{Answer, Question, Seat, Setup, Step, Table, TableError, transcript};
