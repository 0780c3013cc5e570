//! What a page is told.

use narabe_rules::opening::{Action, OpeningRule};
use serde::Serialize;

use super::analysis::{Analysis, OpinionView, Proof};
use super::catalogue::Catalogue;
use super::database::{HeldVariant, ImportView};
use super::drill::DrillView;
use super::files::{Contents, Download};
use super::games::Games;
use super::lessons::{LessonList, LessonView, TermView};
use super::methods::{Exhibits, TableLine};
use super::named::Named;
use super::phrase::PhraseView;
use super::place::Board;
use super::puzzles::Training;
use super::rating::Forecast;
use super::recall::Recalled;
use super::refusal::Refusal;
use super::review::{Judged, ReviewView};
use super::stepping::FrameView;
use super::studies::Studies;
use super::study::StudyView;
use super::summary::SummaryView;
use super::table_view::TableView;
use super::threats::ThreatView;
use super::why::{Branch, Cell, Choice, Inspection, MoveEffect};
use crate::Restored;
use crate::database::{Exploration, Holdings};

/// A message to the page. A reply also carries its request's `id`, and `more` unless it is the last.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Event {
    Done,
    Refused { refusal: Refusal },
    Catalogue { catalogue: Catalogue },
    Openings { rules: Vec<Named<OpeningRule>> },
    Board { board: Board, link: String },

    Forecast { forecast: Forecast },
    Table { table: Box<TableView> },
    Hint { actions: Vec<Named<Action>>, effect: Option<MoveEffect>, reasons: Vec<PhraseView> },
    Recalled { recalled: Box<Recalled> },
    Games { games: Games },
    Backup { text: String, damaged: usize },
    Restored { restored: Restored },

    WeightsFile { text: String },
    Heat { cells: Vec<Cell> },
    Choice { choice: Choice },
    Inspection { inspection: Inspection },
    Threats { threats: Vec<ThreatView> },
    Branches { branches: Vec<Branch>, cut_short: bool },

    Exhibits { exhibits: Exhibits },
    Frame { frame: Box<FrameView> },
    WinTable { board: Board, lines: Vec<TableLine> },

    Analysis { analysis: Analysis },
    Opinion { opinion: OpinionView },
    Proof { proof: Proof },
    Stored { analysis: Option<Analysis>, proofs: Vec<Proof> },

    Study { study: Box<StudyView> },
    Studies { studies: Studies },
    Contents { contents: Contents },
    Download { download: Download },

    Exploration { exploration: Exploration },
    Players { names: Vec<String> },
    DatabaseGame { record: String, moves: usize },
    Imports { holdings: Holdings, variants: Vec<HeldVariant> },
    Import { import: ImportView },

    Lessons { lessons: LessonList },
    Lesson { lesson: Box<LessonView> },
    Terms { terms: Vec<TermView>, false_friends: PhraseView },

    Review { review: ReviewView },
    Tried { judged: Judged },
    Summary { summary: Box<SummaryView> },
    Drill { drill: Box<DrillView> },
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
pub(super) struct Envelope {
    /// The request that it answers. A change in the game or study that this page did not ask for answers none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) more: bool,
    #[serde(flatten)]
    pub(super) event: Event,
}

impl Envelope {
    pub(super) fn last(id: Option<u64>, event: Event) -> Envelope {
        Envelope { id, more: false, event }
    }

    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).expect("an event holds only what JSON can")
    }
}
