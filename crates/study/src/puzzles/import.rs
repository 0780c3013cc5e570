//! Puzzles from records that hold problems: libraries, SGF collections and puzzle sets.

use narabe_engine::Timer;
use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_records::{Goal, NodeId, Record};
use narabe_rules::{Position, Rule, Variant};

use super::Puzzle;

/// The nodes that a proof may take. They are counted, not timed, so a file gives the same puzzles
/// under the same numbers on every machine.
const NODES: u64 = 200_000;

/// A position that a record sets as a problem. It is a puzzle once the win is proved.
#[derive(Clone, Debug)]
pub struct Problem {
    position: Position,
    /// Whether the rule is only a guess.
    is_guess: bool,
    goal: Goal,
    /// The record's words about it, or nothing.
    caption: String,
}

/// The problems of a record, in its order: the positions that it sets up. A record without set-up
/// stones has one at the end of each line, or where a comment stands on a line that is played out.
pub fn problems(record: &Record) -> impl Iterator<Item = Problem> {
    let is_set_up = |node: NodeId| !record.notes(node).setup.is_empty();
    let has_set_up = record.subtree(NodeId::ROOT).any(is_set_up);
    let is_played_out = |node: NodeId| {
        let line = std::iter::successors(Some(node), |&node| record.children(node).next());
        record.game_at(line.last().unwrap_or(node)).is_ok_and(|game| game.outcome().is_some())
    };
    let is_problem = move |&node: &NodeId| match record.children(node).next() {
        Some(next) if has_set_up => is_set_up(node) && !is_set_up(next),
        None if has_set_up => is_set_up(node),
        Some(_) => !record.notes(node).comment.is_empty() && is_played_out(node),
        None => true,
    };
    record.subtree(NodeId::ROOT).filter(is_problem).filter_map(|node| {
        let game = record.game_at(node).ok().filter(|game| game.outcome().is_none())?;
        let notes = record.notes(node);
        let words = [record.info("GN"), notes.comment.lines().next()].into_iter().flatten();
        (game.position().stone_count() > 0).then(|| Problem {
            position: game.position().clone(),
            is_guess: !record.rule_is_named(),
            goal: record.goal().unwrap_or(Goal::Win),
            caption: Vec::from_iter(words).join(": "),
        })
    })
}

/// Proves problems.
pub struct Importer {
    solver: Solver,
}

impl Default for Importer {
    fn default() -> Importer {
        Importer { solver: Solver::new(16 << 20) }
    }
}

impl Importer {
    /// The problem as a puzzle, if the side to move is proved to win. Where no rule is named, renju
    /// is tried before gomoku, since nearly all published problems are renju's.
    pub fn puzzle(&mut self, problem: &Problem, timer: &dyn Timer) -> Option<Puzzle> {
        let methods: &[ProofMethod] = match problem.goal {
            Goal::Fours => &[ProofMethod::Fours],
            Goal::Win => &[ProofMethod::Fours, ProofMethod::Threats],
            Goal::Other => &[],
        };
        let renju = problem.is_guess.then(|| as_renju(&problem.position)).flatten();
        let positions = renju.iter().chain([&problem.position]);
        let mut tries = positions.flat_map(|it| methods.iter().map(move |&method| (it, method)));
        let puzzle = tries.find_map(|(position, method)| {
            let proof = self.solver.prove(position, method, ProofLimits::nodes(NODES), timer);
            let line = proof.ok().filter(|proof| proof.verdict == ProofStatus::Win)?.line;
            Puzzle::new(position.clone(), method, line)
        })?;
        Some(puzzle.with_origin(&problem.caption))
    }
}

/// The same stones under renju's rule, if they are on its board.
fn as_renju(position: &Position) -> Option<Position> {
    let renju = Variant::usual(Rule::Renju);
    (position.variant() == Variant::GOMOKU).then_some(())?;
    let mut copy = Position::new(renju);
    position.stones().try_for_each(|(point, side)| copy.set(point, Some(side))).ok()?;
    copy.set_to_move(position.to_move());
    Some(copy)
}
