//! A game at the table, as the page shows it.

use narabe_players::Opponent;
use narabe_rules::opening::{Action, Ask, Opening, Zone};
use narabe_rules::{Move, Point, Side};
use narabe_study::coach::Warning;
use serde::Serialize;

use super::named::{Named, names};
use super::outcome::{Outcome, Tally};
use super::phrase::PhraseView;
use super::place::Board;
use super::setup::{Bookmark, GameSetup};
use crate::{GameFlow, Seat, Step};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TableView {
    /// The game's id. A rematch has another.
    game: String,
    board: Board,
    setup: GameSetup,
    /// The host, then the guest.
    seats: [SeatView; 2],
    /// How many steps have been taken: moves, choices, edits and a resignation.
    steps: usize,
    /// Until a person takes a step, nothing is timed, saved or counted.
    begun: bool,
    awaits_person: bool,
    asked: Option<Asked>,
    /// The choices made in the opening.
    choices: Vec<ChoiceMade>,
    choice_reasons: Vec<PhraseView>,
    result: Option<Outcome>,
    can_undo: bool,
    can_redo: bool,
    can_pass: bool,
    /// The seat that `resign` would resign.
    #[cfg_attr(test, ts(type = "0 | 1 | null"))]
    resigner: Option<usize>,
    /// The computer's last move, as `recall` counts it.
    last_computer_ply: Option<usize>,
    paused: bool,
    /// Why an outside engine has not moved. `move-now` asks it again.
    failure: Option<PhraseView>,
    /// What the person's last move overlooks. The game waits for `take-back` or `play-on`.
    warning: Option<WarningView>,
    /// What the game does or has done to the person's rating.
    rating: Option<PhraseView>,
    /// The host's results in this series.
    tally: Tally,
    bookmark: Bookmark,
    /// Whether the storage refuses a game of this series. The bookmark still holds this one.
    unsaved: bool,
    /// Why, in English, once.
    trouble: Option<String>,
    trouble_phrase: Option<PhraseView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatView {
    sitter: Named<Opponent>,
    side: Named<Side>,
    acts: bool,
    /// The milliseconds on its clock.
    left: Option<u64>,
    ticking: bool,
    changed_weights: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChoiceMade {
    seat: usize,
    action: Named<Action>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WarningView {
    reason: PhraseView,
    /// The row that the win starts from.
    stones: Vec<Named<Point>>,
    /// The opponent's win from the board as it stands, or the person's own that was missed.
    line: Vec<Named<Move>>,
    missed: bool,
}

impl WarningView {
    fn of(warning: &Warning) -> WarningView {
        WarningView {
            reason: PhraseView::of(warning),
            stones: names(warning.stones().iter().copied()),
            line: names(warning.win.line.iter().copied()),
            missed: warning.is_missed,
        }
    }
}

/// What an opening rule waits for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Asked {
    question: Question,
    /// The points that may be placed, offered or kept.
    points: Vec<Named<Point>>,
    /// The answers that are not points.
    actions: Vec<Named<Action>>,
    offered: Vec<Named<Point>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Question {
    Stone { within: Option<usize>, outside: Option<usize> },
    Choice,
    Number,
    Offer { number: usize, of: usize },
    Keep,
}

impl Asked {
    fn of(opening: &Opening) -> Option<Asked> {
        let question = match opening.ask()? {
            Ask::Stone { zone, .. } => Question::Stone {
                within: if let Zone::Within(width) = zone { Some(width) } else { None },
                outside: if let Zone::Outside(width) = zone { Some(width) } else { None },
            },
            Ask::Number { .. } => Question::Number,
            Ask::Offer { number, of } => Question::Offer { number, of },
            Ask::Keep => Question::Keep,
            _ => Question::Choice,
        };
        Some(Asked {
            question,
            points: names(opening.allowed_points()),
            actions: names(opening.allowed_actions().into_iter().filter(is_choice)),
            offered: names(opening.offered().iter().copied()),
        })
    }
}

fn is_choice(action: &Action) -> bool {
    matches!(action, Action::Choose(_) | Action::Name(_))
}

impl TableView {
    pub(super) fn of(flow: &GameFlow, tells_trouble: bool) -> TableView {
        let table = flow.table();
        let seat = |seat: Seat| SeatView {
            sitter: Named(table.setup().sitter(seat)),
            side: Named(table.side_of(seat)),
            acts: table.actor() == Some(seat),
            left: table.time_left(seat).map(|left| left.as_millis() as u64),
            ticking: table.actor() == Some(seat) && flow.clock_runs(),
            changed_weights: flow.has_changed_weights(seat),
        };
        let choice = |(seat, step)| match step {
            Step::Open(action) if is_choice(&action) => {
                Some(ChoiceMade { seat: seat as usize, action: Named(action) })
            }
            _ => None,
        };
        let trouble = flow.trouble().filter(|_| tells_trouble);
        TableView {
            game: flow.id().to_owned(),
            board: Board::of(table.game()),
            setup: GameSetup::of(table.setup()),
            seats: Seat::BOTH.map(seat),
            steps: table.steps().len(),
            begun: table.has_begun(),
            awaits_person: table.awaits_person(),
            asked: table.opening().and_then(Asked::of),
            choices: table.steps().filter_map(choice).collect(),
            choice_reasons: PhraseView::all(&table.last_choice_reasons().unwrap_or_default()),
            result: table.result().map(Outcome::from),
            can_undo: table.can_undo(),
            can_redo: table.can_redo(),
            can_pass: table.awaits_person() && table.may_pass(),
            resigner: table.resigner().map(|seat| seat as usize),
            last_computer_ply: table.last_computer_ply(),
            paused: flow.is_paused(),
            failure: flow.failure().map(PhraseView::of),
            warning: flow.warning().map(WarningView::of),
            rating: flow.rating_note().as_ref().map(PhraseView::of),
            tally: flow.tally().into(),
            bookmark: Bookmark {
                name: flow.saved_name().map(str::to_owned),
                record: Some(flow.sgf()),
                earlier: flow.earlier_tally().into(),
                game: Some(flow.id().to_owned()),
                paused: Some(flow.is_paused()),
            },
            unsaved: flow.trouble().is_some(),
            trouble: trouble.map(ToString::to_string),
            trouble_phrase: trouble.map(PhraseView::of),
        }
    }
}
