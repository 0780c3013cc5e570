//! The networks (NNUE), which evaluate positions and rate moves. There are two formats, [`v1`] and
//! [`v2`], and the search sees either as an [`Evaluator`].
//!
//! In both, a point with no stone near adds nothing, so a network serves boards of any size.

pub(crate) mod blocks;
pub(crate) mod built_in;
mod evaluation;
pub(crate) mod file;
mod kernel;
pub(crate) mod line;
mod v1;
pub(crate) mod v2;

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use narabe_rules::{Position, Size};

pub(crate) use evaluation::{Evaluation, Spread};
pub use file::NetworkError;
use file::{Contents, Format};
use kernel::InstructionSet;

use crate::Level;
use crate::board::{Board, Danger};

/// The width of one side's perspective of a line or a point.
pub(crate) const PERSPECTIVE: usize = 16;
/// The width of both perspectives, and of a hidden layer.
pub(crate) const WIDTH: usize = 2 * PERSPECTIVE;
/// The quantisation scale from the first hidden layer on, as a power of two.
pub(crate) const HEAD_BITS: u32 = 10;

/// A head's output, which is a sum of products of two of its numbers, where `unit` stands for 1.
#[inline(always)]
fn in_units(output: i32, unit: i32) -> i32 {
    ((output >> HEAD_BITS) * unit) >> HEAD_BITS
}

/// No more of a file is read.
const MAX_FILE_BYTES: u64 = 8 << 20;

/// A network at work on one board. It follows the board's moves lazily, when it is asked.
pub(crate) trait Evaluator {
    fn evaluate(&mut self, board: &Board) -> Evaluation;

    /// Adds each move's rating to its key, which holds a rating above its cell's index.
    fn add_policy(&mut self, board: &Board, danger: Danger, keys: &mut [i32]);
}

/// A trained network for an [`Engine`](crate::Engine). The default is what is built in: one network
/// for full strength and another for the levels below. Clones share their weights.
#[derive(Clone, Default)]
pub struct Network {
    read: Option<(Arc<Weights>, u32)>,
}

impl Network {
    /// Reads a file that the trainer wrote. One that is damaged, or is for another engine, is
    /// refused with the reason.
    pub fn read(file: impl Read) -> io::Result<Network> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        let weights = Weights::from_bytes(&bytes).map_err(io::Error::other)?;
        Ok(Network { read: Some((Arc::new(weights), file::checksum(&bytes))) })
    }

    /// The CRC-32 that ends its file, by which a network is known.
    pub fn checksum(&self) -> u32 {
        self.read.as_ref().map_or(built_in::FULL_CHECKSUM, |&(_, checksum)| checksum)
    }

    pub(crate) fn weights(&self, level: Level) -> &Weights {
        match &self.read {
            Some((weights, _)) => weights,
            None if level == Level::FULL => built_in::full(),
            None => built_in::fixed_levels(),
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:08x})", self.checksum())
    }
}

/// A network's weights, laid out for inference.
pub(crate) struct Weights(ByFormat);

enum ByFormat {
    V1(Box<v1::Weights>),
    V2(Box<v2::Weights>),
}

impl Weights {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Weights, NetworkError> {
        let Contents { format, numbers } = Contents::of(bytes)?;
        Ok(Weights(match format {
            Format::V1 => ByFormat::V1(v1::Weights::new(&v1::QuantisedWeights::read(numbers)?)),
            Format::V2 => ByFormat::V2(v2::Weights::new(v2::QuantisedWeights::read(numbers)?)),
        }))
    }

    pub(crate) fn format(&self) -> Format {
        match self.0 {
            ByFormat::V1(_) => Format::V1,
            ByFormat::V2(_) => Format::V2,
        }
    }

    /// A board that keeps up what this network reads.
    pub(crate) fn board(&self, position: &Position) -> Board {
        match self.format() {
            Format::V1 => Board::with_evaluation(position),
            Format::V2 => Board::new(position),
        }
    }

    /// For such a board on which nothing has been played yet, and at most `plies` stones will be.
    pub(crate) fn evaluator(
        &self,
        board: &Board,
        size: Size,
        plies: usize,
    ) -> Box<dyn Evaluator + '_> {
        let fastest = InstructionSet::available().last().unwrap_or(InstructionSet::Scalar);
        self.evaluator_using(fastest, board, size, plies)
    }

    fn evaluator_using(
        &self,
        set: InstructionSet,
        board: &Board,
        size: Size,
        plies: usize,
    ) -> Box<dyn Evaluator + '_> {
        match &self.0 {
            ByFormat::V1(it) => Box::new(v1::Accumulator::new(it, set, board, size, plies)),
            ByFormat::V2(it) => Box::new(v2::Inference::new(it, set, board, size, plies)),
        }
    }
}

#[cfg(test)]
mod tests;
