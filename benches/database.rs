//! The database at scale: the real program on generated games, on Linux with GNU time.
//!
//! `cargo bench --bench database [-- GAMES]` imports 150,000 games of 40 moves, or so many.

use std::error::Error;
use std::fmt::Write as _;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

const NARABE: &str = env!("CARGO_BIN_EXE_narabe");
const MOVES: usize = 40;
const GAMES_IN_A_FILE: usize = 150_000;
const PLAYERS: f64 = 6000.0;
/// So many moves are chosen as from an opening book: a few of them far more often than the rest.
const BOOK_MOVES: usize = 10;
const RUNS: usize = 7;

fn main() -> Fallible<()> {
    let games = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(GAMES_IN_A_FILE);
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::create_dir(folder.join("records"))?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut last = Vec::new();
    for (number, start) in (0..games).step_by(GAMES_IN_A_FILE).enumerate() {
        let mut sgf = String::new();
        for _ in start..games.min(start + GAMES_IN_A_FILE) {
            last = moves(&mut random);
            write_game(&mut sgf, &last, &mut random)?;
        }
        fs::write(folder.join(format!("records/{number:03}.sgf")), sgf)?;
    }

    import(folder)?;
    let name = |&(x, y): &(u8, u8)| format!("{}{}", char::from(b'a' + x), 15 - y);
    let line = |length: usize| Vec::from_iter(last[..length].iter().map(name)).join(",");
    println!("\n{:<58}{:>9}  ms: median, worst of {RUNS}", "narabe explore --json", "games");
    for flags in [
        "",
        "--since 2010",
        "--player Engine",
        "--player Engine --color white --since 2010",
        "--player P0",
        "--player P3000 --color black",
        "--player Nobody",
        "--moves h8 --games 100",
        &format!("--moves {}", line(3)),
        &format!("--moves {} --player Engine", line(3)),
        &format!("--moves {}", line(6)),
        &format!("--moves {}", line(30)),
    ] {
        explore(folder, flags)?;
    }
    Ok(())
}

/// A game that starts at the centre, and stays near its stones.
fn moves(random: &mut fastrand::Rng) -> Vec<(u8, u8)> {
    let mut stones = vec![(7u8, 7u8)];
    while stones.len() < MOVES {
        let is_book = stones.len() < BOOK_MOVES;
        let from = if is_book { stones.len() - 1 } else { random.usize(..stones.len()) };
        let step = (25.0 * random.f64().powi(if is_book { 5 } else { 1 })) as u8;
        let near = |at: u8, step: u8| (at + [1, 0, 14, 2, 13][usize::from(step)]) % 15;
        let point = (near(stones[from].0, step % 5), near(stones[from].1, step / 5));
        stones.extend((!stones.contains(&point)).then_some(point));
    }
    stones
}

/// One player has a seat in a third of the games, and the others have ever fewer.
fn write_game(sgf: &mut String, moves: &[(u8, u8)], random: &mut fastrand::Rng) -> Fallible<()> {
    let mut player = || match random.u8(..6) {
        0 => "Engine".to_owned(),
        _ => format!("P{} Surname", (PLAYERS * random.f64().powi(3)) as u32),
    };
    write!(sgf, "(;GM[4]FF[4]SZ[15]PB[{}]PW[{}]", player(), player())?;
    let [year, month, day] = [1985..2027, 1..13, 1..29].map(|range| random.u32(range));
    let result = ["B+R", "B+", "W+R", "W+", "0"][random.usize(..5)];
    write!(sgf, "EV[Open {year}]DT[{year}-{month:02}-{day:02}]RE[{result}]")?;
    for (side, (x, y)) in ['B', 'W'].into_iter().cycle().zip(moves) {
        write!(sgf, ";{side}[{}{}]", char::from(b'a' + x), char::from(b'a' + y))?;
    }
    Ok(writeln!(sgf, ")")?)
}

fn run(mut command: Command, folder: &Path) -> Fallible<(Value, String, f64)> {
    let started = Instant::now();
    let output = command.arg("--json").env("NARABE_HOME", folder).current_dir(folder).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let said = String::from_utf8(output.stderr)?;
    if !output.status.success() {
        return Err(said.into());
    }
    Ok((serde_json::from_slice(&output.stdout)?, said, seconds))
}

fn import(folder: &Path) -> Fallible<()> {
    let mut command = Command::new("/usr/bin/time");
    command.args(["--format=%M", NARABE, "db", "import", "records"]);
    let (report, kilobytes, seconds) = run(command, folder)?;
    let memory = kilobytes.trim().parse::<f64>()? * 1024.0 / 1e6;
    let disk = fs::metadata(folder.join("database.sqlite"))?.len() as f64 / 1e6;
    let games = &report["games"];
    println!("{games} new games in {seconds:.1} s, {memory:.0} MB of memory, {disk:.0} MB of disk");
    Ok(())
}

/// The times are those of the whole program, from its start to its end.
fn explore(folder: &Path, flags: &str) -> Fallible<()> {
    let mut times = Vec::new();
    let mut games = 0;
    for _ in 0..RUNS {
        let mut command = Command::new(NARABE);
        command.arg("explore").args(flags.split_whitespace());
        let (found, _, seconds) = run(command, folder)?;
        games = found["games"].as_u64().ok_or("there is no count of games")?;
        times.push(1000.0 * seconds);
    }
    times.sort_by(f64::total_cmp);
    println!("{flags:<58.56}{games:>9}  {:.1}, {:.1}", times[RUNS / 2], times[RUNS - 1]);
    Ok(())
}
