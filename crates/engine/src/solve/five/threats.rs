//! Victory by continuous threats, by depth-first proof-number search.
//!
//! A threat is a four, or any move after which its player would win by fours if the other passed.

use super::fours::Fours;
use super::numbers::{Branch, Frontier, Node, Numbers};
use super::{ANY_LENGTH, Breadth, Moves, Win, after, blocks, five_cell, one_less};
use crate::board::{Board, scatter};
use crate::pattern::Threat;
use crate::solve::budget::{Budget, Spent};
use crate::solve::table::Table;

/// What is settled about a position, for the attacker.
#[derive(Clone, Copy, Default)]
struct Settled {
    /// Its length is 0 while no win is known.
    win: Win,
    /// For each [`Breadth`], the length within which it finds no win.
    fails_within: [Moves; 2],
}

/// How a position stands for the attacker.
enum Standing<T> {
    Won(Win),
    Failed,
    Open(T),
}

/// Where the search is.
#[derive(Clone, Copy)]
struct Place {
    attacking: bool,
    /// The moves that the attacker has left.
    limit: Moves,
}

/// The search, and what it remembers from one call to the next.
pub(super) struct Threats {
    pub(super) fours: Fours,
    settled: Table<Settled>,
    frontier: Frontier,
    breadth: Breadth,
}

impl Threats {
    pub(super) fn new(bytes: usize) -> Threats {
        Threats {
            fours: Fours::new(bytes / 4),
            settled: Table::new(bytes / 8 * 3),
            frontier: Frontier::new(bytes / 3),
            breadth: Breadth::Every,
        }
    }

    /// A win for the side to move within `limit` moves.
    pub(super) fn win(
        &mut self,
        board: &mut Board,
        breadth: Breadth,
        limit: Moves,
        budget: &mut Budget,
    ) -> Result<Option<Win>, Spent> {
        self.breadth = breadth;
        let root = Place { attacking: true, limit };
        Ok(match self.search(board, root, Numbers::UNBOUNDED, budget)? {
            Standing::Won(win) => Some(win),
            _ => None,
        })
    }

    /// Searches until the position is settled, or one of its numbers reaches its threshold.
    fn search(
        &mut self,
        board: &mut Board,
        place: Place,
        thresholds: Numbers,
        budget: &mut Budget,
    ) -> Result<Standing<Numbers>, Spent> {
        budget.spend()?;
        let key = board.key() ^ scatter(u64::MAX - u64::from(place.attacking));
        let mut known = self.settled.get(key).unwrap_or_default();
        if (1..=place.limit).contains(&known.win.moves) {
            return Ok(Standing::Won(known.win));
        } else if known.fails_within[self.breadth as usize..].iter().any(|&n| n >= place.limit) {
            return Ok(Standing::Failed);
        }
        let open_key = key ^ scatter(1 << 40 | u64::from(place.limit) << 1 | self.breadth as u64);
        let nodes_before = budget.nodes();
        let start = match self.frontier.take(open_key) {
            Some(node) => Standing::Open(node),
            None if place.attacking => self.attacks(board, place, budget)?,
            None => self.defences(board, place, budget)?,
        };
        let mut work = 0;
        let standing = match start {
            Standing::Won(win) => Standing::Won(win),
            Standing::Failed => Standing::Failed,
            Standing::Open(mut node) => {
                let standing = self.explore(board, &mut node, place, thresholds, budget);
                work = node.work;
                if let Ok(Standing::Open(_)) | Err(Spent) = standing {
                    node.work += budget.nodes() - nodes_before;
                    self.frontier.put(open_key, node);
                    return standing;
                }
                standing?
            }
        };
        work += budget.nodes() - nodes_before;
        if let Standing::Won(win) = standing {
            known.win = win;
        } else {
            known.fails_within[self.breadth as usize] = place.limit;
        }
        // What took no search is as quickly found again.
        if work > 0 {
            self.settled.put(key, known, work);
        }
        Ok(standing)
    }

    /// Works on the most promising branch of a node, again and again.
    fn explore(
        &mut self,
        board: &mut Board,
        node: &mut Node,
        place: Place,
        thresholds: Numbers,
        budget: &mut Budget,
    ) -> Result<Standing<Numbers>, Spent> {
        while !node.branches.is_empty() {
            let (numbers, best, runner_up) = node.survey(place.attacking);
            if numbers.reach(thresholds) {
                return Ok(Standing::Open(numbers));
            }
            let Branch { cell, toll, numbers: own } = node.branches[best];
            // Staying a little past the runner-up saves much going back and forth.
            let patience = runner_up.saturating_add(runner_up / 4).saturating_add(1);
            let reply_thresholds = Numbers {
                succeed: (thresholds.fail - numbers.fail).saturating_add(own.fail),
                fail: thresholds.succeed.min(patience) - u32::from(toll),
            };
            let next = Place {
                attacking: !place.attacking,
                limit: if place.attacking { one_less(place.limit) } else { place.limit },
            };
            match after(board, cell, |board| self.search(board, next, reply_thresholds, budget))? {
                Standing::Open(Numbers { succeed, fail }) => {
                    node.branches[best].numbers = Numbers { succeed: fail, fail: succeed };
                }
                Standing::Won(win) if place.attacking => {
                    return Ok(Standing::Won(Win { first: cell, moves: win.moves + 1 }));
                }
                Standing::Won(win) => {
                    node.longest = node.longest.max(win.moves);
                    node.branches.remove(best);
                }
                Standing::Failed if place.attacking => _ = node.branches.remove(best),
                Standing::Failed => return Ok(Standing::Failed),
            }
        }
        let win = Win { moves: node.longest, ..Win::default() };
        Ok(if place.attacking { Standing::Failed } else { Standing::Won(win) })
    }

    /// The attacker's moves. Whether one is a threat is found out when it is first tried.
    fn attacks(
        &mut self,
        board: &mut Board,
        place: Place,
        budget: &mut Budget,
    ) -> Result<Standing<Node>, Spent> {
        if let Some(win) = self.fours.win(board, self.breadth, place.limit, budget)? {
            return Ok(Standing::Won(win));
        } else if place.limit < 3 {
            return Ok(Standing::Failed);
        }
        let (attacker, defender) = (board.to_move(), board.to_move().opponent());
        if let Some(cells) = blocks(board) {
            let branches = cells.map(|cell| Branch::new(cell, 1, 1, 0)).collect();
            return Ok(Standing::Open(Node { branches, longest: 0, work: 0 }));
        }
        let has_four = board.sums(attacker).has_four();
        let every = self.breadth == Breadth::Every;
        let cells = if every { *board.empty_cells() } else { board.near_cells() };
        let mut branches = Vec::new();
        for cell in cells.iter() {
            // The guess is of the defences that the move will leave. The toll holds back long
            // attacks, and above all fours that build nothing, of which there are many orders.
            let (guess, toll) = match board.threat(cell, attacker) {
                Threat::Four => (3, 5),
                Threat::Three => (3, 2),
                threat if threat > Threat::Three => (2, 2),
                Threat::DoubleTwo => (6, 2),
                Threat::ClosedThree => (8, 2),
                Threat::Two if has_four => (8, 2),
                _ if every || has_four && board.fours(defender).contains(cell) => (8, 2),
                _ => continue,
            };
            if !board.is_foul(cell, attacker) {
                branches.push(Branch::new(cell, guess, 1, toll));
            }
        }
        Ok(Standing::Open(Node { branches, longest: 0, work: 0 }))
    }

    /// The defender's moves that do not lose to fours at once.
    fn defences(
        &mut self,
        board: &mut Board,
        place: Place,
        budget: &mut Budget,
    ) -> Result<Standing<Node>, Spent> {
        if five_cell(board).is_some() {
            return Ok(Standing::Failed);
        }
        if let Some(cells) = blocks(board) {
            let branches = cells.map(|cell| Branch::new(cell, 1, 2, 0)).collect();
            return Ok(Standing::Open(Node { branches, longest: 1, work: 0 }));
        }
        let threat = self.fours.threat(board, self.breadth, place.limit, budget)?;
        let Some((mut longest, cells)) = threat else { return Ok(Standing::Failed) };
        if self.fours.win(board, Breadth::Likely, ANY_LENGTH, budget)?.is_some() {
            return Ok(Standing::Failed);
        }
        let mut branches = Vec::new();
        for cell in cells {
            budget.spend()?;
            if board.fours(board.to_move()).contains(cell) {
                branches.push(Branch::new(cell, 1, 1, 0));
                continue;
            }
            let win =
                |board: &mut Board| self.fours.win(board, Breadth::Likely, place.limit, budget);
            match after(board, cell, win)? {
                Some(win) => longest = longest.max(win.moves),
                None => branches.push(Branch::new(cell, 1, 2, 0)),
            }
        }
        Ok(Standing::Open(Node { branches, longest, work: 0 }))
    }
}
