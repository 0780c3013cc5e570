//! `narabe db list` and `narabe db remove`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};
use narabe_session::database::{Holdings, ImportEntry};
use serde::Serialize;

use super::import::import_name;
use crate::args::DatabaseArgs;
use crate::refusal::one_line;
use crate::text::counted;

/// List what has been imported
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  narabe db list\n  narabe db list --json")]
pub(crate) struct ListArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Take imports out of the database
///
/// A game that another import has too stays. The files themselves are not touched.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  narabe db remove 3\n  narabe db remove openings.lib")]
pub(crate) struct RemoveArgs {
    /// Each import's number in `narabe db list`, its path, or its file's name
    #[arg(value_name = "IMPORT", required = true)]
    imports: Vec<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ListJson<'a> {
    file: String,
    games: u64,
    saved: u64,
    imports: Vec<ImportJson<'a>>,
}

#[derive(Serialize)]
struct ImportJson<'a> {
    id: u32,
    name: &'a str,
    games: u64,
    libraries: u64,
    finished: bool,
}

#[derive(Serialize)]
struct RemovedJson {
    imports: usize,
    games: u64,
}

/// `1 library`, `2 libraries`.
pub(super) fn libraries(count: u64) -> String {
    format!("{count} {}", if count == 1 { "library" } else { "libraries" })
}

pub(super) fn list(args: ListArgs, flags: &DatabaseArgs) -> anyhow::Result<()> {
    let database = flags.open()?;
    let Holdings { games, saved, imports } = database.holdings().with_context(|| flags.name())?;
    if args.json {
        let imports =
            imports.iter().map(|&ImportEntry { id, ref name, games, libraries, finished }| {
                ImportJson { id, name, games, libraries, finished }
            });
        let imports = imports.collect();
        return Ok(crate::json::print(&ListJson { file: flags.name(), games, saved, imports })?);
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    if imports.is_empty() && saved == 0 {
        writeln!(out, "The database is empty: add to it with `narabe db import`.")?;
        return Ok(out.flush()?);
    }
    writeln!(out, "{:>6}  {:>9}  {:>9}  from", "import", "games", "libraries")?;
    if saved > 0 {
        writeln!(out, "{:>6}  {saved:>9}  {:>9}  your saved games", "", 0)?;
    }
    for ImportEntry { id, name, games, libraries, finished } in &imports {
        let state = if *finished { "" } else { " (interrupted: import it again)" };
        writeln!(out, "{id:>6}  {games:>9}  {libraries:>9}  {}{state}", one_line(name))?;
    }
    writeln!(out, "\n{} in {}", counted(games as usize, "game"), one_line(&flags.name()))?;
    for (variant, games) in database.variants().with_context(|| flags.name())? {
        writeln!(out, "{games:>9}  {variant}")?;
    }
    Ok(out.flush()?)
}

pub(super) fn remove(args: RemoveArgs, flags: &DatabaseArgs) -> anyhow::Result<()> {
    let mut database = flags.open()?;
    let imports = database.holdings().with_context(|| flags.name())?.imports;
    let ids = args.imports.iter().map(|text| find(&imports, text));
    let mut ids = ids.collect::<anyhow::Result<Vec<_>>>()?;
    ids.sort_unstable();
    ids.dedup();
    let games = database.remove(&ids).with_context(|| flags.name())?;
    if args.json {
        return Ok(crate::json::print(&RemovedJson { imports: ids.len(), games })?);
    }
    let [imports, games] = [counted(ids.len(), "import"), counted(games as usize, "game")];
    Ok(writeln!(io::stdout(), "Removed {imports}, and {games} that no other has.")?)
}

fn find(imports: &[ImportEntry], text: &str) -> anyhow::Result<u32> {
    let path = import_name(Path::new(text));
    let by_number = imports.iter().find(|import| text.trim().parse() == Ok(import.id));
    let by_path = imports.iter().find(|import| import.name == path || import.name == text);
    match (by_number, by_path) {
        (Some(one), Some(other)) if one.id != other.id => {
            bail!(
                "{text} is the number of one import and the path of another: write ./{text} or +{text}"
            )
        }
        (Some(import), _) | (_, Some(import)) => return Ok(import.id),
        (None, None) => {}
    }
    let is_named =
        |import: &&ImportEntry| !text.is_empty() && Path::new(&import.name).ends_with(text);
    match Vec::from_iter(imports.iter().filter(is_named))[..] {
        [import] => Ok(import.id),
        [] => bail!("there is no import {text}: `narabe db list` shows them"),
        _ => bail!("several imports are called {text}: give its number from `narabe db list`"),
    }
}
