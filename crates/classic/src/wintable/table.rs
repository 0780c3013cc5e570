//! The table itself: every winning line, and each side's count of stones on it.

use narabe_rules::{Direction, PerSide, Point, Position, Side};

/// What a live line adds to each of its empty cells, by the number of stones on it.
const WEIGHTS: [i32; 5] = [1, 3, 9, 27, 81];

/// The weight of a line that lacks one stone. A cell is on 24 lines at most, so no sum of other
/// weights comes near it.
pub(crate) const WINNING: i32 = 100_000;

/// As many cells in a row as it takes to win.
pub(crate) struct Line {
    pub(crate) points: Vec<Point>,
    /// The cells just past both ends, where the board has them.
    beyond: [Option<Point>; 2],
    pub(crate) count: PerSide<usize>,
}

/// A position, with its lines kept up to date.
pub(crate) struct Table {
    position: Position,
    lines: Vec<Line>,
    /// For each cell in reading order, which of `lines` pass through it.
    through: Vec<Vec<usize>>,
    /// How many lines without an enemy stone hold 0, 1, ... 6 of a side's stones.
    census: PerSide<[usize; 7]>,
}

impl Table {
    /// Lists the board's lines, and counts the stones onto them.
    pub(crate) fn new(position: &Position) -> Table {
        let size = position.size();
        let connect = position.variant().connect() as isize;
        let mut lines = Vec::new();
        let mut through = vec![Vec::new(); size.area()];
        for first in size.points() {
            for direction in Direction::ALL {
                let at = |steps| size.step(first, direction, steps);
                let Some(points) = (0..connect).map(at).collect::<Option<Vec<_>>>() else {
                    continue;
                };
                points.iter().for_each(|&point| through[size.index(point)].push(lines.len()));
                let beyond = [at(-1), at(connect)];
                lines.push(Line { points, beyond, count: PerSide::default() });
            }
        }
        let census = PerSide::from_fn(|_| [lines.len(), 0, 0, 0, 0, 0, 0]);
        let mut table = Table { position: position.clone(), lines, through, census };
        position.stones().for_each(|(point, side)| table.recount(point, side, 1));
        table
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Plays the mover's stone.
    pub(crate) fn place(&mut self, point: Point) {
        self.recount(point, self.position.to_move(), 1);
        self.position.place(point);
    }

    /// Undoes [`place`](Table::place).
    pub(crate) fn take_back(&mut self, point: Point) {
        self.position.take_back(point);
        self.recount(point, self.position.to_move(), -1);
    }

    /// Hands over the turn. A second pass undoes the first.
    pub(crate) fn pass(&mut self) {
        self.position.set_to_move(self.position.to_move().opponent());
    }

    fn recount(&mut self, point: Point, side: Side, change: isize) {
        for &line in &self.through[self.position.size().index(point)] {
            let count = &mut self.lines[line].count;
            let before = count[side];
            let enemies = count[side.opponent()];
            count[side] = before.wrapping_add_signed(change);
            if enemies == 0 {
                self.census[side][before] -= 1;
                self.census[side][count[side]] += 1;
            }
            // A side's first stone kills the line for the opponent; taking it back revives it.
            if before == 0 {
                self.census[side.opponent()][enemies] -= 1;
            } else if count[side] == 0 {
                self.census[side.opponent()][enemies] += 1;
            }
        }
    }

    /// Whether `side` would win by filling this line.
    pub(crate) fn is_live(&self, line: &Line, side: Side) -> bool {
        let rule = self.position.rule();
        let ends = || line.beyond.map(|end| self.position.stone(end?));
        let too_long = || !rule.overline_wins(side) && ends().contains(&Some(side));
        let closed = || rule.closed_row_is_spoilt() && ends() == [Some(side.opponent()); 2];
        line.count[side.opponent()] == 0 && !too_long() && !closed()
    }

    /// The lines through `point` on which `side` can still win.
    pub(crate) fn live_lines(&self, point: Point, side: Side) -> impl Iterator<Item = &Line> {
        let through = self.through[self.position.size().index(point)].iter();
        through.map(|&line| &self.lines[line]).filter(move |line| self.is_live(line, side))
    }

    /// The weight of a live line that holds `count` stones.
    pub(crate) fn weight(&self, count: usize) -> i32 {
        if count + 1 == self.position.variant().connect() { WINNING } else { WEIGHTS[count] }
    }

    /// What the empty `point` is worth to `side`, fouls aside.
    pub(crate) fn score(&self, point: Point, side: Side) -> i32 {
        self.live_lines(point, side).map(|line| self.weight(line.count[side])).sum()
    }

    /// `side` needs at least this many more stones to win. `None` if it has no line left.
    pub(crate) fn stones_lacking(&self, side: Side) -> Option<usize> {
        let fullest = self.census[side].iter().rposition(|&lines| lines > 0)?;
        // A full line that has not ended the game is one that the rule does not allow.
        Some((self.position.variant().connect() - fullest).max(1))
    }

    /// Whether `side` can win with its next stone.
    pub(crate) fn can_win_now(&self, side: Side) -> bool {
        let one_short = self.position.variant().connect() - 1;
        self.census[side][one_short] > 0
            && self.lines.iter().any(|l| l.count[side] == one_short && self.is_live(l, side))
    }
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Rule, Size, Variant};

    use super::*;

    #[test]
    fn counts_follow_the_stones_as_they_come_and_go() {
        let mut rng = fastrand::Rng::with_seed(1);
        let size = Size::new(7, 6).unwrap();
        let mut table = Table::new(&Position::new(Variant::new(Rule::Freestyle, size, 4).unwrap()));
        let mut played = Vec::new();
        for _ in 0..500 {
            match rng.choice(table.position.empty_points().collect::<Vec<_>>()) {
                Some(point) if played.is_empty() || rng.u8(0..5) < 3 => {
                    table.place(point);
                    played.push(point);
                }
                _ => table.take_back(played.pop().unwrap()),
            }
            let mut census = PerSide::<[usize; 7]>::default();
            for line in &table.lines {
                let stones = || line.points.iter().filter_map(|&p| table.position.stone(p));
                let count = PerSide::from_fn(|side| stones().filter(|&s| s == side).count());
                assert_eq!(line.count, count);
                for side in Side::BOTH {
                    census[side][count[side]] += usize::from(count[side.opponent()] == 0);
                }
            }
            assert_eq!(table.census, census);
        }
    }
}
