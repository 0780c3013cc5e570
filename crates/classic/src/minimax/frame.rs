//! One step of a [`Trace`]: the stack of moves, and at each of its positions what is known so far.
//!
//! The search values a position for whoever is to move there. A frame turns every value to the side
//! that moves at the root, as textbooks do: that side is MAX, and its opponent MIN.

use std::fmt;

use narabe_rules::{Game, Move, Phrase, phrase};

use super::moves;
use super::search::{Ending, Options, Pruning, UNBOUNDED};
use super::trace::{Node, Trace, children};
use crate::wintable::Table;

/// The search at one of its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// From 0.
    pub step: u32,
    /// From the root to the current position.
    pub stack: Vec<Ply>,
    /// The moves from the root to the current position.
    pub game: Game,
    /// How the current position gets its value, if it does so at this step.
    pub ending: Option<Ending>,
    /// What happens at this step, in sentences.
    pub words: Vec<Phrase>,
    /// How many positions have been entered.
    pub visited: u32,
    /// How many the plain recursion would have entered besides, if it was small enough to count.
    pub saved: Option<u32>,
    /// The steps that can be reached from here in one go.
    pub jumps: Jumps,
}

/// A position on the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move that led to it. The root has none.
    pub turn: Option<Move>,
    /// Whether MAX is to move.
    pub is_max: bool,
    /// What MAX is sure of by now, with pruning and unless that is nothing.
    pub alpha: Option<i32>,
    /// The same for MIN.
    pub beta: Option<i32>,
    /// Its value if it has one by now, or else the best of its moves so far.
    pub value: Option<Valued>,
    /// Its moves, in the order in which they are tried.
    pub children: Vec<Child>,
}

/// A move of a position on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child {
    /// The move.
    pub turn: Move,
    /// How far the search has got with it.
    pub progress: Progress,
    /// Whether it is the best of the moves so far.
    pub is_best: bool,
    /// The step that shows it: the one that enters it, or if that is past, the one that gives its
    /// value. For a move that is never tried, the step that leaves it out.
    pub step: u32,
}

/// How far the search has got with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Its turn has not come.
    Waiting,
    /// It is on the stack.
    Open,
    /// Its value has passed up.
    Done {
        /// For MAX.
        value: Valued,
        /// The positions of its subtree.
        nodes: u32,
    },
    /// It is left out.
    Cut,
}

/// A value for MAX. Pruning often learns no more than a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valued {
    /// The number.
    pub value: i32,
    /// How the true value stands to it.
    pub bound: Bound,
}

/// How a true value stands to the number that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// Steps to go to. `None` where there is no such step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jumps {
    /// Past a whole subtree: the current one if it is only just entered, or else the next.
    pub over: Option<u32>,
    /// Back past a whole subtree.
    pub back_over: Option<u32>,
    /// To the value of the position above.
    pub out: Option<u32>,
    /// To the next step at which moves are left out.
    pub next_cut: Option<u32>,
    /// To the last such step before this one.
    pub previous_cut: Option<u32>,
}

/// `3`, `≥3` or `≤3`.
impl fmt::Display for Valued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.bound {
            Bound::Exact => "",
            Bound::AtLeast => "≥",
            Bound::AtMost => "≤",
        };
        f.pad(&format!("{sign}{}", self.value))
    }
}

impl Frame {
    /// The top of the stack.
    pub fn current(&self) -> &Ply {
        self.stack.last().expect("the root is on the stack")
    }

    /// The moves from the root to the current position.
    pub fn path(&self) -> impl Iterator<Item = Move> {
        self.stack.iter().filter_map(|ply| ply.turn)
    }
}

impl Trace {
    /// The search at `step`, or at its last step if it has fewer.
    pub fn frame(&self, step: u32) -> Frame {
        let step = step.min(self.last_step());
        let path = self.path_at(step);
        let mut table = Table::new(&self.root);
        let mut stack = Vec::new();
        let mut saved = 0;
        for (ply, &node) in (0..).zip(&path) {
            match self.nodes[node].point {
                Some(point) => table.place(point),
                None if ply > 0 => table.pass(),
                None => {}
            }
            stack.push(self.ply(node, ply, step, &table));
            // The current node's own saving is counted by the one above, as it is left.
            let is_done = |it: &usize| self.steps_of(*it, ply + 1).1 <= step;
            if self.steps_of(node, ply).1 > step {
                saved += children(&self.nodes, node)
                    .filter(is_done)
                    .map(|it| self.saving(it))
                    .sum::<u32>();
            } else if ply == 0 {
                saved += self.saving(node);
            }
        }
        let (node, ply) = (path[path.len() - 1], path.len() as u32 - 1);
        let ending = (step == self.steps_of(node, ply).1).then_some(self.nodes[node].ending);
        let mut game = Game::from_position(self.root.clone()).expect("the root is not over");
        for turn in stack.iter().filter_map(|ply| ply.turn) {
            game.play_on(turn).expect("the search tries legal moves");
        }
        Frame {
            step,
            words: self.words(&stack, ending, node),
            stack,
            game,
            ending,
            visited: node as u32 + ending.map_or(1, |_| self.nodes[node].size),
            saved: self.plain_nodes().map(|_| saved),
            jumps: self.jumps(step, &path),
        }
    }

    fn saving(&self, node: usize) -> u32 {
        self.nodes[node].plain_size.saturating_sub(self.nodes[node].size)
    }

    /// The nodes from the root to the one that `step` enters or leaves.
    fn path_at(&self, step: u32) -> Vec<usize> {
        let mut path = vec![0];
        loop {
            let spans_it = |&child: &usize| {
                let (enter, leave) = self.steps_of(child, path.len() as u32);
                (enter..=leave).contains(&step)
            };
            match children(&self.nodes, path[path.len() - 1]).find(spans_it) {
                Some(child) => path.push(child),
                None => return path,
            }
        }
    }

    /// The steps that enter and leave the node that `step` belongs to.
    fn span_at(&self, step: u32) -> (u32, u32) {
        let path = self.path_at(step);
        self.steps_of(path[path.len() - 1], path.len() as u32 - 1)
    }

    fn jumps(&self, step: u32, path: &[usize]) -> Jumps {
        let (enter, leave) = self.span_at(step);
        let above = path.len().checked_sub(2);
        let later = self.cuts.partition_point(|&cut| cut <= step);
        let earlier = self.cuts.partition_point(|&cut| cut < step);
        Jumps {
            over: match step == enter {
                true => Some(leave),
                false => (step < self.last_step()).then(|| self.span_at(step + 1).1),
            },
            back_over: match step == leave {
                true => Some(enter),
                false => step.checked_sub(1).map(|before| self.span_at(before).0),
            },
            out: above.map(|ply| self.steps_of(path[ply], ply as u32).1),
            next_cut: self.cuts.get(later).copied(),
            previous_cut: self.cuts[..earlier].last().copied(),
        }
    }

    fn ply(&self, index: usize, ply: u32, step: u32, table: &Table) -> Ply {
        let node = self.nodes[index];
        let is_max = ply.is_multiple_of(2);
        let sign = if is_max { 1 } else { -1 };
        let leave = self.steps_of(index, ply).1;

        let mut shown = Vec::new();
        let mut best: Option<(usize, i32)> = None;
        for child in children(&self.nodes, index) {
            let Node { point, size, value, .. } = self.nodes[child];
            let (enter, leave) = self.steps_of(child, ply + 1);
            let progress = if leave <= step {
                if best.is_none_or(|(_, best)| i32::from(-value) > best) {
                    best = Some((shown.len(), (-value).into()));
                }
                Progress::Done { value: self.value_for_max(child, !is_max), nodes: size }
            } else if enter <= step {
                Progress::Open
            } else {
                Progress::Waiting
            };
            let turn = point.map_or(Move::Pass, Move::Place);
            let step = if enter <= step { leave } else { enter };
            shown.push(Child { turn, progress, is_best: false, step });
        }
        best.iter().for_each(|&(at, _)| shown[at].is_best = true);
        if node.ending.is_cut() {
            let options = Options { pruning: self.pruning, only: &self.only };
            let progress = if leave <= step { Progress::Cut } else { Progress::Waiting };
            for point in moves::below_the_root(table, options).into_iter().skip(shown.len()) {
                shown.push(Child { turn: point.into(), progress, is_best: false, step: leave });
            }
        }

        // The player wants the exact value of each move at the root, so no bound rises there.
        let rises = ply > 0 || self.pruning == Pruning::AlphaBeta;
        let floor =
            best.filter(|_| rises).map_or(node.floor.into(), |it| it.1.max(node.floor.into()));
        let [own, theirs] = [floor, node.ceiling.into()].map(|bound| {
            (self.pruning != Pruning::None && bound.abs() < UNBOUNDED).then_some(sign * bound)
        });
        let (alpha, beta) = if is_max { (own, theirs) } else { (theirs, own) };
        let so_far = best.and_then(|(at, _)| match shown[at].progress {
            Progress::Done { value, .. } => Some(value),
            _ => None,
        });
        Ply {
            turn: (ply > 0).then(|| node.point.map_or(Move::Pass, Move::Place)),
            is_max,
            alpha,
            beta,
            value: if leave <= step { Some(self.value_for_max(index, is_max)) } else { so_far },
            children: shown,
        }
    }

    fn value_for_max(&self, node: usize, is_max: bool) -> Valued {
        use Ending::*;
        let Node { value, floor, ceiling, ending, .. } = self.nodes[node];
        let is_exact = self.pruning == Pruning::None
            || matches!(ending, Won | Drawn | Horizon | NoMove | WinsNext)
            || (floor + 1..ceiling).contains(&value)
            || ending == Searched
                && children(&self.nodes, node)
                    .all(|it| self.nodes[it].size == 1 && !self.nodes[it].ending.is_cut());
        let bound = match (is_exact, (value >= ceiling) == is_max) {
            (true, _) => Bound::Exact,
            (false, true) => Bound::AtLeast,
            (false, false) => Bound::AtMost,
        };
        Valued { value: if is_max { value } else { -value }.into(), bound }
    }

    fn words(&self, stack: &[Ply], ending: Option<Ending>, node: usize) -> Vec<Phrase> {
        let (here, above) = stack.split_last().expect("the root is on the stack");
        let (mover, other) = if here.is_max { ("MAX", "MIN") } else { ("MIN", "MAX") };
        let (Some(ending), Some(value)) = (ending, here.value) else {
            return vec![match here.turn {
                Some(turn) => phrase!("step.tries", "{other} tries {turn}.", other, turn),
                None => phrase!(
                    "step.start",
                    "MAX is to move. It wants the highest value, and MIN the lowest."
                ),
            }];
        };
        let value = value.to_string();
        let Some(parent) = above.last() else {
            let turn = self.report().best.map_or(Move::Pass, Move::Place);
            return vec![phrase!(
                "step.end",
                "The highest value is {value}, so MAX plays {turn}.",
                value,
                turn
            )];
        };
        let mut words = vec![ending_in_words(ending, here, mover, other, &value)];
        let tried = children(&self.nodes, node).map(|it| self.nodes[it].plain_size).sum::<u32>();
        if let Some(nodes @ 1..) = self.nodes[node].plain_size.checked_sub(tried + 1) {
            words.push(phrase!(
                "step.saves",
                "That saves {nodes} {nodes|position|positions}.",
                nodes
            ));
        }
        let best = parent.children.iter().find(|child| child.is_best).map(|child| child.turn);
        words.push(match best.filter(|&best| Some(best) != here.turn) {
            None => phrase!("step.new-best", "It passes up, and is {other}'s best so far.", other),
            Some(best) => {
                phrase!("step.keeps", "It passes up, but {other} keeps {best}.", other, best)
            }
        });
        words
    }
}

fn ending_in_words(ending: Ending, here: &Ply, mover: &str, other: &str, value: &str) -> Phrase {
    let moves = here.children.iter().filter(|child| child.progress == Progress::Cut).count();
    match ending {
        Ending::Won => phrase!("step.won", "{other} has won: the value is {value}.", other, value),
        Ending::Drawn => phrase!("step.drawn", "The board is full, and a draw is worth 0."),
        Ending::Horizon => {
            phrase!("step.horizon", "It looks no further, and an unfinished game is worth 0.")
        }
        Ending::NoMove => phrase!("step.no-move", "No cell is left to try, which is worth 0."),
        Ending::Searched if here.is_max => {
            phrase!("step.highest", "MAX takes the highest of its values: {value}.", value)
        }
        Ending::Searched => {
            phrase!("step.lowest", "MIN takes the lowest of its values: {value}.", value)
        }
        Ending::Cut => phrase!(
            "step.cut",
            "α ≥ β: the value here is {value}, and {other} is already sure of {bound} elsewhere, so {moves} {moves|move is|moves are} cut.",
            value,
            other,
            bound = if here.is_max { here.beta } else { here.alpha }.unwrap_or_default(),
            moves
        ),
        Ending::WinsNext => phrase!(
            "step.wins-next",
            "The win table shows that {mover} wins with its next stone, so the value is {value} with no search.",
            mover,
            value
        ),
        Ending::OutOfReach => phrase!(
            "step.out-of-reach",
            "Too few turns are left for a win that would matter, so the value is {value} with no search.",
            value
        ),
        Ending::Unbeatable => phrase!(
            "step.unbeatable",
            "In the turns that are left {mover} can do no better than {value}, so {moves} {moves|move is|moves are} cut.",
            mover,
            value,
            moves
        ),
    }
}
