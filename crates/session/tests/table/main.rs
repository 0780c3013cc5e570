//! The table and the trainer, used as a front end uses them.

mod coach;
mod drill;
mod games;
mod rating;
mod recall;
mod trainer;

use narabe_engine::Stopwatch;
use narabe_players::{Computer, ThinkLimits, Weights};
use narabe_rules::{Game, Variant};
use narabe_session::{GameFlow, Setup, Table};

fn setup(variant: Variant, opponent: &str) -> Setup {
    Setup::new(Game::new(variant), opponent.parse().unwrap())
}

fn table(variant: Variant, opponent: &str) -> Table {
    Table::new(setup(variant, opponent)).unwrap()
}

/// Limits under which the engine is quick and repeatable on any machine.
fn quick(seed: u64) -> ThinkLimits {
    let time = Some(std::time::Duration::from_secs(600));
    ThinkLimits { time, nodes: Some(500), seed: Some(seed), ..ThinkLimits::default() }
}

/// Lets the computer act until it is a person's turn or the game is over.
fn let_computer_act(table: &mut Table, limits: &ThinkLimits) {
    let mut computer = Computer::default();
    while let Some(question) = table.question(limits, &Weights::default()) {
        table.accept(&question.answer(&mut computer, &Stopwatch::start(), &mut |_| {})).unwrap();
    }
}

/// Answers for the coach and the computer, in a flow without pauses.
fn answer_all(flow: &mut GameFlow) {
    let now = std::time::Duration::ZERO;
    while let Some(question) = flow.take_question(now) {
        flow.accept(
            &question.answer(&mut Computer::new(1, 1 << 20), &Stopwatch::start(), &mut |_| {}),
            now,
        );
    }
}

/// Types each word as a person would, with the computer's replies in between.
fn play(table: &mut Table, words: &str) {
    for word in words.split_whitespace() {
        table.act(table.read(word).unwrap()).unwrap();
        let_computer_act(table, &quick(1));
    }
}

fn moves(table: &Table) -> String {
    Vec::from_iter(table.moves().iter().map(ToString::to_string)).join(" ")
}
