//! Puzzles as text: a heading with the format's version, and then a puzzle a line.
//!
//! ```text
//! narabe puzzles 1
//! gomoku 15x15 | black | fours | h8 i8 j8 k9 k10 | g8 a1 a2 a4 a5 | k8 l8 k7 k6 k11 | any note
//! gomoku 15x15 | white | defence | h8 i8 j8 k8 | g8 a1 a2 | l8 against l8, others lose in 1
//! ```

use narabe_engine::solve::ProofMethod;
use narabe_rules::{Point, Position, Side, Variant, parse_points, quoted, spaced};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::lines::{Kind, Line};
use super::puzzle::Danger;
use super::{Goal, Puzzle};

/// Each kind of puzzle, as a line names it.
const KINDS: [(&str, Goal, ProofMethod); 4] = [
    ("fours", Goal::Win, ProofMethod::Fours),
    ("threats", Goal::Win, ProofMethod::Threats),
    ("defence", Goal::Defence, ProofMethod::Threats),
    ("defence against fours", Goal::Defence, ProofMethod::Fours),
];
const AGAINST: &str = " against ";
const OTHERS_LOSE: &str = ", others lose in ";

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
    let kind = KINDS.iter().find(|it| (it.1, it.2) == (puzzle.goal(), puzzle.method()));
    let kind = kind.map_or("", |it| it.0);
    let mut solution = spaced(puzzle.solution());
    if puzzle.goal() == Goal::Defence {
        solution += &format!("{AGAINST}{}", spaced(puzzle.threat()));
    }
    if puzzle.has_one_defence() {
        solution += &format!("{OTHERS_LOSE}{}", puzzle.moves());
    }
    let line = format!("{rule} {size} | {side} | {kind} | {black} | {white} | {solution}");
    if puzzle.origin().is_empty() { line } else { format!("{line} | {}", puzzle.origin()) }
}

/// Reads one line.
pub fn from_line(line: &str) -> Result<Puzzle, String> {
    parse(line, false)
}

/// Reads one line. The referee replays its moves, unless it `is_trusted`.
pub(super) fn parse(line: &str, is_trusted: bool) -> Result<Puzzle, String> {
    let fields = Vec::from_iter(line.splitn(7, '|').map(str::trim));
    let [game, side, kind, black, white, solution, ref origin @ ..] = fields[..] else {
        let wanted = "game | side | method | black's stones | white's stones | solution";
        return Err(format!("a puzzle is written as {wanted}"));
    };
    let side = named(Side::BOTH, side, "black or white")?;
    let Some(&(_, goal, method)) = KINDS.iter().find(|it| it.0.eq_ignore_ascii_case(kind)) else {
        return Err(format!("{} is not fours, threats or defence", quoted(kind)));
    };
    let points = |text| parse_points(text).map_err(|cause| cause.to_string());
    let position =
        Position::with_stones(variant(game)?, &points(black)?, &points(white)?, Some(side))
            .map_err(|cause| cause.to_string())?;
    let (solution, danger) = match goal {
        Goal::Win => (points(solution)?, None),
        Goal::Defence => defence(&solution.to_ascii_lowercase())
            .map(|(hold, danger)| (vec![hold], Some(danger)))
            .ok_or("a defence is written as a move, `against`, and the line that it stops")?,
    };
    let puzzle = match danger {
        _ if is_trusted => {
            Puzzle::of(position, method, solution, danger).ok_or("no five in a row")?
        }
        None => Puzzle::new(position, method, solution)
            .ok_or_else(|| format!("the solution does not end in a win for {side}"))?,
        Some(danger) => {
            Puzzle::defence(position, method, solution[0], danger).ok_or_else(|| {
                format!(
                    "the threat is no win for {}, or {} is no defence",
                    side.opponent(),
                    solution[0]
                )
            })?
        }
    };
    Ok(puzzle.with_origin(&origin.concat()))
}

fn defence(text: &str) -> Option<(Point, Danger)> {
    let (hold, rest) = text.split_once(AGAINST)?;
    let (threat, others_lose_in) = match rest.split_once(OTHERS_LOSE) {
        Some((threat, moves)) => (threat, Some(moves.trim().parse().ok().filter(|&it| it > 0)?)),
        None => (rest, None),
    };
    Some((hold.trim().parse().ok()?, Danger { threat: parse_points(threat).ok()?, others_lose_in }))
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
