//! `narabe review`, run as a script runs it.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const NOUGHTS: &str = "--game tictactoe --moves b2,b3,a1,c3,a3,a2,c1";
/// White has the centre, but its third stone ignores an open three on the edge.
const GAME: &str = "a7 h9 a8 i8 a9 o1 a10 a11 a6";

fn narabe(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
    command.args(line.split_whitespace()).current_dir(folder).env("NARABE_HOME", "home");
    command
}

fn printed(folder: &Path, line: &str) -> String {
    String::from_utf8(narabe(folder, line).assert().success().get_output().stdout.clone()).unwrap()
}

fn review(folder: &Path, flags: &str) -> Value {
    serde_json::from_str(&printed(folder, &format!("review {flags} --nodes 5000 --json"))).unwrap()
}

fn with_game() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.txt"), GAME).unwrap();
    folder
}

#[test]
fn the_text_has_the_moves_the_graph_and_the_summary_in_plain_lines() {
    let text = printed(Path::new("."), &format!("review {NOUGHTS} --nodes 50000"));
    for part in [
        "tictactoe, 7 moves: black wins\n",
        "   2. b3??    white   50% ->   0%  blunder\n        Allows black a forced win in 3: ",
        "black wins |   ##################\n",
        "  mistakes     ?\n      move  1           5\n",
        "White: accuracy 3%, 0 inaccuracies, 0 mistakes, 1 blunder.\n",
        "Turning point: 2. b3?? white, blunder, 50% to 0%.\n",
    ] {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
    assert!(text.is_ascii() && text.lines().all(|line| line.len() < 80));
}

#[test]
fn json_gives_each_remark_its_kind_points_and_proof() {
    let review = review(with_game().path(), "game.txt");
    assert_eq!((&review["result"], &review["turning_point"]), (&json!("black"), &json!(6)));
    let judged = &review["moves"][5];
    assert_eq!([&judged["move"], &judged["side"], &judged["label"]], ["o1", "white", "blunder"]);
    assert_eq!((&judged["after"], &judged["better"]), (&json!(0.0), &judged["line"][0]));
    let text = "leaves the open three a7 a8 a9 unanswered";
    let unanswered = json!({ "kind": "unanswered", "text": text, "points": ["a7", "a8", "a9"] });
    assert_eq!(judged["remarks"][0], unanswered);
    let win = &judged["remarks"][1]["win"];
    assert_eq!(json!([win["side"], win["by"], win["moves"]]), json!(["black", "fours", 2]));
    let end = self::review(with_game().path(), "game.txt --from 6");
    assert!(end["black"]["accuracy"].as_f64() > end["white"]["accuracy"].as_f64());
}

#[test]
fn every_format_and_way_of_naming_a_game_gets_the_same_review() {
    let folder = with_game();
    let folder = folder.path();
    let expected = &review(folder, &format!("--moves {}", GAME.replace(' ', ",")))["moves"];
    for format in ["sgf", "psq", "lib", "pos", "sav"] {
        printed(folder, &format!("convert game.txt game.{format}"));
        assert_eq!(&review(folder, &format!("game.{format}"))["moves"], expected, "{format}");
    }
    let one = fs::read_to_string(folder.join("game.sgf")).unwrap();
    fs::write(folder.join("two.sgf"), format!("(;GM[4]SZ[15];B[aa]){one}")).unwrap();
    assert_eq!(&review(folder, "two.sgf --game-number 2")["moves"], expected);
    assert_eq!(&review(folder, "game.sgf --move 7 --moves a11,a6")["moves"], expected);
    let part = review(folder, "game.sgf --from 5 --move 6");
    assert_eq!(json!([part["moves"][0]["number"], part["moves"][2]]), json!([5, null]));
    assert_eq!(part["result"], Value::Null);
}

#[test]
fn the_sgf_opens_as_the_same_game_with_comments_and_variations() {
    let folder = with_game();
    let folder = folder.path();
    printed(folder, "review game.txt --nodes 5000 --sgf out.sgf");
    let sgf = fs::read_to_string(folder.join("out.sgf")).unwrap();
    assert_eq!(printed(folder, "review game.txt --nodes 5000 --sgf -"), sgf);
    assert!(sgf.contains("BM[2]") && sgf.contains("Leaves the open three a7 a8 a9 unanswered."));
    assert!(sgf.contains("C[Better: white has "));
    let moves = |file| printed(folder, &format!("convert {file} - --to txt"));
    assert_eq!(moves("out.sgf"), moves("game.txt"));
}

#[test]
fn names_stay_text_and_play_past_the_end_is_set_aside() {
    let sgf = "(;GM[4]SZ[3]PB[\u{1b}[2Jann];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc])";
    let done = narabe(Path::new("."), "review - --nodes 5000").write_stdin(sgf).assert().success();
    let text = String::from_utf8_lossy(&done.get_output().stdout);
    assert!(!text.contains('\u{1b}') && text.contains("ann (black) against ? (white)"), "{text}");
    assert!(text.contains("Not judged: 1 move after that."), "{text}");
}

#[test]
fn the_last_finished_game_is_reviewed_without_its_name_and_is_not_overwritten() {
    let folder = TempDir::new().unwrap();
    let play = "play --game tictactoe --opponent human";
    narabe(folder.path(), play).write_stdin("b2\nb3\na1\nc3\na3\na2\nc1\n").assert().success();
    let files = folder.path().join("home/games").read_dir().unwrap();
    let mut names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let saved = names.find(|name| name.ends_with(".sgf")).unwrap();
    narabe(folder.path(), play).write_stdin("a1\n").assert().success();

    let last = review(folder.path(), "--last");
    assert_eq!(json!([last["result"], last["moves"][6]["move"]]), json!(["black", "c1"]));
    narabe(folder.path(), &format!("review --last --sgf home/games/{saved}")).assert().failure();

    let folder = TempDir::new().unwrap();
    narabe(folder.path(), play).write_stdin("resign\n").assert().success();
    let refusal = "narabe: --last: that game ended before its first move\n";
    narabe(folder.path(), "review --last").assert().failure().stderr(refusal);
}

#[test]
fn refusals_name_their_cause_in_one_line() {
    let folder = with_game();
    for (flags, cause) in [
        ("", "there is no move to review"),
        ("--last", "--last: there is no finished game in"),
        ("--last --move 3", "cannot be used with"),
        ("--all", "--all: there is no finished game in"),
        ("game.txt game.txt", "add --all"),
        ("game.txt --player ann", "--all"),
        ("game.txt --all --player ann", "no game has the player \"ann\""),
        ("game.txt gone.txt --all", "gone.txt: there is no such file"),
        ("game.txt --all --from 10", "game.txt: game 1: --from 10"),
        ("game.txt --opening swap3", "swap3"),
        ("game.txt --from 10", "--from 10: the game is over before that move"),
        ("game.txt --sgf ./game.txt", "is the input itself"),
        ("game.txt --sgf - --json", "both want standard output"),
        ("game.txt --nodes 0 --sgf no/such.sgf", "cannot write no/such.sgf"),
        ("game.txt --time 5", "with its unit"),
        ("game.txt --nodes -1", "--nodes"),
        ("game.txt --threads 0", "--threads"),
        ("--moves h8,h8", "move 2: h8 is occupied"),
    ] {
        let done = narabe(folder.path(), &format!("review {flags}")).assert().failure();
        let refusal = String::from_utf8_lossy(&done.get_output().stderr);
        assert!(refusal.contains(cause) && refusal.lines().count() == 1, "{flags}: {refusal}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.txt")).unwrap(), GAME);
}

#[test]
fn a_swap_is_judged_for_its_player_and_a_lost_move_is_not_called_good() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let game = "[Black \"ann\"]\n[White \"bo\"]\n1. h8 a1 2. h9 white 3. -- o1 4. h10 o3 5. h11 h12 6. h7 1-0";
    fs::write(folder.join("game.txt"), game).unwrap();
    let judged = review(folder, "game.txt");
    let choice = &judged["choice"];
    assert_eq!(
        json!([choice["player"], choice["side"], choice["label"]]),
        json!(["bo", "white", "blunder"])
    );
    assert_eq!(json!([judged["opening_stones"], judged["moves"][0]["number"]]), json!([3, 4]));
    let lost = &judged["moves"][4];
    assert_eq!(
        json!([lost["move"], lost["label"], lost["already_lost"]]),
        json!(["h12", "best", true])
    );
    let text = printed(folder, "review game.txt --nodes 5000");
    assert!(text.contains("bo takes white after move 3. Better is black."), "{text}");
    assert!(text.contains("h12     white    0% ->   0%  already lost"), "{text}");
    assert_eq!(review(folder, "game.txt --opening free")["moves"][0]["number"], 1);
    assert_eq!(review(folder, "--moves h8,a1,h9,o1 --opening pro")["moves"][0]["number"], 4);
}

#[test]
fn many_games_get_one_summary() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let sgf = |black, white| {
        format!("(;GM[4]SZ[15]PB[{black}]PW[{white}]RE[B+R];B[hh];W[hg];B[ig];W[jf];B[ao];W[aa])")
    };
    fs::create_dir(folder.join("club")).unwrap();
    fs::write(folder.join("one.sgf"), sgf("Ann Aa", "Bo")).unwrap();
    fs::write(folder.join("club/two.sgf"), sgf("Bo", "Cy") + &sgf("Cy", "Bo")).unwrap();
    fs::write(folder.join("club/notes.txt"), "no game here").unwrap();

    let all = review(folder, "one.sgf club --all --player bo");
    assert_eq!(json!([all["games"], all["wins"], all["losses"]]), json!([3, 1, 2]));
    let first = &all["openings"][0];
    assert_eq!(json!([first["code"], first["side"], first["games"]]), json!(["D4", "white", 2]));
    assert_eq!(all["reviews"][2]["game_number"], 2);
    assert_eq!(all["repeated"][0][1]["move"], "a15");
    assert!(all["skipped"][0]["file"].as_str().unwrap().ends_with("notes.txt"));
    let text = printed(folder, "review one.sgf club --all --nodes 5000");
    for part in ["Both sides: 3 games, accuracy ", "D4 Kagetsu, as black", "Ann Aa  ", "6. a15"] {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }

    narabe(folder, "play --game tictactoe --opponent minimax")
        .write_stdin("a1\nresign\n")
        .assert()
        .success();
    assert_eq!(review(folder, "--all")["losses"], 1);
}
