//! `narabe convert`, and records as the position of other commands.

use std::fs;
use std::path::PathBuf;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Map, Value, json};

const GAMES: &str = "(;GM[4]PB[Ann\u{1b}c]RE[W+R];B[hh]C[good](;W[ig];B[aa])(;W[hg]))\n\
                     (;GM[4];B[zz])\n\
                     (;GM[4]SZ[9]AB[ee];W[aa];B[bb])\n";
const PAST_A_FIVE: &str = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea];W[hh])";

/// A folder that holds `棋譜.sgf`.
struct Folder(tempfile::TempDir);

struct Run {
    ok: bool,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::write(folder.path("棋譜.sgf"), GAMES).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str, input: &str) -> Run {
        let mut command = cargo_bin_cmd!("narabe");
        command.env("NARABE_HOME", self.path("home"));
        command.current_dir(&self.0).args(line.split(' ')).write_stdin(input);
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Run { ok: output.status.success(), out, err }
    }

    fn show(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("show --json {line}"), "").out).unwrap()
    }

    fn refusal(&self, line: &str) -> String {
        let run = self.run(line, "");
        assert!(!run.ok && run.err.lines().count() == 1, "{line}: {}", run.err);
        run.err
    }
}

#[test]
fn show_takes_a_game_and_a_move_of_a_file() {
    let folder = Folder::new();
    let first = folder.show("棋譜.sgf");
    assert_eq!((&first["games"], &first["moves"]), (&json!(3), &json!(["h8", "i9", "a15"])));
    assert_eq!((&first["result"], &first["record"]["result"]), (&json!(null), &json!("white")));
    assert_eq!(first["record"]["broken_games"], json!([2]));
    assert_eq!(folder.show("棋譜.sgf --move 1 --moves b2")["moves"], json!(["h8", "b2"]));
    let start = folder.show("棋譜.sgf --game-number 3 --move 0");
    assert_eq!((&start["black"], &start["to_move"]), (&json!(["e5"]), &json!("white")));
    let text = folder.run("show - --move 1", GAMES);
    assert!(
        text.out.contains("black: Ann\\u{1b}c\n") && text.out.contains("> good"),
        "{}",
        text.out
    );
    assert!(text.err.contains("standard input: game 2 is skipped: line 2: "), "{}", text.err);
}

#[test]
fn moves_walk_a_records_variations() {
    let folder = Folder::new();
    let tree = "(;GM[4];B[hh]C[start](;C[aside];W[ig];B[aa])(;W[hg]C[direct];B[bb])(;AW[cc]))";
    fs::write(folder.path("tree.sgf"), tree).unwrap();
    for (moves, comment, next) in [
        ("h8", "start", json!(["i9", "h9"])),
        ("h8h9", "direct", json!(["b14"])),
        ("h8i9", "", json!(["a15"])),
        ("h8a1", "", json!([])),
    ] {
        let record = &folder.show(&format!("tree.sgf --move 0 --moves {moves}"))["record"];
        assert_eq!((&record["comment"], &record["next"]), (&json!(comment), &next), "{moves}");
    }
    assert!(folder.run("show tree.sgf --move 1", "").out.contains("next in the record: i9 h9\n"));
    assert!(folder.refusal("show tree.sgf --moves h8").contains("add --move 0"));
}

#[test]
fn a_short_game_does_not_stop_a_collection_from_being_cut() {
    let games = "h8 i9 j10 k11\nh8 h9\nh8 g7 f6 e5\n";
    let run = Folder::new().run("convert - - --to txt --move 3", games);
    assert_eq!(run.out, "h8 i9 j10\nh8 h9\nh8 g7 f6\n", "{}", run.err);
}

#[test]
fn a_choice_that_the_file_lacks_is_refused() {
    let folder = Folder::new();
    for (flags, message) in [
        ("--game-number 2", "棋譜.sgf: game 2: line 2: \"B[zz]\" is off the 15x15 board"),
        ("--game-number 4", "ends with game 3"),
        ("--game-number 0", "games count from 1"),
        ("--move 4", "--move 4: the game ends with move 3"),
        ("--move -1", "moves count from 1"),
        ("--size 20 --game-number 3", "the board is 9x9"),
        ("--black h8", "cannot be used with"),
    ] {
        let found = folder.refusal(&format!("show 棋譜.sgf {flags}"));
        assert!(found.contains(message), "{found}");
    }
    assert!(folder.refusal("show h8i9").contains("use --moves"));
    assert!(folder.refusal("show .").contains("a folder"));
    fs::File::create(folder.path("huge.lib")).unwrap().set_len(257 << 20).unwrap();
    assert!(folder.refusal("show huge.lib").contains("past the limit of 256 MB"));
}

#[test]
fn play_past_a_five_opens_unless_the_flags_name_the_rule() {
    let folder = Folder::new();
    let run = |rule: &str, flags: &str| {
        folder.run(&format!("show -{flags}"), &format!("(;{rule}{PAST_A_FIVE}"))
    };
    let guessed = run("", "");
    let stated = run("RU[Renju]", "");
    let named = run("", " --game renju");
    assert!(guessed.ok && guessed.err.is_empty() && guessed.out.contains("e15 h8"));
    assert!(stated.ok && stated.err.contains("move 10: h8 comes after the end"));
    assert!(!named.ok && named.err.contains("move 10: h8 comes after the end"));
    assert!(run("", " --game renju --move 9").out.contains("black wins"));
}

#[test]
fn every_extension_is_written_and_losses_are_told() {
    let folder = Folder::new();
    for name in ["a.sgf", "a.PSQ", "a.lib", "a.pos", "a.sav", "a.txt"] {
        let run = folder.run(&format!("convert 棋譜.sgf {name} --game-number 1"), "");
        assert_eq!((run.ok, run.err.contains("dropped")), (true, name != "a.sgf"), "{}", run.err);
        assert_eq!(folder.show(name)["moves"], json!(["h8", "i9", "a15"]), "{name}");
    }
    assert!(
        folder
            .run("convert 棋譜.sgf b.psq", "")
            .err
            .contains("1 other game, 1 variation, 1 comment")
    );
    folder.run("convert 棋譜.sgf all.sgf", "");
    assert_eq!(folder.show("all.sgf")["games"], 2);
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.png", b"\x89PNG"), ("a.gif", b"GIF89a")] {
        assert!(folder.run(&format!("convert a.sgf {name} --pixels 200"), "").ok);
        assert!(fs::read(folder.path(name)).unwrap().starts_with(start));
    }
    assert_eq!(folder.run("convert - - --to txt --move 2", "H8I9J10").out, "h8 i9\n");
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    fs::hard_link(folder.path("棋譜.sgf"), folder.path("hard.psq")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("棋譜.sgf", folder.path("soft.psq")).unwrap();
    for out in [
        "棋譜.sgf",
        "sub/../棋譜.sgf",
        "hard.psq",
        if cfg!(unix) { "soft.psq" } else { "./棋譜.sgf" },
    ] {
        assert!(folder.refusal(&format!("convert 棋譜.sgf {out}")).contains("is the input itself"));
    }
    let redirected = std::process::Command::new(env!("CARGO_BIN_EXE_narabe"))
        .args(["convert".into(), "-".into(), folder.path("棋譜.sgf")])
        .stdin(fs::File::open(folder.path("棋譜.sgf")).unwrap())
        .output();
    assert!(!redirected.unwrap().status.success());
    assert_eq!(fs::read_to_string(folder.path("棋譜.sgf")).unwrap(), GAMES);
}

#[test]
fn a_refused_conversion_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    fs::write(folder.path("old.lib"), "old").unwrap();
    for (rest, message) in [
        ("old.lib --game-number 3", "cannot hold a 9x9 board"),
        ("old.lib --move 9 --game-number 1", "--move 9"),
        ("old.lib --style print", "flags for pictures"),
        ("a.doc", "must be sgf, psq"),
        ("a.rec", "read but not written"),
        ("-", "needs --to"),
        ("a.png --pixels 99999", "200..=4000"),
        ("a.gif --delay 5m", "20ms to 60s"),
        ("no/a.sgf --game-number 1", "cannot write no/a.sgf"),
    ] {
        let found = folder.refusal(&format!("convert 棋譜.sgf {rest}"));
        assert!(found.contains(message), "{found}");
    }
    assert_eq!(fs::read(folder.path("old.lib")).unwrap(), b"old");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

/// The small inputs of `tests/cases`, each after a kind of file or paste that people have.
#[test]
fn every_case_gives_its_listed_result() {
    let folder = Folder::new();
    let cases = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = fs::read_to_string(cases.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), cases.read_dir().unwrap().count());
    for row in table.lines().skip(1) {
        let fields = Vec::from_iter(row.split('\t'));
        let [file, flags, expected, _] = fields[..] else { panic!("{row}") };
        fs::copy(cases.join(file), folder.path(file)).unwrap();
        let line = if flags == "-" { file.to_owned() } else { format!("{file} {flags}") };
        if expected == "-" {
            let named = if file == "from_white.txt" { "Black's first move" } else { "move 3" };
            assert!(
                folder.refusal(&format!("show {line}")).contains(&format!("{named} is missing"))
            );
            continue;
        }
        let shown = folder.show(&line);
        for (name, wanted) in serde_json::from_str::<Map<String, Value>>(expected).unwrap() {
            let mut found = name.split('.').fold(&shown, |value, key| &value[key]).clone();
            if let Value::Array(items) = &found {
                let mut words = Vec::from_iter(items.iter().filter_map(Value::as_str));
                if name != "moves" {
                    words.sort_unstable();
                }
                found = words.join(" ").into();
            }
            assert_eq!(found, wanted, "{file}: {name}");
        }
    }
}

#[test]
fn a_command_that_uses_one_game_of_several_says_so() {
    let folder = Folder::new();
    fs::write(folder.path("two.txt"), "b2 a1 *\nb2 a2 *").unwrap();
    for command in ["show --json", "analyze --nodes 100", "solve", "review --nodes 100"] {
        let run = folder.run(&format!("{command} two.txt --game tictactoe"), "");
        assert!(run.ok && run.err.contains("two.txt: game 1 of 2"), "{command}: {}", run.err);
    }
    for (out, says) in [("a.psq", true), ("a.svg", true), ("a.sgf", false), ("a.db", false)] {
        let run = folder.run(&format!("convert two.txt {out}"), "");
        assert_eq!((run.ok, run.err.contains("game 1 of 2")), (true, says), "{}", run.err);
    }
    assert_eq!(folder.run("show two.txt --game-number 2", "").err, "");
}

#[test]
fn a_readers_warnings_reach_standard_error() {
    let folder = Folder::new();
    for command in ["show -", "convert - a.sgf", "convert - a.svg"] {
        let run = folder.run(command, "a1 a3 b1 b3 c1 c3 d1 d3 e1 0-1");
        assert!(run.ok && run.err.contains("but on the board black wins"), "{}", run.err);
    }
    assert!(folder.run("show --moves h8(i8)i9h9", "").err.contains("--moves: \"(i8)\""));
    assert!(folder.refusal("show --moves 1.h8,3.i9,4.h9").contains("--moves: move 2 is missing"));
}

#[test]
fn puzzles_come_from_any_record_that_holds_problems() {
    let folder = Folder::new();
    let listed = |file: &str| {
        let run = folder.run(&format!("puzzles list --json --file {file}"), "");
        let list: Value = serde_json::from_str(&run.out).expect(&run.err);
        (list["puzzles"].as_array().unwrap().len(), run.err)
    };
    // Two lines end where the side to move wins by fours, and one where it does not.
    let library = "(;GM[4];B[hh](;W[aa];B[ih];W[ca];B[jh];W[ea])(;W[ab];B[oo];W[ac];B[ko];W[ad];B[go])(;W[ig]))";
    assert!(folder.run("convert - a.lib", library).ok);
    let (count, warning) = listed("a.lib");
    assert!(count == 2 && warning.contains("left out 1 of 3 positions"), "{count}: {warning}");
    fs::write(folder.path("a.sgf"), "(;GM[4]AB[hh][ih][jh]AW[aa]PL[B];B[kh];W[lh];B[gh])").unwrap();
    assert_eq!(listed("a.sgf"), (1, String::new()));
    fs::write(folder.path("a.bin"), b"\x89PNG\r\n\x1a\n\0\0|\0").unwrap();
    assert!(folder.refusal("puzzles list --file a.bin").contains("no game record"));
}

#[test]
#[ignore = "needs ../shared"]
fn renlibs_31_problems_become_31_puzzles() {
    let folder = Folder::new();
    let samples = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/formats/samples");
    fs::copy(samples.join("lib/vcf_problems.lib"), folder.path("vcf.lib")).unwrap();
    let run = folder.run("puzzles list --json --file vcf.lib --by fours --game renju", "");
    let list: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(list["puzzles"].as_array().unwrap().len(), 31);
}
