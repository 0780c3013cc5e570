//! `narabe db import`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use narabe_database::Importer;
use narabe_records::check_length;
use narabe_session::database::{ImportCounts, Skipped};
use serde::Serialize;

use crate::args::{DatabaseArgs, VariantArgs, files_in, open_record};
use crate::refusal::warn;
use crate::text::counted;

/// How many skipped games are named on standard error. `--json` has them all.
const NAMED: usize = 20;

/// Add games, libraries and position databases, from files, folders and archives
///
/// It reads every format that `narabe convert` does. A record that names no rule takes --game. A
/// game that is there already is counted once, also if it is turned, mirrored or in another format.
/// A broken game is reported and skipped. An import that was interrupted can be run again.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe db import renjunet.xml.gz
  narabe db import gomocup/ tournament.zip --game standard
  narabe db import openings.lib guide.db --game renju --db club.sqlite")]
pub(crate) struct Args {
    /// The files and folders, or - for standard input
    #[arg(value_name = "FILE|FOLDER", required = true)]
    paths: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    variant: VariantArgs,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    games: u64,
    duplicates: u64,
    libraries: u64,
    skipped: Vec<SkippedJson<'a>>,
}

#[derive(Serialize)]
struct SkippedJson<'a> {
    file: &'a str,
    game: Option<usize>,
    reason: String,
}

/// The name that a file or folder is listed under, however its path was spelt.
pub(super) fn import_name(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".to_owned();
    }
    let whole = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
    let name = whole.as_deref().unwrap_or(path).display().to_string();
    name.strip_prefix(r"\\?\").map_or(name.clone(), str::to_owned)
}

pub(super) fn run(args: Args, flags: &DatabaseArgs) -> anyhow::Result<()> {
    args.variant.variant()?;
    for path in args.paths.iter().filter(|path| *path != Path::new("-")) {
        fs::metadata(path).with_context(|| path.display().to_string())?;
    }
    let mut options = args.variant.read_options();
    options.likely_rule = options.rule.take();
    // Tic-tac-toe's row follows from its board, and must not be forced on other records.
    options.connect = args.variant.connect;
    let mut database = flags.create()?;
    let own_file = flags.path()?;

    let style = ProgressStyle::with_template("{bar:20} {percent}% {elapsed} {wide_msg}");
    let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is sound"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
        let sizes = args.paths.iter().flat_map(|path| files_in(path)).flatten();
        bar.set_length(sizes.filter_map(|file| file.metadata().ok()).map(|it| it.len()).sum());
    }
    let import = || {
        let mut importer = database.importer(options)?;
        for path in &args.paths {
            importer.begin(&import_name(path))?;
            read_path(&mut importer, path, &own_file, &bar)?;
        }
        bar.set_message("indexing");
        importer.finish(true)
    };
    let (counts, skipped) = { import }().with_context(|| flags.name())?;
    drop(bar);
    report(counts, &skipped, args.json)
}

fn read_path(
    importer: &mut Importer<'_>,
    path: &Path,
    own_file: &Path,
    bar: &ProgressBar,
) -> narabe_database::Result<()> {
    let mut show = |counts: ImportCounts| {
        if !bar.is_hidden() {
            bar.set_position(counts.bytes);
            if (counts.games + counts.duplicates).is_multiple_of(100) {
                bar.set_message(summary(counts));
            }
        }
        ControlFlow::Continue(())
    };
    if path == Path::new("-") {
        let input = open_record(path).expect("standard input is always open");
        return importer.read(path, input, &mut show).map(drop);
    } else if !path.is_dir() {
        return read_file(importer, path, own_file, |it, file| it.read(path, file, &mut show));
    }
    for entry in files_in(path) {
        match entry {
            Ok(entry) => read_file(importer, entry.path(), own_file, |importer, file| {
                importer.read_found(entry.path(), file, &mut show)
            })?,
            Err(error) => {
                let place = error.path().unwrap_or(path).to_owned();
                error.into_io_error().into_iter().for_each(|cause| importer.skip(&place, cause));
            }
        }
    }
    Ok(())
}

fn read_file(
    importer: &mut Importer<'_>,
    path: &Path,
    own_file: &Path,
    read: impl FnOnce(&mut Importer<'_>, File) -> narabe_database::Result<ControlFlow<()>>,
) -> narabe_database::Result<()> {
    if is_part_of_database(path, own_file) {
        return Ok(());
    }
    match File::open(path).map(|file| (file.metadata().map_or(0, |it| it.len()), file)) {
        Err(cause) => importer.skip(path, cause),
        Ok((length, file)) => match check_length(length) {
            Err(cause) => importer.skip(path, cause),
            Ok(()) => _ = read(importer, file)?,
        },
    }
    Ok(())
}

/// Closing any handle to one of its files would release SQLite's locks on it.
fn is_part_of_database(path: &Path, own_file: &Path) -> bool {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder = |path: &Path| fs::canonicalize(path).ok()?.parent().map(Path::to_owned);
    let suffix = name(path).strip_prefix(&name(own_file)).map(str::to_owned);
    matches!(suffix.as_deref(), Some("" | "-wal" | "-shm")) && folder(path) == folder(own_file)
}

/// `266 games, 3 duplicates, 1 library`.
fn summary(counts: ImportCounts) -> String {
    let mut parts = vec![counted(counts.games as usize, "new game")];
    parts.extend((counts.duplicates > 0).then(|| counted(counts.duplicates as usize, "duplicate")));
    parts.extend((counts.libraries > 0).then(|| super::list::libraries(counts.libraries)));
    parts.join(", ")
}

fn report(counts: ImportCounts, skipped: &[Skipped], as_json: bool) -> anyhow::Result<()> {
    if as_json {
        let ImportCounts { games, duplicates, libraries, .. } = counts;
        let skipped = skipped.iter().map(|Skipped { file, game, reason }| SkippedJson {
            file,
            game: *game,
            reason: reason.to_string(),
        });
        let report = Report { games, duplicates, libraries, skipped: skipped.collect() };
        return Ok(crate::json::print(&report)?);
    }
    for Skipped { file, game, reason } in skipped.iter().take(NAMED) {
        let game = game.map_or(String::new(), |number| format!(": game {number}"));
        warn(format_args!("{file}{game} is skipped: {reason}"));
    }
    if skipped.len() > NAMED {
        warn(format_args!("{} more are skipped; --json names them all", skipped.len() - NAMED));
    }
    let left_out =
        if skipped.is_empty() { String::new() } else { format!(", {} skipped", skipped.len()) };
    Ok(writeln!(io::stdout(), "{}{left_out}", summary(counts))?)
}
