//! Puzzles in tab-separated files.

use std::collections::HashMap;
use std::path::Path;

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Point, Position, Side, parse_points};

pub(crate) struct ListedPuzzle {
    pub(crate) id: String,
    pub(crate) position: Position,
    pub(crate) method: ProofMethod,
    /// One winning move, or `None` where there is no win.
    pub(crate) first_move: Option<Point>,
}

/// Reads a file whose header names the columns `id`, `rule`, `black`, `white` and `to_move`, and
/// for wins also `kind` (`vcf` or `vct`) and `first_move`.
pub(crate) fn read(path: &Path) -> std::io::Result<Vec<ListedPuzzle>> {
    let text = std::fs::read_to_string(path)?;
    let mut rows = text.lines().map(|line| line.split('\t'));
    let header: Vec<&str> = rows.next().into_iter().flatten().collect();
    let puzzles = rows.map(|row| {
        let row: HashMap<&str, &str> = header.iter().copied().zip(row).collect();
        let points =
            |column| row.get(column).map_or(Vec::new(), |text| parse_points(text).unwrap());
        let to_move = if row["to_move"] == "black" { Side::Black } else { Side::White };
        let variant = row["rule"].parse().unwrap();
        let position =
            Position::with_stones(variant, &points("black"), &points("white"), Some(to_move));
        ListedPuzzle {
            id: row["id"].to_owned(),
            position: position.unwrap(),
            method: if row.get("kind") == Some(&"vct") {
                ProofMethod::Threats
            } else {
                ProofMethod::Fours
            },
            first_move: points("first_move").pop(),
        }
    });
    Ok(puzzles.collect())
}
