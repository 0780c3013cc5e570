//! `narabe analyze`.

mod json;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use narabe_players::{
    Method, OpponentError, Player, PrincipalVariation, Reasoning, Stopwatch, ThinkLimits, Thought,
};
use narabe_rules::{Game, Phrased, spaced};

use crate::args::{ComputerArgs, PositionArgs, duration};
use crate::refusal::warn;
use crate::text::{self, Board};

const USUAL_TIME: Duration = Duration::from_secs(2);

/// Give a player's move in a position, and its reasons
///
/// Ctrl-C ends the search and prints what it has found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe analyze --moves \"h8 i9 h9 h10\" --time 5s --lines 3
  narabe analyze --game tictactoe --moves \"a1 b2 c3\" --player minimax
  narabe analyze --moves \"h8 i9 h9\" --player experience --level 2 --json")]
pub(crate) struct Args {
    /// engine, minimax, experience or wintable
    #[arg(long, value_name = "NAME", default_value = "engine", value_parser = player)]
    player: Player,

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

    /// How many of the engine's best moves get a line
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Computer",
          allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(1..=676))]
    lines: u16,

    #[command(flatten)]
    computer: ComputerArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let player = match &args.level {
        Some(level) => args.player.method().at_level(level).context("--level")?,
        None => args.player,
    };
    let game = args.position.game()?;
    if let Some(outcome) = game.outcome() {
        let hint = args.position.file().map_or("", |_| "; choose an earlier move with --move");
        anyhow::bail!("there is no move to find, since the game is over: {outcome}{hint}");
    }
    let mut computer = args.computer.computer();
    computer.set_weights(args.computer.weights()?.unwrap_or_default());
    let limits = args.limits(player);
    for (flag, method) in args.idle_flags(player.method()) {
        warn(format_args!("{flag} does nothing for {}: try --player {method}", player.method()));
    }

    let timer = Stopwatch::start();
    let button = timer.clone();
    // Without the handler Ctrl-C just ends the program.
    let _ = ctrlc::set_handler(move || button.stop());
    let thought = computer.think(player, game.position(), &limits, &timer, &mut |_| {});

    if args.json {
        crate::json::print(&json::of_thought(&game, &thought))?;
    } else {
        write_text(&mut io::stdout().lock(), &game, &thought)?;
    }
    Ok(())
}

impl Args {
    /// The flags given that `method` has no use for, each with a player that has.
    fn idle_flags(&self, method: Method) -> impl Iterator<Item = (&'static str, Method)> {
        let engines = [
            self.nodes.map(|_| "--nodes"),
            self.depth.filter(|_| method != Method::Minimax).map(|_| "--depth"),
            (self.lines > 1).then_some("--lines"),
        ];
        let engines = engines.into_iter().flatten().map(|flag| (flag, Method::Engine));
        engines.chain(self.computer.given()).filter(move |&(_, user)| user != method)
    }

    fn limits(&self, player: Player) -> ThinkLimits {
        let is_counted =
            player.method() == Method::Engine && (self.nodes.is_some() || self.depth.is_some());
        ThinkLimits {
            time: self.time.or((!is_counted).then_some(USUAL_TIME)),
            nodes: self.nodes,
            depth: self.depth,
            lines: self.lines.into(),
            seed: self.computer.seed,
        }
    }
}

fn player(text: &str) -> Result<Player, OpponentError> {
    Player::read(text, |method| match method {
        Method::Engine => method.strongest(),
        _ => method.usual(),
    })
}

fn write_text(out: &mut impl Write, game: &Game, thought: &Thought) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), text::state(game))?;
    write!(out, "{}", text::opening_line(game))?;
    let player = thought.player.phrase();
    writeln!(out, "{player} plays {}\n\n{}", thought.best(), thought.why())?;
    if let Reasoning::Engine { variations, depth, nodes, elapsed } = &thought.reasoning {
        writeln!(out, "\n score  chance  line")?;
        for PrincipalVariation { score, moves } in variations {
            writeln!(out, "{score:>6}  {:>5.0}%  {}", 100.0 * score.chance(), spaced(moves))?;
        }
        let seconds = elapsed.as_secs_f64();
        writeln!(out, "depth {depth}, {nodes} nodes in {seconds:.2} s")?;
    }
    Ok(())
}
