//! What a page can ask.

use std::collections::BTreeMap;

use narabe_players::{Opponent, Player, Weights};
use narabe_rules::{Move, Point, Rule, Side, phrase};
use serde::Deserialize;

use super::analysis::{AnalysisRequest, By};
use super::change::{Change, Ticket};
use super::database::GamesFilter;
use super::drill::DrillStep;
use super::files::{Export, LARGEST_FILE};
use super::lane::Lane;
use super::named::Named;
use super::place::{Place, Variant};
use super::play::CommandMessage;
use super::puzzles::Filter;
use super::refusal::{Cause, Refusal};
use super::setup::{Bookmark, GameSetup};
use super::source::Source;
use super::stepping::StepRequest;
use crate::database::{GamesFormat, ImportFile};

/// The bytes of the longest message, which is a file to open or restore. A host should read no more.
pub const LONGEST_MESSAGE: usize = LARGEST_FILE / 3 * 4 + 4096;
/// The bytes of a message that is not a file. Parsing takes several times as much memory.
const LONGEST_PLAIN_MESSAGE: usize = 1 << 20;

/// A message from the page. It also carries an `id`, which its replies repeat.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Request {
    Hello,
    Openings {
        variant: Variant,
    },
    Show {
        place: Place,
    },
    Follow {
        link: String,
    },
    Stop {
        lane: Lane,
    },

    Forecast {
        setup: GameSetup,
    },
    NewGame {
        setup: GameSetup,
    },
    Resume {
        bookmark: Bookmark,
    },
    Act {
        deed: CommandMessage,
        /// How many steps the page knows of. At any other count a move is stale.
        after: usize,
        /// The game that the page means. With it, any command can be stale.
        #[cfg_attr(test, ts(optional))]
        game: Option<String>,
    },
    Hint,
    Recall {
        /// From 0, among the moves of the table's place.
        ply: usize,
    },
    DeleteGame {
        name: String,
    },
    Games {
        skip: usize,
    },
    Backup {
        /// What the page keeps for itself, to be carried along.
        #[cfg_attr(test, ts(type = "Record<string, string>"))]
        page: BTreeMap<String, String>,
    },
    Restore {
        base64: String,
    },

    Weigh {
        #[cfg_attr(test, ts(type = "Partial<Record<RuleOfThumb, number>>"))]
        weights: WeightNumbers,
    },
    WeightsFile {
        #[cfg_attr(test, ts(type = "Partial<Record<RuleOfThumb, number>>"))]
        weights: WeightNumbers,
        player: Named<Player>,
    },
    Explain {
        place: Place,
        player: Named<Player>,
        #[cfg_attr(test, ts(optional, type = "Partial<Record<RuleOfThumb, number>>"))]
        weights: Option<WeightNumbers>,
    },
    Inspect {
        place: Place,
        player: Named<Player>,
        point: Named<Point>,
        #[cfg_attr(test, ts(optional, type = "Partial<Record<RuleOfThumb, number>>"))]
        weights: Option<WeightNumbers>,
    },
    Threats {
        place: Place,
    },
    Unfold {
        place: Place,
        depth: u32,
        path: Vec<Named<Point>>,
    },

    Exhibits,
    Step(StepRequest),
    WinTable {
        place: Place,
    },

    Analyse(AnalysisRequest),
    Consult {
        place: Place,
        engine: Named<Opponent>,
    },
    Stored {
        place: Place,
        lines: usize,
    },
    Solve {
        place: Place,
        by: By,
    },

    Open {
        source: Source,
    },
    Search {
        text: String,
        skip: usize,
    },
    Study {
        change: Change,
        #[cfg_attr(test, ts(optional))]
        ticket: Option<Ticket>,
    },
    Studies {
        text: String,
        skip: usize,
    },
    RenameStudy {
        /// Without it, the open record is meant.
        #[cfg_attr(test, ts(optional))]
        name: Option<String>,
        to: String,
    },
    DeleteStudy {
        name: String,
    },
    Export {
        format: Export,
        /// A position to export instead of the study.
        #[cfg_attr(test, ts(optional))]
        place: Option<Place>,
    },

    Explore {
        place: Place,
        filter: GamesFilter,
        /// How many of the games to list.
        listed: usize,
    },
    Players {
        text: String,
    },
    DatabaseGame {
        game: u32,
        place: Place,
    },
    Imports,
    Import {
        files: Vec<ImportFile>,
        /// For the records that name none.
        rule: Named<Rule>,
        /// Whether more of the last file's folder is to come.
        goes_on: bool,
    },
    RemoveImport {
        import: u32,
    },
    ExportGames {
        format: GamesFormat,
        filter: GamesFilter,
        /// Its variant is that of a tree.
        place: Place,
        /// Whether only the games that pass through the place are wanted.
        here: bool,
    },

    Review,
    TryAgain {
        number: usize,
        r#move: Named<Move>,
    },
    Annotate,
    Harvest,
    ReviewSaved,
    ReviewCollection {
        /// Only this player's games and moves.
        player: Option<String>,
    },

    Lessons,
    Lesson {
        /// Its name, or its number.
        name: String,
        /// From 1. Without one it is the first that is not solved.
        position: Option<usize>,
    },
    LessonAnswer {
        /// A point or a choice's number, or none to take a hint.
        answer: Option<String>,
    },
    Terms,

    Drill {
        /// The player's colour. Without one it is Black, unless only White has moves to find.
        side: Option<Named<Side>>,
    },
    DrillStep {
        step: DrillStep,
    },

    Puzzle {
        filter: Filter,
        puzzle: Option<String>,
    },
    PuzzleMove {
        point: Named<Point>,
    },
    PuzzleHint,
    PuzzleClue,
    GiveUp,
}

impl Request {
    /// The position that it asks the computer's opinion of.
    pub(super) fn analysed(&self) -> Option<&Place> {
        match self {
            Request::Explain { place, .. }
            | Request::Inspect { place, .. }
            | Request::Threats { place }
            | Request::Unfold { place, .. }
            | Request::Consult { place, .. }
            | Request::Solve { place, .. }
            | Request::Analyse(AnalysisRequest { place, .. }) => Some(place),
            _ => None,
        }
    }
}

/// Experience's changed weights by key, as they were typed.
#[derive(Deserialize)]
pub(super) struct WeightNumbers(BTreeMap<String, f64>);

impl WeightNumbers {
    pub(super) fn checked(&self) -> Result<Weights, Refusal> {
        Weights::from_numbers(&self.0).map_err(|error| Refusal::new(Cause::BadMessage, error))
    }
}

/// What is read of a message before it is trusted with memory.
#[derive(Deserialize)]
struct Heading {
    id: Option<u64>,
    #[serde(rename = "type")]
    kind: Option<String>,
}

/// A message's id, and its request.
pub(super) fn read(text: &str) -> (Option<u64>, Result<Request, Refusal>) {
    let Heading { id, kind } = match serde_json::from_str(text) {
        Ok(heading) => heading,
        Err(error) => return (None, Err(Refusal::bad_message(error))),
    };
    // A file is one long string. Other bulk would swell many times over as it is parsed.
    let is_file = || {
        matches!(kind.as_deref(), Some("open" | "restore" | "import"))
            && text.bytes().filter(|byte| b",[{".contains(byte)).count() < LONGEST_PLAIN_MESSAGE
    };
    let is_long = text.len() > LONGEST_PLAIN_MESSAGE;
    let most = if is_long && is_file() { LONGEST_MESSAGE } else { LONGEST_PLAIN_MESSAGE };
    if text.len() > most {
        let limit =
            phrase!("refusal.long-message", "this message may have {most} bytes at most", most);
        return (id, Err(Refusal::too_large(limit)));
    }
    (id, serde_json::from_str(text).map_err(Refusal::bad_message))
}
