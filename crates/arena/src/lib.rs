//! Matches for narabe: outside engines, schedules and statistics.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! A [`MatchPlan`] says who plays what. A [`Runner`] plays its games into [`Standings`], and a
//! [`MatchJournal`] keeps them, so that an interrupted match can go on. A program's own players
//! meet by [`play_guests`].

#![cfg_attr(not(feature = "runner"), allow(dead_code, reason = "the runner uses it"))]

mod adjudication;
#[cfg(feature = "runner")]
mod archive;
mod balancer;
mod book;
#[cfg(feature = "runner")]
mod built_in;
mod clock;
mod competitor;
mod entrant;
mod error;
mod game;
mod guest;
#[cfg(feature = "runner")]
mod journal;
#[cfg(feature = "runner")]
mod locked_file;
mod network_file;
#[cfg(feature = "runner")]
mod outside;
mod plan;
mod referee;
mod reported_score;
#[cfg(feature = "runner")]
mod runner;
mod standings;
mod starts;
mod stats;

pub use adjudication::{Adjudication, AdjudicationRule};
#[cfg(feature = "runner")]
pub use archive::GameArchive;
pub use balancer::Balancer;
pub use book::Book;
pub use entrant::{Entrant, EntrantKind, EntrantLimits, Program};
pub use error::MatchError;
pub use game::{MatchGame, MoveStats, Termination, Usage, Winner};
pub use guest::{Guest, play_guests};
#[cfg(feature = "runner")]
pub use journal::MatchJournal;
pub use network_file::NetworkFile;
#[cfg(feature = "runner")]
pub use outside::{EnginePool, ProtocolLog};
pub use plan::{Fixture, MatchPlan, TournamentFormat};
pub use reported_score::ReportedScore;
#[cfg(feature = "runner")]
pub use runner::{RemoteHost, Runner};
pub use standings::{Encounter, Performance, Results, Standings};
pub use starts::MatchStart;
pub use stats::{Elo, Hypothesis, Pentanomial, Sprt};
