//! What one more stone would make along one line: the bare reading, and the mended one.

use narabe_rules::{Side, Variant};

/// What a stone on `*` makes along one line, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    #[default]
    Nothing,
    /// `OXX*..`, `O.XX*.O`, `X.X.*`: it can become a four, but not an open one.
    BlockedThree,
    /// `..XX*.`, `.X.X*.`: it can become an open four.
    OpenThree,
    /// `OXXX*.`, `XX.X*`: it threatens to win, and one stone stops it.
    BlockedFour,
    /// `X.X*X.X`: a fork on a single line.
    TwoFours,
    /// `.XXX*.`: it wins at either end.
    OpenFour,
    Win,
}

/// The bit of the cell itself. There is room on both sides for the longest row and the cell past it.
pub(super) const MIDDLE: usize = 7;

/// The cells around one cell on one line, a bit for each, as one side sees them once it has played
/// there. A cell that is off the board is in none of the three sets.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    own: u32,
    enemy: u32,
    empty: u32,
    connect: usize,
    overline_wins: bool,
    closed_row_is_spoilt: bool,
}

impl Strip {
    pub(super) fn new(own: u32, enemy: u32, empty: u32, variant: Variant, side: Side) -> Strip {
        Strip {
            own: own | 1 << MIDDLE,
            enemy,
            empty,
            connect: variant.connect(),
            overline_wins: variant.rule().overline_wins(side),
            closed_row_is_spoilt: variant.rule().closed_row_is_spoilt(),
        }
    }

    /// In how many of the line's two directions an own stone is among the next `reach` cells.
    pub(super) fn own_within(self, reach: usize) -> u8 {
        directions_with(self.own, reach)
    }

    /// The same for enemy stones.
    pub(super) fn enemy_within(self, reach: usize) -> u8 {
        directions_with(self.enemy, reach)
    }

    /// How many own stones there are besides the new one.
    pub(super) fn company(self) -> u8 {
        self.own.count_ones() as u8 - 1
    }

    /// Level 1: a row is the unbroken run, and it is open if the cells past both ends are empty.
    pub(super) fn bare_shape(self) -> Shape {
        let run = self.run();
        let open = ends(run) & self.empty == ends(run);
        match (self.connect as i32 - run.count_ones() as i32, open) {
            (..=0, _) if self.rows_lacking(0).next().is_some() => Shape::Win,
            (1, true) => Shape::OpenFour,
            (1, false) => Shape::BlockedFour,
            (2, true) => Shape::OpenThree,
            (2, false) => Shape::BlockedThree,
            _ => Shape::Nothing,
        }
    }

    /// From level 2: a shape is named for what it can become, so gaps and room both count.
    pub(super) fn shape(self) -> Shape {
        if usize::from(self.company()) + 3 < self.connect {
            return Shape::Nothing;
        }
        match self.rows().map(|row| (row & self.empty).count_ones()).min() {
            Some(0) => Shape::Win,
            Some(1) if self.is_open_four() => Shape::OpenFour,
            Some(1) if self.is_unstoppable() => Shape::TwoFours,
            Some(1) => Shape::BlockedFour,
            Some(2) if each(self.gaps(2)).any(|gap| self.with_own(gap).is_open_four()) => {
                Shape::OpenThree
            }
            Some(2) => Shape::BlockedThree,
            _ => Shape::Nothing,
        }
    }

    fn is_open_four(self) -> bool {
        self.run().count_ones() as usize == self.connect - 1 && self.is_unstoppable()
    }

    /// Whether there is a winning cell, and still one whichever of them the enemy takes.
    fn is_unstoppable(self) -> bool {
        let wins = self.gaps(1);
        wins != 0 && each(wins).all(|win| self.with_enemy(win).gaps(1) != 0)
    }

    /// The empty cells of the rows that lack just `stones` stones.
    fn gaps(self, stones: u32) -> u32 {
        self.rows_lacking(stones).fold(0, |gaps, row| gaps | row & self.empty)
    }

    fn rows_lacking(self, stones: u32) -> impl Iterator<Item = u32> {
        self.rows().filter(move |row| (row & self.empty).count_ones() == stones)
    }

    /// Every place for a winning row through the new stone.
    fn rows(self) -> impl Iterator<Item = u32> {
        let places = (0..self.connect).map(move |back| span(MIDDLE - back, self.connect));
        places.filter(move |&row| {
            let has_room = row & (self.own | self.empty) == row;
            let too_long = !self.overline_wins && ends(row) & self.own != 0;
            let closed = self.closed_row_is_spoilt && ends(row) & self.enemy == ends(row);
            has_room && !too_long && !closed
        })
    }

    /// The unbroken run through the new stone.
    fn run(self) -> u32 {
        let before = (self.own << (32 - MIDDLE)).leading_ones() as usize;
        span(MIDDLE - before, before + (self.own >> MIDDLE).trailing_ones() as usize)
    }

    fn with_own(self, cell: u32) -> Strip {
        Strip { own: self.own | cell, empty: self.empty & !cell, ..self }
    }

    fn with_enemy(self, cell: u32) -> Strip {
        Strip { enemy: self.enemy | cell, empty: self.empty & !cell, ..self }
    }
}

/// `length` cells in a row, from `first`.
fn span(first: usize, length: usize) -> u32 {
    ((1 << length) - 1) << first
}

/// The two cells just past the ends of a span.
fn ends(span: u32) -> u32 {
    (span << 1 | span >> 1) & !span
}

/// Each cell of a set.
fn each(cells: u32) -> impl Iterator<Item = u32> {
    (0..=2 * MIDDLE).map(|bit| 1 << bit).filter(move |cell| cells & cell != 0)
}

fn directions_with(stones: u32, reach: usize) -> u8 {
    let behind = span(MIDDLE - reach, reach);
    let ahead = span(MIDDLE + 1, reach);
    u8::from(stones & behind != 0) + u8::from(stones & ahead != 0)
}
