//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! A threat is a four, or any move after which its player would win by fours if the other passed.

use super::proof_numbers::{Frontier, ProofChild, ProofNode, ProofNumbers};
use super::vcf::VcfSearch;
use super::{ANY_LENGTH, Breadth, ForcedWin, WinLength, after, blocks, five_cell, one_less};
use crate::board::{Board, splitmix64};
use crate::pattern::Threat;
use crate::solve::budget::{Budget, OutOfBudget};
use crate::solve::table::ProofTable;

/// What is proved or disproved about a position, for the attacker.
#[derive(Clone, Copy, Default)]
struct SolvedEntry {
    /// Its length is 0 while no win is known.
    win: ForcedWin,
    /// For each [`Breadth`], the length within which it finds no win.
    fails_within: [WinLength; 2],
}

/// Whether the attacker's win is proved, disproved or still open.
enum Resolution<T> {
    Won(ForcedWin),
    Failed,
    Open(T),
}

/// Whose turn it is (an OR node for the attacker, an AND node for the defender), and the length
/// left.
#[derive(Clone, Copy)]
struct VctState {
    attacking: bool,
    /// The moves that the attacker has left.
    limit: WinLength,
}

/// The search, and what it remembers from one call to the next.
pub(super) struct VctSearch {
    pub(super) vcf: VcfSearch,
    solved: ProofTable<SolvedEntry>,
    frontier: Frontier,
    breadth: Breadth,
}

impl VctSearch {
    pub(super) fn new(bytes: usize) -> VctSearch {
        VctSearch {
            vcf: VcfSearch::new(bytes / 4),
            solved: ProofTable::new(bytes / 8 * 3),
            frontier: Frontier::new(bytes / 3),
            breadth: Breadth::Full,
        }
    }

    /// A win for the side to move within `limit` moves.
    pub(super) fn win(
        &mut self,
        board: &mut Board,
        breadth: Breadth,
        limit: WinLength,
        budget: &mut Budget,
    ) -> Result<Option<ForcedWin>, OutOfBudget> {
        self.breadth = breadth;
        let root = VctState { attacking: true, limit };
        Ok(match self.search(board, root, ProofNumbers::UNBOUNDED, budget)? {
            Resolution::Won(win) => Some(win),
            _ => None,
        })
    }

    /// Searches until the position is settled, or one of its numbers reaches its threshold.
    fn search(
        &mut self,
        board: &mut Board,
        state: VctState,
        thresholds: ProofNumbers,
        budget: &mut Budget,
    ) -> Result<Resolution<ProofNumbers>, OutOfBudget> {
        budget.spend()?;
        let key = board.key() ^ splitmix64(u64::MAX - u64::from(state.attacking));
        let mut known = self.solved.get(key).unwrap_or_default();
        if (1..=state.limit).contains(&known.win.moves) {
            return Ok(Resolution::Won(known.win));
        } else if known.fails_within[self.breadth as usize..].iter().any(|&n| n >= state.limit) {
            return Ok(Resolution::Failed);
        }
        let open_key =
            key ^ splitmix64(1 << 40 | u64::from(state.limit) << 1 | self.breadth as u64);
        let nodes_before = budget.nodes();
        let start = match self.frontier.take(open_key) {
            Some(node) => Resolution::Open(node),
            None if state.attacking => self.attacks(board, state, budget)?,
            None => self.defences(board, state, budget)?,
        };
        let mut work = 0;
        let resolution = match start {
            Resolution::Won(win) => Resolution::Won(win),
            Resolution::Failed => Resolution::Failed,
            Resolution::Open(mut node) => {
                let resolution = self.explore(board, &mut node, state, thresholds, budget);
                work = node.work;
                if let Ok(Resolution::Open(_)) | Err(OutOfBudget) = resolution {
                    node.work += budget.nodes() - nodes_before;
                    self.frontier.put(open_key, node);
                    return resolution;
                }
                resolution?
            }
        };
        work += budget.nodes() - nodes_before;
        if let Resolution::Won(win) = resolution {
            known.win = win;
        } else {
            known.fails_within[self.breadth as usize] = state.limit;
        }
        // A result that took no search is not worth a slot.
        if work > 0 {
            self.solved.put(key, known, work);
        }
        Ok(resolution)
    }

    /// Searches the most-proving child, again and again, until the node is solved or reaches a
    /// threshold.
    fn explore(
        &mut self,
        board: &mut Board,
        node: &mut ProofNode,
        state: VctState,
        thresholds: ProofNumbers,
        budget: &mut Budget,
    ) -> Result<Resolution<ProofNumbers>, OutOfBudget> {
        while !node.children.is_empty() {
            let (numbers, best, runner_up) = node.select_child(state.attacking);
            if numbers.reach(thresholds) {
                return Ok(Resolution::Open(numbers));
            }
            let ProofChild { cell, penalty, numbers: own } = node.children[best];
            // The 1 + ε trick: a threshold a quarter above the runner-up saves much switching
            // between children.
            let switch_at = runner_up.saturating_add(runner_up / 4).saturating_add(1);
            let reply_thresholds = ProofNumbers {
                proof: (thresholds.disproof - numbers.disproof).saturating_add(own.disproof),
                disproof: thresholds.proof.min(switch_at) - u32::from(penalty),
            };
            let next = VctState {
                attacking: !state.attacking,
                limit: if state.attacking { one_less(state.limit) } else { state.limit },
            };
            match after(board, cell, |board| self.search(board, next, reply_thresholds, budget))? {
                Resolution::Open(ProofNumbers { proof, disproof }) => {
                    node.children[best].numbers = ProofNumbers { proof: disproof, disproof: proof };
                }
                Resolution::Won(win) if state.attacking => {
                    return Ok(Resolution::Won(ForcedWin { first: cell, moves: win.moves + 1 }));
                }
                Resolution::Won(win) => {
                    node.longest = node.longest.max(win.moves);
                    node.children.remove(best);
                }
                Resolution::Failed if state.attacking => _ = node.children.remove(best),
                Resolution::Failed => return Ok(Resolution::Failed),
            }
        }
        let win = ForcedWin { moves: node.longest, ..ForcedWin::default() };
        Ok(if state.attacking { Resolution::Failed } else { Resolution::Won(win) })
    }

    /// The attacker's moves. Whether one is a threat is found out when it is first tried.
    fn attacks(
        &mut self,
        board: &mut Board,
        state: VctState,
        budget: &mut Budget,
    ) -> Result<Resolution<ProofNode>, OutOfBudget> {
        if let Some(win) = self.vcf.win(board, self.breadth, state.limit, budget)? {
            return Ok(Resolution::Won(win));
        } else if state.limit < 3 {
            return Ok(Resolution::Failed);
        }
        let attacker = board.to_move();
        let defender = board.to_move().opponent();
        if let Some(cells) = blocks(board) {
            let children = cells.map(|cell| ProofChild::new(cell, 1, 1, 0)).collect();
            return Ok(Resolution::Open(ProofNode { children, longest: 0, work: 0 }));
        }
        let has_four = board.sums(attacker).has_four();
        let every = self.breadth == Breadth::Full;
        let cells = if every { *board.empty_cells() } else { board.near_cells() };
        let mut children = Vec::new();
        for cell in cells.iter() {
            // Heuristic initialisation (df-pn+): the guess is the number of defences that the move
            // leaves. The penalty holds back long attacks, and above all fours that build nothing,
            // of which there are many orders.
            let (guess, penalty) = match board.threat(cell, attacker) {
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
                children.push(ProofChild::new(cell, guess, 1, penalty));
            }
        }
        Ok(Resolution::Open(ProofNode { children, longest: 0, work: 0 }))
    }

    /// The defender's moves that do not lose to fours at once.
    fn defences(
        &mut self,
        board: &mut Board,
        state: VctState,
        budget: &mut Budget,
    ) -> Result<Resolution<ProofNode>, OutOfBudget> {
        if five_cell(board).is_some() {
            return Ok(Resolution::Failed);
        }
        if let Some(cells) = blocks(board) {
            let children = cells.map(|cell| ProofChild::new(cell, 1, 2, 0)).collect();
            return Ok(Resolution::Open(ProofNode { children, longest: 1, work: 0 }));
        }
        let threat = self.vcf.threat(board, self.breadth, state.limit, budget)?;
        let Some((mut longest, cells)) = threat else { return Ok(Resolution::Failed) };
        if self.vcf.win(board, Breadth::Narrow, ANY_LENGTH, budget)?.is_some() {
            return Ok(Resolution::Failed);
        }
        let mut children = Vec::new();
        for cell in cells {
            budget.spend()?;
            if board.fours(board.to_move()).contains(cell) {
                children.push(ProofChild::new(cell, 1, 1, 0));
                continue;
            }
            let win = |board: &mut Board| self.vcf.win(board, Breadth::Narrow, state.limit, budget);
            match after(board, cell, win)? {
                Some(win) => longest = longest.max(win.moves),
                None => children.push(ProofChild::new(cell, 1, 2, 0)),
            }
        }
        Ok(Resolution::Open(ProofNode { children, longest, work: 0 }))
    }
}
