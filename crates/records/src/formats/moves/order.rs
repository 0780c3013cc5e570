//! One game's tokens become its moves, in the order that their numbers and colours give.

use narabe_rules::{Move, Point, Side, phrase, quoted};

use super::lexer::Lexer;
use super::token::{Kind, Token};
use crate::{Ending, GameResult, ReadError};

/// Where a list takes up a game.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// How many moves came before.
    pub(super) played: usize,
    pub(super) side: Side,
}

impl Start {
    pub(super) const EMPTY_BOARD: Start = Start { played: 0, side: Side::Black };

    /// The start of a list that comes `moves` later.
    pub(super) fn after(self, moves: usize) -> Start {
        let side = if moves.is_multiple_of(2) { self.side } else { self.side.opponent() };
        Start { played: self.played + moves, side }
    }
}

/// A move as it is written.
#[derive(Clone)]
pub(super) struct Ply<'a> {
    pub(super) play: Move,
    pub(super) token: Token<'a>,
    /// The asides and comments that follow it.
    pub(super) notes: Vec<Token<'a>>,
    /// The number right before it.
    number: Option<Token<'a>>,
    /// The side that the word or the `...` right before it names.
    said: Option<Side>,
    /// The last colour word before it.
    heading: Option<Side>,
}

/// One game, read but not yet put on a board.
#[derive(Default)]
pub(super) struct Parsed<'a> {
    pub(super) plies: Vec<Ply<'a>>,
    /// Stones listed by colour that cannot have been played in turn. There are then no plies.
    pub(super) stones: Vec<(Side, Token<'a>)>,
    pub(super) to_move: Option<Side>,
    /// The asides and comments before the first move.
    pub(super) notes: Vec<Token<'a>>,
    pub(super) result: Option<GameResult>,
    /// Whether the side to move resigned.
    has_resigned: bool,
}

/// What a move number counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// Each move, as renju players do: `1. h8 2. i9`.
    Moves,
    /// Each move of Black's with its answer, as chess players do: `1. h8 i9 2. h9`.
    Pairs,
}

impl Counting {
    /// How many moves come before the one with this number.
    pub(super) fn before(self, number: usize, is_white: bool) -> Option<usize> {
        let earlier = number.checked_sub(1)?;
        Some(if self == Counting::Moves { earlier } else { 2 * earlier + usize::from(is_white) })
    }
}

pub(super) fn parse<'a>(tokens: &[Token<'a>], start: Start) -> Result<Parsed<'a>, ReadError> {
    let mut parsed = gather(tokens)?;
    drop_move_labels(&mut parsed.plies)?;
    check_brackets(&parsed)?;
    if parsed.plies.iter().any(|ply| ply.number.is_some()) {
        order_by_number(&mut parsed.plies, start)?;
    } else {
        order_by_colour(&mut parsed, start)?;
    }
    check_colours(&parsed.plies, start)?;
    if parsed.has_resigned {
        let winner = start.after(parsed.plies.len()).side.opponent();
        parsed.result = parsed.result.or(Some(GameResult::Win(winner, Ending::Resignation)));
    }
    Ok(parsed)
}

/// The moves in the order of the text, each with what is written about it.
fn gather<'a>(tokens: &[Token<'a>]) -> Result<Parsed<'a>, ReadError> {
    let mut parsed = Parsed::default();
    let mut number: Option<Token> = None;
    let mut said = None;
    let mut heading = None;
    // A result or an ellipsis, after which only a numbered move can follow.
    let mut stop: Option<Token> = None;
    let mut slashes = Vec::new();
    let is_bare = |it: &Token| matches!(it.kind, Kind::Number { is_marked: false, .. });
    for (at, &token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| tokens[at]);
        match token.kind {
            Kind::Move(play) => {
                if let (Some(stop), None) = (stop.take(), number) {
                    return Err(stop.fault(phrase!(
                        "moves.after-stop",
                        "{play} follows {stop}, so moves may be missing: write every move, and start a new line for a new game",
                        play = quoted(token.text),
                        stop = quoted(stop.text)
                    )));
                }
                let number = number.take();
                parsed.plies.push(Ply {
                    play,
                    token,
                    notes: Vec::new(),
                    number,
                    said: said.take(),
                    heading,
                });
            }
            Kind::Number { .. } => match number.replace(token) {
                Some(unused) if is_bare(&unused) => return Err(unused.unreadable()),
                _ => {}
            },
            // The heading of two columns, which names the first to move.
            Kind::Colour(_) if before.is_some_and(|it| it.colour().is_some()) => heading = None,
            Kind::Colour(side) => {
                said = Some(side);
                heading = said;
            }
            Kind::Ellipsis if number.is_some() || parsed.plies.is_empty() => {
                said = Some(Side::White)
            }
            Kind::Ellipsis => stop = Some(token),
            Kind::ToMove => {
                parsed.to_move = said.take();
                heading = None;
            }
            Kind::Wins | Kind::Loses | Kind::Resigns | Kind::Score(_) => {
                parsed.end(token.kind, said.take());
                heading = None;
                stop = stop.or((!parsed.plies.is_empty()).then_some(token));
                number = None;
            }
            Kind::Slash if before.is_some_and(|it| it.play().is_some()) => slashes.push(token),
            Kind::Colon if token.text == "=" && is_between_moves(tokens, at) => slashes.push(token),
            Kind::Aside | Kind::Remark | Kind::Afterword => {
                parsed.plies.last_mut().map_or(&mut parsed.notes, |ply| &mut ply.notes).push(token);
            }
            Kind::Colon | Kind::Dash | Kind::Slash | Kind::Filler => {}
            Kind::Link | Kind::Word | Kind::Slip | Kind::TooLong => return Err(token.unreadable()),
        }
    }
    match (number.filter(is_bare), slashes.first()) {
        (Some(unused), _) => Err(unused.unreadable()),
        // A slash after every move or every second one parts them. A rare one offers a choice.
        (_, Some(slash)) if slashes.len() < parsed.plies.len() / 2 => Err(slash.fault(phrase!(
            "moves.choice",
            "a / or = offers a choice of moves: write the one that was played, and the other in brackets"
        ))),
        _ => Ok(parsed),
    }
}

fn is_between_moves(tokens: &[Token], at: usize) -> bool {
    let is_move = |at: Option<usize>| at.and_then(|at| tokens.get(at)?.play()).is_some();
    is_move(at.checked_sub(1)) && is_move(Some(at + 1))
}

impl Parsed<'_> {
    fn end(&mut self, word: Kind, side: Option<Side>) {
        let result = match (word, side) {
            (Kind::Score(result), _) => result,
            (Kind::Wins, Some(side)) => Some(GameResult::Win(side, Ending::Unstated)),
            (Kind::Loses, Some(side)) => Some(GameResult::Win(side.opponent(), Ending::Unstated)),
            (Kind::Resigns, Some(side)) => {
                Some(GameResult::Win(side.opponent(), Ending::Resignation))
            }
            _ => None,
        };
        self.has_resigned |= word == Kind::Resigns;
        self.result = self.result.or(result);
    }
}

/// Reads `B1 h8 W2 i9`, in which every other seeming point is a colour and a number.
fn drop_move_labels(plies: &mut Vec<Ply>) -> Result<(), ReadError> {
    let label = |index: usize| {
        let letter = if index.is_multiple_of(2) { b'b' } else { b'w' };
        Point::new(usize::from(letter - b'a'), index).map(Move::Place)
    };
    let is_label = |index: usize| plies.get(2 * index).map(|ply| ply.play) == label(index);
    if !(is_label(0) && is_label(1)) {
        return Ok(());
    } else if let Some(index) = (0..plies.len().div_ceil(2)).find(|&index| !is_label(index)) {
        return Err(missing(&plies[2 * index].token, index + 1));
    }
    *plies = std::mem::take(plies).into_iter().skip(1).step_by(2).collect();
    Ok(())
}

/// Refuses brackets that may hold moves of the game itself: before the first move, or one move
/// after each of the others, as some write the defender's answers.
fn check_brackets(parsed: &Parsed) -> Result<(), ReadError> {
    let bare_moves = |note: &Token| {
        let inner =
            if note.kind == Kind::Aside { Lexer::tokens(note.inside()) } else { Vec::new() };
        let is_bare = inner.iter().all(|it| it.play().is_some());
        let is_code = inner.len() == 1 && super::words::is_opening_code(inner[0].text);
        (if is_bare { inner.len() } else { 0 }, is_code)
    };
    let opening = parsed.notes.iter().find(|note| matches!(bare_moves(note), (1.., false)));
    let is_answered = |ply: &Ply| ply.notes.first().is_some_and(|note| bare_moves(note).0 == 1);
    let answered = parsed.plies.iter().take_while(|ply| is_answered(ply)).count();
    match opening {
        Some(note) => Err(note.unreadable()),
        None if answered >= 2 && answered + 1 >= parsed.plies.len() => {
            Err(parsed.plies[0].notes[0].unreadable())
        }
        None => Ok(()),
    }
}

fn missing(next: &Token, number: usize) -> ReadError {
    next.fault(phrase!(
        "moves.missing",
        "move {number} is missing before {next}",
        number,
        next = quoted(next.text)
    ))
}

/// Sorts numbered moves, which may stand in columns, and checks that the numbers count on.
fn order_by_number(plies: &mut Vec<Ply>, start: Start) -> Result<(), ReadError> {
    let headings = plies.chunk_by(|a, b| a.heading == b.heading).count();
    let is_by_colour = headings == 2 && plies.iter().filter(|it| it.said.is_some()).count() == 2;
    if is_by_colour && plies[0].heading.is_some() {
        plies.iter_mut().for_each(|ply| ply.said = ply.heading);
    }
    let mut groups = Vec::from_iter(plies.chunk_by(|_, next| next.number.is_none()));
    groups.sort_by_key(|group| {
        (group[0].number.and_then(|it| it.number()), group[0].said == Some(Side::White))
    });
    check_last_number(&groups)?;
    *plies = groups.concat();

    // The numbers go on from the game so far, or start again at 1 as a solution's do.
    let is_white = usize::from(start.side == Side::White);
    let ways = [
        (Counting::Moves, start.played),
        (Counting::Pairs, start.played),
        (Counting::Moves, 0),
        (Counting::Pairs, is_white),
        (Counting::Pairs, 0),
    ];
    let mut furthest = None;
    for (counting, played) in ways {
        let is_wrong = |(at, ply): (usize, &Ply)| {
            let number = ply.number?.number()?;
            let before = counting.before(number, ply.said == Some(Side::White));
            (before != Some(played + at)).then_some((at, counting, played, before))
        };
        let Some(fault) = plies.iter().enumerate().find_map(is_wrong) else { return Ok(()) };
        // Of two ways that get equally far, the one that the number misses by less is meant.
        let rank = |&(at, _, played, before): &(usize, Counting, usize, Option<usize>)| {
            (at, std::cmp::Reverse(before.unwrap_or(0).abs_diff(played + at)))
        };
        furthest = furthest.into_iter().chain([fault]).rev().max_by_key(rank);
    }
    let Some((at, counting, played, before)) = furthest else { return Ok(()) };
    let ply = &plies[at];
    let number = ply.number.unwrap_or(ply.token);
    let expected =
        if counting == Counting::Moves { played + at + 1 } else { (played + at) / 2 + 1 };
    Err(match before {
        Some(1) if played + at == 0 => first_move_missing(&ply.token),
        Some(before) if before > played + at && number.number() == Some(expected) => {
            out_of_turn(ply, Side::White, expected)
        }
        Some(before) if before > played + at => missing(&ply.token, expected),
        _ => number.fault(phrase!(
            "moves.misnumbered",
            "{play} has the number {number}, but move {expected} is next: a variation goes in brackets",
            play = quoted(ply.token.text),
            number = number.number().unwrap_or(0),
            expected
        )),
    })
}

/// Refuses `4. h10 5. g9, g8`. Where each number has one move, more after the last are alternatives
/// or offers as likely as not. After any other number, the next one would not count on.
fn check_last_number(groups: &[&[Ply]]) -> Result<(), ReadError> {
    let is_single = |group: &&[Ply]| group.len() == 1;
    match groups {
        [earlier @ .., [numbered, extra, ..]]
            if earlier.len() > 1 && earlier.iter().all(is_single) && extra.token.line == numbered.token.line && extra.said.is_none() =>
        {
            Err(extra.token.fault(phrase!(
                "moves.unnumbered",
                "{play} has no number, though each move before it has: number it if it was played, or put it in brackets",
                play = quoted(extra.token.text)
            )))
        }
        _ => Ok(()),
    }
}

/// Deals out lists by colour in turn, or keeps them as stones if they cannot have been played so.
fn order_by_colour(parsed: &mut Parsed, start: Start) -> Result<(), ReadError> {
    let plies = &parsed.plies;
    let lists = Vec::from_iter(plies.chunk_by(|a, b| a.heading == b.heading));
    let has_list = plies.iter().any(|ply| ply.said.is_none() && ply.heading.is_some());
    let is_listed = plies.iter().all(|ply| ply.heading.is_some());
    match lists[..] {
        [list] if has_list && is_listed => Err(list[0].token.fault(phrase!(
            "moves.one-colour",
            "cannot tell whether all that follows {side} is one side's stones: list the other side's too, or leave the colour out",
            side = list[0].heading.unwrap_or(Side::Black)
        ))),
        [one, other] if is_listed && (has_list || one[0].heading != Some(start.side)) => {
            let [own, others] =
                if one[0].heading == Some(start.side) { [one, other] } else { [other, one] };
            let is_in_turn = (others.len()..=others.len() + 1).contains(&own.len())
                && parsed.to_move.is_none_or(|side| side == start.after(plies.len()).side);
            let stone = |ply: &Ply<'_>| ply.heading;
            if is_in_turn {
                let dealt = (0..plies.len()).map(|at| [own, others][at % 2][at / 2].clone());
                parsed.plies = dealt.collect();
            } else {
                parsed.stones = plies.iter().filter_map(|it| Some((stone(it)?, it.token))).collect();
                let plies = std::mem::take(&mut parsed.plies);
                parsed.notes.extend(plies.into_iter().flat_map(|ply| ply.notes));
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_colours(plies: &[Ply], start: Start) -> Result<(), ReadError> {
    for (at, ply) in plies.iter().enumerate() {
        let turn = start.after(at);
        match ply.said.filter(|&said| said != turn.side) {
            Some(Side::White) if turn.played == 0 => return Err(first_move_missing(&ply.token)),
            Some(said) => return Err(out_of_turn(ply, said, turn.played + 1)),
            None => {}
        }
    }
    Ok(())
}

fn first_move_missing(first: &Token) -> ReadError {
    first.fault(phrase!(
        "moves.first-missing",
        "Black's first move is missing: the list starts with White's {play}",
        play = quoted(first.text)
    ))
}

fn out_of_turn(ply: &Ply, said: Side, number: usize) -> ReadError {
    ply.token.fault(phrase!(
        "moves.out-of-turn",
        "{play} is marked as {said}, but {side} has move {number}: a move may be missing",
        play = quoted(ply.token.text),
        said,
        side = said.opponent(),
        number
    ))
}
