//! Which remarks a judged move gets.

use narabe_engine::Threat;
use narabe_rules::Rule;

use super::look::Value;
use super::reasons::Contrast;
use super::shapes::{after, is_forced, is_fork, threat_of, urgent_row};
use super::transcript::Entry;
use super::{Judgement, Label, Remark, Row, Theme};

/// Shapes are added to a fault's reasons until it has so many.
const ENOUGH_REASONS: usize = 2;

/// `best` and `played` are the two moves' values, and `reply` that of the next position.
pub(super) fn remarks(
    entry: &Entry,
    label: Label,
    best: &Value,
    played: &Value,
    reply: Option<&Value>,
) -> Vec<Remark> {
    let position = &entry.position;
    let side = entry.position.to_move();
    if entry.played.point().is_some_and(|point| position.wins(point, side)) {
        return vec![Remark::Wins];
    }
    let mut remarks = visible_effects(entry, label);
    let is_lost = best.score.is_loss();
    if let Some(win) = best.win(position).filter(|_| label != Label::Best) {
        if label.is_fault() {
            remarks.push(Remark::MissesWin(win));
        } else if played.score.plies_to_end().is_none_or(|plies| plies.div_ceil(2) > win.moves) {
            remarks.push(Remark::SurerWin(win));
        }
    }
    let next = after(position, entry.played);
    let allowed = reply.filter(|_| !is_lost && label != Label::Best).and_then(|it| it.win(&next));
    let is_grave = label.is_fault() || allowed.is_some();
    remarks.extend(allowed.map(Remark::AllowsWin));
    remarks.extend(is_lost.then_some(Remark::AlreadyLost));
    if is_grave {
        let answer = reply.and_then(|reply| threat_of(&next, *reply.line.first()?));
        let answer = answer.filter(|&(_, threat)| is_fork(threat));
        remarks.extend(answer.map(|(point, threat)| Remark::ReplyMakes { point, threat }));
        let better = best.line.first().and_then(|&turn| threat_of(position, turn));
        let better = better.filter(|&(_, threat)| !remarks.contains(&Remark::Makes(threat)));
        remarks.extend(better.map(|(point, threat)| Remark::BetterMakes { point, threat }));
    }
    if label.is_fault() {
        add_shapes(&mut remarks, entry, best, reply);
    }
    // What is said of the move played comes before what is said of the better one.
    remarks.sort_by_key(|it| it.names_the_better_move() && it.win().is_none());
    remarks
}

/// Explains a fault by its shapes, unless it is plain already.
fn add_shapes(remarks: &mut Vec<Remark>, entry: &Entry, best: &Value, reply: Option<&Value>) {
    let first = |value: &Value| value.line.first()?.point();
    let (Some(played), Some(better)) = (entry.played.point(), first(best)) else { return };
    let themes = Vec::from_iter(remarks.iter().filter_map(Remark::theme));
    if themes.len() >= ENOUGH_REASONS || themes.iter().any(|&theme| theme <= Theme::MissedWin) {
        return;
    }
    let contrast = Contrast::new(&entry.position, played, better, reply.and_then(first));
    let mut reasons = contrast.reasons();
    if reasons.is_empty() && themes.is_empty() {
        reasons = contrast.faint_reasons();
    }
    // One word on what the better move makes is enough, and one on what the reply does.
    reasons.retain(|it| !themes.contains(&it.theme().unwrap_or(Theme::Other)));
    remarks.extend(reasons.into_iter().take(ENOUGH_REASONS - themes.len()));
}

/// What anyone can see the move do, or leave undone.
fn visible_effects(entry: &Entry, label: Label) -> Vec<Remark> {
    let position = &entry.position;
    let side = entry.position.to_move();
    let foul = entry.played.point().and_then(|point| position.foul(point, side));
    if let Some(foul) = foul.filter(|_| position.rule() == Rule::Renju) {
        return vec![Remark::Foul(foul)];
    } else if entry.agrees_a_draw {
        return vec![Remark::AgreesDraw];
    }
    let next = after(position, entry.played);
    let made = threat_of(position, entry.played).map(|(_, threat)| threat);
    let mut remarks = Vec::new();
    match (urgent_row(position, side.opponent()), urgent_row(&next, side.opponent())) {
        (Some(faced), left) if is_touched(entry, &faced, left.as_ref()) => {
            remarks.push(Remark::Stops(faced));
        }
        // A four comes before the other side's three.
        (Some(Row::OpenThree(_)), _) if made >= Some(Threat::Four) => {}
        (Some(faced), _) if label != Label::Best => remarks.push(Remark::Unanswered(faced)),
        _ => {}
    }
    remarks.extend(is_forced(position, entry.played).then_some(Remark::Forced));
    remarks.extend(made.map(Remark::Makes));
    remarks
}

/// Whether the move has dealt with the row that it faced, given the one that is left.
fn is_touched(entry: &Entry, faced: &Row, left: Option<&Row>) -> bool {
    let stones_left = left.is_some_and(|left| left.stones() == faced.stones());
    entry.played.point().is_some() && !stones_left
}

/// Names the win that a move begins, if its side was not winning already. Only the moves before it
/// can tell, so this comes last.
pub(super) fn credit_wins(moves: &mut [Judgement]) {
    for at in 1..moves.len() {
        let was_lost = moves[at - 1].best.score.is_loss();
        let judged = &mut moves[at];
        let starts_with_it = judged.best.line.first() == Some(&judged.played);
        if let Some(win) = judged.best.win(&judged.position)
            && !was_lost
            && starts_with_it
            && win.moves > 2
        {
            judged.remarks.push(Remark::FindsWin(win));
        }
    }
}
