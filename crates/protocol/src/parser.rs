//! Lines of text into commands.

use std::num::IntErrorKind;

use narabe_rules::{Size, quoted};

use crate::command::{
    Coordinates, Extension, Goal, ManagerCommand, Owner, ProtocolError, SoosorvStep, Swap2Step,
};

/// No list is longer than the largest board has points.
const MAX_LIST_LINES: usize = Size::LONGEST * Size::LONGEST;

/// Gathers lines into commands.
#[derive(Default)]
pub(crate) struct Parser {
    /// The command whose list is being read, up to `DONE`.
    open: Option<ManagerCommand>,
    listed: usize,
    path_follows: bool,
}

impl Parser {
    /// Reads a line, and hands over the commands that it completes.
    pub(crate) fn read(&mut self, line: &str, deliver: &mut impl FnMut(ManagerCommand)) {
        // A byte order mark comes first when the input is a file saved on Windows.
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() {
            return;
        }
        let (word, rest) = first_word(line);
        let (command, has_list) = parse(word, rest);
        if std::mem::take(&mut self.path_follows) && matches!(command, ManagerCommand::Unknown(_)) {
            return;
        }
        match (self.open.take(), &command) {
            (None, _) | (_, ManagerCommand::End) => {}
            (Some(open), ManagerCommand::Unknown(_)) if word.eq_ignore_ascii_case("done") => {
                return deliver(open);
            }
            (Some(mut open), ManagerCommand::Unknown(_)) => {
                self.listed += 1;
                if let Err(ProtocolError(cause)) = add_line(&mut open, line, self.listed) {
                    open = ManagerCommand::Malformed(ProtocolError(format!(
                        "line {}: {cause}",
                        self.listed
                    )));
                }
                self.open = Some(open);
                return;
            }
            (open, ManagerCommand::Info { .. } | ManagerCommand::Stop) => self.open = open,
            (Some(_), _) => {
                let cause = format!("{} came before the DONE of a list", quoted(word));
                deliver(ManagerCommand::Malformed(ProtocolError(cause)));
            }
        }
        self.path_follows =
            command == ManagerCommand::Yixin(Extension::HashFile) && rest.is_empty();
        if has_list {
            self.open = Some(command);
            self.listed = 0;
        } else {
            deliver(command);
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// The command that a line begins, and whether a list follows.
fn parse(word: &str, rest: &str) -> (ManagerCommand, bool) {
    let name = word.to_ascii_lowercase();
    let parsed = match with_list(&name, rest) {
        Some(command) => (command, true),
        None => {
            (on_one_line(&name, rest).unwrap_or(Ok(ManagerCommand::Unknown(quoted(word)))), false)
        }
    };
    let malformed =
        |ProtocolError(cause)| ManagerCommand::Malformed(ProtocolError(format!("{name}: {cause}")));
    (parsed.0.unwrap_or_else(malformed), parsed.1)
}

fn with_list(name: &str, rest: &str) -> Option<Result<ManagerCommand, ProtocolError>> {
    let soosorv = |step| ManagerCommand::Yixin(Extension::Soosorv(step, Vec::new()));
    Some(match name {
        "board" => Ok(ManagerCommand::Board(Vec::new())),
        "swap2board" => Ok(ManagerCommand::Swap2Board(Vec::new())),
        "yxboard" => Ok(ManagerCommand::Yixin(Extension::Board(Vec::new()))),
        "yxblock" => Ok(ManagerCommand::Yixin(Extension::Block(Vec::new()))),
        "yxblockundo" => Ok(ManagerCommand::Yixin(Extension::Unblock(Vec::new()))),
        "yxsoosorvstep2" => Ok(soosorv(SoosorvStep::FirstSwap)),
        "yxsoosorvstep3" => Ok(soosorv(SoosorvStep::Fourth)),
        "yxsoosorvstep4" => count(rest).map(SoosorvStep::SecondSwap).map(soosorv),
        "yxsoosorvstep5" => count(rest).map(SoosorvStep::Offer).map(soosorv),
        "yxsoosorvstep6" => Ok(soosorv(SoosorvStep::Keep)),
        _ => return None,
    })
}

fn on_one_line(name: &str, rest: &str) -> Option<Result<ManagerCommand, ProtocolError>> {
    Some(match name {
        "start" => start(rest).map(ManagerCommand::Start),
        "rectstart" => pair(rest, "a width and a height, such as 20,15").map(ManagerCommand::Start),
        "restart" => Ok(ManagerCommand::Restart),
        "begin" => Ok(ManagerCommand::Begin),
        "turn" => point(rest).map(ManagerCommand::Turn),
        "play" => point(rest).map(ManagerCommand::Play),
        "takeback" => point(rest).map(ManagerCommand::TakeBack),
        "info" => {
            let (key, value) = first_word(rest);
            Ok(ManagerCommand::Info { key: key.to_ascii_lowercase(), value: value.into() })
        }
        "about" => Ok(ManagerCommand::About),
        "stop" | "yxstop" => Ok(ManagerCommand::Stop),
        "end" => Ok(ManagerCommand::End),
        _ => extension(name, rest)?.map(ManagerCommand::Yixin),
    })
}

fn extension(name: &str, rest: &str) -> Option<Result<Extension, ProtocolError>> {
    Some(match name {
        "yxnbest" => count(rest).map(Goal::Best).map(Extension::Search),
        "yxsearchdefend" => Ok(Extension::Search(Goal::Best(MAX_LIST_LINES))),
        "yxbalanceone" => bias(rest).map(Goal::BalanceOne).map(Extension::Search),
        "yxbalancetwo" => bias(rest).map(Goal::BalanceTwo).map(Extension::Search),
        "yxshowinfo" => Ok(Extension::ShowInfo),
        "yxshowforbid" => Ok(Extension::ShowForbidden),
        "yxshowhashusage" => Ok(Extension::ShowHashUsage),
        "yxhashclear" => Ok(Extension::ClearHash),
        "yxhashdump" | "yxhashload" => Ok(Extension::HashFile),
        "yxblockreset" => Ok(Extension::UnblockAll),
        "yxswap2step1" => Ok(Extension::Swap2(Swap2Step::Lay)),
        "yxswap2step2" => Ok(Extension::Swap2(Swap2Step::FirstChoice)),
        "yxswap2step3" => Ok(Extension::Swap2(Swap2Step::SecondChoice)),
        "yxsoosorvstep1" => Ok(Extension::Soosorv(SoosorvStep::Lay, Vec::new())),
        _ => return None,
    })
}

/// Adds the line of this number to the list of `open`.
fn add_line(open: &mut ManagerCommand, line: &str, number: usize) -> Result<(), ProtocolError> {
    match open {
        ManagerCommand::Malformed(_) => {}
        _ if number > MAX_LIST_LINES => {
            return Err(ProtocolError("no board has so many points".into()));
        }
        ManagerCommand::Board(stones) | ManagerCommand::Yixin(Extension::Board(stones)) => {
            stones.push(stone(line)?);
        }
        ManagerCommand::Swap2Board(points)
        | ManagerCommand::Yixin(
            Extension::Block(points) | Extension::Unblock(points) | Extension::Soosorv(_, points),
        ) => points.push(point(line)?),
        _ => {}
    }
    Ok(())
}

/// A whole number. One that is too long for 64 bits counts as the largest or the smallest.
pub(crate) fn integer(text: &str) -> Option<i64> {
    match text.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Exactly `N` numbers from 0 up, with commas or spaces between them.
fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let words: Vec<&str> = if text.contains(',') {
        text.split(',').map(str::trim).collect()
    } else {
        text.split_whitespace().collect()
    };
    let numbers: Option<Vec<usize>> = words.iter().map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

fn expected(wanted: &str, text: &str) -> ProtocolError {
    ProtocolError(format!("expected {wanted}, not {}", quoted(text)))
}

fn pair(text: &str, wanted: &str) -> Result<Coordinates, ProtocolError> {
    numbers(text).map(|[x, y]| Coordinates(x, y)).ok_or_else(|| expected(wanted, text))
}

fn point(text: &str) -> Result<Coordinates, ProtocolError> {
    pair(text, "a point, such as 7,7")
}

fn start(text: &str) -> Result<Coordinates, ProtocolError> {
    match (numbers(text), numbers(text)) {
        (Some([side]), _) => Ok(Coordinates(side, side)),
        (_, Some([width, height])) if text.contains(',') => Ok(Coordinates(width, height)),
        // This is the old Yixin-Board, whose points give the row first.
        (_, Some([width, height])) => Ok(Coordinates(height, width)),
        _ => Err(expected("a board size, such as 15", text)),
    }
}

fn stone(text: &str) -> Result<(Coordinates, Owner), ProtocolError> {
    match numbers(text) {
        Some([x, y, 1]) => Ok((Coordinates(x, y), Owner::Engine)),
        Some([x, y, 2]) => Ok((Coordinates(x, y), Owner::Opponent)),
        Some([_, _, 3]) => Err(ProtocolError("dead points belong to the continuous game".into())),
        _ => Err(expected("a stone, such as 7,7,1 or 7,7,2", text)),
    }
}

fn count(text: &str) -> Result<usize, ProtocolError> {
    match integer(text) {
        Some(count @ 1..) => Ok(count.min(MAX_LIST_LINES as i64) as usize),
        _ => Err(expected("a number from 1 up", text)),
    }
}

fn bias(text: &str) -> Result<i32, ProtocolError> {
    let bias = if text.is_empty() { Some(0) } else { integer(text) };
    bias.map(|bias| bias.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        .ok_or_else(|| expected("a score", text))
}
