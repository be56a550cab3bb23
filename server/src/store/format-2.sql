-- From format 1 to format 2. A released format never changes: add a migration in migrate.rs.

-- The two forms in which lookalike names are equal.
ALTER TABLE players ADD COLUMN skeleton TEXT;
ALTER TABLE players ADD COLUMN folded_skeleton TEXT;
CREATE INDEX by_skeleton ON players (skeleton) WHERE folded IS NOT NULL;
CREATE INDEX by_folded_skeleton ON players (folded_skeleton) WHERE folded IS NOT NULL;

-- What to tell a player at their next login: a match's ending, and a table that lapsed.
ALTER TABLE players ADD COLUMN missed INTEGER;
ALTER TABLE players ADD COLUMN closed_table INTEGER;

-- Further keys that may use a name.
CREATE TABLE linked_keys (
    id     INTEGER PRIMARY KEY,     -- higher is newer
    player INTEGER NOT NULL,
    key    BLOB NOT NULL,
    UNIQUE (player, key)
) STRICT;

CREATE TABLE link_codes (
    player     INTEGER PRIMARY KEY,
    hash       BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL     -- Unix time
) STRICT;
CREATE INDEX first_to_expire ON link_codes (expires_at);

CREATE TABLE open_tables (
    id      INTEGER PRIMARY KEY,    -- the number that its match will have
    owner   INTEGER NOT NULL,
    seat    INTEGER NOT NULL,       -- the owner's: 1 or 2
    game    TEXT NOT NULL,
    options TEXT NOT NULL,
    code    TEXT,                   -- set for a private table
    salt    BLOB NOT NULL
) STRICT;
CREATE INDEX by_owner ON open_tables (owner);

-- Who is watching a match, or is still at the table of one that has finished.
CREATE TABLE places (
    player        INTEGER PRIMARY KEY,
    match         INTEGER NOT NULL,
    wants_rematch INTEGER           -- NULL for a watcher
) STRICT;
CREATE INDEX places_at ON places (match);

-- The latest lines said at each table.
CREATE TABLE chat (
    id     INTEGER PRIMARY KEY,     -- higher is newer
    match  INTEGER NOT NULL,        -- a match or an open table
    sender TEXT NOT NULL,
    text   TEXT NOT NULL
) STRICT;
CREATE INDEX chat_at ON chat (match);

-- Unfinished first moves of running matches.
CREATE TABLE drafts (
    match INTEGER NOT NULL,
    seat  INTEGER NOT NULL,
    draft TEXT NOT NULL,
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;

ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;

-- NULL for an unrated match, and for one that ended under format 1.
ALTER TABLE appearances ADD COLUMN rating_before INTEGER;
ALTER TABLE appearances ADD COLUMN rating_after INTEGER;

-- The Unix time of the last rated match, from which the deviation grows.
ALTER TABLE standings ADD COLUMN rated_at INTEGER NOT NULL DEFAULT 0;
-- The rating less twice the deviation, when it was last worked out. It can only have fallen since.
ALTER TABLE standings ADD COLUMN score REAL;
UPDATE standings SET score = rating - 2 * deviation;
DROP INDEX best_first;
CREATE INDEX best_first ON standings (game, score DESC, wins DESC, losses);

-- The running totals behind `stats`.
CREATE TABLE game_totals (
    player INTEGER NOT NULL,
    game   TEXT NOT NULL,
    level  TEXT NOT NULL,           -- the computer's, or empty against people
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws  INTEGER NOT NULL,
    PRIMARY KEY (player, game, level)
) STRICT, WITHOUT ROWID;

CREATE TABLE board_totals (
    player  INTEGER NOT NULL,
    game    TEXT NOT NULL,
    options TEXT NOT NULL,          -- only those that choose the board
    wins    INTEGER NOT NULL,
    shots   INTEGER NOT NULL,
    PRIMARY KEY (player, game, options)
) STRICT, WITHOUT ROWID;

-- By name, so that a guest who comes back under the same one is the same opponent.
CREATE TABLE opponent_totals (
    player INTEGER NOT NULL,
    folded TEXT NOT NULL,
    name   TEXT NOT NULL,
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws  INTEGER NOT NULL,
    PRIMARY KEY (player, folded)
) STRICT, WITHOUT ROWID;
CREATE INDEX most_played ON opponent_totals (player, wins + losses + draws DESC);

-- Who the operator has banned or silenced. A banned guest keeps their row of `players`.
CREATE TABLE sanctions (
    id     INTEGER PRIMARY KEY,     -- higher is newer
    kind   TEXT NOT NULL,           -- 'ban' or 'silence'
    player INTEGER NOT NULL,
    UNIQUE (kind, player)
) STRICT;

-- What players were called before the operator renamed them, which their clients still give.
CREATE TABLE former_names (
    folded TEXT NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (folded, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX former_names_of ON former_names (player);

-- Whether a program played under this name at its last login.
ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;

CREATE TABLE tournaments (
    id        INTEGER PRIMARY KEY, -- no match or table has the same
    organiser INTEGER NOT NULL,
    game      TEXT NOT NULL,
    options   TEXT NOT NULL,
    format    TEXT,                -- NULL until it begins, if none was chosen
    best_of   INTEGER NOT NULL,
    stage     TEXT NOT NULL,       -- 'open', 'running', 'finished' or 'cancelled'
    salt      BLOB NOT NULL,
    opened_at INTEGER NOT NULL,    -- Unix time
    ended_at  INTEGER
) STRICT;
CREATE INDEX latest_ended ON tournaments (ended_at);
CREATE INDEX by_organiser ON tournaments (organiser);

CREATE TABLE entrants (
    tournament  INTEGER NOT NULL,
    number      INTEGER NOT NULL, -- from 0, in order of seeding once it has begun
    player      INTEGER,          -- NULL for the computer
    level       TEXT,             -- the computer's
    bot         INTEGER NOT NULL,
    rating      INTEGER NOT NULL, -- on entry
    status      TEXT NOT NULL,    -- 'active', 'withdrawn' or 'expelled'
    absences    INTEGER NOT NULL, -- in a row
    rank        INTEGER,          -- this and the next are set when it finishes
    half_points INTEGER,
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_of ON entrants (player);

CREATE TABLE ties (
    tournament  INTEGER NOT NULL,
    number      INTEGER NOT NULL, -- from 0; each entrant plays theirs in this order
    round       INTEGER NOT NULL,
    slot        INTEGER NOT NULL,
    first       INTEGER NOT NULL, -- an entrant's number
    second      INTEGER,          -- NULL for a bye
    first_wins  INTEGER NOT NULL,
    second_wins INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    winner      INTEGER,          -- seat 1 or 2, or NULL
    forfeit     INTEGER,          -- NULL until it is decided
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

-- All three are NULL outside a tournament.
ALTER TABLE matches ADD COLUMN tournament INTEGER;
ALTER TABLE matches ADD COLUMN tie INTEGER;
ALTER TABLE matches ADD COLUMN round INTEGER;

-- 'on' if players may seal their fleets, and 'restored' if such a match was running in a backup.
ALTER TABLE matches ADD COLUMN sealing TEXT NOT NULL DEFAULT 'off';
-- Set for a guest who left a sealed match before its result, which still needs their row.
ALTER TABLE players ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
