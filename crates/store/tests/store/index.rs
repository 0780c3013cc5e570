//! The index, against the storage in memory that reads every game.

use std::fs::{self, File};
use std::time::SystemTime;

use narabe_players::Tally;
use narabe_session::{GameList, GameQuery, MemoryStorage, Stage, Storage};

use super::*;

const WON: &str = "(;GM[4]SZ[15]NV[1]NH[human]NG[wintable]NC[black]RE[B+];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])";
const LOST_AS_GUEST: &str =
    "(;GM[4]SZ[15]NV[1]NH[wintable]NG[human]NC[black]RE[B+R];B[hh];NS[resign])";
const LOST_TO_WEIGHTS: &str = "(;GM[4]SZ[15]NV[1]NH[human]NG[experience:2]NC[white]RE[B+R];B[hh]NW[score=9 line=h8 replies=0 weights=edge:9];NS[resign])";
const WATCHED: &str =
    "(;GM[4]SZ[3]NK[3]NV[1]NH[wintable]NG[wintable]NC[black]RE[B+];B[aa];W[ba];B[ab];W[bb];B[ac])";
const UNFINISHED: &str = "(;GM[4]SZ[15]NV[1]NH[human]NG[engine:5]NC[black];B[hh])";
const TEXTS: [&str; 6] =
    [WON, LOST_AS_GUEST, LOST_TO_WEIGHTS, WATCHED, UNFINISHED, "(;GM[4];B[hh])"];

/// Writes a file as a person's editor might: long ago, for all that its time says.
fn put(store: &Store, name: &str, text: &str, second: u64) {
    let folder = store.games_folder().unwrap();
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join(format!("{name}.sgf"));
    fs::write(&path, text).unwrap();
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

/// The two storages name a damaged game differently.
fn comparable(mut list: GameList) -> (usize, GameList) {
    (std::mem::take(&mut list.damaged).len(), list)
}

#[test]
fn it_follows_the_files_as_they_are_added_edited_and_removed() {
    let (home, store) = store();
    let twin = MemoryStorage::default();
    let mut random = fastrand::Rng::with_seed(1);
    let index = home.path().join(".games-index");
    for second in 0..150 {
        let name = format!("game-{}", random.u8(..12));
        match random.u8(..10) {
            0 | 1 => [&*store as &dyn Storage, &twin]
                .iter()
                .for_each(|it| it.delete_game(&name).unwrap()),
            2 => fs::write(&index, random.choice(["", "no database"]).unwrap()).unwrap(),
            _ => {
                let text = random.choice(TEXTS).unwrap();
                put(&store, &name, text, second);
                twin.insert_game(&name, text.to_owned(), Duration::from_secs(second));
            }
        }
        let stage = random.choice([None, Some(Stage::Finished), Some(Stage::Unfinished)]).unwrap();
        let query = GameQuery { stage, skip: random.usize(..3), take: random.usize(..6) };
        let [indexed, read] =
            [store.list_games(query), twin.list_games(query)].map(|it| comparable(it.unwrap()));
        assert_eq!(indexed, read, "at {second}");
    }
}

#[test]
fn a_persons_games_count_from_either_seat_and_changed_weights_apart() {
    let (_home, store) = store();
    TEXTS.iter().zip(0..).for_each(|(text, at)| put(&store, &at.to_string(), text, at));
    let list = store.list_games(GameQuery::default()).unwrap();
    let rows = list
        .tallies
        .iter()
        .map(|(it, &tally)| (it.opponent.to_string(), it.changed_weights, tally));
    assert_eq!(
        Vec::from_iter(rows),
        [
            ("experience:2".to_owned(), true, Tally { wins: 0, losses: 1, draws: 0 }),
            ("wintable".to_owned(), false, Tally { wins: 1, losses: 1, draws: 0 }),
        ]
    );
    assert_eq!((list.total, list.unfinished, list.damaged.len()), (5, 1, 1));
}

#[test]
fn an_edit_just_after_a_list_is_seen_though_the_size_stays() {
    let (_home, store) = store();
    let path = store.path_of(sit(&store, "h8").saved_name().unwrap()).unwrap();
    assert_eq!(store.list_games(GameQuery::ALL).unwrap().total, 1);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("NV[1]", "NV[7]")).unwrap();
    assert_eq!(store.list_games(GameQuery::ALL).unwrap().total, 0);
}

#[test]
fn the_games_are_listed_where_no_index_can_be_kept() {
    let (home, store) = store();
    put(&store, "won", WON, 1);
    fs::create_dir(home.path().join(".games-index")).unwrap();
    assert_eq!(store.list_games(GameQuery::ALL).unwrap().games[0].name, "won");
}

#[test]
fn copies_that_list_at_once_count_each_game_once() {
    let (_home, store) = store();
    (0..40).for_each(|at| put(&store, &at.to_string(), WON, at));
    sit(&store, "h8");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..5).for_each(|_| assert_eq!(store.list_games(GameQuery::ALL).unwrap().total, 41))
            });
        }
    });
}
