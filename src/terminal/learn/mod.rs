//! The lessons on the screen: their list, a lesson on the board, and the terms.

mod lesson;
mod list;
mod terms;

use std::time::Duration;

use narabe_rules::Point;
use narabe_session::Course;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::app::Way;
use super::geometry::Geometry;
use super::layout;
use super::theme::Theme;
pub(super) use terms::TermsScreen;

/// The time between the stones of a line.
const STONE_TIME: Duration = Duration::from_millis(500);

pub(super) struct LessonsScreen {
    course: Course,
    /// Whether the list is up, and not the open lesson.
    is_listing: bool,
    /// The lesson that is selected in the list, and the list's first line in view.
    selected: usize,
    top: usize,
    cursor: Option<Point>,
    typed: String,
    /// Why the last answer was refused.
    refusal: Option<String>,
    /// Whether what came of the last answer is still shown.
    shows_ruling: bool,
    /// How many of its moves have yet to appear, and how long the next has been waited for.
    hidden: usize,
    waited: Duration,
    /// Where the last frame put the board, the list's lessons and the keys, for the mouse.
    geometry: Option<Geometry>,
    rows: Vec<(Rect, usize)>,
    buttons: Vec<(Rect, KeyCode)>,
}

impl LessonsScreen {
    /// At the open lesson, or else at the list.
    pub(super) fn new(course: Course) -> LessonsScreen {
        LessonsScreen {
            is_listing: course.current().is_none(),
            selected: course.due().unwrap_or(0),
            course,
            top: 0,
            cursor: None,
            typed: String::new(),
            refusal: None,
            shows_ruling: false,
            hidden: 0,
            waited: Duration::ZERO,
            geometry: None,
            rows: Vec::new(),
            buttons: Vec::new(),
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.hidden > 0
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.waited += elapsed;
        if self.waited >= STONE_TIME {
            self.waited = Duration::ZERO;
            self.hidden = self.hidden.saturating_sub(1);
        }
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        self.geometry = None;
        self.rows.clear();
        if self.is_listing {
            self.draw_list(buffer, theme)
        } else {
            self.draw_lesson(buffer, theme)
        }
    }

    pub(super) fn key(&mut self, code: KeyCode) -> Option<Way> {
        let code = match code {
            KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
            code => code,
        };
        if self.is_listing { self.list_key(code) } else { self.lesson_key(code) }
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        let point = self.geometry.as_ref().and_then(|geometry| geometry.point_at(cell));
        let row = self.rows.iter().find(|row| row.0.contains(cell)).map(|row| row.1);
        match (mouse.kind, point, row) {
            (MouseEventKind::Moved, Some(_), _) => self.cursor = point,
            (MouseEventKind::Moved, _, Some(lesson)) => self.selected = lesson,
            (MouseEventKind::Down(MouseButton::Left), Some(point), _) => self.click(point),
            (MouseEventKind::Down(MouseButton::Left), _, Some(lesson)) => self.open(lesson),
            (MouseEventKind::Down(MouseButton::Left), ..) => {
                let &(_, code) = self.buttons.iter().find(|button| button.0.contains(cell))?;
                self.typed.clear();
                return self.key(code);
            }
            (MouseEventKind::ScrollUp, ..) => return self.key(KeyCode::Up),
            (MouseEventKind::ScrollDown, ..) => return self.key(KeyCode::Down),
            _ => {}
        }
        None
    }

    fn open(&mut self, lesson: usize) {
        self.is_listing = self.course.open(lesson, None).is_err();
        self.begin();
    }

    /// Forgets all that was about another position.
    fn begin(&mut self) {
        self.cursor = None;
        self.geometry = None;
        self.typed.clear();
        self.refusal = None;
        self.shows_ruling = false;
        self.hidden = 0;
    }

    fn show_list(&mut self) {
        self.selected = self.course.current().map_or(0, |open| open.lesson);
        self.is_listing = true;
        self.begin();
    }
}
