//! The kinds of puzzle that are still wanted.

use fastrand::Rng;
use narabe_rules::{Rule, Side};

use crate::puzzles::{Goal, Grade, Puzzle, Theme};

/// A grade, and perhaps a theme.
type Kind = (Grade, Option<Theme>);

const FOURS: Option<Theme> = Some(Theme::Fours);
const THREATS: Option<Theme> = Some(Theme::Threats);

/// The rarest kinds come last, so that a few puzzles are quickly made.
#[rustfmt::skip]
const WINS: &[Kind] = {
    use {Grade::*, Theme::*};
    &[
        (Beginner, Some(FourThree)), (Easy, FOURS), (Medium, FOURS), (Beginner, Some(OpenFour)),
        (Easy, THREATS), (Hard, None), (Medium, FOURS), (Beginner, FOURS), (Easy, FOURS),
        (Medium, FOURS), (Beginner, Some(DoubleThree)), (Easy, THREATS), (Medium, FOURS),
        (Hard, None), (Beginner, Some(FourThree)), (Easy, FOURS), (Medium, None),
        (Beginner, Some(DoubleFour)), (Easy, Some(DoubleFour)), (Medium, FOURS), (Hard, None),
        (Beginner, Some(OpenFour)), (Easy, THREATS), (Medium, None), (Hard, None),
        (Beginner, Some(Forbidden)), (Easy, Some(Forbidden)), (Medium, Some(Forbidden)),
        (Beginner, None), (Easy, None), (Medium, THREATS), (Beginner, None), (Medium, None),
        (Easy, None), (Master, None),
    ]
};

#[rustfmt::skip]
const DEFENCES: &[Kind] = {
    use {Grade::*, Theme::*};
    &[
        (Beginner, Some(WhichEnd)), (Easy, Some(WhichEnd)), (Beginner, Some(BlockFour)),
        (Easy, None), (Medium, None), (Beginner, Some(BlockThree)), (Easy, Some(CounterThreat)),
        (Beginner, Some(WhichEnd)), (Easy, Some(WhichEnd)), (Medium, None), (Beginner, None),
        (Easy, FOURS), (Beginner, FOURS), (Medium, FOURS), (Hard, None),
    ]
};

/// The places that are yet to be filled.
pub(super) struct Order(Vec<Kind>);

impl Order {
    /// So many places, spread over the grades and over the themes that the rule allows.
    pub(super) fn of(goal: Goal, rule: Rule, count: usize) -> Order {
        let round = if goal == Goal::Win { WINS } else { DEFENCES };
        let is_possible = |theme: &Theme| match theme {
            Theme::Forbidden => rule == Rule::Renju,
            Theme::DoubleThree => !rule.restricts(Side::White),
            _ => true,
        };
        let kinds = round.iter().map(|&(grade, theme)| (grade, theme.filter(is_possible)));
        Order(kinds.cycle().take(count).collect())
    }

    pub(super) fn is_filled(&self) -> bool {
        self.0.is_empty()
    }

    /// The kind of one of the open places.
    pub(super) fn any(&self, rng: &mut Rng) -> Option<Kind> {
        self.0.get(rng.u32(..self.0.len().max(1) as u32) as usize).copied()
    }

    pub(super) fn hardest(&self) -> Grade {
        self.0.iter().map(|kind| kind.0).max().unwrap_or(Grade::Beginner)
    }

    /// Whether a win by threats could take a place.
    pub(super) fn wants_threats(&self) -> bool {
        let needs_them =
            |theme| matches!(theme, Theme::Threats | Theme::Quiet | Theme::DoubleThree);
        self.0.iter().any(|kind| kind.1.is_some_and(needs_them))
    }

    /// The place that the puzzle could take, once it is sparse enough for the grade of its length.
    /// A place with a theme is filled before one without.
    pub(super) fn place_for(&self, puzzle: &Puzzle) -> Option<usize> {
        let grade = Grade::of_length(puzzle.moves());
        self.0.iter().any(|kind| kind.0 == grade).then_some(())?;
        // A block of a four is a puzzle only for the very first steps.
        let is_plain = puzzle.threat().len() == 1;
        let themes = puzzle.themes().iter().map(|&theme| Some(theme)).chain([None]);
        let mut themes = themes.take(if is_plain { 1 } else { usize::MAX });
        themes.find_map(|theme| self.0.iter().position(|&kind| kind == (grade, theme)))
    }

    pub(super) fn fill(&mut self, place: usize) {
        self.0.swap_remove(place);
    }

    /// Asks for less: first for no theme, and then for easier grades. Tells whether it could.
    pub(super) fn relax(&mut self) -> bool {
        let before = self.0.clone();
        let has_themes = before.iter().any(|kind| kind.1.is_some());
        for (grade, theme) in &mut self.0 {
            *theme = None;
            if !has_themes {
                *grade = Grade::ALL[(*grade as usize).saturating_sub(1)];
            }
        }
        self.0 != before
    }
}
