//! The classic players, tested through their public API.

mod every_player;
mod experience;
mod experience_twin;
mod minimax;
mod trace;
mod weights;
mod wintable;

use fastrand::Rng;
use narabe_classic::Level;
use narabe_rules::{Game, Point, Position, Rule, Side, Size, Variant, parse_points};

fn never() -> bool {
    false
}

fn level(number: u32) -> Level {
    Level::new(number).unwrap()
}

fn points(names: &str) -> Vec<Point> {
    parse_points(names).unwrap()
}

fn point(name: &str) -> Point {
    points(name)[0]
}

fn variant(rule: Rule, width: usize, height: usize, connect: usize) -> Variant {
    Variant::new(rule, Size::new(width, height).unwrap(), connect).unwrap()
}

/// These stones, with Black to move.
fn set_up(variant: Variant, black: &str, white: &str) -> Position {
    Position::with_stones(variant, &points(black), &points(white), Some(Side::Black)).unwrap()
}

/// A drawing in the middle of 15×15, with X to move, and its stars.
fn drawn(rule: Rule, drawing: &str) -> (Position, Vec<Point>) {
    Position::drawn_on(Variant::usual(rule), drawing).unwrap()
}

fn is_over(position: &Position) -> bool {
    Game::from_position(position.clone()).map_or(true, |game| game.outcome().is_some())
}

/// Any rule and row length, on a board whose sides are at most `longest`.
fn any_variant(rng: &mut Rng, longest: usize) -> Variant {
    loop {
        let size = Size::new(rng.usize(3..=longest), rng.usize(3..=longest)).unwrap();
        if let Ok(variant) = Variant::new(*rng.choice(Rule::ALL).unwrap(), size, rng.usize(3..=6)) {
            return variant;
        }
    }
}

/// An unfinished position with up to `most` stones, often more of one colour.
fn any_position(rng: &mut Rng, variant: Variant, most: usize) -> Position {
    let mut position = Position::new(variant);
    let mut cells: Vec<Point> = variant.size().points().collect();
    rng.shuffle(&mut cells);
    let share_of_black = rng.u8(2..=8);
    for &cell in &cells[..rng.usize(0..=most.min(cells.len() - 1))] {
        let side = if rng.u8(0..10) < share_of_black { Side::Black } else { Side::White };
        position.set(cell, Some(side)).unwrap();
        if position.wins(cell, side) {
            position.set(cell, None).unwrap();
        }
    }
    position.set_to_move(Side::BOTH[rng.usize(0..2)]);
    position
}

fn with_stone(position: &Position, point: Point, side: Side) -> Position {
    let mut next = position.clone();
    next.set(point, Some(side)).unwrap();
    next
}

fn wins_of(position: &Position, side: Side) -> Vec<Point> {
    position.empty_points().filter(|&point| position.wins(point, side)).collect()
}
