//! Quick, careless games, which leave many wins and threats on the board.
//!
//! The players see only the shapes that one stone makes. They use neither the engine's search nor
//! its evaluation, so a seed gives the same games however the engine is trained.

use fastrand::Rng;
use narabe_engine::{Threat, survey};
use narabe_rules::{Position, Variant};

/// The most that chance adds to a move's appeal.
const WHIM: u32 = 24;

/// How much a player likes to make a shape, and to keep the other side from making it. They build
/// more than they attack, and seldom spend a four.
const fn appeal(threat: Threat) -> (u32, u32) {
    match threat {
        Threat::None => (0, 0),
        Threat::Two => (14, 5),
        Threat::ClosedThree => (20, 5),
        Threat::DoubleTwo => (25, 12),
        Threat::Three => (18, 15),
        Threat::ThreeTwo => (24, 20),
        Threat::DoubleThree => (10, 40),
        Threat::Four => (4, 6),
        Threat::FourTwo => (8, 12),
        Threat::FourThree => (0, 60),
        Threat::OpenFour | Threat::DoubleFour => (0, 120),
        _ => (5_000, 1_000),
    }
}

/// The positions of one game, from a few stones about the centre until a five or `most_stones`.
pub(super) fn positions(variant: Variant, most_stones: usize, rng: &mut Rng) -> Vec<Position> {
    let mut position = Position::new(variant);
    let centre = variant.size().centre();
    for _ in 0..rng.u32(2..=4) {
        let near = Vec::from_iter(position.legal_points().filter(|it| it.distance(centre) <= 2));
        near.get(rng.u32(..near.len().max(1) as u32) as usize)
            .into_iter()
            .copied()
            .for_each(|point| position.place(point));
    }
    let mut positions = Vec::new();
    while position.stone_count() < most_stones {
        let side = position.to_move();
        let mut best = None;
        for it in survey(&position) {
            let shapes = appeal(it.threat[side]).0 + appeal(it.threat[side.opponent()]).1;
            if shapes > 0 && position.foul(it.point, side).is_none() {
                let pull = variant.size().width().saturating_sub(it.point.distance(centre)) as u32;
                best = best.max(Some((shapes + pull + rng.u32(..WHIM), it.point)));
            }
        }
        let Some((_, point)) = best.filter(|it| !position.wins(it.1, side)) else { break };
        position.place(point);
        positions.push(position.clone());
    }
    positions
}
