//! The start menu: the settings of a new game, the other screens, and the games to resume.

mod links;
mod settings;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Context;
use narabe_players::{Opponent, Tally};
use narabe_rules::{Game, Variant};
use narabe_session::{
    GameFlow, GameList, GameQuery, ListedGame, Matchup, Ratings, Seat, Setup, Stage, Storage, Table,
};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::app::Way;
use crate::refusal::one_line;
use links::Link;
use settings::Setting;

/// The most unfinished games that are offered.
const MOST_RESUMABLE: usize = 200;

/// A line that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Setting(Setting),
    Start,
    Link(Link),
    /// With its place among the unfinished games.
    Resume(usize),
}

pub(super) struct Menu {
    storage: Arc<dyn Storage>,
    setup: Setup,
    selected: Item,
    /// The latest unfinished games, and how many there are in all.
    unfinished: Vec<(ListedGame, Table)>,
    unfinished_count: usize,
    tallies: BTreeMap<Matchup, Tally>,
    ratings: Ratings,
    warnings: Vec<String>,
    /// The digits typed for the level, and why the last key was refused.
    typed: String,
    refusal: Option<String>,
    /// Where the last frame put each item, for the mouse.
    places: Vec<(Rect, Item)>,
}

impl Menu {
    /// Opens with the settings of the `last` game, or else of the one saved last. A newcomer
    /// gets an even game.
    pub(super) fn new(storage: &Arc<dyn Storage>, last: Option<&Setup>) -> Menu {
        let mut warnings = Vec::new();
        let list = storage.list_games(GameQuery::last(MOST_RESUMABLE, Stage::Unfinished));
        let list = list.unwrap_or_else(|error| {
            warnings.push(error.to_string());
            GameList::default()
        });
        warnings.extend(list.damaged.iter().map(|damage| format!("{damage}; skipped")));
        let read = |name: &str| Some(storage.read_game(name).ok()??.table);
        let with_table = |game: ListedGame| read(&game.name).map(|table| (game, table));
        let saved_last = || Some(without_outside(read(list.latest.as_deref()?)?.setup().clone()));
        let usual = Setup::new(Game::new(Variant::GOMOKU), Opponent::default());
        let mut ratings = Ratings::read(&**storage);
        warnings.extend(ratings.damage.drain(..).map(|damage| damage.to_string()));
        Menu {
            storage: Arc::clone(storage),
            setup: last
                .cloned()
                .or_else(saved_last)
                .map_or(Setup { is_even: true, ..usual }, for_the_host),
            selected: Item::Setting(Setting::Game),
            tallies: list.tallies,
            ratings,
            unfinished: list.games.into_iter().filter_map(with_table).collect(),
            unfinished_count: list.unfinished,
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
        let links = Link::ALL.iter().copied().map(Item::Link);
        let resumable = (0..self.unfinished.len()).map(Item::Resume);
        settings.chain([Item::Start]).chain(links).chain(resumable).collect()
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
                self.selected = item;
                self.refusal = None;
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
            Ok(opponent) => {
                self.setup.guest = opponent;
                self.setup.is_even = false;
                self.typed = number;
            }
            Err(reason) => self.refusal = Some(format!("{reason}: type another")),
        }
    }

    fn open(&mut self) -> Option<Way> {
        let way = match self.selected {
            Item::Link(link) => link.open(&self.storage),
            _ => self.chosen_game().map(|flow| Way::Game(Box::new(flow))),
        };
        self.refusal = way.as_ref().err().map(|reason| one_line(&reason.to_string()));
        way.ok()
    }

    fn chosen_game(&self) -> anyhow::Result<GameFlow> {
        let storage = Arc::clone(&self.storage);
        let Item::Resume(at) = self.selected else {
            return Ok(GameFlow::new(Table::new(self.setup.clone())?, storage));
        };
        // It is read again, since another running copy may have played on in it.
        let saved = storage.read_game(&self.unfinished[at].0.name)?;
        Ok(GameFlow::resume(saved.context("that game has been deleted")?, storage))
    }
}

/// The same game, with the built-in engine for any outside one, which is gone with its run.
fn without_outside(mut setup: Setup) -> Setup {
    for sitter in [&mut setup.host, &mut setup.guest] {
        *sitter = if sitter.outside().is_some() { Opponent::default() } else { *sitter };
    }
    setup
}

/// The same game from the empty board, with the person in the host's seat.
fn for_the_host(mut setup: Setup) -> Setup {
    if setup.solo_seat() == Some(Seat::Guest) {
        setup.guest = setup.host;
        setup.host_side = setup.host_side.opponent();
    }
    setup.start = Game::new(setup.start.variant());
    setup.host = Opponent::Human;
    setup
}
