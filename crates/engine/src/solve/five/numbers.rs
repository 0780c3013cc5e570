//! Proof numbers: how far a position seems from being settled either way.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Moves;
use crate::board::Cell;

/// The work left to show that the side to move gets its way, and that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub(super) succeed: u32,
    pub(super) fail: u32,
}

impl Numbers {
    /// As thresholds: search until the position is settled.
    pub(super) const UNBOUNDED: Numbers = Numbers { succeed: u32::MAX, fail: u32::MAX };
    /// No estimate is larger, so none reaches [`UNBOUNDED`](Numbers::UNBOUNDED).
    const MOST: u32 = u32::MAX / 4;

    pub(super) fn reach(self, thresholds: Numbers) -> bool {
        self.succeed >= thresholds.succeed || self.fail >= thresholds.fail
    }
}

/// A move that is not settled yet, with its numbers for the side that makes it.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) cell: Cell,
    /// Added to the work of succeeding by this move, however that work turns out.
    pub(super) toll: u16,
    pub(super) numbers: Numbers,
}

impl Branch {
    /// A move not yet tried, with guesses for its numbers.
    pub(super) fn new(cell: Cell, succeed: u32, fail: u32, toll: u16) -> Branch {
        Branch { cell, toll, numbers: Numbers { succeed, fail } }
    }
}

/// A position that is not settled yet.
pub(super) struct Node {
    pub(super) branches: Vec<Branch>,
    /// With the defender to move, the longest win against the moves that are settled.
    pub(super) longest: Moves,
    /// The nodes spent here.
    pub(super) work: u64,
}

impl Node {
    /// The node's numbers, its most promising branch, and the work of succeeding by the runner-up.
    ///
    /// To fail, every branch must fail. The attacker's moves are mostly the same threats in another
    /// order, and a sum would count that work many times over. So the hardest of them counts in
    /// full, and each of the others for 1.
    pub(super) fn survey(&self, attacking: bool) -> (Numbers, usize, u32) {
        let (mut best, mut least, mut second) = (0, u32::MAX, u32::MAX);
        let (mut hardest, mut sum) = (0, 0);
        for (index, branch) in self.branches.iter().enumerate() {
            let work = branch.numbers.succeed + u32::from(branch.toll);
            if work < least {
                (best, least, second) = (index, work, least);
            } else {
                second = second.min(work);
            }
            hardest = hardest.max(branch.numbers.fail);
            sum += u64::from(branch.numbers.fail);
        }
        let fail =
            if attacking { u64::from(hardest) + self.branches.len() as u64 - 1 } else { sum };
        let fail = fail.min(Numbers::MOST.into()) as u32;
        (Numbers { succeed: least.min(Numbers::MOST), fail }, best, second)
    }

    fn bytes(&self) -> usize {
        // A hash map may hold room for twice its entries, and a third time while it grows.
        3 * size_of::<(u64, Node)>() + self.branches.capacity() * size_of::<Branch>()
    }
}

/// The unsettled positions. When memory runs short, those that cost least are forgotten.
pub(super) struct Frontier {
    nodes: HashMap<u64, Node, BuildHasherDefault<KeyHasher>>,
    bytes: usize,
    most_bytes: usize,
}

impl Frontier {
    pub(super) fn new(most_bytes: usize) -> Frontier {
        Frontier { nodes: HashMap::default(), bytes: 0, most_bytes }
    }

    pub(super) fn take(&mut self, key: u64) -> Option<Node> {
        self.nodes.remove(&key).inspect(|node| self.bytes -= node.bytes())
    }

    pub(super) fn put(&mut self, key: u64, node: Node) {
        if self.bytes > self.most_bytes {
            let mut least_work = 1;
            while self.bytes > self.most_bytes / 2 {
                least_work *= 4;
                let cheap = self.nodes.extract_if(|_, node| node.work < least_work);
                self.bytes -= cheap.map(|(_, node)| node.bytes()).sum::<usize>();
            }
        }
        self.bytes += node.bytes();
        self.nodes.insert(key, node);
    }
}

/// Keys are scattered already, so each is its own hash.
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
