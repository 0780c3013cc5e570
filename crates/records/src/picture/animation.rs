//! A game as an animated GIF. Each frame holds only the points that change.

use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use narabe_rules::Point;
use tiny_skia::{IntRect, Pixmap};

use super::DELAYS;
use super::figure::Figure;
use super::layout::{BLACK, Layout, WHITE};
use super::raster::{self, failed};
use super::shape::Colour;
use crate::{NodeId, Record, WriteError};

/// More than the largest board has points.
const MOST_FRAMES: usize = 1000;
/// How long the last position stays, in hundredths of a second.
const REST: u16 = 300;
/// The index of "as in the frame before".
const UNCHANGED: u8 = 255;

pub(super) fn gif(
    record: &Record,
    line: &[NodeId],
    layout: &Layout,
) -> Result<Vec<u8>, WriteError> {
    let moves: Vec<usize> = (0..line.len()).filter(|&at| record.turn(line[at]).is_some()).collect();
    // A frame ends just before each move that is played, and the last with the line.
    let mut ends = moves[layout.options.number_from.saturating_sub(1).min(moves.len())..].to_vec();
    if ends.len() > MOST_FRAMES {
        return Err(WriteError::TooManyFrames { moves: ends.len(), most: MOST_FRAMES });
    }
    ends.push(line.len());
    let delay =
        (layout.options.delay.clamp(*DELAYS.start(), *DELAYS.end()).as_millis() / 10) as u16;

    let board = raster::render(layout, &layout.board())?;
    let mut colours = Colours::new(layout);
    let width = layout.width as u16;
    let height = layout.height as u16;
    let mut encoder =
        Encoder::new(Vec::new(), width, height, colours.table.as_flattened()).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let mut figure = Figure::new(record);
    let mut done = 0;
    for end in ends {
        let before = figure.clone();
        line[done..end].iter().try_for_each(|&node| figure.play(record, node))?;
        figure.decorate(record, line[end - 1]);
        let frame = if done == 0 {
            let buffer = colours.indices(&raster::render(layout, &layout.scene(&figure))?).into();
            Frame { width, height, buffer, ..Frame::default() }
        } else {
            let is_changed = |&point: &Point| figure.spot(point) != before.spot(point);
            let changed: Vec<Point> = layout.size.points().filter(is_changed).collect();
            patch(layout, &board, &figure, &changed, &mut colours)?
        };
        let delay = if end == line.len() { delay.max(REST) } else { delay };
        encoder
            .write_frame(&Frame { delay, dispose: DisposalMethod::Keep, ..frame })
            .map_err(failed)?;
        done = end;
    }
    encoder.into_inner().map_err(failed)
}

/// The smallest frame that redraws these points.
fn patch(
    layout: &Layout,
    board: &Pixmap,
    figure: &Figure,
    points: &[Point],
    colours: &mut Colours,
) -> Result<Frame<'static>, WriteError> {
    let cell = layout.cell;
    let corners = points.iter().map(|&point| layout.corner(point));
    let span = |values: &mut dyn Iterator<Item = u32>| {
        let bounds = values.map(|at| (at, at + cell)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        bounds.map_or((0, 1), |(first, end)| (first, end - first))
    };
    let (left, width) = span(&mut corners.clone().map(|corner| corner.0));
    let (top, height) = span(&mut corners.clone().map(|corner| corner.1));
    let mut buffer = vec![UNCHANGED; (width * height) as usize];
    for (&point, (x, y)) in points.iter().zip(corners) {
        let square =
            IntRect::from_xywh(x as i32, y as i32, cell, cell).and_then(|at| board.clone_rect(at));
        let mut square = square.ok_or_else(|| failed("a point is outside the picture"))?;
        raster::paint(&mut square, (x, y), &layout.spot(point, figure.spot(point)));
        for (row, indices) in (y - top..).zip(colours.indices(&square).chunks(cell as usize)) {
            buffer[(row * width + x - left) as usize..][..indices.len()].copy_from_slice(indices);
        }
    }
    let [left, top, width, height] = [left, top, width, height].map(|pixels| pixels as u16);
    let buffer = buffer.into();
    let transparent = Some(UNCHANGED);
    Ok(Frame { left, top, width, height, buffer, transparent, ..Frame::default() })
}

/// One table for all frames: the blends of each two colours that meet at an edge.
struct Colours {
    table: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Colours {
    fn new(layout: &Layout) -> Colours {
        let board = layout.palette.board;
        let lines = layout.palette.lines;
        let [on_light, on_dark] = layout.palette.accent;
        let ramps: [(Colour, Colour, u32); 7] = [
            (BLACK, WHITE, 128),
            (board, BLACK, 24),
            (board, lines, 24),
            (lines, WHITE, 20),
            (on_light, [235; 3], 20),
            (on_dark, [32; 3], 20),
            (on_light, board, 19),
        ];
        let blends = ramps.into_iter().flat_map(|(from, to, steps)| {
            let mix = move |at: u32, channel: usize| {
                (u32::from(from[channel]) * (steps - 1 - at) + u32::from(to[channel]) * at)
                    / (steps - 1)
            };
            (0..steps).map(move |at| [0, 1, 2].map(|channel| mix(at, channel) as u8))
        });
        Colours { table: blends.collect(), nearest: HashMap::new() }
    }

    fn indices(&mut self, pixmap: &Pixmap) -> Vec<u8> {
        let mut indices = Vec::new();
        for run in pixmap.data().as_chunks::<4>().0.chunk_by(|one, next| one == next) {
            let colour = [run[0][0], run[0][1], run[0][2]];
            let distance = |&index: &u8| -> u32 {
                let channels = self.table[usize::from(index)].into_iter().zip(colour);
                channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let search = || (0..UNCHANGED).min_by_key(distance).unwrap_or(0);
            let index = *self.nearest.entry(colour).or_insert_with(search);
            indices.resize(indices.len() + run.len(), index);
        }
        indices
    }
}
