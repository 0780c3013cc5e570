//! Draws the start menu.

use narabe_rules::opening::NamedOpening;
use narabe_rules::{Side, Variant};
use narabe_session::{Matchup, Table};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Item, Menu};
use crate::narration::{ago, own_seat, title};
use crate::terminal::theme::Theme;
use crate::terminal::wrap::wrap;
use crate::text::counted;

const WIDTH: u16 = 62;
/// The column of a setting's left arrow.
pub(super) const VALUE_START: u16 = 12;
/// How many unfinished games show at once.
const RESUMABLE: usize = 4;

type Row = (Line<'static>, Option<Item>);

impl Menu {
    pub(crate) fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let rows = self.rows(theme);
        let about_height = if buffer.area.height >= 10 { 3 } else { 0 };
        let height = rows.len() as u16 + about_height + 1;
        let area = buffer.area.centered(Constraint::Max(WIDTH), Constraint::Max(height));
        let parts = [Constraint::Fill(1), Constraint::Length(about_height), Constraint::Length(1)];
        let [list, about, keys] = area.layout(&Layout::vertical(parts));

        let selected = rows.iter().position(|row| row.1 == Some(self.selected)).unwrap_or(0);
        // The row after the selected one stays in view, to carry the sign that more follow.
        let height = usize::from(list.height);
        let wanted = (selected + height.min(2)).min(rows.len());
        let hidden = wanted.saturating_sub(height);
        let has_more = height > 1 && hidden + height < rows.len();
        self.places.clear();
        for ((line, item), place) in rows.into_iter().skip(hidden).zip(list.rows()) {
            line.render(place, buffer);
            self.places.extend(item.map(|item| (place, item)));
        }
        if let Some(last) = list.rows().next_back().filter(|_| has_more) {
            Span::styled("▼", theme.quiet()).render(last, buffer);
        }
        self.draw_about(about, buffer, theme);
        let enter = if let Item::Link(_) = self.selected { "open" } else { "play" };
        let bar = [("Enter", enter), ("↑↓", "choose"), ("←→", "change"), ("q", "quit")];
        let bar = bar.into_iter().flat_map(|(key, words)| {
            [Span::styled(key, theme.accent()), Span::raw(format!(" {words}  "))]
        });
        Line::from_iter(bar).render(keys, buffer);
    }

    fn rows(&self, theme: Theme) -> Vec<Row> {
        let blank = || (Line::default(), None);
        let mut rows = vec![(banner(theme), None), blank()];
        let last_shown = match self.selected {
            Item::Resume(at) => at.max(RESUMABLE - 1),
            _ => RESUMABLE - 1,
        };
        for item in self.items() {
            let is_selected = item == self.selected;
            let style = if is_selected { theme.accent() } else { Style::new() };
            let mut spans = vec![Span::styled(if is_selected { "► " } else { "  " }, style)];
            match item {
                Item::Setting(setting) => spans.extend([
                    Span::styled(format!("{:10}", setting.label()), style),
                    Span::styled("‹ ", theme.quiet()),
                    Span::styled(format!("{:^20}", setting.value(&self.setup)), style.bold()),
                    Span::styled(" ›", theme.quiet()),
                ]),
                Item::Start => {
                    rows.push(blank());
                    spans.push(Span::styled("New game  ", style.bold()));
                    let matchup = Matchup {
                        variant: self.setup.start.variant(),
                        opponent: self.setup.guest,
                        changed_weights: false,
                    };
                    let tally = self.tallies.get(&matchup).map(|it| format!("so far: {it}"));
                    let rating = self.ratings.at(matchup.variant).value();
                    let rating = rating.map(|it| format!("your rating: {it}"));
                    let words = if self.setup.is_even { rating } else { tally };
                    spans.extend(words.map(|it| Span::styled(it, theme.quiet())));
                }
                Item::Link(link) => spans.push(Span::styled(link.label(), style.bold())),
                Item::Resume(at) if at > last_shown || at + RESUMABLE <= last_shown => continue,
                Item::Resume(at) => spans.extend([
                    Span::styled("Resume    ", style.bold()),
                    Span::styled(summary(&self.unfinished[at].1), style),
                ]),
            }
            rows.push((Line::from(spans), Some(item)));
        }
        rows
    }

    /// A refusal, or else a word on the selected line and on the first damaged file.
    fn draw_about(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let about = match self.selected {
            Item::Setting(setting) => setting.about(&self.setup, &self.ratings),
            Item::Start => "Every game is saved as it is played.".to_owned(),
            Item::Link(link) => link.about().to_owned(),
            Item::Resume(at) => {
                let age = self.storage.now().saturating_sub(self.unfinished[at].0.modified);
                let named = NamedOpening::of(self.unfinished[at].1.game());
                let named = named.map(|it| format!(" It opened with {it}.")).unwrap_or_default();
                format!(
                    "Unfinished game {} of {}, left {}.{named}",
                    at + 1,
                    self.unfinished_count,
                    ago(age)
                )
            }
        };
        let mut lines = vec![Line::default()];
        let (text, style) = match &self.refusal {
            Some(refusal) => (refusal, theme.warning()),
            None => (&about, theme.quiet()),
        };
        lines.extend(wrap(text, area.width).into_iter().map(|line| Line::styled(line, style)));
        if !self.warnings.is_empty() {
            let warning = "Some saved files cannot be read: `narabe stats` names them.";
            lines.push(Line::styled(warning, theme.warning()));
        }
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
    }
}

/// Five stones on a strip of board, and the name.
fn banner(theme: Theme) -> Line<'static> {
    let stones = [Side::Black, Side::White].into_iter().cycle().take(5).map(|side| {
        let (stone, style) = theme.stone(Variant::GOMOKU, side);
        Span::styled(format!("{stone} "), theme.wood().patch(style))
    });
    let name =
        [Span::styled(" narabe", theme.accent()), Span::styled("  n in a row", theme.quiet())];
    Line::from_iter([Span::styled(" ", theme.wood())].into_iter().chain(stones).chain(name))
}

fn summary(table: &Table) -> String {
    let opponent = title(table.setup().sitter(own_seat(table).other()));
    format!("{}, {opponent}, {}", table.game().variant(), counted(table.moves().len(), "move"))
}
