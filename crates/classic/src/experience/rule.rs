//! The rules of thumb, and what each is worth unless the weights say otherwise.

use std::str::FromStr;

use narabe_rules::{Phrase, Phrased, phrase, quoted};

use super::WeightsError;
use crate::Level;

/// Something about a cell that earns or costs points for one side.
///
/// The names are those of five in a row. With k in a row, a three is k - 2 stones and a four k - 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum RuleOfThumb {
    /// The cell is on the edge. From level 2, a cell that makes or stops a forcing threat is let off.
    Edge,
    /// An enemy stone is among the next k - 1 cells. Counted in each of 8 directions.
    EnemyNear,
    /// An own stone is among the next k - 1 cells. Counted in each of 8 directions.
    OwnNear,
    /// An own stone is on the very next cell. Counted in each of 8 directions.
    OwnAdjacent,
    /// `OXX*..`. This and the other rows are counted on each of 4 lines.
    BlockedThree,
    /// `..XX*..`
    OpenThree,
    /// `OXXX*.`
    BlockedFour,
    /// `.XXX*.`
    OpenFour,
    /// `XXXX*`
    Win,
    /// Two open threes at once. Forks count from level 2, and only a cell's strongest.
    ThreeThree,
    /// A four and an open three at once.
    FourThree,
    /// Two fours at once.
    FourFour,
}

use RuleOfThumb::*;

impl RuleOfThumb {
    /// Every rule.
    pub const ALL: &[RuleOfThumb] = &[
        Edge,
        EnemyNear,
        OwnNear,
        OwnAdjacent,
        BlockedThree,
        OpenThree,
        BlockedFour,
        OpenFour,
        Win,
        ThreeThree,
        FourThree,
        FourFour,
    ];

    /// Its key, and its usual weights at level 1 and from level 2.
    const fn entry(self) -> (&'static str, [i32; 2]) {
        match self {
            Edge => ("edge", [-5000, -5000]),
            EnemyNear => ("enemy_near", [-1, -1]),
            OwnNear => ("own_near", [2, 2]),
            OwnAdjacent => ("own_adjacent", [3, 3]),
            BlockedThree => ("blocked_three", [3, 3]),
            OpenThree => ("open_three", [5, 7]),
            BlockedFour => ("blocked_four", [13, 11]),
            OpenFour => ("open_four", [20, 500]),
            Win => ("win", [10_000, 10_000]),
            ThreeThree => ("three_three", [0, 100]),
            FourThree => ("four_three", [0, 600]),
            FourFour => ("four_four", [0, 1200]),
        }
    }

    /// Its name in a weights file, such as `open_three`.
    pub const fn key(self) -> &'static str {
        self.entry().0
    }

    /// Its weight at `level`, unless that is changed.
    pub const fn usual_weight(self, level: Level) -> i32 {
        self.entry().1[if level.get() == 1 { 0 } else { 1 }]
    }

    /// Whether it can fire at `level`.
    pub(super) const fn applies_at(self, level: Level) -> bool {
        level.get() > 1 || !matches!(self, ThreeThree | FourThree | FourFour)
    }
}

/// What the rule says of a cell: `makes an open three`.
impl Phrased for RuleOfThumb {
    fn phrase(&self) -> Phrase {
        match self {
            Edge => phrase!("thumb.edge", "is on the edge"),
            EnemyNear => phrase!("thumb.enemy-near", "has an enemy stone near"),
            OwnNear => phrase!("thumb.own-near", "has an own stone near"),
            OwnAdjacent => phrase!("thumb.own-adjacent", "touches an own stone"),
            BlockedThree => phrase!("thumb.blocked-three", "makes a blocked three"),
            OpenThree => phrase!("thumb.open-three", "makes an open three"),
            BlockedFour => phrase!("thumb.blocked-four", "makes a blocked four"),
            OpenFour => phrase!("thumb.open-four", "makes an open four"),
            Win => phrase!("thumb.win", "makes a winning row"),
            ThreeThree => phrase!("thumb.three-three", "makes a three-three fork"),
            FourThree => phrase!("thumb.four-three", "makes a four-three fork"),
            FourFour => phrase!("thumb.four-four", "makes a four-four fork"),
        }
    }
}

/// Reads a key in any letter case, with `_`, `-` or a space between its words.
impl FromStr for RuleOfThumb {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<RuleOfThumb, WeightsError> {
        let key = text.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        let found = RuleOfThumb::ALL.iter().find(|rule| rule.key() == key);
        found.copied().ok_or_else(|| {
            let keys: Vec<&str> = RuleOfThumb::ALL.iter().map(|rule| rule.key()).collect();
            WeightsError(phrase!(
                "weights.unknown",
                "{text} is not a weight: use {keys}",
                text = quoted(text),
                keys = keys.join(", ")
            ))
        })
    }
}
