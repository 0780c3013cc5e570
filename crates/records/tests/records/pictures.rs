//! Pictures, decoded again and looked at.

use std::io::Cursor;

use narabe_records::picture::{Kind, Options, Style, draw};
use narabe_records::{Loss, Record};

use crate::common::open;

const GAME: &str = "(;SZ[9]AB[ia];B[aa];W[ii];B[]LB[cc:A];AE[ia];W[ee])";

fn options(style: Style) -> Options {
    let mut options = Options::default();
    options.style = style;
    options.pixels = 240;
    options.coordinates = false;
    options
}

fn picture(record: &Record, kind: Kind, options: &Options) -> Vec<u8> {
    draw(record, record.end(), kind, options).unwrap().bytes
}

/// The width, and each pixel's colour.
fn decode_png(bytes: Vec<u8>) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (width as usize, pixels.as_chunks().0.to_vec())
}

#[test]
fn stones_are_where_they_were_played() {
    let (width, pixels) = decode_png(picture(&open(GAME), Kind::Png, &options(Style::Print)));
    assert_eq!(width, 240);
    // The squares are 25 pixels wide, after a margin of 7. This is just off a point's middle.
    let beside = |x: usize, y: usize, right: usize, down: usize| {
        pixels[(19 + 25 * y + down) * width + 19 + 25 * x + right]
    };
    let black = [0; 3];
    let white = [255; 3];
    assert_eq!(beside(0, 0, 6, 6), black, "a black stone");
    assert_eq!(beside(4, 4, 9, 0), white, "a white stone hides the grid");
    assert_eq!(beside(5, 4, 9, 0), black, "the grid");
    assert_eq!(beside(8, 0, 6, 6), white, "a stone that was removed");
}

#[test]
fn a_gif_has_a_frame_for_each_move_and_ends_as_the_png_does() {
    let record = open(GAME);
    let options = options(Style::Wood);
    let (width, expected) = decode_png(picture(&record, Kind::Png, &options));
    let mut decoder = gif::DecodeOptions::new();
    decoder.set_color_output(gif::ColorOutput::RGBA);
    let mut frames = decoder.read_info(Cursor::new(picture(&record, Kind::Gif, &options))).unwrap();
    let mut screen = vec![[0; 3]; expected.len()];
    let mut delays = Vec::new();
    while let Some(frame) = frames.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha > 0 {
                screen[(top + at / across) * width + left + at % across] = [red, green, blue];
            }
        }
        delays.push(frame.delay);
    }
    assert_eq!(delays, [70, 70, 70, 70, 300]);
    let errors =
        screen.as_flattened().iter().zip(expected.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    assert!(errors.max().unwrap() < 48);
}

#[test]
fn an_svg_needs_no_font_and_keeps_names_as_text() {
    let record = open("(;PB[<script>&]PW[b\u{1b}];B[hh];W[ig];B[aa]LB[bb:直])");
    let mut options = options(Style::Print);
    let written = draw(&record, record.end(), Kind::Svg, &options).unwrap();
    assert_eq!(written.dropped, [Loss::Marks(1)]);
    let svg = String::from_utf8(written.bytes).unwrap();
    assert!(svg.contains("<title>&lt;script&gt;&amp; – b </title>") && !svg.contains("<text"));
    assert_eq!(svg.matches("<path").count(), 4, "three numbers and a diamond");
    options.number_from = 3;
    let svg = String::from_utf8(picture(&record, Kind::Svg, &options)).unwrap();
    assert_eq!(svg.matches("<path").count(), 2);
}

#[test]
fn every_board_is_drawn_at_the_smallest_size() {
    let mut options = Options::default();
    options.pixels = 0;
    for (size, point) in [("3", "cc"), ("26:3", "zc"), ("3:26", "cz"), ("26", "zz")] {
        let record = open(format!("(;SZ[{size}];B[aa];W[{point}]LB[bb:])"));
        let (width, pixels) = decode_png(picture(&record, Kind::Png, &options));
        assert_eq!(width.max(pixels.len() / width), 200);
        assert!(picture(&record, Kind::Gif, &options).starts_with(b"GIF89a"));
    }
}
