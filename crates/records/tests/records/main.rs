//! The tests of the records, as one program.

mod common;
mod formats;
mod losses;
mod move_lists;
mod other_programs;
mod pictures;
mod piskvork;
mod properties;
mod samples;
mod sgf;
mod tree;
