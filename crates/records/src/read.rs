//! The one way in: bytes of any format become records.

use std::borrow::Cow;
use std::io::{BufReader, Read, Take};
use std::path::Path;

use narabe_rules::{Rule, Size, Variant};

use crate::error::past_limit;
use crate::formats::{Format, Sink, moves, piskvork, playok, pos, renlib, sav, sgf, sniff, xml};
use crate::text::narrowed;
use crate::{ReadError, Record, decode_text, limits};

/// How many bytes the format is told from.
const HEAD: u64 = 1 << 18;

/// What the caller knows about a file. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format that the file's name suggests. The content has the first word.
    pub format: Option<Format>,
    /// The file's name, without its folder.
    pub name: Option<String>,
    /// The rule, whatever the file says.
    pub rule: Option<Rule>,
    /// The board, where the file states none.
    pub size: Option<Size>,
    /// How many in a row win, whatever the file says.
    pub connect: Option<usize>,
}

impl ReadOptions {
    /// What a file's name tells.
    pub fn for_path(path: &Path) -> ReadOptions {
        let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        ReadOptions { format: Format::of_path(path), name, ..ReadOptions::default() }
    }

    /// The empty record for a game of which a file says this much.
    pub(crate) fn start(
        &self,
        size: Size,
        rule: Option<Rule>,
        connect: Option<usize>,
    ) -> Result<Record, narabe_rules::VariantError> {
        let rule = self.rule.or(rule);
        let connect = self.connect.or(connect).unwrap_or(usual_connect(size));
        let variant = Variant::new(rule.unwrap_or(Rule::Freestyle), size, connect)?;
        Ok(if rule.is_some() { Record::new(variant) } else { Record::guessing(variant) })
    }
}

/// Five in a row, or as many as a small board holds.
pub(crate) fn usual_connect(size: Size) -> usize {
    size.width().max(size.height()).min(5)
}

/// The games of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// What the file turned out to be.
    pub format: Format,
    /// At least one game, in the file's order. A broken one keeps its place.
    pub games: Vec<Result<Record, ReadError>>,
}

impl Collection {
    /// The first game.
    pub fn into_first(self) -> Result<Record, ReadError> {
        self.games.into_iter().next().unwrap_or_else(|| Err(ReadError::new("there is no game")))
    }
}

/// Reads a file of any format, which is told from its content and then from the options.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Collection, ReadError> {
    check_length(bytes.len() as u64)?;
    let mut games = Vec::new();
    let format = read_each(bytes, options, |mut game| {
        game.iter_mut().for_each(Record::shrink);
        games.push(game);
    })?;
    Ok(Collection { format, games })
}

/// Reads a file of any format, and hands over each game, sound or broken, as it is read.
///
/// XML is read as a stream, so that a database takes no more memory than one of its games.
pub fn read_each(
    input: impl Read,
    options: &ReadOptions,
    mut each: impl FnMut(Result<Record, ReadError>),
) -> Result<Format, ReadError> {
    let mut count = 0;
    let format = dispatch(&mut input.take(limits::BYTES as u64 + 1), options, &mut |game| {
        count += 1;
        if count > limits::GAMES {
            return Err(ReadError::new(past_limit(limits::GAMES, "games in a file")));
        }
        each(game);
        Ok(())
    })?;
    if count == 0 {
        return Err(ReadError::on_line(1, format!("this looks like {format}, but holds no game")));
    }
    Ok(format)
}

/// Refuses a file of this many bytes if it is too large, which spares reading it to find out.
pub fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > limits::BYTES as u64 {
        return Err(ReadError::new(past_limit(limits::BYTES >> 20, "MB in a file")));
    }
    Ok(())
}

fn dispatch(
    input: &mut Take<impl Read>,
    options: &ReadOptions,
    sink: &mut Sink,
) -> Result<Format, ReadError> {
    let check = |input: &Take<_>| check_length(limits::BYTES as u64 + 1 - input.limit());
    let mut bytes = Vec::new();
    input.take(HEAD).read_to_end(&mut bytes).map_err(ReadError::new)?;
    let format = sniff::format(&bytes, options.format)?;
    if format == Format::Xml && matches!(narrowed(&bytes), Cow::Borrowed(_)) {
        xml::read(&bytes, &mut BufReader::new(bytes.chain(&mut *input)), options, sink)?;
        return check(input).map(|()| format);
    }
    input.read_to_end(&mut bytes).map_err(ReadError::new)?;
    check(input)?;
    match format {
        Format::Sgf => sgf::read(&narrowed(&bytes), options, sink),
        Format::Psq => piskvork::read_psq(&decode_text(&bytes), options, sink),
        Format::Rec => sink(piskvork::read_rec(&decode_text(&bytes), options)),
        Format::Lib => sink(renlib::read(&bytes, options)),
        Format::Pos => sink(pos::read(&bytes, options)),
        Format::Sav => sink(sav::read(&decode_text(&bytes), options)),
        Format::Moves => moves::read(&decode_text(&bytes), options, sink),
        Format::PlayOk => playok::read(&decode_text(&bytes), options, sink),
        Format::Xml => {
            let bytes = narrowed(&bytes);
            xml::read(&bytes, &mut &bytes[..], options, sink)
        }
    }?;
    Ok(format)
}
