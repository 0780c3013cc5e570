use narabe_session::{Backup, Course, MemoryStorage, Storage};
use narabe_study::puzzles::lines::Kind;
use serde_json::{Value, json};

use crate::host::{Home, Host, list};

fn open(host: &mut Host, name: &str, position: Option<usize>) -> Value {
    host.ask(json!({"type": "lesson", "name": name, "position": position}), "lesson")
}

fn answer(host: &mut Host, answer: Option<&str>) -> Value {
    host.ask(json!({"type": "lesson-answer", "answer": answer}), "lesson")
}

#[test]
fn a_lesson_punishes_a_slip_and_keeps_the_best_of_each_position_for_every_tab() {
    let home = Home::default();
    let mut host = Host::at(&home);
    let mut other = host.other_tab();
    assert_eq!(other.ask(json!({"type": "lessons"}), "lessons")["all"][1]["stars"], 0);
    host.refusal(json!({"type": "lesson-answer", "answer": "h6"}));
    host.refusal(json!({"type": "lesson", "name": "block", "position": 0}));
    host.refusal(json!({"type": "lesson", "name": "99"}));

    assert_eq!(open(&mut host, "Stop the four", None)["position"], 1);
    let wrong = answer(&mut host, Some("a1"));
    assert_eq!(wrong["refutation"]["place"]["moves"], json!(["a1", "h6"]));
    assert_eq!(wrong["refutation"]["end"]["winner"], "white");
    assert_eq!(wrong["board"]["place"]["moves"], json!([]));
    assert_eq!(answer(&mut host, Some("h6"))["next_position"], 2);
    host.refusal(json!({"type": "lesson-answer", "answer": "a1"}));

    assert_eq!(open(&mut other, "2", None)["position"], 2);
    assert_eq!(answer(&mut other, None)["hint"], "c4");
    answer(&mut other, Some("c4"));
    open(&mut host, "block", None);
    let last = answer(&mut host, Some("f5"));
    assert_eq!(
        [&last["listed"]["stars"], &last["next_position"], &last["next_lesson"]],
        [&json!(2), &Value::Null, &json!("win-first")]
    );

    for (position, point) in [(1, "h6"), (2, "c4")] {
        open(&mut host, "block", Some(position));
        answer(&mut host, Some(point));
    }
    let lessons = Host::at(&home).ask(json!({"type": "lessons"}), "lessons");
    assert_eq!([&lessons["all"][1]["stars"], &lessons["due"]], [3, 0]);
    assert!(list(&lessons["all"]).len() >= 25);
}

#[test]
fn a_full_disk_is_told_of_and_the_lesson_goes_on() {
    let home = Home::default();
    let mut host = Host::at(&home);
    open(&mut host, "five", None);
    home.set_full(true);
    assert!(answer(&mut host, Some("c6"))["trouble"].is_object());
    assert_eq!(open(&mut host, "five", None)["position"], 2);
}

#[test]
fn progress_survives_damage_and_a_backup_and_a_later_format_is_left_alone() {
    let with = |text: &str| {
        let storage = std::sync::Arc::new(MemoryStorage::default());
        storage.append_journal(Kind::LESSONS, text).unwrap();
        storage
    };
    let old = with("narabe lessons 1\nfive 2 0\nfive two\nlater-lesson 1 0\nfive 9 0\n");
    let course = Course::new(old.clone());
    assert_eq!(course.standing(0).solved, [false, true, false, false]);
    assert!(course.trouble().unwrap().to_string().contains("line 3"));

    let new = with("");
    Backup::of(&*old).unwrap().0.restore(&*new).unwrap();
    assert_eq!(Course::new(new).standing(0), course.standing(0));

    let text = "narabe lessons 2\nfive 1 0\n";
    let later = with(text);
    let mut course = Course::new(later.clone());
    course.open(0, None).unwrap();
    course.answer("c6").unwrap();
    assert!(course.trouble().unwrap().to_string().contains("format 2"));
    assert_eq!(later.read_journal(Kind::LESSONS).unwrap().text, text);
}
