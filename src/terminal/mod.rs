//! The full-screen game. It shows a table and passes on what the person does; it holds no rules.

mod app;
mod board;
mod game;
mod geometry;
mod key_row;
mod layout;
mod learn;
mod menu;
mod methods;
mod past;
mod puzzles;
mod review;
#[cfg(test)]
mod tests;
mod theme;
mod thinker;
mod wrap;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use narabe_players::Computer;
use narabe_session::{Course, FlowOptions, GameFlow, PuzzleFilter, Storage, Trainer};
use narabe_store::Store;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};

use crate::refusal::warn;
use app::{App, Way};
use learn::LessonsScreen;
pub(crate) use methods::MethodsScreen;
use puzzles::PuzzleScreen;
use theme::Theme;
pub(crate) use wrap::wrap;

/// How often the screen is brought up to date while the computer thinks or a clock runs.
const BUSY_FRAME: Duration = Duration::from_millis(30);
const IDLE_FRAME: Duration = Duration::from_secs(1);

/// Plays a game, or else starts at the menu.
pub(crate) fn run(
    flow: Option<GameFlow>,
    storage: Arc<dyn Storage>,
    computer: Computer,
    options: FlowOptions,
) -> anyhow::Result<()> {
    run_app(App::new(flow, storage, computer, options, Theme::from_environment())?)
}

/// Starts at the open lesson, or else at their list.
pub(crate) fn run_lessons(course: Course) -> anyhow::Result<()> {
    run_from(Way::Lessons(Box::new(LessonsScreen::new(course))))
}

/// Starts at the methods.
pub(crate) fn run_methods(screen: MethodsScreen) -> anyhow::Result<()> {
    run_from(Way::Methods(Box::new(screen)))
}

/// Starts at the puzzle that is due.
pub(crate) fn run_puzzles(trainer: Trainer, filter: PuzzleFilter) -> anyhow::Result<()> {
    run_from(Way::Puzzles(Box::new(PuzzleScreen::new(trainer, filter))))
}

/// Starts where a line of the menu would lead.
fn run_from(way: Way) -> anyhow::Result<()> {
    let (storage, options) = (Arc::new(Store::of_user()), FlowOptions::default());
    let mut app = App::new(None, storage, Computer::default(), options, Theme::from_environment())?;
    app.go(Some(way));
    run_app(app)
}

/// Whether a person sits at a terminal that can be drawn on.
pub(crate) fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

fn run_app(mut app: App) -> anyhow::Result<()> {
    restore_at_any_end();
    let played = take_over().map_err(anyhow::Error::from).and_then(|()| play(&mut app));
    restore();
    let parting = app.leave();
    app.warnings().iter().for_each(warn);
    let told = io::stdout().write_all(parting.as_bytes());
    played.and(told.map_err(anyhow::Error::from))
}

fn play(app: &mut App) -> anyhow::Result<()> {
    let mut terminal = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let mut ticked = Instant::now();
    let mut elapsed = || std::mem::replace(&mut ticked, Instant::now()).elapsed();
    while !app.is_done() {
        app.tick(elapsed())?;
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        let mut wait = if app.is_busy() { BUSY_FRAME } else { IDLE_FRAME };
        // All that has piled up is handled before the next frame, so a fast mouse never lags.
        while !app.is_done() && event::poll(std::mem::take(&mut wait))? {
            app.tick(elapsed())?;
            app.handle(&event::read()?);
        }
    }
    Ok(())
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Gives the terminal back as it was. Each part is tried even if another fails.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
    }
}

/// Restores the terminal before a panic's message, on whichever thread, and at a signal to end.
/// The game is saved at every move.
fn restore_at_any_end() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let _no_more_frames = io::stdout().lock();
        restore();
        report(panic);
        std::process::exit(101);
    }));
    crate::interrupt::exit_after(|| {
        let no_more_frames = io::stdout().lock();
        restore();
        no_more_frames
    });
}
