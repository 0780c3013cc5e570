CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- 0 stands for the person's saved games, and has no row
    name TEXT NOT NULL UNIQUE,
    is_finished INTEGER NOT NULL
);

CREATE TABLE variants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE, -- 'renju 15x15 5'
    games INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    folded TEXT NOT NULL UNIQUE, -- in lower case, with single spaces
    name TEXT NOT NULL
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    line INTEGER NOT NULL, -- a hash of the main line's positions
    variant INTEGER NOT NULL,
    black INTEGER NOT NULL, -- 0 if not known, as in the next three
    white INTEGER NOT NULL,
    day INTEGER NOT NULL, -- 20190305, or 20190000
    winner INTEGER NOT NULL, -- 1 black, 2 white, 3 a draw
    moves INTEGER NOT NULL,
    round TEXT,
    event TEXT,
    date TEXT,
    sgf TEXT NOT NULL
);
CREATE INDEX games_by_line ON games (line, black, white, day);

-- A game stays as long as any import holds it.
CREATE TABLE holdings (
    import INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (import, game)
) WITHOUT ROWID;
CREATE INDEX holdings_by_game ON holdings (game);

CREATE TABLE saved (
    name TEXT PRIMARY KEY,
    modified INTEGER NOT NULL, -- nanoseconds since 1970
    game INTEGER -- NULL if it has no stone
) WITHOUT ROWID;

CREATE TABLE libraries (
    id INTEGER PRIMARY KEY,
    import INTEGER NOT NULL,
    variant INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    is_game INTEGER NOT NULL, -- if so, it is another annotation of one of the games
    format TEXT NOT NULL,
    file BLOB NOT NULL,
    UNIQUE (import, variant, checksum)
);

-- The index of positions. A run covers the games after the run before it, up to `last_game`.
CREATE TABLE runs (
    last_game INTEGER PRIMARY KEY,
    positions INTEGER NOT NULL,
    blocks INTEGER NOT NULL,
    is_stale INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY, -- last_game << 24 | the block's number
    data BLOB NOT NULL
);

-- The book. A `key` is a position's, and a `move` is in its canonical orientation.
CREATE TABLE book_moves (
    key INTEGER NOT NULL,
    move INTEGER NOT NULL,
    import INTEGER NOT NULL,
    is_played INTEGER NOT NULL, -- if not, the point only has a label
    label TEXT,
    PRIMARY KEY (key, move, import)
) WITHOUT ROWID;
CREATE TABLE book_comments (
    key INTEGER NOT NULL,
    import INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (key, import)
) WITHOUT ROWID;
CREATE TABLE book_positions (
    key INTEGER NOT NULL,
    import INTEGER NOT NULL,
    verdict TEXT,
    chance REAL, -- of the side that has just moved
    PRIMARY KEY (key, import)
) WITHOUT ROWID;

CREATE TRIGGER game_added AFTER INSERT ON games BEGIN
    UPDATE variants SET games = games + 1 WHERE id = new.variant;
END;
CREATE TRIGGER game_changed AFTER UPDATE OF black, white, day, winner ON games BEGIN
    UPDATE runs SET is_stale = 1
    WHERE last_game = (SELECT min(last_game) FROM runs WHERE last_game >= old.id);
END;
CREATE TRIGGER game_removed AFTER DELETE ON games BEGIN
    UPDATE variants SET games = games - 1 WHERE id = old.variant;
    UPDATE runs SET is_stale = 1
    WHERE last_game = (SELECT min(last_game) FROM runs WHERE last_game >= old.id);
END;
CREATE TRIGGER holding_removed AFTER DELETE ON holdings BEGIN
    DELETE FROM games WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM holdings WHERE game = old.game);
END;
