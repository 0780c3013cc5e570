//! A Gomocup engine with whatever habits a test asks for. It is this test program, run again.
//!
//! It takes every other point in reading order. Like some real engines, it leaves `ABOUT`
//! unanswered, keeps its stones through `START`, and outlives the end of its input.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

/// On one thread the harness would begin the engine's first line with the test's name.
const ARGUMENTS: [&str; 5] =
    ["--exact", "mock::engine", "--ignored", "--nocapture", "--test-threads=2"];

/// The mock as `narabe match` takes it. It runs in the match's folder.
pub(crate) fn player(name: &str, habits: &str) -> String {
    let words = ARGUMENTS.into_iter().chain(["mock"]).chain(habits.split_whitespace());
    let arguments: String = words.map(|word| format!(",arg={word}")).collect();
    format!("{},name={name},dir=.{arguments}", env::current_exe().unwrap().display())
}

/// A player that wins along the bottom row, and one that does not see it.
pub(crate) fn strong_and_weak() -> [String; 2] {
    [player("strong", "from-the-end"), player("weak", "")]
}

/// Whether any mock that ran in this folder, or any child of one, is still running.
pub(crate) fn is_running(folder: &Path) -> bool {
    File::open(folder.join("alive")).unwrap().try_lock().is_err()
}

fn has(habit: &str) -> bool {
    env::args().any(|word| word == habit)
}

fn hang() -> ! {
    thread::sleep(Duration::from_secs(100));
    process::exit(0)
}

#[test]
#[ignore = "not a test: the other tests run this as an engine"]
fn engine() {
    if !has("mock") {
        return;
    }
    let alive = File::options().create(true).append(true).read(true).open("alive").unwrap();
    alive.lock_shared().unwrap();
    if has("is-child") {
        fs::write("child-started", "").unwrap();
        hang();
    } else if has("has-child") {
        let mut child = Command::new(env::current_exe().unwrap());
        #[expect(clippy::zombie_processes, reason = "the match has to clear it away")]
        child.args(ARGUMENTS).args(["mock", "is-child"]).spawn().unwrap();
        crate::eventually("the child starts", || Path::new("child-started").exists());
    }
    println!();
    let mut lines = io::stdin().lines().map_while(Result::ok);
    let mut width = 0;
    let mut height = 0;
    let mut taken = Vec::<String>::new();
    while let Some(line) = lines.next() {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        if command == "BOARD" && has("keeps-stones") && !taken.is_empty() {
            println!("ERROR the board is not empty");
            process::exit(1);
        } else if command.ends_with("BOARD") {
            let stones = lines.by_ref().take_while(|line| line != "DONE");
            let stones = stones.filter(|line| !has("needs-owners") || line.split(',').count() == 3);
            taken = stones.map(|line| Vec::from_iter(line.split(',').take(2)).join(",")).collect();
        }
        match command {
            "START" if has("refuses-start") => println!("ERROR unsupported size"),
            "START" | "RECTSTART" => {
                let (x, y) = rest.split_once(',').unwrap_or((rest, rest));
                width = x.parse().unwrap();
                height = y.parse().unwrap();
                println!("OK");
            }
            "RESTART" if has("refuses-restart") => println!("UNKNOWN command"),
            "RESTART" if has("ignores-restart") => {}
            "RESTART" => {
                taken.clear();
                println!("OK");
            }
            "SWAP2BOARD" => println!("{}", swap2(taken.len())),
            "BEGIN" | "TURN" | "BOARD" => {
                taken.push(rest.to_owned());
                let mut points =
                    (0..width * height).map(|at| format!("{},{}", at % width, at / width));
                let is_empty = |point: &String| !taken.contains(point);
                let point = if has("from-the-end") {
                    points.rfind(is_empty)
                } else {
                    points.step_by(2).find(is_empty)
                };
                answer(point.as_ref().unwrap());
                taken.extend(point.filter(|_| !has("suggests")));
            }
            "PLAY" => {
                taken.push(rest.to_owned());
                println!("{rest}");
            }
            "INFO" if has("grumbles") => println!("ERROR unknown key"),
            "END" if !has("ignores-end") => process::exit(0),
            _ => {}
        }
    }
    hang();
}

fn swap2(stones: usize) -> &'static str {
    match stones {
        0 => "7,7 8,7 9,9",
        _ if has("swaps") => "SWAP",
        3 if has("adds-two") => "5,5 6,5",
        _ if has("lays-three") => "1,1 2,2 3,3",
        _ => "4,9",
    }
}

fn answer(point: &str) {
    // With this habit, the others show on the first move of the match alone.
    if has("once") && File::create_new("failed-once").is_err() {
        return println!("{point}");
    }
    if has("crashes") {
        eprintln!("out of \u{1b}[31mideas");
        process::exit(3);
    } else if has("hangs") {
        fs::write("hanging", "").unwrap();
        hang();
    } else if has("floods") {
        while writeln!(io::stdout(), "DEBUG {}", "la ".repeat(40)).is_ok() {}
    } else if has("floods-stderr") {
        while writeln!(io::stderr(), "{}", "la ".repeat(40)).is_ok() {}
    } else if has("never-ends-a-line") {
        while write!(io::stdout(), "{}", "la ".repeat(4000)).is_ok() {}
    } else if has("plays-the-centre") {
        println!("7,7");
    } else if has("plays-off-the-board") {
        println!("99,-3");
    } else if has("refuses") {
        println!("ERROR this engine does not know the rule (engine.py, line 12)");
    } else if has("passes") {
        println!("-1,-1");
    } else if has("suggests") {
        println!("SUGGEST {point}");
    } else if has("suggests-off-the-board") {
        println!("SUGGEST 99,-3");
    } else if let Some(score) =
        env::args().find_map(|it| Some(it.strip_prefix("scores:")?.to_owned()))
    {
        println!("MESSAGE depth 7 ev {score}\n{point}");
    } else if has("chatters") {
        let talk = b"MESSAGE depth 6-9 n 12K n/ms 250\r\n\xff\xfe?\r\nERROR unknown key\r\n\r\n";
        io::stdout().write_all(&[talk, point.as_bytes(), b" \r"].concat()).unwrap();
        io::stdout().flush().unwrap();
    } else {
        thread::sleep(Duration::from_millis(if has("slow") { 150 } else { 0 }));
        println!("{point}");
    }
}
