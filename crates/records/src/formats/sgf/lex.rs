//! Cutting an SGF tree into tokens, before its encoding is known.

use narabe_rules::{Phrase, Phrased, phrase, quoted};

use crate::limits;
use crate::memory::OutOfMemory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    Close,
    Node,
    Name,
    Value,
}

/// A piece of the file. A value's has no brackets, and still has its escapes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    pub(super) fn text(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start()..self.end as usize]
    }
}

/// What is wrong, and at which byte.
pub(super) struct Fault {
    pub(super) at: usize,
    pub(super) cause: Box<Phrase>,
    /// Whether it ends the reading of the file, and not only of its game.
    pub(super) is_fatal: bool,
}

impl Fault {
    pub(super) fn new(at: usize, cause: impl Phrased) -> Fault {
        Fault { at, cause: Box::new(cause.phrase()), is_fatal: false }
    }

    pub(super) fn fatal(at: usize, cause: impl Phrased) -> Fault {
        Fault { is_fatal: true, ..Fault::new(at, cause) }
    }

    pub(super) fn out_of_memory(at: usize) -> impl Fn(OutOfMemory) -> Fault {
        move |cause| Fault::fatal(at, cause)
    }
}

/// Which bytes start a character of two bytes.
#[derive(Clone, Copy)]
pub(super) enum Pairs {
    None,
    Gbk,
    ShiftJis,
}

impl Pairs {
    fn starts(self, byte: u8) -> bool {
        match self {
            Pairs::None => false,
            Pairs::Gbk => matches!(byte, 0x81..=0xfe),
            Pairs::ShiftJis => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
        }
    }
}

/// A tree whose syntax is sound. Its tokens are not kept: each pass over them lexes again.
pub(super) struct Tree<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) token_count: usize,
    pairs: Pairs,
}

impl<'a> Tree<'a> {
    /// The tree that opens at `start`, and how far it was looked for.
    pub(super) fn at(
        bytes: &'a [u8],
        start: usize,
        pairs: Pairs,
    ) -> (Result<Tree<'a>, Fault>, usize) {
        let mut lexer = Lexer { bytes, at: start, pairs, depth: 0, last: None };
        let count = lexer.try_fold(0, |count, token| token.map(|_| count + 1));
        let end = lexer.at.min(bytes.len());
        (count.map(|token_count| Tree { bytes, start, end, token_count, pairs }), end)
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = Token> + use<'a> {
        let Tree { bytes, start, pairs, .. } = *self;
        Lexer { bytes, at: start, pairs, depth: 0, last: None }.map_while(Result::ok)
    }
}

struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    pairs: Pairs,
    depth: usize,
    last: Option<Kind>,
}

impl Iterator for Lexer<'_> {
    type Item = Result<Token, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.depth > 0 || self.last.is_none()).then(|| self.token())
    }
}

impl Lexer<'_> {
    fn token(&mut self) -> Result<Token, Fault> {
        self.skip_spaces();
        let Lexer { bytes, at: start, .. } = *self;
        let Some(&byte) = bytes.get(start) else {
            let cause = phrase!("sgf.open-game", "the file ends inside a game: a ) is missing");
            return Err(Fault::new(bytes.trim_ascii_end().len().saturating_sub(1), cause));
        };
        self.at += 1;
        let kind = match byte {
            b'(' => self.open(start)?,
            b')' => {
                self.depth -= 1;
                Kind::Close
            }
            b';' => Kind::Node,
            b'[' if matches!(self.last, Some(Kind::Name | Kind::Value)) => self.value(start)?,
            _ if byte.is_ascii_alphanumeric() => self.name(start)?,
            _ => {
                let text = format!("\"{}\"", byte.escape_ascii());
                let cause = phrase!("sgf.stray-text", "{text} is outside any [value]", text);
                return Err(Fault::new(start, cause));
            }
        };
        self.last = Some(kind);
        let bracket = usize::from(kind == Kind::Value);
        Ok(Token { kind, start: (start + bracket) as u32, end: (self.at - bracket) as u32 })
    }

    /// Text pasted from a page brings no-break and ideographic spaces too.
    fn skip_spaces(&mut self) {
        while let Some(byte) = self.bytes.get(self.at).filter(|byte| !byte.is_ascii_graphic()) {
            let head = &self.bytes[self.at..self.bytes.len().min(self.at + 4)];
            let first = || head.utf8_chunks().next()?.valid().chars().next();
            let c = if byte.is_ascii() { Some(char::from(*byte)) } else { first() };
            let Some(space) = c.filter(|c| c.is_whitespace()) else { return };
            self.at += space.len_utf8();
        }
    }

    fn open(&mut self, start: usize) -> Result<Kind, Fault> {
        if self.depth > 0 && opens_game(&self.bytes[self.at..]) {
            let cause = phrase!("sgf.nested-game", "a game starts inside another: a ) is missing");
            return Err(Fault::new(start, cause));
        } else if self.depth == limits::NESTING {
            let most = limits::NESTING;
            let cause = phrase!("sgf.too-deep", "past the limit of {most} nested variations", most);
            return Err(Fault::fatal(start, cause));
        }
        self.depth += 1;
        Ok(Kind::Open)
    }

    fn value(&mut self, start: usize) -> Result<Kind, Fault> {
        self.at = value_end(self.bytes, self.at, self.pairs) + 1;
        if self.at > self.bytes.len() || runs_into_game(self.bytes, start, self.at - 1) {
            let cause = phrase!("sgf.open-value", "a value is never closed: a ] is missing");
            return Err(Fault::new(start, cause));
        }
        Ok(Kind::Value)
    }

    fn name(&mut self, start: usize) -> Result<Kind, Fault> {
        let bytes = self.bytes;
        self.at += bytes[self.at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if !bytes[self.at..].trim_ascii_start().starts_with(b"[") {
            let name = quoted(&String::from_utf8_lossy(&bytes[start..self.at]));
            return Err(Fault::new(start, phrase!("sgf.no-value", "{name} has no [value]", name)));
        }
        Ok(Kind::Name)
    }
}

/// Where the `]` is that closes a value, or the end of the file.
fn value_end(bytes: &[u8], mut at: usize, pairs: Pairs) -> usize {
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b']' => return at,
            b'\\' if bytes.get(at + 1).is_some_and(|&next| pairs.starts(next)) => at += 1,
            _ if byte == b'\\' || pairs.starts(byte) => at += 2,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// Whether the `]` at `end` closes the next game's first value, and not the one at `start`.
fn runs_into_game(bytes: &[u8], start: usize, end: usize) -> bool {
    let last = bytes[start..end].iter().rposition(|byte| b"(]".contains(byte));
    last.map(|at| start + at).is_some_and(|at| {
        bytes[at] == b'('
            && bytes[at + 1..end].trim_ascii_start().starts_with(b";")
            && opens_game(&bytes[at + 1..])
    })
}

/// The name of the property that `bytes` start with, and what follows its `[`.
fn property(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let bytes = bytes.trim_ascii_start();
    let length = bytes.iter().take(20).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let rest = bytes[length..].trim_ascii_start().strip_prefix(b"[")?;
    (length > 0).then_some((&bytes[..length], rest))
}

/// Whether a `(` before these bytes opens a tree, and is not a title's.
pub(super) fn opens_tree(rest: &[u8]) -> bool {
    match rest.trim_ascii_start() {
        [b';', ..] => true,
        _ => opens_game(rest),
    }
}

/// Whether a `(` before these bytes opens a whole game: its first node says what only a root says.
fn opens_game(rest: &[u8]) -> bool {
    let rest = rest.trim_ascii_start();
    let mut rest = rest.strip_prefix(b";").unwrap_or(rest);
    for _ in 0..8 {
        let Some((name, value)) = property(rest) else { break };
        if [b"GM", b"FF", b"SZ"].iter().any(|root| name.eq_ignore_ascii_case(*root)) {
            return true;
        }
        let head = &value[..value.len().min(100)];
        let end = value_end(head, 0, Pairs::None);
        if end == head.len() {
            break;
        }
        rest = &value[end + 1..];
    }
    false
}

/// The fault of a tree that a `)` too many has closed, so that its nodes go on at `at`.
pub(super) fn stray_node(bytes: &[u8], at: usize) -> Option<Fault> {
    let rest = bytes[at..].trim_ascii_start();
    property(rest.strip_prefix(b";").filter(|_| !opens_game(rest))?)?;
    let cause = phrase!("sgf.stray-node", "a node is outside the game: there is a ) too many");
    Some(Fault::new(bytes.len() - rest.len(), cause))
}

/// The fault of a game that starts at `at` without its `(`.
pub(super) fn unopened_game(bytes: &[u8], at: usize) -> Option<Fault> {
    let rest = bytes[at..].trim_ascii_start();
    let cause = || phrase!("sgf.unopened-game", "a game starts without its (");
    opens_game(rest).then(|| Fault::new(bytes.len() - rest.len(), cause()))
}

/// Where to read on after a broken tree: where its brackets close, or where another game opens.
pub(super) fn past_broken_tree(bytes: &[u8], from: usize, mut depth: usize) -> usize {
    let mut in_value = false;
    for at in from..bytes.len() {
        match bytes[at] {
            b'(' if opens_game(&bytes[at + 1..]) => return at,
            b'[' => in_value = true,
            b']' if bytes[at - 1] != b'\\' => in_value = false,
            b'(' if !in_value => depth += 1,
            b')' if !in_value && depth == 1 => return at + 1,
            b')' if !in_value => depth -= 1,
            _ => {}
        }
    }
    bytes.len()
}
