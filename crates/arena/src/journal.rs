//! The file from which a match resumes: a line for the set-up, and then a line for each game.
//!
//! Lines are only ever added, so a kill can spoil no more than the last one.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::locked_file;
use crate::{
    Balancer, Entrant, EntrantKind, MatchError, MatchGame, MatchPlan, MatchStart, Standings,
    TournamentFormat,
};

const VERSION: u32 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct JournalHeader {
    narabe_match: u32,
    /// The release that began the match.
    #[serde(default)]
    release: String,
    #[serde(default)]
    setup: BTreeMap<String, String>,
}

/// The file in which a match's games are kept, and from which it resumes.
#[derive(Debug)]
pub struct MatchJournal {
    path: PathBuf,
    file: File,
    release: String,
}

impl MatchJournal {
    /// Starts the file, or counts its games into fresh `standings` if it holds this same match.
    /// Any other file is refused, and left as it is.
    pub fn open(path: &Path, standings: &mut Standings) -> Result<MatchJournal, MatchError> {
        let header = JournalHeader {
            narabe_match: VERSION,
            release: RELEASE.to_owned(),
            setup: setup(standings.plan())?,
        };
        let (mut file, bytes) =
            locked_file::open(path).map_err(|error| MatchError::file(path, error))?;
        let first_line = line_of(&header);
        let (keep, missing, release) = if first_line.starts_with(&bytes) {
            (0, first_line, header.release)
        } else {
            let resumed = resume(&bytes, &header, standings);
            let (keep, release) = resumed.map_err(|why| MatchError::file(path, why))?;
            let missing = if bytes[..keep].ends_with(b"\n") { Vec::new() } else { b"\n".to_vec() };
            (keep, missing, release)
        };
        file.set_len(keep as u64)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .and_then(|_| file.write_all(&missing))
            .map_err(|error| MatchError::file(path, error))?;
        Ok(MatchJournal { path: path.to_owned(), file, release })
    }

    /// The release that began the match, if it was another. Its built-in players and its balanced
    /// openings may not have been this one's.
    pub fn other_release(&self) -> Option<&str> {
        (self.release != RELEASE).then_some(&self.release)
    }

    /// Adds a game.
    pub fn write(&mut self, game: &MatchGame) -> Result<(), MatchError> {
        self.file.write_all(&line_of(game)).map_err(|error| MatchError::file(&self.path, error))
    }
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("all keys are strings");
    line.push(b'\n');
    line
}

/// Counts the games, and tells how many of the bytes are sound, and which release began the match.
fn resume(
    bytes: &[u8],
    wanted: &JournalHeader,
    standings: &mut Standings,
) -> Result<(usize, String), String> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').zip(1..);
    let header =
        lines.next().and_then(|(line, _)| serde_json::from_slice::<JournalHeader>(line).ok());
    let header = header.ok_or("this file is not a saved match: choose another name")?;
    if header.narabe_match != VERSION {
        return Err(format!("this narabe cannot read format {}", header.narabe_match));
    }
    for key in wanted.setup.keys().chain(header.setup.keys()) {
        let [then, now] = [&header, wanted].map(|of| of.setup.get(key).map_or("unset", |v| v));
        if then != now {
            return Err(format!("it holds another match: {key} was {then}, and is now {now}"));
        }
    }
    let mut seen = HashSet::new();
    for (line, number) in lines.filter(|(line, _)| !line.trim_ascii().is_empty()) {
        let game = match serde_json::from_slice::<MatchGame>(line) {
            Ok(game) => game,
            Err(_) if !line.ends_with(b"\n") => {
                return Ok((bytes.len() - line.len(), header.release));
            }
            Err(_) => return Err(format!("line {number} is damaged: delete it to play it again")),
        };
        if !standings.has_place_for(&game) || !seen.insert(game.number) {
            return Err(format!("line {number} repeats a game, or is of another match"));
        }
        standings.add(game);
    }
    Ok((bytes.len(), header.release))
}

/// All that decides how the games go, as names and values. The number of games is free to change.
fn setup(plan: &MatchPlan) -> Result<BTreeMap<String, String>, MatchError> {
    let start = match &plan.start {
        MatchStart::Rule(rule) => format!("the {rule} opening"),
        MatchStart::Book(book) => {
            let moves = String::from_iter(book.openings().iter().map(|line| format!("{line:?}")));
            let checksum = hex(crc32fast::hash(moves.as_bytes()));
            format!("a book of {} with checksum {checksum}", book.openings().len())
        }
        MatchStart::Balanced(Balancer { recipe, seed }) => format!(
            "balanced openings, seed {seed}, {:?} stones, {} nodes, margin {}",
            recipe.stones, recipe.nodes, recipe.margin
        ),
    };
    let format = match plan.format {
        TournamentFormat::RoundRobin => "round robin".to_owned(),
        TournamentFormat::Gauntlet => "gauntlet".to_owned(),
        TournamentFormat::Neighbours(reach) => format!("{reach} neighbours"),
    };
    let sprt = plan.sprt.map(|t| format!("{},{},{},{}", t.elo0, t.elo1, t.alpha, t.beta));
    let whole = [
        ("game", Some(plan.variant.to_string())),
        ("format", Some(format)),
        ("start", Some(start)),
        ("draw-after", plan.draw_after.map(|stones| stones.to_string())),
        ("adjudicate-win", plan.adjudication.win.map(|rule| rule.to_string())),
        ("adjudicate-draw", plan.adjudication.draw.map(|rule| rule.to_string())),
        ("sprt", sprt),
        ("seed", Some(plan.seed.to_string())),
    ];
    let mut setup = BTreeMap::new();
    setup.extend(whole.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    for (entrant, number) in plan.entrants.iter().zip(1..) {
        for (key, value) in settings(entrant)? {
            setup.extend(value.map(|value| (format!("player {number} {key}"), value)));
        }
    }
    Ok(setup)
}

fn settings(entrant: &Entrant) -> Result<Vec<(&'static str, Option<String>)>, MatchError> {
    let limits = &entrant.limits;
    let ms = |time: std::time::Duration| format!("{}ms", time.as_millis());
    let listed = |words: &[String]| (!words.is_empty()).then(|| words.join(" "));
    let changes = entrant.weights.changes();
    let weights = Vec::from_iter(changes.map(|(rule, weight)| format!("{}={weight}", rule.key())));
    let mut settings = vec![
        ("name", Some(entrant.name.clone())),
        ("time", Some(ms(limits.turn()))),
        ("clock", limits.clock.map(ms)),
        ("increment", Some(ms(limits.increment))),
        ("tolerance", Some(ms(limits.tolerance))),
        ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
        ("depth", limits.depth.map(|depth| depth.to_string())),
        ("threads", Some(limits.threads.to_string())),
        ("memory", Some(limits.memory.to_string())),
        ("network checksum", entrant.network.as_ref().map(|it| hex(it.network().checksum()))),
        ("weights", listed(&weights)),
    ];
    match &entrant.kind {
        EntrantKind::BuiltIn(player) => settings.push(("built-in", Some(player.to_string()))),
        EntrantKind::Guest => {}
        EntrantKind::Outside(program) => {
            let info: Vec<_> = program.info.iter().map(|(key, v)| format!("{key}={v}")).collect();
            settings.extend([
                ("program checksum", Some(hex(program.checksum()?))),
                ("arguments", listed(&program.arguments)),
                ("info", listed(&info)),
                ("by-board", program.by_board.then(|| "yes".to_owned())),
            ]);
        }
    }
    Ok(settings)
}

fn hex(checksum: u32) -> String {
    format!("{checksum:08x}")
}
