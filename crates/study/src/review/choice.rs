//! The choice of colour under an opening rule, judged in the place of the rule's stones.

use std::fmt;

use narabe_rules::Side;

use super::Label;

/// The choice that settled the colours.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct JudgedChoice {
    /// How many moves came before it.
    pub after_move: usize,
    /// The colour that was taken, and so the one that the chooser played.
    pub side: Side,
    /// That colour's chance once the rule's stones were laid.
    pub chance: f64,
}

impl JudgedChoice {
    /// The chance with the better colour.
    pub fn best_chance(&self) -> f64 {
        self.chance.max(1.0 - self.chance)
    }

    /// By how far the chance is below a half. The gap between the two colours would count the
    /// error of one estimate twice.
    pub fn label(&self) -> Label {
        if self.chance >= 0.5 { Label::Best } else { Label::of_loss(0.5 - self.chance) }
    }
}

/// `Choice of colour after move 3: black, mistake, 38%`.
impl fmt::Display for JudgedChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let JudgedChoice { after_move, side, chance } = self;
        let (label, chance) = (self.label(), 100.0 * chance);
        write!(f, "Choice of colour after move {after_move}: {side}, {label}, {chance:.0}%")
    }
}
