ALTER TABLE outbox ADD COLUMN urgent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN expires_at REAL;

-- Display names. One learned at 0 is only a stand-in, until the platform is asked.
CREATE TABLE names (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, learned_at REAL NOT NULL
) STRICT, WITHOUT ROWID;
INSERT OR REPLACE INTO names
SELECT player, name, 0 FROM seats WHERE instr(player, ':') = 0 ORDER BY game;
