//! The one way in: bytes of any format become records.

use std::path::Path;

use narabe_rules::{Rule, Size, Variant};

use crate::formats::{self, Format};
use crate::{ReadError, Record, limits};

/// What the caller knows about a file. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format that the file's name suggests. The content has the first word.
    pub format: Option<Format>,
    /// The rule, whatever the file says.
    pub rule: Option<Rule>,
    /// The board, where the file states none.
    pub size: Option<Size>,
    /// How many in a row win, whatever the file says.
    pub connect: Option<usize>,
}

impl ReadOptions {
    /// What a file's name tells.
    pub fn for_path(path: &Path) -> ReadOptions {
        ReadOptions { format: Format::of_path(path), ..ReadOptions::default() }
    }

    /// The empty record for a game of which a file says this much.
    pub(crate) fn start(
        &self,
        size: Size,
        rule: Option<Rule>,
        connect: Option<usize>,
    ) -> Result<Record, narabe_rules::VariantError> {
        let rule = self.rule.or(rule);
        let connect = self.connect.or(connect).unwrap_or(usual_connect(size));
        let variant = Variant::new(rule.unwrap_or(Rule::Freestyle), size, connect)?;
        Ok(if rule.is_some() { Record::new(variant) } else { Record::guessing(variant) })
    }
}

/// Five in a row, or as many as a small board holds.
pub(crate) fn usual_connect(size: Size) -> usize {
    size.width().max(size.height()).min(5)
}

/// The games of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// What the file turned out to be.
    pub format: Format,
    /// At least one game, in the file's order. A broken one keeps its place.
    pub games: Vec<Result<Record, ReadError>>,
}

impl Collection {
    /// The first game.
    pub fn into_first(self) -> Result<Record, ReadError> {
        self.games.into_iter().next().unwrap_or_else(|| Err(ReadError::new("there is no game")))
    }
}

/// Reads a file of any format.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Collection, ReadError> {
    if bytes.len() > limits::BYTES {
        return Err(ReadError::new("the file is too large"));
    }
    let mut games = Vec::new();
    formats::sgf::read(&crate::text::narrowed(bytes), options, &mut |mut game| {
        game.iter_mut().for_each(Record::shrink);
        games.push(game);
        Ok(())
    })?;
    if games.is_empty() {
        return Err(ReadError::new("there is no game"));
    }
    Ok(Collection { format: Format::Sgf, games })
}
