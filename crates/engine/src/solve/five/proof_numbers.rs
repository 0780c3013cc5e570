//! Proof and disproof numbers, and the table of unsolved nodes.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::WinLength;
use crate::board::Cell;

/// The estimated work to prove that the side to move reaches its goal, and to disprove it: df-pn's
/// φ and δ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ProofNumbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
}

impl ProofNumbers {
    /// As thresholds: search until the position is settled.
    pub(super) const UNBOUNDED: ProofNumbers = ProofNumbers { proof: u32::MAX, disproof: u32::MAX };
    /// No estimate is larger, so none reaches [`UNBOUNDED`](ProofNumbers::UNBOUNDED).
    const MAX: u32 = u32::MAX / 4;

    pub(super) fn reach(self, thresholds: ProofNumbers) -> bool {
        self.proof >= thresholds.proof || self.disproof >= thresholds.disproof
    }
}

/// An unsolved move, with its numbers for the side that makes it.
#[derive(Clone, Copy)]
pub(super) struct ProofChild {
    pub(super) cell: Cell,
    /// An edge cost, which is added to this move's proof number.
    pub(super) penalty: u16,
    pub(super) numbers: ProofNumbers,
}

impl ProofChild {
    /// A move not yet tried, with guesses for its numbers.
    pub(super) fn new(cell: Cell, proof: u32, disproof: u32, penalty: u16) -> ProofChild {
        ProofChild { cell, penalty, numbers: ProofNumbers { proof, disproof } }
    }
}

/// An unsolved position.
pub(super) struct ProofNode {
    pub(super) children: Vec<ProofChild>,
    /// With the defender to move, the longest win against the moves that are solved.
    pub(super) longest: WinLength,
    /// The nodes spent here.
    pub(super) work: u64,
}

impl ProofNode {
    /// The node's numbers, the index of its most-proving child, and the runner-up's proof number.
    ///
    /// A disproof needs every child disproved. The attacker's moves are mostly the same threats in
    /// another order, and a sum would count that work many times over. So the hardest counts in
    /// full, and each of the others for 1, as in weak proof-number search.
    pub(super) fn select_child(&self, attacking: bool) -> (ProofNumbers, usize, u32) {
        let mut best = 0;
        let mut least = u32::MAX;
        let mut second = u32::MAX;
        let mut hardest = 0;
        let mut sum = 0;
        for (index, child) in self.children.iter().enumerate() {
            let work = child.numbers.proof + u32::from(child.penalty);
            if work < least {
                second = least;
                least = work;
                best = index;
            } else {
                second = second.min(work);
            }
            hardest = hardest.max(child.numbers.disproof);
            sum += u64::from(child.numbers.disproof);
        }
        let disproof =
            if attacking { u64::from(hardest) + self.children.len() as u64 - 1 } else { sum };
        let disproof = disproof.min(ProofNumbers::MAX.into()) as u32;
        (ProofNumbers { proof: least.min(ProofNumbers::MAX), disproof }, best, second)
    }

    fn bytes(&self) -> usize {
        // A hash map may hold room for twice its entries, and a third time while it grows.
        3 * size_of::<(u64, ProofNode)>() + self.children.capacity() * size_of::<ProofChild>()
    }
}

/// The unsolved nodes. When memory runs short, those that took least work are dropped.
pub(super) struct Frontier {
    nodes: HashMap<u64, ProofNode, BuildHasherDefault<KeyHasher>>,
    bytes: usize,
    max_bytes: usize,
}

impl Frontier {
    pub(super) fn new(max_bytes: usize) -> Frontier {
        Frontier { nodes: HashMap::default(), bytes: 0, max_bytes }
    }

    pub(super) fn take(&mut self, key: u64) -> Option<ProofNode> {
        self.nodes.remove(&key).inspect(|node| self.bytes -= node.bytes())
    }

    pub(super) fn put(&mut self, key: u64, node: ProofNode) {
        if self.bytes > self.max_bytes {
            let mut least_work = 1;
            while self.bytes > self.max_bytes / 2 {
                least_work *= 4;
                let cheap = self.nodes.extract_if(|_, node| node.work < least_work);
                self.bytes -= cheap.map(|(_, node)| node.bytes()).sum::<usize>();
            }
        }
        self.bytes += node.bytes();
        self.nodes.insert(key, node);
    }
}

/// An identity hasher, since Zobrist keys are random already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
