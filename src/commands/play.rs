//! `narabe play`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use narabe_players::{Opponent, ThinkLimits, TimeControl};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Side, Variant};
use narabe_session::{FlowOptions, GameFlow, Setup, Stage, Table};
use narabe_store::Store;

use crate::args::{ComputerArgs, OrProgram, PositionArgs, duration, outside_engines, side};
use crate::interrupt::EngineGuard;
use crate::saved_games::last_game;
use crate::{plain, terminal};

/// Play in the terminal, against the computer or a second person
///
/// With no game or opponent named, it starts at the menu. Every game is saved as it is played.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  narabe play --level auto
  narabe play --opponent engine --level 3 --coach
  narabe play --game tictactoe --opponent minimax --level 9 --plain
  narabe play --game renju --opening soosorv-8 --color white --clock 10m+5s
  narabe play --watch experience:5 --opponent wintable
  narabe play --game renju --opponent ./pbrain-rapfi --time 5s
  narabe play --resume")]
pub(crate) struct Args {
    /// engine, minimax, experience, wintable, human, or a Gomocup engine's path [default: engine]
    ///
    /// Options may follow a path: ,name=NAME ,arg=TEXT ,dir=FOLDER ,info.KEY=VALUE ,by-board=yes
    /// ,tolerance=TIME
    #[arg(long, value_name = "NAME|PATH", value_parser = opponent)]
    opponent: Option<Guest>,

    /// 1 to 10 for engine [default: 5], 1 to 9 for minimax [9] and experience [2], or auto
    ///
    /// auto picks the level of the engine that your rating says you should beat half the time. With
    /// no rating yet, that is level 1.
    #[arg(long, value_name = "N|auto", allow_negative_numbers = true)]
    level: Option<String>,

    /// Stop a losing move, show what it overlooks, and offer it back. The game is not rated
    #[arg(long)]
    coach: bool,

    /// Your colour; black moves first, and is O in tic-tac-toe [default: black]
    #[arg(long, alias = "colour", value_name = "black|white", value_parser = side)]
    color: Option<Side>,

    /// pro, long-pro, swap, swap2, rif, yamaguchi, soosorv-8 or taraguchi-10 [default: free]
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,

    /// Each player's time for the game, and what is added after each move, such as 5m or 3m+2s
    #[arg(long, value_name = "TIME[+TIME]", value_parser = time_control)]
    clock: Option<TimeControl>,

    /// Watch this computer player, such as minimax:3 or an engine's path, play in your place
    #[arg(long, value_name = "PLAYER", value_parser = watched)]
    watch: Option<OrProgram<Opponent>>,

    /// Go on with the last unfinished game, or with this saved one
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,

    /// A line-by-line dialogue with no escape codes, as when the input or output is a pipe
    #[arg(long)]
    plain: bool,

    /// The most that the computer thinks about a move, such as 500ms or 10s
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Computer")]
    time: Option<Duration>,

    #[command(flatten)]
    computer: ComputerArgs,

    #[command(flatten)]
    position: PositionArgs,
}

/// What `--opponent` names.
#[derive(Clone)]
struct Guest {
    player: OrProgram<Opponent>,
    /// It was written `engine:auto`.
    is_even: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let store = Arc::new(Store::of_user());
    let engines =
        outside_engines(args.players().filter_map(OrProgram::program)).context("--watch")?;
    let _engines = EngineGuard::new(&engines);
    let computer = args.computer.computer().with_outside(engines.clone());
    let options = FlowOptions {
        limits: ThinkLimits { time: args.time, seed: args.computer.seed, ..ThinkLimits::default() },
        weights: args.computer.weights()?,
    };
    let setup = args.setup()?;
    let names_a_game = args.names_a_game(&setup);
    let flow = match &args.resume {
        Some(_) if args.coach => {
            anyhow::bail!("--resume: a game keeps the coach that it began with, or none")
        }
        Some(_) if args.changes_a_saved_game(&setup) => {
            anyhow::bail!(
                "--resume takes the game, the opponent and the colours as they were saved"
            )
        }
        Some(Some(path)) => GameFlow::resume(store.open(path)?, store.clone()),
        Some(None) => {
            let (_, last) = last_game(&store, Stage::Unfinished).context("--resume")?;
            GameFlow::resume(last, store.clone())
        }
        None => GameFlow::new(Table::new(setup).context("cannot start")?, store.clone()),
    };
    let seated = [flow.table().setup().host, flow.table().setup().guest];
    if let Some(idle) = engines.names().find(|&name| !seated.contains(&Opponent::Outside(name))) {
        let [host, guest] = seated.map(|sitter| sitter.name().to_owned());
        anyhow::bail!("--resume: this game is between {host} and {guest}, not {}", idle.as_str());
    }
    if flow.table().result().is_none() {
        let flag = if args.resume.is_some() { "--resume" } else { "--opponent" };
        flow.table().setup().check_outside(&engines).context(flag)?;
    }
    if args.plain || !terminal::has_screen() {
        plain::run(flow.with_options(&options), computer)
    } else {
        terminal::run(
            (names_a_game || args.resume.is_some()).then_some(flow),
            store,
            computer,
            options,
        )
    }
}

impl Args {
    fn setup(&self) -> anyhow::Result<Setup> {
        let guest = self.opponent.as_ref();
        let mut opponent = guest.map(|it| sitter(&it.player)).unwrap_or_default();
        let is_even = self.level.as_deref().map_or(guest.is_some_and(|it| it.is_even), is_auto);
        if let Some(level) = self.level.as_ref().filter(|_| !is_even) {
            opponent = opponent.at_level(level).context("--level")?;
        }
        let mut setup = Setup::new(self.position.game()?, opponent);
        setup.host = self.watch.as_ref().map_or(Opponent::Human, sitter);
        setup.host_side = self.color.unwrap_or(Side::Black);
        setup.opening = self.opening.unwrap_or_default();
        setup.clock = self.clock;
        setup.is_even = is_even;
        setup.has_coach = self.coach;
        Ok(setup)
    }

    fn players(&self) -> impl Iterator<Item = &OrProgram<Opponent>> {
        self.opponent.iter().map(|it| &it.player).chain(&self.watch)
    }

    /// Whether the flags say anything that the menu would ask.
    fn names_a_game(&self, setup: &Setup) -> bool {
        self.changes_a_saved_game(setup) || self.opponent.is_some() || self.watch.is_some()
    }

    /// The same, but for the programs of outside engines, which a saved game does not hold.
    fn changes_a_saved_game(&self, setup: &Setup) -> bool {
        let usual = Setup::new(Game::new(Variant::GOMOKU), setup.guest);
        let variant = &self.position.variant;
        *setup != Setup { host: setup.host, ..usual }
            || (variant.game.is_some() || variant.size.is_some())
            || (self.level.is_some() || self.color.is_some())
            || self.players().any(|player| player.program().is_none())
    }
}

fn opponent(text: &str) -> Result<Guest, String> {
    let even = text.split_once(':').filter(|(_, level)| is_auto(level));
    let name = even.map_or(text, |(name, _)| name);
    Ok(Guest { player: OrProgram::read(text, name.parse())?, is_even: even.is_some() })
}

fn is_auto(level: &str) -> bool {
    level.trim().eq_ignore_ascii_case("auto")
}

fn watched(text: &str) -> Result<OrProgram<Opponent>, String> {
    OrProgram::read(text, text.parse().map(Opponent::Computer))
}

fn sitter(named: &OrProgram<Opponent>) -> Opponent {
    match named {
        OrProgram::BuiltIn(opponent) => *opponent,
        OrProgram::Program(spec) => Opponent::Outside(spec.name),
    }
}

fn time_control(text: &str) -> Result<TimeControl, String> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let main = duration(main)?;
    let increment = duration(increment)?;
    if main < Duration::from_secs(1) {
        return Err("a clock starts with a second or more".to_owned());
    }
    Ok(TimeControl::new(main, increment))
}
