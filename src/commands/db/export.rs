//! `narabe db export`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use narabe_database::{Exported, Selection};
use narabe_records::{Format, Writer, write_atomically};
use serde::Serialize;

use crate::args::{DatabaseArgs, FilterArgs, PositionArgs, spare_database, spare_input};
use crate::refusal::warn;
use crate::text::{counted, names};

/// Write the database, or some of its games, as .sgf, .lib or .db
///
/// SGF holds each game as it was played, and then the libraries. A .lib is one tree of them all. With
/// a filter or a position, only the games that fit are written, and no library.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe db export everything.sgf
  narabe db export ann.lib --game renju --player Ann --color white --since 2020
  narabe db export kagetsu.sgf --game renju --moves \"h8 h9 i9\" --merge")]
pub(crate) struct Args {
    /// The file to write: .sgf, .lib or .db; or - for standard output
    #[arg(value_name = "OUT")]
    out: PathBuf,

    /// The format to write [default: OUT's extension]
    #[arg(long, value_name = "sgf|lib|db", value_parser = format)]
    to: Option<Format>,

    /// Write SGF as one tree, and not game by game
    #[arg(long)]
    merge: bool,

    /// Write only the game with this number, as `narabe explore` lists it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["player", "since", "moves", "black", "white", "file", "merge"])]
    id: Option<u32>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct ExportJson {
    games: usize,
    libraries: usize,
    dropped: Vec<String>,
}

fn format(extension: &str) -> Result<Format, &'static str> {
    let format = Format::of_extension(extension.trim().trim_start_matches('.'));
    let format = format.filter(|format| matches!(format, Format::Sgf | Format::Lib | Format::Db));
    format.ok_or("the format to write must be sgf, lib or db")
}

pub(super) fn run(args: Args, flags: &DatabaseArgs) -> anyhow::Result<()> {
    let is_piped = args.out == Path::new("-");
    let out = args.out.display();
    ensure!(!is_piped || args.to.is_some(), "standard output needs --to, with sgf, lib or db");
    ensure!(!is_piped || !args.json, "--json needs standard output for itself: name a file");
    let extension = args.out.extension().unwrap_or_default().to_string_lossy();
    let format = args.to.map_or_else(|| format(&extension), Ok).map_err(anyhow::Error::msg);
    let format = format.with_context(|| out.to_string())?;
    spare_database(&args.out)?;
    args.position.file().map_or(Ok(()), |file| spare_input(file, &args.out))?;

    let exported = export(&args, format, flags)?;
    if is_piped {
        crate::stdout::write_file(&exported.bytes)?;
    } else {
        write_atomically(&args.out, &exported.bytes)
            .with_context(|| format!("cannot write {out}"))?;
    }
    if let Some(variant) = exported.chosen {
        warn(format_args!(
            "one tree holds one rule and board, here {variant}: choose another with --game and --size"
        ));
    }
    let Exported { games, libraries, dropped, .. } = exported;
    let dropped = names(dropped);
    if args.json {
        return Ok(crate::json::print(&ExportJson { games, libraries, dropped })?);
    } else if !dropped.is_empty() {
        warn(format_args!("dropped what the format cannot hold: {}", dropped.join(", ")));
    }
    if !is_piped {
        let [games, libraries] = [counted(games, "game"), super::list::libraries(libraries as u64)];
        writeln!(io::stdout(), "Wrote {games} and {libraries} to {out}.")?;
    }
    Ok(())
}

fn export(args: &Args, format: Format, flags: &DatabaseArgs) -> anyhow::Result<Exported> {
    let game = args.position.game()?;
    let database = flags.open()?;
    if let Some(id) = args.id {
        let mut writer = Writer::new(format)?;
        writer.add(&database.game(id).with_context(|| flags.name())?)?;
        let written = writer.finish()?;
        let (bytes, dropped) = (written.bytes, written.dropped);
        return Ok(Exported { bytes, games: 1, libraries: 0, dropped, chosen: None });
    }
    let named = &args.position.variant;
    let names_variant = named.game.is_some() || named.size.is_some() || named.connect.is_some();
    let selection = Selection {
        filter: args.filter.filter(),
        variant: (names_variant || args.position.file().is_some()).then(|| game.variant()),
        position: Some(game.position().clone()).filter(|position| position.stone_count() > 0),
        is_merged: args.merge,
    };
    database.export(&selection, format).with_context(|| flags.name())
}
