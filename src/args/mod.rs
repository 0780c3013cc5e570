//! Flags and values that several commands share.

mod computer;
mod database;
mod duration;
mod files;
mod network;
mod position;
mod program;
mod record;
mod variant;

pub(crate) use computer::{ComputerArgs, read_weights};
pub(crate) use database::{DatabaseArgs, FilterArgs, home_database};
pub(crate) use duration::duration;
pub(crate) use files::{files_in, files_of, spare_database, spare_input};
pub(crate) use network::NetworkArgs;
pub(crate) use position::{PositionArgs, side};
pub(crate) use program::{
    OrProgram, ProgramSpec, find_program, outside_engines, set_option, split_options,
};
pub(crate) use record::{Chosen, RecordArgs, open_record};
pub(crate) use variant::VariantArgs;
