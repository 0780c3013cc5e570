//! Why a move of the game was played, from what was kept with it.

use narabe_players::{Opponent, Thought, Weights};
use narabe_rules::{Move, Side};
use serde::Serialize;

use super::named::Named;
use super::phrase::PhraseView;
use super::refusal::Refusal;
use super::why::{self, Cell, Choice};
use crate::{Origin, Table};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Recalled {
    ply: usize,
    r#move: Named<Move>,
    side: Named<Side>,
    /// Who chose it, if anyone did.
    by: Option<Named<Opponent>>,
    #[cfg_attr(
        test,
        ts(
            type = r#""start" | "person" | "rule" | "opening" | "thought" | "forgotten" | "outside""#
        )
    )]
    origin: &'static str,
    /// In sentences. The first names the move, and who or what chose it.
    reasons: Vec<PhraseView>,
    /// The thought that made the move, if one did.
    choice: Option<Choice>,
    /// With a thought, that player's map of the position before the move.
    cells: Vec<Cell>,
    /// The changed weights that it scored by.
    #[cfg_attr(test, ts(type = "Partial<Record<RuleOfThumb, number>>"))]
    weights: Weights,
}

pub(super) fn recall(table: &Table, ply: usize) -> Result<Recalled, Refusal> {
    let recollection = table.recall(ply).ok_or_else(Refusal::no_such_move)?;
    let thought = recollection.thought();
    Ok(Recalled {
        ply,
        r#move: Named(recollection.played),
        side: Named(recollection.position.to_move()),
        by: recollection.by.map(Named),
        origin: match recollection.origin {
            Origin::Start => "start",
            Origin::Person => "person",
            Origin::Rule(_) => "rule",
            Origin::Opening { .. } => "opening",
            Origin::Thought(_) => "thought",
            Origin::Forgotten(_) => "forgotten",
            Origin::Outside(_) => "outside",
        },
        reasons: PhraseView::all(&recollection.reasons()),
        choice: thought.map(Choice::of),
        cells: thought.map(|it| why::cells(&it.scoring().heat_map())).unwrap_or_default(),
        weights: thought.map(Thought::weights).unwrap_or_default(),
    })
}
