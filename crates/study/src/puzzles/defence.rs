//! What a move does about the win that the other side threatens.

use narabe_engine::solve::{Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_engine::{Threat, Timer, survey};
use narabe_rules::{Move, Point, Position};

use crate::review::shapes::{after, winning_point};

/// What comes of one of the defender's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The attacker is proved to win, along this line.
    Loses(Vec<Point>),
    /// It is a four, and after this block the threat stands.
    Delays(Point),
    /// No forced win is found after it. `is_proved` says that there is none.
    Holds { is_proved: bool },
}

/// Asks the solver about the side to move as a defender.
pub(super) struct Defender<'a> {
    pub(super) solver: &'a mut Solver,
    /// The wins that count: those by fours alone, or those by threats as well.
    pub(super) against: ProofMethod,
    /// The nodes for each proof.
    pub(super) nodes: u64,
    pub(super) timer: &'a dyn Timer,
}

impl Defender<'_> {
    /// The other side's win, if the side to move were to pass.
    pub(super) fn threat(&mut self, position: &Position) -> Option<Vec<Point>> {
        let proof = self.win(&after(position, Move::Pass))?;
        (proof.verdict == ProofStatus::Win).then_some(proof.line)
    }

    /// What comes of a legal move.
    pub(super) fn effect(&mut self, position: &Position, point: Point) -> Effect {
        let defender = position.to_move();
        if position.wins(point, defender) {
            return Effect::Holds { is_proved: true };
        }
        let next = after(position, point);
        let five = winning_point(&next, defender);
        if let Some(five) = five.filter(|_| winning_point(&next, defender.opponent()).is_none()) {
            let is_forced = winning_point(position, defender.opponent()).is_some();
            return match self.effect_of_four(&next, five) {
                // The block of a four has done its job, whatever is threatened next.
                Effect::Delays(_) if is_forced => Effect::Holds { is_proved: false },
                effect => effect,
            };
        }
        match self.win(&next) {
            Some(Proof { verdict: ProofStatus::Win, line, .. }) => Effect::Loses(line),
            proof => Effect::Holds { is_proved: is_disproved(proof.as_ref()) },
        }
    }

    /// The attacker's block is no threat, so the solver would stop there. The question is put again
    /// after each block, of which caro has up to two and renju may have none.
    fn effect_of_four(&mut self, position: &Position, five: Point) -> Effect {
        let defender = position.to_move().opponent();
        let mut is_proved = true;
        let mut delay = None;
        for block in position.legal_points() {
            let blocked = after(position, block);
            let still_wins = block != five && blocked.wins(five, defender);
            if still_wins || winning_point(&blocked, defender).is_some() {
                continue;
            }
            let threat = self.win(&after(&blocked, Move::Pass));
            if threat.as_ref().is_none_or(|it| it.verdict != ProofStatus::Win) {
                is_proved &= is_disproved(threat.as_ref());
                continue;
            }
            let limits = ProofLimits::nodes(self.nodes);
            match self.solver.defend(&blocked, self.against, limits, self.timer) {
                Ok(Proof { verdict: ProofStatus::Win, line, .. }) => {
                    return Effect::Loses([vec![block], line].concat());
                }
                _ => delay = Some(block),
            }
        }
        delay.map_or(Effect::Holds { is_proved }, Effect::Delays)
    }

    /// Whether the side to move wins: by fours if it can, since those are the easier to follow.
    fn win(&mut self, position: &Position) -> Option<Proof> {
        let limits = ProofLimits::nodes(self.nodes);
        let fours = self.solver.prove(position, ProofMethod::Fours, limits, self.timer).ok()?;
        if fours.verdict == ProofStatus::Win || self.against == ProofMethod::Fours {
            return Some(fours);
        }
        self.solver.prove(position, self.against, limits, self.timer).ok()
    }
}

fn is_disproved(proof: Option<&Proof>) -> bool {
    proof.is_some_and(|proof| proof.verdict == ProofStatus::None)
}

/// Every legal move, the likeliest answers to `threat` first: the points of its line, one's own
/// fours, and then the points near it on which the attacker would make most.
pub(super) fn candidates(position: &Position, threat: &[Point]) -> Vec<Point> {
    let side = position.to_move();
    let mut ranked = Vec::new();
    for it in survey(position).into_iter().filter(|it| position.foul(it.point, side).is_none()) {
        let distance = threat.iter().map(|other| other.distance(it.point)).min().unwrap_or(0);
        let theirs = it.threat[side.opponent()];
        let is_urgent = theirs >= Threat::Four || it.threat[side] >= Threat::Four;
        let tier = if distance == 0 { 0 } else { 2 - usize::from(is_urgent) };
        let rank = 100 * tier + 3 * distance + (Threat::Five as usize - theirs as usize);
        ranked.push((rank, it.point));
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, point)| point).collect()
}
