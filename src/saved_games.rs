//! The saved games, as the commands ask for them.

use std::path::PathBuf;

use anyhow::Context;
use narabe_session::{GameList, GameQuery, SavedGame, Stage, Storage};
use narabe_store::Store;

use crate::refusal::warn;

/// Lists saved games, and names the files that cannot be read.
pub(crate) fn list(store: &Store, query: GameQuery) -> anyhow::Result<GameList> {
    let list = store.list_games(query)?;
    list.damaged.iter().for_each(|damage| warn(format_args!("{damage}; skipped")));
    Ok(list)
}

/// The game at this stage that was saved last, and its file.
pub(crate) fn last_game(store: &Store, stage: Stage) -> anyhow::Result<(PathBuf, SavedGame)> {
    let last = list(store, GameQuery::last(1, stage))?.games.pop();
    let kind = if stage == Stage::Finished { "finished" } else { "unfinished" };
    let folder = store.games_folder()?;
    let found = || {
        let name = last?.name;
        Some((store.path_of(&name)?, store.read_game(&name).transpose()?))
    };
    let (path, game) =
        found().with_context(|| format!("there is no {kind} game in {}", folder.display()))?;
    Ok((path, game?))
}
