//! Two proofs that a side cannot win, which need no search. Both look only at the windows that
//! need at most `moves` stones, since no other can be filled in that many moves.

use narabe_rules::Side;

use super::grid::{Grid, PointIndex};

/// Erdős and Selfridge's bound, with the defender to move: give a window that needs n stones the
/// weight 2^-n. If the weights add up to less than 1, a defender who always takes the heaviest
/// point keeps them so, and a full window alone would weigh 1.
pub(super) fn potential_holds(grid: &Grid, attacker: Side, moves: usize) -> bool {
    const ONE: u32 = 1 << 7;
    let windows = grid.open(attacker).iter().enumerate().take(moves + 1);
    windows.map(|(need, &count)| count * (ONE >> need)).sum::<u32>() < ONE
        && grid.empty_cells().all(|cell| {
            grid.stays_legal(attacker.opponent(), cell, None)
                || *grid.through(attacker, cell) == [0; 8]
        })
}

/// Hales and Jewett's pairing, with either side to move: if the empty points can be paired so
/// that each window holds a pair, the defender answers every stone with its partner.
///
/// The pairs are picked greedily, so a pairing may be missed.
pub(super) fn pairing_holds(grid: &Grid, attacker: Side, moves: usize) -> bool {
    // A pair seldom serves more than two windows.
    if grid.open(attacker).iter().take(moves + 1).sum::<u32>() as usize > grid.empties() {
        return false;
    }
    let windows = grid.windows();
    let in_reach =
        |index: usize| windows[index].need[attacker].is_some_and(|n| n as usize <= moves);
    let mut unpaired: Vec<usize> = (0..windows.len()).filter(|&index| in_reach(index)).collect();
    // For each point that is still free, the unpaired windows that want it.
    let mut wanted = vec![0_i32; grid.position().size().area()];
    for &cell in unpaired.iter().flat_map(|&index| &windows[index].cells) {
        wanted[cell] += i32::from(grid.is_empty(cell));
    }
    loop {
        let free = |index: usize| windows[index].cells.iter().copied().filter(|&c| wanted[c] > 0);
        let Some(&tightest) = unpaired.iter().min_by_key(|&&index| free(index).count()) else {
            return true;
        };
        let serves = |index: usize, pair: [PointIndex; 2]| {
            pair.iter().all(|cell| windows[index].cells.contains(cell))
        };
        let pairs = free(tightest)
            .flat_map(|one| free(tightest).filter(move |&c| c > one).map(move |two| [one, two]));
        let can_answer = |cell, stone| grid.stays_legal(attacker.opponent(), cell, Some(stone));
        let pairs = pairs.filter(|&[one, two]| can_answer(one, two) && can_answer(two, one));
        let Some(pair) = pairs.max_by_key(|&pair| {
            let shared = grid.holding(pair[0]).iter().filter(|&&index| serves(index, pair));
            let served = shared.filter(|index| unpaired.contains(index)).count() as i32;
            5 * served - wanted[pair[0]] - wanted[pair[1]]
        }) else {
            return false;
        };
        for index in unpaired.extract_if(.., |&mut index| serves(index, pair)) {
            windows[index].cells.iter().for_each(|&cell| wanted[cell] -= 1);
        }
        pair.into_iter().for_each(|cell| wanted[cell] = 0);
    }
}
