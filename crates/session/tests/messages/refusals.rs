use narabe_session::messages::Input;
use serde_json::{Value, json};

use crate::host::{Home, Host, place};

#[test]
fn what_is_no_request_is_refused() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let nested = format!(r#"{{"type": "show", "place": {}}}"#, "[".repeat(100_000));
    for text in ["", "[]", "{", r#"{"type": "dance"}"#, r#"{"type": "show"}"#, &nested] {
        assert_eq!(host.handle(Input::Message(text))[0]["refusal"]["cause"], "bad-message");
    }
    let long = json!({"type": "search", "text": "x".repeat(2 << 20), "skip": 0});
    assert_eq!(host.refusal(long)["cause"], "too-large");
}

#[test]
fn a_complaint_that_is_cut_short_says_so() {
    let home = Home::default();
    let refusal = Host::at(&home).refusal(json!({"type": "五".repeat(400)})).to_string();
    assert!(refusal.contains("五…"), "{refusal}");
}

/// Puts each odd value in each place of a request.
fn mutants(request: &Value, pointer: &str, found: &mut Vec<Value>) {
    let keys: Vec<String> = match request.pointer(pointer) {
        Some(Value::Object(fields)) => fields.keys().cloned().collect(),
        Some(Value::Array(items)) => (0..items.len()).map(|at| at.to_string()).collect(),
        _ => Vec::new(),
    };
    for key in keys {
        let pointer = format!("{pointer}/{key}");
        for odd in [
            json!(0),
            json!(u32::MAX),
            json!(u64::MAX),
            json!("z26"),
            json!("b2"),
            json!("pass"),
            json!([]),
        ] {
            let mut mutant = request.clone();
            *mutant.pointer_mut(&pointer).unwrap() = odd;
            found.push(mutant);
        }
        mutants(request, &pointer, found);
    }
}

#[test]
fn every_mangled_request_gets_its_reply() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let place = place("tictactoe", "b2 a1");
    let setup = json!({
        "start": place, "host": "human", "guest": "human", "host_side": "black",
        "opening": "free", "clock": {"main": 1000, "increment": 0},
    });
    let earlier = json!({"wins": 1, "losses": 1, "draws": 1});
    let record = "(;GM[4]NV[1]NH[human]NG[human]NC[black];B[hh])";
    for request in [
        json!({"type": "new-game", "setup": setup}),
        json!({"type": "resume", "bookmark": {"name": "a", "record": record, "earlier": earlier}}),
        json!({"type": "act", "deed": {"do": "play", "move": "c3"}, "after": 1}),
        json!({"type": "recall", "ply": 0}),
        json!({"type": "games", "skip": 0}),
        json!({"type": "weights-file", "weights": {"edge": 1}, "player": "experience:1"}),
        json!({"type": "weigh", "weights": {"edge": 1}}),
        json!({"type": "explain", "place": place, "player": "experience:3"}),
        json!({"type": "inspect", "place": place, "player": "engine:1", "point": "c3"}),
        json!({"type": "unfold", "place": place, "depth": 3, "path": ["c3"]}),
        json!({"type": "threats", "place": place}),
        json!({"type": "analyse", "place": place, "lines": 2}),
        json!({"type": "solve", "place": place, "by": "exact"}),
        json!({"type": "open", "source": {"from": "backup", "record": record, "path": [0]}}),
        json!({"type": "study", "change": {"do": "go", "node": 1}}),
        json!({"type": "study", "change": {"do": "play", "moves": ["c3", "d4"]}}),
        json!({"type": "study", "change": {"do": "mark", "point": "c3", "shape": "cross"}}),
        json!({"type": "puzzle", "filter": {"rule": null, "grade": null, "own": false}, "puzzle": null}),
    ] {
        assert_ne!(host.replies(request.clone())[0]["type"], "refused", "{request}");
        let mut found = Vec::new();
        mutants(&request, "", &mut found);
        for mutant in found.into_iter().filter(|it| it["type"].is_string()) {
            host.replies(mutant);
        }
        host.replies(request);
    }
}
