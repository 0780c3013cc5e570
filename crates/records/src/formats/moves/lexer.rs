//! The lexer: text becomes lines of tokens. Quote marks, forum tags and punctuation leave none.

use narabe_rules::Side;

use super::token::{BRACKETS, Kind, Token};
use super::words::{
    enclosed_number, leading_move, longest_match, markup_length, meaning, narrow, result_word,
};
use crate::formats::link;
use crate::{Ending, GameResult, limits};

/// From this many bytes on, moves with nothing between them may have been wrapped inside a move.
const WRAPPED_RUN: usize = 16;

/// A line's tokens. An aside, or a run of moves wrapped inside a move, may carry it over a break.
pub(super) struct Lexed<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) text: &'a str,
    pub(super) follows_blank: bool,
}

pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    at: usize,
    line: usize,
    column: usize,
    /// The end of the last search for a closing bracket that failed. This keeps the searches linear.
    searched: usize,
    tokens: Vec<Token<'a>>,
}

/// Chinese, Japanese and Korean are written without spaces between the words.
fn is_unspaced(c: char) -> bool {
    c >= '\u{2e80}' && c.is_alphabetic() && !narrow(c).is_ascii()
}

fn is_in_word(c: char) -> bool {
    narrow(c).is_ascii_digit() || (c.is_alphabetic() && !is_unspaced(c))
}

fn is_digit(c: char) -> bool {
    narrow(c).is_ascii_digit()
}

/// The start of `text`, for as long as its characters are `wanted`.
fn prefix(text: &str, wanted: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !wanted(c)).unwrap_or(text.len())]
}

/// Up to `most` bytes of the first line.
fn line_start(text: &str, most: usize) -> &str {
    prefix(&text[..text.floor_char_boundary(most)], |c| c != '\n')
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Lexer<'a> {
        Lexer::on_line(text, 1)
    }

    /// For a part of a file that starts on this line.
    pub(super) fn on_line(text: &'a str, line: usize) -> Lexer<'a> {
        Lexer { text, at: 0, line, column: 1, searched: 0, tokens: Vec::new() }
    }

    /// All the tokens of a short text, such as an aside.
    pub(super) fn tokens(text: &'a str) -> Vec<Token<'a>> {
        Lexer::new(text).flat_map(|line| line.tokens).collect()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn previous(&self) -> Option<char> {
        self.text[..self.at].chars().next_back().map(narrow)
    }

    fn skip(&mut self, length: usize) {
        for c in self.rest()[..length].chars() {
            self.line += usize::from(c == '\n');
            self.column = if c == '\n' { 1 } else { self.column + 1 };
        }
        self.at += length;
    }

    fn emit(&mut self, kind: Kind, length: usize) {
        let text = &self.rest()[..length];
        self.tokens.push(Token { kind, text, at: self.at, line: self.line, column: self.column });
        self.skip(length);
    }

    fn token(&mut self, first: char) {
        let rest = self.rest();
        let one = first.len_utf8();
        let after = &rest[one..];
        let to_line_end = || prefix(rest, |c| c != '\n').len();
        let is_glued = self.previous().is_some_and(|c| !c.is_whitespace());
        if let Some(length) = markup_length(rest) {
            return self.skip(length);
        } else if let Some(value) = enclosed_number(first) {
            return self.emit(Kind::Number { value, is_marked: true }, one);
        }
        match narrow(first) {
            '0'..='9' | '½' => self.number(),
            '#' if is_glued || after.starts_with(is_digit) => self.skip(one),
            '#' => self.emit(Kind::Remark, to_line_end()),
            '/' if after.starts_with('/') && !is_glued => self.emit(Kind::Remark, to_line_end()),
            // A numeric annotation glyph, or the language of a Markdown code block.
            '$' => self.skip(one + prefix(after, is_digit).len()),
            '`' if ["```text\n", "```txt\n"].iter().any(|fence| rest.starts_with(fence)) => {
                self.skip(to_line_end());
            }
            '.' if after.starts_with('.') => {
                self.emit(Kind::Ellipsis, prefix(rest, |c| c == '.').len());
            }
            '…' => self.emit(Kind::Ellipsis, prefix(rest, |c| c == '…').len()),
            '=' if after.starts_with('>') => self.emit(Kind::Colon, one + 1),
            ':' | '=' => self.emit(Kind::Colon, one),
            // `1. -- i9` leaves Black's move out, as `1... i9` does.
            '-' if after.starts_with("- ")
                && self.tokens.last().is_some_and(|it| it.number().is_some()) =>
            {
                self.emit(Kind::Ellipsis, one + 1);
            }
            '-' => self.emit(Kind::Dash, one),
            '<' if !after.starts_with(['-', '=']) => match line_start(rest, 200).find('>') {
                Some(end) => self.emit(Kind::Aside, end + 1),
                None => self.skip(one),
            },
            '/' => self.emit(Kind::Slash, one),
            '*' if !is_glued && line_start(after, 40).trim_start().is_empty() => {
                self.emit(Kind::Score(None), one);
            }
            '*' if !is_glued
                && after.starts_with(' ')
                && self.tokens.last().is_some_and(|it| it.play().is_some()) =>
            {
                self.emit(Kind::Score(None), one);
            }
            '●' | '⚫' => self.emit(Kind::Colour(Side::Black), one),
            '○' | '◯' | '⚪' => self.emit(Kind::Colour(Side::White), one),
            // A smiley.
            '(' | ')' if matches!(self.previous(), Some(':' | ';')) && is_bare(after) => {
                self.skip(one);
            }
            c if BRACKETS.iter().any(|pair| pair.0 == c) => self.aside(c, one),
            c if BRACKETS.iter().any(|pair| pair.1 == c) => self.emit(Kind::Slip, one),
            c if is_unspaced(c) => self.unspaced_words(),
            c if c.is_alphabetic() => self.word(),
            c if c.is_whitespace() => self.skip(one),
            c if c.is_control() || c.is_numeric() || c == '\u{fffd}' => self.emit(Kind::Word, one),
            _ => self.skip(one),
        }
    }

    fn aside(&mut self, open: char, one: usize) {
        let close = BRACKETS.iter().find(|pair| pair.0 == open).map_or(open, |pair| pair.1);
        let rest = self.rest();
        let is_in_title = self.tokens.last().is_some_and(|token| token.kind == Kind::Word);
        let reach =
            if self.tokens.last().is_some_and(|it| it.kind == Kind::Slip && it.text.len() == one) {
                0
            } else if is_in_title || self.at < self.searched {
                line_start(rest, 300).len()
            } else {
                limits::LINE
            };
        let reach = rest.floor_char_boundary(reach);
        let mut depth = 0;
        let end = rest[..reach].char_indices().find(|&(_, c)| {
            depth += i32::from(narrow(c) == open) - i32::from(narrow(c) == close);
            depth == 0
        });
        match end {
            Some((at, c)) => self.emit(Kind::Aside, at + c.len_utf8()),
            None => {
                self.searched = self.searched.max(self.at + reach);
                self.emit(Kind::Slip, one);
            }
        }
    }

    /// A move number, a result, a time, or a number that is part of a title.
    fn number(&mut self) {
        let rest = self.rest();
        let is_figure = |c| is_digit(c) || c == '½';
        let span = prefix(rest, |c| is_figure(c) || ".:/-".contains(narrow(c)));
        let span = span.trim_end_matches(|c| !is_figure(c));
        let plain = String::from_iter(span.chars().map(narrow));
        let after = &rest[span.len()..];
        let suffix = prefix(after, is_in_word);
        let next = after.chars().next().map(narrow);
        let is_time = plain.split_once(':').is_some_and(|(_, seconds)| seconds.len() >= 2);
        // A range such as `1-10:` numbers its first move.
        let is_range = plain.matches('-').count() == 1 && matches!(next, Some('.' | ':'));
        let first = if is_range { plain.split('-').next().unwrap_or_default() } else { &plain };
        let is_size = suffix.starts_with(['x', 'X']) && suffix[1..] == *span;
        match (result_word(&plain), first.parse()) {
            (Some(result), _) => self.emit(Kind::Score(result), span.len()),
            _ if ["s", "ms", "sec"].contains(&suffix) => self.skip(span.len() + suffix.len()),
            _ if is_time => self.skip(span.len()),
            (_, Ok(value @ ..=999)) if !is_size => {
                let is_ordinal = ["st", "nd", "rd", "th"].contains(&suffix);
                let is_marked = is_ordinal || matches!(next, Some('.' | ')' | ':' | '、' | '…'));
                let sign = match next {
                    Some(')') => after.chars().next().map_or(0, char::len_utf8),
                    _ if is_ordinal => suffix.len(),
                    _ => 0,
                };
                self.emit(Kind::Number { value, is_marked }, span.len() + sign);
            }
            _ => self.emit(Kind::Word, span.len() + suffix.len()),
        }
    }

    /// Known words with nothing between them, or else one unknown word.
    fn unspaced_words(&mut self) {
        let run = prefix(self.rest(), is_unspaced);
        self.split(run, longest_match).unwrap_or_else(|| self.emit(Kind::Word, run.len()));
    }

    /// Emits the tokens that `run` is made of, if `leading` finds one after another to its end.
    fn split(&mut self, run: &str, leading: fn(&str) -> Option<(Kind, usize)>) -> Option<()> {
        let mut found = Vec::new();
        let mut rest = run;
        while !rest.is_empty() {
            let (kind, length) = leading(rest)?;
            found.push((kind, length));
            rest = &rest[length..];
        }
        found.into_iter().for_each(|(kind, length)| self.emit(kind, length));
        Some(())
    }

    /// Moves with nothing between them, a link, a known word, or an unknown one.
    fn word(&mut self) {
        let rest = self.rest();
        if let Some(address) = link::leading_address(rest) {
            self.emit(
                if link::holds_game(address) { Kind::Link } else { Kind::Word },
                address.len(),
            );
            // The end of `[url=...]`.
            return self.skip(usize::from(self.rest().starts_with(']')));
        }
        let run = letters_and_digits(rest);
        let leading = |text: &str| leading_move(text).map(|(play, end)| (Kind::Move(play), end));
        if self.split(run, leading).is_some() {
            return;
        }
        let after = &rest[run.len()..];
        let second = after.strip_prefix([' ', '\'', '’']).map(|after| prefix(after, is_in_word));
        let pair = second.map(|word| &rest[..rest.ceil_char_boundary(run.len() + 1) + word.len()]);
        let known = pair.into_iter().chain([run]).find_map(|word| Some((meaning(word)?, word)));
        match (known, after.strip_prefix('+')) {
            // A result as SGF has it: `B+R`.
            (Some((Kind::Colour(winner), _)), Some(after)) if run.len() == 1 => {
                let how = prefix(after, |c| c.is_ascii_alphabetic());
                let resigned = how.starts_with(['r', 'R']);
                let ending = if resigned { Ending::Resignation } else { Ending::Unstated };
                self.emit(Kind::Score(Some(GameResult::Win(winner, ending))), 2 + how.len());
            }
            (Some((kind, word)), _) => self.emit(kind, word.len()),
            (None, _) => self.emit(if is_slip(run) { Kind::Slip } else { Kind::Word }, run.len()),
        }
    }
}

fn is_bare(after: &str) -> bool {
    after.chars().next().is_none_or(char::is_whitespace)
}

/// The word that `text` starts with. It takes in the hyphen of `h-8`, and a line break that has
/// come inside a move of a long run.
fn letters_and_digits(text: &str) -> &str {
    let mut end = prefix(text, is_in_word).len();
    let first = text.chars().next().map_or(0, char::len_utf8);
    if end == first && !text.starts_with(['w', 'W']) {
        let digits = text[end..].strip_prefix('-').map_or("", |after| prefix(after, is_digit));
        return &text[..end + if digits.is_empty() { 0 } else { 1 + digits.len() }];
    }
    while (WRAPPED_RUN..limits::LINE).contains(&end)
        && leading_move(text).is_some()
        && let Some(below) = text[end..].strip_prefix('\n')
        && below.starts_with(is_digit)
        && is_bare(&below[prefix(below, is_in_word).len()..])
    {
        end += 1 + prefix(below, is_in_word).len();
    }
    &text[..end.max(first)]
}

/// Whether an unknown word is nearly a move, as `hh8`, `д4` and `h8i9jj10` are.
fn is_slip(word: &str) -> bool {
    let numbers = word.split(|c| !is_digit(c)).filter(|number| !number.is_empty()).count();
    let is_short = word.chars().count() <= 4;
    numbers > 0 && (is_short || numbers > 2 || leading_move(word).is_some())
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexed<'a>;

    fn next(&mut self) -> Option<Lexed<'a>> {
        let mut follows_blank = false;
        while self.at < self.text.len() {
            let start = self.at;
            let length = prefix(self.rest(), |c| c != '\n').len();
            if length > limits::LINE {
                self.emit(Kind::TooLong, length);
            }
            while let Some(first) = self.rest().chars().next().filter(|&c| c != '\n') {
                if self.tokens.len() > limits::LINE {
                    self.emit(Kind::TooLong, prefix(self.rest(), |c| c != '\n').len());
                } else {
                    self.token(first);
                }
            }
            let text = self.text[start..self.at].trim();
            self.skip(self.rest().len().min(1));
            if self.tokens.iter().any(|token| !matches!(token.kind, Kind::Dash | Kind::Colon)) {
                return Some(Lexed {
                    tokens: std::mem::take(&mut self.tokens),
                    text,
                    follows_blank,
                });
            }
            self.tokens.clear();
            follows_blank = true;
        }
        None
    }
}
