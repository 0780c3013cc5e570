//! Game records for narabe: one game tree, many file formats.
