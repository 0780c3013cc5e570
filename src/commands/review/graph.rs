//! Winning chances as a graph in plain text.

use std::fmt;

use narabe_rules::Side;
use narabe_study::review::{Judgement, Label};

/// The rows above the even line, and below it.
const HALF: i32 = 5;
const MOST_COLUMNS: usize = 66;

/// Black's chance after each move, as bars up or down from 50%. Under them are a `?` for each
/// mistake or blunder, and the moves' numbers.
pub(super) struct Graph<'a>(pub(super) &'a [Judgement]);

impl fmt::Display for Graph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In a long game a column stands for several moves, and in a short one a move has several.
        let groups = Vec::from_iter(self.0.chunks(self.0.len().div_ceil(MOST_COLUMNS).max(1)));
        let width = (MOST_COLUMNS / groups.len().max(1)).min(3);
        let row = |cell: &dyn Fn(&[Judgement]) -> &'static str| {
            String::from_iter(groups.iter().map(|group| cell(group).repeat(width)))
        };
        for level in (-HALF..=HALF).rev() {
            let cells = row(&|group| match height(group) {
                _ if level == 0 => "-",
                height if height.signum() == level.signum() && height.abs() >= level.abs() => "#",
                _ => " ",
            });
            let label = match level {
                HALF => "black wins",
                0 => "even",
                _ if level == -HALF => "white wins",
                _ => "",
            };
            writeln!(f, "{}", format!("{label:>10} |{cells}").trim_end())?;
        }

        let mut signs = String::new();
        let mut numbers = String::new();
        for (column, group) in (0..).step_by(width).zip(&groups) {
            if group.iter().any(|judged| judged.label >= Label::Mistake) {
                signs = format!("{signs:column$}?");
            }
            let step = if width > 1 { 5 } else { 10 };
            let round = group.iter().find(|judged| judged.number % step == 0);
            if let Some(judged) = round.or(group.first().filter(|_| column == 0))
                && (column == 0 || column > numbers.len())
            {
                numbers = format!("{numbers:column$}{}", judged.number);
            }
        }
        if !signs.is_empty() {
            writeln!(f, "{:>10}  {signs}", "mistakes")?;
        }
        writeln!(f, "{:>10}  {numbers}", "move")
    }
}

fn height(group: &[Judgement]) -> i32 {
    let chance = group.last().map_or(0.5, |judged| judged.chance_after(Side::Black));
    ((chance - 0.5) * f64::from(2 * HALF)).round() as i32
}
