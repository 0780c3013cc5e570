//! Positions up to symmetry: their keys, and the names of the 26 openings.

use std::collections::HashSet;

use narabe_rules::opening::NamedOpening;
use narabe_rules::{
    Game, Move, Position, PositionHashes, PositionKey, Rule, Size, Symmetry, Variant, parse_moves,
};

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    parse_moves(moves).unwrap().into_iter().for_each(|turn| game.play(turn).unwrap());
    game
}

fn key(rule: Rule, moves: &str) -> PositionKey {
    played(Variant::usual(rule), moves).position().key()
}

fn image(position: &Position, symmetry: Symmetry) -> Position {
    let mut image = Position::new(position.variant());
    position.stones().for_each(|(at, side)| image.set(symmetry.apply(at), Some(side)).unwrap());
    image.set_to_move(position.to_move());
    image
}

#[test]
fn tic_tac_toe_has_765_positions() {
    fn visit(game: &mut Game, keys: &mut HashSet<PositionKey>) {
        if keys.insert(game.position().key()) && game.outcome().is_none() {
            for point in Vec::from_iter(game.position().empty_points()) {
                game.play(point).unwrap();
                visit(game, keys);
                game.undo();
            }
        }
    }
    let mut keys = HashSet::new();
    visit(&mut Game::new(Variant::TIC_TAC_TOE), &mut keys);
    assert_eq!(keys.len(), 765);
}

#[test]
fn a_key_ignores_order_but_not_the_rule_or_the_turn() {
    let renju = |moves| key(Rule::Renju, moves);
    assert_eq!(renju("h8 h9 j10 i9 i10"), renju("h8 h9 i10 i9 j10"));
    assert_ne!(renju("h8 h9"), key(Rule::Standard, "h8 h9"));
    assert_ne!(renju("h8 h9 i9 i8"), renju("h8 h9 i9 i8 pass"));
}

#[test]
fn stored_keys_keep_their_numbers() {
    assert_eq!(key(Rule::Renju, "h8 h9 i9"), PositionKey(0x0f62_34c3_64ef_71be));
}

#[test]
fn every_image_has_one_key_and_one_canonical_orientation() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, height) in [(15, 15), (6, 6), (9, 6)].repeat(10) {
        let size = Size::new(width, height).unwrap();
        let mut position = Position::new(Variant::new(Rule::Freestyle, size, 5).unwrap());
        let mut hashes = PositionHashes::of(&position);
        for _ in 0..8 {
            let point = random.choice(Vec::from_iter(position.empty_points())).unwrap();
            for symmetry in Symmetry::all(size) {
                let turned = image(&position, symmetry);
                let theirs = PositionHashes::of(&turned);
                assert_eq!(theirs.key(), hashes.key());
                assert!(image(&turned, theirs.symmetry()) == image(&position, hashes.symmetry()));
                assert_eq!(
                    theirs.canonical_point(symmetry.apply(point)),
                    hashes.canonical_point(point)
                );
                assert_eq!(symmetry.inverse().apply(symmetry.apply(point)), point);
            }
            position.place(point);
            hashes = hashes.after(point);
            assert_eq!(hashes, PositionHashes::of(&position));
        }
    }
}

#[test]
fn openings_are_named_in_any_orientation_and_order() {
    let name = |moves| {
        NamedOpening::of(&played(Variant::usual(Rule::Renju), moves)).map(|it| it.to_string())
    };
    assert_eq!(name("h8 h9 i9").unwrap(), "D4 Kagetsu");
    assert_eq!(name("h8 g8 g7 a1").unwrap(), "D4 Kagetsu");
    assert_eq!(name("i9 h9 h8").unwrap(), "D4 Kagetsu");
    assert_eq!(name("h8 g7 j10").unwrap(), "I13 Suisei");
    for nameless in ["h8 h9", "h8 h10 i9", "h8 h9 k8", "g7 g8 h7"] {
        assert_eq!(name(nameless), None, "{nameless}");
    }
}

#[test]
fn each_opening_at_the_centre_has_a_name_of_its_own() {
    let variant = Variant::usual(Rule::Renju);
    let centre = variant.size().centre();
    let within = |reach| {
        variant.size().points().filter(move |at| (1..=reach).contains(&at.distance(centre)))
    };
    let mut named = HashSet::new();
    for second in within(1) {
        for third in within(2).filter(|&third| third != second) {
            let opening =
                NamedOpening::of_moves(variant, &[centre, second, third].map(Move::Place));
            let start = PositionHashes::of(&Position::new(variant));
            named.insert((
                opening.unwrap().code(),
                start.after(centre).after(second).after(third).key(),
            ));
        }
    }
    assert_eq!(named.len(), 26);
    assert_eq!(HashSet::<&str>::from_iter(named.iter().map(|it| it.0)).len(), 26);
}
