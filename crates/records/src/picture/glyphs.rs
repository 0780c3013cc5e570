//! A small stroked typeface, so that a picture is the same on every machine.
//!
//! Capitals and digits run from 0 down to the baseline at 100, and small letters start at 30.
//! `M` and `L` move and draw to points, and `C` draws curves. `A x y rx ry from to` goes on round
//! an ellipse, clockwise as the degrees grow, and `O` does so as a new stroke.

use super::shape::{Segment, Xy};

/// The height of a capital.
pub(super) const HEIGHT: f32 = 100.0;
/// The room between two glyphs.
const GAP: f32 = 27.0;

/// A glyph's width and strokes.
#[rustfmt::skip]
fn glyph(c: char) -> Option<(f32, &'static str)> {
    Some(match c {
        '0' => (52., "O 26 32 26 32 180 360 A 26 68 26 32 0 180 L 0 32"),
        '1' => (34., "M 0 20 L 28 0 28 100"),
        '2' => (52., "O 26 25 25 25 190 380 C 44 50 20 72 0 100 L 53 100"),
        '3' => (52., "O 25 23 23 23 200 450 L 20 46 O 25 73 27 27 270 525"),
        '4' => (56., "M 42 100 L 42 0 -1 72 58 72"),
        '5' => (52., "M 48 0 L 9 0 4 48 A 24 68 28 32 228 512"),
        '6' => (52., "M 45 3 C 14 -9 -1 22 -1 68 O 26 69 27 31 0 360"),
        '7' => (50., "M 0 0 L 51 0 16 100"),
        '8' => (52., "O 26 23 23 23 0 360 O 26 73 27 27 0 360"),
        '9' => (52., "M 7 97 C 38 109 53 78 53 32 O 26 31 27 31 0 360"),
        'a' => (50., "O 26 52 23 22 210 360 L 49 100 M 49 60 C 20 60 0 63 0 81 2 106 40 104 49 80"),
        'b' => (56., "M 0 0 L 0 100 O 28 65 28 35 0 360"),
        'c' => (50., "O 29 65 29 35 -45 -315"),
        'd' => (56., "M 56 0 L 56 100 O 28 65 28 35 0 360"),
        'e' => (56., "M 0 64 A 28 65 28 35 -2 -320"),
        'f' => (36., "M 14 100 A 32 20 18 20 180 285 M 0 33 L 35 33"),
        'g' => (56., "O 28 64 28 34 0 360 M 56 30 A 29 103 27 26 0 150"),
        'h' => (52., "M 0 0 L 0 100 O 27 56 25 26 190 360 L 52 100"),
        'i' => (0., "M 0 32 L 0 100 M 0 3 L 0 5"),
        'j' => (16., "M 16 32 A 0 112 16 16 0 90 M 16 3 L 16 5"),
        'k' => (46., "M 0 0 L 0 100 M 42 32 L 0 74 M 17 58 L 46 100"),
        'l' => (18., "M 0 0 A 16 84 16 16 180 80"),
        'm' => (84., "M 0 32 L 0 100 O 21 53 21 23 180 360 L 42 100 O 63 53 21 23 180 360 L 84 100"),
        'n' => (52., "M 0 32 L 0 100 O 27 56 25 26 190 360 L 52 100"),
        'o' => (58., "O 29 65 29 35 0 360"),
        'p' => (56., "M 0 30 L 0 128 O 28 65 28 35 0 360"),
        'q' => (56., "M 56 30 L 56 128 O 28 65 28 35 0 360"),
        'r' => (32., "M 0 32 L 0 100 O 28 60 28 29 180 278"),
        's' => (46., "M 43 39 C 30 24 2 29 2 47 2 68 46 60 46 82 46 103 12 105 0 89"),
        't' => (36., "M 12 10 A 28 84 16 16 180 65 M 0 33 L 35 33"),
        'u' => (52., "M 52 32 L 52 100 M 0 32 A 25 74 25 26 180 10"),
        'v' => (54., "M 0 32 L 27 100 54 32"),
        'w' => (84., "M 0 32 L 20 100 42 36 64 100 84 32"),
        'x' => (50., "M 1 32 L 50 100 M 49 32 L 0 100"),
        'y' => (54., "M 0 32 L 28 100 M 54 32 L 21 116 C 17 126 12 128 4 128"),
        'z' => (48., "M 2 32 L 47 32 0 100 48 100"),
        'A' => (76., "M 0 100 L 38 0 76 100 M 13 69 L 63 69"),
        'B' => (62., "M 0 47 A 33 23.5 24 23.5 90 -90 L 0 0 0 100 A 35 73.5 27 26.5 90 -90"),
        'C' => (74., "O 43 50 43 51 -44 -316"),
        'D' => (70., "M 0 0 A 25 50 45 50 -90 90 L 0 100 0 0"),
        'E' => (56., "M 56 0 L 0 0 0 100 56 100 M 0 48 L 50 48"),
        'F' => (54., "M 54 0 L 0 0 0 100 M 0 50 L 48 50"),
        'G' => (78., "O 43 50 43 51 -44 -325 L 78 54 46 54"),
        'H' => (66., "M 0 0 L 0 100 M 66 0 L 66 100 M 0 48 L 66 48"),
        'I' => (28., "M 14 0 L 14 100 M 0 0 L 28 0 M 0 100 L 28 100"),
        'J' => (44., "M 44 0 A 21 75 23 25 0 160"),
        'K' => (62., "M 0 0 L 0 100 M 58 0 L 0 62 M 21 41 L 62 100"),
        'L' => (52., "M 0 0 L 0 100 52 100"),
        'M' => (84., "M 0 100 L 0 0 42 86 84 0 84 100"),
        'N' => (68., "M 0 100 L 0 0 68 100 68 0"),
        'O' => (84., "O 42 50 42 51 0 360"),
        'P' => (60., "M 0 100 L 0 0 A 32 28 28 28 -90 90 L 0 56"),
        'Q' => (84., "O 42 50 42 51 0 360 M 52 72 L 84 108"),
        'R' => (62., "M 0 100 L 0 0 A 32 27 27 27 -90 90 L 0 54 M 32 54 L 62 100"),
        'S' => (62., "M 57 12 C 40 -8 3 -2 3 25 3 54 62 44 62 74 62 104 16 107 0 84"),
        'T' => (70., "M 0 0 L 70 0 M 35 0 L 35 100"),
        'U' => (66., "M 0 0 A 33 67 33 34 180 0 L 66 0"),
        'V' => (74., "M 0 0 L 37 100 74 0"),
        'W' => (104., "M 0 0 L 25 100 52 8 79 100 104 0"),
        'X' => (68., "M 2 0 L 68 100 M 66 0 L 0 100"),
        'Y' => (70., "M 0 0 L 35 56 70 0 M 35 56 L 35 100"),
        'Z' => (64., "M 2 0 L 62 0 0 100 64 100"),
        ' ' => (12., ""),
        '.' => (0., "M 0 98 L 0 100"),
        ',' => (6., "M 6 95 L 0 116"),
        '!' => (0., "M 0 0 L 0 66 M 0 98 L 0 100"),
        '?' => (48., "O 24 22 23 22 190 390 C 38 46 23 48 23 68 M 23 98 L 23 100"),
        '+' => (56., "M 0 52 L 56 52 M 28 24 L 28 80"),
        '-' => (40., "M 0 54 L 40 54"),
        '=' => (56., "M 0 36 L 56 36 M 0 68 L 56 68"),
        '%' => (84., "O 17 22 17 22 0 360 O 67 78 17 22 0 360 M 70 0 L 14 100"),
        _ => return None,
    })
}

/// As much of a label as a point has room for, unless the typeface lacks it.
pub(super) fn shortened(label: &str) -> Option<String> {
    label.trim().chars().take(3).map(|c| glyph(c).map(|_| c)).collect()
}

/// The strokes of `text`, from 0 at the left, and its width.
pub(super) fn outline(text: &str) -> (Vec<Segment>, f32) {
    let mut path = Vec::new();
    let mut left = 0.0;
    for (width, strokes) in text.chars().filter_map(glyph) {
        path.extend(parse(strokes).into_iter().map(|part| part.map(|(x, y)| (x + left, y))));
        left += width + GAP;
    }
    (path, (left - GAP).max(0.0))
}

fn parse(strokes: &str) -> Vec<Segment> {
    let mut path = Vec::new();
    let mut command = "";
    let mut numbers = Vec::<f32>::new();
    for word in strokes.split_whitespace() {
        match word.parse() {
            Ok(number) => numbers.push(number),
            Err(_) => command = word,
        }
        match (command, &numbers[..]) {
            ("M", &[x, y]) => path.push(Segment::Move((x, y))),
            ("L", &[x, y]) => path.push(Segment::Line((x, y))),
            ("C", &[a, b, c, d, x, y]) => path.push(Segment::Curve((a, b), (c, d), (x, y))),
            ("A" | "O", &[x, y, rx, ry, from, to]) => {
                let start = if command == "A" { Segment::Line } else { Segment::Move };
                let on_ellipse = |(u, v): Xy| (x + rx * u, y + ry * v);
                path.extend(arc(start, from, to).map(|part| part.map(on_ellipse)));
            }
            _ => continue,
        }
        numbers.clear();
    }
    path
}

/// An arc of the unit circle, as curves of up to a quarter turn.
fn arc(start: fn(Xy) -> Segment, from: f32, to: f32) -> impl Iterator<Item = Segment> {
    let parts = ((to - from).abs() / 90.0).ceil();
    let step = (to - from).to_radians() / parts;
    let from = from.to_radians();
    let handle = 4.0 / 3.0 * (step / 4.0).tan();
    let at = |angle: f32, along: f32| {
        (angle.cos() - along * angle.sin(), angle.sin() + along * angle.cos())
    };
    let curves = (0..parts as usize).map(move |part| {
        let angle = from + step * part as f32;
        Segment::Curve(at(angle, handle), at(angle + step, -handle), at(angle + step, 0.0))
    });
    std::iter::once(start(at(from, 0.0))).chain(curves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_and_digit_has_strokes_of_its_own() {
        let paths: Vec<_> = ('0'..='9')
            .chain('a'..='z')
            .chain('A'..='Z')
            .map(|c| outline(&c.to_string()).0)
            .collect();
        for (at, path) in paths.iter().enumerate() {
            assert!(matches!(path[..], [Segment::Move(_), _, ..]), "glyph {at}");
            assert!(!paths[..at].contains(path), "glyph {at}");
        }
    }
}
