//! Cutting an SGF tree into tokens, before its encoding is known.

use narabe_rules::quoted;

use crate::limits;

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

    pub(super) fn end(self) -> usize {
        self.end as usize
    }

    pub(super) fn text(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start()..self.end()]
    }
}

/// What is wrong, and at which byte.
pub(super) struct Fault {
    pub(super) at: usize,
    pub(super) cause: String,
    pub(super) is_past_limit: bool,
}

impl Fault {
    pub(super) fn new(at: usize, cause: impl ToString) -> Fault {
        Fault { at, cause: cause.to_string(), is_past_limit: false }
    }

    pub(super) fn past_limit(at: usize, limit: usize, what: &str) -> Fault {
        Fault { is_past_limit: true, ..Fault::new(at, crate::error::past_limit(limit, what)) }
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

/// The tokens of the tree that opens at `start`, and how far they were looked for.
pub(super) fn tree(bytes: &[u8], start: usize, pairs: Pairs) -> (Result<Vec<Token>, Fault>, usize) {
    let mut at = start;
    let tokens = scan(bytes, &mut at, pairs);
    (tokens, at.min(bytes.len()))
}

fn scan(bytes: &[u8], at: &mut usize, pairs: Pairs) -> Result<Vec<Token>, Fault> {
    let (first, mut depth, mut nodes, mut tokens) = (*at, 0, 0, Vec::<Token>::new());
    loop {
        let start = *at;
        let Some(&byte) = bytes.get(start) else {
            let end = bytes.trim_ascii_end().len().max(first + 1) - 1;
            return Err(Fault::new(end, "the file ends inside a game: a ) is missing"));
        };
        *at += 1;
        let last = tokens.last().map(|token| token.kind);
        let kind = match byte {
            b'(' if depth > 0 && opens_game(&bytes[*at..]) => {
                return Err(Fault::new(start, "a game starts inside another: a ) is missing"));
            }
            b'(' => Kind::Open,
            b')' => Kind::Close,
            b';' => Kind::Node,
            b'[' if matches!(last, Some(Kind::Name | Kind::Value)) => {
                *at = value_end(bytes, *at, pairs) + 1;
                if *at > bytes.len() || runs_into_game(bytes, start, *at - 1) {
                    return Err(Fault::new(start, "a value is never closed: a ] is missing"));
                }
                Kind::Value
            }
            _ if byte.is_ascii_alphanumeric() => {
                *at += bytes[*at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                if !bytes[*at..].trim_ascii_start().starts_with(b"[") {
                    let name = quoted(&String::from_utf8_lossy(&bytes[start..*at]));
                    return Err(Fault::new(start, format!("{name} has no [value]")));
                }
                Kind::Name
            }
            _ if byte.is_ascii_whitespace() => continue,
            // Text pasted from a page brings no-break and ideographic spaces.
            _ => match bytes[start..bytes.len().min(start + 4)].utf8_chunks().next() {
                Some(chunk)
                    if let Some(c) = chunk.valid().chars().next().filter(|c| c.is_whitespace()) =>
                {
                    *at = start + c.len_utf8();
                    continue;
                }
                _ => {
                    let shown = byte.escape_ascii();
                    return Err(Fault::new(start, format!("\"{shown}\" is outside any [value]")));
                }
            },
        };
        let bracket = usize::from(kind == Kind::Value);
        tokens.push(Token { kind, start: (start + bracket) as u32, end: (*at - bracket) as u32 });
        match kind {
            Kind::Open => depth += 1,
            Kind::Close if depth == 1 => return Ok(tokens),
            Kind::Close => depth -= 1,
            Kind::Node => nodes += 1,
            _ => {}
        }
        if depth > limits::NESTING {
            return Err(Fault::past_limit(start, limits::NESTING, "nested variations"));
        } else if nodes > limits::NODES || tokens.len() > 6 * limits::NODES {
            return Err(Fault::past_limit(start, limits::NODES, "nodes in a game"));
        }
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
    Some(Fault::new(bytes.len() - rest.len(), "a node is outside the game: there is a ) too many"))
}

/// The fault of a game that starts at `at` without its `(`.
pub(super) fn unopened_game(bytes: &[u8], at: usize) -> Option<Fault> {
    let rest = bytes[at..].trim_ascii_start();
    opens_game(rest).then(|| Fault::new(bytes.len() - rest.len(), "a game starts without its ("))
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
