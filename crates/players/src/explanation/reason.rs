//! A reason as data, and its English.

use narabe_classic::experience::Priority;
use narabe_engine::Threat;
use narabe_rules::{Argument, Foul, Phrase, Phrased, Point, Side, ToArgument, phrase};

use super::shapes::LineShape;

/// One sentence of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the phrases below say it")]
pub enum Reason {
    Passes,
    Wins {
        point: Point,
        row: Vec<Point>,
    },
    Forbidden {
        point: Point,
        side: Side,
        foul: Foul,
    },
    /// What anyone can see a stone do, the weightier thing first.
    Does {
        point: Point,
        first: Tactic,
        second: Option<Tactic>,
    },
    Quiet {
        point: Point,
    },

    ForcedWin {
        winner: Side,
        moves: usize,
    },
    Chances {
        side: Side,
        percent: u8,
    },

    MinimaxWins {
        point: Point,
        moves: u32,
    },
    MinimaxLoses {
        point: Point,
        moves: u32,
    },
    MinimaxDraws {
        point: Point,
    },
    MinimaxSeesNoEnd {
        point: Point,
    },
    LookedAhead {
        plies: u32,
        cut_short: bool,
    },
    TieByReadingOrder,
    TieByWinTable,

    Priority {
        point: Point,
        priority: Priority,
        score: i32,
    },
    HighestSum {
        point: Point,
        score: i32,
    },
    HoldsUp {
        point: Point,
        score: i32,
        replies: u32,
    },
    ChangedWeights {
        count: usize,
    },

    Attacks {
        point: Point,
        own: i32,
        theirs: i32,
    },
    Defends {
        point: Point,
        own: i32,
        theirs: i32,
    },
}

/// Something that a stone does on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the phrases below say it")]
pub enum Tactic {
    Makes {
        threat: Threat,
        lines: Vec<LineShape>,
    },
    Stops {
        side: Side,
        threat: Threat,
        lines: Vec<LineShape>,
    },
    Blocks {
        side: Side,
        stones: Vec<Point>,
    },
    /// This and the next are for lengths other than five, whose shapes have no names.
    Threatens {
        points: Vec<Point>,
    },
    StopsFork {
        side: Side,
        points: Vec<Point>,
    },
}

impl Phrased for Reason {
    fn phrase(&self) -> Phrase {
        match self {
            Reason::Passes => phrase!("why.passes", "No point can be played, so it passes."),
            Reason::Wins { point, row } => {
                phrase!("why.wins", "{point} wins at once, with {row}.", point, row)
            }
            Reason::Forbidden { point, side, foul } => phrase!(
                "why.forbidden",
                "{point} is forbidden to {side}: {foul}.",
                point,
                side,
                foul
            ),
            Reason::Does { point, first, second: None } => {
                phrase!("why.does", "{point} {first}.", point, first)
            }
            Reason::Does { point, first, second: Some(second) } => {
                phrase!("why.does-both", "{point} {first}. It also {second}.", point, first, second)
            }
            Reason::Quiet { point } => phrase!(
                "why.quiet",
                "{point} is a quiet move: it makes no threat and stops none.",
                point
            ),

            Reason::ForcedWin { winner, moves } => phrase!(
                "why.forced-win",
                "It sees a forced win for {winner} in {moves} {moves|move|moves}.",
                winner,
                moves
            ),
            Reason::Chances { side, percent } => phrase!(
                "why.chances",
                "It puts {side}'s chances at {percent}%, counting a draw as half.",
                side,
                percent
            ),

            Reason::MinimaxWins { point, moves } => phrase!(
                "why.minimax-wins",
                "{point} wins in {moves} moves, whatever the reply.",
                point,
                moves
            ),
            Reason::MinimaxLoses { point, moves } => phrase!(
                "why.minimax-loses",
                "Every move that it tried loses within {moves} {moves|move|moves}, and none holds out longer than {point}.",
                point,
                moves
            ),
            Reason::MinimaxDraws { point } => phrase!(
                "why.minimax-draws",
                "It sees to the end of the game: after {point}, best play draws.",
                point
            ),
            Reason::MinimaxSeesNoEnd { point } => phrase!(
                "why.minimax-no-end",
                "As far as it sees, {point} leads to no win for either side.",
                point
            ),
            Reason::LookedAhead { plies, cut_short: false } => {
                phrase!("why.looked-ahead", "It looked {plies} {plies|ply|plies} ahead.", plies)
            }
            Reason::LookedAhead { plies, cut_short: true } => phrase!(
                "why.cut-short",
                "It looked {plies} {plies|ply|plies} ahead, which was all it had time for.",
                plies
            ),
            Reason::TieByReadingOrder => {
                phrase!("why.tie-by-order", "Of equal moves it takes the last in reading order.")
            }
            Reason::TieByWinTable => {
                phrase!("why.tie-by-table", "Of equal moves it takes the best by the win table.")
            }

            Reason::Priority { point, priority, score } => phrase!(
                "why.priority",
                "It plays {point} to {priority}, which comes before the scores. The cell scores {score}.",
                point,
                priority,
                score
            ),
            Reason::HighestSum { point, score } => phrase!(
                "why.highest",
                "{point} scores highest, attack plus defence: {score}.",
                point,
                score
            ),
            Reason::HoldsUp { point, score, replies } => phrase!(
                "why.holds-up",
                "{point} holds up best after guessing up to {replies} {replies|reply|replies}. The cell scores {score}.",
                point,
                replies,
                score
            ),
            Reason::ChangedWeights { count } => phrase!(
                "why.changed-weights",
                "It scored with {count} changed {count|weight|weights}.",
                count
            ),

            Reason::Attacks { point, own, theirs } => phrase!(
                "why.attacks",
                "It chooses to attack at {point}: its best cell scores {own}, the opponent's {theirs}.",
                point,
                own,
                theirs
            ),
            Reason::Defends { point, own, theirs } => phrase!(
                "why.defends",
                "It chooses to defend at {point}: its best cell scores {own}, the opponent's {theirs}.",
                point,
                own,
                theirs
            ),
        }
    }
}

impl Phrased for Tactic {
    fn phrase(&self) -> Phrase {
        let either = |points: &[Point]| Phrase::one_of(points.iter().copied());
        match self {
            Tactic::Makes { threat, lines } => {
                phrase!("tactic.makes", "makes {shapes}", shapes = shapes(*threat, lines))
            }
            Tactic::Stops { side, threat, lines } => phrase!(
                "tactic.stops",
                "stops {side} from making {shapes}",
                side,
                shapes = shapes(*threat, lines)
            ),
            Tactic::Blocks { side, stones } => {
                phrase!("tactic.blocks", "blocks {side}'s winning row, {stones}", side, stones)
            }
            Tactic::Threatens { points } => {
                phrase!("tactic.threatens", "threatens to win at {points}", points = either(points))
            }
            Tactic::StopsFork { side, points } => phrase!(
                "tactic.stops-fork",
                "stops {side} from making a fork that wins at {points}",
                side,
                points = either(points)
            ),
        }
    }
}

impl Phrased for LineShape {
    fn phrase(&self) -> Phrase {
        phrase!("shape.line", "{threat} with {stones}", threat = self.threat, stones = self.stones)
    }
}

/// Each line with its stones, after the name of the fork if they make one.
fn shapes(threat: Threat, lines: &[LineShape]) -> Argument {
    let each = Phrase::all_of(lines.iter().cloned());
    match threat {
        _ if lines.is_empty() => threat.to_argument(),
        Threat::DoubleThree | Threat::FourThree | Threat::DoubleFour if lines.len() > 1 => {
            phrase!("shape.fork", "{threat}: {each}", threat, each).to_argument()
        }
        _ => each,
    }
}
