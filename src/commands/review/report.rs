//! A review as text.

use std::fmt;

use narabe_records::{GameResult, NodeId, Record};
use narabe_rules::opening::NamedOpening;
use narabe_rules::{Side, spaced};
use narabe_study::review::{JudgedChoice, Judgement, Review};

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
    pub(super) opening: Option<NamedOpening>,
    /// How many of the first moves were an opening rule's.
    pub(super) opening_stones: usize,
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
            opening: record.named_opening(),
            opening_stones: record.opening().stones,
        }
    }

    fn heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Side::BOTH.into_iter().any(|side| self.record.player(side).is_some()) {
            let [black, white] = Side::BOTH.map(|side| self.record.player(side).unwrap_or("?"));
            writeln!(f, "{} (black) against {} (white)", one_line(black), one_line(white))?;
        }
        write!(f, "{}, {}", self.record.variant(), counted(self.moves, "move"))?;
        self.result.map_or(Ok(()), |result| write!(f, ": {result}"))?;
        writeln!(f)?;
        self.opening.map_or(Ok(()), |opening| writeln!(f, "opening: {opening}"))
    }

    fn write_opening(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.opening_stones > 0 {
            let stones = self.record.moves_to(self.record.end());
            let stones = spaced(stones.iter().take(self.opening_stones));
            write_indented(f, &format!("Not judged, as the opening's stones: {stones}."))?;
        }
        let Some(choice @ JudgedChoice { after_move, side, chance }) = self.review.choice else {
            return Ok(());
        };
        let label = choice.label();
        write_row(
            f,
            &format!("{:>11}{}", "choice", label.sign()),
            side,
            [choice.best_chance(), chance],
            label.name(),
        )?;
        writeln!(f)?;
        let name = self.record.player(side).map_or("The chooser".to_owned(), one_line);
        let other = if label.is_fault() {
            format!(" Better is {}.", side.opponent())
        } else {
            String::new()
        };
        write_indented(f, &format!("{name} takes {side} after move {after_move}.{other}"))
    }
}

impl fmt::Display for Reviewed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        writeln!(f, "\n move         side   chance        label")?;
        self.write_opening(f)?;
        self.review.moves.iter().try_for_each(|judged| write_move(f, judged))?;
        let unjudged = self.moves - self.review.moves.last().map_or(0, |judged| judged.number);
        if unjudged > 0 {
            writeln!(f, "{INDENT}Not judged: {} after that.", counted(unjudged, "move"))?;
        }
        writeln!(f, "\nWinning chances\n{}", Graph(&self.review.moves))?;
        self.review.summary().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn write_row(
    out: &mut impl fmt::Write,
    what: &str,
    side: Side,
    chances: [f64; 2],
    verdict: &str,
) -> fmt::Result {
    let [before, after] = chances.map(|chance| 100.0 * chance);
    write!(out, "{what:<14}{side}  {before:>3.0}% -> {after:>3.0}%  {verdict}")
}

fn write_indented(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let lines = wrap(text, (WIDTH - INDENT.len()) as u16);
    lines.into_iter().try_for_each(|line| writeln!(f, "{INDENT}{line}"))
}

/// A line for the move. Short remarks follow on it, and the others go below.
fn write_move(f: &mut fmt::Formatter<'_>, judged: &Judgement) -> fmt::Result {
    let played = format!("{:>4}. {}{}", judged.number, judged.played, judged.label.sign());
    let mut line = String::new();
    write_row(&mut line, &played, judged.side(), [judged.before, judged.after], judged.verdict())?;
    let sentences = judged.sentences();
    let gap = if judged.is_already_lost() { "  " } else { " " };
    let whole = format!("{line:<41}{gap}{}", sentences.join(" "));
    if !judged.label.is_fault() && whole.len() <= WIDTH {
        return writeln!(f, "{}", whole.trim_end());
    }
    writeln!(f, "{line}")?;
    sentences.iter().try_for_each(|sentence| write_indented(f, sentence))
}
