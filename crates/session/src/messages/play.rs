//! The game that a page plays: its clock, and when the computer is asked.

use std::time::Duration;

use narabe_classic::experience::Weights;
use narabe_records::{ReadOptions, read};
use narabe_rules::opening::{Action, OpeningRule};
use narabe_rules::{Game, Move, Side};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::job::{Finding, Job, Lane};
use super::named::{Named, names};
use super::place::Place;
use super::refusal::{Cause, Refusal};
use super::session::Effect;
use super::table_view::{Bookmark, TableView};
use super::{games, why};
use crate::{Answer, Setup, Sitting, Step, Store, Table};
use narabe_players::{Opponent, Tally, ThinkLimits, TimeControl};

/// The computer waits so long before it thinks, so that each stone is seen to land.
const PAUSE_AFTER_PERSON: Duration = Duration::from_millis(150);
const PAUSE_AFTER_COMPUTER: Duration = Duration::from_millis(500);

/// How a game begins.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameSetup {
    start: Place,
    host: Named<Opponent>,
    guest: Named<Opponent>,
    host_side: Named<Side>,
    opening: Named<OpeningRule>,
    clock: Option<Clock>,
}

/// In milliseconds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Clock {
    main: u64,
    increment: u64,
}

impl GameSetup {
    pub(super) fn of(setup: &Setup) -> GameSetup {
        let clock = |control: TimeControl| Clock {
            main: control.main.as_millis() as u64,
            increment: control.increment.as_millis() as u64,
        };
        GameSetup {
            start: Place::of(&setup.start),
            host: Named(setup.host),
            guest: Named(setup.guest),
            host_side: Named(setup.host_side),
            opening: Named(setup.opening),
            clock: setup.clock.map(clock),
        }
    }

    fn table(self) -> Result<Table, Refusal> {
        let mut setup = Setup::new(self.start.game()?, self.guest.0);
        (setup.host, setup.host_side) = (self.host.0, self.host_side.0);
        setup.opening = self.opening.0;
        if let Some(Clock { main, increment }) = self.clock {
            if main == 0 {
                return Err(Refusal::new(Cause::NotAllowed, "a clock needs some time on it"));
            }
            let [main, increment] = [main, increment].map(Duration::from_millis);
            setup.clock = Some(TimeControl::new(main, increment));
        }
        Ok(Table::new(setup)?)
    }
}

/// What a person does at the table.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum Deed {
    Play { r#move: Named<Move> },
    Choose { action: Named<Action> },
    Undo,
    Redo,
    Resign,
    Rematch,
    Pause { paused: bool },
}

pub(super) struct Play {
    store: Store,
    game: Option<Seated>,
    /// The time of the input being handled.
    now: Duration,
    /// How many questions the computer has been asked.
    questions: u64,
    /// The one whose answer is awaited.
    awaited: Option<u64>,
    /// Whether a job is at work on a question that no longer stands.
    has_stray_job: bool,
}

pub(super) struct Seated {
    pub(super) sitting: Sitting,
    /// The results from before the page was reloaded.
    pub(super) carried: Tally,
    /// The computers wait. Only a game without a person can be paused.
    pub(super) is_paused: bool,
    /// When the clock was last read, or will start.
    since: Duration,
}

impl Seated {
    /// A clock starts with the first step, so that nobody loses a game that they never began.
    pub(super) fn clock_runs(&self) -> bool {
        let table = self.sitting.table();
        let has_begun = table.steps().len() > table.setup().start.moves().len();
        table.setup().clock.is_some() && table.actor().is_some() && has_begun && !self.is_paused
    }

    fn awaits_computer(&self) -> bool {
        let table = self.sitting.table();
        table.actor().is_some() && !table.awaits_person() && !self.is_paused
    }
}

impl Play {
    pub(super) fn new(store: Store) -> Play {
        let now = Duration::ZERO;
        Play { store, game: None, now, questions: 0, awaited: None, has_stray_job: false }
    }

    pub(super) fn begin(&mut self, setup: GameSetup) -> Result<Event, Refusal> {
        self.seat(Sitting::new(setup.table()?, self.store.clone()), Tally::default())
    }

    /// The saved game comes first: it may hold a move whose reply never reached the page.
    pub(super) fn resume(&mut self, bookmark: Bookmark) -> Result<Event, Refusal> {
        let store = self.store.clone();
        let saved = bookmark.name.as_deref().map(|name| games::open(&store, name));
        let sitting = match (saved, &bookmark.record) {
            (Some(Ok(saved)), _) => Sitting::resume(saved, store),
            (_, Some(text)) => {
                let record = read(text.as_bytes(), &ReadOptions::default())?.into_first()?;
                let table = Table::from_record(&record);
                Sitting::new(table.map_err(|cause| Refusal::new(Cause::Unreadable, cause))?, store)
            }
            (Some(Err(refusal)), None) => return Err(refusal),
            (None, None) => return Err(Refusal::missing("game to resume")),
        };
        self.seat(sitting, bookmark.earlier.into())
    }

    fn seat(&mut self, sitting: Sitting, carried: Tally) -> Result<Event, Refusal> {
        self.game = Some(Seated { sitting, carried, is_paused: false, since: self.now });
        self.changed().ok_or_else(no_game)
    }

    pub(super) fn act(&mut self, deed: Deed, after: usize) -> Result<Event, Refusal> {
        let game = self.game.as_mut().ok_or_else(no_game)?;
        let (sitting, is_step) =
            (&mut game.sitting, matches!(deed, Deed::Play { .. } | Deed::Choose { .. }));
        if is_step && sitting.table().steps().len() != after {
            return Err(Refusal::new(Cause::Stale, "the game has moved on"));
        }
        let is_watched = !sitting.table().setup().has_person();
        match deed {
            Deed::Play { r#move } => sitting.change(|table| table.act(Step::Play(r#move.0)))?,
            Deed::Choose { action } => sitting.change(|table| table.act(Step::Open(action.0)))?,
            Deed::Resign => sitting.change(|table| table.act(Step::Resign))?,
            Deed::Redo => sitting.change(Table::redo)?,
            Deed::Undo => {
                sitting.change(Table::undo)?;
                game.is_paused = is_watched;
            }
            Deed::Rematch => {
                sitting.rematch();
                game.is_paused = false;
            }
            Deed::Pause { paused } if is_watched => game.is_paused = paused,
            Deed::Pause { .. } => {
                return Err(Refusal::new(Cause::NotAllowed, "only two computers can be paused"));
            }
        }
        self.changed().ok_or_else(no_game)
    }

    pub(super) fn hint(&self) -> Result<Job, Refusal> {
        let question = self.game.as_ref().ok_or_else(no_game)?.sitting.table().hint_question()?;
        Ok(Job::new(Lane::Hint, move |desk| {
            let answer = question.answer(desk.computer, desk.timer, &mut |_| {});
            let action = |step: &Step| match *step {
                Step::Open(action) => Some(action),
                Step::Play(turn) => turn.point().map(Action::Place),
                _ => None,
            };
            let effect = answer
                .thought
                .as_ref()
                .and_then(|thought| why::Effect::of(&thought.position, thought.best().point()?));
            Ok(Event::Hint { actions: names(answer.steps.iter().filter_map(action)), effect })
        }))
    }

    /// Brings the clock up to `now`. A loss on time is an event.
    pub(super) fn run_clock(&mut self, now: Duration) -> Option<Event> {
        self.now = now;
        let game = self.game.as_mut().filter(|game| game.clock_runs() && game.since < now)?;
        let elapsed = now - std::mem::replace(&mut game.since, now);
        game.sitting.change(|table| table.tick(elapsed));
        game.sitting.table().result().and_then(|_| self.changed())
    }

    pub(super) fn accept(&mut self, number: u64, answer: &Answer) -> Option<Event> {
        self.awaited.take_if(|awaited| *awaited == number)?;
        let game = self.game.as_mut()?;
        // A computer that cannot go on must not be asked again for ever.
        let is_taken = game.sitting.change(|table| table.accept(answer)).is_ok();
        game.is_paused = !is_taken || answer.steps.is_empty();
        self.changed()
    }

    /// Asks the computer once its pause is over, or calls off a question that no longer stands.
    pub(super) fn prompt_computer(&mut self, weights: &Weights) -> Option<Effect> {
        let stop = std::mem::take(&mut self.has_stray_job).then_some(Effect::Stop(Lane::Move));
        let is_due = |game: &&Seated| game.awaits_computer() && game.since <= self.now;
        let game = self.game.as_ref().filter(is_due).filter(|_| self.awaited.is_none());
        let Some(question) =
            game.and_then(|it| it.sitting.table().question(&ThinkLimits::default()))
        else {
            return stop;
        };
        self.questions += 1;
        self.awaited = Some(self.questions);
        let (number, weights) = (self.questions, weights.clone());
        Some(Effect::Start(Job::finding(Lane::Move, move |desk, _| {
            desk.computer.set_weights(weights);
            let answer = question.answer(desk.computer, desk.timer, &mut |_| {});
            Finding::Answer(number, answer)
        })))
    }

    pub(super) fn alarm(&self) -> Option<Duration> {
        let game = self.game.as_ref()?;
        if game.awaits_computer() && self.awaited.is_none() {
            return Some(game.since);
        }
        let table = game.sitting.table();
        Some(game.since + table.time_left(table.actor()?).filter(|_| game.clock_runs())?)
    }

    /// Starts the next turn, and tells the page how the game stands.
    fn changed(&mut self) -> Option<Event> {
        self.has_stray_job |= self.awaited.take().is_some();
        let game = self.game.as_mut()?;
        let pause = match game.sitting.table().setup().has_person() {
            _ if !game.awaits_computer() => Duration::ZERO,
            true => PAUSE_AFTER_PERSON,
            false => PAUSE_AFTER_COMPUTER,
        };
        game.since = self.now + pause;
        Some(Event::Table { table: Box::new(TableView::of(game)) })
    }
}

fn no_game() -> Refusal {
    Refusal::missing("game at the table")
}

/// Whether the side to move may pass: by the rule, or for want of a legal point.
pub(super) fn may_pass(game: &Game) -> bool {
    game.check(Move::Pass).is_ok() || game.position().legal_points().next().is_none()
}
