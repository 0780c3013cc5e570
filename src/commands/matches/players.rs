//! Players as the command line names them: `./pbrain-new,name=new,time=100ms`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use narabe_arena::{Entrant, EntrantKind, EntrantLimits, NetworkFile};
use narabe_players::{Method, Player, Weights};
use narabe_rules::quoted;

use crate::args::{duration, find_program, read_weights, set_option, split_options};

/// The limits of every player that has none of its own.
#[derive(clap::Args, Clone)]
#[command(about = None, long_about = None, next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// The time for a move [default: all of --clock; 1m with --nodes or --depth; else 1s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,

    /// The time for all of a player's moves in a game
    #[arg(long, value_name = "TIME", value_parser = duration)]
    clock: Option<Duration>,

    /// Added to the clock after each move
    #[arg(long, value_name = "TIME", value_parser = duration)]
    increment: Option<Duration>,

    /// How far a move may overrun its time, or a game its clock, without losing [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    tolerance: Option<Duration>,

    /// The nodes for a move
    #[arg(long, value_name = "N", value_parser = count::<{ 1 << 50 }>)]
    nodes: Option<u64>,

    /// The depth for a move
    #[arg(long, value_name = "N", value_parser = count::<1000>)]
    depth: Option<u64>,

    /// Search threads for each player [default: 1]
    #[arg(long, value_name = "N", value_parser = count::<1024>)]
    threads: Option<u64>,

    /// The memory that each player is told it has [default: 350MB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
}

impl LimitArgs {
    /// Takes a player's own option, and tells whether it is a limit.
    fn set(&mut self, key: &str, value: &str) -> Result<bool, String> {
        match key {
            "time" => self.time = Some(duration(value)?),
            "clock" => self.clock = Some(duration(value)?),
            "increment" => self.increment = Some(duration(value)?),
            "tolerance" => self.tolerance = Some(duration(value)?),
            "nodes" => self.nodes = Some(count::<{ 1 << 50 }>(value)?),
            "depth" => self.depth = Some(count::<1000>(value)?),
            "threads" => self.threads = Some(count::<1024>(value)?),
            "memory" => self.memory = Some(memory(value)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn limits(&self) -> anyhow::Result<EntrantLimits> {
        let usual = EntrantLimits::default();
        let limits = EntrantLimits {
            time: self.time,
            // As in the protocol, a clock of 0 is no clock.
            clock: self.clock.filter(|clock| !clock.is_zero()),
            increment: self.increment.unwrap_or(usual.increment),
            tolerance: self.tolerance.unwrap_or(usual.tolerance),
            nodes: self.nodes,
            depth: self.depth.map(|depth| depth as u32),
            threads: self.threads.map_or(usual.threads, |threads| threads as usize),
            memory: self.memory.unwrap_or(usual.memory),
        };
        ensure!(limits.clock.is_some() || limits.increment.is_zero(), "an increment needs a clock");
        Ok(limits)
    }
}

fn count<const MOST: u64>(text: &str) -> Result<u64, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("write a whole number from 1 to {MOST}"))
}

fn memory(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = match unit {
        "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => 0,
    };
    let bytes = number.trim().parse::<f64>().map_or(0, |number| (number * f64::from(scale)) as u64);
    let bytes = Some(bytes).filter(|bytes| (1 << 20..=1 << 40).contains(bytes));
    bytes.ok_or_else(|| "write a size from 1MB to 1024GB with its unit, such as 350MB".to_owned())
}

/// The players. Those who would share a name get their place in the list after it.
pub(super) fn entrants(specs: &[String], shared: &LimitArgs) -> anyhow::Result<Vec<Entrant>> {
    let read = |(spec, place): (&String, usize)| {
        entrant(spec, shared.clone()).with_context(|| format!("player {place}"))
    };
    let mut entrants = specs.iter().zip(1..).map(read).collect::<anyhow::Result<Vec<_>>>()?;
    let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    for (entrant, place) in entrants.iter_mut().zip(1..) {
        if names.iter().filter(|&name| *name == entrant.name).count() > 1 {
            entrant.name += &format!("#{place}");
        }
    }
    Ok(entrants)
}

fn entrant(spec: &str, mut limits: LimitArgs) -> anyhow::Result<Entrant> {
    let (who, options) = split_options(spec);
    let (mut name, mut kind) = kind(&who)?;
    let mut network = None;
    let mut weights = Weights::default();
    for (key, value) in options {
        let place = || format!("{key}={value}");
        ensure!(
            !place().contains(char::is_control),
            "{} has a control character",
            quoted(&place())
        );
        if limits.set(key, &value).map_err(|why| anyhow!(why)).with_context(place)? {
            continue;
        }
        match (key, &mut kind) {
            ("name", _) if value.trim().is_empty() => bail!("name= needs a name"),
            ("name", _) => name = value.trim().to_owned(),
            ("network", EntrantKind::BuiltIn(player)) if player.method() == Method::Engine => {
                network = Some(NetworkFile::read(Path::new(&value)).with_context(place)?);
            }
            ("network", _) => bail!("network= is for the built-in engine alone"),
            ("weights", EntrantKind::BuiltIn(player)) if player.method() == Method::Experience => {
                weights = read_weights(Path::new(&value)).with_context(place)?;
            }
            ("weights", _) => bail!("weights= is for experience alone"),
            (_, EntrantKind::Outside(program)) => {
                set_option(program, key, &value).with_context(place)?
            }
            _ => bail!("{key} is not an option of a built-in player: --help lists the options"),
        }
    }
    let name = name.replace(char::is_control, "?");
    Ok(Entrant { name, kind, network, weights, limits: limits.limits()? })
}

/// A player's usual name, and what it is.
fn kind(who: &str) -> anyhow::Result<(String, EntrantKind)> {
    if who.split(':').next().is_some_and(|name| name.parse::<Method>().is_ok()) {
        let bare = |of: Method| if of == Method::Engine { of.strongest() } else { of.usual() };
        let player = Player::read(who, bare)?;
        return Ok((player.to_string(), EntrantKind::BuiltIn(player)));
    }
    let (name, program) = find_program(who)?;
    Ok((name, EntrantKind::Outside(program)))
}
