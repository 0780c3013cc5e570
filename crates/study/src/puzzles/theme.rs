//! What a puzzle is about, as its moves show.

use std::fmt;
use std::str::FromStr;

use narabe_engine::{Threat, survey};
use narabe_rules::{Move, Phrase, Point, Position, phrase, quoted};

use crate::review::shapes::{after, open_four, winning_point};

/// An idea of a win, or of a defence. A defence also has the themes of the win that it stops.
/// They are in the order in which a hint would name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Theme {
    /// The threat is a four.
    BlockFour,
    /// The threat is an open three, and one end holds where another block loses.
    WhichEnd,
    /// The move that holds makes a three or a four of its own.
    CounterThreat,
    /// The threat is an open three.
    BlockThree,
    /// One move makes five.
    Five,
    /// The first move makes an open four.
    OpenFour,
    /// The win has a move that makes no three and no four, and blocks no four.
    Quiet,
    /// The win ends with a foul that Black is forced into.
    Forbidden,
    /// The win ends with two fours at once.
    DoubleFour,
    /// The win ends with a four and an open three at once.
    FourThree,
    /// The win ends with two open threes at once.
    DoubleThree,
    /// The win takes three moves or more, and all are fours.
    Fours,
    /// The win has a move that is not a four.
    Threats,
}

impl Theme {
    /// Those of wins from the simplest, and then those of defences.
    pub const ALL: [Theme; 13] = {
        use Theme::*;
        [
            Five,
            OpenFour,
            DoubleFour,
            FourThree,
            DoubleThree,
            Fours,
            Threats,
            Quiet,
            Forbidden,
            BlockFour,
            BlockThree,
            WhichEnd,
            CounterThreat,
        ]
    };

    /// Its name in flags, JSON and messages.
    pub const fn name(self) -> &'static str {
        match self {
            Theme::BlockFour => "block-four",
            Theme::WhichEnd => "which-end",
            Theme::CounterThreat => "counter-threat",
            Theme::BlockThree => "block-three",
            Theme::Five => "five",
            Theme::OpenFour => "open-four",
            Theme::Quiet => "quiet",
            Theme::Forbidden => "forbidden",
            Theme::DoubleFour => "double-four",
            Theme::FourThree => "four-three",
            Theme::DoubleThree => "double-three",
            Theme::Fours => "fours",
            Theme::Threats => "threats",
        }
    }

    /// A hint that names the idea, for the attacker or for the defender.
    pub fn idea(self, is_defence: bool) -> Phrase {
        match (self, is_defence) {
            (Theme::BlockFour, _) => {
                phrase!("idea.block-four", "The other side has a four. Find where it makes five.")
            }
            (Theme::WhichEnd, _) => phrase!(
                "idea.which-end",
                "An open three must be blocked. See what the other side can do after each block."
            ),
            (Theme::CounterThreat, _) => phrase!(
                "idea.counter-threat",
                "Look for a defence that makes a three or a four of your own."
            ),
            (Theme::BlockThree, _) => {
                phrase!("idea.block-three", "The other side has an open three.")
            }
            (Theme::Five, _) => phrase!("idea.five", "You can make five at once."),
            (Theme::OpenFour, _) => phrase!("idea.open-four", "Make an open four."),
            (Theme::Quiet, false) => phrase!(
                "idea.quiet",
                "The win needs a quiet move: one that makes no three or four, but prepares a win by fours."
            ),
            (Theme::Forbidden, false) => {
                phrase!("idea.forbidden", "Make Black block a four on a forbidden point.")
            }
            (Theme::DoubleFour, false) => phrase!("idea.double-four", "Aim for a double four."),
            (Theme::FourThree, false) => phrase!("idea.four-three", "Aim for a four-three."),
            (Theme::DoubleThree, false) => phrase!("idea.double-three", "Aim for a double three."),
            (Theme::Fours, false) => {
                phrase!("idea.fours", "Play one four after another, each building on the last.")
            }
            (Theme::Threats, false) => {
                phrase!("idea.threats", "Fours alone do not win yet. Build with an open three.")
            }
            (Theme::Forbidden, true) => phrase!(
                "idea.stop-forbidden",
                "White threatens a four that you could block only on a forbidden point."
            ),
            (Theme::DoubleFour, true) => {
                phrase!("idea.stop-double-four", "The other side is aiming for a double four.")
            }
            (Theme::FourThree, true) => {
                phrase!("idea.stop-four-three", "The other side is aiming for a four-three.")
            }
            (Theme::DoubleThree, true) => {
                phrase!("idea.stop-double-three", "The other side is aiming for a double three.")
            }
            (Theme::Fours, true) => {
                phrase!("idea.stop-fours", "The other side threatens a win by fours.")
            }
            (Theme::Quiet | Theme::Threats, true) => {
                phrase!("idea.stop-threats", "The other side has a win by threats, if you let it.")
            }
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a theme's name in any letter case, with hyphens, underscores or spaces.
impl FromStr for Theme {
    type Err = String;

    fn from_str(text: &str) -> Result<Theme, String> {
        let word = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        let choices = || Theme::ALL.map(Theme::name).join(", ");
        let unknown = || format!("{} is not a theme: choose {}", quoted(text), choices());
        Theme::ALL.into_iter().find(|theme| theme.name() == word).ok_or_else(unknown)
    }
}

/// One of the winner's moves.
struct Attack {
    point: Point,
    makes: Threat,
    /// The stones of the open four that it makes, if it makes one.
    open_four: Vec<Point>,
    /// Whether it makes no three and no four, and blocks no four.
    is_quiet: bool,
}

fn makes(position: &Position, point: Point) -> Threat {
    let prospect = survey(position).into_iter().find(|it| it.point == point);
    prospect.map_or(Threat::None, |it| it.threat[position.to_move()])
}

/// The themes of a line that the side to move wins, in order. There is at least one.
pub(super) fn of_win(position: &Position, line: &[Point]) -> Vec<Theme> {
    let side = position.to_move();
    let mut now = position.clone();
    let mut attacks = Vec::new();
    for &point in line {
        if now.to_move() == side {
            let makes = makes(&now, point);
            attacks.push(Attack {
                point,
                makes,
                open_four: open_four(&now, point, side).unwrap_or_default(),
                is_quiet: makes < Threat::Three && winning_point(&now, side.opponent()).is_none(),
            });
        }
        now.place(point);
    }
    let ends_in_a_foul = line.len().is_multiple_of(2);
    let fork = match &attacks[..] {
        _ if ends_in_a_foul => Some(Theme::Forbidden),
        [_] => Some(Theme::Five),
        [.., four, _] if four.open_four.is_empty() => {
            (four.makes >= Threat::OpenFour).then_some(Theme::DoubleFour)
        }
        [_, _] => Some(Theme::OpenFour),
        // A three counts as part of a fork only if it does become the open four.
        [.., fork, four, _] if four.open_four.contains(&fork.point) => match fork.makes {
            Threat::FourThree => Some(Theme::FourThree),
            // Where a double three is a foul, one of these two is false.
            Threat::DoubleThree if !position.rule().restricts(side) => Some(Theme::DoubleThree),
            _ => None,
        },
        _ => None,
    };
    let is_quiet = attacks.iter().any(|it| it.is_quiet);
    let kind = match attacks.iter().all(|it| it.makes >= Threat::Four) {
        true => (attacks.len() > 2 || fork.is_none()).then_some(Theme::Fours),
        false => Some(Theme::Threats),
    };
    [is_quiet.then_some(Theme::Quiet), fork, kind].into_iter().flatten().collect()
}

/// The themes of holding against `threat` with `hold`, in order. `is_only` says that no other move holds.
pub(super) fn of_defence(
    position: &Position,
    hold: Point,
    threat: &[Point],
    is_only: bool,
) -> Vec<Theme> {
    let of_threat = of_win(&after(position, Move::Pass), threat);
    let is_three = of_threat == [Theme::OpenFour];
    let own = [
        (of_threat == [Theme::Five], Theme::BlockFour),
        (is_three && is_only && is_one_end(position, hold, threat[0]), Theme::WhichEnd),
        (makes(position, hold) >= Threat::Three, Theme::CounterThreat),
        (is_three, Theme::BlockThree),
    ];
    let rest = of_threat.into_iter().filter(|it| !matches!(it, Theme::Five | Theme::OpenFour));
    own.into_iter().filter(|it| it.0).map(|it| it.1).chain(rest).collect()
}

/// Whether `hold` blocks the three that `extension` makes an open four from outside its stones, and
/// some other move stops every open four too.
fn is_one_end(position: &Position, hold: Point, extension: Point) -> bool {
    let attacker = position.to_move().opponent();
    let mut three = open_four(position, extension, attacker).unwrap_or_default();
    three.retain(|&stone| stone != extension);
    let [first, _, last] = three[..] else { return false };
    let offset = |point: Point| {
        let along = |of: fn(Point) -> usize| of(point) as isize - of(first) as isize;
        (along(Point::column), along(Point::row))
    };
    let is_in_line = |point: Point| {
        let ((x, y), (dx, dy)) = (offset(point), offset(last));
        x * dy == y * dx && point.distance(first).min(point.distance(last)) <= 2
    };
    let is_outside = hold.distance(first).max(hold.distance(last)) > first.distance(last);
    let blocks = |point: Point| {
        let prospects = survey(&after(position, point));
        prospects.iter().all(|it| it.threat[attacker] != Threat::OpenFour)
    };
    is_in_line(hold)
        && is_outside
        && position.legal_points().any(|it| it != hold && is_in_line(it) && blocks(it))
}
