//! The classic methods on show: minimax step by step, and experience's defects.

mod defects;
mod stepping;

pub use defects::{Defect, Scene};
pub use stepping::{Example, SearchSpec, Tracer};

use narabe_rules::{Game, Position, Rule, Side, Size, Variant, parse_points};

/// One of our own positions: freestyle on a square board, with Black to move.
fn set_up(side: usize, connect: usize, black: &str, white: &str) -> Game {
    let game = || {
        let variant = Variant::new(Rule::Freestyle, Size::new(side, side).ok()?, connect).ok()?;
        let (black, white) = (parse_points(black).ok()?, parse_points(white).ok()?);
        let start = Position::with_stones(variant, &black, &white, Some(Side::Black)).ok()?;
        Game::from_position(start).ok()
    };
    game().expect("the position is sound")
}
