use serde_json::{Value, json};

use crate::host::{Home, Host};

#[test]
fn a_losing_move_is_punished_in_the_words_that_the_page_knows() {
    for (goals, was) in [(Value::Null, "wrong"), (json!("wins"), "punished")] {
        let mut host = Host::at(&Home::default());
        let filter = json!({"rule": null, "grade": null, "own": false, "goals": goals});
        host.ask(json!({"type": "puzzle", "filter": filter, "puzzle": null}), "training");
        let training = host.ask(json!({"type": "puzzle-move", "point": "a1"}), "training");
        assert_eq!(training["puzzle"]["feedback"]["was"], was);
        assert_eq!(training["puzzle"]["said"]["key"], "puzzle.punished");
    }
}
