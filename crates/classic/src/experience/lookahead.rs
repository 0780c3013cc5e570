//! Levels 3 to 9: try the few best cells, guess the replies the same way, and see what holds up.
//!
//! The first reply may be any of the opponent's best cells. Later replies are guessed for as long
//! as one side keeps making threats. Long quiet lines are left alone: each step of one is likely to
//! be a wrong guess, and in games they gained nothing.

use std::cmp::Reverse;

use narabe_rules::Point;

use super::grid::ScoreGrid;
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
    choices: &[Point],
    level: Level,
    stop: &dyn Fn() -> bool,
) -> (u32, Vec<Guess>) {
    let mut reached = (0, Vec::new());
    if level.get() <= 2 || choices.is_empty() {
        return reached;
    }
    let moves = few_best(grid, choices.to_vec(), 2 * level.get() as usize - 1, Cell::total);
    let mut moves = Vec::from_iter(moves.into_iter().map(Candidate::new));
    let lookahead = Lookahead { replies_tried: level.get() as usize + 1, stop };
    for replies in 1..=level.get() - 2 {
        let tried = moves.iter_mut().map(|it| lookahead.try_move(grid, it, replies));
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
    mut points: Vec<Point>,
    count: usize,
    score: fn(Cell) -> i32,
) -> Vec<Point> {
    let centre = grid.position().size().centre();
    points.sort_by_cached_key(|&it| (Reverse(score(grid.scored(it).cell)), it.distance(centre)));
    points.truncate(count);
    points
}

/// How much more the empty cells are worth to the mover than to the opponent.
fn balance(grid: &ScoreGrid<'_>) -> i64 {
    let lead = |point| {
        let scored = grid.scored(point);
        let worth = |score: i32| i64::from((score - scored.for_edge).min(MOST_FOR_A_CELL));
        worth(scored.cell.attack) - worth(scored.cell.defence)
    };
    grid.position().empty_points().map(lead).sum()
}

/// Both sides' moves, up to a winning row.
type Win = Vec<Point>;

fn after(point: Point, mut line: Vec<Point>) -> Vec<Point> {
    line.insert(0, point);
    line
}

/// A move on trial, and what the shallower guesses have settled about it.
struct Candidate {
    point: Point,
    /// How the opponent wins after it.
    loss: Option<Win>,
    /// The first replies, with the balance that each leaves, the lowest first.
    replies: Vec<(i64, Point)>,
    /// How many of those are known to lose.
    refuted: usize,
}

impl Candidate {
    fn new(point: Point) -> Candidate {
        Candidate { point, loss: None, replies: Vec::new(), refuted: 0 }
    }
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
        tried: &mut Candidate,
        replies: u32,
    ) -> Result<Guess, Stopped> {
        let point = tried.point;
        let guess = |outlook: fn(u32) -> Outlook, rest: Vec<Point>| {
            let line = after(point, rest);
            Guess { point, outlook: outlook(line.len() as u32), line }
        };
        if grid.shape(point, grid.position().to_move()) == Shape::Win {
            return Ok(guess(Outlook::Wins, Vec::new()));
        }
        grid.with_move(point, |grid| {
            if tried.loss.is_none() {
                if let Some(win) = self.defence_fails(grid, replies - 1)? {
                    return Ok(guess(Outlook::Wins, win));
                }
                tried.loss = self.attack_wins(grid, replies)?;
            }
            if let Some(loss) = &tried.loss {
                return Ok(guess(Outlook::Loses, loss.clone()));
            }
            let (points, reply) = self.best_reply(grid, tried, replies - 1)?;
            Ok(Guess { point, outlook: Outlook::Balance(points), line: after(point, reply) })
        })
    }

    /// The reply that leaves the lowest balance without losing, and that balance.
    fn best_reply(
        &self,
        grid: &mut ScoreGrid<'_>,
        tried: &mut Candidate,
        replies: u32,
    ) -> Result<(i64, Vec<Point>), Stopped> {
        if tried.replies.is_empty() {
            let (_, choices) = priority::choices(grid);
            for reply in few_best(grid, choices, self.replies_tried, Cell::total) {
                tried.replies.push((grid.with_move(reply, |grid| balance(grid)), reply));
            }
            tried.replies.sort_by_key(|&(points, _)| points);
        }
        while let Some(&(points, reply)) = tried.replies.get(tried.refuted) {
            if grid.with_move(reply, |grid| self.attack_wins(grid, replies))?.is_none() {
                return Ok((points, vec![reply]));
            }
            tried.refuted += 1;
        }
        let lowest = tried.replies.first();
        Ok(lowest.map_or((0, Vec::new()), |&(points, reply)| (points + PROMISE, vec![reply])))
    }

    /// A win for the mover by one threat after another, in which the opponent has at most `replies`
    /// replies before an open four or a winning row.
    fn attack_wins(&self, grid: &mut ScoreGrid<'_>, replies: u32) -> Result<Option<Win>, Stopped> {
        if (self.stop)() {
            return Err(Stopped);
        }
        let prospects = grid.prospects();
        if replies == 0 && prospects.iter().all(|it| it.own < Shape::OpenFour) {
            return Ok(None);
        }
        let mover = grid.position().to_move();
        let urgent = priority::most_urgent(grid, &prospects);
        let (cells, replies_left) = match (urgent, replies.checked_sub(1)) {
            (Some((Priority::Win, cells)), _) => return Ok(Some(vec![cells[0]])),
            (Some((Priority::OpenFour, cells)), _) => (cells, replies),
            (_, None) => return Ok(None),
            (Some((Priority::BlockFour, cells)), Some(left)) => (cells, left),
            (Some((Priority::AnswerThree, mut cells)), Some(left)) => {
                cells.retain(|&point| grid.shape(point, mover) >= Shape::OpenThree);
                (cells, left)
            }
            (None, Some(left)) => {
                (priority::legal_cells(grid, &prospects, |it| it.own >= Shape::OpenThree), left)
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
        let prospects = grid.prospects();
        if prospects.iter().all(|it| it.theirs < Shape::OpenFour) {
            return Ok(None);
        }
        let answers = match priority::most_urgent(grid, &prospects) {
            Some((Priority::Win, _)) => return Ok(None),
            Some((_, cells)) => few_best(grid, cells, usize::MAX, Cell::total),
            // Every answer is forbidden, so one move is as good as another.
            None => few_best(grid, grid.legal_points(), 1, Cell::total),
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
