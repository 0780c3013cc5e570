//! A match as it goes, on standard error: a bar on a terminal, and elsewhere a line for each game.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use narabe_arena::{MatchGame, Standings};

use super::summary;
use crate::refusal::one_line;

pub(super) struct MatchProgress {
    /// `None` when nothing is to be shown.
    bar: Option<ProgressBar>,
}

impl MatchProgress {
    pub(super) fn start(standings: &Standings, quiet: bool) -> MatchProgress {
        if quiet {
            return MatchProgress { bar: None };
        }
        let played = standings.games().len();
        if played > 0 {
            say(&format!("resuming after {}", summary::games(played)));
        }
        let template = match standings.plan().sprt {
            Some(_) => "{pos} games {elapsed} {wide_msg}",
            None => "{bar:20} {pos}/{len} eta {eta} {wide_msg}",
        };
        let bar = ProgressBar::new(played as u64 + standings.remaining())
            .with_style(ProgressStyle::with_template(template).expect("the template is sound"))
            .with_position(played as u64)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        bar.tick();
        MatchProgress { bar: Some(bar) }
    }

    pub(super) fn show(&self, standings: &Standings, game: &MatchGame) {
        let Some(bar) = &self.bar else { return };
        let result = game.result.score();
        let MatchGame { number, black, white, reason, detail, moves, .. } = game;
        let how = if reason.is_forfeit() { detail.clone() } else { reason.to_string() };
        let line =
            format!("game {number}: {black} - {white} {result}, {} moves, {how}", moves.len());
        let score = score(standings);
        if bar.is_hidden() {
            say(&format!("{line} | {score}"));
        } else if reason.is_forfeit() {
            bar.println(one_line(&line));
        }
        bar.set_message(score);
        bar.inc(1);
    }
}

/// The first player's games, and in a match of two its Elo and the test.
fn score(standings: &Standings) -> String {
    let plan = standings.plan();
    let tally = standings.players()[0].tally;
    let mut text = format!("{} {}", plan.entrants[0].name, summary::record(tally));
    if let [encounter] = standings.encounters() {
        let pairs = encounter.all.pairs;
        text.extend(plan.sprt.map(|sprt| format!(", {}", summary::llr(sprt, pairs))));
        text.extend(pairs.elo().map(|elo| format!(", Elo {}", summary::elo(elo))));
    }
    text
}

fn say(line: &str) {
    // A closed standard error must not end the match.
    let _ = writeln!(io::stderr(), "{}", one_line(line));
}
