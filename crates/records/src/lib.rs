//! Game records: one game tree, and the file formats that players keep their games in.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! ```
//! use narabe_records::{ReadOptions, read};
//!
//! let file = b"(;GM[4]SZ[15]RU[Renju];B[hh](;W[ig]C[the diagonal opening])(;W[hg]))";
//! let record = read(file, &ReadOptions::default())?.into_first()?;
//! assert_eq!(record.children(record.main_line()[1]).count(), 2);
//! assert_eq!(record.game()?.moves()[1].to_string(), "i9");
//! assert!(record.to_sgf().contains("C[the diagonal opening]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod error;
mod file;
mod formats;
mod info;
mod library;
pub mod limits;
mod loss;
mod memory;
mod merge;
mod names;
mod notes;
mod opening;
pub mod picture;
mod properties;
mod read;
mod reduce;
mod replay;
mod source;
mod text;
mod tree;
mod unpack;
mod walk;
mod write;

pub use error::{Place, ReadError};
pub use file::{is_standard_input, same_file, write_atomically};
pub use formats::Format;
pub use formats::db::StoredPosition;
pub use formats::moves::{MoveList, read_moves};
pub use formats::puzzle_set::Goal;
pub use info::{Ending, GameResult};
pub use loss::Loss;
pub use merge::Merger;
pub use names::{NameFit, NameQuery, searchable};
pub use notes::{Mark, Notes};
pub use opening::{ColourChoice, RecordedOpening};
pub use read::{Collection, ReadOptions, check_length, read, read_each};
pub use replay::ReplayError;
pub use text::decode_text;
pub use tree::{Edit, NodeId, Patch, Record, Turn, Undo};
pub use walk::Visit;
pub use write::{WriteError, Writer, Written, write};
