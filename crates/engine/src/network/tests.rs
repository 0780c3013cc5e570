use narabe_rules::{Position, Rule, Size, Variant};

use super::built_in::{FIXED_LEVELS_FILE, FULL_FILE};
use super::*;
use crate::board::Cell;

/// A sound file of this format, with random numbers. The small ones keep most sums from saturating.
fn random_file(format: Format, small: bool) -> Vec<u8> {
    let shipped = if format == Format::V1 { FIXED_LEVELS_FILE } else { FULL_FILE };
    let length = Contents::of(shipped).unwrap().numbers.len();
    let bytes = if format == Format::V1 { 0 } else { v2::features::COUNT * v2::CHANNELS };
    let [most_byte, most_word] = if small { [12, 90] } else { [127, i16::MAX] };
    let mut random = fastrand::Rng::with_seed(7);
    let mut numbers = Vec::from_iter((0..bytes).map(|_| random.i16(-most_byte..=most_byte) as u8));
    while numbers.len() < length {
        numbers.extend(random.i16(-most_word..=most_word).to_le_bytes());
    }
    Contents { format, numbers: &numbers }.to_bytes()
}

fn outputs(evaluator: &mut dyn Evaluator, board: &Board) -> (Evaluation, Vec<i32>) {
    let mut keys: Vec<i32> = board.empty_cells().iter().map(|cell| cell.index() as i32).collect();
    evaluator.add_policy(board, Danger::None, &mut keys);
    (evaluator.evaluate(board), keys)
}

/// Makes and unmakes random moves, and evaluates only now and then, as a search does.
/// `scripts/test-wasm` calls this by its exported name, as a module can be given no test filter.
#[test]
#[cfg_attr(target_arch = "wasm32", allow(unsafe_code), unsafe(export_name = "test_kernels"))]
fn incremental_updates_by_every_kernel_agree_with_a_scalar_refresh() {
    for (format, shipped) in [(Format::V1, FIXED_LEVELS_FILE), (Format::V2, FULL_FILE)] {
        let files = [&random_file(format, true), &random_file(format, false), shipped];
        let networks = files.map(|file| Weights::from_bytes(file).unwrap());
        for (network, (rule, width, height)) in networks.iter().cycle().zip([
            (Rule::Renju, 15, 15),
            (Rule::Standard, 26, 26),
            (Rule::Caro, 15, 15),
            (Rule::Freestyle, 7, 20),
            (Rule::Freestyle, 5, 3),
            (Rule::Omok, 20, 20),
        ]) {
            walk(network, Variant::new(rule, Size::new(width, height).unwrap(), 5).unwrap());
        }
    }
}

fn walk(network: &Weights, variant: Variant) {
    let size = variant.size();
    let mut position = Position::new(variant);
    let mut board = network.board(&position);
    let mut random = fastrand::Rng::with_seed(size.width() as u64);
    let start = |set, board: &Board| network.evaluator_using(set, board, size, size.area());
    let mut evaluators = Vec::from_iter(InstructionSet::available().map(|it| start(it, &board)));
    for _ in 0..200 {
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
            let expected = refreshed(network, &position, &board);
            for evaluator in &mut evaluators {
                assert_eq!(outputs(&mut **evaluator, &board), expected);
            }
        }
    }
}

/// The outputs from a new board, with only the last two stones played on it, since the policy
/// sees where they lie.
fn refreshed(network: &Weights, position: &Position, board: &Board) -> (Evaluation, Vec<i32>) {
    let last = Vec::from_iter([1, 2].into_iter().filter_map(|plies_ago| board.played(plies_ago)));
    let mut earlier = position.clone();
    last.iter().for_each(|cell| earlier.take_back(cell.point()));
    let mut fresh = network.board(&earlier);
    let scalar =
        |board: &Board| network.evaluator_using(InstructionSet::Scalar, board, position.size(), 2);
    let whole = network.board(position);
    let value = scalar(&whole).evaluate(&whole);
    let mut evaluator = scalar(&network.board(&earlier));
    last.iter().rev().for_each(|&cell| fresh.play(cell));
    (value, outputs(&mut *evaluator, &fresh).1)
}

#[test]
fn a_damaged_or_mismatched_file_is_refused_with_the_reason() {
    for (format, version) in [(Format::V1, 1), (Format::V2, 2)] {
        let bytes = random_file(format, true);
        let refusal = |bytes: &[u8]| Weights::from_bytes(bytes).err();
        let changed = |place: usize| {
            let mut bytes = bytes.clone();
            bytes[place] = bytes[place].wrapping_add(2);
            refusal(&bytes)
        };
        assert_eq!(refusal(&bytes), None);
        assert_eq!(changed(0), Some(NetworkError::NotANetwork));
        assert_eq!(changed(8), Some(NetworkError::Mismatched(version + 2, bytes[9])));
        assert_eq!(changed(9), Some(NetworkError::Mismatched(version, bytes[9] + 2)));
        assert_eq!(changed(1001), Some(NetworkError::Damaged));
        assert_eq!(refusal(&bytes[..bytes.len() - 2]), Some(NetworkError::Damaged));

        // The checksum is right, and the length wrong.
        let numbers = Contents::of(&bytes).unwrap().numbers;
        for numbers in [&numbers[2..], &numbers[..100], &[numbers, &[0]].concat()] {
            let file = Contents { format, numbers }.to_bytes();
            assert_eq!(refusal(&file), Some(NetworkError::Damaged));
        }
    }
}

fn evaluation(rule: Rule, side: usize, black: &str, white: &str) -> Evaluation {
    let variant = Variant::new(rule, Size::new(side, side).unwrap(), 5).unwrap();
    let [black, white] = [black, white].map(|text| narabe_rules::parse_points(text).unwrap());
    let board = Board::new(&Position::with_stones(variant, &black, &white, None).unwrap());
    let network = Network::default();
    let mut evaluator = network.weights(Level::FULL).evaluator(&board, variant.size(), 0);
    evaluator.evaluate(&board)
}

#[test]
fn empty_space_adds_nothing() {
    let on = |side| evaluation(Rule::Freestyle, side, "h8 i9", "h9 j10");
    assert_eq!(on(19), on(26));
}

#[test]
fn a_double_three_is_worth_less_to_black_where_it_is_a_foul() {
    // White is to move, and Black threatens h8:
    //     . O .
    //     O . X
    //     . O X
    //     X X *
    let under = |rule| evaluation(rule, 15, "f8 g8 h9 h10", "g9 f10 g11").score;
    let [free, renju] = [Rule::Freestyle, Rule::Renju].map(under);
    assert!(renju > free + 50, "{renju} and {free}");
}

#[test]
fn a_position_full_of_threats_is_less_certain_than_a_quiet_one() {
    let spread = |black, white| {
        let Evaluation { downside, upside, .. } = evaluation(Rule::Freestyle, 15, black, white);
        downside.points() + upside.points()
    };
    // . X O .      . X X . . O
    // . O X .      . X . . O O
    let [quiet, sharp] = [spread("h8 i7", "i8 h7"), spread("g8 h8 g7", "l8 k7 l7")];
    assert!(0 < quiet && quiet < sharp, "{quiet} and {sharp}");
}

#[test]
fn lines_have_an_index_each_and_mirror_images_share_a_row() {
    let mut numbers: Vec<usize> = line::all().map(line::LineFeature::index).collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..121 * 121));
    let rows: std::collections::HashSet<usize> =
        line::all().map(|it| it.row(narabe_rules::Side::White)).collect();
    assert_eq!(rows.len(), line::ROWS);
}
