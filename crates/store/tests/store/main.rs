//! The home folder, used as a front end uses it.

mod games;
mod index;
mod puzzles;
mod studies;

use std::sync::Arc;
use std::time::Duration;

use narabe_rules::{Game, Variant, spaced};
use narabe_session::{GameCommand, GameFlow, Setup, Table};
use narabe_store::Store;
use tempfile::TempDir;

fn store() -> (TempDir, Arc<Store>) {
    let home = TempDir::new().unwrap();
    let store = Arc::new(Store::at(home.path()));
    (home, store)
}

fn setup(variant: Variant, opponent: &str) -> Setup {
    Setup::new(Game::new(variant), opponent.parse().unwrap())
}

/// A game between two people, with these moves.
fn sit(store: &Arc<Store>, words: &str) -> GameFlow {
    let mut flow =
        GameFlow::new(Table::new(setup(Variant::GOMOKU, "human")).unwrap(), store.clone());
    go_on(&mut flow, words);
    flow
}

fn go_on(flow: &mut GameFlow, words: &str) {
    for word in words.split_whitespace() {
        flow.apply(GameCommand::Step(flow.table().read(word).unwrap()), Duration::ZERO).unwrap();
    }
}

fn moves(table: &Table) -> String {
    spaced(table.moves())
}
