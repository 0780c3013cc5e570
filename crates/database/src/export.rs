//! Games and libraries as one file.

use narabe_records::{Format, Loss, Merger, Record, Writer};
use narabe_rules::{Position, Side, Variant, phrase};
use narabe_session::database::GameFilter;

use crate::codes::find_variant;
use crate::games::{parse, passage};
use crate::{Database, Error, Result, libraries, players};

/// What to export. The default is all of it. Libraries go only where no game is filtered out.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only these games.
    pub filter: GameFilter,
    /// Only this variant.
    pub variant: Option<Variant>,
    /// Only the games that pass through this position.
    pub position: Option<Position>,
    /// Whether SGF is to be one tree, as `.lib` always is, and not a collection of games.
    pub is_merged: bool,
}

/// A file, and what is in it.
#[derive(Clone, Debug)]
pub struct Exported {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many games.
    pub games: usize,
    /// How many libraries.
    pub libraries: usize,
    /// What the format could not hold.
    pub dropped: Vec<Loss>,
    /// The variant of a tree, if the database has others that had to be left out.
    pub chosen: Option<Variant>,
}

impl Database {
    /// Writes the selection as SGF, `.lib` or `.db`.
    pub fn export(&self, selection: &Selection, format: Format) -> Result<Exported> {
        let reading = self.connection.unchecked_transaction()?;
        let is_tree = format == Format::Lib || (format == Format::Sgf && selection.is_merged);
        let mut variant = selection.position.as_ref().map(Position::variant).or(selection.variant);
        let mut chosen = None;
        if is_tree && variant.is_none() {
            let all = self.variants_of(&selection.filter)?;
            let fits = |it: &Variant| format != Format::Lib || it.size() == Variant::GOMOKU.size();
            variant = all.iter().copied().find(fits).or(all.first().copied());
            chosen = variant.filter(|_| all.len() > 1);
        }

        let mut writer = Writer::new(format)?;
        let mut merger = Merger::default();
        let mut add =
            |record: &Record| Ok(if is_tree { merger.add(record) } else { writer.add(record) }?);
        let (mut games, mut libraries) = (0, 0);
        let key = selection.position.as_ref().map(Position::key);
        let mut select = reading.prepare(&format!("SELECT sgf {MATCHING} ORDER BY id"))?;
        let mut rows = select.query(self.parameters(&selection.filter, variant)?)?;
        while let Some(row) = rows.next()? {
            let record = parse(row.get::<_, String>(0)?.as_bytes())?;
            if key.is_none() || passage(&record)?.iter().any(|step| Some(step.0) == key) {
                games += 1;
                add(&record)?;
            }
        }
        if selection.filter == GameFilter::default() && key.is_none() {
            libraries::each(&reading, variant, |record| {
                libraries += 1;
                add(&record)
            })?;
        }
        if games + libraries == 0 {
            return Err(Error(phrase!(
                "database.nothing",
                "the database has no such game to export"
            )));
        } else if is_tree {
            writer.add(&merger.finish()?)?;
        }
        let written = writer.finish()?;
        Ok(Exported { bytes: written.bytes, games, libraries, dropped: written.dropped, chosen })
    }

    /// The variants that a filter leaves, the one with the most games first.
    fn variants_of(&self, filter: &GameFilter) -> Result<Vec<Variant>> {
        let mut counted = self.variants()?;
        if *filter != GameFilter::default() {
            let mut count = self.connection.prepare(&format!("SELECT count(*) {MATCHING}"))?;
            for (variant, games) in &mut counted {
                let parameters = self.parameters(filter, Some(*variant))?;
                *games = count.query_one(parameters, |row| row.get::<_, u32>(0))?.into();
            }
            counted.retain(|variant| variant.1 > 0);
            counted.sort_by_key(|variant| std::cmp::Reverse(variant.1));
        }
        Ok(counted.into_iter().map(|variant| variant.0).collect())
    }

    /// The values for [`MATCHING`].
    fn parameters(
        &self,
        filter: &GameFilter,
        variant: Option<Variant>,
    ) -> Result<[Option<i64>; 4]> {
        /// No row has this id.
        const NONE: i64 = -1;
        let variant = variant.map(|it| find_variant(&self.connection, it)).transpose()?;
        let player =
            filter.player.as_ref().map(|it| players::find(&self.connection, it)).transpose()?;
        let player = player.map(|found| found.map_or(NONE, |player| player.id.into()));
        let as_side = |side: Side| {
            player.map(|id| if filter.color == Some(side.opponent()) { NONE } else { id })
        };
        Ok([
            variant.map(|found| found.unwrap_or(NONE)),
            as_side(Side::Black),
            as_side(Side::White),
            Some(10_000 * i64::from(filter.since.unwrap_or(0))),
        ])
    }
}

const MATCHING: &str = "FROM games WHERE (?1 IS NULL OR variant = ?1)
    AND (?2 IS NULL OR black = ?2 OR white = ?3) AND day >= ?4";
