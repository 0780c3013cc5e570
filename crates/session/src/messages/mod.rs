//! The messages between a page and the program, and the [`Session`] that answers them.
//!
//! A session knows nothing of the transport. It starts no thread and reads no clock: its host
//! hands it each [`Input`] with the time, and carries out the [`HostAction`]s that it gets back.
//! The messages are JSON text, which `docs/reference/messages.md` describes.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//!
//! use narabe_session::MemoryStorage;
//! use narabe_session::messages::{HostAction, Hub, Input, Session};
//!
//! let mut session = Session::new(Hub::new(Arc::new(MemoryStorage::default())));
//! let actions = session.handle(Input::Message(r#"{"id": 1, "type": "hello"}"#), Duration::ZERO);
//! assert!(matches!(&actions[..], [HostAction::Send(reply)] if reply.contains("minimax")));
//! ```
//!
//! Imports point one way. Each topic's file holds its types and gives them back; `request` and
//! `event` gather those types; `job` runs the slow ones; and `session` routes.

mod analysis;
mod backup;
mod catalogue;
mod change;
mod database;
#[cfg(test)]
mod declarations;
mod drill;
mod edits;
mod event;
mod files;
mod games;
mod hub;
mod job;
mod lane;
mod lessons;
mod marks;
mod methods;
mod named;
mod outcome;
mod phrase;
mod place;
mod play;
mod puzzles;
mod query;
mod rating;
mod recall;
mod refusal;
mod request;
mod review;
mod session;
mod setup;
mod source;
mod stepping;
mod studies;
mod study;
mod summary;
mod table_view;
mod threats;
mod tree;
mod why;
mod wire;

pub use hub::Hub;
pub use job::{Job, JobReport, Worker};
pub use lane::Lane;
pub use request::LONGEST_MESSAGE;
pub use session::{HostAction, Input, Session};
