//! The keyboard and the mouse in a game.

use narabe_rules::{Direction, Move, Point, parse_typed_move};
use narabe_session::Step;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position as Cell;

use super::{GameScreen, Mode, Order, Way};

/// Longer than any answer.
const LONGEST_TYPED: usize = 16;
const PAGE: isize = 8;

impl GameScreen {
    pub(crate) fn key(&mut self, code: KeyCode) -> Option<Way> {
        let code = match code {
            KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
            code => code,
        };
        self.notice.take_if(|notice| notice.is_err());
        if self.typed.is_empty()
            && !self.needs_enter(code)
            && let Some(order) = self.order_of(code)
        {
            return self.obey(order);
        }
        match (code, self.mode) {
            (KeyCode::PageUp, _) => self.scroll_by(-PAGE),
            (KeyCode::PageDown, _) => self.scroll_by(PAGE),
            (_, Mode::Help | Mode::Resigning) => self.mode = Mode::Play,
            (_, Mode::Play) if self.flow.warning().is_some() => {}
            (KeyCode::Left, _) => self.step_cursor(Direction::Row, -1),
            (KeyCode::Right, _) => self.step_cursor(Direction::Row, 1),
            (KeyCode::Down, _) => self.step_cursor(Direction::Column, -1),
            (KeyCode::Up, _) => self.step_cursor(Direction::Column, 1),
            (KeyCode::Enter, _) if !self.typed.is_empty() => return self.submit(),
            (KeyCode::Enter, _) => return self.obey(Order::Hurry),
            (KeyCode::Esc, _) if !self.typed.is_empty() => self.typed.clear(),
            (KeyCode::Esc, _) => self.mode = Mode::Play,
            (KeyCode::Backspace, Mode::Edit(_)) if self.typed.is_empty() => {
                return self.obey(Order::Remove);
            }
            (KeyCode::Backspace, _) => self.retype(|typed| _ = typed.pop()),
            (KeyCode::Char(' '), _) if self.typed.is_empty() => {}
            (KeyCode::Char(c), _) if !c.is_control() && self.typed.len() < LONGEST_TYPED => {
                self.retype(|typed| typed.push(c));
            }
            _ => {}
        }
        None
    }

    pub(crate) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        let point = self.geometry.as_ref().and_then(|geometry| geometry.point_at(cell));
        let is_on_board = self.geometry.as_ref().is_some_and(|board| board.area.contains(cell));
        match (mouse.kind, point) {
            (MouseEventKind::Moved, Some(point)) => self.cursor = point,
            (MouseEventKind::Down(_), _) if self.mode == Mode::Help => self.mode = Mode::Play,
            (MouseEventKind::Down(button), Some(point)) => {
                self.aim_at(point);
                match (button, self.mode) {
                    (MouseButton::Left, _) if self.takes_points() => {
                        return self.obey(Order::Place);
                    }
                    (MouseButton::Right, Mode::Edit(_)) => return self.obey(Order::Remove),
                    _ => {}
                }
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                let &(_, order) = self.buttons.iter().find(|button| button.0.contains(cell))?;
                return self.obey(order);
            }
            (MouseEventKind::ScrollUp, _) if is_on_board => self.step_cursor(Direction::Column, 1),
            (MouseEventKind::ScrollDown, _) if is_on_board => {
                self.step_cursor(Direction::Column, -1);
            }
            (MouseEventKind::ScrollUp, _) => self.scroll_by(-1),
            (MouseEventKind::ScrollDown, _) => self.scroll_by(1),
            _ => {}
        }
        None
    }

    fn order_of(&self, code: KeyCode) -> Option<Order> {
        self.keys().into_iter().find(|key| key.code == code).map(|key| key.order)
    }

    fn scroll_by(&mut self, lines: isize) {
        self.scroll = self.scroll.saturating_add_signed(lines);
    }

    fn aim_at(&mut self, point: Point) {
        self.cursor = point;
        self.focus = point;
        self.typed.clear();
    }

    fn step_cursor(&mut self, direction: Direction, steps: isize) {
        let size = self.table().game().variant().size();
        self.aim_at(size.step(self.cursor, direction, steps).unwrap_or(self.cursor));
    }

    /// Changes the typed text. The cursor goes to the point that it names so far.
    fn retype(&mut self, change: impl FnOnce(&mut String)) {
        change(&mut self.typed);
        let size = self.table().game().variant().size();
        if let Ok(Move::Place(point)) = parse_typed_move(&self.typed, size)
            && size.contains(point)
        {
            self.cursor = point;
            self.focus = point;
        }
    }

    fn submit(&mut self) -> Option<Way> {
        let typed = std::mem::take(&mut self.typed);
        if let Some(order) = typed.parse().ok().and_then(|c| self.order_of(KeyCode::Char(c))) {
            return self.obey(order);
        }
        match (self.table().read(&typed), self.mode) {
            (Err(reason), _) => self.refuse(reason),
            (Ok(Step::Play(Move::Place(point))), Mode::Edit(side)) => self.toggle(point, side),
            (Ok(_), Mode::Edit(_)) => self.refuse("name a point, such as h8"),
            (Ok(step), _) => return self.obey(Order::Take(step)),
        }
        None
    }
}
