//! What an engine's lines mean.

use std::time::Duration;

use narabe_rules::{Move, Size};

use crate::player::Effort;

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

/// The latest figures in an engine's messages about one move. The protocol has no form for them,
/// so this knows the usual labels.
#[derive(Default)]
pub(super) struct Figures {
    nodes: Option<f64>,
    speed: Option<f64>,
    depth: Option<u32>,
}

impl Figures {
    pub(super) fn read(&mut self, message: &str) {
        let mut words = message.split([' ', '\t', '|', '=', ':']).filter(|word| !word.is_empty());
        let mut label = words.next().unwrap_or_default();
        for word in words.take(40) {
            if let Some(value) = number(word) {
                match label.to_ascii_lowercase().as_str() {
                    "n" | "node" | "nodes" => self.nodes = Some(value),
                    "speed" | "nps" => self.speed = Some(value),
                    "n/ms" | "knps" => self.speed = Some(value * 1000.0),
                    "depth" => self.depth = Some(value as u32),
                    _ => {}
                }
            }
            label = word;
        }
    }

    /// The last count may be from well before the move, so a stated speed is trusted over it.
    pub(super) fn effort(&self, time: Duration) -> Effort {
        let nodes = self.speed.map(|speed| speed * time.as_secs_f64()).or(self.nodes);
        Effort { time, nodes: nodes.filter(|&nodes| nodes > 0.0), depth: self.depth }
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
            let (mut figures, time) = (Figures::default(), Duration::from_secs(2));
            figures.read(message);
            assert_eq!(figures.effort(time), Effort { time, nodes, depth }, "{message}");
        }
    }
}
