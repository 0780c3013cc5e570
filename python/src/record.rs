//! `narabe.Record`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use narabe::Side;
use narabe_players::counted;
use narabe_records::picture::{self, Kind};
use narabe_records::{Format, write, write_atomically};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::errors::{RecordError, raise, wrong_type};
use crate::game::Game;
use crate::points::result_name;

/// A size that suits a notebook's cell.
const NOTEBOOK_PIXELS: u32 = 420;

/// One game of a file, with its variations, comments and marks. `Record(game)` is a game's own.
#[pyclass(module = "narabe", frozen)]
pub(crate) struct Record(pub(crate) narabe::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(game: &Game) -> Record {
        Record((&game.game).into())
    }

    /// The games in a file of any format. A broken one is an error, unless `skip_broken` is set.
    #[staticmethod]
    #[pyo3(signature = (path, *, skip_broken = false))]
    fn open(py: Python<'_>, path: PathBuf, skip_broken: bool) -> PyResult<Vec<Record>> {
        fs::metadata(&path).map_err(|why| os_error(&why, &path))?;
        records(py.detach(|| narabe::Record::open(&path)), Some(&path), skip_broken)
    }

    /// The games in a file's text or bytes, as `open` gives them.
    #[staticmethod]
    #[pyo3(signature = (contents, *, skip_broken = false))]
    fn read(
        py: Python<'_>,
        contents: &Bound<'_, PyAny>,
        skip_broken: bool,
    ) -> PyResult<Vec<Record>> {
        let bytes = match (contents.cast::<PyString>(), contents.cast::<PyBytes>()) {
            (Ok(text), _) => text.to_str()?.as_bytes(),
            (_, Ok(bytes)) => bytes.as_bytes(),
            _ => return Err(wrong_type("Record.read takes a file's text or bytes", contents)),
        };
        records(py.detach(|| narabe::Record::read(bytes)), None, skip_broken)
    }

    /// The game at the end of the main line.
    fn game(&self) -> PyResult<Game> {
        self.0.game().map(Game::from).map_err(raise::<RecordError>)
    }

    /// The game at the end of each variation, the main line first.
    fn lines(&self) -> PyResult<Vec<Game>> {
        self.0.lines().map(|line| line.map(Game::from).map_err(raise::<RecordError>)).collect()
    }

    /// The name of the player who had Black, if the record has it.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.player(Side::Black)
    }

    /// The name of the player who had White.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.player(Side::White)
    }

    /// "black", "white" or "draw" as recorded, which may be by resignation; or None.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.inner().result().map(|result| result_name(result.winner()))
    }

    /// A fact about the game by its SGF name, such as "DT" for the date.
    fn info(&self, name: &str) -> Option<&str> {
        self.0.info(name)
    }

    /// All of the record, as SGF.
    fn to_sgf(&self) -> String {
        self.0.to_sgf()
    }

    /// Writes a record or a picture, by the path's extension. Returns what that format dropped.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
        let refuse = |why: String| raise::<RecordError>(format!("{}: {why}", path.display()));
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let record = self.0.inner();
        let written = match (Format::of_extension(&extension), Kind::of_extension(&extension)) {
            (Some(format), _) => py.detach(|| write([record], format)),
            (_, Some(kind)) => {
                py.detach(|| picture::draw(record, record.end(), kind, &Default::default()))
            }
            _ => return Err(refuse("name a format by its extension, such as .sgf or .png".into())),
        };
        let written = written.map_err(|why| refuse(why.to_string()))?;
        write_atomically(&path, &written.bytes).map_err(|why| os_error(&why, &path))?;
        Ok(written.dropped.iter().map(ToString::to_string).collect())
    }

    fn __repr__(&self) -> String {
        let record = self.0.inner();
        let moves = record.moves_to(record.end()).len();
        format!("<Record: {}, {}>", record.variant(), counted(moves, "move"))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        svg(&self.0)
    }
}

type Games = Vec<Result<narabe::Record, narabe::Error>>;

fn records(
    games: Result<Games, narabe::Error>,
    path: Option<&Path>,
    skip_broken: bool,
) -> PyResult<Vec<Record>> {
    let games = games.map_err(raise::<RecordError>)?.into_iter();
    let kept = games.filter(|game| game.is_ok() || !skip_broken);
    let place = path.map_or_else(String::new, |path| format!("{}: ", path.display()));
    let refuse = |why| raise::<RecordError>(format!("{place}{why}"));
    kept.map(|game| game.map(Record).map_err(refuse)).collect()
}

/// The exception that Python's own `open` would raise, such as `FileNotFoundError`.
fn os_error(why: &io::Error, path: &Path) -> PyErr {
    io::Error::new(why.kind(), format!("{}: {why}", path.display())).into()
}

/// The main line as a numbered diagram.
pub(crate) fn svg(record: &narabe::Record) -> PyResult<String> {
    let mut options = picture::Options::default();
    options.pixels = NOTEBOOK_PIXELS;
    let drawn = picture::draw(record.inner(), record.inner().end(), Kind::Svg, &options);
    Ok(String::from_utf8_lossy(&drawn.map_err(raise::<RecordError>)?.bytes).into_owned())
}
