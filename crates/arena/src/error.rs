//! Why a match cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

/// Why a match cannot start or go on. An engine's failure is no such error: it loses a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error("{0}")]
    Plan(String),
    #[error("line {line}: {problem}")]
    Opening { line: usize, problem: String },
    #[error("there is no opening in it")]
    NoOpenings,
    #[error("found no balanced opening for {0}")]
    Unbalanced(narabe_rules::Variant),
    #[error("cannot start {}: {cause}", program.display())]
    Launch { program: PathBuf, cause: io::Error },
    #[error(transparent)]
    Remote(Box<dyn std::error::Error + Send + Sync>),
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
}

impl MatchError {
    /// A problem with a file.
    pub fn file(path: &Path, problem: impl ToString) -> MatchError {
        MatchError::File { path: path.to_owned(), problem: problem.to_string() }
    }
}
