//! One step of a search of minimax's.

use narabe_classic::Level;
use narabe_classic::minimax::{Child, Ply, Progress, Pruning, Sketched};
use narabe_engine::Timer;
use narabe_rules::{Move, Point};
use serde::{Deserialize, Serialize};

use super::named::Named;
use super::phrase::PhraseView;
use super::place::{Board, Place};
use super::refusal::{Cause, Refusal};
use crate::methods::{SearchSpec, Tracer};

/// The most positions in the outline of a tree.
const MOST_SKETCHED: usize = 600;

/// A search, and one of its steps.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StepRequest {
    place: Place,
    /// Without one, it suits the number of cells.
    iq: Option<u32>,
    #[cfg_attr(test, ts(type = r#""none" | "alpha-beta" | "full""#))]
    pruning: Pruning,
    /// If there are any, the only cells that either side may play.
    only: Vec<Named<Point>>,
    /// From 0. Any step past the last is the last.
    step: u32,
}

/// A search at one of its steps. Values are for MAX, who moves at the root.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Frame"))]
pub(super) struct FrameView {
    iq: u32,
    step: u32,
    last_step: u32,
    /// The current position.
    board: Board,
    /// From the root to the current position.
    stack: Vec<PlyView>,
    /// Whether the current position's value passes up at this step.
    passes_up: bool,
    words: Vec<PhraseView>,
    /// The positions entered so far, and in the whole search.
    visited: u32,
    nodes: u64,
    /// The positions saved so far, and those of the plain recursion. Null past a million.
    saved: Option<u32>,
    plain_nodes: Option<u32>,
    /// The steps to jump to.
    over: Option<u32>,
    back_over: Option<u32>,
    out: Option<u32>,
    next_cut: Option<u32>,
    previous_cut: Option<u32>,
    /// The whole tree's first plies. For each position in the order of visits: its ply, the steps
    /// that enter and leave it, and 1 if moves are cut there.
    outline: Vec<Vec<u32>>,
}

/// A position on the stack.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Ply"))]
struct PlyView {
    r#move: Option<Named<Move>>,
    alpha: Option<i32>,
    beta: Option<i32>,
    /// Its value or its best so far, such as `3` or `≤0`.
    value: Option<String>,
    children: Vec<ChildView>,
}

/// A move of a position on the stack.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Child"))]
struct ChildView {
    r#move: Named<Move>,
    #[cfg_attr(test, ts(type = r#""waiting" | "open" | "done" | "cut""#))]
    progress: &'static str,
    value: Option<String>,
    /// The positions of its subtree, once it is done.
    nodes: u32,
    is_best: bool,
    /// The step that shows it.
    step: u32,
}

impl StepRequest {
    pub(super) fn frame(
        &self,
        tracer: &mut Tracer,
        timer: &dyn Timer,
    ) -> Result<FrameView, Refusal> {
        let search = SearchSpec {
            game: self.place.game()?,
            iq: self.iq.map(Level::new).transpose().map_err(Refusal::bad_message)?,
            pruning: self.pruning,
            only: self.only.iter().map(|point| point.0).collect(),
        };
        let trace = tracer.trace(&search, timer);
        let trace = trace.map_err(|error| Refusal::new(Cause::NotAllowed, error))?;
        let frame = trace.frame(self.step);
        let sketch = |it: &Sketched| vec![it.ply, it.enter, it.leave, it.is_cut.into()];
        Ok(FrameView {
            iq: search.iq().get(),
            step: frame.step,
            last_step: trace.last_step(),
            board: Board::of(&frame.game),
            stack: frame.stack.iter().map(PlyView::of).collect(),
            passes_up: frame.ending.is_some(),
            words: PhraseView::all(&frame.words),
            visited: frame.visited,
            nodes: trace.report().nodes,
            saved: frame.saved,
            plain_nodes: trace.plain_nodes(),
            over: frame.jumps.over,
            back_over: frame.jumps.back_over,
            out: frame.jumps.out,
            next_cut: frame.jumps.next_cut,
            previous_cut: frame.jumps.previous_cut,
            outline: trace.outline(MOST_SKETCHED).iter().map(sketch).collect(),
        })
    }
}

impl PlyView {
    fn of(ply: &Ply) -> PlyView {
        PlyView {
            r#move: ply.turn.map(Named),
            alpha: ply.alpha,
            beta: ply.beta,
            value: ply.value.map(|value| value.to_string()),
            children: ply.children.iter().map(ChildView::of).collect(),
        }
    }
}

impl ChildView {
    fn of(&Child { turn, progress, is_best, step }: &Child) -> ChildView {
        let (progress, value, nodes) = match progress {
            Progress::Waiting => ("waiting", None, 0),
            Progress::Open => ("open", None, 0),
            Progress::Done { value, nodes } => ("done", Some(value.to_string()), nodes),
            Progress::Cut => ("cut", None, 0),
        };
        ChildView { r#move: Named(turn), progress, value, nodes, is_best, step }
    }
}
