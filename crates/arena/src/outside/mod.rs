//! The manager's side of the Gomocup protocol.

mod child;
mod log;
mod pool;
mod process;
mod reply;
mod request;

use std::mem;
use std::ops::Range;
use std::time::{Duration, Instant};

use narabe_rules::opening::{Action, Choice, Opening};
use narabe_rules::{Game, Move, Point, Position, Side, Variant};

pub use log::ProtocolLog;
pub use pool::EnginePool;
use process::Process;
use reply::{SearchInfo, keyword};
pub(crate) use request::check;

use crate::clock::MatchClock;
use crate::competitor::{Competitor, NoAnswer, SearchStats};
use crate::{Entrant, MatchError, Program, Runner, Termination};

/// The time for answering `START` or `RESTART`, on top of the tolerance. An engine may have weights to load.
const START_TIME: Duration = Duration::from_secs(5);
/// The wait for an `OK` after an error, which may have been about a setting or an earlier line.
const AFTER_ERROR: Duration = Duration::from_millis(300);

/// An outside engine. It is launched when first needed, and again after each forfeit.
///
/// It is never asked `ABOUT`, which some engines leave unanswered.
pub(crate) struct Outside<'a> {
    entrant: &'a Entrant,
    program: &'a Program,
    variant: Variant,
    runner: &'a Runner,
    process: Option<Process<'a>>,
    /// Until it turns out not to know `RESTART`.
    restarts: bool,
    /// How many of the game's moves the engine has on its board, if that is known.
    seen: Option<usize>,
    /// Whether it has been asked for a move since its board was last cleared.
    in_open_game: bool,
    announced: Option<(Move, SearchStats)>,
    /// The points that it printed as its line for its last answer.
    printed_line: Vec<Point>,
    /// Who this is, in the log.
    log_name: String,
}

impl<'a> Outside<'a> {
    pub(crate) fn new(
        entrant: &'a Entrant,
        program: &'a Program,
        variant: Variant,
        runner: &'a Runner,
    ) -> Outside<'a> {
        Outside {
            entrant,
            program,
            variant,
            runner,
            process: None,
            restarts: true,
            seen: None,
            in_open_game: false,
            announced: None,
            printed_line: Vec::new(),
            log_name: String::new(),
        }
    }

    fn process(&mut self) -> &mut Process<'a> {
        self.process.as_mut().expect("a game begins by launching the engine")
    }

    /// Sends a command that must be answered with `OK`.
    fn command(&mut self, command: String) -> Result<(), NoAnswer> {
        let word = keyword(&command);
        let time = START_TIME + self.entrant.limits.tolerance;
        let mut deadline = self.process().send(&[command]) + time;
        let mut refusal = None;
        while let Some(line) = self.process().read(deadline)? {
            match keyword(&line.text).as_str() {
                "OK" => return Ok(()),
                "ERROR" | "UNKNOWN" => {
                    deadline = deadline.min(line.at + AFTER_ERROR);
                    refusal = Some(reply::complaint(&line.text));
                }
                _ => {}
            }
        }
        Err(match refusal {
            Some(said) => {
                NoAnswer::Forfeit(Termination::Refusal, format!("answered {word} with {said}"))
            }
            None => NoAnswer::Forfeit(
                Termination::Time,
                format!("did not answer {word} within {} ms", time.as_millis()),
            ),
        })
    }

    /// Clears the board, and tells whether the engine could. A second `START` would not do: some
    /// engines keep their stones through it.
    fn restart(&mut self) -> Result<bool, NoAnswer> {
        match self.command("RESTART".to_owned()) {
            Err(NoAnswer::Forfeit(..)) => self.restarts = false,
            other => other?,
        }
        Ok(self.restarts)
    }

    fn launch(&mut self) -> Result<(), NoAnswer> {
        if let Some(old) = self.process.take() {
            old.end();
        }
        let failed = |cause| {
            NoAnswer::Failed(MatchError::Launch { program: self.program.path.clone(), cause })
        };
        let process = Process::launch(self.program, self.runner).map_err(failed)?;
        self.process.insert(process).log_name.clone_from(&self.log_name);
        let start = match (self.variant.size().width(), self.variant.size().height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        self.command(start)
    }

    /// Sends the `INFO` lines, which follow every clearing of the board.
    fn send_settings(&mut self) {
        let settings = request::settings(self.program, &self.entrant.limits, self.variant);
        self.process().send(&settings);
    }

    /// Clears the board ahead of a `BOARD`, off the clock. Engines that are made from Piskvork's
    /// template add the stones of a `BOARD` to those that they have.
    fn clear_open_game(&mut self) -> Result<(), NoAnswer> {
        if mem::take(&mut self.in_open_game) {
            if self.restarts { self.command("RESTART".to_owned()) } else { self.launch() }?;
            self.send_settings();
        }
        Ok(())
    }

    /// Sends a request on the clock, and waits for a line of moves. `SWAP` is a line of none.
    fn ask(
        &mut self,
        mut lines: Vec<String>,
        clock: &MatchClock,
    ) -> Result<(Vec<Move>, SearchStats), NoAnswer> {
        lines.insert(0, request::time_left(clock.left()));
        self.in_open_game = true;
        let size = self.variant.size();
        let asked = self.process().send(&lines);
        let mut info = SearchInfo::default();
        let mut refusal = None;
        // From a `SUGGEST` to our `PLAY`, which is not the engine's time.
        let mut pause: Option<Range<Instant>> = None;
        let paused_by = |pause: &Option<Range<Instant>>, now: Instant| {
            pause.as_ref().map_or(Duration::ZERO, |pause| pause.end.min(now) - pause.start)
        };
        while let Some(line) =
            self.process().read(asked + clock.deadline() + paused_by(&pause, Instant::now()))?
        {
            let answer = match keyword(&line.text).as_str() {
                "SWAP" if line.text.len() == "SWAP".len() => Some(Ok(Vec::new())),
                "SUGGEST" if pause.is_none() => {
                    if let Some(turn) = reply::suggestion(&line.text, size) {
                        let play = request::play(turn.map_err(NoAnswer::illegal)?, size);
                        pause = Some(line.at..self.process().follow_up(&[play]));
                    }
                    None
                }
                "MESSAGE" | "DEBUG" => {
                    info.read(&line.text);
                    None
                }
                // It may be about an INFO line, with the move still to come.
                "ERROR" | "UNKNOWN" => {
                    refusal = Some(reply::complaint(&line.text));
                    None
                }
                _ => reply::moves(&line.text, size),
            };
            if let Some(moves) = answer {
                let time = line.at - asked - paused_by(&pause, line.at);
                self.printed_line = mem::take(&mut info.line);
                return Ok((moves.map_err(NoAnswer::illegal)?, info.stats(time)));
            }
        }
        let [waited, allowed] = [clock.deadline(), clock.allowed()].map(|time| time.as_millis());
        let silence = format!("did not move within {waited} ms, with {allowed} ms to spend");
        Err(match refusal {
            Some(said) => {
                NoAnswer::Forfeit(Termination::Refusal, format!("said {said} and {silence}"))
            }
            None => NoAnswer::Forfeit(Termination::Time, silence),
        })
    }

    /// Chooses a move in any position, and gives the line that it printed too. With `reply`, the
    /// position is the one after its own last move and that stone.
    fn choose_in(
        &mut self,
        position: &Position,
        reply: Option<Point>,
        clock: &MatchClock,
    ) -> Result<(Move, SearchStats, Vec<Point>), NoAnswer> {
        let mut lines = Vec::from_iter(request::turn_time(self.program, clock.allowed()));
        match reply.filter(|_| !self.program.by_board) {
            Some(point) => lines.push(request::reply(point, position.size())),
            None => {
                self.clear_open_game()?;
                lines.extend(request::position(position));
            }
        }
        let (moves, stats) = self.ask(lines, clock)?;
        Ok((one_move(&moves)?, stats, mem::take(&mut self.printed_line)))
    }
}

impl Competitor for Outside<'_> {
    fn new_game(&mut self, number: u64) -> Result<(), NoAnswer> {
        self.log_name = format!("game {number} {}", self.entrant.name);
        if self.process.is_none() && self.restarts {
            // Engines set up their hash and weights when they get their settings. With a RESTART
            // to answer after those, they do it before the clock of the first move starts.
            self.launch()?;
            self.send_settings();
        }
        if let Some(process) = &mut self.process {
            process.log_name.clone_from(&self.log_name);
        }
        if !(self.restarts && self.restart()?) {
            self.launch()?;
        }
        self.send_settings();
        self.seen = Some(0);
        self.in_open_game = false;
        self.announced = None;
        Ok(())
    }

    fn decide(
        &mut self,
        opening: &Opening,
        clock: &MatchClock,
    ) -> Result<(Vec<Action>, SearchStats), NoAnswer> {
        let laid = opening.game().moves();
        let request = |with_owners| request::board("SWAP2BOARD", opening.game(), with_owners);
        let (mut moves, mut stats) = self.ask(request(false), clock)?;
        // Rapfi skips stones that have no owner, and so answers as if the board were empty.
        if moves.len() == 3 && !laid.is_empty() {
            let first_try = stats.time;
            (moves, stats) = self.ask(request(true), clock)?;
            stats.time += first_try;
        }
        self.seen = None;
        let place = |turn: &Move| turn.point().map(Action::Place);
        let stones: Option<Vec<Action>> = moves.iter().map(place).collect();
        let stones =
            stones.ok_or_else(|| NoAnswer::illegal("there is no passing in an opening"))?;
        // The protocol's SWAP means "I take Black", whichever colour the engine holds.
        let held = opening.side_of(opening.actor());
        let take = |side| Action::Choose(if side == held { Choice::Stay } else { Choice::Swap });
        let actions = match (laid.len(), &stones[..]) {
            (0, [_, _, _]) => stones,
            (3 | 5, []) => vec![take(Side::Black)],
            (3, &[fourth, fifth]) => vec![Action::Choose(Choice::AddTwo), fourth, fifth],
            (3 | 5, [_]) => {
                self.announced = Some((moves[0], stats));
                vec![take(Side::White)]
            }
            (laid, given) => {
                let given = if given.is_empty() {
                    "SWAP".into()
                } else {
                    format!("{} points", given.len())
                };
                return Err(NoAnswer::illegal(format!(
                    "{given} in answer to SWAP2BOARD with {laid} stones"
                )));
            }
        };
        Ok((actions, stats))
    }

    fn announced(&mut self) -> Option<(Move, SearchStats)> {
        self.announced.take()
    }

    fn choose(&mut self, game: &Game, clock: &MatchClock) -> Result<(Move, SearchStats), NoAnswer> {
        let seen = self.seen.filter(|_| !self.program.by_board);
        let request = match seen.and_then(|seen| request::turn(game, seen)) {
            Some(line) => vec![line],
            None => {
                self.clear_open_game()?;
                request::board("BOARD", game, true)
            }
        };
        let (moves, stats) = self.ask(request, clock)?;
        self.seen = Some(game.moves().len() + 1);
        Ok((one_move(&moves)?, stats))
    }

    fn discard(&mut self) {
        self.process = None;
    }
}

fn one_move(moves: &[Move]) -> Result<Move, NoAnswer> {
    match *moves {
        [turn] => Ok(turn),
        _ => Err(NoAnswer::illegal(format!("{} moves are no answer to one turn", moves.len()))),
    }
}

impl Drop for Outside<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.end();
        }
    }
}
