//! The game at the table: two seats, their clocks, and all that people do besides moving.

mod question;
mod rated;
mod recall;
mod record;
mod setup;
mod state;
mod step;

use std::time::Duration;

use narabe_records::GameResult;
use narabe_rules::opening::Opening;
use narabe_rules::{Game, Move, Side, parse_typed_move};

pub use question::{Answer, Question};
pub(crate) use rated::Aid;
pub use recall::{Origin, Recollection};
pub(crate) use record::{read_times, write_times};
pub use setup::{Seat, Setup};
use state::State;
pub use step::{Step, TableError};

use narabe_players::{Opponent, Tally, ThoughtNote, Weights};

/// Far more than the largest board takes, and a bound on a saved game's size.
const MOST_STEPS: usize = 10_000;

/// The time left to the host and to the guest.
pub(crate) type Clocks = [Duration; 2];

/// A step that was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    seat: Seat,
    step: Step,
    /// The clocks just after it.
    clocks: Clocks,
    /// Whether it is one of the moves that the game was set up with.
    is_preset: bool,
    /// The thought that chose it, if a computer did.
    note: Option<ThoughtNote>,
}

/// A game between two seats, each with a person or a computer player.
///
/// All that it shows follows from its set-up and its steps, so undo, redo and a resumed game are
/// replays.
#[derive(Clone, Debug)]
pub struct Table {
    setup: Setup,
    state: State,
    log: Vec<Entry>,
    /// The steps taken back, the next to redo last.
    undone: Vec<Entry>,
    clocks: Clocks,
    revision: u64,
    /// The name under which its result is rated, unless the person has had some aid.
    rated_as: Option<String>,
    aid: Option<Aid>,
}

impl Table {
    /// A game that is ready for its next move. The set-up's moves can be taken back.
    pub fn new(mut setup: Setup) -> Result<Table, TableError> {
        setup.check_seats()?;
        if setup.start.outcome().is_some() {
            return Err(TableError::Over);
        }
        Table::replaying(setup.clone()).or_else(|_| {
            // A record can hold moves that no player may make. Its position is still playable.
            setup.start = Game::from_position(setup.start.position().clone())?;
            setup.start.outcome().map_or(Ok(()), |_| Err(TableError::Over))?;
            Table::replaying(setup)
        })
    }

    fn replaying(setup: Setup) -> Result<Table, TableError> {
        let state = State::start(&setup)?;
        let moves = setup.start.moves().to_vec();
        let clocks = setup.full_clocks();
        let mut table = Table {
            setup,
            state,
            log: Vec::new(),
            undone: Vec::new(),
            clocks,
            revision: 0,
            rated_as: None,
            aid: None,
        };
        for turn in moves {
            table.take(Step::Play(turn))?;
            table.set_clocks(clocks);
        }
        table.log.iter_mut().for_each(|entry| entry.is_preset = true);
        Ok(table)
    }

    /// Starts again, with the same set-up and the same colours.
    pub fn rematch(&mut self) {
        let fresh = Table::replaying(self.setup.clone()).expect("this set-up was taken before");
        *self = Table { revision: self.revision + 1, ..fresh };
    }

    /// How the game began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The position, and the moves since the last edit.
    pub fn game(&self) -> &Game {
        &self.state.game
    }

    /// The opening, until it is over.
    pub fn opening(&self) -> Option<&Opening> {
        self.state.opening.as_ref()
    }

    /// How the game ended, on the board or off it.
    pub fn result(&self) -> Option<GameResult> {
        self.state.result()
    }

    /// The host's result, or nothing if the game is not over.
    pub fn tally(&self) -> Tally {
        let none = Tally::default();
        match self.result().map(|result| result.winner().map(|side| self.seat_of(side))) {
            None => none,
            Some(Some(Seat::Host)) => Tally { wins: 1, ..none },
            Some(Some(Seat::Guest)) => Tally { losses: 1, ..none },
            Some(None) => Tally { draws: 1, ..none },
        }
    }

    /// Whether a person has taken a step, or between computers, whether either has.
    pub fn has_begun(&self) -> bool {
        self.log.iter().any(|entry| !entry.is_preset && self.is_chosen(entry))
    }

    /// Whether a seat has chosen a move by other weights than experience's usual ones.
    pub fn has_changed_weights(&self, seat: Seat) -> bool {
        let mut notes =
            self.log.iter().filter(|it| it.seat == seat).filter_map(|it| it.note.as_ref());
        notes.any(ThoughtNote::has_changed_weights)
    }

    /// The weights that experience last scored by.
    pub fn last_weights(&self) -> Weights {
        let is_experience = |entry: &&Entry| self.setup.is_experience(entry.seat);
        let last = self.log.iter().rev().filter(is_experience).find_map(|it| it.note.as_ref());
        last.and_then(ThoughtNote::weights).unwrap_or_default()
    }

    /// The seat that [`Step::Resign`] would resign, if any may.
    pub fn resigner(&self) -> Option<Seat> {
        let seat = self.actor().map(|_| self.state.taker(&self.setup, Step::Resign));
        seat.filter(|&seat| self.setup.sitter(seat) == Opponent::Human)
    }

    /// Whether the side to move may pass: by the rule, or for want of a legal point.
    pub fn may_pass(&self) -> bool {
        let game = self.game();
        let is_stuck = || game.position().legal_points().next().is_none();
        self.result().is_none()
            && self.opening().is_none()
            && (game.check(Move::Pass).is_ok() || is_stuck())
    }

    /// Whether it has a step and has not ended.
    pub fn is_unfinished(&self) -> bool {
        self.result().is_none() && !self.log.is_empty()
    }

    /// Whose turn it is, unless the game is over.
    pub fn actor(&self) -> Option<Seat> {
        self.result().is_none().then(|| self.state.actor())
    }

    /// Whether the game waits for a person.
    pub fn awaits_person(&self) -> bool {
        self.actor().is_some_and(|seat| self.setup.sitter(seat) == Opponent::Human)
    }

    /// The colour that a seat holds now.
    pub fn side_of(&self, seat: Seat) -> Side {
        self.state.side_of(seat)
    }

    /// The seat that holds a colour now.
    pub fn seat_of(&self, side: Side) -> Seat {
        self.state.seat_of(side)
    }

    /// Every step so far, with the seat that took it.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (Seat, Step)> + ExactSizeIterator {
        self.log.iter().map(|entry| (entry.seat, entry.step))
    }

    /// Every stone played and every pass, those before an edit too.
    pub fn moves(&self) -> Vec<Move> {
        self.log.iter().filter_map(|entry| as_move(entry.step)).collect()
    }

    /// A number that grows at every change but the running of a clock.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The time on a seat's clock, if there are clocks.
    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        self.setup.clock.map(|_| self.clocks[seat as usize])
    }

    /// Takes `elapsed` from the clock of the seat whose turn it is, which loses at zero.
    pub fn tick(&mut self, elapsed: Duration) {
        let Some(seat) = self.actor().filter(|_| self.setup.clock.is_some()) else { return };
        let left = &mut self.clocks[seat as usize];
        *left = left.saturating_sub(elapsed);
        if left.is_zero() {
            // Only a game at its limit of steps refuses this, and nobody can move in that.
            let _ = self.take(Step::OutOfTime);
        }
    }

    /// Reads a typed move, or under an opening rule the answer to whatever is asked.
    pub fn read(&self, text: &str) -> Result<Step, TableError> {
        Ok(match self.opening() {
            Some(opening) => Step::Open(opening.read(text)?),
            None => Step::Play(parse_typed_move(text, self.game().variant().size())?),
        })
    }

    /// Takes a person's step. A refused step changes nothing.
    pub fn act(&mut self, step: Step) -> Result<(), TableError> {
        if self.setup.sitter(self.state.taker(&self.setup, step)) != Opponent::Human {
            match step {
                Step::Edit(..) | Step::GiveTurn(_) | Step::SwapSides => {}
                _ if self.result().is_some() => return Err(TableError::Over),
                Step::Resign => return Err(TableError::NoPerson),
                _ => return Err(TableError::ComputersTurn),
            }
        }
        // Saved games are replayed through `take` too, so it accepts offers that the rule refuses.
        if let Some(opening) = self.opening().filter(|_| self.result().is_none()) {
            match step {
                Step::Open(action) => opening.check(action)?,
                Step::Play(Move::Place(point)) => opening.check(opening.action_at(point))?,
                _ => {}
            }
        }
        self.take(step)?;
        Aid::of_step(step).into_iter().for_each(|aid| self.note_aid(aid));
        Ok(())
    }

    /// Takes back a person's last step and all that followed it; between computers, one step.
    pub fn undo(&mut self) -> Result<(), TableError> {
        let kept = self.log.iter().rposition(|entry| self.is_chosen(entry));
        self.undone.extend(self.log.drain(kept.ok_or(TableError::NothingToUndo)?..).rev());
        self.note_aid(Aid::TakeBack);
        self.replay();
        Ok(())
    }

    /// Takes again what [`undo`](Table::undo) last took back. Any other step forgets that.
    pub fn redo(&mut self) -> Result<(), TableError> {
        let next = self.undone.iter().rposition(|entry| self.is_chosen(entry));
        let rest = &self.undone[..next.ok_or(TableError::NothingToRedo)?];
        let left = rest.iter().rposition(|entry| self.is_chosen(entry)).map_or(0, |at| at + 1);
        self.log.extend(self.undone.drain(left..).rev());
        self.replay();
        Ok(())
    }

    /// Whether there is anything to undo.
    pub fn can_undo(&self) -> bool {
        self.log.iter().any(|entry| self.is_chosen(entry))
    }

    /// Whether there is anything to redo.
    pub fn can_redo(&self) -> bool {
        self.undone.iter().any(|entry| self.is_chosen(entry))
    }

    /// Whether undo and redo stop at this step.
    fn is_chosen(&self, entry: &Entry) -> bool {
        let is_persons = self.setup.sitter(entry.seat) == Opponent::Human;
        entry.step != Step::OutOfTime && (is_persons || !self.setup.has_person())
    }

    fn replay(&mut self) {
        let replayed = State::start(&self.setup).and_then(|mut state| {
            self.log.iter().try_for_each(|entry| state.take(entry.seat, entry.step))?;
            Ok(state)
        });
        self.state = replayed.expect("these steps were taken before");
        self.clocks = self.log.last().map_or(self.setup.full_clocks(), |entry| entry.clocks);
        self.revision += 1;
    }

    /// Takes anyone's step.
    fn take(&mut self, step: Step) -> Result<(), TableError> {
        if self.log.len() >= MOST_STEPS {
            return Err(TableError::TooLong(MOST_STEPS));
        }
        let step = match (step, self.opening()) {
            (Step::Play(Move::Place(point)), Some(opening)) => Step::Open(opening.action_at(point)),
            _ => step,
        };
        let seat = self.state.taker(&self.setup, step);
        self.state.take(seat, step)?;
        if let (Some(control), Step::Play(_) | Step::Open(_)) = (self.setup.clock, step) {
            self.clocks[seat as usize] += control.increment;
        }
        self.log.push(Entry { seat, step, clocks: self.clocks, is_preset: false, note: None });
        self.undone.clear();
        self.revision += 1;
        Ok(())
    }

    /// The host's and the guest's time left.
    pub(crate) fn clocks(&self) -> Clocks {
        self.clocks
    }

    /// Takes off the time that was used after the last step.
    pub(crate) fn wind_clocks_down(&mut self, left: Clocks) {
        self.clocks = [0, 1].map(|seat| self.clocks[seat].min(left[seat]));
    }

    /// Sets the clocks as they were just after the last step.
    fn set_clocks(&mut self, clocks: Clocks) {
        self.clocks = clocks;
        if let Some(entry) = self.log.last_mut() {
            entry.clocks = clocks;
        }
    }
}

/// The stone or the pass that a step plays.
fn as_move(step: Step) -> Option<Move> {
    match step {
        Step::Play(turn) => Some(turn),
        Step::Open(action) => action.stone().map(Move::Place),
        _ => None,
    }
}
