//! An explanation laid out as lines of text: the reasons, and then the figures behind them.

use narabe_classic::experience::{Guess, Outlook, Term};
use narabe_classic::minimax::Branch;
use narabe_classic::wintable::LiveLine;
use narabe_engine::Score;
use narabe_rules::{Phrased, Point, spaced};

use crate::{Breakdown, Reason, Reasoning, Thought};

/// More of the engine's line than this is guesswork, unless it is a forced win.
const LONGEST_LINE: usize = 12;
/// How many moves of one value are named.
const MOST_NAMED: usize = 16;

impl Thought {
    /// The explanation, in lines of English.
    pub fn why(&self) -> String {
        let mut lines = Vec::from_iter(self.reasons().iter().map(|it| it.phrase().to_string()));
        let expects = |most: usize| {
            (self.line.len() > 1)
                .then(|| format!("It expects {}.", spaced(self.line.iter().take(most))))
        };
        let breakdown = || self.best().point().into_iter().flat_map(|point| self.breakdown(point));
        match &self.reasoning {
            Reasoning::Engine { .. } => {
                let is_forced = Score::from_points(self.score).plies_to_end().is_some();
                lines.extend(expects(if is_forced { usize::MAX } else { LONGEST_LINE }));
            }
            Reasoning::Minimax { branches, .. } => {
                lines.extend(expects(usize::MAX));
                lines.extend((!branches.is_empty()).then(|| "The value of each move:".to_owned()));
                lines.extend(branches.chunk_by(|a, b| a.value == b.value).map(equal_branches));
            }
            Reasoning::Experience { guesses, .. } => {
                lines.extend(breakdown());
                if guesses.first().is_some_and(|guess| guess.outlook != Outlook::Wins(1)) {
                    lines.push("After guessing the replies:".to_owned());
                    lines.extend(guesses.iter().map(guess));
                }
            }
            Reasoning::Wintable { .. } => lines.extend(breakdown()),
        }
        lines.join("\n")
    }

    /// What the player makes of any point, in lines of English, if that point was empty.
    pub fn why_at(&self, point: Point) -> Option<String> {
        let position = &self.position;
        self.scoring().at(point)?;
        let of_stone = Reason::of_stone(position, point);
        let mut lines = Vec::new();
        match &self.reasoning {
            Reasoning::Engine { .. } => return Some(of_stone.phrase().to_string()),
            _ if matches!(of_stone, Reason::Forbidden { .. }) => {
                lines.push(of_stone.phrase().to_string())
            }
            Reasoning::Minimax { branches, .. } => {
                lines.push(match branches.iter().find(|branch| branch.point == point) {
                    Some(branch) => format!("Its value is {}. By the win table:", branch.value),
                    None => "It was not tried. By the win table:".to_owned(),
                });
            }
            _ => {}
        }
        lines.extend(self.breakdown(point));
        Some(lines.join("\n"))
    }

    fn breakdown(&self, point: Point) -> Vec<String> {
        match self.scoring().at(point) {
            Some((heat, Breakdown::Rules(rules))) => [
                terms(
                    format!("Attack {}: for the player to move, {point}", heat.attack),
                    &rules.attack,
                ),
                terms(
                    format!("Defence {}: for the opponent, {point}", heat.defence),
                    &rules.defence,
                ),
            ]
            .concat(),
            Some((heat, Breakdown::Lines(lines))) => [
                live_lines(format!("Attack {}", heat.attack), &lines.attack),
                live_lines(format!("Defence {}", heat.defence), &lines.defence),
            ]
            .concat(),
            Some((_, Breakdown::Shapes)) | None => Vec::new(),
        }
    }
}

/// `1 game`, `2 games`, `3 plies`.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{count} plies"),
        _ => format!("{count} {noun}s"),
    }
}

fn equal_branches(alike: &[Branch]) -> String {
    let Branch { value, ends_in, .. } = alike[0];
    let ending = match ends_in {
        None => "leads to no win for either side".to_owned(),
        Some(1) => "wins at once".to_owned(),
        Some(plies) => format!("{} in {plies} plies", if value > 0 { "wins" } else { "loses" }),
    };
    let named = spaced(alike.iter().take(MOST_NAMED).map(|branch| branch.point));
    match alike.len().saturating_sub(MOST_NAMED) {
        0 => format!("{value:>6}  {ending}: {named}"),
        more => format!("{value:>6}  {ending}: {named} and {more} more"),
    }
}

fn guess(guess: &Guess) -> String {
    let outlook = match guess.outlook {
        Outlook::Wins(plies) => format!("wins in {}", counted(plies as usize, "ply")),
        Outlook::Balance(points) => format!("balance {points:+}"),
        Outlook::Loses(plies) => format!("loses in {plies} plies"),
    };
    format!("  {:<3} {outlook}: {}", guess.point, spaced(&guess.line))
}

fn terms(heading: String, terms: &[Term]) -> Vec<String> {
    if terms.is_empty() {
        return vec![heading + " meets no rule"];
    }
    let rows = terms.iter().map(|term| format!("{:>+8}  {}", term.points, term.phrase()));
    [heading].into_iter().chain(rows).collect()
}

fn live_lines(heading: String, lines: &[LiveLine]) -> Vec<String> {
    let row = |alike: &[LiveLine]| {
        let sum: i32 = alike.iter().map(|line| line.weight).sum();
        let ends =
            |line: &LiveLine| format!("{}-{}", line.points[0], line.points[line.points.len() - 1]);
        match alike[0].stones {
            0 => format!("{sum:>+8}  {}", counted(alike.len(), "empty line")),
            stones => format!(
                "{sum:>+8}  {} on {}",
                counted(stones, "stone"),
                spaced(alike.iter().map(ends))
            ),
        }
    };
    let heading = format!("{heading}, from {}", counted(lines.len(), "live line"));
    [heading].into_iter().chain(lines.chunk_by(|a, b| a.stones == b.stones).map(row)).collect()
}
