//! Flags and values that several commands share.

#[allow(dead_code, reason = "for the commands that take a time")]
mod duration;
mod position;
mod record;
mod variant;

#[allow(unused_imports, reason = "for the commands that take a time")]
pub(crate) use duration::duration;
pub(crate) use position::PositionArgs;
pub(crate) use record::{Chosen, RecordArgs};
pub(crate) use variant::VariantArgs;
