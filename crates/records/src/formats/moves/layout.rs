//! Telling from the look of unnumbered lines whether they are one game.

use std::collections::HashSet;

use super::line::Line;

/// From this many characters on, lines of one width were wrapped by a program.
const MARGIN: usize = 40;

/// What the look of a line says about the line above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Apart,
    Joined,
    ProbablyJoined,
}

/// For each line, whether it goes on from the one above.
pub(super) fn layouts(lines: &[Line]) -> Vec<Layout> {
    let whole = |lines: &[Line]| {
        let layout = as_one_game(lines);
        let rest = std::iter::repeat_n(layout, lines.len() - 1);
        (layout != Layout::Apart).then(|| Vec::from_iter([Layout::Apart].into_iter().chain(rest)))
    };
    // Several wrapped games: a full line is continued by one that fits the position so far.
    let line_by_line = |lines: &[Line]| {
        let margin = lines.iter().map(width).max().unwrap_or(0);
        let mut start = 0;
        let layout = |at: usize| {
            let game = &lines[start..=at];
            let is_joined = (2..100).contains(&game.len())
                && margin >= MARGIN
                && is_full(&lines[at - 1], margin)
                && repeated_points(game) == 0
                && stays_close(game);
            start = if is_joined { start } else { at };
            if is_joined { Layout::Joined } else { Layout::Apart }
        };
        Vec::from_iter((0..lines.len()).map(layout))
    };
    whole(lines).unwrap_or_else(|| {
        let paragraphs = lines.chunk_by(|_, line| !line.follows_blank);
        paragraphs.flat_map(|it| whole(it).unwrap_or_else(|| line_by_line(it))).collect()
    })
}

fn as_one_game(lines: &[Line]) -> Layout {
    let repeats = repeated_points(lines);
    let start = |line: &Line| line.points().next();
    let starts_over = lines[1..].iter().any(|line| start(line) == start(&lines[0]));
    let margin = lines.iter().map(width).max().unwrap_or(0);
    let above_last = &lines[..lines.len() - 1];
    let is_filled = above_last.iter().all(|line| is_full(line, margin));
    if lines.iter().all(|line| line.len() <= 2) {
        // A point twice in a column of moves is a slip, unless the column starts over with it.
        let is_slip = lines.len() > 2 && !starts_over;
        return if repeats == 0 || is_slip { Layout::Joined } else { Layout::Apart };
    } else if repeats > 0 {
        // So is one such point in a wrapped game. Two games share more.
        let is_slip =
            repeats == 1 && !starts_over && is_filled && margin >= 60 && stays_close(lines);
        return if is_slip { Layout::Joined } else { Layout::Apart };
    }
    let row = lines[0].len();
    let has_rows = above_last.iter().all(|line| line.len() == row)
        && lines[lines.len() - 1].len() <= row
        && row.is_multiple_of(2);
    let is_wrapped = has_rows || (row > 6 && is_filled);
    match (is_wrapped, stays_close(lines)) {
        _ if lines.iter().all(|line| line.text.starts_with('>')) => Layout::Joined,
        _ if above_last.iter().all(|line| line.text.ends_with([',', '-', '，', '、'])) => {
            Layout::Joined
        }
        (true, is_close) if is_close || margin >= MARGIN => Layout::Joined,
        (false, false) => Layout::Apart,
        _ => Layout::ProbablyJoined,
    }
}

fn width(line: &Line) -> usize {
    line.text.chars().count()
}

/// Whether a line comes so near the margin that the next move would hardly have fitted.
fn is_full(line: &Line, margin: usize) -> bool {
    width(line) + 8 >= margin
}

/// How often a point of one line comes again in another.
fn repeated_points(lines: &[Line]) -> usize {
    let mut seen = HashSet::new();
    let repeats = |line: &Line| {
        let repeats = line.points().filter(|point| seen.contains(point)).count();
        seen.extend(line.points());
        repeats
    };
    lines.iter().map(repeats).sum()
}

/// Whether most moves after the first line are within two points of an earlier one, as in a real
/// game and not in a list of openings.
fn stays_close(lines: &[Line]) -> bool {
    let points = Vec::from_iter(lines.iter().flat_map(Line::points).take(1000));
    let later = lines[0].points().count().min(points.len())..points.len();
    let is_close = |&at: &usize| points[..at].iter().any(|other| other.distance(points[at]) <= 2);
    4 * later.clone().filter(is_close).count() >= 3 * later.len()
}
