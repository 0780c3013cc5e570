//! Which games are rated: a person's own play, from the empty board, against a level of the ladder.

use std::time::Duration;

use narabe_players::Player;
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Phrase, Phrased, Side, phrase};

use super::{Seat, Setup, Step, Table};
use crate::rating::{GameScore, Ladder, RatedGame, Start};

/// Help that a person has had in a game. It stays with the game, whatever is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aid {
    Hint,
    TakeBack,
    /// An edit, or an exchange of colours.
    Edit,
    Analysis,
    /// The engine had less than its level needs.
    Limits,
}

impl Aid {
    pub(super) const ALL: [Aid; 5] =
        [Aid::Hint, Aid::TakeBack, Aid::Edit, Aid::Analysis, Aid::Limits];

    /// Its word in a saved game.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Aid::Hint => "hint",
            Aid::TakeBack => "take-back",
            Aid::Edit => "edit",
            Aid::Analysis => "analysis",
            Aid::Limits => "limits",
        }
    }

    pub(super) fn of_step(step: Step) -> Option<Aid> {
        matches!(step, Step::Edit(..) | Step::GiveTurn(_) | Step::SwapSides).then_some(Aid::Edit)
    }
}

impl Phrased for Aid {
    fn phrase(&self) -> Phrase {
        match self {
            Aid::Hint => phrase!("unrated.hint", "you asked for a hint"),
            Aid::TakeBack => phrase!("unrated.take-back", "a move was taken back"),
            Aid::Edit => phrase!("unrated.edit", "the stones or the colours were changed"),
            Aid::Analysis => phrase!("unrated.analysis", "a position of it was analysed"),
            Aid::Limits => phrase!("unrated.limits", "the engine was given too little time"),
        }
    }
}

impl Setup {
    /// Who has the better of the start, from the person's side.
    pub fn start_of_person(&self) -> Start {
        let is_host = self.solo_seat() != Some(Seat::Guest);
        match (self.opening, (self.host_side == Side::Black) == is_host) {
            (OpeningRule::Free, true) => Start::First,
            (OpeningRule::Free, false) => Start::Second,
            _ => Start::Even,
        }
    }

    /// The opponent's level on the ladder, or why a game with this set-up is not rated.
    pub(crate) fn rated_level(&self) -> Result<u8, Phrase> {
        let opponent = self.solo_seat().and_then(|seat| self.sitter(seat.other()).player());
        let Some(level) = opponent.and_then(Ladder::level_of) else {
            return Err(phrase!("unrated.opponent", "only the engine's levels 1 to 9 are rated"));
        };
        if self.has_coach {
            Err(phrase!("unrated.coach", "the coach is on"))
        } else if !Ladder::covers(self.start.variant()) {
            Err(phrase!("unrated.board", "the levels are not measured on this board"))
        } else if self.start.position().stone_count() > 0 || self.start.to_move() != Side::Black {
            Err(phrase!("unrated.position", "it began from a set position"))
        } else {
            Ok(level)
        }
    }
}

impl Table {
    /// Makes a new game count under this name, if its set-up is rated.
    pub(crate) fn enter_for_rating(&mut self, id: &str) {
        self.rated_as = self.setup.rated_level().ok().map(|_| id.to_owned());
    }

    /// Puts the even opponent in the guest's seat, before the game has begun.
    pub(crate) fn seat_guest(&mut self, player: Player) {
        self.setup.guest = narabe_players::Opponent::Computer(player);
    }

    /// The name under which the game is rated, or was until the person had help.
    pub(crate) fn rated_as(&self) -> Option<&str> {
        self.rated_as.as_deref()
    }

    /// The first help that the person had, if the game would otherwise be rated.
    pub(crate) fn aid(&self) -> Option<Aid> {
        self.aid
    }

    pub(crate) fn note_aid(&mut self, aid: Aid) {
        if self.rated_as.is_some() {
            self.aid.get_or_insert(aid);
        }
    }

    /// The opponent's level on the ladder, or why the game is not rated.
    pub(crate) fn rated_level(&self) -> Result<u8, Phrase> {
        let level = self.setup.rated_level()?;
        match (&self.rated_as, self.aid) {
            (_, Some(aid)) => Err(aid.phrase()),
            (None, _) => Err(phrase!("unrated.old", "it was begun before narabe had ratings")),
            _ => Ok(level),
        }
    }

    /// The result, if the game is rated and over.
    pub(crate) fn rated_result(&self, time: Duration) -> Option<RatedGame> {
        let score = match self.result()?.winner() {
            None => GameScore::Draw,
            Some(side) if Some(self.seat_of(side)) == self.setup.solo_seat() => GameScore::Win,
            Some(_) => GameScore::Loss,
        };
        Some(RatedGame {
            time,
            id: self.rated_as.clone()?,
            ladder: Ladder::of(self.game().variant()),
            level: self.rated_level().ok()?,
            start: self.setup.start_of_person(),
            score,
        })
    }
}
