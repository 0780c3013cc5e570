//! The stack of a search, a row for each ply, with that position's moves beside it.

use narabe_classic::minimax::{Child, Frame, Progress, Pruning};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::method_text as words;
use crate::terminal::theme::Theme;

/// Draws the deepest rows that fit, and tells where each move is and which step shows it.
pub(super) fn draw_stack(
    frame: &Frame,
    pruning: Pruning,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) -> Vec<(Rect, u32)> {
    let mut places = Vec::new();
    let hidden = frame.stack.len().saturating_sub(area.height.into());
    for ((depth, ply), row) in frame.stack.iter().enumerate().skip(hidden).zip(area.rows()) {
        let mut x = row.x;
        let mut put = |text: String, style: Style| {
            let span = Span::styled(text, style);
            let place = Rect::new(x, row.y, span.width() as u16, 1).intersection(row);
            x = x.saturating_add(span.width() as u16 + 1);
            span.render(place, buffer);
            place
        };
        let is_current = depth + 1 == frame.stack.len();
        let head = words::ply_head(ply, pruning);
        let taken = head.chars().count() + 3;
        put(if depth == 0 { "●" } else { "└" }.to_owned(), theme.quiet());
        put(head, if is_current { theme.accent() } else { Style::new() });
        let first = first_shown(&ply.children, usize::from(row.width).saturating_sub(taken));
        if first > 0 {
            put("…".to_owned(), theme.quiet());
        }
        for child in &ply.children[first..] {
            places.push((put(words::child(child), style(child, theme)), child.step));
        }
        if let Some(value) = ply.value.filter(|_| is_current) {
            put(format!("{} {value}", if depth == 0 { "=" } else { "↑" }), theme.accent());
        }
    }
    places
}

/// A long row starts so late that the move at hand is in its first two thirds.
fn first_shown(children: &[Child], columns: usize) -> usize {
    let width = |it: &[Child]| it.iter().map(|it| words::child(it).chars().count() + 1).sum();
    let is_reached = |it: &Child| matches!(it.progress, Progress::Open | Progress::Done { .. });
    let at = children.iter().rposition(is_reached).unwrap_or(0);
    let fits = |it: &[Child], columns: usize| columns >= width(it);
    match fits(children, columns) {
        true => 0,
        false => (0..at).find(|&it| fits(&children[it..=at], columns * 2 / 3)).unwrap_or(at),
    }
}

fn style(child: &Child, theme: Theme) -> Style {
    match child.progress {
        Progress::Waiting => theme.quiet(),
        Progress::Open => theme.accent(),
        Progress::Cut => theme.warning(),
        Progress::Done { .. } if child.is_best => Style::new().bold().underlined(),
        Progress::Done { .. } => Style::new(),
    }
}
