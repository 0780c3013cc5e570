use std::time::Duration;

use narabe_session::messages::{Input, Lane};
use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};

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

fn command(name: &str, after: usize) -> Value {
    json!({"type": "act", "deed": {"do": name, "paused": true}, "after": after})
}

fn resume(table: &Value) -> Value {
    json!({"type": "resume", "bookmark": table["bookmark"]})
}

/// What "Continue" sends from the list of games.
fn resume_by_name(table: &Value) -> Value {
    let earlier = json!({"wins": 0, "losses": 0, "draws": 0});
    json!({"type": "resume", "bookmark": {"name": table["bookmark"]["name"], "record": null, "earlier": earlier}})
}

fn with_clock(mut request: Value) -> Value {
    request["setup"]["clock"] = json!({"main": 60_000, "increment": 0});
    request
}

fn games(host: &mut Host) -> Value {
    host.ask(json!({"type": "games", "skip": 0}), "games")
}

fn computers_move(host: &mut Host) -> Value {
    host.wake();
    host.run_jobs().pop().unwrap()["table"].take()
}

fn moves(table: &Value) -> &Value {
    &table["board"]["place"]["moves"]
}

#[test]
fn the_computer_answers_after_its_pause() {
    let home = Home::default();
    let mut host = Host::at(&home);
    host.ask(new_game("tictactoe", "minimax:9"), "table");
    assert_eq!(host.ask(play("a1", 0), "table")["awaits_person"], false);
    assert!(host.wake().is_empty());
    assert_eq!(moves(&host.run_jobs()[0]["table"]), &json!(["a1", "b2"]));
    assert!(!host.has_alarm());
}

#[test]
fn analysis_of_a_game_in_play_ends_its_rating_from_any_tab() {
    let home = Home::default();
    let mut host = Host::at(&home);
    host.ask(new_game("gomoku", "engine:1"), "table");
    let mut other = host.other_tab();
    other.ask(json!({"type": "threats", "place": place("gomoku", "")}), "threats");
    host.ask(play("h8", 0), "table");
    let table = computers_move(&mut host);
    other.ask(json!({"type": "threats", "place": place("gomoku", "h8")}), "threats");
    assert_eq!(host.ask(resume(&table), "table")["rating"]["key"], "rating.none-yet");
    other.ask(json!({"type": "threats", "place": table["board"]["place"]}), "threats");
    let table = Host::at(&home).ask(resume_by_name(&table), "table");
    assert_eq!(table["rating"]["args"]["cause"]["key"], "unrated.analysis");
}

#[test]
fn an_answer_to_an_earlier_game_is_dropped() {
    let home = Home::default();
    let mut host = Host::at(&home);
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
    let home = Home::default();
    let mut host = Host::at(&home);
    host.ask(new_game("gomoku", "human"), "table");
    let bookmark = host.ask(play("h8", 0), "table")["bookmark"].take();
    host.ask(play("i9", 1), "table");

    let mut host = Host::at(&home);
    let table = host.ask(json!({"type": "resume", "bookmark": bookmark}), "table");
    assert_eq!(moves(&table), &json!(["h8", "i9"]));
    assert_eq!(host.refusal(play("i9", 1))["cause"], "stale");
}

#[test]
fn a_finished_game_that_the_disk_refused_outlives_a_reload_or_a_restart() {
    for is_restart in [false, true] {
        let home = Home::default();
        let mut host = Host::at(&home);
        host.ask(new_game("gomoku", "human"), "table");
        host.ask(play("h8", 0), "table");
        home.set_full(true);
        assert_eq!(host.ask(play("i9", 1), "table")["trouble"], "cannot save");
        let table = host.ask(command("resign", 2), "table");
        assert_eq!((&table["unsaved"], &table["trouble"]), (&json!(true), &Value::Null));
        host.handle(Input::Closed);

        let mut host = if is_restart { Host::at(&home) } else { host.other_tab() };
        let again = host.ask(resume(&table), "table");
        assert_eq!((&again["result"], &again["unsaved"]), (&table["result"], &json!(true)));
        home.set_full(false);
        assert_eq!(host.wake()[0]["table"]["unsaved"], false);
        let games = games(&mut host);
        assert_eq!((&games["total"], &games["games"][0]["result"]), (&json!(1), &table["result"]));
    }
}

#[test]
fn the_clock_starts_with_the_first_move_and_ends_the_game() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let mut request = new_game("gomoku", "human");
    request["setup"]["clock"] = json!({"main": 5000, "increment": 1000});
    host.ask(request, "table");
    assert!(!host.has_alarm());
    assert_eq!(host.ask(play("h8", 0), "table")["seats"][0]["left"], 6000);
    let table = host.wake()[0]["table"].take();
    assert_eq!(table["result"], json!({"winner": "black", "by": "time"}));

    let mut host = Host::at(&home);
    host.ask(json!({"type": "resume", "bookmark": table["bookmark"]}), "table");
    let next = host.ask(json!({"type": "act", "deed": {"do": "rematch"}, "after": 2}), "table");
    assert_eq!(next["tally"], json!({"wins": 1, "losses": 0, "draws": 0}));
}

#[test]
fn every_opening_rule_can_be_played_from_what_the_page_is_told() {
    let home = Home::default();
    let mut host = Host::at(&home);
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

#[test]
fn nothing_is_timed_or_saved_until_the_person_acts() {
    let mut host = Host::at(&Home::default());
    let mut request = with_clock(new_game("gomoku", "wintable"));
    request["setup"]["host_side"] = json!("white");
    host.ask(request, "table");
    let table = computers_move(&mut host);
    assert_eq!((&table["begun"], &table["seats"][0]["ticking"]), (&json!(false), &json!(false)));
    assert!(!host.has_alarm());
    host.handle(Input::Closed);

    let mut host = host.other_tab();
    assert_eq!(host.ask(resume(&table), "table"), table);
    assert_eq!((games(&mut host)["total"].take(), host.has_alarm()), (json!(0), false));
    assert_eq!(host.ask(play("a1", 1), "table")["seats"][1]["ticking"], true);
    assert_eq!(games(&mut host)["games"][0]["name"], table["game"]);
}

#[test]
fn a_second_tab_joins_the_same_game_and_clock_and_one_win_is_one_win() {
    let mut first = Host::at(&Home::default());
    first.ask(with_clock(new_game("tictactoe", "human")), "table");
    let table = first.ask(play("a1", 0), "table");
    let mut second = first.other_tab();
    second.now = Duration::from_secs(10);
    assert_eq!(second.ask(resume_by_name(&table), "table")["seats"][1]["left"], 50_000);
    for (point, after) in ["b1", "a2", "b2", "a3"].into_iter().zip(1..) {
        second.ask(play(point, after), "table");
    }
    first.now = Duration::from_secs(1000);
    let news = first.handle(Input::Alarm);
    assert_eq!(news[0]["table"]["result"], json!({"winner": "black", "by": "board"}));
    let games = games(&mut first);
    assert_eq!(games["total"], 1);
    assert_eq!(games["tallies"][0]["tally"], json!({"wins": 1, "losses": 0, "draws": 0}));
}

#[test]
fn one_tab_asks_the_computer_and_another_takes_over_if_it_goes() {
    let mut first = Host::at(&Home::default());
    first.ask(new_game("gomoku", "wintable"), "table");
    let table = first.ask(play("h8", 0), "table");
    first.wake();
    let mut second = first.other_tab();
    second.ask(resume(&table), "table");
    assert_eq!((first.jobs.len(), second.jobs.len()), (1, 0));

    second.ask(command("move-now", 1), "table");
    first.handle(Input::Alarm);
    assert_eq!(first.hurried, [Lane::Move]);
    first.handle(Input::Closed);
    assert_eq!(list(moves(&computers_move(&mut second))).len(), 2);
}

#[test]
fn continue_keeps_the_tally_and_the_time_used_and_nobody_loses_while_away() {
    let home = Home::default();
    let mut host = Host::at(&home);
    host.ask(with_clock(new_game("gomoku", "human")), "table");
    for request in [play("h8", 0), command("resign", 1), command("rematch", 2)] {
        host.ask(request, "table");
    }
    let table = host.ask(play("h8", 0), "table");
    host.now = Duration::from_secs(25);
    host.handle(Input::Closed);

    let mut host = host.other_tab();
    host.now = Duration::from_secs(9999);
    let table = host.ask(resume_by_name(&table), "table");
    assert_eq!((&table["seats"][1]["left"], &table["tally"]["wins"]), (&json!(35_000), &json!(1)));
}

#[test]
fn two_computers_stay_paused_after_a_reload() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let mut request = new_game("gomoku", "wintable");
    request["setup"]["host"] = json!("wintable");
    host.ask(request, "table");
    computers_move(&mut host);
    let table = host.ask(command("pause", 1), "table");
    let mut host = Host::at(&home);
    assert_eq!(host.ask(resume(&table), "table")["paused"], true);
    assert!(!host.has_alarm());
}

#[test]
fn a_command_that_names_its_game_acts_once_however_often_it_is_sent() {
    let mut host = Host::at(&Home::default());
    host.ask(new_game("gomoku", "human"), "table");
    host.ask(play("h8", 0), "table");
    let mut table = host.ask(play("i9", 1), "table");
    for name in ["undo", "resign", "rematch"] {
        let mut request = command(name, table["steps"].as_u64().unwrap() as usize);
        request["game"] = table["game"].clone();
        table = host.ask(request.clone(), "table");
        assert_eq!(host.refusal(request)["cause"], "stale", "{name}");
    }
}

#[test]
fn a_deleted_game_stays_deleted_though_a_tab_is_playing_it() {
    let mut host = Host::at(&Home::default());
    host.ask(with_clock(new_game("gomoku", "human")), "table");
    let table = host.ask(play("h8", 0), "table");
    host.other_tab().replies(json!({"type": "delete-game", "name": table["bookmark"]["name"]}));
    host.now = Duration::from_secs(1000);
    assert_eq!(host.handle(Input::Alarm)[0]["table"]["steps"], 0);
    assert_eq!(games(&mut host)["total"], 0);
}

#[test]
fn the_reasons_are_those_of_the_move_played_also_after_a_restart() {
    let home = Home::default();
    let mut host = Host::at(&home);
    host.replies(json!({"type": "weigh", "weights": {"edge": 100}}));
    host.ask(new_game("gomoku", "experience:2"), "table");
    host.ask(play("h8", 0), "table");
    let table = computers_move(&mut host);
    let recall = json!({"type": "recall", "ply": table["last_computer_ply"]});
    let recalled = host.ask(recall.clone(), "recalled");
    assert_eq!(
        (&recalled["choice"]["best"], &recalled["weights"]),
        (&moves(&table)[1], &json!({"edge": 100}))
    );

    let mut host = Host::at(&home);
    assert_eq!(host.ask(resume_by_name(&table), "table")["seats"][1]["changed_weights"], true);
    assert_eq!(host.ask(recall, "recalled"), recalled);
    assert_eq!(games(&mut host)["games"][0]["changed_weights"], true);
    assert!(
        table["bookmark"]["record"]
            .as_str()
            .unwrap()
            .contains("PW[experience:2 (changed weights)]")
    );
}

#[test]
fn a_weight_is_refused_and_never_rounded_or_clamped() {
    let mut host = Host::at(&Home::default());
    for weight in [2_000_000.0, 2.5] {
        let refusal = host.refusal(json!({"type": "weigh", "weights": {"edge": weight}}));
        assert_eq!(refusal["phrase"]["key"], "weights.out-of-range");
        assert_eq!(refusal["phrase"]["args"]["found"], weight.to_string());
    }
    let file = host.ask(
        json!({"type": "weights-file", "weights": {"edge": 9}, "player": "experience:1"}),
        "text",
    );
    let weights = narabe_players::Weights::from_toml(file.as_str().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(weights.changes().map(|it| it.1)), [9]);
}

#[test]
fn in_an_opening_a_hint_names_the_colours_and_a_click_is_not_told_to_type() {
    let mut host = Host::at(&Home::default());
    let mut request = new_game("gomoku", "human");
    request["setup"]["opening"] = json!("swap2");
    host.ask(request, "table");
    let advice = host.ask(json!({"type": "hint"}), "reasons")[0]["text"].to_string();
    assert_eq!(
        [advice.matches("black on").count(), advice.matches("white on").count()],
        [2, 1],
        "{advice}"
    );
    for (point, after) in ["h8", "i9", "k6"].into_iter().zip(0..) {
        host.ask(play(point, after), "table");
    }
    assert!(!host.refusal(play("a1", 3))["message"].to_string().contains("type"));
}
