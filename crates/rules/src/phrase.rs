//! Words for people, kept as a key with arguments so that any front end can translate them.
//!
//! As with gettext, the English stands where the phrase is made, and a test collects every
//! [`phrase!`](crate::phrase) to check that the page has it in its other languages.

use std::{fmt, io};

use crate::opening::{Action, OpeningRule};
use crate::{Move, Point, Size, spaced};

/// Makes a [`Phrase`] from a key, its English, and the arguments that the English names.
///
/// In the English, `{name}` is an argument, and `{name|one|many}` the word that suits its number.
/// Key and English must be plain string literals, and one key always has the same English.
///
/// ```
/// let (side, stones) = (narabe_rules::Side::Black, 2);
/// let said = narabe_rules::phrase!("example", "{side} has {n} {n|stone|stones}", side, n = stones);
/// assert_eq!(said.to_string(), "black has 2 stones");
/// ```
#[macro_export]
macro_rules! phrase {
    ($key:literal, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports, reason = "a phrase may have no argument")]
        use $crate::ToArgument as _;
        let arguments = vec![$((stringify!($name), $crate::phrase!(@ $name $($value)?))),*];
        $crate::Phrase::new($key, $english, arguments)
    }};
    (@ $name:ident) => { $name.to_argument() };
    (@ $name:ident $value:expr) => { ($value).to_argument() };
}

/// A reason, a refusal or a part of one. It displays as English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    key: &'static str,
    english: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

/// A value in a [`Phrase`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The same in every language: a point, a file's name, or what a user typed.
    Text(String),
    /// A count or a measure.
    Number(i64),
    /// Words that are translated in their turn.
    Phrase(Phrase),
}

/// Something that is said to people.
pub trait Phrased {
    /// Its key and arguments.
    fn phrase(&self) -> Phrase;
}

/// Something that can stand in a [`Phrase`].
pub trait ToArgument {
    /// The value that stands there.
    fn to_argument(&self) -> Argument;
}

impl Phrase {
    /// What [`phrase!`](crate::phrase) calls.
    #[doc(hidden)]
    pub fn new(
        key: &'static str,
        english: &'static str,
        arguments: Vec<(&'static str, Argument)>,
    ) -> Phrase {
        let phrase = Phrase { key, english, arguments };
        debug_assert!(fmt::write(&mut String::new(), format_args!("{phrase}")).is_ok(), "{key}");
        phrase
    }

    /// The name that translations go by.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// The values, by name.
    pub fn arguments(&self) -> &[(&'static str, Argument)] {
        &self.arguments
    }

    /// `a`, `a or b`, `a, b or c`.
    pub fn one_of<T: ToArgument>(items: impl IntoIterator<Item = T>) -> Argument {
        joined(items, |first: Argument, last: Argument| {
            phrase!("list.or", "{first} or {last}", first, last)
        })
    }

    /// `a`, `a and b`, `a, b and c`.
    pub fn all_of<T: ToArgument>(items: impl IntoIterator<Item = T>) -> Argument {
        joined(items, |first: Argument, last: Argument| {
            phrase!("list.and", "{first} and {last}", first, last)
        })
    }

    fn argument(&self, name: &str) -> Result<&Argument, fmt::Error> {
        self.arguments.iter().find(|it| it.0 == name).map(|it| &it.1).ok_or(fmt::Error)
    }
}

fn joined<T: ToArgument>(
    items: impl IntoIterator<Item = T>,
    ending: fn(Argument, Argument) -> Phrase,
) -> Argument {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_argument()));
    let last = items.pop().unwrap_or(Argument::Text(String::new()));
    let comma = |first: Argument, next: Argument| {
        phrase!("list.comma", "{first}, {next}", first, next).to_argument()
    };
    match items.into_iter().reduce(comma) {
        Some(first) => ending(first, last).to_argument(),
        None => last,
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        let mut rest = self.english;
        while let Some((before, after)) = rest.split_once('{') {
            let (field, after) = after.split_once('}').ok_or(fmt::Error)?;
            text.push_str(before);
            match field.split_once('|') {
                None => fmt::write(&mut text, format_args!("{}", self.argument(field)?))?,
                Some((name, forms)) => {
                    let (one, many) = forms.split_once('|').ok_or(fmt::Error)?;
                    let is_one = *self.argument(name)? == Argument::Number(1);
                    text.push_str(if is_one { one } else { many });
                }
            }
            rest = after;
        }
        f.pad(&(text + rest))
    }
}

impl std::error::Error for Phrase {}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Argument::Text(text) => text.fmt(f),
            Argument::Number(number) => number.fmt(f),
            Argument::Phrase(phrase) => phrase.fmt(f),
        }
    }
}

impl Phrased for Phrase {
    fn phrase(&self) -> Phrase {
        self.clone()
    }
}

/// English takes the system's own words. Other languages go by the kind of error.
impl Phrased for io::Error {
    fn phrase(&self) -> Phrase {
        use io::ErrorKind::*;
        let words = self.to_string();
        match self.kind() {
            NotFound => phrase!("io.not-found", "{words}", words),
            PermissionDenied | ReadOnlyFilesystem => phrase!("io.read-only", "{words}", words),
            StorageFull | QuotaExceeded | FileTooLarge => phrase!("io.full", "{words}", words),
            NotADirectory | IsADirectory | AlreadyExists => {
                phrase!("io.in-the-way", "{words}", words)
            }
            InvalidData | UnexpectedEof => phrase!("io.damaged", "{words}", words),
            _ => phrase!("io.other", "{words}", words),
        }
    }
}

impl<T: Phrased> ToArgument for T {
    fn to_argument(&self) -> Argument {
        Argument::Phrase(self.phrase())
    }
}

impl ToArgument for Argument {
    fn to_argument(&self) -> Argument {
        self.clone()
    }
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                Argument::Text(self.to_string())
            }
        }
    )*};
}

macro_rules! as_number {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                let number = i64::try_from(*self);
                number.map_or_else(|_| Argument::Text(self.to_string()), Argument::Number)
            }
        }
    )*};
}

as_text!(str, &str, String, char, Point, Size, Action, OpeningRule);
as_number!(u8, u16, u32, u64, usize, i32, i64);

impl ToArgument for Move {
    fn to_argument(&self) -> Argument {
        match self {
            Move::Place(point) => point.to_argument(),
            Move::Pass => phrase!("move.pass", "pass").to_argument(),
        }
    }
}

/// With spaces between them.
impl ToArgument for [Point] {
    fn to_argument(&self) -> Argument {
        Argument::Text(spaced(self))
    }
}

/// With spaces between them, as they are typed.
impl ToArgument for [Move] {
    fn to_argument(&self) -> Argument {
        Argument::Text(spaced(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Side;

    #[test]
    fn arguments_are_text_and_are_never_read_as_fields() {
        let said = phrase!("test", "{name} has {n} {n|stone|stones}", name = "{n}", n = 1);
        assert_eq!(said.to_string(), "{n} has 1 stone");
    }

    #[test]
    fn a_list_keeps_its_items_as_phrases() {
        assert_eq!(Phrase::one_of([1]).to_string(), "1");
        assert_eq!(Phrase::all_of([1, 2, 3]).to_string(), "1, 2 and 3");
        let Argument::Phrase(either) = Phrase::one_of(Side::BOTH) else { panic!("a phrase") };
        assert_eq!(either.to_string(), "black or white");
        assert_eq!(either.arguments()[1].1, Argument::Phrase(Side::White.phrase()));
    }
}
