use serde_json::{Value, json};
use tempfile::tempdir;

use crate::host::{Host, list, place};

fn new_game(game: &str, guest: &str) -> Value {
    let setup = json!({
        "start": place(game, ""), "host": "human", "guest": guest,
        "host_side": "black", "opening": "free", "clock": null,
    });
    json!({"type": "new-game", "setup": setup})
}

fn play(point: &str, after: usize) -> Value {
    json!({"type": "act", "deed": {"do": "play", "move": point}, "after": after})
}

fn moves(table: &Value) -> &Value {
    &table["board"]["place"]["moves"]
}

#[test]
fn the_computer_answers_after_its_pause() {
    let home = tempdir().unwrap();
    let mut host = Host::at(home.path());
    host.ask(new_game("tictactoe", "minimax:9"), "table");
    assert_eq!(host.ask(play("a1", 0), "table")["awaits_person"], false);
    assert!(host.wake().is_empty());
    assert_eq!(moves(&host.run_jobs()[0]["table"]), &json!(["a1", "b2"]));
    assert!(!host.has_alarm());
}

#[test]
fn an_answer_to_an_earlier_game_is_dropped() {
    let home = tempdir().unwrap();
    let mut host = Host::at(home.path());
    host.ask(new_game("gomoku", "wintable"), "table");
    host.ask(play("h8", 0), "table");
    host.wake();
    // The new game reaches the same revision as the one that asked.
    host.ask(new_game("gomoku", "wintable"), "table");
    host.ask(play("a1", 0), "table");
    assert_eq!(host.jobs.len(), 1);
    assert_eq!(host.run_jobs(), [] as [Value; 0]);
}

#[test]
fn a_move_whose_reply_was_lost_is_played_once() {
    let home = tempdir().unwrap();
    let mut host = Host::at(home.path());
    host.ask(new_game("gomoku", "human"), "table");
    let bookmark = host.ask(play("h8", 0), "table")["bookmark"].take();
    host.ask(play("i9", 1), "table");

    let mut host = Host::at(home.path());
    let table = host.ask(json!({"type": "resume", "bookmark": bookmark}), "table");
    assert_eq!(moves(&table), &json!(["h8", "i9"]));
    assert_eq!(host.refusal(play("i9", 1))["cause"], "stale");
}

#[test]
fn a_game_that_cannot_be_saved_lives_in_its_bookmark() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut host = Host::at(file.path());
    host.ask(new_game("gomoku", "human"), "table");
    let table = host.ask(play("h8", 0), "table");
    assert!(table["trouble"].as_str().unwrap().contains("cannot save"));

    let resume = json!({"type": "resume", "bookmark": table["bookmark"]});
    assert_eq!(moves(&Host::at(file.path()).ask(resume, "table")), &json!(["h8"]));
}

#[test]
fn the_clock_starts_with_the_first_move_and_ends_the_game() {
    let home = tempdir().unwrap();
    let (mut host, mut request) = (Host::at(home.path()), new_game("gomoku", "human"));
    request["setup"]["clock"] = json!({"main": 5000, "increment": 1000});
    host.ask(request, "table");
    assert!(!host.has_alarm());
    assert_eq!(host.ask(play("h8", 0), "table")["seats"][0]["left"], 6000);
    let table = host.wake()[0]["table"].take();
    assert_eq!(table["result"], json!({"winner": "black", "by": "time"}));

    let mut host = Host::at(home.path());
    host.ask(json!({"type": "resume", "bookmark": table["bookmark"]}), "table");
    let next = host.ask(json!({"type": "act", "deed": {"do": "rematch"}, "after": 2}), "table");
    assert_eq!(next["tally"], json!({"wins": 1, "losses": 0, "draws": 0}));
}

#[test]
fn every_opening_rule_can_be_played_from_what_the_page_is_told() {
    let home = tempdir().unwrap();
    let mut host = Host::at(home.path());
    let variant = place("renju", "")["variant"].take();
    let rules = host.ask(json!({"type": "openings", "variant": variant}), "rules");
    assert_eq!(list(&rules).len(), 9);
    for rule in list(&rules) {
        let mut request = new_game("renju", "human");
        request["setup"]["opening"] = rule.clone();
        let mut table = host.ask(request, "table");
        while let Some(asked) = table["asked"].as_object() {
            let deed = match list(&asked["actions"]).last() {
                Some(action) => json!({"do": "choose", "action": action}),
                None => json!({"do": "play", "move": asked["points"][0]}),
            };
            table =
                host.ask(json!({"type": "act", "deed": deed, "after": table["steps"]}), "table");
        }
        assert_eq!(rule == "free", list(moves(&table)).len() < 3, "{rule}");
    }
}
