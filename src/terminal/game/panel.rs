//! The panel beside the board: the players, and then the moves, the computer's reasons or the help.

use narabe_players::{Aspect, Method, Opponent};
use narabe_rules::{Phrased, Side, spaced};
use narabe_session::Seat;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::keys::HELP;
use super::{GameScreen, Mode, Reasons};
use crate::narration::{self, capitalised, described, title};
use crate::refusal::one_line;
use crate::terminal::theme::Theme;
use crate::terminal::wrap::wrap;

/// The lines of a panel of some width.
struct Page {
    lines: Vec<Line<'static>>,
    width: u16,
    theme: Theme,
}

impl Page {
    fn write(&mut self, text: &str, style: Style) {
        self.lines.extend(wrap(text, self.width).into_iter().map(|line| Line::styled(line, style)));
    }

    fn heading(&mut self, text: &str) {
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.write(text, self.theme.accent());
    }
}

impl GameScreen {
    pub(super) fn draw_panel(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut page = Page { lines: Vec::new(), width: area.width, theme };
        let height = usize::from(area.height);
        if self.mode == Mode::Help {
            page.heading("Keys");
            page.write(&narration::fitted(HELP, self.table().game().variant()), Style::new());
        } else {
            page.lines.extend(Side::BOTH.map(|side| self.player(side, area.width, theme)));
            if let Some(trouble) = self.trouble() {
                page.write(&trouble, theme.warning());
            }
            match self.mode {
                Mode::Why(aspect) => self.write_why(&mut page, aspect),
                _ => self.write_game(&mut page, height),
            }
        }

        let most = page.lines.len().saturating_sub(height);
        self.scroll = self.scroll.min(most);
        if self.scroll < most && height > 1 {
            page.lines[self.scroll + height - 1] = Line::styled("▼ PgDn for more", theme.quiet());
        }
        for (line, row) in page.lines.into_iter().skip(self.scroll).zip(area.rows()) {
            line.render(row, buffer);
        }
    }

    /// A player's stone, name and clock, with an arrow if it is their turn.
    fn player(&self, side: Side, width: u16, theme: Theme) -> Line<'static> {
        let table = self.table();
        let seat = self.table().seat_of(side);
        let clock = narration::clock(table, seat).unwrap_or_default();
        let room = usize::from(width.min(48)).saturating_sub(7 + clock.len());
        let name = match table.setup().sitter(seat) {
            Opponent::Human => narration::name(table, seat),
            computer => {
                let fits = |words: &String| words.chars().count() < room;
                let name = Some(described(computer)).filter(fits).unwrap_or(title(computer));
                name + if self.flow.has_changed_weights(seat) { "*" } else { "" }
            }
        };
        let (stone, stone_style) = theme.stone(table.game().variant(), side);
        let has_turn = table.actor() == Some(seat);
        let style = if has_turn { Style::new().bold() } else { Style::new() };
        Line::from(vec![
            Span::styled(format!(" {stone} "), theme.wood().patch(stone_style)),
            Span::styled(if has_turn { " ► " } else { "   " }, theme.accent()),
            Span::styled(format!("{:room$.room$} {clock}", capitalised(&name)), style),
        ])
    }

    /// The tally, the opening rule, the engine's thinking, and as many moves as fit.
    fn write_game(&self, page: &mut Page, height: usize) {
        let table = self.table();
        let quiet = page.theme.quiet();
        if Seat::BOTH.into_iter().any(|seat| self.flow.has_changed_weights(seat)) {
            page.write("* with changed weights", quiet);
        }
        if let Some(warning) = self.flow.warning() {
            page.heading("Coach");
            page.write(&warning.phrase().to_string(), Style::new());
            return page.write("The board numbers the win.", quiet);
        }
        if let Some(note) = self.flow.rating_note() {
            let style = if table.result().is_some() { Style::new().bold() } else { quiet };
            page.write(&one_line(&note.to_string()), style);
        }
        if self.flow.tally().games() > 0 {
            let is_yours = narration::is_solo(table);
            let host = narration::name(table, Seat::Host);
            page.heading(&if is_yours { "This sitting".into() } else { format!("So far, {host}") });
            page.write(&narration::own_tally(&self.flow).to_string(), Style::new());
        }
        if let Some(opening) = table.opening() {
            page.heading(&format!("{} opening", opening.rule().title()));
            page.write(opening.rule().summary(), Style::new());
            // Several steps at once are too much for the line under the board.
            if let Some(Ok(news)) = &self.notice
                && news.len() > 48
            {
                page.write(&format!("\n{news}"), Style::new());
            }
        }
        let progress = self.thinking.as_ref().and_then(|thinking| thinking.progress.as_ref());
        let moves = table.moves();
        page.heading("Moves");
        if moves.is_empty() {
            page.write("Click a point, use the arrow keys, or type a point and Enter.", quiet);
        }
        let per_line = (usize::from(page.width) / 16).clamp(1, 2) * 2;
        let mut lines = Vec::new();
        for (row, some) in moves.chunks(per_line).enumerate() {
            let pairs = some.chunks(2).enumerate().flat_map(|(column, pair)| {
                let number =
                    Span::styled(format!("{:>3} ", row * per_line + 2 * column + 1), quiet);
                let padded = spaced(pair.iter().map(|turn| format!("{turn:4}")));
                [number, Span::raw(padded + "  ")]
            });
            lines.push(Line::from_iter(pairs));
        }
        let room = height.saturating_sub(page.lines.len() + 3).max(1);
        page.lines.extend(lines.drain(lines.len().saturating_sub(room)..));
        if let Some(report) = progress {
            let words = format!("\ndepth {}, {} nodes", report.depth, report.nodes);
            page.write(&words, quiet);
        }
    }

    fn write_why(&self, page: &mut Page, aspect: Aspect) {
        let theme = page.theme;
        let Some(Reasons { heading, why, thought, .. }) = &self.reasons else {
            page.heading("Why?");
            let words = "The reasons for the computer's next move, or for a hint, will be here.";
            return page.write(words, theme.quiet());
        };
        page.heading(heading);
        let Some(thought) = thought else { return page.write(why, Style::new()) };
        let method = thought.player.method();
        let scoring = thought.scoring();
        let mut legends: Vec<Vec<Span<'_>>> = Vec::new();
        for (is_attack, word, hidden_by) in
            [(true, "attack", Aspect::Defence), (false, "defence", Aspect::Attack)]
        {
            if aspect != hidden_by {
                let swatch =
                    |grade: u8| Span::styled(format!("{grade} "), theme.heat(is_attack, grade));
                let word = Span::styled(format!(" {word}  "), theme.quiet());
                legends.push([1, 5, 9].map(swatch).into_iter().chain([word]).collect());
            }
        }
        let side_by_side = if page.width >= 30 { 2 } else { 1 };
        page.lines.extend(legends.chunks(side_by_side).map(|some| Line::from(some.concat())));
        if scoring.method() != method {
            page.write("(the map is the win table's)", theme.quiet());
        }

        let is_elsewhere = thought.best().point() != Some(self.cursor);
        let at_cursor =
            scoring.at(self.cursor).map(|(heat, _)| heat).zip(thought.why_at(self.cursor));
        let at_cursor = at_cursor.filter(|_| is_elsewhere);
        // A short explanation stays in view. A long one gives way to the point asked about.
        let is_long = at_cursor.is_some() && wrap(why, page.width).len() > 8;
        if !is_long {
            page.write(why, Style::new());
        }
        if let Some((heat, words)) = at_cursor {
            page.heading(&format!("At the cursor, {}", heat.point));
            if method == Method::Engine {
                let scores = format!("attack {}, defence {}", heat.attack, heat.defence);
                page.write(&scores, theme.quiet());
            }
            page.write(&words, Style::new());
        }
        if is_long {
            page.heading(&format!("Its choice, {}", thought.best()));
            page.write(why, Style::new());
        }
    }
}
