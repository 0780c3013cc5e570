//! Lays out a game: a title, the board beside its panel, the prompt, and the keys.

use narabe_players::Aspect;
use narabe_rules::Phrased;
use narabe_rules::opening::{Ask, NamedOpening, OpeningRule};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::keys::Key;
use super::{GameScreen, Mode, point_of};
use crate::narration::{self, capitalised, is_solo};
use crate::terminal::board::{Marks, Painter};
use crate::terminal::geometry::Geometry;
use crate::terminal::theme::Theme;
use crate::terminal::wrap::wrap;

/// The panel's widths: the least that is of use, what an explanation needs, and the most.
const NARROWEST_PANEL: u16 = 18;
const GOOD_PANEL: u16 = 32;
const WIDEST_PANEL: u16 = 56;
const GAP: u16 = 2;
/// The rows of the title, of the notice and the prompt, and of the keys.
const ROOMY: [u16; 3] = [1, 2, 2];
const TIGHT: [u16; 3] = [0, 1, 1];

impl GameScreen {
    pub(crate) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        self.is_covered = false;
        let screen = buffer.area;
        let variant = self.table().game().variant();
        let is_roomy = usize::from(screen.height) >= variant.size().height() + 2 + 5;
        let [title, status, keys] = if is_roomy { ROOMY } else { TIGHT };
        let inner = if screen.width >= 60 { screen.inner(Margin::new(1, 0)) } else { screen };
        let parts = |status: u16| -> [Rect; 4] {
            let [title, status, keys] = [title, status, keys].map(Constraint::Length);
            inner.layout(&Layout::vertical([title, Constraint::Fill(1), status, keys]))
        };
        // With no panel, the board gives up rows to what the panel would say.
        let aside = self.aside().filter(|_| self.arrange(parts(status)[1]).1.is_none());
        let wanted = aside.map_or(0, |aside| {
            (wrap(&aside, inner.width).len() + wrap(&self.prompt(), inner.width).len()) as u16
        });
        let [title, body, status, keys] = parts(wanted.min(inner.height / 2).max(status));

        let (geometry, panel) = self.arrange(body);
        let left = geometry.area.x;
        let from_left = |area: Rect| Rect { x: left, width: area.right() - left, ..area };
        self.title(theme).render(from_left(title), buffer);
        // With no room beside the board, the reasons cover it until Tab turns to the maps.
        if self.mode == Mode::Help || (self.mode == Mode::Why(Aspect::Both) && panel.is_none()) {
            self.geometry = None;
            self.draw_panel(from_left(body), buffer, theme);
        } else {
            let game = self.table().game();
            Painter { game, geometry: &geometry, theme, buffer }.paint(&self.marks());
            self.geometry = Some(geometry);
            panel.inspect(|&panel| self.draw_panel(panel, buffer, theme));
        }
        self.draw_status(from_left(status), buffer, theme, panel.is_some());
        self.draw_keys(from_left(keys), buffer, theme);
    }

    /// The board, and the panel if the whole width of the board leaves room for one.
    fn arrange(&self, body: Rect) -> (Geometry, Option<Rect>) {
        let variant = self.table().game().variant();
        let beside = |panel: u16| {
            let room = Rect { width: body.width.saturating_sub(panel), ..body };
            Geometry::fit(variant, room, self.focus, self.geometry.as_ref())
        };
        let mut boards = [GOOD_PANEL, NARROWEST_PANEL].into_iter().map(|panel| beside(panel + GAP));
        let Some(board) = boards.find(|board| board.columns.len() == variant.size().width()) else {
            return (beside(0), None);
        };
        let width = (body.width - board.area.width - GAP).min(WIDEST_PANEL);
        let right = (body.width - board.area.width - GAP - width) / 2;
        let down = (body.height - board.area.height).div_ceil(2);
        let board = board.shifted(right, down);
        // Beside a low board the panel starts high enough to hold an explanation.
        let top = board.area.y.min(body.bottom().saturating_sub(18)).max(body.y);
        let panel = Rect::new(board.area.right() + GAP, top, width, body.bottom() - top);
        (board, Some(panel))
    }

    fn title(&self, theme: Theme) -> Line<'static> {
        let setup = self.table().setup();
        let mut words = format!("  {}", narration::heading(setup.start.variant()));
        if setup.opening != OpeningRule::Free {
            words += &format!(" · {}", setup.opening.title());
        }
        words.extend(NamedOpening::of(self.table().game()).map(|named| format!(" · {named}")));
        words.extend(setup.clock.map(|control| format!(" · {control}")));
        Line::from(vec![Span::styled("narabe", theme.accent()), Span::styled(words, theme.quiet())])
    }

    fn marks(&self) -> Marks {
        let table = self.table();
        let mut marks = Marks::default();
        let is_why = matches!(self.mode, Mode::Why(_));
        marks.cursor = (self.takes_points() || is_why).then_some(self.cursor);
        if let Some(opening) = table.opening() {
            let signs = ('1'..='9').chain(std::iter::repeat('•'));
            marks.suggestions.extend(opening.offered().iter().copied().zip(signs));
            if table.awaits_person() && matches!(opening.ask(), Some(Ask::Stone { .. })) {
                let allowed = opening.allowed_points();
                marks.closed.extend(opening.position().empty_points());
                marks.closed.retain(|point| !allowed.contains(point));
            }
        }
        if let Some(warning) = self.flow.warning() {
            let signs = warning.win.line.iter().zip(('1'..='9').chain('A'..='Z'));
            marks.suggestions.extend(signs.filter_map(|(turn, sign)| Some((turn.point()?, sign))));
            marks.row.extend(warning.stones());
        }
        let hinted = self.hint.iter().take(1).filter_map(point_of);
        marks.suggestions.extend(hinted.map(|point| (point, '+')));
        if let (Mode::Why(aspect), Some(reasons)) = (self.mode, &self.reasons) {
            marks.heat = reasons.heat.grades(aspect);
        }
        marks
    }

    /// What the screen waits for.
    fn prompt(&self) -> String {
        let table = self.table();
        let Some(seat) = table.actor().filter(|_| !matches!(self.mode, Mode::Edit(_))) else {
            return match self.mode {
                Mode::Edit(side) => format!("Editing: adding {side} stones."),
                _ => narration::verdict(table).unwrap_or_default(),
            };
        };
        let name = capitalised(&narration::name(table, seat));
        match table.opening() {
            _ if self.mode == Mode::Resigning => "Resign this game?".to_owned(),
            _ if self.flow.failure().is_some() => format!("{name} has not moved."),
            _ if self.flow.warning().is_some() => "Coach: take that move back?".to_owned(),
            _ if self.flow.is_paused() => "Paused.".to_owned(),
            _ if self.wants_hint => "Looking for a hint…".to_owned(),
            _ if self.flow.awaits_coach() => "The coach is looking…".to_owned(),
            _ if !table.awaits_person() => format!("{name} is thinking…"),
            Some(opening) if is_solo(table) => opening.prompt(),
            Some(opening) => format!("{name}: {}", opening.prompt()),
            None if is_solo(table) => "Your move.".to_owned(),
            None => format!("{name}'s move."),
        }
    }

    /// The coach's warning, or what a finished game has done to the rating.
    fn aside(&self) -> Option<String> {
        let rating = || self.flow.rating_note().filter(|_| self.table().result().is_some());
        Some(self.flow.warning().map(Phrased::phrase).or_else(rating)?.to_string())
    }

    /// The notice and the prompt. Where both do not fit, a refusal or else the prompt has the room.
    fn draw_status(&self, area: Rect, buffer: &mut Buffer, theme: Theme, has_panel: bool) {
        let table = self.table();
        let mut prompt = self.prompt();
        if let Some(clock) = table.actor().and_then(|seat| narration::clock(table, seat))
            && !has_panel
        {
            prompt = format!("{clock} {prompt}");
        }
        if !self.typed.is_empty() {
            let fits = prompt.chars().count() + self.typed.len() + 4 <= usize::from(area.width);
            prompt =
                format!("{}> {}_", if fits { prompt + " " } else { String::new() }, self.typed);
        }
        let styled = |text: &str, style: Style| {
            Vec::from_iter(wrap(text, area.width).into_iter().map(|line| Line::styled(line, style)))
        };
        let is_over = table.result().is_some();
        let prompt = styled(&prompt, if is_over { theme.accent() } else { Style::new().bold() });
        let room = usize::from(area.height).saturating_sub(prompt.len());
        let mut lines = match (&self.notice, self.trouble()) {
            (Some(Err(reason)), _) => styled(reason, theme.warning()),
            (_, Some(_)) => styled("This game is not being saved.", theme.warning()),
            (Some(Ok(news)), _) => styled(news, Style::new()),
            (None, None) => Vec::new(),
        };
        let shows_aside = !has_panel && !matches!(self.notice, Some(Err(_)));
        if let Some(aside) = self.aside().filter(|_| shows_aside) {
            lines = styled(&aside, Style::new());
        }
        if !matches!(self.notice, Some(Err(_))) {
            lines.resize(room, Line::default());
        }
        lines.into_iter().chain(prompt).zip(area.rows()).for_each(|(line, row)| {
            line.render(row, buffer);
        });
    }

    fn draw_keys(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        self.buttons.clear();
        let mut x = area.x;
        let mut y = area.y;
        for Key { code, words, order } in self.keys() {
            let name = match code {
                KeyCode::Char(' ') => "Space".to_owned(),
                KeyCode::Char(c) if self.needs_enter(code) => format!("{c}↵"),
                KeyCode::Char(c) => c.to_string(),
                KeyCode::Enter => "Enter".to_owned(),
                KeyCode::Delete => "Del".to_owned(),
                code => code.to_string(),
            };
            let line =
                Line::from(vec![Span::styled(name, theme.accent()), format!(" {words}").into()]);
            let width = line.width() as u16;
            if x + width > area.right() {
                x = area.x;
                y += 1;
            }
            let button = Rect::new(x, y, width, 1).intersection(area);
            line.render(button, buffer);
            self.buttons.push((button, order));
            x += width + GAP;
        }
    }
}
