//! `narabe explore`.

use std::io::{self, Write};

use anyhow::Context;
use narabe_database::{Database, MOST_LISTED};
use narabe_rules::opening::NamedOpening;
use narabe_rules::{Game, quoted};
use narabe_session::database::{Exploration, ExploredMove, FoundGame, Results, Winner};
use narabe_session::read_analysis;
use narabe_store::Store;
use serde::Serialize;

use crate::args::{DatabaseArgs, FilterArgs, PositionArgs};
use crate::json::OpeningJson;
use crate::refusal::{one_line, warn};
use crate::text::{self, Board, counted, names};

/// Ask the database what is played in a position
///
/// It gives each move with its games and their results, what the libraries say of it, and its
/// chance where that is stored. The order of the moves does not matter, nor how the position is
/// turned or mirrored. `narabe db import` fills the database, and your own games are always there.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe explore
  narabe explore --game renju --moves \"h8 h9 i9\"
  narabe explore --game renju --player Ann --color black --since 2020
  narabe explore game.sgf --move 12 --json")]
pub(crate) struct Args {
    /// How many of the games to list, the newest first, up to 100
    #[arg(long, value_name = "N", default_value_t = 5, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=MOST_LISTED as i64))]
    games: u8,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    database: DatabaseArgs,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    position: PositionArgs,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Explored<'a> {
    opening: Option<OpeningJson>,
    #[serde(flatten)]
    results: ResultsJson,
    comment: Option<&'a str>,
    moves: Vec<MoveJson<'a>>,
    labels: Vec<LabelJson<'a>>,
    player: Option<&'a str>,
    recent: Vec<GameJson<'a>>,
}

#[derive(Serialize)]
struct ResultsJson {
    games: u64,
    black: u64,
    white: u64,
    draws: u64,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    r#move: String,
    #[serde(flatten)]
    results: ResultsJson,
    label: Option<&'a str>,
    chance: Option<f64>,
    twins: Vec<String>,
}

#[derive(Serialize)]
struct LabelJson<'a> {
    point: String,
    label: &'a str,
}

#[derive(Serialize)]
struct GameJson<'a> {
    id: u32,
    black: Option<&'a str>,
    white: Option<&'a str>,
    event: Option<&'a str>,
    date: Option<&'a str>,
    result: Option<Winner>,
    moves: u32,
    next: Option<String>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    let filter = args.filter.filter();
    let database = args.database.open()?;
    let found = database.explore(game.position(), &filter, args.games.into());
    let mut found = found.with_context(|| args.database.name())?;
    match read_analysis(&Store::of_user()) {
        Ok(log) => found.add_analysis(&log, game.position()),
        Err(cause) => warn(cause),
    }
    let is_filtered = filter.player.is_some() || filter.since.is_some();
    if let Some(name) = filter.player.filter(|_| found.player.is_none()) {
        let alike = database.players(&name, 5).unwrap_or_default();
        let hint =
            if alike.is_empty() { String::new() } else { format!("; try {}", alike.join(", ")) };
        warn(format_args!("the database has no player {}{hint}", quoted(&name)));
    }
    let opening = NamedOpening::of(&game).or_else(|| NamedOpening::on_the_board(game.position()));
    if args.json {
        return Ok(crate::json::print(&as_json(&found, opening))?);
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    write!(out, "{}", Board::new(&game))?;
    let opening = opening.map_or(String::new(), |opening| format!(", {opening}"));
    writeln!(out, "{}{opening}: {}\n", game.variant(), text::state(&game))?;
    write_text(&mut out, &found)?;
    if found.results.games == 0 && found.moves.is_empty() {
        let advice = advice(&database, &game, is_filtered);
        writeln!(out, "{}", advice.with_context(|| args.database.name())?)?;
    }
    Ok(out.flush()?)
}

impl From<Results> for ResultsJson {
    fn from(Results { games, black, white, draws }: Results) -> ResultsJson {
        ResultsJson { games, black, white, draws }
    }
}

fn as_json(found: &Exploration, opening: Option<NamedOpening>) -> Explored<'_> {
    let moves = found.moves.iter().map(|it| MoveJson {
        r#move: it.play.to_string(),
        results: it.results.into(),
        label: it.label.as_deref(),
        chance: it.chance.map(|chance| (chance * 1000.0).round() / 1000.0),
        twins: names(&it.twins),
    });
    let labels = found.labels.iter().map(|(at, label)| LabelJson { point: at.to_string(), label });
    let recent = found.recent.iter().map(|game| GameJson {
        id: game.id,
        black: game.black.as_deref(),
        white: game.white.as_deref(),
        event: game.event.as_deref(),
        date: game.date.as_deref(),
        result: game.result,
        moves: game.moves,
        next: game.next.map(|next| next.to_string()),
    });
    Explored {
        opening: opening.map(OpeningJson::from),
        results: found.results.into(),
        comment: found.comment.as_deref(),
        moves: moves.collect(),
        labels: labels.collect(),
        player: found.player.as_deref(),
        recent: recent.collect(),
    }
}

fn write_text(out: &mut impl Write, found: &Exploration) -> io::Result<()> {
    let Results { games, black, white, draws } = found.results;
    let whose =
        found.player.as_ref().map_or(String::new(), |name| format!(" of {}", one_line(name)));
    write!(out, "{}{whose}", counted(games as usize, "game"))?;
    if games > 0 {
        write!(out, ": black won {black}, white {white}, and {draws} drawn")?;
    }
    if games > black + white + draws {
        write!(out, "; {} without a result", games - black - white - draws)?;
    }
    writeln!(out)?;
    if let Some(comment) = &found.comment {
        writeln!(out)?;
        comment.lines().try_for_each(|line| writeln!(out, "  {}", one_line(line)))?;
    }
    if !found.moves.is_empty() {
        writeln!(out, "\nmove     games   black   draws   white  chance  label")?;
        found.moves.iter().try_for_each(|it| writeln!(out, "{}", move_row(it).trim_end()))?;
    }
    if !found.labels.is_empty() {
        let labels = found.labels.iter().map(|(point, label)| format!("{point} {label}"));
        writeln!(out, "\nother labels: {}", one_line(&Vec::from_iter(labels).join(", ")))?;
    }
    if !found.recent.is_empty() {
        writeln!(out, "\n   game  next  result")?;
        found.recent.iter().try_for_each(|game| writeln!(out, "{}", game_row(game)))?;
    }
    Ok(())
}

fn move_row(it: &ExploredMove) -> String {
    let Results { games, black, white, draws } = it.results;
    let ended = black + white + draws;
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let [black, draws, white] = [black, draws, white]
        .map(|part| if ended == 0 { String::new() } else { percent(part as f64 / ended as f64) });
    let chance = it.chance.map(text::chance).unwrap_or_default();
    let label = one_line(it.label.as_deref().unwrap_or_default());
    format!("{:<5}{games:>9}{black:>8}{draws:>8}{white:>8}{chance:>8}  {label}", it.play)
}

fn game_row(game: &FoundGame) -> String {
    let result = match game.result {
        Some(Winner::Black) => "black",
        Some(Winner::White) => "white",
        Some(Winner::Draw) => "draw",
        None => "",
    };
    let players = [&game.black, &game.white].map(|name| name.as_deref().unwrap_or("?")).join(" - ");
    let length = counted(game.moves as usize, "move");
    let facts = [Some(&players), game.event.as_ref(), game.date.as_ref(), Some(&length)];
    let facts = one_line(&names(facts.into_iter().flatten()).join(", "));
    let next = game.next.map(|next| next.to_string()).unwrap_or_default();
    format!("{:>7}  {next:<4}  {result:<6}  {facts}", game.id)
}

/// Why nothing is known, where that is more than the position.
fn advice(database: &Database, game: &Game, is_filtered: bool) -> narabe_database::Result<String> {
    let asked = game.variant();
    let variants = database.variants()?.into_iter().map(|variant| variant.0);
    let (same, others): (Vec<_>, Vec<_>) = variants.partition(|&variant| variant == asked);
    let lack = match (same.is_empty(), is_filtered) {
        (true, _) if others.is_empty() => {
            return Ok("The database is empty: add to it with `narabe db import`.".to_owned());
        }
        (true, _) => format!("The database has no {asked}."),
        (false, true) => format!("No game of {asked} has this position and fits the filter."),
        (false, false) => format!("The database has nothing on this position in {asked}."),
    };
    Ok(match names(others).join("; ") {
        others if others.is_empty() => lack,
        others => format!("{lack}\nIts other games, for --game and --size: {others}."),
    })
}
