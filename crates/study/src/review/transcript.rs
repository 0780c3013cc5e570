//! The moves to be reviewed, each with the position that it was played in.

use narabe_records::{NodeId, Record, ReplayError};
use narabe_rules::{Game, Move, Outcome, Phrase, Phrased, Position, Side, phrase};

/// Why a game cannot be reviewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the phrases say it")]
#[error("{}", self.phrase())]
pub enum TranscriptError {
    TooLong { moves: usize },
    Unplayable(ReplayError),
}

impl Phrased for TranscriptError {
    fn phrase(&self) -> Phrase {
        match self {
            TranscriptError::TooLong { moves } => phrase!(
                "review.too-long",
                "a review takes {most} moves at most, and this game has {moves}",
                most = Transcript::LONGEST,
                moves
            ),
            TranscriptError::Unplayable(cause) => cause.phrase(),
        }
    }
}

impl From<ReplayError> for TranscriptError {
    fn from(cause: ReplayError) -> TranscriptError {
        TranscriptError::Unplayable(cause)
    }
}

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Entry {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) position: Position,
    pub(crate) played: Move,
    /// Whether it is the second of two passes that end the game.
    pub(crate) agrees_a_draw: bool,
}

/// The moves of a game that can be judged. Those made with a winning row on the board cannot.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Transcript {
    pub(crate) entries: Vec<Entry>,
    /// If these are the first moves after an opening rule's stones: how many moves came before the
    /// choice of colour, and the colour taken.
    pub(super) choice: Option<(usize, Side)>,
}

impl Transcript {
    /// The most moves of a game, passes included.
    const LONGEST: usize = 2_000;
    /// A part's last move is judged without hindsight, so parts are not made shorter than this.
    const SHORTEST_PART: usize = 8;

    /// The numbers of its moves, in playing order.
    pub fn numbers(&self) -> Vec<usize> {
        self.entries.iter().map(|entry| entry.number).collect()
    }

    /// At most so many runs of moves, the last first, which can be reviewed apart and then
    /// [joined](super::Review::join). A short game stays whole.
    pub fn split(&self, parts: usize) -> Vec<Transcript> {
        let length = self.entries.len().div_ceil(parts.max(1)).max(Transcript::SHORTEST_PART);
        if self.entries.len() <= length {
            return vec![self.clone()];
        }
        let part = |run: &[Entry]| Transcript {
            entries: run.to_vec(),
            choice: self.choice.filter(|_| run.first() == self.entries.first()),
        };
        self.entries.rchunks(length).map(part).collect()
    }

    /// The moves played in a game.
    pub fn of_game(game: &Game) -> Result<Transcript, TranscriptError> {
        let record = Record::from_game(game);
        let moves = Transcript::counted(&record, record.end())?.len();
        Ok(Transcript::of_entries(entries_backward(game.clone(), moves)))
    }

    /// A record's moves up to `node`, whatever edits lie between them.
    pub fn of_record(record: &Record, node: NodeId) -> Result<Transcript, TranscriptError> {
        let nodes = Transcript::counted(record, node)?;
        let mut entries = Vec::new();
        while entries.len() < nodes.len() {
            let left = nodes.len() - entries.len();
            entries.extend(entries_backward(record.game_at(nodes[left - 1])?, left));
        }
        Ok(Transcript::of_entries(entries))
    }

    /// The same without the stones of an opening rule, which aim at an even game and not at a win.
    /// The choice of colour is judged in their place.
    pub fn past_opening(record: &Record, node: NodeId) -> Result<Transcript, TranscriptError> {
        let opening = record.opening();
        let mut transcript = Transcript::of_record(record, node)?.from_move(opening.stones + 1);
        transcript.choice = opening.choice.map(|choice| (choice.after, choice.side));
        Ok(transcript)
    }

    /// The same, without the moves before this one.
    #[must_use]
    #[allow(clippy::wrong_self_convention, reason = "it reads as players say it")]
    pub fn from_move(mut self, number: usize) -> Transcript {
        self.choice.take_if(|_| self.entries.first().is_some_and(|first| first.number < number));
        self.entries.retain(|entry| entry.number >= number);
        self
    }

    /// Each move's number from 1, the position that it was played in, and the move.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (usize, &Position, Move)> {
        self.entries.iter().map(|entry| (entry.number, &entry.position, entry.played))
    }

    fn counted(record: &Record, node: NodeId) -> Result<Vec<NodeId>, TranscriptError> {
        let nodes = move_nodes(record, node);
        match nodes.len() {
            moves if moves > Transcript::LONGEST => Err(TranscriptError::TooLong { moves }),
            _ => Ok(nodes),
        }
    }

    fn of_entries(mut backward: Vec<Entry>) -> Transcript {
        // Two passes end a game only if nobody plays on.
        backward.iter_mut().skip(1).for_each(|entry| entry.agrees_a_draw = false);
        backward.retain(|entry| !is_over(&entry.position));
        backward.reverse();
        Transcript { entries: backward, choice: None }
    }
}

/// The nodes that have a move, from the root to `node`.
pub(super) fn move_nodes(record: &Record, node: NodeId) -> Vec<NodeId> {
    Vec::from_iter(record.path(node).into_iter().filter(|&node| record.turn(node).is_some()))
}

fn is_over(position: &Position) -> bool {
    position.is_full() || position.winner().is_some()
}

/// A game's moves, the last first. That one has the number `last`.
fn entries_backward(mut game: Game, last: usize) -> Vec<Entry> {
    let take_back = |number| {
        let agrees_a_draw = game.outcome() == Some(&Outcome::BothPassed);
        let played = game.undo()?;
        Some(Entry { number, position: game.position().clone(), played, agrees_a_draw })
    };
    (1..=last).rev().map_while(take_back).collect()
}
