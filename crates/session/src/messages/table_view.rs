//! A game at the table, as the page shows it.

use narabe_records::{Ending, GameResult};
use narabe_rules::opening::{Action, Ask, Opening, Zone};
use narabe_rules::{Point, Side};
use serde::{Deserialize, Serialize};

use super::games;
use super::named::{Named, names};
use super::place::Board;
use super::play::{GameSetup, Seated, may_pass};
use crate::{Seat, Step, Table};
use narabe_players::Opponent;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TableView {
    board: Board,
    setup: GameSetup,
    /// The host, then the guest.
    seats: [SeatView; 2],
    /// How many steps have been taken: moves, choices, edits and a resignation.
    steps: usize,
    awaits_person: bool,
    asked: Option<Asked>,
    /// The choices made in the opening.
    choices: Vec<ChoiceMade>,
    result: Option<Outcome>,
    can_undo: bool,
    can_redo: bool,
    can_pass: bool,
    paused: bool,
    /// The host's results at this sitting.
    tally: Tally,
    bookmark: Bookmark,
    /// Why the game could not be saved, once. The bookmark still holds it.
    trouble: Option<String>,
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChoiceMade {
    seat: usize,
    action: Named<Action>,
}

/// All that a page must keep to get its game back.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Bookmark {
    /// The saved game's name.
    pub(super) name: Option<String>,
    /// The game itself, in case the store has lost it.
    pub(super) record: Option<String>,
    /// The sitting's results before this game.
    pub(super) earlier: Tally,
}

/// Its counts are narrow, so that none that a page sends back can overflow a sum.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
}

impl From<narabe_players::Tally> for Tally {
    fn from(tally: narabe_players::Tally) -> Tally {
        let [wins, losses, draws] =
            [tally.wins, tally.losses, tally.draws].map(|it| it.try_into().unwrap_or(u32::MAX));
        Tally { wins, losses, draws }
    }
}

impl From<Tally> for narabe_players::Tally {
    fn from(Tally { wins, losses, draws }: Tally) -> narabe_players::Tally {
        narabe_players::Tally { wins: wins.into(), losses: losses.into(), draws: draws.into() }
    }
}

/// A game's result, on the board or off it.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Outcome {
    winner: Option<Named<Side>>,
    #[cfg_attr(test, ts(type = r#""board" | "resignation" | "time" | "forfeit""#))]
    by: &'static str,
}

impl From<GameResult> for Outcome {
    fn from(result: GameResult) -> Outcome {
        let by = match result {
            GameResult::Win(_, Ending::Resignation) => "resignation",
            GameResult::Win(_, Ending::Time) => "time",
            GameResult::Win(_, Ending::Forfeit) => "forfeit",
            _ => "board",
        };
        Outcome { winner: result.winner().map(Named), by }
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
    pub(super) fn of(game: &mut Seated) -> TableView {
        let trouble = game.sitting.take_trouble().map(|error| error.to_string());
        let (sitting, table) = (&game.sitting, game.sitting.table());
        let seat = |seat: Seat| SeatView {
            sitter: Named(table.setup().sitter(seat)),
            side: Named(table.side_of(seat)),
            acts: table.actor() == Some(seat),
            left: table.time_left(seat).map(|left| left.as_millis() as u64),
            ticking: table.actor() == Some(seat) && game.clock_runs(),
        };
        let choice = |(seat, step)| match step {
            Step::Open(action) if is_choice(&action) => {
                Some(ChoiceMade { seat: seat as usize, action: Named(action) })
            }
            _ => None,
        };
        let (tally, this_game) = (game.carried + sitting.tally(), table.tally());
        let earlier = narabe_players::Tally {
            wins: tally.wins - this_game.wins,
            losses: tally.losses - this_game.losses,
            draws: tally.draws - this_game.draws,
        };
        TableView {
            board: Board::of(table.game()),
            setup: GameSetup::of(table.setup()),
            seats: [Seat::Host, Seat::Guest].map(seat),
            steps: table.steps().len(),
            awaits_person: table.awaits_person(),
            asked: table.opening().and_then(Asked::of),
            choices: table.steps().filter_map(choice).collect(),
            result: table.result().map(Outcome::from),
            can_undo: Table::undo(&mut table.clone()).is_ok(),
            can_redo: Table::redo(&mut table.clone()).is_ok(),
            can_pass: table.awaits_person() && table.opening().is_none() && may_pass(table.game()),
            paused: game.is_paused,
            tally: tally.into(),
            bookmark: Bookmark {
                name: sitting.path().filter(|_| !sitting.is_unsaved()).and_then(games::name_of),
                record: Some(table.to_record().to_sgf()),
                earlier: earlier.into(),
            },
            trouble,
        }
    }
}
