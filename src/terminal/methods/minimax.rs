//! Minimax step by step, and the setting up of its position.

use narabe_classic::Level;
use narabe_classic::minimax::{Frame, Pruning};
use narabe_players::Stopwatch;
use narabe_rules::{Game, Point, spaced};
use narabe_session::methods::{Example, SearchSpec, Tracer};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode::{self, *};
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;

use super::tree::draw_stack;
use super::{Key, Page, below, beside, draw_board, draw_text, moved, text_height};
use crate::method_text as words;
use crate::narration::capitalised;
use crate::terminal::board::Marks;
use crate::terminal::geometry::Geometry;
use crate::terminal::theme::Theme;
use crate::text;

/// The rows that the board and the words beside it keep, however deep the stack is.
const TOP: u16 = 9;
/// The fewest rows of the stack that are worth showing.
const STACK: u16 = 3;

pub(super) struct MinimaxPage {
    search: SearchSpec,
    tracer: Tracer,
    /// The step on show, or why there is none.
    shown: Result<Shown, String>,
    /// It is there while the position is being set up.
    cursor: Option<Point>,
    refusal: Option<String>,
    example: usize,
    /// Where the last frame put the board and the moves, for the mouse.
    board: Option<Geometry>,
    moves: Vec<(Rect, u32)>,
}

struct Shown {
    frame: Frame,
    last_step: u32,
    depth: u32,
    progress: String,
}

impl MinimaxPage {
    pub(super) fn new(search: SearchSpec, tracer: Tracer, step: u32) -> MinimaxPage {
        let mut page = MinimaxPage {
            search,
            tracer,
            shown: Err(String::new()),
            cursor: None,
            refusal: None,
            example: 0,
            board: None,
            moves: Vec::new(),
        };
        page.go_to(step);
        page
    }

    fn go_to(&mut self, step: u32) {
        let trace = self.tracer.trace(&self.search, &Stopwatch::start());
        self.shown = trace.map_err(|why| capitalised(&why.to_string()) + ".").map(|trace| {
            let frame = trace.frame(step);
            let progress = words::progress(&self.search, trace, &frame);
            Shown { frame, last_step: trace.last_step(), depth: trace.report().depth, progress }
        });
    }

    /// The step that a key leads to: `Some(None)` if it has nowhere to go.
    fn step_for(&self, code: KeyCode) -> Option<Option<u32>> {
        let Frame { step, jumps, .. } = &self.shown.as_ref().ok()?.frame;
        Some(match code {
            Right | Char(' ') => Some(step + 1),
            Left | Backspace => step.checked_sub(1),
            Down => jumps.over,
            Up => jumps.back_over,
            Char('o') => jumps.out,
            Char('c') => jumps.next_cut,
            Char('x') => jumps.previous_cut,
            Home => Some(0),
            End => Some(u32::MAX),
            _ => return None,
        })
    }

    fn stepping_key(&mut self, code: KeyCode) -> bool {
        if let Some(step) = self.step_for(code) {
            step.into_iter().for_each(|step| self.go_to(step));
            return true;
        }
        let iq = self.search.iq();
        match code {
            Char('a') => {
                self.search.pruning = match self.search.pruning {
                    Pruning::None => Pruning::AlphaBeta,
                    Pruning::AlphaBeta => Pruning::Full,
                    Pruning::Full => Pruning::None,
                }
            }
            Char('+' | '=') => self.search.iq = Some(Level::new(iq.get() + 1).unwrap_or(iq)),
            Char('-') => self.search.iq = Some(Level::new(iq.get() - 1).unwrap_or(iq)),
            Char('n') => {
                let mut examples = Example::all();
                self.example = (self.example + 1) % examples.len();
                let pruning = self.search.pruning;
                self.search = SearchSpec { pruning, ..examples.remove(self.example).search };
            }
            Char('e') => {
                self.cursor = Some(self.search.game.variant().size().centre());
                return true;
            }
            _ => return false,
        }
        // At the end, one search can be compared with the next.
        let was_at_end = self.shown.as_ref().is_ok_and(|it| it.frame.step == it.last_step);
        self.go_to(if was_at_end && code != Char('n') { u32::MAX } else { 0 });
        true
    }

    fn setting_up_key(&mut self, code: KeyCode, cursor: Point) -> bool {
        let SearchSpec { game, only, .. } = &mut self.search;
        match code {
            _ if let Some(point) = moved(cursor, code, game.variant()) => self.cursor = Some(point),
            Enter | Char(' ') => match game.play(cursor) {
                Ok(()) => only.retain(|&point| point != cursor),
                Err(why) => self.refusal = Some(why.to_string()),
            },
            Char('u') | Backspace => drop(game.undo()),
            Char('m') if only.contains(&cursor) => only.retain(|&point| point != cursor),
            Char('m') => only.extend(Some(cursor).filter(|&it| game.position().is_empty(it))),
            Char('c') => (*game, *only) = (Game::new(game.variant()), Vec::new()),
            Char('e') | Esc => {
                self.cursor = None;
                self.go_to(0);
            }
            _ => return false,
        }
        true
    }

    fn words(&self, theme: Theme) -> Vec<(String, Style)> {
        match self.cursor {
            Some(_) => self.setting_up_words(theme),
            None => self.stepping_words(theme),
        }
    }

    fn setting_up_words(&self, theme: Theme) -> Vec<(String, Style)> {
        let cells = match &self.search.only[..] {
            [] => "Mark a few cells, and both sides will play only on those.".to_owned(),
            only => format!("Both sides play only on {}.", spaced(only)),
        };
        vec![
            ("Set up a position".to_owned(), theme.accent()),
            (capitalised(&text::state(&self.search.game)) + ".", Style::new()),
            (cells, theme.quiet()),
            (self.refusal.clone().unwrap_or_default(), theme.warning()),
        ]
    }

    fn stepping_words(&self, theme: Theme) -> Vec<(String, Style)> {
        let heading = (words::search_heading(&self.search), theme.quiet());
        match &self.shown {
            Err(why) => vec![heading, (why.clone(), theme.warning())],
            Ok(Shown { frame, last_step, progress, .. }) => vec![
                heading,
                (format!("Step {} of {last_step}", frame.step), theme.accent()),
                (progress.clone(), theme.quiet()),
                (format!("\n{}", words::step_words(frame)), Style::new()),
            ],
        }
    }
}

impl Page for MinimaxPage {
    fn height(&self, width: u16, theme: Theme) -> u16 {
        // The board takes half the width at most.
        let words = text_height(&self.words(theme), (width - width / 2).saturating_sub(2));
        1 + words.max(TOP) + if self.cursor.is_some() { 0 } else { 1 + STACK }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = below(area, 1);
        let shown = self.shown.as_ref().ok().filter(|_| self.cursor.is_none());
        let game = shown.map_or(&self.search.game, |it| &it.frame.game);
        let stack = shown.map_or(0, |it| it.depth as u16 + 2);
        let top = Rect { height: area.height.saturating_sub(stack).max(TOP), ..area };
        let top = top.intersection(area);

        let only = self.search.only.iter().filter(|&&point| game.position().is_empty(point));
        let suggestions = only.map(|&point| (point, '?')).collect();
        let marks = Marks { cursor: self.cursor, suggestions, ..Marks::default() };
        let board = draw_board(game, &marks, Rect { width: top.width / 2, ..top }, buffer, theme);
        let words =
            area.height - draw_text(&self.words(theme), beside(area, &board), buffer).height;
        let rest = below(area, board.area.height.max(words).max(TOP) + 1);
        self.moves = shown.map_or_else(Vec::new, |it| {
            draw_stack(&it.frame, self.search.pruning, rest, buffer, theme)
        });
        self.board = Some(board);
    }

    fn keys(&self) -> [Vec<Key>; 2] {
        if self.cursor.is_some() {
            let stones = vec![(Enter, "Enter", " place a stone  "), (Char('u'), "u", " take back")];
            let rest = vec![
                (Char('m'), "m", " mark a cell  "),
                (Char('c'), "c", " clear  "),
                (Char('e'), "e", " done"),
            ];
            return [stones, rest];
        }
        let steps = vec![
            (Left, "←", " "),
            (Right, "→", " step  "),
            (Up, "↑", " "),
            (Down, "↓", " over a subtree  "),
            (Char('o'), "o", " out  "),
            (Char('x'), "x", " "),
            (Char('c'), "c", " last, next cut  "),
            (Home, "Home", " "),
            (End, "End", ""),
        ];
        let search = vec![
            (Char('a'), "a", " pruning  "),
            (Char('-'), "-", " "),
            (Char('+'), "+", " IQ  "),
            (Char('e'), "e", " set up  "),
            (Char('n'), "n", " next example"),
        ];
        [steps, search]
    }

    fn key(&mut self, code: KeyCode) -> bool {
        self.refusal = None;
        match self.cursor {
            Some(cursor) => self.setting_up_key(code, cursor),
            None => self.stepping_key(code),
        }
    }

    fn click(&mut self, cell: Cell) {
        let point = self.board.as_ref().and_then(|board| board.point_at(cell));
        if let Some(&(_, step)) = self.moves.iter().find(|it| it.0.contains(cell)) {
            self.go_to(step);
        } else if point.is_some() && self.cursor.is_some() {
            self.cursor = point;
            self.key(Enter);
        }
    }

    fn scroll(&mut self, is_down: bool) {
        if self.cursor.is_none() {
            self.key(if is_down { Right } else { Left });
        }
    }
}
