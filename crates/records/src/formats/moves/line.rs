//! Telling a line of moves from a title or a sentence, and taking off its label and its comment.

use narabe_rules::{Move, Point, Side, Variant};

use super::lexer::{Lexed, Lexer};
use super::token::{Kind, Token};
use super::words::is_opening_code;

/// The most words that may stand before a game's moves with no colon after them.
const BARE_LABEL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Moves, or a number or a colour for the moves below. They may hold a slip.
    Moves,
    /// A result or an aside, which belongs to the moves above.
    Tail,
    /// Links that hold games.
    Links,
    /// A title or a sentence.
    Text,
}

pub(super) struct Line<'a> {
    pub(super) role: Role,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) text: &'a str,
    pub(super) follows_blank: bool,
    /// What stood before the moves, as in `Round 1: h8 i9`, and the first point in that.
    pub(super) label: &'a str,
    pub(super) point_in_label: Option<Token<'a>>,
}

fn is_point(token: &Token) -> bool {
    matches!(token.kind, Kind::Move(_) | Kind::Slip)
}

fn is_word(token: &Token) -> bool {
    token.kind == Kind::Word
}

fn count(tokens: &[Token], wanted: impl Fn(&Token) -> bool) -> usize {
    tokens.iter().filter(|token| wanted(token)).count()
}

/// How many words these are. Two characters of a script without spaces make one.
fn words_in(tokens: &[Token]) -> usize {
    let weight = |token: &Token| token.text.chars().filter(|&c| c >= '\u{2e80}').count() / 2;
    tokens.iter().filter(|token| is_word(token)).map(|token| weight(token).max(1)).sum()
}

pub(super) fn is_centre(token: &Token) -> bool {
    token.play() == Some(Variant::GOMOKU.size().centre().into())
}

/// The first of these tokens that reads as a point and is no opening's code.
pub(super) fn first_point<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let is_it = |token: &Token| token.play().is_some_and(|play| play != Move::Pass);
    tokens.iter().find_map(|token| match token.kind {
        Kind::Aside => {
            let inner = Lexer::tokens(token.inside());
            inner.iter().any(|it| is_it(it) && !is_opening_code(it.text)).then_some(*token)
        }
        _ => (is_it(token) && !is_opening_code(token.text)).then_some(*token),
    })
}

impl<'a> Line<'a> {
    pub(super) fn new(
        whole: &'a str,
        Lexed { tokens, text, follows_blank }: Lexed<'a>,
    ) -> Line<'a> {
        let mut line =
            Line { role: Role::Text, tokens, text, follows_blank, label: "", point_in_label: None };
        line.open_short_asides();
        line.role = if line.moves().next().is_some() {
            line.role_with_moves(whole)
        } else {
            line.open_links();
            line.role_without_moves()
        };
        line
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = &Token<'a>> {
        self.tokens.iter().filter(|token| token.play().is_some())
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.tokens.iter().filter_map(|token| token.play()?.point())
    }

    /// How many moves it means to hold, slips included.
    pub(super) fn len(&self) -> usize {
        count(&self.tokens, is_point)
    }

    /// What stands before the first move.
    pub(super) fn head(&self) -> &[Token<'a>] {
        &self.tokens[..self.tokens.iter().position(is_point).unwrap_or(self.tokens.len())]
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().filter_map(Token::number)
    }

    pub(super) fn leading_number(&self) -> Option<usize> {
        self.head().iter().find_map(Token::number)
    }

    pub(super) fn leading_colour(&self) -> Option<Side> {
        self.head().iter().find_map(Token::colour)
    }

    /// Whether its numbers start a game: with `1.`, and not with White's `1...`.
    pub(super) fn starts_numbering(&self) -> bool {
        self.leading_number() == Some(1)
            && self.leading_colour() != Some(Side::White)
            && self.head().iter().all(|token| token.kind != Kind::Ellipsis)
    }

    /// Reads `(1) h8` as a number and `h8 (black)` as a colour, and puts colours before their moves.
    fn open_short_asides(&mut self) {
        let lone = |token: &Token| {
            let is_short = token.kind == Kind::Aside && token.text.len() <= 20;
            let inner = if is_short { Lexer::tokens(token.inside()) } else { Vec::new() };
            if let [only] = inner[..] { Some(only.kind) } else { None }
        };
        let has_numbers = self
            .tokens
            .windows(2)
            .find(|it| it[0].kind == Kind::Aside || is_point(&it[0]))
            .is_some_and(|it| {
                matches!(lone(&it[0]), Some(Kind::Number { .. })) && it[1].kind != Kind::Colon
            });
        for token in &mut self.tokens {
            token.kind = match lone(token) {
                Some(Kind::Number { value, .. }) if has_numbers => {
                    Kind::Number { value, is_marked: true }
                }
                Some(kind @ (Kind::Colour(_) | Kind::Resigns | Kind::Score(_))) => kind,
                _ => token.kind,
            };
        }
        let is_pair = |pair: &[Token]| pair[0].play().is_some() && pair[1].colour().is_some();
        let pairs =
            Vec::from_iter((1..self.tokens.len()).filter(|at| is_pair(&self.tokens[at - 1..])));
        let is_verdict = self.tokens.iter().any(|it| it.is_ending() || it.kind == Kind::ToMove);
        let is_plain = !is_verdict && !self.tokens.iter().any(is_word);
        if pairs.len() == self.len() && self.leading_colour().is_none() && is_plain {
            pairs.into_iter().for_each(|at| self.tokens.swap(at - 1, at));
        }
    }

    /// Takes a link out of its brackets, as in Markdown's `[my game](https://...)`.
    fn open_links(&mut self) {
        for token in self.tokens.iter_mut().filter(|token| token.kind == Kind::Aside) {
            if let Some(link) =
                Lexer::tokens(token.inside()).iter().find(|it| it.kind == Kind::Link)
            {
                token.kind = Kind::Link;
                token.text = link.text;
            }
        }
    }

    fn role_without_moves(&self) -> Role {
        let has = |wanted: Kind| self.tokens.iter().any(|token| token.kind == wanted);
        let is_bare_number = |it: &Token| matches!(it.kind, Kind::Number { is_marked: false, .. });
        if has(Kind::Link) {
            Role::Links
        } else if has(Kind::TooLong) {
            Role::Moves
        } else if has(Kind::Word) || self.tokens[0].kind == Kind::Remark {
            Role::Text
        } else if has(Kind::Slip) {
            Role::Moves
        } else if has(Kind::Aside) || has(Kind::ToMove) || self.tokens.iter().any(Token::is_ending)
        {
            Role::Tail
        } else if count(&self.tokens, is_bare_number) > 1 {
            Role::Text
        } else if self
            .tokens
            .iter()
            .any(|token| token.colour().is_some() || token.number().is_some())
            || has(Kind::Ellipsis)
        {
            Role::Moves
        } else {
            Role::Text
        }
    }

    fn role_with_moves(&mut self, whole: &'a str) -> Role {
        let all = self.tokens.clone();
        self.take_label(whole);
        let is_numbered =
            self.head().iter().any(|it| matches!(it.kind, Kind::Number { is_marked: true, .. }))
                && !self.head().iter().any(is_word);
        let words = words_in(&self.tokens);
        let is_verdict = |token: &Token| token.is_ending() && !matches!(token.kind, Kind::Score(_));
        let is_sentence = words > self.len() || (words > 0 && self.len() == 1);
        let starts_game = self.len() > 2
            && self.moves().next().is_some_and(is_centre)
            && !self.head().iter().any(is_word);
        if (is_sentence && !is_numbered && !starts_game) || self.head().iter().any(is_verdict) {
            self.tokens = all;
            return Role::Text;
        }
        self.take_afterword(whole, is_numbered);
        Role::Moves
    }

    /// How many tokens at the start of the line are a label.
    fn label_length(&self) -> Option<usize> {
        let tokens = &self.tokens;
        let is_sign = |token: &Token| matches!(token.kind, Kind::Colon | Kind::Dash);
        let next_move = |from: usize| Some(from + tokens[from..].iter().position(is_point)?);
        let mut first = next_move(0)?;
        let mut last_word = tokens[..first].iter().rposition(is_word);
        // A label may hold one point, which a word or the marks of an opening's code set apart.
        if let Some(second) = next_move(first + 1) {
            let between = &tokens[first + 1..second];
            let is_code = is_opening_code(tokens[first].text)
                && is_centre(&tokens[second])
                && self.head().iter().all(|it| it.colour().is_none())
                && (last_word.is_some() || self.leading_number().is_none())
                && (last_word.is_some()
                    || tokens[second].text.starts_with('h')
                    || between.iter().any(|it| !matches!(it.kind, Kind::Dash | Kind::Slash))
                        && between.iter().all(|it| it.number().is_none_or(|number| number == 1)));
            let has_colon = between.iter().any(|token| token.kind == Kind::Colon)
                && tokens[..second].iter().any(is_word)
                && between.iter().all(|token| token.number().is_none_or(|number| number == 1));
            if is_code || has_colon {
                last_word = tokens[..second].iter().rposition(is_word).max(Some(first));
                first = second;
            }
        }
        // X and O are colours, but Black is either one.
        let is_mark = |at: &usize| *at == 0 && ["x", "X", "o", "O"].contains(&tokens[0].text);
        let last_word = last_word.filter(|at| !is_mark(at))?;
        let label = &tokens[..first];
        let moves = count(&tokens[first..], is_point);
        if let Some(sign) = label[last_word..].iter().position(is_sign) {
            let is_list = moves > 1 || label.iter().any(|token| token.colour().is_some());
            return is_list.then_some(last_word + sign + 1);
        }
        let one = label[last_word..].iter().rposition(|token| token.number() == Some(1));
        let is_title = count(label, is_word) <= BARE_LABEL
            && label.iter().all(|token| !token.is_ending() && token.colour().is_none())
            && (label[last_word].text.len() > 2 || !is_word(&label[last_word]));
        (is_title && moves > 1 && (one.is_some() || is_centre(&tokens[first])))
            .then(|| one.map_or(first, |at| last_word + at))
    }

    fn take_label(&mut self, whole: &'a str) {
        let Some(length) = self.label_length() else { return };
        let label = Vec::from_iter(self.tokens.drain(..length));
        let colours = Vec::from_iter(label.iter().filter(|token| token.colour().is_some()));
        let is_verdict = label.iter().any(|it| it.is_ending() || it.kind == Kind::ToMove);
        self.point_in_label = first_point(&label);
        if let ([colour], false) = (&colours[..], is_verdict) {
            // `Alice (black): h8 h9` lists one side's stones.
            self.tokens.insert(0, **colour);
        } else {
            let end = label.iter().rfind(|token| !matches!(token.kind, Kind::Colon | Kind::Dash));
            self.label = &whole[label[0].at..end.map_or(label[0].at, |it| it.at + it.text.len())];
        }
    }

    /// Makes one token of the words after the last move, unless they could be a mistyped move.
    fn take_afterword(&mut self, whole: &'a str, is_numbered: bool) {
        let tail = self.tokens.iter().rposition(is_point).map_or(0, |last| last + 1);
        let Some(first) = self.tokens[tail..].iter().position(is_word).map(|at| tail + at) else {
            return;
        };
        let (before, words) = self.tokens[tail..].split_at(first - tail);
        let is_set_off = before.iter().any(|token| token.kind == Kind::Dash || token.is_ending());
        let is_like_move = words[0].text.chars().count() <= 2 && words[0].text.len() <= 4;
        let is_phrase = words_in(words) > 1 || words.iter().any(Token::is_ending);
        let has_number = before.iter().any(|token| token.number().is_some());
        if has_number || !(is_phrase || (!is_like_move && (is_numbered || is_set_off))) {
            return;
        }
        let last = words[words.len() - 1];
        let is_comment = is_numbered || is_set_off || words.iter().any(Token::is_ending);
        let mut comment = words[0];
        comment.kind = if is_comment { Kind::Remark } else { Kind::Afterword };
        comment.text = &whole[comment.at..last.at + last.text.len()];
        self.tokens.truncate(first);
        self.tokens.push(comment);
    }

    /// The players of a line such as `Black: Alice, White: Bob`.
    pub(super) fn players(&self, whole: &'a str) -> Vec<(Side, &'a str)> {
        let is_heading =
            |pair: &&[Token]| pair[0].colour().is_some() && pair[1].kind == Kind::Colon;
        let headings = Vec::from_iter(self.tokens.windows(2).filter(is_heading));
        let line_end = self.tokens.last().map_or(0, |last| last.at + last.text.len());
        let ends = headings.iter().skip(1).map(|pair| pair[0].at).chain([line_end]);
        let player = |(pair, end): (&&[Token], usize)| {
            let name = whole.get(pair[1].at + pair[1].text.len()..end)?;
            Some((
                pair[0].colour()?,
                name.trim_matches(|c: char| c.is_whitespace() || ",;，".contains(c)),
            ))
        };
        headings.iter().zip(ends).filter_map(player).collect()
    }
}
