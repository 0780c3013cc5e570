//! Colours, from the 256 that every terminal has, or none at all.

use narabe_rules::{Side, Variant};
use ratatui::style::{Color, Style};

use crate::text;

const WOOD: u8 = 179;
const GRID: u8 = 137;
const LABEL: u8 = 94;
const INK: u8 = 16;
const SHELL: u8 = 231;
const RED: u8 = 160;
const CORAL: u8 = 167;
const AMBER: u8 = 172;
const GREY: u8 = 245;
const BLUE: u8 = 25;
const GREEN: u8 = 28;
/// From faint to strong. Orange against blue is told apart by the colour-blind too.
const ATTACK: [u8; 3] = [215, 208, 202];
const DEFENCE: [u8; 3] = [152, 117, 75];

/// How things are painted. Nothing is told by colour alone, so all can be read without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Colour,
    Mono,
}

impl Theme {
    /// No colour if `NO_COLOR` is set to anything.
    pub(super) fn from_environment() -> Theme {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_refused { Theme::Mono } else { Theme::Colour }
    }

    fn ink(self, colour: u8) -> Style {
        self.either(Style::new().fg(Color::Indexed(colour)), Style::new())
    }

    fn paper(self, colour: u8) -> Style {
        self.either(Style::new().bg(Color::Indexed(colour)), Style::new())
    }

    fn either<T>(self, colour: T, mono: T) -> T {
        if self == Theme::Colour { colour } else { mono }
    }

    pub(super) fn wood(self) -> Style {
        self.paper(WOOD)
    }

    pub(super) fn grid(self) -> Style {
        self.either(self.ink(GRID), Style::new().dim())
    }

    pub(super) fn label(self, is_at_cursor: bool) -> Style {
        if is_at_cursor { self.ink(INK).bold() } else { self.ink(LABEL) }
    }

    /// A side's stone. Without colour a filled disc may look black or white, so it is a letter.
    pub(super) fn stone(self, variant: Variant, side: Side) -> (char, Style) {
        let is_disc = self == Theme::Colour && !text::is_noughts_and_crosses(variant);
        let symbol = if is_disc { '●' } else { text::mark(variant, side) };
        (symbol, self.ink(if side == Side::Black { INK } else { SHELL }).not_dim().bold())
    }

    /// The brackets of the last move, and a forbidden point.
    pub(super) fn alert(self) -> Style {
        self.ink(RED).not_dim().bold()
    }

    pub(super) fn cursor(self) -> Style {
        self.ink(BLUE).not_dim().bold()
    }

    /// A hint, and a fifth move on offer.
    pub(super) fn suggestion(self) -> Style {
        self.either(self.paper(GREEN).patch(self.ink(SHELL)), Style::new().reversed()).bold()
    }

    pub(super) fn winning_row(self) -> Style {
        self.either(self.paper(CORAL), Style::new().reversed())
    }

    /// A point of the heat map, for a grade from 1 to 9.
    pub(super) fn heat(self, is_attack: bool, grade: u8) -> Style {
        let shades = if is_attack { ATTACK } else { DEFENCE };
        let shade = shades[usize::from(grade.clamp(1, 9) - 1) / 3];
        let mono = if is_attack { Style::new() } else { Style::new().underlined() };
        self.either(self.paper(shade).patch(self.ink(INK)), mono.not_dim())
    }

    /// Keys, headings and whatever is selected, on the terminal's own background.
    pub(super) fn accent(self) -> Style {
        self.ink(AMBER).bold()
    }

    pub(super) fn warning(self) -> Style {
        self.ink(CORAL).bold()
    }

    pub(super) fn quiet(self) -> Style {
        self.ink(GREY)
    }
}
