use serde_json::json;

use super::*;

#[test]
fn the_json_has_the_board_the_moves_the_turn_and_the_result() {
    let shown = User::new().json("show --size 20x10 --moves H8,i9,h9");
    let fields = ["games", "width", "height", "moves", "to_move", "result", "forbidden"];
    let values = Value::from_iter(fields.map(|field| shown[field].clone()));
    assert_eq!(values, json!([1, 20, 10, ["h8", "i9", "h9"], "white", null, []]));
}

#[test]
fn the_opening_is_named_in_any_orientation() {
    let user = User::new();
    let kagetsu = json!({ "code": "D4", "name": "Kagetsu" });
    for command in ["show", "analyze --nodes 100"] {
        let line = format!("{command} --game renju --moves h8,g8,g7,a1");
        assert_eq!(user.json(&line)["opening"], kagetsu);
        assert_says(&user.run(&line, "").0, &["opening: D4 Kagetsu\n"]);
        assert_eq!(user.json(&format!("{command} --moves h8,h9,h12"))["opening"], Value::Null);
    }
    let played = user.run("play --opponent human", "h8\nh9\ni9\n").0;
    assert_eq!(played.matches("opening: D4 Kagetsu\n").count(), 1, "{played}");
}

#[test]
fn a_winning_row_is_in_brackets() {
    let shown = User::new().run("show --game tictactoe --moves a1,b1,a2,b2,a3", "").0;
    assert_says(&shown, &[" 3 [O] .  .\n 2 [O] X  .\n 1 [O] X  .\n", "black wins with a1 a2 a3"]);
}

#[test]
fn a_renju_foul_is_listed_and_loses_if_it_is_played() {
    let user = User::new();
    let line = "show --game renju --black f8,g8,h6,h7 --to-move black";
    assert_eq!(user.json(line)["forbidden"], json!(["h8"]));
    assert_eq!(user.json(&format!("{line} --moves h8"))["result"], "white");
}

#[test]
fn a_side_is_not_named_by_a_mark_that_depends_on_the_board() {
    for line in ["show --black h8 --to-move x", "play --color O"] {
        let done = User::new().command(line).assert().failure();
        assert_says(&String::from_utf8_lossy(&done.get_output().stderr), &["black or white"]);
    }
}

#[test]
fn the_json_of_a_record_has_every_field_and_no_control() {
    let sgf = "(;PB[a\u{9b}]RE[0]C[\u{1b}x](;B[hh])(;N[y];B[ig]))";
    let printed = User::new().run("show - --move 0 --json", sgf).0;
    assert!(!printed.trim_end().contains(char::is_control), "{printed}");
    let record = json!({
        "format": "sgf", "game_number": 1, "broken_games": [], "rule_is_named": false,
        "black": "a\u{9b}", "white": null, "result": "draw", "variations": 1,
        "comment": "\u{1b}x", "next": ["h8", "i9"],
    });
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["record"], record);
    assert_eq!(User::new().json("show").get("record"), None);
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_that_does_not_fit_in_memory_is_refused_in_one_line() {
    let user = User::new();
    let path = user.home.path().join("wide.lib");
    let mut library = b"\xffRenLib\xff\x03\x04".to_vec();
    library.resize(20, 0xff);
    let show = |library: &[u8]| {
        std::fs::write(&path, library).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", "ulimit -v 120000; exec \"$0\" show \"$1\""]);
        command.arg(env!("CARGO_BIN_EXE_narabe")).arg(&path).assert()
    };
    // h8, as a leaf that has a sibling.
    library.extend([0x78, 0xc0]);
    show(&library).success();
    library.extend([0x78, 0xc0].repeat(6_000_000));
    let refused = show(&library).code(1);
    let said = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(said.lines().count() == 1 && said.contains("not enough memory"), "{said}");
}
