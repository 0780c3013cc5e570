//! Floods, memory, and the ways to end.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::manager::{EngineProcess, NO_LIMIT, PROGRAM, xy};

/// An engine in the middle of a search that has no end of its own.
fn thinking() -> EngineProcess {
    let mut engine = EngineProcess::started(&format!("{NO_LIMIT}|info show_detail 1"));
    engine.send("BOARD|7,7,1|7,8,2|9,9,1|8,8,2|DONE");
    assert!(engine.line().starts_with("MESSAGE depth "));
    engine
}

#[test]
fn end_in_mid_search_prints_no_move() {
    let mut engine = thinking();
    engine.send("END");
    assert_eq!(engine.final_lines(), [""; 0]);
}

#[test]
fn the_end_of_input_in_mid_search_brings_the_move_and_ends() {
    let mut engine = thinking();
    engine.close_input();
    let words = engine.final_lines();
    assert!(words.len() == 1 && xy(&words[0]) != (7, 7), "{words:?}");
}

#[test]
fn end_is_heard_inside_a_list_and_behind_a_flood() {
    let mut engine = EngineProcess::started("BOARD|7,7,1|END");
    engine.close_input();
    assert_eq!(engine.final_lines(), [""; 0]);

    let mut engine = thinking();
    engine.send(&("INFO evaluate 1,1|".repeat(20_000) + "END"));
    assert_eq!(engine.final_lines().len(), 1);
}

#[test]
fn a_script_sent_in_one_piece_is_answered_in_full() {
    let mut engine = EngineProcess::launch();
    engine.send("START 15|BOARD|0,0,2|1,0,2|2,0,2|3,0,2|DONE|END|ABOUT");
    assert_eq!(engine.final_lines(), ["OK", "4,0"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(PROGRAM);
    let mut child =
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"ABOUT\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn endless_lines_and_lists_are_refused() {
    let mut engine = EngineProcess::started("");
    assert!(engine.ask(&"x".repeat(3 << 20)).starts_with("UNKNOWN "));
    assert!(engine.ask(&format!("TURN 1,{}1", "0".repeat(5_000))).starts_with("ERROR turn: "));
    let answer = engine.ask(&format!("BOARD|{}DONE", "1,1,1|".repeat(10_000)));
    assert_eq!(answer, "ERROR line 677: no board has so many points");
    engine.send_bytes(b"\xff\xfe\x00TURN\xc3\n");
    assert!(engine.line().starts_with("UNKNOWN "));
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_outranks_the_hash_size_and_the_threads() {
    let wishes = "INFO hash_size 1048576|INFO thread_num 64|INFO max_node 300000";
    let mut engine = EngineProcess::started(&format!("INFO max_memory 33554432|{wishes}"));
    engine.ask_move("BOARD|7,7,1|7,8,2|9,9,1|8,8,2|DONE");
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kib: usize = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(kib < 32 << 10, "{kib} KiB");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_size_that_the_system_refuses_is_halved() {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "ulimit -v 1500000 && exec \"$0\"", PROGRAM]);
    let run = shell.write_stdin("START 15\nINFO hash_size 4000000\nBEGIN\n").assert().success();
    xy(String::from_utf8_lossy(&run.get_output().stdout).lines().last().unwrap());
}
