//! A review as text.

use std::fmt;

use narabe_records::{GameResult, NodeId, Record};
use narabe_rules::Side;
use narabe_study::review::{Judgement, Review};

use super::graph::Graph;
use crate::refusal::one_line;
use crate::terminal::wrap;
use crate::text::counted;

const WIDTH: usize = 79;
const INDENT: &str = "        ";

/// A review with what its record tells of the game.
pub(super) struct Reviewed<'a> {
    pub(super) record: &'a Record,
    pub(super) review: &'a Review,
    pub(super) moves: usize,
    pub(super) result: Option<GameResult>,
}

impl<'a> Reviewed<'a> {
    pub(super) fn new(record: &'a Record, node: NodeId, review: &'a Review) -> Reviewed<'a> {
        let on_board = record.game_at(node).ok().and_then(|game| game.outcome().map(Into::into));
        let moves = record.moves_to(node).len();
        let is_whole = moves == record.moves_to(record.end()).len();
        Reviewed {
            record,
            review,
            moves,
            result: record.result().filter(|_| is_whole).or(on_board),
        }
    }

    fn heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Side::BOTH.into_iter().any(|side| self.record.player(side).is_some()) {
            let [black, white] = Side::BOTH.map(|side| self.record.player(side).unwrap_or("?"));
            writeln!(f, "{} (black) against {} (white)", one_line(black), one_line(white))?;
        }
        write!(f, "{}, {}", self.record.variant(), counted(self.moves, "move"))?;
        self.result.map_or(Ok(()), |result| write!(f, ": {result}"))?;
        writeln!(f)
    }
}

impl fmt::Display for Reviewed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        writeln!(f, "\n move         side   chance        label")?;
        self.review.moves.iter().try_for_each(|judged| write_move(f, judged))?;
        let unjudged = self.moves - self.review.moves.last().map_or(0, |judged| judged.number);
        if unjudged > 0 {
            writeln!(f, "{INDENT}Not judged: {} after that.", counted(unjudged, "move"))?;
        }
        writeln!(f, "\nWinning chances\n{}", Graph(&self.review.moves))?;
        self.review.summary().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A line for the move. Short remarks follow on it, and the others go below.
fn write_move(f: &mut fmt::Formatter<'_>, judged: &Judgement) -> fmt::Result {
    let number = judged.number;
    let side = judged.side();
    let label = judged.label;
    let played = format!("{}{}", judged.played, label.sign());
    let before = 100.0 * judged.before;
    let after = 100.0 * judged.after;
    let line = format!("{number:>4}. {played:<7} {side}  {before:>3.0}% -> {after:>3.0}%  {label}");
    let sentences = judged.sentences();
    let whole = format!("{line:<41} {}", sentences.join(" "));
    if !label.is_fault() && whole.len() <= WIDTH {
        return writeln!(f, "{}", whole.trim_end());
    }
    writeln!(f, "{line}")?;
    let lines = sentences.iter().flat_map(|it| wrap(it, (WIDTH - INDENT.len()) as u16));
    lines.into_iter().try_for_each(|line| writeln!(f, "{INDENT}{line}"))
}
