use serde_json::json;

use super::*;

#[test]
fn the_engine_gives_its_line_its_depth_and_its_nodes() {
    let json = User::new().json("analyze --black h8,i8,j8 --white f8,a1,c1 --nodes 5000");
    assert_eq!(json!([json["best"], json["score"], json["level"]]), json!(["k8", 29_997, 10]));
    assert_eq!(json["line"][0], "k8");
    assert!(json["depth"].is_u64() && json["nodes"].is_u64());
}

#[test]
fn several_lines_come_best_first_and_a_node_limit_repeats_them() {
    let lines =
        || User::new().json("analyze --moves h8,i9,h9 --lines 3 --nodes 5000")["lines"].take();
    let found = lines();
    let scores = Vec::from_iter(found.as_array().unwrap().iter().map(|it| it["score"].as_i64()));
    assert!(scores.len() == 3 && scores.is_sorted_by(|a, b| a >= b), "{found}");
    assert_eq!(lines(), found);
}

#[test]
fn minimax_gives_the_value_of_each_move() {
    let json = User::new().json("analyze --game tictactoe --moves a1,b1,a2,b2 --player minimax");
    assert_eq!(json!([json["best"], json["score"], json["line"]]), json!(["a3", 5, ["a3"]]));
    assert_eq!(json["moves"][0], json!({"point": "a3", "value": 5}));
}

#[test]
fn wintable_gives_its_cells_and_its_number_of_lines() {
    let json = User::new().json("analyze --moves h8 --player wintable");
    assert_eq!(
        (json["cells"].as_array().unwrap().len(), &json["winning_lines"]),
        (224, &json!(572))
    );
}

#[test]
fn a_weights_file_changes_experiences_cells() {
    let user = User::new();
    let line = "analyze --moves h8 --player experience --level 1 --json";
    let beside = |json: &[u8]| {
        let json: Value = serde_json::from_slice(json).unwrap();
        json["cells"].as_array().unwrap().iter().find(|cell| cell["point"] == "h9").cloned()
    };
    let usual = user.run(line, "").0;
    assert_eq!(beside(usual.as_bytes()), Some(json!({"point": "h9", "attack": -1, "defence": 5})));

    let weights = user.home.path().join("weights.toml");
    std::fs::write(&weights, "\u{feff}own_adjacent = 30\r\n").unwrap();
    let changed = user.command(line).arg("--weights").arg(weights).output().unwrap().stdout;
    assert_eq!(beside(&changed), Some(json!({"point": "h9", "attack": -1, "defence": 32})));
}

#[test]
fn the_text_has_the_board_the_move_and_why() {
    let said = User::new().run("analyze --moves e8,d8,f8,a1,g8,a3,h8 --nodes 1000", "").0;
    let parts = ["(X)", "white (O) to move", "plays i8", "blocks black's winning row", "depth"];
    assert_says(&said, &parts);
}

#[test]
fn a_flag_for_another_player_is_not_ignored_in_silence() {
    let warnings = |flags| User::new().run(&format!("analyze --game tictactoe {flags}"), "").1;
    let idle = warnings("--player wintable --nodes 9 --depth 2 --lines 2 --threads 2 --seed 1");
    assert_says(&idle, &["--nodes does nothing", "--depth", "--lines", "--threads", "--seed"]);
    assert_eq!(warnings("--player minimax --depth 2"), "");
    assert_eq!(warnings("--nodes 1000 --depth 2 --lines 2 --seed 1"), "");
}
