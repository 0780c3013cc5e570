use narabe_rules::{Position, Rule, Size, Variant};

use super::file::QuantisedWeights;
use super::kernel::InstructionSet;
use super::*;
use crate::board::{Board, Cell, Danger};

fn random_weights(most: i16) -> QuantisedWeights {
    let mut quantised = QuantisedWeights::zero();
    let mut random = fastrand::Rng::with_seed(7);
    quantised.numbers().for_each(|number| *number = random.i16(-most..=most));
    quantised
}

fn outputs(accumulator: &mut Accumulator, board: &Board) -> (i32, Vec<i32>) {
    let mut keys: Vec<i32> = board.empty_cells().iter().map(|cell| cell.index() as i32).collect();
    accumulator.add_policy(board, Danger::None, &mut keys);
    (accumulator.evaluate(board).points(), keys)
}

/// Makes and unmakes random moves, and evaluates only now and then, as a search does.
/// `scripts/test-wasm` calls this by its exported name, as a module can be given no test filter.
#[test]
#[cfg_attr(target_arch = "wasm32", allow(unsafe_code), unsafe(export_name = "test_kernels"))]
fn incremental_updates_by_every_kernel_agree_with_a_scalar_refresh() {
    let networks = [
        &NetworkWeights::new(&random_weights(90)),
        &NetworkWeights::new(&random_weights(i16::MAX)),
        &Network::default().weights,
    ];
    for (network, (width, height)) in
        networks.into_iter().cycle().zip([(15, 15), (26, 26), (15, 15), (7, 20), (5, 3), (20, 20)])
    {
        let size = Size::new(width, height).unwrap();
        let mut position = Position::new(Variant::new(Rule::Freestyle, size, 5).unwrap());
        let mut board = Board::new(&position);
        let mut random = fastrand::Rng::with_seed(width as u64);
        let accumulator = |it| Accumulator::new(network, &board, size, size.area()).using(it);
        let mut accumulators: Vec<Accumulator> =
            InstructionSet::available().map(accumulator).collect();
        for _ in 0..300 {
            match (random.choice(position.empty_points().collect::<Vec<_>>()), board.played(1)) {
                (point, Some(last)) if point.is_none() || random.u8(..5) < 2 => {
                    board.undo();
                    position.take_back(last.point());
                }
                (point, _) => {
                    board.play(Cell::from(point.unwrap()));
                    position.place(point.unwrap());
                }
            }
            if random.u8(..3) == 0 {
                let fresh = Board::new(&position);
                let expected = outputs(
                    &mut Accumulator::new(network, &fresh, size, 0).using(InstructionSet::Scalar),
                    &fresh,
                );
                accumulators
                    .iter_mut()
                    .for_each(|accumulator| assert_eq!(outputs(accumulator, &board), expected));
            }
        }
    }
}

#[test]
fn a_damaged_or_mismatched_file_is_refused_with_the_reason() {
    let bytes = random_weights(500).into_bytes();
    assert_eq!(QuantisedWeights::from_bytes(&bytes), Ok(random_weights(500)));
    let changed = |place: usize| {
        let mut bytes = bytes.clone();
        bytes[place] = bytes[place].wrapping_add(1);
        QuantisedWeights::from_bytes(&bytes).err()
    };
    assert_eq!(changed(0), Some(NetworkError::NotANetwork));
    assert_eq!(changed(8), Some(NetworkError::Mismatched(2, 16)));
    assert_eq!(changed(9), Some(NetworkError::Mismatched(1, 17)));
    assert_eq!(changed(1001), Some(NetworkError::Damaged));
    assert_eq!(QuantisedWeights::from_bytes(&bytes[..bytes.len() - 2]), Err(NetworkError::Damaged));
}

#[test]
fn lines_have_an_index_each_and_mirror_images_share_a_row() {
    let mut numbers: Vec<usize> = line::all().map(line::LineFeature::index).collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..121 * 121));
    let rows: std::collections::HashSet<usize> =
        line::all().map(|it| it.row(Side::White)).collect();
    assert_eq!(rows.len(), line::ROWS);
}
