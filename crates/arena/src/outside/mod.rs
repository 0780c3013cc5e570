//! The manager's side of the Gomocup protocol.

mod log;
mod process;
mod reply;
mod request;

use std::time::Duration;

use narabe_rules::opening::{Action, Choice, Opening};
use narabe_rules::{Game, Move, Side, Variant, quoted};

pub use log::Log;
use process::Process;
use reply::{Figures, keyword};
pub(crate) use request::check;

use crate::clock::Clock;
use crate::player::{Effort, Halt, Player};
use crate::{Entrant, Error, Program, Reason, Runner};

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
    announced: Option<Move>,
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
            announced: None,
        }
    }

    fn process(&mut self) -> &mut Process<'a> {
        self.process.as_mut().expect("a game begins by launching the engine")
    }

    /// Sends a command that must be answered with `OK`.
    fn command(&mut self, command: String) -> Result<(), Halt> {
        let (word, time) = (keyword(&command), START_TIME + self.entrant.limits.tolerance);
        let (mut deadline, mut refusal) = (self.process().send(&[command]) + time, None);
        while let Some(line) = self.process().read(deadline)? {
            match keyword(&line.text).as_str() {
                "OK" => return Ok(()),
                "ERROR" | "UNKNOWN" => {
                    deadline = deadline.min(line.at + AFTER_ERROR);
                    refusal = Some(quoted(&line.text));
                }
                _ => {}
            }
        }
        Err(match refusal {
            Some(said) => Halt::Forfeit(Reason::Refusal, format!("answered {word} with {said}")),
            None => Halt::Forfeit(
                Reason::Time,
                format!("did not answer {word} within {} ms", time.as_millis()),
            ),
        })
    }

    /// Clears the board, and tells whether the engine could. A second `START` would not do: some
    /// engines keep their stones through it.
    fn restart(&mut self) -> Result<bool, Halt> {
        match self.command("RESTART".to_owned()) {
            Err(Halt::Forfeit(..)) => self.restarts = false,
            other => other?,
        }
        Ok(self.restarts)
    }

    fn launch(&mut self, speaker: &str) -> Result<(), Halt> {
        if let Some(old) = self.process.take() {
            old.end();
        }
        let failed =
            |cause| Halt::Failed(Error::Launch { program: self.program.path.clone(), cause });
        let process = Process::launch(self.program, self.runner).map_err(failed)?;
        self.process.insert(process).speaker = speaker.to_owned();
        let start = match (self.variant.size().width(), self.variant.size().height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        self.command(start)
    }

    /// Sends a request on the clock, and waits for a line of moves. `SWAP` is a line of none.
    fn ask(&mut self, mut lines: Vec<String>, clock: &Clock) -> Result<(Vec<Move>, Effort), Halt> {
        lines.insert(0, request::time_left(clock.left()));
        let asked = self.process().send(&lines);
        let (mut figures, mut refusal) = (Figures::default(), None);
        while let Some(line) = self.process().read(asked + clock.fatal())? {
            let answer = match keyword(&line.text).as_str() {
                "SWAP" if line.text.len() == "SWAP".len() => Some(Ok(Vec::new())),
                "MESSAGE" | "DEBUG" => {
                    figures.read(&line.text);
                    None
                }
                // It may be about an INFO line, with the move still to come.
                "ERROR" | "UNKNOWN" => {
                    refusal = Some(quoted(&line.text));
                    None
                }
                _ => reply::moves(&line.text, self.variant.size()),
            };
            if let Some(moves) = answer {
                return Ok((moves.map_err(Halt::illegal)?, figures.effort(line.at - asked)));
            }
        }
        let (waited, allowed) = (clock.fatal().as_millis(), clock.allowed().as_millis());
        let silence = format!("did not move within {waited} ms, with {allowed} ms to spend");
        Err(match refusal {
            Some(said) => Halt::Forfeit(Reason::Refusal, format!("said {said} and {silence}")),
            None => Halt::Forfeit(Reason::Time, silence),
        })
    }
}

impl Player for Outside<'_> {
    fn new_game(&mut self, number: u64) -> Result<(), Halt> {
        let (speaker, settings) = (
            format!("game {number} {}", self.entrant.name),
            request::settings(self.program, &self.entrant.limits, self.variant),
        );
        if self.process.is_none() && self.restarts {
            // Engines set up their hash and weights when they get their settings. With a RESTART
            // to answer after those, they do it before the clock of the first move starts.
            self.launch(&speaker)?;
            self.process().send(&settings);
        }
        if let Some(process) = &mut self.process {
            process.speaker.clone_from(&speaker);
        }
        if !(self.restarts && self.restart()?) {
            self.launch(&speaker)?;
        }
        self.process().send(&settings);
        (self.seen, self.announced) = (Some(0), None);
        Ok(())
    }

    fn decide(&mut self, opening: &Opening, clock: &Clock) -> Result<(Vec<Action>, Effort), Halt> {
        let laid = opening.game().moves();
        let request = |with_owners| request::board("SWAP2BOARD", opening.game(), with_owners);
        let (mut moves, mut effort) = self.ask(request(false), clock)?;
        // Rapfi skips stones that have no owner, and so answers as if the board were empty.
        if moves.len() == 3 && !laid.is_empty() {
            let first_try = effort.time;
            (moves, effort) = self.ask(request(true), clock)?;
            effort.time += first_try;
        }
        self.seen = None;
        let place = |turn: &Move| turn.point().map(Action::Place);
        let stones: Option<Vec<Action>> = moves.iter().map(place).collect();
        let stones = stones.ok_or_else(|| Halt::illegal("there is no passing in an opening"))?;
        // The protocol's SWAP means "I take Black", whichever colour the engine holds.
        let held = opening.side_of(opening.actor());
        let take = |side| Action::Choose(if side == held { Choice::Stay } else { Choice::Swap });
        let actions = match (laid.len(), &stones[..]) {
            (0, [_, _, _]) => stones,
            (3 | 5, []) => vec![take(Side::Black)],
            (3, &[fourth, fifth]) => vec![Action::Choose(Choice::AddTwo), fourth, fifth],
            (3 | 5, [_]) => {
                self.announced = Some(moves[0]);
                vec![take(Side::White)]
            }
            (laid, given) => {
                let given = if given.is_empty() {
                    "SWAP".into()
                } else {
                    format!("{} points", given.len())
                };
                return Err(Halt::illegal(format!(
                    "{given} in answer to SWAP2BOARD with {laid} stones"
                )));
            }
        };
        Ok((actions, effort))
    }

    fn announced(&mut self) -> Option<Move> {
        self.announced.take()
    }

    fn choose(&mut self, game: &Game, clock: &Clock) -> Result<(Move, Effort), Halt> {
        let seen = self.seen.filter(|_| !self.program.by_board);
        let (moves, effort) = self.ask(request::turn(game, seen), clock)?;
        self.seen = Some(game.moves().len() + 1);
        match moves[..] {
            [turn] => Ok((turn, effort)),
            _ => Err(Halt::illegal(format!("{} moves are no answer to one turn", moves.len()))),
        }
    }

    fn discard(&mut self) {
        self.process = None;
    }
}

impl Drop for Outside<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.end();
        }
    }
}
