//! Limits that come in mid-search.

use crate::manager::{EngineProcess, NO_LIMIT, xy};

const SEARCH: &str = "BOARD|7,7,1|7,8,2|9,9,1|8,8,2|DONE";

/// An engine that has printed the first iteration of a search under these limits.
fn searching(limits: &str) -> EngineProcess {
    let mut engine = EngineProcess::started(&format!("{NO_LIMIT}|{limits}"));
    engine.transcript("yxshowinfo");
    engine.send(SEARCH);
    assert!(engine.line().starts_with("MESSAGE depth "));
    engine
}

/// The number after `name` in the last of the lines `MESSAGE depth 9-14 ev 3 n 5000 …`.
fn last(name: &str, lines: &[String]) -> u64 {
    let line = lines.iter().rfind(|line| line.starts_with("MESSAGE depth ")).unwrap();
    let value = line.split(' ').skip_while(|&word| word != name).nth(1).unwrap();
    value.split('-').next().unwrap().parse().unwrap()
}

#[test]
fn a_lower_limit_ends_the_search_with_exactly_one_move() {
    for limit in [
        "INFO timeout_turn 0",
        "INFO timeout_turn 0|INFO timeout_turn 2000000",
        "INFO timeout_turn 20",
        "INFO timeout_match 100",
        "INFO time_left 100",
        "INFO max_node 100",
        "INFO max_depth 1",
    ] {
        let mut lines = searching("").transcript(limit);
        lines.retain(|line| !line.starts_with("MESSAGE "));
        assert_eq!(lines.len(), 1, "{limit}: {lines:?}");
        xy(&lines[0]);
    }
}

#[test]
fn a_limit_that_is_not_reached_lets_the_search_go_on() {
    let mut engine = searching("");
    engine.send("INFO timeout_turn 1000000");
    while last("n", &[engine.line()]) < 100_000 {}
    xy(&engine.ask("STOP"));
}

#[test]
fn a_higher_limit_applies_to_the_request_before_it() {
    let lines = EngineProcess::started("").transcript(&format!("{SEARCH}|INFO max_node 9000"));
    assert!((9_000..9_100).contains(&last("n", &lines)), "{lines:?}");
}

#[test]
fn a_new_node_limit_counts_the_nodes_already_spent_and_keeps_the_depth_reached() {
    let mut engine = searching("");
    while last("depth", &[engine.line()]) < 6 {}
    let lines = engine.transcript("INFO max_node 1");
    assert!(last("depth", &lines) >= 6 && last("n", &lines) > 100, "{lines:?}");
}

#[test]
fn an_opening_turn_takes_new_limits_too() {
    for limit in ["INFO timeout_turn 0", "INFO max_node 100"] {
        let mut engine = EngineProcess::started(NO_LIMIT);
        assert!(!engine.ask(&format!("SWAP2BOARD|7,7|8,7|9,9|DONE|{limit}")).starts_with("ERROR"));
    }
}

#[test]
fn a_limit_sent_together_with_a_later_request_is_for_that_request() {
    let first_search = |script: &str| {
        let mut engine = EngineProcess::started("");
        engine.transcript("");
        engine.send(script);
        last("n", &engine.listen().0)
    };
    for limit in ["INFO max_node 10", "INFO timeout_turn 0"] {
        assert_eq!(first_search(&format!("{SEARCH}|{limit}|{SEARCH}")), first_search(SEARCH));
    }
}
