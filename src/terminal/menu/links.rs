//! The menu's lines that lead to other screens.

use std::sync::Arc;

use narabe_session::{Course, Storage};

use crate::terminal::app::Way;
use crate::terminal::learn::LessonsScreen;
use crate::terminal::methods::MethodsScreen;
use crate::terminal::past::PastGames;
use crate::terminal::puzzles::PuzzleScreen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Lessons,
    Puzzles,
    PastGames,
    Methods,
}

impl Link {
    /// In the menu's order.
    pub(super) const ALL: &[Link] = &[Link::Lessons, Link::Puzzles, Link::PastGames, Link::Methods];

    pub(super) fn label(self) -> &'static str {
        match self {
            Link::Lessons => "Lessons",
            Link::Puzzles => "Puzzles",
            Link::PastGames => "Past games",
            Link::Methods => "Methods",
        }
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Link::Lessons => "New to the game? Learn it on the board, a step at a time.",
            Link::Puzzles => "Find the win, or the one move that holds.",
            Link::PastGames => "Step through a saved game, review it, or go on with it.",
            Link::Methods => "See how minimax, experience and wintable think.",
        }
    }

    /// An error is shown in the menu.
    pub(super) fn open(self, storage: &Arc<dyn Storage>) -> anyhow::Result<Way> {
        Ok(match self {
            Link::Lessons => {
                Way::Lessons(Box::new(LessonsScreen::new(Course::new(storage.clone()))))
            }
            Link::Puzzles => Way::Puzzles(Box::new(PuzzleScreen::of_all(storage))),
            Link::PastGames => Way::Past(Box::new(PastGames::new(storage)?)),
            Link::Methods => Way::Methods(Box::new(MethodsScreen::new())),
        })
    }
}
