//! Lessons played on the board, and the terms that explanations use.
//!
//! A goal is a rule, not a list of points, so the referee and the solver judge each answer as it
//! comes. The positions are sparse enough for that to take a few milliseconds.

mod attempt;
mod course;
mod glossary;
mod goal;
mod judge;
mod lesson;
mod prover;
mod term;
#[cfg(test)]
mod tests;

use narabe_rules::{Game, Point, Position, Rule, Side, Size, Variant, parse_points};

pub use attempt::{Answer, Attempt};
pub use course::LESSONS;
pub use glossary::TERMS;
pub use goal::Choice;
pub use judge::{Ruling, Verdict};
pub use lesson::{Chapter, Lesson};
pub use term::Term;

/// Reads `black/white/points`, in which the points are a line of play or marks.
fn set_up(rule: Rule, length: usize, to_move: Side, text: &str) -> (Game, Vec<Point>) {
    let read = || {
        let mut parts = text.split('/');
        let mut next = || parse_points(parts.next().unwrap_or_default()).ok();
        let variant = Variant::new(rule, Size::new(length, length).ok()?, 5).ok()?;
        let position = Position::with_stones(variant, &next()?, &next()?, Some(to_move)).ok()?;
        Some((Game::from_position(position).ok()?, next()?))
    };
    read().expect("a test sets up every position")
}

fn play_line(game: &mut Game, line: &[Point]) {
    for &point in line {
        game.play_on(point).expect("a line is played on empty points");
    }
}
