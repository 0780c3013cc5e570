//! The screen of a game: what it remembers, and what the person's orders do.

mod input;
mod keys;
mod panel;
mod view;

use std::time::Duration;

use narabe_players::{Aspect, HeatMap, Thought};
use narabe_rules::opening::Action;
use narabe_rules::{Move, Phrased, Point, Side};
use narabe_session::{Answer, GameCommand, GameFlow, Step, Table};
use ratatui::layout::Rect;

use super::app::Way;
use super::geometry::Geometry;
use super::learn::TermsScreen;
use super::review::ReviewScreen;
use super::thinker::{Thinker, Thinking};
use crate::narration;
use crate::refusal::one_line;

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
    /// An answer to the coach.
    Answer(GameCommand),
    Pause,
    Enter(Mode),
    /// The next aspect of the heat map, or the other colour of stone to add.
    Next,
    Again,
    Review,
    Terms,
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
    heading: String,
    why: String,
    /// A move of an opening, or of a game that the first release saved, has none, and so no map.
    thought: Option<Thought>,
    heat: HeatMap,
}

impl Reasons {
    fn of_thought(thought: Thought) -> Reasons {
        Reasons {
            heading: format!("Why {} chose {}", thought.player.method(), thought.best()),
            why: thought.why(),
            heat: thought.scoring().heat_map(),
            thought: Some(thought),
        }
    }

    fn in_words(heading: String, why: String) -> Reasons {
        Reasons { heading, why, thought: None, heat: HeatMap::default() }
    }

    fn of_last_step(table: &Table) -> Option<Reasons> {
        if let Some(why) = narration::choice_reasons(table) {
            return Some(Reasons::in_words("Why?".to_owned(), why));
        }
        let last = table.recall(table.last_computer_ply()?)?;
        let in_words = || Reasons::in_words(format!("Why {}", last.played), last.why());
        Some(last.thought().cloned().map_or_else(in_words, Reasons::of_thought))
    }
}

pub(super) struct GameScreen {
    flow: GameFlow,
    /// The time of the last tick.
    now: Duration,
    /// The table's revision when the screen last took it in.
    revision: u64,
    mode: Mode,
    cursor: Point,
    /// The point that a window on a large board keeps in view.
    focus: Point,
    typed: String,
    /// What has just happened, or why something was refused.
    notice: Option<Result<String, String>>,
    thinking: Option<Thinking>,
    wants_hint: bool,
    hint: Vec<Step>,
    reasons: Option<Reasons>,
    /// Whether the terms have covered the screen since it was last drawn.
    is_covered: bool,
    /// How many lines the panel is scrolled by.
    scroll: usize,
    /// Where the last frame put the board and the keys, for the mouse.
    geometry: Option<Geometry>,
    buttons: Vec<(Rect, Order)>,
}

impl GameScreen {
    pub(super) fn new(mut flow: GameFlow, now: Duration) -> GameScreen {
        flow.proceed(now);
        let game = flow.table().game();
        let last = game.moves().last().and_then(|turn| turn.point());
        let cursor = last.unwrap_or(game.variant().size().centre());
        GameScreen {
            now,
            revision: flow.table().revision(),
            mode: Mode::Play,
            cursor,
            focus: cursor,
            typed: String::new(),
            notice: None,
            thinking: None,
            wants_hint: false,
            hint: Vec::new(),
            reasons: Reasons::of_last_step(flow.table()),
            is_covered: false,
            scroll: 0,
            geometry: None,
            buttons: Vec::new(),
            flow,
        }
    }

    pub(super) fn flow(&self) -> &GameFlow {
        &self.flow
    }

    pub(super) fn leave(&mut self) {
        self.flow.leave(self.now);
    }

    pub(super) fn into_flow(self) -> GameFlow {
        self.flow
    }

    /// Why the game is not being saved.
    pub(super) fn trouble(&self) -> Option<String> {
        self.flow.trouble().map(|trouble| one_line(&trouble.to_string()))
    }

    fn table(&self) -> &Table {
        self.flow.table()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.wants_hint || self.thinking.is_some() || self.flow.alarm().is_some()
    }

    pub(super) fn tick(&mut self, now: Duration, thinker: &Thinker) -> anyhow::Result<()> {
        // The help and the terms cover the board and an edit takes time, so none is on the clock.
        if self.is_covered || matches!(self.mode, Mode::Help | Mode::Edit(_)) {
            self.flow.suspend(self.now);
            self.wants_hint = false;
        } else {
            self.flow.proceed(self.now);
        }
        self.now = now;
        self.flow.tick(now);
        self.take_in_changes();
        if let Some(thinking) = &mut self.thinking {
            if let Some(answer) = thinking.answer()? {
                self.thinking = None;
                self.hear(answer);
            }
        } else {
            let question = self.flow.take_question(now);
            let hint = || self.wants_hint.then(|| self.flow.hint_question(now).ok())?;
            self.thinking = question.or_else(hint).map(|question| thinker.ask(question));
        }
        self.thinking.iter().filter(|_| self.flow.is_hurried()).for_each(Thinking::hurry);
        Ok(())
    }

    /// Plays the computer's answer, or shows it as a hint.
    fn hear(&mut self, answer: Answer) {
        if std::mem::take(&mut self.wants_hint) {
            self.notice = Some(Ok(narration::hint(self.table(), &answer.steps, false)));
            self.cursor = answer.steps.first().and_then(point_of).unwrap_or(self.cursor);
            self.focus = self.cursor;
            self.hint = answer.steps;
            self.reasons = answer.thought.map(Reasons::of_thought).or(self.reasons.take());
        } else {
            let words = narration::computers_turn(self.table(), &answer.steps, false);
            let is_played = self.flow.accept(&answer, self.now);
            self.take_in_changes();
            self.focus = answer.steps.last().and_then(point_of).unwrap_or(self.focus);
            self.notice = is_played.then_some(Ok(words));
            if self.flow.warning().is_some() {
                // What was typed ahead was meant for a game that goes on.
                self.typed.clear();
                self.mode = if let Mode::Why(_) = self.mode { Mode::Play } else { self.mode };
            }
            self.flow.failure().cloned().into_iter().for_each(|failure| self.refuse(failure));
        }
    }

    /// Forgets all that was about an earlier position, and ends a search that is no longer wanted.
    fn take_in_changes(&mut self) {
        if self.revision != self.table().revision() {
            self.revision = self.table().revision();
            self.reasons = Reasons::of_last_step(self.table());
            self.wants_hint = false;
            self.hint.clear();
            self.notice = None;
            self.scroll = 0;
        }
        if !self.wants_hint && !self.flow.awaits_answer() {
            self.thinking = None;
        }
    }

    /// Changes the game, or tells why not.
    fn apply(&mut self, command: GameCommand) {
        let applied = self.flow.apply(command, self.now);
        self.take_in_changes();
        if let Err(reason) = applied {
            self.refuse(reason);
        }
    }

    /// All that the screen explains at present.
    fn explanation(&self) -> String {
        let notice = self.notice.clone().map(|it| it.unwrap_or_else(|refusal| refusal));
        let reasons = self.reasons.as_ref();
        let at_cursor = reasons.and_then(|it| it.thought.as_ref()?.why_at(self.cursor));
        let warning = self.flow.warning().map(|it| it.phrase().to_string());
        let parts = [warning, notice, reasons.map(|it| it.why.clone()), at_cursor];
        Vec::from_iter(parts.into_iter().flatten()).join(".")
    }

    fn act(&mut self, step: Step) {
        self.apply(GameCommand::Step(step));
    }

    fn refuse(&mut self, reason: impl ToString) {
        self.notice = Some(Err(one_line(&reason.to_string())));
    }

    /// Adds a stone of `side`, or removes the one that is there already.
    fn toggle(&mut self, point: Point, side: Side) {
        let stone = (self.table().game().position().stone(point) != Some(side)).then_some(side);
        self.act(Step::Edit(point, stone));
    }

    fn obey(&mut self, order: Order) -> Option<Way> {
        let cursor = self.cursor;
        match (order, self.mode) {
            (Order::Place, Mode::Edit(side)) => self.toggle(cursor, side),
            (Order::Place, _) => self.act(Step::Play(cursor.into())),
            (Order::Remove, _) => self.act(Step::Edit(cursor, None)),
            (Order::Take(step), mode) => {
                self.mode = if mode == Mode::Resigning { Mode::Play } else { mode };
                self.act(step);
            }
            (Order::Undo, _) => self.apply(GameCommand::Undo),
            (Order::Redo, _) => self.apply(GameCommand::Redo),
            (Order::Hint, _) => match self.flow.hint_question(self.now) {
                Ok(_) => self.wants_hint = true,
                Err(reason) => self.refuse(reason),
            },
            (Order::Hurry, _) if self.wants_hint => self.thinking.iter().for_each(Thinking::hurry),
            (Order::Hurry, _) => {
                self.notice.take_if(|_| self.flow.failure().is_some());
                self.apply(GameCommand::MoveNow);
            }
            (Order::Answer(command), _) => self.apply(command),
            (Order::Pause, _) => self.apply(GameCommand::Pause(!self.flow.is_paused())),
            (Order::Enter(mode), _) => {
                self.mode = mode;
                self.scroll = 0;
            }
            (Order::Next, Mode::Edit(side)) => self.mode = Mode::Edit(side.opponent()),
            (Order::Next, Mode::Why(Aspect::Both)) => self.mode = Mode::Why(Aspect::Attack),
            (Order::Next, Mode::Why(Aspect::Attack)) => self.mode = Mode::Why(Aspect::Defence),
            (Order::Next, _) => self.mode = Mode::Why(Aspect::Both),
            (Order::Again, _) => {
                self.apply(GameCommand::Rematch);
                self.cursor = self.table().game().variant().size().centre();
                self.focus = self.cursor;
            }
            (Order::Review, _) => match ReviewScreen::start(self.table()) {
                Ok(review) => return Some(Way::Review(Box::new(review))),
                Err(reason) => self.refuse(reason),
            },
            (Order::Terms, _) => {
                self.is_covered = true;
                return Some(TermsScreen::of(&self.explanation()));
            }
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
