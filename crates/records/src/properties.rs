//! The SGF properties of a node that have no field of their own.

use std::fmt;

/// Names and values in one string, since a node can have millions of a few bytes each.
#[derive(Clone, Default)]
pub(crate) struct Properties {
    text: String,
    /// The first is a name. Each name is followed by its values.
    parts: Vec<Part>,
}

#[derive(Clone, Copy)]
struct Part {
    /// Where it ends in the text. It starts where the part before ends.
    end: u32,
    is_name: bool,
}

impl Properties {
    pub(crate) const NONE: Properties = Properties { text: String::new(), parts: Vec::new() };

    pub(crate) fn push_name(&mut self, name: &str) {
        self.push(name, true);
    }

    /// Adds a value to the last name.
    pub(crate) fn push_value(&mut self, value: &str) {
        self.push(value, false);
    }

    fn push(&mut self, text: &str, is_name: bool) {
        self.text += text;
        let end = u32::try_from(self.text.len()).expect("a node holds less than 4 GB of text");
        self.parts.push(Part { end, is_name });
    }

    /// Removes every value of a property.
    pub(crate) fn remove(&mut self, unwanted: &str) {
        if self.names().all(|at| self.part(at) != unwanted) {
            return;
        }
        let old = std::mem::take(self);
        for at in old.names().filter(|&at| old.part(at) != unwanted) {
            self.push_name(old.part(at));
            old.values(at).for_each(|value| self.push_value(value));
        }
    }

    /// The name and value of each property. A name repeats for each of its values.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.names().flat_map(move |at| self.values(at).map(move |value| (self.part(at), value)))
    }

    /// Each name with its values. A name that repeats is moved up to follow its first use.
    pub(crate) fn grouped(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        // Pairs of a name's first place and this one.
        let mut order = Vec::from_iter(self.names().map(|at| (at as u32, at as u32)));
        let name = move |&(_, at): &(u32, u32)| self.part(at as usize);
        order.sort_unstable_by_key(|pair| (name(pair), pair.1));
        for same in order.chunk_by_mut(|one, other| name(one) == name(other)) {
            let first = same[0].1;
            same.iter_mut().for_each(|pair| pair.0 = first);
        }
        order.sort_unstable();
        order.into_iter().map(move |pair| (name(&pair), self.values(pair.1 as usize)))
    }

    fn names(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(|&at| self.parts[at].is_name)
    }

    fn values(&self, name: usize) -> impl Iterator<Item = &str> {
        let after = name + 1..self.parts.len();
        after.take_while(|&at| !self.parts[at].is_name).map(|at| self.part(at))
    }

    fn part(&self, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |before| self.parts[before].end);
        &self.text[start as usize..self.parts[at].end as usize]
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Properties) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Properties {}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
