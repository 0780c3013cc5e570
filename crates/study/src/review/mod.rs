//! A game's review: each move judged, the better move, and where the game was lost.
//!
//! ```
//! use narabe_engine::Stopwatch;
//! use narabe_rules::{Game, Variant, parse_moves};
//! use narabe_study::review::{Effort, Label, Reviewer, Transcript};
//!
//! let mut game = Game::new(Variant::TIC_TAC_TOE);
//! for turn in parse_moves("b2 b3 a1 c3 a3 a2 c1")? {
//!     game.play(turn)?;
//! }
//! let (moves, effort) = (Transcript::of_game(&game)?, Effort::Nodes(50_000));
//! let review = Reviewer::default().review(&moves, effort, &Stopwatch::start(), &mut |_| {});
//! let lost_by = review.turning_point().expect("the game was won");
//! assert_eq!((lost_by.number, lost_by.label), (2, Label::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod choice;
mod erase;
mod judgement;
mod look;
mod reasons;
mod remark;
mod reviewer;
pub(crate) mod shapes;
mod summary;
mod transcript;
mod words;

pub use choice::JudgedChoice;
pub use judgement::{Judgement, Label};
pub use look::Effort;
pub use remark::{Build, ForcedWin, Remark, Row};
pub use reviewer::Reviewer;
pub use summary::{Fault, Figures, GameCard, Summary, SummedGame, Theme, keep_games_of};
pub use transcript::{Transcript, TranscriptError};

pub(crate) use transcript::Entry;

use narabe_rules::Side;

/// With this chance or more, a side is still in the game.
const IN_THE_GAME: f64 = 0.4;

/// The judged moves of a game.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Review {
    /// In playing order. A game is judged from its end, so an unfinished review lacks the first.
    pub moves: Vec<Judgement>,
    /// How many moves are still to be judged.
    pub pending: usize,
    /// The choice of colour that came before the moves. It is judged last.
    pub choice: Option<JudgedChoice>,
}

impl Review {
    /// A review that has yet to judge any of these moves.
    pub fn awaiting(transcript: &Transcript) -> Review {
        Review { pending: transcript.entries.len(), ..Review::default() }
    }

    /// The review of a game from those of its [parts](Transcript::split), in any order.
    pub fn join(mut parts: Vec<Review>) -> Review {
        parts.sort_by_key(|part| part.moves.first().map(|judged| judged.number));
        let total: usize = parts.iter().map(|part| part.moves.len() + part.pending).sum();
        let choice = parts.iter().find_map(|part| part.choice);
        let mut moves: Vec<Judgement> = Vec::new();
        for part in parts.into_iter().rev().filter(|part| !part.moves.is_empty()) {
            let seam = part.moves.len();
            moves.splice(..0, part.moves);
            if let Some(pair) = moves.get_mut(seam - 1..=seam) {
                words::credit_wins(pair);
            }
        }
        Review { pending: total - moves.len(), moves, choice }
    }

    /// The judgement of the move with this number.
    pub fn of_move(&self, number: usize) -> Option<&Judgement> {
        self.moves.iter().find(|judged| judged.number == number)
    }

    /// How many of a side's moves have this label.
    pub fn count(&self, side: Side, label: Label) -> usize {
        self.moves.iter().filter(|judged| (judged.side(), judged.label) == (side, label)).count()
    }

    /// From 0 to 100: the mean worth of a side's moves, where a move is worth 100 if it loses no
    /// chance and half as much for every ten points that it loses. Forced blocks and moves in a
    /// lost game had nothing to lose and do not count, so there may be no figure.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        let worths = Vec::from_iter(self.worths(side));
        (!worths.is_empty()).then(|| worths.iter().sum::<f64>() / worths.len() as f64)
    }

    fn worths(&self, side: Side) -> impl Iterator<Item = f64> {
        let counts = move |judged: &&Judgement| judged.side() == side && judged.had_a_choice();
        self.moves.iter().filter(counts).map(|judged| 100.0 * 0.5_f64.powf(judged.lost() / 0.10))
    }

    /// The move that decided the game: the loser's costliest since it was last in the game. Where
    /// nobody lost, it is the costliest of all. A game without an inaccuracy has none.
    pub fn turning_point(&self) -> Option<&Judgement> {
        let last = self.moves.last()?;
        let loser = Side::BOTH.into_iter().find(|&side| last.chance_after(side) < IN_THE_GAME);
        let faults = self.moves.iter().filter(|judged| judged.label.is_fault());
        let Some(loser) = loser else { return costliest(faults) };
        let faults = faults.filter(|judged| judged.side() == loser);
        let was_in_it = |judged: &&Judgement| judged.before >= IN_THE_GAME;
        let since = faults.clone().rfind(was_in_it).map_or(0, |judged| judged.number);
        costliest(faults.filter(|judged| judged.number >= since))
    }
}

fn costliest<'a>(moves: impl Iterator<Item = &'a Judgement>) -> Option<&'a Judgement> {
    moves.max_by(|a, b| a.lost().total_cmp(&b.lost()))
}
