//! Compressed files and archives around records: gzip, LZ4, ZIP and tar.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::{DeflateDecoder, MultiGzDecoder};
use narabe_rules::{Phrase, phrase, quoted};
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use crate::formats::Sink;
use crate::read::dispatch;
use crate::{Format, ReadError, ReadOptions, decode_text, limits};

/// How many wrappers may lie one in another. A `.db` in a `.tar.gz` in a ZIP has four.
const DEEPEST: usize = 4;
/// What each file of an archive counts for besides its bytes, which bounds their number.
const MEMBER_COST: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wrapper {
    Gzip,
    Lz4,
    Zip,
    Tar,
}

impl Wrapper {
    pub(crate) fn of(head: &[u8]) -> Option<Wrapper> {
        match head {
            [0x1f, 0x8b, 8, ..] => Some(Wrapper::Gzip),
            [0x04, 0x22, 0x4d, 0x18, ..] if head.len() > 5 => Some(Wrapper::Lz4),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Wrapper::Zip),
            _ if head.get(257..262) == Some(b"ustar") && head[..100].contains(&0) => {
                Some(Wrapper::Tar)
            }
            _ => None,
        }
    }
}

/// What one file has left to unpack, and how deep inside it the reading is.
pub(crate) struct Unpacking {
    limit: usize,
    used: Cell<usize>,
    depth: Cell<usize>,
}

/// A decompressor that fails once its file has unpacked to more than the limit.
struct Metered<'a, R> {
    inner: R,
    unpacking: &'a Unpacking,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer).map_err(failure)?;
        self.unpacking.charge(length).map_err(io::Error::other)?;
        Ok(length)
    }
}

fn damaged(cause: impl ToString) -> ReadError {
    let words = cause.to_string().replace(char::is_control, " ");
    ReadError::new(phrase!("unpack.damaged", "the archive is damaged: {words}", words))
}

/// A decompressor's failure as the archive's, which [`ReadError::of_io`] gives back.
fn failure(error: io::Error) -> io::Error {
    let is_ours = error.get_ref().is_some_and(|inner| inner.is::<ReadError>());
    if is_ours { error } else { io::Error::other(damaged(error)) }
}

impl Unpacking {
    pub(crate) fn new(options: &ReadOptions) -> Unpacking {
        let limit = options.largest_unpacked.unwrap_or(limits::BYTES).min(limits::BYTES);
        Unpacking { limit, used: Cell::new(0), depth: Cell::new(0) }
    }

    fn charge(&self, bytes: usize) -> Result<(), ReadError> {
        self.used.set(self.used.get().saturating_add(bytes));
        if self.used.get() > self.limit {
            return Err(ReadError::new(phrase!(
                "unpack.too-large",
                "past the limit of {most} MB that a file may unpack to",
                most = self.limit >> 20
            )));
        }
        Ok(())
    }

    fn metered<R: Read>(&self, inner: R) -> Metered<'_, R> {
        Metered { inner, unpacking: self }
    }

    /// Reads what is inside a wrapper, and gives the format of its first record.
    pub(crate) fn read(
        &self,
        wrapper: Wrapper,
        input: &mut dyn Read,
        options: &ReadOptions,
        sink: &mut Sink,
    ) -> Result<Format, ReadError> {
        if self.depth.get() == DEEPEST {
            return Err(ReadError::new(phrase!(
                "unpack.too-deep",
                "past the limit of {most} archives one inside another",
                most = DEEPEST
            )));
        }
        self.depth.set(self.depth.get() + 1);
        let mut members = Members { unpacking: self, options, sink, format: None };
        let format = match wrapper {
            Wrapper::Gzip => members.only(MultiGzDecoder::new(input)),
            Wrapper::Lz4 => members.only(lz4_flex::frame::FrameDecoder::new(input)),
            Wrapper::Zip => members.zip(input).and_then(|()| members.first_format()),
            Wrapper::Tar => members.tar(input).and_then(|()| members.first_format()),
        };
        self.depth.set(self.depth.get() - 1);
        // A reader reports a failed read in its own terms.
        self.charge(0).and(format)
    }
}

/// The files of one wrapper.
struct Members<'a, 'b> {
    unpacking: &'a Unpacking,
    options: &'a ReadOptions,
    sink: &'a mut Sink<'b>,
    format: Option<Format>,
}

impl Members<'_, '_> {
    fn only(&mut self, decoder: impl Read) -> Result<Format, ReadError> {
        dispatch(&mut self.unpacking.metered(decoder), self.options, self.sink, self.unpacking)
    }

    fn first_format(&self) -> Result<Format, ReadError> {
        self.format.ok_or_else(|| {
            ReadError::new(phrase!("unpack.no-record", "the archive holds no game record"))
        })
    }

    fn tar(&mut self, input: &mut dyn Read) -> Result<(), ReadError> {
        for entry in tar::Archive::new(input).entries().map_err(damaged)? {
            let entry = entry.map_err(|error| ReadError::of_io(failure(error)))?;
            if entry.header().entry_type().is_file() {
                let name = decode_text(&entry.path_bytes());
                let length = entry.size();
                self.member(&name, Ok(Box::new(Whole(entry.take(length)))))?;
            }
        }
        Ok(())
    }

    fn zip(&mut self, input: &mut dyn Read) -> Result<(), ReadError> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes).map_err(ReadError::of_io)?;
        let archive = ZipArchive::from_slice(&bytes[..]).map_err(damaged)?;
        // The sizes that the directory states refuse most bombs before anything is unpacked.
        let sizes = archive.entries().map_while(Result::ok).map(|it| it.uncompressed_size_hint());
        let stated = usize::try_from(sizes.fold(0, u64::saturating_add)).unwrap_or(usize::MAX);
        if stated > self.unpacking.limit {
            return self.unpacking.charge(stated);
        }
        for header in archive.entries() {
            let header = header.map_err(damaged)?;
            if !header.is_dir() {
                let content = zip_member(&archive, &header);
                let metered =
                    content.map(|it| Box::new(self.unpacking.metered(it)) as Box<dyn Read>);
                self.member(&decode_text(header.file_path().as_bytes()), metered)?;
            }
        }
        Ok(())
    }

    /// Reads one file. One that holds no game is passed over, unless its name promises a record.
    fn member(
        &mut self,
        name: &str,
        content: Result<Box<dyn Read + '_>, ReadError>,
    ) -> Result<(), ReadError> {
        self.unpacking.charge(MEMBER_COST)?;
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        if file_name.starts_with('.') {
            return Ok(());
        }
        let own = ReadOptions::for_path(Path::new(file_name));
        let options = ReadOptions { format: own.format, name: own.name, ..self.options.clone() };
        let within = |error: ReadError| ReadError::new(within(name, &error));
        let mut has_game = false;
        let mut stopped = Ok(());
        let mut pass_on = |game: Result<_, ReadError>| {
            has_game = true;
            stopped = (self.sink)(game.map_err(within));
            stopped.clone()
        };
        let read =
            content.and_then(|mut it| dispatch(&mut it, &options, &mut pass_on, self.unpacking));
        self.unpacking.charge(0).and(stopped)?;
        if !has_game && options.is_other_file(read.as_ref().err()) {
            return Ok(());
        }
        self.format = self.format.or(read.as_ref().ok().copied()).or(own.format);
        read.map(drop).or_else(|error| {
            self.format.get_or_insert(Format::Moves);
            (self.sink)(Err(within(error)))
        })
    }
}

fn within(name: &str, cause: &ReadError) -> Phrase {
    phrase!("unpack.within", "in {name}: {cause}", name = quoted(name), cause)
}

fn zip_member<'a>(
    archive: &'a ZipSliceArchive<&[u8]>,
    header: &ZipFileHeaderRecord,
) -> Result<Box<dyn Read + 'a>, ReadError> {
    let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
    match header.compression_method() {
        _ if header.flags().is_encrypted() => {
            Err(ReadError::new(phrase!("unpack.encrypted", "it has a password: unpack it first")))
        }
        CompressionMethod::STORE => Ok(Box::new(entry.verifying_reader(entry.data()))),
        CompressionMethod::DEFLATE => {
            Ok(Box::new(entry.verifying_reader(DeflateDecoder::new(entry.data()))))
        }
        other => Err(ReadError::new(phrase!(
            "unpack.method",
            "it is packed by {method}, and narabe reads only deflate: unpack it first",
            method = other.to_string()
        ))),
    }
}

/// A file of a tar archive, which must not end before its stated length.
struct Whole<R>(io::Take<R>);

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                Err(failure(io::ErrorKind::UnexpectedEof.into()))
            }
            length => Ok(length),
        }
    }
}
