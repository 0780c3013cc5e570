//! A real disk of 64 KB is filled up, or made read-only.

use std::path::PathBuf;
use std::{env, fs, io};

use super::*;

/// Names the mounted folder to a test that is run again beside it.
const DISK: &str = "NARABE_TEST_DISK";
const MOUNT: &str = "mount -t tmpfs -o size=64k tmpfs \"$NARABE_TEST_DISK\"";

struct Disk(PathBuf);

impl Disk {
    /// Runs the test of this name again, in a mount namespace of its own. Only there is it given
    /// the disk, which ends with it.
    fn for_test(name: &str) -> Option<Disk> {
        if let Some(folder) = env::var_os(DISK) {
            return Some(Disk(folder.into()));
        }
        let folder = TempDir::new().unwrap();
        let apart = |script: &str| {
            let mut command = Command::new("unshare");
            command.args(["--map-root-user", "--mount", "sh", "-c", script]);
            command.arg(env::current_exe().unwrap()).env(DISK, folder.path()).output()
        };
        if apart(MOUNT).is_ok_and(|probe| probe.status.success()) {
            let done = apart(&format!("{MOUNT} && exec \"$0\" --exact disks::{name}")).unwrap();
            let said = String::from_utf8_lossy(&done.stdout);
            assert!(said.contains("ok. 1 passed"), "{said}");
        } else {
            // The test runner would swallow `eprintln!`.
            let _ = writeln!(io::stderr(), "skipped {name}: no disk can be mounted here");
        }
        None
    }

    fn fill(&self) {
        let refusal = fs::write(self.0.join("filling"), vec![1; 1 << 20]).unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::StorageFull);
    }

    fn make_room(&self) {
        fs::remove_file(self.0.join("filling")).unwrap();
    }

    fn remount(&self, mode: &str) {
        let mut mount = Command::new("mount");
        let done = mount.args(["-o", &format!("remount,bind,{mode}")]).arg(&self.0).status();
        assert!(done.unwrap().success());
    }
}

#[test]
fn games_played_on_a_full_disk_are_saved_once_it_has_room() {
    let Some(disk) = Disk::for_test("games_played_on_a_full_disk_are_saved_once_it_has_room")
    else {
        return;
    };
    let mut running = Running::at_prompt(&disk.0, TWO_PEOPLE);
    running.plays("h8");
    disk.fill();
    running.plays("i9").plays("resign y").plays("a1");
    assert_eq!(saved_games(&disk.0), ["h8"]);
    assert_eq!(disk.0.join("games").read_dir().unwrap().count(), 2, "the game and the lock");
    disk.make_room();
    let (said, warned) = running.leaves();
    assert!(said.contains("The game is saved") && warned.lines().count() == 1, "{said}{warned}");
    assert_eq!(saved_games(&disk.0), ["a1", "h8 i9"]);
}

#[test]
fn a_game_on_a_read_only_disk_leaves_as_a_record() {
    let Some(disk) = Disk::for_test("a_game_on_a_read_only_disk_leaves_as_a_record") else {
        return;
    };
    let mut running = Running::at_prompt(&disk.0, TWO_PEOPLE);
    running.plays("h8");
    disk.remount("ro");
    running.plays("i9");
    let (said, warned) = running.leaves();
    assert!(warned.contains("play goes on"), "{warned}");
    assert_eq!(saved_games(&disk.0), ["h8"]);

    disk.remount("rw");
    let file = disk.0.join("kept.sgf");
    fs::write(&file, &said[said.find("(;").unwrap()..said.find("This sitting").unwrap()]).unwrap();
    let mut resumed = Running::at_prompt(&disk.0, &format!("play --resume {}", file.display()));
    resumed.plays("h9");
    resumed.leaves();
    assert_eq!(saved_games(&disk.0), ["h8", "h8 i9 h9"]);
}

#[test]
fn a_full_disk_leaves_no_half_line_of_progress() {
    let Some(disk) = Disk::for_test("a_full_disk_leaves_no_half_line_of_progress") else { return };
    // The next line would straddle the end of the file's last page.
    let file = disk.0.join("puzzles/progress.txt");
    let text = format!("narabe progress 1\n#{:4070}\n", "");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, &text).unwrap();
    disk.fill();
    let mut running = Running::start(&disk.0, "puzzles");
    running.types("solution").waits_for("Another puzzle?");
    let before = saved_attempts(&disk.0);
    disk.make_room();
    running.types("y solution");
    running.leaves();
    assert_eq!(saved_attempts(&disk.0), before + 1);
}
