//! Numbered diagrams as SVG and PNG, and whole games as animated GIF. They need no font.
//!
//! ```
//! use narabe_records::picture::{Kind, Options, draw};
//! use narabe_records::{ReadOptions, read};
//!
//! let record = read(b"h8 i9 h9", &ReadOptions::default())?.into_first()?;
//! let png = draw(&record, record.end(), Kind::Png, &Options::default())?.bytes;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod figure;
mod glyphs;
mod layout;
mod raster;
mod shape;
mod stones;
mod svg;

use std::ops::RangeInclusive;
use std::time::Duration;

use self::figure::Figure;
use self::layout::Layout;
use crate::{Loss, NodeId, Record, WriteError, Written};

/// How many pixels a picture's longer side may have.
pub const PIXELS: RangeInclusive<u32> = 200..=4000;
/// How long a GIF may show each move.
pub const DELAYS: RangeInclusive<Duration> = Duration::from_millis(20)..=Duration::from_secs(60);

/// A file format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A diagram that scales to any size.
    Svg,
    /// A diagram in pixels.
    Png,
    /// The game, a move a frame.
    Gif,
}

impl Kind {
    /// The kind with this extension, in any letter case and without the dot.
    pub fn of_extension(extension: &str) -> Option<Kind> {
        match extension.to_ascii_lowercase().as_str() {
            "svg" => Some(Kind::Svg),
            "png" => Some(Kind::Png),
            "gif" => Some(Kind::Gif),
            _ => None,
        }
    }
}

/// How a board looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Shaded stones on wood, with the last move and the winning row in red.
    Wood,
    /// Black on white, for a book.
    Print,
}

/// What a picture shows, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How the board looks.
    pub style: Style,
    /// The longer side of the board with its margins, brought within [`PIXELS`].
    pub pixels: u32,
    /// Whether the stones carry their move numbers.
    pub numbers: bool,
    /// The first move to be numbered, and the first that a GIF plays.
    pub number_from: usize,
    /// Whether the columns and rows are named.
    pub coordinates: bool,
    /// How long a GIF shows each move, brought within [`DELAYS`].
    pub delay: Duration,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            style: Style::Wood,
            pixels: 800,
            numbers: true,
            number_from: 1,
            coordinates: true,
            delay: Duration::from_millis(700),
        }
    }
}

/// The picture of the line from the start to `node`.
///
/// A label shows its first three Latin letters, digits or signs. One in another script is drawn as
/// a diamond, and counted as dropped.
pub fn draw(
    record: &Record,
    node: NodeId,
    kind: Kind,
    options: &Options,
) -> Result<Written, WriteError> {
    let line = record.path(node);
    let figure = Figure::at_end(record, &line)?;
    let layout = Layout::new(&figure, options);
    let bytes = match kind {
        Kind::Svg => svg::document(&layout, &layout.scene(&figure), record).into_bytes(),
        Kind::Png => raster::png(&layout, &layout.scene(&figure))?,
        Kind::Gif => animation::gif(record, &line, &layout)?,
    };
    let unreadable = Some(figure.unreadable_labels()).filter(|&count| count > 0);
    Ok(Written { bytes, dropped: unreadable.map(Loss::Marks).into_iter().collect() })
}
