//! `analyze` among chosen moves and under opening rules, and what it and `solve` store.

use serde_json::json;

use super::*;

const OPENING: &str = "analyze --game renju --moves h8,h9,h10,h11";

fn firsts(json: &Value) -> Vec<&str> {
    json["lines"].as_array().unwrap().iter().map(|it| it["line"][0].as_str().unwrap()).collect()
}

#[test]
fn named_moves_get_a_line_each_and_twins_share_one() {
    let user = User::new();
    let json = user.json(&format!("{OPENING} --only a1,i9,g9 --nodes 3000"));
    assert_eq!((firsts(&json), &json["lines"][0]["twins"]), (vec!["i9", "a1"], &json!(["g9"])));
    let said = user.run(&format!("{OPENING} --only g9 --nodes 3000"), "").0;
    assert_says(&said, &["plays g9", "g9 (= i9)"]);
}

#[test]
fn an_opening_rule_gets_its_next_choice_and_a_threat_its_defences() {
    let user = User::new();
    let advice = |flags: &str| {
        user.json(&format!("{OPENING} --nodes 5000 --opening {flags}"))["advice"].take()
    };
    assert_eq!(advice("soosorv-8")["ask"], "number");
    let choice = advice("soosorv-8 --fifths 3");
    assert!(choice["swap"].is_boolean() && choice["fifths"].as_array().unwrap().len() == 3);
    assert_eq!(advice("yamaguchi --lines 4")["actions"].as_array().unwrap().len(), 4);
    assert_eq!(advice("rif --after offer:g9,offer:a1")["best"], "keep:a1");

    let json = user.json("analyze --moves g8,a1,h8,b1,i8 --defences --nodes 5000");
    assert_eq!((&json["threat"]["defences"], firsts(&json).len()), (&json!(["f8", "j8"]), 2));
}

#[test]
fn what_cannot_be_weighed_is_refused() {
    for (flags, wanted) in [
        ("--moves h8 --only h8", "--only: h8"),
        ("--only h8,z9", "--only: z9"),
        ("--only ,", "--only: name at least one"),
        ("--game renju --moves f8,a1,g8,a3,h6,a5,h7,a7 --only h8", "forbidden"),
        ("--avoid z9", "--avoid: z9"),
        ("--game tictactoe --moves b2 --avoid a1,a2,a3,b1,b3,c1,c2,c3", "--avoid: no move is left"),
        ("--player minimax --balance", "--balance is for the built-in engine alone"),
        ("--connect 4 --defences", "not 4 in a row"),
        ("--opening rif", "renju"),
        ("--game renju --moves h8,a1 --opening rif", "a1"),
        ("--black h8 --opening swap2", "from the empty board"),
        ("--game renju --opening rif --fifths 3", "--fifths"),
        ("--moves h8,i9,k9 --opening swap2 --after stay,stay", "after the end of the opening"),
    ] {
        let refused = User::new().command(&format!("analyze --nodes 9 {flags}")).assert().failure();
        let said = String::from_utf8_lossy(&refused.get_output().stderr).into_owned();
        assert!(said.contains(wanted) && said.lines().count() == 1, "{flags}: {said}");
    }
}

#[test]
fn a_deeper_stored_search_answers_but_never_under_a_limit_of_nodes() {
    let user = User::new();
    let counted = || user.json("analyze --moves h8,i9,h9 --nodes 12000")["lines"].take();
    let before = counted();
    let deep = user.json("analyze --moves h8,i9,h9 --nodes 100000");
    let mirrored = user.json("analyze --moves h7,i7,h8 --time 1ms");
    assert_eq!(json!([mirrored["stored"], mirrored["score"]]), json!([true, deep["score"]]));
    assert_eq!(counted(), before);
    for flags in ["--fresh", "--level 9", "--avoid a1", "--lines 2"] {
        assert_eq!(
            user.json(&format!("analyze --moves h8,i9,h9 --time 1ms {flags}"))["stored"],
            false
        );
    }

    let stored = |flags| user.json(&format!("solve --game tictactoe {flags}"))["stored"].take();
    let runs = ["--moves a1", "--moves c3", "--moves c3 --nodes 99999", "--moves c3 --fresh"];
    assert_eq!(runs.map(stored), [false, true, false, false]);
}

#[test]
fn only_a_forced_end_has_a_chance_of_nothing() {
    let user = User::new();
    let table = |moves: &str| user.run(&format!("analyze --moves {moves} --nodes 500"), "").0;
    assert_says(&table("o15,a1,g8,b1,h8,c1,i8 --only j8"), &["chance  line", " 1%  j8"]);
    assert_says(&table("h8,g8,i8,a2,j8,a3,k8 --only a1"), &["chance  line", " 0%  a1"]);
}
