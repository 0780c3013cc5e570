//! The screen of past games: a list, with the chosen game on the board beside it.

mod view;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Context;
use narabe_rules::Game;
use narabe_session::{GameFlow, GameQuery, ListedGame, Storage, Table};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::app::Way;
use super::review::ReviewScreen;
use crate::refusal::one_line;

const PAGE: isize = 10;

pub(super) struct PastGames {
    storage: Arc<dyn Storage>,
    /// The latest first. There is at least one.
    games: Vec<ListedGame>,
    /// The games that have been in view, by their place in the list. One that is gone has no table.
    tables: HashMap<usize, Option<Table>>,
    selected: usize,
    /// The first game in view.
    top: usize,
    /// How many moves short of the game's end the board is.
    back: usize,
    refusal: Option<String>,
    /// Where the last frame put the games and the keys, for the mouse.
    rows: Vec<(Rect, usize)>,
    buttons: Vec<(Rect, KeyCode)>,
}

impl PastGames {
    pub(super) fn new(storage: &Arc<dyn Storage>) -> anyhow::Result<PastGames> {
        let games = storage.list_games(GameQuery::ALL)?.games;
        anyhow::ensure!(!games.is_empty(), "There is no saved game yet: play one first.");
        Ok(PastGames {
            storage: Arc::clone(storage),
            games,
            tables: HashMap::new(),
            selected: 0,
            top: 0,
            back: 0,
            refusal: None,
            rows: Vec::new(),
            buttons: Vec::new(),
        })
    }

    fn table(&mut self, at: usize) -> Option<&Table> {
        let read = || Some(self.storage.read_game(&self.games[at].name).ok()??.table);
        self.tables.entry(at).or_insert_with(read).as_ref()
    }

    /// The chosen game, at the move that the board shows.
    fn shown(&mut self) -> Option<Game> {
        let mut game = self.table(self.selected)?.game().clone();
        (0..self.back).for_each(|_| _ = game.undo());
        Some(game)
    }

    pub(super) fn key(&mut self, code: KeyCode) -> Option<Way> {
        self.refusal = None;
        match code {
            KeyCode::Up => self.select_by(-1),
            KeyCode::Down => self.select_by(1),
            KeyCode::PageUp => self.select_by(-PAGE),
            KeyCode::PageDown => self.select_by(PAGE),
            KeyCode::Left | KeyCode::Backspace => self.go_back(self.back + 1),
            KeyCode::Right | KeyCode::Char(' ') => self.go_back(self.back.saturating_sub(1)),
            KeyCode::Home => self.go_back(usize::MAX),
            KeyCode::End => self.go_back(0),
            KeyCode::Enter if self.is_unfinished() => return self.open(PastGames::resume),
            KeyCode::Enter | KeyCode::Char('v' | 'V') => return self.open(PastGames::review),
            KeyCode::Esc => return Some(Way::Menu),
            KeyCode::Char('q' | 'Q') => return Some(Way::Out),
            _ => {}
        }
        None
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        let row = self.rows.iter().find(|row| row.0.contains(cell)).map(|row| row.1);
        match (mouse.kind, row) {
            (MouseEventKind::ScrollUp, Some(_)) => self.key(KeyCode::Up),
            (MouseEventKind::ScrollDown, Some(_)) => self.key(KeyCode::Down),
            (MouseEventKind::ScrollUp, None) => self.key(KeyCode::Left),
            (MouseEventKind::ScrollDown, None) => self.key(KeyCode::Right),
            (MouseEventKind::Down(MouseButton::Left), Some(row)) => {
                self.select_by(row as isize - self.selected as isize);
                None
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                let &(_, code) = self.buttons.iter().find(|button| button.0.contains(cell))?;
                self.key(code)
            }
            _ => None,
        }
    }

    fn select_by(&mut self, steps: isize) {
        self.selected = self.selected.saturating_add_signed(steps).min(self.games.len() - 1);
        self.back = 0;
        self.refusal = None;
    }

    fn go_back(&mut self, moves: usize) {
        self.back = moves.min(self.table(self.selected).map_or(0, |it| it.game().moves().len()));
    }

    fn is_unfinished(&mut self) -> bool {
        self.table(self.selected).is_some_and(|table| table.result().is_none())
    }

    /// The game is read again, since another running copy may have played on in it.
    fn open(&mut self, how: fn(GameFlow) -> anyhow::Result<Way>) -> Option<Way> {
        self.tables.remove(&self.selected);
        let open = || {
            let saved = self.storage.read_game(&self.games[self.selected].name)?;
            let saved = saved.context("that game has been deleted")?;
            how(GameFlow::resume(saved, Arc::clone(&self.storage)))
        };
        let way = open();
        self.refusal = way.as_ref().err().map(|reason| one_line(&reason.to_string()));
        way.ok()
    }

    fn resume(flow: GameFlow) -> anyhow::Result<Way> {
        Ok(Way::Game(Box::new(flow)))
    }

    fn review(flow: GameFlow) -> anyhow::Result<Way> {
        let is_over = flow.table().result().is_some();
        anyhow::ensure!(is_over, "a game is reviewed once it is over: Enter goes on with it");
        Ok(Way::Review(Box::new(ReviewScreen::start(flow.table())?)))
    }
}
