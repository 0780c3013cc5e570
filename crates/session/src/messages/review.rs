//! The review of the studied game, and second tries at its moves.

use std::mem;

use narabe_engine::Threat;
use narabe_records::{NodeId, Record};
use narabe_rules::{Foul, Move, Point, Side, phrase};
use narabe_study::review::{Judgement, Label, Remark, Review, Row, Transcript};
use serde::Serialize;

use super::analysis::By;
use super::named::{Named, names};
use super::phrase::PhraseView;
use super::refusal::{Cause, Refusal};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewView {
    /// In playing order. A game is judged from its end.
    moves: Vec<Judged>,
    /// How many earlier moves are still to be judged.
    pending: usize,
    /// Black's and White's, from 0 to 100.
    accuracy: [Option<f64>; 2],
    /// The number of the move that decided the game.
    turning_point: Option<usize>,
    /// How many of the first moves were an opening rule's, and are not judged.
    opening_stones: usize,
    choice: Option<ColourChoice>,
}

/// The choice that settled the colours.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ColourChoice {
    /// How many moves came before it, and the node of the last of them.
    after_move: usize,
    node: usize,
    /// The colour taken, and its chance.
    side: Named<Side>,
    chance: f64,
    label: Named<Label>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Judged {
    number: usize,
    /// The move's node, and the one before it.
    node: usize,
    parent: usize,
    side: Named<Side>,
    played: Named<Move>,
    /// The mover's chances, from 0 to 1.
    before: f64,
    after: f64,
    label: Named<Label>,
    /// Whether too little chance was left for any move to be a fault.
    already_lost: bool,
    /// The other side's reply, if a remark speaks of it.
    reply: Option<Named<Point>>,
    /// The better move and what follows it, unless the move is the best.
    better: Vec<Named<Move>>,
    remarks: Vec<RemarkView>,
}

/// A remark on a move. Its `kind` tells which of the other fields it has.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RemarkView {
    kind: &'static str,
    /// In English.
    text: String,
    phrase: PhraseView,
    /// A row's stones, or the point that makes `threat`.
    points: Vec<Named<Point>>,
    /// Whether it gives away the better move.
    tells_answer: bool,
    is_open_three: bool,
    threat: Option<Named<Threat>>,
    foul: Option<Named<Foul>>,
    win: Option<Win>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Win {
    winner: Named<Side>,
    by: Option<By>,
    moves: usize,
    line: Vec<Named<Move>>,
}

/// The review of a study, as far as its job has got.
#[derive(Default)]
pub(super) struct Reviewing {
    /// Drawn at random, so that the reports of an earlier review's job can be told apart.
    ticket: u64,
    /// Each move of the reviewed line: its node, and the one before it.
    nodes: Vec<(NodeId, NodeId)>,
    opening_stones: usize,
    review: Review,
    /// The numbers of the moves that the review still lacks.
    due: Vec<usize>,
    /// If the job was split: moves that wait for the ones after them, and the parts that have ended.
    ahead: Vec<Judgement>,
    parts: Vec<Review>,
}

fn move_nodes(record: &Record) -> Vec<(NodeId, NodeId)> {
    let line = record.main_line();
    line.windows(2).filter(|pair| record.turn(pair[1]).is_some()).map(|it| (it[1], it[0])).collect()
}

pub(super) fn transcript(record: &Record) -> Result<Transcript, Refusal> {
    Ok(Transcript::past_opening(record, record.end())?)
}

/// The end of a review whose record has been closed, or is being reviewed anew.
pub(super) fn superseded() -> Refusal {
    Refusal::new(Cause::Stale, phrase!("review.stale", "the study has moved on"))
}

impl Reviewing {
    /// Forgets the last review, and gives the ticket and the moves for one of the record's main line.
    pub(super) fn begin(&mut self, record: &Record) -> Result<(u64, Transcript), Refusal> {
        let transcript = transcript(record)?;
        let review = Review::awaiting(&transcript);
        let ticket = fastrand::u64(1..);
        let due = transcript.numbers();
        let nodes = move_nodes(record);
        let opening_stones = record.opening().stones;
        *self = Reviewing { ticket, nodes, opening_stones, review, due, ..Reviewing::default() };
        Ok((self.ticket, transcript))
    }

    /// Takes in a newly judged move, unless it is of another review. The view grows from the end.
    pub(super) fn add(&mut self, ticket: u64, judged: Judgement) -> Option<ReviewView> {
        if ticket != self.ticket {
            return None;
        }
        self.ahead.push(judged);
        let pending = self.review.pending;
        while let Some(at) = self.ahead.iter().position(|it| Some(&it.number) == self.due.last()) {
            self.due.pop();
            self.review.moves.insert(0, self.ahead.swap_remove(at));
        }
        self.review.pending = self.due.len();
        (self.review.pending < pending).then(|| self.view())
    }

    /// The whole review, once this is the last of its parts to end. Another review is passed on.
    pub(super) fn join(&mut self, ticket: u64, part: Review) -> Option<Review> {
        if ticket != self.ticket {
            return Some(part);
        }
        self.parts.push(part);
        let size = |review: &Review| review.moves.len() + review.pending;
        let is_whole = self.parts.iter().map(size).sum::<usize>() >= size(&self.review);
        is_whole.then(|| Review::join(mem::take(&mut self.parts)))
    }

    /// Takes in the review as its job left it, unless it is another.
    pub(super) fn finish(&mut self, ticket: u64, review: Review) -> Option<ReviewView> {
        (ticket == self.ticket).then(|| {
            self.review = review;
            self.view()
        })
    }

    pub(super) fn of_move(&self, number: usize) -> Result<&Judgement, Refusal> {
        self.review.of_move(number).ok_or_else(Refusal::no_such_move)
    }

    /// The review, if it is of this record's main line as that now stands.
    pub(super) fn of(&self, record: &Record) -> Result<Review, Refusal> {
        if self.review.moves.is_empty() || !move_nodes(record).starts_with(&self.nodes) {
            return Err(Refusal::missing(phrase!(
                "missing.review",
                "there is no review of this line"
            )));
        }
        Ok(self.review.clone())
    }

    fn view(&self) -> ReviewView {
        let review = &self.review;
        let is_whole = review.pending == 0;
        ReviewView {
            moves: review.moves.iter().map(|judged| self.judged(judged)).collect(),
            pending: review.pending,
            accuracy: Side::BOTH.map(|side| review.accuracy(side).filter(|_| is_whole)),
            turning_point: review.turning_point().filter(|_| is_whole).map(|it| it.number),
            opening_stones: self.opening_stones,
            choice: review.choice.map(|choice| ColourChoice {
                after_move: choice.after_move,
                node: self.node_of(choice.after_move).0,
                side: Named(choice.side),
                chance: choice.chance,
                label: Named(choice.label()),
            }),
        }
    }

    /// The node of the move with this number, and the one before it.
    fn node_of(&self, number: usize) -> (usize, usize) {
        let nodes = self.nodes.get(number.wrapping_sub(1));
        nodes.map_or((0, 0), |(node, parent)| (node.index(), parent.index()))
    }

    pub(super) fn judged(&self, judged: &Judgement) -> Judged {
        let (node, parent) = self.node_of(judged.number);
        Judged {
            number: judged.number,
            node,
            parent,
            side: Named(judged.side()),
            played: Named(judged.played),
            before: judged.before,
            after: judged.after,
            label: Named(judged.label),
            already_lost: judged.is_already_lost(),
            reply: judged.reply().map(Named),
            better: names(judged.better.iter().copied()),
            remarks: judged.remarks.iter().map(RemarkView::of).collect(),
        }
    }
}

impl RemarkView {
    fn of(remark: &Remark) -> RemarkView {
        use Remark::{BetterMakes, Makes, ReplyMakes, Stops, Unanswered};
        RemarkView {
            kind: remark.kind(),
            text: remark.to_string(),
            phrase: PhraseView::of(remark),
            points: names(remark.points().iter().copied()),
            tells_answer: remark.names_the_better_move(),
            is_open_three: matches!(
                remark,
                Unanswered(Row::OpenThree(_)) | Stops(Row::OpenThree(_))
            ),
            threat: match *remark {
                Makes(threat) | ReplyMakes { threat, .. } | BetterMakes { threat, .. } => {
                    Some(Named(threat))
                }
                _ => remark.build().map(|build| Named(build.threat)),
            },
            foul: if let Remark::Foul(foul) = *remark { Some(Named(foul)) } else { None },
            win: remark.win().map(|win| Win {
                winner: Named(win.winner),
                by: win.method.map(By::from),
                moves: win.moves,
                line: names(win.line.iter().copied()),
            }),
        }
    }
}
