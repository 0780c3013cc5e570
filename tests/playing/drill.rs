use serde_json::json;

use super::*;

#[test]
fn a_drill_corrects_comments_and_remembers() {
    let user = User::new();
    let library = user.home.path().join("lines.sgf");
    let sgf = "(;SZ[15];B[hh](;W[hg];B[ig]C[the flower\u{1b}[2J])(;W[ig];B[jf]))";
    std::fs::write(&library, sgf).unwrap();
    let line = format!("drill {}", library.display());
    let counts = |flags: &str| {
        let standing = user.json(&format!("{line} {flags}"));
        json!([standing["due"], standing["new"], standing["learned"]])
    };

    let said = user.run(&line, "h8\nh8\nzz\na1\ni9\nquit\n").0;
    assert_says(&said, &["White plays h9.", "h8 is occupied.", "Not a1: the repertoire plays i9."]);
    assert_says(
        &said,
        &["> the flower", "opening: D4 Kagetsu", "This sitting: 1 right, 1 missed."],
    );
    assert!(!said.contains('\u{1b}'));
    assert_eq!([counts(""), counts("--color white")], [json!([1, 1, 1]), json!([0, 1, 0])]);
    assert_eq!(counts("--moves h8,g8"), json!([1, 0, 0]));

    let said = user.run(&line, "h8\ng9\nh8\nj10\n").0;
    assert_says(&said, &["4 right, 0 missed. All is learned for now: come back in 20 hours."]);
    assert_says(&user.run(&line, "").0, &["Add --practice"]);
    assert_says(
        &user.run(&format!("{line} --practice"), "show\n").0,
        &["The repertoire plays h8."],
    );

    let refused = user.command(&format!("{line} --moves h8,a1")).assert().failure();
    assert_says(&String::from_utf8_lossy(&refused.get_output().stderr), &["no line from here"]);
}
