ALTER TABLE outbox ADD COLUMN urgent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN expires_at REAL;
ALTER TABLE outbox ADD COLUMN picture TEXT;
ALTER TABLE outbox ADD COLUMN picture_tries INTEGER NOT NULL DEFAULT 0;

-- Display names. One learned at 0 is only a stand-in, until the platform is asked.
CREATE TABLE names (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, learned_at REAL NOT NULL
) STRICT, WITHOUT ROWID;
INSERT OR REPLACE INTO names
SELECT player, name, 0 FROM seats WHERE instr(player, ':') = 0 ORDER BY game;

-- A vote on a pack kept only the pack's name, like "piquet" or "from J, decks 2, jokers 4".
ALTER TABLE votes ADD COLUMN pack TEXT;
UPDATE votes SET pack = CASE value
    WHEN 'standard' THEN '{}'
    WHEN 'no-jokers' THEN '{"jokers":0}'
    WHEN 'piquet' THEN '{"lowest":7}'
    WHEN 'double' THEN '{"decks":2,"jokers":4}'
    ELSE json_object(
        'lowest', CASE substr(value, 6, 1)
            WHEN 'J' THEN 11 WHEN 'Q' THEN 12 ELSE CAST(substr(value, 6) AS INTEGER) END,
        'decks', CAST(substr(value, instr(value, 'decks ') + 6) AS INTEGER),
        'jokers', CAST(substr(value, -1) AS INTEGER))
END WHERE kind = 'pack';

ALTER TABLE people ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN terms TEXT;
ALTER TABLE rounds ADD COLUMN grace_until REAL;
UPDATE rounds SET terms = (
    SELECT json_object('zone', zone, 'window', "window", 'rules', json(rules))
    FROM clubs WHERE id = rounds.club
) WHERE status = 'open';

ALTER TABLE people ADD COLUMN away TEXT NOT NULL DEFAULT '[]';
ALTER TABLE clubs ADD COLUMN holidays TEXT;
ALTER TABLE clubs ADD COLUMN closed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE ledger ADD COLUMN note TEXT NOT NULL DEFAULT '';

-- From the result to the desk: late cups, thanks, nudges and offers to make it.
ALTER TABLE rounds ADD COLUMN ready_at REAL;
ALTER TABLE rounds ADD COLUMN made_by TEXT;
CREATE TABLE gestures (
    round INTEGER REFERENCES rounds, kind TEXT, player TEXT, made_at REAL NOT NULL, drink TEXT,
    PRIMARY KEY (round, kind, player)
) STRICT, WITHOUT ROWID;

-- A chore is a club of its own under a parent, so that it has its own dealers and rounds.
ALTER TABLE clubs ADD COLUMN chore TEXT;
ALTER TABLE clubs ADD COLUMN parent INTEGER REFERENCES clubs;
ALTER TABLE clubs ADD COLUMN crew TEXT NOT NULL DEFAULT '[]';

CREATE INDEX games_daily ON games (json_extract(options, '$.daily'))
WHERE json_extract(options, '$.daily') NOT NULL;
CREATE INDEX games_host ON games (host);

ALTER TABLE clubs ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE people ADD COLUMN language TEXT;
