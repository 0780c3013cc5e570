//! The start menu: the settings of a new game, and the games that can be resumed.

mod settings;
mod view;

use std::collections::BTreeMap;

use narabe_players::{Opponent, Tally};
use narabe_rules::{Game, Variant};
use narabe_session::{SavedGame, Setup, Sitting, Store, Table};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::app::Way;
use crate::refusal::one_line;
use settings::Setting;

/// A line that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Setting(Setting),
    Start,
    /// With its place among the unfinished games.
    Resume(usize),
}

pub(super) struct Menu {
    store: Store,
    setup: Setup,
    selected: Item,
    unfinished: Vec<SavedGame>,
    tallies: BTreeMap<(Variant, Opponent), Tally>,
    warnings: Vec<String>,
    /// The digits typed for the level, and why the last key was refused.
    typed: String,
    refusal: Option<String>,
    /// Where the last frame put each item, for the mouse.
    places: Vec<(Rect, Item)>,
}

impl Menu {
    /// Opens with the settings of the `last` game, or else of the one saved last.
    pub(super) fn new(store: &Store, last: Option<&Setup>) -> Menu {
        let (listing, mut warnings) = match store.list() {
            Ok(listing) => (listing, Vec::new()),
            Err(error) => (Default::default(), vec![error.to_string()]),
        };
        warnings.extend(listing.damaged.iter().map(|damage| format!("{damage}; skipped")));
        let mut setup = Setup::new(Game::new(Variant::GOMOKU), Opponent::default());
        if let Some(last) = last.or(listing.games.first().map(|game| game.table.setup())) {
            setup = last.clone();
            (setup.start, setup.host) = (Game::new(last.start.variant()), Opponent::Human);
        }
        Menu {
            store: store.clone(),
            setup,
            selected: Item::Setting(Setting::Game),
            tallies: listing.tallies(),
            unfinished: listing.games.into_iter().filter(|it| it.table.is_unfinished()).collect(),
            warnings: warnings.iter().map(|warning| one_line(warning)).collect(),
            typed: String::new(),
            refusal: None,
            places: Vec::new(),
        }
    }

    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn items(&self) -> Vec<Item> {
        let settings = Setting::ALL.into_iter().map(Item::Setting);
        settings.chain([Item::Start]).chain((0..self.unfinished.len()).map(Item::Resume)).collect()
    }

    pub(super) fn key(&mut self, code: KeyCode) -> Option<Way> {
        let typed = std::mem::take(&mut self.typed);
        self.refusal = None;
        match code {
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => self.select_by(-1),
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => self.select_by(1),
            KeyCode::Left | KeyCode::Char('h') => self.turn(false),
            KeyCode::Right | KeyCode::Char('l' | ' ') => self.turn(true),
            KeyCode::Char(digit @ '0'..='9') => self.type_level(typed, digit),
            KeyCode::Enter => return self.open(),
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Some(Way::Out),
            _ => {}
        }
        None
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.select_by(-1),
            MouseEventKind::ScrollDown => self.select_by(1),
            MouseEventKind::Down(MouseButton::Left) => {
                let &(place, item) = self.places.iter().find(|place| place.0.contains(cell))?;
                (self.selected, self.refusal) = (item, None);
                let Item::Setting(_) = item else { return self.open() };
                if let Some(along) = (cell.x - place.x).checked_sub(view::VALUE_START) {
                    self.turn(along > 1);
                }
            }
            _ => {}
        }
        None
    }

    fn select_by(&mut self, steps: isize) {
        let items = self.items();
        let now = items.iter().position(|&item| item == self.selected).unwrap_or(0);
        self.selected = items[(now as isize + steps).rem_euclid(items.len() as isize) as usize];
    }

    fn turn(&mut self, is_forward: bool) {
        if let Item::Setting(setting) = self.selected {
            setting.turn(&mut self.setup, is_forward);
        }
    }

    /// A digit sets the level. After a 1 it goes on to a number of two digits, such as 10.
    fn type_level(&mut self, before: String, digit: char) {
        self.selected = Item::Setting(Setting::Level);
        let number = if before == "1" { format!("1{digit}") } else { digit.to_string() };
        match self.setup.guest.at_level(&number) {
            Ok(opponent) => (self.setup.guest, self.typed) = (opponent, number),
            Err(reason) => self.refusal = Some(format!("{reason}: type another")),
        }
    }

    fn open(&mut self) -> Option<Way> {
        let store = self.store.clone();
        let sitting = match self.selected {
            // It is read again, since another running copy may have played on in it.
            Item::Resume(at) => (store.open(&self.unfinished[at].path))
                .map(|saved| Sitting::resume(saved, store))
                .map_err(|error| error.to_string()),
            _ => Table::new(self.setup.clone())
                .map(|table| Sitting::new(table, store))
                .map_err(|error| error.to_string()),
        };
        self.refusal = sitting.as_ref().err().map(|reason| one_line(reason));
        Some(Way::Game(Box::new(sitting.ok()?)))
    }
}
