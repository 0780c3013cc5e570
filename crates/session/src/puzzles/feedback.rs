//! What the player is told in a puzzle.

use narabe_rules::{Outcome, Phrase, Phrased, Point, Side, phrase};
use narabe_study::puzzles::Hint;

/// What came of the last thing done in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the phrases say it")]
pub enum PuzzleFeedback {
    Right { defender: Side, defence: Point },
    Won { is_helped: bool, outcome: Outcome },
    Wrong { tried: Point, defence: Option<Point> },
    Unclear { tried: Point },
    Hint(Hint),
    Solution { line: Vec<Point>, outcome: Outcome },
    Held { point: Point, threat: Vec<Point>, is_helped: bool },
    Punished { tried: Point, winner: Side, line: Vec<Point> },
    Delayed { tried: Point, block: Point },
    Defence { point: Point, threat: Vec<Point> },
}

impl Phrased for PuzzleFeedback {
    fn phrase(&self) -> Phrase {
        use PuzzleFeedback::{
            Defence, Delayed, Held, Punished, Right, Solution, Unclear, Won, Wrong,
        };
        match self {
            Right { defender: Side::Black, defence } => {
                phrase!("puzzle.right-black", "Right. Black answers {defence}.", defence)
            }
            Right { defender: Side::White, defence } => {
                phrase!("puzzle.right-white", "Right. White answers {defence}.", defence)
            }
            Won { is_helped: false, outcome } => {
                phrase!("puzzle.solved", "Solved: {outcome}.", outcome)
            }
            Won { is_helped: true, outcome } => {
                phrase!("puzzle.helped", "Solved, with help: {outcome}.", outcome)
            }
            Wrong { tried, defence: Some(defence) } => phrase!(
                "puzzle.wrong",
                "No: after {tried} {defence} there is no forced win in sight. Try again.",
                tried,
                defence
            ),
            Wrong { tried, defence: None } => phrase!(
                "puzzle.wrong-plain",
                "No: after {tried} there is no forced win in sight. Try again.",
                tried
            ),
            Unclear { tried } => phrase!(
                "puzzle.unclear",
                "{tried} is strong and may win, but the computer cannot prove it. That is not held against you: look for a surer win.",
                tried
            ),
            PuzzleFeedback::Hint(hint) => hint.phrase(),
            Solution { line, outcome: outcome @ Outcome::Foul { .. } } => phrase!(
                "puzzle.solution-foul",
                "The win: {line}. Black must block, and so {outcome}.",
                line,
                outcome
            ),
            Solution { line, .. } => phrase!("puzzle.solution", "The win: {line}.", line),
            Held { point, threat, is_helped: false } => phrase!(
                "puzzle.held",
                "Solved: {point} holds. The threat was {threat}.",
                point,
                threat
            ),
            Held { point, threat, is_helped: true } => phrase!(
                "puzzle.held-helped",
                "Solved, with help: {point} holds. The threat was {threat}.",
                point,
                threat
            ),
            Punished { tried, winner, line } => phrase!(
                "puzzle.punished",
                "No: after {tried}, {winner} wins by force: {line}. Try again.",
                tried,
                winner,
                line
            ),
            Delayed { tried, block } => phrase!(
                "puzzle.delayed",
                "{tried} only puts it off: after {block} the threat still stands. That is not held against you: find the move that stops it.",
                tried,
                block
            ),
            Defence { point, threat } => phrase!(
                "puzzle.solution-defence",
                "The defence: {point}. The threat was {threat}.",
                point,
                threat
            ),
        }
    }
}
