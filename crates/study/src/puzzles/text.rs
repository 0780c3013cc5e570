//! Puzzles as text: a heading with the format's version, and then a puzzle a line.
//!
//! ```text
//! narabe puzzles 1
//! gomoku 15x15 | black | fours | h8 i8 j8 k9 k10 | g8 a1 a2 a4 a5 | k8 l8 k7 k6 k11 | any note
//! ```

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Position, Side, Variant, parse_points, quoted, spaced};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Puzzle;
use super::lines::{Kind, Line};

/// Why text is not a list of puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct PuzzleError {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Reads what [`write_puzzles`] wrote. Blank lines, and those that start with `#`, are skipped.
pub fn read_puzzles(text: &str) -> Result<Vec<Puzzle>, PuzzleError> {
    let puzzle = |(line, text): (usize, Line)| {
        text.and_then(from_line).map_err(|cause| PuzzleError { line, cause })
    };
    Kind::PUZZLES.lines(text).map(puzzle).collect()
}

/// A list of puzzles as a file holds it.
pub fn write_puzzles(puzzles: &[Puzzle]) -> String {
    let lines = [Kind::PUZZLES.heading()].into_iter().chain(puzzles.iter().map(to_line));
    lines.map(|line| line + "\n").collect()
}

/// A puzzle as one line.
pub fn to_line(puzzle: &Puzzle) -> String {
    let position = puzzle.position();
    let [black, white] = Side::BOTH.map(|side| {
        let mut own = Vec::from_iter(position.stones().filter(|it| it.1 == side).map(|it| it.0));
        own.sort_unstable();
        spaced(&own)
    });
    let rule = position.rule();
    let size = position.size();
    let side = position.to_move();
    let method = puzzle.method();
    let solution = spaced(puzzle.solution());
    let line = format!("{rule} {size} | {side} | {method} | {black} | {white} | {solution}");
    if puzzle.origin().is_empty() { line } else { format!("{line} | {}", puzzle.origin()) }
}

/// Reads one line.
pub fn from_line(line: &str) -> Result<Puzzle, String> {
    let fields = Vec::from_iter(line.splitn(7, '|').map(str::trim));
    let [game, side, method, black, white, solution, ref origin @ ..] = fields[..] else {
        let wanted = "game | side | method | black's stones | white's stones | solution";
        return Err(format!("a puzzle is written as {wanted}"));
    };
    let side = named(Side::BOTH, side, "black or white")?;
    let method = named([ProofMethod::Fours, ProofMethod::Threats], method, "fours or threats")?;
    let points = |text| parse_points(text).map_err(|cause| cause.to_string());
    let position =
        Position::with_stones(variant(game)?, &points(black)?, &points(white)?, Some(side))
            .map_err(|cause| cause.to_string())?;
    let puzzle = Puzzle::new(position, method, points(solution)?);
    let puzzle = puzzle.ok_or_else(|| format!("the solution does not end in a win for {side}"))?;
    Ok(puzzle.with_origin(&origin.concat()))
}

/// As its line.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&to_line(self))
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Puzzle, D::Error> {
        from_line(&String::deserialize(input)?).map_err(de::Error::custom)
    }
}

fn variant(text: &str) -> Result<Variant, String> {
    let (rule, size) = text.split_once(char::is_whitespace).unwrap_or((text, "15"));
    let variant = rule.parse().and_then(|it: Variant| Variant::new(it.rule(), size.parse()?, 5));
    variant.map_err(|cause| cause.to_string())
}

/// The choice that is written as `word`.
pub fn named<T: ToString>(
    choices: impl IntoIterator<Item = T>,
    word: &str,
    wanted: &str,
) -> Result<T, String> {
    let found = choices.into_iter().find(|choice| choice.to_string().eq_ignore_ascii_case(word));
    found.ok_or_else(|| format!("{} is not {wanted}", quoted(word)))
}
