//! Why a player chose its move: reasons as data, which every front end says in the same words.

mod reason;
pub(crate) mod shapes;
mod text;

use narabe_classic::minimax::{self, Branch};
use narabe_classic::wintable::{self, Plan};
use narabe_engine::{Score, Threat};
use narabe_rules::{Move, Point, Position};

pub use reason::{Reason, Tactic};
use shapes::{line_shapes, new_wins, threat_at};
pub use text::counted;

use crate::{Reasoning, Thought};

impl Thought {
    /// Why it chose its move. The first reason names that move.
    pub fn reasons(&self) -> Vec<Reason> {
        let position = &self.position;
        let Move::Place(point) = self.best() else { return vec![Reason::Passes] };
        if position.wins(point, position.to_move()) {
            return vec![Reason::of_stone(position, point)];
        }
        let score = self.score;
        match &self.reasoning {
            Reasoning::Engine { .. } => vec![
                Reason::of_stone(position, point),
                outlook(position, Score::from_points(score)),
            ],
            Reasoning::Minimax { branches, depth, cut_short, .. } => {
                let looked = Reason::LookedAhead { plies: *depth, cut_short: *cut_short };
                let found = minimax_finding(position, point, branches.first(), *depth);
                [found, looked].into_iter().chain(minimax_tie(position, branches)).collect()
            }
            Reasoning::Experience { priority, guesses, replies, weights } => {
                let chosen = match *priority {
                    Some(priority) => Reason::Priority { point, priority, score },
                    None if guesses.is_empty() => Reason::HighestSum { point, score },
                    None => Reason::HoldsUp { point, score, replies: *replies },
                };
                let count = weights.unusual(self.player.classic_level()).count();
                [chosen]
                    .into_iter()
                    .chain((count > 0).then_some(Reason::ChangedWeights { count }))
                    .collect()
            }
            Reasoning::Wintable { plan } => {
                let cells = wintable::think(position).cells;
                let own = cells.iter().map(|cell| cell.attack).max().unwrap_or(0);
                let theirs = cells.iter().map(|cell| cell.defence).max().unwrap_or(0);
                vec![match plan {
                    Plan::Attack => Reason::Attacks { point, own, theirs },
                    Plan::Defend => Reason::Defends { point, own, theirs },
                }]
            }
        }
    }
}

impl Reason {
    /// What a stone of the side to move on an empty point makes, and what it takes from the other.
    pub fn of_stone(position: &Position, point: Point) -> Reason {
        let side = position.to_move();
        if let Some(foul) = position.foul(point, side) {
            return Reason::Forbidden { point, side, foul };
        }
        if let Some(row) = position.winning_row(point, side) {
            return Reason::Wins { point, row };
        }
        let mut tactics = tactics(position, point).into_iter().flatten();
        match tactics.next() {
            Some(first) => Reason::Does { point, first, second: tactics.next() },
            None => Reason::Quiet { point },
        }
    }
}

/// What the stone makes and what it stops, the weightier first.
fn tactics(position: &Position, point: Point) -> [Option<Tactic>; 2] {
    let mover = position.to_move();
    let side = mover.opponent();
    let blocks = position.winning_row(point, side).map(|mut stones| {
        stones.retain(|&stone| stone != point);
        Tactic::Blocks { side, stones }
    });
    if position.variant().connect() != 5 {
        let [own, theirs] = [mover, side].map(|side| new_wins(position, point, side));
        let stops_fork = (theirs.len() > 1).then_some(Tactic::StopsFork { side, points: theirs });
        let threatens = (!own.is_empty()).then_some(Tactic::Threatens { points: own });
        return if blocks.is_some() { [blocks, threatens] } else { [threatens, stops_fork] };
    }
    let [own, theirs] = [mover, side].map(|side| threat_at(position, point, side));
    let makes = (own > Threat::None)
        .then(|| Tactic::Makes { threat: own, lines: line_shapes(position, point, mover) });
    // A lesser shape of the other side's is worth a word only if the move makes less.
    let is_worth_telling = theirs >= Threat::Three || theirs > own;
    let stops =
        || Tactic::Stops { side, threat: theirs, lines: line_shapes(position, point, side) };
    let stops = blocks.or_else(|| is_worth_telling.then(stops));
    if theirs > own { [stops, makes] } else { [makes, stops] }
}

fn outlook(position: &Position, score: Score) -> Reason {
    let side = position.to_move();
    match score.plies_to_end() {
        Some(plies) => {
            let winner = if score.is_win() { side } else { side.opponent() };
            Reason::ForcedWin { winner, moves: plies.div_ceil(2) }
        }
        // An estimate never reads as a certainty.
        None => Reason::Chances {
            side,
            percent: (100.0 * score.chance()).round().clamp(1.0, 99.0) as u8,
        },
    }
}

fn minimax_finding(position: &Position, point: Point, best: Option<&Branch>, depth: u32) -> Reason {
    match best.and_then(|best| Some((best.value, best.ends_in?.div_ceil(2)))) {
        Some((1.., moves)) => Reason::MinimaxWins { point, moves },
        Some((_, moves)) => Reason::MinimaxLoses { point, moves },
        None if depth as usize >= position.empty_points().count() => Reason::MinimaxDraws { point },
        None => Reason::MinimaxSeesNoEnd { point },
    }
}

fn minimax_tie(position: &Position, branches: &[Branch]) -> Option<Reason> {
    let [best, second, ..] = branches else { return None };
    let by_order = minimax::ties_go_by_reading_order(position.variant());
    (best.value == second.value).then_some(if by_order {
        Reason::TieByReadingOrder
    } else {
        Reason::TieByWinTable
    })
}
