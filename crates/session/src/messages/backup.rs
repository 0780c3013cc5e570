//! A backup that a page saves or restores.

use std::collections::BTreeMap;

use super::event::Event;
use super::files;
use super::refusal::{Cause, Refusal};
use crate::{Backup, Storage};

pub(super) fn make(
    storage: &dyn Storage,
    page: BTreeMap<String, String>,
) -> Result<Event, Refusal> {
    let (mut backup, damage) = Backup::of(storage)?;
    backup.page = page;
    Ok(Event::Backup { text: backup.to_json(), damaged: damage.len() })
}

pub(super) fn restore(storage: &dyn Storage, base64: &str) -> Result<Event, Refusal> {
    let backup = Backup::read(&files::decode(base64)?);
    let backup = backup.map_err(|error| Refusal::new(Cause::Unreadable, error))?;
    Ok(Event::Restored { restored: backup.restore(storage)? })
}
