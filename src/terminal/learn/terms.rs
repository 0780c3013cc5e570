//! The terms with their diagrams, over whichever screen asked for them.

use narabe_study::lessons::{TERMS, Term};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;

use super::layout;
use crate::narration::capitalised;
use crate::teaching;
use crate::terminal::app::Way;
use crate::terminal::board::{Marks, Painter};
use crate::terminal::key_row::draw_key_row;
use crate::terminal::theme::Theme;

pub(in crate::terminal) struct TermsScreen {
    /// Those of the explanation, and then the rest.
    terms: Vec<&'static Term>,
    used: usize,
    at: usize,
    /// Where the last frame put the keys, for the mouse.
    buttons: Vec<(Rect, KeyCode)>,
}

impl TermsScreen {
    /// The way to the terms, beginning with those that an explanation uses.
    pub(in crate::terminal) fn of(explanation: &str) -> Way {
        let mut terms = Term::used_in(TERMS, explanation);
        let used = terms.len();
        let rest = TERMS.iter().filter(|term| terms.iter().all(|it| it.name != term.name));
        terms.extend(Vec::from_iter(rest));
        Way::Terms(Box::new(TermsScreen { terms, used, at: 0, buttons: Vec::new() }))
    }

    pub(in crate::terminal) fn key(&mut self, code: KeyCode) -> Option<Way> {
        let count = self.terms.len();
        match code {
            KeyCode::Left | KeyCode::Up => self.at = (self.at + count - 1) % count,
            KeyCode::Right | KeyCode::Down | KeyCode::Tab | KeyCode::Char(' ') => {
                self.at = (self.at + 1) % count;
            }
            KeyCode::Esc | KeyCode::Enter | KeyCode::Char('/') => return Some(Way::Back),
            KeyCode::Char('q' | 'Q') => return Some(Way::Out),
            _ => {}
        }
        None
    }

    pub(in crate::terminal) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.key(KeyCode::Left),
            MouseEventKind::ScrollDown => self.key(KeyCode::Right),
            MouseEventKind::Down(MouseButton::Left) => {
                let &(_, code) = self.buttons.iter().find(|button| button.0.contains(cell))?;
                self.key(code)
            }
            _ => None,
        }
    }

    pub(in crate::terminal) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let title = format!("terms · {} of {}", self.at + 1, self.terms.len());
        let [body, keys] = layout::frame(&title, buffer, theme);
        let term = self.terms[self.at];
        let game = term.diagram();
        let (geometry, panel) =
            layout::arrange(game.variant(), body, game.variant().size().centre());
        let marks = Marks { hides_fouls: true, ..Marks::default() };
        Painter { game: &layout::stones_of(&game), geometry: &geometry, theme, buffer }
            .paint(&marks);
        layout::number_moves(&game, &geometry, buffer, theme);

        let used = Vec::from_iter(self.terms[..self.used].iter().map(|it| it.title())).join(", ");
        let used =
            if self.used > 1 { format!("\nIn this explanation: {used}.") } else { String::new() };
        let lesson = format!("\nLesson {}", teaching::lesson_title(teaching::lesson_of(term)));
        let paragraphs = [
            (&*capitalised(&term.title()), theme.accent()),
            (&term.meaning().to_string(), Style::new()),
            (&format!("\n{}", teaching::numbered_moves(&game)), Style::new()),
            (&lesson, theme.quiet()),
            (&used, theme.quiet()),
        ];
        layout::write(layout::lines(&paragraphs, panel.width), panel, buffer);
        let row = [
            (KeyCode::Esc, "Esc", " back  "),
            (KeyCode::Left, "←", " "),
            (KeyCode::Right, "→", " other terms  "),
            (KeyCode::Char('q'), "q", " quit"),
        ];
        self.buttons = draw_key_row(&row, keys, buffer, theme);
    }
}
