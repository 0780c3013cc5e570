//! `--help`, the manual page and the shells' completions.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(arguments: &[&str]) -> String {
    let done = cargo_bin_cmd!("narabe").args(arguments).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn commands() -> Vec<String> {
    let help = output(&["--help"]);
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names =
        Vec::from_iter(names.filter(|name| !["", "help"].contains(name)).map(str::to_owned));
    assert!(names.len() >= 15, "{names:?}");
    names
}

#[test]
fn every_command_has_examples_in_its_help_and_on_the_manual_page() {
    let page = output(&["man"]).replace("\\-", "-");
    assert!(page.contains(".TH narabe 1") && !page.contains("TASK"));
    let inner =
        ["learn list", "learn terms", "puzzles list", "puzzles find", "puzzles make"].into_iter();
    let inner = inner.chain(["db import", "db list", "db remove", "db export"]).map(str::to_owned);
    for name in commands().into_iter().chain(inner) {
        let help = output(&Vec::from_iter(name.split(' ').chain(["--help"])));
        let examples = help.split_once("Examples:").unwrap_or_else(|| panic!("{name}")).1;
        assert!(examples.contains(&format!("narabe {name}")), "{name}");
        let section =
            page.split_once(&format!(".SH \"NARABE {}\"", name.to_uppercase())).unwrap().1;
        let section = section.split("\n.SH ").next().unwrap();
        assert!(section.contains("Examples:") && section.contains("--help"), "{name}");
    }
}

#[test]
fn every_shell_completes_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = output(&["completions", shell]);
        assert!(commands.iter().all(|name| script.contains(name)), "{shell}");
        assert!(script.contains("opponent") && !script.contains("task"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_games_name() {
    let typed = "COMP_WORDS=(narabe play --game ren); COMP_CWORD=3; _narabe narabe ren --game";
    let script =
        format!("{}\n{typed}; echo \"${{COMPREPLY[@]}}\"", output(&["completions", "bash"]));
    assert_cmd::Command::new("bash").write_stdin(script).assert().stdout("renju\n");
}
