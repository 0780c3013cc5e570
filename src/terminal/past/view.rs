//! Lays out past games: a title, the board beside the list, a word on the game, and the keys.

use narabe_rules::Game;
use narabe_session::Table;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::PastGames;
use crate::narration::{self, ago, own_seat};
use crate::terminal::board::{Marks, Painter};
use crate::terminal::geometry::Geometry;
use crate::terminal::key_row::draw_key_row;
use crate::terminal::theme::Theme;
use crate::terminal::wrap::wrap;

/// The columns that the list needs, and the most that it takes.
const LIST: u16 = 40;
const WIDEST_LIST: u16 = 60;
const GAP: u16 = 2;
/// A narrower screen has the board alone.
const NARROWEST_WITH_LIST: u16 = 70;

impl PastGames {
    pub(crate) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let screen = buffer.area.inner(Margin::new(1, 0));
        let game = self.shown();
        let mut lines = Vec::new();
        for (text, style) in self.status(game.as_ref(), theme) {
            lines.extend(wrap(&text, screen.width).into_iter().map(|it| Line::styled(it, style)));
        }
        let rows = (lines.len() as u16).min(screen.height / 3).max(2);
        let [one, status] = [1, rows].map(Constraint::Length);
        let [title, body, status, keys] =
            screen.layout(&Layout::vertical([one, Constraint::Fill(1), status, one]));
        let width = (body.width * 2 / 5).clamp(LIST, WIDEST_LIST).min(body.width / 2);
        let parts = [Constraint::Length(width), Constraint::Fill(1)];
        let [list, room] = match body.width < NARROWEST_WITH_LIST {
            true => [Rect::ZERO, body],
            false => body.layout(&Layout::horizontal(parts).spacing(GAP)),
        };

        let place = format!("  past games · {} of {}", self.selected + 1, self.games.len());
        Line::from(vec![
            Span::styled("narabe", theme.accent()),
            Span::styled(place, theme.quiet()),
        ])
        .render(title, buffer);
        self.draw_list(list, buffer, theme);
        if let Some(game) = &game {
            let last = game.moves().last().and_then(|turn| turn.point());
            let focus = last.unwrap_or(game.variant().size().centre());
            let board = Geometry::fit(game.variant(), room, focus, None);
            let down = (room.height - board.area.height) / 2;
            let geometry = &board.shifted(0, down);
            Painter { game, geometry, theme, buffer }.paint(&Marks::default());
        }
        for (line, row) in lines.into_iter().zip(status.rows()) {
            line.render(row, buffer);
        }
        self.draw_keys(keys, buffer, theme);
    }

    fn draw_list(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let height = usize::from(area.height).max(1);
        self.top = self.top.clamp((self.selected + 1).saturating_sub(height), self.selected);
        self.rows.clear();
        for (at, row) in (self.top..self.games.len()).zip(area.rows()) {
            let is_selected = at == self.selected;
            let words = self.table(at).map_or("deleted".to_owned(), summary);
            let (arrow, style) =
                if is_selected { ("► ", theme.accent()) } else { ("  ", Style::new()) };
            Line::styled(format!("{arrow}{words}"), style).render(row, buffer);
            self.rows.push((row, at));
        }
    }

    /// Who played and when, and then the move on the board or how the game ended.
    fn status(&mut self, shown: Option<&Game>, theme: Theme) -> Vec<(String, Style)> {
        let age = ago(self.storage.now().saturating_sub(self.games[self.selected].modified));
        let refusal = self.refusal.clone().map(|reason| (reason, theme.warning()));
        let Some((table, shown)) = self.table(self.selected).zip(shown) else {
            return Vec::from_iter(refusal);
        };
        let seat = own_seat(table);
        let players = format!(
            "{}: {} as {} against {}, {age}",
            shown.variant(),
            narration::own_name(table),
            table.side_of(seat),
            narration::described(table.setup().sitter(seat.other())),
        );
        let (number, all) = (shown.moves().len(), table.game().moves().len());
        let mut place = match shown.moves().last() {
            Some(turn) => format!("Move {number} of {all}: {turn}."),
            None => "Before the first move.".to_owned(),
        };
        if number == all {
            place += " ";
            place += &narration::verdict(table).unwrap_or("The game is unfinished.".to_owned());
        }
        let place = refusal.unwrap_or((place, Style::new().bold()));
        vec![(players, theme.quiet()), place]
    }

    fn draw_keys(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let keys = [
            (KeyCode::Esc, "Esc", " menu  "),
            (KeyCode::Enter, "Enter", if self.is_unfinished() { " go on  " } else { " review  " }),
            (KeyCode::Up, "↑", " "),
            (KeyCode::Down, "↓", " game  "),
            (KeyCode::Left, "←", " "),
            (KeyCode::Right, "→", " move  "),
            (KeyCode::Home, "Home", " start  "),
            (KeyCode::End, "End", " end  "),
            (KeyCode::Char('q'), "q", " quit"),
        ];
        self.buttons = draw_key_row(&keys, area, buffer, theme);
    }
}

/// `won   gomoku, engine level 3`. Unless one person played, it is the winner's colour.
fn summary(table: &Table) -> String {
    let seat = own_seat(table);
    let result = match table.result().map(|result| result.winner()) {
        None => "open",
        Some(None) => "draw",
        Some(Some(side)) if !narration::is_solo(table) => side.name(),
        Some(Some(side)) if side == table.side_of(seat) => "won",
        Some(Some(_)) => "lost",
    };
    let opponent = narration::title(table.setup().sitter(seat.other()));
    format!("{result:5} {}, {opponent}", table.game().variant().name())
}
