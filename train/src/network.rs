//! `narabe-train network`

use std::path::PathBuf;

use anyhow::Context;
use narabe_engine::training::fit_network;

use crate::lessons::{read_lessons, tell_losses};

/// Trains the network on what the shipped tables get wrong, and writes
/// crates/engine/tables/network.bin. The games may be of any rules and boards.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of shards
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    /// How many times to go through the games
    #[arg(long, default_value_t = 8)]
    epochs: usize,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let file = fit_network(&read_lessons(&args.folders)?, args.epochs, &mut tell_losses);
    std::fs::write(&args.out, file).with_context(|| args.out.display().to_string())
}
