//! `narabe review`.

mod all;
mod graph;
mod json;
mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use narabe_engine::{Engine, Stopwatch};
use narabe_records::{GameResult, NodeId, Record, write_atomically};
use narabe_rules::opening::OpeningRule;
use narabe_session::Stage;
use narabe_store::Store;
use narabe_study::review::{Effort, Reviewer, Transcript};

use crate::args::{PositionArgs, duration, spare_database, spare_input};
use crate::saved_games::last_game;

/// Judge each move of a game, and show where it was lost
///
/// Gives the winning chance before and after each move, the better move, missed and allowed forced
/// wins with their proofs, the turning point, each side's accuracy, and a graph. An opening
/// rule's stones are not judged, and the choice of colour is. With --all, many games get one summary.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe review --last
  narabe review game.psq
  narabe review renjunet.rif --game-number 1200 --from 6 --sgf reviewed.sgf
  narabe review playok.txt --all --player ann
  narabe review --all
  narabe review --moves \"h8 h9 i9 g7 j10 a1 k11\" --nodes 50000 --json
  narabe review --game tictactoe --moves \"b2 b3 a1 c3 a3 a2 c1\"")]
pub(crate) struct Args {
    /// Review the last of your saved games that is over
    #[arg(long, conflicts_with_all = ["file", "game_number", "last_move", "game", "size", "connect"])]
    #[arg(conflicts_with_all = ["black", "white", "to_move", "moves"])]
    last: bool,

    /// Sum up every game of the files and folders, or with none your saved games that are over
    #[arg(long, conflicts_with_all = ["last", "sgf", "game_number", "last_move"])]
    #[arg(conflicts_with_all = ["black", "white", "to_move", "moves"])]
    all: bool,

    /// With --all, only this player's games and moves; part of a name will do
    #[arg(long, value_name = "NAME", requires = "all")]
    player: Option<String>,

    /// The opening rule, such as swap2, if the record does not show it; free judges every move
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,

    /// About how long to spend on each move [default: 160ms]
    #[arg(long, value_parser = duration, allow_hyphen_values = true)]
    time: Option<Duration>,

    /// About how many nodes to spend on each move, with the same review on every machine
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "time")]
    nodes: Option<u64>,

    /// The engine's search threads
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,

    /// The first move to judge
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    from: usize,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also write the game with comments and variations to this file, or - to print only that
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,

    #[command(flatten)]
    position: PositionArgs,

    /// With --all, more records or folders
    #[arg(value_name = "FILE")]
    more: Vec<PathBuf>,
}

impl Args {
    fn effort(&self) -> Effort {
        self.nodes.map(Effort::Nodes).or(self.time.map(Effort::Time)).unwrap_or_default()
    }

    /// The moves to judge, of a record's main line up to a node.
    fn transcript(&self, record: &mut Record, node: NodeId) -> anyhow::Result<Transcript> {
        self.opening.into_iter().for_each(|rule| record.set_opening_rule(rule));
        let transcript = Transcript::past_opening(record, node)?;
        let has_moves = transcript.moves().len() > 0;
        ensure!(
            has_moves,
            "there is no move to review: all are an opening rule's, or after the end"
        );
        let transcript = transcript.from_move(self.from);
        let is_in_range = transcript.moves().len() > 0;
        ensure!(is_in_range, "--from {}: the game is over before that move", self.from);
        Ok(transcript)
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    if args.all {
        return all::run(&args);
    }
    ensure!(args.more.is_empty(), "several files are named: add --all for one summary of them");
    let prints_sgf = args.sgf.as_deref() == Some(Path::new("-"));
    ensure!(!(prints_sgf && args.json), "--sgf - and --json both want standard output");
    let sgf_file = args.sgf.as_deref().filter(|_| !prints_sgf);
    let last = args
        .last
        .then(|| last_game(&Store::of_user(), Stage::Finished).context("--last"))
        .transpose()?;
    let input = last.as_ref().map(|(path, _)| path.as_path()).or(args.position.file());
    input.zip(sgf_file).map_or(Ok(()), |(input, out)| spare_input(input, out))?;
    sgf_file.map_or(Ok(()), spare_database)?;

    let (mut record, node) = match &last {
        Some((_, game)) => to_its_end(game.table.to_record()),
        None => record_of(&args.position)?,
    };
    let moves = record.moves_to(node).len();
    ensure!(moves > 0 || !args.last, "--last: that game ended before its first move");
    ensure!(moves > 0, "there is no move to review: name a game record, or give --last or --moves");
    let transcript = args.transcript(&mut record, node)?;

    let bar = progress_bar(transcript.moves().len(), "moves");
    let mut reviewer = Reviewer::new(args.threads.into());
    let review =
        reviewer.review(&transcript, args.effort(), &Stopwatch::start(), &mut |_| bar.inc(1));
    drop(bar);

    let game = report::Reviewed::new(&record, node, &review);
    let mut text =
        if args.json { crate::json::line(&json::of_review(&game)) } else { game.to_string() };
    review.annotate(&mut record);
    if prints_sgf {
        text = record.to_sgf();
    }
    // Neither output is lost because the other fails.
    let saved = sgf_file.map_or(Ok(()), |out| {
        write_atomically(out, record.to_sgf().as_bytes())
            .with_context(|| format!("cannot write {}", out.display()))
    });
    let printed = crate::stdout::write_file(text.as_bytes());
    saved.and(printed.map_err(anyhow::Error::from))
}

/// A bar on standard error, if that is a terminal. It is gone once it is dropped.
pub(super) fn progress_bar(length: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, eta {eta}");
    let bar = ProgressBar::new(length as u64)
        .with_style(style.expect("the template is sound"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

fn to_its_end(record: Record) -> (Record, NodeId) {
    let end = record.end();
    (record, end)
}

/// The game that the flags name, as a record's main line up to a node.
fn record_of(position: &PositionArgs) -> anyhow::Result<(Record, NodeId)> {
    let (game, chosen) = position.game_and_record()?;
    let Some(chosen) = chosen else {
        return Ok(to_its_end(Record::from_game(&game)));
    };
    let mut record = chosen.record;
    let node = chosen.node;
    let recorded = record.game_at(node)?;
    let end = record.add_line(node, recorded.to_move(), &game.moves()[recorded.moves().len()..]);
    if end != node {
        record.promote(end);
        record.set_result(game.outcome().map(GameResult::from));
    }
    Ok((record, end))
}
