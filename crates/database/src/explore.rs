//! All that is known of one position.

use std::collections::BTreeMap;

use narabe_rules::{Move, Position, PositionHashes, PositionKey};
use narabe_session::database::{Exploration, ExploredMove, GameFilter, Results};

use crate::codes::{MoveCode, codes_of};
use crate::index::{self, Found, Query};
use crate::{Database, Result, book, games, players};

impl Database {
    /// The moves, games and notes of a position, with up to `listed` of its games. The filter
    /// chooses among the games, and leaves what the libraries say as it is.
    pub fn explore(
        &self,
        position: &Position,
        filter: &GameFilter,
        listed: usize,
    ) -> Result<Exploration> {
        let reading = self.connection.unchecked_transaction()?;
        let hashes = PositionHashes::of(position);
        let key = hashes.key();
        let player =
            filter.player.as_ref().map(|name| players::find(&reading, name)).transpose()?;
        let found = match &player {
            Some(None) => Found::default(),
            _ => {
                let player = player.iter().flatten().next().map(|it| (it.id, filter.color));
                index::find(&reading, key, Query { player, since: filter.since.unwrap_or(0) })?
            }
        };
        let book = book::moves(&reading, key)?;

        let mut exploration = Exploration {
            comment: book::comment(&reading, key)?,
            player: player.flatten().map(|player| player.name),
            ..Exploration::default()
        };
        found.by_move.values().for_each(|&results| exploration.results += results);
        let mut shown = BTreeMap::new();
        for (child, mut twins) in twins(position, &hashes) {
            let mut codes = Vec::from_iter(twins.iter().map(|twin| twin.0));
            codes.sort_unstable();
            codes.dedup();
            let mut results = Results::default();
            codes.iter().filter_map(|code| found.by_move.get(code)).for_each(|&it| results += it);
            let entries = || book.iter().filter(|entry| codes.contains(&entry.code));
            let label = entries().find_map(|entry| entry.label.clone());
            let evaluation = book::evaluation(&reading, child)?;
            let is_stored = evaluation.is_some() && twins[0].1 != Move::Pass;

            // Where the twins differ by more than a symmetry, one that was played stands for them.
            let is_known =
                |code| found.by_move.contains_key(&code) || entries().any(|it| it.code == code);
            twins.sort_by_key(|&(code, play)| {
                std::cmp::Reverse((is_known(code), custom(position, play)))
            });
            let play = twins[0].1;
            if results.games > 0 || is_stored || entries().any(|entry| entry.is_played) {
                let (verdict, chance) =
                    evaluation.map_or((None, None), |it| (it.verdict, it.chance));
                let twins = twins[1..].iter().map(|twin| twin.1).collect();
                exploration.moves.push(ExploredMove {
                    play,
                    twins,
                    results,
                    label: label.or(verdict),
                    chance,
                });
                shown.extend(codes.iter().map(|&code| (code, play)));
            } else {
                exploration.labels.extend(play.point().zip(label));
            }
        }
        exploration.sort();
        for posting in found.newest.iter().take(listed) {
            let mut entry = games::entry(&reading, posting.game.id)?;
            entry.next = shown.get(&posting.next).copied();
            exploration.recent.push(entry);
        }
        Ok(exploration)
    }
}

/// All moves, by the position that they lead to.
fn twins(
    position: &Position,
    hashes: &PositionHashes,
) -> BTreeMap<PositionKey, Vec<(MoveCode, Move)>> {
    let mut twins = BTreeMap::<_, Vec<_>>::new();
    for (code, play) in codes_of(hashes, position.empty_points()) {
        twins.entry(hashes.after(play).key()).or_default().push((code, play));
    }
    twins
}

/// Of twins, the greatest is shown. Books put the second stone above the first, and the third to
/// the right.
fn custom(position: &Position, play: Move) -> Option<[usize; 2]> {
    let point = play.point()?;
    let [row, column] = [point.row(), point.column()];
    Some(if position.stone_count() < 2 { [row, column] } else { [column, row] })
}
