//! A position as the page names it, and as it draws it.

use std::fmt::Write;

use narabe_rules::opening::NamedOpening;
use narabe_rules::{
    Foul, Game, Move, Outcome, Point, Position, Rule, Side, Size, parse_moves, parse_points,
    phrase, quoted,
};
use serde::{Deserialize, Serialize};

use super::named::{Named, Word, names};
use super::phrase::PhraseView;
use super::refusal::{Cause, Refusal};
use crate::TableError;

/// Far more than the largest board takes.
const MOST_MOVES: usize = 10_000;

/// A game that can be played.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Variant {
    rule: Named<Rule>,
    width: usize,
    height: usize,
    connect: usize,
}

impl Variant {
    pub(super) fn checked(self) -> Result<narabe_rules::Variant, Refusal> {
        let size = Size::new(self.width, self.height)?;
        Ok(narabe_rules::Variant::new(self.rule.0, size, self.connect)?)
    }
}

impl From<narabe_rules::Variant> for Variant {
    fn from(variant: narabe_rules::Variant) -> Variant {
        let width = variant.size().width();
        let height = variant.size().height();
        Variant { rule: Named(variant.rule()), width, height, connect: variant.connect() }
    }
}

/// A position: set-up stones, whose turn it is after them, and the moves from there.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Place {
    variant: Variant,
    black: Vec<Named<Point>>,
    white: Vec<Named<Point>>,
    first: Named<Side>,
    moves: Vec<Named<Move>>,
}

impl Place {
    pub(super) fn of(game: &Game) -> Place {
        let start = game.start();
        let stones = |side| names(start.stones().filter(|it| it.1 == side).map(|it| it.0));
        Place {
            variant: game.variant().into(),
            black: stones(Side::Black),
            white: stones(Side::White),
            first: Named(start.to_move()),
            moves: names(game.moves().iter().copied()),
        }
    }

    /// The game. As in a record of no known rule, play may go on past a five or a foul.
    pub(super) fn game(&self) -> Result<Game, Refusal> {
        if self.moves.len() > MOST_MOVES {
            return Err(Refusal::too_large(phrase!(
                "place.too-long",
                "a position has {most} moves at most",
                most = MOST_MOVES
            )));
        }
        let points = |named: &[Named<Point>]| Vec::from_iter(named.iter().map(|it| it.0));
        let black = points(&self.black);
        let white = points(&self.white);
        let start =
            Position::with_stones(self.variant.checked()?, &black, &white, Some(self.first.0))?;
        let mut game = Game::from_position(start)?;
        self.moves.iter().try_for_each(|turn| game.play_on(turn.0))?;
        Ok(game)
    }

    /// The position, which must still have a move to make.
    pub(super) fn unfinished(&self) -> Result<Position, Refusal> {
        let game = self.game()?;
        match game.outcome() {
            Some(_) => Err(TableError::Over.into()),
            None => Ok(game.position().clone()),
        }
    }
}

/// `game=renju&moves=h8i9`: a position in the words of the command line's flags.
pub(super) fn link(game: &Game) -> String {
    let variant = game.variant();
    let place = Place::of(game);
    let mut link = format!("game={}", variant.name());
    if variant.name().parse() != Ok(variant) {
        let _ = write!(link, "&size={}&connect={}", variant.size(), variant.connect());
    }
    for (key, value) in [
        ("black", String::from_iter(place.black.iter().map(|it| it.0.word()))),
        ("white", String::from_iter(place.white.iter().map(|it| it.0.word()))),
        ("moves", Vec::from_iter(place.moves.iter().map(|it| it.0.word())).join(",")),
    ] {
        if !value.is_empty() {
            let _ = write!(link, "&{key}={value}");
        }
    }
    if *game.start() != Position::new(variant) {
        let _ = write!(link, "&to-move={}", place.first.0);
    }
    link
}

/// Reads what [`link`] writes.
pub(super) fn follow(link: &str) -> Result<Game, Refusal> {
    let field = |key: &str| link.split('&').find_map(|it| it.strip_prefix(key)?.strip_prefix('='));
    let unreadable = |cause| Refusal::new(Cause::Unreadable, cause);
    let keys = ["game", "size", "connect", "black", "white", "moves", "to-move"];
    if keys.into_iter().all(|key| field(key).is_none()) {
        return Err(unreadable(phrase!(
            "link.no-field",
            "the link {link} names no position: it has none of {keys}",
            link = quoted(link),
            keys = keys.join(", ")
        )));
    }
    let named: narabe_rules::Variant = field("game").unwrap_or("gomoku").parse()?;
    let size = field("size").map_or(Ok(named.size()), str::parse)?;
    let connect = field("connect").map_or(Ok(named.connect()), |text| {
        text.parse().map_err(|_| {
            unreadable(phrase!(
                "link.connect",
                "connect takes 3 to 6, not {text}",
                text = quoted(text)
            ))
        })
    })?;
    let variant = narabe_rules::Variant::new(named.rule(), size, connect)?;
    let stones = |key| parse_points(field(key).unwrap_or_default());
    let first = field("to-move").map(|text| {
        Side::read(text).map_err(|_| {
            unreadable(phrase!(
                "link.side",
                "{text} is not a side: choose black or white",
                text = quoted(text)
            ))
        })
    });
    let first = first.transpose()?;
    let start = Position::with_stones(variant, &stones("black")?, &stones("white")?, first)?;
    let moves = names(parse_moves(field("moves").unwrap_or_default())?);
    Place { moves, ..Place::of(&Game::from_position(start)?) }.game()
}

/// All that is needed to draw a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Board {
    place: Place,
    /// The game's name, as `--game` takes it.
    game: &'static str,
    stones: Vec<Stone>,
    last: Option<Named<Move>>,
    to_move: Named<Side>,
    forbidden: Vec<Forbidden>,
    end: Option<End>,
    opening: Option<OpeningName>,
}

/// One of the 26 openings.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OpeningName {
    code: &'static str,
    name: Box<PhraseView>,
}

impl From<NamedOpening> for OpeningName {
    fn from(opening: NamedOpening) -> OpeningName {
        OpeningName { code: opening.code(), name: Box::new(PhraseView::of(&opening)) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stone {
    point: Named<Point>,
    side: Named<Side>,
    /// From 1. A set-up stone has none.
    number: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Forbidden {
    point: Named<Point>,
    foul: Named<Foul>,
}

/// How a game ended on the board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct End {
    winner: Option<Named<Side>>,
    /// The winning row from end to end, if there is one.
    row: Vec<Named<Point>>,
    foul: Option<Named<Foul>>,
}

impl Board {
    pub(super) fn of(game: &Game) -> Board {
        let position = game.position();
        let moves = game.moves();
        let stone = |(point, side): (Point, Side)| Stone {
            point: Named(point),
            side: Named(side),
            number: moves.iter().position(|turn| turn.point() == Some(point)).map(|at| at + 1),
        };
        let forbidden =
            position.forbidden_points().into_iter().filter(|_| game.outcome().is_none());
        Board {
            place: Place::of(game),
            game: game.variant().name(),
            stones: position.stones().map(stone).collect(),
            last: moves.last().copied().map(Named),
            to_move: Named(game.to_move()),
            forbidden: Vec::from_iter(
                forbidden.map(|(point, foul)| Forbidden { point: Named(point), foul: Named(foul) }),
            ),
            end: game.outcome().map(End::of),
            opening: NamedOpening::of(game).map(Into::into),
        }
    }
}

impl End {
    fn of(outcome: &Outcome) -> End {
        let end = End { winner: outcome.winner().map(Named), row: Vec::new(), foul: None };
        match outcome {
            Outcome::Row { row, .. } => End { row: names(row.iter().copied()), ..end },
            Outcome::Foul { foul, .. } => End { foul: Some(Named(*foul)), ..end },
            _ => end,
        }
    }
}
