//! The 26 openings of renju, by code and name.

use std::fmt;

use crate::{Game, Move, Phrase, Phrased, Point, Position, Side, Symmetry, Variant, phrase};

/// Columns to the right of the centre, and rows above it.
type Offset = [isize; 2];

/// One of the 26 ways to lay three stones at the centre. It displays as `D4 Kagetsu`.
#[derive(Clone, Copy, Debug)]
pub struct NamedOpening {
    code: &'static str,
    second: Offset,
    third: Offset,
    name: fn() -> Phrase,
}

const DIRECT: Offset = [0, 1];
const INDIRECT: Offset = [1, 1];

const fn named(
    code: &'static str,
    second: Offset,
    third: Offset,
    name: fn() -> Phrase,
) -> NamedOpening {
    NamedOpening { code, second, third, name }
}

const OPENINGS: [NamedOpening; 26] = [
    named("D1", DIRECT, [0, 2], || phrase!("named.d1", "Kansei")),
    named("D2", DIRECT, [1, 2], || phrase!("named.d2", "Keigetsu")),
    named("D3", DIRECT, [2, 2], || phrase!("named.d3", "Sosei")),
    named("D4", DIRECT, [1, 1], || phrase!("named.d4", "Kagetsu")),
    named("D5", DIRECT, [2, 1], || phrase!("named.d5", "Zangetsu")),
    named("D6", DIRECT, [1, 0], || phrase!("named.d6", "Ugetsu")),
    named("D7", DIRECT, [2, 0], || phrase!("named.d7", "Kinsei")),
    named("D8", DIRECT, [0, -1], || phrase!("named.d8", "Shogetsu")),
    named("D9", DIRECT, [1, -1], || phrase!("named.d9", "Kyugetsu")),
    named("D10", DIRECT, [2, -1], || phrase!("named.d10", "Shingetsu")),
    named("D11", DIRECT, [0, -2], || phrase!("named.d11", "Zuisei")),
    named("D12", DIRECT, [1, -2], || phrase!("named.d12", "Sangetsu")),
    named("D13", DIRECT, [2, -2], || phrase!("named.d13", "Yusei")),
    named("I1", INDIRECT, [2, 2], || phrase!("named.i1", "Chosei")),
    named("I2", INDIRECT, [2, 1], || phrase!("named.i2", "Kyogetsu")),
    named("I3", INDIRECT, [2, 0], || phrase!("named.i3", "Kosei")),
    named("I4", INDIRECT, [2, -1], || phrase!("named.i4", "Suigetsu")),
    named("I5", INDIRECT, [2, -2], || phrase!("named.i5", "Ryusei")),
    named("I6", INDIRECT, [1, 0], || phrase!("named.i6", "Ungetsu")),
    named("I7", INDIRECT, [1, -1], || phrase!("named.i7", "Hogetsu")),
    named("I8", INDIRECT, [1, -2], || phrase!("named.i8", "Rangetsu")),
    named("I9", INDIRECT, [0, -1], || phrase!("named.i9", "Gingetsu")),
    named("I10", INDIRECT, [0, -2], || phrase!("named.i10", "Myojo")),
    named("I11", INDIRECT, [-1, -1], || phrase!("named.i11", "Shagetsu")),
    named("I12", INDIRECT, [-1, -2], || phrase!("named.i12", "Meigetsu")),
    named("I13", INDIRECT, [-2, -2], || phrase!("named.i13", "Suisei")),
];

impl NamedOpening {
    /// The opening that a game has begun with, if its first three moves are one.
    pub fn of(game: &Game) -> Option<NamedOpening> {
        if game.start().stone_count() > 0 {
            return NamedOpening::on_the_board(game.start());
        }
        NamedOpening::of_moves(game.variant(), game.moves())
    }

    /// The same for moves from the empty board, in any orientation.
    pub fn of_moves(variant: Variant, moves: &[Move]) -> Option<NamedOpening> {
        let size = variant.size();
        let has_centre = size.width() % 2 == 1 && size.height() % 2 == 1;
        if variant.connect() != 5 || !has_centre {
            return None;
        }
        let &[Move::Place(first), Move::Place(second), Move::Place(third), ..] = moves else {
            return None;
        };
        // Black's two stones make the same position in either order.
        let centre = size.centre();
        let third = [[first, third], [third, first]].into_iter().find(|it| it[0] == centre)?[1];
        let offset = |point: Point| {
            [
                point.column() as isize - centre.column() as isize,
                point.row() as isize - centre.row() as isize,
            ]
        };
        Symmetry::all(size).find_map(|symmetry| {
            let image = [second, third].map(|point| offset(symmetry.apply(point)));
            OPENINGS.into_iter().find(|opening| [opening.second, opening.third] == image)
        })
    }

    /// The opening that a board of just three stones shows.
    pub fn on_the_board(position: &Position) -> Option<NamedOpening> {
        let stones_of = |side| {
            Vec::from_iter(position.stones().filter(|it| it.1 == side).map(|it| Move::Place(it.0)))
        };
        match (&stones_of(Side::Black)[..], &stones_of(Side::White)[..]) {
            (&[first, third], &[second]) => {
                NamedOpening::of_moves(position.variant(), &[first, second, third])
            }
            _ => None,
        }
    }

    /// The opening with this code.
    pub fn with_code(code: &str) -> Option<NamedOpening> {
        OPENINGS.into_iter().find(|opening| opening.code.eq_ignore_ascii_case(code))
    }

    /// `D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect.
    pub const fn code(self) -> &'static str {
        self.code
    }
}

impl PartialEq for NamedOpening {
    fn eq(&self, other: &NamedOpening) -> bool {
        self.code == other.code
    }
}

impl Eq for NamedOpening {}

/// The name alone.
impl Phrased for NamedOpening {
    fn phrase(&self) -> Phrase {
        (self.name)()
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.code, self.phrase()))
    }
}
