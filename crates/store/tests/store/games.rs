//! Saved games.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use narabe_players::TimeControl;
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Move, Position, Rule, Side, Size};
use narabe_session::{GameQuery, Seat, Step, Storage};

use super::*;

fn path_of(store: &Store, flow: &GameFlow) -> PathBuf {
    store.path_of(flow.saved_name().unwrap()).unwrap()
}

fn resume(store: &Arc<Store>, flow: &GameFlow) -> GameFlow {
    GameFlow::resume(store.open(&path_of(store, flow)).unwrap(), store.clone())
}

fn saved_moves(store: &Store) -> Vec<String> {
    let games = store.list_games(GameQuery::ALL).unwrap().games;
    let mut all = Vec::from_iter(
        games.iter().map(|it| moves(&store.read_game(&it.name).unwrap().unwrap().table)),
    );
    all.sort();
    all
}

#[test]
fn a_game_is_one_file_from_its_first_move_on() {
    let (_home, store) = store();
    let mut flow = sit(&store, "");
    assert!(saved_moves(&store).is_empty());
    go_on(&mut flow, "h8 i9");
    let mut resumed = resume(&store, &flow);
    go_on(&mut resumed, "h9");
    assert_eq!(saved_moves(&store), ["h8 i9 h9"]);
}

#[test]
fn the_first_format_stays_readable() {
    let (home, store) = store();
    let path = home.path().join("old.sgf");
    let text = "(;GM[4]FF[4]SZ[15]RU[Renju]NV[1]NH[human]NG[engine:3]NC[black]NO[swap]\
        NM[60000 2000]RE[B+R];B[hh];W[ig];B[kj];NA[swap];W[gg]NT[50000 61000];AE[kj]PL[B]\
        ;NS[resign])";
    fs::write(&path, text).unwrap();
    let table = store.open(&path).unwrap().table;
    assert_eq!(moves(&table), "h8 i9 k6 g9");
    assert_eq!(table.game().position().stone_count(), 3);
    assert_eq!(table.time_left(Seat::Host), Some(Duration::from_secs(50)));
    assert_eq!((table.side_of(Seat::Host), table.tally().losses), (Side::White, 1));
}

/// Does something at random, which the table may refuse.
fn meddle(table: &mut Table, random: &mut fastrand::Rng) {
    let point = random.choice(Vec::from_iter(table.game().variant().size().points())).unwrap();
    let side = random.choice(Side::BOTH).unwrap();
    table.tick(Duration::from_millis(random.u64(..3000)));
    let _ = match (random.u8(..20), table.opening()) {
        (0 | 1, _) => table.undo(),
        (2, _) => table.redo(),
        (3, _) => table.act(Step::SwapSides),
        (4, _) => table.act(Step::Edit(point, Some(side))),
        (5, _) => table.act(Step::Edit(point, None)),
        (6, _) => table.act(Step::GiveTurn(side)),
        (7, _) => {
            table.act(if random.u8(..4) == 0 { Step::Resign } else { Step::Play(Move::Pass) })
        }
        (_, Some(opening)) => {
            table.act(Step::Open(random.choice(opening.allowed_actions()).unwrap()))
        }
        (_, None) => table.act(Step::Play(point.into())),
    };
}

#[test]
fn whatever_happens_at_a_table_is_read_back_and_any_reader_sees_its_position() {
    let (home, store) = store();
    let path = home.path().join("game.sgf");
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let renju = Variant::new(Rule::Renju, Size::new(9, 11).unwrap(), 5).unwrap();
        let variant = if seed % 3 == 0 { Variant::TIC_TAC_TOE } else { renju };
        let mut setup = setup(variant, "human");
        setup.host_side = random.choice(Side::BOTH).unwrap();
        setup.clock =
            random.bool().then(|| TimeControl::new(Duration::from_secs(30), Duration::ZERO));
        if seed % 3 == 1 {
            setup.opening = *random.choice(OpeningRule::ALL).unwrap();
        } else {
            let stones = [variant.size().centre()];
            let start = Position::with_stones(variant, &[], &stones, random.choice(Side::BOTH));
            setup.start = Game::from_position(start.unwrap()).unwrap();
        }
        let mut table = Table::new(setup).unwrap();
        for _ in 0..40 {
            meddle(&mut table, &mut random);
            let record = table.to_record();
            fs::write(&path, record.to_sgf()).unwrap();
            let read =
                store.open(&path).unwrap_or_else(|error| panic!("seed {seed}: {error}")).table;
            assert!(read.steps().eq(table.steps()), "seed {seed}");
            assert_eq!((read.setup(), read.actor()), (table.setup(), table.actor()), "seed {seed}");
            assert_eq!(read.to_record(), record, "seed {seed}");
            assert_eq!(record.game().unwrap().position(), table.game().position(), "seed {seed}");
        }
    }
}

#[test]
fn two_copies_that_resume_one_game_each_keep_their_own() {
    let (_home, store) = store();
    let mut first = sit(&store, "h8 i9");
    let mut second = resume(&store, &first);
    go_on(&mut second, "a1");
    go_on(&mut first, "b2 b3");
    go_on(&mut second, "a2");
    assert_eq!(saved_moves(&store), ["h8 i9 a1 a2", "h8 i9 b2 b3"]);
}

#[test]
fn copies_that_save_one_game_at_the_same_moment_lose_nothing() {
    let (_home, store) = store();
    let first = sit(&store, "h8");
    let lines = ["a1 a2 a3", "b1 b2 b3", "c1 c2 c3", "d1 d2 d3"];
    let copies = lines.map(|line| (resume(&store, &first), line));
    std::thread::scope(|scope| {
        for (mut copy, line) in copies {
            scope.spawn(move || go_on(&mut copy, line));
        }
    });
    let saved = saved_moves(&store);
    assert!(lines.iter().all(|line| saved.contains(&format!("h8 {line}"))), "{saved:?}");
}

#[test]
fn a_file_that_a_person_has_annotated_is_not_overwritten() {
    let (_home, store) = store();
    let flow = sit(&store, "h8 i9");
    let path = &path_of(&store, &flow);
    let annotated = fs::read_to_string(path).unwrap().replace("W[ig]", "W[ig]C[my note]");
    fs::write(path, &annotated).unwrap();
    go_on(&mut resume(&store, &flow), "h9");
    assert_eq!(fs::read_to_string(path).unwrap(), annotated);
    assert_eq!(saved_moves(&store), ["h8 i9", "h8 i9 h9"]);
}

#[test]
fn a_game_whose_file_is_read_only_goes_on_in_a_new_one() {
    let (_home, store) = store();
    let mut flow = sit(&store, "h8");
    let path = &path_of(&store, &flow);
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    go_on(&mut flow, "i9 h9");
    assert_eq!(saved_moves(&store), ["h8", "h8 i9 h9"]);
}

#[test]
fn a_new_game_sweeps_away_old_drafts_and_nothing_else() {
    let (_home, store) = store();
    sit(&store, "h8");
    let then = SystemTime::now() - Duration::from_secs(3600);
    let now = SystemTime::now();
    let files = [(".narabe-1-0.tmp", then), (".narabe-2-0.tmp", now), ("notes.tmp", then)];
    let paths = files.map(|(name, modified)| {
        let path = store.games_folder().unwrap().join(name);
        fs::File::create(&path).unwrap().set_modified(modified).unwrap();
        path
    });
    sit(&store, "a1");
    assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
}

#[test]
fn a_damaged_file_is_named_skipped_and_left_alone() {
    let (_home, store) = store();
    let good = fs::read_to_string(path_of(&store, &sit(&store, "h8 i9"))).unwrap();
    let damaged = [
        ("cut", good[..good.len() - 9].to_owned()),
        ("empty", String::new()),
        ("foreign", "(;GM[4]SZ[15];B[hh])".to_owned()),
        ("newer", good.replace("NV[1]", "NV[2]")),
        ("occupied", good.replace("W[ig]", "W[hh]")),
        ("result", good.replace("NV[1]", "NV[1]RE[B+]")),
        ("turn", good.replace("W[ig]", "B[ig]")),
    ];
    let path = |name: &str| store.games_folder().unwrap().join(name).with_extension("sgf");
    damaged.iter().for_each(|(name, text)| fs::write(path(name), text).unwrap());
    let listing = store.list_games(GameQuery::ALL).unwrap();
    assert_eq!((listing.games.len(), listing.damaged.len()), (1, damaged.len()));
    for ((name, text), error) in damaged.iter().zip(listing.damaged) {
        assert!(error.to_string().contains(&format!("{name}.sgf")), "{error}");
        assert_eq!(&fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn a_game_that_the_disk_refuses_is_saved_when_the_trouble_passes() {
    let (home, store) = store();
    let in_the_way = home.path().join("games");
    fs::write(&in_the_way, "").unwrap();
    let mut flow = sit(&store, "h8 i9");
    assert!(flow.trouble().unwrap().to_string().starts_with("cannot save the game in"));
    flow.apply(GameCommand::Rematch, Duration::ZERO).unwrap();
    go_on(&mut flow, "a1");
    assert_eq!(flow.unsaved_games().count(), 2);
    fs::remove_file(in_the_way).unwrap();
    flow.tick(flow.alarm().unwrap());
    assert_eq!(flow.trouble(), None);
    assert_eq!(saved_moves(&store), ["a1", "h8 i9"]);
}

#[test]
fn a_game_of_the_first_release_goes_on_in_its_own_file() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/0.1/games");
    let mut resumed = 0;
    for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        let (_home, store) = store();
        let path = store.games_folder().unwrap().join(entry.file_name());
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, fs::read(entry.path()).unwrap()).unwrap();
        let mut flow = GameFlow::resume(store.open(&path).unwrap(), store.clone());
        if flow.apply(GameCommand::Undo, Duration::ZERO).is_ok() {
            assert_eq!(path_of(&store, &flow), path);
            resumed += 1;
        }
    }
    assert!(resumed > 1);
}

#[test]
fn a_games_name_is_never_a_path() {
    let (home, store) = store();
    let inside = path_of(&store, &sit(&store, "h8"));
    let outside = home.path().join("outside.sgf");
    fs::copy(&inside, &outside).unwrap();
    fs::rename(&inside, inside.with_file_name("in.side.SGF")).unwrap();
    assert!(store.read_game("in.side").unwrap().is_some());
    for name in ["../outside", "..\\outside", home.path().join("outside").to_str().unwrap(), ""] {
        assert!(store.read_game(name).unwrap().is_none(), "{name}");
        store.delete_game(name).unwrap();
    }
    assert!(outside.exists());
    store.delete_game("in.side").unwrap();
    assert!(saved_moves(&store).is_empty());
}
