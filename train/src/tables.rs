//! `narabe-train tables`

use std::path::PathBuf;

use narabe_engine::training::{TableFit, fit_tables};
use narabe_rules::{Side, Variant};

use crate::output::{check_writable, write};
use crate::samples::{print_losses, read_games};

/// Fits pattern tables of value and policy, for experiments: the shipped ones are frozen.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of shards
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    /// Start from this game's shipped weights, and stay near them
    #[arg(long)]
    from: Option<Variant>,
    /// Fit only the positions with this side to move, as renju needs
    #[arg(long, value_parser = ["black", "white"])]
    to_move: Option<String>,
    /// How many times to go through the games
    #[arg(long, default_value_t = 4)]
    epochs: usize,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    check_writable(&args.out)?;
    let fit = TableFit {
        to_move: Side::BOTH.into_iter().find(|side| args.to_move.as_deref() == Some(side.name())),
        from: args.from.map(Variant::rule),
        epochs: args.epochs,
    };
    let file = fit_tables(&read_games(&args.folders)?, &fit, &mut print_losses);
    write(&args.out, &file)
}
