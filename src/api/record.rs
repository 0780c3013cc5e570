//! Game records.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use narabe_engine::Timer;
use narabe_records::{NodeId, ReadOptions, check_length, read_each};
use narabe_study::review::{Effort, Review, Reviewer, Transcript};

use crate::{Error, Game, Limit, Side};

/// One game of a file, with its variations, comments and marks.
///
/// The formats are SGF, Piskvork's `.psq` and `.rec`, RenLib's `.lib` and `.pos`, Yixin's `.sav` and
/// `.db`, ShowRenju's `.bdt`, PlayOK's export, RenjuNet's XML, contest records, puzzle sets, links, and
/// moves in plain text, also in gzip, ZIP or tar. The format and the encoding are told from the
/// content. A file that names no rule is taken for gomoku, in which play may go on past a five.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(narabe_records::Record);

impl Record {
    /// The games in a file's bytes: at least one, in order. A broken one keeps its place.
    pub fn read(bytes: &[u8]) -> Result<Vec<Result<Record, Error>>, Error> {
        games(bytes, bytes.len() as u64, &ReadOptions::default())
    }

    /// The games in a file, as [`read`](Record::read) gives them.
    pub fn open(path: impl AsRef<Path>) -> Result<Vec<Result<Record, Error>>, Error> {
        let path = path.as_ref();
        let open = || {
            let file = File::open(path).map_err(Error::new)?;
            let length = file.metadata().map_or(0, |found| found.len());
            games(file, length, &ReadOptions::for_path(path))
        };
        open().map_err(|why| Error::at(path.display(), why))
    }

    /// The game at the end of the main line, which takes the first variation at each fork.
    pub fn game(&self) -> Result<Game, Error> {
        self.game_at(self.0.end())
    }

    /// The game at the end of each variation, the main line first.
    pub fn lines(&self) -> impl Iterator<Item = Result<Game, Error>> {
        let is_end = |&node: &NodeId| self.0.children(node).next().is_none();
        self.0.subtree(NodeId::ROOT).filter(is_end).map(|end| self.game_at(end))
    }

    fn game_at(&self, node: NodeId) -> Result<Game, Error> {
        self.0.game_at(node).map(Game).map_err(Error::new)
    }

    /// A player's name, if the record has it.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.0.player(side)
    }

    /// A fact about the whole game, by its SGF name: `RE` for the result, `DT` for the date.
    pub fn info(&self, name: &str) -> Option<&str> {
        self.0.info(name)
    }

    /// All of the record, as SGF.
    pub fn to_sgf(&self) -> String {
        self.0.to_sgf()
    }

    /// The review of the main line, with about `limit` for each move.
    #[doc(hidden)]
    pub fn review_until(&self, limit: Option<Limit>, timer: &dyn Timer) -> Result<Review, Error> {
        let effort = limit.map_or(Effort::default(), |limit| match limit {
            Limit::Time(time) => Effort::Time(time),
            Limit::Nodes(nodes) => Effort::Nodes(nodes),
        });
        let transcript = Transcript::past_opening(&self.0, self.0.end()).map_err(Error::new)?;
        Ok(Reviewer::default().review(&transcript, effort, timer, &mut |_| {}))
    }

    #[doc(hidden)]
    pub fn inner(&self) -> &narabe_records::Record {
        &self.0
    }
}

/// The game's set-up stones and moves, and its result if it is over.
impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        Record(narabe_records::Record::from_game(&game.0))
    }
}

fn games(
    input: impl Read,
    length: u64,
    options: &ReadOptions,
) -> Result<Vec<Result<Record, Error>>, Error> {
    check_length(length).map_err(Error::new)?;
    let mut games = Vec::new();
    let keep = |game: Result<narabe_records::Record, _>| {
        games.push(game.map_err(Error::new).and_then(|mut record| {
            if let Cow::Owned(whole) = record.unfolded().map_err(Error::new)? {
                record = whole;
            }
            // Between people a foul must be claimed, so a real game may go on past one.
            record.relax_rule();
            Ok(Record(record))
        }));
    };
    read_each(input, options, keep).map_err(Error::new)?;
    Ok(games)
}
