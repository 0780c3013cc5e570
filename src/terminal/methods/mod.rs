//! The screen of the methods: a page for each, and what the pages share.

mod experience;
mod minimax;
mod tree;
mod wintable;

use narabe_rules::{Game, Point, Variant};
use narabe_session::methods::{Example, SearchSpec, Tracer};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Margin, Position as Cell, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::app::Way;
use super::board::{Marks, Painter};
use super::geometry::Geometry;
use super::key_row::draw_key_row;
use super::theme::Theme;
use super::wrap::wrap;
use experience::ExperiencePage;
use minimax::MinimaxPage;
use wintable::WintablePage;

/// A key, its name and the words after it.
type Key = (KeyCode, &'static str, &'static str);

/// One method's part of the screen.
trait Page {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme);

    /// The rows that it needs at a width. On a lower screen it is scrolled.
    fn height(&self, width: u16, theme: Theme) -> u16;

    /// Two rows. An empty one takes no room.
    fn keys(&self) -> [Vec<Key>; 2];

    /// Tells whether the key meant anything here.
    fn key(&mut self, code: KeyCode) -> bool;

    fn click(&mut self, cell: Cell);

    fn scroll(&mut self, is_down: bool);
}

const NAMES: [(char, &str, &str); 3] =
    [('1', "1", " minimax  "), ('2', "2", " experience  "), ('3', "3", " wintable  ")];

pub(crate) struct MethodsScreen {
    pages: [Box<dyn Page>; 3],
    shown: usize,
    /// How many of the page's rows are scrolled out at the top, and how many do not fit.
    scrolled: u16,
    overflow: u16,
    /// Where the last frame put the page and the keys, for the mouse.
    window: Rect,
    buttons: Vec<(Rect, KeyCode)>,
}

impl MethodsScreen {
    /// At minimax's first example.
    pub(super) fn new() -> MethodsScreen {
        let minimax = MinimaxPage::new(Example::all().remove(0).search, Tracer::default(), 0);
        let wintable = WintablePage::new(Game::new(Variant::TIC_TAC_TOE));
        MethodsScreen {
            pages: [Box::new(minimax), Box::new(ExperiencePage::new(0)), Box::new(wintable)],
            shown: 0,
            scrolled: 0,
            overflow: 0,
            window: Rect::ZERO,
            buttons: Vec::new(),
        }
    }

    pub(crate) fn at_minimax(search: SearchSpec, tracer: Tracer, step: u32) -> MethodsScreen {
        MethodsScreen::at(0, MinimaxPage::new(search, tracer, step))
    }

    /// `defect` counts from 0.
    pub(crate) fn at_experience(defect: usize) -> MethodsScreen {
        MethodsScreen::at(1, ExperiencePage::new(defect))
    }

    pub(crate) fn at_wintable(game: Game) -> MethodsScreen {
        MethodsScreen::at(2, WintablePage::new(game))
    }

    fn at(shown: usize, page: impl Page + 'static) -> MethodsScreen {
        let mut screen = MethodsScreen { shown, ..MethodsScreen::new() };
        screen.pages[shown] = Box::new(page);
        screen
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let screen = buffer.area.inner(Margin::new(1, 0));
        let screen = screen.centered_horizontally(Constraint::Max(118));
        let one = Constraint::Length(1);
        let keys =
            Vec::from_iter(self.pages[self.shown].keys().into_iter().filter(|it| !it.is_empty()));
        let rows = Constraint::Length(keys.len() as u16);
        let [title, body, foot] =
            screen.layout(&Layout::vertical([one, Constraint::Fill(1), rows]));
        let tabs = NAMES.map(|(key, name, words)| (KeyCode::Char(key), name, words));
        let ways = [(KeyCode::Esc, "   Esc", " menu  "), (KeyCode::Char('q'), "q", " quit")];
        self.buttons = draw_key_row(&[&tabs[..], &ways].concat(), title, buffer, theme);
        let tab = self.buttons[self.shown].0;
        let tab = Rect { width: tab.width.saturating_sub(2), ..tab };
        buffer.set_style(tab, theme.accent().underlined());

        self.draw_page(body, buffer, theme);
        for (keys, row) in keys.iter().zip(foot.rows()) {
            self.buttons.extend(draw_key_row(keys, row, buffer, theme));
        }
    }

    /// Draws the page, or a window on it over the keys that scroll.
    fn draw_page(&mut self, body: Rect, buffer: &mut Buffer, theme: Theme) {
        let page = &mut self.pages[self.shown];
        let height = page.height(body.width, theme);
        if height <= body.height {
            (self.window, self.scrolled, self.overflow) = (body, 0, 0);
            return page.draw(body, buffer, theme);
        }
        self.window = Rect { height: body.height.saturating_sub(1), ..body };
        self.overflow = height - self.window.height;
        self.scrolled = self.scrolled.min(self.overflow);
        let mut whole = Buffer::empty(Rect { height, ..body });
        page.draw(whole.area, &mut whole, theme);
        for cell in self.window.positions() {
            buffer[cell] = whole[(cell.x, cell.y + self.scrolled)].clone();
        }
        let up = (self.scrolled > 0).then_some((KeyCode::PageUp, "PgUp", " ▲ more  "));
        let down =
            (self.scrolled < self.overflow).then_some((KeyCode::PageDown, "PgDn", " ▼ more"));
        let keys = Vec::from_iter(up.into_iter().chain(down));
        self.buttons.extend(draw_key_row(&keys, below(body, self.window.height), buffer, theme));
    }

    fn scroll(&mut self, is_down: bool, rows: u16) {
        self.scrolled = match is_down {
            true => self.scrolled.saturating_add(rows).min(self.overflow),
            false => self.scrolled.saturating_sub(rows),
        };
    }

    pub(super) fn key(&mut self, code: KeyCode) -> Option<Way> {
        let code = match code {
            KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
            code => code,
        };
        // These keys turn to something else, which is read from its top.
        if matches!(code, KeyCode::Tab | KeyCode::BackTab | KeyCode::Char('n' | '1'..='3')) {
            self.scrolled = 0;
        }
        match code {
            KeyCode::PageUp | KeyCode::PageDown if self.overflow > 0 => {
                self.scroll(code == KeyCode::PageDown, self.window.height.div_ceil(2));
            }
            _ if self.pages[self.shown].key(code) => {}
            KeyCode::Char(digit @ '1'..='3') => self.shown = usize::from(digit as u8 - b'1'),
            KeyCode::Esc => return Some(Way::Menu),
            KeyCode::Char('q') => return Some(Way::Out),
            _ => {}
        }
        None
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        let page = &mut self.pages[self.shown];
        match mouse.kind {
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown if self.overflow > 0 => {
                self.scroll(mouse.kind == MouseEventKind::ScrollDown, 3);
            }
            MouseEventKind::ScrollUp => page.scroll(false),
            MouseEventKind::ScrollDown => page.scroll(true),
            MouseEventKind::Down(MouseButton::Left) => {
                match self.buttons.iter().find(|button| button.0.contains(cell)) {
                    Some(&(_, code)) => return self.key(code),
                    None if self.window.contains(cell) => {
                        page.click(Cell { y: cell.y + self.scrolled, ..cell });
                    }
                    None => {}
                }
            }
            _ => {}
        }
        None
    }
}

/// Paints a board in the top left of `room`, with the cursor or else the last move in view.
fn draw_board(
    game: &Game,
    marks: &Marks,
    room: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) -> Geometry {
    let last = game.moves().last().and_then(|turn| turn.point());
    let marked = marks.suggestions.first().map(|it| it.0);
    let focus = marks.cursor.or(last).or(marked).unwrap_or(game.variant().size().centre());
    let geometry = Geometry::fit(game.variant(), room, focus, None);
    Painter { game, geometry: &geometry, theme, buffer }.paint(marks);
    geometry
}

/// Writes paragraphs from the top of `area`, and gives what is left below them.
fn draw_text(paragraphs: &[(String, Style)], area: Rect, buffer: &mut Buffer) -> Rect {
    let styled = |(text, style): &(String, Style)| {
        let style = *style;
        wrap(text, area.width).into_iter().map(move |line| Line::styled(line, style))
    };
    let mut used = 0;
    for (line, row) in paragraphs.iter().flat_map(styled).zip(area.rows()) {
        line.render(row, buffer);
        used += 1;
    }
    below(area, used)
}

fn text_height(paragraphs: &[(String, Style)], width: u16) -> u16 {
    paragraphs.iter().map(|(text, _)| wrap(text, width).len() as u16).sum()
}

fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// What is left of `area` to the right of a board.
fn beside(area: Rect, board: &Geometry) -> Rect {
    let columns = (board.area.width + 2).min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// Where an arrow key takes the cursor, if the key is one.
fn moved(cursor: Point, code: KeyCode, variant: Variant) -> Option<Point> {
    let (x, y) = variant.size().xy(cursor);
    let (x, y) = match code {
        KeyCode::Left => (x.saturating_sub(1), y),
        KeyCode::Right => (x + 1, y),
        KeyCode::Up => (x, y.saturating_sub(1)),
        KeyCode::Down => (x, y + 1),
        _ => return None,
    };
    Some(variant.size().point(x, y).unwrap_or(cursor))
}
