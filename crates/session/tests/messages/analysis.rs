use std::sync::{Arc, Mutex};
use std::time::Duration;

use narabe_engine::{Stopwatch, Timer};
use narabe_players::{
    Computer, Opinion, Opponent, OutsideEngine, OutsideEngines, OutsideFault, OutsideName,
    ThinkLimits, TimeControl,
};
use narabe_rules::{Game, Position, Variant};
use narabe_session::messages::Input;
use narabe_session::{GameCommand, GameFlow, Setup, Storage, Table, store_analysis};
use narabe_study::puzzles::lines::Kind;
use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};

/// It is stopped after so many looks at it, by when a second has passed.
struct Countdown(Mutex<u32>);

impl Timer for Countdown {
    fn elapsed(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn stopped(&self) -> bool {
        let mut left = self.0.lock().unwrap();
        *left = left.saturating_sub(1);
        *left == 0
    }
}

fn analyse(host: &mut Host, moves: &str, polls: u32) -> Vec<Value> {
    let request = json!({"id": 1, "type": "analyse", "place": place("renju", moves), "lines": 2});
    host.handle(Input::Message(&request.to_string()));
    let events = host.run_jobs_under(&Countdown(Mutex::new(polls)));
    events.into_iter().map(|mut event| event["analysis"].take()).collect()
}

#[test]
fn an_analysis_is_there_after_a_restart_until_a_deeper_one_replaces_it() {
    let home = Home::default();
    let first = analyse(&mut Host::at(&home), "h8 h9 j10", 80).pop().unwrap();
    let mut host = Host::at(&home);
    let stored = json!({"type": "stored", "place": place("renju", "f6 h7 h8"), "lines": 2});
    let found = host.ask(stored.clone(), "analysis");
    assert_eq!((&found["stored"], &found["depth"]), (&json!(true), &first["depth"]));

    let shallower = analyse(&mut host, "h8 h9 j10", 3);
    assert!(shallower.iter().all(|it| it["stored"] == true && it["depth"] == first["depth"]));
    let deeper = analyse(&mut host, "h8 h9 j10", 2000);
    assert!(deeper[0]["stored"] == true && deeper[1]["depth"].as_u64() > first["depth"].as_u64());
    assert_eq!(host.ask(stored, "analysis")["depth"], deeper[deeper.len() - 1]["depth"]);
}

#[test]
fn a_proof_is_not_searched_for_twice() {
    let home = Home::default();
    let solve =
        |moves| json!({"id": 1, "type": "solve", "place": place("gomoku", moves), "by": "fours"});
    let proof = Host::at(&home).ask(solve("b2 o1 c2 o3 d2 a2 e3 o5 e4 m1"), "proof");
    assert_eq!((&proof["result"], &proof["line"][0]), (&json!("win"), &json!("e2")));
    let mut host = Host::at(&home);
    let replies =
        host.handle(Input::Message(&solve("b2 a15 b3 c15 b4 b1 c5 e15 d5 a13").to_string()));
    assert!(host.jobs.is_empty() && replies[0]["proof"]["line"][0] == "b5", "{replies:?}");
}

#[test]
fn a_full_journal_drops_its_oldest_entries_and_a_newer_one_is_left_alone() {
    let home = Home::default();
    let line = vec!["h8"; 3000].join(",");
    let entry = |key: u64| format!("{key:016x} fours win 1 {line} ;");
    let old = String::from_iter((0..470).map(|key| entry(key) + "\n"));
    home.append_journal(Kind::ANALYSIS, &old).unwrap();
    store_analysis(&*home, &entry(999).parse().unwrap()).unwrap();
    let text = home.read_journal(Kind::ANALYSIS).unwrap().text;
    assert!(text.starts_with("narabe analysis 1\n") && text.len() < 3300 << 10);
    assert!(
        !text.contains(&entry(0)) && text.ends_with(&format!("{}\n{}\n", entry(469), entry(999)))
    );

    home.replace_journal(Kind::ANALYSIS, "narabe analysis 2\n").unwrap();
    let refusal = store_analysis(&*home, &entry(1).parse().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("format 2"));
}

#[test]
fn a_page_cannot_name_a_program() {
    let mut host = Host::at(&Home::default());
    assert!(list(&host.ask(json!({"type": "hello"}), "catalogue")["outside"]).is_empty());
    for (name, key) in [
        ("outside:sh", "outside.not-given"),
        ("outside:/bin/sh", "refusal.bad-message"),
        ("/bin/sh", "refusal.bad-message"),
    ] {
        let start = place("gomoku", "");
        let setup = json!({"start": start, "host": "human", "guest": name, "host_side": "white", "opening": "free", "clock": null});
        for request in [
            json!({"type": "new-game", "setup": setup}),
            json!({"type": "consult", "place": start, "engine": name}),
        ] {
            assert_eq!(host.refusal(request)["phrase"]["key"], key, "{name}");
        }
    }
}

/// It plays the first free point, and keeps the times that it was given.
#[derive(Default)]
struct FirstFree(Mutex<Vec<Duration>>);

impl OutsideEngine for FirstFree {
    fn name(&self) -> OutsideName {
        OutsideName::like("first free")
    }

    fn check(&self, _: Variant) -> Result<(), OutsideFault> {
        Ok(())
    }

    fn think(
        &self,
        position: &Position,
        limits: &ThinkLimits,
        _: &dyn Timer,
    ) -> Result<Opinion, OutsideFault> {
        self.0.lock().unwrap().extend(limits.time);
        let line = position.legal_points().take(1).map(Into::into).collect();
        Ok(Opinion { line, score: None, depth: None, nodes: None })
    }

    fn shut_down(&self) {}
}

#[test]
fn a_game_waits_off_the_clock_for_an_engine_that_fails_and_move_now_asks_it_again() {
    let engine = Arc::new(FirstFree::default());
    let mut setup = Setup::new(Game::new(Variant::GOMOKU), Opponent::Outside(engine.name()));
    setup.clock = Some(TimeControl::new(Duration::from_secs(600), Duration::ZERO));
    let home = Home::default();
    let mut flow = GameFlow::new(Table::new(setup).unwrap(), home.clone()).without_pauses();
    let mut now = Duration::ZERO;
    flow.proceed(now);
    flow.apply(GameCommand::Step(flow.table().read("h8").unwrap()), now).unwrap();
    let answer = |flow: &mut GameFlow, mut computer: Computer, now| {
        let question = flow.take_question(now).unwrap();
        flow.accept(&question.answer(&mut computer, &Stopwatch::start(), &mut |_| {}), now)
    };
    assert!(!answer(&mut flow, Computer::default(), now));
    now += Duration::from_secs(3600);
    assert!(flow.take_question(now).is_none() && flow.table().result().is_none());
    assert_eq!(flow.failure().unwrap().fault, OutsideFault::NotGiven);

    flow.apply(GameCommand::MoveNow, now).unwrap();
    assert!(flow.failure().is_none() && flow.take_question(now).is_some());
    flow.apply(GameCommand::MoveNow, now).unwrap();
    assert!(!flow.awaits_answer() && !flow.is_hurried());
    let computer = Computer::default().with_outside(OutsideEngines::new(vec![engine.clone()]));
    assert!(answer(&mut flow, computer, now));
    assert_eq!(*engine.0.lock().unwrap(), [Duration::from_millis(200)]);

    let saved = home.read_game(flow.saved_name().unwrap()).unwrap().unwrap().table;
    assert_eq!(saved.setup().guest.to_string(), "outside:first_free");
    assert!(saved.recall(1).unwrap().why().starts_with("a15 was chosen by first_free"));
}
