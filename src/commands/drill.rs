//! `narabe drill`.

use std::collections::HashSet;
use std::io::{self, StdinLock};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use narabe_records::read_moves;
use narabe_rules::{Game, Move, Phrased, Side, parse_typed_move};
use narabe_session::{Drill, DrillMove, DrillState};
use narabe_store::Store;
use narabe_study::drill::Repertoire;
use serde::Serialize;

use crate::args::{RecordArgs, VariantArgs, side};
use crate::commands::puzzles::dialogue::ask;
use crate::narration::capitalised;
use crate::plain::{Lines, say};
use crate::refusal::{one_line, warn};
use crate::text::{Board, marked, opening_line};

const HELP: &str = "Type a move such as h8, or show, skip, board or quit.";
/// A comment that has been shown before is cut to so many lines.
const REPEATED_LINES: usize = 3;

/// Learn a repertoire: the computer plays its lines against you
///
/// Any records or libraries can be the repertoire. A move is right if it leads to one of their
/// positions, in any order of moves and any orientation. What you miss comes back soon, and what you
/// know after ever more days.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe drill openings.lib --game renju
  narabe drill openings.lib --game renju --color white --moves \"h8 h9 i9\"
  narabe drill mine.sgf theirs.sgf --json")]
pub(crate) struct Args {
    /// The repertoire: records or libraries of any format, and folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The colour that you play [default: black, or white if only it has moves to find]
    #[arg(long, visible_alias = "colour", value_name = "black|white", value_parser = side)]
    color: Option<Side>,

    /// Drill only the lines that follow these moves
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,

    /// Go on with any lines when nothing is new or due
    #[arg(long)]
    practice: bool,

    /// Only print how many positions are due, new and learned, as one JSON object
    #[arg(long, conflicts_with = "practice")]
    json: bool,

    #[command(flatten)]
    variant: VariantArgs,
}

#[derive(Serialize)]
struct StandingJson {
    color: &'static str,
    positions: usize,
    due: usize,
    new: usize,
    learned: usize,
    next_due_seconds: Option<u64>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut drill = args.drill()?;
    drill.trouble().into_iter().for_each(warn);
    let standing = drill.standing();
    if args.json {
        return Ok(crate::json::print(&StandingJson {
            color: drill.side().name(),
            positions: standing.due + standing.new + standing.learned,
            due: standing.due,
            new: standing.new,
            learned: standing.learned,
            next_due_seconds: standing.next_due.map(|wait| wait.as_secs()),
        })?);
    } else if standing.is_done() && !args.practice {
        return Ok(say(format_args!("{} Add --practice to drill anyway.", sentence(&standing)))?);
    }
    say(format_args!("You play {}. {HELP}", marked(drill.game().variant(), drill.side())))?;
    let mut dialogue = Dialogue {
        drill,
        input: Lines::new(io::stdin().lock()),
        told: HashSet::new(),
        has_warned: false,
    };
    while dialogue.play_line()? && (args.practice || !dialogue.drill.standing().is_done()) {
        dialogue.drill.next_line();
    }
    let (right, missed) = dialogue.drill.score();
    let standing = sentence(&dialogue.drill.standing());
    Ok(say(format_args!("\nThis sitting: {right} right, {missed} missed. {standing}"))?)
}

impl Args {
    fn drill(&self) -> anyhow::Result<Drill> {
        let mut repertoire = Repertoire::default();
        for file in &self.files {
            RecordArgs::default()
                .each_under(file, &self.variant, |record| Ok(repertoire.add(&record)?))?;
        }
        let from = self.moves.as_deref().map(|moves| start(&repertoire, moves).context("--moves"));
        let from = from.transpose()?;
        Ok(Drill::new(repertoire, from, self.color, Arc::new(Store::of_user()))?)
    }
}

/// The game after some moves from where the repertoire starts.
fn start(repertoire: &Repertoire, moves: &str) -> anyhow::Result<Game> {
    let first =
        repertoire.starts().first().context("the repertoire has no position to play from")?;
    let mut game = Game::from_position(first.clone())?;
    for (number, turn) in (1..).zip(read_moves(moves, &game)?.moves) {
        let played = if turn == Move::Pass { game.play_on(turn) } else { game.play(turn) };
        played.map_err(|why| anyhow!("move {number}: {why}"))?;
    }
    Ok(game)
}

fn sentence(said: &impl Phrased) -> String {
    capitalised(&format!("{}.", said.phrase()))
}

struct Dialogue {
    drill: Drill,
    input: Lines<StdinLock<'static>>,
    /// The comments that have been shown.
    told: HashSet<String>,
    /// Whether the person has been told that progress is not being saved.
    has_warned: bool,
}

impl Dialogue {
    /// Whether the person is still there at the end.
    fn play_line(&mut self) -> io::Result<bool> {
        say(format_args!("\nNew line. {}", sentence(&self.drill.standing())))?;
        self.tell_news(false)?;
        while self.drill.state() != DrillState::Ended {
            let Some(line) = ask("Your move: ", &mut self.input)? else { return Ok(false) };
            match line.to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(false),
                "skip" | "next" => return Ok(true),
                "" | "help" | "?" => say(HELP)?,
                "board" => self.show_board()?,
                "show" | "hint" | "solution" => {
                    self.drill.show();
                    self.tell_correction()?;
                }
                _ => self.try_move(&line)?,
            }
            for trouble in self.drill.trouble() {
                if !std::mem::replace(&mut self.has_warned, true) {
                    warn(format_args!("{trouble}; the drill goes on"));
                }
            }
        }
        say("The line ends here.").map(|()| true)
    }

    fn try_move(&mut self, line: &str) -> io::Result<()> {
        let played = match parse_typed_move(line, self.drill.game().variant().size()) {
            Ok(Move::Place(point)) => self.drill.play(point).map_err(|it| it.to_string()),
            Ok(Move::Pass) => Err("A drill takes no pass".to_owned()),
            Err(error) => Err(capitalised(&error.to_string())),
        };
        match (played, self.drill.state()) {
            (Err(words), _) => say(format_args!("{}.", one_line(&words))),
            (Ok(()), DrillState::Missed { .. }) => self.tell_correction(),
            (Ok(()), _) => self.tell_news(true),
        }
    }

    fn tell_correction(&self) -> io::Result<()> {
        self.drill.correction().map_or(Ok(()), |it| say(sentence(&it) + " Play it to go on."))
    }

    /// The moves just made with their comments, and the board after them.
    fn tell_news(&mut self, was_right: bool) -> io::Result<()> {
        for DrillMove { stone, comment } in self.drill.news() {
            match *stone {
                Some((side, point)) if was_right && side == self.drill.side() => {
                    say(format_args!("Right: {point}."))?
                }
                Some((side, point)) => {
                    say(format_args!("{} plays {point}.", capitalised(side.name())))?
                }
                None => {}
            }
            let most = if self.told.insert(comment.clone()) { usize::MAX } else { REPEATED_LINES };
            let cut = comment.lines().nth(most).map(|_| "...");
            for line in comment.lines().take(most).chain(cut) {
                say(format_args!("> {}", one_line(&line.replace('\t', " "))))?;
            }
        }
        self.show_board()
    }

    fn show_board(&self) -> io::Result<()> {
        let game = self.drill.game();
        say(format!("{}{}", Board::new(game), opening_line(game)).trim_end())
    }
}
