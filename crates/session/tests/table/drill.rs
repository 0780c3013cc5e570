//! Drills: what is right, what comes back, and when.

use std::collections::HashMap;
use std::sync::Arc;

use narabe_records::{ReadOptions, read};
use narabe_rules::{Side, spaced};
use narabe_session::{Backup, Drill, DrillState, MemoryStorage, Storage};
use narabe_study::drill::{Answer, Repertoire, Schedule};
use narabe_study::puzzles::lines::Kind;

fn drill(text: &str, side: Side, storage: &Arc<MemoryStorage>) -> Drill {
    let mut repertoire = Repertoire::default();
    for record in read(text.as_bytes(), &ReadOptions::default()).unwrap().games {
        repertoire.add(&record.unwrap()).unwrap();
    }
    Drill::new(repertoire, None, Some(side), storage.clone()).unwrap()
}

fn play(drill: &mut Drill, moves: &str) -> String {
    moves.split(' ').for_each(|point| drill.play(point.parse().unwrap()).unwrap());
    spaced(drill.game().moves())
}

fn counts(drill: &Drill) -> [usize; 3] {
    let standing = drill.standing();
    [standing.due, standing.new, standing.learned]
}

/// `h8 h9 i9` and `h8 i9 j10`.
const TWO_LINES: &str = "(;SZ[15];B[hh](;W[hg]C[direct];B[ig]C[Kagetsu])(;W[ig];B[jf]))";

#[test]
fn a_miss_shows_the_right_move_and_comes_back_in_this_sitting_and_the_next() {
    let storage = Arc::default();
    let mut first = drill(TWO_LINES, Side::Black, &storage);
    assert_eq!((counts(&first), play(&mut first, "h8")), ([0, 3, 0], "h8 h9".into()));
    assert_eq!(first.news()[1].comment, "direct");
    assert!(first.play("h9".parse().unwrap()).is_err() && first.shown().is_empty());
    play(&mut first, "a1 a2");
    assert_eq!(first.correction().unwrap().to_string(), "not a2: the repertoire plays i9");
    assert_eq!(play(&mut first, "g9"), "h8 h9 g9", "a mirror image is right");
    assert_eq!(
        (first.state(), first.score(), counts(&first)),
        (DrillState::Ended, (1, 1), [1, 1, 1])
    );
    first.next_line();
    assert_eq!(play(&mut first, "h8"), "h8 i9", "another line comes between");

    let restored = Arc::new(MemoryStorage::default());
    assert!(Backup::of(&*storage).unwrap().0.restore(&*restored).unwrap().answers > 0);
    let mut second = drill(TWO_LINES, Side::Black, &restored);
    assert_eq!(play(&mut second, "h8 i9"), "h8 h9 i9", "the missed line comes first");
    assert_eq!(counts(&second), [0, 1, 2]);
}

#[test]
fn a_transposition_goes_on_in_the_line_that_it_joins() {
    let lines = "h8 h9 j10 i9 i10 k10 g7\nh8 i9 i10 h9 k8\n";
    let mut drill = drill(lines, Side::Black, &Arc::default());
    assert_eq!(play(&mut drill, "h8 f10"), "h8 h9 f10 g9");
    assert_eq!(play(&mut drill, "g10 i7"), "h8 h9 f10 g9 g10 e10 i7");
    drill.next_line();
    assert_eq!(play(&mut drill, "h8 i10 j10"), "h8 i9 i10 h9 j10 k10");
}

#[test]
fn a_move_that_is_marked_bad_is_wrong_for_the_player_and_is_played_by_the_computer() {
    let sgf = "(;SZ[15];B[hh](;W[aa]BM[2];B[ig])(;W[hg]))";
    let mut white = drill(sgf, Side::White, &Arc::default());
    assert_eq!((play(&mut white, "a15"), spaced(white.shown())), ("h8".into(), "h9".into()));
    assert_eq!(play(&mut drill(sgf, Side::Black, &Arc::default()), "h8"), "h8 a15");
}

#[test]
fn every_position_is_reached_whichever_right_moves_the_player_prefers() {
    let mut rng = fastrand::Rng::with_seed(3);
    let points = ["h8", "h9", "i9", "g7", "j10", "i7", "k8"];
    let lines = String::from_iter((0..14).map(|_| {
        let mut line = points;
        rng.shuffle(&mut line[1..]);
        line.join(" ") + " *\n"
    }));
    for side in Side::BOTH {
        let mut drill = drill(&lines, side, &Arc::default());
        let positions = drill.standing().new;
        let mut learned = HashMap::new();
        for _ in 0..3 * positions {
            while drill.state() != DrillState::Ended {
                let position = drill.game().position().clone();
                let right = learned.entry(position).or_insert_with(|| {
                    drill.show();
                    *drill.shown().last().unwrap()
                });
                drill.play(*right).unwrap();
            }
            if !drill.standing().is_done() {
                drill.next_line();
            }
        }
        assert!(counts(&drill) == [0, 0, positions] && positions > 15, "{:?}", counts(&drill));
    }
}

#[test]
fn rests_grow_with_each_right_answer_that_was_due_and_a_miss_starts_them_again() {
    let due_in_hours = |lines: &[(u64, &str)]| {
        let read =
            |&(hour, word): &(u64, &str)| Answer::read(&format!("ab {} {word}", 3600 * hour));
        let answers = Vec::from_iter(lines.iter().map(|line| read(line).unwrap()));
        Schedule::after(answers.clone()).due(answers[0].key).unwrap().as_secs() / 3600
    };
    assert_eq!(due_in_hours(&[(0, "right"), (5, "right")]), 20);
    assert_eq!(due_in_hours(&[(24, "right"), (0, "right")]), 24 + 68);
    assert_eq!(due_in_hours(&[(0, "right"), (24, "right"), (30, "wrong")]), 0);
    assert_eq!(due_in_hours(&[(0, "right"), (24, "right"), (30, "wrong"), (30, "right")]), 50);
    assert!(Answer::read("ab 5 maybe").is_err());
}

#[test]
fn progress_of_a_later_format_is_left_alone_and_the_drill_goes_on() {
    let storage = Arc::new(MemoryStorage::default());
    storage.append_journal(Kind::DRILL, "narabe drill 2\n").unwrap();
    let mut drill = drill(TWO_LINES, Side::Black, &storage);
    assert_eq!(play(&mut drill, "h8"), "h8 h9");
    assert!(drill.trouble()[0].to_string().contains("it has format 2"));
    assert_eq!(storage.read_journal(Kind::DRILL).unwrap().text, "narabe drill 2\n");
}
