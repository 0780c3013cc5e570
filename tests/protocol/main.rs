//! `pbrain-narabe`, driven through its pipes as managers drive it.
//!
//! Searches are limited by nodes, or not at all, so that no test depends on the machine's speed.

mod endurance;
mod fuzz;
mod gomocup;
mod limits;
mod manager;
mod yixin;
