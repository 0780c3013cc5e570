//! The players and the result, which the root keeps as SGF properties.

use std::fmt;

use narabe_rules::{Outcome, Side};

use crate::{NodeId, Record};

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// On the board, or in a way that the record does not tell.
    Unstated,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser broke a rule, or did not play.
    Forfeit,
}

/// The result that a record states, which the board need not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// Who won, and how.
    Win(Side, Ending),
    /// Nobody won.
    Draw,
}

impl GameResult {
    /// Who won; `None` is a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            GameResult::Win(side, _) => Some(side),
            GameResult::Draw => None,
        }
    }

    pub(crate) fn of_winner(winner: Option<Side>) -> GameResult {
        winner.map_or(GameResult::Draw, |side| GameResult::Win(side, Ending::Unstated))
    }

    fn from_sgf(text: &str) -> Option<GameResult> {
        let text = text.trim().to_ascii_lowercase();
        let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
        let winner = match winner.trim() {
            "b" | "black" | "1-0" => Side::Black,
            "w" | "white" | "0-1" => Side::White,
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" => return Some(GameResult::Draw),
            _ => return None,
        };
        let ending = match how.trim() {
            // RenLib's way to write a draw.
            "draw" => return Some(GameResult::Draw),
            "r" | "resign" => Ending::Resignation,
            "t" | "time" => Ending::Time,
            "f" | "forfeit" => Ending::Forfeit,
            _ => Ending::Unstated,
        };
        Some(GameResult::Win(winner, ending))
    }

    fn to_sgf(self) -> String {
        let GameResult::Win(winner, ending) = self else { return "0".to_owned() };
        let how = match ending {
            Ending::Unstated => "",
            Ending::Resignation => "R",
            Ending::Time => "T",
            Ending::Forfeit => "F",
        };
        format!("{}+{how}", if winner == Side::Black { 'B' } else { 'W' })
    }
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> GameResult {
        GameResult::of_winner(outcome.winner())
    }
}

/// `black wins by resignation`.
impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameResult::Draw => f.write_str("draw"),
            GameResult::Win(side, Ending::Unstated) => write!(f, "{side} wins"),
            GameResult::Win(side, Ending::Resignation) => write!(f, "{side} wins by resignation"),
            GameResult::Win(side, Ending::Time) => write!(f, "{side} wins on time"),
            GameResult::Win(side, Ending::Forfeit) => write!(f, "{side} wins by forfeit"),
        }
    }
}

const fn player_property(side: Side) -> &'static str {
    match side {
        Side::Black => "PB",
        Side::White => "PW",
    }
}

impl Record {
    /// A fact about the whole game, by its SGF name: `DT`, `EV`, `GN`, or a private one.
    pub fn info(&self, name: &str) -> Option<&str> {
        self.property(NodeId::ROOT, name).filter(|value| !value.trim().is_empty())
    }

    /// States such a fact; a blank value removes it.
    ///
    /// # Panics
    /// As [`Notes::set_property`](crate::Notes::set_property) does.
    pub fn set_info(&mut self, name: &'static str, value: impl Into<String>) {
        let value = value.into();
        if value.trim().is_empty() {
            self.notes_mut(NodeId::ROOT).remove_property(name);
        } else {
            self.notes_mut(NodeId::ROOT).set_property(name, value);
        }
    }

    /// A player's name.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.info(player_property(side))
    }

    /// Names a player.
    pub fn set_player(&mut self, side: Side, name: impl Into<String>) {
        self.set_info(player_property(side), name);
    }

    /// The result that the record states.
    pub fn result(&self) -> Option<GameResult> {
        GameResult::from_sgf(self.info("RE")?)
    }

    /// States the result, or that there is none.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.set_info("RE", result.map(GameResult::to_sgf).unwrap_or_default());
    }
}
