//! The game as a dialogue, a line at a time and with no escape codes: for scripts, screen readers
//! and the simplest terminals. It asks only for moves and, after a game, whether to play again.

mod lines;
mod request;

use std::io::{self, IsTerminal, StdinLock, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use narabe_engine::Stopwatch;
use narabe_players::{Computer, ThinkLimits, Thought};
use narabe_rules::opening::{Ask, OpeningRule};
use narabe_rules::{Move, Point, Variant, parse_typed_move};
use narabe_session::{Answer, Question, Seat, Sitting, Table};

use crate::narration::{self, capitalised, is_solo, name, title};
use crate::refusal::{one_line, warn};
use crate::text::{self, Board};
pub(crate) use lines::Lines;
use request::{HELP, Request};

/// Plays until the person leaves or the input ends, and then prints the sitting's tally.
pub(crate) fn run(sitting: Sitting, computer: Computer, limits: ThinkLimits) -> anyhow::Result<()> {
    let farewell = Arc::new(Mutex::new(farewell(&sitting)));
    let at_interrupt = Arc::clone(&farewell);
    crate::interrupt::exit_after(move || {
        let words = at_interrupt.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = writeln!(io::stdout(), "\n{words}");
    });
    let input = Lines::new(io::stdin().lock());
    let ticked = Instant::now();
    Dialogue { sitting, computer, limits, input, thought: None, ticked, farewell }.run()
}

fn farewell(sitting: &Sitting) -> String {
    let (table, tally) = (sitting.table(), sitting.tally());
    let whose =
        if is_solo(table) { String::new() } else { format!(", for {}", name(table, Seat::Host)) };
    let (parting, guest) = (narration::parting(sitting), title(table.setup().guest));
    format!("{parting}This sitting against {guest}{whose}: {tally}")
}

struct Dialogue {
    sitting: Sitting,
    computer: Computer,
    limits: ThinkLimits,
    input: Lines<StdinLock<'static>>,
    /// The computer's last move or hint, for "why".
    thought: Option<Thought>,
    /// When the clocks were last brought up to date.
    ticked: Instant,
    /// Kept current for Ctrl-C, which comes on another thread.
    farewell: Arc<Mutex<String>>,
}

/// Whether the person is still there.
#[derive(PartialEq)]
enum Person {
    Stays,
    Leaves,
}

impl Dialogue {
    fn run(mut self) -> anyhow::Result<()> {
        let played = self.play_games();
        self.sitting.save_again();
        played?;
        Ok(say(farewell(&self.sitting))?)
    }

    fn play_games(&mut self) -> anyhow::Result<()> {
        self.introduce()?;
        while self.play_game()? == Person::Stays && self.play_again()? == Person::Stays {
            self.thought = None;
        }
        Ok(())
    }

    fn table(&self) -> &Table {
        self.sitting.table()
    }

    /// Brings the clocks up to date, and then changes the game.
    fn change<T>(&mut self, change: impl FnOnce(&mut Table) -> T) -> T {
        let elapsed = std::mem::replace(&mut self.ticked, Instant::now()).elapsed();
        let answer = self.sitting.change(|table| {
            table.tick(elapsed);
            change(table)
        });
        if let Some(trouble) = self.sitting.take_trouble() {
            warn(format_args!("{trouble}; play goes on"));
        }
        *self.farewell.lock().unwrap_or_else(PoisonError::into_inner) = farewell(&self.sitting);
        answer
    }

    fn play_game(&mut self) -> anyhow::Result<Person> {
        self.ticked = Instant::now();
        loop {
            if let Some(verdict) = narration::verdict(self.table()) {
                self.show_board()?;
                say(verdict)?;
                return Ok(Person::Stays);
            }
            if let Some(question) = self.table().question(&self.limits) {
                self.computers_turn(&question)?;
            } else if self.persons_turn()? == Person::Leaves {
                return Ok(Person::Leaves);
            }
        }
    }

    fn introduce(&self) -> io::Result<()> {
        let (table, setup) = (self.table(), self.table().setup());
        let variant = table.game().variant();
        let colour = text::marked(variant, table.side_of(Seat::Host));
        let host = match setup.host.player() {
            Some(_) => title(setup.host),
            None => name(table, Seat::Host),
        };
        say(format_args!("{variant}: {host} as {colour} against {}.", title(setup.guest)))?;
        if setup.opening != OpeningRule::Free {
            say(format_args!("{} opening. {}", setup.opening.title(), setup.opening.summary()))?;
        }
        if !setup.has_person() {
            Ok(())
        } else if variant == Variant::TIC_TAC_TOE {
            say("Type a row and a column, such as 0 2, or \"help\".")
        } else {
            say(format_args!("Type a point, such as {}, or \"help\".", variant.size().centre()))
        }
    }

    fn show_board(&self) -> io::Result<()> {
        say(format_args!("\n{}", Board::for_prompt(self.table().game())))
    }

    fn think(&mut self, question: &Question) -> Answer {
        let answer = question.answer(&mut self.computer, &Stopwatch::start(), &mut |_| {});
        self.thought.clone_from(&answer.thought);
        answer
    }

    fn computers_turn(&mut self, question: &Question) -> anyhow::Result<()> {
        let answer = self.think(question);
        let table = self.table();
        let actor = table.actor().map(|seat| name(table, seat)).unwrap_or_default();
        let deeds = narration::deeds(table, &answer.steps, true);
        match self.change(|table| table.accept(&answer)) {
            Ok(()) => Ok(say(capitalised(&format!("{actor} {deeds}.")))?),
            Err(_) if self.table().result().is_some() => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Asks until the game changes or the person leaves.
    fn persons_turn(&mut self) -> anyhow::Result<Person> {
        self.show_board()?;
        let revision = self.table().revision();
        while self.table().revision() == revision {
            let Some(line) = self.ask(&prompt(self.table()))? else { return Ok(Person::Leaves) };
            let done = match Request::read(&line, self.table()) {
                Ok(Request::Quit) => return Ok(Person::Leaves),
                Ok(request) => self.grant(request),
                Err(reason) => Err(reason),
            };
            match done {
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(reason) => say(one_line(&reason.to_string()))?,
                Ok(()) => self.change(|_| ()),
            }
        }
        Ok(Person::Stays)
    }

    fn grant(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Step(step) => self.change(|table| table.act(step))?,
            Request::Undo | Request::Redo => {
                self.change(if request == Request::Undo { Table::undo } else { Table::redo })?;
                self.thought = None;
            }
            Request::Hint => {
                let answer = self.think(&self.table().hint_question()?);
                say(narration::hint(self.table(), &answer.steps, true))?;
            }
            Request::Why(point) => say(self.why(point))?,
            Request::Board => self.show_board()?,
            Request::Help => say(narration::fitted(HELP, self.table().game().variant()))?,
            Request::Quit => {}
        }
        Ok(())
    }

    fn why(&self, point: Option<Point>) -> String {
        match (&self.thought, point) {
            (None, _) => "There is no move to explain yet. A hint has its reasons too.".to_owned(),
            (Some(thought), None) => thought.why(),
            (Some(thought), Some(point)) => {
                thought.why_at(point).unwrap_or_else(|| format!("{point} was not an empty point."))
            }
        }
    }

    /// Any answer but a no plays again, except a move that was typed ahead for the last game.
    fn play_again(&mut self) -> io::Result<Person> {
        let size = self.table().game().variant().size();
        loop {
            let Some(line) = self.ask("Play again? (y/n)")? else { return Ok(Person::Leaves) };
            match line.to_lowercase().as_str() {
                line if is_no(line) => return Ok(Person::Leaves),
                "why" | "why?" => say(self.why(None))?,
                "undo" | "u" => match self.change(Table::undo) {
                    Ok(()) => return Ok(Person::Stays),
                    Err(reason) => say(reason)?,
                },
                line if matches!(parse_typed_move(line, size), Ok(Move::Place(_))) => {
                    say("the game is over")?;
                }
                _ => break,
            }
        }
        self.sitting.rematch();
        self.computer.clear();
        say("")?;
        self.introduce()?;
        Ok(Person::Stays)
    }

    /// A person types on the prompt's line. A script gets whole lines, so that it can wait for one.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let is_typed = io::stdin().is_terminal() && io::stdout().is_terminal();
        write!(io::stdout(), "{prompt}{}", if is_typed { ' ' } else { '\n' })?;
        io::stdout().flush()?;
        let line = self.input.next()?;
        if is_typed && line.is_none() {
            say("")?;
        }
        Ok(line)
    }
}

fn prompt(table: &Table) -> String {
    let seat = table.actor().unwrap_or(Seat::Host);
    let colour = text::marked(table.game().variant(), table.side_of(seat));
    let clock = narration::clock(table, seat).map(|left| format!(", {left} left"));
    let clock = clock.unwrap_or_default();
    let whose = if is_solo(table) { "Your".to_owned() } else { name(table, seat) + "'s" };
    match table.opening() {
        Some(opening) => {
            let is_choice = matches!(opening.ask(), Some(Ask::Choice(_)));
            let wanted = if is_choice { format!("; {}", opening.wanted()) } else { String::new() };
            format!("{}\n{} turn{clock}{wanted}:", opening.prompt(), capitalised(&whose))
        }
        None => format!("{} move, {colour}{clock}:", capitalised(&whose)),
    }
}

/// Whether an answer, in small letters, declines to go on.
pub(crate) fn is_no(answer: &str) -> bool {
    matches!(answer, "n" | "no" | "ｎ" | "q" | "quit" | "exit")
}

/// Prints a line. Unlike `println!`, it takes a closed pipe without a panic.
pub(crate) fn say(words: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{words}")
}
