//! What a person can type at the move prompt.

use narabe_rules::{Point, parse_typed_move};
use narabe_session::{GameCommand, Step, Table};

use crate::args::side;

pub(super) const HELP: &str = "\
h8, or 7 7     play a point, or a row and a column counted from 0 at the top left
undo, redo     take back your last move, or play it again
hint           what the engine would play
why, why h8    the reasons for the computer's last move, or what it made of another point
terms          the terms of those reasons, with diagrams (also: terms open three)
swap           exchange colours with your opponent
add black h8   put a stone on the board (also: add white h8, remove h8, turn white)
pass           in renju
board          show the board again
resign         give up this game
quit           leave; `narabe play --resume` goes on with the game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Command(GameCommand),
    Hint,
    Why(Option<Point>),
    Board,
    Help,
    Quit,
}

impl Request {
    pub(super) fn read(line: &str, table: &Table) -> anyhow::Result<Request> {
        let point = |words: &[&str]| {
            let turn = parse_typed_move(&words.join(" "), table.game().variant().size())?;
            turn.point().ok_or_else(|| anyhow::anyhow!("name a point, such as h8"))
        };
        let side = |word: &str| side(word).map_err(anyhow::Error::msg);
        let step = |step| Request::Command(GameCommand::Step(step));
        let lowered = line.to_lowercase();
        Ok(match Vec::from_iter(lowered.split_whitespace())[..] {
            ["undo" | "u"] => Request::Command(GameCommand::Undo),
            ["redo"] => Request::Command(GameCommand::Redo),
            ["hint"] => Request::Hint,
            ["why" | "why?"] => Request::Why(None),
            ["why", ref at @ ..] => Request::Why(Some(point(at)?)),
            ["board"] => Request::Board,
            ["help" | "?"] => Request::Help,
            ["quit" | "q" | "exit"] => Request::Quit,
            ["resign"] => step(Step::Resign),
            // In an opening, "swap" is an answer to the rule's own question.
            ["swap"] if table.opening().is_none() => step(Step::SwapSides),
            ["add", colour, ref at @ ..] if table.opening().is_none() => {
                step(Step::Edit(point(at)?, Some(side(colour)?)))
            }
            ["remove", ref at @ ..] => step(Step::Edit(point(at)?, None)),
            ["turn", colour] => step(Step::GiveTurn(side(colour)?)),
            _ => step(table.read(line)?),
        })
    }
}
