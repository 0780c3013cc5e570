//! Shapes as SVG.

use narabe_rules::Side;

use super::layout::Layout;
use super::shape::{Colour, LIGHT_OFFSET, LIGHT_REACH, Segment, Shape, Xy};
use crate::Record;

pub(super) fn document(layout: &Layout, shapes: &[Shape], record: &Record) -> String {
    let width = layout.width;
    let height = layout.height;
    let mut gradients = Vec::new();
    let body: String = shapes.iter().map(|shape| element(shape, &mut gradients) + "\n").collect();
    let gradients: String = gradients.into_iter().map(gradient).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" fill=\"none\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n<title>{}</title>\n<defs>{gradients}</defs>\n{body}</svg>\n",
        escaped(&title(record))
    )
}

fn title(record: &Record) -> String {
    match Side::BOTH.map(|side| record.player(side)) {
        [Some(black), Some(white)] => format!("{black} – {white}"),
        _ => format!("A {} board", record.variant().size()),
    }
}

/// Text that stays text, without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn hex([red, green, blue]: Colour) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn pair((x, y): Xy) -> String {
    format!("{} {}", short(x), short(y))
}

/// Named after its colour, so that two pictures in one page agree on what a name means.
fn gradient([lit, shaded]: [Colour; 2]) -> String {
    let lit = hex(lit);
    let shaded = hex(shaded);
    let at = short((1.0 - LIGHT_OFFSET) / 2.0);
    let reach = short(LIGHT_REACH / 2.0);
    format!(
        "<radialGradient id=\"ball{lit}\" cx=\"{at}\" cy=\"{at}\" r=\"{reach}\"><stop offset=\"0\" \
         stop-color=\"#{lit}\"/><stop offset=\"1\" stop-color=\"#{shaded}\"/></radialGradient>"
    )
}

fn element(shape: &Shape, gradients: &mut Vec<[Colour; 2]>) -> String {
    let circle = |(x, y): Xy, radius: f32, paint: String| {
        format!("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {paint}/>", short(x), short(y), short(radius))
    };
    let fill = |colour: Colour| format!("fill=\"#{}\"", hex(colour));
    let stroke = |width: f32, colour: Colour| {
        format!("stroke=\"#{}\" stroke-width=\"{}\"", hex(colour), short(width))
    };
    match *shape {
        Shape::Rect { corner: (x, y), size: (width, height), colour } => {
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {}/>",
                fill(colour)
            )
        }
        Shape::Disc { centre, radius, colour } => circle(centre, radius, fill(colour)),
        Shape::Ring { centre, radius, width, colour } => {
            circle(centre, radius, stroke(width, colour))
        }
        Shape::Ball { centre, radius, colours } => {
            if !gradients.contains(&colours) {
                gradients.push(colours);
            }
            circle(centre, radius, format!("fill=\"url(#ball{})\"", hex(colours[0])))
        }
        Shape::Stroke { ref path, width, colour } => {
            let data = path.iter().map(|&segment| match segment {
                Segment::Move(to) => format!("M{}", pair(to)),
                Segment::Line(to) => format!("L{}", pair(to)),
                Segment::Curve(one, two, to) => {
                    format!("C{} {} {}", pair(one), pair(two), pair(to))
                }
            });
            format!("<path d=\"{}\" {}/>", data.collect::<String>(), stroke(width, colour))
        }
    }
}
