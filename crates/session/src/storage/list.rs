//! Lists of saved games, and what is counted of each.

use std::collections::BTreeMap;
use std::time::Duration;

use narabe_players::{Opponent, Tally};
use narabe_rules::Variant;

use super::StorageError;
use crate::table::{Seat, Table};

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Every step has been taken back.
    Empty,
    /// It can be resumed.
    Unfinished,
    /// It has a result.
    Finished,
}

/// A game and an opponent, under which a person's results are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Matchup {
    /// The game.
    pub variant: Variant,
    /// The opponent, with its level.
    pub opponent: Opponent,
    /// Whether experience played by other weights than its usual ones.
    pub changed_weights: bool,
}

/// All that a list needs to know of a game, and so all that an index keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSummary {
    /// How far it has got.
    pub stage: Stage,
    /// The person's result, whichever seat is theirs. Of two people, it is the host's.
    pub counted: Option<(Matchup, Tally)>,
}

impl GameSummary {
    /// The summary of a game.
    pub fn of(table: &Table) -> GameSummary {
        let setup = table.setup();
        let stage = match table.result() {
            Some(_) => Stage::Finished,
            None if table.is_unfinished() => Stage::Unfinished,
            None => Stage::Empty,
        };
        let other = setup.solo_seat().unwrap_or(Seat::Host).other();
        let matchup = Matchup {
            variant: table.game().variant(),
            opponent: setup.sitter(other),
            changed_weights: table.has_changed_weights(other),
        };
        let tally = if other == Seat::Guest { table.tally() } else { table.tally().reversed() };
        let is_counted = stage == Stage::Finished && setup.has_person();
        GameSummary { stage, counted: is_counted.then_some((matchup, tally)) }
    }
}

/// Which games to list. They are ordered by when they were saved and then by name, the last first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameQuery {
    /// Only those at this stage.
    pub stage: Option<Stage>,
    /// How many to pass over.
    pub skip: usize,
    /// The most to list after that.
    pub take: usize,
}

impl GameQuery {
    /// Every game.
    pub const ALL: GameQuery = GameQuery { stage: None, skip: 0, take: usize::MAX };

    /// So many of the games at a stage.
    pub fn last(take: usize, stage: Stage) -> GameQuery {
        GameQuery { stage: Some(stage), skip: 0, take }
    }
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedGame {
    /// The name that it is read by.
    pub name: String,
    /// When it was last saved, since 1970.
    pub modified: Duration,
}

/// The games that a query asks for, and the totals over all games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameList {
    /// The games asked for.
    pub games: Vec<ListedGame>,
    /// The name of the game that was saved last.
    pub latest: Option<String>,
    /// How many games there are.
    pub total: usize,
    /// How many of them are unfinished.
    pub unfinished: usize,
    /// The person's results.
    pub tallies: BTreeMap<Matchup, Tally>,
    /// What could not be read as a game, by name. It is left as it is.
    pub damaged: Vec<StorageError>,
}
