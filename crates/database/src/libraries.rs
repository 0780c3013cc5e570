//! Libraries and position databases, kept whole so that they can be exported.

use std::borrow::Cow;

use narabe_records::{Format, ReadOptions, Record, read, write};
use narabe_rules::Variant;
use rusqlite::Connection;

use crate::codes::{read_variant, variant_id};
use crate::{Error, Result};

/// Keeps a library, or another annotation of a game, and tells whether the import lacked it.
pub(crate) fn keep(connection: &Connection, import: u32, record: &Record) -> Result<bool> {
    let format = record.library_format();
    let file = match record.database_file() {
        Some(file) => Cow::Borrowed(file),
        None => write([record], format.unwrap_or(Format::Sgf))?.bytes.into(),
    };
    let checksum = (file.len() as i64) << 32 | i64::from(crc32fast::hash(&file));
    let variant = variant_id(connection, record.variant())?;
    let name = format.unwrap_or(Format::Sgf).name();
    let mut insert =
        connection.prepare("INSERT OR IGNORE INTO libraries VALUES (NULL, ?, ?, ?, ?, ?, ?)")?;
    Ok(insert.execute((import, variant, checksum, format.is_none(), name, &*file))? > 0)
}

/// Hands over each library of one variant or of all, in the order of their import.
pub(crate) fn each(
    connection: &Connection,
    only: Option<Variant>,
    mut take: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    let mut select = connection.prepare(
        "SELECT (SELECT name FROM variants WHERE id = variant), format, file FROM libraries ORDER BY id",
    )?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let variant = read_variant(&row.get::<_, String>(0)?)?;
        if only.is_some_and(|only| only != variant) {
            continue;
        }
        let mut options = ReadOptions::default();
        options.format = Format::of_extension(&row.get::<_, String>(1)?);
        options.likely_rule = Some(variant.rule());
        options.connect = Some(variant.connect());
        // A position database has a record for each of its rules and boards.
        let records = read(&row.get::<_, Vec<u8>>(2)?, &options)?.games;
        let record = records.into_iter().flatten().find(|record| record.variant() == variant);
        let mut record = record.ok_or_else(|| Error::damaged("a library cannot be read"))?;
        record.settle_rule();
        record.mark_as_library();
        take(record)?;
    }
    Ok(())
}
