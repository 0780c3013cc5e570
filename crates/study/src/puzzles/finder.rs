//! Finding puzzles in games.

use narabe_engine::solve::{Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_engine::{Threat, Timer, survey};
use narabe_rules::{Move, PerSide, Point, Position};

use super::Puzzle;
use super::judge::{MoveVerdict, judge_within};
use crate::review::shapes::{after, winning_point};
use crate::review::{Entry, Transcript};

/// A shorter win is plain to see, and a puzzle only for a player who missed it.
pub(super) const FEWEST_MOVES: usize = 3;

/// A puzzle from a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The position, and its win.
    pub puzzle: Puzzle,
    /// The number of the move that was played in it.
    pub number: usize,
    /// Whether that move let the win go: "you missed a win here".
    pub is_missed: bool,
}

/// Looks through games for puzzles. It counts nodes and not time, so it finds the same ones on
/// every machine.
pub struct Finder {
    solver: Solver,
    nodes: u64,
}

/// Enough for any win that a person could be expected to see.
impl Default for Finder {
    fn default() -> Finder {
        Finder::new(30_000)
    }
}

impl Finder {
    /// A finder that gives each proof so many nodes.
    pub fn new(nodes: u64) -> Finder {
        Finder { solver: Solver::new(16 << 20), nodes }
    }

    /// A game's puzzles: every win that was missed, and of each win that was taken, the first
    /// position with one winning move. Only five in a row has any.
    pub fn find(&mut self, transcript: &Transcript, timer: &dyn Timer) -> Vec<Found> {
        let mut found: Vec<Found> = Vec::new();
        // Each side's last puzzle, for as long as that side has had a win ever since.
        let mut last: PerSide<Option<Found>> = PerSide::new(None, None);
        for Entry { number, position, played, .. } in &transcript.entries {
            let side = position.to_move();
            let Some(puzzle) = self.puzzle(position, timer) else {
                last[side] = None;
                continue;
            };
            let is_missed = self.misses(&puzzle, *played, timer);
            let is_new = match &last[side] {
                None => true,
                Some(old) => {
                    is_missed && (!old.is_missed || !is_much_the_same(&old.puzzle, &puzzle))
                }
            };
            let is_fair = |finder: &mut Finder| {
                puzzle.moves() >= FEWEST_MOVES && finder.has_one_answer(&puzzle, timer)
            };
            if is_new && (is_missed || is_fair(self)) && !timer.stopped() {
                found.push(Found { puzzle, number: *number, is_missed });
                last[side] = found.last().cloned();
            }
        }
        found
    }

    /// The position as a puzzle, if the side to move wins and need not first block a four.
    pub(super) fn puzzle(&mut self, position: &Position, timer: &dyn Timer) -> Option<Puzzle> {
        self.puzzle_by(position, ProofMethod::Fours, timer)
            .or_else(|| self.puzzle_by(position, ProofMethod::Threats, timer))
    }

    pub(super) fn puzzle_by(
        &mut self,
        position: &Position,
        method: ProofMethod,
        timer: &dyn Timer,
    ) -> Option<Puzzle> {
        let proof =
            self.prove(position, method, timer).filter(|it| it.verdict == ProofStatus::Win)?;
        let must_block = proof.line.len() > 1
            && winning_point(position, position.to_move().opponent()).is_some();
        Puzzle::new(position.clone(), method, proof.line).filter(|_| !must_block)
    }

    /// Whether it is proved that no other first move of the puzzle's kind wins: no other four in a
    /// puzzle by fours; and in one by threats no other threat, and no line of fours.
    pub fn has_one_answer(&mut self, puzzle: &Puzzle, timer: &dyn Timer) -> bool {
        self.rival(puzzle, timer).is_none()
    }

    /// The line of another win of the puzzle's kind, or an empty one if none can be ruled out.
    pub(super) fn rival(&mut self, puzzle: &Puzzle, timer: &dyn Timer) -> Option<Vec<Point>> {
        let position = puzzle.position();
        let method = puzzle.method();
        let side = position.to_move();
        if method == ProofMethod::Threats && !self.has_no_win(position, ProofMethod::Fours, timer) {
            return Some(Vec::new());
        }
        let mut others = survey(position);
        others.retain(|other| other.point != puzzle.solution()[0]);
        // The likeliest second answer comes first.
        others.sort_by_key(|other| (other.threat[side] < Threat::Four, -other.worth[side]));
        others.into_iter().find_map(|other| {
            let is_of_the_kind = other.threat[side] >= Threat::Four
                || method == ProofMethod::Threats
                    && self.may_threaten(position, other.point, timer);
            let limits = ProofLimits::nodes(self.nodes);
            let prove = || self.solver.prove_move(position, other.point, method, limits, timer);
            let proof = is_of_the_kind.then(prove)?.ok()?;
            (proof.verdict != ProofStatus::None).then_some(proof.line)
        })
    }

    /// Whether a win by fours could follow the move, if the other side passed.
    fn may_threaten(&mut self, position: &Position, point: Point, timer: &dyn Timer) -> bool {
        !self.has_no_win(&after(&after(position, point), Move::Pass), ProofMethod::Fours, timer)
    }

    /// Whether the move gives up the forcing win. One that only puts it off, as a spare four does,
    /// has not, and nor has one that the solver is unsure of and the engine wins with.
    fn misses(&mut self, puzzle: &Puzzle, played: Move, timer: &dyn Timer) -> bool {
        let Move::Place(point) = played else { return true };
        let position = puzzle.position();
        let limits = ProofLimits::nodes(self.nodes);
        if point == puzzle.solution()[0] || position.wins(point, position.to_move()) {
            return false;
        }
        let proof = self.solver.prove_move(position, point, ProofMethod::Threats, limits, timer);
        match proof.map(|proof| proof.verdict) {
            Ok(ProofStatus::None) => true,
            Ok(ProofStatus::Unknown) => {
                !matches!(judge_within(position, point, 0, timer), MoveVerdict::Wins(_))
            }
            Ok(ProofStatus::Win) | Err(_) => false,
        }
    }

    fn has_no_win(&mut self, position: &Position, method: ProofMethod, timer: &dyn Timer) -> bool {
        self.prove(position, method, timer).is_some_and(|proof| proof.verdict == ProofStatus::None)
    }

    fn prove(
        &mut self,
        position: &Position,
        method: ProofMethod,
        timer: &dyn Timer,
    ) -> Option<Proof> {
        self.solver.prove(position, method, ProofLimits::nodes(self.nodes), timer).ok()
    }
}

/// Whether a later puzzle starts with a move of an earlier one's win.
fn is_much_the_same(earlier: &Puzzle, later: &Puzzle) -> bool {
    earlier.solution().iter().step_by(2).any(|&point| point == later.solution()[0])
}
