//! The one game flow behind every front end of narabe, its puzzle trainer, and the page's messages.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! Nothing here opens a file, starts a thread or reads a clock. A [`Table`] is a game between two
//! seats. A [`GameFlow`] runs it in time: it starts the clocks, asks the computer, and saves to a
//! [`Storage`]. The computer's turn is a [`Question`], which is answered on any thread.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//!
//! use narabe_players::{Computer, Stopwatch};
//! use narabe_rules::{Game, Variant};
//! use narabe_session::{GameCommand, GameFlow, MemoryStorage, Setup, Table};
//!
//! let setup = Setup::new(Game::new(Variant::TIC_TAC_TOE), "minimax:9".parse()?);
//! let mut flow = GameFlow::new(Table::new(setup)?, Arc::new(MemoryStorage::default()));
//! flow.proceed(Duration::ZERO);
//! flow.apply(GameCommand::Step(flow.table().read("a1")?), Duration::ZERO)?;
//!
//! let now = flow.alarm().expect("minimax is to move");
//! let question = flow.take_question(now).expect("its pause is over");
//! flow.accept(&question.answer(&mut Computer::default(), &Stopwatch::start(), &mut |_| {}), now);
//! assert_eq!(flow.table().game().moves()[1].to_string(), "b2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis_log;
mod backup;
mod course;
pub mod database;
mod drill;
mod flow;
pub mod messages;
pub mod methods;
mod puzzles;
mod rating;
mod storage;
mod studies;
mod table;

pub use analysis_log::{read_analysis, store_analysis};
pub use backup::{Backup, Restored};
pub use course::{Course, LessonStanding, OpenLesson};
pub use drill::{Drill, DrillMove, DrillStanding, DrillState};
pub use flow::{FlowOptions, GameCommand, GameFlow};
pub use puzzles::{PuzzleFeedback, PuzzleFilter, PuzzleLog, PuzzleStanding, Trainer};
pub use rating::{GameScore, Ladder, RatedGame, Rating, Ratings, Start};
pub use storage::{
    GameList, GameQuery, GameSummary, Journal, ListedGame, ListedStudy, Matchup, MemoryStorage,
    SavedGame, Stage, Stamp, Storage, StorageError, StoredStudy, StudyStorage, StudyWrite,
};
pub use table::{Answer, Origin, Question, Recollection, Seat, Setup, Step, Table, TableError};
