use super::*;

#[test]
fn a_refusal_is_one_line_that_names_the_cause_and_the_place() {
    let cases: &[(&str, &[&str])] = &[
        ("show --moves h8,h8", &["--moves, move 2", "h8 is occupied"]),
        ("show --size 27", &["--size", "3 to 26"]),
        ("show --game renju --connect 4", &["--connect", "five in a row"]),
        ("play --opponent minimax --level 0", &["--level", "1 to 9"]),
        ("play --opponent minimax --level -1", &["--level", "1 to 9"]),
        ("play --level 99999999999999999999", &["--level", "1 to 10"]),
        ("play --opponent human --level 2", &["--level", "no level"]),
        ("play --opponent nobody", &["--opponent", "wintable or human"]),
        ("play --color red", &["--color", "black"]),
        ("play --opening rif", &["rif", "renju"]),
        ("play --opening swap --moves h8", &["empty board"]),
        ("play --clock 5", &["--clock", "unit"]),
        ("play --resume", &["--resume", "no unfinished game"]),
        ("play --opponent minimax --level auto", &["auto is for a person against the engine"]),
        ("play --watch wintable --level auto", &["auto is for a person against the engine"]),
        ("play --opponent human --coach", &["coach is for one person"]),
        ("play --resume --coach", &["--resume", "coach"]),
        ("analyze --level auto", &["--level", "auto is only for", "narabe play"]),
        ("play --resume --level 3", &["--resume", "as they were saved"]),
        ("play --resume missing.sgf", &["cannot read missing.sgf"]),
        ("play --game tictactoe --black a1,a2,a3", &["the game is over"]),
        ("analyze --game tictactoe --black a1,a2,a3", &["the game is over", "black wins"]),
        ("analyze --player human", &["--player", "not a computer player"]),
        ("analyze --threads 0", &["--threads"]),
        ("analyze --lines -1", &["--lines"]),
        ("analyze --time 1e30s", &["--time"]),
        ("analyze --player experience --weights missing.toml", &["--weights missing.toml"]),
        ("dance", &["dance"]),
    ];
    let user = User::new();
    for (line, parts) in cases {
        let output = user.command(line).write_stdin("").output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{line}");
        assert_eq!(error.lines().count(), 1, "{line}: {error}");
        assert_says(&error, parts);
    }
}

#[test]
fn a_closed_pipe_is_a_clean_exit() {
    let user = User::new();
    let review = "review --game tictactoe --moves b2 --nodes 1000";
    let analyze = "analyze --player wintable --json";
    let others = [
        "--help",
        "man",
        "completions bash",
        "bench --depth 1",
        "solve --game tictactoe",
        "openings --nodes 50",
        "match wintable wintable --quiet",
    ];
    for line in ["show", "stats", "play", "puzzles", "puzzles list", review, analyze]
        .into_iter()
        .chain(others)
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_narabe"));
        command.args(line.split(' ')).env("NARABE_HOME", user.home.path()).stdout(writer);
        let output = command.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}
