//! What happens at a table, in the words that the dialogue and the full-screen game share.

use std::time::Duration;

use narabe_players::{Opponent, Tally};
use narabe_records::{Ending, GameResult};
use narabe_rules::{Move, Outcome, Phrased, Variant, spaced};
use narabe_session::{GameFlow, Seat, Step, Table};

use crate::text::{counted, is_noughts_and_crosses};

/// `engine level 5`, `minimax IQ 9`, `wintable`, `rapfi` or `human`.
pub(crate) fn title(opponent: Opponent) -> String {
    opponent.player().map_or(opponent.name().to_owned(), |player| player.phrase().to_string())
}

/// `engine level 5 (sharp)`, or the title of one that has no level.
pub(crate) fn described(opponent: Opponent) -> String {
    let words = opponent.player().map(|player| format!(" ({})", player.level_name()));
    title(opponent) + &words.unwrap_or_default()
}

/// The title, and `experience level 2 (changed weights)` if it has them.
pub(crate) fn full_title(opponent: Opponent, has_changed_weights: bool) -> String {
    title(opponent) + if has_changed_weights { " (changed weights)" } else { "" }
}

/// Whether one person plays the computer, and so can be called "you".
pub(crate) fn is_solo(table: &Table) -> bool {
    table.setup().solo_seat().is_some()
}

/// The seat that the words take sides with: the one person's, or else the host's.
pub(crate) fn own_seat(table: &Table) -> Seat {
    table.setup().solo_seat().unwrap_or(Seat::Host)
}

/// That seat's sitter: `you`, `player 1` or `minimax IQ 3`.
pub(crate) fn own_name(table: &Table) -> String {
    match table.setup().sitter(own_seat(table)) {
        Opponent::Human => name(table, own_seat(table)),
        computer => title(computer),
    }
}

/// That seat's results in the series.
pub(crate) fn own_tally(flow: &GameFlow) -> Tally {
    if own_seat(flow.table()) == Seat::Host { flow.tally() } else { flow.tally().reversed() }
}

/// That seat's opponent, in full.
pub(crate) fn opponent(flow: &GameFlow) -> String {
    let seat = own_seat(flow.table()).other();
    full_title(flow.table().setup().sitter(seat), flow.has_changed_weights(seat))
}

/// The opponent's level, if it has one: `Level 5: sharp. It sees every stone, and …`
pub(crate) fn level(table: &Table) -> Option<String> {
    let setup = table.setup();
    let player = setup.sitter(setup.solo_seat()?.other()).player()?;
    let chosen = if setup.is_even { ", chosen for an even game" } else { "" };
    Some(format!(
        "Level {}{chosen}: {}. {}",
        player.level(),
        player.level_name(),
        player.level_about()
    ))
}

/// What to call a seat in a sentence: `you`, `player 2`, `minimax`.
pub(crate) fn name(table: &Table, seat: Seat) -> String {
    match table.setup().sitter(seat) {
        Opponent::Human if is_solo(table) => "you".to_owned(),
        Opponent::Human => format!("player {}", if seat == Seat::Host { 1 } else { 2 }),
        computer if is_solo(table) => computer.name().to_owned(),
        computer => format!("{} ({})", table.side_of(seat), title(computer)),
    }
}

/// The text with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A game's name for a title. Where stones are O and X, it says which the reasons call black.
pub(crate) fn heading(variant: Variant) -> String {
    let key = if is_noughts_and_crosses(variant) { " · O is black, X is white" } else { "" };
    format!("{variant}{key}")
}

/// Help whose example, `h8` or `7 7`, is on the board even if that is a small one.
pub(crate) fn fitted(help: &str, variant: Variant) -> String {
    match variant.size().width().min(variant.size().height()) {
        8.. => help.to_owned(),
        _ => help.replace("h8", "b2").replace("7 7", "1 1"),
    }
}

/// A move, in tic-tac-toe with its row and column if those are how it would be typed.
fn spelt(table: &Table, turn: Move, with_numbers: bool) -> String {
    let variant = table.game().variant();
    match turn.point().map(|point| variant.size().xy(point)) {
        Some((x, y)) if with_numbers && variant == Variant::TIC_TAC_TOE => {
            format!("{turn} ({y} {x})")
        }
        _ => turn.to_string(),
    }
}

/// What the seat whose turn it is does by these steps, before they are taken: `plays h8`.
fn steps_in_words(table: &Table, steps: &[Step], with_numbers: bool) -> String {
    let mut opening = table.opening().cloned();
    let describe = |&step: &Step| match (step, &mut opening) {
        (Step::Open(action), Some(opening)) => {
            let words = opening.describe(action);
            opening.act(action).ok().map(|()| words)
        }
        (Step::Play(Move::Pass), _) => Some("passes".to_owned()),
        (Step::Play(turn), _) => Some(format!("plays {}", spelt(table, turn, with_numbers))),
        _ => None,
    };
    let mut verb = String::new();
    let without_repeats =
        steps.iter().filter_map(describe).map(|words| match words.split_once(' ') {
            Some((first, rest)) if std::mem::replace(&mut verb, first.to_owned()) == first => {
                rest.to_owned()
            }
            _ => words,
        });
    Vec::from_iter(without_repeats).join(", ")
}

/// What the computer does by an answer, before it is taken: `Minimax plays h8.`
pub(crate) fn computers_turn(table: &Table, steps: &[Step], with_numbers: bool) -> String {
    let actor = table.actor().map(|seat| name(table, seat)).unwrap_or_default();
    capitalised(&format!("{actor} {}.", steps_in_words(table, steps, with_numbers)))
}

/// The computer's advice: `Hint: h8.`
pub(crate) fn hint(table: &Table, steps: &[Step], with_numbers: bool) -> String {
    match *steps {
        [Step::Play(turn)] => format!("Hint: {}.", spelt(table, turn, with_numbers)),
        _ => format!(
            "Hint: in your place the engine {}.",
            steps_in_words(table, steps, with_numbers)
        ),
    }
}

/// Who made the computer's last step and how, if that was an opening's choice.
pub(crate) fn choice_reasons(table: &Table) -> Option<String> {
    Some(Vec::from_iter(table.last_choice_reasons()?.iter().map(ToString::to_string)).join("\n"))
}

/// How the game ended, if it has: `You win with h8 h9 h10 h11 h12.`
pub(crate) fn verdict(table: &Table) -> Option<String> {
    let outcome = table.game().outcome();
    let GameResult::Win(side, ending) = table.result()? else {
        return outcome.map(|draw| capitalised(&format!("{draw}.")));
    };
    let winner = name(table, table.seat_of(side));
    let wins = if winner == "you" { "win" } else { "wins" };
    let how = match (ending, outcome) {
        (Ending::Resignation, _) => " by resignation".to_owned(),
        (Ending::Time, _) => " on time".to_owned(),
        (_, Some(Outcome::Row { row, .. })) => format!(" with {}", spaced(row)),
        _ => String::new(),
    };
    Some(capitalised(&format!("{winner} {wins}{how}.")))
}

/// What a person who leaves should know: how to go on, or the records that could not be saved.
pub(crate) fn parting(flow: &GameFlow) -> String {
    let mut words = String::from_iter(flow.unsaved_games().map(unsaved));
    if flow.saved_name().is_some() && flow.table().is_unfinished() {
        words += &format!("The game is saved: `{}` goes on with it.\n", resuming(flow.table()));
    }
    words
}

/// The command that resumes a game.
pub(crate) fn resuming(table: &Table) -> String {
    let flags = [(Seat::Guest, " --opponent PATH"), (Seat::Host, " --watch PATH")];
    let needed = flags.into_iter().filter(|it| table.setup().sitter(it.0).outside().is_some());
    String::from_iter(["narabe play --resume"].into_iter().chain(needed.map(|it| it.1)))
}

/// The record of a game that could not be saved, with what to do about it.
pub(crate) fn unsaved(sgf: &str) -> String {
    let advice = "Keep its record as a file, for `narabe play --resume FILE`";
    format!("This game could not be saved. {advice}:\n{}\n", sgf.trim_end())
}

/// A seat's clock, rounded up to the second: `4:05` or `1:00:00`.
pub(crate) fn clock(table: &Table, seat: Seat) -> Option<String> {
    let seconds = table.time_left(seat)?.as_millis().div_ceil(1000);
    Some(match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    })
}

/// `just now`, `5 minutes ago` or `2 days ago`.
pub(crate) fn ago(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => counted(minutes, "minute") + " ago",
        60..1440 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}
