use narabe_session::messages::Input;
use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};

/// White never blocks, so most moves are quick to judge.
const MOVES: &str = "a1 o1 c1 o3 e1 o5 g1 o7 h8 o9 i8 o11 j8 o13 k8 o15 l8";

fn numbers(review: &Value) -> Vec<u64> {
    list(&review["moves"]).iter().map(|judged| judged["number"].as_u64().unwrap()).collect()
}

#[test]
fn a_review_in_parts_grows_from_the_end_and_ends_once() {
    let mut host = Host::at(&Home::default());
    let source = json!({"from": "place", "place": place("gomoku", MOVES)});
    host.ask(json!({"type": "open", "source": source}), "study");
    host.handle(Input::Message(r#"{"id": 7, "type": "review"}"#));
    host.jobs = host.jobs.pop().unwrap().split(2);
    assert_eq!(host.jobs.len(), 2);
    // The opening is judged first, and has to wait.
    host.jobs.reverse();

    let replies = host.run_jobs();
    for reply in &replies {
        let pending = reply["review"]["pending"].as_u64().unwrap();
        assert_eq!(numbers(&reply["review"]), Vec::from_iter(pending + 1..=17));
    }
    assert_eq!(replies.iter().position(|it| it["more"] != true), Some(replies.len() - 1));
    assert_eq!(replies[replies.len() - 1]["review"]["pending"], 0);
}
