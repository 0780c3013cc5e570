//! The game as a dialogue, a line at a time and with no escape codes: for scripts, screen readers
//! and the simplest terminals. It asks only for moves, after a game whether to play again, and for
//! a coach whether to take a move back.

mod lines;
mod request;

use std::io::{self, IsTerminal, StdinLock, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use narabe_players::{Computer, Stopwatch, Thought};
use narabe_rules::opening::{Ask, OpeningRule};
use narabe_rules::{Move, Phrase, Phrased, Point, Variant, parse_typed_move};
use narabe_session::{Answer, GameCommand, GameFlow, Question, Seat, Table, TableError};

use crate::narration::{self, capitalised, is_solo, name, own_seat};
use crate::refusal::{one_line, warn};
use crate::teaching;
use crate::text::{self, Board};
pub(crate) use lines::Lines;
use request::{HELP, Request};

/// Plays until the person leaves or the input ends, and then prints the series' tally.
pub(crate) fn run(flow: GameFlow, computer: Computer) -> anyhow::Result<()> {
    let game =
        SharedGame { flow: Arc::new(Mutex::new(flow.without_pauses())), started: Instant::now() };
    let interrupted = game.clone();
    crate::interrupt::exit_after(move || {
        let _ = writeln!(io::stdout(), "\n{}", interrupted.leave());
    });
    let input = Lines::new(io::stdin().lock());
    let mut dialogue = Dialogue { game, computer, input, hint: None, has_warned: false };
    let played = dialogue.play_games();
    let farewell = dialogue.game.leave();
    if played.is_err() {
        let unsaved =
            String::from_iter(dialogue.game.flow().unsaved_games().map(narration::unsaved));
        // The error that ended the dialogue is the one to report.
        let _ = write!(io::stdout(), "{unsaved}");
    }
    played?;
    Ok(say(farewell)?)
}

/// The game, which Ctrl-C reaches from another thread.
#[derive(Clone)]
struct SharedGame {
    flow: Arc<Mutex<GameFlow>>,
    started: Instant,
}

impl SharedGame {
    fn flow(&self) -> MutexGuard<'_, GameFlow> {
        self.flow.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves the game as it stands, and gives the last words.
    fn leave(&self) -> String {
        let mut flow = self.flow();
        flow.leave(self.started.elapsed());
        let table = flow.table();
        let whose = if is_solo(table) {
            String::new()
        } else {
            format!(", for {}", name(table, Seat::Host))
        };
        let parting = narration::parting(&flow);
        let opponent = if table.setup().is_even {
            "engine level auto".to_owned()
        } else {
            narration::opponent(&flow)
        };
        format!("{parting}This sitting against {opponent}{whose}: {}", narration::own_tally(&flow))
    }
}

struct Dialogue {
    game: SharedGame,
    computer: Computer,
    input: Lines<StdinLock<'static>>,
    /// The thought behind a hint for the present position, for "why".
    hint: Option<Thought>,
    /// Whether the person has been told that the game is not being saved.
    has_warned: bool,
}

/// Whether the person is still there.
#[derive(PartialEq)]
enum Person {
    Stays,
    Leaves,
}

impl Dialogue {
    fn play_games(&mut self) -> anyhow::Result<()> {
        self.introduce()?;
        self.update(GameFlow::proceed);
        while self.play_game()? == Person::Stays && self.play_again()? == Person::Stays {}
        Ok(())
    }

    /// The game as it stands.
    fn table(&self) -> Table {
        self.game.flow().table().clone()
    }

    /// Does something to the game at the present time, and tells if saving has begun to fail.
    fn update<T>(&mut self, update: impl FnOnce(&mut GameFlow, Duration) -> T) -> T {
        let mut flow = self.game.flow();
        let revision = flow.table().revision();
        let result = update(&mut flow, self.game.started.elapsed());
        self.hint.take_if(|_| flow.table().revision() != revision);
        if let Some(trouble) = flow.trouble().filter(|_| !self.has_warned) {
            warn(format_args!("{trouble}; play goes on"));
        }
        self.has_warned = flow.trouble().is_some();
        result
    }

    fn apply(&mut self, command: GameCommand) -> Result<(), TableError> {
        self.update(|flow, now| flow.apply(command, now))
    }

    fn play_game(&mut self) -> anyhow::Result<Person> {
        loop {
            if let Some(question) = self.update(GameFlow::take_question) {
                self.computers_turn(&question)?;
            } else if let Some(verdict) = narration::verdict(&self.table()) {
                self.show_board()?;
                say(verdict)?;
                self.tell_rating()?;
                return Ok(Person::Stays);
            } else if let Some(warning) = self.update(|flow, _| flow.warning().map(Phrased::phrase))
            {
                if self.offer_move_back(&warning)? == Person::Leaves {
                    return Ok(Person::Leaves);
                }
            } else if !self.table().awaits_person() {
                return Err(self.dead_end());
            } else if self.persons_turn()? == Person::Leaves {
                return Ok(Person::Leaves);
            }
        }
    }

    /// A script cannot wait for an engine to be mended, so its failure ends the dialogue.
    fn dead_end(&self) -> anyhow::Error {
        let flow = self.game.flow();
        match (flow.failure(), flow.saved_name()) {
            (Some(failure), Some(_)) => {
                anyhow!("{failure}; `{}` goes on with the game", narration::resuming(flow.table()))
            }
            (Some(failure), None) => anyhow!("{failure}"),
            (None, _) => anyhow!("the computer cannot go on"),
        }
    }

    fn introduce(&self) -> io::Result<()> {
        let table = self.table();
        let setup = table.setup();
        let variant = table.game().variant();
        let seat = own_seat(&table);
        let colour = text::marked(variant, table.side_of(seat));
        let own = narration::own_name(&table);
        let opponent = narration::opponent(&self.game.flow());
        say(format_args!("{variant}: {own} as {colour} against {opponent}."))?;
        narration::level(&table).map_or(Ok(()), say)?;
        self.tell_rating()?;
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

    fn tell_rating(&self) -> io::Result<()> {
        let note = self.game.flow().rating_note();
        note.map_or(Ok(()), |note| say(one_line(&note.to_string())))
    }

    /// Shows the board with the move that the coach has stopped, and asks until it gets an answer.
    fn offer_move_back(&mut self, warning: &Phrase) -> anyhow::Result<Person> {
        self.show_board()?;
        say(format_args!("Coach: {warning}"))?;
        let command = loop {
            let Some(line) = self.ask("Take it back? (y/n)")? else { return Ok(Person::Leaves) };
            match line.to_lowercase().as_str() {
                "y" | "yes" | "ｙ" | "u" | "undo" | "take back" => break GameCommand::TakeBack,
                "n" | "no" | "ｎ" | "play on" => break GameCommand::PlayOn,
                "q" | "quit" | "exit" => return Ok(Person::Leaves),
                "board" => self.show_board()?,
                line if let Some(term) = teaching::asked_term(line) => {
                    say(teaching::definitions(term, &warning.to_string()))?;
                }
                _ => say("type y to take the move back, or n to play on")?,
            }
        };
        self.apply(command)?;
        Ok(Person::Stays)
    }

    fn show_board(&self) -> io::Result<()> {
        let table = self.table();
        say(format_args!(
            "\n{}{}",
            Board::for_prompt(table.game()),
            text::opening_line(table.game())
        ))
    }

    fn think(&mut self, question: &Question) -> Answer {
        question.answer(&mut self.computer, &Stopwatch::start(), &mut |_| {})
    }

    /// The answer is not played if the computer's time has run out meanwhile.
    fn computers_turn(&mut self, question: &Question) -> io::Result<()> {
        let answer = self.think(question);
        let words = narration::computers_turn(&self.table(), &answer.steps, true);
        let is_played = self.update(|flow, now| flow.accept(&answer, now));
        if is_played { say(words) } else { Ok(()) }
    }

    /// Asks until the game changes or the person leaves.
    fn persons_turn(&mut self) -> anyhow::Result<Person> {
        self.show_board()?;
        let revision = self.table().revision();
        while self.table().revision() == revision {
            let Some(line) = self.ask(&prompt(&self.table()))? else { return Ok(Person::Leaves) };
            if let Some(term) = teaching::asked_term(&line) {
                say(teaching::definitions(term, &self.why(None)))?;
                continue;
            }
            let done = match Request::read(&line, &self.table()) {
                Ok(Request::Quit) => return Ok(Person::Leaves),
                Ok(request) => self.grant(request),
                Err(reason) => Err(reason),
            };
            match done {
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(reason) => say(one_line(&reason.to_string()))?,
                Ok(()) => {}
            }
            self.update(GameFlow::tick);
        }
        Ok(Person::Stays)
    }

    fn grant(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Command(command) => self.apply(command)?,
            Request::Hint => {
                let question = self.update(GameFlow::hint_question)?;
                let answer = self.think(&question);
                say(narration::hint(&self.table(), &answer.steps, true))?;
                self.hint = answer.thought;
            }
            Request::Why(point) => say(self.why(point))?,
            Request::Board => self.show_board()?,
            Request::Help => say(narration::fitted(HELP, self.table().game().variant()))?,
            Request::Quit => {}
        }
        Ok(())
    }

    /// The reasons for a hint that has just been given, or else for the computer's last move.
    fn why(&self, point: Option<Point>) -> String {
        let table = self.table();
        if let Some(reasons) = narration::choice_reasons(&table).filter(|_| self.hint.is_none()) {
            return reasons;
        }
        let last = table.last_computer_ply().and_then(|ply| table.recall(ply));
        match (self.hint.as_ref().or(last.as_ref().and_then(|it| it.thought())), point, &last) {
            (Some(thought), None, _) => thought.why(),
            (Some(thought), Some(point), _) => {
                thought.why_at(point).unwrap_or_else(|| format!("{point} was not an empty point."))
            }
            (None, _, Some(last)) => last.why(),
            (None, _, None) => {
                "There is no move to explain yet. A hint has its reasons too.".to_owned()
            }
        }
    }

    /// Any answer but a no plays again, except a move that was typed ahead for the last game.
    fn play_again(&mut self) -> anyhow::Result<Person> {
        let size = self.table().game().variant().size();
        loop {
            let Some(line) = self.ask("Play again? (y/n)")? else { return Ok(Person::Leaves) };
            match line.to_lowercase().as_str() {
                line if is_no(line) => return Ok(Person::Leaves),
                "why" | "why?" => say(self.why(None))?,
                line if let Some(term) = teaching::asked_term(line) => {
                    say(teaching::definitions(term, &self.why(None)))?;
                }
                "undo" | "u" => match self.apply(GameCommand::Undo) {
                    Ok(()) => return Ok(Person::Stays),
                    Err(reason) => say(reason)?,
                },
                line if matches!(parse_typed_move(line, size), Ok(Move::Place(_))) => {
                    say("the game is over")?;
                }
                _ => break,
            }
        }
        self.apply(GameCommand::Rematch)?;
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
