//! `narabe db`, `narabe explore` and `narabe convert --merge`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{User, assert_says};

const GAMES: &str = "(;GM[4]PB[Ann Aa]PW[Bo]DT[2019-05-01]RE[B+R];B[hh];W[hg];B[ig];W[jf])
    (;GM[4]PB[Bo]PW[Ann Aa]DT[2021-01-02]RE[0];B[hh];W[gh];B[gi];W[hg])
    (;GM[4];B[hh];W[hh])
    (;GM[4]PB[Cy\u{1b}[2J]PW[Bo]RE[W+];B[hh];W[ig]C[indirect])";

impl User {
    fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn here(&self, line: &str) -> String {
        line.replace('~', &self.home.path().display().to_string())
    }

    fn ask(&self, line: &str) -> Value {
        self.json(&self.here(line))
    }

    /// `h9 2, i9 0`.
    fn moves(&self, flags: &str) -> String {
        let found = self.ask(&format!("explore {flags}"));
        let row = |it: &Value| format!("{} {}", it["move"].as_str().unwrap(), it["games"]);
        Vec::from_iter(found["moves"].as_array().unwrap().iter().map(row)).join(", ")
    }

    fn is_refused(&self, line: &str, cause: &str) {
        let refused = self.command(&self.here(line)).assert().failure();
        let said = String::from_utf8_lossy(&refused.get_output().stderr);
        assert!(said.lines().count() == 1 && said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_folder_is_imported_explored_exported_and_removed() {
    let user = User::new();
    assert_says(&user.run("explore", "").0, &["0 games", "narabe db import"]);
    assert_eq!(fs::read_dir(user.home.path()).unwrap().count(), 0);

    user.file("club/games.sgf", GAMES);
    user.file("club/deep/turned.txt", "h8 i8 i7 j6");
    user.file("club/README.md", "Our club's games.");
    let broken = user.file("club/cut.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n99,1,0\n");
    let report = user.ask("db import ~/club");
    assert_eq!((&report["games"], &report["duplicates"]), (&json!(3), &json!(1)));
    let skipped = report["skipped"].as_array().unwrap();
    assert_eq!((skipped.len(), &skipped[0]["file"]), (2, &json!(broken)));
    assert_says(&skipped[1].to_string(), &["games.sgf", "3", "h8 is occupied"]);
    assert_eq!(user.ask("db import ~/club/deep/..")["duplicates"], 4);

    let found = user.ask("explore --moves h8,h7,g7");
    assert_eq!(
        (&found["opening"], &found["games"]),
        (&json!({"code": "D4", "name": "Kagetsu"}), &json!(2))
    );
    let drawn = json!({"move": "i8", "games": 1, "black": 0, "white": 0, "draws": 1, "label": null, "chance": null, "twins": []});
    assert_eq!((&found["moves"][1], &found["recent"][0]["black"]), (&drawn, &json!("Bo")));
    assert_eq!(user.moves("--moves h8"), "h9 2, i9 1");
    assert_eq!(user.moves("--moves h8 --player bo --color white"), "h9 1, i9 1");
    assert_eq!(user.moves("--moves h8 --player ann --since 2020"), "h9 1");
    assert_eq!(user.moves("--moves h8 --game renju"), "");
    let (text, _) = user.run("explore --moves h8,g7", "");
    assert_says(&text, &["1 game", "indirect", "Cy\\u{1b}[2J - Bo"]);

    assert_eq!(user.ask("db export ~/ann.sgf --player Ann")["games"], 2);
    assert_eq!(user.ask("db import ~/ann.sgf --db ~/other/ann.sqlite")["games"], 2);
    assert_eq!(user.ask("db export ~/direct.lib --moves h8,g8")["games"], 2);
    assert_eq!(user.ask("db import ~/direct.lib")["games"], 0);
    let list = user.ask("db list");
    assert_eq!((&list["games"], &list["imports"][1]["libraries"]), (&json!(3), &json!(1)));
    assert_eq!(user.ask("db remove club")["games"], 3);
    assert_eq!(user.moves("--moves h8"), "h9 0");
    assert_eq!(user.moves("--moves h8 --db ~/other/ann.sqlite"), "h9 2");
}

#[test]
fn ones_own_games_and_analysis_are_there_without_asking() {
    let user = User::new();
    user.run("play --plain --opponent human", "h8\nh9\n");
    assert_eq!(user.moves("--moves h8"), "h9 1");
    user.run("play --plain --resume", "i9\n");
    assert_eq!(user.moves("--moves h8,g8"), "g9 1");
    let folder = user.home.path().join("games");
    assert_eq!(user.ask("db import ~")["games"], 0);
    user.ask("db remove 1");
    fs::remove_dir_all(folder).unwrap();
    assert_eq!(user.ask("explore")["games"], 0);

    user.json("solve --black h8,i8,j8,k9,k10 --white c3,c4,d4,e5,g8");
    let first = &user.ask("explore --black h8,g8,f8,e9,e10 --white m3,m4,l4,k5,i8")["moves"][0];
    assert_eq!(
        (&first["move"], &first["games"], &first["chance"]),
        (&json!("e8"), &json!(0), &json!(1.0))
    );
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_overwritten() {
    let user = User::new();
    let games = user.file("games.sgf", GAMES);
    user.is_refused("db import ~/games.sgf ~/missing.sgf", "missing.sgf");
    user.is_refused("db import ~/games.sgf --db ~/games.sgf", "not a database of narabe's");
    user.is_refused("explore --db ~", "a folder");
    user.is_refused("explore --color black", "--player");
    user.is_refused("explore --since 19", "four digits");
    user.is_refused("db export ~/all.sgf", "no such game");
    user.is_refused("db remove 1", "no import 1");
    user.ask("db import ~/games.sgf --db ~/mine.db");
    user.is_refused("db export ~/mine.db --db ~/mine.db", "mine.db is a database");
    user.ask("db import ~/games.sgf");
    user.is_refused("db export ~/mine.db", "mine.db is a database");
    user.is_refused("convert ~/games.sgf ~/mine.db", "mine.db is a database");
    user.is_refused("review --moves h8 --sgf ~/mine.db", "mine.db is a database");
    assert_eq!(user.ask("explore --db ~/mine.db")["games"], 3);
    user.file("first.sgf", "(;B[aa])");
    user.is_refused("convert ~/first.sgf ~/games.sgf --merge", "games.sgf holds a game");
    #[cfg(unix)]
    user.is_refused("play --opponent ~/games.sgf", "not executable");
    user.is_refused("db export ~/all.psq --db ~/mine.db", "sgf, lib or db");
    user.is_refused("convert ~/games.sgf ~/games.sgf ~/all.sgf", "--merge");
    user.is_refused("convert - ~/games.sgf ~/games.sgf --merge", "never overwritten");
    assert_eq!(fs::read_to_string(games).unwrap(), GAMES);
}

#[test]
fn merging_makes_one_tree_in_which_a_twin_follows_the_earlier_line() {
    let user = User::new();
    user.file("a.sgf", "(;GM[4];B[hh]C[centre](;W[hg];B[ig]LB[jf:A])(;W[gh]))");
    user.file("b.sgf", "(;PB[Ann]RE[B+R]RU[Renju];B[hh]C[centre];W[hi];B[gi]TR[fj];W[fj])(;AB[aa];W[bb])(;AB[aa];W[cb])");
    let (tree, _) = user.run(&user.here("convert ~/a.sgf --merge ~/b.sgf - --to sgf"), "");
    assert_says(
        &tree.replace('\n', ""),
        &[
            "RU[Renju]",
            ";B[hh]C[centre](;W[hg];B[ig]LB[jf:A]TR[jf];W[jf]C[Ann - ?: black wins by resignation])(;W[gh]))",
            "(;AB[aa]PL[W](;W[bb])(;W[cb])))",
        ],
    );
    user.file("small.sgf", "(;SZ[9];B[ee])");
    user.is_refused(
        "convert ~/a.sgf ~/small.sgf ~/all.lib --merge",
        "small.sgf: one tree holds one rule and board",
    );
}

#[test]
fn a_folder_is_merged_drilled_and_reviewed_past_what_is_broken() {
    let user = User::new();
    user.file("club/games.sgf", GAMES);
    user.file("club/deep/more.txt", "h8 h10");
    user.file("club/notes.txt", "no game here");
    for _ in 0..2 {
        assert_eq!(
            user.ask("convert ~/club ~/club/games.sgf ~/all.sgf --merge"),
            json!({"dropped": []})
        );
    }
    user.ask("db import ~/all.sgf");
    assert_eq!(user.moves("--moves h8").matches(" 0").count(), 3);
    assert_eq!(user.ask("drill ~/club"), user.ask("drill ~/all.sgf"));
    user.is_refused("convert ~/club ~/club/deep/more.txt --merge", "the input itself");

    let skipped = &user.ask("review ~/club --all --nodes 100")["skipped"];
    assert_eq!(json!([skipped[0]["game"], skipped[1]["game"]]), json!([3, null]));
    assert_says(&skipped.to_string(), &["games.sgf", "h8 is occupied", "notes.txt"]);
}

#[test]
fn a_name_is_found_without_its_accents_and_the_best_fit_wins() {
    let user = User::new();
    let pairs = [
        ("José Núñez", "Ömer Straße"),
        ("Ann Aa", "Joanna"),
        ("Hùng", "Hưng"),
        ("Пётр", "Łukasz O\u{308}st"),
    ];
    let game = |(black, white)| format!("(;CA[UTF-8]PB[{black}]PW[{white}];B[hh];W[hg])");
    user.file("games.sgf", &pairs.map(game).concat());
    user.ask("db import ~/games.sgf");
    for (typed, name) in [
        ("nunez", "José Núñez"),
        ("STRASSE", "Ömer Straße"),
        ("ann", "Ann Aa"),
        ("Aa,Ánn", "Ann Aa"),
        ("HƯNG", "Hưng"),
        ("петр", "Пётр"),
        ("öst,lukasz", "Łukasz O\u{308}st"),
    ] {
        assert_eq!(user.ask(&format!("explore --player {typed}"))["player"], name);
        let summary = user.ask(&format!("review ~/games.sgf --all --nodes 100 --player {typed}"));
        let players = summary["players"].as_array().unwrap();
        assert!(players.iter().map(|it| &it["name"]).eq([name]), "{typed}: {players:?}");
    }
    user.is_refused("explore --player hung", "several players");
    assert_says(&user.run("explore --player nune", "").1, &["try José Núñez"]);
}

#[test]
fn explore_says_what_its_figures_leave_out() {
    let user = User::new();
    user.file("games.sgf", "(;RU[Renju]PB[Ann]RE[B+];B[hh])(;PB[Bo];B[hh])(;PB[Cy]RE[W+];B[aa])");
    user.ask("db import ~/games.sgf");
    assert_says(
        &user.run("explore", "").0,
        &["2 games: black won 0, white 1", "1 without a result"],
    );
    let said = user.run("explore --player ann", "").0;
    assert_says(&said, &["No game of gomoku", "fits the filter", "--game", "renju"]);
}

#[test]
#[ignore = "needs ../shared"]
fn real_libraries_are_found_by_position() {
    let user = User::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/formats/samples");
    let import =
        |name: &str| user.json(&format!("db import {} --game renju", samples.join(name).display()));
    assert_eq!(import("lib/all_renju_openings.lib")["skipped"], json!([]));
    let ask = |moves: &str| user.moves(&format!("--game renju --moves {moves}"));
    assert!(!ask("h8,h9,j10,i9,i10").is_empty());
    assert_eq!(ask("h8,h9,j10,i9,i10"), ask("h8,h9,i10,i9,j10"));
    assert_eq!(ask("h8,g8").matches(',').count(), ask("h8,h9").matches(',').count());
    user.json("db remove all_renju_openings.lib");

    import("db/renju_guide.db");
    let points = |moves: &str| {
        let found = user.json(&format!("explore --game renju --moves {moves}"));
        let moves = found["moves"].as_array().unwrap().iter();
        moves.map(|it| 1 + it["twins"].as_array().unwrap().len()).sum::<usize>()
    };
    assert_eq!([points("h8"), points("h8,g9")], [8, 23]);
}
