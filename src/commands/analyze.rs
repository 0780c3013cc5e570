//! `narabe analyze`.

mod aim;
mod json;
mod text;

use std::io;
use std::time::Duration;

use anyhow::Context;
use narabe_players::{Computer, Method, Player, Stopwatch, ThinkLimits};
use narabe_rules::Game;
use narabe_study::analysis::{Analysis, Query};
use narabe_study::log::{Entry, Search};

use crate::args::{ComputerArgs, OrProgram, PositionArgs, ProgramSpec, duration, outside_engines};
use crate::refusal::warn;
use crate::stored_analysis;
use aim::AimArgs;

const USUAL_TIME: Duration = Duration::from_secs(2);

/// Give a player's move in a position, and its reasons
///
/// Ctrl-C ends the search and prints what it has found. Deep searches are stored by position, and
/// answer again unless --nodes, --depth or --fresh is given.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe analyze --moves \"h8 i9 h9 h10\" --time 5s --lines 3
  narabe analyze --moves \"h8 i9 h9 h10\" --only \"g9 h7 i8\"
  narabe analyze --game renju --moves \"h8 h9 h10 h11\" --opening soosorv-8
  narabe analyze --moves \"h8 i9\" --player ./pbrain-rapfi
  narabe analyze --game tictactoe --moves \"a1 b2 c3\" --player minimax
  narabe analyze --game tictactoe --player minimax --no-pruning
  narabe analyze --moves \"h8 i9 h9\" --player experience --level 2 --json")]
pub(crate) struct Args {
    /// engine, minimax, experience, wintable, or a Gomocup engine's path
    ///
    /// Options may follow a path: ,name=NAME ,arg=TEXT ,dir=FOLDER ,info.KEY=VALUE ,tolerance=TIME
    #[arg(long, aliases = ["engine", "opponent"], value_name = "NAME|PATH", default_value = "engine",
          value_parser = player)]
    player: OrProgram<Player>,

    /// 1 to 10 for engine [default: 10], 1 to 9 for minimax [9] and experience [2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The most time to think, such as 500ms [default: 2s, or none with --nodes or --depth]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Computer",
          allow_hyphen_values = true)]
    time: Option<Duration>,

    /// The most positions for the engine to visit; on one thread the answer is then repeatable
    #[arg(long, value_name = "N", help_heading = "Computer", allow_negative_numbers = true,
          value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// The most plies for the engine or minimax to look ahead
    #[arg(long, value_name = "N", help_heading = "Computer", allow_negative_numbers = true,
          value_parser = clap::value_parser!(u32).range(1..=676))]
    depth: Option<u32>,

    /// How many of the engine's best moves get a line, with mirror twins as one [default: 1, or all
    /// that are asked about]
    #[arg(long, value_name = "N", help_heading = "Computer",
          allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(1..=676))]
    lines: Option<u16>,

    /// Search again, though a deeper search of this position is stored
    #[arg(long, help_heading = "Computer")]
    fresh: bool,

    /// Have minimax visit every position, with no cut and no cache
    #[arg(long, help_heading = "Computer")]
    no_pruning: bool,

    #[command(flatten)]
    aim: AimArgs,

    #[command(flatten)]
    computer: ComputerArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    match &args.player {
        OrProgram::BuiltIn(player) => args.ask_built_in(*player),
        OrProgram::Program(spec) => args.ask_outside(spec),
    }
}

impl Args {
    fn ask_built_in(&self, player: Player) -> anyhow::Result<()> {
        let method = player.method();
        let player = match &self.level {
            Some(level) => method.at_level(level).context("--level")?,
            None => player,
        };
        let game = self.game()?;
        if method != Method::Minimax {
            self.refuse_no_pruning(method.name())?;
        }
        if method != Method::Engine {
            self.aim.refuse_for(method.name())?;
        }
        let query = self.aim.query(&game, self.lines.map(usize::from))?;
        let mut computer = self.computer.computer();
        if self.no_pruning {
            computer = computer.without_pruning();
        }
        computer.set_weights(self.computer.weights()?.unwrap_or_default());
        for (flag, user) in self.idle_flags(method) {
            warn(format_args!("{flag} does nothing for {method}: try --player {user}"));
        }

        let limits = self.limits(method == Method::Engine);
        let (analysis, is_stored) = if method == Method::Engine {
            self.search(&mut computer, player, &query, &limits)
        } else {
            let thought = computer.think(player, game.position(), &limits, &timer(), &mut |_| {});
            (Analysis::of(thought), false)
        };
        let remarks = query.remarks(&analysis);
        if self.json {
            crate::json::print(&json::of_analysis(&game, &analysis, &remarks, is_stored))?;
        } else {
            text::write_analysis(&mut io::stdout().lock(), &game, &analysis, &remarks, is_stored)?;
        }
        Ok(())
    }

    /// The engine's analysis, and whether it is a stored one.
    fn search(
        &self,
        computer: &mut Computer,
        player: Player,
        query: &Query,
        limits: &ThinkLimits,
    ) -> (Analysis, bool) {
        let position = query.position();
        let lines = limits.lines.max(1);
        let is_storable =
            query.is_plain() && player == Method::Engine.strongest() && limits.seed.is_none();
        // Under a limit of nodes or depth, the answer must not depend on earlier searches.
        let may_recall = is_storable && !self.fresh && !self.is_counted();
        let known = may_recall.then(|| stored_analysis::read().search(position, lines)).flatten();
        let recalled = |known: &Search| (Analysis::of(known.clone().thought(position)), true);
        let took_as_long = |known: &&Search| {
            known.width == lines && Some(known.elapsed) >= limits.time && self.computer.is_single()
        };
        if let Some(known) = known.as_ref().filter(took_as_long) {
            return recalled(known);
        }
        let analysis = query.run(computer, player, limits, &timer(), &mut drop);
        let Some(found) = query.search(&analysis, lines).filter(|_| is_storable) else {
            return (analysis, false);
        };
        stored_analysis::store(Entry::of_search(position, &found));
        known.filter(|known| known.covers(&found)).map_or((analysis, false), |it| recalled(&it))
    }

    fn ask_outside(&self, spec: &ProgramSpec) -> anyhow::Result<()> {
        let name = spec.name.as_str();
        anyhow::ensure!(self.level.is_none(), "--level: an outside engine has no level");
        self.refuse_no_pruning(name)?;
        self.aim.refuse_for(name)?;
        let game = self.game()?;
        let lines = self.lines.filter(|&lines| lines > 1).map(|_| ("--lines", Method::Engine));
        for (flag, user) in lines.into_iter().chain(self.computer.given()) {
            warn(format_args!("{flag} does nothing for {name}: try --player {user}"));
        }
        let engines = outside_engines([spec])?;
        let opinion = engines.think(spec.name, game.position(), &self.limits(true), &timer())?;
        if self.json {
            crate::json::print(&json::of_opinion(spec.name, &game, &opinion))?;
        } else {
            text::write_opinion(&mut io::stdout().lock(), &game, spec.name, &opinion)?;
        }
        Ok(())
    }

    fn refuse_no_pruning(&self, name: &str) -> anyhow::Result<()> {
        anyhow::ensure!(!self.no_pruning, "--no-pruning is for --player minimax, not {name}");
        Ok(())
    }

    fn game(&self) -> anyhow::Result<Game> {
        let game = self.position.game()?;
        if let Some(outcome) = game.outcome() {
            let hint = self.position.file().map_or("", |_| "; choose an earlier move with --move");
            anyhow::bail!("there is no move to find, since the game is over: {outcome}{hint}");
        }
        Ok(game)
    }

    /// The flags given that `method` has no use for, each with a player that has.
    fn idle_flags(&self, method: Method) -> impl Iterator<Item = (&'static str, Method)> {
        let engines = [
            self.nodes.map(|_| "--nodes"),
            self.depth.filter(|_| method != Method::Minimax).map(|_| "--depth"),
            (self.lines > Some(1)).then_some("--lines"),
        ];
        let engines = engines.into_iter().flatten().map(|flag| (flag, Method::Engine));
        engines.chain(self.computer.given()).filter(move |&(_, user)| user != method)
    }

    fn is_counted(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// `can_count` tells whether nodes or a depth are enough to end the player's search.
    fn limits(&self, can_count: bool) -> ThinkLimits {
        ThinkLimits {
            time: self.time.or((!(can_count && self.is_counted())).then_some(USUAL_TIME)),
            nodes: self.nodes,
            depth: self.depth,
            lines: self.lines.unwrap_or(0).into(),
            seed: self.computer.seed,
        }
    }
}

/// It counts from now, and Ctrl-C stops it.
fn timer() -> Stopwatch {
    let timer = Stopwatch::start();
    let button = timer.clone();
    // Without the handler Ctrl-C just ends the program.
    let _ = ctrlc::set_handler(move || button.stop());
    timer
}

fn player(text: &str) -> Result<OrProgram<Player>, String> {
    let bare = |of: Method| if of == Method::Engine { of.strongest() } else { of.usual() };
    OrProgram::read(text, Player::read(text, bare))
}
