//! Opening files: one opening a line, as Gomocup's offsets or as moves.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use narabe_records::decode_text;
use narabe_rules::{Game, Point, Size, Symmetry, Variant, parse_points, quoted};

use crate::MatchError;

/// Room for half a million openings.
const LARGEST_FILE: u64 = 16 << 20;

/// One or more openings for a game, each legal and unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    openings: Vec<Vec<Point>>,
}

impl Book {
    /// Reads a file in any encoding. See [`Book::parse`].
    pub fn read(path: &Path, variant: Variant) -> Result<Book, MatchError> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| MatchError::file(path, error))? as u64 > LARGEST_FILE {
            return Err(MatchError::file(path, "an opening file takes 16 MB at most"));
        }
        Book::parse(&decode_text(&bytes), variant).map_err(|error| MatchError::file(path, error))
    }

    /// Reads one opening a line: offsets from the centre (`0,0, 1,-1`) or moves (`h8 i9`).
    /// Empty lines are skipped, as is the rest of a line after `#` or `//`.
    pub fn parse(text: &str, variant: Variant) -> Result<Book, MatchError> {
        let mut openings = Vec::new();
        for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
            let opening = read_line(line, variant)
                .map_err(|problem| MatchError::Opening { line: index + 1, problem })?;
            if !opening.is_empty() {
                openings.push(opening);
            }
        }
        if openings.is_empty() { Err(MatchError::NoOpenings) } else { Ok(Book { openings }) }
    }

    /// The openings, each in playing order.
    pub fn openings(&self) -> &[Vec<Point>] {
        &self.openings
    }

    /// Puts the openings in the random order of this seed.
    pub fn shuffle(&mut self, seed: u64) {
        fastrand::Rng::with_seed(seed).shuffle(&mut self.openings);
    }

    /// An opening as a line of Gomocup's offsets.
    pub fn offsets(opening: &[Point], size: Size) -> String {
        let (left, top) = size.xy(size.centre());
        let offset = |&point: &Point| {
            let (x, y) = size.xy(point);
            format!("{},{}", x as isize - left as isize, y as isize - top as isize)
        };
        opening.iter().map(offset).collect::<Vec<_>>().join(", ")
    }

    /// The opening of a round. Each pass through the book turns the board another way, so that
    /// players who always choose the same move are less likely to repeat a game.
    pub fn opening(&self, round: u64, size: Size) -> Vec<Point> {
        let count = self.openings.len() as u64;
        let symmetries: Vec<Symmetry> = Symmetry::all(size).collect();
        let symmetry = symmetries[(round / count % symmetries.len() as u64) as usize];
        self.openings[(round % count) as usize].iter().map(|&at| symmetry.apply(at)).collect()
    }
}

fn read_line(line: &str, variant: Variant) -> Result<Vec<Point>, String> {
    let line = line.split("//").next().unwrap_or(line);
    let (line, comment) = line.split_once('#').unwrap_or((line, ""));
    let cell_errors = ["N/A", "REF!", "VALUE!", "NAME?", "NUM!", "DIV/0!", "NULL!"];
    if let Some(error) = cell_errors.iter().find(|&error| comment.starts_with(error)) {
        return Err(format!("#{error} is a spreadsheet's error, where a move should be"));
    }
    let points = if line.contains(char::is_alphabetic) {
        parse_points(line).map_err(|error| format!("{error}; a comment starts with #"))?
    } else {
        read_offsets(line, variant.size())?
    };
    let mut game = Game::new(variant);
    for (index, &point) in points.iter().enumerate() {
        game.play(point).map_err(|error| format!("move {}: {error}", index + 1))?;
    }
    game.outcome().map_or(Ok(points), |outcome| Err(format!("the game is over: {outcome}")))
}

fn read_offsets(line: &str, size: Size) -> Result<Vec<Point>, String> {
    let narrow = |c: char| match c {
        '−' | '–' => '-',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    let plain: String = line.chars().map(narrow).collect();
    let mut bracketed = plain.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    if let Some(lone) = bracketed.find(|inside| inside.trim().parse::<f64>().is_ok()) {
        return Err(format!(
            "{} is unclear: brackets go around an x and a y",
            quoted(&format!("({lone})"))
        ));
    }
    let is_gap = |c: char| c.is_whitespace() || ",;|()[]\"'“”\u{feff}\u{200b}\u{1a}".contains(c);
    let number = |word: &str| {
        word.strip_suffix(".0")
            .unwrap_or(word)
            .parse::<i32>()
            .map_err(|_| format!("{} is not an offset, such as -3", quoted(word)))
    };
    let words = plain.split(is_gap).filter(|word| !word.is_empty());
    let numbers = words.map(number).collect::<Result<Vec<i32>, String>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(format!("an x and a y make a move, and here are {} numbers", numbers.len()));
    };
    let (left, top) = size.xy(size.centre());
    let point = |&[x, y]: &[i32; 2]| {
        let place = left.checked_add_signed(x as isize).zip(top.checked_add_signed(y as isize));
        place.and_then(|(x, y)| size.point(x, y)).ok_or_else(|| {
            format!("{x},{y} is off the {size} board: offsets count from the centre, which is 0,0")
        })
    };
    pairs.iter().map(point).collect()
}
