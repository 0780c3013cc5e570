use serde_json::json;

use super::*;

#[test]
fn the_dialogue_teaches_punishes_and_remembers() {
    let user = User::new();
    let said = user.run("learn", "zz\nc6\nhint\nf8\nquit\n").0;
    assert_says(&said, &["Lesson 1. Five in a row", "you win!", "Position 2 of 4", "Try f8."]);
    assert_says(&user.run("learn", "c3\nf6\nn\n").0, &["Position 3", "2 of 3 stars.", "1 of 27"]);

    let said = user.run("learn Stop the three --plain", "a1\nterms\nterm vcf\nH6\r\n").0;
    assert_says(
        &said,
        &["[O]", "White makes an open four on", "Played: 1. black a1", "Try again."],
    );
    assert_says(&said, &["Open four: ", "Open three: ", "Win by fours: ", "Well done!"]);
    let said = user.run("learn allowed --position 2", "f6\ndouble-three\n").0;
    assert_says(&said, &[" ? ", "choose allowed, double three", "Well done!"]);
    assert!(!said.contains('#'));

    let list = user.json("learn list");
    assert_eq!(json!([list["finished"], list["next"]]), json!([1, "block"]));
    assert_eq!(json!([list["lessons"][0]["stars"], list["lessons"][7]["solved"]]), json!([2, 1]));
    assert_says(&user.run("learn list", "").0, &["1  **-  five", "1/4  stop-three"]);
}

#[test]
fn terms_are_looked_up_and_what_is_unknown_is_refused() {
    let user = User::new();
    assert_says(&user.run("learn terms Split three", "").0, &["with a gap", "X  X  . (X)"]);
    assert_eq!(user.json("learn terms four-three")["terms"][0]["diagram"]["moves"][0], "e6");
    let game = "play --opponent experience --moves h8,a1,i8,a15";
    assert_says(&user.run(game, "j8\nterms\n").0, &["Open three: ", "narabe learn open-three"]);
    for (line, cause) in [
        ("learn 28", "no lesson \"28\""),
        ("learn five --position 0", "has 4 positions"),
        ("learn terms zebra", "\"zebra\" is no term"),
    ] {
        let refused = user.command(line).assert().failure();
        assert_says(&String::from_utf8_lossy(&refused.get_output().stderr), &[cause]);
    }
}
