//! A lesson on the board.

use std::time::Duration;

use narabe_rules::{Direction, Game, Move, Phrased, Point, parse_typed_move};
use narabe_session::OpenLesson;
use narabe_study::lessons::{Attempt, LESSONS};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{LessonsScreen, TermsScreen, layout};
use crate::refusal::one_line;
use crate::teaching;
use crate::terminal::app::Way;
use crate::terminal::board::{Marks, Painter};
use crate::terminal::key_row::draw_key_row;
use crate::terminal::theme::Theme;

/// Longer than any point.
const LONGEST_TYPED: usize = 8;

/// What the screen waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Point,
    Choice,
    /// A key, to take a refutation off the board.
    Retry,
    /// A key, to go on from a solved position.
    Next,
}

impl LessonsScreen {
    fn current(&self) -> &OpenLesson {
        self.course.current().expect("the list is up until a lesson is open")
    }

    fn attempt(&self) -> &Attempt {
        &self.current().attempt
    }

    fn stage(&self) -> Stage {
        match self.attempt() {
            attempt if attempt.is_done() => Stage::Next,
            attempt if self.shows_ruling && attempt.refutation().is_some() => Stage::Retry,
            attempt if attempt.choices().is_empty() => Stage::Point,
            _ => Stage::Choice,
        }
    }

    fn aimed(&self) -> Point {
        self.cursor.unwrap_or(self.attempt().game().variant().size().centre())
    }

    /// The orders' letters name no column of a board on which points are asked for.
    pub(super) fn lesson_key(&mut self, code: KeyCode) -> Option<Way> {
        self.refusal = None;
        let is_typing = !self.typed.is_empty();
        match (code, self.stage()) {
            (KeyCode::Esc, _) if is_typing => self.typed.clear(),
            (KeyCode::Esc, _) => self.show_list(),
            (KeyCode::Char('/'), _) => {
                return Some(TermsScreen::of(&teaching::explanation(self.current())));
            }
            (KeyCode::Char('q'), _) if !is_typing => return Some(Way::Out),
            (KeyCode::Char('n'), _) if !is_typing => self.advance(),
            (KeyCode::Char('t'), _) if !is_typing => self.hint(),
            (KeyCode::Enter | KeyCode::Char(' '), _) if self.hidden > 0 && !is_typing => {
                self.hidden = 0;
            }
            (KeyCode::Enter | KeyCode::Char(' '), Stage::Next) => self.advance(),
            (_, Stage::Next) => {}
            (KeyCode::Enter | KeyCode::Char(' '), Stage::Retry) => self.retry(),
            // Any other key is the beginning of the next try.
            (_, Stage::Retry) => {
                self.retry();
                return self.lesson_key(code);
            }
            (KeyCode::Char(digit @ '1'..='9'), Stage::Choice) => self.answer(&digit.to_string()),
            (_, Stage::Choice) => {}
            (_, Stage::Point) => self.point_key(code),
        }
        None
    }

    fn point_key(&mut self, code: KeyCode) {
        let size = self.attempt().game().variant().size();
        let mut step = |direction, steps| {
            self.cursor = size.step(self.aimed(), direction, steps).or(self.cursor);
            self.typed.clear();
        };
        match code {
            KeyCode::Left => step(Direction::Row, -1),
            KeyCode::Right => step(Direction::Row, 1),
            KeyCode::Down => step(Direction::Column, -1),
            KeyCode::Up => step(Direction::Column, 1),
            KeyCode::Enter if self.typed.is_empty() => self.answer(&self.aimed().to_string()),
            KeyCode::Enter => {
                let typed = std::mem::take(&mut self.typed);
                self.answer(&typed);
            }
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Char(c) if c.is_alphanumeric() && self.typed.len() < LONGEST_TYPED => {
                self.typed.push(c);
            }
            _ => {}
        }
        if let Ok(Move::Place(point)) = parse_typed_move(&self.typed, size)
            && size.contains(point)
        {
            self.cursor = Some(point);
        }
    }

    /// A click while stones are still appearing is taken for the second half of a double click.
    pub(super) fn click(&mut self, point: Point) {
        self.typed.clear();
        self.refusal = None;
        self.cursor = Some(point);
        match self.stage() {
            _ if self.hidden > 0 => {}
            Stage::Point => self.answer(&point.to_string()),
            Stage::Retry => self.retry(),
            Stage::Choice | Stage::Next => {}
        }
    }

    fn answer(&mut self, typed: &str) {
        match self.course.answer(typed) {
            Ok(()) => {
                self.shows_ruling = true;
                self.hidden = self.attempt().last().map_or(0, |it| it.line.len().saturating_sub(1));
                self.waited = Duration::ZERO;
            }
            Err(why) => self.refusal = Some(one_line(&why.to_string())),
        }
    }

    fn hint(&mut self) {
        if self.attempt().has_hint() && self.course.take_hint().is_ok() {
            self.hidden = 0;
            self.shows_ruling = true;
            self.cursor = self.attempt().hinted().or(self.cursor);
        }
    }

    fn retry(&mut self) {
        self.shows_ruling = false;
        self.hidden = 0;
    }

    fn advance(&mut self) {
        if self.course.advance() { self.begin() } else { self.show_list() }
    }

    /// The game on the board, as far as its moves have appeared.
    fn shown(&self) -> Game {
        let refutation = self.attempt().refutation().filter(|_| self.shows_ruling);
        let mut game = refutation.unwrap_or_else(|| self.attempt().game().clone());
        (0..self.hidden).for_each(|_| _ = game.undo());
        game
    }

    pub(super) fn draw_lesson(&mut self, buffer: &mut Buffer, theme: Theme) {
        let open = self.current();
        let attempt = &open.attempt;
        let stage = self.stage();
        let title =
            format!("lesson {} of {} · {}", open.lesson + 1, LESSONS.len(), teaching::place(open));
        let [body, keys] = layout::frame(&title, buffer, theme);
        let game = self.shown();
        let (geometry, panel) = layout::arrange(game.variant(), body, self.aimed());

        let mut marks = Marks { hides_fouls: attempt.hides_fouls(), ..Marks::default() };
        marks.cursor = (stage == Stage::Point).then(|| self.aimed());
        marks.suggestions.extend(attempt.marked().map(|point| (point, '?')));
        marks
            .suggestions
            .extend(attempt.hinted().filter(|_| stage == Stage::Point).map(|it| (it, '+')));
        let is_long = attempt.last().is_some_and(|last| last.line.len() > 2);
        let is_numbered = is_long && matches!(stage, Stage::Retry | Stage::Next);
        let painted = if is_numbered { &layout::stones_of(&game) } else { &game };
        Painter { game: painted, geometry: &geometry, theme, buffer }.paint(&marks);
        if is_numbered {
            layout::number_moves(&game, &geometry, buffer, theme);
        }
        layout::write(self.panel(panel, theme), panel, buffer);
        self.draw_keys(keys, buffer, theme);
        self.geometry = Some(geometry);
    }

    /// The teaching, and then the task and what came of it. Where both do not fit, the task is first.
    fn panel(&self, area: Rect, theme: Theme) -> Vec<Line<'static>> {
        let OpenLesson { lesson, attempt, .. } = self.current();
        let stage = self.stage();
        let teaching = [
            (&*teaching::lesson_title(*lesson), theme.accent()),
            (&LESSONS[*lesson].text().to_string(), Style::new()),
        ];
        let mut headline = match teaching::headline(&self.course).filter(|_| self.shows_ruling) {
            Some(headline) => headline.to_owned(),
            None => teaching::task(attempt, theme != Theme::Colour),
        };
        if stage == Stage::Next && self.course.next_position().is_none() {
            headline +=
                &format!(" {}", teaching::progress(&self.course.standing(*lesson), ["★", "☆"]));
        }
        let style = match stage {
            Stage::Retry => theme.warning(),
            Stage::Next => theme.accent(),
            _ => Style::new().bold(),
        };
        let remarks = if self.shows_ruling { teaching::remarks(attempt) } else { String::new() };
        let typed =
            if self.typed.is_empty() { String::new() } else { format!("> {}_", self.typed) };
        let trouble = self.course.trouble().map(|it| one_line(&it.to_string()));
        let task = [
            (&*headline, style),
            (&typed, Style::new().bold()),
            (self.refusal.as_deref().unwrap_or_default(), theme.warning()),
            (&remarks, Style::new()),
            (&trouble.unwrap_or_default(), theme.warning()),
        ];
        let mut parts = [layout::lines(&teaching, area.width), layout::lines(&task, area.width)];
        if parts[0].len() + parts[1].len() >= usize::from(area.height) {
            parts.reverse();
        }
        parts.join(&Line::default())
    }

    fn draw_keys(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let key =
            |code: char, words: &str| (KeyCode::Char(code), code.to_string(), words.to_owned());
        let enter = |words: &str| (KeyCode::Enter, "Enter".to_owned(), words.to_owned());
        let mut keys = match self.stage() {
            Stage::Point => vec![enter("play"), key('t', "hint"), key('n', "skip")],
            Stage::Choice => {
                let choices = ('1'..).zip(self.attempt().choices());
                choices.map(|(digit, choice)| key(digit, &choice.phrase().to_string())).collect()
            }
            _ if self.hidden > 0 => vec![enter("to the end")],
            Stage::Retry => vec![enter("try again")],
            Stage::Next if self.course.next_position().is_some() => vec![enter("next position")],
            Stage::Next if self.course.next_lesson().is_some() => vec![enter("next lesson")],
            Stage::Next => vec![enter("all lessons")],
        };
        keys.extend([
            key('/', "terms"),
            (KeyCode::Esc, "Esc".into(), "list".into()),
            key('q', "quit"),
        ]);
        keys.iter_mut().for_each(|key| key.2 = format!(" {}  ", key.2));
        let row = Vec::from_iter(keys.iter().map(|(code, name, words)| (*code, &**name, &**words)));
        self.buttons = draw_key_row(&row, area, buffer, theme);
    }
}
