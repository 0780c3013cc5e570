//! A network for the engine, from the trainer's file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use narabe_players::Network;

/// A network, and the file that it was read from.
#[derive(Clone, Debug)]
pub struct NetworkFile {
    path: PathBuf,
    network: Network,
}

impl NetworkFile {
    /// Reads a file. One that is damaged, or is for another engine, is refused with the reason.
    pub fn read(path: &Path) -> io::Result<NetworkFile> {
        let network = Network::read(File::open(path)?)?;
        Ok(NetworkFile { path: path.to_owned(), network })
    }

    /// The network of this file, or with no file the one that is built in.
    pub fn or_built_in(file: Option<&NetworkFile>) -> Network {
        file.map_or_else(Network::default, |file| file.network.clone())
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it held.
    pub fn network(&self) -> &Network {
        &self.network
    }
}
