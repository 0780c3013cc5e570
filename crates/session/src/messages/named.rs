//! Values that travel as one word, such as `"h8"`, `"black"` or `"double-three"`.

use narabe_classic::experience::{Priority, RuleOfThumb};
use narabe_classic::wintable::Plan;
use narabe_engine::Threat;
use narabe_rules::opening::{Action, OpeningRule};
use narabe_rules::{Foul, Move, Point, Rule, Side, quoted};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use narabe_players::{Method, Opponent, Player};
use narabe_study::puzzles::{Finish, Goal, Grade, Theme};
use narabe_study::review::Label;
use narabe_study::threats::ThreatKind;

/// A value in a message, written as its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Named<T>(pub(super) T);

/// Each of some values, as its word.
pub(super) fn names<T>(values: impl IntoIterator<Item = T>) -> Vec<Named<T>> {
    values.into_iter().map(Named).collect()
}

pub(super) trait Word: Copy + 'static {
    /// The type's name in the page's declarations.
    const TYPE: &str;

    /// Every value, if they are few enough to list.
    fn all() -> Vec<Self> {
        Vec::new()
    }

    fn word(self) -> String;

    fn read(text: &str) -> Result<Self, String> {
        let known = Self::all().into_iter().find(|value| value.word() == text);
        known.ok_or_else(|| format!("{} is no {}", quoted(text), Self::TYPE))
    }
}

impl<T: Word> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.word())
    }
}

impl<'de, T: Word> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(&String::deserialize(deserializer)?).map(Named).map_err(de::Error::custom)
    }
}

/// Types that are written and read as on the command line.
macro_rules! as_typed {
    ($($type:ident),*) => {$(
        impl Word for $type {
            const TYPE: &str = stringify!($type);

            fn word(self) -> String {
                self.to_string()
            }

            fn read(text: &str) -> Result<Self, String> {
                text.parse::<$type>().map_err(|error| error.to_string())
            }
        }
    )*};
}

/// A type that lists and names its own values.
macro_rules! listed {
    ($type:ident, $all:ident, $name:ident) => {
        impl Word for $type {
            const TYPE: &str = stringify!($type);

            fn all() -> Vec<Self> {
                $type::$all.to_vec()
            }

            fn word(self) -> String {
                self.$name().to_owned()
            }
        }
    };
}

/// An enum whose values get their words here.
macro_rules! worded {
    ($type:ident { $($value:ident: $word:literal),* $(,)? }) => {
        impl Word for $type {
            const TYPE: &str = stringify!($type);

            fn all() -> Vec<Self> {
                vec![$($type::$value),*]
            }

            fn word(self) -> String {
                let found = [$(($type::$value, $word)),*].into_iter().find(|it| it.0 == self);
                found.map_or("other", |it| it.1).to_owned()
            }
        }
    };
}

as_typed!(Point, Move, Action, Player, Opponent);
listed!(Side, BOTH, name);
listed!(Rule, ALL, name);
listed!(Label, ALL, name);
listed!(Grade, ALL, name);
listed!(Theme, ALL, name);
listed!(Method, ALL, name);
listed!(OpeningRule, ALL, name);
listed!(Priority, ALL, name);
listed!(RuleOfThumb, ALL, key);
worded!(Foul { Overline: "overline", DoubleFour: "double-four", DoubleThree: "double-three" });
worded!(Goal { Win: "win", Defence: "defence" });
worded!(Finish { Failed: "failed", Helped: "helped", Solved: "solved" });
worded!(Plan { Attack: "attack", Defend: "defend" });
worded!(ThreatKind {
    OneShort: "one-short",
    OpenThree: "open-three",
    DoubleFour: "double-four",
    FourThree: "four-three",
    DoubleThree: "double-three",
    Fork: "fork",
});
worded!(Threat {
    None: "none",
    Two: "two",
    ClosedThree: "closed-three",
    DoubleTwo: "double-two",
    Three: "three",
    ThreeTwo: "three-two",
    DoubleThree: "double-three",
    Four: "four",
    FourTwo: "four-two",
    FourThree: "four-three",
    OpenFour: "open-four",
    DoubleFour: "double-four",
    Five: "five",
});
