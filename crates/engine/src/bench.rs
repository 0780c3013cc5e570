//! The bench: a fixed amount of search, as a signature and as a measure of speed. It is here so
//! that the native program and the WebAssembly module run the same one.

use narabe_rules::{Game, Position, Rule, Variant, parse_moves};

use crate::{Engine, Network, Report, Request, Timer};

/// The depth at which the node count is the search's signature.
pub const DEPTH: u32 = 14;
const HASH_BYTES: usize = 8 << 20;

const POSITIONS: &[(Rule, &str, &str)] = &[
    (Rule::Freestyle, "15", "c3 e5 f3 d6"),
    (Rule::Freestyle, "15", "h8 h9 j10 i9 g9 i7 i8 j8 k7"),
    (Rule::Freestyle, "20", "q3 o5 r6 p7 n4"),
    (Rule::Standard, "15", "m12 k11 l9 j13 k13"),
    (Rule::Standard, "15", "h8 i9 h11 g9 h9 h10 j8 i8"),
    (Rule::Renju, "15", "h8 i9 j10 i7 i10 h10 j8"),
    (Rule::Renju, "15", "h8 h9 h10 i10 g8 i8 i9 j10"),
    (Rule::Caro, "15", "h8 i9 j8 i8 i7 g9"),
    (Rule::CaroOverlines, "19", "j10 k11 k9 i11 j11"),
    (Rule::Omok, "15", "h8 i7 g7 i9 i8 j8"),
];

/// Searches each of the bench's positions with a new engine, when the iterator is asked for it.
/// Each search gets a timer from `start_timer`.
pub fn searches<T: Timer>(
    depth: u32,
    threads: usize,
    network: Network,
    start_timer: impl Fn() -> T,
) -> impl Iterator<Item = (Variant, Report)> {
    let request = Request { depth: Some(depth), ..Request::default() };
    POSITIONS.iter().map(move |&(rule, size, moves)| {
        let position = position(rule, size, moves).expect("a test runs the bench");
        let mut engine = Engine::new(threads, HASH_BYTES).with_network(network.clone());
        (position.variant(), engine.think(&position, &request, &start_timer(), &mut |_| {}))
    })
}

fn position(rule: Rule, size: &str, moves: &str) -> Option<Position> {
    let mut game = Game::new(Variant::new(rule, size.parse().ok()?, 5).ok()?);
    parse_moves(moves).ok()?.into_iter().try_for_each(|turn| game.play(turn)).ok()?;
    Some(game.position().clone())
}
