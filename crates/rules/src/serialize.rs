//! Serde for the referee's types, so that work can be sent to another worker. Each is written as
//! people write it, and checked as it is read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::opening::{Action, Opening, OpeningRule};
use crate::{Move, Point, Position, Side, Size, Variant};

/// Implements `Serialize` and `Deserialize` through a type's `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = <String as ::serde::Deserialize>::deserialize(input)?;
                text.parse().map_err(::serde::de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Point, Move, Size, Action, OpeningRule);

/// A rule's name, the board, and how many in a row win.
#[derive(Serialize, Deserialize)]
struct VariantForm(String, Size, usize);

impl VariantForm {
    fn of(variant: Variant) -> VariantForm {
        VariantForm(variant.rule().name().to_owned(), variant.size(), variant.connect())
    }

    fn checked<E: de::Error>(self) -> Result<Variant, E> {
        let usual = self.0.parse::<Variant>().map_err(E::custom)?;
        Variant::new(usual.rule(), self.1, self.2).map_err(E::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct PositionForm {
    variant: VariantForm,
    stones: [Vec<Point>; 2],
    to_move: Side,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let of_side = |side| self.stones().filter(|it| it.1 == side).map(|it| it.0).collect();
        let variant = VariantForm::of(self.variant());
        PositionForm { variant, stones: Side::BOTH.map(of_side), to_move: self.to_move() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Position, D::Error> {
        let PositionForm { variant, stones: [black, white], to_move } =
            Deserialize::deserialize(input)?;
        Position::with_stones(variant.checked()?, &black, &white, Some(to_move))
            .map_err(de::Error::custom)
    }
}

impl Serialize for Opening {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let actions = Vec::from_iter(self.history().iter().map(|taken| taken.1));
        (self.rule(), VariantForm::of(self.game().variant()), actions).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Opening {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Opening, D::Error> {
        let (rule, variant, actions) =
            <(OpeningRule, VariantForm, Vec<Action>)>::deserialize(input)?;
        let mut opening = Opening::new(rule, variant.checked()?).map_err(de::Error::custom)?;
        for action in actions {
            opening.act_as_recorded(action).map_err(de::Error::custom)?;
        }
        Ok(opening)
    }
}
