//! Which screen is up, and the ways between the screens.

use std::sync::Arc;
use std::time::Duration;

use narabe_players::Computer;
use narabe_session::{FlowOptions, GameFlow, Storage};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::layout::Size;
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::game::GameScreen;
use super::learn::{LessonsScreen, TermsScreen};
use super::menu::Menu;
use super::methods::MethodsScreen;
use super::past::PastGames;
use super::puzzles::PuzzleScreen;
use super::review::ReviewScreen;
use super::theme::Theme;
use super::thinker::Thinker;
use super::wrap::wrap;
use crate::narration::parting;

/// The fewest columns and rows that hold three points by three, the prompt and a key.
const SMALLEST: Size = Size::new(12, 7);

/// Where a screen sends the person.
pub(super) enum Way {
    Menu,
    Lessons(Box<LessonsScreen>),
    Game(Box<GameFlow>),
    Past(Box<PastGames>),
    Methods(Box<MethodsScreen>),
    Puzzles(Box<PuzzleScreen>),
    Review(Box<ReviewScreen>),
    Terms(Box<TermsScreen>),
    /// From the terms or a review, to the screen that it covers.
    Back,
    Out,
}

enum Screen {
    Puzzles(Box<PuzzleScreen>),
    Menu(Box<Menu>),
    Lessons(Box<LessonsScreen>),
    Game(Box<GameScreen>),
    Past(Box<PastGames>),
    Methods(Box<MethodsScreen>),
}

pub(super) struct App {
    screen: Screen,
    /// The menu as it was left, for any screen but a game.
    menu: Option<Box<Menu>>,
    /// It covers the screen that it was opened from.
    review: Option<Box<ReviewScreen>>,
    /// They cover a review too.
    terms: Option<Box<TermsScreen>>,
    /// The games that were left for the menu, and could not be saved.
    unsaved: Vec<GameFlow>,
    storage: Arc<dyn Storage>,
    /// The time since the start.
    now: Duration,
    thinker: Thinker,
    options: FlowOptions,
    theme: Theme,
    /// Whether the last frame had no room for the screen.
    is_cramped: bool,
    is_done: bool,
}

impl App {
    pub(super) fn new(
        flow: Option<GameFlow>,
        storage: Arc<dyn Storage>,
        computer: Computer,
        options: FlowOptions,
        theme: Theme,
    ) -> anyhow::Result<App> {
        let screen = match flow {
            Some(flow) => {
                Screen::Game(Box::new(GameScreen::new(flow.with_options(&options), Duration::ZERO)))
            }
            None => Screen::Menu(Box::new(Menu::new(&storage, None))),
        };
        Ok(App {
            screen,
            menu: None,
            review: None,
            terms: None,
            unsaved: Vec::new(),
            storage,
            now: Duration::ZERO,
            thinker: Thinker::start(computer)?,
            options,
            theme,
            is_cramped: false,
            is_done: false,
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    /// Whether the screen can change with no key pressed.
    pub(super) fn is_busy(&self) -> bool {
        matches!(&self.screen, Screen::Game(game) if game.is_busy())
            || matches!(&self.screen, Screen::Lessons(lessons) if lessons.is_busy())
            || matches!(&self.screen, Screen::Puzzles(puzzles) if puzzles.is_busy())
            || self.review.as_deref().is_some_and(ReviewScreen::is_busy)
    }

    /// Saves what can still be saved, and gives the words for when the screen is gone.
    pub(super) fn leave(&mut self) -> String {
        self.leave_games();
        if let Screen::Puzzles(puzzles) = &mut self.screen {
            puzzles.leave();
        }
        let mut words = String::from_iter(self.unsaved.iter().map(parting));
        if let Screen::Game(game) = &self.screen {
            let flow = game.flow();
            words += &parting(flow);
            let is_played_out = flow.table().result().is_some() && !flow.table().moves().is_empty();
            if is_played_out && flow.saved_name().is_some() {
                words += "The game is saved: `narabe review --last` judges its moves.\n";
            }
        }
        words
    }

    /// Leaves the present game, and tries once more to save those that the disk refused.
    fn leave_games(&mut self) {
        self.unsaved.iter_mut().for_each(|flow| flow.leave(self.now));
        self.unsaved.retain(|flow| flow.trouble().is_some());
        if let Screen::Game(game) = &mut self.screen {
            game.leave();
        }
    }

    /// What is wrong with the saved games, in full, for when the screen is gone.
    pub(super) fn warnings(&self) -> Vec<String> {
        match &self.screen {
            Screen::Menu(menu) => menu.warnings().to_vec(),
            Screen::Game(game) => Vec::from_iter(game.trouble()),
            Screen::Puzzles(puzzles) => Vec::from_iter(puzzles.trouble()),
            _ => Vec::new(),
        }
    }

    /// Lets time pass: clocks run, and the computer is asked and answers.
    pub(super) fn tick(&mut self, elapsed: Duration) -> anyhow::Result<()> {
        self.now += elapsed;
        self.unsaved.iter_mut().for_each(|flow| flow.tick(self.now));
        self.review.iter_mut().for_each(|review| review.tick());
        if let Screen::Lessons(lessons) = &mut self.screen {
            lessons.tick(elapsed);
        }
        if let Screen::Puzzles(puzzles) = &mut self.screen {
            puzzles.tick();
        }
        match &mut self.screen {
            Screen::Game(game) => game.tick(self.now, &self.thinker),
            _ => Ok(()),
        }
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        self.is_cramped = area.width < SMALLEST.width || area.height < SMALLEST.height;
        if self.is_cramped {
            let words = "Too small. Enlarge, or Ctrl-C.";
            return Text::from_iter(wrap(words, area.width)).render(area, buffer);
        }
        if let Some(terms) = &mut self.terms {
            return terms.draw(buffer, self.theme);
        }
        if let Some(review) = &mut self.review {
            return review.draw(buffer, self.theme);
        }
        match &mut self.screen {
            Screen::Puzzles(puzzles) => puzzles.draw(buffer, self.theme),
            Screen::Menu(menu) => menu.draw(buffer, self.theme),
            Screen::Lessons(lessons) => lessons.draw(buffer, self.theme),
            Screen::Game(game) => game.draw(buffer, self.theme),
            Screen::Past(past) => past.draw(buffer, self.theme),
            Screen::Methods(methods) => methods.draw(buffer, self.theme),
        }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        let way = match (event, &mut self.screen) {
            // Windows reports the release of a key as well.
            (Event::Key(key), _) if key.kind == KeyEventKind::Release => None,
            // Control with Alt is AltGr there, which types a character.
            (Event::Key(key), _)
                if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL =>
            {
                matches!(key.code, KeyCode::Char('c' | 'C' | 'd' | 'q')).then_some(Way::Out)
            }
            (Event::Mouse(_), _) if self.is_cramped => None,
            (Event::Key(key), _) if let Some(terms) = &mut self.terms => terms.key(key.code),
            (Event::Mouse(mouse), _) if let Some(terms) = &mut self.terms => terms.mouse(*mouse),
            (Event::Key(key), _) if let Some(review) = &mut self.review => review.key(key.code),
            (Event::Mouse(mouse), _) if let Some(review) = &mut self.review => review.mouse(*mouse),
            (Event::Key(key), Screen::Lessons(lessons)) => lessons.key(key.code),
            (Event::Mouse(mouse), Screen::Lessons(lessons)) => lessons.mouse(*mouse),
            (Event::Key(key), Screen::Puzzles(puzzles)) => puzzles.key(key.code),
            (Event::Mouse(mouse), Screen::Puzzles(puzzles)) => puzzles.mouse(*mouse),
            (Event::Key(key), Screen::Menu(menu)) => menu.key(key.code),
            (Event::Key(key), Screen::Game(game)) => game.key(key.code),
            (Event::Mouse(mouse), Screen::Menu(menu)) => menu.mouse(*mouse),
            (Event::Mouse(mouse), Screen::Game(game)) => game.mouse(*mouse),
            (Event::Key(key), Screen::Past(past)) => past.key(key.code),
            (Event::Mouse(mouse), Screen::Past(past)) => past.mouse(*mouse),
            (Event::Key(key), Screen::Methods(methods)) => methods.key(key.code),
            (Event::Mouse(mouse), Screen::Methods(methods)) => methods.mouse(*mouse),
            _ => None,
        };
        self.go(way);
    }

    /// Goes where a screen sends the person, if it does.
    pub(super) fn go(&mut self, way: Option<Way>) {
        match way {
            Some(Way::Menu) => self.open_menu(),
            Some(Way::Lessons(lessons)) => self.show(Screen::Lessons(lessons)),
            Some(Way::Game(flow)) => {
                let game = GameScreen::new(flow.with_options(&self.options), self.now);
                self.show(Screen::Game(Box::new(game)));
            }
            Some(Way::Past(past)) => self.show(Screen::Past(past)),
            Some(Way::Methods(methods)) => self.show(Screen::Methods(methods)),
            Some(Way::Puzzles(puzzles)) => self.show(Screen::Puzzles(puzzles)),
            Some(Way::Review(review)) => self.review = Some(review),
            Some(Way::Terms(terms)) => self.terms = Some(terms),
            Some(Way::Back) if self.terms.is_some() => self.terms = None,
            Some(Way::Back) => self.review = None,
            Some(Way::Out) => self.is_done = true,
            None => {}
        }
    }

    fn show(&mut self, screen: Screen) {
        match std::mem::replace(&mut self.screen, screen) {
            Screen::Menu(menu) => self.menu = Some(menu),
            Screen::Game(game) if game.trouble().is_some() => self.unsaved.push(game.into_flow()),
            _ => {}
        }
    }

    /// After a game the menu is made anew, since its games and results have changed.
    fn open_menu(&mut self) {
        self.leave_games();
        let last = match &self.screen {
            Screen::Game(game) => Some(game.flow().table().setup()),
            _ => None,
        };
        let kept = self.menu.take().filter(|_| last.is_none());
        let menu = kept.unwrap_or_else(|| Box::new(Menu::new(&self.storage, last)));
        self.show(Screen::Menu(menu));
    }
}
