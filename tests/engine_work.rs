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
    assert_eq!(json(cargo_bin_cmd!("narabe").args(["bench", "--depth", "8"]))["nodes"], 16_964);
}

#[test]
fn the_first_releases_network_searches_as_it_did_then() {
    let flags = ["bench", "--depth", "8", "--network", "crates/engine/tables/fixed-levels.bin"];
    assert_eq!(json(cargo_bin_cmd!("narabe").args(flags))["nodes"], 38_317);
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

/// The shipped network with other weights at its end, for its attacks, in a file with the right checksum.
fn other_network(folder: &Path) -> String {
    let mut bytes = fs::read("crates/engine/tables/network.bin").unwrap();
    bytes.truncate(bytes.len() - 4);
    bytes.iter_mut().rev().take(17_000).for_each(|byte| *byte = 0);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::write(folder.join("other.bin"), bytes).unwrap();
    folder.join("other.bin").to_str().unwrap().to_owned()
}

#[test]
fn each_program_plays_by_the_network_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let networks = ["crates/engine/tables/network.bin".to_owned(), other_network(folder.path())];
    let narabe = |flags: &[&str]| json(cargo_bin_cmd!("narabe").args(flags));
    let bench =
        |flags: &[&str]| narabe(&[&["bench", "--depth", "5"], flags].concat())["nodes"].take();
    let [same, other] = networks.each_ref().map(|file| bench(&["--network", file]));
    assert!(same == bench(&[]) && other != same);

    let moves = |player: String| {
        let flags = ["match", &player, "engine:6", "--games", "1", "--nodes", "300", "--quiet"];
        narabe(&flags)["games"][0]["moves"].take()
    };
    for player in [
        "engine,network=",
        concat!(env!("CARGO_BIN_EXE_pbrain-narabe"), ",dir=.,arg=--network,arg="),
    ] {
        let [same, other] = networks.each_ref().map(|file| moves(format!("{player}{file}")));
        assert_ne!(same, other, "{player}");
    }

    let [same, other] = networks.each_ref().map(|file| {
        let folder = tempfile::tempdir().unwrap();
        selfplay(folder.path(), "2", "50").args(["--network", file]).assert().success();
        fs::read(folder.path().join("gomoku-7x7-000000.shard")).unwrap()
    });
    assert_ne!(same, other);
}

#[test]
fn a_damaged_or_mismatched_network_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let file = other_network(folder.path());
    let sound = fs::read(&file).unwrap();
    let newer = [b"narabeNN\x09", &sound[9..]].concat();
    let faults: [(&[u8], _); 3] =
        [(&sound[..999], "damaged"), (&newer, "has format 9"), (b"PK", "not a narabe network")];
    for (bytes, reason) in faults {
        fs::write(&file, bytes).unwrap();
        for output in [
            cargo_bin_cmd!("pbrain-narabe").args(["--network", &file]).output(),
            cargo_bin_cmd!("narabe").args(["bench", "--network", &file]).output(),
            cargo_bin_cmd!("narabe")
                .args(["match", "engine", &format!("engine,network={file}")])
                .output(),
        ] {
            let output = output.unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(!output.status.success() && said.contains("other.bin"), "{said}");
            assert!(said.contains(reason) && said.lines().count() == 1, "{said}");
        }
    }
}
