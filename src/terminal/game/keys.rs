//! The keys that work now. One list feeds the keyboard, the bar on screen and clicks on it.
//!
//! A point is typed as a letter and a number, so orders take the letters from p on, which name no
//! column up to 15x15. On a wider board such a letter needs Enter after it.

use narabe_players::Aspect;
use narabe_rules::Move;
use narabe_rules::opening::{Action, Ask};
use narabe_session::{GameCommand, Step};
use ratatui::crossterm::event::KeyCode;

use super::{GameScreen, Mode, Order};

pub(super) const HELP: &str = "\
Play     click a point; or use the arrow keys and Enter; or type a point such as h8, then Enter
u, y     undo, redo
t        a hint from the engine
w        why: the computer's reasons and its heat map. The cursor shows what it made of a point, \
and Tab shows attack or defence alone
/        the terms of what is explained, with diagrams
Space    make the computer move now
s        swap sides with your opponent
x        edit: add and remove stones
p, r     pass (in renju), resign
v        review the game, once it is over
Esc, q   menu, quit. The game is saved
Marks    ( ) the last move, [ ] the cursor, × a forbidden point, + a hint";

pub(super) struct Key {
    pub(super) code: KeyCode,
    pub(super) words: String,
    pub(super) order: Order,
}

impl GameScreen {
    /// The most useful first, since a small screen shows only those.
    pub(super) fn keys(&self) -> Vec<Key> {
        let table = self.table();
        let mut keys = Vec::new();
        let mut add =
            |code, words: &str, order| keys.push(Key { code, words: words.into(), order });
        let letter = KeyCode::Char;
        let back = Order::Enter(Mode::Play);
        match self.mode {
            Mode::Help => add(KeyCode::Esc, "back", back),
            Mode::Resigning => {
                add(letter('y'), "resign", Order::Take(Step::Resign));
                add(letter('n'), "play on", back);
            }
            Mode::Edit(side) => {
                let next = table.game().to_move().opponent();
                add(letter('x'), "done", back);
                add(KeyCode::Enter, &format!("add {side}"), Order::Place);
                add(KeyCode::Tab, "other colour", Order::Next);
                add(KeyCode::Delete, "remove", Order::Remove);
                add(letter('t'), &format!("{next} to move"), Order::Take(Step::GiveTurn(next)));
                add(letter('u'), "undo", Order::Undo);
            }
            Mode::Play | Mode::Why(_) if self.flow.warning().is_some() => {
                add(letter('u'), "take it back", Order::Answer(GameCommand::TakeBack));
                add(letter('p'), "play on", Order::Answer(GameCommand::PlayOn));
                add(letter('/'), "terms", Order::Terms);
                add(KeyCode::Esc, "menu", Order::Menu);
                add(letter('q'), "quit", Order::Quit);
            }
            Mode::Play | Mode::Why(_) => {
                add(letter('?'), "help", Order::Enter(Mode::Help));
                self.keys_of_turn(&mut add);
                self.keys_of_game(&mut add);
                if self.mode == Mode::Play {
                    add(KeyCode::Esc, "menu", Order::Menu);
                }
                add(letter('q'), "quit", Order::Quit);
                if self.mode == Mode::Play {
                    add(letter('/'), "terms", Order::Terms);
                }
            }
        }
        keys
    }

    fn keys_of_turn(&self, add: &mut impl FnMut(KeyCode, &str, Order)) {
        let table = self.table();
        let letter = KeyCode::Char;
        if table.result().is_some() {
            add(letter('a'), "play again", Order::Again);
            add(letter('v'), "review", Order::Review);
        } else if self.flow.failure().is_some() {
            add(letter(' '), "ask again", Order::Hurry);
        } else if !table.setup().has_person() {
            add(letter('p'), if self.flow.is_paused() { "play on" } else { "pause" }, Order::Pause);
            if !self.flow.is_paused() {
                add(letter(' '), "move now", Order::Hurry);
            }
        } else if !table.awaits_person() || self.wants_hint {
            add(letter(' '), "move now", Order::Hurry);
        } else if let Some(opening) = table.opening()
            && let Some(Ask::Choice(choices)) = opening.ask()
        {
            for (digit, &choice) in ('1'..).zip(choices) {
                let order = Order::Take(Step::Open(Action::Choose(choice)));
                add(letter(digit), &opening.label(choice).to_lowercase(), order);
            }
        } else if self.takes_points() {
            add(KeyCode::Enter, "play", Order::Place);
            let to_keep = table.opening().filter(|opening| opening.ask() == Some(Ask::Keep));
            for (digit, &point) in ('1'..='9').zip(to_keep.map_or(&[][..], |it| it.offered())) {
                add(letter(digit), &point.to_string(), Order::Take(Step::Play(point.into())));
            }
        }
    }

    fn keys_of_game(&self, add: &mut impl FnMut(KeyCode, &str, Order)) {
        let table = self.table();
        let letter = KeyCode::Char;
        let is_played = table.result().is_none() && table.setup().has_person();
        if let Mode::Why(_) = self.mode {
            add(letter('w'), "hide why", Order::Enter(Mode::Play));
            add(KeyCode::Tab, "map", Order::Next);
            add(letter('/'), "terms", Order::Terms);
        } else if table.opening().is_none() || self.reasons.is_some() {
            add(letter('w'), "why?", Order::Enter(Mode::Why(Aspect::Both)));
        }
        if is_played {
            add(letter('t'), "hint", Order::Hint);
        }
        add(letter('u'), "undo", Order::Undo);
        if table.opening().is_none() {
            add(letter('y'), "redo", Order::Redo);
            if is_played {
                add(letter('s'), "swap sides", Order::Take(Step::SwapSides));
            }
            add(letter('x'), "edit", Order::Enter(Mode::Edit(table.game().to_move())));
        }
        if is_played && table.may_pass() {
            add(letter('p'), "pass", Order::Take(Step::Play(Move::Pass)));
        }
        if is_played {
            add(letter('r'), "resign", Order::Enter(Mode::Resigning));
        }
    }

    /// Whether a point may be typed or clicked now, if only ahead of the person's turn.
    pub(super) fn takes_points(&self) -> bool {
        let table = self.table();
        let ask = table.opening().and_then(|opening| opening.ask());
        match self.mode {
            Mode::Edit(_) => true,
            Mode::Help | Mode::Resigning => false,
            Mode::Play | Mode::Why(_) => {
                table.result().is_none()
                    && table.setup().has_person()
                    && self.flow.warning().is_none()
                    && !matches!(ask, Some(Ask::Choice(_) | Ask::Number { .. }))
            }
        }
    }

    /// Whether this key could also be the start of a point.
    pub(super) fn needs_enter(&self, code: KeyCode) -> bool {
        let mut columns = ('a'..='z').take(self.table().game().variant().size().width());
        self.takes_points() && columns.any(|column| code == KeyCode::Char(column))
    }
}
