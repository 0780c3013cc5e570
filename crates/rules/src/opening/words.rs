//! An opening in the players' words: questions, buttons, and typed answers.

use super::{Action, Ask, Choice, Opening, OpeningError};
use crate::{Move, NotationError, Phrase, Side, parse_typed_move, phrase, quoted};

impl Opening {
    /// What is asked, as a sentence addressed to the actor. It is empty once the opening is over.
    pub fn prompt(&self) -> String {
        let Some(ask) = self.ask() else { return String::new() };
        match ask {
            Ask::Stone { side, zone } => {
                format!("Place move {}, a {side} stone, {zone}.", self.game().moves().len() + 1)
            }
            Ask::Choice(choices) => {
                let labels = choices.iter().map(|&choice| self.label(choice).to_lowercase());
                let fifth_moves = match self.fifth_moves() {
                    Some(1) => "Black will offer 1 fifth move. ".into(),
                    Some(number) => format!("Black will offer {number} fifth moves. "),
                    None => String::new(),
                };
                format!("{fifth_moves}Choose: {}.", Phrase::one_of(labels))
            }
            Ask::Number { most } => {
                format!("Name how many fifth moves Black must offer, from 1 to {most}.")
            }
            Ask::Offer { of: 1, .. } => "Offer your one fifth move.".into(),
            Ask::Offer { number, of } => {
                format!("Offer fifth move {number} of {of}, no two alike by symmetry.")
            }
            Ask::Keep => format!(
                "Keep one of Black's fifth moves: {}.",
                Phrase::one_of(self.offered().iter().copied())
            ),
        }
    }

    /// The words for the actor's button or menu entry, such as `Swap to black`.
    pub fn label(&self, choice: Choice) -> String {
        let held = self.side_of(self.actor());
        match choice {
            Choice::Swap => format!("Swap to {}", held.opponent()),
            Choice::Stay => format!("Stay {held}"),
            Choice::AddTwo => "Add two stones".into(),
            Choice::OfferTen => "Offer ten fifth moves".into(),
        }
    }

    /// What the actor does by `action`, to follow a name: `swaps and takes black`.
    /// Ask before the action is taken.
    pub fn describe(&self, action: Action) -> String {
        let held = self.side_of(self.actor());
        match action {
            Action::Place(point) => format!("places {} on {point}", self.game().to_move()),
            Action::Choose(Choice::Swap) => format!("swaps and takes {}", held.opponent()),
            Action::Choose(Choice::Stay) => format!("stays {held}"),
            Action::Choose(Choice::AddTwo) => "chooses to add two stones".into(),
            Action::Choose(Choice::OfferTen) => "chooses to offer ten fifth moves".into(),
            Action::Name(1) => "names 1 fifth move".into(),
            Action::Name(number) => format!("names {number} fifth moves"),
            Action::Offer(point) => format!("offers {point}"),
            Action::Keep(point) => format!("keeps {point}"),
        }
    }

    /// What is asked, in words that suit a click as well as a keyboard: `keep g9 or j9`.
    pub(super) fn asked(&self) -> Phrase {
        match self.ask() {
            None => phrase!("asked.nothing", "the opening is over"),
            Some(Ask::Choice(_)) => phrase!("asked.choice", "make the opening's choice first"),
            Some(Ask::Number { most }) => {
                phrase!("asked.number", "name a number of fifth moves, from 1 to {most}", most)
            }
            Some(Ask::Keep) => phrase!(
                "asked.keep",
                "keep {points}",
                points = Phrase::one_of(self.offered().iter().copied())
            ),
            Some(Ask::Stone { zone, .. }) => phrase!("asked.stone", "place a stone {zone}", zone),
            Some(Ask::Offer { .. }) => phrase!("asked.offer", "offer a fifth move"),
        }
    }

    /// What to type, such as `type swap, stay or add-two`.
    pub fn wanted(&self) -> Phrase {
        let any_of = |choices: crate::Argument| phrase!("wanted.any-of", "type {choices}", choices);
        match self.ask() {
            None => self.asked(),
            Some(Ask::Choice(choices)) => {
                any_of(Phrase::one_of(choices.iter().map(|&choice| Action::Choose(choice))))
            }
            Some(Ask::Number { most }) => {
                phrase!("wanted.number", "type a number from 1 to {most}", most)
            }
            Some(Ask::Keep) => any_of(Phrase::one_of(self.offered().iter().copied())),
            Some(Ask::Stone { zone, .. }) => phrase!("wanted.stone", "type a point {zone}", zone),
            Some(Ask::Offer { .. }) => phrase!("wanted.offer", "type a point to offer"),
        }
    }

    /// Reads a typed answer to the [`prompt`](Opening::prompt): a point as at a move prompt, a
    /// number, a choice by its name or label, the colour wanted, or an action as it is written.
    pub fn read(&self, text: &str) -> Result<Action, OpeningError> {
        let words = text.trim().to_lowercase();
        let answer = match self.ask() {
            Some(Ask::Choice(_)) => self.read_choice(&words).map(Action::Choose),
            Some(Ask::Number { .. }) => words.parse().ok().map(Action::Name),
            _ => {
                let point = ["offer", "keep"].iter().find_map(|verb| words.strip_prefix(verb));
                match parse_typed_move(point.unwrap_or(&words), self.position().size()) {
                    Ok(Move::Place(point)) => Some(self.action_at(point)),
                    Ok(Move::Pass) | Err(NotationError::NotAnAnswer(_)) => None,
                    Err(off_the_board) => return Err(off_the_board.into()),
                }
            }
        };
        answer.or_else(|| words.parse().ok()).ok_or_else(|| OpeningError::Unreadable {
            text: quoted(text.trim()),
            wanted: self.wanted(),
        })
    }

    fn read_choice(&self, words: &str) -> Option<Choice> {
        let held = self.side_of(self.actor());
        let taking = |side: Side| if side == held { Choice::Stay } else { Choice::Swap };
        match words.split(|c: char| !c.is_alphanumeric()).next()? {
            "swap" | "yes" | "y" => Some(Choice::Swap),
            "stay" | "keep" | "no" | "n" => Some(Choice::Stay),
            "black" | "b" => Some(taking(Side::Black)),
            "white" | "w" => Some(taking(Side::White)),
            "add" | "two" => Some(Choice::AddTwo),
            "offer" | "ten" | "10" => Some(Choice::OfferTen),
            _ => None,
        }
    }
}
