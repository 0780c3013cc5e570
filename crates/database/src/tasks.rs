//! The page's requests.

use std::path::Path;

use narabe_records::{Format, ReadOptions};
use narabe_rules::{Position, Rule};
use narabe_session::database::{DatabaseReply, DatabaseTask, GamesFormat, ImportFile, Progress};

use crate::{Database, Exported, Result, Selection, games};

/// How many players' names are offered.
const OFFERED: u32 = 12;

impl Database {
    /// Does what a page has asked for.
    pub fn answer(&mut self, task: DatabaseTask, progress: &mut Progress) -> Result<DatabaseReply> {
        Ok(match task {
            DatabaseTask::Explore { position, filter, listed } => {
                let exploration = self.explore(&position, &filter, listed)?;
                DatabaseReply::Explored { position, exploration }
            }
            DatabaseTask::Players { text } => DatabaseReply::Players(self.players(&text, OFFERED)?),
            DatabaseTask::Game { id, position } => self.game_at(id, &position)?,
            DatabaseTask::Imports => DatabaseReply::Imports {
                holdings: self.holdings()?,
                variants: self.variants()?.into_iter().map(|variant| variant.0).collect(),
            },
            DatabaseTask::Import { files, rule, goes_on } => {
                self.import(&files, rule, goes_on, progress)?
            }
            DatabaseTask::Remove { import } => {
                self.remove(&[import]).map(|_| DatabaseReply::Removed)?
            }
            DatabaseTask::Export { format, filter, position, here } => {
                let is_merged = matches!(format, GamesFormat::Tree | GamesFormat::Lib);
                let is_held = self.variants()?.iter().any(|held| held.0 == position.variant());
                let variant = (is_merged && is_held).then(|| position.variant());
                let selection =
                    Selection { filter, variant, position: here.then_some(position), is_merged };
                let format = match format {
                    GamesFormat::Sgf | GamesFormat::Tree => Format::Sgf,
                    GamesFormat::Lib => Format::Lib,
                    GamesFormat::Db => Format::Db,
                };
                let Exported { bytes, dropped, .. } = self.export(&selection, format)?;
                DatabaseReply::Exported { bytes, dropped }
            }
        })
    }

    /// A game, and after how many of its moves it reaches a position.
    fn game_at(&self, id: u32, position: &Position) -> Result<DatabaseReply> {
        let sgf = games::sgf_of(&self.connection, id)?;
        let record = games::parse(sgf.as_bytes())?;
        let key = position.key();
        let reached = record.walk_main_line().flatten().find(|visit| visit.after.key() == key);
        let moves = reached.map_or(0, |visit| record.moves_to(visit.node).len());
        Ok(DatabaseReply::Game { sgf, moves })
    }

    fn import(
        &mut self,
        files: &[ImportFile],
        rule: Rule,
        goes_on: bool,
        progress: &mut Progress,
    ) -> Result<DatabaseReply> {
        let is_kept = self.connection.path().is_some_and(|path| !path.is_empty());
        let mut options = ReadOptions::default();
        options.likely_rule = Some(rule);
        let mut importer = self.importer(options)?;
        let mut begun = None;
        let mut is_whole = !goes_on;
        for file in files {
            let folder = file.path.split_once('/').map(|parts| parts.0);
            let name = folder.unwrap_or(&file.path);
            if begun.replace(name) != Some(name) {
                importer.begin(name)?;
            }
            let (path, bytes) = (Path::new(&file.path), file.bytes()?);
            let flow = match folder {
                Some(_) => importer.read_found(path, &bytes[..], progress),
                None => importer.read(path, &bytes[..], progress),
            };
            if flow?.is_break() {
                is_whole = false;
                break;
            }
        }
        let (counts, skipped) = importer.finish(is_whole)?;
        Ok(DatabaseReply::Imported { counts, skipped, is_kept })
    }
}
