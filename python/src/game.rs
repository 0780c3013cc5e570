//! `narabe.Game`.

use std::sync::OnceLock;

use narabe::{Move, MoveError, Side, Size, Variant};
use narabe_records::read_moves;
use narabe_rules::{Position, parse_moves, parse_points, quoted, spaced};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::errors::{GameOver, IllegalMove, NotationError, SetupError, raise};
use crate::points::{self, EmptyPoints, joined, name, read_move, read_point, side_name};
use crate::record::svg;

/// A refereed game: tictactoe, gomoku, standard, renju, caro, caro-overlines or omok.
///
/// `size` is 19 or "20x15", and `connect` is how many in a row win. `black` and `white` are stones
/// that stand on the board before `moves` are played, beginning with `to_move`.
#[pyclass(module = "narabe")]
pub(crate) struct Game {
    pub(crate) game: narabe::Game,
    /// Made when first asked for, and then kept up to date.
    empty: OnceLock<EmptyPoints>,
}

impl From<narabe::Game> for Game {
    fn from(game: narabe::Game) -> Game {
        Game { game, empty: OnceLock::new() }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        game = "gomoku", moves = None, *, size = None, connect = None, black = None, white = None,
        to_move = None
    ))]
    fn new(
        game: &str,
        moves: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        connect: Option<i64>,
        black: Option<&Bound<'_, PyAny>>,
        white: Option<&Bound<'_, PyAny>>,
        to_move: Option<&str>,
    ) -> PyResult<Game> {
        let stones = |side: Side, points| {
            parse_points(&joined(points)?)
                .map_err(|why| raise::<NotationError>(format!("{side}: {why}")))
        };
        let position = Position::with_stones(
            variant(game, size, connect)?,
            &stones(Side::Black, black)?,
            &stones(Side::White, white)?,
            to_move.map(read_side).transpose()?,
        );
        let game = position.and_then(narabe_rules::Game::from_position);
        let mut game = game.map_err(raise::<SetupError>)?;
        if moves.is_some() {
            let list = read_moves(&joined(moves)?, &game).map_err(raise::<NotationError>)?;
            for (turn, number) in list.moves.into_iter().zip(1..) {
                game.play_as_recorded(turn).map_err(|why| refusal(&why, Some(number)))?;
            }
        }
        Ok(narabe::Game::from_inner(game).into())
    }

    /// The game's name, such as "renju".
    #[getter]
    fn name(&self) -> &'static str {
        self.game.variant().name()
    }

    /// The board's columns.
    #[getter]
    fn width(&self) -> usize {
        self.size().width()
    }

    /// The board's rows.
    #[getter]
    fn height(&self) -> usize {
        self.size().height()
    }

    /// How many in a row win.
    #[getter]
    fn connect(&self) -> usize {
        self.game.variant().connect()
    }

    /// Whose turn it is: "black" or "white".
    #[getter(to_move)]
    fn mover<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        side_name(py, self.game.to_move())
    }

    /// "black", "white" or "draw", or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.game.outcome().map(|outcome| points::result_name(outcome.winner()))
    }

    /// The moves so far. Set-up stones are not among them.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        points::list(py, self.game.moves())
    }

    /// The points that may be played, the top row first. "pass" is listed only if it is the one
    /// legal move.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let game = &self.game;
        if game.outcome().is_some() || game.variant().rule().restricts(game.to_move()) {
            let points = game.legal_points();
            let must_pass = points.is_empty() && game.inner().check(Move::Pass).is_ok();
            return if must_pass {
                points::list(py, &[Move::Pass])
            } else {
                points::list(py, &points)
            };
        }
        let empty = match self.empty.get() {
            Some(empty) => empty,
            None => {
                let made = EmptyPoints::of(py, game)?;
                self.empty.get_or_init(|| made)
            }
        };
        Ok(empty.copy(py))
    }

    /// Plays a point such as "h8", or "pass" in renju. A move that is refused changes nothing.
    fn play(&mut self, point: &Bound<'_, PyAny>) -> PyResult<()> {
        let turn = read_move(point)?;
        self.game.play(turn).map_err(|why| refusal(&why, None))?;
        self.follow(point.py(), turn)
    }

    /// Takes back the last move and returns it, or None if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        let Some(turn) = self.game.undo() else { return Ok(None) };
        self.follow(py, turn)?;
        Ok(Some(name(py, turn)))
    }

    /// The stone on a point: "black", "white" or None.
    fn stone<'py>(&self, point: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyString>>> {
        Ok(self.game.stone(self.on_board(point)?).map(|side| side_name(point.py(), side)))
    }

    /// Every point's stone, or None, by its (x, y).
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let board = PyDict::new(py);
        for point in self.size().points() {
            let stone = self.game.stone(point).map(|side| side_name(py, side));
            board.set_item(self.size().xy(point), stone)?;
        }
        Ok(board)
    }

    /// A point's column and row, from 0 at the top left.
    fn xy(&self, point: &Bound<'_, PyAny>) -> PyResult<(usize, usize)> {
        Ok(self.size().xy(self.on_board(point)?))
    }

    /// The point in a column and row, from 0 at the top left.
    fn point<'py>(&self, py: Python<'py>, x: isize, y: isize) -> PyResult<Bound<'py, PyString>> {
        let size = self.size();
        let point = x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| size.point(x, y));
        let off = || raise::<NotationError>(format!("({x}, {y}) is off the {size} board"));
        Ok(name(py, point.ok_or_else(off)?))
    }

    /// Each forbidden point with its foul: Black's in renju, and the mover's in omok.
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fouls = PyDict::new(py);
        for (point, foul) in self.game.forbidden_points() {
            fouls.set_item(name(py, point), foul.to_string())?;
        }
        Ok(fouls)
    }

    /// A game that goes its own way from here.
    fn copy(&self) -> Game {
        self.game.clone().into()
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((&'static str,), Bound<'py, PyDict>)> {
        Ok(((self.name(),), self.keywords(py)?))
    }

    fn __getstate__(&self) -> String {
        spaced(self.game.moves())
    }

    /// A record's game may go on past its end, so the moves are not judged again.
    fn __setstate__(&mut self, moves: &str) -> PyResult<()> {
        let mut game = self.game.inner().clone();
        for turn in parse_moves(moves).map_err(raise::<NotationError>)? {
            game.play_on(turn).map_err(|why| refusal(&why, None))?;
        }
        *self = narabe::Game::from_inner(game).into();
        Ok(())
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.game.inner().start() == other.game.inner().start()
            && self.game.moves() == other.game.moves()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = format!("Game('{}'", self.name());
        if !self.game.moves().is_empty() {
            text += &format!(", moves='{}'", spaced(self.game.moves()));
        }
        for (key, value) in self.keywords(py)? {
            text += &format!(", {key}={}", value.repr()?);
        }
        Ok(text + ")")
    }

    fn __str__(&self) -> String {
        let game = self.game.inner();
        format!("{}{}", narabe::text::Board::new(game), narabe::text::state(game))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        svg(&narabe::Record::from(&self.game))
    }
}

impl Game {
    fn size(&self) -> Size {
        self.game.variant().size()
    }

    fn follow(&mut self, py: Python<'_>, turn: Move) -> PyResult<()> {
        let stale = self.empty.get_mut().zip(turn.point());
        stale.map_or(Ok(()), |(empty, point)| empty.toggle(py, point))
    }

    fn on_board(&self, text: &Bound<'_, PyAny>) -> PyResult<narabe::Point> {
        let (point, size) = (read_point(text)?, self.size());
        let off = || raise::<NotationError>(MoveError::OffBoard { point, size });
        size.contains(point).then_some(point).ok_or_else(off)
    }

    /// The keyword arguments that set up the game's start, where they are not the defaults.
    fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let usual = variant(self.name(), None, None)?;
        let start = self.game.inner().start();
        let keywords = PyDict::new(py);
        if self.size() != usual.size() {
            keywords.set_item("size", self.size().to_string())?;
        }
        if self.connect() != usual.connect() {
            keywords.set_item("connect", self.connect())?;
        }
        if *start != Position::new(start.variant()) {
            for side in Side::BOTH {
                let stones = start.stones().filter(|&(_, of)| of == side);
                keywords.set_item(side.name(), spaced(stones.map(|(point, _)| point)))?;
            }
            keywords.set_item("to_move", start.to_move().name())?;
        }
        Ok(keywords)
    }
}

fn variant(game: &str, size: Option<&Bound<'_, PyAny>>, connect: Option<i64>) -> PyResult<Variant> {
    let usual: Variant = game.parse().map_err(raise::<SetupError>)?;
    let size = match size {
        Some(size) => size.str()?.to_string_lossy().parse().map_err(raise::<SetupError>)?,
        None => usual.size(),
    };
    let negative = |_| raise::<SetupError>("connect cannot be negative");
    let connect = connect.map_or(Ok(usual.connect()), usize::try_from).map_err(negative)?;
    Variant::new(usual.rule(), size, connect).map_err(raise::<SetupError>)
}

fn read_side(text: &str) -> PyResult<Side> {
    let side = Side::BOTH.into_iter().find(|side| side.name().eq_ignore_ascii_case(text.trim()));
    let unknown = || format!("to_move is black or white, not {}", quoted(text));
    side.ok_or_else(|| raise::<SetupError>(unknown()))
}

fn refusal(why: &MoveError, number: Option<usize>) -> PyErr {
    let text = number.map_or_else(|| why.to_string(), |number| format!("move {number}: {why}"));
    match why {
        MoveError::GameOver(_) => raise::<GameOver>(text),
        _ => raise::<IllegalMove>(text),
    }
}
