//! The score grid: which rules fire on each cell for each side, and what they add up to.

use narabe_rules::{Direction, PerSide, Point, Position, Side};

use super::cell_set::CellSet;
use super::shape::Shape;
use super::view::{Reader, Surroundings, View};
use super::{Explanation, RuleOfThumb, Term, Weights};
use crate::{Cell, Level};

/// The four lines through a cell.
#[derive(Clone, Copy)]
struct Entry {
    point: Point,
    seen: [Surroundings; 4],
    views: [PerSide<View>; 4],
}

impl Entry {
    fn views(&self, side: Side) -> [View; 4] {
        self.views.map(|views| views[side])
    }

    fn strongest(&self, side: Side) -> Shape {
        self.views.iter().fold(Shape::Nothing, |best, views| best.max(views[side].shape))
    }

    fn is_forcing(&self) -> bool {
        self.strongest(Side::Black).max(self.strongest(Side::White)) >= Shape::OpenThree
    }
}

/// The strongest shape that each side would make on an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prospect {
    pub(super) point: Point,
    pub(super) own: Shape,
    pub(super) theirs: Shape,
}

/// An empty cell, with all rules applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScoredCell {
    pub(super) cell: Cell,
    /// What the edge costs each side here.
    pub(super) for_edge: i32,
}

/// A position with its scores. It lives for one call, so nothing on it can go stale.
pub(super) struct ScoreGrid<'a> {
    position: Position,
    level: Level,
    weights: &'a Weights,
    reader: Reader,
    /// For each cell in reading order. An occupied cell's entry is out of date.
    entries: Vec<Entry>,
    /// How far a step along each line moves in `entries`.
    strides: [isize; 4],
    /// The empty cells on which either side would make an open three or better, fouls aside.
    forcing: CellSet,
}

impl<'a> ScoreGrid<'a> {
    pub(super) fn new(position: &Position, level: Level, weights: &'a Weights) -> ScoreGrid<'a> {
        let size = position.size();
        let mut reader = Reader::new(position.variant(), level == Level::MIN);
        let mut forcing = CellSet::default();
        let entry = |point| {
            let seen = Direction::ALL.map(|line| Surroundings::read(position, point, line));
            let entry = Entry { point, seen, views: seen.map(|seen| reader.views(seen)) };
            forcing.set(size.index(point), position.is_empty(point) && entry.is_forcing());
            entry
        };
        let entries = size.points().map(entry).collect();
        let strides = Direction::ALL.map(|line| {
            let next = size.step(size.centre(), line, 1).expect("the centre is off the edge");
            size.index(next) as isize - size.index(size.centre()) as isize
        });
        ScoreGrid { position: position.clone(), level, weights, reader, entries, strides, forcing }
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
        let (mover, forcing) = (self.position.to_move(), self.forcing);
        self.position.place(point);
        self.forcing.set(self.position.size().index(point), false);
        self.toggle::<true>(point, mover);
        let seen = look(self);
        self.toggle::<false>(point, mover);
        self.forcing = forcing;
        self.position.take_back(point);
        seen
    }

    /// Shows a stone to the empty cells around it, or hides it from them again.
    fn toggle<const SHOWS: bool>(&mut self, point: Point, side: Side) {
        let index = self.position.size().index(point);
        for (line, seen) in self.entries[index].seen.into_iter().enumerate() {
            for steps in seen.empty_cells() {
                let near = index.wrapping_add_signed(steps * self.strides[line]);
                let entry = &mut self.entries[near];
                entry.seen[line] = entry.seen[line].toggled(-steps, side);
                let views = self.reader.views(entry.seen[line]);
                let before = std::mem::replace(&mut entry.views[line], views);
                if SHOWS && Side::BOTH.iter().any(|&side| before[side].shape != views[side].shape) {
                    self.forcing.set(near, entry.is_forcing());
                }
            }
        }
    }

    /// The cells on which the mover's stone leaves the opponent unable to make `shape` on any of
    /// `threats`, forbidden or not.
    pub(super) fn stoppers(&mut self, threats: &[Point], shape: Shape) -> CellSet {
        let mover = self.position.to_move();
        let opponent = mover.opponent();
        let mut so_far: Option<CellSet> = None;
        for &threat in threats {
            let is_in_play = |index| so_far.as_ref().is_none_or(|cells| cells.contains(index));
            let index = self.position.size().index(threat);
            let mut cells = CellSet::default();
            cells.set(index, is_in_play(index));
            for line in 0..4 {
                let mut entry = self.entries[index];
                for steps in entry.seen[line].empty_cells() {
                    let near = index.wrapping_add_signed(steps * self.strides[line]);
                    if is_in_play(near) {
                        entry.views[line] =
                            self.reader.views(entry.seen[line].toggled(steps, mover));
                        let is_stopped = entry.strongest(opponent) < shape
                            || self.makes_a_foul_of(self.entries[near].point, threat);
                        cells.set(near, is_stopped);
                    }
                }
            }
            so_far = Some(cells);
        }
        so_far.unwrap_or_default()
    }

    /// Whether the mover's stone on `point` forbids `threat` to the opponent.
    fn makes_a_foul_of(&mut self, point: Point, threat: Point) -> bool {
        let opponent = self.position.to_move().opponent();
        if !self.may_be_forbidden(threat, opponent) {
            return false;
        }
        self.position.place(point);
        let is_forbidden = self.position.foul(threat, opponent).is_some();
        self.position.take_back(point);
        is_forbidden
    }

    /// The cells on which a side might make an open three or better, in reading order.
    pub(super) fn prospects(&self) -> Vec<Prospect> {
        let mover = self.position.to_move();
        let mut prospects = Vec::with_capacity(32);
        self.forcing.for_each(|index| {
            let point = self.entries[index].point;
            let (own, theirs) = (self.shape(point, mover), self.shape(point, mover.opponent()));
            prospects.push(Prospect { point, own, theirs });
        });
        prospects
    }

    /// Those of `cells` that the mover may play, in reading order.
    pub(super) fn playable(&self, cells: &CellSet) -> Vec<Point> {
        let mut points = Vec::new();
        cells.for_each(|index| points.push(self.entries[index].point));
        points.retain(|&point| self.is_legal(point));
        points
    }

    /// Every cell that the mover may play, in reading order.
    pub(super) fn legal_points(&self) -> Vec<Point> {
        self.position.empty_points().filter(|&point| self.is_legal(point)).collect()
    }

    pub(super) fn is_legal(&self, point: Point) -> bool {
        !self.is_forbidden(point, self.position.to_move())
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

    /// The scores of the empty `point`.
    pub(super) fn scored(&self, point: Point) -> ScoredCell {
        let mover = self.position.to_move();
        let (own, attack) = self.worth(point, mover);
        let (theirs, defence) = self.worth(point, mover.opponent());
        let for_edge = self.points([self.edge_rule(point, own.max(theirs))]);
        let cell = Cell { point, attack: attack + for_edge, defence: defence + for_edge };
        ScoredCell { cell, for_edge }
    }

    /// The strongest shape that `side` makes on `point`, and its points apart from the edge.
    fn worth(&self, point: Point, side: Side) -> (Shape, i32) {
        let views = self.entry(point).views(side);
        let for_neighbours = self.points(neighbour_rules(views));
        match self.shape(point, side) {
            Shape::Nothing => (Shape::Nothing, for_neighbours),
            shape => (shape, for_neighbours + self.points(self.shape_rules(views))),
        }
    }

    /// The strongest shape that `side` can make on the empty `point`.
    pub(super) fn shape(&self, point: Point, side: Side) -> Shape {
        let shape = self.entry(point).strongest(side);
        if shape != Shape::Nothing && self.shapes_count(point, side) {
            shape
        } else {
            Shape::Nothing
        }
    }

    /// From level 2, a side gets nothing for shapes that it is forbidden to make.
    fn shapes_count(&self, point: Point, side: Side) -> bool {
        self.is_bare() || !self.is_forbidden(point, side)
    }

    /// A foul can hang on stones far away, so the referee is asked each time.
    fn is_forbidden(&self, point: Point, side: Side) -> bool {
        self.may_be_forbidden(point, side) && self.position.foul(point, side).is_some()
    }

    /// A foul takes two more stones on each of two lines, or four on one.
    fn may_be_forbidden(&self, point: Point, side: Side) -> bool {
        let pairs = || self.entry(point).views.iter().map(|it| it[side].company / 2).sum::<u8>();
        self.position.rule().restricts(side) && pairs() >= 2
    }

    /// From level 2, the edge costs nothing where either side could make a forcing threat.
    fn edge_rule(&self, point: Point, strongest: Shape) -> (RuleOfThumb, u8) {
        let size = self.position.size();
        let on_edge = [0, size.width() - 1].contains(&point.column())
            || [0, size.height() - 1].contains(&point.row());
        let let_off = !self.is_bare() && strongest >= Shape::OpenThree;
        (RuleOfThumb::Edge, u8::from(on_edge && !let_off))
    }

    fn entry(&self, point: Point) -> &Entry {
        &self.entries[self.position.size().index(point)]
    }

    /// The rules that fire on the empty `point`.
    pub(super) fn explain(&self, point: Point) -> Explanation {
        let strongest = self.shape(point, Side::Black).max(self.shape(point, Side::White));
        let reasons = |side| {
            let views = self.entry(point).views(side);
            let shapes = self.shapes_count(point, side).then(|| self.shape_rules(views));
            (shapes.into_iter().flatten())
                .chain(neighbour_rules(views))
                .chain([self.edge_rule(point, strongest)])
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

    fn survey(grid: &ScoreGrid<'_>) -> (Vec<ScoredCell>, Vec<Prospect>) {
        (grid.position.empty_points().map(|point| grid.scored(point)).collect(), grid.prospects())
    }

    /// The slow twin of `stoppers` makes each move, and looks.
    fn check_stoppers(grid: &mut ScoreGrid<'_>) {
        let opponent = grid.position.to_move().opponent();
        let prospects = grid.prospects();
        let threats = prospects.iter().filter(|it| it.theirs == Shape::OpenFour).map(|it| it.point);
        let threats = Vec::from_iter(threats.take(2));
        if threats.is_empty() || grid.position.rule().restricts(opponent) {
            return;
        }
        let stoppers = grid.stoppers(&threats, Shape::OpenFour);
        for point in Vec::from_iter(grid.position.empty_points()) {
            let stops = grid.with_move(point, |grid| {
                threats.iter().all(|&it| it == point || grid.shape(it, opponent) < Shape::OpenFour)
            });
            assert_eq!(stoppers.contains(grid.position.size().index(point)), stops, "{point}");
        }
    }

    fn play_on(grid: &mut ScoreGrid<'_>, moves: &[Point]) {
        let fresh = survey(&ScoreGrid::new(&grid.position, grid.level, grid.weights));
        assert_eq!(survey(grid), fresh, "{:?}", grid.position);
        check_stoppers(grid);
        if let Some((&first, rest)) = moves.split_first() {
            grid.with_move(first, |grid| play_on(grid, rest));
            assert_eq!(survey(grid), fresh, "{first} left a trace");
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
