//! `narabe match`.

mod interrupt;
mod json;
mod players;
mod progress;
mod summary;

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use narabe_arena::{
    Adjudication, AdjudicationRule, Balancer, Book, GameArchive, MatchGame, MatchJournal,
    MatchPlan, MatchStart, ProtocolLog, Sprt, Standings, TournamentFormat,
};
use narabe_dispatch::Dispatcher;
use narabe_records::same_file;
use narabe_rules::Variant;
use narabe_rules::opening::OpeningRule;

use crate::args::VariantArgs;
use crate::refusal::warn;
use json::MatchJson;
use players::LimitArgs;
use progress::MatchProgress;

/// Play games between built-in players and outside engines, and rate them
#[derive(clap::Args)]
#[command(after_help = "A player may have its own options, after commas:
  name=TEXT         its name in the results
  time=, clock=, increment=, tolerance=, nodes=, depth=, threads=, memory=   as the flags
  network=FILE      a file from the trainer, for the built-in engine to judge by
  weights=FILE      a TOML file that changes any of experience's weights
  info.KEY=VALUE    send an outside engine INFO KEY VALUE before each game
  arg=TEXT          give it an argument; repeat for more
  dir=FOLDER        run it there, not in its own folder
  by-board=yes      ask for every move with BOARD, never with TURN

Examples:
  narabe match engine:3 wintable --games 20 --openings balanced
  narabe match ./pbrain-new ./pbrain-old --time 100ms --openings book.txt --sprt 0,10 --parallel 4
  narabe match engine ./pbrain-a,name=A,threads=2 ./pbrain-b --gauntlet --game renju --clock 30s
  narabe match ./pbrain-a ./pbrain-b --opening-rule swap2 --save match.jsonl --sgf games.sgf")]
pub(crate) struct Args {
    /// engine, engine:1 to engine:10, minimax, experience, wintable, or a Gomocup engine's path
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,

    /// Games for each two players who meet [default: 10, or with --sprt 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,

    /// The first player meets each of the others; without it, all meet all
    #[arg(long)]
    gauntlet: bool,

    /// Each player meets only the N before it and the N after it in the list
    #[arg(long, value_name = "N", conflicts_with = "gauntlet")]
    neighbours: Option<usize>,

    /// Stop once the first player is shown to be ELO1 ahead rather than ELO0, or the reverse.
    /// The error rates are 0.05 unless given
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// How many games to play at a time [default: 1, or with --ray one for each core]
    #[arg(long, alias = "concurrency", value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    parallel: Option<u16>,

    /// Play on the Ray cluster whose head is at HOST:PORT, or with "auto" on the one that runs here
    #[arg(long, value_name = "ADDRESS", conflicts_with = "log")]
    ray: Option<String>,

    /// Stop with an error at the first forfeit, such as a crash or a loss on time
    #[arg(long)]
    stop_on_forfeit: bool,

    /// Decides --shuffle, the balanced openings and the built-in players' random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    variant: VariantArgs,

    /// Start each pair of games from the next line of a file, such as "0,0, 1,-1" or "h8 i9",
    /// or from a new balanced opening
    #[arg(long, value_name = "FILE|balanced", help_heading = "Game")]
    openings: Option<PathBuf>,

    /// Take the openings in a random order
    #[arg(long, requires = "openings", help_heading = "Game")]
    shuffle: bool,

    /// Let the players lay the opening: swap2, or for built-in players any opening rule
    #[arg(long, value_name = "RULE", conflicts_with = "openings", help_heading = "Game")]
    opening_rule: Option<OpeningRule>,

    /// Call a game a draw when it has this many stones
    #[arg(long, value_name = "N", help_heading = "Game", value_parser = value_parser!(u16).range(1..))]
    draw_after: Option<u16>,

    /// Give a game to a side once both engines have it SCORE or more ahead, for MOVES moves each
    /// in a row, with STONES or more on the board
    #[arg(long, value_name = "SCORE,MOVES[,STONES]", help_heading = "Game")]
    #[arg(allow_hyphen_values = true)]
    adjudicate_win: Option<AdjudicationRule>,

    /// Call a game a draw once both engines' scores are within SCORE of 0, counted in the same way
    #[arg(long, value_name = "SCORE,MOVES[,STONES]", help_heading = "Game")]
    #[arg(allow_hyphen_values = true)]
    adjudicate_draw: Option<AdjudicationRule>,

    #[command(flatten)]
    limits: LimitArgs,

    /// Keep the match in this file as it is played. The same command then resumes it
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    save: Option<PathBuf>,

    /// Write the games to this SGF file as they finish
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    sgf: Option<PathBuf>,

    /// Write the results to this PGN file, for rating tools made for chess
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pgn: Option<PathBuf>,

    /// Add every line to and from the outside engines to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    log: Option<PathBuf>,

    /// Print the results as one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Show no progress
    #[arg(long, help_heading = "Output")]
    quiet: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    args.check_files()?;
    let plan = args.plan()?;
    let mut standings = Standings::new(&plan)?;
    let dispatcher = Dispatcher::new(args.ray.as_deref())?;
    let mut journal =
        args.save.as_ref().map(|to| MatchJournal::open(to, &mut standings)).transpose()?;
    if let Some(release) = journal.as_ref().and_then(MatchJournal::other_release)
        && standings.remaining() > 0
    {
        warn(format_args!(
            "--save: narabe {release} began this match; its built-in players and balanced openings may differ from this release's"
        ));
    }
    let mut archives = Vec::new();
    archives.extend(args.sgf.as_ref().map(|to| GameArchive::sgf(to, &standings)).transpose()?);
    archives.extend(args.pgn.as_ref().map(|to| GameArchive::pgn(to, &standings)).transpose()?);
    let usual = if args.ray.is_some() { dispatcher.cores() } else { 1 };
    let mut runner = dispatcher.runner(args.parallel.map_or(usual, usize::from));
    runner.log = args.log.as_deref().map(ProtocolLog::open).transpose()?;
    interrupt::stops(runner.stop.clone()).context("cannot listen for Ctrl-C")?;

    let mut keep = |game: &MatchGame| -> anyhow::Result<()> {
        journal.iter_mut().try_for_each(|journal| journal.write(game))?;
        archives.iter_mut().try_for_each(|archive| archive.write(game))?;
        let fatal = args.stop_on_forfeit && game.reason.is_forfeit();
        ensure!(!fatal, "game {}: {}", game.number, game.detail);
        Ok(())
    };
    let progress = MatchProgress::start(&standings, args.quiet);
    let mut kept = Ok(());
    let ran = runner.run(&mut standings, &mut |standings, game| {
        kept = keep(game);
        progress.show(standings, game);
        if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    drop(progress);

    // Whatever cut the match short, the games so far are reported.
    let printed = match (standings.games(), args.json) {
        ([], _) => Ok(()),
        (_, true) => crate::json::print(&MatchJson::of(&standings)),
        (_, false) => summary::write(&mut io::stdout().lock(), &standings),
    };
    ran?;
    kept?;
    if standings.remaining() > 0 {
        let hint = match args.save {
            Some(_) => "the same command resumes it",
            None => "with --save, a match can be resumed",
        };
        bail!(
            "the match was interrupted after {}: {hint}",
            summary::games(standings.games().len())
        );
    }
    Ok(printed?)
}

impl Args {
    fn plan(&self) -> anyhow::Result<MatchPlan> {
        let variant = self.variant.variant()?;
        let mut plan = MatchPlan::new(variant, players::entrants(&self.players, &self.limits)?);
        plan.games = self.games.unwrap_or(if self.sprt.is_some() { 100_000 } else { 10 });
        plan.format = match self.neighbours {
            Some(reach) => TournamentFormat::Neighbours(reach),
            None if self.gauntlet => TournamentFormat::Gauntlet,
            None => TournamentFormat::RoundRobin,
        };
        plan.start = self.start(variant)?;
        plan.draw_after = self.draw_after.map(usize::from);
        plan.adjudication = Adjudication { win: self.adjudicate_win, draw: self.adjudicate_draw };
        plan.sprt = self.sprt;
        plan.seed = self.seed;
        Ok(plan)
    }

    fn start(&self, variant: Variant) -> anyhow::Result<MatchStart> {
        Ok(match &self.openings {
            None => MatchStart::Rule(self.opening_rule.unwrap_or_default()),
            Some(path) if path.as_os_str() == "balanced" => {
                MatchStart::Balanced(Balancer { seed: self.seed, ..Balancer::default() })
            }
            Some(path) => {
                let mut book = Book::read(path, variant)?;
                if self.shuffle {
                    book.shuffle(self.seed);
                }
                MatchStart::Book(book)
            }
        })
    }

    fn check_files(&self) -> anyhow::Result<()> {
        let files = [
            ("--openings", &self.openings),
            ("--save", &self.save),
            ("--sgf", &self.sgf),
            ("--pgn", &self.pgn),
            ("--log", &self.log),
        ];
        let files =
            Vec::from_iter(files.iter().filter_map(|(flag, at)| Some((flag, at.as_ref()?))));
        for (index, (flag, path)) in files.iter().enumerate() {
            for (earlier, other) in &files[..index] {
                let clash = path == other || same_file(path, other);
                ensure!(!clash, "{earlier} and {flag} are both {}", path.display());
            }
        }
        let extension = self.save.as_ref().and_then(|path| path.extension());
        let is_sgf = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
        ensure!(!is_sgf, "--save writes JSON lines: for an SGF file, use --sgf");
        Ok(())
    }
}
