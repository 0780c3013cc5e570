//! Levels 3 to 9: try the few best cells, guess the replies the same way, and see what holds up.

use std::cmp::Reverse;

use narabe_rules::Point;

use super::shape::Shape;
use super::sheet::{Sheet, Spot};
use super::{Duty, Guess, Outlook, duty};
use crate::{Cell, Stopped};

/// How many cells are tried at each ply. The last figure holds for all later plies.
const WIDTHS: [usize; 5] = [6, 4, 3, 3, 2];

/// A win with the next stone. Each ply of delay costs 1; no sum of points comes near it.
const WON: i64 = 1 << 50;

/// Guesses one reply, then two, and so on up to `most`. Gives the number that it reached, and the
/// moves that it tried, the one that holds up best first.
pub(super) fn guess(
    sheet: &mut Sheet<'_>,
    choices: &[Cell],
    most: u32,
    stop: &dyn Fn() -> bool,
) -> (u32, Vec<Guess>) {
    let moves = few_best(sheet, choices.to_vec(), 0);
    let mut reached = (0, Vec::new());
    for replies in (1..=most).take_while(|_| !moves.is_empty()) {
        let search = Search { plies: 2 * replies as usize, stop };
        let Ok(guesses) = search.guesses(sheet, &moves) else { break };
        let settled = moves.len() == 1 || matches!(guesses[0].outlook, Outlook::Wins(_));
        reached = (replies, guesses);
        if settled {
            break;
        }
    }
    reached
}

/// The highest cells. Of equals it takes those nearer the centre, which have more room.
fn few_best(sheet: &Sheet<'_>, mut cells: Vec<Cell>, ply: usize) -> Vec<Point> {
    let (size, width) = (sheet.position().size(), WIDTHS[ply.min(WIDTHS.len() - 1)]);
    let centre = size.centre();
    let rank = |c: &Cell| (Reverse(c.total()), c.point.distance(centre), size.index(c.point));
    if cells.len() > width {
        cells.select_nth_unstable_by_key(width, rank);
        cells.truncate(width);
    }
    cells.sort_by_key(rank);
    cells.iter().map(|cell| cell.point).collect()
}

struct Search<'a> {
    plies: usize,
    stop: &'a dyn Fn() -> bool,
}

/// A value for the player to move, and the play that leads to it, the last move first.
type Verdict = (i64, Vec<Point>);

impl Search<'_> {
    fn guesses(&self, sheet: &mut Sheet<'_>, moves: &[Point]) -> Result<Vec<Guess>, Stopped> {
        let mut verdicts = Vec::new();
        for &point in moves {
            verdicts.push(self.try_move(sheet, point, 0, -WON, WON)?);
        }
        verdicts.sort_by_key(|&(value, _)| Reverse(value));
        let guess = |(value, mut line): Verdict| {
            line.reverse();
            let plies = (WON - value.abs() + 1) as u32;
            let outlook = match value {
                _ if value > WON / 2 => Outlook::Wins(plies),
                _ if value < -WON / 2 => Outlook::Loses(plies),
                _ => Outlook::Balance(value),
            };
            Guess { point: line[0], outlook, line }
        };
        Ok(verdicts.into_iter().map(guess).collect())
    }

    fn try_move(
        &self,
        sheet: &mut Sheet<'_>,
        point: Point,
        ply: usize,
        floor: i64,
        ceiling: i64,
    ) -> Result<Verdict, Stopped> {
        if sheet.shape(point, sheet.position().to_move()) == Shape::Win {
            return Ok((WON - ply as i64, vec![point]));
        }
        let (reply, mut line) =
            sheet.with_move(point, |sheet| self.best(sheet, ply + 1, -ceiling, -floor))?;
        line.push(point);
        Ok((-reply, line))
    }

    /// Minimax with alpha-beta pruning, over the few best cells.
    fn best(
        &self,
        sheet: &mut Sheet<'_>,
        ply: usize,
        floor: i64,
        ceiling: i64,
    ) -> Result<Verdict, Stopped> {
        if (self.stop)() {
            return Err(Stopped);
        }
        let survey = sheet.survey();
        let (duty, choices) = duty::choices(sheet, &survey);
        if choices.is_empty() {
            return Ok((0, Vec::new()));
        }
        // A position with a four on the board, or an open four to be had, is played out first.
        let is_forced = matches!(duty, Some(Duty::Win | Duty::BlockFour | Duty::OpenFour));
        if ply >= self.plies && !is_forced {
            return Ok((balance(&survey), Vec::new()));
        }
        let mut best: Verdict = (-WON, Vec::new());
        for point in few_best(sheet, choices, ply) {
            let verdict = self.try_move(sheet, point, ply, floor.max(best.0), ceiling)?;
            if verdict.0 > best.0 {
                best = verdict;
            }
            if best.0 >= ceiling || is_forced {
                break;
            }
        }
        Ok(best)
    }
}

/// How much more the empty cells are worth to the mover than to the opponent.
fn balance(survey: &[Spot]) -> i64 {
    let worth = |score: i32, spot: &Spot| i64::from(score - spot.for_edge).min(60);
    survey.iter().map(|spot| worth(spot.cell.attack, spot) - worth(spot.cell.defence, spot)).sum()
}
