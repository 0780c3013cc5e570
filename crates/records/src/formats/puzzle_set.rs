//! Puzzle sets in JSON, as the renju tool of lfz084 keeps them. Each puzzle is a game of set-up stones.

use narabe_rules::{Phrase, Phrased, Point, Rule, Side, Size, parse_moves, phrase, quoted};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Sink, linear};
use crate::text::LineCounter;
use crate::{Mark, NodeId, ReadError, ReadOptions, Record};

/// The private property that says what a puzzle asks for.
const GOAL: &str = "NG";
/// Points keep their names on this board, whose top left corner a smaller one is.
const FULL_SIDE: usize = 15;
const COVER_PAGE: usize = 0;

/// What a puzzle asks of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A win by fours.
    Fours,
    /// A win by any means.
    Win,
    /// Something else, such as every defence to a threat.
    Other,
}

const GOALS: [(Goal, &str); 3] =
    [(Goal::Fours, "fours"), (Goal::Win, "win"), (Goal::Other, "other")];

impl Record {
    /// What the record asks for, if it comes from a puzzle set.
    pub fn goal(&self) -> Option<Goal> {
        GOALS.into_iter().find(|goal| Some(goal.1) == self.info(GOAL)).map(|goal| goal.0)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Set<'a> {
    #[serde(default)]
    default_settings: Fields,
    #[serde(borrow)]
    puzzles: Option<Vec<&'a RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fields {
    stones: Option<String>,
    black_stones: Option<String>,
    white_stones: Option<String>,
    #[serde(default, deserialize_with = "whole_number")]
    side: Option<usize>,
    #[serde(default, deserialize_with = "whole_number")]
    rule: Option<usize>,
    #[serde(default, deserialize_with = "whole_number")]
    size: Option<usize>,
    #[serde(default, deserialize_with = "whole_number")]
    mode: Option<usize>,
    title: Option<String>,
    comment: Option<String>,
    labels: Option<Vec<String>>,
}

/// Reads `2`, and also the `2.0` and `"2"` that a spreadsheet or a form makes of it.
fn whole_number<'a, D: Deserializer<'a>>(input: D) -> Result<Option<usize>, D::Error> {
    let number = |raw: &RawValue| {
        let text = raw.get().trim_matches('"');
        let number = text.strip_suffix(".0").unwrap_or(text).parse();
        number.map_err(|_| Error::custom(format_args!("{} is not a whole number", quoted(text))))
    };
    Option::<&RawValue>::deserialize(input)?.map(number).transpose()
}

/// Whether a line is one of JSON: it opens an object or an array of strings, or starts with a key.
pub(super) fn is_json(line: &str) -> bool {
    let inside = line.trim_start_matches(|c: char| c.is_whitespace() || "{[".contains(c));
    let is_opened = line[..line.len() - inside.len()].contains(['{', '[']);
    let Some((_, after)) = inside.strip_prefix('"').and_then(|it| it.split_once('"')) else {
        return false;
    };
    after.trim_start().starts_with(':') || (is_opened && after.trim_start().starts_with([',', ']']))
}

fn not_a_set() -> Phrase {
    phrase!(
        "puzzle-set.other-json",
        "this JSON is no game record: the one kind that narabe reads is a puzzle set, with a list of \"puzzles\""
    )
}

fn broken(error: &serde_json::Error) -> Phrase {
    let words = error.to_string();
    let words = words.rsplit_once(" at line ").map_or(&words[..], |(words, _)| words);
    let words = String::from_iter(words.chars().filter(|c| !c.is_control()).take(100));
    phrase!("puzzle-set.broken", "the JSON cannot be read: {words}", words)
}

pub(crate) fn read(text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    let mut lines = LineCounter::new(text.as_bytes());
    let mut line_of = |part: &str| lines.line(part.as_ptr().addr() - text.as_ptr().addr());
    let json = &text[text.find('{').ok_or_else(|| ReadError::on_line(1, not_a_set()))?..];
    let first = line_of(json);
    let mut parser = serde_json::Deserializer::from_str(json);
    let set = Set::deserialize(&mut parser)
        .map_err(|error| ReadError::on_line(first + error.line().max(1) - 1, broken(&error)))?;
    for raw in set.puzzles.ok_or_else(|| ReadError::on_line(first, not_a_set()))? {
        let fields = serde_json::from_str::<Fields>(raw.get()).map_err(|error| broken(&error));
        let record = fields.and_then(|fields| puzzle(&fields, &set.default_settings, options));
        if let Some(record) = record.transpose() {
            sink(record.map_err(|cause| ReadError::on_line(line_of(raw.get()), cause)))?;
        }
    }
    Ok(())
}

fn unknown(name: &str, value: impl ToString, choices: &str) -> Phrase {
    let value = value.to_string();
    phrase!(
        "puzzle-set.field",
        "\"{name}\" is {value}, but must be one of {choices}",
        name,
        value,
        choices
    )
}

/// `None` for a cover page.
fn puzzle(own: &Fields, usual: &Fields, options: &ReadOptions) -> Result<Option<Record>, Phrase> {
    // Every puzzle copies a default, so a huge one would fill the memory.
    let text = |field: fn(&Fields) -> &Option<String>| {
        let default = field(usual).as_deref().map(|it| &it[..it.floor_char_boundary(1000)]);
        field(own).as_deref().or(default).unwrap_or_default()
    };
    let mode = own.mode.or(usual.mode);
    if mode == Some(COVER_PAGE) {
        return Ok(None);
    }
    let side = own.size.or(usual.size).unwrap_or(FULL_SIDE);
    let size = Size::new(side, side).ok().filter(|_| (5..=FULL_SIDE).contains(&side));
    let size = size.ok_or_else(|| unknown("size", side, "5-15"))?;
    let on_board = |point: Point| {
        let row = point.row().checked_sub(FULL_SIDE - side);
        let moved = row.and_then(|row| Point::new(point.column(), row));
        moved.filter(|&moved| size.contains(moved)).ok_or_else(|| {
            phrase!("puzzle-set.off-board", "{point} is off the puzzle's {size} board", point, size)
        })
    };
    let mut stones = Vec::new();
    let [black, white] = Side::BOTH;
    for (list, sides) in [
        (text(|it| &it.stones), Side::BOTH),
        (text(|it| &it.black_stones), [black; 2]),
        (text(|it| &it.white_stones), [white; 2]),
    ] {
        // `A0` is a pass.
        let moves = parse_moves(&list.replace("A0", "pass")).map_err(|error| error.phrase())?;
        for (play, side) in moves.into_iter().zip(sides.into_iter().cycle()) {
            stones.extend(play.point().map(on_board).transpose()?.map(|point| (point, side)));
        }
    }
    stones.sort_unstable();
    stones.dedup();
    if stones.is_empty() {
        return Ok(None);
    }
    linear::check_stones(&stones, size).map_err(|error| error.phrase())?;
    let to_move = match own.side.or(usual.side) {
        Some(number @ (1 | 2)) => Some(Side::BOTH[number - 1]),
        Some(other) => return Err(unknown("side", other, "1, 2")),
        None => None,
    };
    let rule = match own.rule.or(usual.rule) {
        Some(0) => Rule::Freestyle,
        Some(2) | None => Rule::Renju,
        Some(other) => return Err(unknown("rule", other, "0, 2")),
    };
    let mut record = options.start(size, Some(rule), None).map_err(|error| error.phrase())?;
    linear::set_up(&mut record, NodeId::ROOT, &stones, to_move);
    let goal = match mode {
        Some(32..64) => Goal::Fours,
        Some(64..=96) | None => Goal::Win,
        Some(_) => Goal::Other,
    };
    record.set_info(GOAL, GOALS[goal as usize].1);
    record.set_info("GN", text(|it| &it.title));
    let notes = record.notes_mut(NodeId::ROOT);
    notes.comment = text(|it| &it.comment).replace("<br>", "\n");
    for label in
        own.labels.as_ref().or(usual.labels.as_ref()).into_iter().flatten().take(size.area())
    {
        let (name, text) = label.split_once(',').unwrap_or((label, ""));
        let point = name.parse().map_err(|_| {
            phrase!(
                "puzzle-set.label",
                "cannot read the label {text}: write one as E12,A",
                text = quoted(label)
            )
        })?;
        notes.marks.push((on_board(point)?, Mark::Label(text.chars().take(20).collect())));
    }
    Ok(Some(record))
}
