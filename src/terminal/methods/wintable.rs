//! The win table beside a board on which stones are placed.

use narabe_classic::wintable::{self, Row};
use narabe_rules::{Game, Move, Phrased, Point, Side, Variant};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode::{self, *};
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{Key, Page, below, beside, draw_board, draw_text, moved, text_height};
use crate::method_text as words;
use crate::narration::capitalised;
use crate::terminal::board::Marks;
use crate::terminal::geometry::Geometry;
use crate::terminal::theme::Theme;
use crate::text;

/// The columns of the table, with the gap before it.
const TABLE: u16 = 40;
/// On a narrower page the table stands under the board, which then has so many rows at most.
const SIDE_BY_SIDE: u16 = TABLE + 12;
const BOARD: u16 = 7;
/// A table of more lines opens at those through the cursor.
const FEW_LINES: usize = 24;

/// Which lines are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    All,
    ThroughCursor,
    WithStones,
}

pub(super) struct WintablePage {
    game: Game,
    cursor: Point,
    listed: Listed,
    /// How many of the listed lines are scrolled out at the top.
    scrolled: usize,
    refusal: Option<String>,
    /// Where the last frame put the board, for the mouse.
    board: Option<Geometry>,
}

impl WintablePage {
    pub(super) fn new(game: Game) -> WintablePage {
        let has_few = wintable::rows(game.position()).len() <= FEW_LINES;
        WintablePage {
            cursor: last_stone(&game).unwrap_or(game.variant().size().centre()),
            game,
            listed: if has_few { Listed::All } else { Listed::ThroughCursor },
            scrolled: 0,
            refusal: None,
            board: None,
        }
    }

    fn play(&mut self, turn: Move) {
        self.cursor = turn.point().unwrap_or(self.cursor);
        self.refusal = self.game.play(turn).err().map(|why| why.to_string());
    }

    fn lists(&self, row: &Row) -> bool {
        match self.listed {
            Listed::All => true,
            Listed::ThroughCursor => row.points.contains(&self.cursor),
            Listed::WithStones => Side::BOTH.iter().any(|&side| row.count[side] > 0),
        }
    }

    fn remarks(&self, theme: Theme) -> Vec<(String, Style)> {
        let thought = words::wintable_thought(&self.game);
        let scores = thought.as_ref().and_then(|it| it.scoring().at(self.cursor)).map(|(it, _)| {
            format!(" {} scores {} for attack and {} for defence.", it.point, it.attack, it.defence)
        });
        let state = capitalised(&text::state(&self.game)) + "." + &scores.unwrap_or_default();
        let choice = thought.map(|it| it.reasons()[0].phrase().to_string()).unwrap_or_default();
        match &self.refusal {
            Some(refusal) => vec![(state, Style::new()), (refusal.clone(), theme.warning())],
            None => vec![(state, Style::new()), (choice, theme.quiet())],
        }
    }

    fn draw_table(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let all = wintable::rows(self.game.position());
        let rows = Vec::from_iter((1..).zip(&all).filter(|it| self.lists(it.1)));
        let title = match self.listed {
            Listed::All => format!("All {} lines", all.len()),
            Listed::ThroughCursor => {
                format!("{} of {} lines cross {}", rows.len(), all.len(), self.cursor)
            }
            Listed::WithStones => format!("{} of {} lines hold stones", rows.len(), all.len()),
        };
        let room = usize::from(area.height.saturating_sub(2));
        self.scrolled = self.scrolled.min(rows.len().saturating_sub(room));
        let more = if self.scrolled + room < rows.len() { " ▼" } else { "" };
        let head = [
            Line::styled(title + more, theme.accent()),
            Line::styled(format!(" {}", words::TABLE_HEAD), theme.quiet()),
        ];
        let last = last_stone(&self.game);
        let line = |&(number, row): &(usize, &Row)| {
            let is_changed = last.is_some_and(|point| row.points.contains(&point));
            let style = match Side::BOTH.iter().any(|&side| row.is_live[side]) {
                _ if is_changed => theme.accent(),
                true => Style::new(),
                false => theme.quiet(),
            };
            let sign = if is_changed { '*' } else { ' ' };
            Line::styled(format!("{sign}{}", words::table_row(number, row)), style)
        };
        let lines = head.into_iter().chain(rows[self.scrolled..].iter().map(line));
        lines.zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
    }
}

fn last_stone(game: &Game) -> Option<Point> {
    game.moves().last()?.point()
}

impl Page for WintablePage {
    fn height(&self, width: u16, theme: Theme) -> u16 {
        if width >= SIDE_BY_SIDE {
            return 0;
        }
        let lines = wintable::rows(self.game.position()).iter().filter(|it| self.lists(it)).count();
        1 + BOARD + text_height(&self.remarks(theme), width) + 2 + lines as u16
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = below(area, 1);
        let marks = Marks { cursor: Some(self.cursor), ..Marks::default() };
        let remarks = self.remarks(theme);
        let (board, table) = if area.width < SIDE_BY_SIDE {
            let room = Rect { height: area.height.min(BOARD), ..area };
            let board = draw_board(&self.game, &marks, room, buffer, theme);
            (board, draw_text(&remarks, below(area, BOARD), buffer))
        } else {
            let rows = text_height(&remarks, area.width).max(2);
            let top = Rect { height: area.height.saturating_sub(rows), ..area };
            let room = Rect { width: top.width - TABLE, ..top };
            let board = draw_board(&self.game, &marks, room, buffer, theme);
            draw_text(&remarks, below(area, top.height), buffer);
            let table = beside(top, &board);
            (board, table)
        };
        self.draw_table(table, buffer, theme);
        self.board = Some(board);
    }

    fn keys(&self) -> [Vec<Key>; 2] {
        let stones = vec![
            (Enter, "Enter", " place a stone  "),
            (Char('w'), "w", " let wintable move  "),
            (Char('u'), "u", " take back  "),
            (Char('n'), "n", " other board"),
        ];
        let table = vec![
            (Tab, "Tab", " which lines  "),
            (PageUp, "PgUp", " "),
            (PageDown, "PgDn", " scroll"),
        ];
        [stones, table]
    }

    fn key(&mut self, code: KeyCode) -> bool {
        self.refusal = None;
        let variant = self.game.variant();
        match code {
            _ if let Some(point) = moved(self.cursor, code, variant) => self.cursor = point,
            Enter | Char(' ') => self.play(self.cursor.into()),
            Char('w') => {
                words::wintable_thought(&self.game).into_iter().for_each(|it| self.play(it.best()));
            }
            Char('u') | Backspace => drop(self.game.undo()),
            Char('n') => {
                let is_small = variant == Variant::TIC_TAC_TOE;
                let other = if is_small { Variant::GOMOKU } else { Variant::TIC_TAC_TOE };
                *self = WintablePage::new(Game::new(other));
            }
            Tab => {
                self.scrolled = 0;
                self.listed = match self.listed {
                    Listed::All => Listed::ThroughCursor,
                    Listed::ThroughCursor => Listed::WithStones,
                    Listed::WithStones => Listed::All,
                };
            }
            PageUp => self.scrolled = self.scrolled.saturating_sub(10),
            PageDown => self.scrolled += 10,
            _ => return false,
        }
        true
    }

    fn click(&mut self, cell: Cell) {
        if let Some(point) = self.board.as_ref().and_then(|board| board.point_at(cell)) {
            self.play(point.into());
        }
    }

    fn scroll(&mut self, is_down: bool) {
        self.scrolled = self.scrolled.saturating_add_signed(if is_down { 3 } else { -3 });
    }
}
