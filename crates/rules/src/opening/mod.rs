//! Opening rules, as one state machine that every front end drives.
//!
//! ```
//! use narabe_rules::opening::{Action, Choice, Opening, OpeningRule, Role};
//! use narabe_rules::{Side, Variant};
//!
//! let mut opening = Opening::replay(OpeningRule::Swap2, Variant::GOMOKU, "h8 i9 k6")?;
//! assert_eq!(opening.actor(), Role::Other);
//! opening.act(Action::Choose(Choice::Swap))?;
//! assert!(opening.is_over());
//! assert_eq!(opening.side_of(Role::Other), Side::Black);
//! assert_eq!(opening.transcript(), "h8 i9 k6 swap");
//! # Ok::<(), narabe_rules::opening::OpeningError>(())
//! ```

mod action;
mod alike;
mod ask;
mod error;
mod named;
mod rule;
mod script;
mod state;
mod words;

pub use action::{Action, Choice};
pub use alike::distinct_offers;
pub use ask::{Ask, Role, Zone};
pub use error::OpeningError;
pub use named::NamedOpening;
pub use rule::OpeningRule;
pub use state::Opening;
