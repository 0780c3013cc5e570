//! The root: which moves there are to choose from, and iterative deepening over them.

use narabe_rules::Move;

use super::line::Variation;
use super::node::{Node, Task};
use super::order::Candidate;
use super::{Depth, PLY, Searcher};
use crate::board::{Cell, CellSet, scatter};
use crate::pattern::Threat;
use crate::{Line, Report, Request, Score};

/// A move that may be chosen.
#[derive(Clone)]
struct Choice {
    candidate: Candidate,
    /// The points by which this game's seed favours it.
    whim: i32,
    score: Score,
    line: Variation,
    /// Whether it has been shown to lose.
    loses: bool,
}

/// The moves to choose from, the best first, and what is wanted of them.
#[derive(Clone)]
pub(crate) struct Root {
    choices: Vec<Choice>,
    lines: usize,
    balance: Option<Score>,
    /// The last iteration that was finished.
    depth: u32,
}

impl Root {
    /// The higher, the more the request wants this score of this choice.
    fn merit(&self, choice: &Choice, score: Score) -> Score {
        match self.balance {
            Some(aim) => Score(choice.whim - (score.points() - aim.points()).abs()),
            None if score.plies_to_end().is_some() => score,
            None => score + choice.whim,
        }
    }

    /// The window of scores for which the merit of `choice` is above `floor`, and below `ceiling`.
    fn window(&self, choice: &Choice, floor: Score, ceiling: Score) -> (Score, Score) {
        let plain =
            |merit: Score| if merit.plies_to_end().is_some() { merit } else { merit - choice.whim };
        match self.balance {
            Some(aim) => {
                let reach = (choice.whim - floor.points()).max(1);
                ((aim - reach).max(Score::LOWEST), (aim + reach).min(-Score::LOWEST))
            }
            None => (plain(floor), plain(ceiling)),
        }
    }

    fn best(&self) -> &Choice {
        &self.choices[0]
    }

    /// Makes the most of an iteration that was cut short, given the choices as they were before it.
    fn salvage(&mut self, finished: Vec<Choice>) {
        if self.lines > 1 || self.balance.is_some() {
            // Scores of two depths cannot be ranked together.
            self.choices = finished;
        } else if self.best().loses
            && let Some(hope) = self.choices.iter().position(|choice| !choice.loses)
        {
            // A move that has not been refuted yet is better than one that has.
            self.choices[..=hope].rotate_right(1);
            let first = &mut self.choices[0];
            first.score = Score::estimate(first.score.min(finished[0].score).points());
            first.line.set(first.candidate.cell, &Variation::default());
        }
    }

    /// Whether another thread's result should be preferred to `other`.
    pub(crate) fn outdoes(&self, other: &Root) -> bool {
        let (score, other_score) = (self.best().score, other.best().score);
        let single = self.lines == 1 && self.balance.is_none();
        single
            && if score.is_win() || other_score.is_win() {
                score > other_score
            } else {
                self.depth > other.depth
            }
    }
}

impl Searcher<'_> {
    /// A root of these cells, of which there is at least one. `whim` is the most that a seed adds.
    pub(crate) fn root(&mut self, cells: &CellSet, request: &Request, whim: i32) -> Root {
        let whim = if request.lines > 1 { 0 } else { whim };
        let (board, moves) = (&self.board, &mut self.frames[0].moves);
        moves.fill(board, cells, &self.history, &self.tuning, |keys| {
            self.accumulator.add_policy(board, board.danger(), keys)
        });
        let score = self.accumulator.evaluate(board);
        let choice = |candidate: Candidate| {
            let dice =
                |seed| scatter(scatter(seed) ^ board.key_after(candidate.cell)) % (whim as u64 + 1);
            let mut line = Variation::default();
            line.set(candidate.cell, &Variation::default());
            Choice {
                candidate,
                whim: request.seed.map_or(0, dice) as i32,
                score,
                line,
                loses: false,
            }
        };
        let mut choices: Vec<Choice> = moves.map(choice).collect();
        // However soon the search is stopped, a five is not missed.
        choices.sort_by_key(|it| board.threat(it.candidate.cell, board.to_move()) != Threat::Five);
        let lines = request.lines.clamp(1, choices.len());
        Root { choices, lines, balance: request.balance, depth: 0 }
    }

    /// Searches ever deeper until a limit is met or the choice is clear. `progress` is called after
    /// each iteration. A helper, numbered from 1, skips some iterations so that the threads spread out.
    pub(crate) fn deepen(
        &mut self,
        root: &mut Root,
        helper: u32,
        progress: &mut dyn FnMut(&mut Self, &Root),
    ) {
        let mut pace = Pace::default();
        let mut finished = root.choices.clone();
        for depth in 1..=self.limits.depth {
            if helper > 1 && depth > 4 && (depth + helper).is_multiple_of(3) {
                continue;
            }
            finished.clone_from(&root.choices);
            self.iterate(root, depth as Depth * PLY);
            if self.stopped {
                root.salvage(finished);
                break;
            }
            root.depth = depth;
            self.ask_limits();
            progress(self, root);
            pace.note(root);
            if helper == 0 && self.has_seen_enough(root, &pace) {
                break;
            }
        }
        self.ask_limits();
    }

    fn has_seen_enough(&self, root: &Root, pace: &Pace) -> bool {
        // A few more iterations may find a quicker win or a longer defence.
        let lines = &root.choices[..root.lines];
        let longest_end =
            lines.iter().map(|it| it.score.plies_to_end()).try_fold(0, |a, b| Some(b?.max(a)));
        if longest_end.is_some_and(|plies| pace.decided > (plies as u32 / 2).min(8)) {
            return true;
        }
        let Some(time) = self.limits.time else { return false };
        let alternatives = root.choices[1..].iter().filter(|choice| !choice.loses).count();
        let forced = alternatives == 0 && root.lines == 1 && root.depth >= 8;
        forced
            || time.target < time.limit
                && self.limits.elapsed() >= time.target.mul_f64(pace.share_of_target())
    }

    /// One iteration, in a narrow window around the last score that widens until it holds the new one.
    fn iterate(&mut self, root: &mut Root, depth: Depth) {
        self.root_depth = depth;
        let last = root.merit(root.best(), root.best().score);
        let narrow = depth >= 4 * PLY
            && root.lines == 1
            && root.balance.is_none()
            && last.plies_to_end().is_none();
        let mut reach = self.tuning.aspiration;
        let (mut floor, mut ceiling) =
            if narrow { (last - reach, last + reach) } else { (Score::LOWEST, -Score::LOWEST) };
        loop {
            let merit = self.try_choices(root, depth, floor, ceiling);
            reach *= 2;
            let open = merit.plies_to_end().is_some() || reach > 1000;
            match merit {
                _ if self.stopped => return,
                _ if merit <= floor && floor > Score::LOWEST => {
                    floor = if open { Score::LOWEST } else { merit - reach }
                }
                _ if merit >= ceiling => {
                    ceiling = if open { -Score::LOWEST } else { merit + reach }
                }
                _ => return,
            }
        }
    }

    /// Searches every choice, and moves those that earn a line to the front. Gives the best merit.
    fn try_choices(
        &mut self,
        root: &mut Root,
        depth: Depth,
        floor: Score,
        ceiling: Score,
    ) -> Score {
        let estimate = self.accumulator.evaluate(&self.board);
        self.frames[0].estimate = estimate;
        let danger = self.board.danger();
        let mut best = Score::LOWEST;
        // How many choices at the front have a line from this pass.
        let mut ranked = 0;
        for place in 0..root.choices.len() {
            let last_line = &root.choices[root.lines - 1];
            let bar =
                if ranked < root.lines { floor } else { root.merit(last_line, last_line.score) };
            let choice = &root.choices[place];
            let candidate = choice.candidate;
            let (alpha, beta) = root.window(choice, bar, ceiling);
            let task = Task { alpha, beta, depth, ply: 0, cut: false };
            let node = Node { task, danger, estimate, rising: true, principal: true };

            let score = if self.board.threat(candidate.cell, self.board.to_move()) == Threat::Five {
                self.frames[1].line.clear();
                Score::win_after(1)
            } else {
                // A move that must get a line, or come near a given score, cannot be scouted.
                let scouted = place >= root.lines && root.balance.is_none();
                self.try_move::<true>(&node, if scouted { place } else { 0 }, candidate, 0)
            };
            if self.stopped {
                break;
            }
            let merit = root.merit(choice, score);
            best = best.max(merit);
            root.choices[place].loses = score.is_loss() && score < beta;
            if merit > bar || ranked < root.lines && floor == Score::LOWEST {
                let better = |it: &&Choice| root.merit(it, it.score) >= merit;
                let rank = root.choices[..ranked].iter().take_while(better).count();
                root.choices[place].score = score;
                root.choices[place].line.set(candidate.cell, &self.frames[1].line);
                root.choices[rank..=place].rotate_right(1);
                ranked = (ranked + 1).min(root.lines);
            }
            if merit >= ceiling {
                break;
            }
        }
        best
    }

    pub(crate) fn report(&mut self, root: &Root) -> Report {
        let line = |choice: &Choice| {
            let cells = self.play_out(&choice.line, choice.score);
            Line {
                score: choice.score,
                moves: cells.into_iter().map(|it| Move::Place(it.point())).collect(),
            }
        };
        Report {
            lines: root.choices[..root.lines].iter().map(line).collect(),
            depth: root.depth,
            deepest: (self.deepest as u32).max(root.depth),
            nodes: self.limits.nodes(),
            elapsed: self.limits.elapsed(),
        }
    }
}

/// How the iterations have gone, which decides how much of a flexible time they get.
#[derive(Default)]
struct Pace {
    last: Option<(Cell, Score)>,
    /// The iterations for which the best move has stood, and for which its score has been a forced end.
    steady: u32,
    decided: u32,
    /// The points that the score lost in the last iteration.
    fall: i32,
}

impl Pace {
    fn note(&mut self, root: &Root) {
        let (cell, score) = (root.best().candidate.cell, root.best().score);
        let (last_cell, last_score) = self.last.replace((cell, score)).unwrap_or((cell, score));
        self.steady = if cell == last_cell { self.steady + 1 } else { 0 };
        self.decided = if score.plies_to_end().is_some() { self.decided + 1 } else { 0 };
        self.fall = last_score.points() - score.points();
    }

    /// The share of the target after which no new iteration is begun.
    fn share_of_target(&self) -> f64 {
        let doubt = 1.1 - 0.08 * f64::from(self.steady.min(7));
        doubt * (1.0 + f64::from(self.fall.clamp(-20, 80)) / 120.0)
    }
}
