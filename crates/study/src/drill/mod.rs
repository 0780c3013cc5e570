//! What a drill is made of: the lines to learn, and when each position is to be asked again.

mod repertoire;
mod schedule;

pub use repertoire::Repertoire;
pub use schedule::{Answer, Schedule};
