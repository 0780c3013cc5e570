//! The program `pbrain-narabe`: the engine, speaking the Gomocup protocol.

fn main() {}
