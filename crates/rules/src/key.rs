//! One key for a position, whatever the order of its moves and however it is turned or mirrored.
//!
//! This is Zobrist hashing, kept for each symmetry at once. The least of those hashes is the key.
//! Keys are stored in users' databases, so the numbers here must never change.

use crate::{Move, Point, Position, Side, Size, Symmetry, Variant};

/// Stands for a game, its stones and the side to move, in every orientation.
///
/// Among a hundred million positions, the chance that any two share a key is under 1 in 3,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey(pub u64);

/// A position's hash in each orientation, which follows a game move by move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionHashes {
    size: Size,
    to_move: Side,
    /// In the order of [`Symmetry::all`].
    hashes: [u64; 8],
}

const WHITE_TO_MOVE: u64 = mix(1 << 32);

/// SplitMix64's output function.
const fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

fn stone_hash(point: Point, side: Side) -> u64 {
    mix((point.column() << 16 | point.row() << 8 | side as usize) as u64)
}

fn variant_hash(variant: Variant) -> u64 {
    let shape = [variant.size().width(), variant.size().height(), variant.connect()];
    let numbers = variant.rule().name().bytes().map(usize::from).chain(shape);
    numbers.fold(0, |hash, number| mix(hash ^ number as u64))
}

impl PositionHashes {
    /// The hashes of a position, from scratch.
    pub fn of(position: &Position) -> PositionHashes {
        let mut hashes = PositionHashes {
            size: position.size(),
            to_move: Side::Black,
            hashes: [variant_hash(position.variant()); 8],
        };
        position.stones().for_each(|(point, side)| hashes.toggle(point, side));
        if position.to_move() == Side::White {
            hashes.hand_over();
        }
        hashes
    }

    /// The hashes after a turn of the side to move. Its point must be an empty one.
    #[must_use]
    pub fn after(mut self, turn: impl Into<Move>) -> PositionHashes {
        if let Move::Place(point) = turn.into() {
            self.toggle(point, self.to_move);
        }
        self.hand_over();
        self
    }

    /// The position's key.
    pub fn key(&self) -> PositionKey {
        PositionKey(self.by_symmetry().fold(u64::MAX, |least, (_, hash)| least.min(hash)))
    }

    /// The symmetry that gave the key. It takes the position to its canonical orientation, and its
    /// [inverse](Symmetry::inverse) brings a point from there back.
    pub fn symmetry(&self) -> Symmetry {
        self.canonical_symmetries().next().expect("one of the hashes is the least")
    }

    /// A point in the canonical orientation. Twins, which the position's own symmetries take to
    /// each other, all give the same point.
    pub fn canonical_point(&self, point: Point) -> Point {
        let images = self.canonical_symmetries().map(|symmetry| symmetry.apply(point));
        images.min().expect("one of the hashes is the least")
    }

    fn canonical_symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let PositionKey(least) = self.key();
        self.by_symmetry().filter(move |&(_, hash)| hash == least).map(|(symmetry, _)| symmetry)
    }

    fn by_symmetry(&self) -> impl Iterator<Item = (Symmetry, u64)> {
        Symmetry::all(self.size).zip(self.hashes)
    }

    fn toggle(&mut self, point: Point, side: Side) {
        for (symmetry, hash) in Symmetry::all(self.size).zip(&mut self.hashes) {
            *hash ^= stone_hash(symmetry.apply(point), side);
        }
    }

    fn hand_over(&mut self) {
        self.to_move = self.to_move.opponent();
        self.hashes.iter_mut().for_each(|hash| *hash ^= WHITE_TO_MOVE);
    }
}

impl Position {
    /// The key that it shares with its turned and mirrored images.
    pub fn key(&self) -> PositionKey {
        PositionHashes::of(self).key()
    }
}
