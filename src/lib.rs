//! N-in-a-row against the computer, from tic-tac-toe to gomoku, renju and caro.

pub use narabe_rules::{Game, Move, Point, Position, Side, Variant};
