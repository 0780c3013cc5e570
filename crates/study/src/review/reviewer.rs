//! Judging moves. A game is taken from its end, so that each move is seen with hindsight, and no
//! move is blamed until a second, longer look agrees with the first.

use narabe_engine::solve::Solver;
use narabe_engine::{Engine, Score, Timer};
use narabe_rules::{Game, Move, MoveError, Side};

use super::look::{Among, Analyser, Effort, Value, ending};
use super::shapes::{after, is_forced, twins};
use super::transcript::Entry;
use super::{JudgedChoice, Judgement, Label, Review, Transcript, words};

/// The hundredths of the effort for a first look at a position, and for each search of a second.
const FIRST_LOOK: u32 = 70;
const SECOND_LOOK: u32 = 90;
/// The same for a second look at a choice of colour. Openings are the hardest positions to value.
const CHOICE_LOOK: u32 = 400;
/// How many other moves are tried, if each turns out to lose, before a position counts as hopeless.
const ALTERNATIVES: usize = 4;

/// Judges games and single moves.
pub struct Reviewer {
    engine: Engine,
    solver: Solver,
}

/// On one thread.
impl Default for Reviewer {
    fn default() -> Reviewer {
        Reviewer::new(1)
    }
}

impl Reviewer {
    const MEMORY: usize = 32 << 20;

    /// A reviewer that searches on so many threads. Its memory grows to about 64 MB at most.
    pub fn new(threads: usize) -> Reviewer {
        let engine = Engine::new(threads, Reviewer::MEMORY);
        Reviewer { engine, solver: Solver::new(Reviewer::MEMORY) }
    }

    /// Judges every move, the last first. After each, `progress` gets the review so far, whose
    /// first move is the new one. A stopped timer leaves the rest [`pending`](Review::pending).
    pub fn review(
        &mut self,
        transcript: &Transcript,
        effort: Effort,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(&Review),
    ) -> Review {
        self.engine.clear();
        self.solver = Solver::new(Reviewer::MEMORY);
        let mut analyser = self.analyser(timer);
        let mut review = Review::awaiting(transcript);
        for entry in transcript.entries.iter().rev() {
            let position = &entry.position;
            let played = entry.played;
            let next = review.moves.first().filter(|it| it.position == after(position, played));
            let reply = match (ending(position, played), next) {
                _ if entry.agrees_a_draw => Value::ended(Score::EVEN),
                (None, Some(next)) => next.best.clone(),
                _ => analyser.look_after(position, played, effort.share(FIRST_LOOK)),
            };
            let judged = judge(&mut analyser, entry, &reply, None, effort);
            if timer.stopped() {
                break;
            }
            review.moves.insert(0, judged);
            review.pending -= 1;
            progress(&review);
        }
        words::credit_wins(&mut review.moves);
        if let (Some(choice), Some(first), 0) =
            (transcript.choice, review.moves.first(), review.pending)
        {
            let judged = judge_choice(&mut analyser, choice, first, effort);
            review.choice = Some(judged).filter(|_| !timer.stopped());
        }
        review
    }

    /// Judges another move in the place of a judged one: "try again". The move that the review
    /// names as better is always the best. If the timer is stopped, the answer is a poor one.
    pub fn try_again(
        &mut self,
        judged: &Judgement,
        tried: Move,
        effort: Effort,
        timer: &dyn Timer,
    ) -> Result<Judgement, MoveError> {
        if tried == judged.played {
            return Ok(judged.clone());
        }
        let number = judged.number;
        let position = judged.position.clone();
        Game::from_position(position.clone())
            .map_err(|_| MoveError::GameOver(tried))?
            .check(tried)?;
        let entry = Entry { number, position, played: tried, agrees_a_draw: false };
        if is_same_move(&entry, &judged.best) {
            return Ok(judgement(&entry, judged.best.clone(), None, None));
        }
        let mut analyser = self.analyser(timer);
        let reply = analyser.look_after(&entry.position, tried, effort);
        Ok(judge(&mut analyser, &entry, &reply, Some(judged.best.clone()), effort))
    }

    fn analyser<'a>(&'a mut self, timer: &'a dyn Timer) -> Analyser<'a> {
        Analyser { engine: &mut self.engine, solver: &mut self.solver, timer }
    }
}

/// Values the colour taken in the position of the `first` free move. If that seems a fault, it gets
/// a longer look, and keeps the higher value.
fn judge_choice(
    analyser: &mut Analyser,
    (after_move, side): (usize, Side),
    first: &Judgement,
    effort: Effort,
) -> JudgedChoice {
    let for_chooser = |chance: f64| if first.side() == side { chance } else { 1.0 - chance };
    let mut choice = JudgedChoice { after_move, side, chance: for_chooser(first.before) };
    if choice.label().is_fault() && first.best.score.plies_to_end().is_none() {
        let again = analyser.look(&first.position, effort.share(CHOICE_LOOK));
        choice.chance = choice.chance.max(for_chooser(again.chance()));
    }
    choice
}

/// `reply` is the worth of the next position to the other side, and `known` that of this one.
fn judge(
    analyser: &mut Analyser,
    entry: &Entry,
    reply: &Value,
    known: Option<Value>,
    effort: Effort,
) -> Judgement {
    let position = &entry.position;
    let played = reply.before(entry.played);
    if is_forced(position, entry.played) || played.score == Score::win_after(1) {
        return judgement(entry, played, None, Some(reply));
    }
    let first = known.unwrap_or_else(|| analyser.look(position, effort.share(FIRST_LOOK)));
    let is_first_choice = is_same_move(entry, &first);
    let is_suspect = Label::of_loss(first.chance() - played.chance()).is_fault()
        || played.score.is_loss() && !first.score.is_loss();
    let (mut best, worse) = if is_first_choice && first.score.is_win() && !played.score.is_loss() {
        (first, None)
    } else if first.score.is_win() && first.score >= played.score && !is_first_choice {
        let played = if is_suspect { reconsider(analyser, entry, played, effort) } else { played };
        if first.score > played.score { (first, Some(played)) } else { (first, None) }
    } else if !is_suspect {
        if is_first_choice || played.score >= first.score {
            (played, None)
        } else {
            (first, Some(played))
        }
    } else if is_first_choice && !played.score.is_loss() {
        // The two searches disagree, and neither has a proof: the engine's own move is not blamed.
        (first, None)
    } else {
        second_look(analyser, entry, &first, played, effort)
    };
    if worse.is_some() {
        analyser.lengthen(position, &mut best);
    }
    judgement(entry, best, worse, Some(reply))
}

/// The best move, and the one played if it is worse. Where searches differ, the player gets the
/// benefit of the doubt: the played move its highest value, and the other its lowest.
fn second_look(
    analyser: &mut Analyser,
    entry: &Entry,
    first: &Value,
    played: Value,
    effort: Effort,
) -> (Value, Option<Value>) {
    let position = &entry.position;
    let played = reconsider(analyser, entry, played, effort);
    if played.score >= first.score {
        return (played, None);
    }
    let lost = played.score.is_loss().then(|| analyser.prove_lost(position, effort.share(25)));
    match lost.flatten().or_else(|| alternative(analyser, entry, effort)) {
        Some(mut other) if other.score > played.score && !is_same_move(entry, &other) => {
            if other.score.plies_to_end().is_none() {
                other.score = other.score.min(first.score);
            }
            (other, Some(played))
        }
        _ => (played, None),
    }
}

/// The played move's worth, searched from the same position as its rivals, if that is higher.
fn reconsider(analyser: &mut Analyser, entry: &Entry, played: Value, effort: Effort) -> Value {
    let position = &entry.position;
    let is_legal = |&point: &_| position.foul(point, position.to_move()).is_none();
    let is_open = played.score.plies_to_end().is_none() && ending(position, entry.played).is_none();
    let Some(point) = entry.played.point().filter(|point| is_open && is_legal(point)) else {
        return played;
    };
    let again = analyser.search(position, Among::Only(point), effort.share(SECOND_LOOK));
    if again.score > played.score { again } else { played }
}

/// The best move other than the one played that a look at the position after it does not refute.
fn alternative(analyser: &mut Analyser, entry: &Entry, effort: Effort) -> Option<Value> {
    let position = &entry.position;
    let mut barred = twins(position, entry.played);
    for tried in 0..ALTERNATIVES {
        let effort = effort.share(if tried == 0 { 100 } else { 50 });
        let other = analyser.search(position, Among::AllBut(&barred), effort.share(SECOND_LOOK));
        let turn = other.line[0];
        if turn.point().is_none_or(|point| barred.contains(&point)) {
            return None;
        } else if other.score.plies_to_end().is_some() {
            return Some(other);
        }
        let checked = analyser.look_after(position, turn, effort.share(FIRST_LOOK)).before(turn);
        if !checked.score.is_loss() {
            let trusts_check = checked.score.is_win() || checked.score < other.score;
            return Some(if trusts_check { checked } else { other });
        }
        barred.extend(twins(position, turn));
    }
    None
}

fn is_same_move(entry: &Entry, value: &Value) -> bool {
    let is_twin = |point| twins(&entry.position, entry.played).contains(&point);
    value
        .line
        .first()
        .is_some_and(|&turn| turn == entry.played || turn.point().is_some_and(is_twin))
}

/// `worse` is the played move's value, unless that move is as good as `best`.
fn judgement(entry: &Entry, best: Value, worse: Option<Value>, reply: Option<&Value>) -> Judgement {
    let before = best.chance();
    let after = worse.as_ref().unwrap_or(&best).chance();
    let label = if worse.is_some() { Label::of_loss(before - after) } else { Label::Best };
    Judgement {
        number: entry.number,
        position: entry.position.clone(),
        played: entry.played,
        before,
        after,
        label,
        better: if worse.is_some() { best.shown_line() } else { Vec::new() },
        remarks: words::remarks(entry, label, &best, worse.as_ref().unwrap_or(&best), reply),
        best,
    }
}
