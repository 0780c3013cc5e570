//! The screen of a game: what it remembers, and what the person's orders do.

mod input;
mod keys;
mod panel;
mod view;

use std::time::Duration;

use narabe_players::{Aspect, HeatMap, ThinkLimits, Thought};
use narabe_rules::opening::Action;
use narabe_rules::{Move, Point, Side};
use narabe_session::{Answer, Sitting, Step, Table, TableError};
use ratatui::layout::Rect;

use super::app::Way;
use super::geometry::Geometry;
use super::review::ReviewScreen;
use super::thinker::{Thinker, Thinking};
use crate::narration::{self, capitalised};
use crate::refusal::one_line;

/// Between two computers, each move stays on screen this long before the next is asked for.
const WATCHING_PACE: Duration = Duration::from_millis(400);

/// Something that a key or a click asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// Play or edit at the cursor.
    Place,
    Remove,
    Take(Step),
    Undo,
    Redo,
    Hint,
    Hurry,
    Pause,
    Enter(Mode),
    /// The next aspect of the heat map, or the other colour of stone to add.
    Next,
    Again,
    Review,
    Menu,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Play,
    /// Play goes on, with the computer's reasons and its heat map shown.
    Why(Aspect),
    /// With the colour of the stones to add.
    Edit(Side),
    Resigning,
    Help,
}

/// The computer's last move or hint, ready to be shown.
struct Reasons {
    thought: Thought,
    heat: HeatMap,
}

pub(super) struct GameScreen {
    sitting: Sitting,
    mode: Mode,
    cursor: Point,
    /// The point that a window on a large board keeps in view.
    focus: Point,
    typed: String,
    /// What has just happened, or why something was refused.
    notice: Option<Result<String, String>>,
    /// Why the game is not being saved.
    trouble: Option<String>,
    thinking: Option<Thinking>,
    wants_hint: bool,
    hint: Vec<Step>,
    reasons: Option<Reasons>,
    /// How many lines the panel is scrolled by.
    scroll: usize,
    is_paused: bool,
    /// The time since the game last changed.
    stillness: Duration,
    /// Where the last frame put the board and the keys, for the mouse.
    geometry: Option<Geometry>,
    buttons: Vec<(Rect, Order)>,
}

impl GameScreen {
    pub(super) fn new(sitting: Sitting) -> GameScreen {
        let game = sitting.table().game();
        let last = game.moves().last().and_then(|turn| turn.point());
        let cursor = last.unwrap_or(game.variant().size().centre());
        GameScreen {
            sitting,
            mode: Mode::Play,
            cursor,
            focus: cursor,
            typed: String::new(),
            notice: None,
            trouble: None,
            thinking: None,
            wants_hint: false,
            hint: Vec::new(),
            reasons: None,
            scroll: 0,
            is_paused: false,
            stillness: Duration::ZERO,
            geometry: None,
            buttons: Vec::new(),
        }
    }

    pub(super) fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    pub(super) fn sitting_mut(&mut self) -> &mut Sitting {
        &mut self.sitting
    }

    pub(super) fn into_sitting(self) -> Sitting {
        self.sitting
    }

    pub(super) fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref().filter(|_| self.sitting.is_unsaved())
    }

    fn table(&self) -> &Table {
        self.sitting.table()
    }

    /// Whether clocks run and the computer moves.
    fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Play | Mode::Why(_))
            && !self.is_paused
            && self.table().result().is_none()
    }

    pub(super) fn is_busy(&self) -> bool {
        let table = self.table();
        self.is_running()
            && (self.wants_hint || !table.awaits_person() || table.setup().clock.is_some())
    }

    pub(super) fn tick(
        &mut self,
        elapsed: Duration,
        thinker: &Thinker,
        limits: &ThinkLimits,
    ) -> anyhow::Result<()> {
        if !self.is_running() {
            (self.thinking, self.wants_hint) = (None, false);
            return Ok(());
        }
        let is_resting = !self.table().setup().has_person() && self.stillness < WATCHING_PACE;
        self.stillness += elapsed;
        if is_resting {
            return Ok(());
        }
        self.change(|table| table.tick(elapsed));
        if let Some(thinking) = &mut self.thinking {
            if let Some(answer) = thinking.answer()? {
                self.thinking = None;
                self.hear(answer)?;
            }
        } else {
            let hint = || self.table().hint_question().ok().filter(|_| self.wants_hint);
            let question = self.table().question(limits).or_else(hint);
            self.thinking = question.map(|question| thinker.ask(question));
        }
        Ok(())
    }

    /// Plays the computer's answer, or shows it as a hint.
    fn hear(&mut self, answer: Answer) -> Result<(), TableError> {
        let table = self.table();
        let notice = if self.wants_hint {
            let words = narration::hint(table, &answer.steps, false);
            (self.hint, self.wants_hint) = (answer.steps.clone(), false);
            self.cursor = answer.steps.first().and_then(point_of).unwrap_or(self.cursor);
            self.focus = self.cursor;
            words
        } else {
            let actor = table.actor().map(|seat| narration::name(table, seat)).unwrap_or_default();
            let words = format!("{actor} {}.", narration::deeds(table, &answer.steps, false));
            self.change(|table| table.accept(&answer))?;
            self.focus = answer.steps.last().and_then(point_of).unwrap_or(self.focus);
            capitalised(&words)
        };
        self.notice = Some(Ok(notice));
        self.reasons = answer.thought.map(|thought| Reasons { heat: thought.heat(), thought });
        Ok(())
    }

    /// Changes the game, and forgets all that was about the position before.
    fn change<T>(&mut self, change: impl FnOnce(&mut Table) -> T) -> T {
        let revision = self.table().revision();
        let answer = self.sitting.change(change);
        if self.table().revision() != revision {
            (self.thinking, self.wants_hint, self.reasons) = (None, false, None);
            (self.notice, self.scroll, self.stillness) = (None, 0, Duration::ZERO);
            self.hint.clear();
        }
        if let Some(trouble) = self.sitting.take_trouble() {
            self.trouble = Some(one_line(&trouble.to_string()));
        }
        answer
    }

    /// Changes the game, or tells why not.
    fn attempt(&mut self, change: impl FnOnce(&mut Table) -> Result<(), TableError>) {
        if let Err(reason) = self.change(change) {
            self.refuse(reason);
        }
    }

    fn refuse(&mut self, reason: impl ToString) {
        self.notice = Some(Err(one_line(&reason.to_string())));
    }

    /// Adds a stone of `side`, or removes the one that is there already.
    fn toggle(&mut self, point: Point, side: Side) {
        let stone = (self.table().game().position().stone(point) != Some(side)).then_some(side);
        self.attempt(|table| table.act(Step::Edit(point, stone)));
    }

    fn obey(&mut self, order: Order) -> Option<Way> {
        let cursor = self.cursor;
        match (order, self.mode) {
            (Order::Place, Mode::Edit(side)) => self.toggle(cursor, side),
            (Order::Place, _) => self.attempt(|table| table.act(Step::Play(cursor.into()))),
            (Order::Remove, _) => self.attempt(|table| table.act(Step::Edit(cursor, None))),
            (Order::Take(step), mode) => {
                self.mode = if mode == Mode::Resigning { Mode::Play } else { mode };
                self.attempt(|table| table.act(step));
            }
            (Order::Undo | Order::Redo, _) => {
                self.attempt(if order == Order::Undo { Table::undo } else { Table::redo });
                self.is_paused = !self.table().setup().has_person();
            }
            (Order::Hint, _) => match self.table().hint_question() {
                Ok(_) => self.wants_hint = true,
                Err(reason) => self.refuse(reason),
            },
            (Order::Hurry, _) => self.thinking.iter().for_each(Thinking::hurry),
            (Order::Pause, _) => self.is_paused = !self.is_paused,
            (Order::Enter(mode), _) => (self.mode, self.scroll) = (mode, 0),
            (Order::Next, Mode::Edit(side)) => self.mode = Mode::Edit(side.opponent()),
            (Order::Next, Mode::Why(Aspect::Both)) => self.mode = Mode::Why(Aspect::Attack),
            (Order::Next, Mode::Why(Aspect::Attack)) => self.mode = Mode::Why(Aspect::Defence),
            (Order::Next, _) => self.mode = Mode::Why(Aspect::Both),
            (Order::Again, _) => {
                self.sitting.rematch();
                self.cursor = self.table().game().variant().size().centre();
                (self.focus, self.notice, self.reasons) = (self.cursor, None, None);
                self.is_paused = false;
            }
            (Order::Review, _) => match ReviewScreen::start(self.table()) {
                Ok(review) => return Some(Way::Review(Box::new(review))),
                Err(reason) => self.refuse(reason),
            },
            (Order::Menu, _) => return Some(Way::Menu),
            (Order::Quit, _) => return Some(Way::Out),
        }
        None
    }
}

fn point_of(step: &Step) -> Option<Point> {
    match *step {
        Step::Play(Move::Place(point)) | Step::Open(Action::Offer(point)) => Some(point),
        Step::Open(action) => action.stone(),
        _ => None,
    }
}
