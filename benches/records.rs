//! The time and peak memory of the real program on large and dense records, on Linux with GNU time.
//!
//! `cargo bench --bench records [-- WORD]` runs the cases whose names have that word.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

type Fallible<T> = Result<T, Box<dyn Error>>;
/// A file's name, and what makes its bytes.
type Case = (&'static str, fn() -> Vec<u8>);

const NARABE: &str = env!("CARGO_BIN_EXE_narabe");
/// The size of a dense file, in bytes.
const DENSE: usize = 12_000_000;
/// The largest file that the server takes.
const LARGEST_UPLOAD: usize = 48 << 20;

const CASES: &[Case] = &[
    ("real-50-million-moves.lib", || library(50_000_000, 0, b"")),
    ("real-11-million-moves.lib", || library(11_000_000, 0, b"")),
    ("real-9-million-comments.sgf", || repeated("(;GM[4]", ";C[x]", ")", 45_000_000)),
    ("real-150000-games.xml", || database(150_000)),
    ("dense-marks.lib", || library(DENSE / 2, 0x14, b"")),
    ("dense-comments.lib", || library(DENSE / 4, 0x08, b"x\0")),
    ("dense-labels.lib", || library(DENSE / 6, 0x01, b"\0\x01x\0")),
    ("dense-siblings.lib", || [library(0, 0, b""), [0x78, 0xc0].repeat(DENSE / 2)].concat()),
    ("dense-empty-nodes.sgf", || repeated("(;GM[4]", ";", ";B[hh])", DENSE)),
    ("dense-properties.sgf", || repeated("(;GM[4]", ";A[]", ";B[hh])", DENSE)),
    ("dense-names.sgf", || repeated("(;GM[4]", "A[]D[]", ";B[hh])", DENSE)),
    ("dense-values.sgf", || repeated("(;GM[4]A", "[]", ";B[hh])", DENSE)),
    ("dense-marks.sgf", || repeated("(;GM[4]CR", "[aa]", ";B[hh])", DENSE)),
    ("dense-edits.sgf", || repeated("(;GM[4]", ";AE[aa]", ";B[hh])", DENSE)),
    ("dense-variations.sgf", || repeated("(;AB[aa]", "(;W[])", ")", DENSE)),
    ("dense-passes.sgf", || repeated("(;AB[aa](;W[hh])(;W", "[]", "))", DENSE)),
    ("dense-controls.sgf", || repeated("(;GM[4];B[hh]C[", "\u{1b}", "])", DENSE)),
    ("dense-games.sgf", || repeated("", "(;B[hh])", "", 8_000_000)),
    ("dense-games.txt", || repeated("", "h8i9j9 *\n", "", 9_000_000)),
    ("dense-comments.txt", || repeated("h8 i9\n", "# x\n", "", DENSE)),
    ("dense-variations.txt", || repeated("h8 i9\n", "(a1)\n", "", DENSE)),
    ("dense-lines.psq", || repeated("Piskvorky 15x15, 0:0, 0\n8,8\n", "x\n", "", DENSE)),
    ("dense-games.bdt", || repeated("", "a,1=[a,b,+,88,,,]\n", "", DENSE)),
    ("dense-puzzles.json", || repeated("{\"puzzles\":[", "{\"stones\":\"H8\"},", "{}]}", DENSE)),
    ("dense-players.xml", || {
        let players = (0..DENSE / 20).map(|id| format!("<player id=\"{id}\"/>"));
        let game = "<game><move>h8</move></game>";
        format!("<database>{}{game}</database>", String::from_iter(players)).into()
    }),
];

fn main() -> Fallible<()> {
    let word = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    println!("Seconds of CPU, peak MB, and that as a multiple of the file's size.");
    println!("{:<34}{:<22}{:<22}{:<22}server", "file, MB", "show", "to .sgf", "to .lib");
    for (name, make) in CASES.iter().filter(|case| case.0.contains(&word)) {
        let bytes = make();
        fs::write(folder.path().join(name), &bytes)?;
        let share = |peak: f64| format!("{:5.0} {:4.1}x", peak / 1e6, peak / bytes.len() as f64);
        print!("{name:<28}{:4}  ", bytes.len() / 1_000_000);
        for args in [&["show", name][..], &["convert", name, "a.sgf"], &["convert", name, "a.lib"]]
        {
            let run = measure(folder.path(), args)?;
            let sign = if run.is_refused { '!' } else { ' ' };
            print!("{:5.1} {}{sign}    ", run.seconds, share(run.peak));
        }
        if bytes.len() <= LARGEST_UPLOAD {
            let (peak, is_refused) = upload(folder.path(), name, &bytes)?;
            print!("{}{}", share(peak), if is_refused { "!" } else { "" });
        }
        println!();
        fs::remove_file(folder.path().join(name))?;
    }
    println!("! marks a refusal.");
    Ok(())
}

struct Run {
    seconds: f64,
    /// Resident bytes.
    peak: f64,
    is_refused: bool,
}

fn measure(folder: &Path, args: &[&str]) -> Fallible<Run> {
    let mut command = Command::new("time");
    command.args(["-f", "%U %S %M", NARABE]).args(args).current_dir(folder);
    let done = command.stdout(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&done.stderr);
    assert!(matches!(done.status.code(), Some(0 | 1)), "{args:?}: {said}");
    let figures = said.lines().last().unwrap_or_default().split(' ').map(str::parse);
    let figures: Vec<f64> = figures.collect::<Result<_, _>>()?;
    let is_refused = !done.status.success();
    Ok(Run { seconds: figures[0] + figures[1], peak: figures[2] * 1024.0, is_refused })
}

/// Opens a file as the page does. Gives the server's peak in bytes, and whether it refused.
fn upload(home: &Path, name: &str, bytes: &[u8]) -> Fallible<(f64, bool)> {
    let mut command = Command::new(NARABE);
    command.args(["serve", "--no-open", "--port", "0"]).env("NARABE_HOME", home);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut ask = || {
        let mut url = String::new();
        BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut url)?;
        let origin = url.trim_end().trim_end_matches('/');
        let mut request =
            format!("{}/socket", origin.replace("http", "ws")).into_client_request()?;
        request.headers_mut().insert("origin", origin.parse()?);
        let config = tungstenite::protocol::WebSocketConfig::default();
        let config = config.max_message_size(None).max_frame_size(None);
        let mut socket = tungstenite::client::connect_with_config(request, Some(config), 0)?.0;
        let source = json!({"from": "file", "name": name, "base64": BASE64_STANDARD.encode(bytes)});
        socket.send(Message::text(json!({"type": "open", "source": source}).to_string()))?;
        let reply = loop {
            if let Message::Text(text) = socket.read()? {
                break serde_json::from_str::<serde_json::Value>(&text)?;
            }
        };
        let status = fs::read_to_string(format!("/proc/{}/status", server.id()))?;
        let peak = status.split_once("VmHWM:").and_then(|it| it.1.split_whitespace().next());
        Ok((peak.ok_or("no peak")?.parse::<f64>()? * 1024.0, reply["type"] == "refused"))
    };
    let measured = ask();
    server.kill()?;
    server.wait()?;
    measured
}

fn repeated(start: &str, piece: &str, end: &str, bytes: usize) -> Vec<u8> {
    [start, &piece.repeat(bytes / piece.len()), end].concat().into()
}

/// A RenLib tree, 12 moves deep with 5 replies to each. Each move has these flags, and this after them.
fn library(moves: usize, flags: u8, text: &[u8]) -> Vec<u8> {
    fn replies(depth: u8, left: &mut usize, put: &mut impl FnMut([u8; 2])) {
        for column in 0..5 {
            let Some(rest) = left.checked_sub(1) else { return };
            *left = rest;
            let is_leaf = depth == 11;
            put([
                16 * depth + 3 * column + depth % 3 + 1,
                u8::from(column < 4) << 7 | u8::from(is_leaf) << 6,
            ]);
            if !is_leaf {
                replies(depth + 1, left, put);
            }
        }
    }
    let mut bytes = b"\xffRenLib\xff\x03\x04".to_vec();
    bytes.resize(20, 0xff);
    replies(0, &mut { moves }, &mut |[point, links]| {
        bytes.extend([point, links | flags]);
        bytes.extend(text);
    });
    bytes
}

/// RenjuNet's layout, with games of 20 to 80 moves.
fn database(games: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let points = narabe_rules::Variant::GOMOKU.size().points();
    let mut points = Vec::from_iter(points.map(|point| point.to_string()));
    let mut xml = String::from("<?xml version=\"1.0\"?>\n<database>\n<games>\n");
    for id in 0..games {
        random.shuffle(&mut points);
        xml += &format!(
            "<game id=\"{id}\" publisher=\"1\" tournament=\"1\" round=\"3\" rule=\"1\" black=\"1\" \
             white=\"2\" bresult=\"0.5\" btime=\"0\" wtime=\"0\" opening=\"14\" alt=\"h6\" \
             swap=\"R--R-\">\n<move>{}</move>\n</game>\n",
            points[..random.usize(20..=80)].join(" ")
        );
    }
    (xml + "</games>\n</database>\n").into()
}
