//! Grouping lines into games: one game a line, or one game over many lines.

use std::collections::HashSet;

use narabe_rules::{Phrase, Point, Side, phrase, quoted};

use super::layout::{Layout, layouts};
use super::lexer::Lexer;
use super::line::{Line, Role, first_point, is_centre};
use super::token::{Kind, Token};
use super::words::is_opening_code;
use crate::error::long_game;
use crate::{ReadError, limits};

/// How many tokens are looked at together to tell whether lines are one game. No game has as many.
const LOOKAHEAD: usize = 20_000;

/// The tokens of one game, and what the text around them says of it.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) name: &'a str,
    pub(super) players: Vec<(Side, &'a str)>,
    /// Sentences that name a point.
    pub(super) sentences: Vec<&'a str>,
    pub(super) warnings: Vec<Phrase>,
    pub(super) fault: Option<ReadError>,
    moves: usize,
    points: HashSet<Point>,
    numbers: usize,
    /// The number before the first move, which may count games and not moves.
    first_number: Option<usize>,
    last_number: Option<usize>,
    first_point: Option<Point>,
    /// The colours named so far, the latest last.
    colours: Vec<Side>,
    /// Whether the last line ends in a number or a colour, whose move must be on the next.
    is_open: bool,
    has_ended: bool,
}

pub(super) enum Found<'a> {
    Game(Box<Draft<'a>>),
    Link(Token<'a>),
}

/// Hands over each game of a text. With `is_one_game`, only a number, a title or a result parts two.
pub(super) fn split<'a>(
    lexer: Lexer<'a>,
    is_one_game: bool,
    take: &mut dyn FnMut(Found<'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let text = lexer.text;
    let mut splitter = Splitter {
        text,
        is_one_game,
        take,
        draft: Draft::default(),
        next: Draft::default(),
        follows_text: false,
        stray: None,
        has_game: false,
    };
    let mut run = Vec::new();
    let mut tokens = 0;
    for line in lexer.map(|lexed| Line::new(text, lexed)) {
        let is_full = tokens > if line.follows_blank { LOOKAHEAD } else { 4 * LOOKAHEAD };
        if line.role != Role::Moves || is_full {
            splitter.run(std::mem::take(&mut run), Some(&line))?;
            tokens = 0;
        }
        if line.role == Role::Moves {
            tokens += line.tokens.len();
            run.push(line);
        } else {
            splitter.other(&line)?;
        }
    }
    splitter.run(run, None)?;
    splitter.finish()?;
    match splitter.stray {
        Some(token) if !splitter.has_game => Err(token.unreadable()),
        _ => Ok(()),
    }
}

struct Splitter<'a, 'b> {
    text: &'a str,
    is_one_game: bool,
    take: &'b mut dyn FnMut(Found<'a>) -> Result<(), ReadError>,
    draft: Draft<'a>,
    /// What the text since the last move says of the next game.
    next: Draft<'a>,
    follows_text: bool,
    /// Why the first text that names a point is not moves.
    stray: Option<Token<'a>>,
    has_game: bool,
}

impl<'a> Splitter<'a, '_> {
    fn finish(&mut self) -> Result<(), ReadError> {
        let draft = std::mem::take(&mut self.draft);
        if draft.moves == 0 && draft.fault.is_none() {
            return Ok(());
        }
        self.has_game = true;
        (self.take)(Found::Game(Box::new(draft)))
    }

    /// Takes a line that is not moves.
    fn other(&mut self, line: &Line<'a>) -> Result<(), ReadError> {
        match line.role {
            Role::Links => {
                self.finish()?;
                self.has_game = true;
                let mut links =
                    Vec::from_iter(line.tokens.iter().filter(|it| it.kind == Kind::Link));
                // `[url=...]` often shows its own address.
                links.dedup_by_key(|link| link.text);
                links.into_iter().try_for_each(|link| (self.take)(Found::Link(*link)))?;
            }
            Role::Tail if self.draft.moves > 0 && !self.follows_text => self.draft.add(line, true),
            _ => self.text(line),
        }
        Ok(())
    }

    fn text(&mut self, line: &Line<'a>) {
        self.follows_text = true;
        if self.draft.moves == 0 {
            self.draft.tokens.clear();
        }
        let point = first_point(&line.tokens);
        let players = line.players(self.text);
        let unknown = line.tokens.iter().find(|it| matches!(it.kind, Kind::Word | Kind::Slip));
        if point.is_some() || line.len() > 0 || self.is_one_game {
            self.stray = self.stray.or(unknown.copied()).or(point).or(line.tokens.first().copied());
        }
        if let Some(point) = point {
            let draft = if self.draft.moves > 0 { &mut self.draft } else { &mut self.next };
            draft.mention(line.text, &point);
        }
        let is_verdict =
            line.role == Role::Tail && line.tokens.iter().all(|it| it.kind != Kind::Aside);
        let draft = if self.draft.moves > 0 { &mut self.draft } else { &mut self.next };
        if is_verdict && draft.tokens.len() < limits::LINE {
            draft.tokens.extend(line.tokens.iter().filter(|token| token.number().is_none()));
        } else if players.is_empty() {
            self.next.name = line.text.trim_start_matches(['#', '/', '>', ' ']);
        } else if self.next.players.len() < 4 {
            self.next.players.extend(players);
        }
    }

    /// Takes lines of moves that nothing but blank lines come between.
    fn run(&mut self, mut lines: Vec<Line<'a>>, after: Option<&Line>) -> Result<(), ReadError> {
        for at in 0..lines.len() {
            let is_first = at == 0 || lines[at].follows_blank || lines[at - 1].len() > 2;
            let below = lines.get(at + 1).or(after);
            if is_title(&lines[at], below, is_first) {
                lines[at].role = Role::Text;
            }
        }
        let is_fresh = |line: &Line| !line.label.is_empty() || line.starts_numbering();
        let is_one_part = |above: &Line, line: &Line| {
            above.role == line.role && !is_fresh(line) && !above.tokens.iter().any(Token::is_ending)
        };
        for part in lines.chunk_by(is_one_part) {
            for (line, layout) in part.iter().zip(layouts(part)) {
                if line.role == Role::Text {
                    self.text(line);
                } else {
                    self.moves(line, layout)?;
                }
            }
        }
        Ok(())
    }

    fn moves(&mut self, line: &Line<'a>, layout: Layout) -> Result<(), ReadError> {
        let is_index = self.draft.is_followed_by_index(line);
        let is_started = self.draft.moves > 0 || self.draft.fault.is_some();
        let mut goes_on = !is_index && is_started;
        match self.draft.is_continued_by(line, self.follows_text) {
            _ if !goes_on => {}
            Some(verdict) => goes_on = verdict,
            None if layout == Layout::ProbablyJoined && !self.is_one_game => {
                if self.draft.warnings.is_empty() {
                    self.draft.warnings.push(phrase!(
                        "moves.joined",
                        "line {line} is read as more of the game above it: to part two games, end each with *",
                        line = line.tokens[0].line
                    ));
                }
            }
            None => goes_on = layout == Layout::Joined || self.is_one_game,
        }
        let next = std::mem::take(&mut self.next);
        if !goes_on && (is_started || self.draft.tokens.is_empty()) {
            self.finish()?;
            self.draft = next;
        }
        self.follows_text = false;
        self.draft.add(line, !is_index);
        Ok(())
    }
}

/// Whether a line only seems to hold a move or its number: `D4` above a game that starts at h8.
fn is_title(line: &Line, below: Option<&Line>, is_first: bool) -> bool {
    let Some(below) = below else { return false };
    if let [Token { kind: Kind::Number { is_marked: false, .. }, .. }] = line.tokens[..] {
        return below.len() > 2 || below.leading_number().is_some();
    }
    let (Some(only), 1) = (line.moves().next(), line.len()) else { return false };
    let is_code = is_opening_code(&only.text.to_uppercase());
    let starts_at_centre = below.moves().next().is_some_and(is_centre);
    let is_lower = |first: &Token| first.text.starts_with(char::is_lowercase);
    let stands_out = is_opening_code(only.text)
        && (below.len() > 2 || below.moves().next().is_some_and(is_lower));
    let is_bare = line.leading_number().is_none() && line.leading_colour().is_none();
    let is_game = below.starts_numbering() || below.role == Role::Moves && below.len() > 1;
    let counts_on = below.leading_number().is_some_and(|number| number > 1);
    let is_above_text = below.role == Role::Text && is_opening_code(only.text);
    let names_opening = is_code && starts_at_centre && is_game;
    let is_title = if is_bare {
        names_opening || stands_out || is_above_text || below.starts_numbering()
    } else {
        names_opening && below.len() > 2 && line.leading_colour().is_none()
    };
    is_title && is_first && !counts_on && !line.tokens.iter().any(Token::is_ending)
}

impl<'a> Draft<'a> {
    /// Keeps text that names a point as a comment, and says so.
    fn mention(&mut self, text: &'a str, point: &Token) {
        if self.sentences.len() < 100 {
            self.sentences.push(text);
            self.warnings.push(phrase!(
                "moves.in-text",
                "line {line}: {point} is read as part of a title or a comment, not as a move",
                line = point.line,
                point = quoted(point.text)
            ));
        }
    }

    /// Whether the line's number counts games: `1. h8 i9 j10` above `2. h8 h9 h10`.
    fn is_followed_by_index(&self, line: &Line) -> bool {
        self.moves > 2
            && self.numbers == 1
            && line.numbers().count() == 1
            && line.leading_number().is_some_and(|it| Some(it) == self.first_number.map(|n| n + 1))
    }

    /// Whether the line is more of this game, if numbers, colours or titles tell.
    fn is_continued_by(&self, line: &Line, follows_text: bool) -> Option<bool> {
        let repeats = line.points().any(|point| self.points.contains(&point));
        if line.starts_numbering() {
            // Some sites list the latest move first.
            Some(self.first_number > Some(1) && self.last_number == Some(2) && !repeats)
        } else if line.numbers().next().is_some() {
            Some(true)
        } else if self.has_ended || !line.label.is_empty() {
            Some(false)
        } else if let Some(side) = line.leading_colour() {
            let is_list =
                line.len() != 1 && line.tokens.iter().filter_map(Token::colour).count() == 1;
            let is_third_list = is_list && self.colours == [side, side.opponent()];
            Some(line.points().next() != self.first_point && !is_third_list)
        } else if follows_text {
            Some(false)
        } else if self.is_open || line.moves().next().is_none() {
            Some(true)
        } else {
            ((self.numbers > 1 || !self.colours.is_empty()) && !line.follows_blank && !repeats)
                .then_some(true)
        }
    }

    fn add(&mut self, line: &Line<'a>, with_numbers: bool) {
        let afterword = line.tokens.iter().find(|token| token.kind == Kind::Afterword);
        // Below other moves, `i8 j7 k6 is better` may or may not have been played.
        let doubt = afterword.filter(|_| self.moves > 0).copied();
        let doubt = doubt.or(line.tokens.iter().find(|it| it.kind == Kind::TooLong).copied());
        self.fault = self.fault.take().or(doubt.map(|token| token.unreadable()));
        if self.tokens.len() > limits::LINE {
            self.fault.get_or_insert_with(|| line.tokens[0].fault(long_game()));
            return;
        }
        if self.moves == 0 {
            self.first_number = self.first_number.or(line.leading_number());
        }
        if !line.label.is_empty() && self.moves == 0 {
            self.name = line.label;
        }
        if let (Some(words), Some(last)) = (afterword, line.moves().last()) {
            self.warnings.push(phrase!(
                "moves.afterword",
                "{last} is read as the last move of its line, and {comment} as a comment",
                last = quoted(last.text),
                comment = quoted(words.text)
            ));
        }
        if let Some(point) = &line.point_in_label {
            self.mention(line.text, point);
        }
        let is_kept = |token: &&Token| with_numbers || token.number().is_none();
        self.tokens.extend(line.tokens.iter().filter(is_kept));
        self.moves += line.len();
        self.points.extend(line.points());
        self.numbers += line.numbers().count();
        self.last_number = line.numbers().last().or(self.last_number);
        self.first_point = self.first_point.or(line.points().next());
        for side in line.tokens.iter().filter_map(Token::colour) {
            self.colours.retain(|&other| other != side);
            self.colours.push(side);
        }
        let is_sign = |it: &&Token| matches!(it.kind, Kind::Colon | Kind::Dash | Kind::Filler);
        let last = line.tokens.iter().rfind(|token| !is_sign(token));
        self.is_open = last.is_some_and(|it| it.number().is_some() || it.colour().is_some());
        self.has_ended |= line.tokens.iter().any(Token::is_ending);
    }
}
