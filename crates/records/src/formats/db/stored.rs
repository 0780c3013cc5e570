//! A database's positions as the file has them, with no moves between them.

use narabe_rules::{Point, Position};

use crate::Record;

/// One position of a Yixin or Rapfi database.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredPosition {
    /// The stones, in the orientation of the file.
    pub position: Position,
    /// Its comment, which may be empty.
    pub comment: String,
    /// Its board labels.
    pub labels: Vec<(Point, String)>,
    /// What is said of the move that leads to it, such as `W7`, `L` or `D`.
    pub verdict: Option<String>,
    /// The chance of the side that has just moved, from 0 to 1.
    pub chance: Option<f64>,
}

impl Record {
    /// Every position of the database that this record was read from. Other records have none.
    pub fn stored_positions(&self) -> impl Iterator<Item = StoredPosition> {
        self.source.database.iter().flat_map(move |database| {
            let positions = &database.positions;
            positions.all().filter_map(move |(_, entry)| {
                let mut position = Position::new(self.variant());
                for (point, side) in entry.stones(positions.size) {
                    position.set(point, Some(side)).ok()?;
                }
                position.set_to_move(entry.side_to_move());
                Some(StoredPosition {
                    position,
                    comment: entry.comment(positions.encoding),
                    labels: entry.labels(positions.size, positions.encoding),
                    verdict: entry.letter(),
                    chance: entry.chance(),
                })
            })
        })
    }

    /// That database's whole file, unpacked.
    pub fn database_file(&self) -> Option<&[u8]> {
        Some(&self.source.database.as_ref()?.positions.bytes)
    }
}
