use std::time::Duration;

use narabe_session::{Backup, GameQuery, MemoryStorage, Restored, Storage};
use narabe_study::puzzles::lines::Kind;

fn game(moves: &str) -> String {
    format!("(;GM[4]FF[4]SZ[15]RU[Freestyle]NV[1]NH[human]NG[human]NC[black]{moves})")
}

fn storage(games: &[(&str, &str)]) -> MemoryStorage {
    let storage = MemoryStorage::default();
    storage.set_time(Duration::from_secs(1000));
    for (second, (name, moves)) in (1..).zip(games) {
        storage.insert_game(name, game(moves), Duration::from_secs(second));
    }
    storage
}

fn text_of(storage: &MemoryStorage) -> String {
    Backup::of(storage).unwrap().0.to_json()
}

fn carry(from: &MemoryStorage, to: &MemoryStorage) -> Restored {
    Backup::read(text_of(from).as_bytes()).unwrap().restore(to).unwrap()
}

fn names(storage: &MemoryStorage) -> Vec<String> {
    let games = storage.list_games(GameQuery::ALL).unwrap().games;
    let mut names = Vec::from_iter(games.into_iter().map(|game| game.name));
    names.sort();
    names
}

#[test]
fn an_empty_storage_becomes_a_copy_with_its_dates_and_comments() {
    let here = storage(&[("b", ";B[hh]C[五目]"), ("a", ";B[hh]C[五目]")]);
    here.append_journal(Kind::PROGRESS, "narabe progress 1\n32f1a3eafd solved\n").unwrap();
    let there = storage(&[]);
    assert_eq!(carry(&here, &there).games, 2);
    assert_eq!(text_of(&there), text_of(&here));
    assert!(text_of(&there).contains("五目"));
}

#[test]
fn games_of_one_name_are_both_kept_however_often_they_travel() {
    let here = storage(&[("a", ";B[hh]")]);
    let there = storage(&[("a", ";B[aa]")]);
    assert_eq!([carry(&here, &there).games, carry(&there, &here).games], [1, 1]);
    assert_eq!([carry(&here, &there).games, carry(&there, &here).games], [0, 0]);
    assert_eq!(names(&here), ["a", "a~2"]);
    assert_eq!(here.read_game("a").unwrap().unwrap().table.game().moves()[0].to_string(), "h8");
}

#[test]
fn no_name_leads_out_of_a_folder() {
    let there = storage(&[]);
    carry(&storage(&[("../../x", ";B[hh]"), ("", ";B[hh]"), ("c:\\y", ";B[hh]")]), &there);
    assert_eq!(names(&there), ["_.._x", "c__y", "game"]);
}

#[test]
fn journals_merge_and_an_open_attempt_stands() {
    let here = storage(&[]);
    let there = storage(&[]);
    here.append_journal(Kind::PROGRESS, "p failed\np failed\np solved\n").unwrap();
    there.append_journal(Kind::PROGRESS, "narabe progress 1\np failed\nq helped\n").unwrap();
    here.append_journal(Kind::ATTEMPTS, "p theirs\nq theirs\n").unwrap();
    there.append_journal(Kind::ATTEMPTS, "narabe attempts 1\np ours\n").unwrap();
    assert_eq!([carry(&here, &there).attempts, carry(&here, &there).attempts], [2, 0]);
    let text = |kind| there.read_journal(kind).unwrap().text;
    assert_eq!(text(Kind::PROGRESS), "narabe progress 1\np failed\nq helped\np failed\np solved\n");
    assert_eq!(text(Kind::ATTEMPTS), "narabe attempts 1\np ours\nq theirs\n");
}

#[test]
fn a_file_that_is_cut_damaged_or_newer_is_refused() {
    let text = text_of(&storage(&[("a", ";B[hh]")]));
    let refusal = |text: &str| Backup::read(text.as_bytes()).unwrap_err().to_string();
    assert!(refusal(&text[..text.len() / 2]).contains("not a whole backup"));
    assert!(refusal(&text.replace(";B[hh]", ";B[hh];W[hh]")).starts_with("cannot use"));
    assert!(refusal(r#"{"narabe_backup": 2}"#).contains("format 2"));
    let as_saved_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(Backup::read(as_saved_on_windows.as_bytes()).unwrap().game_count(), 1);
}
