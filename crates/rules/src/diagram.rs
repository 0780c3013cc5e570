//! Positions drawn in text, for tests and examples that a player can read.

use std::fmt;

use crate::{Point, Position, Rule, Side, Size, Variant, VariantError};

/// Why a drawing is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DiagramError {
    #[error("row {row} of the drawing has {found} points where the first has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("row {row} of the drawing has {found:?}: draw with X, O, . and *")]
    Unknown { row: usize, found: char },
    #[error("the drawing is larger than the {0} board")]
    TooLarge(Size),
    #[error(transparent)]
    Variant(#[from] VariantError),
}

impl Position {
    /// Reads a drawing of a whole board: a row a line, `X` for Black, `O` for White, `.` for an
    /// empty point and `*` for an empty point of interest. Gives the position, with Black to move,
    /// and the starred points in reading order.
    pub fn drawn(
        rule: Rule,
        connect: usize,
        drawing: &str,
    ) -> Result<(Position, Vec<Point>), DiagramError> {
        let rows = rows_of(drawing);
        let size = Size::new(rows.first().map_or(0, Vec::len), rows.len())?;
        Position::drawn_on(Variant::new(rule, size, connect)?, drawing)
    }

    /// Reads a drawing as [`drawn`](Position::drawn) does, and lays it in the middle of a board.
    pub fn drawn_on(
        variant: Variant,
        drawing: &str,
    ) -> Result<(Position, Vec<Point>), DiagramError> {
        let rows = rows_of(drawing);
        let size = variant.size();
        let expected = rows.first().map_or(0, Vec::len);
        let left = size.width().saturating_sub(expected) / 2;
        let top = size.height().saturating_sub(rows.len()) / 2;
        let mut position = Position::new(variant);
        let mut stars = Vec::new();
        for (y, marks) in rows.iter().enumerate() {
            if marks.len() != expected {
                return Err(DiagramError::Ragged { row: y + 1, found: marks.len(), expected });
            }
            for (x, &mark) in marks.iter().enumerate() {
                let point = size.point(left + x, top + y).ok_or(DiagramError::TooLarge(size))?;
                match mark {
                    'X' => position.put(point, Some(Side::Black)),
                    'O' => position.put(point, Some(Side::White)),
                    '*' => stars.push(point),
                    '.' => {}
                    found => return Err(DiagramError::Unknown { row: y + 1, found }),
                }
            }
        }
        Ok((position, stars))
    }
}

fn rows_of(drawing: &str) -> Vec<Vec<char>> {
    let rows = drawing.lines().map(|line| line.chars().filter(|c| !c.is_whitespace()).collect());
    rows.filter(|row: &Vec<char>| !row.is_empty()).collect()
}

/// The drawing that [`Position::drawn`] reads, under a line that names the game and the turn.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} to move", self.variant(), self.to_move())?;
        for point in self.size().points() {
            f.write_str(if point.column() == 0 { "\n" } else { " " })?;
            f.write_str(match self.stone(point) {
                Some(Side::Black) => "X",
                Some(Side::White) => "O",
                None => ".",
            })?;
        }
        Ok(())
    }
}
