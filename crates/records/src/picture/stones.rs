//! What is drawn on one point.

use narabe_rules::{Point, Side};

use super::figure::Spot;
use super::layout::{BLACK, Layout, WHITE, lettering};
use super::shape::{Colour, Segment, Shape, Xy, polyline};
use super::{Style, glyphs};
use crate::Mark;

const SLATE: [Colour; 2] = [[84, 84, 84], [8, 8, 8]];
const SHELL: [Colour; 2] = [WHITE, [220, 220, 220]];

impl Layout<'_> {
    pub(super) fn spot(&self, point: Point, spot: &Spot) -> Vec<Shape> {
        let mut centre = self.centre(point);
        let mut cell = self.cell as f32;
        let is_on_black = spot.stone == Some(Side::Black) && !self.has_cells();
        let plain = if is_on_black { WHITE } else { BLACK };
        let accent = self.palette.accent[usize::from(is_on_black)];
        let ink = if spot.is_last { accent } else { plain };
        let mut shapes = Vec::new();
        match spot.stone {
            Some(side) if self.has_cells() => {
                let weight = if spot.wins { 0.1 } else { 0.06 };
                let colour = if spot.wins { accent } else { plain };
                shapes.push(nought_or_cross(side, centre, cell, weight * cell, colour));
                // The number goes small into the corner.
                centre = (centre.0 - 0.38 * cell, centre.1 - 0.37 * cell);
                cell *= 0.3;
            }
            Some(side) => {
                self.stone(&mut shapes, side, centre);
                let radius = 0.4 * cell;
                let width = 0.04 * cell;
                shapes.extend(spot.wins.then_some(Shape::Ring {
                    centre,
                    radius,
                    width,
                    colour: accent,
                }));
            }
            // The grid gives way to a mark.
            None if spot.mark.is_some() => {
                shapes.push(Shape::Disc {
                    centre,
                    radius: 0.38 * cell,
                    colour: self.palette.board,
                });
            }
            None => {}
        }
        let number =
            spot.number.filter(|&at| self.options.numbers && at >= self.options.number_from);
        match (&spot.mark, number) {
            (Some(mark), _) => shapes.push(mark_shape(mark, centre, cell, ink)),
            (None, Some(number)) => {
                shapes.push(lettering(
                    &number.to_string(),
                    centre,
                    (0.58 * cell, 0.34 * cell),
                    ink,
                ));
            }
            (None, None) if spot.is_last => {
                shapes.push(Shape::Disc { centre, radius: 0.1 * cell, colour: ink })
            }
            (None, None) => {}
        }
        shapes
    }

    fn stone(&self, shapes: &mut Vec<Shape>, side: Side, centre: Xy) {
        let radius = 0.485 * (self.cell as f32 - 1.0);
        let rim = self.cell as f32 / 36.0;
        let is_black = side == Side::Black;
        if self.options.style == Style::Print {
            shapes.push(Shape::Disc { centre, radius, colour: BLACK });
            shapes.extend((!is_black).then_some(Shape::Disc {
                centre,
                radius: radius - rim,
                colour: WHITE,
            }));
        } else if is_black {
            shapes.push(Shape::Ball { centre, radius, colours: SLATE });
        } else {
            shapes.push(Shape::Disc { centre, radius, colour: self.palette.lines });
            shapes.push(Shape::Ball { centre, radius: radius - 0.6 * rim, colours: SHELL });
        }
    }
}

fn nought_or_cross(side: Side, centre: Xy, cell: f32, width: f32, colour: Colour) -> Shape {
    match side {
        Side::Black => Shape::Ring { centre, radius: 0.26 * cell, width, colour },
        Side::White => Shape::Stroke { path: cross(centre, 0.23 * cell), width, colour },
    }
}

fn cross((x, y): Xy, reach: f32) -> Vec<Segment> {
    let diagonal = |rise: f32| polyline([(x - reach, y - rise), (x + reach, y + rise)]);
    diagonal(reach).chain(diagonal(-reach)).collect()
}

fn mark_shape(mark: &Mark, centre: Xy, cell: f32, colour: Colour) -> Shape {
    let radius = 0.27 * cell;
    let width = 0.05 * cell;
    let polygon = |corners: u8, first: f32| {
        let corner = |at: u8| {
            let angle = (first + 360.0 * f32::from(at) / f32::from(corners)).to_radians();
            (centre.0 + radius * angle.sin(), centre.1 - radius * angle.cos())
        };
        Shape::Stroke { path: polyline((0..=corners).map(corner)).collect(), width, colour }
    };
    match mark {
        Mark::Circle => Shape::Ring { centre, radius: 0.8 * radius, width, colour },
        Mark::Square => polygon(4, 45.0),
        Mark::Triangle => polygon(3, 0.0),
        Mark::Cross => Shape::Stroke { path: cross(centre, 0.65 * radius), width, colour },
        Mark::Label(label) => match glyphs::shortened(label) {
            Some(text) => lettering(&text, centre, (0.6 * cell, 0.38 * cell), colour),
            None => polygon(4, 0.0),
        },
    }
}
