//! Lays out a puzzle: the board with its marks, the task and what came of it, and the keys.

use narabe_rules::{Game, Phrased};
use narabe_session::{PuzzleFeedback, PuzzleFilter};
use narabe_study::puzzles::{Attempt, Finish, Goal, Hint};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::PuzzleScreen;
use crate::puzzle_words;
use crate::refusal::one_line;
use crate::terminal::board::{Marks, Painter};
use crate::terminal::key_row::draw_key_row;
use crate::terminal::layout;
use crate::terminal::theme::Theme;

impl PuzzleScreen {
    pub(crate) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let [body, keys] = layout::frame(&self.title(), buffer, theme);
        self.draw_keys(keys, buffer, theme);
        self.geometry = None;
        let Some(attempt) = self.trainer.attempt() else {
            let words = [("\nNo such puzzle is left.", Style::new())];
            return layout::write(layout::lines(&words, body.width), body, buffer);
        };
        let (geometry, panel) = layout::arrange(attempt.game().variant(), body, self.cursor);
        let numbered = self.numbered(attempt);
        let game = numbered.as_ref().map_or_else(|| attempt.game().clone(), layout::stones_of);
        Painter { game: &game, geometry: &geometry, theme, buffer }.paint(&self.marks(attempt));
        numbered.iter().for_each(|game| layout::number_moves(game, &geometry, buffer, theme));
        layout::write(self.panel(attempt, panel, theme), panel, buffer);
        self.geometry = Some(geometry);
    }

    fn title(&self) -> String {
        let chosen = PuzzleFilter { failed: false, ..self.filter };
        let log = self.trainer.log();
        let puzzles = self.trainer.puzzles(chosen);
        let solved = puzzles.clone().filter(|it| log.standing(it.1.id()).is_solved()).count();
        let goals = match self.filter.goal {
            None => "puzzles",
            Some(Goal::Win) => "wins",
            Some(Goal::Defence) => "defences",
        };
        format!("{goals} · your rating {} · solved {solved} of {}", log.rating(), puzzles.count())
    }

    /// The game, if it is over and has moves enough to be numbered.
    fn numbered(&self, attempt: &Attempt) -> Option<Game> {
        (attempt.finish().is_some() && attempt.game().moves().len() > 1)
            .then(|| attempt.game().clone())
    }

    fn marks(&self, attempt: &Attempt) -> Marks {
        let position = attempt.game().position();
        let cursor = Some(self.cursor).filter(|_| attempt.finish().is_none());
        let mut signs = Vec::new();
        match &self.feedback {
            Some(PuzzleFeedback::Hint(Hint::Move(point))) => signs.push((*point, '+')),
            Some(PuzzleFeedback::Wrong { tried, defence }) => {
                signs.push((*tried, '?'));
                signs.extend(defence.map(|point| (point, '1')));
            }
            Some(PuzzleFeedback::Delayed { tried, block }) => {
                signs.extend([(*tried, '?'), (*block, '1')]);
            }
            Some(PuzzleFeedback::Punished { tried, line, .. }) => {
                signs.push((*tried, '?'));
                signs.extend(line.iter().copied().zip(('1'..='9').chain('A'..='Z')));
            }
            _ => {
                let region = attempt.region();
                let inside =
                    position.legal_points().filter(|&it| region.is_some_and(|r| r.contains(it)));
                signs.extend(inside.map(|point| (point, '·')));
            }
        }
        signs.extend(self.judging.as_ref().map(|judging| (judging.point, '?')));
        Marks { cursor, suggestions: signs, ..Marks::default() }
    }

    /// Where the rows do not hold all, what was last said comes first.
    fn panel(&self, attempt: &Attempt, area: Rect, theme: Theme) -> Vec<Line<'static>> {
        let puzzle = attempt.puzzle();
        let mut facts = format!("{} · {}", puzzle.position().variant(), puzzle.grade());
        let best = self.trainer.log().standing(puzzle.id()).best;
        facts += match (attempt.finish(), best) {
            (Some(_), _) => "",
            _ if attempt.is_helped() => " · helped",
            (_, Some(Finish::Solved)) => " · solved before",
            (_, Some(_)) => " · failed before",
            _ => "",
        };
        let heading = [
            (&*format!("Puzzle {}", self.trainer.number_of(puzzle.id())), theme.accent()),
            (&facts, theme.quiet()),
            (&one_line(puzzle.origin()), theme.quiet()),
        ];
        let task = [(&*puzzle_words::task(puzzle, theme != Theme::Colour), Style::new().bold())];

        let said = match (&self.judging, &self.feedback) {
            (Some(judging), _) => format!("Checking {}…", judging.point),
            (_, feedback) => {
                feedback.as_ref().map(|it| it.phrase().to_string()).unwrap_or_default()
            }
        };
        let style = match self.feedback {
            Some(PuzzleFeedback::Wrong { .. } | PuzzleFeedback::Punished { .. }) => theme.warning(),
            Some(PuzzleFeedback::Won { .. } | PuzzleFeedback::Held { .. }) => theme.accent(),
            _ => Style::new(),
        };
        let typed =
            if self.typed.is_empty() { String::new() } else { format!("> {}_", self.typed) };
        let news = [
            (&*typed, Style::new().bold()),
            (self.refusal.as_deref().unwrap_or_default(), theme.warning()),
            (&said, style),
            (&puzzle_words::afterword(&self.trainer).unwrap_or_default(), theme.quiet()),
            (&one_line(&self.trouble().unwrap_or_default()), theme.warning()),
        ];
        let mut parts = [&heading[..], &task, &news].map(|part| layout::lines(part, area.width));
        if parts.iter().map(Vec::len).sum::<usize>() + 2 <= usize::from(area.height) {
            return parts.join(&Line::default());
        }
        parts.reverse();
        parts.concat()
    }

    fn draw_keys(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let letter = KeyCode::Char;
        let mut keys = match self.trainer.attempt() {
            Some(attempt) if attempt.finish().is_none() => vec![
                (KeyCode::Enter, "Enter", " play  "),
                (letter('t'), "t", [" hint  ", " where?  ", " show  "][attempt.hints().min(2)]),
                (letter('s'), "s", " answer  "),
                (KeyCode::Tab, "Tab", " skip  "),
            ],
            Some(_) => vec![(KeyCode::Enter, "Enter", " next  "), (letter('r'), "r", " again  ")],
            None => Vec::new(),
        };
        let goals = match self.filter.goal {
            None => " wins  ",
            Some(Goal::Win) => " defend  ",
            Some(Goal::Defence) => " both  ",
        };
        keys.extend([
            (letter('w'), "w", goals),
            (letter('/'), "/", " terms  "),
            (KeyCode::Esc, "Esc", " menu  "),
            (letter('q'), "q", " quit"),
        ]);
        self.buttons = draw_key_row(&keys, area, buffer, theme);
    }
}
