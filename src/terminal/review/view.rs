//! Lays out a review: a title, the board beside the remarks, the graph, and the keys.

use narabe_rules::{Game, Move, Position, Side, Variant};
use narabe_study::review::Label;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{ReviewScreen, Shown};
use crate::narration::{capitalised, heading};
use crate::terminal::board::{Marks, Painter};
use crate::terminal::geometry::Geometry;
use crate::terminal::key_row::draw_key_row;
use crate::terminal::theme::Theme;
use crate::terminal::wrap::wrap;

/// The columns that the remarks need, and the most that they take.
const PANEL: u16 = 34;
const WIDEST_PANEL: u16 = 56;
const GAP: u16 = 2;
/// The graph's rows, with the row of signs under it.
const GRAPH: u16 = 5;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

impl ReviewScreen {
    pub(crate) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let game = self.game();
        let screen = buffer.area.inner(Margin::new(1, 0));
        let variant = game.variant();
        // The board comes first, and the graph gives up rows for it.
        let spare = screen.height.saturating_sub(variant.size().height() as u16 + 4);
        let graph = spare.clamp(3, GRAPH);
        let [one, graph] = [1, graph].map(Constraint::Length);
        let [title, body, graph, keys] =
            screen.layout(&Layout::vertical([one, Constraint::Fill(1), graph, one]));

        let room =
            Rect { width: body.width.saturating_sub(PANEL + GAP).max(body.width / 2), ..body };
        let focus = self.current().2.point().unwrap_or(variant.size().centre());
        let board = Geometry::fit(variant, room, focus, None);
        let width = body.width.saturating_sub(board.area.width + GAP).min(WIDEST_PANEL);
        let whole = (board.area.width + GAP + width).min(body.width);
        let right = (body.width - whole) / 2;
        let down = (body.height - board.area.height) / 2;
        let board = board.shifted(right, down);
        let column = |area: Rect| Rect { x: area.x + right, width: whole, ..area };
        let panel = Rect::new(board.area.right() + GAP, body.y, width, body.height);

        self.title(variant, theme).render(column(title), buffer);
        Painter { game: &game, geometry: &board, theme, buffer }.paint(&self.marks());
        let panel = panel.intersection(body);
        for (line, row) in self.panel(panel, theme).into_iter().zip(panel.rows()) {
            line.render(row, buffer);
        }
        self.draw_graph(column(graph), variant, buffer, theme);
        self.draw_keys(column(keys), buffer, theme);
    }

    /// The move on the board: its number, the position before it, and itself.
    fn current(&self) -> (usize, &Position, Move) {
        self.transcript.moves().nth(self.at).expect("the index is of a move")
    }

    fn game(&self) -> Game {
        let (_, position, played) = self.current();
        let mut game = Game::from_position(position.clone()).expect("a judged game is not over");
        if self.shown != Shown::Better {
            game.play_on(played).expect("the move was played here");
        }
        game
    }

    fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        let signs = self.line(self.shown).iter().zip(('1'..='9').chain('A'..='Z'));
        marks.suggestions.extend(signs.filter_map(|(turn, sign)| Some((turn.point()?, sign))));
        if let Some(judged) = self.judged(self.at).filter(|_| self.shown == Shown::Played) {
            let better = judged.better.first().filter(|_| judged.shows_better());
            let reply = judged.reply().filter(|&point| better != Some(&point.into()));
            marks.suggestions.extend(reply.map(|point| (point, '!')));
            marks.suggestions.extend(better.and_then(|turn| Some((turn.point()?, '+'))));
        }
        marks
    }

    fn title(&self, variant: Variant, theme: Theme) -> Line<'static> {
        let mut words = format!("  review · {}", heading(variant));
        words.extend(self.opening.map(|named| format!(" · {named}")));
        if self.is_busy() {
            words += &format!(" · judging {}/{}…", self.review.moves.len(), self.length());
        }
        Line::from(vec![Span::styled("narabe", theme.accent()), Span::styled(words, theme.quiet())])
    }

    /// The move's remarks at the top, and the summary at the bottom if there is room for it.
    fn panel(&self, area: Rect, theme: Theme) -> Vec<Line<'static>> {
        let styled = |text: &str, style: Style| {
            wrap(text, area.width).into_iter().map(move |line| Line::styled(line, style))
        };
        let (number, position, played) = self.current();
        let side = capitalised(position.to_move().name());
        let Some(judged) = self.judged(self.at) else {
            let heading = styled(&format!("{number}. {side} {played}"), theme.accent());
            return heading.chain(styled("Not judged yet.", theme.quiet())).collect();
        };
        let label = judged.label;
        let sign = judged.label.sign();
        let style = if label.is_fault() { theme.warning() } else { theme.accent() };
        let mut lines = Vec::from_iter(styled(
            &format!("{number}. {side} {played}{sign} · {}", judged.verdict()),
            style,
        ));
        let before = 100.0 * judged.before;
        let after = 100.0 * judged.after;
        lines
            .extend(styled(&format!("{side}'s chance: {before:.0}% → {after:.0}%"), theme.quiet()));
        lines.push(Line::default());
        lines.extend(styled(&judged.sentences().join("\n"), Style::new()));
        let legend = match self.shown {
            Shown::Played => "",
            Shown::Better => "\nThe board numbers the better line.",
            Shown::Proof => "\nThe board numbers the win.",
        };
        lines.extend(styled(legend, theme.accent()));

        let summary = Vec::from_iter(styled(&self.review.summary().join("\n"), theme.quiet()));
        let top = usize::from(area.height).saturating_sub(summary.len());
        if lines.len() < top && !self.is_busy() {
            lines.resize(top, Line::default());
            lines.extend(summary);
        }
        lines
    }

    /// Black's chance as a level that rises from the bottom, over a row of signs.
    fn draw_graph(&mut self, area: Rect, variant: Variant, buffer: &mut Buffer, theme: Theme) {
        let names = 6.min(area.width);
        let bars = area.height.saturating_sub(1);
        let width = area.width - names;
        let moves = self.length() as u16;
        // Every move gets as many columns as any other, where there are enough.
        let width = if moves <= width { width - width % moves } else { width };
        self.graph = Rect { x: area.x + names, width, ..area };
        let top = Rect { height: 1, ..area };
        let bottom = area.y + bars.saturating_sub(1);
        Line::styled("white", theme.quiet()).render(top.intersection(area), buffer);
        Line::styled("black", theme.quiet())
            .render(Rect { y: bottom, ..top }.intersection(area), buffer);

        let ink = theme.wood().patch(theme.stone(variant, Side::Black).1);
        for (column, cells) in (0..).zip(self.graph.columns()) {
            let last = self.move_in_column(column);
            let first = column.checked_sub(1).map_or(0, |left| self.move_in_column(left) + 1);
            let chance = self.judged(last).map(|judged| judged.chance_after(Side::Black));
            let level = chance.map(|chance| (chance * f64::from(8 * bars)).round() as u16);
            let is_mistake = |at| self.judged(at).is_some_and(|it| it.label >= Label::Mistake);
            for (up, cell) in (0..).zip(cells.rows().rev()) {
                let (symbol, style) = match level {
                    _ if up == 0 && (first..=last).contains(&self.at) => ("▲", theme.accent()),
                    _ if up == 0 && (first..=last).any(is_mistake) => ("?", theme.warning()),
                    _ if up == 0 => continue,
                    None => ("·", theme.quiet()),
                    Some(level) => {
                        (EIGHTHS[usize::from(level.saturating_sub(8 * (up - 1)).min(8))], ink)
                    }
                };
                Span::styled(symbol, style).render(cell, buffer);
            }
        }
    }

    fn draw_keys(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let tab = match self.next_shown() {
            Shown::Better => "better line  ",
            Shown::Proof => "the win  ",
            Shown::Played if self.shown != Shown::Played => "the move  ",
            Shown::Played => "",
        };
        let keys = [
            (KeyCode::Esc, "Esc", " back  "),
            (KeyCode::Left, "←", " "),
            (KeyCode::Right, "→", " move  "),
            (KeyCode::Up, "↑", " "),
            (KeyCode::Down, "↓", " fault  "),
            (KeyCode::Char('t'), "t", " turning point  "),
            (KeyCode::Tab, if tab.is_empty() { "" } else { "Tab " }, tab),
            (KeyCode::Char('/'), "/", " terms  "),
            (KeyCode::Char('q'), "q", " quit"),
        ];
        self.buttons = draw_key_row(&keys, area, buffer, theme);
    }
}
