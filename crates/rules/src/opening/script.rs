//! Each opening rule as a list of steps.

use super::Zone::{Anywhere, Outside, Within};
use super::{Choice, OpeningRule, Zone};
use crate::Side::{self, Black, White};
use ScriptStep::{Choose, Keep, Name, Offer, Stone};

/// One step. Its colour tells who takes it: the player who holds that colour at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScriptStep {
    Stone(Side, Zone),
    Choose(Side, &'static [Choice]),
    /// The number of fifth moves, from 1 to this.
    Name(Side, usize),
    Offer,
    Keep,
}

pub(super) type Script = &'static [ScriptStep];

impl ScriptStep {
    pub(super) const fn taken_by(self) -> Side {
        match self {
            Stone(side, _) | Choose(side, _) | Name(side, _) => side,
            Offer => Black,
            Keep => White,
        }
    }
}

const MAY_SWAP: &[Choice] = &[Choice::Swap, Choice::Stay];

/// The Yamaguchi rule itself sets no ceiling. This one is well above the numbers in use.
const YAMAGUCHI_MOST: usize = 20;

/// What follows [`Choice::AddTwo`].
pub(super) const ADD_TWO: Script =
    &[Stone(White, Anywhere), Stone(White, Anywhere), Choose(Black, MAY_SWAP)];

/// What follows [`Choice::OfferTen`].
pub(super) const OFFER_TEN: Script = &[Offer, Keep];

pub(super) const fn of(rule: OpeningRule) -> Script {
    match rule {
        OpeningRule::Free => &[],
        OpeningRule::Pro => {
            &[Stone(Black, Within(1)), Stone(White, Anywhere), Stone(Black, Outside(5))]
        }
        OpeningRule::LongPro => {
            &[Stone(Black, Within(1)), Stone(White, Anywhere), Stone(Black, Outside(7))]
        }
        OpeningRule::Swap => &[
            Stone(Black, Anywhere),
            Stone(Black, Anywhere),
            Stone(Black, Anywhere),
            Choose(White, MAY_SWAP),
        ],
        OpeningRule::Swap2 => &[
            Stone(Black, Anywhere),
            Stone(Black, Anywhere),
            Stone(Black, Anywhere),
            Choose(White, &[Choice::Swap, Choice::Stay, Choice::AddTwo]),
        ],
        OpeningRule::Rif => &[
            Stone(Black, Within(1)),
            Stone(Black, Within(3)),
            Stone(Black, Within(5)),
            Choose(White, MAY_SWAP),
            Stone(White, Anywhere),
            Offer,
            Keep,
        ],
        OpeningRule::Yamaguchi => &[
            Stone(Black, Within(1)),
            Stone(Black, Within(3)),
            Stone(Black, Within(5)),
            Name(Black, YAMAGUCHI_MOST),
            Choose(White, MAY_SWAP),
            Stone(White, Anywhere),
            Offer,
            Keep,
        ],
        OpeningRule::Soosorv8 => &[
            Stone(Black, Within(1)),
            Stone(Black, Within(3)),
            Stone(Black, Within(5)),
            Choose(White, MAY_SWAP),
            Stone(White, Anywhere),
            Name(White, 8),
            Choose(Black, MAY_SWAP),
            Offer,
            Keep,
        ],
        OpeningRule::Taraguchi10 => &[
            Stone(Black, Within(1)),
            Choose(White, MAY_SWAP),
            Stone(White, Within(3)),
            Choose(Black, MAY_SWAP),
            Stone(Black, Within(5)),
            Choose(White, MAY_SWAP),
            Stone(White, Within(7)),
            Choose(Black, &[Choice::Swap, Choice::Stay, Choice::OfferTen]),
            Stone(Black, Within(9)),
            Choose(White, MAY_SWAP),
        ],
    }
}
