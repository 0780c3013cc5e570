//! Finding puzzles in games.

use std::cmp::Reverse;

use narabe_engine::solve::{Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_engine::{Threat, Timer, survey};
use narabe_rules::{Move, PerSide, Point, Position};

use super::defence::{Defender, Effect, candidates};
use super::judge::{MoveVerdict, judge_defence, judge_within};
use super::puzzle::Danger;
use super::{Goal, Puzzle};
use crate::review::shapes::{after, winning_point};
use crate::review::{Entry, Transcript};

/// A shorter win is plain to see, and a puzzle only for a player who missed it.
pub(super) const FEWEST_MOVES: usize = 3;

/// A game's missed defence is sought among so many of the likeliest moves.
const LIKELY_DEFENCES: usize = 30;

/// The moves that hold against a threat.
pub(super) struct Defences {
    pub(super) threat: Vec<Point>,
    pub(super) holds: Vec<Point>,
    /// The moves of the longest win against any other.
    pub(super) others_lose_in: usize,
}

impl Defences {
    /// The puzzle, if one move holds.
    pub(super) fn only(&self, position: &Position) -> Option<Puzzle> {
        let [hold] = self.holds[..] else { return None };
        let danger =
            Danger { threat: self.threat.clone(), others_lose_in: Some(self.others_lose_in) };
        Puzzle::defence(position.clone(), ProofMethod::Threats, hold, danger)
    }
}

/// A puzzle from a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The position, and its win or its defence.
    pub puzzle: Puzzle,
    /// The number of the move that was played in it.
    pub number: usize,
    /// Whether that move let the win go: "you missed a win here". A defence was always missed.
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
    /// position with one winning move; and every defence that was missed. Only five in a row has any.
    pub fn find(&mut self, transcript: &Transcript, timer: &dyn Timer) -> Vec<Found> {
        let mut found: Vec<Found> = Vec::new();
        // Each side's last puzzle, for as long as that side has had a win ever since.
        let mut last: PerSide<Option<Found>> = PerSide::new(None, None);
        // The threat that each side left standing with its last move.
        let mut ignored: PerSide<Vec<Point>> = PerSide::default();
        for Entry { number, position, played, .. } in &transcript.entries {
            let side = position.to_move();
            let Some(puzzle) = self.puzzle(position, timer) else {
                last[side] = None;
                let missed = self.missed_defence(position, *played, timer);
                let threat = missed.as_ref().map_or(Vec::new(), |it| it.threat().to_vec());
                let earlier = std::mem::replace(&mut ignored[side], threat);
                let is_new = |it: &Puzzle| earlier.first() != it.threat().first();
                let missed = missed.filter(|it| is_new(it) && !timer.stopped());
                found.extend(missed.map(|puzzle| Found {
                    puzzle,
                    number: *number,
                    is_missed: true,
                }));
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
    /// puzzle by fours; and in one by threats no other threat, and no line of fours. In a defence,
    /// whether it is proved that its move holds and that every other loses.
    pub fn has_one_answer(&mut self, puzzle: &Puzzle, timer: &dyn Timer) -> bool {
        match puzzle.goal() {
            Goal::Win => {
                (puzzle.method() == ProofMethod::Fours
                    || self.has_no_win(puzzle.position(), ProofMethod::Fours, timer))
                    && self.rival(puzzle, timer).is_none()
            }
            Goal::Defence => self
                .only_defence(puzzle.position(), timer)
                .is_some_and(|proved| proved.solution() == puzzle.solution()),
        }
    }

    /// The position as a puzzle, if the other side threatens a win by fours, it is proved that one
    /// move leaves no win by fours or threats, and every other legal move is proved to lose. So no
    /// four puts the threat off.
    pub(super) fn only_defence(
        &mut self,
        position: &Position,
        timer: &dyn Timer,
    ) -> Option<Puzzle> {
        let puzzle = self.defences(position, usize::MAX, 1, timer)?.only(position)?;
        let effect =
            self.defender(ProofMethod::Threats, timer).effect(position, puzzle.solution()[0]);
        (effect == Effect::Holds { is_proved: true }).then_some(puzzle)
    }

    /// How so many of the likeliest moves fare against a threatened win by fours, unless there is no
    /// such threat, the side to move wins first, a four delays, or more than `most` moves hold.
    pub(super) fn defences(
        &mut self,
        position: &Position,
        moves: usize,
        most: usize,
        timer: &dyn Timer,
    ) -> Option<Defences> {
        let threat = self.defender(ProofMethod::Fours, timer).threat(position)?;
        if self.has_win(position, ProofMethod::Fours, timer) {
            return None;
        }
        let mut holds = candidates(position, &threat);
        holds.truncate(moves);
        let mut longest = threat.len();
        // Fours settle most moves, at a small part of the cost of threats.
        for (against, most) in [(ProofMethod::Fours, most + 3), (ProofMethod::Threats, most)] {
            let mut defender = self.defender(against, timer);
            for point in std::mem::take(&mut holds) {
                match defender.effect(position, point) {
                    Effect::Loses(line) => longest = longest.max(line.len()),
                    Effect::Delays(_) if against == ProofMethod::Threats => return None,
                    _ if holds.len() == most => return None,
                    _ => holds.push(point),
                }
            }
        }
        Some(Defences { threat, holds, others_lose_in: longest.div_ceil(2) })
    }

    /// The position as a puzzle, if the move that was played loses to a threat, and another holds.
    /// Where an open three was ignored and nothing holds for good, it is enough to stop the fours.
    fn missed_defence(
        &mut self,
        position: &Position,
        played: Move,
        timer: &dyn Timer,
    ) -> Option<Puzzle> {
        let mut defender = self.defender(ProofMethod::Threats, timer);
        let punishment = match played {
            Move::Place(point) if position.foul(point, position.to_move()).is_none() => {
                let Effect::Loses(line) = defender.effect(position, point) else { return None };
                line
            }
            // A pass or a foul is no answer to any threat.
            _ => Vec::new(),
        };
        let threat = defender.threat(position)?;
        if let Some(only) = self.only_defence(position, timer) {
            return Some(only);
        }
        let is_ignored = threat.len().max(punishment.len()) <= 3;
        let likely =
            Vec::from_iter(candidates(position, &threat).into_iter().take(LIKELY_DEFENCES));
        let kinds = [Some(ProofMethod::Threats), is_ignored.then_some(ProofMethod::Fours)];
        kinds.into_iter().flatten().find_map(|against| {
            let mut defender = self.defender(against, timer);
            // The judge of the player's moves has the last word, so that the two agree.
            let mut holds = |point| {
                matches!(defender.effect(position, point), Effect::Holds { .. })
                    && judge_defence(position, point, against, timer) == MoveVerdict::Holds(point)
            };
            let hold = likely.iter().copied().find(|&point| holds(point))?;
            let danger = Danger { threat: threat.clone(), others_lose_in: None };
            Puzzle::defence(position.clone(), against, hold, danger)
        })
    }

    fn defender<'a>(&'a mut self, against: ProofMethod, timer: &'a dyn Timer) -> Defender<'a> {
        Defender { solver: &mut self.solver, against, nodes: self.nodes, timer }
    }

    /// Another first move of the puzzle's kind that wins, with its line; or alone, if it cannot be ruled out.
    pub(super) fn rival(&mut self, puzzle: &Puzzle, timer: &dyn Timer) -> Option<Vec<Point>> {
        let position = puzzle.position();
        let method = puzzle.method();
        let side = position.to_move();
        let weakest = if method == ProofMethod::Fours { Threat::Four } else { Threat::None };
        let mut others = survey(position);
        others.retain(|other| other.point != puzzle.solution()[0] && other.threat[side] >= weakest);
        // The likeliest second answer comes first.
        others.sort_by_key(|other| Reverse(other.threat[side]));
        let limits = ProofLimits::nodes(self.nodes);
        others.into_iter().find_map(|other| {
            let is_of_the_kind = other.threat[side] >= Threat::Four
                || self.may_threaten(position, other.point, timer);
            let prove = || self.solver.prove_move(position, other.point, method, limits, timer);
            let proof = is_of_the_kind.then(prove)?.ok()?;
            match proof.verdict {
                ProofStatus::Win => Some(proof.line),
                ProofStatus::Unknown => Some(vec![other.point]),
                ProofStatus::None => None,
            }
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

    pub(super) fn has_win(
        &mut self,
        position: &Position,
        method: ProofMethod,
        timer: &dyn Timer,
    ) -> bool {
        self.prove(position, method, timer).is_some_and(|proof| proof.verdict == ProofStatus::Win)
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
