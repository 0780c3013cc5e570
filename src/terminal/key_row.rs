//! A row of keys that can be clicked.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::theme::Theme;

/// Draws each key's name and the words after it, as far as they fit, and tells where each is, for the mouse.
pub(super) fn draw_key_row(
    keys: &[(KeyCode, &str, &str)],
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) -> Vec<(Rect, KeyCode)> {
    let mut buttons = Vec::new();
    let mut x = area.x;
    for &(code, name, words) in keys {
        let line = Line::from(vec![Span::styled(name, theme.accent()), words.into()]);
        let end = usize::from(x) + line.to_string().trim_end().chars().count();
        let is_shown = x == area.x || end <= area.right().into();
        let width = if is_shown { line.width() as u16 } else { 0 };
        let button = Rect::new(x, area.y, width, 1).intersection(area);
        x += line.width() as u16;
        line.render(button, buffer);
        buttons.push((button, code));
    }
    buttons
}
