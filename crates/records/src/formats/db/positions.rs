//! The index that finds a position however it is turned or mirrored.

use std::fmt;
use std::sync::Arc;

use encoding_rs::Encoding;
use narabe_rules::{PerSide, Point, Position, Side, Size, Symmetry};

use super::entry::Entry;

/// A position's Zobrist hash under each symmetry of its board, the identity first.
#[derive(Clone, Copy)]
pub(super) struct Hashes([u64; 8]);

/// The finaliser of SplitMix64, in place of a table of random numbers.
fn zobrist(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

impl Hashes {
    fn toggled(mut self, other: &Hashes) -> Hashes {
        for at in 0..8 {
            self.0[at] ^= other.0[at];
        }
        self
    }

    /// The hash that all orientations share.
    pub(super) fn canonical(&self) -> u64 {
        self.0.into_iter().fold(u64::MAX, u64::min)
    }
}

/// The entries of one rule and board.
pub(super) struct Positions {
    pub(super) size: Size,
    pub(super) encoding: &'static Encoding,
    pub(super) bytes: Arc<Vec<u8>>,
    /// The hashes of a stone on each point, in reading order.
    stones: Vec<PerSide<Hashes>>,
    /// Each entry's canonical hash and offset, sorted.
    index: Vec<(u64, u32)>,
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.index.len())
    }
}

impl Positions {
    pub(super) fn new(
        size: Size,
        bytes: Arc<Vec<u8>>,
        encoding: &'static Encoding,
        offsets: &[u32],
    ) -> Positions {
        let symmetries = Vec::from_iter(Symmetry::all(size).cycle().take(8));
        let stone = |point: Point, side: Side| {
            let number =
                |at: usize| 2 * (1 + size.index(symmetries[at].apply(point))) + side as usize;
            Hashes(std::array::from_fn(|at| zobrist(number(at))))
        };
        let stones =
            size.points().map(|point| PerSide::from_fn(|side| stone(point, side))).collect();
        let mut positions = Positions { size, encoding, bytes, stones, index: Vec::new() };
        let indexed =
            |&at: &u32| Some((positions.key_hashes(&positions.entry(at)?).canonical(), at));
        let mut index = Vec::with_capacity(offsets.len());
        index.extend(offsets.iter().filter_map(indexed));
        index.sort_unstable();
        positions.index = index;
        positions
    }

    fn entry(&self, at: u32) -> Option<Entry<'_>> {
        Entry::parse(&self.bytes, at as usize)
    }

    fn hashes_of(&self, stones: impl Iterator<Item = (Point, Side)>, to_move: Side) -> Hashes {
        let empty = Hashes([zobrist(to_move as usize); 8]);
        stones
            .fold(empty, |it, (point, side)| it.toggled(&self.stones[self.size.index(point)][side]))
    }

    pub(super) fn hashes(&self, position: &Position) -> Hashes {
        self.hashes_of(position.stones(), position.to_move())
    }

    fn key_hashes(&self, entry: &Entry) -> Hashes {
        self.hashes_of(entry.stones(self.size), entry.side_to_move())
    }

    /// Every entry with its canonical hash.
    pub(super) fn all(&self) -> impl Iterator<Item = (u64, Entry<'_>)> {
        self.index.iter().filter_map(|&(hash, at)| Some((hash, self.entry(at)?)))
    }

    pub(super) fn find(&self, hashes: &Hashes) -> Option<Entry<'_>> {
        let wanted = hashes.canonical();
        let &(hash, at) = self.index.get(self.index.partition_point(|it| it.0 < wanted))?;
        self.entry(at).filter(|_| hash == wanted)
    }

    /// The moves that lead to a stored position, the best first.
    pub(super) fn moves(&self, position: &Position) -> Vec<(Point, Entry<'_>)> {
        let side = position.to_move();
        let passed = self.hashes_of(position.stones(), side.opponent());
        let after = |point| passed.toggled(&self.stones[self.size.index(point)][side]);
        let lookup = |point| Some((point, self.find(&after(point))?));
        let mut moves = Vec::from_iter(position.empty_points().filter_map(lookup));
        moves.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.merit()));
        moves
    }

    /// A position's board labels in its own orientation, and the verdict on each move without one.
    pub(super) fn labels(
        &self,
        position: &Position,
        moves: &[(Point, Entry)],
    ) -> Vec<(Point, String)> {
        let hashes = self.hashes(position);
        let mut labels = Vec::new();
        if let Some(entry) = self.find(&hashes) {
            let stored = entry.labels(self.size, self.encoding);
            let key = self.key_hashes(&entry).0[0];
            // In a symmetrical position several symmetries lead to the key.
            let onto_key = Symmetry::all(self.size).zip(hashes.0).filter(|it| it.1 == key);
            let label = |point: Point| {
                let mut images = onto_key.clone().map(|(symmetry, _)| symmetry.apply(point));
                let found = images.find_map(|image| stored.iter().find(|it| it.0 == image))?;
                Some((point, found.1.clone()))
            };
            labels.extend(self.size.points().filter(|_| !stored.is_empty()).filter_map(label));
        }
        for (point, entry) in moves {
            let has_label = labels.iter().any(|label| label.0 == *point);
            labels.extend(entry.verdict().filter(|_| !has_label).map(|text| (*point, text)));
        }
        labels
    }
}
