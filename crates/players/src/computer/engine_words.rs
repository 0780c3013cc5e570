//! The engine's move in players' words: what it makes and stops, and what should follow.

use narabe_engine::{Report, Score, Threat, survey};
use narabe_rules::{Move, PerSide, Point, Position};

/// More of a line than this is guesswork, unless it is a forced win.
const LONGEST_LINE: usize = 12;

pub(super) fn of_report(position: &Position, report: &Report) -> String {
    let (score, moves) = (report.score(), &report.lines[0].moves);
    let mut lines = vec![match report.best() {
        Move::Place(point) => of_point(position, point),
        Move::Pass => "No point can be played, so it passes.".to_owned(),
    }];
    if score.plies_to_end() != Some(1) {
        lines.push(outlook(position, score));
    }
    if moves.len() > 1 {
        let shown = if score.plies_to_end().is_some() { moves.len() } else { LONGEST_LINE };
        let moves = Vec::from_iter(moves.iter().take(shown).map(Move::to_string));
        lines.push(format!("It expects {}.", moves.join(" ")));
    }
    lines.join("\n")
}

/// What a stone of the side to move on an empty point makes, and what it takes from the other.
pub(super) fn of_point(position: &Position, point: Point) -> String {
    let (mover, other) = (position.to_move(), position.to_move().opponent());
    if let Some(foul) = position.foul(point, mover) {
        return format!("{point} is forbidden to {mover}: {foul}.");
    }
    if position.wins(point, mover) {
        return format!("{point} completes a row and wins.");
    }
    let prospect = survey(position).into_iter().find(|prospect| prospect.point == point);
    let threats = prospect.map_or(PerSide::default(), |prospect| prospect.threat);
    let makes = (threats[mover] > Threat::None).then(|| format!("makes {}", threats[mover]));
    // A lesser shape of the other side's is worth a word only if the move does nothing else.
    let is_worth_telling = threats[other] >= Threat::Three || threats[other] > threats[mover];
    let stops = if position.wins(point, other) {
        Some(format!("blocks {other}'s winning row"))
    } else {
        (is_worth_telling && position.foul(point, other).is_none())
            .then(|| format!("stops {other} from making {}", threats[other]))
    };
    match (makes, stops) {
        (Some(makes), Some(stops)) if threats[other] > threats[mover] => {
            format!("{point} {stops}. It also {makes}.")
        }
        (Some(makes), Some(stops)) => format!("{point} {makes}. It also {stops}."),
        (Some(deed), None) | (None, Some(deed)) => format!("{point} {deed}."),
        (None, None) if position.variant().connect() == 5 => format!("{point} is a quiet move."),
        (None, None) => format!("{point} neither completes a row nor blocks one."),
    }
}

fn outlook(position: &Position, score: Score) -> String {
    let mover = position.to_move();
    match score.plies_to_end() {
        Some(plies) => {
            let winner = if score.is_win() { mover } else { mover.opponent() };
            let moves = plies.div_ceil(2);
            let unit = if moves == 1 { "move" } else { "moves" };
            format!("It sees a forced win for {winner} in {moves} {unit}.")
        }
        None => {
            let percent = (100.0 * score.chance()).clamp(1.0, 99.0);
            format!("It puts {mover}'s chances at {percent:.0}%, counting a draw as half.")
        }
    }
}
