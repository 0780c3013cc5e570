use narabe_classic::experience::RuleOfThumb::{self, *};
use narabe_classic::experience::{Weights, think};

use super::*;

fn changes(text: &str) -> Vec<(RuleOfThumb, i32)> {
    Weights::from_toml(text).unwrap().changes().collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in [
        "edge = -1000\nopen_three = 9\n",
        "\u{feff}# mine\r\n\r\nversion = 1\r\nedge = -1_000  # softer\r\nopen_three = +9",
        "OPEN-THREE=9\rEdge\t=\t-1000\r",
        "edge\u{a0}=\u{a0}−1000\nopen_three　＝　９",
        "edge = -1000.0\n\"open three\" = \"9\"",
    ] {
        assert_eq!(changes(text), [(Edge, -1000), (OpenThree, 9)], "{text:?}");
    }
    assert_eq!(changes(""), []);
}

#[test]
fn an_error_names_the_line_and_the_key() {
    for (text, start) in [
        ("\n\nopen_tree = 9", "line 3: \"open_tree\" is not a weight: use edge, enemy_near,"),
        ("edge = 1\r\nwin = 1.5", "line 2: win takes a whole number from -1000000 to 1000000"),
        ("win = 1000001", "line 1: win takes a whole number"),
        ("win = -9223372036854775808", "line 1: win takes a whole number"),
        ("win = 99999999999999999999999", "line 1: win takes a whole number"),
        ("win = nan", "line 1: win takes a whole number"),
        ("win = [1]", "line 1: win takes a whole number"),
        ("win = 1\nWIN = 2", "line 2: win is given twice"),
        ("win = 1\nwin = 2", "line 2: \"win = 2\" is not a line like open_three = 7: duplicate"),
        ("edge = 1\nwin: 2", "line 2: \"win: 2\" is not a line like"),
        ("win =", "line 1: \"win =\" is not a line like"),
        ("new_rule = 1\nversion = 2", "line 2: version \"2\" is unknown"),
        ("\"\\u001b[2J\" = 1", "line 1: \"\\u{1b}[2J\" is not a weight"),
        (&"#".repeat(70_000), "a weights file takes 64 KB at most"),
        (&format!("win = {}", "[".repeat(60_000)), "line 1: "),
    ] {
        let message = Weights::from_toml(text).unwrap_err().to_string();
        assert!(message.starts_with(start) && !message.contains(char::is_control), "{message}");
    }
}

#[test]
fn weights_survive_being_written_and_read() {
    let weights = Weights::from_toml("open_three = 9\nfour_four = -3").unwrap();
    for level in Level::all() {
        let again = Weights::from_toml(&weights.to_toml(level)).unwrap();
        assert_eq!(again, weights, "a file saved at {level:?} sets no other weight");
    }
    let json = serde_json::to_string(&weights).unwrap();
    assert_eq!(json, r#"{"open_three":9,"four_four":-3}"#);
    assert_eq!(serde_json::from_str::<Weights>(&json).unwrap(), weights);
    for bad in [r#"{"win":1000001}"#, r#"{"wim":1}"#] {
        assert!(serde_json::from_str::<Weights>(bad).is_err());
    }
}

#[test]
fn a_changed_weight_changes_the_move_at_every_level() {
    let weights = Weights::from_toml("edge = 50").unwrap();
    for number in 1..=3 {
        let report = think(&Position::new(Variant::GOMOKU), level(number), &weights, &never);
        assert_eq!(report.score, 100);
    }
}

#[test]
fn the_largest_weights_overflow_nothing() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..40 {
        let mut weights = Weights::default();
        for &rule in RuleOfThumb::ALL {
            weights.set(rule, i64::from(Weights::LIMIT) * [-1, 1][rng.usize(0..2)]).unwrap();
        }
        let variant = any_variant(&mut rng, 12);
        let report = think(&any_position(&mut rng, variant, 50), level(3), &weights, &never);
        let chosen = report.cells.iter().find(|cell| Some(cell.point) == report.best);
        assert_eq!(chosen.unwrap().total(), report.score);
    }
}
