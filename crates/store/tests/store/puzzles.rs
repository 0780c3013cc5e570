//! The journals of puzzles and progress.

use std::fs;

use narabe_session::{PuzzleLog, StorageError};
use narabe_study::puzzles::{Finish, Puzzle, PuzzleId, from_line, shipped};

use super::*;

fn own_puzzle() -> Puzzle {
    from_line("gomoku | black | fours | h8 i8 j8 k9 k10 | g8 c3 d4 e5 c4 | k8 l8 k7 k6 k11")
        .unwrap()
}

fn solve(store: &Store, puzzle: PuzzleId) -> Result<(), StorageError> {
    PuzzleLog::default().record_finish(store, puzzle, Finish::Solved)
}

#[test]
fn copies_that_run_at_once_lose_nothing() {
    let (_home, store) = store();
    std::thread::scope(|scope| {
        for some in shipped()[..40].chunks(10) {
            let store = &*store;
            scope.spawn(move || {
                PuzzleLog::add_puzzles(store, &[own_puzzle(), some[0].clone()]).unwrap();
                some.iter().for_each(|it| solve(store, it.id()).unwrap());
            });
        }
    });
    let log = PuzzleLog::read(&*store);
    assert_eq!((&log.own[..], log.damage.len()), (&[own_puzzle()][..], 0));
    assert_eq!(log.puzzles().filter(|it| log.standing(it.id()).is_solved()).count(), 40);
}

#[test]
fn a_damaged_or_resaved_file_keeps_its_bytes_and_takes_new_lines() {
    let [first, second] = [0, 1].map(|at| shipped()[at].id());
    let sound = format!("narabe progress 1\r\n{first} SOLVED\r\n");
    let wide = format!("\u{feff}{sound}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let torn = [sound.as_bytes(), b"\xff\x00 noise\n12ab"].concat();
    for (bytes, damage) in [(format!("\u{feff}{sound}").into_bytes(), 0), (wide, 0), (torn, 1)] {
        let (home, store) = store();
        let path = home.path().join("puzzles/progress.txt");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, &bytes).unwrap();
        solve(&store, second).unwrap();
        let log = PuzzleLog::read(&*store);
        assert!(log.standing(first).is_solved() && log.standing(second).is_solved());
        assert_eq!(log.damage.len(), damage);
        assert!(fs::read(&path).unwrap().starts_with(&bytes));
    }
}

#[test]
fn a_newer_format_is_left_alone() {
    let (home, store) = store();
    let path = home.path().join("puzzles/progress.txt");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, "narabe progress 2\n").unwrap();
    let refusal = solve(&store, shipped()[0].id()).unwrap_err().to_string();
    assert!(refusal.ends_with("progress.txt: it has format 2, and this narabe reads 1"));
    assert_eq!(PuzzleLog::read(&*store).damage.len(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "narabe progress 2\n");
}
