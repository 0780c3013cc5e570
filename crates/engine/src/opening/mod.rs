//! The engine under opening rules: balanced stones, the choice of sides, and fifth moves.
