//! The one way in: bytes of any format become records.

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::path::Path;

use narabe_rules::{Rule, Size, Variant, phrase};

use crate::formats::{
    Format, Sink, bdt, contest, db, moves, piskvork, playok, pos, puzzle_set, renlib, sav, sgf,
    sniff, xml,
};
use crate::memory::ensure_room;
use crate::text::narrowed;
use crate::unpack::{Unpacking, Wrapper};
use crate::{ReadError, Record, decode_text, limits};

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
    /// The guess at the rule, where the file names none. Without it that is freestyle.
    pub likely_rule: Option<Rule>,
    /// The board, where the file states none.
    pub size: Option<Size>,
    /// How many in a row win, whatever the file says.
    pub connect: Option<usize>,
    /// How many bytes an archive may unpack to, if fewer than a file may have.
    pub largest_unpacked: Option<usize>,
    /// Whether an SGF tree is taken even if its main line fits no board.
    pub(crate) is_verbatim: bool,
}

impl ReadOptions {
    /// What a file's name tells.
    pub fn for_path(path: &Path) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.name_file(path);
        options
    }

    /// Takes what a file's name tells, in place of any other file's.
    pub fn name_file(&mut self, path: &Path) {
        self.name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        self.format = Format::of_path(path);
    }

    /// Whether a file of this name that gave no game is simply no record, and no broken one.
    /// Notes and other programs' data share some extensions with records.
    pub fn is_other_file(&self, error: Option<&ReadError>) -> bool {
        matches!(self.format, None | Some(Format::Moves | Format::Db | Format::PuzzleSet))
            && error.is_none_or(|error| error.place().is_some())
    }

    /// For what [`Record::to_verbatim_sgf`] wrote.
    pub fn verbatim() -> ReadOptions {
        ReadOptions { format: Some(Format::Sgf), is_verbatim: true, ..ReadOptions::default() }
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
        let variant =
            Variant::new(rule.or(self.likely_rule).unwrap_or(Rule::Freestyle), size, connect)?;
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
        let none = || Err(ReadError::new(phrase!("read.no-game", "there is no game")));
        self.games.into_iter().next().unwrap_or_else(none)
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
    let mut input = input.take(limits::BYTES as u64 + 1);
    let mut sink = |game| {
        count += 1;
        if count > limits::GAMES {
            let most = limits::GAMES;
            let cause = phrase!("limit.games", "past the limit of {most} games in a file", most);
            return Err(ReadError::new(cause));
        }
        each(game);
        Ok(())
    };
    let format = dispatch(&mut input, options, &mut sink, &Unpacking::new(options));
    check_length(limits::BYTES as u64 + 1 - input.limit())?;
    let format = format?;
    if count == 0 {
        let cause =
            phrase!("read.holds-no-game", "this looks like {format}, but holds no game", format);
        return Err(ReadError::on_line(1, cause));
    }
    Ok(format)
}

/// Refuses a file of this many bytes if it is too large, which spares reading it to find out.
pub fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > limits::BYTES as u64 {
        let most = limits::BYTES >> 20;
        return Err(ReadError::new(phrase!(
            "limit.bytes",
            "past the limit of {most} MB in a file",
            most
        )));
    }
    Ok(())
}

/// Reads one file, which may lie in an archive or be one.
pub(crate) fn dispatch(
    input: &mut dyn Read,
    options: &ReadOptions,
    sink: &mut Sink,
    unpacking: &Unpacking,
) -> Result<Format, ReadError> {
    let mut bytes = Vec::new();
    input.take(sniff::HEAD as u64).read_to_end(&mut bytes).map_err(ReadError::of_io)?;
    if let Some(wrapper) = Wrapper::of(&bytes) {
        return unpacking.read(wrapper, &mut bytes.chain(input), options, sink);
    }
    let format = sniff::format(&bytes, options.format)?;
    let is_narrow = matches!(narrowed(&bytes), Cow::Borrowed(_));
    if format == Format::Xml && is_narrow {
        xml::read(&bytes, &mut BufReader::new(bytes.chain(input)), options, sink)?;
        return Ok(format);
    }
    input.read_to_end(&mut bytes).map_err(ReadError::of_io)?;
    check_length(bytes.len() as u64)?;
    if !matches!(format, Format::Sgf | Format::Lib | Format::Db) {
        // Decoding makes up to three bytes of one, and then a copy.
        let copies = if bytes.is_ascii() { 2 } else { 6 };
        ensure_room(copies * bytes.len()).map_err(ReadError::new)?;
    } else if format == Format::Sgf && !is_narrow {
        ensure_room(2 * bytes.len()).map_err(ReadError::new)?;
    }
    let text = || decode_text(&bytes);
    match format {
        Format::Sgf => sgf::read(&narrowed(&bytes), options, sink),
        Format::Psq => piskvork::read_psq(&text(), options, sink),
        Format::Rec => sink(piskvork::read_rec(&text(), options)),
        Format::Lib => sink(renlib::read(&bytes, options)),
        Format::Pos => sink(pos::read(&bytes, options)),
        Format::Sav => sink(sav::read(&text(), options)),
        Format::Moves | Format::Link => moves::read(&text(), options, sink),
        Format::PlayOk => playok::read(&text(), options, sink),
        Format::PuzzleSet => puzzle_set::read(&text(), options, sink),
        Format::Contest => contest::read(&text(), options, sink),
        Format::Bdt => bdt::read(&text(), options, sink),
        Format::Db => db::read(bytes, options, sink),
        Format::Xml => {
            let bytes = narrowed(&bytes);
            xml::read(&bytes, &mut &bytes[..], options, sink)
        }
    }?;
    Ok(format)
}
