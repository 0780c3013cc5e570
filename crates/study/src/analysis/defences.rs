//! Every defence to the win that the waiting side threatens.
//!
//! The threat is a win by fours, or else by threats, if the side to move were to pass. A defence
//! leaves no win of that kind. A four only puts the threat off, so it counts if, after any block,
//! the threat is gone or there is still a defence.

use std::collections::HashMap;
use std::time::Duration;

use narabe_engine::Timer;
use narabe_engine::solve::{Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_rules::{Move, Phrase, Point, Position, Side, phrase};

use crate::review::shapes::after;

const SOLVER_BYTES: usize = 32 << 20;
/// The nodes for each proof in the first pass over the moves. Each later pass has more.
const FIRST_NODES: u64 = 500;
const NODE_GROWTH: u64 = 8;
const UNCLEAR_LINES: usize = 4;

/// What the side to move is up against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defences {
    /// Proved: the other side threatens no win by fours or threats.
    NoThreat,
    /// The limit came before a threat was found.
    Unknown,
    /// It threatens this.
    Against(Threatened),
}

/// A threat, and the moves that answer it, in reading order. All other moves are proved to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threatened {
    /// How the other side would win.
    pub by: ProofMethod,
    /// That win, which starts with its own move.
    pub line: Vec<Point>,
    /// The moves that end the threat, or win first.
    pub stops: Vec<Point>,
    /// The fours after which the threat stands, and can still be stopped.
    pub delays: Vec<Point>,
    /// The moves that the limit left undecided.
    pub unclear: Vec<Point>,
}

/// What a move does about the threat, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Fails,
    Unclear,
    Delays,
    Stops,
}

impl Defences {
    /// The moves that are not proved to lose, unless there is no threat.
    pub(super) fn candidates(&self) -> Vec<Point> {
        match self {
            Defences::Against(it) => [&it.stops[..], &it.delays, &it.unclear].concat(),
            _ => Vec::new(),
        }
    }

    /// How many of those are worth a line. Most undecided moves lose, only by a longer proof.
    pub(super) fn most_lines(&self) -> usize {
        match self {
            Defences::Against(it) => it.stops.len() + it.delays.len() + UNCLEAR_LINES,
            _ => 1,
        }
    }

    pub(super) fn remarks(&self, defender: Side) -> Vec<Phrase> {
        let side = defender.opponent();
        let Threatened { by, line, stops, delays, unclear } = match self {
            Defences::Against(threat) => threat,
            Defences::NoThreat => {
                return vec![phrase!(
                    "defences.no-threat",
                    "There is no threat: {side} would have no win by fours or threats.",
                    side
                )];
            }
            Defences::Unknown => {
                return vec![phrase!(
                    "defences.unknown",
                    "No threat by {side} was found within the limit.",
                    side
                )];
            }
        };
        let remarks = [
            Some(phrase!(
                "defences.threat",
                "The threat is a win by {by} for {side}: {line}.",
                by,
                side,
                line
            )),
            (!stops.is_empty())
                .then(|| phrase!("defences.stops", "It is stopped by {points}.", points = stops)),
            (!delays.is_empty()).then(|| {
                phrase!(
                    "defences.delays",
                    "A four on {points} puts it off, and keeps a defence.",
                    points = Phrase::one_of(delays.iter().copied())
                )
            }),
            Some(match unclear.len() {
                0 if stops.is_empty() && delays.is_empty() => {
                    phrase!("defences.none", "Nothing stops it.")
                }
                0 => phrase!("defences.rest", "Every other move loses."),
                n => phrase!(
                    "defences.unclear",
                    "{n} {n|move is|moves are} undecided, and the rest lose.",
                    n
                ),
            }),
        ];
        remarks.into_iter().flatten().collect()
    }
}

/// The threat against the side to move, and its defences, within limits for all the proofs together.
/// The game is one of five in a row.
pub(super) fn defences(position: &Position, limits: ProofLimits, timer: &dyn Timer) -> Defences {
    let mut prover = Prover {
        solver: Solver::new(SOLVER_BYTES),
        timer,
        deadline: limits.time.map(|time| timer.elapsed().saturating_add(time)),
        nodes_left: limits.nodes.unwrap_or(u64::MAX),
        nodes_each: u64::MAX,
        by: ProofMethod::Fours,
        after_blocks: HashMap::new(),
    };
    let passed = after(position, Move::Pass);
    let mut threat = prover.prove(&passed);
    if threat.verdict == ProofStatus::None {
        prover.by = ProofMethod::Threats;
        threat = prover.prove(&passed);
    }
    match threat.verdict {
        ProofStatus::Win => {}
        ProofStatus::None => return Defences::NoThreat,
        ProofStatus::Unknown => return Defences::Unknown,
    }

    // The likeliest defences come first, in case the limit is near.
    let mut moves = Vec::from_iter(position.legal_points().map(|point| (point, Effect::Unclear)));
    moves.sort_by_key(|&(point, _)| distance(&threat.line, point));
    prover.nodes_each = FIRST_NODES;
    while !prover.is_spent() && moves.iter().any(|it| it.1 == Effect::Unclear) {
        for (point, effect) in moves.iter_mut().filter(|it| it.1 == Effect::Unclear) {
            *effect = prover.effect(position, *point);
        }
        prover.nodes_each = prover.nodes_each.saturating_mul(NODE_GROWTH);
        prover.after_blocks.retain(|_, effect| *effect != Effect::Unclear);
    }
    let with = |effect| {
        Vec::from_iter(position.empty_points().filter(|&it| moves.contains(&(it, effect))))
    };
    let [stops, delays, unclear] = [Effect::Stops, Effect::Delays, Effect::Unclear].map(with);
    Defences::Against(Threatened { by: prover.by, line: threat.line, stops, delays, unclear })
}

fn distance(line: &[Point], point: Point) -> Option<usize> {
    line.iter().map(|other| other.distance(point)).min()
}

struct Prover<'a> {
    solver: Solver,
    timer: &'a dyn Timer,
    deadline: Option<Duration>,
    nodes_left: u64,
    nodes_each: u64,
    by: ProofMethod,
    /// The positions that fours and their blocks have led to, in any order.
    after_blocks: HashMap<Position, Effect>,
}

impl Prover<'_> {
    fn is_spent(&self) -> bool {
        let is_late = self.deadline.is_some_and(|end| self.timer.elapsed() >= end);
        self.nodes_left == 0 || is_late || self.timer.stopped()
    }

    /// Whether the side to move wins. Even a proof that takes no search costs a node.
    fn prove(&mut self, position: &Position) -> Proof {
        let mut limits = ProofLimits::nodes(self.nodes_each.min(self.nodes_left));
        limits.time = self.deadline.map(|end| end.saturating_sub(self.timer.elapsed()));
        let proof = self.solver.prove(position, self.by, limits, self.timer);
        let proof = proof.expect("the game was checked");
        self.nodes_left = self.nodes_left.saturating_sub(proof.nodes.max(1));
        proof
    }

    fn effect(&mut self, position: &Position, point: Point) -> Effect {
        let defender = position.to_move();
        if position.wins(point, defender) {
            return Effect::Stops;
        } else if self.is_spent() {
            return Effect::Unclear;
        }
        let next = after(position, point);
        let fives = Vec::from_iter(next.empty_points().filter(|&it| next.wins(it, defender)));
        if fives.is_empty() {
            return match self.prove(&next).verdict {
                ProofStatus::Win => Effect::Fails,
                ProofStatus::None => Effect::Stops,
                ProofStatus::Unknown => Effect::Unclear,
            };
        } else if next.empty_points().any(|it| next.wins(it, defender.opponent())) {
            return Effect::Fails;
        }
        let blocks = |blocked: &Position| {
            !fives.iter().any(|&five| blocked.is_empty(five) && blocked.wins(five, defender))
        };
        let blocked = next.legal_points().map(|block| after(&next, block)).filter(blocks);
        blocked.map(|blocked| self.after_block(blocked)).min().unwrap_or(Effect::Stops)
    }

    /// What a four has done, now that it is blocked and the defender is to move again.
    fn after_block(&mut self, position: Position) -> Effect {
        if let Some(&known) = self.after_blocks.get(&position) {
            return known;
        }
        let threat = self.prove(&after(&position, Move::Pass));
        let effect = match threat.verdict {
            ProofStatus::None => Effect::Stops,
            ProofStatus::Unknown => Effect::Unclear,
            ProofStatus::Win => {
                let mut points = Vec::from_iter(position.legal_points());
                points.sort_by_key(|&point| distance(&threat.line, point));
                let mut best = Effect::Fails;
                for point in points {
                    best = best.max(self.effect(&position, point));
                    if best >= Effect::Delays {
                        break;
                    }
                }
                best.min(Effect::Delays)
            }
        };
        self.after_blocks.insert(position, effect);
        effect
    }
}
