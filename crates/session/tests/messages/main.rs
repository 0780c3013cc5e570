//! The messages, as any host would carry them: one thread, and a clock that the test turns.

mod analysis;
mod backup;
mod fuzz;
mod host;
mod imports;
mod lessons;
mod methods;
mod play;
mod puzzles;
mod refusals;
mod split;
mod studies;
mod study;
mod why;
