//! `narabe backup` and `narabe restore`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use narabe_records::write_atomically;
use narabe_session::{Backup, Restored};
use narabe_store::Store;
use serde::Serialize;

use crate::refusal::warn;
use crate::text::counted;

/// Writes your saved games, studies, puzzles and progress to one file
///
/// `narabe restore` reads it, and so does the Games view of the page in any browser. The only file
/// that it replaces is an earlier backup.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  narabe backup narabe-backup.json")]
pub(crate) struct BackupArgs {
    /// The file to write
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Adds the games, studies, puzzles and progress of a backup to yours
///
/// Nothing is overwritten, and nothing is added twice. A game or study whose name is taken by
/// another gets a new name.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  narabe restore narabe-backup.json")]
pub(crate) struct RestoreArgs {
    /// A file from `narabe backup`, or from the page
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BackupJson {
    games: usize,
    studies: usize,
}

#[derive(Serialize)]
struct RestoreJson {
    games: usize,
    known_games: usize,
    studies: usize,
    puzzles: usize,
    attempts: usize,
    answers: usize,
    results: usize,
    analyses: usize,
    lessons: usize,
}

pub(crate) fn back_up(BackupArgs { file, json }: BackupArgs) -> anyhow::Result<()> {
    let has_content = fs::metadata(&file).is_ok_and(|it| it.is_file() && it.len() > 0);
    ensure!(
        !has_content || read(&file).is_ok(),
        "{} exists and is not a backup: name another file",
        file.display()
    );
    let (backup, damage) = Backup::of(&Store::of_user())?;
    damage.iter().for_each(|damage| warn(format_args!("{damage}; skipped")));
    write_atomically(&file, backup.to_json().as_bytes())
        .with_context(|| format!("cannot write {}", file.display()))?;
    if json {
        let (games, studies) = (backup.game_count(), backup.study_count());
        return Ok(crate::json::print(&BackupJson { games, studies })?);
    }
    // The file may be standard output.
    let games = counted(backup.game_count(), "game");
    let studies = count_studies(backup.study_count());
    writeln!(
        io::stderr(),
        "Wrote {games}, {studies}, and your ratings, lessons, puzzles, drills and analysis to {}.",
        file.display()
    )?;
    Ok(())
}

pub(crate) fn restore(RestoreArgs { file, json }: RestoreArgs) -> anyhow::Result<()> {
    let backup = read(&file).with_context(|| format!("cannot restore {}", file.display()))?;
    let restored = backup.restore(&Store::of_user())?;
    if json {
        let Restored {
            games,
            known_games,
            studies,
            puzzles,
            attempts,
            answers,
            analyses,
            lessons,
            ..
        } = restored;
        let results = restored.results;
        let added = RestoreJson {
            games,
            known_games,
            studies,
            puzzles,
            attempts,
            answers,
            results,
            analyses,
            lessons,
        };
        return Ok(crate::json::print(&added)?);
    }
    writeln!(
        io::stdout(),
        "Added {}, {}, {}, {} at puzzles, {}, {} in drills, {} of lessons and {}. Already here: {}.",
        counted(restored.games, "game"),
        count_studies(restored.studies),
        counted(restored.puzzles, "puzzle"),
        counted(restored.attempts, "attempt"),
        counted(restored.results, "rated result"),
        counted(restored.answers, "answer"),
        counted(restored.lessons, "position"),
        counted(restored.analyses, "engine result"),
        counted(restored.known_games, "game"),
    )?;
    Ok(())
}

fn count_studies(count: usize) -> String {
    format!("{count} {}", if count == 1 { "study" } else { "studies" })
}

fn read(path: &Path) -> anyhow::Result<Backup> {
    let most = Backup::LARGEST_FILE;
    let too_large = || format!("a backup may have {} MB", most >> 20);
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= most, too_large());
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, too_large());
    Ok(Backup::read(&bytes)?)
}
