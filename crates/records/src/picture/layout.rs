//! Where things go in a picture, and the board under the stones.

use narabe_rules::{Point, Size};

use super::figure::Figure;
use super::shape::{Colour, Shape, Xy};
use super::{Options, PIXELS, Style, glyphs};

/// A style's colours.
pub(super) struct Palette {
    pub(super) board: Colour,
    pub(super) lines: Colour,
    /// For the last move and the winning row, on the board or a white stone and on a black one.
    pub(super) accent: [Colour; 2],
}

pub(super) const BLACK: Colour = [0, 0, 0];
pub(super) const WHITE: Colour = [255, 255, 255];
const WOOD: Palette = Palette {
    board: [232, 196, 128],
    lines: [84, 60, 28],
    accent: [[200, 24, 24], [255, 112, 96]],
};
const PRINT: Palette = Palette { board: WHITE, lines: BLACK, accent: [BLACK, WHITE] };

/// Each point owns a square of whole pixels, and all that is drawn for it stays inside.
pub(super) struct Layout<'a> {
    pub(super) options: &'a Options,
    pub(super) palette: &'static Palette,
    pub(super) size: Size,
    pub(super) width: u32,
    pub(super) height: u32,
    /// The side of a point's square.
    pub(super) cell: u32,
    /// The top left corner of the first square.
    origin: (u32, u32),
    /// The thickness of the grid.
    pub(super) line: f32,
    /// What stands under the board: which moves were passes.
    caption: String,
}

impl<'a> Layout<'a> {
    pub(super) fn new(figure: &Figure, options: &'a Options) -> Layout<'a> {
        let size = figure.size();
        let pixels = options.pixels.clamp(*PIXELS.start(), *PIXELS.end());
        let columns = size.width() as u32;
        let rows = size.height() as u32;
        let longer = columns.max(rows);
        // Margins are measured in the squares of a large board, also on a small one.
        let unit = pixels / (longer.max(12) + 1);
        let near = unit * 3 / 10;
        let far = if options.coordinates { unit * 9 / 10 } else { unit * 3 / 10 };
        let cell = (pixels - near - far) / longer;
        let spare = pixels - near - far - cell * longer;
        let caption = caption(figure, options);
        Layout {
            options,
            palette: if options.style == Style::Print { &PRINT } else { &WOOD },
            size,
            width: pixels - cell * (longer - columns),
            height: pixels - cell * (longer - rows)
                + if caption.is_empty() { 0 } else { unit * 2 / 3 },
            cell,
            origin: (far + spare / 2, near + spare / 2),
            line: (cell as f32 / 40.0).round().max(1.0),
            caption,
        }
    }

    /// Whether the board is small enough to be drawn as tic-tac-toe is, with O and X in cells.
    pub(super) fn has_cells(&self) -> bool {
        self.size.width().max(self.size.height()) <= 5
    }

    /// The top left corner of a point's square.
    pub(super) fn corner(&self, point: Point) -> (u32, u32) {
        let (x, y) = self.size.xy(point);
        (self.origin.0 + x as u32 * self.cell, self.origin.1 + y as u32 * self.cell)
    }

    /// Placed so that the grid falls on whole pixels.
    pub(super) fn centre(&self, point: Point) -> Xy {
        let (x, y) = self.corner(point);
        let half = ((self.cell as f32 - self.line) / 2.0).floor() + self.line / 2.0;
        (x as f32 + half, y as f32 + half)
    }

    /// The whole picture.
    pub(super) fn scene(&self, figure: &Figure) -> Vec<Shape> {
        let mut shapes = self.board();
        shapes.extend(self.size.points().flat_map(|point| self.spot(point, figure.spot(point))));
        shapes
    }

    /// All but the stones and marks.
    pub(super) fn board(&self) -> Vec<Shape> {
        let whole = (self.width as f32, self.height as f32);
        let mut shapes =
            vec![Shape::Rect { corner: (0.0, 0.0), size: whole, colour: self.palette.board }];
        if self.has_cells() {
            self.cells(&mut shapes)
        } else {
            self.grid(&mut shapes)
        }
        let unit = (self.cell as f32).min(whole.0.max(whole.1) / 13.0);
        let left = self.origin.0 as f32;
        let bottom = (self.origin.1 + self.size.height() as u32 * self.cell) as f32;
        let label = |text: &str, centre: Xy, room: f32| {
            lettering(text, centre, (room, 0.27 * unit), self.palette.lines)
        };
        for point in self.size.points().filter(|_| self.options.coordinates) {
            let (x, y) = self.centre(point);
            let name = point.to_string();
            shapes.extend(
                (point.column() == 0).then(|| label(&name[1..], (left - 0.4 * unit, y), unit)),
            );
            shapes.extend(
                (point.row() == 0).then(|| label(&name[..1], (x, bottom + 0.33 * unit), unit)),
            );
        }
        if !self.caption.is_empty() {
            shapes.push(label(&self.caption, (whole.0 / 2.0, whole.1 - 0.5 * unit), 0.9 * whole.0));
        }
        shapes
    }

    fn grid(&self, shapes: &mut Vec<Shape>) {
        let columns = self.size.width();
        let rows = self.size.height();
        let colour = self.palette.lines;
        let Some(first) = self.size.point(0, 0) else { return };
        let left = self.centre(first).0 - self.line / 2.0;
        let top = self.centre(first).1 - self.line / 2.0;
        let step = |count: usize| (count as u32 * self.cell) as f32;
        // The frame is thickened outward.
        let edge = self.line;
        let across = step(columns - 1) + self.line;
        let down = step(rows - 1) + self.line;
        let span = |at: usize, count: usize| match at {
            0 => (-edge, self.line + edge),
            _ => (step(at), self.line + if at + 1 == count { edge } else { 0.0 }),
        };
        for (offset, thickness) in (0..columns).map(|x| span(x, columns)) {
            let size = (thickness, down + 2.0 * edge);
            shapes.push(Shape::Rect { corner: (left + offset, top - edge), size, colour });
        }
        for (offset, thickness) in (0..rows).map(|y| span(y, rows)) {
            shapes.push(Shape::Rect {
                corner: (left, top + offset),
                size: (across, thickness),
                colour,
            });
        }
        let radius = 0.075 * self.cell as f32;
        let stars = self.size.points().filter(|&point| is_star(self.size, point));
        shapes.extend(stars.map(|point| Shape::Disc {
            centre: self.centre(point),
            radius,
            colour,
        }));
    }

    fn cells(&self, shapes: &mut Vec<Shape>) {
        let left = self.origin.0 as f32;
        let top = self.origin.1 as f32;
        let colour = self.palette.lines;
        let step = |count: usize| (count as u32 * self.cell) as f32;
        let columns = self.size.width();
        let rows = self.size.height();
        let half = (self.line / 2.0).floor();
        for x in 1..columns {
            shapes.push(Shape::Rect {
                corner: (left + step(x) - half, top),
                size: (self.line, step(rows)),
                colour,
            });
        }
        for y in 1..rows {
            shapes.push(Shape::Rect {
                corner: (left, top + step(y) - half),
                size: (step(columns), self.line),
                colour,
            });
        }
    }
}

/// The four points on the fourth lines, and the middle if there is one.
fn is_star(size: Size, point: Point) -> bool {
    let axes = [(point.column(), size.width()), (point.row(), size.height())];
    axes.iter().all(|&(at, side)| side >= 11 && (at == 3 || at + 4 == side))
        || axes.iter().all(|&(at, side)| 2 * at + 1 == side)
}

fn caption(figure: &Figure, options: &Options) -> String {
    const LISTED: usize = 12;
    let shown =
        figure.passes.iter().filter(|&&number| options.numbers && number >= options.number_from);
    let numbers: Vec<String> = shown.take(LISTED + 1).map(usize::to_string).collect();
    match numbers.len() {
        0 => String::new(),
        1 => format!("move {} is a pass", numbers[0]),
        2..=LISTED => format!("moves {} are passes", numbers.join(", ")),
        _ => format!("moves {} and more are passes", numbers[..LISTED].join(", ")),
    }
}

/// Text around `centre`, as tall as `room` allows. To fit its width it is first condensed.
pub(super) fn lettering(text: &str, centre: Xy, room: Xy, colour: Colour) -> Shape {
    let (path, width) = glyphs::outline(text);
    let across = (room.1 / glyphs::HEIGHT).min(room.0 / width.max(1.0));
    let down = (room.1 / glyphs::HEIGHT).min(across * 1.2);
    let place = |(x, y): Xy| {
        (centre.0 + (x - width / 2.0) * across, centre.1 + (y - glyphs::HEIGHT / 2.0) * down)
    };
    let path = path.into_iter().map(|segment| segment.map(place)).collect();
    Shape::Stroke { path, width: 13.5 * down, colour }
}
