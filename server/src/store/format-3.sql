-- From format 2 to format 3. A released format never changes: add a migration in migrate.rs.

-- What a match's result is, and what it counts towards. migrate.rs works both out for older rows.
ALTER TABLE results ADD COLUMN result TEXT NOT NULL DEFAULT '';  -- 'won', 'drawn', 'both_lost' or 'void'
ALTER TABLE results ADD COLUMN scoring TEXT NOT NULL DEFAULT ''; -- 'nothing', 'stats', 'tally' or 'rated'
UPDATE results SET scoring = 'rated' WHERE rated;
ALTER TABLE results DROP COLUMN rated;

-- For a match of a knockout, the round that is its final.
ALTER TABLE matches ADD COLUMN final_round INTEGER;

-- These are counted again from the results. Ratings stay.
DELETE FROM game_totals;
DELETE FROM board_totals;
DELETE FROM opponent_totals;
UPDATE standings SET wins = 0, losses = 0, draws = 0;
