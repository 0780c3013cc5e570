//! A search as it was watched, kept so that it can be stepped through in both directions.
//!
//! Each position takes two steps: one when the search enters it, and one when its value passes up.

use narabe_rules::{Move, Phrase, Phrased, Point, Position, phrase};

use super::Report;
use super::search::{Ending, Observer, Options, Pruning, Search};
use crate::{Level, is_over};

/// One search by the player, position by position.
pub struct Trace {
    pub(super) root: Position,
    iq: Level,
    pub(super) pruning: Pruning,
    pub(super) only: Vec<Point>,
    report: Report,
    /// In the order of their visits, so that a node's subtree follows it.
    pub(super) nodes: Vec<Node>,
    /// The steps at which moves are left out, in order.
    pub(super) cuts: Vec<u32>,
}

/// A position of the search. Its bounds and value are for the player to move there.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The move that led to it, unless it is the root or follows a pass.
    pub(super) point: Option<Point>,
    pub(super) ending: Ending,
    pub(super) floor: i16,
    pub(super) ceiling: i16,
    pub(super) value: i16,
    /// The nodes of its subtree, itself included.
    pub(super) size: u32,
    /// The same in the plain recursion, or 0 if that is too large to count.
    pub(super) plain_size: u32,
}

/// A position in the outline of the whole tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketched {
    /// The plies from the root.
    pub ply: u32,
    /// The step that enters it.
    pub enter: u32,
    /// The step that gives its value.
    pub leave: u32,
    /// Whether any of its moves are left out.
    pub is_cut: bool,
}

/// Why a search cannot be stepped through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum TraceError {
    /// The game is over, or no point is legal.
    NoMove,
    /// One of the cells to search is occupied or off the board.
    NotEmpty(Point),
    /// It has more than [`Trace::MOST_NODES`] positions at the IQ after this one.
    TooLarge(u32),
    /// It was told to stop.
    Stopped,
}

impl Phrased for TraceError {
    fn phrase(&self) -> Phrase {
        match *self {
            TraceError::NoMove => phrase!("trace.no-move", "there is no move to search"),
            TraceError::NotEmpty(point) => {
                phrase!("trace.not-empty", "{point} is not an empty cell of the board", point)
            }
            TraceError::TooLarge(iq) => phrase!(
                "trace.too-large",
                "this search visits more than a million positions: choose IQ {iq} or less, fewer cells, or more pruning",
                iq
            ),
            TraceError::Stopped => {
                phrase!(
                    "trace.stopped",
                    "this search takes too long: choose a lower IQ or fewer cells"
                )
            }
        }
    }
}

impl Trace {
    /// The most positions that are kept, at 20 bytes each.
    pub const MOST_NODES: usize = 1_000_000;

    /// Watches the player choose. If `only` names any cells, both sides play on no others.
    ///
    /// Where the player looks one ply further at a time, it is the last search that is kept.
    pub fn record(
        root: &Position,
        iq: Level,
        pruning: Pruning,
        only: &[Point],
        stop: &dyn Fn() -> bool,
    ) -> Result<Trace, TraceError> {
        let is_free = |point| root.size().contains(point) && root.is_empty(point);
        if is_over(root) {
            return Err(TraceError::NoMove);
        } else if let Some(&point) = only.iter().find(|&&point| !is_free(point)) {
            return Err(TraceError::NotEmpty(point));
        }
        let only = in_reading_order(root, only);
        let mut seen = Recorder::default();
        let report = super::choose(root, iq, Options { pruning, only: &only }, stop, &mut seen);
        if seen.is_full() {
            let fits = if report.cut_short { report.depth } else { report.depth - 1 };
            return Err(TraceError::TooLarge(fits.max(1)));
        } else if report.cut_short {
            return Err(TraceError::Stopped);
        } else if report.best.is_none() {
            return Err(TraceError::NoMove);
        }
        let Recorder { mut nodes, cuts, .. } = seen;
        nodes.shrink_to_fit();
        let mut trace = Trace { root: root.clone(), iq, pruning, only, report, nodes, cuts };
        trace.count_plain_sizes(stop)?;
        Ok(trace)
    }

    /// Whether [`record`](Trace::record) would give this trace.
    pub fn is_of(&self, root: &Position, iq: Level, pruning: Pruning, only: &[Point]) -> bool {
        (&self.root, self.iq, self.pruning) == (root, iq, pruning)
            && only.iter().all(|point| self.only.contains(point))
            && self.only.iter().all(|point| only.contains(point))
    }

    /// What the player made of the search. Under alpha-beta alone, the values of the moves that it
    /// did not choose are upper bounds.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How many positions the plain recursion visits, unless they are more than can be kept.
    pub fn plain_nodes(&self) -> Option<u32> {
        Some(self.nodes[0].plain_size).filter(|&nodes| nodes > 0)
    }

    /// How many times moves are left out.
    pub fn cuts(&self) -> usize {
        self.cuts.len()
    }

    /// The step that gives the root's value. The first step is 0.
    pub fn last_step(&self) -> u32 {
        2 * self.nodes[0].size - 1
    }

    /// The tree's first plies, as many as have `most` positions in all, in the order of their visits.
    pub fn outline(&self, most: usize) -> Vec<Sketched> {
        let mut deepest = 0;
        let mut row = vec![0];
        let mut count = 1;
        loop {
            row = row.iter().flat_map(|&node| children(&self.nodes, node)).take(most).collect();
            count += row.len();
            if row.is_empty() || count > most {
                break;
            }
            deepest += 1;
        }
        let mut outline = Vec::new();
        self.sketch(0, 0, deepest, &mut outline);
        outline
    }

    fn sketch(&self, node: usize, ply: u32, deepest: u32, outline: &mut Vec<Sketched>) {
        let (enter, leave) = self.steps_of(node, ply);
        outline.push(Sketched { ply, enter, leave, is_cut: self.nodes[node].ending.is_cut() });
        for child in children(&self.nodes, node).take_while(|_| ply < deepest) {
            self.sketch(child, ply + 1, deepest, outline);
        }
    }

    /// The steps that enter and leave a node. All nodes before it have been left, but its ancestors.
    pub(super) fn steps_of(&self, node: usize, ply: u32) -> (u32, u32) {
        let enter = 2 * node as u32 - ply;
        (enter, enter + 2 * self.nodes[node].size - 1)
    }

    /// Runs the plain recursion as well, to see what pruning has saved at each node.
    fn count_plain_sizes(&mut self, stop: &dyn Fn() -> bool) -> Result<(), TraceError> {
        if self.pruning == Pruning::None {
            self.nodes.iter_mut().for_each(|node| node.plain_size = node.size);
            return Ok(());
        }
        let mut plain = Recorder::default();
        let options = Options { pruning: Pruning::None, only: &self.only };
        match Search::new(&self.root, options, stop, &mut plain).report(self.report.depth) {
            _ if plain.is_full() => {}
            Ok(_) => copy_sizes(&plain.nodes, 0, &mut self.nodes, 0),
            Err(_) => return Err(TraceError::Stopped),
        }
        Ok(())
    }
}

impl Ending {
    /// Whether moves were left out.
    pub fn is_cut(self) -> bool {
        matches!(self, Ending::Cut | Ending::WinsNext | Ending::OutOfReach | Ending::Unbeatable)
    }
}

fn in_reading_order(root: &Position, points: &[Point]) -> Vec<Point> {
    root.empty_points().filter(|point| points.contains(point)).collect()
}

pub(super) fn children(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    let end = node + nodes[node].size as usize;
    let within = move |child: usize| (child < end).then_some(child);
    std::iter::successors(within(node + 1), move |&it| within(it + nodes[it].size as usize))
}

fn copy_sizes(plain: &[Node], twin: usize, pruned: &mut [Node], node: usize) {
    pruned[node].plain_size = plain[twin].size;
    for child in Vec::from_iter(children(pruned, node)) {
        let found = children(plain, twin).find(|&it| plain[it].point == pruned[child].point);
        copy_sizes(plain, found.expect("pruning adds no move"), pruned, child);
    }
}

#[derive(Default)]
struct Recorder {
    nodes: Vec<Node>,
    cuts: Vec<u32>,
    /// The nodes that have been entered and not yet left.
    open: Vec<usize>,
}

impl Observer for Recorder {
    fn enter(&mut self, turn: Option<Move>, floor: i32, ceiling: i32) {
        if turn.is_none() {
            *self = Recorder::default();
        }
        self.open.push(self.nodes.len());
        self.nodes.push(Node {
            point: turn.and_then(Move::point),
            ending: Ending::Searched,
            floor: floor as i16,
            ceiling: ceiling as i16,
            value: 0,
            size: 0,
            plain_size: 0,
        });
    }

    fn leave(&mut self, value: i32, ending: Ending) {
        let entered = self.nodes.len();
        let Some(index) = self.open.pop() else { return };
        let node = &mut self.nodes[index];
        (node.value, node.ending, node.size) = (value as i16, ending, (entered - index) as u32);
        if ending.is_cut() {
            self.cuts.push((2 * entered - self.open.len() - 1) as u32);
        }
    }

    fn is_full(&self) -> bool {
        self.nodes.len() > Trace::MOST_NODES
    }
}
