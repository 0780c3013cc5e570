//! Absurd values for the flags of every command get an answer or a refusal of one line: never a
//! panic, a signal or a hang.

use std::process::Output;
use std::time::Duration;

use assert_cmd::cargo::cargo_bin_cmd;

const VALUES: [&str; 9] =
    ["0", "-1", "1000", "65536", "18446744073709551615", "1e99h", "9999999999999h", "NaN", ""];

/// Commands that end soon whatever these flags say, and those flags.
const COMMANDS: [(&str, &str); 15] = [
    ("show", "size connect"),
    ("analyze --nodes 50", "size threads time depth lines seed level"),
    ("analyze --depth 1", "nodes"),
    ("play --plain --game tictactoe --color white", "threads time clock seed level"),
    ("solve --nodes 50", "size connect time"),
    ("solve --game tictactoe", "nodes time"),
    ("review --game tictactoe --moves b2", "threads time nodes"),
    ("method minimax", "level step steps"),
    ("method experience", "defect"),
    ("explore", "games since size"),
    ("bench --depth 1", "threads"),
    ("openings --nodes 50 --count 1", "size stones margin parallel seed"),
    ("selfplay games --size 6 --games 1 --nodes 5", "stray seed jobs connect"),
    ("selfplay games --games 1 --nodes 5", "size"),
    (
        "match engine wintable --game tictactoe --games 1 --quiet",
        "threads memory time clock increment tolerance nodes depth parallel draw-after seed sprt neighbours",
    ),
];

/// Refusals of the flag itself, which leave its value untested.
const FAULTS_OF_THE_TEST: [&str; 3] =
    ["unexpected argument", "cannot be used with", "cannot be used multiple times"];

fn run(line: &str, flag: Option<&str>) -> Output {
    let home = tempfile::tempdir().unwrap();
    let mut command = cargo_bin_cmd!("narabe");
    command.args(line.split(' ')).args(flag);
    command.current_dir(&home).env("NARABE_HOME", home.path()).timeout(Duration::from_secs(120));
    command.write_stdin("").output().unwrap()
}

/// The command must work without the flag, or else every refusal below would prove nothing.
fn survives(line: &str, flags: &str, values: &[&str]) {
    let base = run(line, None);
    assert!(base.status.success(), "{line}: {}", String::from_utf8_lossy(&base.stderr));
    for name in flags.split(' ') {
        for value in values {
            let flag = format!("--{name}={value}");
            let output = run(line, Some(&flag));
            let said = String::from_utf8_lossy(&output.stderr);
            let is_refusal = matches!(output.status.code(), Some(1 | 2))
                && said.lines().count() == 1
                && !FAULTS_OF_THE_TEST.iter().any(|fault| said.contains(fault));
            assert!(
                output.status.success() || is_refusal,
                "{line} {flag}: {} {said}",
                output.status
            );
        }
    }
}

#[test]
fn every_absurd_number_is_answered_or_refused() {
    for (line, flags) in COMMANDS {
        survives(line, flags, &VALUES);
    }
    survives(
        "analyze --game renju --moves h8h9h10h11 --opening soosorv-8 --nodes 50",
        "fifths",
        &VALUES,
    );
    let sizes = ["1024GB", "1MB", "1e300GB"];
    survives("match engine engine --nodes 50 --games 1 --quiet", "memory", &sizes);
}
