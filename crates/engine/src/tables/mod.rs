//! The pattern tables: a linear evaluation of positions, and a linear policy for moves. Their
//! weights are frozen, because networks of format 1 correct them.

pub(crate) mod weights;

use std::sync::OnceLock;

use narabe_rules::{PerSide, Rule, Side};

pub(crate) use weights::TableWeights;

use crate::Score;
use crate::board::{Board, Cell, PatternSums};
use crate::pattern::{Combination, Patterns, Shape, Shapes, Threat};

/// The weights of one rule, laid out for the search.
pub(crate) struct Tables {
    /// By the side to move.
    weights: PerSide<TableWeights>,
    /// By the side whose point it is.
    sums: PerSide<[PatternSums; Combination::CAPACITY]>,
}

impl Tables {
    pub(crate) fn of(rule: Rule) -> &'static Tables {
        static TABLES: [OnceLock<Box<Tables>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Tables::load(rule))
    }

    fn load(rule: Rule) -> Box<Tables> {
        let weights = PerSide::from_fn(|side| TableWeights::embedded(rule, side));
        let zeros = [PatternSums::default(); Combination::CAPACITY];
        let mut tables = Box::new(Tables { weights, sums: PerSide::new(zeros, zeros) });
        let Tables { weights, sums } = &mut *tables;
        for side in Side::BOTH {
            let combinations = Patterns::of(rule).combinations[side];
            // The first combination stands for taken points too, and so counts for nothing.
            for shapes in Combination::all_shapes().skip(1) {
                let combination = combinations.combine(Shapes::new(shapes));
                sums[side][combination.index()] = PatternSums::of_point(
                    weights[side][weights::own_value(combination)],
                    weights[side.opponent()][weights::enemy_value(combination)],
                    combination.threat(),
                );
            }
        }
        tables
    }

    /// What a point with this combination adds to the sums of `side`.
    #[inline(always)]
    pub(crate) fn sums(&self, side: Side, combination: Combination) -> &PatternSums {
        &self.sums[side][combination.index()]
    }
}

impl Board {
    /// The tables' static evaluation for the side to move, on a board that was made
    /// [with it](Board::with_evaluation).
    #[inline]
    pub(crate) fn evaluate(&self) -> Score {
        debug_assert!(self.has_evaluation());
        let us = self.to_move();
        let ours = self.sums(us);
        let theirs = self.sums(us.opponent());
        let threat_masks =
            i32::from(self.tables().weights[us][weights::threat_masks(ours, theirs)]);
        let sum = ours.value_to_move() + theirs.value_waiting() + threat_masks;
        Score::estimate(sum / TableWeights::PER_POINT)
    }

    /// The policy's rating of what `side` would make on `cell`, in hundredths of a nat above a lone
    /// stone. Wins are never searched, so they have no fitted rating and get fixed high ones.
    pub(crate) fn attack_rating(&self, cell: Cell, side: Side) -> i32 {
        let rating =
            |combination| i32::from(self.tables().weights[side][weights::attack(combination)]);
        let lone =
            Patterns::of(self.rule()).combinations[side].combine(Shapes::new([Shape::One; 4]));
        match self.threat(cell, side) {
            Threat::Five => 2_000,
            Threat::OpenFour | Threat::DoubleFour => 1_500,
            Threat::FourThree => 1_200,
            _ => ((rating(self.combination(cell, side)) - rating(lone)) * 100
                / TableWeights::PER_NAT)
                .clamp(0, 1_000),
        }
    }

    /// Gives the logits of this position's moves. A move that is rated [`TableWeights::PER_NAT`]
    /// higher than another is e times as likely to be the best.
    #[inline(always)]
    pub(crate) fn policy(&self) -> impl Fn(Cell) -> i32 {
        let weights = &self.tables().weights[self.to_move()];
        let features = weights::move_features(self);
        move |cell| features(cell).into_iter().map(|feature| i32::from(weights[feature])).sum()
    }
}
