//! A summary as text. The games come first, so that a long list does not push it off the screen.

use std::fmt::{self, Display, Formatter};

use narabe_rules::{Phrased, Side};
use narabe_study::review::{Fault, Figures};

use super::Report;
use crate::narration::capitalised;
use crate::refusal::one_line;
use crate::text::counted;

/// How many moves are named for each kind of fault, and how many rows a list has at most.
const EXAMPLES: usize = 3;
const ROWS: usize = 12;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_games(f)?;
        self.write_figures(f)?;
        self.write_faults(f)
    }
}

impl Report {
    fn write_games(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, (game, source)) in (1..).zip(self.summary.games.iter().zip(&self.sources)) {
            let [black, white] = Side::BOTH.map(|side| {
                let name = game.card.players[side as usize].as_deref();
                let accuracy = percent(game.accuracy[side as usize]);
                format!("{} ({accuracy})", one_line(name.unwrap_or(side.name())))
            });
            let facts = [
                game.card.result().map(|result| result.to_string()),
                game.card.opening().map(|opening| opening.to_string()),
                game.turning_point.map(|number| format!("turning point {number}")),
            ];
            let facts = String::from_iter(facts.iter().flatten().map(|it| format!(", {it}")));
            writeln!(f, "{number:>4}. {black} against {white}{facts}")?;
            let which = if source.number > 1 {
                format!(" --game-number {}", source.number)
            } else {
                String::new()
            };
            writeln!(f, "      {}{which}", one_line(&source.file.to_string_lossy()))?;
        }
        Ok(())
    }

    fn write_figures(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let summary = &self.summary;
        let players = summary.players();
        let games = counted(summary.games.len(), "game");
        let accuracy = percent(summary.total.accuracy());
        let whose = match (&self.player, &players[..]) {
            (None, _) => "Both sides".to_owned(),
            (_, [(name, _)]) => one_line(name),
            (Some(words), _) => {
                format!("{} with {} in the name", counted(players.len(), "player"), one_line(words))
            }
        };
        writeln!(f, "\n{whose}: {games}, accuracy {accuracy}")?;
        if self.unreviewed > 0 {
            writeln!(f, "Stopped with {} still to review.", counted(self.unreviewed, "game"))?;
        }
        let by_side = Side::BOTH.map(|side| (format!("as {side}"), summary.by_side[side]));
        write_table(f, "", by_side.into_iter().filter(|row| row.1.games > 0).collect())?;
        if self.player.is_none() || players.len() > 1 {
            write_table(
                f,
                "Players",
                players.iter().map(|(name, it)| (one_line(name), *it)).collect(),
            )?;
        }
        let openings = summary.openings().into_iter();
        write_table(
            f,
            "Openings",
            openings.map(|(name, side, it)| (format!("{name}, as {side}"), it)).collect(),
        )
    }

    fn write_faults(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let themes = self.summary.themes();
        if themes.is_empty() {
            return writeln!(f, "\nThere is no mistake or blunder.");
        }
        writeln!(f, "\nMistakes and blunders")?;
        for (theme, faults) in themes {
            let theme = capitalised(&theme.phrase().to_string());
            writeln!(
                f,
                "{:>4}  {theme}, in {}",
                faults.len(),
                counted(Fault::games(&faults), "game")
            )?;
            writeln!(f, "      {}", examples(&faults))?;
        }
        let repeated = self.summary.repeated();
        if !repeated.is_empty() {
            writeln!(f, "\nThe same mistake in the same position")?;
        }
        repeated
            .iter()
            .take(ROWS)
            .try_for_each(|it| writeln!(f, "{:>4}  {}", it.len(), examples(it)))
    }
}

fn percent(accuracy: Option<f64>) -> String {
    accuracy.map_or("-".to_owned(), |it| format!("{it:.0}%"))
}

fn write_table(f: &mut Formatter<'_>, title: &str, rows: Vec<(String, Figures)>) -> fmt::Result {
    if !rows.is_empty() {
        writeln!(f, "\n{title:<26} games  won  lost  drawn  accuracy   ?!    ?   ??")?;
    }
    for (name, it) in rows.iter().take(ROWS) {
        let Figures { games, wins, losses, draws, inaccuracies, mistakes, blunders, .. } = it;
        write!(f, "{name:<26.26} {games:>5} {wins:>4} {losses:>5} {draws:>6} ")?;
        writeln!(f, "{:>9} {inaccuracies:>4} {mistakes:>4} {blunders:>4}", percent(it.accuracy()))?;
    }
    match rows.len().saturating_sub(ROWS) {
        0 => Ok(()),
        more => writeln!(f, "and {more} more, which --json lists"),
    }
}

/// `game 3: 14. k9; game 7: after 3`.
fn examples(faults: &[Fault]) -> String {
    let named = |&Fault { game, number, played, .. }| match played {
        Some(played) => format!("game {}: {number}. {played}", game + 1),
        None => format!("game {}: after {number}", game + 1),
    };
    let more = if faults.len() > EXAMPLES { "; ..." } else { "" };
    Vec::from_iter(faults.iter().take(EXAMPLES).map(named)).join("; ") + more
}
