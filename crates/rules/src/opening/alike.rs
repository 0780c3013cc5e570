//! Which fifth moves are alike by symmetry.

use crate::{Point, Position};

/// A place relative to the centre of a symmetry, in half steps: that centre may lie between points.
type Offset = [isize; 2];

/// The eight turns and mirrorings of the grid about one centre (the dihedral group).
fn images([right, up]: Offset) -> [Offset; 8] {
    [
        [right, up],
        [-right, up],
        [right, -up],
        [-right, -up],
        [up, right],
        [-up, right],
        [up, -right],
        [-up, -right],
    ]
}

/// The turns and mirrorings about one centre that map each stone onto one of its own colour.
pub(super) struct StoneSymmetries {
    /// In half steps from `a1`.
    centre: Offset,
    /// For each of the [`images`], whether it is one of them.
    holds: [bool; 8],
}

impl StoneSymmetries {
    /// About the stones' own centre, wherever they lie on the board. A symmetry of the stones is
    /// also one of their bounding box, so no other centre is possible.
    pub(super) fn of(position: &Position) -> StoneSymmetries {
        let middle = |coordinate: fn(Point) -> usize| {
            let values = || position.stones().map(|(point, _)| coordinate(point));
            values().min().unwrap_or(0) + values().max().unwrap_or(0)
        };
        StoneSymmetries::about(position, [Point::column, Point::row].map(middle))
    }

    /// About the board's centre.
    pub(super) fn about_the_board(position: &Position) -> StoneSymmetries {
        let size = position.size();
        StoneSymmetries::about(position, [size.width() - 1, size.height() - 1])
    }

    fn about(position: &Position, centre: [usize; 2]) -> StoneSymmetries {
        let centre = centre.map(|half_steps| half_steps as isize);
        let stones = Vec::from_iter(position.stones().map(|(at, side)| (offset(at, centre), side)));
        let holds = std::array::from_fn(|index| {
            stones.iter().all(|&(stone, side)| stones.contains(&(images(stone)[index], side)))
        });
        StoneSymmetries { centre, holds }
    }

    /// Whether one of them takes one point to the other. A point is alike to itself.
    pub(super) fn alike(&self, one: Point, other: Point) -> bool {
        let wanted = offset(other, self.centre);
        let mut images = images(offset(one, self.centre)).into_iter().zip(self.holds);
        images.any(|(image, holds)| holds && image == wanted)
    }
}

fn offset(point: Point, [column, row]: Offset) -> Offset {
    [2 * point.column() as isize - column, 2 * point.row() as isize - row]
}

/// The points that can be offered together as fifth moves: the first of any that are alike.
///
/// Two are alike if a turn or mirroring that maps the stones onto themselves maps one onto the
/// other. Its axis or centre is the stones' own, and need not be the board's.
pub fn distinct_offers(position: &Position, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let symmetries = StoneSymmetries::of(position);
    let mut kept = Vec::new();
    for point in points {
        if !kept.iter().any(|&earlier| symmetries.alike(earlier, point)) {
            kept.push(point);
        }
    }
    kept
}
