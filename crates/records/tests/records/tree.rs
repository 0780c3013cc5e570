//! The game tree: editing it, and replaying it.

use narabe_records::{Ending, GameResult, NodeId, Record, same_file, write_atomically};
use narabe_rules::{Game, Move, Position, Rule, Side, Size, Variant, parse_moves};

use crate::common::{at, line, open};

#[test]
fn variations_are_added_promoted_and_removed() {
    let mut record = Record::new(Variant::GOMOKU);
    let h8 = record.play(NodeId::ROOT, at("h8")).unwrap();
    let [i9, h9, g7] = ["i9", "h9", "g7"].map(|name| record.play(h8, at(name)).unwrap());
    let j10 = record.play(h9, at("j10")).unwrap();
    assert_eq!(record.play(h8, at("h9")), Ok(h9));
    assert_eq!(record.play(h9, at("h8")).unwrap_err().to_string(), "move 3: h8 is occupied");
    record.promote(j10);
    assert_eq!(record.children(h8).collect::<Vec<_>>(), [h9, i9, g7]);
    assert_eq!(line(&record), "h8 h9 j10");
    record.remove(h9);
    record.remove(g7);
    assert_eq!((record.node(j10.index()), record.node(i9.index())), (None, Some(i9)));
    record.play(h8, at("a1")).unwrap();
    assert!(record.to_sgf().ends_with(";B[hh]\n(;W[ig])\n(;W[ao]))\n"));
    record.remove(NodeId::ROOT);
    assert_eq!(record, Record::new(Variant::GOMOKU));
}

#[test]
fn every_variant_comes_back_from_sgf() {
    for &rule in Rule::ALL {
        for (width, height, connect) in [(3, 3, 3), (4, 4, 3), (15, 15, 5), (26, 7, 6), (20, 20, 5)]
        {
            let Ok(variant) = Variant::new(rule, Size::new(width, height).unwrap(), connect) else {
                continue;
            };
            let start = Position::with_stones(variant, &[at("a1")], &[], Some(Side::Black));
            let mut game = Game::from_position(start.unwrap()).unwrap();
            game.play(variant.size().point(width - 1, height - 1).unwrap()).unwrap();
            let mut record = Record::from_game(&game);
            record.set_player(Side::White, "a] \\ 李");
            record.set_result(Some(GameResult::Win(Side::White, Ending::Time)));
            record.set_info("XLEVEL", "7");
            let back = open(record.to_sgf());
            assert_eq!((&back, back.game().unwrap()), (&record, game));
            assert_eq!(back.result().unwrap().to_string(), "white wins on time");
        }
    }
}

#[test]
fn a_game_starts_again_from_an_edit() {
    let record = open("(;GM[4];B[hh];W[ig];AE[hh]AW[aa:bb];B[hh];B[ii])");
    let nodes = record.main_line();
    assert_eq!(record.game_at(nodes[2]).unwrap().moves().len(), 2);
    let edited = record.game_at(nodes[4]).unwrap();
    assert_eq!((edited.start().stone_count(), edited.moves()), (5, &[Move::from(at("h8"))][..]));
    let out_of_turn = record.game().unwrap();
    assert_eq!(out_of_turn.position().stone(at("i7")), Some(Side::Black));
    assert_eq!(out_of_turn.to_move(), Side::White);
}

#[test]
fn only_a_guessed_rule_lets_play_go_on_past_a_five() {
    let moves = parse_moves("a1 a2 b1 b2 c1 c2 d1 d2 e1 h8").unwrap();
    let [guessed, named] = [Record::guessing, Record::new].map(|make| {
        let mut record = make(Variant::GOMOKU);
        record.add_line(NodeId::ROOT, Side::Black, &moves);
        open(record.to_sgf()).game()
    });
    assert_eq!(guessed.unwrap().moves(), moves);
    assert_eq!(named.unwrap_err().to_string(), "move 10: h8 comes after the end of the game");
}

#[test]
fn a_deep_tree_needs_no_stack() {
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let work = || {
        let depth = 20_000;
        let mut record =
            open(format!("(;{}{})", "(;B[];W[]".repeat(depth), ")(;B[aa])".repeat(depth)));
        assert_eq!(record.game().unwrap().moves().len(), 2 * depth);
        assert!(open(record.to_sgf()) == record.clone());
        record.remove(record.main_line()[1]);
        assert_eq!(line(&record), "a15");
    };
    small_stack.spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_file_is_replaced_whole_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("棋.sgf");
    let link = folder.path().join("link.sgf");
    write_atomically(&path, b"one").unwrap();
    write_atomically(&path, b"two").unwrap();
    assert!(write_atomically(&folder.path().join("no/such.sgf"), b"three").is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"two");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert!(!same_file(&path, &link));
    std::fs::hard_link(&path, &link).unwrap();
    assert!(same_file(&path, &link));
}
