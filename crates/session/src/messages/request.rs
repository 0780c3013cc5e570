//! What a page can ask.

use narabe_classic::experience::Weights;
use narabe_rules::{Move, Point};
use serde::Deserialize;

use super::analysis::By;
use super::files::Export;
use super::job::Lane;
use super::named::Named;
use super::place::{Place, Variant};
use super::play::{Deed, GameSetup};
use super::study::{Change, Source};
use super::table_view::Bookmark;
use super::trainer::Filter;
use narabe_players::Player;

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
    Stop {
        lane: Lane,
    },

    NewGame {
        setup: GameSetup,
    },
    Resume {
        bookmark: Bookmark,
    },
    Act {
        deed: Deed,
        /// How many steps the page knows of. At any other count the deed is stale.
        after: usize,
    },
    Hint,
    Games {
        skip: usize,
    },

    Weigh {
        #[cfg_attr(test, ts(type = "Partial<Record<RuleOfThumb, number>>"))]
        weights: Weights,
    },
    Explain {
        place: Place,
        player: Named<Player>,
    },
    Inspect {
        place: Place,
        player: Named<Player>,
        point: Named<Point>,
    },
    Threats {
        place: Place,
    },
    Unfold {
        place: Place,
        depth: u32,
        path: Vec<Named<Point>>,
    },

    Analyse {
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
    },
    Export {
        format: Export,
    },

    Review,
    TryAgain {
        number: usize,
        r#move: Named<Move>,
    },
    Annotate,
    Harvest,

    Puzzle {
        filter: Filter,
        puzzle: Option<String>,
    },
    PuzzleMove {
        point: Named<Point>,
    },
    PuzzleHint,
    GiveUp,
}
