//! Where an opening rule stands after some stones, when the choices between them are not known.
//!
//! A swap changes who holds a colour, and nothing that a colour is asked. So earlier swaps are
//! taken as declined.

use narabe_rules::opening::{Action, Ask, Choice, Opening, OpeningRule, Zone};
use narabe_rules::{Game, Point, Position};

use super::QueryError;

/// The number of fifth moves, where one was named before the last stone and is not given.
const USUAL_FIFTHS: usize = 2;
/// Under swap2, a game of more stones is past any choice.
const SWAP2_STONES: usize = 5;
/// Under Taraguchi-10, a fifth stone outside this zone was one of ten offers.
const TARAGUCHI_FIFTH: Zone = Zone::Within(9);

/// The opening after a game's stones and then these actions, unless it is over.
pub(super) fn replay(
    rule: OpeningRule,
    game: &Game,
    fifths: Option<usize>,
    after: &[Action],
) -> Result<Option<Opening>, QueryError> {
    let mut opening = Opening::new(rule, game.variant()).map_err(QueryError::Opening)?;
    if !opening.is_over() && *game.start() != Position::new(game.variant()) {
        return Err(QueryError::NotFromTheStart);
    }
    if fifths.is_some() && !matches!(rule, OpeningRule::Yamaguchi | OpeningRule::Soosorv8) {
        return Err(QueryError::NoNumber(rule));
    }
    if let Some(&action) = after.iter().find(|action| action.stone().is_some()) {
        return Err(QueryError::StoneAsChoice(action));
    }
    let act = |opening: &mut Opening, action| opening.act(action).map_err(QueryError::Opening);
    while let Some(turn) = game.moves().get(opening.game().moves().len())
        && !opening.is_over()
    {
        let point = turn.point().ok_or(QueryError::NotFromTheStart)?;
        let action = toward(&opening, point, game.moves().len(), fifths);
        act(&mut opening, action)?;
    }
    if let (Some(Ask::Number { .. }), Some(number)) = (opening.ask(), fifths) {
        act(&mut opening, Action::Name(number))?;
    }
    after.iter().try_for_each(|&action| act(&mut opening, action))?;
    Ok(Some(opening).filter(|opening| !opening.is_over()))
}

/// The action that leads on to a stone on `point`, in a game of so many.
fn toward(opening: &Opening, point: Point, stones: usize, fifths: Option<usize>) -> Action {
    let is_far = !TARAGUCHI_FIFTH.contains(opening.position().size(), point);
    match opening.ask() {
        Some(Ask::Choice(choices)) => Action::Choose(match choices.last() {
            Some(Choice::AddTwo) if stones <= SWAP2_STONES => Choice::AddTwo,
            Some(Choice::OfferTen) if is_far => Choice::OfferTen,
            _ => Choice::Stay,
        }),
        Some(Ask::Number { .. }) => Action::Name(fifths.unwrap_or(USUAL_FIFTHS)),
        // The offers that were turned down are not known, and do not matter.
        Some(Ask::Offer { number: 2.., .. }) => opening.allowed_actions()[0],
        _ => opening.action_at(point),
    }
}
