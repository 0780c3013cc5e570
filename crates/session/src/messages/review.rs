//! The review of the studied game, and second tries at its moves.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use narabe_engine::Threat;
use narabe_engine::solve::ProofMethod;
use narabe_records::{NodeId, Record};
use narabe_rules::{Foul, Move, Point, Side};
use serde::Serialize;

use super::analysis::By;
use super::event::Event;
use super::job::{Job, Lane};
use super::named::{Named, names};
use super::refusal::{Cause, Refusal};
use narabe_study::review::{Effort, Judgement, Label, Remark, Review, Reviewer, Row, Transcript};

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
    /// The better move and what follows it, unless the move is the best.
    better: Vec<Named<Move>>,
    remarks: Vec<Said>,
}

/// A remark on a move. Its `kind` tells which of the other fields it has.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Said {
    kind: &'static str,
    /// In English, for a kind that the page does not know.
    text: String,
    /// A row's stones, or the point that makes `threat`.
    points: Vec<Named<Point>>,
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

/// A review that a job fills in while the session uses it.
#[derive(Clone, Default)]
pub(super) struct Reviewing {
    /// Each move of the reviewed line: its node, and the one before it.
    nodes: Arc<[(NodeId, NodeId)]>,
    review: Arc<Mutex<Review>>,
}

fn move_nodes(record: &Record) -> Arc<[(NodeId, NodeId)]> {
    let line = record.main_line();
    line.windows(2).filter(|pair| record.turn(pair[1]).is_some()).map(|it| (it[1], it[0])).collect()
}

pub(super) fn transcript(record: &Record) -> Result<Transcript, Refusal> {
    crate::transcript(record, record.end()).map_err(|error| Refusal::new(Cause::NotAllowed, error))
}

impl Reviewing {
    /// Forgets the last review, and begins one of the record's main line.
    pub(super) fn begin(&mut self, record: &Record) -> Result<Job, Refusal> {
        let transcript = transcript(record)?;
        *self = Reviewing { nodes: move_nodes(record), review: Arc::default() };
        let shared = self.clone();
        Ok(Job::new(Lane::Review, move |desk| {
            let mut progress = |review: &Review| (desk.tell)(shared.keep(review));
            let review = Reviewer::default().review(
                &transcript,
                Effort::default(),
                desk.timer,
                &mut progress,
            );
            Ok(shared.keep(&review))
        }))
    }

    pub(super) fn try_again(&self, number: usize, tried: Move) -> Result<Job, Refusal> {
        let judged = self.review().of_move(number).cloned();
        let (judged, shared) = (judged.ok_or_else(|| Refusal::missing("such move"))?, self.clone());
        Ok(Job::new(Lane::Try, move |desk| {
            let tried =
                Reviewer::default().try_again(&judged, tried, Effort::default(), desk.timer)?;
            Ok(Event::Tried { judged: shared.judged(&tried) })
        }))
    }

    /// The review, if it is of this record's main line as that now stands.
    pub(super) fn of(&self, record: &Record) -> Result<Review, Refusal> {
        let review = Some(self.review().clone()).filter(|review| !review.moves.is_empty());
        let review = review.filter(|_| move_nodes(record).starts_with(&self.nodes));
        review.ok_or_else(|| Refusal::missing("review of this line"))
    }

    fn review(&self) -> MutexGuard<'_, Review> {
        self.review.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, review: &Review) -> Event {
        self.review().clone_from(review);
        let is_whole = review.pending == 0;
        let review = ReviewView {
            moves: review.moves.iter().map(|judged| self.judged(judged)).collect(),
            pending: review.pending,
            accuracy: Side::BOTH.map(|side| review.accuracy(side).filter(|_| is_whole)),
            turning_point: review.turning_point().filter(|_| is_whole).map(|it| it.number),
        };
        Event::Review { review }
    }

    fn judged(&self, judged: &Judgement) -> Judged {
        let nodes = self.nodes.get(judged.number.wrapping_sub(1));
        let (node, parent) = nodes.map_or((0, 0), |(node, parent)| (node.index(), parent.index()));
        Judged {
            number: judged.number,
            node,
            parent,
            side: Named(judged.side()),
            played: Named(judged.played),
            before: judged.before,
            after: judged.after,
            label: Named(judged.label),
            better: names(judged.better.iter().copied()),
            remarks: judged.remarks.iter().map(Said::of).collect(),
        }
    }
}

impl Said {
    fn of(remark: &Remark) -> Said {
        use Remark::{BetterMakes, Makes, ReplyMakes, Stops, Unanswered};
        Said {
            kind: remark.kind(),
            text: remark.to_string(),
            points: names(remark.points().iter().copied()),
            is_open_three: matches!(
                remark,
                Unanswered(Row::OpenThree(_)) | Stops(Row::OpenThree(_))
            ),
            threat: match *remark {
                Makes(threat) | ReplyMakes { threat, .. } | BetterMakes { threat, .. } => {
                    Some(Named(threat))
                }
                _ => None,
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

impl From<ProofMethod> for By {
    fn from(method: ProofMethod) -> By {
        if method == ProofMethod::Fours { By::Fours } else { By::Threats }
    }
}
