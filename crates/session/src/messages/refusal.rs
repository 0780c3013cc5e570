//! Why a request is refused, in a form that a page can put in its own language.

use narabe_engine::solve::NotFive;
use narabe_players::OutsideError;
use narabe_records::{ReadError, ReplayError, WriteError};
use narabe_rules::opening::OpeningError;
use narabe_rules::{
    Foul, MoveError, NotationError, Phrase, Phrased, Point, SetupError, VariantError, phrase,
};
use narabe_study::analysis::QueryError;
use narabe_study::review::TranscriptError;
use serde::Serialize;

use super::named::Named;
use super::phrase::PhraseView;
use crate::{StorageError, TableError};

/// Why a request was refused. It changed nothing.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Refusal {
    cause: Cause,
    /// The cause and the place, in English.
    message: String,
    phrase: Box<PhraseView>,
    point: Option<Named<Point>>,
    foul: Option<Named<Foul>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Cause {
    BadMessage,
    TooLarge,
    Busy,
    Stale,
    Missing,
    Occupied,
    Forbidden,
    OutOfZone,
    Alike,
    NotOffered,
    NotAllowed,
    Over,
    ComputersTurn,
    DoesNotFit,
    BadVariant,
    BothWin,
    BadPosition,
    Unreadable,
    Unwritable,
    Storage,
}

impl Refusal {
    pub(super) fn new(cause: Cause, why: impl Phrased) -> Refusal {
        let phrase = Box::new(PhraseView::of(&why));
        Refusal { cause, message: phrase.text.clone(), phrase, point: None, foul: None }
    }

    /// A message that no page of narabe's would send.
    pub(super) fn bad_message(error: impl ToString) -> Refusal {
        let mut words = error.to_string();
        if let Some((end, _)) = words.char_indices().nth(300) {
            words.replace_range(end.., "…");
        }
        Refusal::new(Cause::BadMessage, phrase!("refusal.bad-message", "{words}", words))
    }

    pub(super) fn too_large(limit: Phrase) -> Refusal {
        Refusal::new(Cause::TooLarge, limit)
    }

    /// The request needs something that the session does not have.
    pub(super) fn missing(what: Phrase) -> Refusal {
        Refusal::new(Cause::Missing, what)
    }

    pub(super) fn no_such_move() -> Refusal {
        Refusal::missing(phrase!("missing.move", "there is no such move"))
    }

    fn at(cause: Cause, point: Point, why: impl Phrased) -> Refusal {
        Refusal { point: Some(Named(point)), ..Refusal::new(cause, why) }
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Refusal {
        match error {
            MoveError::Occupied(point) => Refusal::at(Cause::Occupied, point, error),
            MoveError::Forbidden { point, foul } => {
                Refusal { foul: Some(Named(foul)), ..Refusal::at(Cause::Forbidden, point, error) }
            }
            MoveError::GameOver(_) => Refusal::new(Cause::Over, error),
            _ => Refusal::new(Cause::NotAllowed, error),
        }
    }
}

impl From<OpeningError> for Refusal {
    fn from(error: OpeningError) -> Refusal {
        match error {
            OpeningError::Move(error) => error.into(),
            OpeningError::OutOfZone { point, .. } => Refusal::at(Cause::OutOfZone, point, error),
            OpeningError::Alike { point, .. } | OpeningError::OfferedTwice(point) => {
                Refusal::at(Cause::Alike, point, error)
            }
            OpeningError::NotOffered(point) => Refusal::at(Cause::NotOffered, point, error),
            _ => Refusal::new(Cause::NotAllowed, error),
        }
    }
}

impl From<TableError> for Refusal {
    fn from(error: TableError) -> Refusal {
        match error {
            TableError::Move(error) => error.into(),
            TableError::Opening(error) => error.into(),
            TableError::Stale => Refusal::new(Cause::Stale, error),
            TableError::Over => Refusal::new(Cause::Over, error),
            TableError::ComputersTurn => Refusal::new(Cause::ComputersTurn, error),
            _ => Refusal::new(Cause::NotAllowed, error),
        }
    }
}

impl From<ReplayError> for Refusal {
    fn from(error: ReplayError) -> Refusal {
        match error {
            ReplayError::Move { cause, .. } => cause.into(),
            _ => Refusal::new(Cause::BadPosition, error),
        }
    }
}

impl From<VariantError> for Refusal {
    fn from(error: VariantError) -> Refusal {
        let is_too_long = matches!(error, VariantError::DoesNotFit { .. });
        Refusal::new(if is_too_long { Cause::DoesNotFit } else { Cause::BadVariant }, error)
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Refusal {
        let both_win = matches!(error, SetupError::BothWin { .. });
        Refusal::new(if both_win { Cause::BothWin } else { Cause::BadPosition }, error)
    }
}

macro_rules! caused {
    ($($error:ty => $cause:ident),* $(,)?) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Refusal {
                Refusal::new(Cause::$cause, error)
            }
        }
    )*};
}

caused! {
    NotationError => Unreadable,
    ReadError => Unreadable,
    WriteError => Unwritable,
    StorageError => Storage,
    TranscriptError => NotAllowed,
    NotFive => NotAllowed,
    QueryError => NotAllowed,
    OutsideError => NotAllowed,
}
