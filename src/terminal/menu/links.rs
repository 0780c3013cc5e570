//! The menu's lines that lead to other screens.

use std::sync::Arc;

use narabe_session::Storage;

use crate::terminal::app::Way;
use crate::terminal::methods::MethodsScreen;
use crate::terminal::past::PastGames;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    PastGames,
    Methods,
}

impl Link {
    /// In the menu's order.
    pub(super) const ALL: &[Link] = &[Link::PastGames, Link::Methods];

    pub(super) fn label(self) -> &'static str {
        match self {
            Link::PastGames => "Past games",
            Link::Methods => "Methods",
        }
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Link::PastGames => "Step through a saved game, review it, or go on with it.",
            Link::Methods => "See how minimax, experience and wintable think.",
        }
    }

    /// An error is shown in the menu.
    pub(super) fn open(self, storage: &Arc<dyn Storage>) -> anyhow::Result<Way> {
        Ok(match self {
            Link::PastGames => Way::Past(Box::new(PastGames::new(storage)?)),
            Link::Methods => Way::Methods(Box::new(MethodsScreen::new())),
        })
    }
}
