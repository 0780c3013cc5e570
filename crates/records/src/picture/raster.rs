//! Shapes as pixels, and pixels as PNG.

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    RadialGradient, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::layout::Layout;
use super::shape::{Colour, LIGHT_OFFSET, LIGHT_REACH, Segment, Shape};
use crate::WriteError;

pub(super) fn failed(cause: impl ToString) -> WriteError {
    WriteError::Encoding(cause.to_string())
}

pub(super) fn png(layout: &Layout, shapes: &[Shape]) -> Result<Vec<u8>, WriteError> {
    let mut pixels = render(layout, shapes)?.take();
    // Every pixel is opaque, so its fourth byte can go.
    let count = pixels.len() / 4;
    (0..count).for_each(|at| pixels.copy_within(4 * at..4 * at + 3, 3 * at));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, layout.width, layout.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&pixels[..3 * count]).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

pub(super) fn render(layout: &Layout, shapes: &[Shape]) -> Result<Pixmap, WriteError> {
    let mut pixmap = Pixmap::new(layout.width, layout.height).ok_or_else(|| failed("no pixels"))?;
    paint(&mut pixmap, (0, 0), shapes);
    Ok(pixmap)
}

/// Draws on a part of the picture, which has its top left corner at `corner`.
pub(super) fn paint(pixmap: &mut Pixmap, corner: (u32, u32), shapes: &[Shape]) {
    let shift = Transform::from_translate(-(corner.0 as f32), -(corner.1 as f32));
    for shape in shapes {
        // A blank label has no path.
        let Some((path, shader)) = outline(shape).zip(shader(shape)) else { continue };
        let anti_alias = !matches!(shape, Shape::Rect { .. });
        let paint = Paint { shader, anti_alias, ..Paint::default() };
        if let Shape::Ring { width, .. } | Shape::Stroke { width, .. } = *shape {
            let pen = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(&path, &paint, &pen, shift, None);
        } else {
            pixmap.fill_path(&path, &paint, FillRule::Winding, shift, None);
        }
    }
}

fn outline(shape: &Shape) -> Option<Path> {
    match *shape {
        Shape::Rect { corner, size, .. } => {
            Rect::from_xywh(corner.0, corner.1, size.0, size.1).map(PathBuilder::from_rect)
        }
        Shape::Disc { centre, radius, .. }
        | Shape::Ball { centre, radius, .. }
        | Shape::Ring { centre, radius, .. } => {
            PathBuilder::from_circle(centre.0, centre.1, radius)
        }
        Shape::Stroke { ref path, .. } => {
            let mut builder = PathBuilder::new();
            for &segment in path {
                match segment {
                    Segment::Move((x, y)) => builder.move_to(x, y),
                    Segment::Line((x, y)) => builder.line_to(x, y),
                    Segment::Curve((a, b), (c, d), (x, y)) => builder.cubic_to(a, b, c, d, x, y),
                }
            }
            builder.finish()
        }
    }
}

fn shader(shape: &Shape) -> Option<Shader<'static>> {
    let opaque = |[red, green, blue]: Colour| Color::from_rgba8(red, green, blue, 255);
    match *shape {
        Shape::Ball { centre: (x, y), radius, colours: [lit, shaded] } => {
            let light = (x - LIGHT_OFFSET * radius, y - LIGHT_OFFSET * radius).into();
            let stops =
                vec![GradientStop::new(0.0, opaque(lit)), GradientStop::new(1.0, opaque(shaded))];
            let reach = LIGHT_REACH * radius;
            RadialGradient::new(
                light,
                0.0,
                light,
                reach,
                stops,
                SpreadMode::Pad,
                Transform::identity(),
            )
        }
        Shape::Rect { colour, .. }
        | Shape::Disc { colour, .. }
        | Shape::Ring { colour, .. }
        | Shape::Stroke { colour, .. } => Some(Shader::SolidColor(opaque(colour))),
    }
}
