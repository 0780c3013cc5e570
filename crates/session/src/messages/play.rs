//! A page's place at an open game: its commands, and what it has been shown.

use std::time::Duration;

use narabe_rules::opening::Action;
use narabe_rules::{Move, phrase};
use serde::Deserialize;

use super::hub::OpenGame;
use super::named::Named;
use super::refusal::Refusal;
use super::table_view::TableView;
use crate::{GameCommand, Question, Step, TableError};

/// What a person does in a game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameCommand"))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum CommandMessage {
    Play { r#move: Named<Move> },
    Choose { action: Named<Action> },
    Undo,
    Redo,
    Resign,
    Rematch,
    Pause { paused: bool },
    MoveNow,
    TakeBack,
    PlayOn,
}

impl From<CommandMessage> for GameCommand {
    fn from(message: CommandMessage) -> GameCommand {
        match message {
            CommandMessage::Play { r#move } => GameCommand::Step(Step::Play(r#move.0)),
            CommandMessage::Choose { action } => GameCommand::Step(Step::Open(action.0)),
            CommandMessage::Resign => GameCommand::Step(Step::Resign),
            CommandMessage::Undo => GameCommand::Undo,
            CommandMessage::Redo => GameCommand::Redo,
            CommandMessage::Rematch => GameCommand::Rematch,
            CommandMessage::Pause { paused } => GameCommand::Pause(paused),
            CommandMessage::MoveNow => GameCommand::MoveNow,
            CommandMessage::TakeBack => GameCommand::TakeBack,
            CommandMessage::PlayOn => GameCommand::PlayOn,
        }
    }
}

/// What to do about the computer's move.
pub(super) enum Thinking {
    Start(Box<Question>),
    Hurry,
    Stop,
}

/// One page at one game. Whichever page takes the computer's question runs its job.
pub(super) struct Joined {
    pub(super) game: OpenGame,
    /// The version of the game that the page was last sent.
    shown: Option<u64>,
    has_told_trouble: bool,
    /// The ticket of the question that this page's host is at work on.
    thinking: Option<u64>,
    has_hurried: bool,
}

/// Another page, if there is one, then takes the question.
impl Drop for Joined {
    fn drop(&mut self) {
        let mut flow = self.game.flow();
        if self.thinking.is_some_and(|ticket| flow.awaits(ticket)) {
            flow.withdraw();
        }
    }
}

impl Joined {
    pub(super) fn new(game: OpenGame, now: Duration) -> Joined {
        game.flow().proceed(now);
        Joined { game, shown: None, has_told_trouble: false, thinking: None, has_hurried: false }
    }

    /// A move is stale unless the game has `after` steps. With the game's id, so is any command.
    pub(super) fn act(
        &mut self,
        command: GameCommand,
        after: usize,
        id: Option<&str>,
        now: Duration,
    ) -> Result<TableView, Refusal> {
        let mut flow = self.game.flow();
        let is_move = matches!(command, GameCommand::Step(Step::Play(_) | Step::Open(_)));
        let has_moved_on = flow.table().steps().len() != after;
        if id.map_or(is_move && has_moved_on, |id| has_moved_on || id != flow.id()) {
            return Err(TableError::Stale.into());
        }
        flow.apply(command, now)?;
        drop(flow);
        Ok(self.view(now))
    }

    /// The game as it stands.
    pub(super) fn view(&mut self, now: Duration) -> TableView {
        let mut flow = self.game.flow();
        flow.tick(now);
        let view = TableView::of(&flow, !self.has_told_trouble);
        self.has_told_trouble = flow.trouble().is_some();
        self.shown = Some(flow.version());
        view
    }

    /// The same, if the game has changed since the page was last sent it.
    pub(super) fn news(&mut self, now: Duration) -> Option<TableView> {
        let mut flow = self.game.flow();
        flow.tick(now);
        let is_news = self.shown != Some(flow.version());
        drop(flow);
        is_news.then(|| self.view(now))
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Takes the computer's question if it is due, or calls off one that no longer stands.
    pub(super) fn prompt_computer(&mut self, now: Duration) -> Option<Thinking> {
        let mut flow = self.game.flow();
        if let Some(question) = flow.take_question(now) {
            self.thinking = Some(question.ticket);
            self.has_hurried = false;
            Some(Thinking::Start(Box::new(question)))
        } else if self.thinking.take_if(|ticket| !flow.awaits(*ticket)).is_some() {
            Some(Thinking::Stop)
        } else if self.is_thinking() && flow.is_hurried() && !self.has_hurried {
            self.has_hurried = true;
            Some(Thinking::Hurry)
        } else {
            None
        }
    }
}

pub(super) fn no_game() -> Refusal {
    Refusal::missing(phrase!("missing.game", "there is no game at the table"))
}
