//! What every front end of narabe shares: opponents, hints and saved games.
