//! What a manager can ask.

use std::fmt;

/// Why a command cannot be carried out: the text of an `ERROR` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProtocolError(pub(crate) String);

impl<E: std::error::Error> From<E> for ProtocolError {
    fn from(error: E) -> ProtocolError {
        ProtocolError(error.to_string())
    }
}

/// Two numbers as the manager writes them. As a point, they may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coordinates(pub(crate) usize, pub(crate) usize);

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// Whose stone a line of `BOARD` gives. It is not a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Engine,
    Opponent,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The best move, with so many lines.
    Best(usize),
    /// The move that leaves the score nearest to this.
    BalanceOne(i32),
    /// The move and reply that leave the score nearest to this.
    BalanceTwo(i32),
}

/// The six questions of Yixin-Board's Soosõrv-8, with the number of fifth moves where it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoosorvStep {
    Lay,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Offer(usize),
    Keep,
}

/// The three questions of Yixin-Board's swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap2Step {
    Lay,
    FirstChoice,
    SecondChoice,
}

/// A whole command, with the lines that belong to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ManagerCommand {
    /// A new board, with these bounds for x and y.
    Start(Coordinates),
    Restart,
    Begin,
    Turn(Coordinates),
    Board(Vec<(Coordinates, Owner)>),
    Play(Coordinates),
    TakeBack(Coordinates),
    Swap2Board(Vec<Coordinates>),
    Info {
        key: String,
        value: String,
    },
    About,
    Stop,
    End,
    Yixin(Extension),
    /// A known command that cannot be read.
    Malformed(ProtocolError),
    /// Its first word, quoted.
    Unknown(String),
}

impl ManagerCommand {
    /// Whether it is answered by a search.
    pub(crate) fn starts_a_search(&self) -> bool {
        use Extension::{Search, Soosorv, Swap2};
        use ManagerCommand::{Begin, Board, Swap2Board, Turn, Yixin};
        matches!(
            self,
            Begin | Turn(_) | Board(_) | Swap2Board(_) | Yixin(Search(_) | Swap2(_) | Soosorv(..))
        )
    }
}

/// Yixin-Board's commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extension {
    Board(Vec<(Coordinates, Owner)>),
    Search(Goal),
    ShowInfo,
    ShowForbidden,
    ShowHashUsage,
    ClearHash,
    /// Saving or loading the hash table.
    HashFile,
    Block(Vec<Coordinates>),
    Unblock(Vec<Coordinates>),
    UnblockAll,
    Swap2(Swap2Step),
    Soosorv(SoosorvStep, Vec<Coordinates>),
}
