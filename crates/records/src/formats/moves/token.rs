//! The tokens of a move list.

use narabe_rules::{Move, NotationError, Phrase, Phrased, Side, parse_moves, phrase, quoted};

use super::words::narrow;
use crate::error::long_line;
use crate::{GameResult, ReadError};

pub(super) const BRACKETS: [(char, char); 6] =
    [('(', ')'), ('[', ']'), ('{', '}'), ('【', '】'), ('〔', '〕'), ('〈', '〉')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Move(Move),
    /// A move number. It is marked if a full stop or the like says that it is one.
    Number {
        value: usize,
        is_marked: bool,
    },
    Colour(Side),
    Ellipsis,
    Colon,
    Dash,
    Slash,
    Wins,
    Loses,
    Resigns,
    ToMove,
    /// A result, or `*` for none.
    Score(Option<GameResult>),
    /// A word that changes nothing, such as `move` or `swap`.
    Filler,
    /// Brackets and all between them.
    Aside,
    /// A comment to the end of the line.
    Remark,
    /// Words after a line's last move that nothing marks as a comment.
    Afterword,
    /// A link that holds a game.
    Link,
    Word,
    /// What looks like a mistyped move, or a bracket without its partner.
    Slip,
    TooLong,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// The offset in the whole text.
    pub(super) at: usize,
    pub(super) line: usize,
    /// The character of its line, from 1.
    pub(super) column: usize,
}

impl<'a> Token<'a> {
    pub(super) fn play(&self) -> Option<Move> {
        if let Kind::Move(play) = self.kind { Some(play) } else { None }
    }

    pub(super) fn number(&self) -> Option<usize> {
        if let Kind::Number { value, .. } = self.kind { Some(value) } else { None }
    }

    pub(super) fn colour(&self) -> Option<Side> {
        if let Kind::Colour(side) = self.kind { Some(side) } else { None }
    }

    pub(super) fn is_ending(&self) -> bool {
        matches!(self.kind, Kind::Wins | Kind::Loses | Kind::Resigns | Kind::Score(_))
    }

    /// An aside's text without its brackets, or a comment's without its sign.
    pub(super) fn inside(&self) -> &'a str {
        if self.kind != Kind::Aside {
            return self.text.trim_start_matches(['#', '/']).trim();
        }
        let mut chars = self.text.chars();
        chars.next();
        chars.next_back();
        chars.as_str().trim()
    }

    pub(super) fn fault(&self, cause: Phrase) -> ReadError {
        ReadError::on_line(self.line, cause)
    }

    /// The error for a token that has no place in a move list.
    pub(super) fn unreadable(&self) -> ReadError {
        let text = quoted(self.text);
        let at = self.column;
        let is_bracket = |c| BRACKETS.iter().any(|pair| pair.0 == c || pair.1 == c);
        self.fault(match self.kind {
            Kind::TooLong => long_line(),
            Kind::Aside => phrase!(
                "moves.bracket",
                "cannot tell what the bracket {text} at character {at} means: brackets hold variations and comments, so write the game's own moves without them",
                text,
                at
            ),
            _ if self.text.chars().map(narrow).all(is_bracket) => phrase!(
                "moves.lone-bracket",
                "the bracket {text} at character {at} has no partner",
                text,
                at
            ),
            _ if matches!(parse_moves(self.text), Err(NotationError::NoSuchRow { .. })) => {
                NotationError::NoSuchRow { text, at }.phrase()
            }
            _ => NotationError::Unreadable { text, at }.phrase(),
        })
    }
}
