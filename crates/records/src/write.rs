//! The one way out: records become a file of any format that can be written.

use narabe_rules::{Phrase, Phrased, Size, Variant, phrase};

use crate::formats::{db, linear, moves, piskvork, pos, renlib, sav, sgf};
use crate::loss::{Loss, Losses};
use crate::memory::{OutOfMemory, Output, ensure_room};
use crate::reduce::reduce;
use crate::{Format, ReadOptions, Record, ReplayError};

/// Why records cannot be written as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum WriteError {
    ReadOnly(Format),
    Size {
        format: Format,
        size: Size,
    },
    Mixed {
        tree: Variant,
        game: Variant,
    },
    TooLong(usize),
    TooManyFrames {
        moves: usize,
        most: usize,
    },
    Encoding(String),
    Nothing,
    OutOfMemory,
    #[error(transparent)]
    Unplayable(#[from] ReplayError),
}

impl Phrased for WriteError {
    fn phrase(&self) -> Phrase {
        match self {
            WriteError::ReadOnly(format) => phrase!(
                "write.read-only",
                "{format} is read but not written: choose .sgf, .psq, .lib, .pos, .sav, .db or .txt",
                format
            ),
            WriteError::Size { format, size } => phrase!(
                "write.size",
                "{format} cannot hold a {size} board: .sgf and .psq hold any",
                format,
                size
            ),
            WriteError::Mixed { tree, game } => phrase!(
                "write.mixed",
                "one tree holds one rule and board, and this is {game}, not {tree}",
                game,
                tree
            ),
            WriteError::TooLong(moves) => {
                phrase!("write.too-long", ".pos holds up to 255 moves, not {moves}", moves)
            }
            WriteError::TooManyFrames { moves, most } => phrase!(
                "write.too-many-frames",
                "a GIF shows up to {most} moves, not {moves}",
                most,
                moves
            ),
            WriteError::Encoding(words) => {
                phrase!("write.encoding", "the picture cannot be encoded: {words}", words)
            }
            WriteError::Nothing => phrase!("write.nothing", "there is no move to write"),
            WriteError::OutOfMemory => OutOfMemory.phrase(),
            WriteError::Unplayable(error) => error.phrase(),
        }
    }
}

impl From<OutOfMemory> for WriteError {
    fn from(_: OutOfMemory) -> WriteError {
        WriteError::OutOfMemory
    }
}

/// A file's bytes, and what is not in them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file.
    pub bytes: Vec<u8>,
    /// What the format could not hold, the gravest first.
    pub dropped: Vec<Loss>,
}

/// Builds a file one game at a time. SGF, move lists and `.db` hold many; the other formats, the first.
#[derive(Debug)]
pub struct Writer {
    format: Format,
    out: Output,
    positions: db::Builder,
    losses: Losses,
}

impl Writer {
    /// An empty file.
    pub fn new(format: Format) -> Result<Writer, WriteError> {
        if !format.is_writable() {
            return Err(WriteError::ReadOnly(format));
        }
        Ok(Writer {
            format,
            out: Output::default(),
            positions: db::Builder::default(),
            losses: Losses::default(),
        })
    }

    /// Adds a game.
    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        let format = self.format;
        if format == Format::Db {
            return Ok(self.positions.add(record, &mut self.losses)?);
        }
        let record = &*record.unfolded()?;
        let size = record.variant().size();
        let is_fifteen = size == Variant::GOMOKU.size();
        match format {
            Format::Sgf => sgf::export(record, &mut self.out),
            _ if format != Format::Moves && self.out.len() > 0 => self.losses.add(Loss::Games(1)),
            Format::Lib | Format::Pos if !is_fifteen => {
                return Err(WriteError::Size { format, size });
            }
            Format::Sav if !sav::is_plausible(size) => {
                return Err(WriteError::Size { format, size });
            }
            _ => {
                let kept = reduce(record, format, &mut self.losses)?;
                if let Some((_, error)) = kept.misfit(&kept.main_line()) {
                    return Err(error.into());
                } else if format == Format::Lib {
                    renlib::write(&kept, &mut self.out, &mut self.losses);
                } else {
                    let bytes = self.encode_line(&kept)?;
                    self.out.put(bytes);
                }
            }
        }
        Ok(())
    }

    fn encode_line(&mut self, kept: &Record) -> Result<Vec<u8>, WriteError> {
        let size = kept.variant().size();
        let line = kept.moves_to(kept.end());
        Ok(match self.format {
            Format::Psq => piskvork::write(kept, &mut self.losses).into(),
            Format::Sav => sav::write(size, &line).into(),
            Format::Pos if line.len() > 255 => return Err(WriteError::TooLong(line.len())),
            Format::Pos => pos::write(&line),
            _ if line.is_empty() => {
                self.losses.add(Loss::Games(1));
                Vec::new()
            }
            _ => {
                if linear::size_for(&line, &ReadOptions::default()) != size {
                    self.losses.add(Loss::Size);
                }
                moves::write(&line).into()
            }
        })
    }

    /// The whole file.
    pub fn finish(mut self) -> Result<Written, WriteError> {
        self.positions.finish(&mut self.out, &mut self.losses);
        let bytes = self.out.finish()?;
        let bytes = match self.format {
            _ if bytes.is_empty() => return Err(WriteError::Nothing),
            Format::Moves => {
                ensure_room(4 * bytes.len())?;
                moves::keep_apart(String::from_utf8_lossy(&bytes).into()).into()
            }
            _ => bytes,
        };
        Ok(Written { bytes, dropped: self.losses.list() })
    }
}

/// Writes records as one file.
pub fn write<'a>(
    records: impl IntoIterator<Item = &'a Record>,
    format: Format,
) -> Result<Written, WriteError> {
    let mut writer = Writer::new(format)?;
    records.into_iter().try_for_each(|record| writer.add(record))?;
    writer.finish()
}
