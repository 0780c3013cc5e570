//! Deep searches and proofs by position, whatever the order of its moves and its orientation.

mod entry;

use std::cmp::Reverse;
use std::collections::HashMap;

use narabe_rules::{Move, Point, Position, PositionHashes, PositionKey};

pub use entry::{Entry, Search};
use entry::{Found, key_of};

use crate::{By, Solution, Verdict};

/// The searches and proofs that are stored. An entry that cannot be read counts as absent.
#[derive(Clone, Debug, Default)]
pub struct AnalysisLog {
    /// The oldest first. Only those of a position that is asked about are parsed.
    entries: Vec<(PositionKey, String)>,
}

impl AnalysisLog {
    /// The log of these entries, the oldest first.
    pub fn new<'a>(entries: impl IntoIterator<Item = &'a str>) -> AnalysisLog {
        let keyed = |text: &str| Some((key_of(text)?, text.to_owned()));
        AnalysisLog { entries: entries.into_iter().filter_map(keyed).collect() }
    }

    /// The deepest search with so many lines, cut to those. Failing that, the one with the most.
    pub fn search(&self, position: &Position, lines: usize) -> Option<Search> {
        let searches = self.found(position).into_iter().filter_map(|found| match found {
            Found::Search(search) => Some(search),
            Found::Proof(..) => None,
        });
        let mut best = searches.min_by_key(|it| Reverse((it.width.min(lines), it.rank())))?;
        best.width = best.width.min(lines);
        best.lines.truncate(lines.max(1));
        Some(best)
    }

    /// The proof of this kind.
    pub fn proof(&self, position: &Position, by: By) -> Option<Solution> {
        self.found(position).into_iter().find_map(|found| match found {
            Found::Proof(kind, solution) if kind == by => Some(solution),
            _ => None,
        })
    }

    /// The moves that the position's own searches and proofs begin with, one of any twins.
    pub fn moves(&self, position: &Position) -> Vec<Point> {
        let hashes = PositionHashes::of(position);
        let mut points = Vec::<Point>::new();
        for point in self.found(position).iter().flat_map(judged).filter_map(|it| it.turn.point()) {
            let canonical = hashes.canonical_point(point);
            if points.iter().all(|&known| hashes.canonical_point(known) != canonical) {
                points.push(point);
            }
        }
        points
    }

    /// The mover's chance after a move, from 0 to 1, by the deepest search or proof that judges
    /// it: one of this position, or of the next.
    pub fn chance(&self, position: &Position, point: Point) -> Option<f64> {
        if !position.is_empty(point) {
            return None;
        }
        let hashes = PositionHashes::of(position);
        let canonical = |turn: Move| turn.point().map(|point| hashes.canonical_point(point));
        let mut next = position.clone();
        next.place(point);
        let [here, after] = [position, &next].map(|position| self.found(position));
        let here = (here.iter().flat_map(judged))
            .filter(|it| canonical(it.turn) == canonical(point.into()))
            .map(|it| ((it.is_forced, it.depth), it.chance));
        let after = (after.iter().filter_map(|found| judged(found).into_iter().next()))
            .map(|reply| ((reply.is_forced, reply.depth.saturating_add(1)), 1.0 - reply.chance));
        here.chain(after).max_by_key(|&(rank, _)| rank).map(|(_, chance)| chance)
    }

    /// Whether an entry adds to what is stored.
    pub fn lacks(&self, entry: &Entry) -> bool {
        !self.entries_of(entry.key).any(|known| known.covers(entry))
    }

    /// The newest entries that fit in so many bytes, without those that others cover, the oldest first.
    pub fn compacted(&self, mut bytes: usize) -> Vec<&str> {
        let mut kept = Vec::new();
        let mut by_key = HashMap::<PositionKey, Vec<Entry>>::new();
        for (key, text) in self.entries.iter().rev() {
            let Ok(entry) = text.parse::<Entry>() else { continue };
            let newer = by_key.entry(*key).or_default();
            if !newer.iter().any(|known| known.covers(&entry)) {
                let Some(left) = bytes.checked_sub(text.len() + 1) else { break };
                bytes = left;
                newer.push(entry);
                kept.push(text.as_str());
            }
        }
        kept.reverse();
        kept
    }

    fn entries_of(&self, key: PositionKey) -> impl Iterator<Item = Entry> {
        self.entries.iter().filter(move |it| it.0 == key).filter_map(|it| it.1.parse().ok())
    }

    fn found(&self, position: &Position) -> Vec<Found> {
        self.entries_of(position.key()).filter_map(|entry| entry.seen_from(position)).collect()
    }
}

/// What a search or a proof says of one move.
struct Judged {
    turn: Move,
    chance: f64,
    is_forced: bool,
    depth: u32,
}

/// The best move first.
fn judged(found: &Found) -> Vec<Judged> {
    match found {
        Found::Search(search) => Vec::from_iter(search.lines.iter().map(|line| Judged {
            turn: line.moves[0],
            chance: line.score.chance(),
            is_forced: line.score.plies_to_end().is_some(),
            depth: search.depth,
        })),
        Found::Proof(_, solution) => {
            let chance = match solution.verdict {
                Verdict::Win => 1.0,
                Verdict::Draw => 0.5,
                Verdict::Loss => 0.0,
                Verdict::NoWin | Verdict::Unknown => return Vec::new(),
            };
            let proved = |&turn| Judged { turn, chance, is_forced: true, depth: u32::MAX };
            Vec::from_iter(solution.line.first().map(proved))
        }
    }
}
