//! Importing files, in batches that each leave the database whole.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use narabe_records::{ReadOptions, Record, read_each};
use narabe_rules::{Phrase, Phrased, phrase};
use narabe_session::database::{ImportCounts, Progress, Skipped};
use rusqlite::{Connection, Transaction};

use crate::book::{self, Pages};
use crate::games::{self, NewGame};
use crate::{Database, Result, index, libraries, schema};

/// An import under way. If it is dropped unfinished, its last batch is lost and the others stay.
pub struct Importer<'a> {
    connection: &'a Connection,
    /// The open batch.
    batch: Option<Transaction<'a>>,
    /// How many positions of games it has.
    positions: usize,
    options: ReadOptions,
    import: u32,
    pages: Pages,
    counts: ImportCounts,
    skipped: Vec<Skipped>,
}

impl Database {
    /// Begins to import files, which are read with these options and their own names.
    pub fn importer(&mut self, options: ReadOptions) -> Result<Importer<'_>> {
        Ok(Importer {
            batch: Some(schema::write(&self.connection)?),
            connection: &self.connection,
            positions: 0,
            options,
            import: 0,
            pages: Pages::new(0),
            counts: ImportCounts::default(),
            skipped: Vec::new(),
        })
    }
}

impl Importer<'_> {
    /// Has the files that follow listed under this name. An earlier import of that name is added to.
    pub fn begin(&mut self, name: &str) -> Result<()> {
        self.end()?;
        // An insertion that fails would still use up an id.
        let known = "UPDATE imports SET is_finished = 0 WHERE name = ?";
        if self.connection.execute(known, [name])? == 0 {
            self.connection.execute("INSERT INTO imports VALUES (NULL, ?, 0)", [name])?;
        }
        let id = "SELECT id FROM imports WHERE name = ?";
        self.import = self.connection.query_one(id, [name], |row| row.get(0))?;
        self.pages = Pages::new(self.import);
        Ok(())
    }

    /// Reads a file that was asked for by name, and tells whether `progress` has stopped it.
    pub fn read(
        &mut self,
        file: &Path,
        input: impl Read,
        progress: &mut Progress,
    ) -> Result<ControlFlow<()>> {
        self.read_file(file, input, false, progress)
    }

    /// The same for a file of a folder, which is passed over in silence if it is no record.
    pub fn read_found(
        &mut self,
        file: &Path,
        input: impl Read,
        progress: &mut Progress,
    ) -> Result<ControlFlow<()>> {
        self.read_file(file, input, true, progress)
    }

    /// Notes a file that could not be opened.
    pub fn skip(&mut self, file: &Path, reason: impl Phrased) {
        let file = file.display().to_string();
        self.skipped.push(Skipped { file, game: None, reason: reason.phrase() });
    }

    /// Stores the last batch. Unless `is_whole`, the last import stays marked as interrupted.
    pub fn finish(mut self, is_whole: bool) -> Result<(ImportCounts, Vec<Skipped>)> {
        if is_whole {
            self.end()?;
        }
        index::renew_stale_runs(self.connection)?;
        self.commit()?;
        Ok((self.counts, self.skipped))
    }

    fn read_file(
        &mut self,
        file: &Path,
        input: impl Read,
        is_found: bool,
        progress: &mut Progress,
    ) -> Result<ControlFlow<()>> {
        let mut options = self.options.clone();
        options.name_file(file);
        let (read, start) = (Cell::new(0), self.counts.bytes);
        let name = file.display().to_string();
        let mut games = 0;
        let mut state = Ok(ControlFlow::Continue(()));
        let outcome = read_each(Counted { input, read: &read }, &options, |game| {
            if !matches!(state, Ok(ControlFlow::Continue(()))) {
                return;
            }
            games += 1;
            let added = game.map_or_else(|error| Ok(Some(error.phrase())), |it| self.add(it));
            state = added.map(|left_out| {
                let skipped = |reason| Skipped { file: name.clone(), game: Some(games), reason };
                self.skipped.extend(left_out.map(skipped));
                // Most formats are read whole before their first game, so the games' size is the guide.
                self.counts.bytes = self.counts.bytes.min(start + read.get());
                progress(self.counts)
            });
        });
        if state?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if let Some(only) = self.skipped.last_mut().filter(|last| games == 1 && last.file == name) {
            only.game = None;
        }
        if let Err(error) = outcome
            && !(is_found && games == 0 && options.is_other_file(Some(&error)))
        {
            self.skip(file, error);
        }
        self.counts.bytes = start + read.get();
        Ok(progress(self.counts))
    }

    /// Takes a record, and gives why any of it is left out.
    fn add(&mut self, record: Record) -> Result<Option<Phrase>> {
        let left_out = if record.library_format().is_some() {
            self.add_library(&record)?
        } else {
            match NewGame::of(record) {
                Ok(game) => self.add_game(&game)?,
                Err(reason) => Some(reason),
            }
        };
        if self.positions >= index::RUN {
            self.commit()?;
            self.batch = Some(schema::write(self.connection)?);
        }
        Ok(left_out)
    }

    fn add_library(&mut self, record: &Record) -> Result<Option<Phrase>> {
        self.counts.libraries += 1;
        if !libraries::keep(self.connection, self.import, record)? {
            Ok(None)
        } else if record.database_file().is_some() {
            self.pages.add_positions(self.connection, record).map(|()| None)
        } else {
            self.add_notes(record, false)
        }
    }

    fn add_game(&mut self, game: &NewGame) -> Result<Option<Phrase>> {
        let sgf = game.record.to_sgf();
        self.counts.bytes += sgf.len() as u64;
        let kept = games::keep(self.connection, self.import, game, &sgf)?;
        if kept.is_new {
            self.counts.games += 1;
            self.positions += game.positions;
        } else {
            self.counts.duplicates += 1;
        }
        if !book::is_annotated(&game.record) {
            return Ok(None);
        } else if !kept.is_new && games::sgf_of(self.connection, kept.id)? != sgf {
            libraries::keep(self.connection, self.import, &game.record)?;
        }
        self.add_notes(&game.record, true)
    }

    fn add_notes(&mut self, record: &Record, is_game: bool) -> Result<Option<Phrase>> {
        let misfit = self.pages.add_tree(self.connection, record, is_game)?;
        Ok(misfit.map(|cause| phrase!("database.misfit", "a variation ends early: {cause}", cause)))
    }

    /// Ends the import that was begun last. One that has brought nothing is not listed.
    fn end(&mut self) -> Result<()> {
        self.pages.write(self.connection)?;
        let finish = "UPDATE imports SET is_finished = 1 WHERE id = ?";
        self.connection.execute(finish, [self.import])?;
        self.connection.execute(
            "DELETE FROM imports WHERE id = ?1
             AND NOT EXISTS (SELECT 1 FROM holdings WHERE import = ?1)
             AND NOT EXISTS (SELECT 1 FROM libraries WHERE import = ?1)",
            [self.import],
        )?;
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        self.pages.write(self.connection)?;
        index::add_new_games(self.connection)?;
        self.positions = 0;
        Ok(self.batch.take().map_or(Ok(()), Transaction::commit)?)
    }
}

/// An input that tells how much of it has been read.
struct Counted<'a, R> {
    input: R,
    read: &'a Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.read.set(self.read.get() + length as u64);
        Ok(length)
    }
}
