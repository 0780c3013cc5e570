//! The flags that set up the computer.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use narabe_classic::experience::Weights;
use narabe_engine::Engine;
use narabe_players::{Computer, Method};

/// `--threads`, `--seed` and `--weights`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct ComputerArgs {
    /// The engine's search threads [default: 1]
    #[arg(long, value_name = "N", help_heading = "Computer", allow_negative_numbers = true,
          value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,

    /// Fixes how the engine picks among moves that are about as good
    #[arg(long, value_name = "N", help_heading = "Computer", allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,

    /// A TOML file that changes any of experience's weights
    #[arg(long, value_name = "FILE", help_heading = "Computer")]
    weights: Option<PathBuf>,
}

impl ComputerArgs {
    /// Each of these flags that is given, with the player that it is for.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, Method)> {
        let flags = [
            self.threads.map(|_| ("--threads", Method::Engine)),
            self.seed.map(|_| ("--seed", Method::Engine)),
            self.weights.as_ref().map(|_| ("--weights", Method::Experience)),
        ];
        flags.into_iter().flatten()
    }

    /// Whether the engine searches on one thread.
    pub(crate) fn is_single(&self) -> bool {
        self.threads <= Some(1)
    }

    pub(crate) fn computer(&self) -> Computer {
        const HASH_BYTES: usize = 64 << 20;
        Computer::new(self.threads.map_or(1, usize::from), HASH_BYTES)
    }

    pub(crate) fn weights(&self) -> anyhow::Result<Option<Weights>> {
        let read = |path: &Path| {
            read_weights(path).with_context(|| format!("--weights {}", path.display()))
        };
        self.weights.as_deref().map(read).transpose()
    }
}

/// Reads a weights file in any encoding.
pub(crate) fn read_weights(path: &Path) -> anyhow::Result<Weights> {
    // UTF-16 takes two bytes a character.
    let mut bytes = Vec::new();
    let most = 2 * Weights::LONGEST_FILE + 2;
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= most, "a weights file holds {} KB at most", Weights::LONGEST_FILE >> 10);
    Ok(Weights::from_toml(&narabe_records::decode_text(&bytes))?)
}
