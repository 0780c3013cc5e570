//! How hard a puzzle is as a number, and how good a player is at puzzles.

use narabe_engine::solve::ProofMethod;

use super::{Goal, Puzzle};

/// The points for 1 to 8 moves that must be foreseen.
const BY_MOVES: [u32; 8] = [400, 550, 750, 1000, 1200, 1350, 1500, 1620];
const PER_FURTHER_MOVE: u32 = 80;
const PER_STONE: u32 = 8;
/// A three has several answers, and a four has one.
const FOR_THREATS: u32 = 150;
const FOR_A_FOUL: u32 = 250;
/// The win must be seen from the other side, and once for each likely defence.
const FOR_DEFENCE: u32 = 100;
const HIGHEST: u32 = 3000;

/// An estimate from the puzzle's shape. The weights are a judgement, and not fitted to any results.
pub(super) fn of_puzzle(puzzle: &Puzzle) -> u32 {
    let moves = puzzle.moves().clamp(1, 100);
    let known = moves.min(BY_MOVES.len());
    let kind = match puzzle.goal() {
        Goal::Defence => FOR_DEFENCE,
        Goal::Win if puzzle.method() == ProofMethod::Threats => FOR_THREATS,
        Goal::Win => 0,
    };
    let points = BY_MOVES[known - 1]
        + PER_FURTHER_MOVE * (moves - known) as u32
        + PER_STONE * puzzle.position().stone_count() as u32
        + FOR_A_FOUL * u32::from(puzzle.forces_a_foul())
        + kind;
    points.min(HIGHEST)
}

/// A player's Elo rating on the puzzles' scale. It moves fast at first, and then settles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PuzzleRating {
    points: f64,
    rated: u32,
}

/// A newcomer's, which is below every shipped puzzle's.
impl Default for PuzzleRating {
    fn default() -> PuzzleRating {
        PuzzleRating { points: 500.0, rated: 0 }
    }
}

impl PuzzleRating {
    const LOWEST: f64 = 300.0;
    /// The most that the first result can move it, and the most that a late one can.
    const FIRST_STEP: f64 = 240.0;
    const LAST_STEP: f64 = 40.0;
    /// After so many results the step has halved.
    const HALVED_AFTER: f64 = 10.0;

    /// The rating, in whole points.
    pub fn points(self) -> u32 {
        self.points.round() as u32
    }

    /// Takes the result of a first attempt at a puzzle of this rating.
    pub fn update(&mut self, puzzle: u32, is_solved: bool) {
        let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(puzzle) - self.points) / 400.0));
        let step = Self::FIRST_STEP / (1.0 + f64::from(self.rated) / Self::HALVED_AFTER);
        let change = step.max(Self::LAST_STEP) * (f64::from(u8::from(is_solved)) - expected);
        self.points = (self.points + change).max(Self::LOWEST);
        self.rated += 1;
    }
}
