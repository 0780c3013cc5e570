//! The flow of a game in time: when its clocks run, when the computer is asked, and when it is saved.
//!
//! Every front end plays through this, and decides none of it.

mod help;
mod rater;
mod saver;
mod saving;

use std::sync::Arc;
use std::time::Duration;

use narabe_players::{OutsideError, Tally, ThinkLimits, Weights};
use narabe_study::coach::Warning;

use crate::storage::{GameFile, SavedGame, Storage};
use crate::table::{Answer, Question, Seat, Step, Table, TableError};
use rater::{Rater, note_limits};
use saver::Saver;
use saving::Stage;

/// The computer waits so long before it thinks, so that each stone is seen to land.
const PAUSE_AFTER_PERSON: Duration = Duration::from_millis(150);
const PAUSE_AFTER_COMPUTER: Duration = Duration::from_millis(500);
/// An outside engine cannot be stopped for its best move so far, so it is asked again with this time.
const OUTSIDE_RUSH: Duration = Duration::from_millis(200);

/// What a person does in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameCommand {
    /// A move, a choice, an edit or a resignation.
    Step(Step),
    /// Takes back a person's last step. Between two computers it takes back one, and pauses them.
    Undo,
    /// Takes it again.
    Redo,
    /// Begins the next game, with the same set-up and colours.
    Rematch,
    /// Stops two computers, or lets them go on.
    Pause(bool),
    /// Asks the computer for its best move so far. After a [failure](GameFlow::failure), asks it again.
    MoveNow,
    /// Heeds the coach's [warning](GameFlow::warning), and takes the move back.
    TakeBack,
    /// Lets the move stand in spite of it.
    PlayOn,
}

/// How the computer thinks, in whichever game.
#[derive(Clone, Debug, Default)]
pub struct FlowOptions {
    /// What it may spend on a move.
    pub limits: ThinkLimits,
    /// Experience's weights. Without them, a resumed game goes on with its own.
    pub weights: Option<Weights>,
}

/// Games one after another at one table.
///
/// Nothing is timed, saved or counted until the game [has begun](Table::has_begun). From then on it
/// is saved at every change. A game that cannot be saved goes on, and saving is tried again.
///
/// Each `now` counts from any fixed moment. A flow is made [suspended](GameFlow::suspend).
pub struct GameFlow {
    table: Table,
    saver: Saver,
    rater: Rater,
    /// The name that the game began with. Its file's can change.
    id: String,
    /// The host's results in the games before this one.
    earlier: Tally,
    limits: ThinkLimits,
    weights: Weights,
    has_pauses: bool,
    is_paused: bool,
    is_suspended: bool,
    is_hurried: bool,
    /// Why an outside engine did not answer the last question.
    failure: Option<OutsideError>,
    /// The table's revision when the coach last looked at it, and any warning that is still open.
    coached: Option<(u64, Option<Warning>)>,
    /// The game as it was last saved, with its stage at that time.
    saved: Option<(Stage, String)>,
    /// When the clock was last read, or when the computer's pause ends.
    since: Duration,
    /// The ticket of the question whose answer is awaited.
    asked: Option<u64>,
    version: u64,
}

impl GameFlow {
    /// A new game. If it is to be an even one, the guest's level is chosen now.
    pub fn new(table: Table, storage: Arc<dyn Storage>) -> GameFlow {
        let file = GameFile::new(storage.now());
        let mut flow = GameFlow::in_file(table, storage, file);
        flow.rater.begin(&mut flow.table, &flow.id);
        flow
    }

    /// A saved game, with its series, its clocks and its weights as they were left.
    pub fn resume(saved: SavedGame, storage: Arc<dyn Storage>) -> GameFlow {
        let file = GameFile::of_saved(&saved, storage.now());
        let mut flow = GameFlow::in_file(saved.table, storage, file);
        flow.earlier = saved.earlier.unwrap_or_default();
        flow.weights = flow.table.last_weights();
        flow.rater.take_up(&flow.table);
        flow
    }

    fn in_file(table: Table, storage: Arc<dyn Storage>, file: GameFile) -> GameFlow {
        GameFlow {
            table,
            id: file.name().to_owned(),
            rater: Rater::new(Arc::clone(&storage)),
            saver: Saver::new(storage, file),
            earlier: Tally::default(),
            limits: ThinkLimits::default(),
            weights: Weights::default(),
            has_pauses: true,
            is_paused: false,
            is_suspended: true,
            is_hurried: false,
            failure: None,
            coached: None,
            saved: None,
            since: Duration::ZERO,
            asked: None,
            version: 0,
        }
    }

    /// The same, with a computer that answers without a pause, as a dialogue wants it.
    #[must_use]
    pub fn without_pauses(self) -> GameFlow {
        GameFlow { has_pauses: false, ..self }
    }

    /// The same, under these options.
    #[must_use]
    pub fn with_options(mut self, options: &FlowOptions) -> GameFlow {
        if self.table.result().is_none() {
            note_limits(&mut self.table, &options.limits);
        }
        let weights = options.weights.clone().unwrap_or(self.weights);
        GameFlow { limits: options.limits.clone(), weights, ..self }
    }

    /// Sets the weights that experience scores its next moves by.
    pub fn set_weights(&mut self, weights: Weights) {
        let before = Seat::BOTH.map(|seat| self.has_changed_weights(seat));
        self.weights = weights;
        self.version += u64::from(before != Seat::BOTH.map(|seat| self.has_changed_weights(seat)));
    }

    /// The game being played.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The game's name from its start, whether or not it is saved. A rematch has another.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// A number that grows whenever there is something new to show, but for the running of a clock.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The host's results in this series, before this game.
    pub fn earlier_tally(&self) -> Tally {
        self.earlier
    }

    /// The same, with this game.
    pub fn tally(&self) -> Tally {
        self.earlier + self.table.tally()
    }

    /// Whether two computers have been stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Why an outside engine has not moved. The game and its clocks then wait, until a person asks
    /// it to [move now](GameCommand::MoveNow) or changes the game.
    pub fn failure(&self) -> Option<&OutsideError> {
        self.failure.as_ref()
    }

    /// Whether a seat has played by changed weights, or is about to.
    pub fn has_changed_weights(&self, seat: Seat) -> bool {
        let setup = self.table.setup();
        let is_about_to = setup.sitter(seat).player().is_some_and(|player| {
            setup.is_experience(seat)
                && self.weights.unusual(player.classic_level()).next().is_some()
        });
        self.table.has_changed_weights(seat) || (is_about_to && self.table.result().is_none())
    }

    /// Whether the clock of the seat whose turn it is runs.
    pub fn clock_runs(&self) -> bool {
        let is_timed = self.table.setup().clock.is_some() && self.table.has_begun();
        is_timed && self.is_running() && !self.awaits_coach()
    }

    fn is_running(&self) -> bool {
        let waits = self.is_paused || self.is_suspended || self.failure.is_some();
        self.table.actor().is_some() && !waits && self.warning().is_none()
    }

    fn awaits_computer(&self) -> bool {
        self.is_running() && !self.table.awaits_person()
    }

    fn awaits_outside_engine(&self) -> bool {
        let sitter = self.table.actor().map(|seat| self.table.setup().sitter(seat));
        sitter.is_some_and(|it| it.outside().is_some()) && self.table.opening().is_none()
    }

    /// Lets time pass: a clock runs and may run out, and a refused game is saved again.
    pub fn tick(&mut self, now: Duration) {
        if self.clock_runs() && self.since < now {
            let revision = self.table.revision();
            self.table.tick(now - self.since);
            self.since = now;
            if self.table.revision() != revision {
                self.changed(now);
            }
        }
        if self.saver.retry_at().is_some_and(|time| time <= now) {
            self.saver.retry(now);
            self.version += u64::from(self.saver.trouble().is_none());
        }
    }

    /// When it next needs a [`tick`](GameFlow::tick), or has a question.
    pub fn alarm(&self) -> Option<Duration> {
        let question = (self.awaits_computer() && self.asked.is_none()).then_some(self.since);
        let running = self.table.actor().filter(|_| self.clock_runs());
        let flag =
            running.and_then(|seat| self.table.time_left(seat)).map(|left| self.since + left);
        [question, flag, self.saver.retry_at()].into_iter().flatten().min()
    }

    /// Does what a person asks. A refused command changes nothing.
    pub fn apply(&mut self, command: GameCommand, now: Duration) -> Result<(), TableError> {
        self.tick(now);
        let is_watched = !self.table.setup().has_person();
        match command {
            GameCommand::Step(step) => self.table.act(step)?,
            GameCommand::Redo => self.table.redo()?,
            GameCommand::Undo => {
                self.table.undo()?;
                self.is_paused = is_watched;
            }
            GameCommand::Rematch => {
                self.earlier = self.tally();
                self.begin_next();
            }
            GameCommand::Pause(_) if !is_watched => return Err(TableError::NotWatched),
            GameCommand::Pause(is_paused) => {
                self.is_paused = is_paused;
                self.next_turn(now);
                return Ok(());
            }
            GameCommand::MoveNow if self.failure.is_some() => {
                self.next_turn(now);
                return Ok(());
            }
            // The coach and a rated level are quick, and neither would be itself if cut short.
            GameCommand::MoveNow if self.awaits_coach() || self.table.rated_level().is_ok() => {
                return Ok(());
            }
            GameCommand::TakeBack | GameCommand::PlayOn
                if !self.awaits_coach() && self.warning().is_none() =>
            {
                return Err(TableError::Stale);
            }
            GameCommand::TakeBack => self.table.undo()?,
            GameCommand::PlayOn => {
                self.coached = Some((self.table.revision(), None));
                self.next_turn(now);
                return Ok(());
            }
            GameCommand::MoveNow => {
                if self.awaits_outside_engine() && !self.is_hurried {
                    self.withdraw();
                }
                self.is_hurried = self.awaits_computer();
                return Ok(());
            }
        }
        self.changed(now);
        Ok(())
    }

    /// The coach's or the computer's turn, once its pause is over. It is given once, unless it is [withdrawn](GameFlow::withdraw).
    pub fn take_question(&mut self, now: Duration) -> Option<Question> {
        self.tick(now);
        if !self.awaits_computer() || self.asked.is_some() || now < self.since {
            return None;
        }
        let mut limits = self.limits.clone();
        if self.is_hurried && self.awaits_outside_engine() {
            limits.time = Some(limits.time.map_or(OUTSIDE_RUSH, |time| time.min(OUTSIDE_RUSH)));
        }
        let check = self.table.coach_question().filter(|_| self.awaits_coach());
        let question = check.or_else(|| self.table.question(&limits, &self.weights))?;
        self.asked = Some(question.ticket);
        Some(question)
    }

    /// Whether some question is being answered. Once it is not, the search can be stopped.
    pub fn awaits_answer(&self) -> bool {
        self.asked.is_some()
    }

    pub(crate) fn awaits(&self, ticket: u64) -> bool {
        self.asked == Some(ticket)
    }

    /// Whether the search should be stopped for its answer.
    pub fn is_hurried(&self) -> bool {
        self.is_hurried && !self.awaits_outside_engine()
    }

    /// Gives up waiting for an answer, so that the question can be taken again.
    pub fn withdraw(&mut self) {
        self.asked = None;
    }

    /// Plays the computer's answer, and tells whether it did: it may be late, a failure, or the
    /// coach's.
    pub fn accept(&mut self, answer: &Answer, now: Duration) -> bool {
        self.tick(now);
        let is_awaited = self.awaits(answer.ticket);
        if is_awaited && self.awaits_coach() {
            self.coached = Some((self.table.revision(), answer.warning.clone()));
            self.next_turn(now);
            self.since = now;
            return false;
        } else if is_awaited && answer.failure.is_some() {
            self.changed(now);
            self.failure.clone_from(&answer.failure);
        } else if is_awaited {
            // A computer that cannot go on must not be asked again for ever.
            self.is_paused = self.table.accept(answer).is_err() || answer.steps.is_empty();
            self.changed(now);
        }
        is_awaited && answer.failure.is_none()
    }

    /// Stops the clocks and the computer while nobody attends to the game, and saves the time used.
    pub fn suspend(&mut self, now: Duration) {
        self.tick(now);
        if !self.is_suspended {
            let was_ticking = self.clock_runs();
            self.is_suspended = true;
            self.next_turn(now);
            if was_ticking { self.save(now) } else { self.saver.retry(now) }
        }
    }

    /// Lets the game go on, or start.
    pub fn proceed(&mut self, now: Duration) {
        if self.is_suspended {
            self.is_suspended = false;
            self.next_turn(now);
        }
    }

    /// Suspends the game for good, with a last try to save whatever is unsaved.
    pub fn leave(&mut self, now: Duration) {
        if self.is_suspended {
            self.saver.retry(now)
        } else {
            self.suspend(now)
        }
        self.rater.flush();
    }

    fn begin_next(&mut self) {
        self.saver.begin_next();
        self.saver.file.name().clone_into(&mut self.id);
        self.table.rematch();
        self.rater.begin(&mut self.table, &self.id);
        note_limits(&mut self.table, &self.limits);
        self.is_paused = false;
    }

    /// A result is stored before its game is, so that no crash leaves a finished game uncounted.
    fn changed(&mut self, now: Duration) {
        self.rater.count(&self.table);
        self.rater.flush();
        self.save(now);
        self.next_turn(now);
    }

    /// Drops any question, and starts the turn anew.
    fn next_turn(&mut self, now: Duration) {
        let pause = match self.table.setup().has_person() {
            _ if !self.has_pauses || !self.awaits_computer() => Duration::ZERO,
            true => PAUSE_AFTER_PERSON,
            false => PAUSE_AFTER_COMPUTER,
        };
        self.since = now + pause;
        self.asked = None;
        self.is_hurried = false;
        self.failure = None;
        self.version += 1;
    }
}
