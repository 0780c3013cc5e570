//! What the screens of lessons and puzzles share: a title, a board with words beside or below it, and keys.

use narabe_rules::{Game, Point, Variant};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::terminal::geometry::Geometry;
use crate::terminal::theme::Theme;
use crate::terminal::wrap::wrap;

/// The columns that the words need beside a board, and the most that they take.
const PANEL: u16 = 28;
const WIDEST_PANEL: u16 = 56;
/// The rows that they need below it.
const LOW_PANEL: u16 = 4;
const GAP: u16 = 2;

/// Draws the title, and gives the areas of the body and of the keys.
pub(super) fn frame(title: &str, buffer: &mut Buffer, theme: Theme) -> [Rect; 2] {
    let screen = buffer.area.inner(Margin::new(u16::from(buffer.area.width >= 60), 0));
    let one = Constraint::Length(1);
    let [top, body, keys] = screen.layout(&Layout::vertical([one, Constraint::Fill(1), one]));
    let words = Span::styled(format!("  {title}"), theme.quiet());
    Line::from(vec![Span::styled("narabe", theme.accent()), words]).render(top, buffer);
    [body, keys]
}

/// The board, and the area for the words.
pub(super) fn arrange(variant: Variant, body: Rect, focus: Point) -> (Geometry, Rect) {
    let room = Rect { width: body.width.saturating_sub(PANEL + GAP), ..body };
    let board = Geometry::fit(variant, room, focus, None);
    if board.columns.len() < variant.size().width() {
        let room = Rect { height: body.height.saturating_sub(LOW_PANEL), ..body };
        let board = Geometry::fit(variant, room, focus, None);
        let below =
            Rect { y: board.area.bottom(), height: body.height - board.area.height, ..body };
        return (board, below);
    }
    let width = (body.width - board.area.width - GAP).min(WIDEST_PANEL);
    let right = (body.width - board.area.width - GAP - width) / 2;
    let down = (body.height - board.area.height) / 2;
    let board = board.shifted(right, down);
    // Beside a low board the words start high enough to fit.
    let top = board.area.y.min(body.bottom().saturating_sub(21)).max(body.y);
    let panel = Rect::new(board.area.right() + GAP, top, width, body.bottom() - top);
    (board, panel)
}

/// Writes each move's number in the cell after its stone, going on from 9 with A.
pub(super) fn number_moves(moves: &Game, geometry: &Geometry, buffer: &mut Buffer, theme: Theme) {
    for (turn, sign) in moves.moves().iter().zip(('1'..='9').chain('A'..='Z')) {
        let Some(at) = turn.point().and_then(|point| geometry.cell(point)) else { continue };
        if let Some(cell) = buffer.cell_mut((at.x + 1, at.y)) {
            cell.set_char(sign).set_style(theme.cursor());
        }
    }
}

/// The same stones with no last move, whose brackets would cover its number.
pub(super) fn stones_of(game: &Game) -> Game {
    Game::from_position(game.position().clone()).unwrap_or_else(|_| game.clone())
}

/// Paragraphs in their styles, broken into lines. An empty one is left out.
pub(super) fn lines(paragraphs: &[(&str, Style)], width: u16) -> Vec<Line<'static>> {
    let styled = |&(text, style): &(&str, Style)| {
        wrap(text, width).into_iter().map(move |line| Line::styled(line, style))
    };
    paragraphs.iter().flat_map(styled).collect()
}

pub(super) fn write(lines: Vec<Line<'_>>, area: Rect, buffer: &mut Buffer) {
    for (line, row) in lines.into_iter().zip(area.intersection(buffer.area).rows()) {
        line.render(row, buffer);
    }
}
