//! What an engine's lines mean.

use std::time::Duration;

use narabe_rules::{Move, Point, Size, quoted_up_to};

use crate::ReportedScore;
use crate::competitor::SearchStats;

const SCORE_LABELS: [&str; 7] = ["ev", "eval", "evaluation", "score", "cp", "val", "value"];

/// An engine's error made fit for a message, with room for its cause and its place.
pub(super) fn complaint(line: &str) -> String {
    quoted_up_to(line, 200)
}

/// A line's first word, in capitals.
pub(super) fn keyword(line: &str) -> String {
    line.chars().take_while(char::is_ascii_alphabetic).take(10).collect::<String>().to_uppercase()
}

/// The moves of a line that is all `x,y` pairs, or what is wrong with one. `-1,-1` is a pass.
pub(super) fn moves(line: &str, size: Size) -> Option<Result<Vec<Move>, String>> {
    if !line.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return None;
    }
    let tight = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let read = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some(match (x.parse::<i128>().ok()?, y.parse::<i128>().ok()?) {
            (-1, -1) => Ok(Move::Pass),
            (x, y) => (x.try_into().ok().zip(y.try_into().ok()))
                .and_then(|(x, y)| size.point(x, y).map(Move::Place))
                .ok_or_else(|| format!("{x},{y} is off the {size} board")),
        })
    };
    let read: Option<Vec<_>> = tight.split_whitespace().map(read).collect();
    read.map(Result::from_iter)
}

/// The move of a `SUGGEST` line, or what is wrong with it.
pub(super) fn suggestion(line: &str, size: Size) -> Option<Result<Move, String>> {
    match moves(line.get("SUGGEST".len()..)?.trim_start(), size)? {
        Ok(moves) => <[Move; 1]>::try_from(moves).ok().map(|[turn]| Ok(turn)),
        Err(problem) => Some(Err(problem)),
    }
}

/// The latest figures in an engine's messages about one move. The protocol has no form for them,
/// so this knows the usual labels.
#[derive(Default)]
pub(super) struct SearchInfo {
    nodes: Option<f64>,
    speed: Option<f64>,
    depth: Option<u32>,
    score: Option<ReportedScore>,
    /// The points that the last message about the best line ended with.
    pub(super) line: Vec<Point>,
}

impl SearchInfo {
    pub(super) fn read(&mut self, message: &str) {
        let mut words = message.split([' ', '\t', '|', '=', ':']).filter(|word| !word.is_empty());
        let mut label = words.next().unwrap_or_default();
        // The score of a second or later line is not that of the move.
        let best_score = self.score;
        let mut is_best_line = true;
        for word in words.take(40) {
            let key = label.to_ascii_lowercase();
            if SCORE_LABELS.contains(&key.as_str()) {
                self.score = score(word).or(self.score);
            } else if let Some(value) = number(word) {
                match key.as_str() {
                    "multipv" => is_best_line = value <= 1.0,
                    "n" | "node" | "nodes" => self.nodes = Some(value),
                    "speed" | "nps" => self.speed = Some(value),
                    "n/ms" | "knps" => self.speed = Some(value * 1000.0),
                    "depth" => self.depth = Some(value as u32),
                    _ => {}
                }
            }
            label = word;
        }
        if !is_best_line {
            self.score = best_score;
            return;
        }
        let points = message.rsplit(' ').map_while(|word| word.parse::<Point>().ok());
        let mut line = Vec::from_iter(points);
        line.reverse();
        if !line.is_empty() {
            self.line = line;
        }
    }

    /// The last count may be from well before the move, so a stated speed is trusted over it.
    pub(super) fn stats(&self, time: Duration) -> SearchStats {
        let nodes = self.speed.map(|speed| speed * time.as_secs_f64()).or(self.nodes);
        SearchStats {
            time,
            nodes: nodes.filter(|&nodes| nodes > 0.0),
            depth: self.depth,
            score: self.score,
        }
    }
}

/// A score such as `85`, `-1.5`, `+M7` or `-M6`. A fraction is rounded.
fn score(word: &str) -> Option<ReportedScore> {
    let word = word.trim_end_matches([',', ';']);
    match word.split_once(['M', 'm']) {
        Some(("" | "+", plies)) => plies.parse().ok().map(ReportedScore::WinIn),
        Some(("-", plies)) => plies.parse().ok().map(ReportedScore::LossIn),
        _ => {
            let points = word.parse::<f64>().ok().filter(|points| points.is_finite())?;
            Some(ReportedScore::Score(points.round() as i32))
        }
    }
}

/// The number that starts a word such as `310K`, `1.5M`, `1,200` or `12-20`.
fn number(word: &str) -> Option<f64> {
    let end = word.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let (digits, rest) = word.split_at(end.unwrap_or(word.len()));
    let scale = match rest.chars().next() {
        Some('k' | 'K') => 1e3,
        Some('M') => 1e6,
        Some('G') => 1e9,
        _ => 1.0,
    };
    let value = digits.replace(',', "").parse::<f64>().ok()? * scale;
    (value < 1e15).then_some(value)
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Variant, parse_moves};

    use super::*;

    #[test]
    fn moves_are_told_from_other_lines() {
        let read = |line| moves(line, Variant::GOMOKU.size());
        for (line, names) in
            [("7,7", "h8"), ("0 , 0", "a15"), ("1,2 3,4", "b13 d11"), ("-1,-1", "pass")]
        {
            assert_eq!(read(line), Some(Ok(parse_moves(names).unwrap())), "{line}");
        }
        assert_eq!(read("15,0"), Some(Err("15,0 is off the 15x15 board".into())));
        for line in ["", "OK", "MESSAGE 7,7", "7", "1,024 nodes", "7,7,1", "--"] {
            assert_eq!(read(line), None, "{line}");
        }
    }

    #[test]
    fn the_usual_labels_give_nodes_and_depth() {
        for (message, nodes, depth) in [
            ("MESSAGE depth 12-20 ev 85 n 310K n/ms 900 tm 344 pv H8 I9", Some(1.8e6), Some(12)),
            ("MESSAGE Speed 1.5M | Depth 9-14 | Eval 3 | Node 31K", Some(3e6), Some(9)),
            ("MESSAGE nodes=1,200, depth: 4", Some(1200.0), Some(4)),
            ("MESSAGE thinking in depth", None, None),
        ] {
            let mut info = SearchInfo::default();
            info.read(message);
            let stats = info.stats(Duration::from_secs(2));
            assert_eq!((stats.nodes, stats.depth), (nodes, depth), "{message}");
        }
    }

    #[test]
    fn the_score_is_the_last_that_is_given_for_the_best_line() {
        use ReportedScore::{LossIn, Score, WinIn};
        for (messages, wanted) in [
            ("MESSAGE depth 12-20 ev 85 n 310K pv M8 I9", Some(Score(85))),
            ("MESSAGE Depth 9-14 | Eval -M6 | Node 31K", Some(LossIn(6))),
            ("DEBUG score=-12, depth=3\nDEBUG score: +M7\nDEBUG done", Some(WinIn(7))),
            ("MESSAGE score cp -31", Some(Score(-31))),
            ("MESSAGE multipv 1 ev 40\nMESSAGE multipv 2 ev -300", Some(Score(40))),
            ("MESSAGE value 1e99", Some(Score(i32::MAX))),
            ("MESSAGE eval NaN value unknown score", None),
        ] {
            let mut info = SearchInfo::default();
            messages.lines().for_each(|message| info.read(message));
            assert_eq!(info.score, wanted, "{messages}");
        }
    }
}
