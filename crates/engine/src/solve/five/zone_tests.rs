use fastrand::Rng;
use narabe_rules::{Position, Rule, Side, Size, Variant};

use super::super::vcf::VcfSearch;
use super::super::{ANY_LENGTH, Breadth, after};
use crate::Stopwatch;
use crate::board::{Board, Cell};
use crate::solve::budget::{Budget, ProofLimits};

/// After every stone that the zone leaves out, the attacker must still win by fours, and as
/// quickly. Tells whether there was a threat to test.
fn check_zone(board: &mut Board, vcf: &mut VcfSearch, position: &Position) -> bool {
    let timer = Stopwatch::start();
    let budget = &mut Budget::new(ProofLimits::default(), &timer);
    let Ok(Some((moves, zone))) = vcf.threat(board, Breadth::Full, ANY_LENGTH, budget) else {
        return false;
    };
    for cell in { *board.empty_cells() }.iter().filter(|cell| !zone.contains(cell)) {
        if !board.is_foul(cell, board.to_move()) {
            let win = after(board, cell, |board| vcf.win(board, Breadth::Full, moves, budget));
            assert!(matches!(win, Ok(Some(_))), "{cell:?} defends in {position:?}");
        }
    }
    true
}

#[test]
fn no_stone_outside_the_zone_breaks_the_win() {
    let effort: usize = std::env::var("NARABE_TEST_EFFORT").map_or(1, |text| text.parse().unwrap());
    let mut rng = Rng::with_seed(3);
    let mut vcf = VcfSearch::new(1 << 20);
    let size = Size::new(11, 11).unwrap();
    let points: Vec<_> = size.points().collect();
    for &rule in Rule::ALL {
        let mut threats = 0;
        let games = if rule == Rule::Renju { 130 } else { 20 };
        for _ in 0..games * effort {
            let mut position = Position::new(Variant::new(rule, size, 5).unwrap());
            let mut board = Board::new(&position);
            let blacks = rng.u8(45..75);
            for _ in 0..90 {
                let side = if rng.u8(..100) < blacks { Side::Black } else { Side::White };
                let point = points[rng.usize(..points.len())];
                // Fours and threats are not left standing, so that the board can fill up.
                if !position.is_empty(point) || board.fours(side).contains(Cell::from(point)) {
                    continue;
                }
                if board.to_move() != side {
                    board.pass();
                }
                board.play(point.into());
                position.set(point, Some(side)).unwrap();
                position.set_to_move(side.opponent());
                let is_quiet = Side::BOTH.iter().all(|&side| !board.sums(side).has_five());
                let is_threat = is_quiet && check_zone(&mut board, &mut vcf, &position);
                threats += usize::from(is_threat);
                if is_threat || !is_quiet {
                    board.undo();
                    position.set(point, None).unwrap();
                }
            }
        }
        assert!(threats > games, "{rule} met {threats} threats");
    }
}
