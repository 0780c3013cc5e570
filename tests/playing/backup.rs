use std::fs;

use crate::{User, assert_says};

fn error_of(user: &User, command: &str, file: &std::path::Path) -> String {
    let failed = user.command(command).arg(file).assert().failure();
    String::from_utf8(failed.get_output().stderr.clone()).unwrap()
}

#[test]
fn a_backup_carries_games_to_another_home_once() {
    let old = User::new();
    old.run("play --opponent wintable --color white --white a1,b1,c1,d1 --to-move white", "e1\n");
    let file = old.home.path().join("backup.json");
    for _ in 0..2 {
        old.command("backup").arg(&file).assert().success();
    }

    let new = User::new();
    for added in ["Added 1 game,", "Added 0 games,"] {
        let done = new.command("restore").arg(&file).assert().success();
        assert_says(&String::from_utf8_lossy(&done.get_output().stdout), &[added]);
        assert_eq!(new.json("stats")["wins"], 1);
    }
    assert_eq!(old.json(&format!("backup {}", file.display()))["games"], 1);
    assert_eq!(new.json(&format!("restore {}", file.display()))["known_games"], 1);
}

#[test]
fn another_kind_of_file_is_neither_replaced_nor_restored() {
    let user = User::new();
    let file = user.home.path().join("game.sgf");
    fs::write(&file, "(;GM[4])").unwrap();
    assert_says(&error_of(&user, "backup", &file), &["game.sgf", "is not a backup"]);
    assert_says(&error_of(&user, "restore", &file), &["game.sgf", "not a whole backup"]);
    assert_eq!(fs::read_to_string(file).unwrap(), "(;GM[4])");
}

#[test]
fn the_first_format_of_backups_restores() {
    let user = User::new();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/backup-1.json");
    let done = user.command("restore").arg(file).assert().success();
    let said = String::from_utf8_lossy(&done.get_output().stdout);
    assert_says(&said, &["Added 1 game,", "1 attempt "]);
    assert_eq!(user.json("stats")["unfinished"], 1);
}
