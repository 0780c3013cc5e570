//! What a review says of one move.

use std::fmt;

use narabe_rules::{Move, Point, Position, Side, spaced};

use super::Remark;
use super::look::Value;

pub(super) const ALREADY_LOST: &str = "already lost";

/// How good a move is, from the best to the worst.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Label {
    /// The engine knows no better.
    Best,
    /// It loses less than 5 points of chance.
    Good,
    /// It loses 5 or more.
    Inaccuracy,
    /// It loses 10 or more.
    Mistake,
    /// It loses 15 or more.
    Blunder,
}

impl Label {
    /// From the best to the worst.
    pub const ALL: [Label; 5] =
        [Label::Best, Label::Good, Label::Inaccuracy, Label::Mistake, Label::Blunder];

    /// The label of a move that is not the best, and loses so much chance.
    pub(super) fn of_loss(lost: f64) -> Label {
        match lost {
            0.15.. => Label::Blunder,
            0.10.. => Label::Mistake,
            0.05.. => Label::Inaccuracy,
            _ => Label::Good,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_fault(self) -> bool {
        self >= Label::Inaccuracy
    }

    /// `best`, `good`, `inaccuracy`, `mistake` or `blunder`.
    pub const fn name(self) -> &'static str {
        match self {
            Label::Best => "best",
            Label::Good => "good",
            Label::Inaccuracy => "inaccuracy",
            Label::Mistake => "mistake",
            Label::Blunder => "blunder",
        }
    }

    /// The SGF property and value of its sign.
    pub(super) const fn sgf_sign(self) -> Option<(&'static str, &'static str)> {
        match self {
            Label::Best | Label::Good => None,
            Label::Inaccuracy => Some(("DO", "")),
            Label::Mistake => Some(("BM", "1")),
            Label::Blunder => Some(("BM", "2")),
        }
    }

    /// What an annotator writes after the move: `?!`, `?`, `??` or nothing.
    pub const fn sign(self) -> &'static str {
        match self {
            Label::Best | Label::Good => "",
            Label::Inaccuracy => "?!",
            Label::Mistake => "?",
            Label::Blunder => "??",
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One move, judged.
///
/// A chance runs from 0 to 1 and counts a draw as a half. It is 0 or 1 only where a forced end is found.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Judgement {
    /// The move's number in its game, from 1.
    pub number: usize,
    /// The position that it was played in.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The mover's chance with the best move.
    pub before: f64,
    /// The mover's chance with the move played. It is never more than `before`.
    pub after: f64,
    /// How good the move is.
    pub label: Label,
    /// The better move and the play expected after it. It is empty if the move is the best.
    pub better: Vec<Move>,
    /// What there is to say, the weightiest first.
    pub remarks: Vec<Remark>,
    /// What `before` rests on.
    pub(super) best: Value,
}

impl Judgement {
    /// Who moved.
    pub fn side(&self) -> Side {
        self.position.to_move()
    }

    /// The chance that the move gave away.
    pub fn lost(&self) -> f64 {
        self.before - self.after
    }

    /// Either side's chance after the move.
    pub fn chance_after(&self, side: Side) -> f64 {
        if side == self.side() { self.after } else { 1.0 - self.after }
    }

    /// Whether so little chance was left that no move could be a fault.
    pub fn is_already_lost(&self) -> bool {
        !Label::of_loss(self.before).is_fault()
    }

    /// The label as people read it: in a lost game no move is called good.
    pub fn verdict(&self) -> &'static str {
        if self.is_already_lost() { ALREADY_LOST } else { self.label.name() }
    }

    /// The other side's reply, if a remark speaks of it.
    pub fn reply(&self) -> Option<Point> {
        self.remarks.iter().find_map(Remark::reply)
    }

    /// Whether the better move is worth showing: after a fault, or for a win kept or prevented.
    pub fn shows_better(&self) -> bool {
        let is_told = self.label.is_fault() || self.remarks.iter().any(|it| it.win().is_some());
        is_told && !self.better.is_empty()
    }

    pub(super) fn had_a_choice(&self) -> bool {
        !self.is_already_lost() && !self.remarks.contains(&Remark::Forced)
    }

    /// The remarks and the better move in English, a sentence each.
    pub fn sentences(&self) -> Vec<String> {
        // That a block was forced goes without saying, and the verdict tells of a lost game.
        let remarks =
            self.remarks.iter().filter(|it| !matches!(it, Remark::Forced | Remark::AlreadyLost));
        let mut sentences = Vec::from_iter(remarks.clone().map(Remark::sentence));
        let is_told =
            self.remarks.iter().any(|it| matches!(it, Remark::MissesWin(_) | Remark::SurerWin(_)));
        if let [better, rest @ ..] = &self.better[..]
            && self.shows_better()
            && !is_told
        {
            let at = remarks.take_while(|it| !it.names_the_better_move());
            let then = if rest.is_empty() { "" } else { ", and then " };
            sentences.insert(at.count(), format!("Better is {better}{then}{}.", spaced(rest)));
        }
        sentences
    }
}

/// `14. k9?? white, blunder, 52% to 0%`.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Judgement { number, played, label, .. } = self;
        let before = 100.0 * self.before;
        let after = 100.0 * self.after;
        let sign = label.sign();
        let side = self.side();
        let verdict = self.verdict();
        write!(f, "{number}. {played}{sign} {side}, {verdict}, {before:.0}% to {after:.0}%")
    }
}
