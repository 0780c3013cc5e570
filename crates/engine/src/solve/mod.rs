//! Proofs: wins by fours, wins by threats, and the exact value of small boards.
