//! The puzzles' screen: it passes moves and orders to the trainer, and shows what comes back.

mod view;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use narabe_engine::Stopwatch;
use narabe_rules::{Direction, Move, Point, Size, parse_typed_move};
use narabe_session::{PuzzleFeedback, PuzzleFilter, Storage, Trainer};
use narabe_study::puzzles::{Goal, MoveVerdict, Trial};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::app::Way;
use super::geometry::Geometry;
use super::learn::TermsScreen;
use crate::narration::capitalised;
use crate::puzzle_words;

/// The keys that give orders. Any other begins a point.
const ORDERS: &str = "qstw/";
/// Longer than any point.
const LONGEST_TYPED: usize = 8;

/// A move that is being judged on a thread of its own. Dropping it ends the search.
struct Judging {
    point: Point,
    timer: Stopwatch,
    verdict: Receiver<MoveVerdict>,
}

impl Judging {
    fn start(trial: Trial) -> std::io::Result<Judging> {
        let (sender, verdict) = mpsc::channel();
        let judging = Judging { point: trial.point, timer: Stopwatch::start(), verdict };
        let timer = judging.timer.clone();
        // A send fails only if nobody waits for the verdict any more.
        let judge = move || drop(sender.send(trial.judge(&timer)));
        thread::Builder::new().name("puzzle".into()).stack_size(16 << 20).spawn(judge)?;
        Ok(judging)
    }
}

impl Drop for Judging {
    fn drop(&mut self) {
        self.timer.stop();
    }
}

pub(super) struct PuzzleScreen {
    trainer: Trainer,
    filter: PuzzleFilter,
    /// What came of the last thing done.
    feedback: Option<PuzzleFeedback>,
    /// Why the last thing typed was not taken.
    refusal: Option<String>,
    judging: Option<Judging>,
    cursor: Point,
    typed: String,
    /// Where the last frame put the board and the keys, for the mouse.
    geometry: Option<Geometry>,
    buttons: Vec<(Rect, KeyCode)>,
}

impl PuzzleScreen {
    pub(super) fn new(trainer: Trainer, filter: PuzzleFilter) -> PuzzleScreen {
        let mut screen = PuzzleScreen {
            trainer,
            filter,
            feedback: None,
            refusal: None,
            judging: None,
            cursor: Point::new(0, 0).expect("every board has a1"),
            typed: String::new(),
            geometry: None,
            buttons: Vec::new(),
        };
        screen.next();
        screen
    }

    /// On the shipped puzzles and the player's own.
    pub(super) fn of_all(storage: &Arc<dyn Storage>) -> PuzzleScreen {
        PuzzleScreen::new(Trainer::new(Arc::clone(storage), None), PuzzleFilter::default())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.judging.is_some()
    }

    /// Takes the verdict on a move, if it has come.
    pub(super) fn tick(&mut self) {
        let Some(judging) = &self.judging else { return };
        match judging.verdict.try_recv() {
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => {}
            Ok(verdict) => self.feedback = self.trainer.play(judging.point, verdict),
        }
        self.judging = None;
    }

    /// After a hint or a wrong move, leaving is giving up.
    pub(super) fn leave(&mut self) {
        self.judging = None;
        self.trainer.leave();
    }

    /// Why progress cannot be read or stored.
    pub(super) fn trouble(&self) -> Option<String> {
        self.trainer.trouble().or(self.trainer.log().damage.first()).map(ToString::to_string)
    }

    pub(super) fn key(&mut self, code: KeyCode) -> Option<Way> {
        self.refusal = None;
        let size = self.open_size();
        let is_typing = !self.typed.is_empty();
        match (code, size) {
            (KeyCode::Esc, _) if is_typing => self.typed.clear(),
            (KeyCode::Esc | KeyCode::Tab, _) => return self.obey(code),
            (KeyCode::Enter, None) => self.next(),
            (KeyCode::Enter, Some(size)) if is_typing => return self.submit(size),
            (KeyCode::Enter, Some(_)) => self.play(self.cursor),
            (KeyCode::Left, Some(size)) => self.step(size, Direction::Row, -1),
            (KeyCode::Right, Some(size)) => self.step(size, Direction::Row, 1),
            (KeyCode::Down, Some(size)) => self.step(size, Direction::Column, -1),
            (KeyCode::Up, Some(size)) => self.step(size, Direction::Column, 1),
            (KeyCode::Backspace, _) => _ = self.typed.pop(),
            (KeyCode::Char(c), Some(size)) if is_typing || !is_an_order(c, size) => {
                if c.is_ascii_alphanumeric() && self.typed.len() < LONGEST_TYPED {
                    self.typed.push(c.to_ascii_lowercase());
                }
                if let Ok(Move::Place(point)) = parse_typed_move(&self.typed, size)
                    && size.contains(point)
                {
                    self.cursor = point;
                }
            }
            (KeyCode::Char(c), _) => return self.obey(KeyCode::Char(c.to_ascii_lowercase())),
            _ => {}
        }
        None
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        let point = self.geometry.as_ref().and_then(|geometry| geometry.point_at(cell));
        match (mouse.kind, point) {
            (MouseEventKind::Moved, Some(point)) => self.cursor = point,
            (MouseEventKind::Down(MouseButton::Left), Some(point)) => {
                self.typed.clear();
                self.refusal = None;
                self.play(point);
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                let &(_, code) = self.buttons.iter().find(|button| button.0.contains(cell))?;
                self.typed.clear();
                self.refusal = None;
                return if code == KeyCode::Enter { self.key(code) } else { self.obey(code) };
            }
            _ => {}
        }
        None
    }

    fn obey(&mut self, code: KeyCode) -> Option<Way> {
        let takes_help = self.open_size().is_some() && self.judging.is_none();
        match code {
            KeyCode::Char('t') if takes_help => self.feedback = self.trainer.next_hint(),
            KeyCode::Char('s') if takes_help => self.feedback = self.trainer.give_up(),
            KeyCode::Char('r') if self.open_size().is_none() => {
                let id = self.trainer.attempt()?.puzzle().id();
                self.trainer.pose(id);
                self.begin();
            }
            KeyCode::Char('w') => {
                self.filter.goal = match self.filter.goal {
                    None => Some(Goal::Win),
                    Some(Goal::Win) => Some(Goal::Defence),
                    Some(Goal::Defence) => None,
                };
                let goal = self.trainer.attempt().map(|attempt| attempt.puzzle().goal());
                if goal.is_none() || self.filter.goal.is_some_and(|it| Some(it) != goal) {
                    self.next();
                }
            }
            KeyCode::Char('/') => {
                let words = puzzle_words::explanation(&self.trainer, self.feedback.as_ref());
                return Some(TermsScreen::of(&words));
            }
            KeyCode::Tab => self.next(),
            KeyCode::Esc | KeyCode::Char('q') => {
                self.leave();
                return Some(if code == KeyCode::Esc { Way::Menu } else { Way::Out });
            }
            _ => {}
        }
        None
    }

    /// The board's size, while a move is wanted.
    fn open_size(&self) -> Option<Size> {
        self.trainer.open_attempt().map(|attempt| attempt.game().variant().size())
    }

    fn next(&mut self) {
        self.trainer.pose_next(self.filter);
        // A puzzle that was asked for by name is only the first.
        (self.filter.number, self.filter.id) = (None, None);
        self.begin();
    }

    fn begin(&mut self) {
        self.judging = None;
        self.feedback = None;
        self.typed.clear();
        self.cursor = self.open_size().map_or(self.cursor, Size::centre);
    }

    fn step(&mut self, size: Size, direction: Direction, steps: isize) {
        self.cursor = size.step(self.cursor, direction, steps).unwrap_or(self.cursor);
        self.typed.clear();
    }

    fn submit(&mut self, size: Size) -> Option<Way> {
        let typed = std::mem::take(&mut self.typed);
        match (typed.parse(), parse_typed_move(&typed, size)) {
            (Ok(letter), _) if ORDERS.contains(letter) => return self.obey(KeyCode::Char(letter)),
            (_, Ok(Move::Place(point))) => self.play(point),
            (_, Ok(Move::Pass)) => self.refusal = Some("A pass forces nothing.".to_owned()),
            (_, Err(error)) => self.refusal = Some(format!("{}.", capitalised(&error.to_string()))),
        }
        None
    }

    fn play(&mut self, point: Point) {
        let Some(attempt) = self.trainer.open_attempt().filter(|_| self.judging.is_none()) else {
            return;
        };
        match attempt.known_verdict(point) {
            Err(error) => return self.refusal = Some(format!("{error}.")),
            Ok(Some(verdict)) => self.feedback = self.trainer.play(point, verdict),
            Ok(None) => match Judging::start(attempt.trial(point)) {
                Ok(judging) => (self.judging, self.feedback) = (Some(judging), None),
                Err(error) => self.refusal = Some(format!("The move cannot be checked: {error}.")),
            },
        }
        self.cursor = point;
    }
}

/// An order's letter waits for Enter on a board where it also names a column.
fn is_an_order(key: char, size: Size) -> bool {
    let key = key.to_ascii_lowercase();
    ORDERS.contains(key) && ('a'..='z').take(size.width()).all(|column| column != key)
}
