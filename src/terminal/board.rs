//! Paints the board: stones on the crossings of a grid, or noughts and crosses in its cells.

use narabe_players::HeatGrade;
use narabe_rules::{Game, Outcome, Point, Side};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;

use super::geometry::Geometry;
use super::theme::Theme;
use crate::text::{column_letter, is_noughts_and_crosses};

const NOUGHT: [&str; 3] = ["▄█▀▀▀█▄", "██   ██", "▀█▄▄▄█▀"];
const CROSS: [&str; 3] = ["▀█▄ ▄█▀", "  ███  ", "▄█▀ ▀█▄"];

/// What is shown on the board beside the stones.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) cursor: Option<Point>,
    /// Whether the forbidden points are left unmarked.
    pub(super) hides_fouls: bool,
    /// A hint, or the fifth moves on offer, each with its sign.
    pub(super) suggestions: Vec<(Point, char)>,
    /// The empty points that an opening rule closes.
    pub(super) closed: Vec<Point>,
    /// The stones of a row to point out.
    pub(super) row: Vec<Point>,
    pub(super) heat: Vec<HeatGrade>,
}

/// Paints one board.
pub(super) struct Painter<'a> {
    pub(super) game: &'a Game,
    pub(super) geometry: &'a Geometry,
    pub(super) theme: Theme,
    pub(super) buffer: &'a mut Buffer,
}

impl Painter<'_> {
    pub(super) fn paint(&mut self, marks: &Marks) {
        let game = self.game;
        let geometry = self.geometry;
        let theme = self.theme;
        self.buffer.set_style(geometry.area, theme.wood());
        for (point, cell) in geometry.points() {
            if is_noughts_and_crosses(game.variant()) {
                self.cell_walls(point, cell);
            } else {
                self.crossing(point, cell);
            }
            self.labels(point, cell, marks.cursor);
        }
        self.more_signs();

        for &point in &marks.closed {
            self.sign(point, '·', theme.grid());
        }
        for grade in marks.heat.iter().filter(|grade| game.position().is_empty(grade.point)) {
            let style = theme.heat(grade.is_attack, grade.grade);
            self.shade(grade.point, style);
            self.sign(grade.point, char::from(b'0' + grade.grade), style);
        }
        if game.outcome().is_none() && !marks.hides_fouls {
            for (point, _) in game.position().forbidden_points() {
                self.sign(point, '×', theme.alert());
            }
        }
        for &(point, sign) in &marks.suggestions {
            self.shade(point, theme.suggestion());
            self.sign(point, sign, theme.suggestion());
        }
        for (point, side) in game.position().stones() {
            self.stone(point, side);
        }
        marks.row.iter().for_each(|&point| self.shade(point, theme.winning_row()));
        let last = game.moves().last().and_then(|turn| turn.point());
        if let Some(Outcome::Row { row, .. }) = game.outcome() {
            for cell in row.iter().filter_map(|&point| geometry.cell(point)) {
                let patch = self.patch(cell).union(Rect::new(cell.x - 1, cell.y, 3, 1));
                self.buffer.set_style(patch.intersection(geometry.area), theme.winning_row());
            }
        } else if let Some(point) = last {
            self.brackets(point, ['(', ')'], theme.alert(), 1);
        }
        if let Some(point) = marks.cursor {
            let style = if last == Some(point) { theme.alert() } else { theme.cursor() };
            self.brackets(point, ['[', ']'], style, 0);
        }
    }

    /// Writes from a cell on, leaving out whatever falls outside the board's area.
    fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        for (x, symbol) in (x..).zip(text.chars()) {
            if self.geometry.area.contains(Cell::new(x, y))
                && let Some(cell) = self.buffer.cell_mut((x, y))
            {
                cell.set_char(symbol).set_style(style);
            }
        }
    }

    /// A crossing of the grid, with the lines to its right and below it.
    fn crossing(&mut self, point: Point, cell: Cell) {
        let size = self.game.variant().size();
        let geometry = self.geometry;
        let grid = self.theme.grid();
        let (x, y) = size.xy(point);
        let place = |at: usize, all: usize| usize::from(at > 0) + usize::from(at + 1 == all);
        let crossings = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
        let crossing = crossings[place(y, size.height())][place(x, size.width())];
        self.put(cell.x, cell.y, crossing, grid);
        if x + 1 < geometry.columns.end {
            self.put(cell.x + 1, cell.y, &"─".repeat(usize::from(geometry.pitch.0) - 1), grid);
        }
        if y + 1 < geometry.rows.end {
            (1..geometry.pitch.1).for_each(|down| self.put(cell.x, cell.y + down, "│", grid));
        }
    }

    /// The walls to the right of a cell and below it.
    fn cell_walls(&mut self, point: Point, cell: Cell) {
        let size = self.game.variant().size();
        let grid = self.theme.grid();
        if self.geometry.pitch.1 == 1 {
            return self.put(cell.x, cell.y, "·", grid);
        }
        let (x, y) = size.xy(point);
        let patch = self.patch(cell);
        let has_right = x + 1 < size.width();
        let has_below = y + 1 < size.height();
        if has_right {
            patch.rows().for_each(|row| self.put(patch.right(), row.y, "┃", grid));
        }
        if has_below {
            let wall = "━".repeat(patch.width.into()) + if has_right { "╋" } else { "" };
            self.put(patch.x, patch.bottom(), &wall, grid);
        }
    }

    fn labels(&mut self, point: Point, cell: Cell, cursor: Option<Point>) {
        let area = self.geometry.area;
        let theme = self.theme;
        let letter = column_letter(point.column()).to_string();
        let style = theme.label(cursor.is_some_and(|at| at.column() == point.column()));
        self.put(cell.x, area.y, &letter, style);
        self.put(cell.x, area.bottom().saturating_sub(1), &letter, style);
        let style = theme.label(cursor.is_some_and(|at| at.row() == point.row()));
        self.put(area.x, cell.y, &format!("{:>3}", point.row() + 1), style);
    }

    /// Arrows in the corners, toward the parts of the board that are out of view.
    fn more_signs(&mut self) {
        let size = self.game.variant().size();
        let Geometry { area, columns, rows, .. } = self.geometry;
        let right = area.right().saturating_sub(1);
        let bottom = area.bottom().saturating_sub(1);
        for (has_more, x, y, arrow) in [
            (rows.start > 0, area.x + 2, area.y, "▲"),
            (rows.end < size.height(), area.x + 2, bottom, "▼"),
            (columns.start > 0, area.x, area.y, "◄"),
            (columns.end < size.width(), right, area.y, "►"),
        ] {
            if has_more {
                self.put(x, y, arrow, self.theme.alert());
            }
        }
    }

    /// The cells that belong to the point whose middle is `cell`.
    fn patch(&self, cell: Cell) -> Rect {
        let (reach_x, reach_y) = self.geometry.reach();
        let reach_x = if self.geometry.pitch.0 == 2 { 0 } else { reach_x };
        Rect::new(cell.x - reach_x, cell.y - reach_y, 2 * reach_x + 1, 2 * reach_y + 1)
    }

    fn shade(&mut self, point: Point, style: Style) {
        if let Some(cell) = self.geometry.cell(point) {
            self.buffer.set_style(self.patch(cell).intersection(self.geometry.area), style);
        }
    }

    /// One character on a point, clear of the grid's lines.
    fn sign(&mut self, point: Point, sign: char, style: Style) {
        let Some(cell) = self.geometry.cell(point) else { return };
        self.put(cell.x - 1, cell.y, "   ", Style::new());
        self.put(cell.x, cell.y, &sign.to_string(), style);
    }

    fn stone(&mut self, point: Point, side: Side) {
        let (symbol, style) = self.theme.stone(self.game.variant(), side);
        match self.geometry.cell(point) {
            Some(cell) if self.geometry.reach().1 > 0 => {
                let art = if side == Side::Black { NOUGHT } else { CROSS };
                (cell.y - 1..).zip(art).for_each(|(y, row)| self.put(cell.x - 3, y, row, style));
            }
            _ => self.sign(point, symbol, style),
        }
    }

    /// Brackets at the sides of a point's patch, or `inset` from them where there is room.
    fn brackets(&mut self, point: Point, [open, close]: [char; 2], style: Style, inset: u16) {
        let Some(cell) = self.geometry.cell(point) else { return };
        let reach = self.geometry.reach().0;
        let reach = if reach > 4 { reach - inset } else { reach };
        self.put(cell.x - reach, cell.y, &open.to_string(), style);
        self.put(cell.x + reach, cell.y, &close.to_string(), style);
    }
}
