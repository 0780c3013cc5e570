//! Libraries: records that hold what is known of positions, and no game that anybody played.

use crate::formats::rule_names::name_of;
use crate::{Format, Record};

/// The private property of the root that makes an SGF tree a library.
pub(crate) const MARK: &str = "NB";

impl Record {
    /// If this is a library, the format that holds all of it.
    pub fn library_format(&self) -> Option<Format> {
        if self.source.database.is_some() {
            Some(Format::Db)
        } else if self.source.is_renlib {
            Some(Format::Lib)
        } else {
            self.info(MARK).map(|_| Format::Sgf)
        }
    }

    /// Makes it a library, also when it is read back from SGF.
    pub fn mark_as_library(&mut self) {
        self.set_info(MARK, "library");
    }

    /// Takes a guessed rule for known. Any words of the record's own, such as `Swap2`, stay.
    pub fn settle_rule(&mut self) {
        if !self.rule_is_named() {
            let variant = self.variant();
            if let Some(words) = self.info("RU") {
                self.set_info("RU", format!("{}, {words}", name_of(variant.rule())));
            }
            self.name_variant(variant);
        }
    }
}
