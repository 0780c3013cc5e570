use serde_json::json;

use super::*;

fn totals(stats: &Value) -> Value {
    json!([stats["wins"], stats["losses"], stats["draws"]])
}

#[test]
fn a_new_user_has_nothing_to_count() {
    assert_eq!(totals(&User::new().json("stats")), json!([0, 0, 0]));
}

#[test]
fn games_are_counted_by_game_opponent_and_level_and_a_damaged_file_is_named() {
    let user = User::new();
    user.run("play --game tictactoe --opponent minimax", "a1\na2\nc1\nb3\nc3\ny\nresign\ny\nb2\n");
    user.run("play --opponent wintable --color white --white a1,b1,c1,d1 --to-move white", "e1\n");
    let broken = user.home.path().join("games").join("broken.sgf");
    std::fs::write(&broken, "(;GM[4]SZ[15];B[h").unwrap();

    let stats = user.json("stats");
    assert_eq!(totals(&stats), json!([1, 1, 1]));
    assert_eq!(json!([stats["unfinished"], stats["skipped"]]), json!([1, 1]));
    let row = &stats["rows"][0];
    assert_eq!(
        json!([row["game"], row["opponent"], row["level"]]),
        json!(["tictactoe", "minimax", 9])
    );
    assert_eq!(totals(row), json!([0, 1, 1]));

    let (table, warned) = user.run("stats", "");
    assert_says(&table, &["tictactoe", "minimax IQ 9", "gomoku", "wintable", "4 saved games"]);
    assert_says(&warned, &["broken.sgf", "skipped"]);
    assert!(broken.exists());
}

#[test]
fn a_saved_game_is_a_record_like_any_other() {
    let user = User::new();
    user.run("play --game renju --opponent human", "h8\ni9\nh9\n");
    let files = user.home.path().join("games").read_dir().unwrap().map(|it| it.unwrap().path());
    let saved = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it == "sgf")));
    let shown = user.run("show - --json", std::fs::read(&saved[0]).unwrap()).0;
    let shown: Value = serde_json::from_str(&shown).unwrap();
    assert_eq!(json!([shown["game"], shown["moves"]]), json!(["renju", ["h8", "i9", "h9"]]));
}
