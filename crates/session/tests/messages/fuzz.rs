//! Every kind of request in random order, with absurd values and damaged bytes.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;
use narabe_engine::Timer;
use narabe_session::messages::Input;
use serde_json::{Value, json};

use crate::host::{Home, Host, is_news, list, place};

const KINDS: &str = "hello openings show stop forecast new-game resume act hint games weigh explain inspect \
    unfold exhibits step win-table threats analyse solve open search study export review try-again annotate harvest puzzle \
    puzzle-move puzzle-hint puzzle-clue give-up recall delete-game weights-file studies rename-study \
    lessons lesson lesson-answer terms \
    delete-study stored review-saved review-collection drill drill-step";
const RULES: &str = "gomoku standard renju caro caro-overlines omok";
const PLAYERS: &str = "engine:1 engine:10 minimax:2 minimax:9 experience:1 experience:4 wintable";
const FILES: [&str; 5] = [
    "h8 i9 h9 h10 h7 g11 h6 f12 h5",
    "(;GM[4]SZ[5]NK[3]PB[North]AB[aa]PL[W];W[bb](;B[cc]C[x];W[])(;B[ba]LB[ee:A];AE[aa];B[aa]))",
    "(;GM[4]RU[Renju];B[fh];W[aa];B[gh];W[ac];B[hj];W[ae];B[hi];W[ag](;B[ba])(;B[hh];W[ai];AE[hh]))",
    "(;GM[4]SZ[3]PB[North];B[bb];W[ab])(;GM[4];B[hh];W[hh])(;GM[4]SZ[26];B[zz])",
    "Piskvorky 20x20, 11:11, 0\n20,1,0\n10,10,5\n",
];

/// Stops after it has been asked so many times, which makes every job short and repeatable.
struct Fuse(AtomicU32);

impl Timer for Fuse {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stopped(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
    }
}

/// A page that asks at random, but knows enough of its game and study to be heard.
struct Page {
    host: Host,
    rng: Rng,
    /// The last of each that it was sent.
    table: Value,
    study: Value,
}

impl Page {
    fn word(&mut self, words: &'static str) -> &'static str {
        self.rng.choice(Vec::from_iter(words.split_whitespace())).unwrap()
    }

    fn point(&mut self, place: &Value) -> String {
        let mut any = |side: &str| self.rng.u64(..place["variant"][side].as_u64().unwrap_or(3));
        format!("{}{}", char::from(b'a' + any("width") as u8), 1 + any("height"))
    }

    fn place(&mut self) -> Value {
        let mut place = place(self.word(RULES), "");
        let boards = [(3, 3, 3), (4, 3, 3), (6, 6, 5), (7, 7, 5), (15, 15, 5), (26, 3, 6)];
        let (width, height, connect) = self.rng.choice(boards).unwrap();
        let rule = if connect == 5 { place["variant"]["rule"].take() } else { json!("gomoku") };
        place["variant"] =
            json!({"rule": rule, "width": width, "height": height, "connect": connect});
        let mut taken = BTreeSet::new();
        for (field, most) in [("black", 8), ("white", 8), ("moves", 12)] {
            let count = if self.rng.bool() { 0 } else { self.rng.usize(..most) };
            let points = Vec::from_iter((0..count).map(|_| self.point(&place)));
            place[field] = points.into_iter().filter(|it| taken.insert(it.clone())).collect();
        }
        place
    }

    fn setup(&mut self) -> Value {
        let mut start = self.place();
        let mut opening = "free";
        if self.rng.u8(..3) == 0 {
            start = place("renju", "");
            opening = self.word("pro long-pro swap swap2 rif yamaguchi soosorv-8 taraguchi-10");
        }
        let clock = self.rng.bool().then(|| json!({"main": 2000, "increment": 10}));
        json!({
            "start": start, "host": self.word("human human human wintable"),
            "guest": if self.rng.u8(..4) == 0 { "human" } else { self.word(PLAYERS) },
            "host_side": self.word("black white"), "opening": opening, "clock": clock,
            "auto": self.rng.u8(..6) == 0, "coach": self.rng.u8(..3) == 0,
        })
    }

    fn deed(&mut self) -> Value {
        let asked = self.table["asked"].clone();
        let place = self.table["board"]["place"].clone();
        let mut any = |field: &str| self.rng.choice(asked[field].as_array()?).cloned();
        let action = any("actions");
        let point = any("points");
        let point = point.unwrap_or_else(|| json!(self.point(&place)));
        let step = if action.is_some() { "choose" } else { "play" };
        let other = self.word("undo undo redo resign rematch pause move-now take-back play-on");
        let is_warned = self.table["warning"].is_object();
        let step = if is_warned { self.word("take-back play-on") } else { step };
        let deed = if self.rng.u8(..4) == 0 { other } else { step };
        json!({"do": deed, "move": point, "action": action, "paused": self.rng.bool()})
    }

    fn source(&mut self) -> Value {
        let mut file = self.rng.choice(FILES).unwrap().as_bytes().to_vec();
        if self.rng.u8(..4) == 0 {
            self.damage(&mut file);
        }
        json!({
            "from": self.word("file file file collection saved place link backup study"),
            "name": self.table["bookmark"]["name"].as_str().filter(|_| self.rng.bool()).unwrap_or("north"),
            "base64": BASE64_STANDARD.encode(&file), "record": String::from_utf8_lossy(&file),
            "index": self.rng.u8(..3), "path": [0, self.rng.u8(..2), 0],
            "place": self.place(), "link": self.study["link"],
        })
    }

    fn change(&mut self) -> Value {
        let place = self.study["board"]["place"].clone();
        json!({
            "do": self.word("go go step step play play comment mark rule promote delete undo redo"),
            "to": self.word("start back forward end previous-variation next-variation"),
            "node": self.rng.u8(..14), "moves": [self.point(&place), self.point(&place)],
            "point": self.point(&place), "shape": self.word("circle square triangle cross label"),
            "text": "a ] \\ 五\n", "rule": self.word(RULES),
        })
    }

    fn request(&mut self, kind: &str) -> Value {
        let place = self.place();
        let small = self.rng.u8(..4);
        let point = self.point(&place);
        let player = self.word(PLAYERS);
        let mut request = match kind {
            "openings" => json!({"variant": place["variant"]}),
            "stop" => json!({"lane": self.word("hint engine unfold analyse review puzzle export")}),
            "forecast" | "new-game" => json!({"setup": self.setup()}),
            "resume" => json!({"bookmark": self.table["bookmark"]}),
            "act" => json!({"deed": self.deed(), "after": self.table["steps"]}),
            "rename-study" => json!({"to": self.word("north South a/b")}),
            "delete-study" => json!({"name": self.study["name"]}),
            "games" | "search" | "studies" => json!({"text": "north", "skip": small}),
            "recall" => json!({"ply": small}),
            "delete-game" => json!({"name": self.table["game"]}),
            "weights-file" => json!({"weights": {"edge": small}, "player": player}),
            "weigh" => {
                json!({"weights": {"win": self.rng.i32(-1_000_000..1_100_000), "edge": 1_000_000}})
            }
            "show" | "threats" | "win-table" => json!({"place": place}),
            "explain" | "inspect" => json!({"place": place, "player": player, "point": point}),
            "step" => {
                let (pruning, step) = (self.word("none alpha-beta full"), self.rng.u8(..));
                json!({"place": place, "iq": small, "pruning": pruning, "only": [point], "step": step})
            }
            "unfold" => json!({"place": place, "depth": small, "path": [point]}),
            "analyse" | "stored" => {
                let open = json!({"to": "open", "rule": self.word("free pro swap2 rif soosorv-8 taraguchi-10"), "fifths": null, "after": []});
                let mut request = json!({"place": place, "lines": small});
                match self.word("plain only avoid balance defend open") {
                    "plain" => {}
                    "open" => request["aim"] = open,
                    list @ ("only" | "avoid") => request[list] = json!([point]),
                    to => request["aim"] = json!({"to": to}),
                }
                request
            }
            "solve" => json!({"place": place, "by": self.word("fours threats exact")}),
            "open" => json!({"source": self.source()}),
            "study" => json!({"change": self.change()}),
            // Drawing pixels is too slow in an unoptimised build.
            "export" => json!({"format": self.word("sgf psq lib txt svg")}),
            "try-again" => {
                if small > 0 {
                    self.review_a_short_game();
                }
                json!({"number": self.rng.u8(..5), "move": self.word("a1 a2 b1 c2 pass h8")})
            }
            "puzzle" => {
                let grade = self.rng.choice([None, Some("beginner"), Some("master")]).unwrap();
                json!({"filter": {"rule": null, "grade": grade, "own": small == 0, "goals": self.word("both wins defences")}, "puzzle": null})
            }
            "lesson" => json!({"name": self.word("five race 22 swap2 0"), "position": small}),
            "lesson-answer" => {
                if small > 0 {
                    self.exchange(r#"{"type": "lesson", "name": "race"}"#);
                }
                json!({"answer": self.rng.choice([None, Some("2"), Some("d7"), Some("e4"), Some("f7")])})
            }
            "review-collection" => json!({"player": self.rng.choice([None, Some("north")])}),
            "drill" => json!({"side": self.word("black white")}),
            "drill-step" => {
                if small > 0 {
                    self.exchange(r#"{"type": "study", "change": {"do": "step", "to": "start"}}"#);
                    self.exchange(r#"{"type": "drill"}"#);
                }
                json!({"step": {"do": self.word("play play show next-line"), "point": point}})
            }
            "puzzle-move" => json!({"point": point}),
            _ => json!({}),
        };
        if self.rng.u8(..4) == 0 {
            self.spoil(&mut request);
        }
        request["type"] = json!(kind);
        request
    }

    /// A review under a [`Fuse`] seldom gets as far as to judge a move.
    fn review_a_short_game(&mut self) {
        let source = json!({"from": "place", "place": place("tictactoe", "b2 b3 a1")});
        self.study = self.host.ask(json!({"type": "open", "source": source}), "study");
        self.host.handle(Input::Message(r#"{"type": "review"}"#));
        self.host.run_jobs_under(&Fuse(10_000.into()));
    }

    /// Puts an absurd value somewhere inside.
    fn spoil(&mut self, value: &mut Value) {
        let numbers = json!([0, 1, 26, 27, -1, 0.5, i32::MAX, u32::MAX, u64::MAX]);
        let words = json!(["", "pass", "a1", "z26", "a0", "n=255", "engine:0", "white", null, []]);
        let odd = self.rng.choice(list(if value.is_number() { &numbers } else { &words }));
        let parts = match value {
            Value::Object(fields) => Vec::from_iter(fields.values_mut()),
            Value::Array(items) => Vec::from_iter(items),
            _ => return *value = odd.unwrap().clone(),
        };
        if let Some(part) = self.rng.choice(parts) {
            self.spoil(part);
        }
    }

    fn damage(&mut self, bytes: &mut Vec<u8>) {
        let at = self.rng.usize(..bytes.len());
        match self.rng.u8(..4) {
            0 => bytes[at] = self.rng.u8(..),
            1 => bytes[at] = self.rng.alphanumeric() as u8,
            2 => bytes.insert(at, bytes[at]),
            _ => _ = bytes.remove(at),
        }
    }

    /// Sends a text, lets all jobs run, and gives its one last reply.
    fn exchange(&mut self, text: &str) -> Value {
        let mut events = self.host.handle(Input::Message(text));
        events.extend(self.host.run_jobs_under(&Fuse(self.rng.u32(..12).into())));
        events.retain(|event| event["more"] != true);
        for event in &events {
            self.keep(event);
        }
        events.retain(|event| !is_news(event));
        assert!(events.len() <= 1, "{text} got {events:?}");
        events.pop().unwrap_or_default()
    }

    fn keep(&mut self, event: &Value) {
        match event["type"].as_str().unwrap() {
            "table" => self.table = event["table"].clone(),
            "study" => self.study = event["study"].clone(),
            _ => {}
        }
        // The table pauses a game if its referee refuses the computer's move.
        let has_person = self.table["setup"]["host"] == "human";
        assert!(!(has_person && self.table["paused"] == true), "{event}");
    }

    /// What the page keeps must bring a new session to the same board, and a refusal changes nothing.
    fn check(&mut self, request: &Value, reply: &Value, home: &Home) {
        let table = &reply["table"];
        let study = &reply["study"];
        if table.is_object() {
            let mut resume = json!({"type": "resume", "bookmark": table["bookmark"]});
            resume["bookmark"]["name"].take();
            resume["bookmark"]["game"].take();
            assert_eq!(Host::at(home).ask(resume, "table")["board"], table["board"], "{request}");
        } else if study["backup"].is_string() {
            let source =
                json!({"from": "backup", "record": study["backup"], "path": study["path"]});
            let again = Host::at(home).ask(json!({"type": "open", "source": source}), "study");
            assert_eq!(again["board"], study["board"], "{request}");
        } else if reply["type"] == "choice" {
            let mut place = request["place"].clone();
            place["moves"].as_array_mut().unwrap().push(reply["choice"]["best"].clone());
            let board = Host::at(home).ask(json!({"type": "show", "place": place}), "board");
            assert!(board["end"]["foul"].is_null(), "{request} got {reply}");
        } else if reply["type"] == "refused" {
            let before = self.study.clone();
            let stay = json!({"do": "play", "moves": []});
            self.exchange(&json!({"id": 0, "type": "study", "change": stay}).to_string());
            for field in ["board", "tree", "marks", "node", "can_undo"] {
                assert_eq!(self.study[field], before[field], "{request}");
            }
        }
    }
}

/// `NARABE_FUZZ=100` runs that many sessions.
#[test]
fn in_any_order_each_request_gets_one_reply_and_leaves_the_session_sound() {
    let sessions = std::env::var("NARABE_FUZZ").map_or(6, |count| count.parse().unwrap());
    let mut unserved = BTreeSet::from_iter(KINDS.split_whitespace());
    for seed in 0..sessions {
        println!("seed {seed}");
        let home = Home::default();
        let rng = Rng::with_seed(seed);
        let mut host = Host::at(&home);
        let study = host.ask(json!({"type": "study", "change": {"do": "promote"}}), "study");
        let mut page = Page { host, rng, table: Value::Null, study };
        for _ in 0..400 {
            let kinds = if page.rng.bool() { KINDS } else { "act act study study open" };
            let kind = page.word(kinds);
            let id = page.rng.choice([0, 7, u64::MAX]).unwrap();
            let mut request = page.request(kind);
            request["id"] = json!(id);
            let mut text = request.to_string().into_bytes();
            if page.rng.u8(..10) == 0 {
                page.damage(&mut text);
                page.exchange(&String::from_utf8_lossy(&text));
                continue;
            }
            let reply = page.exchange(&request.to_string());
            assert_eq!(reply["id"], id, "{request}");
            page.check(&request, &reply, &home);
            if reply["type"] != "refused" {
                unserved.remove(kind);
            }
            if page.host.has_alarm() && page.rng.bool() {
                page.host.wake().iter().for_each(|event| page.keep(event));
            }
        }
    }
    assert!(unserved.is_empty(), "never served: {unserved:?}");
}
