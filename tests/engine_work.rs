//! The commands for those who work on the engine: `bench` and `selfplay`.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

fn selfplay(folder: &Path, games: &str, nodes: &str) -> assert_cmd::Command {
    let mut command = cargo_bin_cmd!("narabe");
    command.arg("selfplay").arg(folder).args(["--size", "7", "--games", games, "--nodes", nodes]);
    command
}

/// The count is the search's signature: a change of play changes it, and nothing else may.
#[test]
fn the_bench_visits_the_same_nodes_on_every_machine() {
    assert_eq!(json(cargo_bin_cmd!("narabe").args(["bench", "--depth", "8"]))["nodes"], 42_132);
}

#[test]
fn selfplay_plays_only_what_is_missing_and_plays_it_alike() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(json(&mut selfplay(folder.path(), "105", "20"))["played"], 105);
    let last = folder.path().join("gomoku-7x7-000001.shard");
    let bytes = fs::read(&last).unwrap();
    fs::remove_file(&last).unwrap();
    assert_eq!(json(&mut selfplay(folder.path(), "105", "20"))["played"], 5);
    assert_eq!(fs::read(&last).unwrap(), bytes);
}

#[test]
fn selfplay_overwrites_neither_another_plan_nor_a_damaged_shard() {
    let folder = tempfile::tempdir().unwrap();
    let shard = folder.path().join("gomoku-7x7-000000.shard");
    let refusal = |nodes| {
        let refused = selfplay(folder.path(), "2", nodes).assert().failure();
        String::from_utf8_lossy(&refused.get_output().stderr).into_owned()
    };
    selfplay(folder.path(), "2", "20").assert().success();
    assert!(refusal("30").contains("000000.shard: it was played with another --nodes"));
    let cut = fs::read(&shard).unwrap()[..30].to_vec();
    fs::write(&shard, &cut).unwrap();
    assert!(refusal("20").contains("damaged or cut short"));
    assert_eq!(fs::read(&shard).unwrap(), cut);
}
