//! What a page is told.

use narabe_rules::opening::{Action, OpeningRule};
use serde::Serialize;

use super::analysis::{Analysis, Proof};
use super::catalogue::Catalogue;
use super::files::{Contents, Download};
use super::games::Games;
use super::named::Named;
use super::place::Board;
use super::refusal::Refusal;
use super::review::{Judged, ReviewView};
use super::study::StudyView;
use super::table_view::TableView;
use super::threats::Menace;
use super::trainer::Training;
use super::why::{Branch, Cell, Choice, Effect, Inspection};

/// A message to the page. A reply also carries its request's `id`, and `more` unless it is the last.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Event {
    Done,
    Refused { refusal: Refusal },
    Catalogue { catalogue: Catalogue },
    Openings { rules: Vec<Named<OpeningRule>> },
    Board { board: Board },

    Table { table: Box<TableView> },
    Hint { actions: Vec<Named<Action>>, effect: Option<Effect> },
    Games { games: Games },

    Heat { cells: Vec<Cell> },
    Choice { choice: Choice },
    Inspection { inspection: Inspection },
    Threats { threats: Vec<Menace> },
    Branches { branches: Vec<Branch>, cut_short: bool },

    Analysis { analysis: Analysis },
    Proof { proof: Proof },

    Study { study: Box<StudyView> },
    Contents { contents: Contents },
    Download { download: Download },

    Review { review: ReviewView },
    Tried { judged: Judged },
    Harvest { found: usize, added: usize },
    Training { training: Box<Training> },
}

impl From<Result<Event, Refusal>> for Event {
    fn from(result: Result<Event, Refusal>) -> Event {
        result.unwrap_or_else(|refusal| Event::Refused { refusal })
    }
}

/// An event with its address.
#[derive(Serialize)]
pub(super) struct Letter {
    /// The request that it answers. The computer's move and a loss on time answer none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) more: bool,
    #[serde(flatten)]
    pub(super) event: Event,
}

impl Letter {
    pub(super) fn last(id: Option<u64>, event: Event) -> Letter {
        Letter { id, more: false, event }
    }

    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).expect("an event holds only what JSON can")
    }
}
