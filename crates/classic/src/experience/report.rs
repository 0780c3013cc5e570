//! What experience chose, and why.

use narabe_rules::{Phrase, Phrased, Point, phrase};

use super::{Priority, RuleOfThumb};
use crate::Cell;

/// Experience's move and its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The move. `None` if the game is over or no point is legal.
    pub best: Option<Point>,
    /// The move's attack plus its defence.
    pub score: i32,
    /// The move, and from level 3 the play that it expects after it.
    pub line: Vec<Point>,
    /// What narrowed the choice before the scores were compared, if anything did.
    pub priority: Option<Priority>,
    /// The rules that fired on the move's cell. Their points add up to `score`.
    pub why: Option<Explanation>,
    /// Every legal cell, in reading order.
    pub cells: Vec<Cell>,
    /// How many replies it looked through: `level - 2`, or fewer if the choice was clear or it was
    /// stopped.
    pub replies: u32,
    /// The moves that it looked ahead from, the chosen one first.
    pub guesses: Vec<Guess>,
}

/// The rules that fire on one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The cell.
    pub point: Point,
    /// For the player to move. The points add up to the cell's attack.
    pub attack: Vec<Term>,
    /// For the opponent. The points add up to the cell's defence.
    pub defence: Vec<Term>,
}

/// A rule that fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// Which.
    pub rule: RuleOfThumb,
    /// In how many directions, or on how many lines.
    pub times: u32,
    /// Its weight, that many times.
    pub points: i32,
}

/// A move, and what it came to once the replies were guessed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The move.
    pub point: Point,
    /// How `line` ends, for the player to move.
    pub outlook: Outlook,
    /// Both sides' moves, starting with `point`.
    pub line: Vec<Point>,
}

/// How a guessed line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// In a win, after this many plies.
    Wins(u32),
    /// With the empty cells worth this much more to the player than to the opponent.
    Balance(i64),
    /// In a loss, after this many plies.
    Loses(u32),
}

impl Explanation {
    /// Attack plus defence.
    pub fn total(&self) -> i32 {
        sum(&self.attack) + sum(&self.defence)
    }
}

fn sum(terms: &[Term]) -> i32 {
    terms.iter().map(|term| term.points).sum()
}

/// `has an own stone near, in 2 directions`.
impl Phrased for Term {
    fn phrase(&self) -> Phrase {
        use RuleOfThumb::{EnemyNear, OwnAdjacent, OwnNear};
        match (self.rule, self.times) {
            (rule, 1) => rule.phrase(),
            (rule @ (EnemyNear | OwnNear | OwnAdjacent), n) => {
                phrase!("term.directions", "{rule}, in {n} directions", rule, n)
            }
            (rule, n) => phrase!("term.lines", "{rule}, on {n} lines", rule, n),
        }
    }
}
