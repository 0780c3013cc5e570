//! The list of lessons, by chapter.

use narabe_rules::Phrased;
use narabe_study::lessons::LESSONS;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{LessonsScreen, TermsScreen, layout};
use crate::refusal::one_line;
use crate::teaching;
use crate::terminal::app::Way;
use crate::terminal::key_row::draw_key_row;
use crate::terminal::theme::Theme;

const LIST: u16 = 40;
const WIDEST_TEXT: u16 = 56;
const PAGE: usize = 8;

impl LessonsScreen {
    pub(super) fn list_key(&mut self, code: KeyCode) -> Option<Way> {
        let last = LESSONS.len() - 1;
        match code {
            KeyCode::Up => self.selected = self.selected.saturating_sub(1),
            KeyCode::Down => self.selected = last.min(self.selected + 1),
            KeyCode::PageUp => self.selected = self.selected.saturating_sub(PAGE),
            KeyCode::PageDown => self.selected = last.min(self.selected + PAGE),
            KeyCode::Home => self.selected = 0,
            KeyCode::End => self.selected = last,
            KeyCode::Enter | KeyCode::Char(' ') => self.open(self.selected),
            KeyCode::Char('/') => {
                return Some(TermsScreen::of(&LESSONS[self.selected].text().to_string()));
            }
            KeyCode::Esc => return Some(Way::Menu),
            KeyCode::Char('q') => return Some(Way::Out),
            _ => {}
        }
        None
    }

    pub(super) fn draw_list(&mut self, buffer: &mut Buffer, theme: Theme) {
        let title = format!("learn · {}", teaching::summary(&self.course));
        let [body, keys] = layout::frame(&title, buffer, theme);
        let parts = [Constraint::Length(LIST), Constraint::Max(WIDEST_TEXT)];
        let [list, about] =
            body.inner(Margin::new(0, 1)).layout(&Layout::horizontal(parts).spacing(2));
        self.draw_rows(list, buffer, theme);

        let lesson = &LESSONS[self.selected];
        let trouble = self.course.trouble().map(|it| format!("\n{}", one_line(&it.to_string())));
        let paragraphs = [
            (&*lesson.title().to_string(), theme.accent()),
            (&lesson.text().to_string(), Style::new()),
            (&trouble.unwrap_or_default(), theme.warning()),
        ];
        if about.width >= 16 {
            layout::write(layout::lines(&paragraphs, about.width), about, buffer);
        }
        let row = [
            (KeyCode::Enter, "Enter", " begin  "),
            (KeyCode::Esc, "Esc", " menu  "),
            (KeyCode::Up, "↑", " "),
            (KeyCode::Down, "↓", " choose  "),
            (KeyCode::Char('/'), "/", " terms  "),
            (KeyCode::Char('q'), "q", " quit"),
        ];
        self.buttons = draw_key_row(&row, keys, buffer, theme);
    }

    fn draw_rows(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut lines = Vec::new();
        let mut selected_line = 0;
        for (index, lesson) in LESSONS.iter().enumerate() {
            if index == 0 || LESSONS[index - 1].chapter != lesson.chapter {
                lines
                    .push((Line::styled(lesson.chapter.phrase().to_string(), theme.quiet()), None));
            }
            let is_selected = index == self.selected;
            let (arrow, style) =
                if is_selected { ('►', theme.accent()) } else { (' ', Style::new()) };
            let progress = teaching::progress(&self.course.standing(index), ["★", "☆"]);
            let text = format!("{arrow} {progress} {:>2}. {}", index + 1, lesson.title());
            selected_line = if is_selected { lines.len() } else { selected_line };
            lines.push((Line::styled(text, style), Some(index)));
        }
        // The line above the selected one may be its chapter.
        let lowest = (selected_line + 1).saturating_sub(usize::from(area.height).max(1));
        self.top = self.top.min(selected_line.saturating_sub(1)).max(lowest);
        for ((line, lesson), row) in lines.into_iter().skip(self.top).zip(area.rows()) {
            line.render(row, buffer);
            self.rows.extend(lesson.map(|lesson| (row, lesson)));
        }
    }
}
