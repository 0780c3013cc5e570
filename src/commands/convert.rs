//! `narabe convert`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use narabe_records::picture::{self, Style};
use narabe_records::{
    Format, Loss, Merger, NodeId, ReadOptions, Record, Writer, Written, read_each, write_atomically,
};
use serde::Serialize;

use crate::args::{RecordArgs, VariantArgs, duration, files_of, spare_database, spare_input};
use crate::refusal::warn;
use crate::text::names;

const CHOICES: &str = "sgf, psq, lib, pos, sav, db, txt, svg, png or gif";

/// Convert a game record to another format, or to a picture
///
/// Reads SGF, .psq, .rec, .lib, .pos, .sav, .db, .bdt, move lists, links, contest records, puzzle
/// sets, PlayOK exports, and RenjuNet and RenjuOffline XML, also in gzip, ZIP or tar. Says what the
/// new format cannot hold. With --merge it makes one tree of many games and libraries.
#[derive(clap::Args)]
#[command(override_usage = "narabe convert [OPTIONS] <IN> <OUT>
       narabe convert [OPTIONS] <IN>... <OUT> --merge")]
#[command(after_help = "Examples:
  narabe convert openings.lib openings.sgf
  narabe convert openings.lib games.sgf all.lib --merge
  narabe convert renjunet.rif game.psq --game-number 1200
  narabe convert game.psq diagram.png --move 30 --number-from 21
  narabe convert game.sgf figure.svg --style print
  narabe convert game.sgf replay.gif --delay 500ms
  echo h8 i9 h9 | narabe convert - - --to sgf")]
pub(crate) struct Args {
    /// The record, or - for standard input
    #[arg(value_name = "IN")]
    file: PathBuf,

    /// The file to write: .sgf, .psq, .lib, .pos, .sav, .db, .txt, .svg, .png or .gif; or - for
    /// standard output. With --merge, more records and folders can come before it
    #[arg(value_name = "OUT", required = true)]
    rest: Vec<PathBuf>,

    /// Make one tree of all the games and libraries, in which lines that begin alike, also turned
    /// or mirrored, share their first moves
    #[arg(long)]
    merge: bool,

    /// The format to write, such as sgf [default: OUT's extension]
    #[arg(long, value_name = "FORMAT", value_parser = target)]
    to: Option<Target>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    record: RecordArgs,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(about = None, long_about = None, next_help_heading = "Picture")]
struct PictureArgs {
    /// wood, or print for black on white [default: wood]
    #[arg(long, value_name = "wood|print", value_parser = style)]
    style: Option<Style>,

    /// The longer side in pixels, from 200 to 4000 [default: 800]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(pixel_range()))]
    pixels: Option<u32>,

    /// Number the stones from this move on; a GIF starts there [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    number_from: Option<usize>,

    /// Leave the stones blank
    #[arg(long)]
    no_numbers: bool,

    /// Leave out the letters and numbers around the board
    #[arg(long)]
    no_coordinates: bool,

    /// How long a GIF shows each move, from 20ms to 60s [default: 700ms]
    #[arg(long, value_name = "TIME", value_parser = delay, allow_hyphen_values = true)]
    delay: Option<Duration>,
}

/// What `--json` prints.
#[derive(Serialize)]
struct ConvertJson {
    dropped: Vec<String>,
}

fn pixel_range() -> std::ops::RangeInclusive<i64> {
    i64::from(*picture::PIXELS.start())..=i64::from(*picture::PIXELS.end())
}

fn delay(text: &str) -> Result<Duration, String> {
    let delay = duration(text).map_err(|error| error.to_string())?;
    picture::DELAYS.contains(&delay).then_some(delay).ok_or("choose from 20ms to 60s".to_owned())
}

fn style(text: &str) -> Result<Style, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "wood" => Ok(Style::Wood),
        "print" => Ok(Style::Print),
        _ => Err("choose wood or print"),
    }
}

#[derive(Clone, Copy)]
enum Target {
    Record(Format),
    Picture(picture::Kind),
}

fn target(extension: &str) -> Result<Target, String> {
    let extension = extension.trim().trim_start_matches('.');
    match (Format::of_extension(extension), picture::Kind::of_extension(extension)) {
        (Some(format), _) if format.is_writable() => Ok(Target::Record(format)),
        (Some(format), _) => Err(format!("{format} is read but not written: choose {CHOICES}")),
        (None, Some(kind)) => Ok(Target::Picture(kind)),
        (None, None) => Err(format!("the format to write must be {CHOICES}")),
    }
}

impl Args {
    fn out(&self) -> &Path {
        self.rest.last().expect("OUT is required")
    }

    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.file].into_iter().chain(&self.rest[..self.rest.len() - 1])
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let is_piped = args.out() == Path::new("-");
    let out = args.out().display();
    ensure!(
        args.merge || args.rest.len() == 1,
        "several records need --merge, which makes one tree"
    );
    ensure!(!is_piped || !args.json, "--json needs standard output for itself: name a file");
    if !is_piped {
        spare_files(&args)?;
    }
    let extension = args.out().extension().unwrap_or_default().to_string_lossy();
    let (bytes, dropped) = match args.to.map_or_else(|| target(&extension), Ok) {
        Ok(Target::Record(format)) => as_record(&args, format)?,
        Ok(Target::Picture(_)) if args.merge => {
            bail!("--merge makes a tree: write .sgf, .lib or .db")
        }
        Ok(Target::Picture(kind)) => as_picture(&args, kind)?,
        Err(_) if is_piped => bail!("standard output needs --to, with {CHOICES}"),
        Err(cause) => bail!("{out}: {cause}"),
    };
    if is_piped {
        crate::stdout::write_file(&bytes)?;
    } else {
        write_atomically(args.out(), &bytes).with_context(|| format!("cannot write {out}"))?;
    }
    if args.json {
        crate::json::print(&ConvertJson { dropped: names(dropped) })?;
    } else if !dropped.is_empty() {
        warn(format_args!("dropped what the format cannot hold: {}", names(dropped).join(", ")));
    }
    Ok(())
}

/// Refuses an OUT whose contents would be lost by mistake.
fn spare_files(args: &Args) -> anyhow::Result<()> {
    let out = args.out();
    spare_database(out)?;
    if !args.merge {
        return spare_input(&args.file, out);
    }
    for input in args.inputs() {
        files_of(input)?.iter().try_for_each(|file| spare_input(file, out))?;
    }
    // `narabe convert *.sgf --merge` would take the last game for OUT.
    let is_like_input = args.inputs().any(|input| input.extension() == out.extension());
    ensure!(
        !is_like_input || !holds_game(out),
        "{} holds a game, and --merge replaces only a library: name a new file last",
        out.display()
    );
    Ok(())
}

fn holds_game(path: &Path) -> bool {
    let Some(Ok(file)) = path.is_file().then(|| File::open(path)) else { return false };
    let mut options = ReadOptions::default();
    options.name_file(path);
    let mut has_game = false;
    let _ = read_each(file, &options, |record| {
        has_game |= record.is_ok_and(|record| record.library_format().is_none());
    });
    has_game
}

fn as_record(args: &Args, format: Format) -> anyhow::Result<(Vec<u8>, Vec<Loss>)> {
    let is_plain = args.picture == PictureArgs::default();
    ensure!(is_plain, "the flags for pictures do not apply to {format}: write .svg, .png or .gif");
    let written = if args.merge { merged(args, format) } else { converted(args, format) }?;
    Ok((written.bytes, written.dropped))
}

fn converted(args: &Args, format: Format) -> anyhow::Result<Written> {
    let mut writer = Writer::new(format)?;
    let mut first = None;
    let contents = args.record.each(&args.file, &args.variant, |number, mut record| {
        match args.record.last_move.map(|_| args.record.node(&record)) {
            Some(Ok(node)) => end_at(&mut record, node),
            Some(Err(too_short)) if first.is_none() => return Err(too_short),
            // A later game that ends before --move stays whole.
            _ => {}
        }
        first.get_or_insert(number);
        Ok(writer.add(&record)?)
    })?;
    let written = writer.finish().with_context(|| args.out().display().to_string())?;
    if let Some(number) = first.filter(|_| !format.holds_many_games()) {
        args.record.tell_choice(&args.file, &contents, number);
    }
    Ok(written)
}

fn merged(args: &Args, format: Format) -> anyhow::Result<Written> {
    let mut writer = Writer::new(format)?;
    let mut merger = Merger::default();
    // A position database merges by itself, and so keeps the scores of another.
    let is_tree = format != Format::Db;
    for input in args.inputs() {
        args.record.each_under(input, &args.variant, |mut record| {
            if let Some(Ok(node)) = args.record.last_move.map(|_| args.record.node(&record)) {
                end_at(&mut record, node);
            }
            Ok(if is_tree { merger.add(&record) } else { writer.add(&record) }?)
        })?;
    }
    let added = if is_tree { merger.finish().and_then(|tree| writer.add(&tree)) } else { Ok(()) };
    added.and_then(|()| writer.finish()).with_context(|| args.out().display().to_string())
}

fn end_at(record: &mut Record, node: NodeId) {
    record.detach_database();
    if node != record.end() {
        record.set_result(None);
        record.remove_children(node);
    }
}

fn as_picture(args: &Args, kind: picture::Kind) -> anyhow::Result<(Vec<u8>, Vec<Loss>)> {
    let flags = &args.picture;
    let mut options = picture::Options::default();
    options.style = flags.style.unwrap_or(options.style);
    options.pixels = flags.pixels.unwrap_or(options.pixels);
    options.number_from = flags.number_from.unwrap_or(options.number_from);
    options.delay = flags.delay.unwrap_or(options.delay);
    options.numbers = !flags.no_numbers;
    options.coordinates = !flags.no_coordinates;
    let chosen = args.record.choose(&args.file, &args.variant)?;
    let written = picture::draw(&chosen.record, chosen.node, kind, &options)
        .with_context(|| args.out().display().to_string())?;
    args.record.report(&args.file, &chosen);
    Ok((written.bytes, written.dropped))
}
