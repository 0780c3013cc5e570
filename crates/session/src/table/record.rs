//! A table as a game record, and back: the format of saved games.
//!
//! Any SGF reader sees the moves, the edits, the players and the result. What only a table knows
//! goes in private properties.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use narabe_records::{NodeId, Record, Turn};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Side, quoted};

use super::{Aid, Clocks, Entry, Setup, State, Step, Table, as_move};
use narabe_players::{ThoughtNote, TimeControl};

const FORMAT: u32 = 1;

// In the root.
const VERSION: &str = "NV";
const HOST: &str = "NH";
const GUEST: &str = "NG";
const HOST_SIDE: &str = "NC";
const OPENING: &str = "NO";
/// The main time and the increment, in milliseconds.
const CONTROL: &str = "NM";
/// How many of the moves the game was set up with.
const PRESET: &str = "NP";
/// `auto`, if the level was chosen to make an even game.
const LEVEL: &str = "ND";
/// `coach`, if there is one.
const COACH: &str = "NJ";
/// The name under which the result is rated.
const RATED_AS: &str = "NR";
/// The [`Aid`] that keeps it from being rated after all.
const AID: &str = "NY";
// In a step's node.
/// An opening's action that places no stone.
const ACTION: &str = "NA";
/// One of `TABLE_STEPS`.
const STEP: &str = "NS";
/// The host's and the guest's time left, in milliseconds.
const CLOCKS: &str = "NT";

/// The [`ThoughtNote`] of a computer's move.
const THOUGHT: &str = "NW";

const TABLE_STEPS: [(&str, Step); 3] =
    [("swap-sides", Step::SwapSides), ("resign", Step::Resign), ("out-of-time", Step::OutOfTime)];

impl Table {
    /// The game as a record, with all that is needed to resume it.
    pub fn to_record(&self) -> Record {
        let setup = &self.setup;
        let mut state = State::start(setup).expect("this set-up was taken before");
        let mut record = Record::from_game(&state.game);
        record.set_info(VERSION, FORMAT.to_string());
        record.set_info(HOST, setup.host.to_string());
        record.set_info(GUEST, setup.guest.to_string());
        record.set_info(HOST_SIDE, setup.host_side.name());
        if setup.opening != OpeningRule::Free {
            record.set_info(OPENING, setup.opening.name());
        }
        if let Some(control) = setup.clock {
            record.set_info(CONTROL, write_times([control.main, control.increment]));
        }
        let marks = [
            (LEVEL, setup.is_even.then_some("auto")),
            (COACH, setup.has_coach.then_some("coach")),
            (RATED_AS, self.rated_as.as_deref()),
            (AID, self.aid.map(Aid::name)),
        ];
        for (name, value) in marks {
            record.set_info(name, value.unwrap_or_default());
        }
        for side in Side::BOTH {
            let seat = self.seat_of(side);
            let mark = if self.has_changed_weights(seat) { " (changed weights)" } else { "" };
            record.set_player(side, format!("{}{mark}", setup.sitter(seat)));
        }
        let preset = self.log.iter().take_while(|entry| entry.is_preset).count();
        if preset > 0 {
            record.set_info(PRESET, preset.to_string());
        }
        record.set_result(self.result());

        let mut node = NodeId::ROOT;
        for entry in &self.log {
            let side = state.game.to_move();
            state.take(entry.seat, entry.step).expect("these steps were taken before");
            let turn = as_move(entry.step).map(|play| Turn { side, play });
            node = record.add(node, turn);
            let notes = record.notes_mut(node);
            match entry.step {
                Step::Open(action) if turn.is_none() => {
                    notes.set_property(ACTION, action.to_string());
                }
                Step::Edit(point, stone) => {
                    notes.setup = vec![(point, stone)];
                    notes.to_move = Some(side);
                }
                Step::GiveTurn(side) => notes.to_move = Some(side),
                step => (TABLE_STEPS.iter().filter(|named| named.1 == step))
                    .for_each(|named| notes.set_property(STEP, named.0)),
            }
            if setup.clock.is_some() {
                notes.set_property(CLOCKS, write_times(entry.clocks));
            }
            if let Some(ThoughtNote(note)) = &entry.note {
                notes.set_property(THOUGHT, note.as_str());
            }
        }
        record
    }

    /// The table that [`to_record`](Table::to_record) wrote, or what is wrong with the record.
    pub(crate) fn from_record(record: &Record) -> Result<Table, String> {
        let mut table = Table::new(setup_of(record)?).map_err(|error| error.to_string())?;
        let preset = record.info(PRESET).map_or(Ok(0), |text| parsed(PRESET, text))?;
        for (number, node) in record.main_line().into_iter().enumerate().skip(1) {
            table.take_node(record, node).map_err(|cause| format!("node {number}: {cause}"))?;
            let is_play = |entry: &Entry| matches!(entry.step, Step::Play(_));
            if number == preset && table.result().is_none() && table.log.iter().all(is_play) {
                table.log.iter_mut().for_each(|entry| entry.is_preset = true);
                table.setup.start = table.game().clone();
            }
        }
        // The name becomes a word of a journal's line.
        let is_name = |id: &&str| id.len() <= 60 && id.bytes().all(|it| it.is_ascii_graphic());
        table.rated_as = record.info(RATED_AS).filter(is_name).map(str::to_owned);
        if let Some(word) = record.info(AID) {
            let named = Aid::ALL.into_iter().find(|aid| aid.name() == word);
            table.aid = Some(named.ok_or_else(|| unreadable(AID, word))?);
        }
        if record.result() != table.result() {
            return Err("its result does not follow from its moves".to_owned());
        }
        Ok(table)
    }

    fn take_node(&mut self, record: &Record, node: NodeId) -> Result<(), String> {
        let notes = record.notes(node);
        let to_move = self.game().to_move();
        let mut steps = Vec::from_iter(notes.setup.iter().map(|&(at, it)| Step::Edit(at, it)));
        let given = notes.to_move.filter(|&side| side != to_move || steps.is_empty());
        steps.extend(given.map(Step::GiveTurn));
        if let Some(Turn { side, play }) = record.turn(node) {
            if side != given.unwrap_or(to_move) {
                return Err(format!("{side} moves out of turn"));
            }
            steps.push(Step::Play(play));
        }
        if let Some(word) = notes.property(ACTION) {
            steps.push(Step::Open(parsed(ACTION, word)?));
        }
        if let Some(word) = notes.property(STEP) {
            let named = TABLE_STEPS.iter().find(|named| named.0 == word);
            steps.push(named.ok_or_else(|| unreadable(STEP, word))?.1);
        }
        steps.into_iter().try_for_each(|step| self.take(step)).map_err(|e| e.to_string())?;
        if let Some(times) = notes.property(CLOCKS) {
            self.set_clocks(read_times(CLOCKS, times)?);
        }
        if let Some((entry, note)) = self.log.last_mut().zip(notes.property(THOUGHT)) {
            entry.note = Some(ThoughtNote(note.to_owned()));
        }
        Ok(())
    }
}

fn setup_of(record: &Record) -> Result<Setup, String> {
    let version = record.info(VERSION).ok_or("it is not a game that narabe saved")?;
    match parsed::<u32>(VERSION, version)? {
        FORMAT => {}
        other => return Err(format!("it has format {other}, and this narabe reads {FORMAT}")),
    }
    let needed = |name| record.info(name).ok_or_else(|| format!("it lacks {name}"));
    let start: Game = record.game_at(NodeId::ROOT).map_err(|error| error.to_string())?;
    let mut setup = Setup::new(start, parsed(GUEST, needed(GUEST)?)?);
    setup.host = parsed(HOST, needed(HOST)?)?;
    let side = needed(HOST_SIDE)?;
    let named = Side::BOTH.into_iter().find(|named| named.name() == side);
    setup.host_side = named.ok_or_else(|| unreadable(HOST_SIDE, side))?;
    if let Some(rule) = record.info(OPENING) {
        setup.opening = parsed(OPENING, rule)?;
    }
    if let Some(times) = record.info(CONTROL) {
        let [main, increment] = read_times(CONTROL, times)?;
        setup.clock = Some(TimeControl::new(main, increment));
    }
    setup.is_even = record.info(LEVEL).is_some();
    setup.has_coach = record.info(COACH).is_some();
    Ok(setup)
}

pub(crate) fn write_times([one, other]: Clocks) -> String {
    format!("{} {}", one.as_millis(), other.as_millis())
}

pub(crate) fn read_times(name: &str, text: &str) -> Result<Clocks, String> {
    let (one, other) = text.split_once(' ').ok_or_else(|| unreadable(name, text))?;
    Ok([parsed(name, one)?, parsed(name, other)?].map(Duration::from_millis))
}

fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|cause| format!("{}: {cause}", unreadable(name, text)))
}

fn unreadable(name: &str, text: &str) -> String {
    format!("cannot read {name} {}", quoted(text))
}
