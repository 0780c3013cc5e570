//! The score grid: which rules fire on each cell for each side, and what they add up to.

use narabe_rules::{Direction, PerSide, Point, Position, Side};

use super::shape::{Shape, Strip};
use super::{Explanation, RuleOfThumb, Term, Weights};
use crate::{Cell, Level};

/// What one side sees along one line through a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct View {
    shape: Shape,
    /// These three count the line's two directions.
    enemy_near: u8,
    own_near: u8,
    own_adjacent: u8,
    company: u8,
}

/// What one side sees along all four lines through a cell, and the sums that follow from that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Entry {
    views: [View; 4],
    for_neighbours: i32,
    for_shapes: i32,
    strongest: Shape,
    /// Whether there are enough own stones around for a foul.
    crowded: bool,
}

/// An empty cell, with all rules applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScoredCell {
    pub(super) cell: Cell,
    /// Whether the mover may play here.
    legal: bool,
    /// The strongest shape that the mover would make here.
    pub(super) own: Shape,
    /// The strongest shape that the opponent would make here.
    pub(super) theirs: Shape,
    /// What the edge costs each side here.
    pub(super) for_edge: i32,
}

impl ScoredCell {
    /// The scores, if the mover may play here.
    pub(super) fn playable(&self) -> Option<Cell> {
        self.legal.then_some(self.cell)
    }
}

/// A position with its scores. It lives for one call, so nothing on it can go stale.
pub(super) struct ScoreGrid<'a> {
    position: Position,
    level: Level,
    weights: &'a Weights,
    /// For each cell in reading order. An occupied cell's entries are out of date, and unused.
    entries: Vec<PerSide<Entry>>,
    /// The entries that trial stones have overwritten, to be put back.
    overwritten: Vec<(usize, PerSide<Entry>)>,
}

impl<'a> ScoreGrid<'a> {
    pub(super) fn new(position: &Position, level: Level, weights: &'a Weights) -> ScoreGrid<'a> {
        let entries = vec![PerSide::default(); position.size().area()];
        let mut grid = ScoreGrid {
            position: position.clone(),
            level,
            weights,
            entries,
            overwritten: Vec::new(),
        };
        position.empty_points().for_each(|point| grid.look_along(point, &Direction::ALL));
        grid
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// Whether this is the bare method of level 1.
    pub(super) fn is_bare(&self) -> bool {
        self.level == Level::MIN
    }

    /// Tries the mover's stone on `point`. It changes only what is seen along its own four lines.
    pub(super) fn with_move<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        let size = self.position.size();
        let reach = self.position.variant().connect() as isize;
        let kept = self.overwritten.len();
        self.position.place(point);
        for line in Direction::ALL {
            for near in (-reach..=reach).filter_map(|steps| size.step(point, line, steps)) {
                if self.position.is_empty(near) {
                    self.overwritten.push((size.index(near), self.entries[size.index(near)]));
                    self.look_along(near, &[line]);
                }
            }
        }
        let seen = look(self);
        for (index, entry) in self.overwritten.drain(kept..) {
            self.entries[index] = entry;
        }
        self.position.take_back(point);
        seen
    }

    /// Reads these lines through `point` for both sides, and adds up the cell's points again.
    fn look_along(&mut self, point: Point, lines: &[Direction]) {
        let index = self.position.size().index(point);
        let mut views = PerSide::from_fn(|side| self.entries[index][side].views);
        for &line in lines {
            let strip = Strip::read(&self.position, point, Side::Black, line);
            views[Side::Black][line as usize] = self.view(strip);
            views[Side::White][line as usize] =
                self.view(strip.turned_to(Side::White, self.position.rule()));
        }
        self.entries[index] = PerSide::from_fn(|side| self.add_up(views[side]));
    }

    fn view(&self, strip: Strip) -> View {
        let near = self.position.variant().connect() - 1;
        View {
            shape: if self.is_bare() { strip.bare_shape() } else { strip.shape() },
            enemy_near: strip.enemy_within(near),
            own_near: strip.own_within(near),
            own_adjacent: strip.own_within(1),
            company: strip.company(),
        }
    }

    fn add_up(&self, views: [View; 4]) -> Entry {
        let strongest = views.iter().fold(Shape::Nothing, |best, view| best.max(view.shape));
        let for_shapes = match strongest {
            Shape::Nothing => 0,
            _ => self.points(self.shape_rules(views)),
        };
        // A foul takes two more stones on each of two lines, or four on one.
        let crowded = views.iter().map(|view| view.company / 2).sum::<u8>() >= 2;
        let for_neighbours = self.points(neighbour_rules(views));
        Entry { views, for_neighbours, for_shapes, strongest, crowded }
    }

    fn points(&self, fired: impl IntoIterator<Item = (RuleOfThumb, u8)>) -> i32 {
        let points = |(rule, times)| self.weights.get(rule, self.level) * i32::from(times);
        fired.into_iter().map(points).sum()
    }

    /// How often each rule about rows and forks fires.
    fn shape_rules(&self, views: [View; 4]) -> [(RuleOfThumb, u8); 8] {
        let lines = |shape| views.iter().filter(|view| view.shape == shape).count() as u8;
        let open_threes = lines(Shape::OpenThree);
        let blocked_fours = lines(Shape::BlockedFour) + lines(Shape::TwoFours);
        let fours = blocked_fours + lines(Shape::TwoFours) + lines(Shape::OpenFour);
        let fork = |is_made: bool| u8::from(is_made && !self.is_bare());
        [
            (RuleOfThumb::Win, lines(Shape::Win)),
            (RuleOfThumb::FourFour, fork(fours >= 2)),
            (RuleOfThumb::FourThree, fork(fours == 1 && open_threes >= 1)),
            (RuleOfThumb::ThreeThree, fork(fours == 0 && open_threes >= 2)),
            (RuleOfThumb::OpenFour, lines(Shape::OpenFour)),
            (RuleOfThumb::BlockedFour, blocked_fours),
            (RuleOfThumb::OpenThree, open_threes),
            (RuleOfThumb::BlockedThree, lines(Shape::BlockedThree)),
        ]
    }

    /// Every empty cell, in reading order.
    pub(super) fn survey(&self) -> Vec<ScoredCell> {
        let mut cells = Vec::with_capacity(self.entries.len());
        self.position.empty_points().for_each(|point| cells.push(self.scored(point)));
        cells
    }

    fn scored(&self, point: Point) -> ScoredCell {
        let mover = self.position.to_move();
        let (own, attack) = self.worth(point, mover);
        let (theirs, defence) = self.worth(point, mover.opponent());
        let for_edge = self.points([self.edge_rule(point, own.max(theirs))]);
        let cell = Cell { point, attack: attack + for_edge, defence: defence + for_edge };
        ScoredCell { cell, legal: !self.is_forbidden(point, mover), own, theirs, for_edge }
    }

    /// The strongest shape that `side` makes on `point`, and its points apart from the edge.
    fn worth(&self, point: Point, side: Side) -> (Shape, i32) {
        let entry = self.entry(point, side);
        match self.shapes_count(point, side) {
            true => (entry.strongest, entry.for_neighbours + entry.for_shapes),
            false => (Shape::Nothing, entry.for_neighbours),
        }
    }

    /// The strongest shape that `side` can make on the empty `point`.
    pub(super) fn shape(&self, point: Point, side: Side) -> Shape {
        self.worth(point, side).0
    }

    /// From level 2, a side gets nothing for shapes that it is forbidden to make.
    fn shapes_count(&self, point: Point, side: Side) -> bool {
        self.is_bare() || !self.is_forbidden(point, side)
    }

    /// A foul can hang on stones far away, so the referee is asked each time.
    fn is_forbidden(&self, point: Point, side: Side) -> bool {
        self.entry(point, side).crowded && self.position.foul(point, side).is_some()
    }

    /// From level 2, the edge costs nothing where either side could make a forcing threat.
    fn edge_rule(&self, point: Point, strongest: Shape) -> (RuleOfThumb, u8) {
        let size = self.position.size();
        let on_edge = [0, size.width() - 1].contains(&point.column())
            || [0, size.height() - 1].contains(&point.row());
        let let_off = !self.is_bare() && strongest >= Shape::OpenThree;
        (RuleOfThumb::Edge, u8::from(on_edge && !let_off))
    }

    fn entry(&self, point: Point, side: Side) -> &Entry {
        &self.entries[self.position.size().index(point)][side]
    }

    /// The rules that fire on the empty `point`.
    pub(super) fn explain(&self, point: Point) -> Explanation {
        let ScoredCell { own, theirs, .. } = self.scored(point);
        let reasons = |side| {
            let views = self.entry(point, side).views;
            let shapes = self.shapes_count(point, side).then(|| self.shape_rules(views));
            (shapes.into_iter().flatten())
                .chain(neighbour_rules(views))
                .chain([self.edge_rule(point, own.max(theirs))])
                .filter(|&(_, times)| times > 0)
                .map(|(rule, times)| Term {
                    rule,
                    times: times.into(),
                    points: self.points([(rule, times)]),
                })
                .collect()
        };
        let mover = self.position.to_move();
        Explanation { point, attack: reasons(mover), defence: reasons(mover.opponent()) }
    }
}

/// How often each rule about nearby stones fires.
fn neighbour_rules(views: [View; 4]) -> [(RuleOfThumb, u8); 3] {
    [
        (RuleOfThumb::OwnAdjacent, views.iter().map(|view| view.own_adjacent).sum()),
        (RuleOfThumb::OwnNear, views.iter().map(|view| view.own_near).sum()),
        (RuleOfThumb::EnemyNear, views.iter().map(|view| view.enemy_near).sum()),
    ]
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Rule, Size, Variant};

    use super::*;

    fn play_on(grid: &mut ScoreGrid<'_>, moves: &[Point]) {
        let fresh = ScoreGrid::new(&grid.position, grid.level, grid.weights).survey();
        assert_eq!(grid.survey(), fresh, "{:?}", grid.position);
        if let Some((&first, rest)) = moves.split_first() {
            grid.with_move(first, |grid| play_on(grid, rest));
            assert_eq!(grid.survey(), fresh, "{first} left a trace");
        }
    }

    #[test]
    fn trial_stones_keep_the_sheet_equal_to_a_fresh_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let size = Size::new(10, 8).unwrap();
        for (&rule, connect) in Rule::ALL.iter().flat_map(|rule| (3..=6).map(move |k| (rule, k))) {
            let Ok(variant) = Variant::new(rule, size, connect) else { continue };
            let mut moves: Vec<Point> = size.points().collect();
            rng.shuffle(&mut moves);
            let weights = Weights::default();
            play_on(&mut ScoreGrid::new(&Position::new(variant), Level::MAX, &weights), &moves);
        }
    }
}
