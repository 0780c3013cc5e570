//! What each level of each player is called, and what it is like to play.

use narabe_rules::{Phrase, phrase};

use crate::{Method, Player};

impl Player {
    /// A few words for its level, such as `gentle` or `stops forks`.
    pub fn level_name(self) -> Phrase {
        let level = self.level();
        match (self.method(), level) {
            (Method::Engine, 1) => phrase!("level.engine-1", "very gentle"),
            (Method::Engine, 2) => phrase!("level.engine-2", "gentle"),
            (Method::Engine, 3) => phrase!("level.engine-3", "casual"),
            (Method::Engine, 4) => phrase!("level.engine-4", "steady"),
            (Method::Engine, 5) => phrase!("level.engine-5", "sharp"),
            (Method::Engine, 6) => phrase!("level.engine-6", "strong"),
            (Method::Engine, 7) => phrase!("level.engine-7", "very strong"),
            (Method::Engine, 8) => phrase!("level.engine-8", "fierce"),
            (Method::Engine, 9) => phrase!("level.engine-9", "formidable"),
            (Method::Engine, _) => phrase!("level.engine-10", "full strength"),
            (Method::Minimax, 1) => phrase!("level.minimax-1", "takes a win"),
            (Method::Minimax, 2) => phrase!("level.minimax-2", "blocks a win"),
            (Method::Minimax, 3) => phrase!("level.minimax-3", "makes forks"),
            (Method::Minimax, 4) => phrase!("level.minimax-4", "stops forks"),
            (Method::Minimax, 5 | 6) => phrase!("level.minimax-5", "sees far"),
            (Method::Minimax, _) => phrase!("level.minimax-7", "sees very far"),
            (Method::Experience, 1) => phrase!("level.experience-1", "has blind spots"),
            (Method::Experience, 2) => phrase!("level.experience-2", "knows shapes"),
            (Method::Experience, 3 | 4) => phrase!("level.experience-3", "plans a little"),
            (Method::Experience, 5 | 6) => phrase!("level.experience-5", "plans ahead"),
            (Method::Experience, _) => phrase!("level.experience-7", "plans far ahead"),
            (Method::Wintable, _) => phrase!("level.wintable", "counts lines"),
        }
    }

    /// A sentence on how it plays at its level.
    pub fn level_about(self) -> Phrase {
        let level = self.level();
        match (self.method(), level) {
            (Method::Engine, 1) => {
                phrase!("level.about-blind", "It overlooks many of your stones. Start here.")
            }
            (Method::Engine, 2) => {
                phrase!("level.about-careless", "It looks one move ahead, and may miss your row.")
            }
            (Method::Engine, 3 | 4) => {
                phrase!(
                    "level.about-short",
                    "It looks a little way ahead, and seldom misses a row."
                )
            }
            (Method::Engine, 5 | 6) => {
                phrase!("level.about-alert", "It sees every stone, and finds short forced wins.")
            }
            (Method::Engine, 7..=9) => {
                phrase!("level.about-deep", "It searches deeply, and finds long forced wins.")
            }
            (Method::Engine, _) => {
                phrase!("level.about-full", "It plays as well as it can in the time that it has.")
            }
            (Method::Minimax, _) => phrase!(
                "level.about-minimax",
                "It looks up to {level} {level|move|moves} ahead, counting yours.",
                level
            ),
            (Method::Experience, 1) => {
                phrase!("level.about-bare", "It counts only unbroken rows, and misses forks.")
            }
            (Method::Experience, 2) => {
                phrase!("level.about-shapes", "It sees split rows and forks, but makes no plan.")
            }
            (Method::Experience, _) => {
                phrase!("level.about-plans", "It tries its best points, and guesses your replies.")
            }
            (Method::Wintable, _) => phrase!("level.about-wintable", "It has only this level."),
        }
    }
}
