//! The messages between a page and the table, and the [`Session`] that answers them.
//!
//! A session knows nothing of the transport. It starts no thread and reads no clock: its host
//! hands it each [`Input`] with the time, and carries out the [`Effect`]s that it gets back. The
//! messages are JSON text, which `docs/reference/messages.md` describes.
//!
//! ```
//! use std::time::Duration;
//!
//! use narabe_session::Store;
//! use narabe_session::messages::{Effect, Input, Session};
//!
//! let mut session = Session::new(Store::of_user());
//! let effects = session.handle(Input::Message(r#"{"id": 1, "type": "hello"}"#), Duration::ZERO);
//! assert!(matches!(&effects[..], [Effect::Send(reply)] if reply.contains("minimax")));
//! ```

mod analysis;
mod catalogue;
#[cfg(test)]
mod declarations;
mod event;
mod files;
mod games;
mod job;
mod marks;
mod named;
mod place;
mod play;
mod refusal;
mod request;
mod review;
mod session;
mod study;
mod table_view;
mod threats;
mod trainer;
mod tree;
mod why;

pub use job::{Job, Lane, Note, Workshop};
pub use session::{Effect, Input, Session};

/// The bytes of the longest message, which is a file to open. A host should read no more.
pub const LONGEST_MESSAGE: usize = files::LARGEST_FILE / 3 * 4 + 4096;
