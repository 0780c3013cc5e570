//! An analysis for people to read.

use std::io::{self, Write};

use narabe_players::{Opinion, OutsideName, Reasoning, advice};
use narabe_rules::opening::Ask;
use narabe_rules::{Game, Phrase, Phrased, spaced};
use narabe_study::analysis::{Advice, Analysis};

use crate::text::{self, Board};

/// The remarks and the reasons for the move, a sentence a line. An opening's advice is no move.
pub(super) fn why(analysis: &Analysis, remarks: &[Phrase]) -> String {
    let reasons = analysis.advice.is_none().then(|| analysis.thought.why());
    Vec::from_iter(remarks.iter().map(Phrase::to_string).chain(reasons)).join("\n")
}

pub(super) fn write_analysis(
    out: &mut impl Write,
    game: &Game,
    analysis: &Analysis,
    remarks: &[Phrase],
    is_stored: bool,
) -> io::Result<()> {
    let thought = &analysis.thought;
    write_position(out, game)?;
    if analysis.advice.is_none() {
        writeln!(out, "{} plays {}", thought.player.phrase(), thought.best())?;
    }
    writeln!(out, "\n{}", why(analysis, remarks))?;
    // Stones and offers have their lines.
    let is_choice =
        |it: &&Advice| matches!(it.opening.ask(), Some(Ask::Choice(_) | Ask::Number { .. }));
    if let Some(found) = analysis.advice.as_ref().filter(is_choice) {
        writeln!(out, "\n score  chance  choice, for the player who makes it")?;
        for it in &found.actions {
            let words = advice(&found.opening, it.action);
            writeln!(out, "{:>6}  {:>6}  {words}", it.score, text::chance(it.score.chance()))?;
        }
    }
    if let Reasoning::Minimax { depth, nodes: Some(nodes), .. } = &thought.reasoning {
        writeln!(out, "depth {depth}, {nodes} nodes")?;
    }
    if let Reasoning::Engine { variations, depth, nodes, elapsed } = &thought.reasoning {
        let whose = analysis.advice.as_ref().map(|_| format!(", for {}", game.to_move()));
        writeln!(out, "\n score  chance  line{}", whose.unwrap_or_default())?;
        for (it, twins) in variations.iter().zip(&analysis.twins) {
            let twins = match twins[..] {
                [] => String::new(),
                _ => format!("(= {}) ", spaced(twins)),
            };
            let line = format!("{} {twins}{}", it.moves[0], spaced(&it.moves[1..]));
            let chance = text::chance(it.score.chance());
            writeln!(out, "{:>6}  {chance:>6}  {}", it.score, line.trim_end())?;
        }
        let seconds = elapsed.as_secs_f64();
        let when = if is_stored { ", stored from an earlier search" } else { "" };
        writeln!(out, "depth {depth}, {nodes} nodes in {seconds:.2} s{when}")?;
    }
    Ok(())
}

pub(super) fn write_opinion(
    out: &mut impl Write,
    game: &Game,
    name: OutsideName,
    opinion: &Opinion,
) -> io::Result<()> {
    write_position(out, game)?;
    writeln!(out, "{} plays {}", name.as_str(), opinion.line[0])?;
    if opinion.line.len() > 1 {
        writeln!(out, "\nIt expects {}.", spaced(&opinion.line))?;
    }
    let figures = [
        opinion.score.as_ref().map(|score| format!("score {score} on its own scale")),
        opinion.depth.map(|depth| format!("depth {depth}")),
        opinion.nodes.map(|nodes| format!("{nodes} nodes")),
    ];
    let figures = Vec::from_iter(figures.into_iter().flatten());
    if figures.is_empty() { Ok(()) } else { writeln!(out, "{}", figures.join(", ")) }
}

fn write_position(out: &mut impl Write, game: &Game) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), text::state(game))?;
    write!(out, "{}", text::opening_line(game))
}
