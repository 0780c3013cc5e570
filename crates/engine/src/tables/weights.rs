//! The weights for one side to move, and which of them apply to a position or a move.

use std::ops::Index;

use narabe_rules::{Rule, Side};

use crate::board::{Board, Cell, Tally};
use crate::pattern::{Combination, Threat};

/// The place of one weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feature(pub(crate) usize);

// Where each table starts. The first six are indexed by a combination's number.
const OWN_WORTH: usize = 0;
const ENEMY_WORTH: usize = OWN_WORTH + Combination::COUNT;
/// Twice each: for a free move, and for one under the threat of a winning four.
const ATTACK: usize = ENEMY_WORTH + Combination::COUNT;
const DEFENCE: usize = ATTACK + 2 * Combination::COUNT;
const STANCES: usize = DEFENCE + 2 * Combination::COUNT;
/// By the mover's stance, the other side's, and then what the move makes or takes away.
const ATTACK_IN_STANCE: usize = STANCES + Tally::STANCES * Tally::STANCES;
const DEFENCE_IN_STANCE: usize = ATTACK_IN_STANCE + Tally::STANCES * Threat::COUNT;
/// By where the move lies from the last stone and from the one before, then by threat.
const FROM_LAST: usize = DEFENCE_IN_STANCE + Tally::STANCES * Threat::COUNT;
const FROM_OWN_LAST: usize = FROM_LAST + BEARINGS * Threat::COUNT;
const END: usize = FROM_OWN_LAST + BEARINGS * Threat::COUNT;

/// The weights for one side to move under one rule. A file holds them in order, as little-endian
/// 16-bit numbers.
pub(crate) struct Weights(Box<[i16; Weights::ROOM]>);

impl Weights {
    /// The weights of worth count in this fraction of a score's point.
    pub(crate) const PER_POINT: i32 = 4;
    /// The weights of moves count in this fraction of a natural logarithm of odds.
    pub(crate) const PER_NAT: i32 = 128;
    pub(crate) const COUNT: usize = END;
    const ROOM: usize = END.next_power_of_two();

    pub(crate) fn embedded(rule: Rule, to_move: Side) -> Weights {
        let bytes: &[u8; 2 * Weights::COUNT] = match (rule, to_move) {
            (Rule::Standard, _) => include_bytes!("../../tables/standard.bin"),
            (Rule::Renju, Side::Black) => include_bytes!("../../tables/renju-black.bin"),
            (Rule::Renju, Side::White) => include_bytes!("../../tables/renju-white.bin"),
            (Rule::Caro | Rule::CaroOverlines, _) => include_bytes!("../../tables/caro.bin"),
            (Rule::Omok, _) => include_bytes!("../../tables/omok.bin"),
            _ => include_bytes!("../../tables/gomoku.bin"),
        };
        let mut weights = vec![0; Weights::ROOM];
        for (weight, pair) in weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(*pair);
        }
        Weights(weights.try_into().expect("the length fits"))
    }
}

impl Index<Feature> for Weights {
    type Output = i16;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &i16 {
        &self.0[feature.0 % Weights::ROOM]
    }
}

/// What an empty point is worth to the mover, by what the mover would make there.
pub(crate) fn own_worth(combination: Combination) -> Feature {
    Feature(OWN_WORTH + combination.number())
}

/// What an empty point is worth to the mover, by what the other side would make there.
pub(crate) fn enemy_worth(combination: Combination) -> Feature {
    Feature(ENEMY_WORTH + combination.number())
}

/// What a free move is rated for what it makes.
pub(crate) fn attack(combination: Combination) -> Feature {
    Feature(ATTACK + combination.number())
}

/// What the kinds of threat that each side holds are worth together.
#[inline(always)]
pub(crate) fn stances(ours: &Tally, theirs: &Tally) -> Feature {
    Feature(STANCES + ours.stance() * Tally::STANCES + theirs.stance())
}

/// Gives the weights whose sum rates a move in this position.
#[inline(always)]
pub(crate) fn move_features(board: &Board) -> impl Fn(Cell) -> [Feature; 6] {
    let (us, them) = (board.to_move(), board.to_move().opponent());
    let pressed = usize::from(board.tally(them).has_winning_four()) * Combination::COUNT;
    let [ours, theirs] = [us, them].map(|side| board.tally(side).stance() * Threat::COUNT);
    let (last, own_last) = (board.played(1), board.played(2));
    move |cell| {
        let (attack, defence) = (board.combination(cell, us), board.combination(cell, them));
        let (makes, takes) = (attack.threat() as usize, defence.threat() as usize);
        [
            Feature(ATTACK + pressed + attack.number()),
            Feature(DEFENCE + pressed + defence.number()),
            Feature(ATTACK_IN_STANCE + theirs + makes),
            Feature(DEFENCE_IN_STANCE + ours + takes),
            Feature(FROM_LAST + bearing(last, cell) * Threat::COUNT + takes),
            Feature(FROM_OWN_LAST + bearing(own_last, cell) * Threat::COUNT + makes),
        ]
    }
}

/// Unknown, far, and the 14 ways to lie up to four steps away, mirror images being alike.
const BEARINGS: usize = 16;

#[inline(always)]
fn bearing(from: Option<Cell>, to: Cell) -> usize {
    /// By the difference of two cells' numbers.
    static BY_DIFFERENCE: [u8; Cell::ROOM] = {
        let mut bearings = [1; Cell::ROOM];
        let mut place = 0;
        while place < 81 {
            let (across, up): (isize, isize) = (place % 9 - 4, place / 9 - 4);
            let (a, b) = (across.unsigned_abs(), up.unsigned_abs());
            let (long, short) = if a > b { (a, b) } else { (b, a) };
            bearings[(32 * up + across) as usize % Cell::ROOM] =
                (1 + long * (long + 1) / 2 + short) as u8;
            place += 1;
        }
        bearings
    };
    from.map_or(0, |from| {
        BY_DIFFERENCE[to.number().wrapping_sub(from.number()) % Cell::ROOM].into()
    })
}

/// What a weight stands for, so that the trainer can tell which ones are alike.
#[cfg(feature = "training")]
pub(crate) enum Meaning {
    Worth {
        own: bool,
        shapes: [crate::pattern::Shape; 4],
    },
    Move {
        table: usize,
        shapes: [crate::pattern::Shape; 4],
    },
    Stances,
    /// A move's rating for where and when it is made.
    Setting,
}

#[cfg(feature = "training")]
pub(crate) fn meaning(Feature(place): Feature) -> Meaning {
    static SHAPES: std::sync::LazyLock<Vec<[crate::pattern::Shape; 4]>> =
        std::sync::LazyLock::new(|| Combination::all_shapes().collect());
    let shapes = SHAPES[place % Combination::COUNT];
    match place {
        OWN_WORTH..ATTACK => Meaning::Worth { own: place < ENEMY_WORTH, shapes },
        ATTACK..STANCES => Meaning::Move { table: (place - ATTACK) / Combination::COUNT, shapes },
        STANCES..ATTACK_IN_STANCE => Meaning::Stances,
        _ => Meaning::Setting,
    }
}
