//! A board seen as its windows: the stretches of points on which a winning row could stand.

use narabe_rules::{Direction, Move, PerSide, Point, Position, Rule, Side, Symmetry};

use crate::board::splitmix64;

/// A point's place in reading order.
pub(super) type PointIndex = usize;
/// The move that places no stone.
pub(super) const PASS: PointIndex = u16::MAX as PointIndex;
/// Counts of open windows, by the stones that they still need.
pub(super) type Needs<T> = [T; 8];

/// As many points in a line as make a winning row.
pub(super) struct RowWindow {
    pub(super) cells: Vec<PointIndex>,
    pub(super) direction: Direction,
    /// The points just past the ends, under the rules in which they can spoil the row.
    flanks: Vec<PointIndex>,
    inside: PerSide<u8>,
    beside: PerSide<u8>,
    /// The stones that each side needs here, or `None` once the window is dead to it.
    pub(super) need: PerSide<Option<u8>>,
    /// The side whose row a weak player fails to see here.
    overlooked: Option<Side>,
}

/// A position with its windows, kept up to date move by move.
pub(super) struct Grid {
    position: Position,
    points: Vec<Point>,
    stones: Vec<Option<Side>>,
    empties: usize,
    windows: Vec<RowWindow>,
    /// For each cell, the windows that hold it, and those that it flanks.
    holding: Vec<Vec<usize>>,
    flanked: Vec<Vec<usize>>,
    open: PerSide<Needs<u32>>,
    through: PerSide<Vec<Needs<u8>>>,
    /// Where each symmetry takes each cell, and the key of the position so turned.
    images: Vec<(Vec<PointIndex>, u64)>,
}

impl Grid {
    pub(super) fn new(position: &Position) -> Grid {
        let size = position.size();
        let connect = position.variant().connect() as isize;
        let points: Vec<Point> = size.points().collect();
        let image = |turn: Symmetry| points.iter().map(|&at| size.index(turn.apply(at))).collect();
        let mut grid = Grid {
            position: position.clone(),
            stones: vec![None; size.area()],
            empties: size.area(),
            windows: Vec::new(),
            holding: vec![Vec::new(); size.area()],
            flanked: vec![Vec::new(); size.area()],
            open: PerSide::default(),
            through: PerSide::from_fn(|_| vec![Needs::default(); size.area()]),
            images: Symmetry::all(size).map(|turn| (image(turn), 0)).collect(),
            points,
        };
        for (start, direction) in size.points().flat_map(|at| Direction::ALL.map(|d| (at, d))) {
            let cell = |steps| size.step(start, direction, steps).map(|point| size.index(point));
            if let Some(cells) = (0..connect).map(cell).collect() {
                let flanks = [-1, connect].into_iter().filter(|_| !grid.is_freestyle());
                grid.add_window(cells, flanks.filter_map(cell).collect(), direction);
            }
        }
        for (point, side) in position.stones() {
            grid.set(size.index(point), side, true);
        }
        grid
    }

    fn add_window(
        &mut self,
        cells: Vec<PointIndex>,
        flanks: Vec<PointIndex>,
        direction: Direction,
    ) {
        let index = self.windows.len();
        cells.iter().for_each(|&cell| self.holding[cell].push(index));
        flanks.iter().for_each(|&cell| self.flanked[cell].push(index));

        let window = RowWindow {
            cells,
            direction,
            flanks,
            inside: PerSide::default(),
            beside: PerSide::default(),
            need: PerSide::default(),
            overlooked: None,
        };
        self.windows.push(window);
        self.update_window(index);
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn to_move(&self) -> Side {
        self.position.to_move()
    }

    pub(super) fn connect(&self) -> usize {
        self.position.variant().connect()
    }

    /// In freestyle a stone never harms its owner, so points in no open window need no search.
    pub(super) fn is_freestyle(&self) -> bool {
        self.position.rule() == Rule::Freestyle
    }

    pub(super) fn empties(&self) -> usize {
        self.empties
    }

    pub(super) fn is_empty(&self, cell: PointIndex) -> bool {
        self.stones[cell].is_none()
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = PointIndex> {
        (0..self.stones.len()).filter(|&cell| self.is_empty(cell))
    }

    pub(super) fn turn(&self, cell: PointIndex) -> Move {
        self.points.get(cell).map_or(Move::Pass, |&point| point.into())
    }

    pub(super) fn windows(&self) -> &[RowWindow] {
        &self.windows
    }

    /// The indices of the windows that hold `cell`.
    pub(super) fn holding(&self, cell: PointIndex) -> &[usize] {
        &self.holding[cell]
    }

    pub(super) fn open(&self, side: Side) -> &Needs<u32> {
        &self.open[side]
    }

    pub(super) fn through(&self, side: Side, cell: PointIndex) -> &Needs<u8> {
        &self.through[side][cell]
    }

    /// The fewest stones that would give `side` a row.
    pub(super) fn fewest_needed(&self, side: Side) -> Option<usize> {
        self.open[side].iter().position(|&windows| windows > 0)
    }

    /// A key that is the same for all turns and mirrorings, and the symmetry that gave it.
    pub(super) fn key(&self) -> (u64, &[PointIndex]) {
        let (image, key) = self.images.iter().min_by_key(|image| image.1).expect("the identity");
        (key ^ splitmix64(u64::MAX - self.to_move() as u64), image)
    }

    /// Whether the side to move may play the empty `cell`.
    pub(super) fn is_legal(&self, cell: PointIndex) -> bool {
        let side = self.to_move();
        // Every foul takes two windows with two stones each, and few points have those.
        !self.position.rule().restricts(side)
            || self.unblocked(side, cell).filter(|window| window.inside[side] >= 2).count() < 2
            || self.position.foul(self.points[cell], side).is_none()
    }

    /// Whether `cell` is sure to stay legal for `side`, however the game goes on, given that the
    /// other side will have a stone on `enemy` by then.
    pub(super) fn stays_legal(
        &self,
        side: Side,
        cell: PointIndex,
        enemy: Option<PointIndex>,
    ) -> bool {
        let is_free =
            |window: &&RowWindow| enemy.is_none_or(|enemy| !window.cells.contains(&enemy));
        let free = self.unblocked(side, cell).filter(is_free);
        match self.position.rule() {
            rule if !rule.restricts(side) => true,
            // A three grows into a straight four, which fills two windows of one line.
            Rule::Omok => {
                let mut windows = [0; 4];
                free.for_each(|window| windows[window.direction as usize] += 1);
                windows.iter().filter(|&&count| count >= 2).count() < 2
            }
            _ => free.count() < 2,
        }
    }

    fn unblocked(&self, side: Side, cell: PointIndex) -> impl Iterator<Item = &RowWindow> {
        let windows = self.holding[cell].iter().map(|&index| &self.windows[index]);
        windows.filter(move |window| window.inside[side.opponent()] == 0)
    }

    /// A point that wins at once for `side`.
    pub(super) fn winning_cell(&self, side: Side) -> Option<PointIndex> {
        if self.open[side][1] == 0 {
            return None;
        }
        self.empty_cells().find(|&cell| self.through[side][cell][1] > 0)
    }

    /// If the side to move faces a row, the only points that can stop it. They may be fouls.
    pub(super) fn blocks(&self) -> Option<Vec<PointIndex>> {
        let enemy = self.to_move().opponent();
        let gap = self.winning_cell(enemy)?;
        let mut blocks = vec![gap];
        if self.position.rule().closed_row_is_spoilt() {
            let window = self.unblocked(enemy, gap).find(|window| window.need[enemy] == Some(1))?;
            blocks.extend(window.flanks.iter().filter(|&&cell| self.is_empty(cell)));
        }
        Some(blocks)
    }

    /// The moves to search, the most promising first: the blocks of a row if there is one, or else
    /// the points in open windows, and the rest where they can matter. They may be fouls.
    pub(super) fn candidates(&self) -> Vec<PointIndex> {
        self.blocks().unwrap_or_else(|| {
            let mut ranked = Vec::with_capacity(self.empties);
            ranked.extend(self.empty_cells().map(|cell| (-self.priority(cell), cell as u16)));
            ranked.sort_unstable();
            let alive = ranked.partition_point(|&(priority, _)| priority < 0);
            ranked.truncate(if self.is_freestyle() { alive.max(1) } else { usize::MAX });
            ranked.into_iter().map(|(_, cell)| PointIndex::from(cell)).collect()
        })
    }

    /// The move-ordering score: what a stone of the side to move would build and break on `cell`.
    pub(super) fn priority(&self, cell: PointIndex) -> i32 {
        const BY_NEED: Needs<i32> = [0, 4096, 81, 27, 9, 3, 1, 0];
        let worth = |side: Side| {
            let windows = &self.through[side][cell];
            let fork = if windows[2] >= 2 { 256 } else { 0 };
            fork + (1..7).map(|need| i32::from(windows[need]) * BY_NEED[need]).sum::<i32>()
        };
        5 * worth(self.to_move()) + 4 * worth(self.to_move().opponent())
    }

    /// Makes a move or a pass, calls `look`, and unmakes it.
    pub(super) fn after<T>(&mut self, cell: PointIndex, look: impl FnOnce(&mut Grid) -> T) -> T {
        self.play(cell);
        let seen = look(self);
        self.take_back(cell);
        seen
    }

    pub(super) fn play(&mut self, cell: PointIndex) {
        if cell == PASS {
            return self.position.set_to_move(self.to_move().opponent());
        }
        self.set(cell, self.to_move(), true);
        self.position.place(self.points[cell]);
    }

    pub(super) fn take_back(&mut self, cell: PointIndex) {
        if cell == PASS {
            return self.position.set_to_move(self.to_move().opponent());
        }
        self.position.take_back(self.points[cell]);
        self.set(cell, self.to_move(), false);
    }

    /// From now on, `side` seems to have no row to make in the windows that `missed` picks.
    pub(super) fn overlook(&mut self, side: Side, mut missed: impl FnMut(&RowWindow) -> bool) {
        for index in 0..self.windows.len() {
            if missed(&self.windows[index]) {
                self.windows[index].overlooked = Some(side);
                self.update_window(index);
            }
        }
    }

    fn set(&mut self, cell: PointIndex, side: Side, present: bool) {
        let change = if present { 1 } else { -1 };
        self.stones[cell] = present.then_some(side);
        self.empties = self.empties.wrapping_add_signed(-isize::from(change));
        for (image, key) in &mut self.images {
            *key ^= splitmix64(2 * image[cell] as u64 + side as u64);
        }
        for at in 0..self.holding[cell].len() {
            let index = self.holding[cell][at];
            let stones = &mut self.windows[index].inside[side];
            *stones = stones.wrapping_add_signed(change);
            self.update_window(index);
        }
        for at in 0..self.flanked[cell].len() {
            let index = self.flanked[cell][at];
            let stones = &mut self.windows[index].beside[side];
            *stones = stones.wrapping_add_signed(change);
            self.update_window(index);
        }
    }

    /// Brings a window's needs, and the counts that hold them, up to date.
    #[inline]
    fn update_window(&mut self, index: usize) {
        let rule = self.position.rule();
        let window = &mut self.windows[index];
        for side in Side::BOTH {
            let dead = window.inside[side.opponent()] > 0
                || window.beside[side] > 0 && !rule.overline_wins(side)
                || window.beside[side.opponent()] == 2 && rule.closed_row_is_spoilt()
                || window.overlooked == Some(side);
            let need = (!dead).then(|| window.cells.len() as u8 - window.inside[side]);
            let before = std::mem::replace(&mut window.need[side], need);
            if before == need {
                continue;
            }
            if let Some(before) = before.map(usize::from) {
                self.open[side][before] -= 1;
                window.cells.iter().for_each(|&cell| self.through[side][cell][before] -= 1);
            }
            if let Some(need) = need.map(usize::from) {
                self.open[side][need] += 1;
                window.cells.iter().for_each(|&cell| self.through[side][cell][need] += 1);
            }
        }
    }
}
