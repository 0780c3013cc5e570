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
fn the_coach_asks_until_it_is_answered() {
    let line = "play --game tictactoe --opponent minimax --moves a1,b2,c3,b3 --coach";
    let said = User::new().run(line, "a2\nb1\ny\na3\nn\n").0;
    let parts =
        ["Coach: a2 does not stop the two", "type y", "Your move", "Coach: a3", "Minimax wins"];
    assert_says(&said, &parts);
}
