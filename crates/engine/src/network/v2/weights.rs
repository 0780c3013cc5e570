//! The weights of format 2, laid out for inference: Black's perspective first, whoever is to move.

use std::array::from_fn;
use std::sync::OnceLock;

use narabe_rules::{PerSide, Rule, Side};

use super::features::{self, Adjustments, Owner};
use super::file::{Forecasts, HeadWeights, QuantisedWeights};
use super::{BANKS, CHANNELS};
use crate::board::PatternSums;
use crate::network::kernel::{Bytes, Gate, Lanes, Layer, Messages, Vector};
use crate::network::{PERSPECTIVE, WIDTH, line};
use crate::pattern::{Combination, Combinations, Shapes, Threat};

pub(super) type CombinationVectors = PerSide<Box<[Vector; Combination::CAPACITY]>>;

pub(in crate::network) struct Weights {
    pub(super) stored: QuantisedWeights,
    /// By [`line::index`].
    pub(super) lines: Box<[Vector; line::CAPACITY]>,
    /// By the rule, once it is played.
    combinations: [OnceLock<CombinationVectors>; Rule::ALL.len()],
    /// By the side to move.
    pub(super) heads: PerSide<Box<Head>>,
}

/// The fields of [`HeadWeights`], for one side to move.
pub(super) struct Head {
    pub(super) threshold: [Lanes; BANKS],
    pub(super) to_first: [[Layer; BANKS]; 2],
    pub(super) by_rule: [Lanes; features::RULES],
    pub(super) by_threats: [[Lanes; PatternSums::THREAT_MASKS]; 2],
    pub(super) to_second: Layer,
    pub(super) second_bias: Lanes,
    pub(super) to_value: [Lanes; 2],
    pub(super) to_forecasts: Forecasts<Lanes>,
    pub(super) to_policy: [Layer; 2],
    pub(super) policy_bias: [[Lanes; 2]; 3],
    /// Each table is by [`features::gate`].
    pub(super) gates: [Box<[Gate; features::GATES]>; 3],
    pub(super) attack_bias: [[Messages; 2]; Threat::COUNT],
    pub(super) from_attacks: Layer,
}

impl Weights {
    pub(in crate::network) fn new(stored: QuantisedWeights) -> Box<Weights> {
        let mut lines = boxed(|_| Vector::default());
        for line in line::all() {
            lines[line.index()] = vector(PerSide::from_fn(|side| stored.features[line.row(side)]));
        }
        let heads = PerSide::from_fn(|to_move| Head::new(&stored.head, to_move));
        Box::new(Weights { stored, lines, combinations: Default::default(), heads })
    }

    /// For each side, the vectors of its combinations, with the rule's adjustments added in.
    pub(super) fn combinations(&self, rule: Rule) -> &CombinationVectors {
        let of_side = |side| {
            let adjustments = Adjustments::of(rule, side);
            let mut vectors = boxed(|_| Vector::default());
            for shapes in Combination::all_shapes().map(Shapes::new) {
                let index = Combinations::of(rule, side).combine(shapes).index();
                vectors[index] = vector(PerSide::from_fn(|viewer| {
                    let owner = if viewer == side { Owner::Viewer } else { Owner::Enemy };
                    let plain = self.stored.features[features::combination(index, owner)];
                    let adjustment = adjustments.and_then(|it| it.feature(shapes, owner));
                    let more = adjustment.map_or([0; CHANNELS], |row| self.stored.features[row]);
                    from_fn(|channel| plain[channel].saturating_add(more[channel]))
                }));
            }
            vectors
        };
        self.combinations[rule as usize].get_or_init(|| PerSide::from_fn(of_side))
    }
}

/// Built on the heap, for such a table would overflow WebAssembly's stack.
fn boxed<T, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    Vec::from_iter((0..N).map(item)).try_into().unwrap_or_else(|_| unreachable!("the length fits"))
}

fn vector(perspectives: PerSide<[i8; CHANNELS]>) -> Vector {
    Vector(from_fn(|bank| {
        let mut bytes = Bytes::default();
        for (half, side) in bytes.0.chunks_exact_mut(PERSPECTIVE).zip(Side::BOTH) {
            half.copy_from_slice(&perspectives[side][bank * PERSPECTIVE..][..PERSPECTIVE]);
        }
        bytes
    }))
}

impl Head {
    fn new(stored: &HeadWeights<i16>, to_move: Side) -> Box<Head> {
        // The file has the mover's perspective first. A message is two lanes of a point, so there
        // the perspectives are half as wide.
        let [swap, message_swap] = [PERSPECTIVE, PERSPECTIVE / 2].map(|it| it * to_move as usize);
        let swapped = |row: &[i16; WIDTH], swap: usize| Lanes(from_fn(|lane| row[lane ^ swap]));
        let swaps = [swap, message_swap];
        Box::new(Head {
            threshold: stored.threshold.map(|row| swapped(&row, swap)),
            to_first: stored.to_first.each_ref().map(|banks| {
                banks.each_ref().map(|matrix| Layer::new(|from, to| matrix[from ^ swap][to]))
            }),
            by_rule: stored.by_rule.map(Lanes),
            by_threats: stored.by_threats.map(|rows| rows.map(Lanes)),
            to_second: Layer::new(|from, to| stored.to_second[from][to]),
            second_bias: Lanes(stored.second_bias),
            to_value: stored.to_value.map(Lanes),
            to_forecasts: stored.to_forecasts.map(Lanes),
            to_policy: from_fn(|part| {
                Layer::new(|from, to| stored.to_policy[part][from][to ^ swaps[part]])
            }),
            policy_bias: stored
                .policy_bias
                .map(|rows| from_fn(|part| swapped(&rows[part], swaps[part]))),
            gates: from_fn(|table| {
                boxed(|gate| {
                    let rows = &stored.gates[table][features::movers_gate(gate, to_move)];
                    let [near, far] = rows.map(|row| Bytes::narrowed(&swapped(&row, swap), 0));
                    Gate { near, far }
                })
            }),
            attack_bias: stored.attack_bias.map(|row| {
                from_fn(|side| from_fn(|lane| row[(side * PERSPECTIVE + lane) ^ message_swap]))
            }),
            from_attacks: Layer::new(|from, to| stored.from_attacks[from ^ message_swap][to]),
        })
    }
}
