use serde_json::json;

use super::*;

#[test]
fn minimax_counts_its_nodes_with_and_without_pruning() {
    let user = User::new();
    let line = "analyze --game tictactoe --player minimax";
    let (mut pruned, mut plain) = (user.json(line), user.json(&format!("{line} --no-pruning")));
    assert_eq!(plain["nodes"].take(), 549_946);
    let nodes = pruned["nodes"].take();
    assert_eq!(pruned, plain);
    assert_eq!(user.json("method minimax --game tictactoe --pruning full")["nodes"], nodes);
    assert_says(&user.run(line, "").0, &[&format!("depth 9, {nodes} nodes")]);

    let large = user.json("analyze --size 4 --connect 4 --player minimax --no-pruning --time 20ms");
    assert_says(large["why"].as_str().unwrap(), &["all it had time for"]);
}

#[test]
fn a_search_is_printed_a_step_a_line() {
    let user = User::new();
    let said = user.run("method minimax --pruning alpha-beta", "").0;
    assert_says(&said, &["MAX is white (X)", "MAX tries b1.", "α ≥ β", "so MAX plays c2", "Saved"]);
    assert_eq!(user.json("method minimax --only b1,c2")["best"], "c2");
    let late = user.json("method minimax --game tictactoe --level 2 --step 162 --steps 9");
    assert_eq!(json!([late["nodes"], late["steps"][1]["step"]]), json!([82, 163]));
    assert_eq!(late["steps"].as_array().unwrap().len(), 2);
}

#[test]
fn the_defects_and_the_table_are_printed() {
    let user = User::new();
    let said = user.run("method experience --defect 1", "").0;
    assert_says(&said, &["Level 1 plays e8", "Level 2 plays e2", "open three", "blocked three"]);
    assert_eq!(user.json("method experience")["defects"][2]["levels"][1]["best"], "g4");

    let said = user.run("method wintable --game tictactoe --moves b2,a3", "").0;
    assert_says(&said, &["*   1  a3-c3     0 dead      1 +3", "   4  a1-c1     0 +1        0 +1"]);
    assert_eq!(user.json("method wintable --size 10")["lines"].as_array().unwrap().len(), 192);
}

#[test]
fn what_cannot_be_shown_is_refused() {
    for (line, why) in [
        ("analyze --player wintable --no-pruning", "is for --player minimax, not wintable"),
        ("analyze --no-pruning", "is for --player minimax, not engine"),
        ("method minimax --level 10", "choose 1 to 9"),
        ("method minimax --step 999", "this search has steps 0 to"),
        ("method minimax --game tictactoe --moves a1,b1,a2,b2,a3", "the game is over"),
        ("method minimax --moves h8 --only h8", "--only: h8 is not an empty cell"),
    ] {
        let done = User::new().command(line).assert().failure();
        assert_says(&String::from_utf8_lossy(&done.get_output().stderr), &[why]);
    }
}
