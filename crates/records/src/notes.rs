//! What a node holds besides its move.

use narabe_rules::{Point, Side, Size};

use crate::properties::Properties;

/// Something drawn on a point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Mark {
    Circle,
    Square,
    Triangle,
    Cross,
    Label(String),
}

/// The marks other than labels, with their SGF properties.
pub(crate) static SHAPES: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("SQ", Mark::Square), ("TR", Mark::Triangle), ("MA", Mark::Cross)];

/// What a node holds besides its move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Free text, with `\n` between lines.
    pub comment: String,
    /// What is drawn on the board while this node is shown.
    pub marks: Vec<(Point, Mark)>,
    /// Stones added, or removed (`None`), before this node's move.
    pub setup: Vec<(Point, Option<Side>)>,
    /// Who is given the turn after the set-up.
    pub to_move: Option<Side>,
    /// The other SGF properties.
    pub(crate) properties: Properties,
}

pub(crate) static NO_NOTES: Notes = Notes {
    comment: String::new(),
    marks: Vec::new(),
    setup: Vec::new(),
    to_move: None,
    properties: Properties::NONE,
};

/// The SGF properties that the tree holds in its own terms.
const RESERVED: [&str; 18] = [
    "B", "W", "AB", "AW", "AE", "PL", "C", "CR", "SQ", "TR", "MA", "LB", "GM", "FF", "CA", "SZ",
    "NK", "NF",
];

/// Whether a property of this name can be kept among the others.
pub(crate) fn is_free_name(name: &str) -> bool {
    let is_name = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    !name.is_empty() && name.bytes().all(is_name) && !RESERVED.contains(&name)
}

impl Notes {
    /// The first value of an SGF property that has no field here, such as `DT` or a private one.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties().find(|property| property.0 == name).map(|(_, value)| value)
    }

    /// The name and value of each such property. A name repeats for each of its values.
    pub(crate) fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.properties.iter()
    }

    /// Gives a property this one value.
    ///
    /// # Panics
    /// If `name` is not capital letters and digits, or names something that the tree holds itself,
    /// such as `B`, `C` or `SZ`.
    pub fn set_property(&mut self, name: &'static str, value: impl Into<String>) {
        assert!(is_free_name(name), "{name} is not a free SGF property name");
        self.remove_property(name);
        self.properties.push_name(name);
        self.properties.push_value(&value.into());
    }

    /// Adds to the comment, on a new line.
    pub fn add_comment(&mut self, text: &str) {
        self.comment += if self.comment.is_empty() { "" } else { "\n" };
        self.comment += text;
    }

    /// Removes every value of a property.
    pub fn remove_property(&mut self, name: &str) {
        self.properties.remove(name);
    }
}

/// A bit set of points.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointSet([u32; Size::LONGEST]);

impl PointSet {
    /// Adds a point, and tells whether it is new.
    pub(crate) fn insert(&mut self, point: Point) -> bool {
        let column = &mut self.0[point.column()];
        let is_new = *column & (1 << point.row()) == 0;
        *column |= 1 << point.row();
        is_new
    }
}
