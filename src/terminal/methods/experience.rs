//! Experience's defects, at level 1 beside level 2.

use narabe_rules::Point;
use narabe_session::methods::{Defect, Scene};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode::{self, *};
use ratatui::layout::{Constraint, Layout, Position as Cell, Rect};
use ratatui::style::Style;

use super::{Key, Page, below, draw_board, draw_text, moved, text_height};
use crate::method_text as words;
use crate::terminal::board::Marks;
use crate::terminal::geometry::Geometry;
use crate::terminal::theme::Theme;

/// The rows that the rules need under a board, and those of the smallest whole board.
const RULES: u16 = 10;
const BOARD: u16 = 11;

pub(super) struct ExperiencePage {
    defects: [Defect; 3],
    at: usize,
    shows_before: bool,
    /// The cell whose rules are listed.
    cursor: Point,
    /// Where the last frame put the boards, for the mouse.
    boards: Vec<Geometry>,
}

impl ExperiencePage {
    pub(super) fn new(at: usize) -> ExperiencePage {
        let defects = Defect::all();
        let cursor = defects[at].point;
        ExperiencePage { defects, at, shows_before: false, cursor, boards: Vec::new() }
    }

    fn scene(&self) -> &Scene {
        let defect = &self.defects[self.at];
        defect.before.as_ref().filter(|_| self.shows_before).unwrap_or(&defect.scene)
    }

    fn head(&self, theme: Theme) -> [(String, Style); 2] {
        let defect = &self.defects[self.at];
        let when = match (&defect.before, self.shows_before) {
            (None, _) => "",
            (_, true) => " · before the edit",
            (_, false) => " · after the edit",
        };
        let title = format!("Defect {}: {}{when} · Black to move", self.at + 1, defect.title);
        [(title, theme.accent()), (defect.story.to_string(), Style::new())]
    }

    /// One level's move, and its rules at the cursor.
    fn reading(&self, which: usize, theme: Theme) -> [(String, Style); 2] {
        let lines = words::reading(self.scene(), which, self.cursor);
        let (head, rules) = lines.split_at(lines.len().min(2));
        [(head.join(" "), theme.accent()), (rules.join("\n"), Style::new())]
    }

    /// The rows of the longer reading.
    fn rules_height(&self, width: u16, theme: Theme) -> u16 {
        let height = |which| text_height(&self.reading(which, theme), width.saturating_sub(1) / 2);
        height(0).max(height(1))
    }
}

impl Page for ExperiencePage {
    fn height(&self, width: u16, theme: Theme) -> u16 {
        text_height(&self.head(theme), width) + BOARD + self.rules_height(width, theme)
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let scene = self.scene();
        let rules = self.rules_height(area.width, theme).max(RULES);
        let area = draw_text(&self.head(theme), area, buffer);
        let halves: [Rect; 2] =
            area.layout(&Layout::horizontal([Constraint::Fill(1); 2]).spacing(1));
        let mut boards = Vec::new();
        for (which, half) in halves.into_iter().enumerate() {
            let suggestions = vec![(scene.moves[which], '+')];
            let marks = Marks { cursor: Some(self.cursor), suggestions, ..Marks::default() };
            let room = Rect { height: half.height.saturating_sub(rules).max(BOARD), ..half };
            let board = draw_board(&scene.game, &marks, room.intersection(half), buffer, theme);
            draw_text(&self.reading(which, theme), below(half, board.area.height), buffer);
            boards.push(board);
        }
        self.boards = boards;
    }

    fn keys(&self) -> [Vec<Key>; 2] {
        let mut keys = vec![(Tab, "Tab", " next defect  "), (Null, "←↑↓→", " another cell  ")];
        if self.defects[self.at].before.is_some() {
            keys.push((Char('e'), "e", " before or after the edit"));
        }
        [Vec::new(), keys]
    }

    fn key(&mut self, code: KeyCode) -> bool {
        let count = self.defects.len();
        match code {
            _ if let Some(point) = moved(self.cursor, code, self.scene().game.variant()) => {
                self.cursor = point;
            }
            Tab | Enter | Char('n' | ' ') => *self = ExperiencePage::new((self.at + 1) % count),
            BackTab => *self = ExperiencePage::new((self.at + count - 1) % count),
            Char('e') => self.shows_before = !self.shows_before,
            _ => return false,
        }
        true
    }

    fn click(&mut self, cell: Cell) {
        self.cursor = self.boards.iter().find_map(|it| it.point_at(cell)).unwrap_or(self.cursor);
    }

    fn scroll(&mut self, _: bool) {}
}
