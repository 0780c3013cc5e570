//! What the plain dialogue and the full screen both say of a puzzle.

use narabe_rules::Phrased;
use narabe_session::{PuzzleFeedback, Trainer};
use narabe_study::puzzles::Puzzle;

use crate::narration::capitalised;
use crate::text::side_as_drawn;

/// What is asked, with the sign of the side to move if the stones are letters.
pub(crate) fn task(puzzle: &Puzzle, has_letters: bool) -> String {
    let position = puzzle.position();
    let side = side_as_drawn(position.variant(), position.to_move(), has_letters);
    puzzle.task(capitalised(&side)).to_string()
}

/// Once an attempt is over: the puzzle's themes and rating, and what became of the player's.
pub(crate) fn afterword(trainer: &Trainer) -> Option<String> {
    let puzzle = trainer.attempt().filter(|it| it.finish().is_some())?.puzzle();
    let themes = Vec::from_iter(puzzle.themes().iter().map(|it| it.name())).join(", ");
    let log = trainer.log();
    let mut words = format!("Themes: {themes}. Rated {}.", puzzle.rating());
    words.extend(log.rating_change().map(|by| format!(" You: {} ({by:+}).", log.rating())));
    Some(words)
}

/// The words on show, whose terms the player may ask about.
pub(crate) fn explanation(trainer: &Trainer, feedback: Option<&PuzzleFeedback>) -> String {
    let task = trainer.attempt().map(|attempt| task(attempt.puzzle(), false));
    let said = feedback.map(|it| it.phrase().to_string());
    Vec::from_iter([task, said, afterword(trainer)].into_iter().flatten()).join(" ")
}
