use serde_json::json;

use super::*;

#[test]
fn auto_starts_at_the_bottom_and_stats_draws_the_rating() {
    let user = User::new();
    let said = user.run("play --level AUTO", "h8\nresign\ny\nresign\ny\nhint\nresign\n").0;
    assert_says(
        &said,
        &[
            "against engine level 1.\nLevel 1, chosen for an even game: very gentle.",
            "You have no rating yet.",
            "Your first rating is",
            "Your rating: ",
            "Not rated: you asked for a hint.",
            "This sitting against engine level auto: wins 0, losses 3, draws 0",
        ],
    );
    let rating = &user.json("stats")["ratings"][0];
    assert_eq!(json!([rating["game"], rating["games"]]), json!(["gomoku", 2]));
    assert_eq!(rating["auto_level"], json!({"black": 1, "white": 1}));
    assert_eq!(rating["history"][1]["rating"], rating["rating"]);
    let graph = ["engine level 1 (very gentle)", "Your gomoku rating is", "|  L", "L\n"];
    assert_says(&user.run("stats", "").0, &graph);
}

#[test]
fn auto_is_written_wherever_a_level_of_the_opponent_is() {
    let user = User::new();
    assert_says(&user.run("play --opponent engine:auto", "").0, &["Level 1, chosen for an even"]);
    assert_says(&user.run("play --opponent engine:auto --level 3", "").0, &["Level 3: casual"]);
    let done = user.command("play --opponent minimax:auto").assert().failure();
    assert_says(&String::from_utf8_lossy(&done.get_output().stderr), &["against the engine"]);
}

#[test]
fn a_rating_that_cannot_be_read_is_not_taken_for_none() {
    let user = User::new();
    let folder = user.home.path().join("ratings");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("ratings.txt"), "narabe ratings 2\n").unwrap();
    let said = user.run("play --level auto", "").0;
    assert_says(&said, &["Your rating cannot be read: ", "it has format 2"]);
}

#[test]
fn the_coach_asks_until_it_is_answered() {
    let line = "play --game tictactoe --opponent minimax --moves a1,b2,c3,b3 --coach";
    let said = User::new().run(line, "a2\nb1\ny\na3\nn\n").0;
    let parts =
        ["Coach: a2 does not stop the two", "type y", "Your move", "Coach: a3", "Minimax wins"];
    assert_says(&said, &parts);
}
