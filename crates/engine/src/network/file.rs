//! A network's file: `narabeNN`, the format's version and the width of a perspective as one byte
//! each, the numbers of that format, and a CRC-32 of it all.

use super::{PERSPECTIVE, v2};

const MAGIC: &[u8; 8] = b"narabeNN";

/// Why bytes are no network for this engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NetworkError {
    #[error("this is not a narabe network")]
    NotANetwork,
    #[error(
        "the network has format {0} and width {1}; this engine reads format 1 with width {one} and format 2 with width {two}",
        one = Format::V1.header()[1],
        two = Format::V2.header()[1]
    )]
    Mismatched(u8, u8),
    #[error("the network is damaged or cut short")]
    Damaged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    V1,
    V2,
}

impl Format {
    const fn header(self) -> [u8; 2] {
        match self {
            Format::V1 => [1, PERSPECTIVE as u8],
            Format::V2 => [2, v2::CHANNELS as u8],
        }
    }
}

/// What a sound file holds.
pub(crate) struct Contents<'a> {
    pub(crate) format: Format,
    pub(crate) numbers: &'a [u8],
}

impl Contents<'_> {
    pub(crate) fn of(bytes: &[u8]) -> Result<Contents<'_>, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (header, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let format = [Format::V1, Format::V2].into_iter().find(|it| it.header() == *header);
        let format = format.ok_or(NetworkError::Mismatched(header[0], header[1]))?;
        let (numbers, sum) = rest.split_last_chunk::<4>().ok_or(NetworkError::Damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != checksum(bytes) {
            return Err(NetworkError::Damaged);
        }
        Ok(Contents { format, numbers })
    }

    #[cfg(any(test, feature = "training"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &self.format.header()[..], self.numbers].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The checksum that ends a file.
pub(super) const fn checksum(bytes: &[u8]) -> u32 {
    if let Some(&sum) = bytes.last_chunk() { u32::from_le_bytes(sum) } else { 0 }
}

/// Fills `numbers` from little-endian bytes, of which there must be just enough.
pub(super) fn read_words<'a>(
    numbers: impl Iterator<Item = &'a mut i16>,
    mut bytes: &[u8],
) -> Result<(), NetworkError> {
    for number in numbers {
        let (pair, rest) = bytes.split_first_chunk().ok_or(NetworkError::Damaged)?;
        *number = i16::from_le_bytes(*pair);
        bytes = rest;
    }
    if bytes.is_empty() { Ok(()) } else { Err(NetworkError::Damaged) }
}
