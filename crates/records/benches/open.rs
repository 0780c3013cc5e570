//! The time and memory to open large generated files: `cargo bench -p narabe-records`.
//!
//! Each case runs in a process of its own, so that its peak memory is its own.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use fastrand::Rng;
use narabe_records::{Format, NodeId, ReadOptions, Record, Turn, read, read_each, write};
use narabe_rules::{Point, Side, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().collect();
    if let [_, mode, path] = &args[..]
        && (mode == "stream" || mode == "keep")
    {
        return open(Path::new(path), mode == "keep");
    }
    let folder = tempfile::tempdir()?;
    let run = |name: &str, bytes: &[u8], mode: &str| {
        let path = folder.path().join(name);
        fs::write(&path, bytes)?;
        eprint!("{name:<18} {:>4} MB  {mode:<6}", bytes.len() >> 20);
        let status = Command::new(std::env::current_exe()?).arg(mode).arg(&path).status()?;
        assert!(status.success(), "{name} did not open");
        fs::remove_file(path)
    };
    for games in [37_500, 150_000, 300_000] {
        let xml = database(games);
        for mode in ["stream", "keep"] {
            run(&format!("{games}.xml"), xml.as_bytes(), mode)?;
        }
    }
    for nodes in [250_000, 1_000_000, 4_000_000] {
        let library = library(nodes);
        for format in [Format::Lib, Format::Sgf] {
            run(&format!("{nodes}.{}", format.name()), &write([&library], format)?.bytes, "keep")?;
        }
    }
    Ok(())
}

fn open(path: &Path, keep: bool) -> Result<(), Box<dyn std::error::Error>> {
    let (start, options, mut games) = (Instant::now(), ReadOptions::default(), 0);
    if keep {
        games = read(&fs::read(path)?, &options)?.games.iter().flatten().count();
    } else {
        read_each(File::open(path)?, &options, |game| games += usize::from(game.is_ok()))?;
    }
    eprintln!(
        "{games:>7} games {:>6.2} s  {}",
        start.elapsed().as_secs_f64(),
        usage().unwrap_or_default()
    );
    Ok(())
}

/// The time on the processor and the peak memory, where the system tells them.
fn usage() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    let schedule = fs::read_to_string("/proc/self/schedstat").ok()?;
    let nanoseconds: f64 = schedule.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:>5.2} s of CPU {:>4} MB at the peak", nanoseconds / 1e9, peak >> 10))
}

/// RenjuNet's layout, with games of 20 to 80 moves.
fn database(games: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut points: Vec<String> =
        Variant::GOMOKU.size().points().map(|at| at.to_string()).collect();
    let mut xml = String::from(
        "<?xml version=\"1.0\"?>\n<database>\n<rules><rule id=\"1\" name=\"RIF\" category=\"1\"/></rules>\n\
         <tournaments><tournament id=\"1\" name=\"Cup\" year=\"2020\"/></tournaments>\n<players>\n",
    );
    for id in 0..5000 {
        _ = writeln!(
            xml,
            "<player id=\"{id}\" name=\"Zoë\" surname=\"Number {id}\" country=\"1\"/>"
        );
    }
    xml += "</players>\n<games>\n";
    for id in 0..games {
        rng.shuffle(&mut points);
        let (black, white, moves) =
            (rng.u32(..5000), rng.u32(..5000), &points[..rng.usize(20..=80)]);
        _ = writeln!(
            xml,
            "<game id=\"{id}\" publisher=\"1\" tournament=\"1\" round=\"3\" rule=\"1\" black=\"{black}\" \
             white=\"{white}\" bresult=\"0.5\" btime=\"0\" wtime=\"0\" opening=\"14\" alt=\"h6\" \
             swap=\"R--R-\">\n<move>{}</move>\n</game>",
            moves.join(" ")
        );
    }
    xml + "</games>\n</database>\n"
}

/// A bushy tree up to 40 moves deep, with a comment on every tenth node.
fn library(nodes: usize) -> Record {
    let (mut rng, mut record) = (Rng::with_seed(2), Record::guessing(Variant::GOMOKU));
    let points: Vec<Point> = Variant::GOMOKU.size().points().collect();
    let mut line: Vec<(NodeId, Point)> = Vec::new();
    for count in 0..nodes {
        if line.len() == 40 || rng.u8(..5) == 0 {
            line.truncate(line.len().saturating_sub(rng.usize(1..=8)));
        }
        let picks = std::iter::repeat_with(|| points[rng.usize(..points.len())]);
        let Some(point) = picks.take(100).find(|&at| line.iter().all(|step| step.1 != at)) else {
            continue;
        };
        let turn = Turn { side: Side::BOTH[line.len() % 2], play: point.into() };
        let node = record.add(line.last().map_or(NodeId::ROOT, |step| step.0), Some(turn));
        if count % 10 == 0 {
            record.notes_mut(node).add_comment("Black is better here, and should press on.");
        }
        line.push((node, point));
    }
    record
}
