//! A drill of the open study's lines.

use std::sync::Arc;

use narabe_records::{NodeId, Record};
use narabe_rules::{Point, Side, phrase};
use narabe_study::drill::Repertoire;
use serde::{Deserialize, Serialize};

use super::named::{Named, names};
use super::phrase::PhraseView;
use super::place::Board;
use super::refusal::Refusal;
use crate::{Drill, DrillMove, DrillState, Storage};

/// Something that the player does in a drill.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum DrillStep {
    Play { point: Named<Point> },
    Show,
    NextLine,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrillView {
    board: Board,
    /// The player's colour.
    side: Named<Side>,
    #[cfg_attr(test, ts(type = r#""asked" | "missed" | "ended""#))]
    state: &'static str,
    /// The moves since the player was last asked.
    news: Vec<DrillNews>,
    /// After a miss: the wrong move, the right ones, and the words for it.
    tried: Option<Named<Point>>,
    shown: Vec<Named<Point>>,
    correction: Option<PhraseView>,
    /// How many positions are due, new and learned, and the words for it.
    due: usize,
    new: usize,
    learned: usize,
    standing: PhraseView,
    /// The answers of this sitting.
    right: usize,
    missed: usize,
    /// Why progress could not be read or saved.
    trouble: Vec<PhraseView>,
}

/// A move and the repertoire's comment on it. The position that a line starts from has no move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DrillNews {
    side: Option<Named<Side>>,
    point: Option<Named<Point>>,
    comment: String,
}

/// A session's drill, if it has begun one.
#[derive(Default)]
pub(super) struct Drilling(Option<Drill>);

impl Drilling {
    /// Drills the record as it is now, from a node. From the root, set-up positions are drilled too.
    pub(super) fn begin(
        &mut self,
        record: &Record,
        node: NodeId,
        side: Option<Side>,
        storage: &Arc<dyn Storage>,
    ) -> Result<DrillView, Refusal> {
        let mut repertoire = Repertoire::default();
        repertoire.add(record)?;
        let from = (node != NodeId::ROOT).then(|| record.game_at(node)).transpose()?;
        let drill =
            Drill::new(repertoire, from, side, Arc::clone(storage)).map_err(Refusal::missing)?;
        Ok(view(self.0.insert(drill)))
    }

    pub(super) fn take(&mut self, step: DrillStep) -> Result<DrillView, Refusal> {
        let none = || Refusal::missing(phrase!("missing.drill", "no drill is under way"));
        let drill = self.0.as_mut().ok_or_else(none)?;
        match step {
            DrillStep::Play { point } => drill.play(point.0)?,
            DrillStep::Show => drill.show(),
            DrillStep::NextLine => drill.next_line(),
        }
        Ok(view(drill))
    }
}

fn view(drill: &mut Drill) -> DrillView {
    let news = |DrillMove { stone, comment }: &DrillMove| DrillNews {
        side: stone.map(|stone| Named(stone.0)),
        point: stone.map(|stone| Named(stone.1)),
        comment: comment.clone(),
    };
    let (state, tried) = match drill.state() {
        DrillState::Asked => ("asked", None),
        DrillState::Missed { tried } => ("missed", tried.map(Named)),
        DrillState::Ended => ("ended", None),
    };
    let standing = drill.standing();
    let (right, missed) = drill.score();
    DrillView {
        board: Board::of(drill.game()),
        side: Named(drill.side()),
        state,
        news: drill.news().iter().map(news).collect(),
        tried,
        shown: names(drill.shown()),
        correction: drill.correction().as_ref().map(PhraseView::of),
        due: standing.due,
        new: standing.new,
        learned: standing.learned,
        standing: PhraseView::of(&standing),
        right,
        missed,
        trouble: PhraseView::all(&drill.trouble()),
    }
}
