//! One file that carries all of a storage to another. Restoring merges, and never overwrites.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use narabe_records::decode_text;
use narabe_rules::{phrase, quoted};
use narabe_study::puzzles::lines::Kind;
use serde::{Deserialize, Serialize};

use crate::puzzles::journal;
use crate::studies::backup::{self as studies, PackedStudy};
use crate::{GameQuery, ListedGame, SavedGame, Storage, StorageError};

const VERSION: u32 = 1;
/// The characters of a game's name that are kept. In UTF-8 they fit any disk's limit.
const LONGEST_NAME: usize = 60;

/// Saved games, studies and journals, and what a page keeps for itself. Its file is JSON.
#[derive(Debug, Serialize, Deserialize)]
pub struct Backup {
    narabe_backup: u32,
    games: Vec<Game>,
    #[serde(default)]
    studies: Vec<PackedStudy>,
    /// Each journal's entries, by its kind.
    journals: BTreeMap<String, Vec<String>>,
    /// What a page keeps for itself. Its `study` is restored as one of the studies.
    #[serde(default)]
    pub(crate) page: BTreeMap<String, String>,
}

/// What any version of the file begins with.
#[derive(Deserialize)]
struct Heading {
    narabe_backup: u32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Game {
    name: String,
    /// In milliseconds since 1970.
    modified: u64,
    sgf: String,
}

/// What restoring a backup added.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restored {
    /// New games.
    pub games: usize,
    /// Games that were there already.
    pub known_games: usize,
    /// New results of rated games.
    pub results: usize,
    /// New studies.
    pub studies: usize,
    /// New puzzles of the player's own.
    pub puzzles: usize,
    /// New finished attempts at puzzles.
    pub attempts: usize,
    /// New answers in drills.
    pub answers: usize,
    /// New solved positions of lessons.
    pub lessons: usize,
    /// New stored searches and proofs.
    pub analyses: usize,
    /// What a page kept for itself.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    page: BTreeMap<String, String>,
}

impl Backup {
    /// The bytes of the largest file that is read.
    pub const LARGEST_FILE: u64 = 1 << 30;

    /// All that a storage holds, and why any game or study had to be left out.
    pub fn of(storage: &dyn Storage) -> Result<(Backup, Vec<StorageError>), StorageError> {
        let (games, mut damage) = games_in(storage)?;
        let studies = studies::pack(storage, &mut damage)?;
        let mut journals = BTreeMap::new();
        for kind in Kind::ALL {
            journals.insert(kind.0.to_owned(), entries_in(storage, kind)?);
        }
        Ok((
            Backup { narabe_backup: VERSION, games, studies, journals, page: BTreeMap::new() },
            damage,
        ))
    }

    /// How many games it holds.
    pub fn game_count(&self) -> usize {
        self.games.len()
    }

    /// How many studies it holds.
    pub fn study_count(&self) -> usize {
        self.studies.len()
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a backup holds only what JSON can") + "\n"
    }

    /// Reads a file, and checks every game and study in it.
    pub fn read(bytes: &[u8]) -> Result<Backup, StorageError> {
        let text = decode_text(bytes);
        let not_a_backup = |error: serde_json::Error| {
            StorageError(phrase!(
                "backup.unreadable",
                "this is not a whole backup of narabe's: reading stopped at line {line}",
                line = error.line()
            ))
        };
        let Heading { narabe_backup: version } =
            serde_json::from_str(&text).map_err(not_a_backup)?;
        if version != VERSION {
            return Err(StorageError(phrase!(
                "backup.version",
                "this backup has format {version}, and this narabe reads {known}",
                version,
                known = VERSION
            )));
        }
        let backup: Backup = serde_json::from_str(&text).map_err(not_a_backup)?;
        for Game { name, sgf, .. } in &backup.games {
            SavedGame::read_table(sgf.as_bytes())
                .map_err(|cause| SavedGame::damage(&quoted(name), &cause))?;
        }
        backup.studies.iter().try_for_each(PackedStudy::check)?;
        Ok(backup)
    }

    /// Adds what the storage lacks. After an error, restoring again adds the rest.
    pub fn restore(mut self, storage: &dyn Storage) -> Result<Restored, StorageError> {
        let of_page =
            self.page.get("study").and_then(|it| PackedStudy::from_page(it, storage.now()));
        self.studies.extend(of_page);
        let new = studies::new_to(storage, self.studies)?;
        studies::unpack(storage, &new)?;

        let mut restored = Restored { studies: new.len(), page: self.page, ..Restored::default() };
        let (own, _) = games_in(storage)?;
        let mut known = HashSet::new();
        known.extend(own.into_iter().map(|game| (family_name(&game.name), game.sgf)));
        let mut copies = HashMap::new();
        for Game { name, modified, sgf } in self.games {
            let family = family_name(&name);
            if !known.insert((family.clone(), sgf.clone())) {
                restored.known_games += 1;
                continue;
            }
            let copy = copies.entry(family.clone()).or_insert(1_usize);
            let mut name = family.clone();
            while !storage.write_game(&name, &sgf, None)? {
                *copy += 1;
                name = format!("{family}~{copy}");
            }
            storage.backdate_game(&name, Duration::from_millis(modified).min(storage.now()));
            restored.games += 1;
        }

        let mut entries = |kind: Kind| self.journals.remove(kind.0).unwrap_or_default();
        restored.results = merge(storage, Kind::RATINGS, entries(Kind::RATINGS))?;
        restored.puzzles = merge(storage, Kind::PUZZLES, entries(Kind::PUZZLES))?;
        restored.attempts = merge(storage, Kind::PROGRESS, entries(Kind::PROGRESS))?;
        // The last entry of a puzzle is its attempt, so one that is under way here gets no more.
        let own = entries_in(storage, Kind::ATTEMPTS)?;
        let begun: HashSet<_> = own.iter().map(|entry| entry.split(' ').next()).collect();
        let mut open = entries(Kind::ATTEMPTS);
        open.retain(|entry| !begun.contains(&entry.split(' ').next()));
        merge(storage, Kind::ATTEMPTS, open)?;
        restored.answers = merge(storage, Kind::DRILL, entries(Kind::DRILL))?;
        restored.lessons = merge(storage, Kind::LESSONS, entries(Kind::LESSONS))?;
        restored.analyses = merge(storage, Kind::ANALYSIS, entries(Kind::ANALYSIS))?;
        Ok(restored)
    }
}

/// The games, the oldest first, and the errors of those that cannot be read.
fn games_in(storage: &dyn Storage) -> Result<(Vec<Game>, Vec<StorageError>), StorageError> {
    let list = storage.list_games(GameQuery::ALL)?;
    let mut games = Vec::new();
    let mut damage = list.damaged;
    for ListedGame { name, modified } in list.games.into_iter().rev() {
        let modified = modified.as_millis() as u64;
        match storage.read_game(&name) {
            Ok(game) => games.extend(game.map(|game| Game { name, modified, sgf: game.sgf })),
            Err(error) => damage.push(error),
        }
    }
    Ok((games, damage))
}

fn entries_in(storage: &dyn Storage, kind: Kind) -> Result<Vec<String>, StorageError> {
    let text = journal::open(storage, kind)?.text;
    Ok(kind.lines(&text).filter_map(|(_, line)| Some(line.ok()?.to_owned())).collect())
}

/// Makes a journal the union of two multisets of entries, and tells how many are new.
fn merge(storage: &dyn Storage, kind: Kind, entries: Vec<String>) -> Result<usize, StorageError> {
    let mut unmatched: HashMap<String, usize> = HashMap::new();
    for entry in entries_in(storage, kind)? {
        *unmatched.entry(entry).or_default() += 1;
    }
    let mut new = Vec::new();
    // Read as a journal is, so that no entry can pass for a heading.
    for entry in kind.lines(&entries.join("\n")).filter_map(|(_, line)| line.ok()) {
        match unmatched.get_mut(entry) {
            Some(count) if *count > 0 => *count -= 1,
            _ => new.push(entry.to_owned()),
        }
    }
    if !new.is_empty() {
        journal::add(storage, kind, &new)?;
    }
    Ok(new.len())
}

/// A name that any disk takes, without the `~2` that tells games of one name apart.
fn family_name(name: &str) -> String {
    let is_copy = |(_, copy): &(&str, &str)| copy.parse::<usize>().is_ok();
    let name = name.rsplit_once('~').filter(is_copy).map_or(name, |(family, _)| family);
    let safe = |c: char| if c.is_control() || r#"/\:*?"<>|~"#.contains(c) { '_' } else { c };
    let name = String::from_iter(name.trim_start_matches('.').chars().take(LONGEST_NAME).map(safe));
    if name.is_empty() { "game".to_owned() } else { name }
}
