//! The database against a slow twin that looks at every game. Runs are tiny here, so that a few
//! hundred games make several.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use narabe_records::{Format, NodeId, ReadOptions, Record, read, write};
use narabe_rules::{Game, Move, Position, PositionKey, Rule, Side, Symmetry, Variant, parse_moves};
use narabe_session::database::{Exploration, GameFilter, ImportCounts, Results, Skipped};
use narabe_session::{MemoryStorage, Setup, Storage, Table};
use rusqlite::Connection;

use crate::codes::{Day, WinnerCode};
use crate::{Database, MOST_LISTED, Selection, schema};

fn import_as(
    database: &mut Database,
    name: &str,
    bytes: &[u8],
    rule: Rule,
) -> (ImportCounts, Vec<Skipped>) {
    let mut options = ReadOptions::default();
    options.likely_rule = Some(rule);
    let mut importer = database.importer(options).unwrap();
    importer.begin(name).unwrap();
    let _ = importer.read(Path::new(name), bytes, &mut |_| ControlFlow::Continue(())).unwrap();
    importer.finish(true).unwrap()
}

/// How many games were new, and how many duplicates.
fn import(database: &mut Database, name: &str, bytes: impl AsRef<[u8]>) -> [u64; 2] {
    let (counts, skipped) = import_as(database, name, bytes.as_ref(), Rule::Freestyle);
    assert_eq!(skipped, []);
    [counts.games, counts.duplicates]
}

fn position_in(variant: Variant, moves: &[Move]) -> Position {
    let mut game = Game::new(variant);
    moves.iter().for_each(|&play| game.play_on(play).unwrap());
    game.position().clone()
}

fn explore(database: &Database, moves: &str) -> Exploration {
    let position = position_in(Variant::GOMOKU, &parse_moves(moves).unwrap());
    database.explore(&position, &GameFilter::default(), 10).unwrap()
}

/// `h9 2, i9 0 A`.
fn moves(found: &Exploration) -> String {
    let row = |it: &narabe_session::database::ExploredMove| {
        format!("{} {} {}", it.play, it.results.games, it.label.as_deref().unwrap_or_default())
    };
    Vec::from_iter(found.moves.iter().map(|it| row(it).trim().to_owned())).join(", ")
}

fn record(sgf: &str) -> Record {
    read(sgf.as_bytes(), &ReadOptions::default()).unwrap().into_first().unwrap()
}

const PLAYERS: [&str; 4] = ["Ann", "Ann", "Bo", "Cy"];

/// Games that crowd the centre, so that they transpose and mirror each other. Each has its own round.
fn random_games(count: usize, seed: u64) -> Vec<Record> {
    let mut random = fastrand::Rng::with_seed(seed);
    let near = parse_moves("h8 h9 i9 i8 i7 h7 g7 g8 g9 h10 j8").unwrap();
    let game = |number: usize| {
        let mut line = near.clone();
        random.shuffle(&mut line[usize::from(!number.is_multiple_of(4))..]);
        line.truncate(random.usize(1..9));
        let mut record = Record::new(Variant::GOMOKU);
        record.add_line(NodeId::ROOT, Side::Black, &line);
        for side in Side::BOTH {
            record.set_player(side, *PLAYERS.get(random.usize(..5)).unwrap_or(&""));
        }
        record.set_info("DT", ["", "2018", "2019-03-05", "2020-12-31"][random.usize(..4)]);
        record.set_info("RE", ["", "B+", "W+R", "0"][random.usize(..4)]);
        record.set_info("RO", format!("{seed}.{number}"));
        record
    };
    (0..count).map(game).collect()
}

fn sgf(games: &[Record]) -> Vec<u8> {
    write(games, Format::Sgf).unwrap().bytes
}

/// The results of the games that go on to each position, and under `None` of all that pass through.
fn count_slowly(
    games: &[Record],
    position: &Position,
    filter: &GameFilter,
) -> BTreeMap<Option<PositionKey>, Results> {
    let mut counts = BTreeMap::from([(None, Results::default())]);
    let wanted = Some(position.key());
    for game in games {
        let had = |side| {
            game.player(side) == filter.player.as_deref()
                && filter.color.is_none_or(|it| it == side)
        };
        let year = game.info("DT").map_or(0, |date| date[..4].parse().unwrap());
        let line = game.moves_to(game.end());
        let key = |length| Some(position_in(game.variant(), line.get(..length)?).key());
        if (filter.player.is_none() || Side::BOTH.into_iter().any(had))
            && year >= filter.since.unwrap_or(0)
            && key(position.stone_count()) == wanted
        {
            let results = WinnerCode::of(game.result()).results(1);
            *counts.entry(None).or_default() += results;
            if let Some(next) = key(position.stone_count() + 1) {
                *counts.entry(Some(next)).or_default() += results;
            }
        }
    }
    counts
}

fn assert_agrees(database: &Database, games: &[Record]) {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..40 {
        let game = &games[random.usize(..games.len())];
        let symmetry = Symmetry::all(game.variant().size()).nth(random.usize(..8)).unwrap();
        let line = game.moves_to(game.end()).into_iter().take(round % 5);
        let line = Vec::from_iter(line.map(|play| symmetry.apply(play.point().unwrap()).into()));
        let position = position_in(game.variant(), &line);
        let player = PLAYERS.get(random.usize(..6)).map(|name| name.to_string());
        let color = [None, Some(Side::Black), Some(Side::White)][random.usize(..3)];
        let since = [None, Some(2019), Some(2020)][random.usize(..3)];
        let filter = GameFilter { color: color.filter(|_| player.is_some()), player, since };

        let found = database.explore(&position, &filter, MOST_LISTED).unwrap();
        let leads_to =
            |play| Some(position_in(game.variant(), &[&line[..], &[play]].concat()).key());
        let by_move = found.moves.iter().map(|it| (leads_to(it.play), it.results));
        let counts = BTreeMap::from_iter(by_move.chain([(None, found.results)]));
        assert_eq!(counts.len(), found.moves.len() + 1, "twins are one entry");
        assert_eq!(counts, count_slowly(games, &position, &filter), "{line:?} {filter:?}");
        assert_eq!(found.recent.len(), MOST_LISTED.min(found.results.games as usize));
        assert!(found.recent.is_sorted_by(|a, b| a.date >= b.date));
    }
}

#[test]
fn every_query_agrees_with_a_look_at_every_game_as_imports_come_and_go() {
    let mut database = Database::in_memory().unwrap();
    let (first, second) = (random_games(900, 1), random_games(120, 2));
    assert_eq!(import(&mut database, "first.sgf", sgf(&first)), [900, 0]);
    for (number, few) in second.chunks(10).enumerate() {
        let with_old = [few, &first[50 * number..][..5]].concat();
        assert_eq!(import(&mut database, "second.sgf", sgf(&with_old)), [10, 5]);
    }
    let runs: u32 =
        database.connection.query_one("SELECT count(*) FROM runs", [], |row| row.get(0)).unwrap();
    assert!((3..7).contains(&runs), "small runs are merged: {runs}");
    assert_agrees(&database, &[&first[..], &second].concat());

    assert_eq!(database.remove(&[1]), Ok(840));
    let shared = first.chunks(50).take(12).flat_map(|games| &games[..5]).cloned();
    assert_agrees(&database, &Vec::from_iter(shared.chain(second)));
    assert_eq!(database.remove(&[2]), Ok(180));
    assert_eq!(explore(&database, ""), Exploration::default());
    assert!(database.players("", 9).unwrap().is_empty() && database.remove(&[2]).is_err());
}

#[test]
fn an_interrupted_import_leaves_whole_batches_and_can_be_run_again() {
    let mut database = Database::in_memory().unwrap();
    let games = random_games(900, 3);
    let mut importer = database.importer(ReadOptions::default()).unwrap();
    importer.begin("games.sgf").unwrap();
    let _ =
        importer.read(Path::new("games.sgf"), &sgf(&games)[..], &mut |_| ControlFlow::Continue(()));
    drop(importer);
    let holdings = database.holdings().unwrap();
    let kept = holdings.games;
    assert!(0 < kept && kept < 900 && !holdings.imports[0].finished);
    assert_eq!(explore(&database, "").results.games, kept);

    assert_eq!(import(&mut database, "games.sgf", sgf(&games)), [900 - kept, kept]);
    let imports = database.holdings().unwrap().imports;
    assert_eq!((imports.len(), imports[0].games, imports[0].finished), (1, 900, true));
    assert_eq!(explore(&database, "").results.games, 900);
}

#[test]
fn a_copy_counts_once_and_another_game_of_the_same_moves_counts_too() {
    let mut database = Database::in_memory().unwrap();
    let game = |facts: &str| format!("(;GM[4]{facts};B[hh];W[hg];B[ig];W[jf])");
    assert_eq!(import(&mut database, "bare.txt", "h8 g8 g7 f6"), [1, 0]);
    for (facts, is_new) in [
        ("PB[Ann Aa]PW[Bo]DT[2019]RE[B+R]", false),
        ("PB[ann  aa]PW[BO]DT[5.3.2019]RO[1]", false),
        ("PB[Ann Aa]PW[Bo]DT[2019-03-06]", true),
        ("PB[Ann Aa]PW[Bo]DT[2019-03-05]RO[2]RE[B+]", true),
        ("PB[Bo]PW[Ann Aa]DT[2019-03-05]", true),
        ("PB[Ann Aa]PW[Bo]DT[2019-03-05]RO[1]RE[W+]", true),
        ("PB[Ann Aa]PW[Bo]RU[Renju]", true),
        ("PW[Bo]", false),
    ] {
        assert_eq!(import(&mut database, "a.sgf", game(facts))[0], u64::from(is_new), "{facts}");
    }
    let psq = write([&record(&game("PB[Bo]PW[Ann Aa]DT[2019-03-05]"))], Format::Psq).unwrap();
    assert_eq!(import(&mut database, "a.psq", psq.bytes), [0, 1]);
    // The same position by other moves is another game.
    assert_eq!(import(&mut database, "order.txt", "i9 h9 h8 j10"), [1, 0]);
    assert_eq!(explore(&database, "h8 h9 i9 j10").results.games, 6);

    let first = database.game(1).unwrap();
    assert_eq!((first.player(Side::Black), first.info("DT")), (Some("Ann Aa"), Some("5.3.2019")));
    let filter =
        GameFilter { player: Some("aa".into()), color: Some(Side::Black), since: Some(2019) };
    let found = database.explore(&Position::new(Variant::GOMOKU), &filter, 0).unwrap();
    assert_eq!(found.results, Results { games: 4, black: 2, white: 1, draws: 0 });
}

#[test]
fn a_name_must_fit_one_player() {
    let mut database = Database::in_memory().unwrap();
    import(&mut database, "a.sgf", "(;PB[Ann]PW[Ann Lee];B[hh])(;PB[Bo Lee]PW[Anna];B[hh])");
    let player = |name: &str| {
        let filter = GameFilter { player: Some(name.into()), ..GameFilter::default() };
        let found = database.explore(&Position::new(Variant::GOMOKU), &filter, 0);
        found
            .map(|it| (it.player.unwrap_or_default(), it.results.games))
            .map_err(|it| it.to_string())
    };
    assert_eq!(player("ANN"), Ok(("Ann".into(), 1)));
    assert_eq!(player("Lee, Bo"), Ok(("Bo Lee".into(), 1)));
    assert_eq!(player("An"), Ok((String::new(), 0)));
    assert_eq!(player("' OR 1 = 1 --"), Ok((String::new(), 0)));
    assert!(player("lee").unwrap_err().contains("several players"));
    assert_eq!(database.players("lee", 5).unwrap(), ["Ann Lee", "Bo Lee"]);
}

const LIBRARY: &str = "(;GM[4];B[hh]C[the centre]LB[hg:A][aa:x](;W[hg];B[jf];W[ig];B[if]C[transposed]LB[ge:B];W[ge])(;W[ig]))";

#[test]
fn a_library_is_found_by_position_in_every_format_and_after_an_export() {
    let mut database = Database::in_memory().unwrap();
    assert_eq!(
        import(&mut database, "a.lib", write([&record(LIBRARY)], Format::Lib).unwrap().bytes),
        [0, 0]
    );
    assert_eq!(import(&mut database, "a.txt", "h8 g8 g7"), [1, 0]);
    for (name, format, games) in
        [("b.sgf", Format::Sgf, 1), ("b.lib", Format::Lib, 0), ("b.db", Format::Db, 0)]
    {
        let mut copy = Database::in_memory().unwrap();
        import(&mut copy, name, database.export(&Selection::default(), format).unwrap().bytes);
        for (database, games) in [(&database, 1), (&copy, games)] {
            let first = explore(database, "h8");
            assert_eq!(
                (moves(&first), first.comment.as_deref()),
                (format!("h9 {games} A, i9 0"), Some("the centre"))
            );
            assert_eq!(first.labels, [("o15".parse().unwrap(), "x".to_owned())]);
            let transposed = explore(database, "h8 h9 i10 i9 j10");
            assert_eq!(
                (moves(&transposed), transposed.comment),
                ("g11 0 B".into(), Some("transposed".into()))
            );
            assert_eq!(moves(&explore(database, "h8 g8 f10 g9 f9")), "e7 0 B", "{name}");
        }
        assert!(copy.export(&Selection::default(), Format::Lib).is_ok(), "{name}");
    }
    database.remove(&[1]).unwrap();
    assert_eq!(
        (moves(&explore(&database, "h8")), explore(&database, "h8").comment),
        ("h9 1".into(), None)
    );
}

#[test]
fn a_games_variations_are_known_but_not_counted() {
    let mut database = Database::in_memory().unwrap();
    assert_eq!(import(&mut database, "a.sgf", LIBRARY), [1, 0]);
    assert_eq!(moves(&explore(&database, "h8")), "h9 1 A, i9 0");
    let problem = "(;AB[hh][ii]AW[hg]PL[W];W[jj];B[];W[];B[aa])(;GM[4])(;B[hh];W[hh])(;B[aa](;W[bb])(;W[aa]))";
    let (counts, skipped) = import_as(&mut database, "b.sgf", problem.as_bytes(), Rule::Freestyle);
    assert_eq!(
        (counts.games, Vec::from_iter(skipped.iter().map(|it| it.game))),
        (2, vec![Some(2), Some(3), Some(4)])
    );
    assert_eq!(explore(&database, "").results.games, 2);
    assert_eq!(moves(&explore(&database, "h8 h9 i7")), "j6 1");
    assert_eq!(moves(&explore(&database, "h8 h9 i7 j6")), "a15 1");
}

#[test]
fn a_position_database_gives_its_verdicts_and_chances() {
    let entry = |cells: &[u8], label: u8, score: i16| {
        let key = [&[3 + cells.len() as u8, 0, 2, 15, 15], cells].concat();
        [&key[..], &[5, 0, label], &score.to_le_bytes(), &[3, 0]].concat()
    };
    let entries = [
        entry(&[7, 7], 0xff, -200),
        entry(&[7, 7, 6, 7], b'l', 29_990),
        entry(&[7, 7, 6, 6], 0xff, 0),
    ];
    let mut database = Database::in_memory().unwrap();
    import(&mut database, "a.db", [&[3, 0, 0, 0], &entries.concat()[..]].concat());
    let chances = |line: &str| {
        let position = position_in(Variant::usual(Rule::Renju), &parse_moves(line).unwrap());
        let found = database.explore(&position, &GameFilter::default(), 0).unwrap();
        let percent = found.moves.iter().map(|it| (100.0 * it.chance.unwrap()).round() as u8);
        (moves(&found), Vec::from_iter(percent))
    };
    assert_eq!(chances(""), ("h8 0".into(), vec![73]));
    assert_eq!(chances("h8"), ("i9 0, h9 0 L11".into(), vec![50, 0]));
    assert_eq!(explore(&database, "h8").moves, []);
}

#[test]
fn only_a_record_that_names_no_rule_takes_the_given_one() {
    let mut database = Database::in_memory().unwrap();
    let six = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[ea];W[eb];B[fa];W[hh];B[da])";
    import_as(
        &mut database,
        "a.sgf",
        format!("(;RU[Swap2]{six}(;RU[Freestyle]{six}").as_bytes(),
        Rule::Renju,
    );
    let results = |rule| {
        database
            .explore(&Position::new(Variant::usual(rule)), &GameFilter::default(), 0)
            .unwrap()
            .results
    };
    assert_eq!(results(Rule::Renju), Results { games: 1, black: 0, white: 1, draws: 0 });
    assert_eq!(results(Rule::Freestyle), Results { games: 1, black: 1, white: 0, draws: 0 });
    assert_eq!(database.game(1).unwrap().info("RU"), Some("Renju, Swap2"));
}

#[test]
fn saved_games_are_followed_as_they_grow_and_go() {
    let (mut database, storage) = (Database::in_memory().unwrap(), MemoryStorage::default());
    let mut time = 0;
    let mut save = |name: &str, line: &str| {
        let mut game = Game::new(Variant::GOMOKU);
        parse_moves(line).unwrap().into_iter().for_each(|play| game.play(play).unwrap());
        let table = Table::new(Setup::new(game, "human".parse().unwrap())).unwrap();
        time += 1;
        storage.insert_game(name, table.to_record().to_sgf(), Duration::from_secs(time));
        table.to_record().to_sgf()
    };
    let copy = save("one", "h8 h9");
    save("two", "h8 h9");
    save("empty", "");
    database.follow(&storage).unwrap();
    assert_eq!(moves(&explore(&database, "h8")), "h9 2");
    assert_eq!(import(&mut database, "copy.sgf", copy), [0, 1]);

    save("two", "h8 i9 i8");
    database.follow(&storage).unwrap();
    assert_eq!(moves(&explore(&database, "h8")), "h9 1, i9 1");
    storage.delete_game("one").unwrap();
    storage.delete_game("two").unwrap();
    database.follow(&storage).unwrap();
    assert_eq!(
        (moves(&explore(&database, "h8")), database.holdings().unwrap().saved),
        ("h9 1".into(), 0)
    );
}

#[test]
fn a_file_is_migrated_step_by_step_and_a_newer_or_foreign_one_is_refused() {
    let mut database = Database::in_memory().unwrap();
    import(&mut database, "a.txt", "h8 h9");
    let broken = [schema::MIGRATIONS, &["DROP TABLE games; no such statement"]].concat();
    assert!(schema::migrate(&mut database.connection, &broken).is_err());
    let later = [schema::MIGRATIONS, &["ALTER TABLE games ADD COLUMN rating INTEGER"]].concat();
    (0..2).for_each(|_| schema::migrate(&mut database.connection, &later).unwrap());
    assert_eq!(explore(&database, "h8").recent.len(), 1);
    assert!(Database::over(database.connection).unwrap_err().to_string().contains("has format 2"));

    let other = Connection::open_in_memory().unwrap();
    other.execute_batch("CREATE TABLE recipes (name TEXT)").unwrap();
    assert!(Database::over(other).unwrap_err().to_string().contains("not a database of narabe's"));
}

/// Users' files hold these hashes and bytes. A change needs a new format, and a migration.
#[test]
fn the_first_formats_index_stays_as_it_is() {
    let mut database = Database::in_memory().unwrap();
    import(&mut database, "a.sgf", "(;PB[Ann]DT[2019-03-05]RE[W+];B[hh];W[ig])");
    let select = "SELECT line, hex(data) FROM games, blocks";
    let stored: (i64, String) =
        database.connection.query_one(select, [], |row| row.try_into()).unwrap();
    let postings = [
        "9D38C36874320735 8108 01 E1A8D009 02 0100",
        "5A477AC8F0E0FF7C C601 01 E1A8D009 02 0100",
        "B64A6077EE435BFF E701 01 E1A8D009 02 0100",
    ];
    let block = format!("03{}00", postings.concat().replace(' ', ""));
    assert_eq!(stored, (-6_461_421_604_748_379_818, block));
}

#[test]
fn dates_are_read_as_people_write_them() {
    for (text, day) in [
        ("2019-03-05,06", 20190305),
        ("2019.??.??", 20190000),
        ("20190305", 20190305),
        ("5.3.2019", 20190305),
        ("3/25/2019", 20190325),
        ("2019年3月5日 北京", 20190305),
        ("5 March 2019", 20190000),
        ("2019-2020", 20190000),
        ("????.??.??", 0),
        ("0000-00-00", 0),
    ] {
        assert_eq!(Day::read(text), Day(day), "{text}");
    }
}
