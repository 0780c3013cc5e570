//! The rules of thumb once more, cell by cell and by asking the referee: the slow twin.

use narabe_classic::experience::{Term, Weights, explain, think};
use narabe_rules::Direction;

use super::*;

/// One line through a cell on which `side` has just played.
struct Line {
    position: Position,
    cell: Point,
    side: Side,
    direction: Direction,
}

impl Line {
    fn new(position: &Position, cell: Point, side: Side, direction: Direction) -> Line {
        Line { position: with_stone(position, cell, side), cell, side, direction }
    }

    fn at(&self, steps: isize) -> Option<Point> {
        self.position.size().step(self.cell, self.direction, steps)
    }

    fn with(&self, point: Point, side: Side) -> Line {
        Line { position: with_stone(&self.position, point, side), ..*self }
    }

    /// The unbroken run's length, and whether the cells past both ends are empty.
    fn run(&self) -> (usize, bool) {
        let is_own =
            |n: isize| self.at(n).is_some_and(|p| self.position.stone(p) == Some(self.side));
        let ends = [-1, 1].map(|sign| (1..).map(|n| n * sign).find(|&n| !is_own(n)).unwrap());
        let open = ends.iter().all(|&n| self.at(n).is_some_and(|p| self.position.is_empty(p)));
        ((ends[1] - ends[0] - 1) as usize, open)
    }

    fn next_moves(&self) -> impl Iterator<Item = (Point, Line)> {
        let empties = (-5..=5).filter_map(|n| self.at(n)).filter(|&p| self.position.is_empty(p));
        empties.map(|point| (point, self.with(point, self.side)))
    }

    fn has_won(&self) -> bool {
        self.position.wins_along(self.cell, self.side, self.direction)
    }

    fn is_four(&self) -> bool {
        self.next_moves().any(|(_, next)| next.has_won())
    }

    fn is_unstoppable(&self) -> bool {
        let mut wins = self.next_moves().filter(|(_, next)| next.has_won());
        self.is_four() && wins.all(|(win, _)| self.with(win, self.side.opponent()).is_four())
    }

    fn is_open_four(&self) -> bool {
        self.run().0 + 1 == self.position.variant().connect() && self.is_unstoppable()
    }

    fn bare_points(&self) -> i32 {
        let (length, open) = self.run();
        match (self.position.variant().connect().checked_sub(length), open) {
            _ if self.has_won() => 10_000,
            (Some(1), true) => 20,
            (Some(1), false) => 13,
            (Some(2), true) => 5,
            (Some(2), false) => 3,
            _ => 0,
        }
    }

    /// The points, and the number of fours.
    fn mended_points(&self) -> (i32, usize) {
        match () {
            _ if self.has_won() => (10_000, 0),
            _ if self.is_open_four() => (500, 1),
            _ if self.is_unstoppable() => (11, 2),
            _ if self.is_four() => (11, 1),
            _ if self.next_moves().any(|(_, next)| next.is_open_four()) => (7, 0),
            _ if self.next_moves().any(|(_, next)| next.is_four()) => (3, 0),
            _ => (0, 0),
        }
    }
}

fn for_neighbours(position: &Position, cell: Point, side: Side) -> i32 {
    let mut points = 0;
    for (direction, sign) in Direction::ALL.into_iter().flat_map(|d| [(d, -1), (d, 1)]) {
        let next: Vec<Option<Side>> = (1..position.variant().connect() as isize)
            .map(|n| position.stone(position.size().step(cell, direction, n * sign)?))
            .collect();
        points += 3 * i32::from(next[0] == Some(side)) + 2 * i32::from(next.contains(&Some(side)));
        points -= i32::from(next.contains(&Some(side.opponent())));
    }
    points
}

fn for_edge(position: &Position, cell: Point) -> i32 {
    let is_off = |d, n| position.size().step(cell, d, n).is_none();
    -5000 * i32::from(Direction::ALL.into_iter().any(|d| is_off(d, 1) || is_off(d, -1)))
}

fn bare_scores(position: &Position, cell: Point) -> [i32; 2] {
    [position.to_move(), position.to_move().opponent()].map(|side| {
        let rows = Direction::ALL.map(|d| Line::new(position, cell, side, d).bare_points());
        for_edge(position, cell) + for_neighbours(position, cell, side) + rows.iter().sum::<i32>()
    })
}

fn mended_rows(position: &Position, cell: Point, side: Side) -> [(i32, usize); 4] {
    match position.foul(cell, side) {
        Some(_) => [(0, 0); 4],
        None => Direction::ALL.map(|d| Line::new(position, cell, side, d).mended_points()),
    }
}

fn mended_scores(position: &Position, cell: Point) -> [i32; 2] {
    let sides = [position.to_move(), position.to_move().opponent()];
    let rows = sides.map(|side| mended_rows(position, cell, side));
    let is_forcing = rows.as_flattened().iter().any(|&(points, _)| points >= 7);
    [0, 1].map(|n| {
        let points = rows[n].map(|row| row.0);
        let fours = rows[n].map(|row| row.1);
        let open_threes = points.iter().filter(|&&points| points == 7).count();
        let fork = match (fours.iter().sum::<usize>(), open_threes) {
            (2.., _) => 1200,
            (1, 1..) => 600,
            (0, 2..) => 100,
            _ => 0,
        };
        let edge = if is_forcing { 0 } else { for_edge(position, cell) };
        edge + for_neighbours(position, cell, sides[n]) + points.iter().sum::<i32>() + fork
    })
}

#[test]
fn scores_follow_the_written_rules_and_their_reasons_add_up() {
    let mut rng = Rng::with_seed(3);
    let weights = Weights::default();
    for (number, cases) in [(1, 300), (2, 100)] {
        for _ in 0..cases {
            let variant = any_variant(&mut rng, 9);
            let position = any_position(&mut rng, variant, 40);
            let report = think(&position, level(number), &weights, &never);
            assert!(report.cells.iter().map(|cell| cell.point).eq(position.legal_points()));
            for cell in &report.cells {
                let plain =
                    [bare_scores, mended_scores][number as usize - 1](&position, cell.point);
                assert_eq!([cell.attack, cell.defence], plain, "{} {position:?}", cell.point);
                let why = explain(&position, cell.point, level(number), &weights).unwrap();
                let sum = |reasons: &[Term]| reasons.iter().map(|r| r.points).sum::<i32>();
                assert_eq!([sum(&why.attack), sum(&why.defence)], plain);
            }
            if number == 1 || report.priority.is_none() {
                let wins = |point| position.wins(point, position.to_move());
                let best = report.cells.iter().rev().max_by_key(|c| (wins(c.point), c.total()));
                assert_eq!(report.best, best.map(|cell| cell.point), "{position:?}");
                assert_eq!(report.score, best.map_or(0, |cell| cell.total()));
            }
        }
    }
}

#[test]
fn from_level_2_it_overlooks_nothing_that_anyone_can_see() {
    let open_fours = |position: &Position, side| -> Vec<Point> {
        let is_one = |&cell: &Point| {
            Direction::ALL.into_iter().any(|d| Line::new(position, cell, side, d).is_open_four())
                && position.foul(cell, side).is_none()
        };
        position.empty_points().filter(is_one).collect()
    };
    let mut rng = Rng::with_seed(4);
    let mut seen = [0; 4];
    for _ in 0..600 {
        let rule = *rng.choice(Rule::ALL).unwrap();
        let position = any_position(&mut rng, variant(rule, 8, 7, 5), 28);
        let mover = position.to_move();
        let opponent = position.to_move().opponent();
        let best =
            think(&position, level(rng.u32(2..=4)), &Weights::default(), &never).best.unwrap();
        let after = |point| with_stone(&position, point, mover);
        let does_if_it_can = |does: &dyn Fn(Point) -> bool| {
            assert!(does(best) || !position.legal_points().any(does), "{best} in {position:?}");
        };
        if !wins_of(&position, mover).is_empty() {
            seen[0] += 1;
            assert!(position.wins(best, mover), "{position:?}");
        } else if !wins_of(&position, opponent).is_empty() {
            seen[1] += 1;
            does_if_it_can(&|point| wins_of(&after(point), opponent).is_empty());
        } else if !open_fours(&position, mover).is_empty() {
            seen[2] += 1;
            assert!(open_fours(&position, mover).contains(&best), "{position:?}");
        } else if !open_fours(&position, opponent).is_empty() {
            seen[3] += 1;
            does_if_it_can(&|point| {
                !wins_of(&after(point), mover).is_empty()
                    || open_fours(&after(point), opponent).is_empty()
            });
        }
    }
    assert!(seen.iter().all(|&cases| cases >= 15), "{seen:?}");
}
