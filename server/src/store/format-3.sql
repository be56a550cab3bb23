-- From format 2 to format 3. A released format never changes: add a migration in migrate.rs.

-- What a match's result is, and what it counts towards. migrate.rs works both out for older rows.
ALTER TABLE results ADD COLUMN result TEXT NOT NULL DEFAULT '';  -- 'won', 'drawn', 'both_lost' or 'void'
ALTER TABLE results ADD COLUMN scoring TEXT NOT NULL DEFAULT ''; -- 'unconfirmed', 'nothing', 'stats', 'tally' or 'rated'
UPDATE results SET scoring = 'rated' WHERE rated;
ALTER TABLE results DROP COLUMN rated;

-- For a match of a knockout, the round that is its final.
ALTER TABLE matches ADD COLUMN final_round INTEGER;

-- These are counted again from the results. Ratings stay.
DELETE FROM game_totals;
DELETE FROM board_totals;
DELETE FROM opponent_totals;
UPDATE standings SET wins = 0, losses = 0, draws = 0;

-- The seat of a person who played a bot, whose standing the result leaves alone.
ALTER TABLE matches ADD COLUMN spared INTEGER;

-- Set in a backup, and cleared once a server has taken the match up. `matches.sealing` is now
-- 'off', 'locked' or 'on'.
ALTER TABLE running ADD COLUMN is_restored INTEGER NOT NULL DEFAULT 0;
UPDATE running SET is_restored = 1 WHERE match IN (SELECT id FROM matches WHERE sealing = 'restored');
UPDATE matches SET sealing = 'on' WHERE sealing = 'restored';

-- Finished matches that wait for a player's sealed or locked fleet.
CREATE TABLE owed_fleets (
    player INTEGER NOT NULL,
    match  INTEGER NOT NULL,
    PRIMARY KEY (player, match)
) STRICT, WITHOUT ROWID;

-- The lock keys that `link` has passed to a device, encrypted under that device's own.
CREATE TABLE passed_keys (
    id     INTEGER PRIMARY KEY,     -- higher is newer
    player INTEGER NOT NULL,
    locked BLOB NOT NULL
) STRICT;
CREATE INDEX passed_to ON passed_keys (player);

-- migrate.rs adds the codes that followed from a salt, and then drops the salts of open tables and
-- tournaments.
CREATE TABLE resume_codes (hash BLOB PRIMARY KEY, player INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX resume_codes_of ON resume_codes (player);

-- Whether an entrant last connected from another machine than the server's.
ALTER TABLE entrants ADD COLUMN remote INTEGER NOT NULL DEFAULT 0;

CREATE INDEX by_key ON players (key);
CREATE INDEX linked_by_key ON linked_keys (key);

-- A player may have several matches shelved, and several endings that they have not seen.
CREATE TABLE shelved_seats (
    player INTEGER NOT NULL,
    match  INTEGER NOT NULL,
    PRIMARY KEY (player, match)
) STRICT, WITHOUT ROWID;
INSERT INTO shelved_seats SELECT id, shelved FROM players WHERE shelved IS NOT NULL;
CREATE TABLE unseen (
    player INTEGER NOT NULL,
    match  INTEGER NOT NULL,
    PRIMARY KEY (player, match)
) STRICT, WITHOUT ROWID;
INSERT INTO unseen SELECT id, missed FROM players WHERE missed IS NOT NULL;
ALTER TABLE players DROP missed;

-- The match or table that can wait, at which a player was last. It may have ended since.
ALTER TABLE players RENAME shelved TO last_place;
UPDATE players SET last_place = t.id FROM open_tables AS t WHERE t.owner = players.id;
UPDATE players SET last_place = m.id FROM running CROSS JOIN matches AS m ON m.id = match
WHERE players.id IN (m.first, m.second);

-- Slow clocks count the seconds that the server has run, so that they stop while it is down.
CREATE TABLE run_time (seconds INTEGER NOT NULL) STRICT;
INSERT INTO run_time VALUES (0);
ALTER TABLE running ADD COLUMN first_due INTEGER;
ALTER TABLE running ADD COLUMN second_due INTEGER;
ALTER TABLE running ADD COLUMN due INTEGER; -- the earlier of those
CREATE INDEX first_due ON running (due, left_at);

-- Whom a slow challenge is for.
ALTER TABLE open_tables ADD COLUMN invitee INTEGER;
ALTER TABLE open_tables ADD COLUMN kept_until INTEGER; -- Unix time, for a slow table
-- What the second seat is called, where two shared a device.
ALTER TABLE matches ADD COLUMN partner TEXT;

-- Lines for somebody who is away.
CREATE TABLE letters (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    recipient INTEGER NOT NULL,
    sender    INTEGER NOT NULL,
    text      TEXT NOT NULL,
    sent_at   INTEGER NOT NULL      -- Unix time
) STRICT;
CREATE INDEX letters_to ON letters (recipient);
CREATE INDEX oldest_letters ON letters (sent_at);

ALTER TABLE tournaments ADD COLUMN rounds INTEGER;    -- a Swiss's, if they were chosen
ALTER TABLE tournaments ADD COLUMN seconds INTEGER;   -- its length, if it has a time
ALTER TABLE tournaments ADD COLUMN closes_at INTEGER; -- Unix time
ALTER TABLE tournaments ADD COLUMN paused_at INTEGER; -- Unix time
ALTER TABLE tournaments ADD COLUMN featured INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN device BLOB;
ALTER TABLE tournaments ADD COLUMN barred TEXT NOT NULL DEFAULT ''; -- players, with spaces between

-- A player's matches are numbered, so that any page of them is found at once.
ALTER TABLE appearances ADD COLUMN nth INTEGER;
ALTER TABLE appearances ADD COLUMN nth_public INTEGER; -- NULL for a private match
UPDATE appearances SET nth = numbered.nth, nth_public = iif(is_public, numbered.nth_public, NULL)
FROM (SELECT player, match, NOT instr(options, 'private=on') AS is_public,
             count(*) OVER earlier AS nth, sum(NOT instr(options, 'private=on')) OVER earlier AS nth_public
      FROM appearances JOIN matches ON id = match
      WINDOW earlier AS (PARTITION BY player ORDER BY match)) AS numbered
WHERE (appearances.player, appearances.match) = (numbered.player, numbered.match);
CREATE INDEX by_nth ON appearances (player, nth);
CREATE INDEX by_nth_public ON appearances (player, nth_public);

-- The browsers that have opened the operator's page, each until a Unix time.
CREATE TABLE operators (key BLOB PRIMARY KEY, until INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE motd (text TEXT) STRICT;
INSERT INTO motd VALUES (NULL);
