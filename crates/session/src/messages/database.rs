//! The page's requests to the database. A session checks them, and hands them to its host as jobs.

use narabe_rules::{Side, phrase};
use serde::{Deserialize, Serialize};

use super::files;
use super::lane::Lane;
use super::named::Named;
use super::phrase::PhraseView;
use super::place::Variant;
use super::refusal::Refusal;
use crate::StorageError;
use crate::database::{DatabaseTask, GameFilter, ImportCounts, ImportFile, Skipped};

/// How many skipped games a page is told of one by one.
const NAMED: usize = 50;

/// Which games count.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GamesFilter {
    player: Option<String>,
    color: Option<Named<Side>>,
    since: Option<u16>,
}

impl From<GamesFilter> for GameFilter {
    fn from(GamesFilter { player, color, since }: GamesFilter) -> GameFilter {
        GameFilter { player, color: color.map(|color| color.0), since }
    }
}

/// A game that the database has games or libraries of.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HeldVariant {
    /// Its name, as `--game` takes it.
    game: &'static str,
    variant: Variant,
}

impl From<narabe_rules::Variant> for HeldVariant {
    fn from(variant: narabe_rules::Variant) -> HeldVariant {
        HeldVariant { game: variant.name(), variant: variant.into() }
    }
}

/// How far an import has got. What was skipped comes with the last reply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ImportView {
    counts: ImportCounts,
    skipped: usize,
    /// The first of those.
    reasons: Vec<SkippedGame>,
    /// If not, the database lasts only as long as its host.
    is_kept: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SkippedGame {
    file: String,
    game: Option<usize>,
    reason: PhraseView,
}

impl ImportView {
    pub(super) fn new(counts: ImportCounts, skipped: &[Skipped], is_kept: bool) -> ImportView {
        let view = |Skipped { file, game, reason }: &Skipped| SkippedGame {
            file: file.clone(),
            game: *game,
            reason: PhraseView::of(reason),
        };
        let reasons = skipped.iter().take(NAMED).map(view).collect();
        ImportView { counts, skipped: skipped.len(), reasons, is_kept }
    }
}

impl ImportFile {
    /// The file's content.
    pub fn bytes(&self) -> Result<Vec<u8>, StorageError> {
        let undecodable =
            |_| StorageError(phrase!("database.undecodable", "the file did not arrive whole"));
        files::decode(&self.base64).map_err(undecodable)
    }
}

pub(super) fn lane(task: &DatabaseTask) -> Lane {
    match task {
        DatabaseTask::Explore { .. } => Lane::Explore,
        DatabaseTask::Players { .. } => Lane::Players,
        DatabaseTask::Game { .. } => Lane::DatabaseGame,
        DatabaseTask::Imports => Lane::Imports,
        DatabaseTask::Import { .. } | DatabaseTask::Remove { .. } => Lane::Import,
        DatabaseTask::Export { .. } => Lane::ExportGames,
    }
}

/// What a worker says to such a job.
pub(super) fn absent() -> Refusal {
    Refusal::missing(phrase!("missing.database", "this host has no database"))
}
