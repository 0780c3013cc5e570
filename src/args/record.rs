//! Opening a record, and the flags that choose a game and a move in it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use narabe_records::{Format, NodeId, ReadError, ReadOptions, Record, check_length, read_each};
use narabe_rules::Game;

use super::VariantArgs;
use crate::refusal::warn;

/// How many broken games, and how many warnings, are named one by one.
const NAMED: usize = 5;

/// `--game-number` and `--move`. They go with an argument called `file`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct RecordArgs {
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", requires = "file", help_heading = "Record")]
    #[arg(allow_negative_numbers = true, value_parser = game_number)]
    pub(crate) game_number: Option<NonZeroUsize>,

    /// Stop after this move of the main line; 0 is the start [default: the last]
    #[arg(long = "move", value_name = "N", requires = "file", help_heading = "Record")]
    #[arg(allow_negative_numbers = true, value_parser = move_number)]
    pub(crate) last_move: Option<usize>,
}

fn game_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.trim().parse().map_err(|_| "games count from 1")
}

fn move_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "moves count from 1, and 0 is the start")
}

/// What a file turned out to hold.
pub(crate) struct Contents {
    pub(crate) format: Format,
    /// How many games, broken ones included.
    pub(crate) games: usize,
    /// The broken ones by number, each with its fault.
    pub(crate) broken: Vec<(usize, ReadError)>,
}

impl Contents {
    /// A game's name in a message.
    fn place(&self, path: &Path, number: usize) -> String {
        if self.games == 1 { name(path) } else { format!("{}: game {number}", name(path)) }
    }
}

/// One game of a file, and a node of its main line.
pub(crate) struct Chosen {
    pub(crate) contents: Contents,
    pub(crate) number: usize,
    pub(crate) record: Record,
    pub(crate) node: NodeId,
}

impl RecordArgs {
    /// The game and the move that the flags choose: by default, all of the first game that opens.
    pub(crate) fn choose(&self, path: &Path, variant: &VariantArgs) -> anyhow::Result<Chosen> {
        let mut first = None;
        let contents = self.visit(path, variant, |number, record| {
            if first.is_none() {
                first = Some((number, self.node(&record)?, record));
            }
            Ok(())
        })?;
        let (number, node, mut record) =
            first.with_context(|| format!("{}: no game", name(path)))?;
        record.unfold(node);
        Ok(Chosen { contents, number, record, node })
    }

    /// Hands over the chosen game, or else every game that opens, each with its number, and then
    /// reports the games' warnings.
    pub(crate) fn each(
        &self,
        path: &Path,
        variant: &VariantArgs,
        mut take: impl FnMut(usize, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<Contents> {
        let mut warnings = Vec::new();
        let contents = self.visit(path, variant, |number, record| {
            if warnings.len() <= NAMED {
                warnings.extend(record.warnings().into_iter().map(|warning| (number, warning)));
            }
            take(number, record)
        })?;
        for (number, warning) in warnings.iter().take(NAMED) {
            warn(format_args!("{}: {warning}", contents.place(path, *number)));
        }
        if warnings.len() > NAMED {
            warn(format_args!("{}: there are more warnings than these {NAMED}", name(path)));
        }
        Ok(contents)
    }

    /// Says which game is used, where the file has several and no flag chose it.
    pub(crate) fn tell_choice(&self, path: &Path, contents: &Contents, number: usize) {
        if self.game_number.is_none() && contents.games > 1 {
            let games = contents.games;
            warn(format_args!(
                "{}: game {number} of {games}; choose another with --game-number",
                name(path)
            ));
        }
    }

    /// Reports what a command that uses one game has to say of it.
    pub(crate) fn report(&self, path: &Path, chosen: &Chosen) {
        self.tell_choice(path, &chosen.contents, chosen.number);
        for warning in chosen.record.warnings() {
            warn(format_args!("{}: {warning}", chosen.contents.place(path, chosen.number)));
        }
    }

    /// Broken games are reported, and refused only if no other is left.
    fn visit(
        &self,
        path: &Path,
        variant: &VariantArgs,
        mut take: impl FnMut(usize, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<Contents> {
        let mut games = 0;
        let mut taken = Ok(0);
        let mut broken = Vec::new();
        let is_wanted = |number| self.game_number.is_none_or(|wanted| wanted.get() == number);
        let format = read_each(open_record(path)?, &options(path, variant), |game| {
            games += 1;
            match (game, &taken) {
                (Err(fault), _) => broken.push((games, fault)),
                _ if !is_wanted(games) => {}
                (Ok(record), &Ok(count)) => {
                    let fits = if count == 0 { check_size(&record, variant) } else { Ok(()) };
                    let done = fits.and_then(|()| take(games, record));
                    taken = done.map(|()| count + 1).map_err(|error| (games, error));
                }
                _ => {}
            }
        })
        .with_context(|| name(path))?;
        let contents = Contents { format, games, broken };
        let place = |number: usize| contents.place(path, number);
        let faults =
            Vec::from_iter(contents.broken.iter().filter(|it| is_wanted(it.0)).take(NAMED));
        match (taken, faults.first(), self.game_number) {
            (Err((number, error)), ..) => return Err(error.context(place(number))),
            (Ok(0), Some((number, fault)), _) => bail!("{}: {fault}", place(*number)),
            (Ok(0), None, Some(wanted)) => {
                bail!("--game-number {wanted}: {} ends with game {games}", name(path))
            }
            _ => {}
        }
        for (number, fault) in &faults {
            warn(format_args!("{} is skipped: {fault}", place(*number)));
        }
        if self.game_number.is_none() && contents.broken.len() > NAMED {
            warn(format_args!("{}: {} broken games in all", name(path), contents.broken.len()));
        }
        Ok(contents)
    }

    /// The node of the main line that `--move` chooses.
    pub(crate) fn node(&self, record: &Record) -> anyhow::Result<NodeId> {
        let line = record.main_line();
        let moves: Vec<usize> =
            (0..line.len()).filter(|&at| record.turn(line[at]).is_some()).collect();
        match self.last_move {
            None => Ok(record.end()),
            Some(0) => Ok(line[moves.first().map_or(line.len(), |&first| first) - 1]),
            Some(number) => moves
                .get(number - 1)
                .map(|&at| line[at])
                .ok_or_else(|| anyhow!("--move {number}: the game ends with move {}", moves.len())),
        }
    }
}

impl Chosen {
    /// The game at the chosen node. Play past the end is refused under `--game`, and opens with a
    /// warning under a rule that only the file names: between people, a foul must be claimed.
    pub(crate) fn game(&mut self, path: &Path, variant: &VariantArgs) -> anyhow::Result<Game> {
        if variant.game.is_none()
            && self.record.game_at(self.node).is_err()
            && let Some(objection) = self.record.relax_rule()
            && self.record.game_at(self.node).is_ok()
        {
            let rule = self.record.variant().name();
            warn(format_args!(
                "{}: {objection} under the file's rule, {rule}; playing on",
                name(path)
            ));
        }
        self.record.game_at(self.node).with_context(|| name(path))
    }
}

/// A file's name in a message.
fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// A record's file, or standard input for `-`.
pub(crate) fn open_record(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            warn(format_args!("paste the record, and end it with {keys}"));
        }
        return Ok(Box::new(io::stdin().lock()));
    }
    ensure!(!path.is_dir(), "{}: this is a folder, not a game record", name(path));
    let file =
        File::open(path).with_context(|| match path.to_str().map(narabe_rules::parse_moves) {
            Some(Ok(moves)) if !moves.is_empty() => {
                format!("{} (for moves, use --moves)", name(path))
            }
            _ => name(path),
        })?;
    check_length(file.metadata().map_or(0, |file| file.len())).with_context(|| name(path))?;
    Ok(Box::new(file))
}

fn options(path: &Path, flags: &VariantArgs) -> ReadOptions {
    let mut options = flags.read_options();
    options.name_file(path);
    options
}

/// Refuses a record whose file states another board than the flags do.
fn check_size(record: &Record, flags: &VariantArgs) -> anyhow::Result<()> {
    let size = record.variant().size();
    match flags.read_options().size {
        Some(asked) if asked != size => bail!("the board is {size}, but the flags ask for {asked}"),
        _ => Ok(()),
    }
}
