//! Studies: records that have a name, are saved as they are edited, and remember their changes.

pub(crate) mod backup;
mod document;
mod file;
pub(crate) mod format;
pub(crate) mod names;
mod shelf;
pub(crate) mod trail;

pub(crate) use document::{Direction, Document};
pub(crate) use shelf::{Handle, Shelf};
