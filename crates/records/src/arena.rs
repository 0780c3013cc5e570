//! The notes of all the nodes of a record, packed into one arena.
//!
//! A [`Notes`] takes some 130 bytes and an allocation for each part, and a file can spend as little
//! as two bytes on one. So readers append 12-byte entries here, which are unpacked on demand. A node
//! gets a `Notes` of its own only once it is edited.

use std::borrow::Cow;
use std::iter::successors;
use std::num::NonZeroU32;

use narabe_rules::{Point, Side};

use crate::memory::{self, OutOfMemory};
use crate::notes::{PointSet, SHAPES};
use crate::{Mark, Notes};

/// What one entry says. Comments, labels, names and values come with a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// One more line of the comment.
    Comment,
    /// A mark, by its index in [`SHAPES`].
    Shape(Point, u8),
    Label(Point),
    Stone(Point, Option<Side>),
    ToMove(Option<Side>),
    /// Another property's name. Its values follow.
    Name,
    Value,
}

/// Where a node's notes are: at its last entry, or among the edited ones if the top bit is set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle(NonZeroU32);

impl Handle {
    const EDITED: u32 = 1 << 31;

    fn new(index: usize, flag: u32) -> Option<Handle> {
        let number = u32::try_from(index + 1).ok().filter(|&number| number < Handle::EDITED)?;
        NonZeroU32::new(number | flag).map(Handle)
    }

    fn is_edited(self) -> bool {
        self.0.get() & Handle::EDITED != 0
    }

    fn index(self) -> usize {
        (self.0.get() & !Handle::EDITED) as usize - 1
    }
}

/// A link of a persistent list: it never changes, so nodes may share it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    previous: Option<Handle>,
    /// Where its text ends. It starts where that of the entry before it in the arena ends.
    end: u32,
    note: Note,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arena {
    entries: Vec<Entry>,
    text: String,
    edited: Vec<Notes>,
}

impl Arena {
    /// Adds to the notes at `last`, and gives their new handle.
    pub(crate) fn push(
        &mut self,
        last: Option<Handle>,
        note: Note,
        text: &str,
    ) -> Result<Handle, OutOfMemory> {
        if let Some(handle) = last.filter(|handle| handle.is_edited()) {
            apply(&mut self.edited[handle.index()], note, text);
            return Ok(handle);
        }
        let handle = Handle::new(self.entries.len(), 0).ok_or(OutOfMemory)?;
        let end = u32::try_from(self.text.len() + text.len()).map_err(|_| OutOfMemory)?;
        let room = (self.text.len(), self.text.capacity());
        memory::grow(room, text.len(), |more| self.text.try_reserve_exact(more))?;
        memory::push(&mut self.entries, Entry { previous: last, end, note })?;
        self.text += text;
        Ok(handle)
    }

    /// Of several stones, shapes or labels on one point, the last of each counts.
    pub(crate) fn get(&self, handle: Handle) -> Cow<'_, Notes> {
        if handle.is_edited() {
            return Cow::Borrowed(&self.edited[handle.index()]);
        }
        let mut notes = Notes::default();
        if self.entries[handle.index()].previous.is_none() {
            apply(&mut notes, self.entries[handle.index()].note, self.text(handle));
            return Cow::Owned(notes);
        }
        let [mut shapes, mut labels, mut stones] = [PointSet::default(); 3];
        let counts = |at: &Handle| match self.entries[at.index()].note {
            Note::Shape(point, _) => shapes.insert(point),
            Note::Label(point) => labels.insert(point),
            Note::Stone(point, _) => stones.insert(point),
            _ => true,
        };
        for at in Vec::from_iter(self.backwards(handle).filter(counts)).into_iter().rev() {
            apply(&mut notes, self.entries[at.index()].note, self.text(at));
        }
        Cow::Owned(notes)
    }

    /// Unpacks a node's notes for good.
    pub(crate) fn get_mut(&mut self, slot: &mut Option<Handle>) -> &mut Notes {
        let handle = slot.filter(|handle| handle.is_edited()).unwrap_or_else(|| {
            let notes = slot.map(|packed| self.get(packed).into_owned()).unwrap_or_default();
            self.edited.push(notes);
            Handle::new(self.edited.len() - 1, Handle::EDITED).expect("fewer than 2^31 edits")
        });
        *slot = Some(handle);
        &mut self.edited[handle.index()]
    }

    /// The first value of a property, without unpacking.
    pub(crate) fn property(&self, handle: Handle, name: &str) -> Option<&str> {
        if handle.is_edited() {
            return self.edited[handle.index()].property(name);
        }
        let mut found = None;
        let mut value = None;
        for at in self.backwards(handle) {
            match self.entries[at.index()].note {
                Note::Value => value = Some(self.text(at)),
                Note::Name if self.text(at) == name => found = value,
                _ => {}
            }
        }
        found
    }

    /// Frees the notes of a removed node, if they are its own.
    pub(crate) fn forget(&mut self, handle: Handle) {
        if handle.is_edited() {
            self.edited[handle.index()] = Notes::default();
        }
    }

    /// About how many bytes it can take to unpack and write one node's notes.
    pub(crate) fn working_room(&self, handle: Handle) -> usize {
        if handle.is_edited() {
            return 4 * self.edited[handle.index()].comment.len();
        }
        self.backwards(handle).map(|at| 32 + 4 * self.text(at).len()).sum()
    }

    pub(crate) fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.text.shrink_to_fit();
        self.edited.shrink_to_fit();
    }

    fn backwards(&self, last: Handle) -> impl Iterator<Item = Handle> {
        successors(Some(last), |at| self.entries[at.index()].previous)
    }

    fn text(&self, at: Handle) -> &str {
        let start = at.index().checked_sub(1).map_or(0, |before| self.entries[before].end);
        &self.text[start as usize..self.entries[at.index()].end as usize]
    }
}

fn apply(notes: &mut Notes, note: Note, text: &str) {
    match note {
        Note::Comment => notes.add_comment(text),
        Note::Shape(point, shape) => notes.marks.push((point, SHAPES[shape as usize].1.clone())),
        Note::Label(point) => notes.marks.push((point, Mark::Label(text.to_owned()))),
        Note::Stone(point, stone) => notes.setup.push((point, stone)),
        Note::ToMove(side) => notes.to_move = side,
        Note::Name => notes.properties.push_name(text),
        Note::Value => notes.properties.push_value(text),
    }
}

impl Note {
    /// The entry for a mark, and its text.
    pub(crate) fn of_mark(point: Point, mark: &Mark) -> (Note, &str) {
        match mark {
            Mark::Label(label) => (Note::Label(point), label),
            _ => {
                let shape = SHAPES.iter().position(|shape| shape.1 == *mark);
                (Note::Shape(point, shape.expect("every shape is listed") as u8), "")
            }
        }
    }
}
