//! The screen of a review: the game move by move, judged while the person looks on.

mod view;

use std::sync::mpsc::{self, Receiver};
use std::thread;

use narabe_engine::Stopwatch;
use narabe_rules::Move;
use narabe_rules::opening::NamedOpening;
use narabe_session::Table;
use narabe_study::review::{Effort, Judgement, Remark, Review, Reviewer, Transcript};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::app::Way;
use super::learn::TermsScreen;

/// What the board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shown {
    Played,
    /// The better move's line, in place of the move.
    Better,
    /// The win that the move allowed.
    Proof,
}

pub(super) struct ReviewScreen {
    /// It has at least one move.
    transcript: Transcript,
    opening: Option<NamedOpening>,
    review: Review,
    /// Present while moves are being judged.
    news: Option<Receiver<Review>>,
    timer: Stopwatch,
    /// The index of the move on the board.
    at: usize,
    /// Whether the person has chosen a move. If not, the finished review opens at its turning point.
    has_chosen: bool,
    shown: Shown,
    /// Where the last frame put the graph and the keys, for the mouse.
    graph: Rect,
    buttons: Vec<(Rect, KeyCode)>,
}

impl ReviewScreen {
    /// Starts to judge the table's game on a thread of its own.
    pub(super) fn start(table: &Table) -> anyhow::Result<ReviewScreen> {
        let record = table.to_record();
        let transcript = Transcript::past_opening(&record, record.end())?;
        let pending = transcript.moves().len();
        anyhow::ensure!(pending > 0, "there is no move to review");

        let timer = Stopwatch::start();
        let (sender, news) = mpsc::channel();
        let moves = transcript.clone();
        let stop = timer.clone();
        thread::Builder::new().name("review".into()).stack_size(16 << 20).spawn(move || {
            // A send fails only if the screen is gone.
            let mut tell = |review: &Review| drop(sender.send(review.clone()));
            let review = Reviewer::default().review(&moves, Effort::default(), &stop, &mut tell);
            tell(&review);
        })?;
        let review = Review::awaiting(&transcript);
        Ok(ReviewScreen {
            transcript,
            opening: record.named_opening(),
            review,
            news: Some(news),
            timer,
            at: pending - 1,
            has_chosen: false,
            shown: Shown::Played,
            graph: Rect::ZERO,
            buttons: Vec::new(),
        })
    }

    pub(super) fn is_busy(&self) -> bool {
        self.news.is_some()
    }

    /// Takes in the moves that have been judged since the last frame.
    pub(super) fn tick(&mut self) {
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(review) => self.review = review,
                Err(mpsc::TryRecvError::Empty) => return,
                Err(mpsc::TryRecvError::Disconnected) => {
                    self.news = None;
                    self.go_to(self.turning_point().filter(|_| !self.has_chosen));
                }
            }
        }
    }

    pub(super) fn key(&mut self, code: KeyCode) -> Option<Way> {
        let is_fault = |&at: &usize| self.judged(at).is_some_and(|it| it.label.is_fault());
        let code = match code {
            KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
            code => code,
        };
        match code {
            KeyCode::Left | KeyCode::Backspace => self.go_to(self.at.checked_sub(1)),
            KeyCode::Right | KeyCode::Char(' ') => self.go_to(Some(self.at + 1)),
            KeyCode::Home => self.go_to(Some(0)),
            KeyCode::End => self.go_to(Some(self.length() - 1)),
            KeyCode::Up => self.go_to((0..self.at).rfind(is_fault)),
            KeyCode::Down => self.go_to((self.at + 1..self.length()).find(is_fault)),
            KeyCode::Char('t') => self.go_to(self.turning_point()),
            KeyCode::Tab => {
                self.shown = self.next_shown();
                self.has_chosen = true;
            }
            KeyCode::Char('/') => {
                let remarks = self.judged(self.at).map(Judgement::sentences).unwrap_or_default();
                return Some(TermsScreen::of(&[remarks, self.review.summary()].concat().join(" ")));
            }
            KeyCode::Esc => return Some(Way::Back),
            KeyCode::Char('q') => return Some(Way::Out),
            _ => {}
        }
        None
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Way> {
        let cell = Cell::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.key(KeyCode::Left),
            MouseEventKind::ScrollDown => self.key(KeyCode::Right),
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left)
                if self.graph.contains(cell) =>
            {
                self.go_to(Some(self.move_in_column(cell.x - self.graph.x)));
                None
            }
            MouseEventKind::Down(MouseButton::Left) => {
                let &(_, code) = self.buttons.iter().find(|button| button.0.contains(cell))?;
                self.key(code)
            }
            _ => None,
        }
    }

    fn length(&self) -> usize {
        self.transcript.moves().len()
    }

    /// The judgement of the move with this index, if it has come.
    fn judged(&self, at: usize) -> Option<&Judgement> {
        self.review.moves.get(at.checked_sub(self.review.pending)?)
    }

    fn turning_point(&self) -> Option<usize> {
        let number = self.review.turning_point()?.number;
        self.transcript.moves().position(|turn| turn.0 == number)
    }

    fn go_to(&mut self, at: Option<usize>) {
        if let Some(at) = at.filter(|&at| at < self.length()) {
            self.at = at;
            self.shown = Shown::Played;
            self.has_chosen = true;
        }
    }

    /// The last of the moves that a column of the graph stands for.
    fn move_in_column(&self, column: u16) -> usize {
        ((usize::from(column) + 1) * self.length() - 1) / usize::from(self.graph.width.max(1))
    }

    /// The line that a view numbers on the board. It is empty where the move has no such view.
    fn line(&self, shown: Shown) -> &[Move] {
        let Some(judged) = self.judged(self.at) else { return &[] };
        let mut allowed = judged.remarks.iter().filter(|it| matches!(it, Remark::AllowsWin(_)));
        match shown {
            Shown::Played => &[],
            Shown::Better => &judged.better,
            Shown::Proof => allowed.find_map(Remark::win).map_or(&[], |win| &win.line),
        }
    }

    fn next_shown(&self) -> Shown {
        let later = match self.shown {
            Shown::Played => &[Shown::Better, Shown::Proof][..],
            Shown::Better => &[Shown::Proof],
            Shown::Proof => &[],
        };
        later.iter().copied().find(|&it| !self.line(it).is_empty()).unwrap_or(Shown::Played)
    }
}

impl Drop for ReviewScreen {
    fn drop(&mut self) {
        self.timer.stop();
    }
}
