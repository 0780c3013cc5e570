//! Levels 3 to 9: try the few best cells, guess the replies the same way, and see what holds up.
//!
//! The first reply may be any of the opponent's best cells. Later replies are guessed for as long
//! as one side keeps making threats. Long quiet lines are left alone: each step of one is likely to
//! be a wrong guess, and in games they gained nothing.

use std::cmp::Reverse;

use narabe_rules::Point;

use super::grid::{ScoreGrid, ScoredCell};
use super::shape::Shape;
use super::{Guess, Outlook, Priority, priority};
use crate::{Cell, Level, Stopped};

/// How many threats are tried at each step of an attack.
const THREATS_TRIED: usize = 3;

/// The most that one cell adds to the balance. A threat that will be answered is no fortune.
const MOST_FOR_A_CELL: i32 = 150;

/// What a move gains if every reply that was tried loses. It is not a win: another reply may hold.
const PROMISE: i64 = 1500;

/// Guesses one reply, then two, and so on up to `level - 2`. Gives the number that it reached, and
/// the moves that it tried, the one that holds up best first.
pub(super) fn guess(
    grid: &mut ScoreGrid<'_>,
    choices: &[Cell],
    level: Level,
    stop: &dyn Fn() -> bool,
) -> (u32, Vec<Guess>) {
    let moves = few_best(grid, choices.to_vec(), 2 * level.get() as usize - 1, Cell::total);
    let lookahead = Lookahead { replies_tried: level.get() as usize + 1, stop };
    let mut reached = (0, Vec::new());
    for replies in (1..=level.get().saturating_sub(2)).take_while(|_| !moves.is_empty()) {
        let tried = moves.iter().map(|&point| lookahead.try_move(grid, point, replies));
        let Ok(mut guesses) = tried.collect::<Result<Vec<Guess>, Stopped>>() else { break };
        // The sort is stable, so of moves that hold up equally it plays the higher cell.
        guesses.sort_by_key(|guess| Reverse(merit(guess.outlook)));
        let settled = moves.len() == 1 || matches!(guesses[0].outlook, Outlook::Wins(_));
        reached = (replies, guesses);
        if settled {
            break;
        }
    }
    reached
}

/// Higher is better: win soon, or else stand well, or else lose late.
fn merit(outlook: Outlook) -> (u8, i64) {
    match outlook {
        Outlook::Wins(plies) => (2, -i64::from(plies)),
        Outlook::Balance(points) => (1, points),
        Outlook::Loses(plies) => (0, i64::from(plies)),
    }
}

/// The `count` highest cells. Of equals it takes those nearer the centre, which have more room.
fn few_best(
    grid: &ScoreGrid<'_>,
    mut cells: Vec<Cell>,
    count: usize,
    score: fn(Cell) -> i32,
) -> Vec<Point> {
    let size = grid.position().size();
    cells.sort_by_cached_key(|&cell| (Reverse(score(cell)), cell.point.distance(size.centre())));
    cells.iter().take(count).map(|cell| cell.point).collect()
}

/// How much more the empty cells are worth to the mover than to the opponent.
fn balance(grid: &ScoreGrid<'_>) -> i64 {
    let lead = |scored: &ScoredCell| {
        let worth = |score: i32| i64::from((score - scored.for_edge).min(MOST_FOR_A_CELL));
        worth(scored.cell.attack) - worth(scored.cell.defence)
    };
    grid.survey().iter().map(lead).sum()
}

/// Both sides' moves, up to a winning row.
type Win = Vec<Point>;

fn after(point: Point, mut line: Vec<Point>) -> Vec<Point> {
    line.insert(0, point);
    line
}

struct Lookahead<'a> {
    /// How many cells are tried as the first reply.
    replies_tried: usize,
    stop: &'a dyn Fn() -> bool,
}

impl Lookahead<'_> {
    fn try_move(
        &self,
        grid: &mut ScoreGrid<'_>,
        point: Point,
        replies: u32,
    ) -> Result<Guess, Stopped> {
        let guess = |outlook: fn(u32) -> Outlook, rest: Vec<Point>| {
            let line = after(point, rest);
            Guess { point, outlook: outlook(line.len() as u32), line }
        };
        if grid.shape(point, grid.position().to_move()) == Shape::Win {
            return Ok(guess(Outlook::Wins, Vec::new()));
        }
        grid.with_move(point, |grid| {
            if let Some(win) = self.defence_fails(grid, replies - 1)? {
                return Ok(guess(Outlook::Wins, win));
            }
            if let Some(loss) = self.attack_wins(grid, replies)? {
                return Ok(guess(Outlook::Loses, loss));
            }
            let (points, reply) = self.best_reply(grid, replies - 1)?;
            Ok(Guess { point, outlook: Outlook::Balance(points), line: after(point, reply) })
        })
    }

    /// The reply that leaves the lowest balance without losing, and that balance.
    fn best_reply(
        &self,
        grid: &mut ScoreGrid<'_>,
        replies: u32,
    ) -> Result<(i64, Vec<Point>), Stopped> {
        let (_, choices) = priority::choices(grid, &grid.survey());
        let mut tried: Vec<(i64, Point)> = few_best(grid, choices, self.replies_tried, Cell::total)
            .into_iter()
            .map(|reply| (grid.with_move(reply, |grid| balance(grid)), reply))
            .collect();
        tried.sort_by_key(|&(points, _)| points);
        for &(points, reply) in &tried {
            if grid.with_move(reply, |grid| self.attack_wins(grid, replies))?.is_none() {
                return Ok((points, vec![reply]));
            }
        }
        Ok(tried
            .first()
            .map_or((0, Vec::new()), |&(points, reply)| (points + PROMISE, vec![reply])))
    }

    /// A win for the mover by one threat after another, in which the opponent has at most `replies`
    /// replies before an open four or a winning row.
    fn attack_wins(&self, grid: &mut ScoreGrid<'_>, replies: u32) -> Result<Option<Win>, Stopped> {
        if (self.stop)() {
            return Err(Stopped);
        }
        let (priority, mut cells) = priority::choices(grid, &grid.survey());
        let mover = grid.position().to_move();
        let replies_left = match (priority, replies.checked_sub(1)) {
            (Some(Priority::Win), _) => return Ok(Some(vec![cells[0].point])),
            (Some(Priority::OpenFour), _) => replies,
            (_, None) => return Ok(None),
            (Some(Priority::BlockFour), Some(left)) => left,
            (_, Some(left)) => {
                cells.retain(|cell| grid.shape(cell.point, mover) >= Shape::OpenThree);
                left
            }
        };
        for threat in few_best(grid, cells, THREATS_TRIED, |cell| cell.attack) {
            let win = grid.with_move(threat, |grid| self.defence_fails(grid, replies_left))?;
            if let Some(win) = win {
                return Ok(Some(after(threat, win)));
            }
        }
        Ok(None)
    }

    /// The longest defence, if the mover is under threat and every answer loses.
    fn defence_fails(
        &self,
        grid: &mut ScoreGrid<'_>,
        replies: u32,
    ) -> Result<Option<Win>, Stopped> {
        let survey = grid.survey();
        if survey.iter().all(|scored| scored.theirs < Shape::OpenFour) {
            return Ok(None);
        }
        let answers = match priority::choices(grid, &survey) {
            (Some(Priority::Win), _) => return Ok(None),
            (Some(_), cells) => few_best(grid, cells, usize::MAX, Cell::total),
            // Every answer is forbidden, so one move is as good as another.
            (None, cells) => few_best(grid, cells, 1, Cell::total),
        };
        let mut longest: Option<Win> = None;
        for answer in answers {
            let Some(win) = grid.with_move(answer, |grid| self.attack_wins(grid, replies))? else {
                return Ok(None);
            };
            if longest.as_ref().is_none_or(|longest| win.len() >= longest.len()) {
                longest = Some(after(answer, win));
            }
        }
        Ok(longest)
    }
}
