//! The tables' weights for one side to move, and the features of a position and of a move.

use std::ops::Index;

use narabe_rules::{Rule, Side};

use crate::board::{Board, Cell, PatternSums};
use crate::pattern::{Combination, Threat};

/// The index of one weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feature(pub(crate) usize);

// Where each table starts. The first six are indexed by a combination's number.
const OWN_VALUE: usize = 0;
const ENEMY_VALUE: usize = OWN_VALUE + Combination::COUNT;
/// Twice each: for a free move, and for one under the threat of a winning four.
const ATTACK: usize = ENEMY_VALUE + Combination::COUNT;
const DEFENCE: usize = ATTACK + 2 * Combination::COUNT;
const THREAT_MASKS: usize = DEFENCE + 2 * Combination::COUNT;
/// By one side's threat mask, and then by what the move makes or takes away.
const ATTACK_BY_MASK: usize = THREAT_MASKS + PatternSums::THREAT_MASKS * PatternSums::THREAT_MASKS;
const DEFENCE_BY_MASK: usize = ATTACK_BY_MASK + PatternSums::THREAT_MASKS * Threat::COUNT;
/// By where the move lies from the last stone and from the one before, then by threat.
const FROM_LAST: usize = DEFENCE_BY_MASK + PatternSums::THREAT_MASKS * Threat::COUNT;
const FROM_OWN_LAST: usize = FROM_LAST + DISPLACEMENTS * Threat::COUNT;
const END: usize = FROM_OWN_LAST + DISPLACEMENTS * Threat::COUNT;

/// The weights for one side to move under one rule. A file holds them in order, as little-endian
/// 16-bit numbers.
pub(crate) struct TableWeights(Box<[i16; TableWeights::CAPACITY]>);

impl TableWeights {
    /// The value weights count in this fraction of a score's point.
    pub(crate) const PER_POINT: i32 = 4;
    /// The policy weights count in this fraction of a nat, the unit of a natural logarithm of odds.
    pub(crate) const PER_NAT: i32 = 128;
    pub(crate) const COUNT: usize = END;
    const CAPACITY: usize = END.next_power_of_two();

    pub(crate) fn embedded(rule: Rule, to_move: Side) -> TableWeights {
        let bytes: &[u8; 2 * TableWeights::COUNT] = match (rule, to_move) {
            (Rule::Standard, _) => include_bytes!("../../tables/standard.bin"),
            (Rule::Renju, Side::Black) => include_bytes!("../../tables/renju-black.bin"),
            (Rule::Renju, Side::White) => include_bytes!("../../tables/renju-white.bin"),
            (Rule::Caro | Rule::CaroOverlines, _) => include_bytes!("../../tables/caro.bin"),
            (Rule::Omok, _) => include_bytes!("../../tables/omok.bin"),
            _ => include_bytes!("../../tables/gomoku.bin"),
        };
        let mut weights = vec![0; TableWeights::CAPACITY];
        for (weight, pair) in weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(*pair);
        }
        TableWeights(weights.try_into().expect("the length fits"))
    }
}

impl Index<Feature> for TableWeights {
    type Output = i16;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &i16 {
        &self.0[feature.0 % TableWeights::CAPACITY]
    }
}

/// What an empty point is worth to the mover, by what the mover would make there.
pub(crate) fn own_value(combination: Combination) -> Feature {
    Feature(OWN_VALUE + combination.index())
}

/// What an empty point is worth to the mover, by what the other side would make there.
pub(crate) fn enemy_value(combination: Combination) -> Feature {
    Feature(ENEMY_VALUE + combination.index())
}

/// The policy weight for what a move makes, when no winning four is threatened.
pub(crate) fn attack(combination: Combination) -> Feature {
    Feature(ATTACK + combination.index())
}

/// The value of the two sides' threat masks together.
#[inline(always)]
pub(crate) fn threat_masks(ours: &PatternSums, theirs: &PatternSums) -> Feature {
    Feature(THREAT_MASKS + ours.threat_mask() * PatternSums::THREAT_MASKS + theirs.threat_mask())
}

/// Gives a move's active features in this position. The sum of their weights is its rating.
#[inline(always)]
pub(crate) fn move_features(board: &Board) -> impl Fn(Cell) -> [Feature; 6] {
    let us = board.to_move();
    let them = board.to_move().opponent();
    let threatened = usize::from(board.sums(them).has_winning_four()) * Combination::COUNT;
    let [ours, theirs] = [us, them].map(|side| board.sums(side).threat_mask() * Threat::COUNT);
    let last = board.played(1);
    let own_last = board.played(2);
    move |cell| {
        let attack = board.combination(cell, us);
        let defence = board.combination(cell, them);
        let makes = attack.threat() as usize;
        let takes = defence.threat() as usize;
        [
            Feature(ATTACK + threatened + attack.index()),
            Feature(DEFENCE + threatened + defence.index()),
            Feature(ATTACK_BY_MASK + theirs + makes),
            Feature(DEFENCE_BY_MASK + ours + takes),
            Feature(FROM_LAST + displacement(last, cell) * Threat::COUNT + takes),
            Feature(FROM_OWN_LAST + displacement(own_last, cell) * Threat::COUNT + makes),
        ]
    }
}

/// Unknown, far, and the 14 ways to lie up to four steps away, mirror images being alike.
pub(crate) const DISPLACEMENTS: usize = 16;

#[inline(always)]
pub(crate) fn displacement(from: Option<Cell>, to: Cell) -> usize {
    /// By the difference of two cells' numbers.
    static BY_DIFFERENCE: [u8; Cell::CAPACITY] = {
        let mut displacements = [1; Cell::CAPACITY];
        let mut place = 0;
        while place < 81 {
            let across: isize = place % 9 - 4;
            let up: isize = place / 9 - 4;
            let a = across.unsigned_abs();
            let b = up.unsigned_abs();
            let (long, short) = if a > b { (a, b) } else { (b, a) };
            displacements[(32 * up + across) as usize % Cell::CAPACITY] =
                (1 + long * (long + 1) / 2 + short) as u8;
            place += 1;
        }
        displacements
    };
    from.map_or(0, |from| {
        BY_DIFFERENCE[to.index().wrapping_sub(from.index()) % Cell::CAPACITY].into()
    })
}

/// What a weight stands for, so that the trainer can tell which ones are alike.
#[cfg(feature = "training")]
pub(crate) enum FeatureKind {
    Value {
        own: bool,
        shapes: [crate::pattern::Shape; 4],
    },
    Move {
        table: usize,
        shapes: [crate::pattern::Shape; 4],
    },
    ThreatMasks,
    /// A move's rating for where and when it is made.
    Context,
}

#[cfg(feature = "training")]
pub(crate) fn feature_kind(Feature(place): Feature) -> FeatureKind {
    static SHAPES: std::sync::LazyLock<Vec<[crate::pattern::Shape; 4]>> =
        std::sync::LazyLock::new(|| Combination::all_shapes().collect());
    let shapes = SHAPES[place % Combination::COUNT];
    match place {
        OWN_VALUE..ATTACK => FeatureKind::Value { own: place < ENEMY_VALUE, shapes },
        ATTACK..THREAT_MASKS => {
            FeatureKind::Move { table: (place - ATTACK) / Combination::COUNT, shapes }
        }
        THREAT_MASKS..ATTACK_BY_MASK => FeatureKind::ThreatMasks,
        _ => FeatureKind::Context,
    }
}
