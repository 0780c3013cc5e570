use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};

pub(crate) fn file(text: &str) -> Value {
    let source = json!({"from": "file", "name": "", "base64": BASE64_STANDARD.encode(text)});
    json!({"type": "open", "source": source})
}

pub(crate) fn change(change: Value) -> Value {
    json!({"type": "study", "change": change})
}

#[test]
fn a_backup_brings_back_the_tree_and_the_place_in_it() {
    let home = Home::default();
    let mut host = Host::at(&home);
    host.ask(file("h8 i9 j10"), "study");
    host.ask(change(json!({"do": "step", "to": "back"})), "study");
    host.ask(change(json!({"do": "play", "moves": ["g7", "f6"]})), "study");
    host.ask(change(json!({"do": "mark", "point": "a1", "shape": "label"})), "study");
    let before = host.ask(change(json!({"do": "comment", "text": "a ] \\ 五\nb"})), "study");
    assert_eq!(before["path"], json!([0, 0, 1, 0]));

    let source = json!({"from": "backup", "record": before["backup"], "path": before["path"]});
    let after = Host::at(&home).ask(json!({"type": "open", "source": source}), "study");
    for field in ["board", "comment", "marks", "path", "backup"] {
        assert_eq!(after[field], before[field], "{field}");
    }
}

#[test]
fn a_line_is_added_whole_or_not_at_all_and_a_deletion_can_be_undone() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let before = host.ask(file("h8 i9"), "study");
    assert_eq!(host.refusal(change(json!({"do": "play", "moves": ["a1", "h8"]})))["point"], "h8");
    assert_eq!(list(&host.ask(change(json!({"do": "delete"})), "study")["tree"]).len(), 2);
    assert_eq!(host.ask(change(json!({"do": "undo"})), "study")["backup"], before["backup"]);
}

#[test]
fn a_link_leads_back_to_its_position() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let mut set_up = place("standard", "c3 pass d4");
    set_up["variant"] = json!({"rule": "standard", "width": 9, "height": 12, "connect": 4});
    set_up["black"] = json!(["a12", "b1"]);
    set_up["white"] = json!(["i1"]);
    for place in
        [place("tictactoe", "b2"), place("renju", ""), place("caro-overlines", "h8"), set_up]
    {
        let first =
            host.ask(json!({"type": "open", "source": {"from": "place", "place": place}}), "study");
        let source = json!({"from": "link", "link": first["link"]});
        let second = host.ask(json!({"type": "open", "source": source}), "study");
        assert_eq!(second["board"]["place"], place);
    }
}

#[test]
fn a_collection_is_searched_and_a_broken_game_keeps_its_place() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let text = "(;GM[4]PB[North];B[hh])(;GM[4];B[hh];W[hh])(;GM[4]PB[South];B[aa])";
    let contents = host.ask(file(text), "contents");
    assert!(contents["entries"][1]["broken"].as_str().unwrap().contains("occupied"));
    let found = host.ask(json!({"type": "search", "text": "SOUTH", "skip": 0}), "contents");
    let source = json!({"from": "collection", "index": found["entries"][0]["index"]});
    assert_eq!(
        host.ask(json!({"type": "open", "source": source}), "study")["board"]["last"],
        "a15"
    );
}

#[test]
fn a_huge_tree_is_shown_around_the_current_node() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let text = format!("(;GM[4];B[hh]{})", ";C[note]".repeat(30_000));
    let study = host.ask(file(&text), "study");
    let tree = list(&study["tree"]);
    assert!(tree.len() <= 1500 && tree[0]["parent"].is_null());
    assert_eq!(tree[tree.len() - 1]["node"], study["node"]);
    assert_eq!(study["backup"], "");
}

#[test]
fn a_review_is_written_only_into_the_line_that_it_judged() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let source = json!({"from": "place", "place": place("tictactoe", "b2 b3 a1 c3 a3 a2 c1")});
    host.ask(json!({"type": "open", "source": source}), "study");
    assert_eq!(list(&host.ask(json!({"type": "review"}), "review")["moves"]).len(), 7);
    let annotated = host.ask(json!({"type": "annotate"}), "study");
    assert!(list(&annotated["tree"]).iter().any(|node| node["comment"] != ""));
    host.ask(change(json!({"do": "delete"})), "study");
    assert_eq!(host.refusal(json!({"type": "annotate"}))["cause"], "missing");
}

#[test]
fn a_record_that_names_no_rule_is_given_one_and_keeps_its_tree() {
    let home = Home::default();
    let mut host = Host::at(&home);
    host.ask(file("f8 a1 g8 a3 h6 a5 h7 a7"), "study");
    host.ask(change(json!({"do": "step", "to": "back"})), "study");
    host.ask(change(json!({"do": "play", "moves": ["a9"]})), "study");
    let before = host.ask(change(json!({"do": "comment", "text": "a fork"})), "study");
    assert_eq!(before["rule_is_named"], false);

    let after = host.ask(change(json!({"do": "rule", "rule": "renju"})), "study");
    assert_eq!(after["rule_is_named"], true);
    assert_eq!(after["board"]["forbidden"], json!([{"point": "h8", "foul": "double-three"}]));
    for field in ["comment", "path", "tree"] {
        assert_eq!(after[field], before[field], "{field}");
    }
    assert_eq!(host.ask(change(json!({"do": "undo"})), "study")["backup"], before["backup"]);

    host.ask(file("f8 a1 g8 a3 h6 a5 h7 a7 h8 a9"), "study");
    let refusal = host.refusal(change(json!({"do": "rule", "rule": "renju"})));
    assert!(refusal["message"].as_str().unwrap().starts_with("move 10: "), "{refusal}");
}

#[test]
fn deleting_an_edit_never_leads_to_a_move_after_the_end() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let won = ";GM[4]SZ[3]RU[Freestyle];B[aa];W[ab];B[ba];W[bb];B[ca]";
    host.ask(file(&format!("({won};W[cc];AE[ca])")), "study");
    assert_eq!(host.ask(change(json!({"do": "delete"})), "study")["node"], 0);
}
