//! Studies that last. A new `Host::at` is a program that was killed and started again.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;
use narabe_records::{Format, ReadOptions, read, write};
use narabe_session::messages::Input;
use narabe_session::{Backup, StudyStorage, StudyWrite};
use serde_json::{Value, json};

use crate::host::{Home, Host, list, place};
use crate::study::{change, file};

fn named_file(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    let source = json!({"from": "file", "name": name, "base64": BASE64_STANDARD.encode(bytes)});
    json!({"type": "open", "source": source})
}

fn open(host: &mut Host, source: Value) -> Value {
    host.ask(json!({"type": "open", "source": source}), "study")
}

fn reopen(host: &mut Host, name: &str) -> Value {
    open(host, json!({"from": "study", "name": name}))
}

#[track_caller]
fn make(host: &mut Host, what: Value) -> Value {
    host.ask(change(what), "study")
}

fn play(moves: &str) -> Value {
    json!({"do": "play", "moves": Vec::from_iter(moves.split(' '))})
}

fn comment(text: &str) -> Value {
    json!({"do": "comment", "text": text})
}

fn ticketed(what: Value, number: u64, node: &Value) -> Value {
    json!({"type": "study", "change": what, "ticket": {"number": number, "node": node}})
}

fn names(host: &mut Host) -> Vec<String> {
    let studies = host.ask(json!({"type": "studies", "text": "", "skip": 0}), "studies");
    list(&studies["studies"]).iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn exported(host: &mut Host, format: &str) -> Vec<u8> {
    let download = host.ask(json!({"type": "export", "format": format}), "download");
    BASE64_STANDARD.decode(download["base64"].as_str().unwrap()).unwrap()
}

fn sgf(host: &mut Host) -> String {
    String::from_utf8(exported(host, "sgf")).unwrap()
}

/// Large enough to be saved by its log. It has nodes that plain SGF would merge, split or drop.
fn library() -> String {
    let lines = ";B[hh](;W[ig];C[note];B[gg])(;AB[aa]W[gi];NA[swap];B[ab])(;W[hg](;B[ii])(;B[jj]))";
    format!("(;GM[4]GC[{}]{lines})", "x".repeat(70_000))
}

fn as_format(text: &str, format: Format) -> Vec<u8> {
    let record = read(text.as_bytes(), &ReadOptions::default()).unwrap().into_first().unwrap();
    write([&record], format).unwrap().bytes
}

#[test]
fn every_change_is_undone_redone_and_there_after_a_kill() {
    let small = "(;GM[4]RU[Soosyrv-8]RE[W+R];B[hh];W[ig];B[gg])".to_owned();
    for (seed, text) in [(1, small), (2, library()), (3, library())] {
        let mut rng = Rng::with_seed(seed);
        let home = Home::default();
        let mut host = Host::at(&home);
        host.ask(named_file("a.sgf", &text), "study");
        let whole = |host: &mut Host| make(host, json!({"do": "play", "moves": []}));
        let mut stages = vec![whole(&mut host)["backup"].take()];
        for _ in 0..60 {
            let point = format!("{}{}", rng.char('f'..='j'), rng.u8(6..=10));
            let choices = [
                play(&point),
                play(&point),
                comment(rng.choice(["", "a ] 五\nb", "c"]).unwrap()),
                json!({"do": "mark", "point": point, "shape": "label"}),
                json!({"do": "rule", "rule": rng.choice(["renju", "standard"])}),
                json!({"do": "promote"}),
                json!({"do": rng.choice(["delete", "undo", "redo"])}),
            ];
            let view = whole(&mut host);
            make(
                &mut host,
                json!({"do": "go", "node": rng.choice(list(&view["tree"])).unwrap()["node"]}),
            );
            let what = rng.choice(choices).unwrap();
            host.replies(change(what.clone()));
            let view = whole(&mut host);
            let depth = view["undos"].as_u64().unwrap() as usize;
            if ["undo", "redo"].contains(&what["do"].as_str().unwrap()) {
                assert!(view["backup"] == stages[depth], "{what}");
            } else if view["redos"] == 0 && view["backup"] != stages[stages.len() - 1]
                || depth == stages.len()
            {
                stages.truncate(depth);
                stages.push(view["backup"].clone());
            }
            assert!(
                reopen(&mut Host::at(&home), "a")["backup"] == view["backup"],
                "{seed}: {what}"
            );
            if rng.u8(..12) == 0 && host.has_alarm() {
                host.wake();
            }
        }
        let depth = whole(&mut host)["undos"].as_u64().unwrap() as usize;
        assert!(depth > 15);
        for stage in stages[..depth].iter().rev() {
            assert!(make(&mut host, json!({"do": "undo"}))["backup"] == *stage);
        }
        for stage in &stages[1..=depth] {
            assert!(make(&mut host, json!({"do": "redo"}))["backup"] == *stage);
        }
        assert!(reopen(&mut Host::at(&home), "a")["backup"] == stages[depth]);
    }
}

#[test]
fn undo_takes_back_one_change_and_a_comment_or_a_review_is_one() {
    let mut host = Host::at(&Home::default());
    open(&mut host, json!({"from": "place", "place": place("tictactoe", "b2 b3 a1 c3 a3 a2")}));
    make(&mut host, play("c1"));
    let plain = sgf(&mut host);
    for text in ["w", "wo", "won"] {
        make(&mut host, comment(text));
    }
    let commented = sgf(&mut host);
    host.ask(json!({"type": "review"}), "review");
    assert_eq!(host.ask(json!({"type": "annotate"}), "study")["undos"], 3);
    make(&mut host, json!({"do": "undo"}));
    assert_eq!(sgf(&mut host), commented);
    assert_eq!(make(&mut host, json!({"do": "undo"}))["board"]["last"], "c1");
    assert_eq!(sgf(&mut host), plain);
    assert_eq!(make(&mut host, json!({"do": "undo"}))["board"]["last"], "a2");
}

#[test]
fn a_record_becomes_a_study_at_its_first_change_and_outlives_the_next_one_opened() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let link = json!({"from": "link", "link": "moves=h8,i9"});
    assert_eq!(open(&mut host, link.clone())["is_kept"], false);
    make(&mut host, json!({"do": "step", "to": "back"}));
    assert_eq!(make(&mut host, play("i9"))["is_kept"], false);
    assert_eq!(make(&mut host, comment("first"))["name"], "1970-01-01");
    open(&mut host, link.clone());
    assert_eq!(make(&mut host, comment("second"))["name"], "1970-01-01 (2)");
    assert_eq!(reopen(&mut Host::at(&home), "1970-01-01")["comment"], "first");

    // A page without tickets goes back to what it had open, as it always could.
    assert_eq!(open(&mut host, link)["can_undo"], true);
    assert_eq!(host.refusal(ticketed(json!({"do": "undo"}), 1, &json!(2)))["cause"], "missing");
    assert_eq!(make(&mut host, json!({"do": "undo"}))["comment"], "second");
}

#[test]
fn a_large_study_is_not_written_whole_until_it_is_left_alone() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let node = host.ask(named_file("big.sgf", library()), "study")["node"].take();
    home.written.store(0, Relaxed);
    for length in 1..=20 {
        let view = host.ask(ticketed(comment(&"k".repeat(length)), 1, &node), "study");
        assert_eq!(view["backup"], Value::Null);
    }
    assert!(home.written.load(Relaxed) < 5000);
    let stored = || home.read("big").unwrap().unwrap();
    assert_eq!(stored().log.lines().count(), 21);

    // A line that a kill has cut short costs that change alone, and the study goes on.
    let other = Home::default();
    let cut = &stored().log[..stored().log.len() - 9];
    let put = |write, stamp| other.write("big", write, stamp, Duration::ZERO).unwrap();
    let text = String::from_utf8(stored().sgf).unwrap();
    put(StudyWrite::Append(cut), put(StudyWrite::Whole(&text), None));
    let mut after_kill = Host::at(&other);
    assert_eq!(reopen(&mut after_kill, "big")["comment"], "k".repeat(19));
    make(&mut after_kill, comment("on"));
    assert_eq!(reopen(&mut Host::at(&other), "big")["comment"], "on");

    host.wake();
    assert!(stored().log.is_empty() && !host.has_alarm());
    let record = read(&stored().sgf, &ReadOptions::default()).unwrap().into_first().unwrap();
    assert_eq!(record.notes(record.end()).comment, "k".repeat(20));
}

#[test]
fn studies_are_listed_renamed_and_deleted_and_a_file_opened_twice_is_one() {
    let home = Home::default();
    let mut host = Host::at(&home);
    for _ in 0..2 {
        host.ask(named_file("Kagetsu.sgf", "h8 h9 i9"), "study");
    }
    assert_eq!(names(&mut host), ["Kagetsu"]);
    make(&mut host, comment("mine"));
    assert_eq!(host.ask(named_file("Kagetsu.sgf", "h8 h9 i9"), "study")["comment"], "");
    assert_eq!(names(&mut host), ["Kagetsu", "Kagetsu (2)"]);

    for bad in ["kagetsu", " \n", &"x".repeat(57)] {
        assert_eq!(
            host.refusal(json!({"type": "rename-study", "to": bad}))["cause"],
            "not-allowed"
        );
    }
    let rename = json!({"type": "rename-study", "name": "Kagetsu", "to": " 花月:  a/b "});
    assert_eq!(host.replies(rename)[0]["type"], "done");
    host.replies(json!({"type": "delete-study", "name": "Kagetsu (2)"}));
    assert_eq!(names(&mut Host::at(&home)), ["花月: a/b"]);
    assert_eq!(make(&mut host, json!({"do": "step", "to": "end"}))["node"], 0);
    assert_eq!(reopen(&mut host, "花月: a/b")["undos"], 1);
}

#[test]
fn two_tabs_share_a_study_and_no_comment_lands_on_another_move() {
    let home = Home::default();
    let mut one = Host::at(&home);
    let mut two = one.other_tab();
    one.ask(named_file("a.sgf", "h8 i9 j10"), "study");
    let node = reopen(&mut two, "a")["node"].take();
    make(&mut one, comment("one"));
    assert_eq!(two.handle(Input::Alarm)[0]["study"]["comment"], "one");
    for (seen, text) in [("", "t"), ("t", "two")] {
        make(&mut two, json!({"do": "comment", "text": text, "seen": seen}));
    }
    assert_eq!(one.handle(Input::Alarm)[0]["study"]["comment"], "one\ntwo");

    make(&mut one, json!({"do": "delete"}));
    assert_eq!(two.refusal(ticketed(comment("late"), 1, &node))["cause"], "stale");
    assert_eq!(two.refusal(ticketed(comment("later"), 2, &Value::Null))["cause"], "stale");
    two.refusal(ticketed(play("h8"), 3, &json!(2)));
    assert_eq!(two.refusal(ticketed(comment("of h8"), 4, &Value::Null))["cause"], "stale");
    assert!(!sgf(&mut two).contains("C["));
}

#[test]
fn two_programs_that_edit_one_study_both_keep_their_work() {
    for text in ["h8 i9".to_owned(), library()] {
        let home = Home::default();
        let [mut one, mut two] = [Host::at(&home), Host::at(&home)];
        one.ask(named_file("a.sgf", text), "study");
        reopen(&mut two, "a");
        make(&mut one, comment("one"));
        assert_eq!(make(&mut two, comment("two"))["name"], "a (2)");
        assert_eq!(reopen(&mut two, "a")["comment"], "one");
        assert_eq!(reopen(&mut one, "a (2)")["comment"], "two");
    }
}

#[test]
fn a_change_whose_reply_was_lost_is_known_after_a_kill() {
    for text in ["h8 i9".to_owned(), library()] {
        let home = Home::default();
        let mut host = Host::at(&home);
        let shown = host.ask(named_file("a.sgf", text), "study");
        host.ask(ticketed(play("o1"), 41, &shown["node"]), "study");
        let source =
            json!({"from": "study", "name": "a", "trail": shown["trail"], "pending": [41, 42]});
        let again = open(&mut Host::at(&home), source);
        assert_eq!((&again["done"], &again["board"]["last"]), (&json!(41), &json!("o1")));
    }
}

#[test]
fn a_full_disk_is_told_of_and_loses_nothing() {
    for text in ["h8 i9".to_owned(), library()] {
        let home = Home::default();
        let mut host = Host::at(&home);
        let node = host.ask(named_file("a.sgf", text), "study")["node"].take();
        home.set_full(true);
        let view = host.ask(ticketed(comment("kept"), 1, &node), "study");
        assert_eq!(view["trouble"]["text"], "cannot save");
        assert!(host.wake().is_empty());
        home.set_full(false);

        // Had the program been killed, the page's copy would become a study of its own.
        let source = json!({"from": "study", "name": "a", "copy": view["backup"]});
        let mut restarted = Host::at(&home);
        assert_eq!(open(&mut restarted, source.clone())["name"], "a (2)");
        assert!(sgf(&mut restarted).contains("C[kept]"));

        assert_eq!(host.wake()[0]["study"]["trouble"], Value::Null);
        let again = open(&mut Host::at(&home), source);
        assert_eq!((&again["name"], &again["comment"]), (&json!("a"), &json!("kept")));
    }
}

#[test]
fn the_first_format_stays_readable() {
    let text = "(;GM[4]FF[4]CA[UTF-8]NU[1]NQ[renju]NI[0 h8]SZ[15]\n;B[hh];W[hg])\n";
    let log = r#"narabe study 1 0a1a98fdbfac2c66
{"ticket":81,"trail":"h8 i9/1","steps":[{"do":"add","at":[0,1],"turn":"white i9"}]}
{"ticket":null,"trail":"h8 i9","steps":[{"do":"rank","at":[0,1],"rank":0},{"do":"remove","at":[0,1]},{"do":"rule","rule":"omok","is_named":true},{"do":"notes","at":[0,0],"sgf":"(;GM[4]SZ[15]C[a])"}]}
"#;
    let home = Home::default();
    let put = |write, stamp| home.write("a", write, stamp, Duration::ZERO).unwrap();
    let stamp = put(StudyWrite::Whole(text), None);
    let view = reopen(&mut Host::at(&home), "a");
    assert_eq!([&view["trail"], &view["board"]["game"]], ["h8", "renju"]);
    assert_eq!(view["rule_is_named"], false);
    put(StudyWrite::Append(log), stamp);
    let whole = "(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[Omok]\n;B[hh];W[ig]C[a])\n";
    assert_eq!(reopen(&mut Host::at(&home), "a")["backup"], whole);
}

#[test]
fn a_damaged_or_later_study_is_refused_and_left_as_it_is() {
    let home = Home::default();
    for (name, text, cause) in [("a", "(;GM[4]NU[2];B[hh])", "format"), ("b", "(;B[", "cannot use")]
    {
        home.write(name, StudyWrite::Whole(text), None, Duration::ZERO).unwrap();
        let source = json!({"from": "study", "name": name});
        let refusal = Host::at(&home).refusal(json!({"type": "open", "source": source}));
        assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
        assert_eq!(home.read(name).unwrap().unwrap().sgf, text.as_bytes());
    }
}

#[test]
fn a_backup_carries_studies_with_their_logs_and_an_earlier_pages_study() {
    let [here, there] = [Home::default(), Home::default()];
    let mut host = Host::at(&here);
    host.ask(named_file("a.sgf", library()), "study");
    make(&mut host, comment("in the log"));
    Host::at(&there).ask(named_file("a.sgf", "c3"), "study");
    let page = json!({"study": r#"{"record": "(;GM[4]PB[North];B[hh]C[old])", "path": [0]}"#});
    let text = host.ask(json!({"type": "backup", "page": page}), "text");
    let restore = |home: &Home| {
        Backup::read(text.as_str().unwrap().as_bytes()).unwrap().restore(&**home).unwrap().studies
    };
    assert_eq!([restore(&there), restore(&there), restore(&here)], [2, 0, 1]);
    let mut host = Host::at(&there);
    assert_eq!(reopen(&mut host, "a")["board"]["last"], "c3");
    assert_eq!(reopen(&mut host, "a (2)")["comment"], "in the log");
    assert_eq!(reopen(&mut host, "North – ?")["comment"], "old");
}

#[test]
fn a_position_database_is_kept_whole() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let text = "(;GM[4]RU[Renju];B[hh](;W[hg];B[jf])(;W[ig];B[jj];W[aa]C[deep]))";
    assert_eq!(host.ask(named_file("d.db", as_format(text, Format::Db)), "study")["node"], 0);
    let mut restarted = Host::at(&home);
    reopen(&mut restarted, "d");
    assert!(sgf(&mut restarted).contains("deep"));
}

#[test]
fn each_kind_of_record_opens_where_its_reader_starts() {
    let mut host = Host::at(&Home::default());
    let mut trail = |request| host.ask(request, "study")["trail"].take();
    let lib = |text| named_file("a.lib", as_format(text, Format::Lib));
    assert_eq!(trail(lib("(;GM[4];B[hh](;W[ig])(;W[hg]NP[1];B[aa]))")), "h8 h9/1");
    assert_eq!(trail(lib("(;GM[4];B[hh](;W[ig])(;W[hg]))")), "");
    assert_eq!(trail(lib("(;GM[4];B[hh];W[ig])")), "h8 i9");
    assert_eq!(trail(file("(;GM[4]AB[aa][ba]AW[cc];W[hh];B[ig])")), "");
    assert_eq!(trail(file("(;GM[4]PB[North]AB[aa][ba]AW[cc];W[hh];B[ig])")), "");
    assert_eq!(trail(file("(;GM[4]PB[North]RE[B+R]AB[aa][ba]AW[cc];W[hh];B[ig])")), "h8 i9");
    assert_eq!(trail(file("(;GM[4];B[hh](;W[ig])(;W[hg]))")), "h8 i9");
}

#[test]
fn exploring_from_the_end_of_a_resigned_game_leaves_the_game_as_it_was() {
    for ending in ["", ";NS[resign]"] {
        let mut host = Host::at(&Home::default());
        let before = host.ask(file(&format!("(;GM[4]RE[W+R];B[hh];W[ig]{ending})")), "study");
        let after = make(&mut host, play("a1 a2"));
        assert_eq!(after["trail"], "h8 i9 a1/1 a2");
        assert_eq!(after["main_line"], before["main_line"]);
        let saved = read(&exported(&mut host, "sgf"), &ReadOptions::default()).unwrap();
        assert_eq!(saved.into_first().unwrap().game().unwrap().moves().len(), 2);
    }
}

#[test]
fn a_link_with_no_known_field_is_refused_and_a_cut_comment_shows_it() {
    let mut host = Host::at(&Home::default());
    host.ask(file("h8"), "study");
    for link in ["", "pos=h8", "moves", "utm_source=x"] {
        let refusal =
            host.refusal(json!({"type": "open", "source": {"from": "link", "link": link}}));
        assert_eq!(refusal["cause"], "unreadable");
    }
    let view = make(&mut host, comment(&"五".repeat(141)));
    assert_eq!(view["tree"][1]["comment"], "五".repeat(140) + "…");
}

#[test]
fn a_gif_can_end_at_the_current_node_and_any_place_can_be_drawn() {
    let mut host = Host::at(&Home::default());
    let source = |moves| json!({"from": "place", "place": place("tictactoe", moves)});
    open(&mut host, source("b2"));
    let [short, diagram] = ["gif", "svg"].map(|format| exported(&mut host, format));
    open(&mut host, source("b2 a1"));
    let request = json!({"type": "export", "format": "svg", "place": place("tictactoe", "b2")});
    assert_eq!(host.ask(request, "download")["base64"], BASE64_STANDARD.encode(diagram));
    make(&mut host, json!({"do": "step", "to": "back"}));
    assert!(exported(&mut host, "gif-to-here") == short);
}
