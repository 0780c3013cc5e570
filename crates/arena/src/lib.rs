//! Matches for narabe: outside engines, statistics and self-play.
