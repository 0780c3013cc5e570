//! The shapes that every picture is made of, in pixels from the top left.

pub(super) type Xy = (f32, f32);

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Segment {
    Move(Xy),
    Line(Xy),
    Curve(Xy, Xy, Xy),
}

impl Segment {
    pub(super) fn map(self, change: impl Fn(Xy) -> Xy) -> Segment {
        match self {
            Segment::Move(to) => Segment::Move(change(to)),
            Segment::Line(to) => Segment::Line(change(to)),
            Segment::Curve(one, two, to) => Segment::Curve(change(one), change(two), change(to)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rect {
        corner: Xy,
        size: Xy,
        colour: Colour,
    },
    Disc {
        centre: Xy,
        radius: f32,
        colour: Colour,
    },
    /// A disc lit from the top left, shaded from the first colour to the second.
    Ball {
        centre: Xy,
        radius: f32,
        colours: [Colour; 2],
    },
    Ring {
        centre: Xy,
        radius: f32,
        width: f32,
        colour: Colour,
    },
    /// Lines with round ends and corners.
    Stroke {
        path: Vec<Segment>,
        width: f32,
        colour: Colour,
    },
}

/// Where the light falls on a ball, in radii up and to the left of its centre.
pub(super) const LIGHT_OFFSET: f32 = 0.4;
/// How far the light reaches, in radii.
pub(super) const LIGHT_REACH: f32 = 1.3;

/// Straight lines through `points`.
pub(super) fn polyline(points: impl IntoIterator<Item = Xy>) -> impl Iterator<Item = Segment> {
    let segment =
        |(at, to): (usize, Xy)| if at == 0 { Segment::Move(to) } else { Segment::Line(to) };
    points.into_iter().enumerate().map(segment)
}
